//! A room as its maker drew it: the terrain, and where each thing starts. A [`Room`] never changes
//! during play. Positions are whole pixels from the top left of the screen.
//!
//! [`schema`] lists what a room file may hold, and `model` is the form that the rules use. A new
//! kind of thing needs an entry in each. The other files read and check packed rooms by the schema.

mod drive;
mod error;
mod heading;
mod layout;
mod model;
mod placing;
mod read;
pub mod schema;
mod set;
mod values;
mod water;

pub use drive::ShaftDrive;
pub use error::{Fault, RoomError};
pub use heading::{Heading, is_id_letter};
pub use layout::{BALLS, BEETLES, BELLOWS, CORKS, KICKERS, LEVERS, LOOSE_THINGS};
pub use layout::{BODY, COLUMNS, ROWS, TILE, Terrain, View};
pub use layout::{MOVERS, PLATES, TANKS};
pub use model::{Bellows, DeadEnd, Hints, Kicker, Mover, Room};
pub use set::RoomSet;
pub use water::{Cork, Tank};

pub use crate::gfx::{Area, Spot};
