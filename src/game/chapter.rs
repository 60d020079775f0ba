//! The order in which the chapters are played.
//!
//! A chapter's number is what its rooms and files call it, and never changes, so that a room packed
//! for one release keeps its backdrop and tune in the next. It need not be its place in the order.

/// The chapters' numbers, in order of play: the Cistern, 6, comes before the Clock Tower, 5.
pub const CHAPTER_ORDER: [u8; 6] = [1, 2, 3, 4, 6, 5];

/// How many chapters are played before the one with this number.
pub fn chapters_before(chapter: u8) -> usize {
    (CHAPTER_ORDER.iter().position(|&number| number == chapter)).unwrap_or(0)
}
