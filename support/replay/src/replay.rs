//! Recorded input: how the game was started, then every frame and system event in order.

use warren::platform::{Input, SystemEvent};

/// One thing that a shell tells the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// One update and one draw.
    Frame(Input),
    /// Something that happened between two frames.
    Event(SystemEvent),
}

/// Input that plays the same way every time, starting from power-on with no save.
///
/// Its [`Display`](std::fmt::Display) is the text that [`parse`](Self::parse) reads.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Replay {
    /// The seed that the game is started with.
    pub seed: u32,
    /// The level to open before the first frame.
    pub room: Option<String>,
    /// Each step and how many times in a row it comes. Neighbours differ.
    pub(crate) runs: Vec<(Step, usize)>,
}

impl Replay {
    /// Adds a step at the end.
    pub fn push(&mut self, step: Step) {
        self.push_run(step, 1);
    }

    /// Adds `frames` frames of the same input at the end.
    pub fn hold(&mut self, input: Input, frames: usize) {
        self.push_run(Step::Frame(input), frames);
    }

    fn push_run(&mut self, step: Step, count: usize) {
        match self.runs.last_mut() {
            Some((last, so_far)) if *last == step => *so_far += count,
            _ if count == 0 => {}
            _ => self.runs.push((step, count)),
        }
    }

    /// Every frame and event, in order.
    pub fn steps(&self) -> impl Iterator<Item = Step> + '_ {
        let repeat = |&(step, count)| std::iter::repeat_n(step, count);
        self.runs.iter().flat_map(repeat)
    }

    /// Every frame's input, without the events.
    pub fn inputs(&self) -> impl Iterator<Item = Input> + '_ {
        self.steps().filter_map(|step| match step {
            Step::Frame(input) => Some(input),
            Step::Event(_) => None,
        })
    }

    /// How many frames it lasts.
    pub fn frames(&self) -> usize {
        let frames = |&(step, count)| matches!(step, Step::Frame(_)).then_some(count);
        self.runs.iter().filter_map(frames).sum()
    }
}

impl Extend<Step> for Replay {
    fn extend<I: IntoIterator<Item = Step>>(&mut self, steps: I) {
        steps.into_iter().for_each(|step| self.push(step));
    }
}
