//! The one resolver. It goes along a leg until something is hit, stops flush, decides what is left
//! of the move, and goes on. It knows nothing of the obstacles but what each leg hits first.

use super::leg::{Face, Hit, Leg, Time};
use super::outcome::{Obstacle, Sweep};
use super::path::{Obstacles, Path, PushRequest, Pushed, Reaction};
use super::rules::{CornerRule, Rules, Slopes};
use crate::collision::bounds::{Bounds, Pair, STILL, X, Y, along, remainder, to_point};
use crate::collision::geometry::Side;

/// How many legs in a row may get nowhere. Pushes and a nudge need three; more means a wedge.
const MAX_IDLE_LEGS: u8 = 5;

/// Makes a move whose goal is within the limits.
#[inline(always)]
pub fn resolve(obstacles: &mut impl Obstacles, body: Bounds, by: Pair, rules: &Rules) -> Sweep {
    let walks = rules.slopes == Slopes::Walk && obstacles.map().table().slopes;
    let mut path = Path {
        obstacles,
        rules,
        body,
        left: by,
        nudged: false,
        sweep: Sweep::free(STILL),
    };
    let mut idle_legs = 0;
    while path.left != STILL && idle_legs < MAX_IDLE_LEGS {
        let before = path.left;
        if !walks && path.obstacles.is_rest_free() {
            path.body = path.body.moved(before);
            break;
        }
        let by = if walks { path.walk() } else { before };
        if let Some(hit) = path.advance(by) {
            path.resolve_hit(&hit, by);
        }
        idle_legs = if path.left == before {
            idle_legs + 1
        } else {
            0
        };
    }
    path.sweep.position = to_point(path.body.min);
    path.sweep
}

impl<O: Obstacles> Path<'_, O> {
    /// Goes along one leg as far as it can, and returns what stopped it.
    #[inline(always)]
    fn advance(&mut self, by: Pair) -> Option<Hit> {
        let leg = Leg {
            body: self.body,
            by,
        };
        let mut hit = self.obstacles.first_hit(&leg, self.rules);
        let (mut step, mut until) = match &hit {
            Some(hit) => (self.step_to(hit, by), hit.time),
            None => (by, Time::END),
        };
        if step != STILL {
            if let Some(sooner) = self.obstacles.pass(&leg, until) {
                (step, until, hit) = (self.step_to(&sooner, by), sooner.time, Some(sooner));
            }
            self.body = self.body.moved(step);
            self.left = remainder(self.left, step);
            self.obstacles.travelled(&leg, until, &self.body);
        }
        hit
    }

    /// The move that brings the body flush with what a leg hits.
    ///
    /// The axis that is stopped comes out exact. The other is rounded toward the goal, which
    /// changes no result: the body is about to go on that way, and every edge is on a whole bit.
    /// Only a slope can pass between two whole bits, so near one the rounding needs care.
    #[inline(always)]
    fn step_to(&self, hit: &Hit, by: Pair) -> Pair {
        let ([short_x, x], [short_y, y]) = (hit.time.share_of(by[X]), hit.time.share_of(by[Y]));
        let near_slope = match hit.face {
            Face::Slope(_) => true,
            face => face == Face::X && self.obstacles.map().table().gentle_slopes,
        };
        if near_slope && (short_x != x || short_y != y) {
            return self.step_clear_of_slopes(hit, by);
        }
        [x, y]
    }

    /// Decides what is left of the move, now that the body is flush with what the leg `by` hit.
    #[inline(always)]
    fn resolve_hit(&mut self, hit: &Hit, by: Pair) {
        if let Face::Slope(incline) = hit.face {
            return self.meet_slope(hit, incline);
        }
        let axis = hit.face.axis();
        let side = Side::facing(axis, by[axis]);
        if self.push(hit, axis, None) {
            return;
        }
        let reaction = self.obstacles.meet(hit, &self.body, side);
        let may_nudge = reaction == Reaction::StopOrNudge && self.rules.nudge > 0;
        if reaction == Reaction::GoOn || may_nudge && self.nudge(hit, side) {
            return;
        }
        let is_first_stop = self.sweep.blocked.is_empty();
        self.block(side, hit.obstacle);
        if hit.face == Face::Corner {
            if self.rules.corner == CornerRule::Stop {
                self.block(Side::facing(X, by[X]), hit.obstacle);
            }
            self.sweep.corner_only = is_first_stop;
        }
        if reaction == Reaction::StopBoth {
            self.left = STILL;
        }
    }

    /// Pushes what was hit along `axis`, or, if it is `beside` the body on a slope, by the given
    /// move. Says whether that has dealt with the hit.
    #[inline(always)]
    pub(super) fn push(&mut self, hit: &Hit, axis: usize, beside: Option<(Side, Pair)>) -> bool {
        if !self.obstacles.may_push() || self.left[axis] == 0 {
            return false;
        }
        let onward = along(axis, self.left[axis]);
        let (side, needed) = beside.unwrap_or((Side::facing(axis, onward[axis]), onward));
        let request = PushRequest {
            side,
            onward,
            needed,
        };
        let pushed = self.obstacles.push(hit, &self.body, request);
        if pushed == Pushed::Later {
            self.left = STILL;
        }
        pushed != Pushed::No
    }

    /// Stops an axis for the rest of the move.
    #[inline(always)]
    pub(super) fn block(&mut self, side: Side, obstacle: Obstacle) {
        self.left[side.axis() as usize] = 0;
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
        self.advance(by)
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
