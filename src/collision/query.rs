//! Questions about a map that move nothing: what is in a box, along a ray, or against a side.

use crate::collision::bounds::{Bounds, X, Y, along, to_point};
use crate::collision::geometry::{Point, Rect, Side, Sides, Vector};
use crate::collision::map::TileMap;
use crate::collision::store::TileStore;
use crate::collision::sweep::leg::{Face, Hit, Leg};
use crate::collision::sweep::outcome::Obstacle;
use crate::collision::sweep::poll::NoObserver;
use crate::collision::sweep::rules::{Rules, Slopes};
use crate::collision::sweep::shapes::Collider;
use crate::collision::tile::TileAt;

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
            Face::X | Face::GateCorner => along(X, ray.by[X]),
            Face::Y => along(Y, ray.by[Y]),
            Face::Corner => ray.by,
            Face::Slope(incline) => incline.corner.signs(),
        };
        let mut facing = Sides::NONE;
        let mut point = ray.body.min;
        for axis in [X, Y] {
            // A ray is swept as the smallest box; its far side is what touches.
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
        let body = Bounds::point_box(from);
        Self {
            body,
            by: body.allow(by),
        }
    }
}

impl Hit {
    /// Whether a probe's hit holds that side back. Seen from the side, a slope is no wall.
    pub(crate) fn is_contact(&self, side: Side, rules: &Rules) -> bool {
        !matches!(self.face, Face::Slope(_))
            || side.axis() as usize == Y
            || rules.slopes == Slopes::Deflect
    }
}

impl<S: TileStore> TileMap<'_, S> {
    /// The tile in every cell that a box of any size overlaps, row by row.
    pub fn tiles_in(&self, area: Rect) -> impl Iterator<Item = TileAt> {
        let cells = Bounds::of_region(area)
            .into_iter()
            .flat_map(|area| self.cells_under(&area));
        cells.map(|cell| self.get_tile(cell))
    }

    /// Whether a body overlaps the solid part of a tile that blocks it. One-way tiles do not count.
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
        self.poll_leg(&ray, &rules, &mut NoObserver)
            .map(|hit| RayHit::new(&ray, &hit))
    }

    /// A tile that one side of a body is flush against: the ground, a wall or the ceiling.
    pub fn contact(&self, body: Rect, side: Side, rules: Rules) -> Option<TileAt> {
        let hit = self.poll_leg(&Leg::probe(Bounds::of(body), side), &rules, &mut NoObserver)?;
        match hit.obstacle {
            Obstacle::Tile(cell) if hit.is_contact(side, &rules) => Some(self.get_tile(cell)),
            _ => None,
        }
    }

    /// The tiles that a body is inside, if it is blocked by `flags`.
    pub(crate) fn walls_under(&self, body: Bounds, flags: u8) -> impl Iterator<Item = Collider> {
        let cells = self.cells_under(&body);
        let walls = cells.filter_map(move |cell| self.collider(&self.get_tile(cell), flags));
        walls.filter(move |wall| wall.overlaps(&body))
    }
}
