//! Searches over inputs for a way to a room's exit.
//!
//! An input is held for six frames at a time. States count as distinct when some body differs by
//! 2 px or by 1 px a step, or some machine or water level by 2 px or a sixteenth of its wind. Breadth first would
//! spend its states near the start, so states are sorted into situations (which tile everything is
//! in, and roughly where the machines are), and the least explored situation always goes next.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use warren::Fixed;
use warren::game::Buttons;
use warren::game::internals::{
    BUTTON_WIND, Room, RoomInput, Simulation, Snapshot, TILE, TOP_SPEED, View,
};

/// Frames for which each input is held, and between starting points along a lead.
const FRAMES: usize = 6;
const LEAD_FRAMES: usize = 24;

/// Which inputs a search may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Anything but turn the shaft.
    NoWinding,
    /// Start holding one direction, and start cranking flat out one way, each at any moment.
    FlatOut,
    /// Anything.
    Free,
}

/// What a search came to.
pub struct Search {
    /// A way to the exit.
    pub found: Option<Vec<RoomInput>>,
    /// How many distinct states it visited.
    pub states: usize,
    /// Whether those were all that there are.
    pub exhausted: bool,
}

/// A state that has been reached. It is kept as a move from one that has been explored, which takes
/// far less memory than keeping it whole.
struct Open {
    from: Rc<Simulation>,
    step: usize,
}

#[derive(Default)]
struct Situation {
    open: VecDeque<Open>,
    explored: u32,
}

#[derive(Default)]
struct Frontier {
    situations: FxHashMap<u64, Situation>,
    /// Those with open states: the least explored first and, of those, the oldest.
    queue: BinaryHeap<Reverse<(u32, usize, u64)>>,
}

impl Frontier {
    fn push(&mut self, key: u64, open: Open) {
        let situation = self.situations.entry(key).or_default();
        if situation.open.is_empty() {
            self.queue
                .push(Reverse((situation.explored, open.step, key)));
        }
        situation.open.push_back(open);
    }

    fn pop(&mut self) -> Option<Open> {
        let Reverse((_, _, key)) = self.queue.pop()?;
        let situation = self.situations.get_mut(&key)?;
        let open = situation.open.pop_front();
        situation.explored += 1;
        if let Some(next) = situation.open.front() {
            self.queue
                .push(Reverse((situation.explored, next.step, key)));
        }
        open
    }
}

/// Searches until it finds the exit, has visited `most` states, or runs out of them.
///
/// It starts from the room's start, and also from all along each of `leads`. Given the room's own
/// solutions, it tries the end of a long room as hard as the beginning.
pub fn search(room: &Room, style: Style, most: usize, leads: &[Vec<RoomInput>]) -> Search {
    let mut start = Simulation::EMPTY;
    start.enter(room);
    Explorer::new(room, &start, style, most).find_exit(&starts_along(leads), None)
}

/// The room's start, and points all along each of `leads`.
pub fn starts_along(leads: &[Vec<RoomInput>]) -> Vec<&[RoomInput]> {
    let along = (leads.iter())
        .flat_map(|lead| (1..lead.len() / LEAD_FRAMES).map(|at| &lead[..at * LEAD_FRAMES]));
    [&[][..]].into_iter().chain(along).collect()
}

/// What a search should do with a state that it has reached.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    /// Go on from it.
    Explore,
    /// Go on from it, even if a state just like it has been given `Explore`. Two states that differ
    /// only in the coin otherwise count as one.
    ExploreApart,
    /// Forget it.
    Drop,
    /// Note the way to it, if it is the first in its situation, and do not go on from it.
    Collect,
    /// Note the way to it, and end the search.
    Stop,
}

/// The settings of a search.
pub struct Explorer<'e> {
    /// The room.
    pub room: &'e Room,
    /// The room as it is before any input.
    pub start: &'e Simulation,
    /// Which inputs may be used.
    pub style: Style,
    /// How many distinct states to visit before giving up.
    pub most: usize,
    /// Called with the number of states visited, at each multiple of [`Self::PROGRESS_STATES`].
    pub progress: &'e dyn Fn(usize),
}

impl<'e> Explorer<'e> {
    /// States between reports of progress.
    pub const PROGRESS_STATES: usize = 1000;

    /// Settings that report no progress.
    pub fn new(room: &'e Room, start: &'e Simulation, style: Style, most: usize) -> Self {
        let progress = &|_| {};
        Self {
            room,
            start,
            style,
            most,
            progress,
        }
    }

