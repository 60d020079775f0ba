//! Balls and beetles.

use super::body::{BUNNY, State};
use super::physics::{self, LEGS};
use super::{BodyKind, EventKind, Simulation};
use crate::game::room::{BODY, Room, TILE, View};
use crate::{Actor, Axis, Fixed, Obstacle, Side, Vector, centre, vector};

/// Degrees of the shaft, either way, for each pixel that a beetle walks.
const DEGREES_A_PIXEL: i32 = 6;
/// How fast a ball rolls on when the bunny stops pushing it.
const ROLL: Fixed = Fixed::ONE;
/// How fast a ball settles into a dish, or into the middle of a row of tiles.
const SETTLE: Fixed = Fixed::ratio(1, 2);
/// A ball that is faster than this rolls through a dish.
const TOO_FAST_TO_SETTLE: Fixed = Fixed::new(3);
/// A knock at less than this speed is not heard.
const QUIET: Fixed = Fixed::ratio(3, 2);

impl Simulation {
    /// A ball or a beetle goes on as it was going.
    pub(super) fn move_thing(&mut self, room: &Room, index: usize) {
        match (self.bodies[index].state, self.view) {
            (State::Lost(..) | State::Wrapped, _) => return,
            (State::Flying(flight), View::Flat) => return self.fly_flat(index, flight),
            (State::Flying(_), View::Upright) => {}
            (State::Free, _) => self.slow_down(room, index),
        }
        if self.view == View::Upright {
            self.change(index, |actor| {
                actor.velocity.y = actor.velocity.y.min(LEGS.max_fall - actor.gravity)
            });
        }
        let (from, velocity) = (self.rect_of(index), self.velocity_of(index));
        let Ok(sweep) = self.world.step_actor(self.bodies[index].id) else {
            return;
        };
        let body = &mut self.bodies[index];
        let (thing, was_airborne) = (body.thing, body.airborne);
        let grounded = sweep.blocked.contains(Side::Bottom);
        body.airborne = self.view == View::Upright && !grounded;
        let hard = |axis: Axis| {
            sweep.blocked.along(axis) && velocity.to_array()[axis as usize].abs() > QUIET
        };
        if self.view == View::Upright && grounded && hard(Axis::Y) {
            self.emit(
                EventKind::Landed(thing),
                crate::point(centre(from).x, sweep.position.y + from.height()),
            );
        } else if thing == BodyKind::Ball && (hard(Axis::X) || hard(Axis::Y)) {
            self.emit(EventKind::Bounced, centre(self.rect_of(index)));
        }
        if let State::Flying(flight) = self.bodies[index].state {
            self.fly_upright(index, flight, &sweep, was_airborne);
        }
    }

    /// Friction on the ground, and the dishes of plates and kickers, which draw a ball in.
    fn slow_down(&mut self, room: &Room, index: usize) {
        let (body, view) = (self.bodies[index], self.view);
        if view == View::Upright && !body.airborne {
            let keep = if body.thing == BodyKind::Ball {
                Fixed::ONE - Actor::CLASSIC.friction
            } else {
                Fixed::ZERO
            };
            self.change(index, |actor| actor.velocity.x *= keep);
        }
        let (rect, velocity) = (self.rect_of(index), self.velocity_of(index));
        if body.thing != BodyKind::Ball
            || velocity.x.abs().max(velocity.y.abs()) > TOO_FAST_TO_SETTLE
        {
            return;
        }
        let mut dishes = room
            .plates
            .iter()
            .chain(room.kickers.iter().map(|kicker| &kicker.spot));
        if let Some(&dish) = dishes.find(|&&dish| physics::stands_on(rect, dish, view)) {
            let pull = limit(physics::resting_in(dish, view).origin - rect.origin, SETTLE);
            self.change(index, |actor| {
                actor.velocity = vector(
                    pull.x,
                    if view == View::Flat {
                        pull.y
                    } else {
                        velocity.y
                    },
                );
            });
        }
    }

    /// The bunny has pushed a ball toward `side`.
    pub(super) fn roll_on(&mut self, ball: usize, side: Side) {
        if self.bodies[ball].state == State::Free {
            let push = side.toward(ROLL);
            self.change(ball, |actor| match side.axis() {
                Axis::X => actor.velocity.x = push.x,
                Axis::Y => actor.velocity.y = push.y,
            });
        }
    }

    /// Turns a ball by how far it has gone, whatever moved it. In a flat room it also finds the
    /// middle of the row or column that it is rolling along, so that it meets doorways squarely.
    pub(super) fn roll(&mut self, ball: usize) {
        let (rect, view) = (self.rect_of(ball), self.view);
        let body = &mut self.bodies[ball];
        let gone = rect.origin - body.rect.origin;
        if gone == Vector::zero() || body.state == State::Wrapped {
            return;
        }
        body.face(gone, view);
        body.walk(if view == View::Upright {
            vector(gone.x, 0)
        } else {
            gone
        });
        if view == View::Flat && body.state == State::Free {
            let square = self.world.map().get_tile_at(centre(rect)).origin;
            let off = limit(
                square + Vector::splat(Fixed::new((TILE - BODY) / 2)) - rect.origin,
                SETTLE,
            );
            match (gone.x.abs() > SETTLE, gone.y.abs() > SETTLE) {
                (true, false) => self.shift(ball, vector(0, off.y)),
                (false, true) => self.shift(ball, vector(off.x, 0)),
                _ => Vector::zero(),
            };
        }
    }

    /// Every beetle on its feet walks toward the bunny as far as the shaft has turned. One that
    /// the bunny is standing on takes it along, and so can be steered by leaning.
    pub(super) fn chase(&mut self, turn: Fixed) {
        let reach = turn.abs() / DEGREES_A_PIXEL;
        for index in 0..self.bodies.len() {
            let body = self.bodies[index];
            if body.thing != BodyKind::Beetle || body.state != State::Free || body.airborne {
                continue;
            }
            let way = self.rect_of(BUNNY).origin - self.rect_of(index).origin;
            let way = if self.view == View::Upright {
                vector(way.x, 0)
            } else {
                way
            };
            let under = self.world.contact(self.bodies[BUNNY].id, Side::Bottom);
            let ridden = self.view == View::Upright && under == Some(Obstacle::Actor(body.id));
            self.bodies[index].face(way, self.view);
            let gone = self.shift(index, limit(way, reach));
            if ridden {
                self.shift(BUNNY, vector(gone.x, 0));
            }
            if self.bodies[index].walk(gone) {
                self.emit(EventKind::Scuttled, centre(self.rect_of(index)));
            }
        }
    }
}

/// A move with each part cut to `most`.
pub(super) fn limit(by: Vector, most: Fixed) -> Vector {
    by.map(|part| Fixed::ZERO.approach(part, most))
}
