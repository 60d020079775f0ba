//! The part of a room in play that all rules share, and the basic operations on it.

use heapless::Vec;

use super::body::{BUNNY, Body, BodyState, LOST_STEPS};
use super::input::Bunny;
use super::physics::{self, ALIVE, BODIES, MACHINERY, RoomWorld};
use super::snapshot::{BodyKind, EventKind, Fate, RoomEvent, Tally};
use super::work::Work;
use crate::game::room::{BELLOWS, MOVERS, Room, ShaftDrive, Spot, TANKS, View};
use crate::{Actor, ActorId, Fixed, Jam, Point, Rect, Role, Side, Vector, centre, point, rect};

/// A mover in play.
#[derive(Clone, Copy, Debug)]
pub(super) struct ActiveMover {
    pub id: ActorId,
    /// Pixels along its track. For a mover that returns, it counts on up during the way back.
    pub phase: Fixed,
}

/// A bubble in the air.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bubble {
    /// Its own actor while it is empty, and its cargo's after that.
    pub id: ActorId,
    /// How far its cargo still is from the line that the bubble was drifting along.
    pub off_line: Vector,
    /// Steps for which it has been pressed against a wall.
    pub against_wall: u8,
}

#[derive(Clone, Debug)]
// Small fields come first, within the short offsets of an ARM load.
#[repr(C)]
pub(super) struct RoomState<W = RoomWorld> {
    /// The "No harm" option: nothing hurts the bunny.
    pub harmless: bool,
    pub tally: Tally,
    pub view: View,
    pub bunny: Bunny,
    /// The last jam of the shaft, and the steps for which it still shows.
    pub jam: Option<(Jam, u8)>,
    /// Each bellows' bubble.
    pub bubbles: [Option<Bubble>; BELLOWS],
    /// A bit for each plate that is weighted.
    pub plates: u8,
    /// How deep each tank is.
    pub levels: [Fixed; TANKS],
    /// Steps for which everything still waits while the room tips.
    pub tipping: u8,
    /// Whether a ball moved in the last step.
    pub balls_moved: bool,
    /// What the last step had to do.
    pub work: Work,
    pub bodies: Vec<Body, BODIES>,
    pub movers: Vec<ActiveMover, MOVERS>,
    /// The last step's events. Any that do not fit are dropped.
    pub events: Vec<RoomEvent, 12>,
    pub world: W,
}

impl<W> RoomState<W> {
    /// Copies all but the world, in place. A derived `clone_from` goes through the stack, which
    /// takes twice as long and half of what the device has.
    pub fn copy_all_but_world<V>(&mut self, other: &RoomState<V>) {
        // Naming every field makes it an error to add one and not copy it.
        let Self {
            harmless,
            tally,
            world: _,
            view,
            bodies,
            bunny,
            movers,
            jam,
            bubbles,
            plates,
            levels,
            tipping,
            balls_moved,
            work,
            events,
        } = self;
        bodies.clone_from(&other.bodies);
        movers.clone_from(&other.movers);
        events.clone_from(&other.events);
        (*harmless, *tally, *view, *bunny) = (other.harmless, other.tally, other.view, other.bunny);
        (*jam, *bubbles, *plates) = (other.jam, other.bubbles, other.plates);
        *levels = other.levels;
        (*tipping, *balls_moved, *work) = (other.tipping, other.balls_moved, other.work);
    }

    /// No room at all.
    pub const fn new(world: W) -> Self {
        Self {
            harmless: false,
            tally: Tally::ZERO,
            world,
            view: View::Upright,
            bodies: Vec::new(),
            bunny: Bunny::NEW,
            movers: Vec::new(),
            jam: None,
            bubbles: [None; BELLOWS],
            plates: 0,
            levels: [Fixed::ZERO; TANKS],
            tipping: 0,
            balls_moved: false,
            work: Work::NONE,
            events: Vec::new(),
        }
    }
}

impl RoomState {
    /// Removes every actor, and puts the bodies and the flags back as they are at the room's start.
    pub fn clear(&mut self, room: &Room) {
        self.world.clear();
        self.movers.clear();
        self.bodies.clear();
        (self.view, self.bunny, self.jam) = (room.view, Bunny::NEW, None);
        (self.bubbles, self.plates, self.tipping) = ([None; BELLOWS], 0, 0);
        (self.tally.coin, self.tally.finished) = (false, false);
    }

    /// Adds the bunny, the balls, the beetles and the corks, each at its start.
    pub fn add_bodies(&mut self, room: &Room) {
        let bunny = core::slice::from_ref(&room.start);
        for (kind, homes) in [
            (BodyKind::Bunny, bunny),
            (BodyKind::Ball, &room.balls),
            (BodyKind::Beetle, &room.beetles),
        ] {
            for &home in homes {
                // The list and the world have space for the most that a room can hold.
                if let Some(body) = self.spawn(kind, home, physics::resting_in(home, self.view)) {
                    self.bodies.push(body).ok();
                }
            }
        }
        for cork in &room.corks {
            let (home, size) = (cork.body().origin, cork.body().size);
            let start = rect(home.x, home.y, size.width, size.height);
            if let Some(body) = self.spawn(BodyKind::Cork, home, start) {
                self.bodies.push(body).ok();
            }
        }
    }

