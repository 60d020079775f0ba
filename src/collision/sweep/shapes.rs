//! When a moving box reaches an actor, or a tile that does not simply fill its cell.
//!
//! Every such thing is a [`Collider`]: a box, perhaps cut by a slope, perhaps closed on one side
//! only. [`TileMap::collider`] turns each tile shape into one.

use core::cmp::Ordering;

use super::leg::{Face, Hit, Incline, Leg, Time};
use super::outcome::Obstacle;
use super::rules::Rules;
use crate::collision::bounds::{Bounds, Pair, X, Y, to_pair, to_point};
use crate::collision::geometry::{Cell, Side};
use crate::collision::map::TileMap;
use crate::collision::store::TileStore;
use crate::collision::tile::{Corner, Gradient, Shape, TileAt};

/// The geometry of something that blocks.
#[derive(Clone, Copy)]
pub struct Collider {
    pub bounds: Bounds,
    /// The line that cuts the box. It goes through the slope's *tip*: the corner of the box that is
    /// the top of a floor's thick end, or the bottom of a ceiling's.
    pub incline: Option<Incline>,
    /// The only side that blocks, if it is one-way.
    pub closed: Option<Side>,
}

impl Collider {
    pub const fn of_box(bounds: Bounds, closed: Option<Side>) -> Self {
        Self {
            bounds,
            incline: None,
            closed,
        }
    }

    /// When and where this stops a leg.
    #[inline(always)]
    pub fn stops(&self, leg: &Leg, rules: &Rules) -> Option<(Time, Face)> {
        let (time, face) = match self.incline {
            Some(incline) => leg.enters_slope(&self.bounds, incline)?,
            None => leg.enters(&self.bounds)?,
        };
        let Some(closed) = self.closed else {
            return Some((time, face));
        };
        let axis = closed.axis() as usize;
        let (face, side) = match face {
            Face::Slope(_) => (face, closed.opposite()),
            Face::Corner if axis == X => (Face::GateCorner, leg.side(X)),
            _ => (face, leg.side(face.axis())),
        };
        rules
            .stopped_by_one_way(closed, side)
            .then_some((time, face))
    }

    /// Whether a body is inside it. Nothing is ever inside a one-way thing.
    pub fn overlaps(&self, body: &Bounds) -> bool {
        let past_surface = |incline: Incline| incline.depth(body, &self.bounds) > 0;
        self.closed.is_none() && self.bounds.overlaps(body) && self.incline.is_none_or(past_surface)
    }

    /// How far a body that is inside it must go in the direction of `sign` to be out.
    pub fn way_out(&self, body: &Bounds, axis: usize, sign: i32) -> i32 {
        let past = body.way_past(axis, sign, &self.bounds);
        match self.incline {
            Some(incline) if incline.corner.signs()[axis] != sign => {
                let depth = incline.depth(body, &self.bounds) as u32;
                past.min(depth.div_ceil(if axis == X { 1 } else { incline.run.into() }) as i32)
            }
            _ => past,
        }
    }
}

impl Incline {
    /// How far a body's corner is past the surface, measured in x. A body rests on the slope when
    /// this is 0, or so little below 0 that one more bit in y would take it inside.
    #[inline]
    pub fn depth(self, body: &Bounds, slope: &Bounds) -> i64 {
        let into = |axis: usize| -i64::from(body.gap(axis, self.corner.signs()[axis], slope));
        into(X) + i64::from(self.run) * into(Y) - i64::from(slope.size(X))
    }
}

