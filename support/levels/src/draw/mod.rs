//! Pictures of levels and worlds, with or without their walls drawn over them.

mod page;
mod picture;
mod shapes;
mod tiles;
