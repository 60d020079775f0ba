//! The controller's step, from top to bottom.

use super::dash::Dash;
use super::pad::{Footing, Pad};
use super::surroundings::{BIT, Surroundings};
use super::tuning::Tuning;
use crate::collision::actor_id::ActorId;
use crate::collision::fixed::Fixed;
use crate::collision::geometry::{Axis, Side, Sides, Vector, vector};
use crate::collision::store::TileStore;
use crate::collision::sweep::outcome::Obstacle;
use crate::collision::sweep::rules::Slopes;
use crate::collision::world::actor::Role;
use crate::collision::world::error::WorldError;
use crate::collision::world::referee::StatefulReferee;
use crate::collision::world::state::World;

/// For how many steps after a lift stops its speed can still be jumped with.
const LIFT_MEMORY: u8 = 4;

/// Runs, jumps and climbs: a little state to keep beside one body's [`ActorId`].
///
/// Call [`steer`](Self::steer) once before each [`World::step`]. It brings its own gravity, so
/// start the body from [`Actor::BODY`](crate::Actor::BODY).
///
/// ```
/// use warren::{Actor, Footing, Pad, Platformer, Tile, TileMap, Tuning, World, rect};
///
/// let map = TileMap::new([0u8; 64], 8, 16, &[Tile::EMPTY, Tile::SOLID]).with_outside(1);
/// let mut world: World<_, 4> = World::new(map);
/// let hero = world.add(rect(0, 112, 16, 16), Actor::BODY)?;
/// let mut legs = Platformer::new();
///
/// let footing = legs.steer(&mut world, hero, &Tuning::DEFAULT, Pad::new(1, 0, true))?;
/// world.step();
///
/// assert_eq!(footing, Footing::Jump);
/// assert!(world.rect(hero).unwrap().min_y() < 112.into());
/// # Ok::<(), warren::WorldError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Platformer {
    footing: Footing,
    /// What it last stood on or held, and for how many more steps it can jump off that.
    last_hold: Option<Side>,
    coyote: u8,
    buffer: u8,
    jump_held: bool,
    /// Whether it is in the air from a jump of its own, whose height the button controls.
    jumping: bool,
    /// Whether it is in the air from a launch, whose speed it keeps.
    launched: bool,
    steering_lock: u8,
    /// The speed that a jump would take from a lift, and for how many more steps.
    lift: Vector,
    lift_memory: u8,
    /// The sideways speed that this jump has kept from a lift.
    drift: Fixed,
    air_jumps_used: u8,
    dash: Dash,
    /// The one-way lift that it is dropping through.
    dropping_through: Option<ActorId>,
}

impl Platformer {
    /// A controller for a body that is in the air or has just been placed.
    pub const fn new() -> Self {
        Self {
            footing: Footing::Air,
            last_hold: None,
            coyote: 0,
            buffer: 0,
            jump_held: false,
            jumping: false,
            launched: false,
            steering_lock: 0,
            lift: Vector::new(Fixed::ZERO, Fixed::ZERO),
            lift_memory: 0,
            drift: Fixed::ZERO,
            air_jumps_used: 0,
            dash: Dash::READY,
            dropping_through: None,
        }
    }

    /// What the last [`steer`](Self::steer) returned.
    pub const fn footing(&self) -> Footing {
        self.footing
    }

    /// Says that the game has thrown the body, by setting its velocity. It lets go, cannot jump or
    /// cut its rise short, and keeps its speed across until it lands or steers against it.
    pub const fn launch(&mut self) {
        *self = Self {
            launched: true,
            jump_held: self.jump_held,
            dash: self.dash.after_launch(),
            ..Self::new()
        };
    }

