//! A level as read from either editor, with everything that is particular to an editor resolved.

mod gid;
mod layer;
mod level;
mod object;
mod properties;
mod tileset;

pub use gid::Gid;
pub use layer::{Area, Grid, Layer, LayerKind, MOST_TILE_KINDS, TileCount, Usage};
pub use level::{Editor, Level, Placement};
pub use object::{Object, ObjectLayer, Outline};
pub use properties::{FarLink, Properties, Value};
pub use tileset::{Scaling, TileInfo, Tileset, TilesetImage, locate};
