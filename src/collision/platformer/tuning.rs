//! The numbers that decide how a platformer feels.

use crate::collision::fixed::Fixed;
use crate::collision::geometry::Vector;

/// Which walls can be slid down, grabbed and jumped off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Grip {
    /// None of them.
    Nothing,
    /// Every solid tile and solid.
    Everything,
    /// Only some.
    Only {
        /// Solid tiles with one of these flags.
        flags: u8,
        /// Solids on one of these layers.
        layers: u16,
    },
}

/// How a [`Platformer`](crate::Platformer) moves. Speeds are pixels a step, accelerations are
/// pixels a step each step, and times are steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Tuning {
    /// Top running speed.
    pub run: Fixed,
    /// How quickly it starts, stops and turns on the ground.
    pub ground_control: Fixed,
    /// How quickly it does so in the air.
    pub air_control: Fixed,
    /// Downward acceleration.
    pub gravity: Fixed,
    /// Gravity while still rising from a jump whose button has been let go.
    pub cut_gravity: Fixed,
    /// Gravity near the top of a jump whose button is held.
    pub apex_gravity: Fixed,
    /// It is near the top while its vertical speed is under this.
    pub apex_speed: Fixed,
    /// Top falling speed.
    pub max_fall: Fixed,
    /// Upward speed at the start of a jump.
    pub jump: Fixed,
    /// For how long after leaving the ground, or a wall, a jump still works.
    pub coyote_time: u8,
    /// How long before it can jump a press is still honoured.
    pub jump_buffer: u8,
    /// Pixels by which it is eased round a ceiling's corner or up onto a ledge.
    pub corner_correction: u8,
    /// Which walls it can use.
    pub grip: Grip,
    /// Top falling speed while it presses against such a wall.
    pub wall_slide: Fixed,
    /// Climbing speed, on walls and ladders.
    pub climb: Fixed,
    /// Speed away from the wall, and upward, at the start of a wall jump.
    pub wall_jump: Vector,
    /// For how long after a wall jump steering is ignored.
    pub wall_jump_time: u8,
    /// The most speed, on each axis, that a jump takes from a lift.
    pub max_lift_speed: Fixed,
    /// Whether a jump keeps a lift's sideways speed until it lands, so that a jump straight up
    /// comes down on the lift. Otherwise that speed is braked like any other.
    pub keep_lift_speed: bool,
    /// Tiles with one of these flags are ladders. Give them the shape `Empty`, and the top one
    /// `OneWay(Side::Top)` so that it can be stood on. 0 is off.
    pub ladder_flags: u8,
    /// How many more times it can jump before it lands.
    pub air_jumps: u8,
    /// The speed of a dash. 0 is off. It can dash once before it lands or holds on to something.
    pub dash: Fixed,
    /// How long a dash lasts.
    pub dash_time: u8,
    /// How long after one dash ends the next can begin.
    pub dash_cooldown: u8,
    /// Whether it takes Down and jump together to drop through a ledge, and not Down alone.
    pub drop_with_jump: bool,
}

impl Tuning {
    /// For a body of about 16 px at 50 steps a second. It jumps 33 px high and 51 px far.
    pub const DEFAULT: Self = Self {
        run: Fixed::ratio(7, 4),
        ground_control: Fixed::ratio(7, 16),
        air_control: Fixed::ratio(1, 4),
        gravity: Fixed::ratio(13, 32),
        cut_gravity: Fixed::ratio(7, 8),
        apex_gravity: Fixed::ratio(7, 32),
        apex_speed: Fixed::ratio(3, 4),
        max_fall: Fixed::new(6),
        jump: Fixed::ratio(43, 8),
        coyote_time: 5,
        jump_buffer: 4,
        corner_correction: 4,
        grip: Grip::Everything,
        wall_slide: Fixed::ratio(3, 2),
        climb: Fixed::ratio(5, 4),
        wall_jump: Vector::new(Fixed::ratio(9, 4), Fixed::ratio(43, 8)),
        wall_jump_time: 8,
        max_lift_speed: Fixed::new(4),
        keep_lift_speed: false,
        ladder_flags: 0,
        air_jumps: 0,
        dash: Fixed::ZERO,
        dash_time: 8,
        dash_cooldown: 10,
        drop_with_jump: false,
    };
}

impl Default for Tuning {
    fn default() -> Self {
        Self::DEFAULT
    }
}
