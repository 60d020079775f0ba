//! Drawing in one bit, in whole pixels from the screen's top left.
//!
//! | To | Use |
//! |---|---|
//! | Find the game's pictures, fonts and maps | [`Assets`] |
//! | Draw shapes, sprites, text and tile layers | [`Canvas`] |
//! | Choose a frame of a picture, and flip it | [`Sheet`], [`Sprite`] |
//! | Follow the hero through a level | [`Camera`] |
//! | Scroll the whole screen cheaply | [`ScrollCache`] |
//!
//! ```
//! use warren::gfx::{Camera, Canvas, Paint, SCREEN, ScrollCache, Sheet};
//! use warren::platform::{Frame, Rows};
//! use warren::{Rect, pack::Map};
//!
//! struct Scene<'a> {
//!     map: Map<'a>,
//!     tiles: Sheet<'a>,
//!     hero: Sheet<'a>,
//!     camera: Camera,
//!     cache: ScrollCache,
//! }
//!
//! impl Scene<'_> {
//!     fn draw(&mut self, frame: &mut Frame, hero: Rect, facing_left: bool) -> Rows {
//!         let mut canvas = Canvas::new(frame);
//!         self.cache.draw(&mut canvas, self.camera, |canvas| {
//!             canvas.fill(SCREEN, Paint::WHITE);
//!             for layer in self.map.layers() {
//!                 canvas.tile_layer(&layer, &[self.tiles], self.camera);
//!             }
//!         });
//!         let at = self.camera.to_screen(hero.origin);
//!         canvas.blit(self.hero.frame(0).mirrored(facing_left), at.x, at.y);
//!         canvas.rows()
//!     }
//! }
//! ```

mod assets;
mod camera;
mod canvas;
mod damage;
mod font;
mod geometry;
mod paint;
mod scroll;
mod shapes;
mod sheet;
mod stamp;
mod tiles;
mod tilt;

pub use assets::{AssetError, Assets};
pub use camera::Camera;
pub use canvas::Canvas;
pub use font::Font;
pub use geometry::{Area, SCREEN, Spot, area};
pub use paint::Paint;
pub use scroll::ScrollCache;
pub use sheet::{Ink, Sheet, Sprite};
pub use tiles::layer_area;

// These are for Windup Warren and the tools, and are not promised.
#[doc(hidden)]
pub use {
    canvas::Still,
    damage::Damage,
    font::Fonts,
    sheet::{BAND, SOLID, STRIP},
    tilt::FULL_LEAN,
};
