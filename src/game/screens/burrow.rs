//! Where things stand in the tall picture of the burrow, which the map and the ending both show.

use super::art::{PageArt, Spin, around, blit_centred};
use crate::game::room::Spot;
use crate::game::room_catalog::RoomCatalog;
use crate::gfx::{Canvas, Damage};

/// The chapters' names, from the bottom up.
pub const CHAPTERS: [&str; 5] = [
    "Cellar",
    "Marble Floor",
    "Spring Loft",
    "Beetle Works",
    "Clock Tower",
];
/// The picture's height.
pub const HEIGHT: i32 = 688;
/// The height of each chapter's floor in the picture.
pub const FLOORS: [i32; 5] = [660, 548, 436, 324, 204];
/// Where each floor's doors stand: how far across, and how far above the floor.
pub const DOORS: [[(i32, i32); 6]; 5] = [
    [(70, 0), (114, 0), (158, 0), (242, 0), (286, 0), (330, 0)],
    [(52, 0), (102, 0), (152, 0), (248, 0), (298, 0), (348, 0)],
    [
        (50, 0),
        (102, 16),
        (154, 30),
        (246, 30),
        (298, 16),
        (350, 0),
    ],
    [
        (62, 24),
        (106, 24),
        (156, 0),
        (244, 0),
        (294, 24),
        (338, 24),
    ],
    [(76, 0), (116, 0), (156, 0), (244, 0), (284, 0), (324, 0)],
];
/// The view moves by multiples of this, which leaves the picture's dithers where they were.
pub const SCROLL: i32 = 4;
const SHAFT: i32 = 200;
const DIAL: i32 = 90;
const BELL: i32 = 46;

/// The frames of [`PageArt::door`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Door {
    Locked,
    Open,
    Skipped,
    Finished,
    /// Thrown wide, for a bunny to stand in.
    Wide,
}

/// A campaign room's floor, from 0 to 4.
pub fn floor_of(catalog: &RoomCatalog<'_>, room: usize) -> usize {
    usize::from(catalog.chapter(room)).clamp(1, FLOORS.len()) - 1
}

/// The middle of the sill of door `place` of `count` on a floor. More than six share the space.
pub fn doorstep(floor: usize, place: usize, count: usize) -> Spot {
    let (doors, gaps) = (&DOORS[floor], count.max(6) - 1);
    let (door, beyond) = ((place * 5 / gaps).min(5), (place * 5 % gaps) as i32);
    let (from, to) = (doors[door], doors[(door + 1).min(5)]);
    let between = |from: i32, to: i32| from + (to - from) * beyond / gaps as i32;
    Spot::new(between(from.0, to.0), FLOORS[floor] - between(from.1, to.1))
}

/// The burrow, seen from `top` down.
pub struct BurrowView<'g> {
    pub art: &'g PageArt<'g>,
    pub top: i32,
}

impl BurrowView<'_> {
    /// Draws the picture, with each floor's gear turned as `spin` says and the bell at `swing`,
    /// from −2 to 2.
    pub fn draw(&self, canvas: &mut Canvas<'_>, spin: impl Fn(usize) -> Spin, swing: i32) {
        let art = self.art;
        canvas.blit(art.burrow.frame(0), 0, -self.top);
        for floor in 0..FLOORS.len() {
            let way = if floor % 2 == 0 { 1 } else { -1 };
            blit_centred(
                canvas,
                art.large_gear,
                way * spin(floor).0,
                SHAFT,
                self.gear(floor),
            );
        }
        art.draw_hands(canvas, SHAFT, DIAL - self.top, spin(4).0 / 3);
        blit_centred(canvas, art.bell, swing + 2, SHAFT, BELL - self.top);
    }

    /// Marks all that turns as stale.
    pub fn damage_works(&self, damage: &mut Damage) {
        for floor in 0..FLOORS.len() {
            damage.add(around(self.art.large_gear, SHAFT, self.gear(floor)));
        }
        damage.add(around(self.art.hands, SHAFT, DIAL - self.top));
    }

    fn gear(&self, floor: usize) -> i32 {
        FLOORS[floor] - 44 - self.top
    }

    pub fn draw_door(&self, canvas: &mut Canvas<'_>, door: Door, step: Spot) {
        canvas.blit(
            self.art.door.frame(door as usize),
            step.x - 16,
            step.y - 36 - self.top,
        );
    }

    /// Draws one of the four bunnies standing at `feet`, or in a leap `height` above them.
    pub fn draw_bunny(
        &self,
        canvas: &mut Canvas<'_>,
        who: usize,
        feet: Spot,
        height: i32,
        left: bool,
    ) {
        let folk = self.art.folk;
        let sprite = folk.frame(2 * who + usize::from(height > 0)).mirrored(left);
        canvas.blit(
            sprite,
            feet.x - folk.width() / 2,
            feet.y - height - folk.height() - self.top,
        );
    }
}

/// How high a hop of `length` frames that peaks at `peak` is, `age` frames in.
pub fn hop(age: i32, length: i32, peak: i32) -> i32 {
    (4 * peak * age * (length - age) / (length * length)).max(0)
}
