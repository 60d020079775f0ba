//! Solids that move: they carry, push, and jam or crush.

use super::error::WorldError;
use super::event::Event;
use super::jam::{Failure, Jam, Share, Squeeze};
use super::plan::{Demand, Ride};
use super::push::MAX_TRIES;
use super::referee::StatefulReferee;
use super::state::World;
use crate::collision::actor_id::ActorId;
use crate::collision::bounds::Bounds;
use crate::collision::geometry::{Side, Sides, Vector};
use crate::collision::store::TileStore;
use crate::collision::sweep::leg::{Leg, Time};

/// How many tries of a search for a jam follow a prediction. The rest halve what is left.
const PREDICTED_TRIES: usize = 5;

/// What a solid does when what it pushes has nowhere to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trap {
    /// It stops flush, and so does every solid that moves with it.
    Jam,
    /// It goes on, and the body is reported as [`Event::Crushed`].
    Crush,
}

/// One solid's part in [`World::move_solids`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolidMove {
    /// The solid.
    pub solid: ActorId,
    /// Its move.
    pub by: Vector,
    /// What it does to a body that it traps.
    pub trap: Trap,
}

impl SolidMove {
    /// Moves `solid` by `by`.
    pub const fn new(solid: ActorId, by: Vector, trap: Trap) -> Self {
        Self { solid, by, trap }
    }
}

