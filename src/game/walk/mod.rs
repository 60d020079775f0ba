//! `warren play` on a plain map or a world: the bunny walks among its walls, from above or from the
//! side, across the borders between levels and through doors. It is for trying a map that was drawn
//! for some other game, so other objects are only marked.

mod border;
mod bunny;
mod draw;
mod level;
mod scene;

pub use scene::{Calls, Walk};
