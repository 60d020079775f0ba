//! A map and the actors on it.
//!
//! A body's [`step`] is the same sweep that a bare map uses, with actors among its obstacles too:
//! the [`broadphase`] lists those that are near, [`first_hit`] finds the first that a leg hits, and
//! [`moving_body`] decides what the meeting does. Bodies and [`solids`] move others by [`push`],
//! and carry their [`riders`]. What does not block is reported by [`passing`] and [`triggers`].
//! A crowd that needs little of all that takes [`plain`] steps.

pub mod actor;
pub mod broadphase;
pub mod edit;
pub mod embedded;
pub mod error;
pub mod event;
pub mod first_hit;
pub mod jam;
pub mod moving_body;
pub mod passing;
pub mod plain;
pub mod plan;
pub mod push;
pub mod query;
pub mod referee;
pub mod riders;
#[cfg(feature = "game")]
pub mod saved;
pub mod solids;
pub mod state;
pub mod step;
pub mod triggers;
