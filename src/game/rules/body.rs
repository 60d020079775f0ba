//! What the bunny, balls and beetles have in common: where they are, and being lost.

use super::flight::Shot;
use super::physics::{self, ALIVE, MACHINERY};
use super::{BodyKind, EventKind, Fate, Simulation};
use crate::game::room::{Room, Spot, Terrain, View};
use crate::{Actor, ActorId, Fixed, Rect, Side, Vector, centre};

/// Steps before the bunny or a ball comes back.
pub(super) const RESPAWN_STEPS: u8 = 25;
/// Pixels to a stride.
const STRIDE: i32 = 5;

/// The bunny's place among the bodies. The balls come next, then the beetles.
pub(super) const BUNNY: usize = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    /// On its own legs, rolling or falling.
    Free,
    /// Fired from a kicker.
    Flying(Shot),
    /// In a bubble.
    Wrapped,
    /// Out of the world, since so many steps ago.
    Lost(Fate, u8),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Body {
    pub thing: BodyKind,
    pub id: ActorId,
    pub state: State,
    pub home: Spot,
    /// Its box when last looked at, which is where it stays once lost.
    pub rect: Rect,
    pub facing: Side,
    /// How far it has walked or rolled, which wraps after 256 strides.
    walked: Fixed,
    /// Upright, whether its last move ended in the air.
    pub airborne: bool,
}

impl Body {
    pub fn is_lost(&self) -> bool {
        matches!(self.state, State::Lost(..))
    }

    pub fn stride(&self) -> u8 {
        (self.walked.floor() / STRIDE) as u8
    }

    /// Adds to the distance walked, and says whether a foot came down.
    pub fn walk(&mut self, by: Vector) -> bool {
        let before = self.stride();
        let walked = self.walked + by.x.abs().max(by.y.abs());
        self.walked = Fixed::from_bits(walked.to_bits() % Fixed::new(256 * STRIDE).to_bits());
        self.stride() / 4 != before / 4
    }

    /// Turns to face a direction: sideways, unless the room is flat and it is mostly up or down.
    pub fn face(&mut self, way: Vector, view: View) {
        if view == View::Flat && way.y.abs() > way.x.abs() {
            self.facing = if way.y < Fixed::ZERO {
                Side::Top
            } else {
                Side::Bottom
            };
        } else if way.x != Fixed::ZERO {
            self.facing = if way.x < Fixed::ZERO {
                Side::Left
            } else {
                Side::Right
            };
        }
    }
}

impl Simulation {
    /// Puts a body at its home, at rest.
    pub(super) fn spawn(&mut self, thing: BodyKind, home: Spot) -> Option<Body> {
        let rect = physics::resting_in(home, self.view);
        let id = self.world.add(rect, physics::body(thing, self.view)).ok()?;
        let facing = if rect.min_x() < Fixed::new(200) {
            Side::Right
        } else {
            Side::Left
        };
        let walked = Fixed::ZERO;
        Some(Body {
            thing,
            id,
            state: State::Free,
            home,
            rect,
            facing,
            walked,
            airborne: false,
        })
    }

    pub(super) fn body_of(&self, id: ActorId) -> Option<usize> {
        self.bodies.iter().position(|body| body.id == id)
    }

    /// A body's box now.
    pub(super) fn rect_of(&self, index: usize) -> Rect {
        let body = &self.bodies[index];
        self.world.rect(body.id).unwrap_or(body.rect)
    }

    pub(super) fn velocity_of(&self, index: usize) -> Vector {
        self.world
            .actor(self.bodies[index].id)
            .map_or(Vector::zero(), |actor| actor.velocity)
    }

    pub(super) fn change(&mut self, index: usize, change: impl FnOnce(&mut Actor)) {
        self.world.actor_mut(self.bodies[index].id).map(change);
    }

    /// Sweeps a body, leaving its velocity alone, and returns how far it went.
    pub(super) fn shift(&mut self, index: usize, by: Vector) -> Vector {
        let (from, velocity) = (self.rect_of(index).origin, self.velocity_of(index));
        let sweep = self.world.move_actor(self.bodies[index].id, by);
        self.change(index, |actor| actor.velocity = velocity);
        sweep.map_or(Vector::zero(), |sweep| sweep.position - from)
    }

    /// Puts a body back on its own legs, as the view now is, with this velocity.
    pub(super) fn release(&mut self, index: usize, velocity: Vector) {
        self.bodies[index].state = State::Free;
        let free = physics::body(self.bodies[index].thing, self.view).with_velocity(velocity);
        self.change(index, |actor| *actor = free);
    }

    /// Whether a body can be hurt.
    pub(super) fn is_mortal(&self, index: usize) -> bool {
        index != BUNNY || !self.harmless && !self.tally.finished
    }

    pub(super) fn lose(&mut self, index: usize, fate: Fate) {
        if self.bodies[index].is_lost() || !self.is_mortal(index) {
            return;
        }
        self.pop_bubble_of(self.bodies[index].id);
        let rect = self.rect_of(index);
        let body = &mut self.bodies[index];
        (body.rect, body.state) = (rect, State::Lost(fate, 0));
        let kind = EventKind::Lost(body.thing, fate);
        self.world.remove(body.id);
        self.tally.falls = self.tally.falls.saturating_add(u32::from(index == BUNNY));
        self.emit(kind, centre(rect));
    }

    /// Ages what is lost, and brings a ball back once its home is clear. Beetles stay lost.
    pub(super) fn tick_respawn(&mut self, index: usize) {
        let Body {
            state: State::Lost(fate, steps),
            thing,
            home,
            ..
        } = self.bodies[index]
        else {
            return;
        };
        self.bodies[index].state = State::Lost(fate, steps.saturating_add(1));
        if thing != BodyKind::Ball || steps < RESPAWN_STEPS {
            return;
        }
        let mut clear = true;
        self.world.actors_in(
            physics::resting_in(home, self.view),
            ALIVE | MACHINERY,
            |other| {
                clear &= self
                    .world
                    .actor(other)
                    .is_some_and(|other| matches!(other.role, crate::Role::OneWay(_)));
            },
        );
        if let Some(body) = clear.then(|| self.spawn(thing, home)).flatten() {
            self.bodies[index] = body;
            self.emit(EventKind::Returned, centre(body.rect));
        }
    }

    /// In a flat room a pit takes whatever has its centre over it, unless something bears it up.
    pub(super) fn check_pit(&mut self, room: &Room, index: usize) {
        if self.view == View::Flat && self.bodies[index].state == State::Free {
            let tile = self.world.map().get_tile_at(centre(self.rect_of(index)));
            if tile.number == Terrain::Pit as u16 && self.raft_under(room, index).is_none() {
                self.lose(index, Fate::Fell);
            }
        }
    }
}
