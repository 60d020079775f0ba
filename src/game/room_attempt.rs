//! A visit to one room: hands the player's input to the rules as the options would have it, and
//! what the rules make of it to the picture and the sound.

use super::Buttons;
use super::lab::XRay;
use super::render::RoomRenderer;
use super::room::{BODY, Room, Spot};
use super::room_catalog::Entry;
use super::rules::{RoomInput, Simulation, Tally};
use super::save::{Key, Options, Totals};
use super::sound::Sound;
use crate::Fixed;
use crate::gfx::{Canvas, SCREEN};

const NO_INPUT: RoomInput = RoomInput {
    buttons: Buttons::NONE,
    crank: Fixed::ZERO,
};

/// Why a room is being played, which decides what follows it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RoomMode {
    /// It is this room of the campaign.
    Campaign(usize),
    /// It is this room of a run against the clock, which had taken so many steps before it.
    Race(usize, u32),
    /// It is this one of the player's own.
    Own(usize),
    /// A shell opened it, for its maker to try.
    Trial,
}

impl RoomMode {
    /// The room's place in the campaign, if it has one.
    pub fn campaign_room(self) -> Option<usize> {
        match self {
            Self::Campaign(room) | Self::Race(room, _) => Some(room),
            Self::Own(_) | Self::Trial => None,
        }
    }
}

/// The room in play.
pub struct RoomAttempt<'a> {
    pub room: Room,
    pub simulation: Simulation,
    pub renderer: RoomRenderer<'a>,
    x_ray: XRay,
    pub mode: RoomMode,
    pub key: Key,
    /// Frames since the exit was reached.
    pub finished_for: Option<u16>,
    /// In slow mode, what the hands did in the frame that was sat out.
    sat_out: Option<RoomInput>,
    /// The part of the tally that has been added to the player's totals.
    banked: Totals,
}

impl<'a> RoomAttempt<'a> {
    pub const EMPTY: Self = Self {
        room: Room::EMPTY,
        simulation: Simulation::EMPTY,
        renderer: RoomRenderer::EMPTY,
        x_ray: XRay::EMPTY,
        mode: RoomMode::Trial,
        key: Key::NONE,
        finished_for: None,
        sat_out: None,
        banked: Totals::ZERO,
    };

    /// Begins a visit.
    pub fn enter(&mut self, entry: Entry<'_>, mode: RoomMode, options: Options) {
        // An `Entry` has been read once already, so this cannot fail.
        self.room.read(entry.bytes).ok();
        (self.mode, self.key) = (mode, entry.key);
        (self.finished_for, self.sat_out, self.banked) = (None, None, Totals::ZERO);
        self.x_ray.clear();
        self.simulation.enter(&self.room);
        self.simulation.harmless = options.harmless;
        self.renderer
            .enter(&self.room, &self.simulation.snapshot(&self.room));
    }

    /// Puts the room back to its start, unless it has been finished.
    pub fn restart(&mut self, reduce_flashing: bool, sound: &mut Sound) {
        if self.finished_for.is_none() {
            self.sat_out = None;
            self.simulation.restart(&self.room);
            self.show(reduce_flashing, sound);
        }
    }

    /// Plays one frame.
    pub fn update(
        &mut self,
        mut input: RoomInput,
        options: Options,
        reduce_flashing: bool,
        sound: &mut Sound,
    ) {
        if let Some(frames) = &mut self.finished_for {
            *frames = frames.saturating_add(1);
            input = NO_INPUT;
        } else {
            let quarters = i32::from(options.gearing) * if options.reversed { -1 } else { 1 };
            input.crank = Fixed::from_bits(input.crank.to_bits() * quarters / 4);
            if let Some(earlier) = self.sat_out.take() {
                input.buttons = input.buttons | earlier.buttons;
                input.crank += earlier.crank;
            } else if options.slow {
                self.sat_out = Some(input);
                return;
            }
        }
        self.simulation.step(&self.room, input);
        self.show(reduce_flashing, sound);
        if self.simulation.tally().finished {
            self.finished_for.get_or_insert(0);
        }
    }

    fn show(&mut self, reduce_flashing: bool, sound: &mut Sound) {
        sound.hear(self.simulation.events());
        let snapshot = self.simulation.snapshot(&self.room);
        self.renderer.step(
            &self.room,
            &snapshot,
            self.simulation.events(),
            reduce_flashing,
        );
    }

    /// Lets the X-ray see this frame's polls, if it is on.
    pub fn watch(&mut self, x_ray: bool) {
        if x_ray {
            self.x_ray.watch(self.simulation.world());
        } else {
            self.x_ray.clear();
        }
    }

    /// Brings the room's picture up to date, or draws the whole of it.
    pub fn draw(&mut self, canvas: &mut Canvas<'_>, x_ray: bool, whole: bool) {
        if whole {
            self.renderer.invalidate(SCREEN);
        }
        self.renderer.draw(&self.room, canvas);
        if x_ray {
            self.x_ray.draw(canvas, self.simulation.world(), |part| {
                self.renderer.invalidate(part)
            });
        }
    }

    /// The middle of the bunny.
    #[inline(never)]
    pub fn bunny(&self) -> Spot {
        self.simulation.snapshot(&self.room).bunny.at + euclid::vec2(BODY / 2, BODY / 2)
    }

    /// What has been played since it was last [banked](Self::bank).
    pub fn unbanked(&self) -> Totals {
        let Tally {
            steps,
            falls,
            degrees,
            ..
        } = self.simulation.tally();
        Totals {
            steps,
            falls,
            degrees,
        }
        .since(self.banked)
    }

    /// Adds what has been played to `totals`, if this is a room of the campaign.
    pub fn bank(&mut self, totals: &mut Totals) {
        if self.mode.campaign_room().is_some() {
            let played = self.unbanked();
            (*totals, self.banked) = (totals.plus(played), self.banked.plus(played));
        }
    }

    /// The steps on the clock, in a race.
    pub fn race_steps(&self) -> Option<u32> {
        match self.mode {
            RoomMode::Race(_, before) => Some(before.saturating_add(self.simulation.tally().steps)),
            _ => None,
        }
    }
}
