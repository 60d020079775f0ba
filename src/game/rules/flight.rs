//! Kickers, and the flight of what they fire.

use super::body::{BUNNY, State};
use super::physics;
use super::{EventKind, Simulation};
use crate::game::room::{BODY, Kicker, TILE};
use crate::{Axis, Fixed, Side, Sweep, Vector, centre};

/// The highest that a shot is drawn above a flat room's floor.
const ARC: i32 = 10;

/// A shot from a kicker. Flat, it flies straight until its range is spent or it hits something.
/// Upright, it falls as it goes, and its range is how far it skims along the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shot {
    range: Fixed,
    left: Fixed,
    /// Flat, a ramp turns a shot square: which way, and after how much farther.
    bend: Option<(Side, Fixed)>,
}

impl Shot {
    /// How far above a flat room's floor to draw it.
    pub fn height(&self) -> u8 {
        ((self.range - self.left).min(self.left).floor() / 2).clamp(0, ARC) as u8
    }
}

fn speed_of(velocity: Vector) -> Fixed {
    velocity.x.abs().max(velocity.y.abs())
}

impl Simulation {
    /// Fires whatever is on a kicker, from its middle, so that every shot flies alike.
    pub(super) fn kick(&mut self, kicker: &Kicker) {
        self.emit(EventKind::Kicked, physics::middle(kicker.spot));
        for index in 0..self.bodies.len() {
            let rect = self.rect_of(index);
            if self.bodies[index].state == State::Free
                && physics::stands_on(rect, kicker.spot, self.view)
            {
                self.shift(
                    index,
                    physics::resting_in(kicker.spot, self.view).origin - rect.origin,
                );
                self.change(index, |actor| actor.velocity = kicker.kick);
                let (range, body) = (Fixed::new(kicker.range), &mut self.bodies[index]);
                body.state = State::Flying(Shot {
                    range,
                    left: range,
                    bend: None,
                });
                body.face(kicker.kick, self.view);
                if index == BUNNY {
                    self.bunny.legs.launch();
                }
            }
        }
    }

    pub(super) fn fly_flat(&mut self, index: usize, mut flight: Shot) {
        let (from, mut velocity) = (self.rect_of(index), self.velocity_of(index));
        let speed = speed_of(velocity);
        let distance = speed
            .min(flight.left)
            .min(flight.bend.map_or(speed, |(_, left)| left));
        let by = velocity.map(|part| part.scale(distance, speed));
        let Ok(sweep) = self.world.move_actor(self.bodies[index].id, by) else {
            return;
        };
        flight.left -= distance;
        flight.bend = match flight.bend {
            Some((side, left)) => Some((side, left - distance)),
            None if sweep.on_slope => self.bend(index, by, sweep.position - from.origin),
            None => None,
        };
        if let Some((side, _)) = flight.bend.take_if(|(_, left)| *left <= Fixed::ZERO) {
            velocity = side.toward(speed);
            self.emit(EventKind::Bounced, centre(from));
        }
        // A shot that the room tipped under at the top of its arc has nowhere to go.
        if flight.left > Fixed::ZERO && sweep.blocked.is_empty() && speed >= Fixed::ONE {
            self.bodies[index].state = State::Flying(flight);
            return self.change(index, |actor| actor.velocity = velocity);
        }
        self.release(index, Vector::zero());
        let kind = if sweep.blocked.is_empty() {
            EventKind::Landed(self.bodies[index].thing)
        } else {
            EventKind::Bounced
        };
        self.emit(kind, centre(self.rect_of(index)));
    }

    /// A straight shot that a ramp has begun to turn aside goes on to the middle of the ramp's
    /// row or column, and then leaves along that.
    fn bend(&self, index: usize, by: Vector, gone: Vector) -> Option<(Side, Fixed)> {
        let toward = |way: Vector| {
            Side::ALL
                .into_iter()
                .find(|side| side.toward(speed_of(way)) == way)
        };
        let heading = toward(by)?;
        let aside = toward(gone - by).filter(|_| gone != by)?;
        let rect = self.rect_of(index);
        let nose = centre(rect) + heading.toward(Fixed::new(BODY / 2) - Fixed::from_bits(1));
        let lane = self.world.map().get_tile_at(nose).origin + Vector::splat(Fixed::new(TILE / 2));
        let left = (lane - centre(rect)).to_array()[heading.axis() as usize] * heading.sign();
        Some((aside, left.max(Fixed::ZERO)))
    }

    /// Ends an upright ball's or beetle's flight when it lands, hits a wall or has skimmed its range.
    pub(super) fn fly_upright(
        &mut self,
        index: usize,
        mut flight: Shot,
        sweep: &Sweep,
        was_airborne: bool,
    ) {
        let grounded = sweep.blocked.contains(Side::Bottom);
        let speed = self.velocity_of(index).x.abs();
        if grounded {
            flight.left -= speed;
        }
        let spent = was_airborne || flight.left <= Fixed::ZERO || speed < Fixed::ONE;
        let over = grounded && (spent || sweep.blocked.along(Axis::X));
        self.bodies[index].state = if over {
            State::Free
        } else {
            State::Flying(flight)
        };
    }
}
