//! Changing a world without moving anything: adding, placing and removing actors, and editing or
//! replacing the map.

use super::actor::{Actor, Role, TriggerFilter};
use super::error::WorldError;
use super::event::Event;
use super::referee::StatefulReferee;
use super::state::{Slot, World};
use crate::collision::actor_id::ActorId;
use crate::collision::bounds::Bounds;
use crate::collision::geometry::{Cell, Rect};
use crate::collision::map::{MapError, TileMap};
use crate::collision::store::{TileStore, TileStoreMut};

impl<S, const N: usize, const E: usize, R: StatefulReferee> World<'_, S, N, E, R> {
    /// Removes an actor and returns it. It is safe at any time: its id then names nothing.
    pub fn remove(&mut self, id: ActorId) -> Option<Actor> {
        let index = self.index(id).ok()?;
        self.notice_changes();
        self.discard(index);
        Some(self.slots[index].actor)
    }

    /// Takes an actor out of the world, and out of the triggers that it is in.
    pub(super) fn discard(&mut self, index: usize) {
        let filter = TriggerFilter::of(&self.slots[index].actor);
        self.report_jump(index, Some((self.boxes.bounds(index), filter)), None);
        self.triggers -= usize::from(filter.is_trigger);
        self.vacate(index);
    }

    /// An actor, to change. After a change to what blocks it, [`place`](Self::place) it where it
    /// is to learn whether it is now inside a wall.
    pub fn actor_mut(&mut self, id: ActorId) -> Option<&mut Actor> {
        let index = self.index(id).ok()?;
        self.notice_changes();
        let actor = &mut self.slots[index].actor;
        self.lent = Some((index, TriggerFilter::of(actor)));
        Some(actor)
    }

    /// Takes the oldest event. The world may be changed freely between calls.
    pub fn next_event(&mut self) -> Option<Event> {
        self.notice_changes();
        self.events.pop()
    }

    #[inline(always)]
    pub(super) fn report(&mut self, event: Event) {
        self.events.push(event, |event| self.state.notice(event));
    }
}

impl<'a, S: TileStore, const N: usize, const E: usize, R: StatefulReferee> World<'a, S, N, E, R> {
    /// Adds an actor of any role. A body that overlaps a wall is added all the same, and reported as
    /// [`Event::Embedded`].
    pub fn add(&mut self, rect: Rect, actor: Actor) -> Result<ActorId, WorldError> {
        let bounds = within_limits(rect)?;
        self.notice_changes();
        // A slot whose generations have run out is retired, so that no id is ever given twice.
        let free =
            |&index: &usize| !self.boxes.contains(index) && self.slots[index].generation < u32::MAX;
        let index = (self.first_free..N).find(free).ok_or(WorldError::Full)?;
        self.slots[index] = Slot::new(actor, self.slots[index].generation);
        self.first_free = index + 1;
        self.len += 1;
        self.triggers += usize::from(actor.role == Role::Trigger);
        self.put(index, None, bounds);
        Ok(self.id(index))
    }

    /// Puts an actor somewhere, or resizes it, without sweeping. Any body that this leaves inside a
    /// wall or a solid is reported as [`Event::Embedded`].
    pub fn place(&mut self, id: ActorId, rect: Rect) -> Result<(), WorldError> {
        let (index, bounds) = (self.index(id)?, within_limits(rect)?);
        self.notice_changes();
        self.put(index, Some(self.boxes.bounds(index)), bounds);
        Ok(())
    }

    fn put(&mut self, index: usize, before: Option<Bounds>, bounds: Bounds) {
        self.boxes.put(index, bounds);
        let (filter, slot) = (
            TriggerFilter::of(&self.slots[index].actor),
            &mut self.slots[index],
        );
        slot.ride.is_riding = false;
        match slot.actor.role {
            Role::Body => {
                self.check_embedding(index);
                self.mark_new_overlaps(index, before);
            }
            Role::Solid => self.check_embedding_in(&bounds),
            Role::OneWay(_) | Role::Trigger => {}
        }
        self.report_jump(
            index,
            before.map(|before| (before, filter)),
            Some((bounds, filter)),
        );
    }

    /// Marks the bodies that one has been put over, so that they meet it even if none moves.
    fn mark_new_overlaps(&mut self, index: usize, before: Option<Bounds>) {
        let Self { boxes, slots, .. } = self;
        boxes.search(&boxes.bounds(index), |at, bounds| {
            if at != index
                && slots[at].actor.is_body()
                && before.is_none_or(|before| !before.overlaps(bounds))
            {
                (slots[at].newly_overlapped, slots[index].newly_overlapped) = (true, true);
            }
        });
    }

    /// Changes the map and keeps the actors, for going from level to level. Returns the old map.
    /// Any body that this leaves inside a wall is reported as [`Event::Embedded`], so
    /// [`place`](Self::place) the hero first, or take no notice of that.
    pub fn set_map(&mut self, map: TileMap<'a, S>) -> TileMap<'a, S> {
        let old = core::mem::replace(&mut self.map, map);
        self.check_embedding_in(&Bounds::WORLD);
        old
    }
}

impl<S: TileStoreMut, const N: usize, const E: usize, R: StatefulReferee> World<'_, S, N, E, R> {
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
