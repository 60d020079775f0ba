//! The Lab's random numbers, which are the same on every machine for a given seed.

use core::ops::Range;

use crate::Fixed;

/// A counter that is passed through a hash, so that every seed is equally good.
pub struct Rng(pub u32);

impl Rng {
    /// A number in `range`, or its start if it is empty.
    pub fn in_range(&mut self, range: Range<i32>) -> i32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9);
        let mixed = (self.0 ^ self.0 >> 16).wrapping_mul(0x21f0_aaad);
        let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x735a_2d97);
        range.start + ((u64::from(mixed) * range.len() as u64) >> 32) as i32
    }

    /// A number from `least` up to `most`, of either sign.
    pub fn with_random_sign(&mut self, least: Fixed, most: Fixed) -> Fixed {
        Fixed::from_bits(self.in_range(least.to_bits()..most.to_bits()))
            * (self.in_range(0..2) * 2 - 1)
    }
}
