//! Turns a move into straight legs: goes until something is hit, decides what is left of the move,
//! and goes on. It knows nothing of what is on the course but what each leg hits first.

use super::{CornerRule, Face, Hit, Leg, Obstacle, Rules, Slopes, Sweep, Time, depth_in_slope};
use crate::collision::bounds::{Bounds, Pair, STILL, X, Y, along, to_point};
use crate::{Corner, Shape, Side, TileMap, TileStore};

/// What a body moves among.
pub(crate) trait Course {
    type Store: TileStore;

    fn map(&self) -> &TileMap<'_, Self::Store>;

    /// The first thing that would stop a leg. Asking changes nothing.
    fn first_hit(&mut self, leg: &Leg, rules: &Rules) -> Option<Hit>;

    /// The body has really gone along a leg, up to `until`.
    fn travelled(&mut self, leg: &Leg, until: Time);

    /// The body, now at `body`, has hit something with `side`, with `left` to go that way.
    fn meet(&mut self, _hit: &Hit, _body: &Bounds, _side: Side, _left: i32) -> Reaction {
        Reaction::Wall
    }
}

/// What a hit means for the rest of a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reaction {
    /// It stops that axis, unless the body can be nudged round it.
    Wall,
    /// It stops that axis.
    Block,
    /// It stops both axes.
    Halt,
    /// The obstacle has been pushed on: try again.
    Cleared,
}

/// Makes a move whose goal is within the limits.
#[inline]
pub(crate) fn travel(course: &mut impl Course, body: Bounds, by: Pair, rules: &Rules) -> Sweep {
    /// Legs in a row that may get nowhere. Pushes and a nudge need three; more means a wedge.
    const PATIENCE: u8 = 5;
    let walks = rules.slopes == Slopes::Walk && course.map().has_slopes();
    let mut path = Path {
        course,
        rules,
        body,
        left: by,
        nudged: false,
        sweep: Sweep::free(STILL),
    };
    let mut idle = 0;
    while path.left != STILL && idle < PATIENCE {
        let before = path.left;
        if walks && path.left[X] != 0 && path.left[Y] >= 0 {
            path.walk();
        } else if let Some(hit) = path.go_inline(before) {
            path.resolve_inline(&hit, before);
        }
        idle = if path.left == before { idle + 1 } else { 0 };
    }
    Sweep {
        position: to_point(path.body.min),
        ..path.sweep
    }
}

struct Path<'p, C> {
    course: &'p mut C,
    rules: &'p Rules,
    body: Bounds,
    /// What remains of the move. Neither part ever grows or changes sign.
    left: Pair,
    nudged: bool,
    sweep: Sweep,
}

