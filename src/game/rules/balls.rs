//! How balls roll, bounce and settle. Beetles and corks fall and fly by the same rules.

use super::body::BodyState;
use super::physics::{self, LEGS, limit};
use super::snapshot::{BodyKind, EventKind};
use super::state::RoomState;
use crate::game::room::{BODY, Room, TILE, View};
use crate::{Actor, Axis, Fixed, Side, Vector, centre, vector};

/// How fast a ball rolls on when the bunny stops pushing it.
const ROLL: Fixed = Fixed::ONE;
/// How fast a ball settles on a plate or a kicker, or into the middle of a row of tiles.
const SETTLE: Fixed = Fixed::ratio(1, 2);
/// A ball that is faster than this rolls straight over a plate or a kicker.
const TOO_FAST_TO_SETTLE: Fixed = Fixed::new(3);
/// A knock at less than this speed is not heard.
const QUIET: Fixed = Fixed::ratio(3, 2);

impl RoomState {
    /// Moves a ball, a beetle or a cork by its velocity.
    #[inline(never)]
    pub fn move_load(&mut self, room: &Room, index: usize) {
        match (self.bodies[index].state, self.view) {
            (BodyState::Lost(..) | BodyState::Wrapped, _) => return,
            (BodyState::Flying(shot), View::Flat) => return self.fly_flat(index, shot),
            (BodyState::Flying(_), View::Upright) => {}
            (BodyState::Free, _) => self.slow_down(room, index),
        }
        if self.view == View::Upright {
            self.change(index, |actor| {
                actor.velocity.y = actor.velocity.y.min(LEGS.max_fall - actor.gravity)
            });
            self.sink_or_float(room, index);
        }
        let (from, velocity) = (self.rect_of(index), self.velocity_of(index));
        let Ok(sweep) = self.step_load(index) else {
            return;
        };
        let body = &mut self.bodies[index];
        let (kind, was_airborne, wet) = (body.kind, body.airborne, body.wet);
        let grounded = sweep.blocked.contains(Side::Bottom);
        body.airborne = self.view == View::Upright && !grounded;
        let hard = |axis: Axis| {
            !wet && sweep.blocked.along(axis) && velocity.to_array()[axis as usize].abs() > QUIET
        };
        if self.view == View::Upright && grounded && hard(Axis::Y) {
            self.emit(
                EventKind::Landed(kind),
                crate::point(centre(from).x, sweep.position.y + from.height()),
            );
        } else if kind == BodyKind::Ball && (hard(Axis::X) || hard(Axis::Y)) {
            self.emit(EventKind::Bounced, centre(self.rect_of(index)));
        }
        if let BodyState::Flying(shot) = self.bodies[index].state {
            self.fly_upright(index, shot, &sweep, was_airborne);
        }
    }

    /// Applies friction on the ground, and pulls a slow ball to the middle of a plate or kicker, or
    /// back from the edge of a cork.
    fn slow_down(&mut self, room: &Room, index: usize) {
        let (body, view) = (self.bodies[index], self.view);
        if view == View::Upright && !body.airborne {
            let keep = if body.kind == BodyKind::Ball {
                Fixed::ONE - Actor::CLASSIC.friction
            } else {
                Fixed::ZERO
            };
            self.change(index, |actor| actor.velocity.x *= keep);
        }
        let (rect, velocity) = (self.rect_of(index), self.velocity_of(index));
        if body.kind != BodyKind::Ball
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
        } else if let Some(overhang) = self.overhang_on_cork(room, index) {
            let pull = Fixed::ZERO.approach(-overhang, SETTLE);
            self.change(index, |actor| actor.velocity.x = pull);
        }
    }

    /// Keeps a ball rolling after the bunny has pushed it toward `side`.
    pub fn roll_on(&mut self, ball: usize, side: Side) {
        if self.bodies[ball].state == BodyState::Free {
            let push = side.toward(ROLL);
            self.change(ball, |actor| match side.axis() {
                Axis::X => actor.velocity.x = push.x,
                Axis::Y => actor.velocity.y = push.y,
            });
        }
    }

    /// Spins a ball by how far it has gone, whatever moved it. In a flat room it also drifts to the
    /// middle of the row or column that it is rolling along, so that it meets doorways squarely.
    #[inline(never)]
    pub fn roll(&mut self, ball: usize) {
        let (rect, view) = (self.rect_of(ball), self.view);
        let body = &mut self.bodies[ball];
        let gone = rect.origin - body.rect.origin;
        if gone == Vector::zero() || body.state == BodyState::Wrapped {
            return;
        }
        body.face(gone, view);
        body.walk(if view == View::Upright {
            vector(gone.x, 0)
        } else {
            gone
        });
        if view == View::Flat && body.state == BodyState::Free {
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
}
