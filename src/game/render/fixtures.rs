//! The things that keep to their squares: plates, kickers, bellows, levers and the way out.

use super::art::{Art, Mark, middle, stamp};
use super::pieces::{Kind, Pieces};
use super::{FrameContext, links};
use crate::game::room::{Area, Kicker, Room, ShaftDrive, Spot, TILE, View};
use crate::game::rules::Spring;
use crate::gfx::Canvas;

/// Frames of the `fixtures` sheet, each the first of a set. A frame's middle is its square's.
mod frame {
    /// Free and weighted; upright and then flat.
    pub const PLATE: usize = 0;
    /// One for each view.
    pub const LEVER: usize = 4;
    /// One for each view.
    pub const BURROW: usize = 6;
    /// Six of winding and two of firing; upright and then flat.
    pub const KICKER: usize = 8;
    /// Four of filling, for each side that it faces.
    pub const BELLOWS: usize = 24;
    /// Five, swinging from left to right.
    pub const BELL: usize = 40;
    /// As `KICKER`, for an upright one that fires downward.
    pub const HANGING_KICKER: usize = 45;
}

/// How many dots show a kicker's aim. They fill as it winds.
const DOTS: i32 = 3;

pub fn compose<'a>(context: &FrameContext<'_, 'a>, pieces: &mut Pieces<'a>) {
    let FrameContext {
        art,
        room,
        snapshot,
        ..
    } = context;
    let view = snapshot.view as usize;
    let mut put = |frame, square| pieces.stamp(art.fixtures.frame(frame), middle(square));
    for &lever in &room.levers {
        put(frame::LEVER + view, lever);
    }
    for (bellows, spring) in room.bellows.iter().zip(&snapshot.bellows) {
        let fill = match spring.since {
            0..6 => 2 - spring.since / 2,
            _ => spring.wound / 64,
        };
        put(
            frame::BELLOWS + 4 * bellows.toward as usize + usize::from(fill),
            bellows.spot,
        );
    }
    for (plate, &square) in room.plates.iter().enumerate() {
        let frame = frame::PLATE + 2 * view + usize::from(snapshot.plates >> plate & 1);
        pieces.stamp(art.fixtures.frame(frame), middle(square));
        // Upright, the emblem is set into the floor, where no weight hides it.
        let below = if snapshot.view == View::Upright {
            TILE - 4
        } else {
            0
        };
        let emblem = links::emblem(art, plate, snapshot.plates);
        pieces.stamp(emblem, middle(square) + euclid::vec2(0, below));
    }
    for (kicker, &spring) in room.kickers.iter().zip(&snapshot.kickers) {
        let hangs = snapshot.view == View::Upright && kicker.kick.y > crate::Fixed::ZERO;
        let first = if hangs {
            frame::HANGING_KICKER
        } else {
            frame::KICKER + 8 * view
        };
        let frame = first + kicker_frame(spring);
        pieces.stamp(art.fixtures.frame(frame), middle(kicker.spot));
        let aim = Aim::of(kicker, spring);
        let bounds = Area::from_points([aim.dot(0), aim.dot(DOTS)]).inflate(8, 8);
        pieces.put(bounds, Kind::Aim(aim));
    }
    way_out(context, pieces);
}

/// The square and gearing of each kicker and bellows.
pub fn springs(room: &Room) -> impl Iterator<Item = (Spot, ShaftDrive)> {
    let kickers = room.kickers.iter().map(|it| (it.spot, it.drive));
    kickers.chain(room.bellows.iter().map(|it| (it.spot, it.drive)))
}

fn kicker_frame(spring: Spring) -> usize {
    match spring.since {
        0..5 => 6,
        5..9 => 7,
        _ => (usize::from(spring.wound) * 6 / 256).max(usize::from(spring.wound > 8)),
    }
}

fn way_out<'a>(context: &FrameContext<'_, 'a>, pieces: &mut Pieces<'a>) {
    let FrameContext {
        art,
        room,
        snapshot,
        ..
    } = context;
    if room.bell {
        const SWING: [usize; 8] = [3, 4, 3, 2, 1, 0, 1, 2];
        let swing = snapshot
            .finished
            .map_or(2, |since| SWING[usize::from(since / 3) % SWING.len()]);
        pieces.stamp(art.fixtures.frame(frame::BELL + swing), middle(room.exit));
    }
    // This near the top, a pointer would be among the captions.
    if snapshot.finished.is_some() || room.exit.y < 2 * TILE {
        return pieces.skip();
    }
    let bob = [0, 1, 2, 1][context.clock as usize / 10 % 4];
    let above = if snapshot.view == View::Flat && !room.bell {
        21
    } else {
        28
    };
    pieces.stamp(
        art.mark(Mark::Pointer, 0),
        middle(room.exit) - euclid::vec2(0, above + bob),
    );
}

/// Draws the burrow, which springs wind backwards, and where each shot comes down in a flat room.
pub fn draw_still(art: &Art<'_>, room: &Room, view: View, canvas: &mut Canvas<'_>) {
    for kicker in room.kickers.iter().filter(|_| view == View::Flat) {
        let landing = middle(kicker.spot) + heading(kicker) * kicker.range / UNIT;
        stamp(canvas, art.mark(Mark::Landing, 0), landing);
    }
    for (square, _) in springs(room).filter(|(_, drive)| drive.degrees < 0) {
        stamp(
            canvas,
            art.mark(Mark::Backward, 0),
            middle(square) + euclid::vec2(17, 16),
        );
    }
    if !room.bell {
        stamp(
            canvas,
            art.fixtures.frame(frame::BURROW + view as usize),
            middle(room.exit),
        );
    }
}

type Direction = euclid::Vector2D<i32, crate::Pixels>;
/// The length of a [`heading`].
const UNIT: i32 = 256;

fn heading(kicker: &Kicker) -> Direction {
    let [x, y] =
        [kicker.kick.x, kicker.kick.y].map(|part| (part.to_bits() >> 8).clamp(-8192, 8192));
    Direction::new(x, y) * UNIT / (x * x + y * y).isqrt().max(1)
}

/// The dotted arrow that shows which way a kicker fires, and how soon.
#[derive(Clone, Copy, PartialEq)]
pub struct Aim {
    from: Spot,
    heading: Direction,
    full: u8,
}

impl Aim {
    fn of(kicker: &Kicker, spring: Spring) -> Self {
        Self {
            from: middle(kicker.spot),
            heading: heading(kicker),
            full: spring.wound / 64,
        }
    }

    fn dot(self, nth: i32) -> Spot {
        // A steep aim starts farther out, to clear the bunny's ears.
        let start = 18 - 8 * self.heading.y.min(0) / UNIT;
        self.from + self.heading * (start + 8 * nth) / UNIT
    }

    pub fn draw(self, art: &Art<'_>, canvas: &mut Canvas<'_>) {
        for nth in 0..DOTS {
            let dot = art.mark(Mark::AimDot, usize::from(nth < i32::from(self.full)));
            stamp(canvas, dot, self.dot(nth));
        }
        // The sine of a sixteenth of a turn divides one arrow's directions from the next one's.
        let lean = |part: i32| usize::from(part > -98) + usize::from(part > 98);
        let arrow = [[5, 6, 7], [4, 6, 0], [3, 2, 1]][lean(self.heading.y)][lean(self.heading.x)];
        stamp(canvas, art.mark(Mark::Arrow, arrow), self.dot(DOTS));
    }
}
