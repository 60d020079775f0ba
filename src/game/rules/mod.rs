//! The rules of a room. They decide; drawing and sound follow from the [`Snapshot`] and the
//! [`RoomEvent`]s. No clock and no chance comes into them. [`Simulation::step`] gives the order.

mod body;
mod bubble;
mod bunny;
mod flight;
mod physics;
mod shaft;
mod show;
mod snapshot;
mod things;

use heapless::Vec;

pub use physics::RoomWorld;
pub use shaft::{BUTTON_WIND, TOP_SPEED};
pub use snapshot::*;

use super::Buttons;
use super::room::{BELLOWS, KICKERS, MOVERS, Room, View};
use crate::{Cell, Event, Fixed, Platformer, Point, Side};
use body::{BUNNY, Body, RESPAWN_STEPS, State};
use bubble::Bubble;
use bunny::Bunny;
use physics::BODIES;
use shaft::{Coil, Moving, Shaft};

/// Steps for which A and B must be held to restart.
const RESTART_STEPS: u8 = 25;
/// Steps for which everything waits while the room tips.
const TIP_STEPS: u8 = 15;

/// What the player's hands do in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RoomInput {
    /// The buttons held.
    pub buttons: Buttons,
    /// Degrees of crank, after the direction and sensitivity options.
    pub crank: Fixed,
}

/// What a visit to a room has come to so far. Restarts and falls do not reset it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Steps played, up to the exit.
    pub steps: u32,
    /// How often the bunny was lost.
    pub falls: u32,
    /// Degrees that the shaft has turned, either way.
    pub degrees: u32,
    /// Whether the bunny has the coin.
    pub coin: bool,
    /// Whether the bunny has reached the exit.
    pub finished: bool,
}

/// A room in play. Every call must be given the room that was entered.
#[derive(Clone)]
pub struct Simulation {
    /// The "no harm" option: nothing hurts the bunny.
    pub harmless: bool,
    tally: Tally,
    world: RoomWorld,
    view: View,
    bodies: Vec<Body, BODIES>,
    bunny: Bunny,
    shaft: Shaft,
    movers: Vec<Moving, MOVERS>,
    kickers: [Coil; KICKERS],
    bellows: [Coil; BELLOWS],
    bubbles: [Option<Bubble>; BELLOWS],
    /// A bit for each plate that is weighted, and for each lever that has been thrown and not yet left.
    plates: u8,
    levers: u8,
    tipping: u8,
    restart_held: u8,
    since_finish: u8,
    /// Steps since the room was last at its start, and since the player last did anything in it.
    attempt: u16,
    idle: Option<u16>,
    /// If more happens in one step than fits, the rest is neither seen nor heard.
    events: Vec<RoomEvent, 12>,
}

impl Simulation {
    /// Nothing in play.
    pub const EMPTY: Self = Self {
        harmless: false,
        tally: Tally {
            steps: 0,
            falls: 0,
            degrees: 0,
            coin: false,
            finished: false,
        },
        world: physics::EMPTY_WORLD,
        view: View::Upright,
        bodies: Vec::new(),
        bunny: Bunny::NEW,
        shaft: Shaft::NEW,
        movers: Vec::new(),
        kickers: [Coil::SLACK; KICKERS],
        bellows: [Coil::SLACK; BELLOWS],
        bubbles: [None; BELLOWS],
        plates: 0,
        levers: 0,
        tipping: 0,
        restart_held: 0,
        since_finish: 0,
        attempt: 0,
        idle: None,
        events: Vec::new(),
    };

    /// Begins a visit to `room`.
    pub fn enter(&mut self, room: &Room) {
        self.world.clear();
        for (row, tiles) in (0..).zip(&room.terrain) {
            for (column, &terrain) in (0..).zip(tiles) {
                // The map is the room's size, and every terrain fits a byte.
                self.world
                    .set_tile(Cell::new(column, row), terrain as u16)
                    .ok();
            }
        }
        (self.tally, self.restart_held) = (Tally::default(), 0);
        self.restart(room);
        self.events.clear();
    }

