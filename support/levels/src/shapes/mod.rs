//! The core's tile shapes as the importer handles them: named, flipped, and fitted to drawings.

mod fit;
mod form;
mod name;
mod raster;

pub use form::{Effect, Form, blocks, compose, split, turn, turn_side};
pub use name::{NamedForm, NamedShape, SHAPE_NAMES, kind_of, name_of, shape_named};
pub use raster::rasterise;
