//! The one resolver. It goes along a leg until something is hit, stops flush, decides what is left
//! of the move, and goes on. It knows nothing of the obstacles but what each leg hits first.

use super::leg::{Face, Hit, Leg, Time};
use super::obstacles::{Obstacles, PushRequest, Pushed, Reaction};
use super::outcome::{Obstacle, Sweep};
use super::rules::{CornerRule, Rules, Slopes};
use crate::collision::bounds::{Bounds, Pair, STILL, X, Y, along, remainder, to_point};
use crate::collision::geometry::Side;

/// A move ends after this many legs in a row that get nowhere, as it must then be wedged. Pushing
/// on both axes and a nudge account for three such legs, and the rest is a margin.
const MAX_IDLE_LEGS: u8 = 5;

/// The state of a move in progress. `slope.rs` and `nudge.rs` add to its methods.
pub struct Resolver<'r, O> {
    pub obstacles: &'r mut O,
    pub rules: &'r Rules,
    pub body: Bounds,
    /// The rest of the move. Neither part ever grows or changes sign.
    pub remaining: Pair,
    pub nudged: bool,
    /// The result so far, but for its position.
    pub sweep: Sweep,
}

/// Makes a move whose goal is within the limits.
#[inline(always)]
pub fn resolve<O: Obstacles>(obstacles: &mut O, body: Bounds, by: Pair, rules: &Rules) -> Sweep {
    let walks = O::MAY_SLOPE && rules.slopes == Slopes::Walk && obstacles.map().table().slopes;
    let mut resolver = Resolver {
        obstacles,
        rules,
        body,
        remaining: by,
        nudged: false,
        sweep: Sweep::free(STILL),
    };
    let mut idle_legs = 0;
    while resolver.remaining != STILL && idle_legs < MAX_IDLE_LEGS {
        let before = resolver.remaining;
        if !walks && resolver.obstacles.is_rest_free() {
            resolver.body = resolver.body.moved(before);
            break;
        }
        let by = if walks { resolver.walk() } else { before };
        let (step, hit) = resolver.advance(by);
        resolver.remaining[X] -= step[X];
        resolver.remaining[Y] -= step[Y];
        if let Some(hit) = hit {
            resolver.resolve_hit(&hit, by);
        }
        idle_legs = if resolver.remaining == before {
            idle_legs + 1
        } else {
            0
        };
    }
    resolver.sweep.position = to_point(resolver.body.min);
    resolver.sweep
}

