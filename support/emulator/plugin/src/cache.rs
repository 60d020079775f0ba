//! A model of the first Playdate's instruction cache: 4 KB, in sets of two 32-byte lines. A miss
//! replaces the line of its set that was used less recently.

/// The cache fetches this many bytes at once, from an address that is a multiple of it.
pub const LINE_BYTES: u32 = 32;
const WAYS: usize = 2;
const SETS: usize = 4096 / LINE_BYTES as usize / WAYS;
/// No address is in this line.
const NO_LINE: u32 = u32::MAX;

/// The lines in each set, the most recently used first. A line's number is its address divided by
/// [`LINE_BYTES`].
pub struct Cache([[u32; WAYS]; SETS]);

impl Cache {
    /// Holds nothing.
    pub const EMPTY: Self = Self([[NO_LINE; WAYS]; SETS]);

    /// Uses a line, and returns whether it had to be fetched from memory.
    pub fn misses(&mut self, line: u32) -> bool {
        let set = &mut self.0[line as usize % SETS];
        let [newer, older] = *set;
        if line != newer {
            *set = [line, newer];
        }
        line != newer && line != older
    }
}
