//! One stay in a room, from entering it to leaving it. Each frame, this turns the player's input
//! into a step of the rules, a rewind or a look at the hints, and passes the result on to the
//! renderer, the HUD and the sound.

use super::hud::{Activity, HintCard, HintResponse, Hud, HudInput};
use super::lab::XRay;
use super::render::{ExtraLayers, RoomRenderer, dial_square};
use super::rewind::{Cursor, Timeline};
use super::room::{Room, View};
use super::room_catalog::Entry;
use super::room_controls::{Command, RoomControls};
use super::rules::{EventKind, Hopeless, RoomInput, Simulation, Tally};
use super::save::{Key, Options, Totals};
use super::sound::{Blip, Sound};
use crate::Fixed;
use crate::gfx::{Canvas, SCREEN, Spot};
use crate::platform::archive::{Archive, ArchiveError};
use crate::platform::{Buttons, Input};

/// Why a room is being played, which decides what follows it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RoomMode {
    /// It is this room of the campaign.
    Campaign(usize),
    /// It is this room of a run against the clock, which had taken so many steps before it.
    Race(usize, u32),
    /// It is in this one of the player's files, at this place if the file is a set.
    Own(usize, usize),
    /// A shell opened it, for its maker to try.
    Trial,
}

impl RoomMode {
    /// The room's place in the campaign, if it has one.
    pub fn campaign_room(self) -> Option<usize> {
        match self {
            Self::Campaign(room) | Self::Race(room, _) => Some(room),
            Self::Own(..) | Self::Trial => None,
        }
    }
}

/// Whether the room is running, or what has stopped it.
#[derive(Clone, Copy)]
enum Phase {
    Playing,
    Rewinding(Cursor),
    ReadingHints,
}

/// The room in play. It is far too big for the device's stack.
// Small fields come first, within the short offsets of an ARM load.
#[repr(C)]
pub struct RoomAttempt<'a> {
    pub mode: RoomMode,
    pub key: Key,
    /// Frames since the exit was reached.
    pub finished_for: Option<u16>,
    /// The view that play has just tipped the room to, until the game takes it to start a tilt.
    pub tipped_to: Option<View>,
    controls: RoomControls,
    phase: Phase,
    hint_card: HintCard,
    /// Buttons that closed the hints, and that do nothing else until they have been let go.
    spent: Buttons,
    /// In slow mode, whether the last frame was skipped, and its input.
    skipped: Option<RoomInput>,
    /// The view that was last drawn, and whether the room was hopeless then.
    shown: (View, Option<Hopeless>),
    docked: bool,
    reduce_flashing: bool,
    /// All that has been played since the room was entered. A rewind takes none of it back.
    played: Totals,
    /// The part of `played` that has been added to the player's totals.
    banked: Totals,
    hud: Hud<'a>,
    pub room: Room,
    x_ray: XRay,
    pub renderer: RoomRenderer<'a>,
    timeline: Timeline,
}

impl<'a> RoomAttempt<'a> {
    pub const EMPTY: Self = Self {
        room: Room::EMPTY,
        renderer: RoomRenderer::EMPTY,
        mode: RoomMode::Trial,
        key: Key::NONE,
        finished_for: None,
        tipped_to: None,
        timeline: Timeline::EMPTY,
        hud: Hud::EMPTY,
        x_ray: XRay::EMPTY,
        controls: RoomControls::IDLE,
        phase: Phase::Playing,
        hint_card: HintCard::NEW,
        spent: Buttons::NONE,
        skipped: None,
        shown: (View::Upright, None),
        docked: false,
        reduce_flashing: false,
        played: Totals::ZERO,
        banked: Totals::ZERO,
    };

    /// Finds its pictures.
    pub fn load(&mut self, archive: Archive<'a>) -> Result<(), ArchiveError> {
        (self.docked, self.reduce_flashing) = (false, false);
        self.renderer.load(archive)?;
        self.hud.load(archive)
    }

    /// Enters a room.
    pub fn enter(&mut self, entry: Entry<'_>, mode: RoomMode, options: Options) {
        // An `Entry` has been read once already, so this cannot fail.
        self.room.read(entry.bytes).ok();
        (self.mode, self.key, self.finished_for) = (mode, entry.key, None);
        (self.controls, self.spent, self.skipped) = (RoomControls::IDLE, Buttons::NONE, None);
        (self.phase, self.hint_card) = (Phase::Playing, HintCard::NEW);
        (self.played, self.banked) = (Totals::ZERO, Totals::ZERO);
        self.shown = (self.room.view, None);
        self.x_ray.clear();
        self.timeline.enter(&self.room, options.harmless);
        self.start_drawing();
    }

