//! The left hand: buttons into the bunny's moves, and what it touches.

use super::body::{BUNNY, State};
use super::physics::{self, FLOOR_FRICTION, LEGS};
use super::{BodyKind, EventKind, Fate, Simulation};
use crate::game::Buttons;
use crate::game::room::{Room, View};
use crate::{Axis, Fixed, Footing, Pad, Platformer, Side, centre, vector};

/// Steps for which a direction that was winding does not walk once B is let go. Thumbs do not lift
/// together, and on moss one step the wrong way is a fall.
const WINDING_GRACE: u8 = 6;
/// Steps for which a landing and a push show.
const POSE_STEPS: u8 = 5;
/// How far two boxes must overlap, across the way that they meet, for a beetle to sting.
const STING_OVERLAP: Fixed = Fixed::new(4);

#[derive(Clone, Copy, Debug)]
pub(super) struct Bunny {
    pub legs: Platformer,
    /// The buttons of the last step.
    pub held: Buttons,
    /// Whether the Up that is held began as a hop rather than as a climb.
    up_hops: bool,
    /// The direction last used to wind, and for how much longer it does not walk.
    winding: (i8, u8),
    pub moving: bool,
    pub landing: u8,
    pub pushing: u8,
}

impl Bunny {
    pub const NEW: Self = Self {
        legs: Platformer::new(),
        held: Buttons::NONE,
        up_hops: false,
        winding: (0, 0),
        moving: false,
        landing: 0,
        pushing: 0,
    };

    /// What the buttons ask of the legs, and whether a hop has just been asked for.
    fn read(&mut self, buttons: Buttons) -> (Pad, bool) {
        let pressed = buttons.without(self.held);
        self.held = buttons;
        let winds = buttons.contains(Buttons::B);
        let mut x = direction(buttons, Buttons::LEFT, Buttons::RIGHT);
        self.winding = match self.winding {
            _ if winds => (x, WINDING_GRACE),
            (way, left) if way == x => (way, left.saturating_sub(1)),
            _ => (0, 0),
        };
        if self.winding.1 > 0 {
            x = 0;
        }
        let clinging = matches!(self.legs.footing(), Footing::Cling(_));
        self.up_hops = (self.up_hops || pressed.contains(Buttons::UP))
            && buttons.contains(Buttons::UP)
            && !clinging;
        let y = direction(buttons, Buttons::UP, Buttons::DOWN);
        let pad = Pad {
            grab: true,
            coast: winds,
            ..Pad::new(x, y, buttons.contains(Buttons::A) || self.up_hops)
        };
        (pad, pressed.contains(Buttons::A))
    }
}

/// −1, 0 or 1 from two opposed buttons.
pub(super) fn direction(buttons: Buttons, less: Buttons, more: Buttons) -> i8 {
    i8::from(buttons.contains(more)) - i8::from(buttons.contains(less))
}

impl Simulation {
    pub(super) fn move_bunny(&mut self, buttons: Buttons) {
        let (pad, pressed_a) = self.bunny.read(buttons);
        self.bunny.landing = self.bunny.landing.saturating_sub(1);
        self.bunny.pushing = self.bunny.pushing.saturating_sub(1);
        self.bunny.moving = false;
        match (self.bodies[BUNNY].state, self.view) {
            (State::Lost(..), _) => {}
            (State::Wrapped, _) if pressed_a => self.pop_bubble_of(self.bodies[BUNNY].id),
            (State::Wrapped, _) => self.bodies[BUNNY].face(vector(i32::from(pad.x), 0), self.view),
            (_, View::Upright) => self.hop_about(pad),
            (State::Flying(flight), View::Flat) => self.fly_flat(BUNNY, flight),
            (State::Free, View::Flat) => self.walk_flat(pad),
        }
    }