impl Leg {
    /// When and by which face the body enters a box. `None` if it misses, only grazes, overlaps
    /// it already, or reaches it no sooner than the leg's end.
    #[inline(always)]
    pub fn enters(&self, other: &Bounds) -> Option<(Time, Face)> {
        // On each axis: the speed, the distance until it overlaps, and until it no longer does.
        let reach = |axis: usize| {
            let (low, high) = (
                other.min[axis] - self.body.max[axis],
                other.max[axis] - self.body.min[axis],
            );
            let by = self.by[axis];
            let (speed, gap, past) = if by > 0 {
                (by, low, high)
            } else {
                (-by, -high, -low)
            };
            (gap < speed && past > 0).then_some((speed, gap, past))
        };
        let ((speed_x, gap_x, past_x), (speed_y, gap_y, past_y)) = (reach(X)?, reach(Y)?);
        // The body enters when it overlaps on both axes, so the later one decides.
        let (x, y) = (|gap| Time::new(gap, speed_x), |gap| Time::new(gap, speed_y));
        let order = match (gap_x < 0, gap_y < 0) {
            (true, true) => return None,
            (false, true) => Ordering::Greater,
            (true, false) => Ordering::Less,
            (false, false) => x(gap_x).cmp(&y(gap_y)),
        };
        match order {
            Ordering::Greater => (x(gap_x) < y(past_y)).then_some((x(gap_x), Face::X)),
            Ordering::Less => (y(gap_y) < x(past_x)).then_some((y(gap_y), Face::Y)),
            Ordering::Equal => Some((y(gap_y), Face::Corner)),
        }
    }

    /// [`enters`](Self::enters) for the part of a box that is past an incline.
    fn enters_slope(&self, bounds: &Bounds, incline: Incline) -> Option<(Time, Face)> {
        let into = |axis: usize| i64::from(incline.corner.signs()[axis] * self.by[axis]);
        let depth = incline.depth(&self.body, bounds);
        let closing = into(X) + i64::from(incline.run) * into(Y);
        if !self.body.overlaps(bounds) {
            let (time, face) = self.enters(bounds)?;
            // Past the surface as it enters the box: it has met a flat side.
            if depth * i64::from(time.speed) + closing * i64::from(time.distance) > 0 {
                return Some((time, face));
            }
        }
        let still_in_box = |axis: usize| {
            let past = self.body.way_past(axis, self.by[axis], bounds);
            i64::from(past) * closing > -depth * i64::from(self.by[axis].abs())
        };
        let (distance, speed) = (-depth as u32, closing as u32);
        ((0..closing).contains(&-depth) && still_in_box(X) && still_in_box(Y))
            .then_some((Time { distance, speed }, Face::Slope(incline)))
    }
}

