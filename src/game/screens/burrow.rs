//! The tall picture of the whole warren, which the opening, the map and the ending all show.

use core::ops::Range;

use super::art::{PageArt, Spin, around, blit_centred};
use super::context::PageContext;
use crate::Side;
use crate::game::chapter::{CHAPTER_ORDER, chapters_before};
use crate::game::room::View;
use crate::game::room_catalog::RoomCatalog;
use crate::game::rules::Pose;
use crate::game::sleeper::{SleeperPose, zeds_frame};
use crate::gfx::{Area, Canvas, Damage, SCREEN, Spot, area};

/// One chapter's part of the picture.
pub struct Floor {
    pub name: &'static str,
    /// The row of the picture that it stands on.
    pub y: i32,
    /// Where each door stands: how far across, and how far above the floor.
    doors: [(i32, i32); 6],
    /// The row that its side burrows' doors stand on, and how far across each is.
    pub side_y: i32,
    side_doors: [i32; 3],
}

/// Side burrows lie two to the left of the shaft and one to its right, or the other way round.
const TWO_LEFT: [i32; 3] = [42, 130, 284];
const TWO_RIGHT: [i32; 3] = [84, 238, 326];

/// One for each chapter in order of play, which is from the bottom up. A new chapter needs a row
/// here and a floor in the picture; the pages take everything else from this table.
#[rustfmt::skip]
pub const FLOORS: &[Floor; CHAPTER_ORDER.len()] = &[
    Floor { name: "Cellar", y: 1092, side_y: 1160, side_doors: TWO_RIGHT, doors: [(70, 0), (114, 0), (158, 0), (242, 0), (286, 0), (330, 0)] },
    Floor { name: "Marble Floor", y: 916, side_y: 992, side_doors: TWO_LEFT, doors: [(52, 0), (102, 0), (152, 0), (248, 0), (298, 0), (348, 0)] },
    Floor { name: "Spring Loft", y: 740, side_y: 808, side_doors: TWO_RIGHT, doors: [(50, 0), (102, 16), (154, 30), (246, 30), (298, 16), (350, 0)] },
    Floor { name: "Beetle Works", y: 564, side_y: 632, side_doors: TWO_LEFT, doors: [(62, 24), (106, 24), (156, 0), (244, 0), (294, 24), (338, 24)] },
    Floor { name: "Cistern", y: 388, side_y: 456, side_doors: TWO_RIGHT, doors: [(56, 16), (104, 16), (152, 16), (248, 16), (296, 16), (344, 16)] },
    Floor { name: "Clock Tower", y: 204, side_y: 288, side_doors: TWO_LEFT, doors: [(76, 0), (116, 0), (156, 0), (244, 0), (284, 0), (324, 0)] },
];
pub const TOP_FLOOR: usize = FLOORS.len() - 1;
/// The picture's height.
pub const HEIGHT: i32 = FLOORS[0].side_y + 24;
/// The row at the top of the screen when the bottom of the picture fills it.
pub const LOWEST_TOP: i32 = HEIGHT - SCREEN.size.height;
/// The view moves by multiples of this, so that the picture's dithers do not flicker.
pub const SCROLL: i32 = 4;
/// The rows that the night sky covers.
pub const SKY: i32 = FLOORS[TOP_FLOOR].y;
const SHAFT_X: i32 = 200;
const DIAL: Spot = Spot::new(SHAFT_X, 90);
pub const BELL: Spot = Spot::new(SHAFT_X, 46);
/// The frame of [`PageArt::spring`] in which it has stopped bouncing.
pub const SPRING_AT_REST: usize = 3;

/// The frames of [`PageArt::door`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Door {
    Locked,
    /// For a rabbit to sleep in.
    Open,
    /// Thrown wide, for one to stand in.
    Wide,
}

/// The index in [`FLOORS`] of a campaign room's floor.
pub fn floor_of(catalog: &RoomCatalog<'_>, room: usize) -> usize {
    chapters_before(catalog.chapter(room))
}

/// The middle of the sill of a campaign room's door. More than six on a floor share the space.
pub fn doorstep(catalog: &RoomCatalog<'_>, room: usize) -> Spot {
    let (floor, (place, count)) = (&FLOORS[floor_of(catalog, room)], catalog.in_row(room));
    if let Some(coins) = catalog.coins_to_open(room) {
        let door = usize::from(coins / 2).clamp(1, floor.side_doors.len()) - 1;
        return Spot::new(floor.side_doors[door], floor.side_y);
    }
    let gaps = count.max(6) - 1;
    let (door, beyond) = ((place * 5 / gaps).min(5), (place * 5 % gaps) as i32);
    let (from, to) = (floor.doors[door], floor.doors[(door + 1).min(5)]);
    let between = |from: i32, to: i32| from + (to - from) * beyond / gaps as i32;
    Spot::new(between(from.0, to.0), floor.y - between(from.1, to.1))
}

/// The picture, with row `top` at the top of the screen. Its methods take points in the picture.
#[derive(Clone, Copy)]
pub struct BurrowView<'g> {
    pub context: PageContext<'g>,
    pub top: i32,
}

impl<'g> BurrowView<'g> {
    fn art(&self) -> &'g PageArt<'g> {
        self.context.art
    }

    pub fn on_screen(&self, spot: Spot) -> Spot {
        spot - euclid::vec2(0, self.top)
    }

