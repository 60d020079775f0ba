//! A visit to one room: hands the player's input to the rules as the options would have it, and
//! what the rules make of it to the picture and the sound.

use super::Buttons;
use super::lab::XRay;
use super::render::Look;
use super::room::{BODY, Room, Spot};
use super::room_catalog::Entry;
use super::rules::{Play, RoomInput, Tally};
use super::save::{Key, Options, Totals};
use super::sound::Sound;
use crate::Fixed;
use crate::gfx::{Canvas, SCREEN};

const NO_HANDS: RoomInput = RoomInput {
    buttons: Buttons::NONE,
    crank: Fixed::ZERO,
};

/// Why a room is being played, which decides what follows it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    /// It is this room of the campaign.
    Campaign(usize),
    /// It is this room of a run against the clock, which had taken so many steps before it.
    Race(usize, u32),
    /// It is this one of the player's own.
    Own(usize),
    /// A shell opened it, for its maker to try.
    Trial,
}

impl Occasion {
    /// The room's place in the campaign, if it has one.
    pub fn campaign_room(self) -> Option<usize> {
        match self {
            Self::Campaign(room) | Self::Race(room, _) => Some(room),
            Self::Own(_) | Self::Trial => None,
        }
    }
}

/// The room in play.
pub struct Visit<'a> {
    pub room: Room,
    pub play: Play,
    pub look: Look<'a>,
    x_ray: XRay,
    pub occasion: Occasion,
    pub key: Key,
    /// Frames since the exit was reached.
    pub finished_for: Option<u16>,
    /// In slow mode, what the hands did in the frame that was sat out.
    sat_out: Option<RoomInput>,
    /// The part of the tally that has been added to the player's totals.
    banked: Totals,
}

impl<'a> Visit<'a> {
    pub const EMPTY: Self = Self {
        room: Room::EMPTY,
        play: Play::EMPTY,
        look: Look::EMPTY,
        x_ray: XRay::EMPTY,
        occasion: Occasion::Trial,
        key: Key::NONE,
        finished_for: None,
        sat_out: None,
        banked: Totals::ZERO,
    };

    /// Begins a visit.
    pub fn enter(&mut self, entry: Entry<'_>, occasion: Occasion, options: Options) {
        // An `Entry` has been read once already, so this cannot fail.
        self.room.read(entry.bytes).ok();
        (self.occasion, self.key) = (occasion, entry.key);
        (self.finished_for, self.sat_out, self.banked) = (None, None, Totals::ZERO);
        self.x_ray.clear();
        self.play.enter(&self.room);
        self.play.harmless = options.harmless;
        self.look.enter(&self.room, &self.play.stage(&self.room));
    }

    /// Puts the room back to its start, unless it has been finished.
    pub fn restart(&mut self, calm: bool, sound: &mut Sound) {
        if self.finished_for.is_none() {
            self.sat_out = None;
            self.play.restart(&self.room);
            self.show(calm, sound);
        }
    }

    /// Plays one frame.
    pub fn update(
        &mut self,
        mut hands: RoomInput,
        options: Options,
        calm: bool,
        sound: &mut Sound,
    ) {
        if let Some(frames) = &mut self.finished_for {
            *frames = frames.saturating_add(1);
            hands = NO_HANDS;
        } else {
            let quarters = i32::from(options.gearing) * if options.reversed { -1 } else { 1 };
            hands.crank = Fixed::from_bits(hands.crank.to_bits() * quarters / 4);
            if let Some(earlier) = self.sat_out.take() {
                hands.buttons = hands.buttons | earlier.buttons;
                hands.crank += earlier.crank;
            } else if options.slow {
                self.sat_out = Some(hands);
                return;
            }
        }
        self.play.step(&self.room, hands);
        self.show(calm, sound);
        if self.play.tally().finished {
            self.finished_for.get_or_insert(0);
        }
    }

    fn show(&mut self, calm: bool, sound: &mut Sound) {
        sound.hear(self.play.happenings());
        let stage = self.play.stage(&self.room);
        self.look
            .step(&self.room, &stage, self.play.happenings(), calm);
    }

    /// Lets the X-ray see this frame's polls, if it is on.
    pub fn watch(&mut self, x_ray: bool) {
        if x_ray {
            self.x_ray.watch(self.play.world());
        } else {
            self.x_ray.clear();
        }
    }

    /// Brings the room's picture up to date, or draws the whole of it.
    pub fn draw(&mut self, canvas: &mut Canvas<'_>, x_ray: bool, whole: bool) {
        if whole {
            self.look.invalidate(SCREEN);
        }
        self.look.draw(&self.room, canvas);
        if x_ray {
            self.x_ray
                .draw(canvas, self.play.world(), |part| self.look.invalidate(part));
        }
    }

    /// The middle of the bunny.
    #[inline(never)]
    pub fn bunny(&self) -> Spot {
        self.play.stage(&self.room).bunny.at + euclid::vec2(BODY / 2, BODY / 2)
    }

    /// What has been played since it was last [banked](Self::bank).
    pub fn unbanked(&self) -> Totals {
        let Tally {
            steps,
            falls,
            degrees,
            ..
        } = self.play.tally();
        Totals {
            steps,
            falls,
            degrees,
        }
        .since(self.banked)
    }

    /// Adds what has been played to `totals`, if this is a room of the campaign.
    pub fn bank(&mut self, totals: &mut Totals) {
        if self.occasion.campaign_room().is_some() {
            let played = self.unbanked();
            (*totals, self.banked) = (totals.plus(played), self.banked.plus(played));
        }
    }

    /// The steps on the clock, in a race.
    pub fn race_steps(&self) -> Option<u32> {
        match self.occasion {
            Occasion::Race(_, before) => Some(before.saturating_add(self.play.tally().steps)),
            _ => None,
        }
    }
}
