//! The [`World`] itself: what it holds, and how a game reads it.

use core::fmt;

use heapless::binary_heap::{BinaryHeap, Min};

use super::actor::{Actor, TriggerFilter};
use super::broadphase::Broadphase;
use super::error::WorldError;
use super::event::Events;
use super::plan::{PushPlan, Ride, UndoLog};
use super::referee::Referee;
use crate::collision::actor_id::ActorId;
use crate::collision::bounds::{Bounds, STILL, to_vector};
use crate::collision::geometry::{Rect, Sides, Vector};
use crate::collision::map::TileMap;
use crate::collision::sweep::leg::Time;

/// A map, up to `N` actors on it, and up to `E` events not yet taken. `R` is any state of the
/// game's that it keeps, as a [`StatefulReferee`](crate::StatefulReferee).
///
/// It allocates nothing and is deterministic. An actor takes about 170 bytes, so on a small device
/// keep a large world in a `static`: [`new`](Self::new) is `const`, and [`clear`](Self::clear)
/// works in place.
///
/// ```
/// use warren::{Actor, Event, Response, Tile, TileMap, World, rect, vector};
///
/// const PLAYER: u16 = 1;
/// const COIN: u16 = 2;
///
/// let map = TileMap::new([0u8; 64], 8, 8, &[Tile::EMPTY, Tile::SOLID]).with_outside(1);
/// let mut world: World<_, 8> = World::new(map).with_referee(|asked, other| {
///     (asked.kind == PLAYER && other.kind == COIN).then_some(Response::Collect)
/// });
/// let player = world.add(rect(0, 0, 6, 6), Actor::CLASSIC.with_kind(PLAYER))?;
/// let coin = world.add(rect(30, 0, 4, 4), Actor::CLASSIC.with_kind(COIN))?;
///
/// world.actor_mut(player).unwrap().velocity = vector(100, 0);
/// world.step();
///
/// assert_eq!(world.rect(player), Some(rect(58, 0, 6, 6)));
/// assert!(matches!(world.next_event(), Some(Event::Collected { kind: COIN, .. })));
/// assert_eq!(world.actor(coin), None);
/// # Ok::<(), warren::WorldError>(())
/// ```
// What a step reads most comes first, within the short offsets of an ARM load.
#[repr(C)]
pub struct World<'a, S, const N: usize, const E: usize = 64, R = ()> {
    pub(super) referee: Option<Referee>,
    pub(super) len: usize,
    /// No slot before this one is free.
    pub(super) first_free: usize,
    /// How many of the actors are triggers.
    pub(super) triggers: usize,
    /// The actor that `actor_mut` last lent to the game, and its filter as it was then.
    pub(super) lent: Option<(usize, TriggerFilter)>,
    pub(super) map: TileMap<'a, S>,
    /// Every actor's box.
    pub(super) boxes: Broadphase<N>,
    pub(super) slots: [Slot; N],
    pub(super) events: Events<E>,
    pub(super) state: R,
    // The rest is working memory, which carries nothing between calls. The stack is too small for it.
    pub(super) plan: PushPlan<N>,
    pub(super) undo: UndoLog<N>,
    /// Actors that a search has found, to be taken in order of time and then of index.
    pub(super) queue: BinaryHeap<(Time, u16), Min, N>,
}

impl<S: Clone, const N: usize, const E: usize, R: Clone> Clone for World<'_, S, N, E, R> {
    fn clone(&self) -> Self {
        let mut copy = Self::with_state(self.map.clone(), self.state.clone());
        copy.copy_actors(self);
        copy
    }

    /// Copies in place, with no second world on the stack.
    fn clone_from(&mut self, other: &Self) {
        self.map.clone_from(&other.map);
        self.state.clone_from(&other.state);
        self.copy_actors(other);
    }
}

impl<S: fmt::Debug, const N: usize, const E: usize, R: fmt::Debug> fmt::Debug
    for World<'_, S, N, E, R>
{
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = out.debug_struct("World");
        out.field("map", &self.map).field("boxes", &self.boxes);
        out.field("slots", &self.slots)
            .field("events", &self.events);
        out.field("state", &self.state).finish_non_exhaustive()
    }
}

/// What a world knows of one actor, apart from its box.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    pub actor: Actor,
    pub generation: u32,
    pub ride: Ride,
    pub blocked: Sides,
    /// Whether it may be inside a wall. It is checked again before it moves.
    pub embedded: bool,
    /// Whether it may overlap a body that was put there, and that no move has reported.
    pub newly_overlapped: bool,
}

impl Slot {
    pub const fn new(actor: Actor, generation: u32) -> Self {
        Self {
            actor,
            generation,
            ride: Ride::NONE,
            blocked: Sides::NONE,
            embedded: false,
            newly_overlapped: false,
        }
    }
}

impl<'a, S, const N: usize, const E: usize> World<'a, S, N, E> {
    /// A world with no actors. `N` must be from 1 to 65,535, and `E` at least 1.
    pub const fn new(map: TileMap<'a, S>) -> Self {
        Self::with_state(map, ())
    }
}

impl<'a, S, const N: usize, const E: usize, R> World<'a, S, N, E, R> {
    /// A world with no actors, whose referee is some `state` of the game's.
    pub const fn with_state(map: TileMap<'a, S>, state: R) -> Self {
        const {
            assert!(
                N >= 1 && N <= u16::MAX as usize,
                "a world holds 1 to 65,535 actors"
            )
        };
        Self {
            map,
            boxes: Broadphase::new(),
            slots: [Slot::new(Actor::BODY, 0); N],
            referee: None,
            events: Events::new(),
            plan: PushPlan::new(),
            undo: UndoLog::new(),
            queue: BinaryHeap::new(),
            len: 0,
            first_free: 0,
            triggers: 0,
            lent: None,
            state,
        }
    }

