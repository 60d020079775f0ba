//! A slow, plain and exact account of collision that shares no code or method with the core.
//!
//! It knows no grid and polls nothing. The positions at which a body overlaps a thing are the
//! inside of a few half-planes; a move is a line, and is cut by those of every thing in turn.

use std::cmp::Ordering;

use warren::{
    Cell, Corner, CornerRule, Fixed, Gradient, Outcome, Point, Rect, Rules, Shape, Side, Vector,
    point, rect,
};

use crate::kit::{Sketch, TILES};

#[derive(Clone, Copy, Debug)]
pub struct Ratio(pub i128, pub i128);

const ZERO: Ratio = Ratio(0, 1);
const ONE: Ratio = Ratio(1, 1);

impl Ord for Ratio {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.0 * other.1).cmp(&(other.0 * self.1))
    }
}

impl PartialOrd for Ratio {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Ratio {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Ratio {}

pub fn bits(number: Fixed) -> i64 {
    number.to_bits().into()
}

/// Left, top, right and bottom.
pub fn edges(area: Rect) -> [i64; 4] {
    let (x, y) = (bits(area.origin.x), bits(area.origin.y));
    [x, y, x + bits(area.size.width), y + bits(area.size.height)]
}

/// A tile or an actor.
#[derive(Clone, Copy, Debug)]
pub struct Thing {
    /// The box around it.
    pub edges: [i64; 4],
    /// `Solid`, `OneWay` or `Sensor`: what it does, whatever its form.
    pub shape: Shape,
    pub surface: Option<Surface>,
    pub cell: Cell,
}

/// The sloping face of a thing.
#[derive(Clone, Copy, Debug)]
pub struct Surface {
    /// The way into the slope: 1 or −1 across, and 1, 2 or 4 times that down.
    pub normal: [i64; 2],
    /// Its two ends, at the thin side of the cell and the thick.
    pub foot: [i64; 2],
    pub tip: [i64; 2],
    /// Whether another slope's foot is at its tip.
    continued: bool,
}

impl Surface {
    fn new(cell: [i64; 4], corner: Corner, gradient: Gradient, piece: u8) -> Self {
        let ([left, top, right, bottom], pieces) = (cell, i64::from(gradient.pieces()));
        let (across, thin, thick) = match corner {
            Corner::BottomRight | Corner::TopRight => (1, left, right),
            _ => (-1, right, left),
        };
        let (down, base) = match corner {
            Corner::BottomLeft | Corner::BottomRight => (1, bottom),
            _ => (-1, top),
        };
        let level = |piece: i64| base - down * piece * (right - left) / pieces;
        Self {
            normal: [across, down * pieces],
            foot: [thin, level(piece.into())],
            tip: [thick, level(i64::from(piece) + 1)],
            continued: false,
        }
    }

    /// The corner of a body that would touch it.
    pub fn corner(&self, body: Rect) -> [i64; 2] {
        [0, 1].map(|axis| {
            edges(body)[if self.normal[axis] > 0 {
                axis + 2
            } else {
                axis
            }]
        })
    }

    /// Positive if that corner is past the surface.
    pub fn depth(&self, body: Rect) -> i64 {
        (0..2)
            .map(|axis| self.normal[axis] * (self.corner(body)[axis] - self.foot[axis]))
            .sum()
    }
}

/// When a line enters a thing, and by which faces.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub time: Ratio,
    pub by_x: bool,
    pub by_y: bool,
    pub by_surface: bool,
}

impl Thing {
    pub fn new(area: Rect, shape: Shape) -> Self {
        Self {
            edges: edges(area),
            shape,
            surface: None,
            cell: Cell::zero(),
        }
    }

    /// The body overlaps this just when `a × its move across + b × its move down < c` for each.
    fn half_planes(&self, area: Rect) -> [[i64; 3]; 5] {
        let ([left, top, right, bottom], body) = (self.edges, edges(area));
        let diagonal = match self.surface {
            Some(surface) => [-surface.normal[0], -surface.normal[1], surface.depth(area)],
            None => [0, 0, 1],
        };
        [
            [-1, 0, body[2] - left],
            [1, 0, right - body[0]],
            [0, -1, body[3] - top],
            [0, 1, bottom - body[1]],
            diagonal,
        ]
    }

