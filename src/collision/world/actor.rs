//! What an actor is, apart from where it is.

use crate::collision::fixed::Fixed;
use crate::collision::geometry::{Side, Sides, TileVector, Vector};
use crate::collision::sweep::rules::{Rules, Slopes};

/// What happens when one actor moves into another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Response {
    /// The mover stops flush, loses its speed on that axis and carries on along the other.
    Slide,
    /// As `Slide`, but both take the faster one's velocity on that axis, and then the mover's is
    /// multiplied by −[`bounce`](Actor::bounce).
    Bounce,
    /// The mover stops flush on both axes and loses all its speed.
    Stop,
    /// The mover pushes the other ahead of it, and so on down a chain, as far as there is room.
    Push,
    /// The mover passes through.
    Pass,
    /// The mover passes through, and the actor that was asked *about* is removed: a coin is
    /// collected, once, whichever of the two was moving.
    Collect,
}

impl Response {
    pub(super) const fn blocks(self) -> bool {
        !matches!(self, Self::Pass | Self::Collect)
    }
}

/// Whether an actor is moved by the world or moves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// It moves by its velocity and is stopped by tiles, solids and other bodies.
    Body,
    /// It is a wall to bodies and moves only when told, through tiles and other solids.
    Solid,
    /// A solid that is closed on this face only.
    OneWay(Side),
    /// A zone that blocks nothing, and that nothing pushes or carries. It reports each body or
    /// solid that [enters](crate::Event::Entered) and [leaves](crate::Event::Left) it. Like a
    /// solid, it moves only when told.
    Trigger,
}

/// How an actor behaves. Its box belongs to the [`World`](crate::World), which keeps it out of walls.
///
/// Start from one of the constants and change what differs:
///
/// ```
/// use warren::{Actor, Fixed};
///
/// let mut ball = Actor::CLASSIC.with_kind(2);
/// ball.bounce = Fixed::ratio(9, 10);
/// assert_eq!(ball.friction, Fixed::ratio(15, 100));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Actor {
    /// What it is, in the game's own numbering.
    pub kind: u16,
    /// A body, a solid or a trigger.
    pub role: Role,
    /// Pixels a step.
    pub velocity: Vector,
    /// Added to its velocity in y before each step. A body with gravity rides solids.
    pub gravity: Fixed,
    /// The share of its velocity that it loses each step.
    pub friction: Fixed,
    /// The share of its speed with which it comes back off what stops it.
    pub bounce: Fixed,
    /// What it does on meeting another body, if the [`Referee`](crate::Referee) does not say.
    pub response: Response,
    /// How it meets tiles and solids.
    pub rules: Rules,
    /// The layers that it is on. Two actors meet only if each is on a layer in the other's mask.
    pub layers: u16,
    /// The layers that it meets.
    pub mask: u16,
    /// The sides by which it holds on to a solid that they touch, and is carried.
    pub holds: Sides,
    /// Whether its own moves carry the bodies that ride or hold on to it, as a solid's do.
    pub carries: bool,
    /// Whether it is carried once when it stands on two solids that are moved by separate calls,
    /// as it is by one call to [`move_solids`](crate::World::move_solids). If they move 2 px and
    /// 3 px between its own moves, it then goes 3 px and not 5.
    pub carried_once: bool,
    /// Whether its meetings are reported. One of the two is enough; a collection always is.
    pub reports_meetings: bool,
    /// Whether being stopped by a tile or a solid is reported.
    pub reports_walls: bool,
    /// How many animation frames it has.
    pub frames: u8,
    /// Its place in them, which advances by one for each quarter tile of |dx| + |dy|.
    pub phase: Fixed,
    /// How many steps it has taken.
    pub age: u32,
}

impl Actor {
    /// A body that keeps its velocity, and slides along whatever it meets.
    pub const BODY: Self = Self {
        kind: 0,
        role: Role::Body,
        velocity: Vector::new(Fixed::ZERO, Fixed::ZERO),
        gravity: Fixed::ZERO,
        friction: Fixed::ZERO,
        bounce: Fixed::ZERO,
        response: Response::Slide,
        rules: Rules::DEFAULT,
        layers: 1,
        mask: u16::MAX,
        holds: Sides::NONE,
        carries: false,
        carried_once: false,
        reports_meetings: true,
        reports_walls: false,
        frames: 1,
        phase: Fixed::ZERO,
        age: 0,
    };

