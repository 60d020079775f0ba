//! Everything on the screen that is not a room: the [`Page`]s, and the [`Panels`] that lie over
//! any screen.
//!
//! A page's state is a few numbers. Its `update` marks the parts of the screen that have changed,
//! and its `draw` paints the whole page, which the canvas clips to each of those parts.

mod art;
mod belfry;
mod border;
mod burrow;
mod card;
mod context;
mod ending;
mod finish_card;
mod lab_menu;
mod map;
mod opening;
mod options;
mod own_rooms;
mod page;
mod panels;
mod place;
mod results;
mod title;
mod words;

pub use art::PageArt;
pub use context::{PageContext, PageIo};
pub use finish_card::Finish;
pub use page::Page;
pub use panels::Panels;
pub use place::{OpeningShot, Place, Request, TitleItem};
