//! What the drawing code is given to look at.

use super::art::Art;
use crate::game::room::{Room, View};
use crate::game::rules::Snapshot;

/// A room at one step, from which the display list is built.
#[derive(Clone, Copy)]
pub struct RoomScene<'s, 'a> {
    pub art: &'s Art<'a>,
    pub room: &'s Room,
    pub snapshot: &'s Snapshot,
    /// Steps since the room was entered, for animations.
    pub clock: u32,
    /// How many pixels to shake what is jammed.
    pub shake: i32,
    /// A bit for each plate whose cords are shown.
    pub cords: u8,
}

/// A room in one of its views, from which the background is painted.
#[derive(Clone, Copy)]
pub struct StaticScene<'s> {
    pub art: &'s Art<'s>,
    pub room: &'s Room,
    pub view: View,
}
