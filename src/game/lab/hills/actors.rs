//! Moves the bunny and the crate of the Shape Hills.
//!
//! Nothing here knows about shapes. A [`Platformer`] turns the buttons into a velocity, and the
//! world's step does the rest.

use super::level::EMPTY_WORLD;
use crate::game::lab::input::LabInput;
use crate::game::lab::x_ray::XRay;
use crate::game::rules::{BodyKind, EventKind, RoomEvent, RoomWorld};
use crate::game::sound::{Blip, Sound};
use crate::gfx::Spot;
use crate::platform::Buttons;
use crate::{Actor, ActorId, Fixed, Footing, Grip, Pad, Platformer, Rect, Response, Rules, Side};
use crate::{Slopes, Tuning, rect};

const BUNNY: u16 = b'B' as u16;
const CRATE: u16 = b'C' as u16;

/// It jumps higher than in a room, to reach ledges that are two tiles up, and holds no walls.
const TUNING: Tuning = {
    let mut tuning = Tuning::DEFAULT;
    tuning.jump = Fixed::ratio(55, 8);
    tuning.grip = Grip::Nothing;
    tuning
};
/// How many frames the bunny's run has.
const RUN_FRAMES: u8 = 8;

pub struct Hills {
    pub world: RoomWorld,
    /// The bunny and the crate, once the scene has been entered.
    pub(super) actors: Option<[ActorId; 2]>,
    platformer: Platformer,
    pub(super) facing: Side,
    /// Whether Left or Right is held.
    pub(super) steering: bool,
}

impl Hills {
    pub const EMPTY: Self = Self {
        world: EMPTY_WORLD,
        actors: None,
        platformer: Platformer::new(),
        facing: Side::Right,
        steering: false,
    };

    /// Puts the bunny and the crate at the foot of the hill.
    pub fn reset(&mut self) {
        (self.platformer, self.facing, self.steering) = (Platformer::new(), Side::Right, false);
        let mut bunny = Actor::BODY.with_kind(BUNNY);
        (bunny.response, bunny.frames) = (Response::Push, RUN_FRAMES);
        let mut the_crate = Actor::BODY.with_kind(CRATE);
        (the_crate.gravity, the_crate.rules) =
            (TUNING.gravity, Rules::DEFAULT.with_slopes(Slopes::Walk));
        (bunny.reports_meetings, the_crate.reports_meetings) = (false, false);
        self.world.clear();
        let bunny = self.world.add(rect(14, 188, 16, 16), bunny);
        let the_crate = self.world.add(crate_start(), the_crate);
        self.actors = bunny.ok().zip(the_crate.ok()).map(Into::into);
    }

    /// Plays one frame, and shows `x_ray` the bunny's move.
    pub fn update(&mut self, input: &LabInput, x_ray: &mut XRay, sound: &mut Sound) {
        let Some([bunny, the_crate]) = self.actors else {
            return;
        };
        if input.presses.down < 0 {
            let fetched = self.fetch_crate(bunny, the_crate);
            sound.blip(if fetched { Blip::Confirm } else { Blip::Refuse });
        }
        let (x, y) = input.direction();
        self.steering = x != 0;
        self.facing = match x {
            -1 => Side::Left,
            1 => Side::Right,
            _ => self.facing,
        };
        let pad = Pad::new(x as i8, y.max(0) as i8, input.held.contains(Buttons::A));
        let before = self.platformer.footing();
        let footing = self.platformer.steer(&mut self.world, bunny, &TUNING, pad);
        // The bunny is the first actor, and its velocity is now the move that it will make.
        x_ray.watch_first(&self.world, 1);
        self.world.step();
        let kind = match footing {
            Ok(Footing::Jump) => EventKind::Hopped,
            Ok(Footing::Ground) if self.was_falling(before, bunny) => {
                EventKind::Landed(BodyKind::Bunny)
            }
            _ => return,
        };
        sound.hear(&[RoomEvent {
            kind,
            at: Spot::zero(),
        }]);
    }

    /// A new controller counts as in the air, which is no fall.
    fn was_falling(&self, footing: Footing, bunny: ActorId) -> bool {
        footing == Footing::Air && self.world.actor(bunny).is_some_and(|bunny| bunny.age > 1)
    }

    /// Puts the crate back at its start, unless the bunny is there. The bunny cannot pull, so
    /// this is how a crate comes out of a corner.
    fn fetch_crate(&mut self, bunny: ActorId, the_crate: ActorId) -> bool {
        let start = crate_start();
        let is_free = self
            .world
            .rect(bunny)
            .is_some_and(|bunny| !bunny.intersects(&start));
        is_free && self.world.place(the_crate, start).is_ok()
    }
}

fn crate_start() -> Rect {
    rect(42, 188, 16, 16)
}
