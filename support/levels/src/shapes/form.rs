//! A [`Shape`] as two independent parts: what it does to a body, and what part of its cell it
//! covers. An editor usually gives them separately, one as a tag and the other as a drawing.

use warren::pack::Flips;
use warren::{Corner, Gradient, Shape, Side};

use crate::geometry::{self, Polygon};

/// What a shape does to a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    Open,
    Sensor,
    OneWay(Side),
    Solid,
}

impl Effect {
    pub fn blocks(self) -> bool {
        matches!(self, Self::OneWay(_) | Self::Solid)
    }

    pub fn flipped(self, flips: Flips) -> Self {
        match self {
            Self::OneWay(side) => Self::OneWay(turn_side(side, flips)),
            _ => self,
        }
    }
}

/// The part of its cell that a shape covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    /// The cell less these margins, in pixels: left, top, right and bottom.
    Box([u8; 4]),
    /// One tile of a slope that rises by one tile over `length` tiles. `piece` counts from its
    /// thin end, and `corner` is the one that is solid.
    Slope {
        corner: Corner,
        length: u8,
        piece: u8,
    },
}

/// The order of a box's margins.
const MARGINS: [Side; 4] = [Side::Left, Side::Top, Side::Right, Side::Bottom];

const CORNERS: [(Corner, [Side; 2]); 4] = [
    (Corner::TopLeft, [Side::Top, Side::Left]),
    (Corner::TopRight, [Side::Top, Side::Right]),
    (Corner::BottomLeft, [Side::Bottom, Side::Left]),
    (Corner::BottomRight, [Side::Bottom, Side::Right]),
];

const GRADIENTS: [(u8, Gradient); 3] = [
    (1, Gradient::OneInOne),
    (2, Gradient::OneInTwo),
    (4, Gradient::OneInFour),
];

impl Form {
    pub const FULL: Self = Self::Box([0; 4]);

    /// Every slope that the core has.
    pub fn slopes() -> impl Iterator<Item = Self> {
        let pieces = GRADIENTS.into_iter();
        let pieces = pieces.flat_map(|(length, _)| (0..length).map(move |piece| (length, piece)));
        pieces.flat_map(|(length, piece)| {
            CORNERS.map(|(corner, _)| Self::Slope {
                corner,
                length,
                piece,
            })
        })
    }

    /// The same form, flipped. A gentle slope that is flipped diagonally is steeper than the core
    /// supports, and gives `None`.
    pub fn flipped(self, flips: Flips) -> Option<Self> {
        match self {
            Self::Box(margins) => Some(Self::Box(MARGINS.map(|to| {
                let from = MARGINS
                    .iter()
                    .position(|&side| turn_side(side, flips) == to);
                from.map_or(0, |from| margins[from])
            }))),
            Self::Slope { length: 2.., .. } if flips.diagonal => None,
            Self::Slope {
                corner,
                length,
                piece,
            } => {
                let turned = sides_of(corner).map(|side| turn_side(side, flips));
                let holds_both = |sides: &[Side; 2]| turned.iter().all(|side| sides.contains(side));
                let &(corner, _) = CORNERS.iter().find(|(_, sides)| holds_both(sides))?;
                Some(Self::Slope {
                    corner,
                    length,
                    piece,
                })
            }
        }
    }

    /// Its outline in a cell of `size` pixels.
    pub fn polygon(self, size: f64) -> Polygon {
        match self {
            Self::Box(margins) => {
                let [left, top, right, bottom] = margins.map(f64::from);
                let [right, bottom] = [(size - right).max(left), (size - bottom).max(top)];
                geometry::rectangle([left, top, right, bottom])
            }
            Self::Slope {
                corner,
                length,
                piece,
            } => {
                let surface = |end: u8| size - size * f64::from(piece + end) / f64::from(length);
                let floor_rising_right = [
                    [0.0, surface(0)],
                    [size, surface(1)],
                    [size, size],
                    [0.0, size],
                ];
                let mirror = |point| geometry::flip(point, [size; 2], mirror_of(corner));
                floor_rising_right.map(mirror).into()
            }
        }
    }

    /// Where it starts and ends along the line at height `y`, in a cell of `size` pixels.
    pub fn span(self, y: f64, size: f64) -> [f64; 2] {
        match self {
            Self::Box(margins) => {
                let [left, top, right, bottom] = margins.map(f64::from);
                let inside = (top..size - bottom).contains(&y);
                [left, if inside { size - right } else { left }]
            }
            Self::Slope {
                corner,
                length,
                piece,
            } => {
                let mirror = mirror_of(corner);
                let height = if mirror.vertical { y } else { size - y };
                let gap = (height * f64::from(length) - size * f64::from(piece)).clamp(0.0, size);
                match mirror.horizontal {
                    true => [0.0, size - gap],
                    false => [gap, size],
                }
            }
        }
    }
}

