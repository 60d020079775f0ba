//! How a slope turns a move. A box rests on a slope by one corner.
//!
//! ```text
//!     +---+   /|  tip       Seen from the side, x is kept and y gives way. Seen from
//!     |   | /##|            above, the axis that presses harder is kept. Where a gentle
//!     +---•####|            slope's height is not a whole bit, it is rounded away from
//!  foot /######|            the slope, afresh at each stop, so no error builds up.
//! ```

use super::leg::{Face, Hit, Incline, Leg, Time};
use super::obstacles::Obstacles;
use super::resolve::Resolver;
use super::rules::Slopes;
use crate::collision::bounds::{Bounds, Pair, STILL, X, Y, remainder};
use crate::collision::geometry::Side;
use crate::collision::tile::Corner;

/// How many bits a body may stop short in a wedge. The narrowest wedge is between slopes of 1 in 2
/// and 1 in 4, whose gap widens by a whole bit in every four.
const MAX_BACK_OFF: u32 = 8;

impl<O: Obstacles> Resolver<'_, O> {
    /// The body is on a slope's surface and heading into it. One axis is kept; the other gives way.
    #[inline(never)]
    pub(super) fn meet_slope(&mut self, hit: &Hit, incline: Incline) {
        self.sweep.on_slope = true;
        let slope = self.bounds_of(hit);
        let (signs, run) = (incline.corner.signs(), i32::from(incline.run));
        let into = [signs[X] * self.remaining[X], signs[Y] * self.remaining[Y]];
        let side = |axis: usize| Side::facing(axis, signs[axis]);
        if signs[Y] < 0 && into[X] > 0 && self.obstacles.is_lifted() {
            // Sliding down this ceiling would take it back into the way of the body that lifts it.
            self.remaining = STILL;
            return self.block(Side::Top, hit.obstacle);
        }
        let squeezed = self.obstacles.is_squeezed();
        let deflects = squeezed || self.rules.slopes == Slopes::Deflect;
        // Seen from above, y is kept if it presses into the slope harder than x does. On a gentle
        // slope, x is also kept whenever it heads downhill.
        let keeps_y =
            deflects && into[Y] > into[X].saturating_mul(run) && (run == 1 || into[X] >= 0);
        let (kept, other) = if keeps_y { (Y, X) } else { (X, Y) };
        let to_foot = -self.body.gap(X, signs[X], &slope);

        if into[kept] < 0 && to_foot > 0 {
            // It is falling faster than the slope drops away, so it follows the slope down.
            let across = to_foot
                .min(-into[X])
                .min(into[Y].max(0).saturating_mul(run));
            return self.go_downhill(self.along_slope(&slope, incline, -across));
        }
        if into[other] > 0 {
            self.block(side(other), hit.obstacle);
            if deflects {
                // Pressing squarely into a diagonal wall goes nowhere; only the excess slides.
                self.remaining[kept] -= signs[kept]
                    * if keeps_y {
                        into[X] * run
                    } else {
                        into[Y] / run
                    };
                if self.remaining[kept] == 0 {
                    return self.block(side(kept), hit.obstacle);
                }
            }
        }
        // A gentle slope turns only a little of y into x. A body that a solid is squeezing has no
        // choice, and slides as far in x as it takes to make the whole move in y.
        let budget = signs[kept] * self.remaining[kept];
        let across = match kept {
            X => budget.min(slope.size(X) - to_foot),
            _ if squeezed => to_foot.min(budget.saturating_mul(run)),
            _ => to_foot.min((budget + run - 1) / run),
        };
        if across <= 0 {
            return;
        }
        let by = self.along_slope(&slope, incline, if keeps_y { -across } else { across });
        if keeps_y && !squeezed {
            self.remaining = remainder(
                self.remaining,
                [0, -signs[Y] * signs[X] * by[X] * run - by[Y]],
            );
        }
        let start = self.body;
        let Some(next) = self.advance_aside(by) else {
            if by == STILL {
                self.block(side(kept), hit.obstacle); // The edge of the world.
            }
            return;
        };
        if next.face == Face::on(kept) {
            return self.resolve_aside(&next, by);
        }
        // The body has met something on its way along the slope. A thing at its corner need only be
        // pushed on ahead. A thing above or beside it must be pushed along the slope with it.
        let rest = remainder(by, start.way_to(&self.body));
        let beside =
            (next.face == Face::on(other)).then_some((Side::facing(other, by[other]), rest));
        if matches!(next.face, Face::Slope(_)) || !self.push(&next, kept, beside) {
            // It is wedged between the slope and that thing.
            self.block(side(kept), next.obstacle);
            // The lesser part of the move alone would slide it back out of the corner.
            if deflects && matches!(next.face, Face::Slope(_)) && self.remaining[other] != 0 {
                self.block(Side::facing(other, self.remaining[other]), next.obstacle);
            }
        }
    }

    /// Follows any slope that falls away under a walker, and returns the leg to take after that.
    /// A way down can only begin where the walker's heel is on a grid line, so a level leg ends at
    /// the next one.
    #[inline(never)]
    pub(super) fn walk(&mut self) -> Pair {
        while self.remaining[X] != 0 && self.remaining[Y] >= 0 {
            let (sign, map) = (self.remaining[X].signum(), self.obstacles.map());
            let (corner, heel) = match sign {
                1 => (Corner::BottomLeft, self.body.min[X]),
                _ => (Corner::BottomRight, self.body.max[X] - 1),
            };
            let into_cell = map.place_of(X, heel).1;
            let to_line = if sign > 0 {
                map.pitch() - into_cell
            } else {
                into_cell + 1
            };
            let across = to_line.min(self.remaining[X].abs());
            if let Some((slope, incline)) =
                map.slope_at([heel, self.body.max[Y]], corner, self.rules)
                && (0..incline.run.into()).contains(&-incline.depth(&self.body, &slope))
                && let Some(ground) = self.probe(&Leg::probe(self.body, Side::Bottom))
            {
                self.sweep.on_slope = true;
                self.block(Side::Bottom, ground.obstacle);
                let before = self.remaining;
                self.go_downhill(self.along_slope(&slope, incline, -across));
                if self.remaining != before {
                    continue;
                }
            }
            return if self.remaining[Y] == 0 {
                [sign * across, 0]
            } else {
                self.remaining
            };
        }
        self.remaining
    }

    /// Takes a leg down a slope. What the body's side or corner meets is pushed on ahead, if it can be.
    fn go_downhill(&mut self, mut by: Pair) {
        let mut start = self.body;
        while self.remaining != STILL
            && let Some(hit) = self.advance_aside(by)
        {
            if !matches!(hit.face, Face::X | Face::Corner) || !self.push(&hit, X, None) {
                return self.resolve_aside(&hit, by);
            }
            (by, start) = (remainder(by, start.way_to(&self.body)), self.body);
        }
    }

    /// The leg that goes `across` toward a slope's tip, or its foot if negative, and ends resting
    /// on it. It is cut short at the edge of the world.
    fn along_slope(&self, slope: &Bounds, incline: Incline, across: i32) -> Pair {
        let (signs, run) = (incline.corner.signs(), i32::from(incline.run));
        let room_in_x = self.body.allow_along(X, signs[X] * across).abs();
        let room_in_y = self.body.allow_along(Y, -signs[Y] * across).abs();
        let across = across.signum() * room_in_x.min(room_in_y * run);
        let depth = incline.depth(&self.body, slope).clamp((1 - run).into(), 0) as i32;
        [
            signs[X] * across,
            signs[Y] * (-depth - across).div_euclid(run),
        ]
    }

    /// The move to a hit that is between whole positions. Of the four positions around it, this is
    /// the nearest to the obstacle that is inside no slope. In a narrow wedge it backs off a little.
    #[cold]
    pub(super) fn step_clear_of_slopes(&self, hit: &Hit, by: Pair) -> Pair {
        let slope = self.bounds_of(hit);
        let depth = |step: &Pair| match hit.face {
            Face::Slope(incline) => incline.depth(&self.body.moved(*step), &slope),
            _ => i64::from(step[Y].abs() - by[Y].abs()),
        };
        let is_clear =
            |step: &Pair| depth(step) <= 0 && !self.dips_into_slope(&self.body.moved(*step));
        let best_at = |time: Time| {
            let [xs, ys] = by.map(|by| time.share_of(by));
            let steps = [
                [xs[0], ys[0]],
                [xs[0], ys[1]],
                [xs[1], ys[0]],
                [xs[1], ys[1]],
            ];
            steps
                .into_iter()
                .filter(is_clear)
                .min_by_key(|step| -depth(step))
        };
        let fastest = by[X].abs().max(by[Y].abs());
        let gone = hit.time.share_of(fastest)[0];
        let earlier = (0..=gone)
            .rev()
            .take(MAX_BACK_OFF as usize)
            .map(|gone| Time::new(gone, fastest));
        [hit.time]
            .into_iter()
            .chain(earlier)
            .find_map(best_at)
            .unwrap_or(STILL)
    }

    /// Whether rounding has put a corner of the body just inside a slope that it was clear of.
    fn dips_into_slope(&self, body: &Bounds) -> bool {
        Corner::ALL.into_iter().any(|corner| {
            let at = |axis: usize| match corner.signs()[axis] {
                1 => body.max[axis] - 1,
                _ => body.min[axis],
            };
            let slope = self
                .obstacles
                .map()
                .slope_at([at(X), at(Y)], corner, self.rules);
            slope.is_some_and(|(slope, incline)| {
                let was_inside =
                    self.body.overlaps(&slope) && incline.depth(&self.body, &slope) > 0;
                !was_inside && (1..=incline.run.into()).contains(&incline.depth(body, &slope))
            })
        })
    }
}
