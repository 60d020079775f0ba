//! What lies over the scene: the card for a finished room, notices about the save, and a shell's
//! message. None of them takes any input.

use heapless::String;

use super::art::{Icon, PageArt};
use super::finish_card::{Finish, FinishCard};
use crate::game::room_catalog::copy_what_fits;
use crate::game::save::Trouble;
use crate::game::sleeper::Sleeper;
use crate::game::sound::Sound;
use crate::gfx::{Area, Canvas, Font, Paint, Spot, area};

/// Frames for which a notice is shown.
const NOTICE_FRAMES: u16 = 300;
/// The width of the words in a notice or message, and the most lines.
const TEXT_WIDTH: i32 = 336;
const TEXT_LINES: usize = 8;

/// All of the panels.
pub struct Panels<'a> {
    finish: Option<FinishCard<'a>>,
    /// With the frames that it has left.
    notice: Option<(Trouble, u16)>,
    message: String<320>,
    /// Whether a panel has appeared or changed since they were drawn.
    changed: bool,
    /// Whether a panel has gone since then, and left a hole in the scene.
    uncovered: bool,
}

impl<'a> Panels<'a> {
    pub const NONE: Self = Self {
        finish: None,
        notice: None,
        message: String::new(),
        changed: false,
        uncovered: false,
    };

    /// Removes the panels that belonged to the previous screen.
    pub fn change_screen(&mut self) {
        self.finish = None;
    }

    /// Counts down the notice's time.
    pub fn update(&mut self) {
        if let Some((trouble, frames)) = self.notice {
            self.notice = frames.checked_sub(1).map(|frames| (trouble, frames));
            self.uncovered |= self.notice.is_none();
        }
    }

    /// Shows how a room was finished, and wakes its sleeper.
    pub fn show_finish(&mut self, finish: Finish, sleeper: Sleeper<'a>, bunny: Spot) {
        (self.finish, self.changed) = (Some(FinishCard::new(finish, sleeper, bunny)), true);
    }

    /// Plays one frame of the finish card, if it is up.
    pub fn animate_finish(&mut self, sound: &mut Sound) {
        self.changed |= self.finish.as_mut().is_some_and(|card| card.update(sound));
    }

    pub fn show_notice(&mut self, trouble: Trouble) {
        (self.notice, self.uncovered) = (Some((trouble, NOTICE_FRAMES)), true);
    }

    pub fn show_message(&mut self, message: &str) {
        if self.message != message {
            copy_what_fits(&mut self.message, message);
            self.uncovered = true;
        }
    }

    pub fn any_showing(&self) -> bool {
        self.finish.is_some() || self.notice.is_some() || !self.message.is_empty()
    }

    /// Whether the whole scene must be drawn first, to cover a panel that has gone.
    pub fn take_uncovered(&mut self) -> bool {
        core::mem::take(&mut self.uncovered)
    }

    /// Draws the panels that have changed, or that the scene has just drawn over.
    #[inline]
    pub fn draw(&mut self, canvas: &mut Canvas<'_>, art: &PageArt<'_>) {
        let changed = core::mem::take(&mut self.changed);
        if self.any_showing() {
            self.draw_each(canvas, art, changed);
        }
    }

    #[inline(never)]
    fn draw_each(&self, canvas: &mut Canvas<'_>, art: &PageArt<'_>, changed: bool) {
        let mut panel = |place: Area, inside: &dyn Fn(&mut Canvas<'_>)| {
            if changed || canvas.rows().any_of(place.inflate(2, 2).y_range()) {
                canvas.rounded(place.inflate(2, 2), 10, Paint::WHITE);
                canvas.panel(place, 8);
                canvas.clipped(place, inside);
            }
        };
        if let Some(card) = &self.finish {
            panel(card.place, &|canvas| card.draw(canvas, art));
        }
        let notice = self.notice.map_or("", |(trouble, _)| wording(trouble));
        for (text, at_top) in [(notice, true), (&self.message, false)] {
            if !text.is_empty() {
                let font = art.fonts.small;
                let height = lines(font, text).count().max(2) as i32 * font.height() + 12;
                let place = area(8, if at_top { 6 } else { 234 - height }, 384, height);
                panel(place, &|canvas| draw_warning(canvas, art, place, text));
            }
        }
    }
}

fn wording(trouble: Trouble) -> &'static str {
    match trouble {
        Trouble::FellBack => "A save was damaged.\nCarrying on from the last good one.",
        Trouble::Lost => "The save was damaged and there is no good copy. Starting afresh.",
        Trouble::Newer => {
            "The save is from a newer Windup Warren. It is left as it is, so nothing will be saved."
        }
        Trouble::Unreadable => {
            "The save cannot be read. It is left as it is, and nothing is saved until it can be."
        }
        Trouble::Unwritten => {
            "Could not save. Is the disk full?\nPlay on: the game will keep trying."
        }
    }
}

fn lines<'t>(font: Font<'t>, text: &'t str) -> impl Iterator<Item = &'t str> {
    font.wrap(text, TEXT_WIDTH).take(TEXT_LINES)
}

fn draw_warning(canvas: &mut Canvas<'_>, art: &PageArt<'_>, place: Area, text: &str) {
    let font = art.fonts.small;
    canvas.blit(
        art.icon(Icon::Warning),
        place.min_x() + 9,
        place.min_y() + 10,
    );
    let top = place.center().y - lines(font, text).count() as i32 * font.height() / 2;
    for (row, words) in (0..).zip(lines(font, text)) {
        canvas.text(font, words, place.min_x() + 40, top + row * font.height());
    }
}