    pub fn overlaps(&self, body: Rect) -> bool {
        self.half_planes(body).iter().all(|plane| plane[2] > 0)
    }

    pub fn is_wall(&self) -> bool {
        self.shape == Shape::Solid
    }

    /// When a body on its way `by` goes in, if that is from `since` to just before the end.
    pub fn entry(&self, body: Rect, by: Vector, since: Ratio) -> Option<Entry> {
        let (mut entry, mut exit) = (None::<Entry>, ONE);
        for [a, b, c] in self.half_planes(body) {
            let rate = a * bits(by.x) + b * bits(by.y);
            if c <= rate.min(0) {
                return None;
            } else if rate > 0 {
                exit = exit.min(Ratio(c.into(), rate.into()));
            } else if rate < 0 {
                let (time, by_x, by_y) = (Ratio((-c).into(), (-rate).into()), a != 0, b != 0);
                match &mut entry {
                    Some(last) if time < last.time => {}
                    Some(last) if time == last.time => {
                        last.by_x |= by_x;
                        last.by_y |= by_y;
                        last.by_surface |= by_x && by_y;
                    }
                    _ => {
                        entry = Some(Entry {
                            time,
                            by_x,
                            by_y,
                            by_surface: by_x && by_y,
                        })
                    }
                }
            }
        }
        entry.filter(|entry| since <= entry.time && entry.time < exit)
    }

