//! How corks float, what presses them down, and who may push them.

use super::body::BodyState;
use super::physics::{BOB, LOOSE_CORK, RISING_CORK, SINK};
use super::snapshot::BodyKind;
use super::state::RoomState;
use crate::game::room::{Room, TILE, View};
use crate::{Fixed, Obstacle, Rect, Side, Sweep, WorldError};

/// A cork whose top is no more than this above a body's feet is stepped on rather than pushed.
const KERB: Fixed = Fixed::new(4);

/// The gap between the top of `under` and the bottom of `over`, if one is above the other.
fn gap_between(under: Rect, over: Rect) -> Option<Fixed> {
    let overlaps = over.min_x() < under.max_x() && under.min_x() < over.max_x();
    Some(under.min_y() - over.max_y()).filter(|&gap| overlaps && gap >= Fixed::ZERO)
}

impl RoomState {
    /// Runs `make_move`, in which the body `pusher` may push any cork that is not beneath it.
    pub fn pushing_corks<T>(&mut self, pusher: usize, make_move: impl FnOnce(&mut Self) -> T) -> T {
        // Corks are the last of the bodies.
        let corks = self.bodies.iter().rev();
        let count = corks.take_while(|body| body.kind == BodyKind::Cork).count();
        let corks = self.bodies.len() - count..self.bodies.len();
        for cork in corks.clone() {
            let beneath = self.rect_of(cork).min_y() >= self.rect_of(pusher).max_y() - KERB;
            if self.view == View::Flat || !beneath {
                self.change(cork, |actor| actor.kind = LOOSE_CORK);
            }
        }
        let made = make_move(self);
        for cork in corks {
            self.change(cork, |actor| actor.kind = BodyKind::Cork as u16);
        }
        made
    }

    /// Moves a load by its velocity. A cork on its way up lifts whatever is on it.
    pub fn step_load(&mut self, index: usize) -> Result<Sweep, WorldError> {
        let id = self.bodies[index].id;
        if self.bodies[index].kind != BodyKind::Cork || self.view == View::Flat {
            return self.world.step_actor(id);
        }
        self.change(index, |actor| {
            if actor.velocity.y + actor.gravity < Fixed::ZERO {
                actor.kind = RISING_CORK;
            }
        });
        let sweep = self.world.step_actor(id);
        self.change(index, |actor| actor.kind = BodyKind::Cork as u16);
        sweep
    }

    /// How far down a cork that is `depth` under the water goes in this step. Up is negative.
    pub fn cork_rise(&self, cork: usize, depth: Fixed) -> Fixed {
        let rect = self.rect_of(cork);
        let (width, height) = (rect.width().floor(), rect.height().floor());
        let (tiles, draft) = (
            (width / TILE + 1) * (height / TILE),
            self.draft_of(cork).floor(),
        );
        // Each ball presses it an equal part of the way under, and one for each tile sinks it.
        let with = |balls: i32| match balls >= tiles {
            true => SINK,
            false => {
                (Fixed::new(draft + (height - draft) * balls / tiles) - depth).clamp(-BOB, BOB)
            }
        };
        let stack = self.stack_on(cork);
        let is_ball = |&index: &usize| {
            let body = &self.bodies[index];
            body.kind == BodyKind::Ball && body.state == BodyState::Free
        };
        let balls = || (0..self.bodies.len()).filter(is_ball);
        let borne = balls().filter(|ball| stack >> ball & 1 != 0).count() as i32;
        // A ball that overhangs a bank does not press the cork down, but the cork must be able to
        // bear it before it may rise past. Otherwise it would lift the ball and drop it for ever.
        let overhead = balls().filter(|ball| stack >> ball & 1 == 0);
        let gaps = overhead.filter_map(|ball| gap_between(rect, self.rect_of(ball)));
        let (count, nearest) = (gaps.filter(|&gap| gap < BOB))
            .fold((0, BOB), |(count, nearest), gap| {
                (count + 1, nearest.min(gap))
            });
        with(borne).max(with(borne + count).min(-nearest))
    }

    /// Upright, how far a ball juts out to the right of the cork that it rests on, if it does. To
    /// the left is negative.
    pub fn overhang_on_cork(&self, room: &Room, ball: usize) -> Option<Fixed> {
        if room.corks.is_empty() || self.view == View::Flat {
            return None;
        }
        let Obstacle::Actor(id) = self.world.contact(self.bodies[ball].id, Side::Bottom)? else {
            return None;
        };
        let is_cork = |&index: &usize| self.bodies[index].kind == BodyKind::Cork;
        let (cork, ball) = (
            self.rect_of(self.body_of(id).filter(is_cork)?),
            self.rect_of(ball),
        );
        let right = (ball.max_x() - cork.max_x()).max(Fixed::ZERO);
        let left = (cork.min_x() - ball.min_x()).max(Fixed::ZERO);
        Some(right - left).filter(|&overhang| overhang != Fixed::ZERO)
    }

    /// A bit for a body, and for each that rests on it and on nothing else, however high they pile.
    fn stack_on(&self, base: usize) -> u16 {
        let (mut stack, mut unvisited) = (1_u16 << base, 1_u16 << base);
        while unvisited != 0 {
            let under = unvisited.trailing_zeros() as usize;
            unvisited &= unvisited - 1;
            let (id, rect) = (self.bodies[under].id, self.rect_of(under));
            for (index, body) in self.bodies.iter().enumerate() {
                if stack >> index & 1 == 0
                    && gap_between(rect, self.rect_of(index)) == Some(Fixed::ZERO)
                    && self.world.contact(body.id, Side::Bottom) == Some(Obstacle::Actor(id))
                {
                    stack |= 1 << index;
                    unvisited |= 1 << index;
                }
            }
        }
        stack
    }
}
