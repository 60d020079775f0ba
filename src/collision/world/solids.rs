//! Solids that move: they carry, push, and jam or crush.

use super::shove::presents;
use super::{ActorId, Event, World, WorldError};
use crate::collision::bounds::{X, Y, along};
use crate::{Fixed, Side, TileStore, Vector};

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

    fn is_less_than(self, other: Self) -> bool {
        i64::from(self.gone) * i64::from(other.wanted)
            < i64::from(other.gone) * i64::from(self.wanted)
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
        self.begin_rehearsal();
        let jam = self.perform(moves, Share::ALL);
        // Most rehearsals go without a hitch and have nothing to report, and can simply stand.
        let stands = jam.is_none() && !self.events.withheld;
        self.end_rehearsal(!stands);
        if stands {
            return Ok(None);
        }
        let jam = jam.map(|jam| self.farthest(moves, jam));
        self.perform(moves, jam.map_or(Share::ALL, |jam| jam.share));
        Ok(jam)
    }

    /// The most that the solids can do. Where the jam stopped is right if that much fits and no
    /// more does. Solids that close on a body from two sides need it found by halving.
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
            self.begin_rehearsal();
            match self.perform(moves, Share { gone, wanted }) {
                None => fits = gone,
                Some(sooner) => (fails, jam) = (gone, sooner),
            }
            self.end_rehearsal(true);
        }
        Jam {
            share: Share { gone: fits, wanted },
            ..jam
        }
    }

    /// Makes a share of every move, each solid stopping if it must, and returns the worst jam.
    fn perform(&mut self, moves: &[SolidMove], share: Share) -> Option<Jam> {
        let mut worst: Option<Jam> = None;
        for side in Side::ALL {
            for (at, each) in moves.iter().enumerate() {
                let distance = self.distance_toward(each, side, share);
                if distance > 0 && !moves[..at].iter().any(|other| other.solid == each.solid) {
                    self.shoves.require(each.solid.index(), distance, distance);
                }
            }
            self.spread_plan(side, None);
            for at in 0..self.shoves.cast.len() {
                let index = usize::from(self.shoves.cast[at]);
                let distance = self.shoves.parts[index].distance;
                match moves.iter().find(|each| each.solid.index() == index) {
                    None => self.carry(index, side, distance),
                    Some(each) => {
                        let jam = self.advance(each, side, distance);
                        let worse =
                            |jam: &Jam| worst.is_none_or(|w| jam.share.is_less_than(w.share));
                        worst = jam.filter(worse).or(worst);
                    }
                }
            }
            self.shoves.clear_plan();
        }
        worst
    }

    /// How much of a share of a solid's move is toward `side`, within the limits.
    fn distance_toward(&self, each: &SolidMove, side: Side, share: Share) -> i32 {
        let axis = side.axis() as usize;
        if each.by.to_array()[axis].signum() != side.sign() {
            return 0;
        }
        let whole = self.grid.bounds(each.solid.index()).allow(each.by)[axis];
        share.of(Fixed::from_bits(whole)).to_bits().abs()
    }

    fn carry(&mut self, index: usize, side: Side, distance: i32) {
        let before = self.grid.bounds(index).min;
        self.shove(index, side, distance);
        let (after, carried) = (self.grid.bounds(index).min, &mut self.slots[index].carried);
        for axis in [X, Y] {
            carried[axis] = carried[axis].saturating_add(after[axis] - before[axis]);
        }
    }

    /// Moves a solid whose way has been cleared as far as it could be.
    fn advance(&mut self, each: &SolidMove, side: Side, distance: i32) -> Option<Jam> {
        let (index, axis, sign) = (each.solid.index(), side.axis() as usize, side.sign());
        let mut gone = distance;
        let mut jam = None;
        let mut last = None;
        while let Some((gap, at)) = self.next_in_the_way(index, side, distance, last) {
            last = Some((gap, at));
            if each.trap == Trap::Jam {
                let share = Share {
                    gone: gap,
                    wanted: distance,
                };
                (gone, jam) = (
                    gap,
                    Some(Jam {
                        solid: each.solid,
                        against: self.id(at),
                        side,
                        share,
                    }),
                );
                break;
            }
            self.events.push(Event::Crushed {
                actor: self.id(at),
                by: each.solid,
            });
            self.slots[at].embedded = true;
        }
        self.note_for_undo(index);
        self.grid.shift_to(
            index,
            self.grid.bounds(index).moved(along(axis, sign * gone)),
        );
        jam
    }

    /// The nearest body ahead of a solid, and the gap to it, that comes after `after`.
    fn next_in_the_way(
        &self,
        index: usize,
        side: Side,
        distance: i32,
        after: Option<(i32, usize)>,
    ) -> Option<(i32, usize)> {
        let (axis, sign) = (side.axis() as usize, side.sign());
        let (from, solid) = (self.grid.bounds(index), &self.slots[index].actor);
        let mut nearest = None;
        self.grid
            .search(&from.swept(along(axis, sign * distance)), |at, bounds| {
                let (other, found) = (
                    &self.slots[at].actor,
                    Some((from.gap(axis, sign, bounds), at)),
                );
                if other.is_body()
                    && !from.overlaps(bounds)
                    && solid.shares_layers(other)
                    && presents(solid, side, other)
                    && found > after
                    && (nearest.is_none() || found < nearest)
                {
                    nearest = found;
                }
            });
        nearest
    }
}
