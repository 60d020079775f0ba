//! Rewinding a room. `timeline` records play and can return to any step of it, and `cursor` turns
//! the player's winding into the step to return to.

mod cursor;
mod timeline;

pub use cursor::Cursor;
pub use timeline::{REWIND_STEPS, Timeline};
