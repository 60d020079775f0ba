//! Maps and worlds in the binary form that `warren pack` makes of Tiled and LDtk files.
//!
//! [`Map::open`] checks the version, the checksum and the whole structure once. After that nothing
//! can fail, and nothing is copied: names, cells and properties all borrow from the bytes, which
//! need no alignment. A [`WorldMap`] holds many maps, with the place and neighbours of each.
//!
//! ```
//! use warren::pack::{Error, Map};
//! use warren::{Point, Rules, Tile, vector};
//!
//! /// Where the hero comes to rest.
//! fn landing(bytes: &[u8]) -> Result<Option<Point>, Error> {
//!     let map = Map::open(bytes)?;
//!     let hero = map.objects().find(|object| object.kind == "hero");
//!     let Some((walls, hero)) = map.walls().zip(hero) else {
//!         return Ok(None);
//!     };
//!     let mut table = [Tile::EMPTY; 64];
//!     let tiles = walls.tile_map(&mut table)?;
//!     Ok(Some(tiles.sweep(hero.rect, vector(0, 500), Rules::DEFAULT).position))
//! }
//!
//! assert_eq!(landing(b"<map/>"), Err(Error::NotPacked));
//! ```

mod cursor;
mod header;
mod layer;
mod map;
mod object;
mod properties;
mod tile;
mod world;

pub(crate) use header::CRC;
pub use header::{Error, MAGIC, VERSION, WORLD_MAGIC};
pub use layer::Layer;
pub use map::Map;
#[cfg(feature = "game")]
pub(crate) use map::peek;
pub use object::{Object, ObjectLayer, Outline};
pub use properties::{Properties, Tags, Value};
pub use tile::{Flips, Picture, TileInfo};
pub use world::{Adjacency, Level, WorldMap};
