//! Exact fixed-point tile collision.

#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(
    not(test),
    deny(
        clippy::float_arithmetic,
        clippy::panic,
        clippy::unwrap_used,
        clippy::expect_used,
        clippy::unreachable
    )
)]

#[cfg(test)]
extern crate std;

mod fixed;
mod geometry;

#[cfg(feature = "game")]
pub mod game;

pub use fixed::{Fixed, ParseFixedError};
pub use geometry::{Axis, Cell, Cells, Pixels, Point, Rect, Side, Sides, Size, Vector};
pub use geometry::{point, rect, vector};
