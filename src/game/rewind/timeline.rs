//! The history of a room in play, and seeking within it.
//!
//! The rules are deterministic, so any past step can be rebuilt from an earlier copy of the
//! [`Simulation`] and the inputs since. The timeline keeps every input, and two kinds of copy:
//!
//! ```text
//! keyframes    K               K               K               K    every 128 steps, for 5 minutes
//! checkpoints                  c c c c c c c c c c c c c            every 4 steps, for 256 steps
//!                                                       ^ position
//! ```
//!
//! A seek loads the nearest copy and replays a few steps. Any time left in the frame goes to a
//! second simulation, the scout, which replays from older keyframes to make checkpoints before the
//! player winds back to them. A frame's replaying has a fixed budget, so a long seek takes several
//! frames, during which the timeline stops at whatever copies it passes.

use crate::game::room::{Room, Spot};
use crate::game::rules::{RoomInput, SavedSimulation, Simulation};

/// Steps between keyframes, and between checkpoints.
const KEYFRAME_STEPS: u32 = 128;
const CHECKPOINT_STEPS: u32 = 4;
const KEYFRAMES: u32 = 120;
/// Enough checkpoints for the stretch between two keyframes, and for the stretch before that.
const CHECKPOINTS: u32 = 2 * KEYFRAME_STEPS / CHECKPOINT_STEPS;
const LOGGED_STEPS: u32 = KEYFRAMES * KEYFRAME_STEPS;

/// The number of steps that can always be rewound, if so many have been played: over five minutes.
pub const REWIND_STEPS: u32 = LOGGED_STEPS - KEYFRAME_STEPS;

/// How much replaying one seek may do, in the units of [`Simulation::cost`]. Steps among
/// ramps and bubbles take up to three times their estimate, and the same frame may have to repaint
/// most of the screen.
const SEEK_BUDGET: i32 = 120;

/// What is logged of one step.
#[derive(Clone, Copy)]
struct Logged {
    input: RoomInput,
    /// Where the middle of the bunny was before the step.
    bunny: (i16, i16),
    cost: u8,
    /// Whether anything moved or happened.
    active: bool,
}

/// A copy of the simulation as it was after `step` steps.
struct Checkpoint {
    step: Option<u32>,
    simulation: SavedSimulation,
}

impl Checkpoint {
    const NONE: Self = Self {
        step: None,
        simulation: SavedSimulation::NONE,
    };
}

/// The second simulation, and how many steps it has played, if it is in use.
struct Scout {
    step: Option<u32>,
    simulation: Simulation,
}

/// The inputs and the copies. Each array is a ring, indexed by step.
///
/// Nothing is erased when play goes on from an earlier step. Whatever lies beyond the timeline's
/// end is never read, and is overwritten before the end passes it again.
struct History {
    log: [Logged; LOGGED_STEPS as usize],
    keyframes: [SavedSimulation; KEYFRAMES as usize],
    checkpoints: [Checkpoint; CHECKPOINTS as usize],
}

impl History {
    fn logged(&self, step: u32) -> &Logged {
        &self.log[(step % LOGGED_STEPS) as usize]
    }

    fn checkpoint_slot(step: u32) -> usize {
        (step / CHECKPOINT_STEPS % CHECKPOINTS) as usize
    }

    fn keyframe_slot(step: u32) -> usize {
        (step / KEYFRAME_STEPS % KEYFRAMES) as usize
    }

    /// The copy of exactly this step, if there is one.
    fn copy_at(&self, step: u32) -> Option<&SavedSimulation> {
        if step.is_multiple_of(KEYFRAME_STEPS) {
            return Some(&self.keyframes[Self::keyframe_slot(step)]);
        }
        let checkpoint = &self.checkpoints[Self::checkpoint_slot(step)];
        (checkpoint.step == Some(step)).then_some(&checkpoint.simulation)
    }

    /// The latest step up to `step` that has a copy.
    fn latest_copy(&self, step: u32) -> u32 {
        let mut step = step - step % CHECKPOINT_STEPS;
        // This ends at a keyframe, if not before.
        while self.copy_at(step).is_none() {
            step -= CHECKPOINT_STEPS;
        }
        step
    }

    /// Loads the copy of `step`, which the caller knows to exist.
    fn load(&self, step: u32, into: &mut Simulation) {
        if let Some(copy) = self.copy_at(step) {
            copy.load(into);
        }
    }