    /// Puts everything back at its start. A fall, and holding A and B, do so by themselves.
    pub fn restart(&mut self, room: &Room) {
        self.world.clear();
        self.movers.clear();
        self.bodies.clear();
        self.events.clear();
        (self.view, self.bunny, self.shaft) = (room.view, Bunny::NEW, Shaft::NEW);
        (self.kickers, self.bellows) = ([Coil::SLACK; KICKERS], [Coil::SLACK; BELLOWS]);
        (self.bubbles, self.plates, self.levers, self.tipping) = ([None; BELLOWS], 0, 0, 0);
        (self.since_finish, self.attempt, self.idle) = (0, 0, None);
        (self.tally.coin, self.tally.finished) = (false, false);

        // The lists and the world are as long as a room's own, so nothing here can be left out.
        for mover in &room.movers {
            let phase = Fixed::new(mover.start);
            if let Ok(id) = self
                .world
                .add(mover.rect_at(phase), physics::solid(mover, self.view))
            {
                self.movers.push(Moving { id, phase }).ok();
            }
        }
        let bunny = core::slice::from_ref(&room.start);
        for (thing, homes) in [
            (BodyKind::Bunny, bunny),
            (BodyKind::Ball, &room.balls),
            (BodyKind::Beetle, &room.beetles),
        ] {
            for &home in homes {
                if let Some(body) = self.spawn(thing, home) {
                    self.bodies.push(body).ok();
                }
            }
        }
        self.weigh_plates(room);
        self.events.clear();
        self.emit(EventKind::Restarted, physics::middle(room.start));
    }

    /// Advances one step.
    pub fn step(&mut self, room: &Room, input: RoomInput) {
        self.events.clear();
        if self.bodies.is_empty() {
            return;
        }
        if self.tally.finished {
            self.since_finish = self.since_finish.saturating_add(1);
            return;
        }
        if self.keep_time(input) {
            return self.restart(room);
        }
        if self.tipping > 0 {
            self.tipping -= 1;
            return;
        }
        let input = if self.bodies[BUNNY].is_lost() {
            RoomInput::default()
        } else {
            input
        };

        self.turn_shaft(room, input);
        self.take_events();
        for (index, bellows) in room.bellows.iter().enumerate() {
            self.drift(room, index, bellows.toward);
        }
        // A ball goes before the bunny, so that one being pushed rolls smoothly just ahead of it.
        for index in BUNNY + 1..self.bodies.len() {
            self.move_thing(room, index);
            self.take_events();
        }
        self.move_bunny(input.buttons);
        self.take_events();
        self.settle(room);
        self.weigh_plates(room);
        self.check_goals(room);
        self.check_levers(room);
    }

    /// What happened in the last step.
    pub fn events(&self) -> &[RoomEvent] {
        &self.events
    }

    /// The visit so far.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// The boxes and tiles underneath it all.
    pub fn world(&self) -> &RoomWorld {
        &self.world
    }

    fn emit(&mut self, kind: EventKind, at: Point) {
        let event = RoomEvent {
            kind,
            at: physics::pixel(at),
        };
        if self.events.is_full()
            && matches!(
                kind,
                EventKind::Finished | EventKind::Coin | EventKind::Tipped(_)
            )
        {
            self.events.pop();
        }
        self.events.push(event).ok();
    }

    /// Counts a step, and says whether it is time to restart.
    fn keep_time(&mut self, input: RoomInput) -> bool {
        self.tally.steps = self.tally.steps.saturating_add(1);
        self.attempt = self.attempt.saturating_add(1);
        let busy = input.buttons != Buttons::NONE || input.crank.abs() > Fixed::ONE;
        self.idle = if busy {
            Some(0)
        } else {
            self.idle.map(|idle| idle.saturating_add(1))
        };
        let held = input.buttons.contains(Buttons::A | Buttons::B);
        self.restart_held = if held {
            self.restart_held.saturating_add(1)
        } else {
            0
        };
        self.restart_held == RESTART_STEPS
            || matches!(self.bodies[BUNNY].state, State::Lost(_, steps) if steps >= RESPAWN_STEPS)
    }

