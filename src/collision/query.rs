//! Questions about a map that move nothing: what is in a box, along a ray, or against a side.

use crate::collision::bounds::{Bounds, Pair, X, Y, along, to_point};
use crate::collision::sweep::{Face, Hit, Leg, depth_in_slope};
use crate::{Corner, Obstacle, Point, Rect, Rules, Shape, Side, Sides, Slopes};
use crate::{TileAt, TileMap, TileStore, Vector};

/// Where a ray ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RayHit {
    /// The point on the obstacle's surface, to 1/65,536 of a pixel.
    pub point: Point,
    /// The way that surface faces: one side, or two for a slope or an exact corner.
    pub facing: Sides,
    /// What it met.
    pub obstacle: Obstacle,
}

impl RayHit {
    pub(crate) fn new(ray: &Leg, hit: &Hit) -> Self {
        let signs = match hit.face {
            Face::X | Face::Gatepost => along(X, ray.by[X]),
            Face::Y => along(Y, ray.by[Y]),
            Face::Corner => ray.by,
            Face::Slope(corner) => corner.signs(),
        };
        let mut facing = Sides::NONE;
        let mut point = ray.body.min;
        for axis in [X, Y] {
            // A ray is swept as the least box there is; its far side is what touches.
            point[axis] += hit.time.share_of(ray.by[axis])[0] + i32::from(signs[axis] > 0);
            if signs[axis] != 0 {
                facing = facing.with(Side::facing(axis, -signs[axis]));
            }
        }
        Self {
            point: to_point(point),
            facing,
            obstacle: hit.obstacle,
        }
    }
}

impl Leg {
    pub(crate) fn ray(from: Point, by: Vector) -> Self {
        let body = Bounds::speck(from);
        Self {
            body,
            by: body.allow(by),
        }
    }

    /// The least move toward a side, which hits just what touches that side.
    pub(crate) fn feeler(body: Bounds, side: Side) -> Self {
        Self {
            body,
            by: along(side.axis() as usize, side.sign()),
        }
    }
}

impl Hit {
    /// Whether a feeler's hit holds that side back. Seen from the side, a slope is no wall.
    pub(crate) fn is_contact(&self, side: Side, rules: &Rules) -> bool {
        !matches!(self.face, Face::Slope(_))
            || side.axis() as usize == Y
            || rules.slopes == Slopes::Deflect
    }
}

/// A solid tile or the solid half of one.
#[derive(Clone, Copy)]
pub(crate) struct Wall {
    pub bounds: Bounds,
    pub slope: Option<Corner>,
}

impl Wall {
    pub fn overlaps(&self, body: &Bounds) -> bool {
        self.bounds.overlaps(body)
            && self
                .slope
                .is_none_or(|corner| depth_in_slope(body, &self.bounds, corner) > 0)
    }

    /// How far a body that overlaps it must go in the direction of `sign` to be out.
    pub fn way_out(&self, body: &Bounds, axis: usize, sign: i32) -> i32 {
        let past = body.way_past(axis, sign, &self.bounds);
        match self.slope {
            Some(corner) if corner.signs()[axis] != sign => {
                past.min(depth_in_slope(body, &self.bounds, corner))
            }
            _ => past,
        }
    }
}

impl<S: TileStore> TileMap<'_, S> {
    /// The tile in every cell that a box of any size overlaps, row by row.
    pub fn tiles_in(&self, area: Rect) -> impl Iterator<Item = TileAt> {
        let cells = Bounds::of_region(area)
            .into_iter()
            .flat_map(|area| self.cells_under(&area));
        cells.map(|cell| self.get_tile(cell.into()))
    }

    /// Whether a body overlaps a solid tile, or the solid half of a slope, that blocks it.
    pub fn overlaps(&self, body: Rect, rules: Rules) -> bool {
        self.walls_under(Bounds::of(body), rules.blocked_by)
            .next()
            .is_some()
    }

    /// The first tile that blocks a ray from `from` to just short of `from + by`. Like a body, a
    /// ray ignores the tile that it starts in and passes one-way tiles from their open sides.
    ///
    /// ```
    /// use warren::{Rules, Side, Tile, TileMap, point, vector};
    ///
    /// let map = TileMap::new([0u8, 0, 1], 3, 8, &[Tile::EMPTY, Tile::SOLID]);
    /// let hit = map.ray(point(0, 0), vector(64, 16), Rules::DEFAULT).unwrap();
    /// assert_eq!((hit.point.x.round(), hit.point.y.round()), (16, 4));
    /// assert_eq!(hit.facing, Side::Left.into());
    /// ```
    pub fn ray(&self, from: Point, by: Vector, rules: Rules) -> Option<RayHit> {
        let ray = Leg::ray(from, by);
        self.first_tile(&ray, &rules)
            .map(|hit| RayHit::new(&ray, &hit))
    }

    /// A tile that one side of a body is flush against: the ground, a wall or the ceiling.
    pub fn contact(&self, body: Rect, side: Side, rules: Rules) -> Option<TileAt> {
        let hit = self.first_tile(&Leg::feeler(Bounds::of(body), side), &rules)?;
        match hit.obstacle {
            Obstacle::Tile(cell) if hit.is_contact(side, &rules) => Some(self.get_tile(cell)),
            _ => None,
        }
    }

    pub(crate) fn walls_under(&self, body: Bounds, flags: u8) -> impl Iterator<Item = Wall> {
        let walls = self
            .cells_under(&body)
            .filter_map(move |cell| self.wall_in(cell, flags));
        walls.filter(move |wall| wall.overlaps(&body))
    }

    fn wall_in(&self, cell: Pair, flags: u8) -> Option<Wall> {
        let slope = match self.shape_in(cell, flags) {
            Shape::Solid => None,
            Shape::Slope(corner) => Some(corner),
            _ => return None,
        };
        Some(Wall {
            bounds: self.cell_bounds(cell),
            slope,
        })
    }
}