    /// Keeps a checkpoint of `simulation`, if `step` is due one.
    fn keep_checkpoint(&mut self, step: u32, simulation: &Simulation) {
        if step.is_multiple_of(CHECKPOINT_STEPS) && !step.is_multiple_of(KEYFRAME_STEPS) {
            let checkpoint = &mut self.checkpoints[Self::checkpoint_slot(step)];
            checkpoint.step = Some(step);
            checkpoint.simulation.save(simulation);
        }
    }

    fn cost(&self, from: u32, to: u32) -> i32 {
        (from..to)
            .map(|step| i32::from(self.logged(step).cost))
            .sum()
    }

    /// Replays from step `from` toward step `to` while the budget lasts, and returns the step that
    /// it reached. A step that costs more than a whole budget is played if nothing else has been.
    fn replay(
        &mut self,
        room: &Room,
        simulation: &mut Simulation,
        (mut from, to): (u32, u32),
        budget: &mut i32,
    ) -> u32 {
        while from < to {
            let Logged { input, cost, .. } = *self.logged(from);
            if i32::from(cost).min(SEEK_BUDGET) > *budget {
                break;
            }
            *budget -= i32::from(cost);
            simulation.step(room, input);
            from += 1;
            self.keep_checkpoint(from, simulation);
        }
        from
    }
}

/// A room in play, with its past. Steps are counted from the last restart. Every call must be given
/// the room that was entered. It is far too big for the device's stack.
// Small fields come first, within the short offsets of an ARM load.
#[repr(C)]
pub struct Timeline {
    position: u32,
    /// The earliest and the latest step that can be sought.
    start: u32,
    end: u32,
    /// The work of the last step or seek, in the units of [`Simulation::cost`].
    cost: i32,
    /// The room after `position` steps.
    simulation: Simulation,
    scout: Scout,
    history: History,
}

impl Timeline {
    /// Nothing in play.
    pub const EMPTY: Self = Self {
        simulation: Simulation::EMPTY,
        position: 0,
        start: 0,
        end: 0,
        history: History {
            log: [Logged {
                input: RoomInput::NONE,
                bunny: (0, 0),
                cost: 0,
                active: false,
            }; LOGGED_STEPS as usize],
            keyframes: [SavedSimulation::NONE; KEYFRAMES as usize],
            checkpoints: [Checkpoint::NONE; CHECKPOINTS as usize],
        },
        scout: Scout {
            step: None,
            simulation: Simulation::EMPTY,
        },
        cost: 0,
    };

    /// Starts `room`. With `harmless`, nothing hurts the bunny.
    pub fn enter(&mut self, room: &Room, harmless: bool) {
        self.simulation.set_harmless(harmless);
        self.simulation.enter(room);
        self.forget();
    }

    /// Puts the room back at its start, and forgets its past.
    pub fn restart(&mut self, room: &Room) {
        self.simulation.restart(room);
        self.forget();
    }

    fn forget(&mut self) {
        (self.position, self.start, self.end, self.scout.step) = (0, 0, 0, None);
        self.history.keyframes[0].save(&self.simulation);
    }

    /// The room as it is at the current position.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// The number of steps that lead from the last restart to the current state.
    pub fn position(&self) -> u32 {
        self.position
    }

    /// The earliest step that can be sought.
    pub fn start(&self) -> u32 {
        self.start
    }

    /// The latest step that can be sought.
    pub fn end(&self) -> u32 {
        self.end
    }

    /// Where the middle of the bunny was after `step` steps, if that is before the end.
    pub fn bunny_at(&self, step: u32) -> Option<Spot> {
        let (x, y) = self.history.logged(step).bunny;
        ((self.start..self.end).contains(&step)).then(|| Spot::new(x.into(), y.into()))
    }

    /// Whether anything moved or happened between `step` and the step after it.
    pub fn was_active(&self, step: u32) -> bool {
        self.history.logged(step).active
    }

