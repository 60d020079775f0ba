//! How the bunny moves in each view, and what happens when bodies meet.

use super::body::{BUNNY, BodyState};
use super::paddling::PADDLE;
use super::physics::{FLOOR_FRICTION, LEGS};
use super::snapshot::{BodyKind, EventKind, Fate};
use super::state::RoomState;
use crate::game::room::{Room, View};
use crate::platform::Buttons;
use crate::{Axis, Fixed, Footing, Pad, Side, centre, vector};

/// Steps for which a landing and a push show.
const POSE_STEPS: u8 = 5;
/// How far two boxes must overlap, across the way that they meet, for a beetle to sting.
const STING_OVERLAP: Fixed = Fixed::new(4);

impl RoomState {
    pub fn move_bunny(&mut self, room: &Room, buttons: Buttons) {
        let (pad, pressed_a) = self.bunny.read(buttons);
        self.bunny.landing = self.bunny.landing.saturating_sub(1);
        self.bunny.pushing = self.bunny.pushing.saturating_sub(1);
        self.bunny.moving = false;
        self.update_paddling(room);
        match (self.bodies[BUNNY].state, self.view) {
            (BodyState::Lost(..), _) => {}
            (BodyState::Wrapped, _) if pressed_a => self.pop_bubble_of(self.bodies[BUNNY].id),
            (BodyState::Wrapped, _) => {
                self.bodies[BUNNY].face(vector(i32::from(pad.x), 0), self.view)
            }
            (_, View::Upright) if self.bunny.paddling => {
                self.steer_afloat(room, pad);
                self.take_step(self.bunny.paddling && pad.x != 0, false);
            }
            (_, View::Upright) => {
                self.move_upright(pad);
                self.keep_hold_under_water(room);
            }
            (BodyState::Flying(shot), View::Flat) => self.fly_flat(BUNNY, shot),
            (BodyState::Free, View::Flat) => self.move_flat(pad),
        }
    }

    fn move_upright(&mut self, pad: Pad) {
        let (id, before) = (self.bodies[BUNNY].id, self.bunny.legs.footing());
        let Ok(footing) = self.bunny.legs.steer(&mut self.world, id, &LEGS, pad) else {
            return;
        };
        let rect = self.rect_of(BUNNY);
        let feet = crate::point(centre(rect).x, rect.max_y());
        match (before, footing) {
            (_, Footing::Jump) => {
                self.bunny.hop_wanted = 0;
                self.emit(EventKind::Hopped, feet);
            }
            (Footing::Cling(_), _) => {}
            (_, Footing::Cling(_)) => self.emit(EventKind::Clung, centre(rect)),
            _ => {}
        }
        let body = &mut self.bodies[BUNNY];
        body.face(vector(i32::from(pad.x), 0), View::Upright);
        match footing {
            Footing::Cling(side) => (body.facing, body.state) = (side, BodyState::Free),
            Footing::Ground | Footing::Jump => body.state = BodyState::Free,
            _ => {}
        }
        let falling = self.velocity_of(BUNNY).y > Fixed::new(2);
        let on_foot = matches!(footing, Footing::Ground | Footing::Cling(_));
        self.take_step(on_foot, pad.x != 0 && footing == Footing::Ground);
        if footing == Footing::Jump {
            let velocity = self.velocity_of(BUNNY);
            self.bodies[BUNNY].face(velocity, View::Upright);
        }
        if falling && self.world.blocked(id).contains(Side::Bottom) {
            self.bunny.landing = POSE_STEPS;
            let rect = self.rect_of(BUNNY);
            self.emit(
                EventKind::Landed(BodyKind::Bunny),
                crate::point(centre(rect).x, rect.max_y()),
            );
        }
    }

    /// Seen from above, the d-pad adds to the velocity, and friction sets the top speed.
    #[inline(never)]
    fn move_flat(&mut self, pad: Pad) {
        let way = vector(i32::from(pad.x), i32::from(pad.y));
        let slant = if pad.x != 0 && pad.y != 0 {
            Fixed::ratio(3, 4)
        } else {
            Fixed::ONE
        };
        let speed = if self.bunny.paddling {
            PADDLE
        } else {
            LEGS.run
        };
        self.change(BUNNY, |actor| {
            actor.velocity += way * (speed * FLOOR_FRICTION * slant)
        });
        self.bodies[BUNNY].face(way, View::Flat);
        self.take_step(true, pad.x != 0 || pad.y != 0);
    }

    fn take_step(&mut self, on_foot: bool, steering: bool) {
        let (id, from) = (self.bodies[BUNNY].id, self.rect_of(BUNNY));
        let Ok(sweep) = self.pushing_corks(BUNNY, |state| state.world.step_actor(id)) else {
            return;
        };
        let gone = sweep.position - from.origin;
        self.bunny.moving = gone.x.abs() + gone.y.abs() > Fixed::ratio(1, 4);
        if on_foot && self.bodies[BUNNY].walk(gone) {
            let kind = match self.bunny.paddling {
                true => EventKind::Paddled,
                false => EventKind::Stepped,
            };
            self.emit(kind, centre(from));
        }
        if steering && sweep.blocked.contains(self.bodies[BUNNY].facing) {
            self.bunny.pushing = 2;
        }
    }

    /// Handles the body `mover` having moved into `other`, on the mover's `side`.
    #[inline(never)]
    pub fn meet(&mut self, mover: usize, other: usize, side: Side) {
        let sideways = self.view == View::Flat || side.axis() == Axis::X;
        match (self.bodies[mover].kind, self.bodies[other].kind) {
            (BodyKind::Bunny, _) if self.bodies[other].state == BodyState::Wrapped => {
                self.pop_bubble_of(self.bodies[other].id);
            }
            (BodyKind::Bunny, BodyKind::Ball)
                if sideways && self.bodies[BUNNY].state == BodyState::Free =>
            {
                self.bunny.pushing = POSE_STEPS;
                self.roll_on(other, side);
            }
            (BodyKind::Bunny, BodyKind::Cork) if sideways => self.bunny.pushing = POSE_STEPS,
            (BodyKind::Bunny, BodyKind::Beetle) => self.touch_beetle(other, side),
            (BodyKind::Beetle, BodyKind::Bunny) => self.touch_beetle(mover, side.opposite()),
            (BodyKind::Ball, BodyKind::Ball) if self.velocity_of(other).x.abs() > Fixed::new(2) => {
                self.emit(EventKind::Bounced, centre(self.rect_of(other)));
            }
            _ => {}
        }
    }

    /// The bunny's `side` has met a beetle. A graze does not sting, nor does anything through a
    /// bubble or a beetle in the water, and upright a beetle's back is safe.
    fn touch_beetle(&mut self, beetle: usize, side: Side) {
        let apart = self.rect_of(beetle).origin - self.rect_of(BUNNY).origin;
        let offset = if side.axis() == Axis::X {
            apart.y
        } else {
            apart.x
        };
        let grazes = self.rect_of(BUNNY).width() - offset.abs() < STING_OVERLAP;
        let wrapped = [BUNNY, beetle]
            .iter()
            .any(|&at| self.bodies[at].state == BodyState::Wrapped);
        let rides = self.view == View::Upright && side == Side::Bottom;
        let soaked = self.bodies[beetle].soaked;
        if !(grazes || wrapped || rides || soaked) {
            self.lose(BUNNY, Fate::Stung);
        }
    }
}
