//! Solids that move: they carry, push, and jam or crush.

use super::error::WorldError;
use super::event::Event;
use super::plan::Demand;
use super::state::World;
use crate::collision::actor_id::ActorId;
use crate::collision::bounds::Bounds;
use crate::collision::fixed::Fixed;
use crate::collision::geometry::{Side, Sides, Vector};
use crate::collision::store::TileStore;
use crate::collision::sweep::leg::Time;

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

/// A move of solids that was cut short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Jam {
    /// The solid that jammed.
    pub solid: ActorId,
    /// The body that it is pressed against.
    pub against: ActorId,
    /// The side of the solid that is pressed.
    pub side: Side,
    share: Share,
}

impl Jam {
    /// As much of `whole` as the solids made of their moves: with a solid's move, how far it went.
    pub const fn share_of(&self, whole: Fixed) -> Fixed {
        self.share.of(whole)
    }
}

/// The fraction `gone` / `wanted`, kept exact so that the solid that jams ends flush.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Share {
    gone: i32,
    wanted: i32,
}

impl Share {
    const ALL: Self = Self { gone: 1, wanted: 1 };

    const fn of(self, whole: Fixed) -> Fixed {
        if self.gone == self.wanted {
            return whole;
        }
        whole.scale(Fixed::from_bits(self.gone), Fixed::from_bits(self.wanted))
    }

    /// The same fraction, in a form that can be compared.
    const fn as_time(self) -> Time {
        Time::new(self.gone, self.wanted)
    }
}

impl<S: TileStore, const N: usize, const E: usize> World<'_, S, N, E> {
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
    /// A solid that is named twice makes its first move only.
    pub fn move_solids(&mut self, moves: &[SolidMove]) -> Result<Option<Jam>, WorldError> {
        for each in moves {
            if self.slots[self.index(each.solid)?].actor.is_body() {
                return Err(WorldError::WrongRole);
            }
        }
        self.begin_dry_run();
        let jam = self.move_by_share(moves, Share::ALL);
        if self.end_dry_run(jam.is_none()) {
            return Ok(None);
        }
        let jam = jam.map(|jam| self.farthest(moves, jam));
        self.move_by_share(moves, jam.map_or(Share::ALL, |jam| jam.share));
        Ok(jam)
    }

    /// Finds the largest share of their moves that the solids can make. It is usually where the
    /// first try jammed, but solids that close on a body from two sides need a binary search.
    fn farthest(&mut self, moves: &[SolidMove], mut jam: Jam) -> Jam {
        let Share {
            gone: guess,
            wanted,
        } = jam.share;
        let (mut fits, mut fails) = (0, wanted);
        while fails - fits > 1 {
            let untried = |gone: &i32| (fits + 1..fails).contains(gone);
            let likely = [guess, guess + 1].into_iter().find(untried);
            let gone = likely.unwrap_or(fits.midpoint(fails));
            self.begin_dry_run();
            match self.move_by_share(moves, Share { gone, wanted }) {
                None => fits = gone,
                Some(sooner) => (fails, jam) = (gone, sooner),
            }
            self.end_dry_run(false);
        }
        Jam {
            share: Share { gone: fits, wanted },
            ..jam
        }
    }

    /// Makes a share of every move, each solid stopping if it must, and returns the worst jam.
    fn move_by_share(&mut self, moves: &[SolidMove], share: Share) -> Option<Jam> {
        let mut worst: Option<Jam> = None;
        for side in Side::ALL {
            self.plan.begin(side, None, self.len());
            for (at, each) in moves.iter().enumerate() {
                let distance = self.distance_toward(each, side, share);
                if distance > 0 && !moves[..at].iter().any(|other| other.solid == each.solid) {
                    self.plan.join(each.solid.index()).crushes = each.trap == Trap::Crush;
                    self.raise_goal(each.solid.index(), distance);
                    self.mark_bodies_ahead(each.solid.index());
                }
            }
            self.move_members();
            worst = self
                .worst_jam()
                .filter(|jam| worst.is_none_or(|worst| jam.share.as_time() < worst.share.as_time()))
                .or(worst);
            self.carry_riders();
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
        // The farthest go first, so that few have to wait.
        for at in members.clone().rev() {
            let (index, part) = self.plan.member(at);
            self.move_chain(index, part.forced);
        }
        for at in members {
            let (index, part) = self.plan.member(at);
            if !self.slots[index].actor.is_body() {
                self.move_chain(index, part.goal);
            }
        }
    }

    /// The jam of the solid that made the least of its move; of equals, the one farthest ahead.
    fn worst_jam(&self) -> Option<Jam> {
        let side = self.plan.side;
        let jams = self.plan.members.iter().filter_map(|&index| {
            let part = &self.plan.parts[usize::from(index)];
            let share = Share {
                gone: part.gone,
                wanted: part.goal,
            };
            let (solid, against) = (self.id(index.into()), self.id(part.jammed_on?.into()));
            Some(Jam {
                solid,
                against,
                side,
                share,
            })
        });
        jams.min_by_key(|jam| {
            let behind = Bounds::ZERO.way_past(
                side.axis() as usize,
                -side.sign(),
                &self.boxes.bounds(jam.solid.index()),
            );
            (jam.share.as_time(), behind, jam.solid)
        })
    }

    /// How much of a share of a solid's move is toward `side`, within the limits.
    fn distance_toward(&self, each: &SolidMove, side: Side, share: Share) -> i32 {
        let axis = side.axis() as usize;
        if each.by.to_array()[axis].signum() != side.sign() {
            return 0;
        }
        let whole = self.boxes.bounds(each.solid.index()).allow(each.by)[axis];
        share.of(Fixed::from_bits(whole)).to_bits().abs()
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
                self.events.push(Event::Crushed { actor, by });
                self.slots[at].embedded = true;
            } else {
                (gone, self.plan.parts[index].jammed_on) = (gap.distance as i32, Some(at as u16));
                self.queue.clear();
            }
        }
        (self.plan.parts[index].gone, self.plan.parts[index].stuck) = (gone, Sides::ALL);
        self.note_for_undo(index);
        self.shift(
            index,
            self.boxes.bounds(index).moved(self.plan.toward(gone)),
        );
        None
    }
}