    /// The same world, with `referee` choosing each pair's [`Response`](crate::Response).
    pub const fn with_referee(mut self, referee: Referee) -> Self {
        self.referee = Some(referee);
        self
    }

    /// Sets the size of the cells by which actors find each other; it is 16 px at first. It is
    /// rounded up to a power of two and changes no result. One or two times the size of most
    /// actors is quickest: those over twice this size are tested against everything that moves.
    pub fn set_grid_size(&mut self, pixels: i32) {
        self.boxes.set_cell_size(pixels);
    }

    /// The map.
    pub const fn map(&self) -> &TileMap<'a, S> {
        &self.map
    }

    /// The state that it was made [with](Self::with_state).
    pub const fn state(&self) -> &R {
        &self.state
    }

    /// That state, to change.
    pub const fn state_mut(&mut self) -> &mut R {
        &mut self.state
    }

    /// Takes everything from another world but its map and its state.
    fn copy_actors(&mut self, other: &Self) {
        (self.referee, self.len, self.first_free) = (other.referee, other.len, other.first_free);
        (self.triggers, self.lent) = (other.triggers, other.lent);
        self.boxes = other.boxes;
        self.slots = other.slots;
        self.events.clone_from(&other.events);
    }

    /// How many actors there are, of every role.
    pub const fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Removes every actor and forgets every event.
    pub fn clear(&mut self) {
        (0..self.boxes.used()).for_each(|index| self.vacate(index));
        (self.triggers, self.lent) = (0, None);
        self.boxes.clear();
        self.events.clear();
    }

    /// An actor, unless it has been removed.
    pub fn actor(&self, id: ActorId) -> Option<&Actor> {
        self.slot(id).map(|slot| &slot.actor)
    }

    /// An actor's box. [`centre`](crate::centre) gives its middle.
    pub fn rect(&self, id: ActorId) -> Option<Rect> {
        self.index(id)
            .ok()
            .map(|index| self.boxes.bounds(index).rect())
    }

    /// The sides of a body that were stopped in its last move.
    pub fn blocked(&self, id: ActorId) -> Sides {
        self.slot(id).map_or(Sides::NONE, |slot| slot.blocked)
    }

    /// How far a body has been carried, or pushed by solids, since its own last move: the speed
    /// that it inherits if it jumps off now. For a solid, it is the solid's last move.
    pub fn carried(&self, id: ActorId) -> Vector {
        to_vector(self.slot(id).map_or(STILL, |slot| slot.ride.carried))
    }

    /// Every actor and solid with its box, in the order that they step.
    pub fn iter(&self) -> impl Iterator<Item = (ActorId, Rect, &Actor)> {
        let live = (0..self.boxes.used()).filter(|&index| self.boxes.contains(index));
        live.map(|index| {
            (
                self.id(index),
                self.boxes.bounds(index).rect(),
                &self.slots[index].actor,
            )
        })
    }

    #[inline]
    pub(super) fn id(&self, index: usize) -> ActorId {
        ActorId {
            index: index as u16,
            generation: self.slots[index].generation,
        }
    }

    #[inline]
    pub(super) fn index(&self, id: ActorId) -> Result<usize, WorldError> {
        let live = self.boxes.contains(id.index()) && self.id(id.index()) == id;
        live.then_some(id.index()).ok_or(WorldError::NoSuchActor)
    }

    pub(super) fn body_index(&self, id: ActorId) -> Result<usize, WorldError> {
        let index = self.index(id)?;
        let is_body = self.slots[index].actor.is_body();
        is_body.then_some(index).ok_or(WorldError::WrongRole)
    }

    /// Moves an actor's box, with no checks and no events.
    #[inline(always)]
    pub(super) fn set_bounds(&mut self, index: usize, bounds: Bounds) {
        if self.plan.is_braced(index) && bounds != self.boxes.bounds(index) {
            core::hint::cold_path();
            self.plan.forget_braces();
        }
        self.boxes.shift_to(index, bounds);
    }

    /// Queues each actor that overlaps `area`, at the time that `when` gives it, if any.
    #[inline(always)]
    pub(super) fn queue_actors(
        &mut self,
        area: &Bounds,
        mut when: impl FnMut(usize, &Actor, &Bounds) -> Option<Time>,
    ) {
        let Self {
            boxes,
            slots,
            queue,
            ..
        } = self;
        boxes.search(area, |at, bounds| {
            if let Some(time) = when(at, &slots[at].actor, bounds) {
                // Each actor is found at most once, so there is always room.
                queue.push((time, at as u16)).ok();
            }
        });
    }

    #[inline(never)]
    pub(super) fn next_queued(&mut self) -> Option<(Time, usize)> {
        self.queue.pop().map(|(time, at)| (time, at.into()))
    }

    fn slot(&self, id: ActorId) -> Option<&Slot> {
        self.index(id).ok().map(|index| &self.slots[index])
    }

    pub(super) fn vacate(&mut self, index: usize) {
        if self.boxes.contains(index) {
            self.boxes.remove(index);
            self.plan.forget_braces();
            self.slots[index].generation += 1;
            self.len -= 1;
            self.first_free = self.first_free.min(index);
        }
    }
}
