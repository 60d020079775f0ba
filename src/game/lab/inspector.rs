//! The inspector, which is the Yard when paused: one move, magnified, a poll at a time.
//!
//! Only the move is stored, not its polls. The sweep is run again for each picture, so a change
//! of speed or corner rule shows at once what would have happened.

use super::arena::ArenaMap;
use super::bar::{ABOVE_BAR, StatusBar};
use super::caption::{self, InspectorStep};
use super::input::LabInput;
use super::magnifier::Magnifier;
use super::yard::Move;
use crate::CornerRule;
use crate::game::sound::{Blip, Sound};
use crate::gfx::{Area, Canvas, Font, Fonts, Paint, area};

const VIEW: Area = area(0, 0, 216, ABOVE_BAR.size.height);
const CAPTION: Area = area(226, 4, 168, ABOVE_BAR.size.height - 8);

#[derive(Clone, Copy)]
pub struct Inspector {
    pub inspected: Move,
    /// The step that is shown: 0 is the move as asked for, then each poll, and last the result.
    index: i32,
}

impl Inspector {
    pub const fn of(inspected: Move) -> Self {
        Self {
            inspected,
            index: 0,
        }
    }

    fn last_index(&self, map: &ArenaMap) -> i32 {
        let mut polls = 0;
        self.inspected.make(map, &mut |_| polls += 1);
        polls + 1
    }

    /// Steps through the polls or changes the move, and says whether the picture is now out of date.
    pub fn update(&mut self, map: &ArenaMap, input: &LabInput, sound: &mut Sound) -> bool {
        let (presses, before) = (input.presses, *self);
        let at_result = self.index == self.last_index(map);
        self.inspected.change_speed(-presses.down);
        if presses.confirm {
            self.inspected.corner = match self.inspected.corner {
                CornerRule::Stop => CornerRule::Land,
                CornerRule::Land => CornerRule::Stop,
            };
        }
        let last = self.last_index(map);
        let index = if at_result { last } else { self.index };
        self.index = (index + presses.across + presses.notches).clamp(0, last);
        let changed = presses.confirm
            || (self.index, self.inspected.speed) != (before.index, before.inspected.speed);
        if changed {
            sound.blip(if presses.confirm {
                Blip::Confirm
            } else {
                Blip::Move
            });
        }
        changed
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, map: &ArenaMap, fonts: &Fonts<'_>) {
        let (mut polls, mut before, mut current) = (0, None, None);
        let mut stopped = false;
        let sweep = self.inspected.make(map, &mut |poll| {
            polls += 1;
            if polls < self.index {
                before = Some(poll);
                stopped |= poll.blocks;
            } else if polls == self.index {
                current = Some(poll);
            }
        });
        let step = match current {
            Some(poll) => InspectorStep::Poll {
                number: self.index,
                poll,
                before,
                stopped,
            },
            None if self.index == 0 => InspectorStep::Asked,
            None => InspectorStep::Resolved(sweep),
        };
        canvas.fill(ABOVE_BAR, Paint::WHITE);
        canvas.clipped(VIEW, |canvas| {
            Magnifier::over(&self.inspected, VIEW).draw(canvas, map, &self.inspected, &step);
        });
        canvas.outline(
            VIEW.inflate(0, 2).translate(euclid::vec2(0, 2)),
            2,
            Paint::BLACK,
        );
        canvas.fill(area(0, 0, ABOVE_BAR.width(), 2), Paint::BLACK);
        caption::draw(canvas, fonts, CAPTION, &self.inspected, &step, polls);
        self.draw_progress(canvas, polls + 1);
    }

    fn draw_progress(&self, canvas: &mut Canvas<'_>, last_index: i32) {
        let track = area(CAPTION.min_x(), CAPTION.max_y() - 8, CAPTION.width(), 8);
        canvas.panel(track, 3);
        let done = (track.width() - 4) * self.index / last_index;
        canvas.fill(
            area(track.min_x() + 2, track.min_y() + 2, done, 4),
            Paint::BLACK,
        );
    }

    pub fn draw_status(&self, canvas: &mut Canvas<'_>, bar: &mut StatusBar, font: Font<'_>) {
        let speed = self.inspected.speed;
        let rule = match self.inspected.corner {
            CornerRule::Stop => "stop",
            CornerRule::Land => "land",
        };
        let words =
            format_args!("{{crank}} ←→ Step\t↑↓ Speed {speed}\t{{A}} Corner: {rule}\t{{B}} Back");
        bar.show(canvas, font, &[6, 106, 212, 338], words);
    }
}
