//! The campaign's workshop: plays each room's written plan into replays, and checks that the rooms
//! are fair, forgiving and free of shortcuts. `docs/campaign.md` says how to use it.

pub mod campaign;
pub mod check;
pub mod fairness;
pub mod inert;
pub mod pictures;
pub mod pilot;
pub mod plan;
pub mod sheet;