    /// Sets a body's velocity, [`Rules`](crate::Rules) and hold on solids for the coming step.
    pub fn steer<S: TileStore, const N: usize, const E: usize>(
        &mut self,
        world: &mut World<'_, S, N, E, impl StatefulReferee>,
        id: ActorId,
        tuning: &Tuning,
        pad: Pad,
    ) -> Result<Footing, WorldError> {
        let mut velocity = Self::prepare(world, id, tuning)?;
        self.count_down(tuning, pad);
        let ground = self.find_ground(world, id, &mut velocity, tuning, pad);

        let body = world.rect(id).ok_or(WorldError::NoSuchActor)?;
        let around = Surroundings {
            world,
            id,
            body,
            tuning,
        };
        // A jump that meets a slope while it is still rising has landed on it.
        if self.jumping && ground.is_some_and(|ground| around.is_slope(ground)) {
            velocity.y = velocity.y.max(Fixed::ZERO);
        }
        let grounded = ground.is_some() && velocity.y >= Fixed::ZERO;
        if grounded && matches!(ground, Some(Obstacle::Actor(_))) {
            velocity.x -= self.drift; // Back on a lift, it is carried again.
        }
        let pushed = (pad.x != 0).then_some(if pad.x < 0 { Side::Left } else { Side::Right });
        let held = match self.footing {
            Footing::Cling(side) if pad.grab && pushed != Some(side.opposite()) => Some(side),
            _ => None,
        };
        let wall = held
            .or(pushed)
            // On the ground, a wall matters only to hands that would take hold of it.
            .filter(|_| !grounded || pad.grab)
            .filter(|&side| around.beside(side, Fixed::ZERO).gripped);
        // A hop beside a wall or a ladder is allowed most of its rise before the hands take hold.
        let is_slow = velocity.y >= -tuning.climb;
        let ladder = match self.footing {
            _ if grounded && pad.y >= 0 => None,
            Footing::Ladder if !grounded => around.ladder(BIT),
            _ if pad.y == 0 || !is_slow => None,
            _ => around.ladder(if pad.y > 0 { BIT } else { Fixed::ZERO }),
        };
        self.take_hold(
            world.carried(id),
            grounded || ladder.is_some(),
            wall,
            tuning,
        );
        if world.blocked(id).along(Axis::X) {
            self.drift = Fixed::ZERO;
        }

        let was_dashing = self.footing == Footing::Dash;
        let dash = self.dash.step(tuning, pad, grounded);
        let can_jump = self.coyote > 0 || self.air_jumps_used < tuning.air_jumps;
        self.footing = match wall {
            _ if self.buffer > 0 && can_jump => Footing::Jump,
            _ if dash.is_some() => Footing::Dash,
            _ if ladder.is_some() => Footing::Ladder,
            Some(side) if pad.grab && (held.is_some() || is_slow) && (!grounded || pad.y < 0) => {
                Footing::Cling(side)
            }
            _ if grounded => Footing::Ground,
            Some(side) if velocity.y > Fixed::ZERO => Footing::Slide(side),
            _ => Footing::Air,
        };
        if was_dashing {
            velocity = velocity.map(|speed| speed.min(tuning.run).max(-tuning.run));
        }
        let mut holds = Sides::from(Side::Bottom);
        match (self.footing, dash, ladder) {
            (Footing::Dash, Some(dash), _) => {
                (velocity, self.jumping, self.drift) = (dash, false, Fixed::ZERO)
            }
            (Footing::Ladder, _, Some(ladder)) => velocity = around.climb_ladder(&ladder, pad),
            (Footing::Cling(side), ..) => {
                (velocity, holds) = (around.climb_wall(side, pad.y), holds.with(side))
            }
            _ => {
                velocity.x = self.run(velocity.x, grounded, tuning, pad);
                if self.footing == Footing::Jump {
                    velocity = self.jump(velocity, tuning);
                }
                velocity.y = self.fall(velocity.y, tuning, pad);
            }
        }
        if let Some(actor) = world.actor_mut(id) {
            (actor.velocity, actor.holds) = (velocity, holds);
        }
        Ok(self.footing)
    }

    /// Gives a body the rules of a walker, and returns its velocity.
    fn prepare<S: TileStore, const N: usize, const E: usize>(
        world: &mut World<'_, S, N, E, impl StatefulReferee>,
        id: ActorId,
        tuning: &Tuning,
    ) -> Result<Vector, WorldError> {
        let actor = world.actor_mut(id).ok_or(WorldError::NoSuchActor)?;
        if actor.role != Role::Body {
            return Err(WorldError::WrongRole);
        }
        let sides = Sides::from(Side::Top).with(Side::Left).with(Side::Right);
        let rules = actor
            .rules
            .with_slopes(Slopes::Walk)
            .with_drop_through(false);
        actor.rules = rules.with_nudge(tuning.corner_correction, sides);
        let (velocity, is_new) = (actor.velocity, actor.holds.is_empty() && actor.age == 0);

        // Until now the body held on to nothing, so a lift that it was placed on has left it behind.
        if is_new
            && let Some(body) = world.rect(id)
            && let Some(missed) = (Surroundings {
                world,
                id,
                body,
                tuning,
            })
            .missed_lift()
        {
            world.move_actor(id, missed)?;
        }
        Ok(velocity)
    }