    /// Searches for the exit from the state that each of `starts` leads to. `coin` is whether the
    /// bunny must arrive with the coin or without it, if that matters.
    pub fn find_exit(&self, starts: &[&[RoomInput]], coin: Option<bool>) -> Search {
        let (mut ways, states) = self.explore(starts, |simulation, _| {
            let tally = simulation.tally();
            match (coin, tally.coin) {
                (Some(false), true) => Verdict::Drop,
                (Some(true), false) => Verdict::Explore,
                (Some(true), true) if !tally.finished => Verdict::ExploreApart,
                _ if tally.finished => Verdict::Stop,
                _ => Verdict::Explore,
            }
        });
        Search {
            exhausted: ways.is_empty() && states < self.most,
            states,
            found: ways.pop(),
        }
    }

    /// Shows `judge` each state that it reaches. Returns the inputs that lead to those that were
    /// noted, and the number of distinct states visited.
    pub fn explore(
        &self,
        starts: &[&[RoomInput]],
        mut judge: impl FnMut(&Simulation, &Snapshot) -> Verdict,
    ) -> (Vec<Vec<RoomInput>>, usize) {
        let Self { room, style, .. } = *self;
        let (mut trail, mut frontier) = (Trail::default(), Frontier::default());
        for &start in starts {
            let mut simulation = self.start.clone();
            start.iter().for_each(|&input| simulation.step(room, input));
            let key = situation(room, &simulation.snapshot(room));
            let (from, step) = (simulation.into(), trail.start(start));
            frontier.push(key, Open { from, step });
        }
        let (mut seen, mut collected) = (FxHashSet::default(), FxHashSet::default());
        let mut ways = Vec::new();
        let mut simulation = self.start.clone();
        let free_choices = [View::Upright, View::Flat]
            .map(|view| choices(room, view, style, RoomInput::default()));
        while seen.len() < self.most
            && let Some(Open { mut from, step }) = frontier.pop()
        {
            let last = trail.input(step);
            if let Some(last) = last {
                hold(room, Rc::make_mut(&mut from), last);
            }
            let view = from.snapshot(room).view;
            let inputs = match (style, last) {
                (Style::FlatOut, Some(last)) => &choices(room, view, style, last),
                _ => &free_choices[usize::from(view == View::Flat)],
            };
            for &input in inputs {
                simulation.clone_from(&from);
                hold(room, &mut simulation, input);
                let snapshot = simulation.snapshot(room);
                let verdict = judge(&simulation, &snapshot);
                if verdict == Verdict::Drop {
                    continue;
                } else if let Verdict::Explore | Verdict::ExploreApart = verdict {
                    let in_play = snapshot.bunny.lost.is_none() && snapshot.finished.is_none();
                    let apart = u64::from(verdict == Verdict::ExploreApart);
                    if in_play && seen.insert(state(&simulation, &snapshot, style, input) ^ apart) {
                        let (from, step) = (from.clone(), trail.add(step, input));
                        frontier.push(situation(room, &snapshot) ^ apart, Open { from, step });
                        if seen.len().is_multiple_of(Self::PROGRESS_STATES) {
                            (self.progress)(seen.len());
                        }
                    }
                } else if collected.insert(situation(room, &snapshot)) || verdict == Verdict::Stop {
                    let step = trail.add(step, input);
                    ways.push(trail.retrace(step));
                    if verdict == Verdict::Stop {
                        return (ways, seen.len());
                    }
                }
            }
        }
        (ways, seen.len())
    }
}

/// Holds an input for a while.
fn hold(room: &Room, play: &mut Simulation, input: RoomInput) {
    for _ in 0..FRAMES {
        play.step(room, input);
    }
}

/// How each state was reached.
#[derive(Default)]
struct Trail<'l>(Vec<Step<'l>>);

enum Step<'l> {
    /// By playing this from the room's start.
    Start(&'l [RoomInput]),
    /// By holding these after an earlier step.
    After(usize, RoomInput),
}

impl<'l> Trail<'l> {
    fn start(&mut self, input: &'l [RoomInput]) -> usize {
        self.0.push(Step::Start(input));
        self.0.len() - 1
    }

    fn add(&mut self, before: usize, input: RoomInput) -> usize {
        self.0.push(Step::After(before, input));
        self.0.len() - 1
    }

    fn input(&self, step: usize) -> Option<RoomInput> {
        match self.0[step] {
            Step::Start(_) => None,
            Step::After(_, input) => Some(input),
        }
    }

    fn retrace(&self, mut step: usize) -> Vec<RoomInput> {
        let mut backwards = Vec::new();
        loop {
            match self.0[step] {
                Step::Start(start) => {
                    return start
                        .iter()
                        .copied()
                        .chain(backwards.into_iter().rev())
                        .collect();
                }
                Step::After(before, input) => {
                    backwards.extend([input; FRAMES]);
                    step = before;
                }
            }
        }
    }
}