    #[inline(never)]
    fn start_drawing(&mut self) {
        let snapshot = self.simulation().snapshot(&self.room);
        self.renderer.enter(&self.room, &snapshot);
        self.hud.enter(&self.room, dial_square(&self.room));
        self.update_hud();
    }

    /// Puts the room back to its start, unless it has been finished.
    #[cold]
    pub fn restart(&mut self, sound: &mut Sound) {
        if self.finished_for.is_none() {
            (self.phase, self.skipped) = (Phase::Playing, None);
            self.timeline.restart(&self.room);
            self.show(true, sound);
            self.update_hud();
        }
    }

    /// Plays one frame.
    #[inline(never)]
    pub fn update(&mut self, input: Input, options: Options, sound: &mut Sound) {
        (self.docked, self.reduce_flashing) = (input.docked, input.reduce_flashing);
        if let Some(frames) = &mut self.finished_for {
            *frames = frames.saturating_add(1);
            self.controls = RoomControls::IDLE;
            self.timeline.step(&self.room, RoomInput::NONE);
            self.show(true, sound);
        } else {
            let quarters = i32::from(options.gearing) * if options.reversed { -1 } else { 1 };
            let crank = Fixed::from_bits(input.crank.to_bits() * quarters / 4);
            self.take_input(input.buttons, crank, options.slow, sound);
        }
        self.update_hud();
    }

    fn take_input(&mut self, buttons: Buttons, crank: Fixed, slow: bool, sound: &mut Sound) {
        self.spent = Buttons::from_bits(self.spent.bits() & buttons.bits());
        let pressed = self.controls.track(buttons.without(self.spent));
        // Slow mode skips every other frame. The clock counts the rest, whatever the player does.
        let earlier = self.skipped.take();
        let skip = slow && earlier.is_none();
        self.skipped = skip.then_some(RoomInput::NONE);
        self.played.steps = self.played.steps.saturating_add(u32::from(!skip));

        if let Phase::ReadingHints = self.phase {
            return self.read_hints(buttons, pressed, sound);
        }
        let rewinding = matches!(self.phase, Phase::Rewinding(_));
        match self.controls.command(crank, rewinding) {
            Command::Restart => self.restart(sound),
            Command::WindTime(steps) => self.wind_time(steps, sound),
            Command::OpenHints => {
                self.hint_card.open(&self.room, self.bunny());
                self.phase = Phase::ReadingHints;
                sound.blip(Blip::Hint);
            }
            Command::Play(input) => {
                self.phase = Phase::Playing;
                if self.simulation().is_frozen() {
                    match pressed.contains(Buttons::A) && !self.controls.holds_b() {
                        true => self.restart_after_fall(sound),
                        false => self.show(false, sound),
                    }
                } else if skip {
                    self.skipped = Some(input);
                } else {
                    let earlier = earlier.unwrap_or(RoomInput::NONE);
                    let buttons = input.buttons | earlier.buttons;
                    let crank = input.crank + earlier.crank;
                    self.step(RoomInput { buttons, crank }, sound);
                }
            }
        }
    }

    fn restart_after_fall(&mut self, sound: &mut Sound) {
        self.spent = Buttons::A;
        self.restart(sound);
    }

    fn step(&mut self, input: RoomInput, sound: &mut Sound) {
        let totals = |Tally { falls, degrees, .. }| Totals {
            steps: 0,
            falls,
            degrees,
        };
        let (before, was_hopeless) = (totals(self.simulation().tally()), self.shown.1.is_some());
        self.timeline.step(&self.room, input);
        let tally = self.simulation().tally();
        self.played = self.played.plus(totals(tally).since(before));
        self.finished_for = tally.finished.then_some(0);
        self.show(true, sound);
        if self.shown.1.is_some() && !was_hopeless {
            sound.blip(Blip::Refuse);
        }
    }

    #[cold]
    #[inline(never)]
    fn wind_time(&mut self, steps: Fixed, sound: &mut Sound) {
        let mut cursor = match self.phase {
            Phase::Rewinding(cursor) => cursor,
            _ => {
                self.renderer.clear_effects();
                Cursor::at(&self.timeline)
            }
        };
        let from = cursor.step;
        let wound = cursor.wind(&self.timeline, steps);
        self.phase = Phase::Rewinding(cursor);
        match self.renderer.is_repainting() {
            true => self.timeline.seek_briefly(&self.room, cursor.step),
            false => self.timeline.seek(&self.room, cursor.step),
        }
        self.show(false, sound);
        sound.wind_time(wound);
        let ends = [self.timeline.start(), self.timeline.end()];
        if cursor.step != from && ends.contains(&cursor.step) {
            sound.blip(Blip::Refuse);
        }
    }