    /// Reports an event. The few that must never be missed replace another if the list is full.
    #[cold]
    pub fn emit(&mut self, kind: EventKind, at: Point) {
        let vital = matches!(
            kind,
            EventKind::Finished | EventKind::Coin | EventKind::Tipped(_)
        );
        if vital && self.events.is_full() {
            self.events.pop();
        }
        let at = physics::pixel(at);
        self.events.push(RoomEvent { kind, at }).ok();
    }

    /// Whether a machine follows the shaft, which it does while all of its plates are weighted.
    pub fn engages(&self, drive: ShaftDrive) -> bool {
        self.plates & drive.plates == drive.plates
    }

    /// Puts a body in `rect`, which is its box at `home`, at rest.
    #[cold]
    fn spawn(&mut self, kind: BodyKind, home: Spot, rect: Rect) -> Option<Body> {
        let id = self.world.add(rect, physics::body(kind, self.view)).ok()?;
        let facing = if rect.min_x() < Fixed::new(200) {
            Side::Right
        } else {
            Side::Left
        };
        let walked = Fixed::ZERO;
        Some(Body {
            kind,
            id,
            state: BodyState::Free,
            home,
            rect,
            facing,
            walked,
            airborne: false,
            wet: false,
            soaked: false,
        })
    }

    /// The index of the body that has this actor.
    pub fn body_of(&self, id: ActorId) -> Option<usize> {
        self.bodies.iter().position(|body| body.id == id)
    }

    /// A body's box now.
    pub fn rect_of(&self, index: usize) -> Rect {
        let body = &self.bodies[index];
        self.world.rect(body.id).unwrap_or(body.rect)
    }

    pub fn velocity_of(&self, index: usize) -> Vector {
        self.world
            .actor(self.bodies[index].id)
            .map_or(Vector::zero(), |actor| actor.velocity)
    }

    /// Edits a body's actor.
    pub fn change(&mut self, index: usize, change: impl FnOnce(&mut Actor)) {
        self.world.actor_mut(self.bodies[index].id).map(change);
    }

    /// Sweeps a body, leaving its velocity alone, and returns how far it went.
    pub fn shift(&mut self, index: usize, by: Vector) -> Vector {
        let (from, velocity) = (self.rect_of(index).origin, self.velocity_of(index));
        let sweep = self.world.move_actor(self.bodies[index].id, by);
        self.change(index, |actor| actor.velocity = velocity);
        sweep.map_or(Vector::zero(), |sweep| sweep.position - from)
    }

    /// Frees a body from a bubble or a shot, with the physics of the current view.
    #[cold]
    pub fn release(&mut self, index: usize, velocity: Vector) {
        self.bodies[index].state = BodyState::Free;
        let free = physics::body(self.bodies[index].kind, self.view).with_velocity(velocity);
        self.change(index, |actor| *actor = free);
    }

    /// Whether a body can be hurt.
    pub fn is_mortal(&self, index: usize) -> bool {
        index != BUNNY || !self.harmless && !self.tally.finished
    }

    /// Removes a body from the world, unless it cannot be hurt.
    #[cold]
    pub fn lose(&mut self, index: usize, fate: Fate) {
        if self.bodies[index].is_lost() || !self.is_mortal(index) {
            return;
        }
        self.pop_bubble_of(self.bodies[index].id);
        let rect = self.rect_of(index);
        let body = &mut self.bodies[index];
        (body.rect, body.state) = (rect, BodyState::Lost(fate, 0));
        let event = EventKind::Lost(body.kind, fate);
        self.world.remove(body.id);
        self.tally.falls = self.tally.falls.saturating_add(u32::from(index == BUNNY));
        self.emit(event, centre(rect));
    }

    /// Counts a step for a lost body, and brings a ball or a cork back once its home is clear.
    pub fn tick_respawn(&mut self, index: usize) {
        let Body {
            state: BodyState::Lost(fate, steps),
            kind,
            home,
            ..
        } = self.bodies[index]
        else {
            return;
        };
        self.bodies[index].state = BodyState::Lost(fate, steps.saturating_add(1));
        if !self.bodies[index].comes_back() || steps < LOST_STEPS {
            return;
        }
        let start = match kind {
            BodyKind::Cork => Rect::new(point(home.x, home.y), self.bodies[index].rect.size),
            _ => physics::resting_in(home, self.view),
        };
        let mut clear = true;
        self.world.actors_in(start, ALIVE | MACHINERY, |other| {
            clear &= self
                .world
                .actor(other)
                .is_some_and(|other| matches!(other.role, Role::OneWay(_)));
        });
        if let Some(body) = clear.then(|| self.spawn(kind, home, start)).flatten() {
            self.bodies[index] = body;
            self.emit(EventKind::Returned, centre(body.rect));
        }
    }

    /// Pops the bubble that is, or carries, this actor, if there is one.
    #[cold]
    pub fn pop_bubble_of(&mut self, id: ActorId) {
        let mut bubbles = self.bubbles.iter_mut();
        if bubbles
            .find_map(|bubble| bubble.take_if(|bubble| bubble.id == id))
            .is_none()
        {
            return;
        }
        if let Some(rect) = self.world.rect(id) {
            self.emit(EventKind::Popped, centre(rect));
        }
        match self.body_of(id) {
            Some(index) => {
                self.release(index, Vector::zero());
                self.bodies[index].airborne = self.view == View::Upright;
                if index == BUNNY {
                    self.bunny.legs.launch();
                }
            }
            None => drop(self.world.remove(id)),
        }
    }
}
