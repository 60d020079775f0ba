//! The Shape Hills: a platformer's playground with one of each kind of tile shape, and a crate.

mod actors;
mod draw;
mod level;
mod tiles;

pub use actors::Hills;
