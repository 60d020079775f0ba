//! The colours and the layout of a picture, in its own pixels.

use crate::trace::paper::{Colour, Place, Region};

pub const PAPER: Colour = [255, 254, 250];
pub const INK: Colour = [36, 38, 46];
pub const FAINT: Colour = [128, 130, 138];
pub const GRID: Colour = [214, 212, 204];
pub const WALL: Colour = [104, 106, 116];
pub const SENSOR: Colour = [150, 84, 190];
pub const BODY: Colour = [28, 100, 206];
pub const CLEAR: Colour = [10, 128, 104];
pub const BLOCKS: Colour = [226, 72, 20];

pub const WIDTH: f64 = 880.0;
/// The most room that the map takes.
pub const MAP: Region = Region::new(Place::new(56.0, 62.0), Place::new(556.0, 482.0));
/// The top left of the list of moves and polls.
pub const LIST: Place = Place::new(580.0, 58.0);
/// The height of a row of the list, and the radius of the disc round a poll's number.
pub const LINE: f64 = 22.0;
pub const BADGE: f64 = 10.0;
/// Past these counts marks would only hide each other.
pub const MOST_NUMBERED: usize = 99;
pub const MOST_MARKS: usize = 2000;
