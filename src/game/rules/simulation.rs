//! A room in play, and the order in which things happen in one step.

use super::body::{BUNNY, BodyState, LOST_STEPS};
use super::input::RoomInput;
use super::physics::{self, RoomWorld, SavedRoomWorld};
use super::shaft::Shaft;
use super::snapshot::{BodyKind, EventKind, Fate, RoomEvent, Snapshot, Tally};
use super::state::RoomState;
use super::things::Things;
use super::things::hooks::Hooks;
use super::work::Work;
use crate::game::room::{Room, Spot};
use crate::{Cell, Event, Fixed, centre};

/// A room in play. Every call must be given the room that was entered.
#[derive(Debug)]
// Small fields come first, within the short offsets of an ARM load.
#[repr(C)]
pub struct Simulation<W = RoomWorld> {
    shaft: Shaft,
    things: Things,
    /// Whether a step has been played since the room was last at its start.
    started: bool,
    /// Whether anything moved or happened in the last step.
    active: bool,
    /// Steps since the bunny reached the exit.
    since_finish: u8,
    state: RoomState<W>,
}

/// A copy of a [`Simulation`] that cannot be played, and takes two thirds of the memory.
pub type SavedSimulation = Simulation<SavedRoomWorld>;

impl<W> Simulation<W> {
    const fn new(world: W) -> Self {
        Self {
            state: RoomState::new(world),
            shaft: Shaft::NEW,
            things: Things::START,
            started: false,
            active: false,
            since_finish: 0,
        }
    }

    fn copy_all_but_world<V>(&mut self, other: &Simulation<V>) {
        let Self {
            state,
            shaft,
            things,
            started,
            active,
            since_finish,
        } = self;
        state.copy_all_but_world(&other.state);
        (*shaft, *things, *started) = (other.shaft, other.things, other.started);
        (*active, *since_finish) = (other.active, other.since_finish);
    }
}

impl Clone for Simulation {
    fn clone(&self) -> Self {
        let state = self.state.clone();
        Self { state, ..*self }
    }

    /// Copies in place, with no temporary on the stack.
    fn clone_from(&mut self, other: &Self) {
        self.copy_all_but_world(other);
        self.state.world.clone_from(&other.state.world);
    }
}

impl SavedSimulation {
    pub(crate) const NONE: Self = Self::new(physics::EMPTY_SAVED_WORLD);

    pub(crate) fn save(&mut self, from: &Simulation) {
        self.copy_all_but_world(from);
        self.state.world.save(&from.state.world);
    }

    pub(crate) fn load(&self, into: &mut Simulation) {
        into.copy_all_but_world(self);
        self.state.world.load(&mut into.state.world);
    }
}

impl Simulation {
    /// Nothing in play.
    pub const EMPTY: Self = Self::new(physics::EMPTY_WORLD);

    /// Starts `room`, with the tally at zero.
    pub fn enter(&mut self, room: &Room) {
        let world = &mut self.state.world;
        world.clear();
        world.set_map(physics::empty_map_for(room.terrain.as_flattened()));
        for (row, tiles) in (0..).zip(&room.terrain) {
            for (column, &terrain) in (0..).zip(tiles) {
                // This cannot fail: the map is the room's size, and every terrain fits a byte.
                world.set_tile(Cell::new(column, row), terrain as u16).ok();
            }
        }
        self.state.tally = Tally::ZERO;
        self.restart(room);
        self.state.events.clear();
    }

    /// Puts everything back at its start.
    pub fn restart(&mut self, room: &Room) {
        (self.shaft, self.things) = (Shaft::NEW, Things::START);
        (self.started, self.active, self.since_finish) = (false, false, 0);
        let state = &mut self.state;
        state.clear(room);
        state.add_movers(room);
        state.add_bodies(room);
        self.things.start(state, room);
        state.events.clear();
        state.emit(EventKind::Restarted, physics::middle(room.start));
    }

    /// Sets the "No harm" option, with which nothing hurts the bunny.
    pub fn set_harmless(&mut self, harmless: bool) {
        self.state.harmless = harmless;
    }

    /// Advances one step.
    pub fn step(&mut self, room: &Room, input: RoomInput) {
        self.state.events.clear();
        (self.state.work, self.active) = (Work::NONE, true);
        if self.wait() {
            return;
        }
        let (state, things) = (&mut self.state, &mut self.things);
        state.work.bodies = state.bodies.len() as u8;
        state.jam = (state.jam).and_then(|(jam, left)| Some((jam, left.checked_sub(1)?)));

        let mut turn = self.shaft.read(input);
        if turn != Fixed::ZERO {
            turn = state.drive_movers(room, turn);
            self.shaft.turn(state, room, turn);
        }
        things.shaft_turned(state, room, turn);
        handle_contacts(state);

        things.before_bodies(state, room);
        // Balls move before the bunny, so that one being pushed rolls smoothly just ahead of it.
        for index in BUNNY + 1..state.bodies.len() {
            state.move_load(room, index);
            handle_contacts(state);
        }
        state.move_bunny(room, input.buttons);
        handle_contacts(state);
        finish_moves(state, room);
        things.after_bodies(state, room);

        self.active = state.work.bodies_moved > 0
            || turn != Fixed::ZERO
            || !state.events.is_empty()
            || state.bubbles.iter().any(Option::is_some);
    }