    /// Plays a step from the current position, which becomes the end.
    pub fn step(&mut self, room: &Room, input: RoomInput) {
        let bunny = self.simulation.bunny();
        self.simulation.step(room, input);
        self.history.log[(self.position % LOGGED_STEPS) as usize] = Logged {
            input,
            bunny: (bunny.x as i16, bunny.y as i16),
            cost: self.simulation.cost(),
            active: self.simulation.was_active(),
        };
        self.cost = self.simulation.cost().into();
        self.position += 1;
        (self.end, self.scout.step) = (self.position, None);
        self.history.keep_checkpoint(self.end, &self.simulation);
        if self.end.is_multiple_of(KEYFRAME_STEPS) {
            let keyframe = &mut self.history.keyframes[History::keyframe_slot(self.end)];
            keyframe.save(&self.simulation);
            // Once the ring is full, that has overwritten the oldest keyframe.
            self.start = self.start.max(self.end.saturating_sub(REWIND_STEPS));
        }
    }

    /// Moves toward `target`, as far as one frame's work allows, and never past it. Call it every
    /// frame until [`position`](Self::position) is `target`.
    pub fn seek(&mut self, room: &Room, target: u32) {
        self.seek_within(room, target, SEEK_BUDGET);
    }

    /// Like [`seek`](Self::seek), for a frame that has little time to spare. It may not move at all.
    pub fn seek_briefly(&mut self, room: &Room, target: u32) {
        self.seek_within(room, target, SEEK_BUDGET / 3);
    }

    #[inline(never)]
    fn seek_within(&mut self, room: &Room, target: u32, mut budget: i32) {
        let target = target.clamp(self.start, self.end);
        if target > self.position {
            self.seek_forward(room, target, &mut budget);
        } else if target < self.position {
            self.seek_back(room, target, &mut budget);
        }
        let goal = match target < self.position {
            true => Some(target),
            false => self.latest_missing_checkpoint(),
        };
        if let Some(goal) = goal {
            self.scout_toward(room, goal, &mut budget);
        }
        self.cost = SEEK_BUDGET - budget;
    }

    /// How many instructions to allow for the last step or seek: twice its estimate.
    pub fn instructions(&self) -> i32 {
        2_000 * self.cost
    }

    fn seek_forward(&mut self, room: &Room, target: u32, budget: &mut i32) {
        let copy = self.history.latest_copy(target);
        if copy > self.position {
            self.jump_to(copy);
        }
        let steps = (self.position, target);
        self.position = (self.history).replay(room, &mut self.simulation, steps, budget);
    }

    fn seek_back(&mut self, room: &Room, target: u32, budget: &mut i32) {
        let copy = self.history.latest_copy(target);
        let scouted = (self.scout.step).filter(|step| (copy..=target).contains(step));
        let from = scouted.unwrap_or(copy);
        if self.history.cost(from, target) <= *budget {
            match scouted {
                Some(_) => self.simulation.clone_from(&self.scout.simulation),
                None => self.history.load(copy, &mut self.simulation),
            }
            let steps = (from, target);
            self.position = (self.history).replay(room, &mut self.simulation, steps, budget);
            return;
        }
        // The target is out of reach in this frame, so stop at the nearest copy on the way to it.
        let first = target.next_multiple_of(CHECKPOINT_STEPS);
        let mut on_the_way = (first..self.position).step_by(CHECKPOINT_STEPS as usize);
        if let Some(step) = on_the_way.find(|&step| self.history.copy_at(step).is_some()) {
            self.jump_to(step);
        }
    }

    fn jump_to(&mut self, copy: u32) {
        self.history.load(copy, &mut self.simulation);
        self.position = copy;
    }

    /// The first checkpoint that winding further back would want and not find.
    fn latest_missing_checkpoint(&self) -> Option<u32> {
        let keyframe = self.position - self.position % KEYFRAME_STEPS;
        let earliest = keyframe.saturating_sub(KEYFRAME_STEPS).max(self.start);
        let mut steps = (earliest..self.position).step_by(CHECKPOINT_STEPS as usize);
        steps.rfind(|&step| self.history.copy_at(step).is_none())
    }

    fn scout_toward(&mut self, room: &Room, goal: u32, budget: &mut i32) {
        let (history, scout) = (&mut self.history, &mut self.scout);
        let copy = history.latest_copy(goal);
        let from = scout.step.filter(|step| (copy..=goal).contains(step));
        if from.is_none() {
            history.load(copy, &mut scout.simulation);
        }
        let steps = (from.unwrap_or(copy), goal);
        scout.step = Some(history.replay(room, &mut scout.simulation, steps, budget));
    }
}
