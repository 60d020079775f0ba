//! The format's building blocks: numbers, text and lists, each read from the front of a slice.

use core::marker::PhantomData;

use crate::{Fixed, Point};

/// The bytes that have yet to be read.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor<'a>(pub &'a [u8]);

/// Something with a packed form. Reading gives `None` if the bytes do not hold one.
pub(super) trait Packed<'a>: Sized {
    fn read(cursor: &mut Cursor<'a>) -> Option<Self>;
}

impl<'a> Cursor<'a> {
    pub fn read<T: Packed<'a>>(&mut self) -> Option<T> {
        T::read(self)
    }

    pub fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.0.split_off(..length)
    }

    pub fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.take(N)?.try_into().ok()
    }

    pub fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }
}

/// Seven bits a byte, lowest first; the top bit says that more follow.
impl Packed<'_> for u32 {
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

impl Packed<'_> for usize {
    fn read(cursor: &mut Cursor<'_>) -> Option<Self> {
        cursor.read::<u32>()?.try_into().ok()
    }
}

impl Packed<'_> for i32 {
    fn read(cursor: &mut Cursor<'_>) -> Option<Self> {
        cursor.array().map(i32::from_le_bytes)
    }
}

impl Packed<'_> for Fixed {
    fn read(cursor: &mut Cursor<'_>) -> Option<Self> {
        cursor.read().map(Fixed::from_bits)
    }
}

impl Packed<'_> for Point {
    fn read(cursor: &mut Cursor<'_>) -> Option<Self> {
        Some(Point::new(cursor.read()?, cursor.read()?))
    }
}

impl<'a> Packed<'a> for &'a [u8] {
    fn read(cursor: &mut Cursor<'a>) -> Option<Self> {
        let length = cursor.read()?;
        cursor.take(length)
    }
}

impl<'a> Packed<'a> for &'a str {
    fn read(cursor: &mut Cursor<'a>) -> Option<Self> {
        match cursor.read::<&[u8]>()? {
            &[] => Some(""),
            bytes => core::str::from_utf8(bytes).ok(),
        }
    }
}

/// A count and a run of bytes, so that a list can be stepped over without being read.
#[derive(Clone, Copy, Debug)]
pub(super) struct List<'a, T> {
    pub count: usize,
    items: Cursor<'a>,
    item: PhantomData<T>,
}

impl<'a, T: Packed<'a>> List<'a, T> {
    /// Whether it holds as many items as it says, nothing else, and only items that pass `check`.
    pub fn is_whole(&self, check: impl Fn(T) -> bool) -> bool {
        let mut items = self.items;
        (0..self.count).all(|_| items.read::<T>().is_some_and(&check)) && items.0.is_empty()
    }
}

impl<'a, T> Packed<'a> for List<'a, T> {
    fn read(cursor: &mut Cursor<'a>) -> Option<Self> {
        Some(Self {
            count: cursor.read()?,
            items: Cursor(cursor.read()?),
            item: PhantomData,
        })
    }
}

impl<'a, T: Packed<'a>> Iterator for List<'a, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.count = self.count.checked_sub(1)?;
        self.items.read()
    }
}