impl<C: Course> Path<'_, C> {
    #[inline(never)]
    fn head_for(&mut self, by: Pair) {
        if let Some(hit) = self.go(by) {
            self.resolve(&hit, by);
        }
    }

    /// Goes along one leg as far as it can.
    #[inline(never)]
    fn go(&mut self, by: Pair) -> Option<Hit> {
        self.go_inline(by)
    }

    #[inline(always)]
    fn go_inline(&mut self, by: Pair) -> Option<Hit> {
        let leg = Leg {
            body: self.body,
            by,
        };
        let hit = self.course.first_hit(&leg, self.rules);
        let step = match &hit {
            Some(hit) => self.step_to(hit, by),
            None => by,
        };
        if step != STILL {
            self.course
                .travelled(&leg, hit.map_or(Time::END, |hit| hit.time));
            self.body = self.body.moved(step);
            self.left = [less(self.left[X], step[X]), less(self.left[Y], step[Y])];
        }
        hit
    }

    /// What a leg would hit, without going along it.
    #[inline(never)]
    fn feel(&mut self, leg: &Leg) -> Option<Hit> {
        self.course.first_hit(leg, self.rules)
    }

    /// How far along a leg a hit is.
    ///
    /// A flat face gives its own axis exactly. The other is rounded toward the goal, which changes
    /// no result: it is about to carry on that way, and every edge lies on a whole number of bits.
    #[inline(always)]
    fn step_to(&self, hit: &Hit, by: Pair) -> Pair {
        let Time { distance, .. } = hit.time;
        match hit.face {
            Face::X => [distance * by[X].signum(), hit.time.share_of(by[Y])[1]],
            Face::Y => [hit.time.share_of(by[X])[1], hit.time.share_of(by[Y])[1]],
            Face::Slope(corner) => self.step_onto_slope(hit, corner, by),
            Face::Corner | Face::Gatepost => {
                [X, Y].map(|axis| self.body.gap(axis, by[axis], &hit.bounds) * by[axis].signum())
            }
        }
    }

    /// A slope may be met between two positions on both axes. Of the four around that point two
    /// are on the slope, and one is always clear of any slope that crosses it there.
    #[cold]
    fn step_onto_slope(&self, hit: &Hit, corner: Corner, by: Pair) -> Pair {
        let (cell, [xs, ys]) = (&hit.bounds, by.map(|by| hit.time.share_of(by)));
        let steps = [
            [xs[0], ys[0]],
            [xs[0], ys[1]],
            [xs[1], ys[0]],
            [xs[1], ys[1]],
        ];
        if steps[0] == steps[3] {
            return steps[0];
        }
        let depth = |step: &Pair| depth_in_slope(&self.body.moved(*step), cell, corner);
        let clear = |step: &Pair| depth(step) <= 0 && !self.is_pinched(&self.body.moved(*step));
        steps
            .into_iter()
            .filter(clear)
            .min_by_key(|step| -depth(step))
            .unwrap_or(STILL)
    }

    fn is_pinched(&self, body: &Bounds) -> bool {
        let map = self.course.map();
        Corner::ALL.into_iter().any(|corner| {
            self.slope_in(map.corner_cell(body, corner), corner)
                .is_some_and(|cell| depth_in_slope(body, &cell, corner) == 1)
        })
    }

    fn slope_in(&self, cell: Pair, corner: Corner) -> Option<Bounds> {
        let map = self.course.map();
        let shape = map.shape_in(cell, self.rules.blocked_by);
        (shape == Shape::Slope(corner)).then(|| map.cell_bounds(cell))
    }

    #[inline(never)]
    fn resolve(&mut self, hit: &Hit, by: Pair) {
        self.resolve_inline(hit, by);
    }

    #[inline(always)]
    fn resolve_inline(&mut self, hit: &Hit, by: Pair) {
        if let Face::Slope(corner) = hit.face {
            return self.meet_slope(hit, corner);
        }
        let axis = hit.face.axis();
        let side = Side::facing(axis, by[axis]);
        let reaction = self
            .course
            .meet(hit, &self.body, side, self.left[axis].abs());
        let may_nudge = reaction == Reaction::Wall && self.rules.nudge > 0;
        if reaction == Reaction::Cleared || may_nudge && self.nudge(hit, side) {
            return;
        }
        let first = self.sweep.blocked.is_empty();
        self.block(side, hit.obstacle);
        if hit.face == Face::Corner {
            if self.rules.corner == CornerRule::Stop {
                self.block(Side::facing(X, by[X]), hit.obstacle);
            }
            self.sweep.corner_only = first;
        }
        if reaction == Reaction::Halt {
            self.left = STILL;
        }
    }

    #[inline]
    fn block(&mut self, side: Side, obstacle: Obstacle) {
        let axis = side.axis() as usize;
        self.left[axis] = 0;
        self.sweep.block(axis, side, obstacle);
    }

    /// The body is on a slope's diagonal and heading into it. One axis is kept; the other gives way.
    #[inline(never)]
    fn meet_slope(&mut self, hit: &Hit, corner: Corner) {
        self.sweep.on_slope = true;
        let signs = corner.signs();
        let into = [X, Y].map(|axis| signs[axis] * self.left[axis]);
        let deflects = self.rules.slopes == Slopes::Deflect;
        let (kept, other) = if deflects && into[Y] > into[X] {
            (Y, X)
        } else {
            (X, Y)
        };
        let side = |axis: usize| Side::facing(axis, signs[axis]);
        // How far the body's corner is into the cell: 0 at the slope's foot, a tile at its tip.
        let inside = -self.body.gap(kept, signs[kept], &hit.bounds);

        if into[kept] < 0 && inside > 0 {
            let run = inside.min(-into[kept]).min(into[other].max(0));
            return self.head_for(diagonal(kept, -signs[kept], signs[other], run));
        }
        if into[other] > 0 {
            self.block(side(other), hit.obstacle);
            if deflects {
                // Pressing squarely into a diagonal wall goes nowhere; only the excess slides.
                self.left[kept] -= signs[kept] * into[other];
                if self.left[kept] == 0 {
                    return self.block(side(kept), hit.obstacle);
                }
            }
        }
        let run = (hit.bounds.size(kept) - inside).min(signs[kept] * self.left[kept]);
        if run <= 0 {
            return;
        }
        let run = self.body.allow_along(other, -signs[other] * run).abs();
        let by = diagonal(kept, signs[kept], -signs[other], run);
        match self.go(by) {
            Some(next) if next.face == Face::on(kept) => self.resolve(&next, by),
            // Wedged between the slope and whatever is over it.
            Some(next) => {
                self.block(side(kept), next.obstacle);
                // The lesser part of the move alone would slide it back out of the corner.
                if deflects && matches!(next.face, Face::Slope(_)) && self.left[other] != 0 {
                    self.block(Side::facing(other, self.left[other]), next.obstacle);
                }
            }
            None if run == 0 => self.block(side(kept), hit.obstacle),
            None => {}
        }
    }

    /// One leg of a body that keeps to the ground. A way down can only begin where its trailing
    /// corner is on a grid line, so on the level it looks again at each.
    #[inline(never)]
    fn walk(&mut self) {
        let sign = self.left[X].signum();
        let (corner, heel) = match sign {
            1 => (Corner::BottomLeft, self.body.min[X]),
            _ => (Corner::BottomRight, self.body.max[X] - 1),
        };
        let map = self.course.map();
        let cell = [map.index_at(X, heel), map.index_at(Y, self.body.max[Y])];
        let run = self
            .body
            .way_past(X, sign, &map.cell_bounds(cell))
            .min(self.left[X].abs());
        let slope = self.slope_in(cell, corner);
        if slope.is_some_and(|slope| depth_in_slope(&self.body, &slope, corner) == 0)
            && let Some(ground) = self.feel(&Leg::feeler(self.body, Side::Bottom))
        {
            self.sweep.on_slope = true;
            self.block(Side::Bottom, ground.obstacle);
            let before = self.left;
            self.head_for(diagonal(X, sign, 1, self.body.allow_along(Y, run)));
            if self.left != before {
                return;
            }
        }
        self.head_for(if self.left[Y] == 0 {
            [sign * run, 0]
        } else {
            self.left
        });
    }

    /// Eases the body sideways into an opening beside what `side` has hit, if one is near enough.
    #[inline(never)]
    fn nudge(&mut self, hit: &Hit, side: Side) -> bool {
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
        self.go(along(across, shift));
        // Go in at once, before what is left of the sideways move carries it past again.
        self.head_for(along(axis, self.left[axis]));
        true
    }

    /// The shift to the nearer of the openings on either hand. Equally near ones cancel out.
    fn nearest_opening(&mut self, side: Side) -> Option<i32> {
        // What was hit may have been cleared by the part of a bit that the stop was rounded by.
        let Some(blocker) = self.feel(&Leg::feeler(self.body, side)) else {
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
            self.opening(blocker.bounds, side, reach)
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
            match self.feel(&onward) {
                Some(next) => blocker = next.bounds,
                None => {
                    let aside = Leg {
                        body: self.body,
                        by: shift,
                    };
                    return self.feel(&aside).is_none().then_some(shift[across]);
                }
            }
        }
    }
}

/// A move of `run` on both axes, with `sign` on `axis` and `other_sign` on the other.
const fn diagonal(axis: usize, sign: i32, other_sign: i32, run: i32) -> Pair {
    let (own, other) = (sign * run, other_sign * run);
    if axis == X {
        [own, other]
    } else {
        [other, own]
    }
}

/// What is `left` of a move on one axis after `step`. It never grows or changes sign.
#[inline(always)]
fn less(left: i32, step: i32) -> i32 {
    left - step.max(0.min(left)).min(0.max(left))
}
