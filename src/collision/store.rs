//! Where a map keeps its tile numbers. The map allocates nothing: it is given an array or a slice.

/// A tile number as it is stored: `u8`, `u16`, or `[u8; 2]` for little-endian bytes read in place.
pub trait TileNumber: Copy {
    /// The number.
    fn number(self) -> u16;
    /// The stored form of `number`, if it fits.
    fn from_number(number: u16) -> Option<Self>;

    /// Packs four numbers into a word, the first lowest. A byte is zero only if its number is.
    #[doc(hidden)]
    #[inline]
    fn marks(four: [Self; 4]) -> u32 {
        u32::from_le_bytes(four.map(|number| u8::from(number.number() != 0)))
    }
}

impl TileNumber for u8 {
    #[inline]
    fn number(self) -> u16 {
        self.into()
    }
    fn from_number(number: u16) -> Option<Self> {
        number.try_into().ok()
    }
    #[inline]
    fn marks(four: [Self; 4]) -> u32 {
        u32::from_le_bytes(four)
    }
}

impl TileNumber for u16 {
    #[inline]
    fn number(self) -> u16 {
        self
    }
    fn from_number(number: u16) -> Option<Self> {
        Some(number)
    }
}

impl TileNumber for [u8; 2] {
    #[inline]
    fn number(self) -> u16 {
        u16::from_le_bytes(self)
    }
    fn from_number(number: u16) -> Option<Self> {
        Some(number.to_le_bytes())
    }
}

/// A map's tile numbers, row by row: an array, a slice or a mutable slice of [`TileNumber`]s.
pub trait TileStore {
    /// How each number is stored.
    type Number: TileNumber;
    /// All the numbers.
    fn numbers(&self) -> &[Self::Number];
}

/// A [`TileStore`] that can be edited.
pub trait TileStoreMut: TileStore {
    /// All the numbers.
    fn numbers_mut(&mut self) -> &mut [Self::Number];
}

impl<T: TileNumber, const N: usize> TileStore for [T; N] {
    type Number = T;
    #[inline]
    fn numbers(&self) -> &[T] {
        self
    }
}

impl<T: TileNumber> TileStore for &[T] {
    type Number = T;
    #[inline]
    fn numbers(&self) -> &[T] {
        self
    }
}

impl<T: TileNumber> TileStore for &mut [T] {
    type Number = T;
    #[inline]
    fn numbers(&self) -> &[T] {
        self
    }
}

impl<T: TileNumber, const N: usize> TileStoreMut for [T; N] {
    fn numbers_mut(&mut self) -> &mut [T] {
        self
    }
}

impl<T: TileNumber> TileStoreMut for &mut [T] {
    fn numbers_mut(&mut self) -> &mut [T] {
        self
    }
}
