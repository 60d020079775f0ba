//! The [`World`] itself: adding, finding and removing actors.

use heapless::binary_heap::{BinaryHeap, Min};

use super::actor::{Actor, Referee, Role};
use super::broadphase::Broadphase;
use super::error::WorldError;
use super::event::{Event, Events};
use super::plan::{PushPlan, UndoLog};
use crate::collision::actor_id::ActorId;
use crate::collision::bounds::{Bounds, Pair, STILL, to_vector};
use crate::collision::geometry::{Cell, Rect, Sides, Vector};
use crate::collision::map::{MapError, TileMap};
use crate::collision::store::{TileStore, TileStoreMut};
use crate::collision::sweep::leg::Time;

/// A map, up to `N` actors and solids on it, and up to `E` events not yet taken.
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
#[derive(Debug)]
// What a step reads most comes first, within the short offsets of an ARM load.
#[repr(C)]
pub struct World<'a, S, const N: usize, const E: usize = 64> {
    pub(super) referee: Option<Referee>,
    len: usize,
    /// No slot before this one is free.
    first_free: usize,
    pub(super) map: TileMap<'a, S>,
    /// Every actor's box.
    pub(super) boxes: Broadphase<N>,
    pub(super) slots: [Slot; N],
    pub(super) events: Events<E>,
    // The rest is working memory, which is empty between calls. The stack is too small for it.
    pub(super) plan: PushPlan<N>,
    pub(super) undo: UndoLog<N>,
    /// Actors that a search has found, to be taken in order of time and then of index.
    pub(super) queue: BinaryHeap<(Time, u16), Min, N>,
}

impl<S: Clone, const N: usize, const E: usize> Clone for World<'_, S, N, E> {
    fn clone(&self) -> Self {
        let mut copy = Self::new(self.map.clone());
        copy.clone_from(self);
        copy
    }

    /// Copies in place, with no second world on the stack.
    fn clone_from(&mut self, other: &Self) {
        (self.referee, self.len, self.first_free) = (other.referee, other.len, other.first_free);
        self.map.clone_from(&other.map);
        self.boxes = other.boxes;
        self.slots = other.slots;
        self.events.clone_from(&other.events);
    }
}

/// What a world knows of one actor, apart from its box.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    pub actor: Actor,
    generation: u32,
    /// How far solids have moved it since its own last move.
    pub carried: Pair,
    pub blocked: Sides,
    /// Whether it may be inside a wall. It is checked again before it moves.
    pub embedded: bool,
}

impl Slot {
    const fn new(actor: Actor, generation: u32) -> Self {
        Self {
            actor,
            generation,
            carried: STILL,
            blocked: Sides::NONE,
            embedded: false,
        }
    }
}

impl<'a, S, const N: usize, const E: usize> World<'a, S, N, E> {
    /// A world with no actors. `N` must be from 1 to 65,535, and `E` at least 1.
    pub const fn new(map: TileMap<'a, S>) -> Self {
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
        }
    }

    /// The same world, with `referee` choosing each pair's [`Response`].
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

    /// How many actors and solids there are.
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
        self.boxes.clear();
        self.events.clear();
    }

    /// Removes an actor and returns it. It is safe at any time: its id then names nothing.
    pub fn remove(&mut self, id: ActorId) -> Option<Actor> {
        let index = self.index(id).ok()?;
        self.vacate(index);
        Some(self.slots[index].actor)
    }

    /// An actor, unless it has been removed.
    pub fn actor(&self, id: ActorId) -> Option<&Actor> {
        self.slot(id).map(|slot| &slot.actor)
    }

    /// An actor, to change. After a change to what blocks it, [`place`](Self::place) it where it
    /// is to learn whether it is now inside a wall.
    pub fn actor_mut(&mut self, id: ActorId) -> Option<&mut Actor> {
        self.index(id)
            .ok()
            .map(|index| &mut self.slots[index].actor)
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

    /// How far solids have carried or pushed a body since its own last move: the speed that it
    /// inherits if it jumps off now.
    pub fn carried(&self, id: ActorId) -> Vector {
        to_vector(self.slot(id).map_or(STILL, |slot| slot.carried))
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

    /// Takes the oldest event. The world may be changed freely between calls.
    pub fn next_event(&mut self) -> Option<Event> {
        self.events.pop()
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
    pub(super) fn shift(&mut self, index: usize, bounds: Bounds) {
        if self.plan.is_braced(index) && bounds != self.boxes.bounds(index) {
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

impl<S: TileStore, const N: usize, const E: usize> World<'_, S, N, E> {
    /// Adds an actor or a solid. A body that overlaps a wall is added all the same, and reported as
    /// [`Event::Embedded`].
    pub fn add(&mut self, rect: Rect, actor: Actor) -> Result<ActorId, WorldError> {
        let bounds = within_limits(rect)?;
        // A slot whose generations have run out is retired, so that no id is ever given twice.
        let free =
            |&index: &usize| !self.boxes.contains(index) && self.slots[index].generation < u32::MAX;
        let index = (self.first_free..N).find(free).ok_or(WorldError::Full)?;
        self.slots[index] = Slot::new(actor, self.slots[index].generation);
        self.first_free = index + 1;
        self.len += 1;
        self.put(index, bounds);
        Ok(self.id(index))
    }

    /// Puts an actor somewhere, or resizes it, without sweeping. Any body that this leaves inside a
    /// wall or a solid is reported as [`Event::Embedded`].
    pub fn place(&mut self, id: ActorId, rect: Rect) -> Result<(), WorldError> {
        self.put(self.index(id)?, within_limits(rect)?);
        Ok(())
    }

    fn put(&mut self, index: usize, bounds: Bounds) {
        self.boxes.put(index, bounds);
        match self.slots[index].actor.role {
            Role::Body => self.check_embedding(index),
            Role::Solid => self.check_embedding_in(&bounds),
            Role::OneWay(_) => {}
        }
    }
}

impl<S: TileStoreMut, const N: usize, const E: usize> World<'_, S, N, E> {
    /// Changes a tile. Any body that this leaves inside a wall is reported as [`Event::Embedded`].
    pub fn set_tile(&mut self, cell: Cell, number: u16) -> Result<(), MapError> {
        self.map.set_tile(cell, number)?;
        if let Some(area) = Bounds::of_region(self.map.cell_rect(cell)) {
            self.check_embedding_in(&area);
        }
        Ok(())
    }
}

fn within_limits(rect: Rect) -> Result<Bounds, WorldError> {
    let bounds = Bounds::of(rect);
    (bounds.rect() == rect)
        .then_some(bounds)
        .ok_or(WorldError::OutOfRange)
}
