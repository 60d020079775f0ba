//! Exact fixed-point tile collision for 2D games, with no floats, no heap and no `unsafe`.
//!
//! Boxes move through a grid of tiles at any speed, and never tunnel, snag or hover. The same
//! inputs give the same results, bit for bit, on every machine. Take as much as you need:
//!
//! 1. [`TileMap`] looks tiles up with [`get_tile_at`](TileMap::get_tile_at), and moves one box
//!    through them with [`sweep`](TileMap::sweep). It changes nothing.
//! 2. [`World`] adds [`Actor`]s that bounce, push and collect, and solids that carry and crush.
//! 3. [`Platformer`] makes an actor run, jump and climb.
//!
//! ```
//! use warren::{Rules, Side, Tile, TileMap, point, rect, vector};
//!
//! let numbers: [u8; 12] = [
//!     0, 0, 0, 0,
//!     0, 0, 0, 1,
//!     1, 1, 1, 1,
//! ];
//! let map = TileMap::new(numbers, 4, 8, &[Tile::EMPTY, Tile::SOLID]);
//!
//! // Far too fast to see either of them, it lands on the floor and slides up to the wall.
//! let sweep = map.sweep(rect(0, 0, 6, 6), vector(300, 400), Rules::DEFAULT);
//! assert_eq!(sweep.position, point(18, 10));
//! assert!(sweep.blocked.contains(Side::Bottom));
//! ```
//!
//! Units are pixels as [`Fixed`] numbers, and y points down. A box includes its left and top edges
//! and excludes the other two: touching is not overlapping, and there is no epsilon anywhere. Past
//! [`MAX_POSITION`], [`MAX_SIZE`], [`MAX_MOVE`] or [`MAX_TILE_SIZE`] a call gives an error or a
//! documented clamp; none wraps or panics.
//!
//! [`platform`] and [`gfx`] are the rest of what a Playdate game needs: input, sound, saves and
//! 1-bit drawing. The default feature `game` adds Windup Warren, which is built on all three. Turn
//! default features off to leave it out.

#![no_std]
#![forbid(unsafe_code)]
// `warren pdx` builds for size, and sets this so that the hottest functions can opt out.
#![cfg_attr(small_code, feature(optimize_attribute))]
#![cfg_attr(
    not(test),
    deny(
        clippy::float_arithmetic,
        clippy::panic,
        clippy::unwrap_used,
        clippy::expect_used,
        clippy::unreachable
    )
)]

#[cfg(test)]
extern crate std;

mod collision;
#[cfg(feature = "game")]
pub mod game;
pub mod gfx;
pub mod platform;

pub use collision::actor_id::ActorId;
pub use collision::angle::direction;
pub use collision::bounds::{MAX_MOVE, MAX_POSITION, MAX_SIZE, MAX_TILE_SIZE};
pub use collision::fixed::{Fixed, ParseFixedError};
pub use collision::geometry::{Axis, Cell, Cells, Pixels, Point, Rect, Side, Sides, Size, Vector};
pub use collision::geometry::{TilePoint, TileVector, centre, point, rect, rect_around, vector};
pub use collision::map::{MapError, TileMap};
pub use collision::pack;
pub use collision::platformer::controller::Platformer;
pub use collision::platformer::pad::{Footing, Pad};
pub use collision::platformer::tuning::{Grip, Tuning};
pub use collision::query::RayHit;
pub use collision::store::{TileNumber, TileStore, TileStoreMut};
pub use collision::sweep::outcome::{Obstacle, Outcome, Sweep};
pub use collision::sweep::poll::{Poll, Polled};
pub use collision::sweep::rules::{CornerRule, Rules, Slopes};
pub use collision::tile::{Corner, Gradient, Shape, Tile, TileAt};
pub use collision::world::actor::{Actor, Response, Role};
pub use collision::world::error::WorldError;
pub use collision::world::event::Event;
pub use collision::world::jam::Jam;
pub use collision::world::referee::{Referee, StatefulReferee};
pub use collision::world::solids::{SolidMove, Trap};
pub use collision::world::state::World;

/// Runs the code in the guides.
#[cfg(doctest)]
mod guides {
    #[doc = include_str!("../README.md")]
    struct Readme;
    #[doc = include_str!("../docs/core.md")]
    struct Core;
    #[doc = include_str!("../docs/sweep.md")]
    struct Sweep;
    #[doc = include_str!("../docs/your-game.md")]
    struct YourGame;
}
