//! The collision core: numbers, the tile map, the sweep, the world of actors, the platformer
//! controller and packed maps. It needs no other layer. The crate's root publishes its items.

pub mod actor_id;
pub mod angle;
pub mod bounds;
pub mod fixed;
pub mod geometry;
pub mod map;
pub mod pack;
pub mod platformer;
pub mod query;
pub mod store;
pub mod sweep;
pub mod tile;
pub mod world;
