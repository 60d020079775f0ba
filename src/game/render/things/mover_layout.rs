//! What a mover looks like, and where its hub and badges go.
//!
//! The rules know one kind of mover, but a player should see a gate, a lift or a press. Its shape
//! is chosen here from its size, its track and the view, so a room's maker has nothing to set.

use super::emblem::{BadgeRow, EMBLEM_PITCH};
use crate::game::render::art::{Offset, toward};
use crate::game::room::{Area, Mover, Spot, TILE, View};
use crate::gfx::area;
use crate::{Axis, Side};

/// The width of the gear in each row of the `hubs` sheet.
pub const HUBS: [i32; 4] = [15, 19, 27, 33];
pub const DECK_THICKNESS: i32 = 8;
/// How much of a mover's box its teeth take up.
const TEETH: i32 = 4;
/// How far the hub of a long mover is from its leading end, which is the end that stays in sight.
const HUB_SETBACK: i32 = 26;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// A plank that can be hopped up through.
    Deck,
    /// The same seen from above: boards to stand on.
    Raft,
    /// A girder with a thick top to stand on.
    Lift,
    /// A grille that slides along its own length.
    Gate,
    /// A riveted case with teeth and warning stripes.
    Press,
    /// A plain riveted case: a weight, a paddle or a buffer.
    Block,
}

impl Shape {
    pub fn of(mover: &Mover, view: View) -> Self {
        let (width, height) = mover.area.size.to_tuple();
        let (along, across) = match mover.toward.axis() {
            Axis::X => (width, height),
            Axis::Y => (height, width),
        };
        let slender = across <= TILE && along >= 2 * across;
        match view {
            View::Upright if mover.ledge => Self::Deck,
            View::Flat if mover.ledge => Self::Raft,
            _ if !mover.teeth.is_empty() => Self::Press,
            _ if mover.moss => Self::Block,
            View::Flat if slender => Self::Gate,
            View::Upright if slender && mover.toward.axis() == Axis::Y => Self::Gate,
            View::Upright if height <= TILE || mover.toward == Side::Top => Self::Lift,
            _ => Self::Block,
        }
    }
}

/// Where the parts of a mover go.
pub struct MoverLayout {
    pub shape: Shape,
    /// Its box, less its teeth.
    pub case: Area,
    /// The middle of the gear that holds its arrow.
    pub hub: Spot,
    /// An index into [`HUBS`].
    pub hub_size: usize,
    pub badges: BadgeRow,
}

impl MoverLayout {
    /// The layout of a mover whose top left is at `at`.
    pub fn of(mover: &Mover, at: Spot, view: View) -> Self {
        let shape = Shape::of(mover, view);
        let case = without_teeth(mover, at);
        let (along, length, thickness) = match case.width() >= case.height() || shape == Shape::Deck
        {
            true => (Offset::new(1, 0), case.width(), case.height()),
            false => (Offset::new(0, 1), case.height(), case.width()),
        };
        // A gate or a narrow raft keeps enough of its bars or boards in sight to be known by.
        let space = match shape {
            Shape::Gate => length - TILE,
            Shape::Raft if thickness <= TILE => length - TILE,
            Shape::Deck => length,
            _ => length - 4,
        };
        let row = BadgeRow::length(mover.drive, along);
        // A thin case or raft has little to be known by, so its hub is small and leaves it in sight.
        let is_thin = match shape {
            Shape::Block | Shape::Press | Shape::Raft => thickness <= TILE,
            Shape::Lift => thickness < TILE,
            Shape::Deck | Shape::Gate => false,
        };
        let smallest = usize::from(!is_thin);
        let fits = HUBS[smallest] + row <= space;
        let margin = if shape == Shape::Press || mover.moss {
            14
        } else {
            9
        };
        let hub_size = match shape {
            Shape::Deck | Shape::Raft => smallest,
            _ => HUBS
                .iter()
                .rposition(|&hub| hub + margin <= thickness && hub + row <= space)
                .map_or(smallest, |size| size.max(smallest)),
        };
        let radius = HUBS[hub_size] / 2;

        let mut hub = case.center() + track_offset(mover, view);
        match shape {
            // A deck that slides has its hub toward its leading end, clear of a spring below.
            Shape::Deck => {
                hub.x += toward(mover.toward).x * (length / 2 - radius - 6).max(0);
                hub.y = case.min_y() + DECK_THICKNESS + radius;
            }
            Shape::Lift => {
                hub.y = case.min_y() + radius + (case.height() / 2 - radius).clamp(0, 11)
            }
            // The bunny stands in the middle of a raft, so a wide one has its hub at one end.
            Shape::Raft if length >= 3 * TILE => hub += along * (length / 2 - radius - 4),
            _ if toward(mover.toward).abs() == along => {
                hub += toward(mover.toward) * (length / 2 - HUB_SETBACK).max(0);
            }
            _ => {}
        }
        let drive = mover.drive;
        let badges = if fits {
            // The badges come before the hub, and push it along if they need the room.
            let before_hub = (hub - case.origin).dot(along) - radius - (length - space) / 2;
            hub += along * (row - before_hub).max(0);
            let (start, along) = (hub - along * (radius + 1), -along);
            BadgeRow {
                drive,
                start,
                along,
            }
        } else {
            // They stand off its leading end instead, which for a gate is inside the wall.
            let way = toward(mover.toward);
            let half = (mover.area.size.to_vector() / 2).dot(way.abs());
            let middle =
                Area::new(at, mover.area.size).center() + way * (half + EMBLEM_PITCH / 2 + 1);
            let along = way.yx().abs();
            let start = middle - along * (BadgeRow::length(drive, along) / 2);
            BadgeRow {
                drive,
                start,
                along,
            }
        };
        Self {
            shape,
            case,
            hub,
            hub_size,
            badges,
        }
    }

    /// The box round its hub and badges.
    pub fn ornament_bounds(&self) -> Area {
        let reach = HUBS[self.hub_size] / 2 + 2;
        let hub = Area::new(self.hub, euclid::size2(1, 1)).inflate(reach, reach);
        let BadgeRow {
            drive,
            start,
            along,
        } = self.badges;
        match BadgeRow::length(drive, along) {
            0 => hub,
            row => {
                let margin = along.yx().abs() * 7 + Offset::splat(3);
                hub.union(
                    &Area::from_points([start, start + along * row]).inflate(margin.x, margin.y),
                )
            }
        }
    }
}

/// How far a mover's track and hub are from its middle. From above, a long paddle's track is moved
/// off the line between two rows of tiles, where it would be lost along the edges of pits.
pub fn track_offset(mover: &Mover, view: View) -> Offset {
    let across = toward(mover.toward).yx().abs();
    let is_long = mover.area.size.to_vector().dot(across) > 4 * TILE;
    let on_line = mover.area.center().to_vector().dot(across) % TILE == 0;
    across * (-TILE / 2) * i32::from(view == View::Flat && is_long && on_line)
}

fn without_teeth(mover: &Mover, at: Spot) -> Area {
    if mover.teeth.is_empty() {
        return Area::new(at, mover.area.size);
    }
    let [left, right, top, bottom] =
        Side::ALL.map(|side| TEETH * i32::from(mover.teeth.contains(side)));
    let (width, height) = (
        mover.area.width() - left - right,
        mover.area.height() - top - bottom,
    );
    area(at.x + left, at.y + top, width.max(4), height.max(4))
}