    /// The entry, if it stops the body.
    pub fn stops(&self, body: Rect, by: Vector, since: Ratio, rules: Rules) -> Option<Entry> {
        let entry = self.entry(body, by, since)?;
        let stops = match self.shape {
            Shape::OneWay(side) if entry.by_surface => side != Side::Top || !rules.drop_through,
            Shape::OneWay(_) if self.surface.is_some_and(|surface| surface.continued) => false,
            Shape::OneWay(Side::Top) => entry.by_y && bits(by.y) > 0 && !rules.drop_through,
            Shape::OneWay(Side::Bottom) => entry.by_y && bits(by.y) < 0,
            Shape::OneWay(Side::Left) => entry.by_x && bits(by.x) > 0,
            Shape::OneWay(Side::Right) => entry.by_x && bits(by.x) < 0,
            _ => self.is_wall(),
        };
        stops.then_some(entry)
    }
}

/// Every tile of a map that means anything to a body with these rules.
pub fn things(sketch: &Sketch, rules: Rules) -> Vec<Thing> {
    let thing = |(index, &number): (usize, &u8)| {
        let tile = TILES[usize::from(number)];
        let cell = Cell::new(
            (index % sketch.columns) as i32,
            (index / sketch.columns) as i32,
        );
        let (whole, ledge) = ([0; 4], |corner| match corner {
            Corner::BottomLeft | Corner::BottomRight => Shape::OneWay(Side::Top),
            _ => Shape::OneWay(Side::Bottom),
        });
        let (shape, margins, slope) = match tile.shape {
            Shape::Empty => return None,
            Shape::Sensor {
                left,
                top,
                right,
                bottom,
            } => (tile.shape, [left, top, right, bottom], None),
            _ if tile.flags != 0 && tile.flags & rules.blocked_by == 0 => return None,
            Shape::SolidBox {
                left,
                top,
                right,
                bottom,
            } => (Shape::Solid, [left, top, right, bottom], None),
            Shape::OneWayBox {
                side,
                left,
                top,
                right,
                bottom,
            } => (Shape::OneWay(side), [left, top, right, bottom], None),
            Shape::Slope(corner) => (Shape::Solid, whole, Some((corner, Gradient::OneInOne, 0))),
            Shape::GentleSlope {
                corner,
                gradient,
                piece,
            } => (Shape::Solid, whole, Some((corner, gradient, piece))),
            Shape::OneWaySlope {
                corner,
                gradient,
                piece,
            } => (ledge(corner), whole, Some((corner, gradient, piece))),
            shape => (shape, whole, None),
        };
        let ([left, top, right, bottom], size) = (margins.map(i32::from), sketch.tile);
        let area = rect(
            cell.x * size + left,
            cell.y * size + top,
            size - left - right,
            size - top - bottom,
        );
        let mut thing = Thing::new(area.translate(sketch.origin.to_vector()), shape);
        if let Some((corner, gradient, piece)) = slope {
            let surface = Surface::new(thing.edges, corner, gradient, piece);
            thing.edges[if surface.normal[1] > 0 { 1 } else { 3 }] = surface.tip[1];
            thing.surface = Some(surface);
        }
        (size > left + right && size > top + bottom).then_some(Thing { cell, ..thing })
    };
    let mut things: Vec<Thing> = sketch
        .numbers
        .iter()
        .enumerate()
        .filter_map(thing)
        .collect();
    let surfaces: Vec<Surface> = things.iter().filter_map(|thing| thing.surface).collect();
    for surface in things.iter_mut().filter_map(|thing| thing.surface.as_mut()) {
        let faces = |surface: &Surface| surface.normal.map(i64::signum);
        surface.continued = surfaces
            .iter()
            .any(|next| next.foot == surface.tip && faces(next) == faces(surface));
    }
    things
}

pub fn is_inside(things: &[Thing], body: Rect) -> bool {
    things
        .iter()
        .any(|thing| thing.is_wall() && thing.overlaps(body))
}

/// The first instant at which anything stops a straight move.
pub fn first_stop(things: &[Thing], body: Rect, by: Vector, rules: Rules) -> Option<Ratio> {
    let stops = things
        .iter()
        .filter_map(|thing| thing.stops(body, by, ZERO, rules));
    stops.map(|entry| entry.time).min()
}

/// How far a move on one axis has got at a time, rounded toward its start.
pub fn share(by: Fixed, time: Ratio) -> Fixed {
    Fixed::from_bits((i128::from(by.to_bits()) * time.0 / time.1) as i32)
}

pub struct Journey {
    pub end: Point,
    pub outcome: Outcome,
    /// Each sensor entered on the way, and when.
    pub sensed: Vec<(Ratio, Cell)>,
}

/// A whole move among boxes. One clock runs throughout; a blocked axis stands still from then on.
pub fn journey(things: &[Thing], mut body: Rect, mut by: Vector, rules: Rules) -> Journey {
    let (mut now, mut blocked, mut corner) = (ZERO, [false; 2], false);
    let mut sensed = Vec::new();
    while now < ONE {
        let stops = things
            .iter()
            .filter_map(|thing| Some((thing.stops(body, by, now, rules)?, thing.shape)));
        let mut stops: Vec<_> = stops.collect();
        let next = stops
            .iter()
            .map(|(entry, _)| entry.time)
            .min()
            .unwrap_or(ONE);
        stops.retain(|(entry, _)| entry.time == next);
        for sensor in things
            .iter()
            .filter(|thing| matches!(thing.shape, Shape::Sensor { .. }))
        {
            let entry = sensor
                .entry(body, by, now)
                .filter(|entry| entry.time < next);
            sensed.extend(entry.map(|entry| (entry.time, sensor.cell)));
        }
        now = next;
        if stops.is_empty() {
            break;
        }
        let mut x = stops.iter().any(|(entry, _)| !entry.by_y);
        let mut y = stops.iter().any(|(entry, _)| !entry.by_x);
        corner = false;
        if !x && !y {
            let gate = stops
                .iter()
                .all(|(_, shape)| matches!(shape, Shape::OneWay(Side::Left | Side::Right)));
            (x, y, corner) = (gate || rules.corner == CornerRule::Stop, !gate, !gate);
        }
        if x {
            (body.origin.x, by.x, blocked[0]) =
                (body.origin.x + share(by.x, now), Fixed::ZERO, true);
        }
        if y {
            (body.origin.y, by.y, blocked[1]) =
                (body.origin.y + share(by.y, now), Fixed::ZERO, true);
        }
    }
    let outcome = match blocked {
        _ if corner => Outcome::Corner,
        [false, false] => Outcome::Free,
        [true, false] => Outcome::BlockedX,
        [false, true] => Outcome::BlockedY,
        [true, true] => Outcome::BlockedBoth,
    };
    Journey {
        end: point(body.origin.x + by.x, body.origin.y + by.y),
        outcome,
        sensed,
    }
}

pub const START: Ratio = ZERO;