fn sides_of(corner: Corner) -> [Side; 2] {
    CORNERS[corner as usize].1
}

/// The flips that take the bottom right corner to this one.
fn mirror_of(corner: Corner) -> Flips {
    let [vertical, horizontal] = sides_of(corner);
    Flips {
        horizontal: horizontal == Side::Left,
        vertical: vertical == Side::Top,
        diagonal: false,
    }
}

/// The plainest shape with this effect and form. A sensor can only be a box.
pub fn compose(effect: Effect, form: Form) -> Shape {
    match (effect, form) {
        (Effect::Open, _) => Shape::Empty,
        (Effect::Solid, Form::FULL) => Shape::Solid,
        (Effect::OneWay(side), Form::Box(margins)) if is_whole_face(side, margins) => {
            Shape::OneWay(side)
        }
        (_, Form::Box([left, top, right, bottom])) => match effect {
            Effect::OneWay(side) => Shape::OneWayBox {
                side,
                left,
                top,
                right,
                bottom,
            },
            Effect::Solid => Shape::SolidBox {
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
        },
        (Effect::Sensor, Form::Slope { .. }) => compose(effect, Form::FULL),
        (
            _,
            Form::Slope {
                corner,
                length,
                piece,
            },
        ) => {
            let gradient = GRADIENTS.iter().find(|&&(own, _)| own == length);
            let gradient = gradient.map_or(Gradient::OneInOne, |&(_, gradient)| gradient);
            match effect {
                Effect::Solid if length == 1 => Shape::Slope(corner),
                Effect::Solid => Shape::GentleSlope {
                    corner,
                    gradient,
                    piece,
                },
                _ => Shape::OneWaySlope {
                    corner,
                    gradient,
                    piece,
                },
            }
        }
    }
}

/// Whether a box has all of one side of its cell. Only that face of a one-way box blocks, so its
/// thickness makes no difference.
fn is_whole_face(face: Side, margins: [u8; 4]) -> bool {
    let mut margins = MARGINS.into_iter().zip(margins);
    margins.all(|(side, margin)| margin == 0 || side == face.opposite())
}

/// The opposite of [`compose`].
pub fn split(shape: Shape) -> (Effect, Form) {
    let slope = |corner, gradient, piece| {
        let length = GRADIENTS.iter().find(|&&(_, own)| own == gradient);
        Form::Slope {
            corner,
            length: length.map_or(1, |&(length, _)| length),
            piece,
        }
    };
    match shape {
        Shape::Solid => (Effect::Solid, Form::FULL),
        Shape::OneWay(side) => (Effect::OneWay(side), Form::FULL),
        Shape::Slope(corner) => (Effect::Solid, slope(corner, Gradient::OneInOne, 0)),
        Shape::Sensor {
            left,
            top,
            right,
            bottom,
        } => (Effect::Sensor, Form::Box([left, top, right, bottom])),
        Shape::SolidBox {
            left,
            top,
            right,
            bottom,
        } => (Effect::Solid, Form::Box([left, top, right, bottom])),
        Shape::OneWayBox {
            side,
            left,
            top,
            right,
            bottom,
        } => (Effect::OneWay(side), Form::Box([left, top, right, bottom])),
        Shape::GentleSlope {
            corner,
            gradient,
            piece,
        } => (Effect::Solid, slope(corner, gradient, piece)),
        Shape::OneWaySlope {
            corner,
            gradient,
            piece,
        } => {
            let face = sides_of(corner)[0].opposite();
            (Effect::OneWay(face), slope(corner, gradient, piece))
        }
        _ => (Effect::Open, Form::FULL),
    }
}

pub fn blocks(shape: Shape) -> bool {
    split(shape).0.blocks()
}

/// Where a side of a picture ends up when the picture is flipped.
pub fn turn_side(side: Side, flips: Flips) -> Side {
    let side = match side {
        _ if !flips.diagonal => side,
        Side::Left => Side::Top,
        Side::Top => Side::Left,
        Side::Right => Side::Bottom,
        Side::Bottom => Side::Right,
    };
    let mirrored = match side {
        Side::Left | Side::Right => flips.horizontal,
        Side::Top | Side::Bottom => flips.vertical,
    };
    if mirrored { side.opposite() } else { side }
}

/// A shape flipped with its picture. One that cannot be flipped that way is left as it is.
pub fn turn(shape: Shape, flips: Flips) -> Shape {
    let (effect, form) = split(shape);
    (form.flipped(flips)).map_or(shape, |form| compose(effect.flipped(flips), form))
}
