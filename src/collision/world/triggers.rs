//! Triggers: zones that report the actors that enter and leave them.
//!
//! No list of who is inside is kept, so none can overflow. An actor is inside a trigger exactly
//! when their boxes overlap and their layers match, and every change to a box or a layer reports
//! the difference that it makes.

use super::actor::TriggerFilter;
use super::event::Event;
use super::referee::StatefulReferee;
use super::state::World;
use crate::collision::bounds::{Bounds, X, Y};
use crate::collision::sweep::leg::{Leg, Time};

/// An actor's box and filter, or `None` when it is not in the world.
type Presence = Option<(Bounds, TriggerFilter)>;

impl<S, const N: usize, const E: usize, R: StatefulReferee> World<'_, S, N, E, R> {
    /// Reports any change that the game made to a role or to layers, through `actor_mut`. Every
    /// call that moves, adds or removes an actor, or takes an event, begins with this.
    #[cfg_attr(small_code, inline(never))]
    #[cfg_attr(not(small_code), inline(always))]
    pub(super) fn notice_changes(&mut self) {
        if let Some((index, before)) = self.lent.take()
            && let now = TriggerFilter::of(&self.slots[index].actor)
            && now != before
        {
            core::hint::cold_path();
            let bounds = self.boxes.bounds(index);
            self.triggers += usize::from(now.is_trigger);
            self.report_jump(index, Some((bounds, before)), Some((bounds, now)));
            self.triggers -= usize::from(before.is_trigger);
        }
    }

    /// Reports what an actor leaves, and then what it enters, in a change with no move between.
    #[inline(never)]
    pub(super) fn report_jump(&mut self, index: usize, before: Presence, after: Presence) {
        for (one, other, enters) in [(before, after, false), (after, before, true)] {
            let Some((bounds, filter)) = one.filter(|_| self.triggers > 0) else {
                continue;
            };
            let mut next = 0;
            // One search for each event, because the queue may be in use.
            while let Some(at) = self.boxes.first_from(next, &bounds, |at, area| {
                let actor = &self.slots[at].actor;
                let lasts = other.is_some_and(|(bounds, filter)| {
                    bounds.overlaps(area) && filter.pairs_with(actor)
                });
                at != index && filter.pairs_with(actor) && !lasts
            }) {
                self.report_crossing(index, filter, at, enters);
                next = at + 1;
            }
        }
    }

    /// Reports, in order, what an actor entered and left on a leg that brought it to `end`.
    #[inline(never)]
    pub(super) fn report_triggers(&mut self, index: usize, leg: &Leg, until: Time, end: &Bounds) {
        let filter = TriggerFilter::of(&self.slots[index].actor);
        let entry = |area: &Bounds| {
            let time = leg
                .enters(area)
                .map(|(time, _)| time)
                .filter(|&time| time < until);
            time.or((end.overlaps(area) && !leg.body.overlaps(area)).then_some(until))
        };
        let exit = |area: &Bounds| {
            let axes = [X, Y].into_iter().filter(|&axis| leg.by[axis] != 0);
            let times = axes.map(|axis| {
                Time::new(
                    leg.body.way_past(axis, leg.by[axis], area),
                    leg.by[axis].abs(),
                )
            });
            times.min().filter(|_| !end.overlaps(area))
        };
        self.queue_actors(&leg.body.swept(leg.by), |_, actor, area| {
            match leg.body.overlaps(area) {
                _ if !filter.pairs_with(actor) => None,
                true => exit(area),
                false => entry(area),
            }
        });
        // What is passed right through is queued again when it is entered, for when it is left.
        while let Some((time, at)) = self.next_queued() {
            let area = self.boxes.bounds(at);
            let enters = entry(&area) == Some(time);
            self.report_crossing(index, filter, at, enters);
            match exit(&area).filter(|_| enters) {
                Some(later) if later > time => drop(self.queue.push((later, at as u16))),
                Some(_) => self.report_crossing(index, filter, at, false),
                None => {}
            }
        }
    }

    fn report_crossing(&mut self, index: usize, filter: TriggerFilter, other: usize, enters: bool) {
        let (trigger, actor) = if filter.is_trigger {
            (index, other)
        } else {
            (other, index)
        };
        let (trigger, actor) = (self.id(trigger), self.id(actor));
        self.report(match enters {
            true => Event::Entered { trigger, actor },
            false => Event::Left { trigger, actor },
        });
    }
}
