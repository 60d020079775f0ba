//! The badges that say how a machine is driven: a padlock with the emblem of each plate that it waits
//! on, and a curled arrow if it advances on backward turns.

use crate::game::render::art::{Art, Mark, Offset, stamp};
use crate::game::render::display_list::DisplayList;
use crate::game::render::scene::RoomScene;
use crate::game::room::{Area, PLATES, ShaftDrive, Spot};
use crate::gfx::{Canvas, Paint, Sprite};

/// The space that an emblem takes in a row of badges.
pub const EMBLEM_PITCH: i32 = 14;
/// What a padlock's shackle adds to that, between two that are one above the other.
const SHACKLE: i32 = 5;
/// The space that the curled arrow takes.
const BACKWARD_PITCH: i32 = 18;

/// The gap that a stalk crosses, between a small machine and its badges.
const STALK: i32 = 5;

/// A plate's emblem. `weighted` has a bit for each plate.
pub fn emblem<'a>(art: &Art<'a>, plate: usize, weighted: u8) -> Sprite<'a> {
    let lit = usize::from(weighted >> plate & 1);
    art.mark(Mark::Emblem, plate + PLATES * lit)
}

/// The padlock on a machine that waits on a plate.
pub fn padlock<'a>(art: &Art<'a>, plate: usize, weighted: u8) -> Sprite<'a> {
    let open = usize::from(weighted >> plate & 1);
    art.mark(Mark::Padlock, plate + PLATES * open)
}

/// A machine's badges, side by side: the curled arrow first, then the emblems.
#[derive(Clone, Copy)]
pub struct BadgeRow {
    pub drive: ShaftDrive,
    /// Where the row's first badge begins.
    pub start: Spot,
    /// One pixel along the row.
    pub along: Offset,
}

impl BadgeRow {
    /// How long the row of a machine with this drive is, if it runs the way of `along`.
    pub fn length(drive: ShaftDrive, along: Offset) -> i32 {
        let padlocks = drive.plates.count_ones() as i32;
        let shackles = SHACKLE * along.y.abs() * (padlocks - 1).max(0);
        Self::backward_length(drive) + EMBLEM_PITCH * padlocks + shackles
    }

    fn backward_length(drive: ShaftDrive) -> i32 {
        BACKWARD_PITCH * i32::from(drive.degrees < 0)
    }

    /// Each plate that the machine waits on, and the middle of its emblem.
    pub fn emblems(self) -> impl Iterator<Item = (usize, Spot)> {
        let first = Self::backward_length(self.drive) + EMBLEM_PITCH / 2;
        let plates = (0..PLATES).filter(move |plate| self.drive.plates >> plate & 1 != 0);
        let pitch = EMBLEM_PITCH + SHACKLE * self.along.y.abs();
        let places = (0..).map(move |nth| self.start + self.along * (first + nth * pitch));
        plates.zip(places)
    }

    /// Draws the curled arrow, if the machine has one.
    pub fn draw_backward(self, art: &Art<'_>, canvas: &mut Canvas<'_>) {
        if self.drive.degrees < 0 {
            let at = self.start + self.along * (BACKWARD_PITCH / 2);
            stamp(canvas, art.mark(Mark::Backward, 0), at);
        }
    }

    /// Draws the stalk that joins a row from [`beside`](Self::beside) to its machine.
    pub fn draw_stalk(self, canvas: &mut Canvas<'_>) {
        if Self::length(self.drive, self.along) > 0 {
            let ends = [-STALK - 4, 4].map(|far| self.start + self.along * far);
            let stalk = Area::from_points(ends).inflate(2, 2);
            canvas.fill(stalk.inflate(1, 1), Paint::WHITE);
            canvas.fill(stalk, Paint::BLACK);
        }
    }

    pub fn list_emblems<'a>(self, scene: &RoomScene<'_, 'a>, list: &mut DisplayList<'a>) {
        for (plate, at) in self.emblems() {
            list.stamp(padlock(scene.art, plate, scene.snapshot.plates), at);
        }
    }

    /// The row of a machine that takes one square, at `distance` from its `centre`. It goes the way
    /// of `along`, or the opposite way if it would leave the screen.
    pub fn beside(drive: ShaftDrive, centre: Spot, along: Offset, distance: i32) -> Self {
        let distance = distance + STALK;
        let end = centre + along * (distance + Self::length(drive, along));
        let along = if crate::gfx::SCREEN.contains(end) {
            along
        } else {
            -along
        };
        let start = centre + along * distance;
        Self {
            drive,
            start,
            along,
        }
    }
}