    /// Counts the step, and returns whether the room stands still for it: after the exit, after the
    /// bunny is lost, and while the room tips.
    fn wait(&mut self) -> bool {
        let state = &mut self.state;
        let Some(bunny) = state.bodies.get_mut(BUNNY) else {
            return true;
        };
        if state.tally.finished {
            self.since_finish = self.since_finish.saturating_add(1);
            return true;
        }
        self.started = true;
        state.tally.steps = state.tally.steps.saturating_add(1);
        if let BodyState::Lost(_, steps) = &mut bunny.state {
            *steps = LOST_STEPS.min(*steps + 1);
            return true;
        }
        let tipping = state.tipping > 0;
        state.tipping = state.tipping.saturating_sub(1);
        tipping
    }

    /// The room as it is to be drawn.
    pub fn snapshot(&self, room: &Room) -> Snapshot {
        let mut snapshot = self.state.describe(room, self.shaft.angle, self.started);
        self.things.describe(&self.state, room, &mut snapshot);
        snapshot.finished = self.state.tally.finished.then_some(self.since_finish);
        snapshot
    }

    /// What happened in the last step.
    pub fn events(&self) -> &[RoomEvent] {
        &self.state.events
    }

    /// The totals so far.
    pub fn tally(&self) -> Tally {
        self.state.tally
    }

    /// The collision world: the room's tiles, and a box for each body, mover and bubble.
    pub fn world(&self) -> &RoomWorld {
        &self.state.world
    }

    /// The middle of the bunny.
    pub fn bunny(&self) -> Spot {
        let bunny = self.state.bodies.get(BUNNY);
        bunny.map_or(Spot::zero(), |bunny| physics::pixel(centre(bunny.rect)))
    }

    /// Whether the bunny is lost and its fall has been shown. Further steps change nothing but the
    /// tally.
    pub fn is_frozen(&self) -> bool {
        let bunny = self.state.bodies.get(BUNNY);
        bunny.is_some_and(|bunny| matches!(bunny.state, BodyState::Lost(_, LOST_STEPS..)))
    }

    /// Whether anything moved or happened in the last step.
    pub fn was_active(&self) -> bool {
        self.active
    }

    /// An estimate of the work that the last step took, in thousands of the device's instructions.
    /// It is the same on every machine, so rewinding can use it to limit the work of a frame.
    pub fn cost(&self) -> u8 {
        self.state.work.cost()
    }

    /// A sum of the timers that are running but do not show in a snapshot, so that a search can
    /// tell waiting for something from getting nowhere.
    pub fn timers(&self) -> u32 {
        let state = &self.state;
        let bubbles = state
            .bubbles
            .iter()
            .flatten()
            .map(|bubble| bubble.against_wall);
        let balls = (state.bodies.iter()).filter_map(|body| match body.state {
            BodyState::Lost(_, steps) if body.comes_back() => Some(steps.min(LOST_STEPS)),
            _ => None,
        });
        bubbles
            .chain(balls)
            .chain([state.tipping])
            .map(u32::from)
            .sum()
    }

    /// Checks what must hold after every step, for the soak tests.
    pub fn check(&self, room: &Room) -> Result<(), &'static str> {
        self.state.check(room)
    }
}

/// Acts on the meetings and the touches of thorns that the collision world has reported.
fn handle_contacts(state: &mut RoomState) {
    while let Some(event) = state.world.next_event() {
        match event {
            Event::Met {
                mover, other, side, ..
            } => {
                state.work.meetings = state.work.meetings.saturating_add(1);
                if let (Some(mover), Some(other)) = (state.body_of(mover), state.body_of(other)) {
                    state.meet(mover, other, side);
                }
            }
            // Thorns are the only sensors. Only the bunny minds them.
            Event::Sensed { actor, .. } if actor == state.bodies[BUNNY].id => {
                state.lose(BUNNY, Fate::Stung)
            }
            _ => {}
        }
    }
}

/// Brings each body's record up to date once everything has moved.
fn finish_moves(state: &mut RoomState, room: &Room) {
    for index in 0..state.bodies.len() {
        state.tick_respawn(index);
        if state.bodies[index].kind == BodyKind::Ball && !state.bodies[index].is_lost() {
            state.roll(index);
        }
    }
    state.balls_moved = false;
    for index in 0..state.bodies.len() {
        let (rect, body) = (state.rect_of(index), &mut state.bodies[index]);
        let moved = core::mem::replace(&mut body.rect, rect) != rect;
        state.work.bodies_moved += u8::from(moved);
        state.balls_moved |= moved && body.kind == BodyKind::Ball;
        state.check_pit(room, index);
    }
}