impl<S: TileStore, const N: usize, const E: usize, R: StatefulReferee> World<'_, S, N, E, R> {
    /// Moves one solid, as [`move_solids`](Self::move_solids) does.
    ///
    /// ```
    /// use warren::{Actor, Fixed, Tile, TileMap, Trap, World, rect, vector};
    ///
    /// let map = TileMap::new([0u8, 0, 0, 1], 4, 8, &[Tile::EMPTY, Tile::SOLID]);
    /// let mut world: World<_, 4> = World::new(map);
    /// let piston = world.add(rect(0, 0, 4, 8), Actor::SOLID)?;
    /// let barrel = world.add(rect(6, 0, 8, 8), Actor::BODY)?;
    ///
    /// let jam = world.move_solid(piston, vector(100, 0), Trap::Jam)?.unwrap();
    /// assert_eq!(jam.share_of(Fixed::new(100)), Fixed::new(12));
    /// assert_eq!(world.rect(barrel), Some(rect(16, 0, 8, 8)));
    /// # Ok::<(), warren::WorldError>(())
    /// ```
    pub fn move_solid(
        &mut self,
        solid: ActorId,
        by: Vector,
        trap: Trap,
    ) -> Result<Option<Jam>, WorldError> {
        self.move_solids(&[SolidMove::new(solid, by, trap)])
    }

    /// Moves solids as one, at any speed, in x and then in y. They carry the bodies that ride or
    /// hold on to them, and push the ones that they meet, in chains. If one jams, all make only the
    /// same share of their moves.
    ///
    /// Triggers can be among them. They jam on nothing, and report all that they sweep over.
    ///
    /// A solid that is named twice makes its first move only.
    pub fn move_solids(&mut self, moves: &[SolidMove]) -> Result<Option<Jam>, WorldError> {
        self.move_solids_within(moves, u32::MAX)
    }

    /// [`move_solids`](Self::move_solids) for a game with a frame to keep. After `most` trial moves
    /// of one actor, the search for a jam settles for the best that it has found, and the solids stop
    /// a little short of flush.
    pub(crate) fn move_solids_within(
        &mut self,
        moves: &[SolidMove],
        most: u32,
    ) -> Result<Option<Jam>, WorldError> {
        self.plan.effort = 0;
        for each in moves {
            if self.slots[self.index(each.solid)?].actor.is_body() {
                return Err(WorldError::WrongRole);
            }
        }
        self.notice_changes();
        let (mut made, mut jam) = (Share::NONE, None);
        // On slopes, one long push can heap bodies up where two short ones do not.
        for _ in 0..2 * MAX_TRIES {
            self.plan.met_slope = false;
            self.begin_dry_run();
            let failure = self.move_between(moves, made, Share::ALL);
            let stands = self.end_dry_run(failure.is_none());
            let Some(failure) = failure else {
                if !stands {
                    self.move_between(moves, made, Share::ALL);
                }
                return Ok(None);
            };
            let found = self.move_up_to_jam(moves, made, failure, most);
            jam = Some(found);
            let got_farther = core::mem::replace(&mut made, found.share) != found.share;
            if !self.plan.met_slope || !got_farther || self.plan.effort > most {
                break;
            }
        }
        Ok(jam)
    }

    /// How many moves of one actor have been tried in pushes, since solids were last asked to move.
    #[cfg(feature = "game")]
    pub(crate) fn effort(&self) -> u32 {
        self.plan.effort
    }

    /// Finds the largest share of their moves that the solids can make, and makes it. That takes
    /// two tries if the squeeze predicts it: one bit too far, and then just far enough.
    fn move_up_to_jam(
        &mut self,
        moves: &[SolidMove],
        made: Share,
        mut failure: Failure,
        most: u32,
    ) -> Jam {
        let wanted = failure.jam.share.wanted;
        let (mut share, mut fits, mut fails) = (made, made.of_bits(wanted), wanted);
        let (mut tries, mut stands) = (0, false);
        while fails - fits > 1 && self.plan.effort <= most {
            let limit = (tries < PREDICTED_TRIES).then(|| failure.squeeze.limit(wanted).max(fits));
            let likely = limit.and_then(|limit| {
                let untried = |gone: &i32| (fits + 1..fails).contains(gone);
                [limit + 1, limit].into_iter().find(untried)
            });
            let gone = likely.unwrap_or(fits.midpoint(fails));
            self.begin_dry_run();
            match self.move_between(moves, made, Share { gone, wanted }) {
                None => (share, fits) = (Share { gone, wanted }, gone),
                Some(sooner) => (fails, failure) = (gone, sooner),
            }
            (tries, stands) = (
                tries + 1,
                self.end_dry_run(fits == gone && fails == gone + 1),
            );
        }
        if !stands {
            self.move_between(moves, made, share);
        }
        Jam {
            share,
            ..failure.jam
        }
    }

    /// Takes the solids from one share of their moves to another, each stopping if it must.
    fn move_between(&mut self, moves: &[SolidMove], from: Share, to: Share) -> Option<Failure> {
        let mut worst: Option<Failure> = None;
        for each in moves.iter().filter(|_| from == Share::NONE) {
            self.note_for_undo(each.solid.index());
            self.slots[each.solid.index()].ride = Ride::NONE;
        }
        for side in Side::ALL {
            self.plan.begin(side, None, self.len());
            for each in first_moves(moves) {
                let whole = self.distance_toward(each, side);
                let distance = to.of_bits(whole) - from.of_bits(whole);
                if distance > 0 {
                    self.plan.join(each.solid.index()).crushes = each.trap == Trap::Crush;
                    self.raise_goal(each.solid.index(), distance);
                    self.mark_bodies_ahead(each.solid.index());
                }
            }
            if !self.plan.members.is_empty() {
                self.move_members();
                let failure = self.failure(moves, from);
                worst = worst.into_iter().chain(failure).reduce(Failure::or_worse);
                self.carry_riders();
            }
        }
        worst
    }

    /// Pushes the bodies that are in the solids' way, and then moves the solids.
    fn move_members(&mut self) {
        let members = 0..self.plan.members.len();
        // All riders are found before anything moves.
        for at in members.clone() {
            let (index, part) = self.plan.member(at);
            self.raise_goal(index, part.forced);
        }
        for _ in 0..MAX_TRIES {
            // The farthest go first, so that few have to wait.
            for at in members.clone().rev() {
                let (index, part) = self.plan.member(at);
                self.move_chain(index, part.forced);
            }
            // On slopes, a body that was stuck can be freed by one that moves later.
            if !self.plan.met_slope || !self.plan.unstick() {
                break;
            }
        }
        for at in members {
            let (index, part) = self.plan.member(at);
            if !self.slots[index].actor.is_body() {
                self.move_chain(index, part.goal);
            }
        }
    }

    /// How the push that has just been made has failed, if it has.
    fn failure(&self, moves: &[SolidMove], from: Share) -> Option<Failure> {
        let side = self.plan.side;
        let jams = first_moves(moves).filter_map(|each| {
            let (solid, part) = (each.solid, &self.plan.parts[each.solid.index()]);
            let (against, wanted) = (
                self.id(part.jammed_on?.into()),
                self.distance_toward(each, side),
            );
            let share = Share {
                gone: from.of_bits(wanted) + part.gone,
                wanted,
            };
            (wanted > 0).then_some(Jam {
                solid,
                against,
                side,
                share,
            })
        });
        let failures = jams.map(|jam| Failure {
            jam,
            squeeze: self.squeeze_of(&jam, moves),
        });
        // Of equal jams, the one of the solid that is farthest ahead is reported.
        let rank = |Failure { jam, .. }: &Failure| {
            let bounds = self.boxes.bounds(jam.solid.index());
            let behind = Bounds::ZERO.way_past(side.axis() as usize, -side.sign(), &bounds);
            (behind, jam.solid)
        };
        failures.reduce(|one, other| match rank(&one) < rank(&other) {
            true => one.or_worse(other),
            false => other.or_worse(one),
        })
    }

    /// Follows the row of bodies that a solid has jammed on, to what stops its far end.
    fn squeeze_of(&self, jam: &Jam, moves: &[SolidMove]) -> Squeeze {
        let next = |&at: &usize| self.plan.parts[at].stopped_by.map(usize::from);
        let row = core::iter::successors(Some(jam.against.index()), next);
        let last = row.take(self.len()).last();
        let stopper = moves.iter().find(|each| Some(each.solid.index()) == last);
        let moved = |id: ActorId| self.plan.distance_of(self.slots[id.index()].ride.carried);
        let (gone, whole) = stopper.map_or((0, 0), |each| {
            let [on, back] =
                [jam.side, jam.side.opposite()].map(|to| self.distance_toward(each, to));
            (moved(each.solid), on - back)
        });
        Squeeze {
            room: moved(jam.solid) - gone,
            moves: [jam.share.wanted, whole],
        }
    }

    /// How much of a solid's whole move is toward `side`, within the limits.
    fn distance_toward(&self, each: &SolidMove, side: Side) -> i32 {
        let index = each.solid.index();
        let [x, y] = self.slots[index].ride.carried;
        let start = self.boxes.bounds(index).moved([-x, -y]);
        (start.allow(each.by)[side.axis() as usize] * side.sign()).max(0)
    }

    /// Queues the bodies that a solid would run into, by their gaps from it.
    fn queue_bodies_ahead(&mut self, index: usize) {
        let (side, from, solid) = (
            self.plan.side,
            self.boxes.bounds(index),
            self.slots[index].actor,
        );
        let ahead = from.swept(self.plan.toward(self.plan.parts[index].goal));
        self.queue_actors(&ahead, |_, other, bounds| {
            let meets = other.is_body() && solid.shares_layers(other) && !from.overlaps(bounds);
            let gap = from.gap(side.axis() as usize, side.sign(), bounds);
            (meets && solid.is_closed_to(other, side)).then_some(Time::new(gap, 1))
        });
    }

    /// Notes how far each body that is in a solid's way must go.
    fn mark_bodies_ahead(&mut self, index: usize) {
        let goal = self.plan.parts[index].goal;
        self.queue_bodies_ahead(index);
        while let Some((gap, at)) = self.next_queued() {
            let part = self.plan.join(at);
            part.forced = part.forced.max(goal - gap.distance as i32);
        }
    }

    /// Moves a solid, unless a body in its way can still be pushed: then it returns the move
    /// that it must wait for.
    pub(super) fn try_solid(&mut self, index: usize) -> Option<Demand> {
        let (side, part) = (self.plan.side, self.plan.parts[index]);
        self.queue_bodies_ahead(index);
        let movable = self
            .queue
            .iter()
            .filter(|(_, at)| self.plan.can_move((*at).into(), side));
        if let Some(&(gap, at)) = movable.min() {
            self.queue.clear();
            let (index, by) = (at.into(), self.plan.toward(part.goal - gap.distance as i32));
            return Some(Demand { index, side, by });
        }
        let mut gone = part.goal;
        while let Some((gap, at)) = self.next_queued() {
            if part.crushes {
                let (actor, by) = (self.id(at), self.id(index));
                self.report(Event::Crushed { actor, by });
                self.slots[at].embedded = true;
            } else {
                (gone, self.plan.parts[index].jammed_on) = (gap.distance as i32, Some(at as u16));
                self.queue.clear();
            }
        }
        (self.plan.parts[index].gone, self.plan.parts[index].stuck) = (gone, Sides::ALL);
        let leg = Leg {
            body: self.boxes.bounds(index),
            by: self.plan.toward(gone),
        };
        self.note_for_undo(index);
        self.slots[index].ride.add(leg.by);
        self.set_bounds(index, leg.body.moved(leg.by));
        if self.triggers > 0 {
            self.report_triggers(index, &leg, Time::END, &leg.body.moved(leg.by));
        }
        None
    }
}

/// The first move of each solid.
fn first_moves(moves: &[SolidMove]) -> impl Iterator<Item = &SolidMove> {
    let is_first = move |&(at, each): &(usize, &SolidMove)| {
        moves[..at].iter().all(|other| other.solid != each.solid)
    };
    moves
        .iter()
        .enumerate()
        .filter(is_first)
        .map(|(_, each)| each)
}