impl<S: TileStore> TileMap<'_, S> {
    /// What a tile is to a body that is blocked by `flags`.
    #[inline(always)]
    pub(crate) fn collider(&self, tile: &TileAt, flags: u8) -> Option<Collider> {
        let part =
            |margins, closed| Some(Collider::of_box(self.box_within(tile, margins)?, closed));
        let slope = |corner, gradient, piece| self.slope_piece(tile, corner, gradient, piece);
        match tile.shape {
            _ if !tile.blocks(flags) => None,
            Shape::Empty | Shape::Sensor { .. } => None,
            Shape::Solid => Some(Collider::of_box(self.cell_bounds(tile), None)),
            Shape::OneWay(side) => Some(Collider::of_box(self.cell_bounds(tile), Some(side))),
            Shape::SolidBox {
                left,
                top,
                right,
                bottom,
            } => part([left, top, right, bottom], None),
            Shape::OneWayBox {
                side,
                left,
                top,
                right,
                bottom,
            } => part([left, top, right, bottom], Some(side)),
            Shape::Slope(corner) => Some(slope(corner, Gradient::OneInOne, 0)),
            Shape::GentleSlope {
                corner,
                gradient,
                piece,
            } => Some(slope(corner, gradient, piece)),
            Shape::OneWaySlope {
                corner,
                gradient,
                piece,
            } => Some(Collider {
                closed: Some(Side::facing(Y, -corner.signs()[Y])),
                ..slope(corner, gradient, piece)
            }),
        }
    }

    /// The slope at a point, if it is solid toward `corner`.
    #[inline(always)]
    pub(crate) fn slope_at(
        &self,
        point: Pair,
        corner: Corner,
        rules: &Rules,
    ) -> Option<(Bounds, Incline)> {
        if let Shape::Empty | Shape::Solid = self.get_tile_at(to_point(point)).shape {
            return None;
        }
        let collider = self.collider_at(point, rules)?.1;
        let incline = collider.incline.filter(|it| it.corner == corner)?;
        Some((collider.bounds, incline))
    }

    /// The cell and the collider at a point. Looking the point up again here keeps the usual
    /// lookup, which finds no shape, from working out more than the tile's number.
    #[inline(always)]
    fn collider_at(&self, point: Pair, rules: &Rules) -> Option<(Cell, Collider)> {
        let tile = self.get_tile_at(to_point(point));
        Some((tile.cell, self.collider(&tile, rules.blocked_by)?))
    }

    /// Whether the tile at a polled point is in a leg's way. If it is the first so far, it is put in `first`.
    #[inline(never)]
    pub(super) fn meet_shape(
        &self,
        leg: &Leg,
        point: Pair,
        rules: &Rules,
        first: &mut Option<Hit>,
    ) -> bool {
        let Some((cell, collider)) = self.collider_at(point, rules) else {
            return false;
        };
        let met = collider.stops(leg, rules);
        let met = met.filter(|(_, face)| {
            matches!(face, Face::Slope(_)) || !self.is_mid_stairs(&collider, rules)
        });
        met.is_some_and(|met| {
            Hit::keep_first(first, met, Obstacle::Tile(cell));
            true
        })
    }

    /// Whether this is a piece of one-way slope that another piece continues. Its tip then holds
    /// nothing, or a body that is passing through the stairs would catch on it.
    fn is_mid_stairs(&self, collider: &Collider, rules: &Rules) -> bool {
        let (Some(Incline { corner, .. }), Some(_)) = (collider.incline, collider.closed) else {
            return false;
        };
        let Bounds { min, max } = collider.bounds;
        let x = if corner.signs()[X] > 0 {
            max[X]
        } else {
            min[X] - 1
        };
        let y = if corner.signs()[Y] > 0 {
            min[Y] - 1
        } else {
            max[Y]
        };
        // Put the smallest box just past the tip, on the solid side of its height. If the surface
        // goes on unbroken in the next cell, that box is exactly one bit deep in it.
        let beyond = Bounds {
            min: [x, y],
            max: [x + 1, y + 1],
        };
        let next = self.slope_at(beyond.min, corner, rules);
        next.is_some_and(|(bounds, incline)| incline.depth(&beyond, &bounds) == 1)
    }

    #[inline(always)]
    fn cell_bounds(&self, tile: &TileAt) -> Bounds {
        let min = to_pair(tile.origin.to_vector());
        Bounds {
            min,
            max: [min[X] + self.pitch(), min[Y] + self.pitch()],
        }
    }

    /// A tile's cell less margins of whole pixels on its left, top, right and bottom.
    pub(crate) fn box_within(&self, tile: &TileAt, margins: [u8; 4]) -> Option<Bounds> {
        let Bounds { min, max } = self.cell_bounds(tile);
        let [left, top, right, bottom] = margins.map(|pixels| i32::from(pixels) << 16);
        let (min, max) = (
            [min[X] + left, min[Y] + top],
            [max[X] - right, max[Y] - bottom],
        );
        (min[X] < max[X] && min[Y] < max[Y]).then_some(Bounds { min, max })
    }

    /// A piece of a slope. Its box is as wide as the cell, and as tall as the piece's thick end.
    fn slope_piece(
        &self,
        tile: &TileAt,
        corner: Corner,
        gradient: Gradient,
        piece: u8,
    ) -> Collider {
        let (mut bounds, run) = (self.cell_bounds(tile), gradient.pieces());
        let open = self.pitch() / i32::from(run) * i32::from((run - 1).saturating_sub(piece));
        match corner.signs()[Y] {
            1 => bounds.min[Y] += open,
            _ => bounds.max[Y] -= open,
        }
        Collider {
            bounds,
            incline: Some(Incline { corner, run }),
            closed: None,
        }
    }
}
