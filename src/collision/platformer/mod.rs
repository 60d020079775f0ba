//! An optional controller that turns a d-pad and buttons into a body's velocity. It uses only what
//! [`World`](crate::World) offers any game, so it can be copied and changed.

pub mod controller;
pub mod dash;
pub mod pad;
pub mod surroundings;
pub mod tuning;
