//! The Shape Hills: a platformer's playground with the tile shapes that fill part of a cell, and a crate.

mod actors;
mod draw;
mod level;
mod tiles;

pub use actors::Hills;