    /// The classic top-down actor: friction 0.15, bounce 0.3 and two frames.
    pub const CLASSIC: Self = Self {
        friction: Fixed::ratio(15, 100),
        bounce: Fixed::ratio(3, 10),
        response: Response::Bounce,
        rules: Rules::DEFAULT.with_slopes(Slopes::Deflect),
        frames: 2,
        ..Self::BODY
    };

    /// The classic actor's half-size in tiles: 0.4, so that it fits one-tile gaps.
    pub const CLASSIC_HALF_SIZE: TileVector =
        TileVector::new(Fixed::ratio(2, 5), Fixed::ratio(2, 5));

    /// A lift, a door or a piston.
    pub const SOLID: Self = Self {
        role: Role::Solid,
        ..Self::BODY
    };

    /// A doorway, a checkpoint or a bed of spikes.
    pub const TRIGGER: Self = Self {
        role: Role::Trigger,
        ..Self::BODY
    };

    /// This actor with another [`kind`](Self::kind).
    pub const fn with_kind(self, kind: u16) -> Self {
        Self { kind, ..self }
    }

    /// This actor with another [`role`](Self::role).
    pub const fn with_role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    /// This actor with another [`velocity`](Self::velocity).
    pub const fn with_velocity(self, velocity: Vector) -> Self {
        Self { velocity, ..self }
    }

    /// The animation frame to draw.
    pub const fn frame(&self) -> u8 {
        self.phase.floor() as u8
    }

    #[inline]
    pub(super) const fn is_body(&self) -> bool {
        matches!(self.role, Role::Body)
    }

    #[inline]
    pub(super) const fn shares_layers(&self, other: &Self) -> bool {
        self.mask & other.layers != 0 && other.mask & self.layers != 0
    }

    /// Whether this actor's `side` stops a body.
    pub(super) fn is_closed_to(&self, body: &Self, side: Side) -> bool {
        match self.role {
            Role::Body | Role::Solid => true,
            Role::OneWay(closed) => body.rules.stopped_by_one_way(closed, side.opposite()),
            Role::Trigger => false,
        }
    }

    pub(super) fn holds_by(&self, side: Side) -> bool {
        self.holds.contains(side) || side == Side::Bottom && self.gravity > Fixed::ZERO
    }

    #[inline]
    pub(super) fn speed_mut(&mut self, axis: usize) -> &mut Fixed {
        if axis == 0 {
            &mut self.velocity.x
        } else {
            &mut self.velocity.y
        }
    }

    /// Applies friction, and advances the animation and the age.
    #[inline]
    pub(super) fn end_step(&mut self, tile_size: i32) {
        if self.friction != Fixed::ZERO || self.frames > 1 {
            self.slow_and_animate(tile_size);
        }
        self.age = self.age.saturating_add(1);
    }

    #[cfg_attr(small_code, inline(never))]
    #[cfg_attr(not(small_code), inline)]
    fn slow_and_animate(&mut self, tile_size: i32) {
        if self.friction != Fixed::ZERO {
            self.velocity *= Fixed::ONE - self.friction;
        }
        if self.frames > 1 {
            let advance = (self.velocity.x.abs() + self.velocity.y.abs()) * 4 / tile_size;
            let phase = (self.phase + advance).to_bits();
            self.phase = Fixed::from_bits(phase.rem_euclid(i32::from(self.frames) << 16));
        }
    }
}

/// All that decides whether one actor is inside another as a trigger, apart from their boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TriggerFilter {
    pub is_trigger: bool,
    layers: u16,
    mask: u16,
}

impl TriggerFilter {
    #[inline]
    pub const fn of(actor: &Actor) -> Self {
        let is_trigger = matches!(actor.role, Role::Trigger);
        Self {
            is_trigger,
            layers: actor.layers,
            mask: actor.mask,
        }
    }

    /// Whether one of the two is a trigger that reports the other.
    pub const fn pairs_with(self, other: &Actor) -> bool {
        self.is_trigger != Self::of(other).is_trigger
            && self.mask & other.layers != 0
            && other.mask & self.layers != 0
    }
}
