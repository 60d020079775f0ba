//! The flight of a body that a kicker has fired.

use super::body::{BodyState, Shot};
use super::snapshot::EventKind;
use super::state::RoomState;
use crate::game::room::{BODY, TILE};
use crate::{Axis, Fixed, Side, Sweep, Vector, centre};

fn speed_of(velocity: Vector) -> Fixed {
    velocity.x.abs().max(velocity.y.abs())
}

impl RoomState {
    /// Moves a shot one step across a flat room.
    pub fn fly_flat(&mut self, index: usize, mut shot: Shot) {
        let (from, mut velocity) = (self.rect_of(index), self.velocity_of(index));
        let speed = speed_of(velocity);
        let distance = speed
            .min(shot.left)
            .min(shot.bend.map_or(speed, |(_, left)| left));
        let by = velocity.map(|part| part.scale(distance, speed));
        let Ok(sweep) = self.world.move_actor(self.bodies[index].id, by) else {
            return;
        };
        shot.left -= distance;
        shot.bend = match shot.bend {
            Some((side, left)) => Some((side, left - distance)),
            None if sweep.on_slope => self.bend(index, by, sweep.position - from.origin),
            None => None,
        };
        if let Some((side, _)) = shot.bend.take_if(|(_, left)| *left <= Fixed::ZERO) {
            velocity = side.toward(speed);
            self.emit(EventKind::Bounced, centre(from));
        }
        // If the room tipped at the top of a shot's arc, the shot has no speed left, and lands.
        if shot.left > Fixed::ZERO && sweep.blocked.is_empty() && speed >= Fixed::ONE {
            self.bodies[index].state = BodyState::Flying(shot);
            return self.change(index, |actor| actor.velocity = velocity);
        }
        self.release(index, Vector::zero());
        let kind = if sweep.blocked.is_empty() {
            EventKind::Landed(self.bodies[index].kind)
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
    pub fn fly_upright(&mut self, index: usize, mut shot: Shot, sweep: &Sweep, was_airborne: bool) {
        let grounded = sweep.blocked.contains(Side::Bottom);
        let speed = self.velocity_of(index).x.abs();
        if grounded {
            shot.left -= speed;
        }
        let spent = was_airborne || shot.left <= Fixed::ZERO || speed < Fixed::ONE;
        let over = grounded && (spent || sweep.blocked.along(Axis::X));
        self.bodies[index].state = if over {
            BodyState::Free
        } else {
            BodyState::Flying(shot)
        };
    }
}
