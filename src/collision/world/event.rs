//! The events that a world reports to its game.

use heapless::Deque;

use super::actor::Response;
use crate::collision::actor_id::ActorId;
use crate::collision::geometry::{Cell, Side};
use crate::collision::sweep::outcome::Obstacle;

/// Something that happened, kept until [`World::next_event`](crate::World::next_event) takes it.
/// The actors that it names may have been removed since.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// One body moved into another, or moved while passing through it. If a body is added or
    /// placed over one that it passes through, that is reported once, even if neither moves.
    #[non_exhaustive]
    Met {
        /// The one that was moving.
        mover: ActorId,
        /// The one that it met.
        other: ActorId,
        /// The side of the mover that met it.
        side: Side,
        /// What was done about it.
        response: Response,
    },
    /// A meeting ended in [`Response::Collect`], and `item` is gone.
    #[non_exhaustive]
    Collected {
        /// The one that remains.
        collector: ActorId,
        /// The one that was removed.
        item: ActorId,
        /// What kind it was.
        kind: u16,
    },
    /// A body that [`reports_walls`](crate::Actor::reports_walls) was stopped by a tile or a solid.
    #[non_exhaustive]
    Blocked {
        /// The body.
        actor: ActorId,
        /// Its side that was stopped.
        side: Side,
        /// What stopped it.
        by: Obstacle,
    },
    /// A body began a move in a sensor tile, or entered one.
    #[non_exhaustive]
    Sensed {
        /// The body.
        actor: ActorId,
        /// The sensor's cell.
        cell: Cell,
    },
    /// A body was put inside a wall or a solid, or one was put over it.
    #[non_exhaustive]
    Embedded {
        /// The body.
        actor: ActorId,
    },
    /// A crushing solid went on through a body that had nowhere to go.
    #[non_exhaustive]
    Crushed {
        /// The victim, which is left where it was trapped.
        actor: ActorId,
        /// The solid.
        by: ActorId,
    },
    /// A body or a solid began to overlap a trigger, however that came about.
    #[non_exhaustive]
    Entered {
        /// The trigger.
        trigger: ActorId,
        /// The body or solid.
        actor: ActorId,
    },
    /// One that had [entered](Self::Entered) a trigger overlaps it no longer, or either is gone.
    #[non_exhaustive]
    Left {
        /// The trigger.
        trigger: ActorId,
        /// The body or solid.
        actor: ActorId,
    },
    /// The list was full. This comes after the events that fitted.
    #[non_exhaustive]
    Lost {
        /// How many did not fit.
        count: u32,
    },
}

/// The events not yet taken.
#[derive(Clone, Debug)]
pub(super) struct Events<const E: usize> {
    queue: Deque<Event, E>,
    lost: u32,
    /// During a dry run, which may be undone, nothing is reported.
    pub dry_run: bool,
    /// Whether the dry run had anything to report.
    pub withheld: bool,
}

impl<const E: usize> Events<E> {
    pub const fn new() -> Self {
        Self {
            queue: Deque::new(),
            lost: 0,
            dry_run: false,
            withheld: false,
        }
    }

    /// Queues an event and shows it to `notice`, unless this is a dry run.
    #[inline]
    pub fn push(&mut self, event: Event, notice: impl FnOnce(&Event)) {
        if self.dry_run {
            self.withheld = true;
            return;
        }
        notice(&event);
        if self.queue.push_back(event).is_err() {
            self.lost = self.lost.saturating_add(1);
        }
    }

    pub fn pop(&mut self) -> Option<Event> {
        let lost = |count| (count > 0).then_some(Event::Lost { count });
        self.queue
            .pop_front()
            .or_else(|| lost(core::mem::take(&mut self.lost)))
    }

    pub fn clear(&mut self) {
        self.queue.clear();
        self.lost = 0;
    }
}
