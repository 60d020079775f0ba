//! The bunny in the water. It floats with its head out, paddles, and can hop out, but cannot dive.

use super::body::{BUNNY, BodyState};
use super::physics::{BOB, BRAKE, LEGS};
use super::snapshot::EventKind;
use super::state::RoomState;
use crate::game::room::{Room, View};
use crate::{Fixed, Footing, Pad, Platformer, Side, centre, vector};

/// Its top speed in the water, in pixels a step.
pub(super) const PADDLE: Fixed = Fixed::ratio(11, 8);
/// How quickly it starts, stops and turns there.
const CONTROL: Fixed = Fixed::ratio(1, 4);
/// How quickly it gathers speed on its way up from under the surface.
const BUOYANCY: Fixed = Fixed::ratio(3, 4);
/// Its upward speed at the start of a hop from the water, which takes its feet 22 px clear.
const HOP: Fixed = Fixed::ratio(19, 4);
/// How far under its floating depth it can still hop.
const HOP_DEPTH: Fixed = Fixed::new(4);

impl RoomState {
    /// Decides whether the water holds the bunny up in this step.
    pub fn update_paddling(&mut self, room: &Room) {
        let was = self.bunny.paddling;
        self.bunny.paddling = match self.view {
            _ if room.tanks.is_empty() || self.bodies[BUNNY].state != BodyState::Free => false,
            View::Flat => self.is_immersed(room, BUNNY),
            View::Upright => self.is_buoyed_up(room),
        };
        if self.bunny.paddling && !was {
            self.bunny.legs = Platformer::new();
        }
    }

    #[inline(never)]
    fn is_buoyed_up(&self, room: &Room) -> bool {
        let (depth, draft) = (self.depth_of(room, BUNNY), self.draft_of(BUNNY));
        if depth == Fixed::ZERO || matches!(self.bunny.legs.footing(), Footing::Cling(_)) {
            false
        } else if depth >= draft {
            let hopping_out = self.velocity_of(BUNNY).y < -BOB && depth <= draft + HOP_DEPTH;
            !hopping_out
        } else {
            // It follows a falling surface down, until its feet touch something.
            let ground = self.world.contact(self.bodies[BUNNY].id, Side::Bottom);
            self.bunny.paddling && ground.is_none()
        }
    }

    /// A climb ends when the feet touch the ground. Under water that would set the bunny adrift, so
    /// there it keeps them just clear.
    pub fn keep_hold_under_water(&mut self, room: &Room) {
        let id = self.bodies[BUNNY].id;
        if matches!(self.bunny.legs.footing(), Footing::Cling(_))
            && self.is_immersed(room, BUNNY)
            && self.world.contact(id, Side::Bottom).is_some()
        {
            self.shift(BUNNY, vector(0, Fixed::ratio(-1, 4)));
        }
    }

    /// Upright, sets the velocity of a bunny that is paddling.
    #[inline(never)]
    pub fn steer_afloat(&mut self, room: &Room, pad: Pad) {
        let (id, was) = (self.bodies[BUNNY].id, self.velocity_of(BUNNY));
        let middle = centre(self.rect_of(BUNNY));
        self.bodies[BUNNY].face(vector(i32::from(pad.x), 0), View::Upright);
        // The controller is asked only whether there is moss to take hold of.
        let reach = Pad {
            jump: false,
            y: pad.y.min(0),
            ..pad
        };
        let footing = self.bunny.legs.steer(&mut self.world, id, &LEGS, reach);
        if let Ok(Footing::Cling(_)) = footing {
            self.bunny.paddling = false;
            return self.emit(EventKind::Clung, middle);
        }
        let too_deep = self.depth_of(room, BUNNY) - self.draft_of(BUNNY);
        let down = if self.bunny.hop_wanted > 0 && too_deep <= HOP_DEPTH {
            (self.bunny.hop_wanted, self.bunny.paddling) = (0, false);
            self.bunny.legs = Platformer::new();
            self.emit(EventKind::Hopped, middle);
            -HOP
        } else {
            // It stops dead at the surface, so that rising water never throws it.
            let slowing = if was.y > Fixed::ZERO { BRAKE } else { BUOYANCY };
            (-too_deep).clamp(-BOB, BOB).max(was.y - slowing)
        };
        let across = was.x.approach(PADDLE * i32::from(pad.x), CONTROL);
        self.change(BUNNY, |actor| actor.velocity = vector(across, down));
    }
}
