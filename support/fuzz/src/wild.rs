//! Makes the core's values out of a fuzzer's bytes: mostly small ones, so that things meet, and
//! sometimes ones at or past the limits.

use warren::{
    Actor, Cell, Corner, CornerRule, Fixed, Gradient, Grip, Pad, Point, Rect, Response, Role,
};
use warren::{MAX_MOVE, MAX_POSITION, MAX_SIZE, MAX_TILE_SIZE};
use warren::{Rules, Shape, Side, Sides, Slopes, Tile, Trap, Tuning, Vector, rect};

const SIDES: [Side; 4] = [Side::Left, Side::Right, Side::Top, Side::Bottom];

/// The bytes that are left. Once they run out, zeros follow.
pub struct Wild<'a>(pub &'a [u8]);

impl Wild<'_> {
    pub fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    pub fn flag(&mut self) -> bool {
        self.byte() & 1 == 1
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[usize::from(self.byte()) % choices.len()]
    }

    pub fn whole(&mut self) -> i32 {
        match self.byte() {
            small @ ..240 => i32::from(small % 20),
            240..248 => self.pick(&[i32::MIN, -1, 255, 256, 257, 65_535, i32::MAX]),
            _ => i32::from_le_bytes([(); 4].map(|()| self.byte())),
        }
    }

    pub fn fixed(&mut self) -> Fixed {
        let limits = [MAX_POSITION, MAX_MOVE, MAX_SIZE, MAX_TILE_SIZE, 32_768, 0];
        match self.byte() {
            small @ ..192 => Fixed::new(i32::from(small % 48) - 12),
            192..224 => Fixed::ratio(self.byte().cast_signed().into(), 7),
            224..248 => {
                let limit = Fixed::new(self.pick(&limits) * self.pick(&[1, -1]));
                limit + Fixed::from_bits(self.pick(&[0, 1, -1, 8 << 16, -8 << 16]))
            }
            _ => Fixed::from_bits(i32::from_le_bytes([(); 4].map(|()| self.byte()))),
        }
    }

    pub fn vector(&mut self) -> Vector {
        Vector::new(self.fixed(), self.fixed())
    }

    pub fn point(&mut self) -> Point {
        self.vector().to_point()
    }

    pub fn rect(&mut self) -> Rect {
        rect(self.fixed(), self.fixed(), self.fixed(), self.fixed())
    }

    /// A box of at most 16 tiles a side. A sweep's work is its size times its length, in tiles, so
    /// the biggest boxes are left to maps with big tiles.
    pub fn body(&mut self, tile_size: i32) -> Rect {
        let (body, most) = (self.rect(), Fixed::new(16 * tile_size));
        let (width, height) = (body.width().min(most), body.height().min(most));
        rect(body.origin.x, body.origin.y, width, height)
    }

    pub fn cell(&mut self) -> Cell {
        Cell::new(self.whole(), self.whole())
    }

    pub fn side(&mut self) -> Side {
        self.pick(&SIDES)
    }

    fn sides(&mut self) -> Sides {
        let bits = self.byte();
        let chosen = (0..4).filter(|bit| bits >> bit & 1 == 1);
        chosen.fold(Sides::NONE, |sides, bit| sides.with(SIDES[bit]))
    }

    pub fn trap(&mut self) -> Trap {
        self.pick(&[Trap::Jam, Trap::Crush])
    }

    pub fn tile(&mut self) -> Tile {
        use Corner::{BottomLeft, BottomRight, TopLeft, TopRight};
        use Gradient::{OneInFour, OneInOne, OneInTwo};
        let corner = self.pick(&[TopLeft, TopRight, BottomLeft, BottomRight]);
        let (gradient, piece) = (self.pick(&[OneInOne, OneInTwo, OneInFour]), self.byte() % 5);
        let [left, top, right, bottom] = [(); 4].map(|()| self.whole() as u8);
        let side = self.side();
        let shape = match self.byte() % 9 {
            0 => Shape::Empty,
            1 => Shape::Solid,
            2 => Shape::OneWay(side),
            3 => Shape::Slope(corner),
            4 => Shape::GentleSlope {
                corner,
                gradient,
                piece,
            },
            5 => Shape::OneWaySlope {
                corner,
                gradient,
                piece,
            },
            6 => Shape::SolidBox {
                left,
                top,
                right,
                bottom,
            },
            7 => Shape::OneWayBox {
                side,
                left,
                top,
                right,
                bottom,
            },
            _ => Shape::Sensor {
                left,
                top,
                right,
                bottom,
            },
        };
        Tile::new(shape).with_flags(self.byte() % 4)
    }

    pub fn rules(&mut self) -> Rules {
        Rules::DEFAULT
            .with_blocked_by(!self.byte())
            .with_corner(self.pick(&[CornerRule::Land, CornerRule::Stop]))
            .with_slopes(self.pick(&[Slopes::Ground, Slopes::Walk, Slopes::Deflect]))
            .with_drop_through(self.flag())
            .with_nudge(self.whole() as u8, self.sides())
    }

    pub fn preset(&mut self) -> Actor {
        let ledge = Actor::SOLID.with_role(Role::OneWay(self.side()));
        self.pick(&[
            Actor::BODY,
            Actor::SOLID,
            Actor::CLASSIC,
            Actor::TRIGGER,
            ledge,
        ])
    }

    /// Changes one thing about an actor.
    pub fn alter(&mut self, actor: &mut Actor) {
        use Response::{Bounce, Collect, Pass, Push, Slide, Stop};
        match self.byte() % 13 {
            0 => actor.velocity = self.vector(),
            1 => actor.gravity = self.fixed(),
            2 => actor.friction = self.fixed(),
            3 => actor.bounce = self.fixed(),
            4 => actor.response = self.pick(&[Slide, Bounce, Stop, Push, Pass, Collect]),
            5 => actor.rules = self.rules(),
            6 => (actor.layers, actor.mask) = (self.whole() as u16, self.whole() as u16),
            7 => actor.holds = self.sides(),
            8 => (actor.reports_meetings, actor.reports_walls) = (self.flag(), self.flag()),
            9 => (actor.frames, actor.phase) = (self.byte(), self.fixed()),
            10 => (actor.age, actor.kind) = (self.whole() as u32, self.byte().into()),
            11 => (actor.carries, actor.carried_once) = (self.flag(), self.flag()),
            _ => actor.role = self.preset().role,
        }
    }

    /// Changes one thing about a tuning.
    pub fn retune(&mut self, tuning: &mut Tuning) {
        let (flags, layers) = (self.byte(), self.byte().into());
        match self.byte() % 23 {
            0 => tuning.run = self.fixed(),
            1 => tuning.ground_control = self.fixed(),
            2 => tuning.air_control = self.fixed(),
            3 => tuning.gravity = self.fixed(),
            4 => tuning.cut_gravity = self.fixed(),
            5 => tuning.apex_gravity = self.fixed(),
            6 => tuning.apex_speed = self.fixed(),
            7 => tuning.max_fall = self.fixed(),
            8 => tuning.jump = self.fixed(),
            9 => tuning.wall_slide = self.fixed(),
            10 => tuning.climb = self.fixed(),
            11 => tuning.max_lift_speed = self.fixed(),
            12 => tuning.wall_jump = self.vector(),
            13 => tuning.coyote_time = self.byte(),
            14 => tuning.jump_buffer = self.byte(),
            15 => tuning.corner_correction = self.byte(),
            16 => tuning.wall_jump_time = self.byte(),
            17 => tuning.ladder_flags = flags,
            18 => tuning.air_jumps = self.byte(),
            19 => tuning.dash = self.fixed(),
            20 => (tuning.dash_time, tuning.dash_cooldown) = (self.byte(), self.byte()),
            21 => (tuning.drop_with_jump, tuning.keep_lift_speed) = (self.flag(), self.flag()),
            _ => {
                let only = Grip::Only { flags, layers };
                tuning.grip = self.pick(&[Grip::Nothing, Grip::Everything, only]);
            }
        }
    }

    pub fn pad(&mut self) -> Pad {
        let ways = [0, 1, -1, i8::MAX, i8::MIN];
        let mut pad = Pad::new(self.pick(&ways), self.pick(&ways), self.flag());
        (pad.grab, pad.coast, pad.dash) = (self.flag(), self.flag(), self.flag());
        pad
    }
}
