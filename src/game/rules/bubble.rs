//! Bubbles. Each drifts the way that its bellows faces, and takes up the first thing it touches.
//! Thorns, teeth and the bunny's touch pop it. It waits at a mover for as long as it must, but
//! bursts after a moment against a wall.

use super::body::{BUNNY, State};
use super::physics::{self, BUBBLE, CARGO};
use super::things::limit;
use super::{EventKind, Simulation};
use crate::game::room::{Bellows, Room, TILE, View};
use crate::{ActorId, Fixed, Obstacle, Rect, Rules, Side, Vector, centre};

/// Pixels a step.
const DRIFT: Fixed = Fixed::ONE;
/// How much bigger than its box a bubble is, all round.
const SKIN: Fixed = Fixed::new(4);
/// It takes up a body whose middle is within this of its own on both axes.
const REACH: Fixed = Fixed::new(12);
/// Steps that it lasts against a wall.
const PATIENCE: u8 = 40;

#[derive(Clone, Copy, Debug)]
pub(super) struct Bubble {
    /// Its own actor while it is empty, and its cargo's after that.
    pub id: ActorId,
    /// How far what it took up still is from the line that it was drifting along.
    off_line: Vector,
    pub against_wall: u8,
}

impl Simulation {
    pub(super) fn blow(&mut self, index: usize, bellows: &Bellows) {
        let mouth = physics::resting_in(bellows.spot, View::Flat);
        let rect = mouth.translate(bellows.toward.toward(Fixed::new(TILE)));
        self.emit(EventKind::Blown, centre(rect));
        if let Ok(id) = self.world.add(rect, BUBBLE) {
            self.bubbles[index] = Some(Bubble {
                id,
                off_line: Vector::zero(),
                against_wall: 0,
            });
            if self.world.is_embedded(id) {
                self.pop_bubble_of(id);
            }
        }
    }

    pub(super) fn drift(&mut self, room: &Room, index: usize, toward: Side) {
        let Some(mut bubble) = self.bubbles[index] else {
            return;
        };
        let easing = limit(bubble.off_line, DRIFT / 2);
        bubble.off_line -= easing;
        let Ok(sweep) = self
            .world
            .move_actor(bubble.id, toward.toward(DRIFT) + easing)
        else {
            return;
        };
        let at_wall = matches!(sweep.obstacle(toward.axis()), Some(Obstacle::Tile(_)));
        bubble.against_wall = if at_wall { bubble.against_wall + 1 } else { 0 };
        let rect = Rect::new(
            sweep.position,
            physics::resting_in(room.start, self.view).size,
        );
        if self.body_of(bubble.id).is_none() {
            self.take_up(&mut bubble, rect, toward);
        }
        self.bubbles[index] = Some(bubble);
        if bubble.against_wall >= PATIENCE || self.is_pricked(room, rect.inflate(SKIN, SKIN)) {
            self.pop_bubble_of(bubble.id);
        }
    }

    fn take_up(&mut self, bubble: &mut Bubble, rect: Rect, toward: Side) {
        let within_reach = |&index: &usize| {
            let apart = self.rect_of(index).origin - rect.origin;
            matches!(self.bodies[index].state, State::Free | State::Flying(_))
                && apart.x.abs().max(apart.y.abs()) <= REACH
        };
        let Some(index) = (0..self.bodies.len()).find(within_reach) else {
            return;
        };
        let mut off_line = (rect.origin - self.rect_of(index).origin).to_array();
        off_line[toward.axis() as usize] = Fixed::ZERO;
        self.world.remove(bubble.id);
        *bubble = Bubble {
            id: self.bodies[index].id,
            off_line: off_line.into(),
            against_wall: 0,
        };
        self.bodies[index].state = State::Wrapped;
        self.change(index, |actor| *actor = CARGO);
        self.emit(EventKind::Caught, centre(self.rect_of(index)));
    }

    fn is_pricked(&self, room: &Room, skin: Rect) -> bool {
        let mut pricked = false;
        self.world
            .map()
            .sweep_sensing(skin, Vector::zero(), Rules::DEFAULT, |_| pricked = true);
        pricked
            || room.movers.iter().zip(&self.movers).any(|(mover, state)| {
                let near = self
                    .world
                    .rect(state.id)
                    .filter(|rect| rect.intersects(&skin));
                near.is_some_and(|rect| {
                    Side::ALL
                        .into_iter()
                        .any(|side| mover.teeth.contains(side) && faces(rect, side, skin))
                })
            })
    }

    /// Pops the bubble that is, or carries, this actor, if there is one.
    pub(super) fn pop_bubble_of(&mut self, id: ActorId) {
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

/// Whether the middle of `other` is beyond a side of a box.
fn faces(rect: Rect, side: Side, other: Rect) -> bool {
    let middle = centre(other);
    match side {
        Side::Left => middle.x < rect.min_x(),
        Side::Right => middle.x > rect.max_x(),
        Side::Top => middle.y < rect.min_y(),
        Side::Bottom => middle.y > rect.max_y(),
    }
}
