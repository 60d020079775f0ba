//! The working memory of a push: each actor's part in it, and how to undo it.

use heapless::Vec;

use crate::collision::bounds::{Pair, STILL, X, Y, along};
use crate::collision::geometry::{Side, Sides};

/// One actor's part in a push. Distances are toward the push's side, from where the actor began.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    /// How far it goes if it can: a solid's move, or as far as a rider's carrier goes.
    pub goal: i32,
    /// How far it must go to be out of a solid's way.
    pub forced: i32,
    pub gone: i32,
    /// What remains of the move that it is making now.
    pub owed: Pair,
    /// The way that its waiter presses it.
    pub pressed: Side,
    /// The actor that waits for that move to end. The first of a chain names itself.
    pub waiter: Option<u16>,
    /// The body that a solid stopped at.
    pub jammed_on: Option<u16>,
    /// The actor that a body was stopped by, when it last got stuck.
    pub stopped_by: Option<u16>,
    /// The ways in which it has been found to have no room.
    pub stuck: Sides,
    pub crushes: bool,
    pub has_moved: bool,
    pub is_member: bool,
    /// Whether it is in [`PushPlan::carriers`].
    pub is_carrier: bool,
}

impl Part {
    const NONE: Self = Self {
        goal: 0,
        forced: 0,
        gone: 0,
        owed: STILL,
        pressed: Side::Left,
        waiter: None,
        jammed_on: None,
        stopped_by: None,
        stuck: Sides::NONE,
        crushes: false,
        has_moved: false,
        is_member: false,
        is_carrier: false,
    };
}

/// A move that an actor is asked to make, so as to clear the way toward `side`.
#[derive(Clone, Copy, Debug)]
pub struct Demand {
    pub index: usize,
    pub side: Side,
    pub by: Pair,
}

/// A push toward one side. No list holds an actor twice, so none can overflow.
#[derive(Debug)]
pub struct PushPlan<const N: usize> {
    pub side: Side,
    /// The body that is pushing, or `None` for solids, which can push every body.
    pub pusher: Option<usize>,
    /// Whether the pushing is over, and riders are being carried.
    pub carrying: bool,
    /// The move that the last sweep stopped to wait for.
    pub awaited: Option<Demand>,
    /// How many more waits are allowed. It bounds the work of a pathological heap.
    pub waits_left: usize,
    /// How many moves of one actor have been tried, since this was last cleared.
    pub effort: u32,
    /// Whether a slope has turned any body, since this was last cleared.
    pub met_slope: bool,
    any_braced: bool,
    /// The ways in which each body is packed tight against a wall, directly or through others. It
    /// is kept for a whole step, so that a resting column is not searched again for each crate.
    braced: [Sides; N],
    pub parts: [Part; N],
    /// The actors that have a part.
    pub members: Vec<u16, N>,
    /// The actors whose goal has risen, and whose riders have not yet been told.
    pub carriers: Vec<u16, N>,
}

impl<const N: usize> PushPlan<N> {
    pub const fn new() -> Self {
        Self {
            side: Side::Left,
            pusher: None,
            carrying: false,
            awaited: None,
            waits_left: 0,
            effort: 0,
            met_slope: false,
            any_braced: false,
            braced: [Sides::NONE; N],
            parts: [Part::NONE; N],
            members: Vec::new(),
            carriers: Vec::new(),
        }
    }

    /// Starts a new push in a world of so many actors.
    pub fn begin(&mut self, side: Side, pusher: Option<usize>, actors: usize) {
        while let Some(index) = self.members.pop() {
            self.parts[usize::from(index)] = Part::NONE;
        }
        (self.side, self.pusher, self.carrying, self.waits_left) =
            (side, pusher, false, 64 * actors);
    }

    /// An actor's part, which it is given if it has none.
    pub fn join(&mut self, index: usize) -> &mut Part {
        if !core::mem::replace(&mut self.parts[index].is_member, true) {
            self.members.push(index as u16).ok();
        }
        &mut self.parts[index]
    }

    /// The index and the part of the actor that was `nth` to join.
    pub fn member(&self, nth: usize) -> (usize, Part) {
        let index = usize::from(self.members[nth]);
        (index, self.parts[index])
    }

    /// A move of `distance` in the direction of the push.
    pub fn toward(&self, distance: i32) -> Pair {
        along(self.side.axis() as usize, self.side.sign() * distance)
    }

    /// What an actor must still do to be `distance` from where it began.
    pub fn demand(&self, index: usize, distance: i32) -> Option<Demand> {
        let (side, rest) = (self.side, distance.saturating_sub(self.parts[index].gone));
        (rest > 0).then(|| Demand {
            index,
            side,
            by: self.toward(rest),
        })
    }

    /// How much of a move is in the direction of the push.
    pub fn distance_of(&self, by: Pair) -> i32 {
        by[self.side.axis() as usize] * self.side.sign()
    }

    /// Lets every stuck body try again, and says whether there was any.
    pub fn unstick(&mut self) -> bool {
        let mut any = false;
        for &index in &self.members {
            let part = &mut self.parts[usize::from(index)];
            any |= part.jammed_on.is_none() && !core::mem::take(&mut part.stuck).is_empty();
        }
        any
    }

    pub fn is_stuck(&self, index: usize, side: Side) -> bool {
        (self.parts[index].stuck | self.braced[index]).contains(side)
    }

    /// Whether it is worth waiting for an actor to move toward `side`.
    pub fn can_move(&self, index: usize, side: Side) -> bool {
        !self.is_stuck(index, side) && self.parts[index].waiter.is_none() && self.waits_left > 0
    }

    #[inline(always)]
    pub fn is_braced(&self, index: usize) -> bool {
        self.any_braced && !self.braced[index].is_empty()
    }

    pub fn is_braced_toward(&self, index: usize, side: Side) -> bool {
        self.braced[index].contains(side)
    }

    pub fn brace(&mut self, index: usize) {
        (self.any_braced, self.braced[index]) = (true, self.braced[index].with(self.side));
    }

    pub fn forget_braces(&mut self) {
        if core::mem::take(&mut self.any_braced) {
            self.braced.fill(Sides::NONE);
        }
    }
}

/// How a body has been carried. For a solid, only `carried` is used: it is its last move.
#[derive(Clone, Copy, Debug)]
pub struct Ride {
    /// How far, since its own last move.
    pub carried: Pair,
    /// The first solid that carried it since then.
    pub first_carrier: Option<u16>,
    /// Whether it was carried to where it is.
    pub is_riding: bool,
}

impl Ride {
    pub const NONE: Self = Self {
        carried: STILL,
        first_carrier: None,
        is_riding: false,
    };

    pub fn add(&mut self, step: Pair) {
        let sum = |axis: usize| self.carried[axis].saturating_add(step[axis]);
        self.carried = [sum(X), sum(Y)];
        self.is_riding |= step != STILL;
    }
}

/// Where each actor that a dry run has moved was, and how far it had been carried.
#[derive(Debug)]
pub struct UndoLog<const N: usize> {
    pub entries: Vec<(u16, Pair, Ride), N>,
    pub has_entry: [bool; N],
}

impl<const N: usize> UndoLog<N> {
    pub const fn new() -> Self {
        Self {
            entries: Vec::new(),
            has_entry: [false; N],
        }
    }
}
