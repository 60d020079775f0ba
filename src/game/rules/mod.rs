//! The rules of a room. They use no clock and no random numbers, so the same inputs always give the
//! same result. Drawing and sound see only a [`Snapshot`] and each step's [`RoomEvent`]s.
//!
//! Start at [`Simulation::step`], which gives the order of a step. `state` holds what all rules
//! share: the collision world, the bodies in it and the movers. Each other kind of thing is one
//! file in `things`. `water` says what water does to a body, and `paddling` and `corks` how the two
//! kinds that float move in it.

mod balls;
mod body;
mod bunny;
mod corks;
mod describe;
mod flight;
mod input;
mod movers;
mod paddling;
mod physics;
mod shaft;
mod simulation;
mod snapshot;
mod state;
mod things;
mod water;
mod work;

pub use input::RoomInput;
pub use physics::RoomWorld;
pub use shaft::{BUTTON_WIND, TOP_SPEED};
pub use simulation::{SavedSimulation, Simulation};
pub use snapshot::{BodyKind, EventKind, Fate, Hopeless, RoomEvent, Tally};
pub use snapshot::{Figure, MoverState, Pose, Snapshot, Spring};
