//! Reads Tiled's maps and worlds, in XML or JSON.

mod cells;
mod classes;
mod draft;
pub mod map;
mod objects;
mod properties;
pub mod schema;
mod tilesets;
pub mod world;
