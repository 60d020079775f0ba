//! The corner nudge: a body that clips a corner, or slides past a gap, is eased into the opening.

use super::leg::{Face, Hit, Leg};
use super::path::{Obstacles, Path};
use crate::collision::bounds::{Bounds, along};
use crate::collision::geometry::Side;

impl<O: Obstacles> Path<'_, O> {
    /// Eases the body sideways into an opening beside what `side` has hit, if one is near enough.
    #[inline(never)]
    pub(super) fn nudge(&mut self, hit: &Hit, side: Side) -> bool {
        if self.nudged
            || hit.face != Face::on(hit.face.axis())
            || !self.rules.nudge_sides.contains(side)
        {
            return false;
        }
        let (axis, across) = (side.axis() as usize, 1 - side.axis() as usize);
        let Some(shift) = self.nearest_opening(side) else {
            return false;
        };
        self.nudged = true;
        self.advance_aside(along(across, shift));
        // Go in at once, before what is left of the sideways move carries it past again.
        let by = along(axis, self.left[axis]);
        if let Some(hit) = self.advance_aside(by) {
            self.resolve_aside(&hit, by);
        }
        true
    }

    /// The shift to the nearest opening on either side. If two are equally near there is none.
    fn nearest_opening(&mut self, side: Side) -> Option<i32> {
        // Rounding the stop to a whole bit may already have taken the body past the obstacle.
        let Some(blocker) = self.probe(&Leg::probe(self.body, side)) else {
            return Some(0);
        };
        let (axis, across) = (side.axis() as usize, 1 - side.axis() as usize);
        let (onward, sideways) = (self.left[axis].abs(), self.left[across]);
        let reach = i32::from(self.rules.nudge) << 16;
        let shifts = [-1, 1].map(|sign| {
            // It looks as far as it would slide anyway, and never fights a mostly sideways move.
            let reach = match sign * sideways {
                slide if slide >= 0 => reach.max(slide),
                slide if -slide < onward => reach,
                _ => 0,
            };
            let reach = self.body.allow_along(across, sign * reach);
            self.opening(self.bounds_of(&blocker), side, reach)
        });
        match shifts {
            [Some(back), Some(on)] if -back == on => None,
            [Some(back), Some(on)] if -back < on => Some(back),
            [back, on] => on.or(back),
        }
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
