//! The corner nudge: a body that clips a corner, or slides past a gap, is eased into the opening.

use super::leg::{Face, Hit, Leg};
use super::obstacles::Obstacles;
use super::resolve::Resolver;
use crate::collision::bounds::{Bounds, along, on_axes, to_point};
use crate::collision::geometry::Side;
use crate::collision::tile::Shape;

impl<O: Obstacles> Resolver<'_, O> {
    /// Eases the body sideways into an opening beside what `side` has hit, if one is near enough.
    #[inline(never)]
    pub(super) fn nudge(&mut self, hit: &Hit, side: Side) -> bool {
        if self.nudged || hit.face != Face::on(hit.face.axis()) {
            return false;
        }
        let (axis, across) = (side.axis() as usize, 1 - side.axis() as usize);
        let Some(shift) = self.nearest_opening(side) else {
            return false;
        };
        self.nudged = true;
        self.advance_aside(along(across, shift));
        // Go in at once, before what is left of the sideways move carries it past again.
        let by = along(axis, self.remaining[axis]);
        if let Some(hit) = self.advance_aside(by) {
            self.resolve_aside(&hit, by);
        }
        true
    }

    /// The shift to the nearest opening on either side. If two are equally near there is none.
    fn nearest_opening(&mut self, side: Side) -> Option<i32> {
        let (axis, across) = (side.axis() as usize, 1 - side.axis() as usize);
        let (onward, sideways) = (self.remaining[axis].abs(), self.remaining[across]);
        let nudge = i32::from(self.rules.nudge) << 16;
        // It looks as far as it would slide anyway, and never fights a mostly sideways move.
        let reach = |sign: i32| match sign * sideways {
            slide if slide >= 0 => nudge.max(slide),
            slide if -slide < onward => nudge,
            _ => 0,
        };
        if self.is_walled_in(side, -reach(-1)) && self.is_walled_in(side, reach(1)) {
            return None;
        }
        // Rounding the stop to a whole bit may already have taken the body past the obstacle.
        let Some(blocker) = self.probe(&Leg::probe(self.body, side)) else {
            return Some(0);
        };
        let shifts = [-1, 1].map(|sign| {
            let reach = self.body.allow_along(across, sign * reach(sign));
            self.opening(self.bounds_of(&blocker), side, reach)
        });
        match shifts {
            [Some(back), Some(on)] if -back == on => None,
            [Some(back), Some(on)] if -back < on => Some(back),
            [back, on] => on.or(back),
        }
    }

    /// Whether one poll shows that no shift of up to `reach` can clear a wall. The point is the last
    /// one ahead of `side` that such a shift still leaves in front of the body.
    #[inline(always)]
    fn is_walled_in(&self, side: Side, reach: i32) -> bool {
        let (axis, across) = (side.axis() as usize, 1 - side.axis() as usize);
        let (Bounds { min, max }, map) = (self.body, self.obstacles.map());
        let (ahead, inside) = match side.sign() {
            1 => (max[axis], max[axis] - 1),
            _ => (min[axis] - 1, min[axis]),
        };
        let end = if reach < 0 {
            max[across] - 1
        } else {
            min[across]
        };
        let tile = map.get_tile_at(to_point(on_axes(axis, ahead, end + reach)));
        reach.abs() < self.body.size(across)
            && tile.shape == Shape::Solid
            && tile.blocks(self.rules.blocked_by)
            && map.place_of(axis, inside).0 != tile.cell.to_array()[axis]
    }

    /// The least sideways shift, up to `reach`, after which `side` is free to go on.
    fn opening(&mut self, mut blocker: Bounds, side: Side, reach: i32) -> Option<i32> {
        let (axis, across) = (side.axis() as usize, 1 - side.axis() as usize);
        loop {
            let distance = self.body.way_past(across, reach.signum(), &blocker);
            if distance <= 0 || distance > reach.abs() {
                return None;
            }
            let shift = along(across, distance * reach.signum());
            let onward = Leg {
                body: self.body.moved(shift),
                by: along(axis, side.sign()),
            };
            match self.probe(&onward) {
                Some(next) => blocker = self.bounds_of(&next),
                None => {
                    let aside = Leg {
                        body: self.body,
                        by: shift,
                    };
                    return self.probe(&aside).is_none().then_some(shift[across]);
                }
            }
        }
    }
}