    #[cold]
    #[inline(never)]
    fn read_hints(&mut self, held: Buttons, pressed: Buttons, sound: &mut Sound) {
        match self.hint_card.press(&self.room, pressed) {
            Some(HintResponse::Moved) => sound.blip(Blip::Move),
            Some(HintResponse::Revealed) => sound.blip(Blip::Hint),
            Some(HintResponse::Closed) => {
                (self.phase, self.spent, self.controls) =
                    (Phase::Playing, held, RoomControls::IDLE);
                sound.blip(Blip::Back);
            }
            None => {}
        }
        self.show(false, sound);
    }

    /// Hands the room as it is now to the renderer. If it has just been `stepped`, its events are
    /// shown and heard as well.
    #[inline(never)]
    fn show(&mut self, stepped: bool, sound: &mut Sound) {
        let simulation = self.timeline.simulation();
        let events = if stepped { simulation.events() } else { &[] };
        sound.hear(events);
        for event in events {
            if let EventKind::Tipped(view) = event.kind {
                self.tipped_to = Some(view);
            }
        }
        let mut snapshot = simulation.snapshot(&self.room);
        snapshot.show_works = self.controls.holds_b()
            && matches!(self.phase, Phase::Playing)
            && !simulation.is_frozen();
        self.shown = (snapshot.view, snapshot.hopeless);
        (self.renderer).step(&self.room, &snapshot, events, self.reduce_flashing);
    }

    fn update_hud(&mut self) {
        let input = HudInput {
            activity: match self.phase {
                _ if self.finished_for.is_some() => Activity::Finished,
                Phase::Rewinding(cursor) => Activity::Rewinding(cursor.step),
                Phase::ReadingHints => Activity::ReadingHints(self.hint_card),
                Phase::Playing if self.simulation().is_frozen() => Activity::Fallen,
                Phase::Playing => Activity::Playing,
            },
            view: self.shown.0,
            hopeless: self.shown.1,
            race_steps: self.race_steps(),
            docked: self.docked,
            winds_with_buttons: self.controls.winds_shaft(),
            wants_legend: self.controls.wants_legend(),
            restarting: self.controls.restart_progress(),
        };
        let invalidate = &mut |part| self.renderer.invalidate(part);
        (self.hud).update(&self.room, &self.timeline, &input, invalidate);
    }

    /// Lets the X-ray see this frame's polls, if it is on.
    pub fn watch(&mut self, x_ray: bool) {
        if x_ray {
            self.x_ray.watch(self.timeline.simulation().world());
        } else {
            self.x_ray.clear();
        }
    }

    /// Brings the room's picture up to date, or draws the whole of it. The caller's own drawing
    /// takes `reserved` instructions of the frame.
    pub fn draw(&mut self, canvas: &mut Canvas<'_>, x_ray: bool, whole: bool, reserved: i32) {
        if whole {
            self.renderer.invalidate(SCREEN);
        }
        let (room, hud) = (&self.room, &self.hud);
        let layers = ExtraLayers {
            behind: &|canvas| hud.draw_behind(canvas),
            in_front: &|canvas| hud.draw_in_front(canvas, room),
        };
        let reserved = reserved + self.timeline.instructions();
        self.renderer.draw_with(room, canvas, layers, reserved);
        if x_ray && !matches!(self.phase, Phase::ReadingHints) {
            let world = self.timeline.simulation().world();
            (self.x_ray).draw(canvas, world, |part| self.renderer.invalidate(part));
        }
    }

    /// Notes that the system has drawn over the room.
    pub fn forget_screen(&mut self) {
        self.renderer.forget_screen();
    }

    /// The room as it is on the screen.
    pub fn simulation(&self) -> &Simulation {
        self.timeline.simulation()
    }

    pub fn is_rewinding(&self) -> bool {
        matches!(self.phase, Phase::Rewinding(_))
    }

    /// The middle of the bunny.
    pub fn bunny(&self) -> Spot {
        self.simulation().bunny()
    }

    /// How the attempt stands. Its steps, falls and degrees include those that were rewound.
    pub fn tally(&self) -> Tally {
        let Totals {
            steps,
            falls,
            degrees,
        } = self.played;
        Tally {
            steps,
            falls,
            degrees,
            ..self.simulation().tally()
        }
    }

    /// What has been played since it was last [banked](Self::bank).
    pub fn unbanked(&self) -> Totals {
        self.played.since(self.banked)
    }

    /// Adds what has been played to `totals`, if this is a room of the campaign.
    pub fn bank(&mut self, totals: &mut Totals) {
        if self.mode.campaign_room().is_some() {
            (*totals, self.banked) = (totals.plus(self.unbanked()), self.played);
        }
    }

    /// The steps on the clock, in a race.
    pub fn race_steps(&self) -> Option<u32> {
        match self.mode {
            RoomMode::Race(_, before) => Some(before.saturating_add(self.played.steps)),
            _ => None,
        }
    }
}
