//! Turns the pictures, sounds and rooms of Windup Warren into the bytes that the game reads.

mod sounds;

pub use sounds::{Sample, samples};
