//! Writes the packed forms that `warren::pack` reads. docs/formats.md gives their layout.

mod bytes;
mod links;
mod map;
mod plane;
mod world;

pub use links::{Targets, broken_link};
pub use map::{map, room};
pub use plane::{Entry, Plane};
pub use world::WorldWriter;
