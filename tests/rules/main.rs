//! The rules of a room: each alone, each with every other in both views, and all at random.

mod bunny;
mod loads;
mod machines;
mod sketch;
mod soak;
mod tipping;
mod water;