    /// What the body stands on, after deciding whether it drops through that.
    fn find_ground<S: TileStore, const N: usize, const E: usize>(
        &mut self,
        world: &mut World<'_, S, N, E, impl StatefulReferee>,
        id: ActorId,
        velocity: &mut Vector,
        tuning: &Tuning,
        pad: Pad,
    ) -> Option<Obstacle> {
        let may_land = velocity.y >= Fixed::ZERO || self.jumping;
        let ledge = may_land.then(|| world.contact(id, Side::Bottom)).flatten();
        if pad.y <= 0 && self.dropping_through.is_none() {
            return ledge;
        }
        let body = world.rect(id)?;
        let around = Surroundings {
            world,
            id,
            body,
            tuning,
        };
        let jumps_down = self.buffer > 0 && ledge.is_some();
        let asks =
            pad.y > 0 && (!tuning.drop_with_jump || jumps_down || around.ladder(BIT).is_some());
        let is_stairs = ledge.is_some_and(|ledge| around.is_slope(ledge));

        // A lift may sink faster than the body falls. It stays open until the body is clear of it.
        let lift = self
            .dropping_through
            .and_then(|lift| Some((world.rect(lift)?, world.carried(lift).y)));
        let is_near = lift.is_some_and(|(lift, speed)| {
            (lift.min_y() - body.max_y()).abs() <= velocity.y + speed.abs() + tuning.gravity
        });
        if lift.is_none_or(|(lift, speed)| {
            body.min_y() >= lift.max_y() && velocity.y > speed || velocity.y < Fixed::ZERO
        }) {
            self.dropping_through = None;
        }
        let drops = asks || is_near && self.dropping_through.is_some();
        world.actor_mut(id)?.rules.drop_through = drops;
        let ground = ledge.and_then(|_| world.contact(id, Side::Bottom));
        match (ledge, ground) {
            (_, Some(_)) => self.dropping_through = None,
            (Some(ledge), None) if asks => {
                // Leave it at least as fast as it falls away.
                if let Obstacle::Actor(lift) = ledge {
                    (velocity.y, self.dropping_through) =
                        (velocity.y.max(world.carried(lift).y), Some(lift));
                } else if is_stairs {
                    velocity.y = velocity.y.max(velocity.x.abs());
                }
                if tuning.drop_with_jump {
                    (self.buffer, self.coyote) = (0, 0);
                }
            }
            _ => {}
        }
        ground
    }

    /// Counts the grace periods down, and notes a press of the jump button.
    fn count_down(&mut self, tuning: &Tuning, pad: Pad) {
        for timer in [
            &mut self.coyote,
            &mut self.buffer,
            &mut self.steering_lock,
            &mut self.lift_memory,
        ] {
            *timer = timer.saturating_sub(1);
        }
        if pad.jump && !self.jump_held {
            self.buffer = tuning.jump_buffer.saturating_add(1);
        }
        self.jump_held = pad.jump;
    }

    /// Renews whatever comes of standing on something, or of being against a wall.
    fn take_hold(&mut self, carried: Vector, stands: bool, wall: Option<Side>, tuning: &Tuning) {
        if let Some(hold) = stands.then_some(Side::Bottom).or(wall) {
            (self.last_hold, self.coyote) = (Some(hold), tuning.coyote_time.saturating_add(1));
            (self.air_jumps_used, self.drift) = (0, Fixed::ZERO);
            self.dash.refill();
        }
        if stands || matches!(self.footing, Footing::Cling(_)) {
            (self.jumping, self.launched, self.steering_lock) = (false, false, 0);
        }
        let most = tuning.max_lift_speed.abs();
        let lift = vector(
            carried.x.clamp(-most, most),
            carried.y.clamp(-most, Fixed::ZERO),
        );
        if lift != Vector::zero() {
            (self.lift, self.lift_memory) = (lift, LIFT_MEMORY);
        } else if self.lift_memory == 0 {
            self.lift = lift;
        }
    }

    fn run(&self, speed: Fixed, grounded: bool, tuning: &Tuning, pad: Pad) -> Fixed {
        let steering = i32::from(pad.x.signum());
        let goal = tuning.run * steering;
        if grounded {
            return speed.approach(goal, tuning.ground_control);
        }
        let speed = speed - self.drift;
        let coasts = steering == 0 && (pad.coast || self.launched);
        let already_faster = steering == speed.signum() && speed.abs() > tuning.run;
        if coasts || already_faster || self.steering_lock > 0 {
            return speed + self.drift;
        }
        speed.approach(goal, tuning.air_control) + self.drift
    }

    fn jump(&mut self, velocity: Vector, tuning: &Tuning) -> Vector {
        self.dash.cancel();
        if self.coyote == 0 {
            (self.buffer, self.jumping) = (0, true);
            self.air_jumps_used += 1;
            return vector(velocity.x, -tuning.jump);
        }
        if tuning.keep_lift_speed {
            self.drift = self.lift.x;
        }
        let takeoff = match self.last_hold {
            Some(wall @ (Side::Left | Side::Right)) => {
                self.steering_lock = tuning.wall_jump_time;
                vector(tuning.wall_jump.x * -wall.sign(), -tuning.wall_jump.y)
            }
            _ => vector(velocity.x, -tuning.jump),
        };
        (self.coyote, self.buffer, self.lift_memory, self.jumping) = (0, 0, 0, true);
        takeoff + self.lift
    }

    fn fall(&self, speed: Fixed, tuning: &Tuning, pad: Pad) -> Fixed {
        let gravity = match (self.jumping, pad.jump) {
            (true, true) if speed.abs() < tuning.apex_speed => tuning.apex_gravity,
            (true, false) if speed < Fixed::ZERO => tuning.cut_gravity,
            _ => tuning.gravity,
        };
        let sliding = matches!(self.footing, Footing::Slide(_));
        (speed + gravity).min(if sliding {
            tuning.wall_slide
        } else {
            tuning.max_fall
        })
    }
}
