//! An optional controller that turns a d-pad and a jump button into a body's velocity. It uses
//! only what [`World`] offers any game, so it can be copied and changed.

mod tuning;

pub use tuning::{Grip, Tuning};

use crate::{ActorId, Fixed, Rect, Role, Shape, Side, Sides, Slopes, TileStore, Vector};
use crate::{World, WorldError, vector};

/// For how many steps after a lift stops its speed can still be jumped with.
const LIFT_MEMORY: u8 = 4;

/// What the player asks of a [`Platformer`] in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pad {
    /// Negative for left, positive for right.
    pub x: i8,
    /// Negative climbs up; positive climbs down, and drops through one-way floors.
    pub y: i8,
    /// Whether the jump button is held.
    pub jump: bool,
    /// While this is held, pushing into a wall takes hold of it, until a jump or a push away.
    pub grab: bool,
    /// Keeps the body's speed in the air when nothing steers it, rather than braking.
    pub coast: bool,
}

impl Pad {
    /// A direction and a jump button.
    pub const fn new(x: i8, y: i8, jump: bool) -> Self {
        Self {
            x,
            y,
            jump,
            grab: false,
            coast: false,
        }
    }
}

/// What a [`Platformer`] is doing in this step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Footing {
    /// Rising or falling.
    #[default]
    Air,
    /// Standing or running.
    Ground,
    /// Leaving the ground or a wall.
    Jump,
    /// Sliding down the wall on this side.
    Slide(Side),
    /// Holding or climbing the wall on this side.
    Cling(Side),
}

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
    lift: Vector,
    lift_memory: u8,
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
            ..Self::new()
        };
    }

    /// Sets a body's velocity, [`Rules`](crate::Rules) and hold on solids for the coming step.
    pub fn steer<S: TileStore, const N: usize, const E: usize>(
        &mut self,
        world: &mut World<'_, S, N, E>,
        id: ActorId,
        tuning: &Tuning,
        pad: Pad,
    ) -> Result<Footing, WorldError> {
        let actor = world.actor_mut(id).ok_or(WorldError::NoSuchActor)?;
        if actor.role != Role::Body {
            return Err(WorldError::WrongRole);
        }
        let sides = Sides::from(Side::Top).with(Side::Left).with(Side::Right);
        let rules = actor
            .rules
            .with_slopes(Slopes::Walk)
            .with_drop_through(pad.y > 0);
        actor.rules = rules.with_nudge(tuning.corner_correction, sides);
        let mut velocity = actor.velocity;

        let grounded = velocity.y >= Fixed::ZERO && world.contact(id, Side::Bottom).is_some();
        let pushed = (pad.x != 0).then_some(if pad.x < 0 { Side::Left } else { Side::Right });
        let held = match self.footing {
            Footing::Cling(side) if pad.grab && pushed != Some(side.opposite()) => Some(side),
            _ => None,
        };
        let walls = Walls {
            world,
            id,
            grip: tuning.grip,
        };
        let wall = held
            .or(pushed)
            .filter(|&side| walls.beside(side, Fixed::ZERO).gripped);
        self.remember(world.carried(id), grounded, wall, tuning, pad);

        // A hop beside a wall is allowed most of its rise before the hands take hold.
        let can_grab = pad.grab && (held.is_some() || velocity.y >= -tuning.climb);
        self.footing = match wall {
            _ if self.buffer > 0 && self.coyote > 0 => Footing::Jump,
            Some(side) if can_grab && (!grounded || pad.y < 0) => Footing::Cling(side),
            _ if grounded => Footing::Ground,
            Some(side) if velocity.y > Fixed::ZERO => Footing::Slide(side),
            _ => Footing::Air,
        };
        let mut holds = Sides::from(Side::Bottom);
        if let Footing::Cling(side) = self.footing {
            holds = holds.with(side);
            velocity = walls.climb(side, pad.y, tuning.climb);
        } else {
            velocity.x = self.run(velocity.x, grounded, tuning, pad);
            if self.footing == Footing::Jump {
                velocity = self.jump(velocity, tuning);
            }
            velocity.y = self.fall(velocity.y, tuning, pad);
        }
        if let Some(actor) = world.actor_mut(id) {
            (actor.velocity, actor.holds) = (velocity, holds);
        }
        Ok(self.footing)
    }

    /// Counts the grace periods down, and starts afresh the ones that hold now.
    fn remember(
        &mut self,
        carried: Vector,
        grounded: bool,
        wall: Option<Side>,
        tuning: &Tuning,
        pad: Pad,
    ) {
        for timer in [
            &mut self.coyote,
            &mut self.buffer,
            &mut self.steering_lock,
            &mut self.lift_memory,
        ] {
            *timer = timer.saturating_sub(1);
        }
        if let Some(hold) = grounded.then_some(Side::Bottom).or(wall) {
            (self.last_hold, self.coyote) = (Some(hold), tuning.coyote_time.saturating_add(1));
        }
        if grounded || matches!(self.footing, Footing::Cling(_)) {
            (self.jumping, self.launched, self.steering_lock) = (false, false, 0);
        }
        if pad.jump && !self.jump_held {
            self.buffer = tuning.jump_buffer.saturating_add(1);
        }
        self.jump_held = pad.jump;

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
        let coasts = steering == 0 && (pad.coast || self.launched);
        let already_faster = steering == speed.signum() && speed.abs() > tuning.run;
        if coasts || already_faster || self.steering_lock > 0 {
            return speed;
        }
        speed.approach(goal, tuning.air_control)
    }

    fn jump(&mut self, velocity: Vector, tuning: &Tuning) -> Vector {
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

/// Feels for the walls beside one body.
struct Walls<'w, 'a, S, const N: usize, const E: usize> {
    world: &'w World<'a, S, N, E>,
    id: ActorId,
    grip: Grip,
}

#[derive(Default)]
struct Beside {
    wall: bool,
    gripped: bool,
}

impl<S: TileStore, const N: usize, const E: usize> Walls<'_, '_, S, N, E> {
    fn climb(&self, side: Side, direction: i8, speed: Fixed) -> Vector {
        if direction >= 0 {
            return vector(0, speed * i32::from(direction.signum()));
        }
        match self.beside(side, -speed) {
            // The wall goes on, but there is no more of it to hold.
            Beside {
                wall: true,
                gripped: false,
            } => Vector::zero(),
            // Leaning in lets the corner nudge take the body over the top, flush with it.
            _ => vector(speed / 2 * side.sign(), -speed),
        }
    }

    /// What would touch a side of the body if it were `lower` down.
    fn beside(&self, side: Side, lower: Fixed) -> Beside {
        let mut beside = Beside::default();
        let (Some(body), Some(actor)) = (self.world.rect(self.id), self.world.actor(self.id))
        else {
            return beside;
        };
        let least = Fixed::from_bits(1);
        let x = if side == Side::Left {
            body.min_x() - least
        } else {
            body.max_x()
        };
        let strip: Rect = crate::rect(x, body.min_y() + lower, least, body.height());
        let mut touch = |flags: u8, layers: u16| {
            beside.wall = true;
            beside.gripped |= match self.grip {
                Grip::Nothing => false,
                Grip::Everything => true,
                Grip::Only {
                    flags: these,
                    layers: those,
                } => flags & these != 0 || layers & those != 0,
            };
        };
        for tile in self.world.map().tiles_in(strip) {
            if tile.shape == Shape::Solid
                && (tile.flags == 0 || tile.flags & actor.rules.blocked_by != 0)
            {
                touch(tile.flags, 0);
            }
        }
        self.world.actors_in(strip, actor.mask, |other| {
            let solid = self
                .world
                .actor(other)
                .filter(|other| other.role == Role::Solid);
            if let Some(solid) = solid.filter(|solid| solid.mask & actor.layers != 0) {
                touch(0, solid.layers);
            }
        });
        beside
    }
}