impl<O: Obstacles> Resolver<'_, O> {
    /// Goes along one leg as far as it can. Returns how far that was, and what stopped it.
    #[inline(always)]
    fn advance(&mut self, by: Pair) -> (Pair, Option<Hit>) {
        let leg = Leg {
            body: self.body,
            by,
        };
        let mut hit = self.obstacles.first_hit(&leg, self.rules);
        let (mut step, mut until) = match &hit {
            Some(hit) if hit.time.distance == 0 => return (STILL, Some(*hit)),
            Some(hit) => (self.step_to(hit, by), hit.time),
            None => (by, Time::END),
        };
        if step != STILL {
            if let Some(sooner) = self.obstacles.pass(&leg, until) {
                (step, until, hit) = (self.step_to(&sooner, by), sooner.time, Some(sooner));
            }
            self.body = self.body.moved(step);
            self.obstacles.travelled(&leg, until, &self.body);
        }
        (step, hit)
    }

    /// The move that brings the body flush with what a leg hits.
    ///
    /// The axis that is stopped comes out exact. The other may be between two bits, and is rounded
    /// toward the goal. That cannot enter a box, whose edges are all on whole bits, and the next
    /// leg makes only what is left, so the move's end is not rounded. A slope's surface can lie
    /// between two bits, so near one the rounding needs care.
    #[inline(always)]
    fn step_to(&self, hit: &Hit, by: Pair) -> Pair {
        let ([short_x, x], [short_y, y]) = (hit.time.share_of(by[X]), hit.time.share_of(by[Y]));
        let near_slope = match hit.face {
            Face::Slope(_) => true,
            face => face == Face::X && self.obstacles.map().table().gentle_slopes,
        };
        if O::MAY_SLOPE && near_slope && (short_x != x || short_y != y) {
            return self.step_clear_of_slopes(hit, by);
        }
        [x, y]
    }

    /// Decides what is left of the move, now that the body is flush with what the leg `by` hit.
    #[inline(always)]
    fn resolve_hit(&mut self, hit: &Hit, by: Pair) {
        if let (true, Face::Slope(incline)) = (O::MAY_SLOPE, hit.face) {
            return self.meet_slope(hit, incline);
        }
        let axis = hit.face.axis();
        let side = Side::facing(axis, by[axis]);
        if self.push(hit, axis, None) {
            return;
        }
        let reaction = self.obstacles.meet(hit, &self.body, side);
        let may_nudge = reaction == Reaction::StopOrNudge
            && self.rules.nudge > 0
            && self.rules.nudge_sides.contains(side);
        if reaction == Reaction::GoOn || may_nudge && self.nudge(hit, side) {
            return;
        }
        let is_first_stop = self.sweep.blocked.is_empty();
        self.block(side, hit.obstacle);
        if hit.face == Face::Corner {
            core::hint::cold_path();
            if self.rules.corner == CornerRule::Stop {
                self.block(Side::facing(X, by[X]), hit.obstacle);
            }
            self.sweep.corner_only = is_first_stop;
        }
        if reaction == Reaction::StopBoth {
            self.remaining = STILL;
        }
    }

    /// Pushes what was hit by the rest of the move on `axis`, and says whether that has dealt with
    /// the hit. On a slope, `aside` may give another side that presses, and the move that it needs.
    #[inline(always)]
    pub(super) fn push(&mut self, hit: &Hit, axis: usize, aside: Option<(Side, Pair)>) -> bool {
        let is_actor = matches!(hit.obstacle, Obstacle::Actor(_));
        if !self.obstacles.may_push() || !is_actor || self.remaining[axis] == 0 {
            return false;
        }
        let onward = along(axis, self.remaining[axis]);
        let (side, needed) = aside.unwrap_or((Side::facing(axis, onward[axis]), onward));
        let request = PushRequest {
            side,
            onward,
            needed,
        };
        let pushed = self.obstacles.push(hit, &self.body, request);
        if pushed == Pushed::Later {
            self.remaining = STILL;
        }
        pushed != Pushed::No
    }

    /// Stops an axis for the rest of the move.
    #[inline(always)]
    pub(super) fn block(&mut self, side: Side, obstacle: Obstacle) {
        self.remaining[side.axis() as usize] = 0;
        self.sweep.block(side, obstacle);
    }

    /// The box around what was hit.
    pub(super) fn bounds_of(&self, hit: &Hit) -> Bounds {
        let map = self.obstacles.map();
        match hit.obstacle {
            Obstacle::Actor(id) => self.obstacles.actor_bounds(id.index()),
            Obstacle::Tile(cell) => map
                .collider(&map.get_tile(cell), u8::MAX)
                .map_or(Bounds::ZERO, |tile| tile.bounds),
        }
    }

    // Slopes and nudges call the steps above through these, which keeps the main loop small.

    /// [`advance`](Self::advance), for a leg that turns aside from the move.
    #[inline(never)]
    pub(super) fn advance_aside(&mut self, by: Pair) -> Option<Hit> {
        self.obstacles.begin_detour();
        let (step, hit) = self.advance(by);
        self.remaining = remainder(self.remaining, step);
        hit
    }

    /// [`resolve_hit`](Self::resolve_hit), for such a leg.
    #[inline(never)]
    pub(super) fn resolve_aside(&mut self, hit: &Hit, by: Pair) {
        self.resolve_hit(hit, by);
    }

    /// What a leg would hit, without going along it.
    #[inline(never)]
    pub(super) fn probe(&mut self, leg: &Leg) -> Option<Hit> {
        self.obstacles.begin_detour();
        self.obstacles.first_hit(leg, self.rules)
    }
}