    fn take_events(&mut self) {
        while let Some(event) = self.world.next_event() {
            match event {
                Event::Met {
                    mover, other, side, ..
                } => {
                    if let (Some(mover), Some(other)) = (self.body_of(mover), self.body_of(other)) {
                        self.meet(mover, other, side);
                    }
                }
                // Thorns are the only sensors. Balls and beetles do not mind them.
                Event::Sensed { actor, .. } if actor == self.bodies[BUNNY].id => {
                    self.lose(BUNNY, Fate::Stung)
                }
                _ => {}
            }
        }
    }

    /// Takes stock of each body once everything has moved.
    fn settle(&mut self, room: &Room) {
        for index in 0..self.bodies.len() {
            self.tick_respawn(index);
            if self.bodies[index].thing == BodyKind::Ball && !self.bodies[index].is_lost() {
                self.roll(index);
            }
        }
        for index in 0..self.bodies.len() {
            self.bodies[index].rect = self.rect_of(index);
            self.check_pit(room, index);
        }
    }

    fn weigh_plates(&mut self, room: &Room) {
        for (index, &plate) in room.plates.iter().enumerate() {
            let weighs = |body: &Body| {
                body.state == State::Free && physics::stands_on(body.rect, plate, self.view)
            };
            let down = self.bodies.iter().any(weighs);
            if down != (self.plates >> index & 1 != 0) {
                self.plates ^= 1 << index;
                self.emit(EventKind::Plate { down }, physics::middle(plate));
            }
        }
    }

    /// The bunny, or anything fired from a kicker, throws a lever by touching it. It can be thrown
    /// again once they are well clear.
    fn check_levers(&mut self, room: &Room) {
        for (index, &lever) in room.levers.iter().enumerate() {
            let thrown = self.levers >> index & 1 != 0;
            let reach = physics::square(lever, if thrown { 2 } else { -4 });
            let touches = |body: &Body| {
                let able = body.thing == BodyKind::Bunny && !body.is_lost()
                    || matches!(body.state, State::Flying(_));
                able && reach.intersects(&body.rect)
            };
            if self.bodies.iter().any(touches) != thrown {
                self.levers ^= 1 << index;
                if !thrown && self.tipping == 0 && !self.tally.finished {
                    self.tip(room, physics::middle(lever));
                }
            }
        }
    }

    /// Switches the view. Everything stays where it is: what is in a bubble stays in it, what a
    /// kicker fired keeps its velocity, and the rest starts from rest.
    fn tip(&mut self, room: &Room, at: Point) {
        self.view = if self.view == View::Flat {
            View::Upright
        } else {
            View::Flat
        };
        self.tipping = TIP_STEPS;
        for (mover, state) in room.movers.iter().zip(&self.movers) {
            if let Some(actor) = self.world.actor_mut(state.id) {
                *actor = physics::solid(mover, self.view);
            }
        }
        self.bunny.legs = Platformer::new();
        self.bunny.legs.launch();
        for index in 0..self.bodies.len() {
            let (state, velocity) = (self.bodies[index].state, self.velocity_of(index));
            match state {
                State::Free => self.release(index, crate::Vector::zero()),
                State::Flying(_) => self.release(index, velocity),
                State::Wrapped | State::Lost(..) => {}
            }
            let body = &mut self.bodies[index];
            (body.state, body.airborne) = (state, self.view == View::Upright);
            if self.view == View::Upright && body.facing != Side::Left {
                body.facing = Side::Right;
            }
        }
        self.emit(EventKind::Tipped(self.view), at);
    }
}