fn choices(room: &Room, view: View, style: Style, last: RoomInput) -> Vec<RoomInput> {
    let pairs = |first: &[Buttons], second: &[Buttons]| -> Vec<Buttons> {
        first
            .iter()
            .flat_map(|&a| second.iter().map(move |&b| a | b))
            .collect()
    };
    let sideways = [Buttons::NONE, Buttons::LEFT, Buttons::RIGHT];
    let directions = pairs(&sideways, &[Buttons::NONE, Buttons::UP, Buttons::DOWN]);
    let with = |buttons: &[Buttons], cranks: &[Fixed]| -> Vec<RoomInput> {
        buttons
            .iter()
            .flat_map(|&buttons| {
                cranks
                    .iter()
                    .map(move |&crank| RoomInput { buttons, crank })
            })
            .collect()
    };
    if style == Style::FlatOut {
        let buttons = if last.buttons == Buttons::NONE {
            directions
        } else {
            vec![last.buttons]
        };
        let cranks = if last.crank == Fixed::ZERO {
            vec![last.crank, TOP_SPEED, -TOP_SPEED]
        } else {
            vec![last.crank]
        };
        return with(&buttons, &cranks);
    }
    let mut buttons = directions.clone();
    match view {
        View::Upright => buttons.extend(pairs(&sideways, &[Buttons::A])),
        View::Flat if !room.bellows.is_empty() => buttons.push(Buttons::A),
        View::Flat => {}
    }
    let mut choices = with(&buttons, &[Fixed::ZERO]);
    if style == Style::Free {
        // Flat out while going any of the four ways or hopping with Up, and gently while still.
        let straight = |it: &Buttons| it.bits().count_ones() < 2;
        let hopping = |it: &Buttons| view == View::Upright && it.contains(Buttons::UP);
        let moving: Vec<_> = directions
            .into_iter()
            .filter(|it| straight(it) || hopping(it))
            .collect();
        choices.extend(with(&moving, &[TOP_SPEED, -TOP_SPEED]));
        choices.extend(with(&[Buttons::NONE], &[BUTTON_WIND, -BUTTON_WIND]));
    }
    choices
}

fn digest(write: impl FnOnce(&mut std::hash::DefaultHasher)) -> u64 {
    let mut hasher = std::hash::DefaultHasher::new();
    write(&mut hasher);
    hasher.finish()
}

fn state(play: &Simulation, snapshot: &Snapshot, style: Style, input: RoomInput) -> u64 {
    // What is held matters to a hop; and flat out, it cannot be taken back.
    let others = Buttons::LEFT | Buttons::RIGHT | Buttons::DOWN;
    let held = match (style, snapshot.view) {
        (Style::FlatOut, _) => (input.buttons, input.crank),
        (_, View::Upright) => (input.buttons.without(others), Fixed::ZERO),
        (_, View::Flat) => Default::default(),
    };
    digest(|out| {
        for (_, rect, actor) in play
            .world()
            .iter()
            .filter(|(_, _, actor)| actor.role == warren::Role::Body)
        {
            let place = [rect.min_x().round() >> 1, rect.min_y().round() >> 1];
            (
                actor.kind,
                place,
                actor.velocity.x.round(),
                actor.velocity.y.round(),
            )
                .hash(out);
        }
        snapshot
            .movers
            .iter()
            .for_each(|mover| (mover.phase >> 1).hash(out));
        (snapshot.levels.iter()).for_each(|level| (level >> 1).hash(out));
        snapshot
            .kickers
            .iter()
            .chain(&snapshot.bellows)
            .for_each(|spring| (spring.wound >> 4).hash(out));
        (
            snapshot.view,
            snapshot.pose == warren::game::internals::Pose::Cling,
            held,
            play.timers(),
        )
            .hash(out);
    })
}

fn situation(room: &Room, snapshot: &Snapshot) -> u64 {
    digest(|out| {
        for figure in [&snapshot.bunny]
            .into_iter()
            .chain(&snapshot.balls)
            .chain(&snapshot.beetles)
            .chain(&snapshot.corks)
        {
            figure
                .lost
                .is_none()
                .then(|| ((figure.at.x + 8) / TILE, (figure.at.y + 8) / TILE))
                .hash(out);
        }
        for (mover, look) in room.movers.iter().zip(&snapshot.movers) {
            ((look.phase * 3 + mover.travel / 2) / mover.travel).hash(out);
        }
        snapshot
            .kickers
            .iter()
            .chain(&snapshot.bellows)
            .for_each(|spring| (spring.wound >> 7).hash(out));
        snapshot
            .bubbles
            .iter()
            .for_each(|at| (at.x / (2 * TILE), at.y / (2 * TILE)).hash(out));
        (snapshot.levels.iter()).for_each(|level| (level / TILE).hash(out));
        snapshot.view.hash(out);
    })
}