    fn hop_about(&mut self, pad: Pad) {
        let (id, before) = (self.bodies[BUNNY].id, self.bunny.legs.footing());
        let Ok(footing) = self.bunny.legs.steer(&mut self.world, id, &LEGS, pad) else {
            return;
        };
        let rect = self.rect_of(BUNNY);
        let feet = crate::point(centre(rect).x, rect.max_y());
        match (before, footing) {
            (_, Footing::Jump) => self.emit(EventKind::Hopped, feet),
            (Footing::Cling(_), _) => {}
            (_, Footing::Cling(_)) => self.emit(EventKind::Clung, centre(rect)),
            _ => {}
        }
        let body = &mut self.bodies[BUNNY];
        body.face(vector(i32::from(pad.x), 0), View::Upright);
        match footing {
            Footing::Cling(side) => (body.facing, body.state) = (side, State::Free),
            Footing::Ground | Footing::Jump => body.state = State::Free,
            _ => {}
        }
        let falling = self.velocity_of(BUNNY).y > Fixed::new(2);
        let afoot = matches!(footing, Footing::Ground | Footing::Cling(_));
        self.take_step(afoot, pad.x != 0 && footing == Footing::Ground);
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

    /// The classic model: the d-pad adds to the velocity, and friction sets the top speed.
    fn walk_flat(&mut self, pad: Pad) {
        let way = vector(i32::from(pad.x), i32::from(pad.y));
        let slant = if pad.x != 0 && pad.y != 0 {
            Fixed::ratio(3, 4)
        } else {
            Fixed::ONE
        };
        self.change(BUNNY, |actor| {
            actor.velocity += way * (LEGS.run * FLOOR_FRICTION * slant)
        });
        self.bodies[BUNNY].face(way, View::Flat);
        self.take_step(true, pad.x != 0 || pad.y != 0);
    }

    fn take_step(&mut self, afoot: bool, striving: bool) {
        let from = self.rect_of(BUNNY);
        let Ok(sweep) = self.world.step_actor(self.bodies[BUNNY].id) else {
            return;
        };
        let gone = sweep.position - from.origin;
        self.bunny.moving = gone.x.abs() + gone.y.abs() > Fixed::ratio(1, 4);
        if afoot && self.bodies[BUNNY].walk(gone) {
            self.emit(EventKind::Stepped, centre(from));
        }
        if striving && sweep.blocked.contains(self.bodies[BUNNY].facing) {
            self.bunny.pushing = 2;
        }
    }

    /// One body has moved into another.
    pub(super) fn meet(&mut self, mover: usize, other: usize, side: Side) {
        let sideways = self.view == View::Flat || side.axis() == Axis::X;
        match (self.bodies[mover].thing, self.bodies[other].thing) {
            (BodyKind::Bunny, _) if self.bodies[other].state == State::Wrapped => {
                self.pop_bubble_of(self.bodies[other].id);
            }
            (BodyKind::Bunny, BodyKind::Ball)
                if sideways && self.bodies[BUNNY].state == State::Free =>
            {
                self.bunny.pushing = POSE_STEPS;
                self.roll_on(other, side);
            }
            (BodyKind::Bunny, BodyKind::Beetle) => self.touch_beetle(other, side),
            (BodyKind::Beetle, BodyKind::Bunny) => self.touch_beetle(mover, side.opposite()),
            (BodyKind::Ball, BodyKind::Ball) if self.velocity_of(other).x.abs() > Fixed::new(2) => {
                self.emit(EventKind::Bounced, centre(self.rect_of(other)));
            }
            _ => {}
        }
    }

    /// The bunny's `side` has met a beetle. A graze does not sting, nor does anything through a
    /// bubble, and upright a beetle's back is safe.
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
            .any(|&at| self.bodies[at].state == State::Wrapped);
        let rides = self.view == View::Upright && side == Side::Bottom;
        if !(grazes || wrapped || rides) {
            self.lose(BUNNY, Fate::Stung);
        }
    }

    /// The coin and the way out.
    pub(super) fn check_goals(&mut self, room: &Room) {
        if self.bodies[BUNNY].is_lost() {
            return;
        }
        let bunny = self.rect_of(BUNNY);
        let touches = |spot| physics::square(spot, -3).intersects(&bunny);
        if let Some(coin) = room.coin.filter(|&coin| !self.tally.coin && touches(coin)) {
            self.tally.coin = true;
            self.emit(EventKind::Coin, physics::middle(coin));
        }
        if room.bell && touches(room.exit) || physics::square(room.exit, 0).contains(centre(bunny))
        {
            self.tally.finished = true;
            self.emit(EventKind::Finished, physics::middle(room.exit));
        }
    }
}
