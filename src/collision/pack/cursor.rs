//! The format's building blocks: numbers, text, lists and tables, each read from the front of a
//! slice.

use core::marker::PhantomData;

use crate::collision::fixed::Fixed;
use crate::collision::geometry::{Point, Rect};

/// The bytes that have yet to be read.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor<'a> {
    pub bytes: &'a [u8],
    /// The version of the file that they belong to.
    pub version: u16,
}

/// Something with a packed form. Reading gives `None` if the bytes do not hold one.
pub(super) trait Unpack<'a>: Sized {
    fn read(cursor: &mut Cursor<'a>) -> Option<Self>;
}

impl<'a> Cursor<'a> {
    /// No bytes.
    pub const EMPTY: Self = Self::new(&[], 0);

    pub const fn new(bytes: &'a [u8], version: u16) -> Self {
        Self { bytes, version }
    }

    pub fn read<T: Unpack<'a>>(&mut self) -> Option<T> {
        T::read(self)
    }

    /// Reads a part that version 2 added. A version 1 file does not have it, and gets the default.
    pub fn read_since_2<T: Unpack<'a> + Default>(&mut self) -> Option<T> {
        match self.version {
            1 => Some(T::default()),
            _ => self.read(),
        }
    }

    pub fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.bytes.split_off(..length)
    }

    pub fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.take(N)?.try_into().ok()
    }

    pub fn byte(&mut self) -> Option<u8> {
        self.bytes.split_off_first().copied()
    }
}

/// A count, in LEB128: seven bits a byte, lowest first, with the top bit set if more follow.
impl Unpack<'_> for u32 {
    #[inline]
    fn read(cursor: &mut Cursor<'_>) -> Option<Self> {
        let mut number = 0;
        for place in 0..5 {
            let byte = cursor.byte()?;
            number |= u32::from(byte & 0x7f) << (7 * place);
            if byte < 0x80 {
                return Some(number);
            }
        }
        None
    }
}

impl Unpack<'_> for usize {
    fn read(cursor: &mut Cursor<'_>) -> Option<Self> {
        cursor.read::<u32>()?.try_into().ok()
    }
}

impl Unpack<'_> for bool {
    fn read(cursor: &mut Cursor<'_>) -> Option<Self> {
        cursor.byte().map(|byte| byte != 0)
    }
}

impl Unpack<'_> for i32 {
    fn read(cursor: &mut Cursor<'_>) -> Option<Self> {
        cursor.array().map(i32::from_le_bytes)
    }
}

impl Unpack<'_> for Fixed {
    fn read(cursor: &mut Cursor<'_>) -> Option<Self> {
        cursor.read().map(Fixed::from_bits)
    }
}

impl Unpack<'_> for Point {
    fn read(cursor: &mut Cursor<'_>) -> Option<Self> {
        Some(Point::new(cursor.read()?, cursor.read()?))
    }
}

impl Unpack<'_> for Rect {
    fn read(cursor: &mut Cursor<'_>) -> Option<Self> {
        let (origin, size): (Point, Point) = (cursor.read()?, cursor.read()?);
        Some(Rect::new(origin, size.to_vector().to_size()))
    }
}

impl<'a> Unpack<'a> for &'a [u8] {
    fn read(cursor: &mut Cursor<'a>) -> Option<Self> {
        let length = cursor.read()?;
        cursor.take(length)
    }
}

impl<'a> Unpack<'a> for &'a str {
    fn read(cursor: &mut Cursor<'a>) -> Option<Self> {
        match cursor.read::<&[u8]>()? {
            &[] => Some(""),
            bytes => core::str::from_utf8(bytes).ok(),
        }
    }
}

/// Items that are read in order. It stores its length in bytes, so it can be skipped unread.
#[derive(Clone, Copy, Debug)]
pub(super) struct List<'a, T> {
    pub count: usize,
    items: Cursor<'a>,
    item: PhantomData<T>,
}

impl<T> Default for List<'_, T> {
    fn default() -> Self {
        Self {
            count: 0,
            items: Cursor::EMPTY,
            item: PhantomData,
        }
    }
}

impl<'a, T: Unpack<'a>> List<'a, T> {
    /// Whether it holds exactly as many items as it says, and each of them passes `check`.
    pub fn is_valid(&self, check: impl Fn(T) -> bool) -> bool {
        let mut items = self.items;
        (0..self.count).all(|_| items.read::<T>().is_some_and(&check)) && items.bytes.is_empty()
    }
}

impl<'a, T> Unpack<'a> for List<'a, T> {
    fn read(cursor: &mut Cursor<'a>) -> Option<Self> {
        Some(Self {
            count: cursor.read()?,
            items: Cursor::new(cursor.read()?, cursor.version),
            item: PhantomData,
        })
    }
}

impl<'a, T: Unpack<'a>> Iterator for List<'a, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.count = self.count.checked_sub(1)?;
        self.items.read()
    }
}

/// Items that are found by index in constant time. It stores where each one ends.
#[derive(Clone, Copy, Debug)]
pub(super) struct Table<'a, T> {
    ends: &'a [[u8; 4]],
    items: Cursor<'a>,
    item: PhantomData<T>,
}

impl<T> Default for Table<'_, T> {
    fn default() -> Self {
        Self {
            ends: &[],
            items: Cursor::EMPTY,
            item: PhantomData,
        }
    }
}

impl<'a, T: Unpack<'a>> Table<'a, T> {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn get(&self, index: usize) -> Option<T> {
        let end = |index: usize| Some(u32::from_le_bytes(*self.ends.get(index)?) as usize);
        let start = index.checked_sub(1).map_or(Some(0), end)?;
        let bytes = self.items.bytes.get(start..end(index)?)?;
        let mut item = Cursor::new(bytes, self.items.version);
        item.read().filter(|_| item.bytes.is_empty())
    }

    /// Whether every item can be read and passes `check`.
    pub fn is_valid(&self, check: impl Fn(T) -> bool) -> bool {
        (0..self.len()).all(|index| self.get(index).is_some_and(&check))
    }
}

impl<'a, T> Unpack<'a> for Table<'a, T> {
    fn read(cursor: &mut Cursor<'a>) -> Option<Self> {
        let count: usize = cursor.read()?;
        Some(Self {
            ends: cursor.take(count.checked_mul(4)?)?.as_chunks().0,
            items: Cursor::new(cursor.read()?, cursor.version),
            item: PhantomData,
        })
    }
}
