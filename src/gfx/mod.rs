//! Drawing in one bit: a clipped [`Canvas`] over a frame, [`Sheet`]s of masked sprites, text, and
//! the means to redraw only what moved. Places are whole pixels from the screen's top left.

mod canvas;
mod damage;
mod font;
mod geometry;
mod paint;
mod shapes;
mod sheet;
mod stamp;

pub use canvas::{Canvas, SCREEN, Still, area};
pub use damage::Damage;
pub use font::{Font, Fonts};
pub use geometry::{Area, Spot};
pub use paint::Paint;
pub use sheet::{BAND, Ink, SOLID, STRIP, Sheet, Sprite};