    /// Draws the picture with night over the sky's first `night` rows, and each floor's gear turned
    /// as `spin` says.
    pub fn draw(&self, canvas: &mut Canvas<'_>, night: i32, spin: impl Fn(usize) -> Spin) {
        let art = self.art();
        canvas.blit(art.burrow.frame(0), 0, -self.top);
        canvas.clipped(area(0, -self.top, SCREEN.width(), night), |canvas| {
            canvas.blit(art.night.frame(0), 0, -self.top);
        });
        for floor in 0..FLOORS.len() {
            let way = if floor % 2 == 0 { 1 } else { -1 };
            blit_centred(
                canvas,
                art.large_gear,
                way * spin(floor).0,
                SHAFT_X,
                self.gear_y(floor),
            );
        }
    }

    /// Draws the clock's hands at `time`, and its bell at `swing`, from −2 to 2.
    pub fn draw_clock(&self, canvas: &mut Canvas<'_>, time: i32, swing: i32) {
        self.art()
            .draw_hands(canvas, DIAL.x, DIAL.y - self.top, time);
        blit_centred(
            canvas,
            self.art().bell,
            swing + 2,
            BELL.x,
            BELL.y - self.top,
        );
    }

    /// Draws a frame of the broken spring that sticks out of the clock.
    pub fn draw_spring(&self, canvas: &mut Canvas<'_>, frame: usize) {
        blit_centred(
            canvas,
            self.art().spring,
            frame as i32,
            DIAL.x,
            DIAL.y - self.top,
        );
    }

    /// Marks the gears and the clock's hands for redrawing.
    pub fn damage_works(&self, damage: &mut Damage) {
        for floor in 0..FLOORS.len() {
            damage.add(around(self.art().large_gear, SHAFT_X, self.gear_y(floor)));
        }
        damage.add(around(self.art().hands, DIAL.x, DIAL.y - self.top));
    }

    fn gear_y(&self, floor: usize) -> i32 {
        FLOORS[floor].y - 44 - self.top
    }

    /// The part of the screen that a door and its rabbit can cover.
    pub fn doorway(&self, step: Spot) -> Area {
        area(step.x - 22, step.y - 62 - self.top, 74, 64)
    }

    /// The campaign rooms whose doorways may reach into these rows of the screen.
    pub fn rooms_in(&self, rows: Range<i32>) -> impl Iterator<Item = usize> + use<'g> {
        let (catalog, top) = (self.context.catalog, self.top);
        (0..catalog.campaign.len()).filter(move |&room| {
            let floor = &FLOORS[floor_of(catalog, room)];
            let (y, height) = match catalog.is_side_burrow(room) {
                true => (floor.side_y - top, 62),
                false => (floor.y - top, 92),
            };
            y >= rows.start - 2 && y - height < rows.end
        })
    }

    /// Each room whose doorway reaches into the canvas's clip, with its doorstep.
    pub fn doors_in(&self, clip: Area) -> impl Iterator<Item = (usize, Spot)> + use<'g> {
        let view = *self;
        let steps = self
            .rooms_in(clip.y_range())
            .map(move |room| (room, doorstep(view.context.catalog, room)));
        steps.filter(move |&(_, step)| view.doorway(step).intersects(&clip))
    }

    pub fn draw_door(&self, canvas: &mut Canvas<'_>, door: Door, step: Spot) {
        canvas.blit(
            self.art().door.frame(door as usize),
            step.x - 16,
            step.y - 36 - self.top,
        );
    }

    /// Draws a room's door, and its rabbit in a pose at a height above the doorstep. `clock`
    /// animates its snores, if it is asleep.
    pub fn draw_household(
        &self,
        canvas: &mut Canvas<'_>,
        room: usize,
        step: Spot,
        (pose, height): (SleeperPose, i32),
        clock: u32,
    ) {
        let door = if pose.is_asleep() {
            Door::Open
        } else {
            Door::Wide
        };
        self.draw_door(canvas, door, step);
        let (sleeper, feet) = (self.context.sleeper(room), self.on_screen(step));
        let corner = sleeper.corner(feet);
        canvas.blit(sleeper.figure(pose), corner.x, corner.y - height);
        if pose.is_asleep() {
            canvas.blit(
                self.art().zeds.frame(zeds_frame(clock)),
                feet.x + 10,
                feet.y - 42,
            );
        }
    }

    /// Draws every room's door and rabbit, each in the pose and at the height that `pose` gives for
    /// its room and doorstep.
    pub fn draw_households(
        &self,
        canvas: &mut Canvas<'_>,
        clock: u32,
        pose: impl Fn(usize, Spot) -> (SleeperPose, i32),
    ) {
        for (room, step) in self.doors_in(canvas.clip()) {
            self.draw_household(canvas, room, step, pose(room, step), clock);
        }
    }

    /// Draws the bunny standing at `feet` with its key turned by `degrees`, or leaping `height` above.
    pub fn draw_bunny(
        &self,
        canvas: &mut Canvas<'_>,
        feet: Spot,
        height: i32,
        facing: Side,
        degrees: i32,
    ) {
        let pose = if height > 0 { Pose::Rise } else { Pose::Idle };
        let sprite = self
            .art()
            .cast
            .with_key_at(degrees)
            .bunny(View::Upright, pose, facing, 0, 0);
        canvas.figure(sprite, self.on_screen(feet) - euclid::vec2(8, 16 + height));
    }
}
