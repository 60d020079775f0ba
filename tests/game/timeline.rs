//! The laws of rewinding, checked against a plain list of every state that play went through.

use fastrand::Rng;
use warren::Fixed;
use warren::game::internals::{REWIND_STEPS, Room, RoomInput, Simulation, Timeline};
use warren::game::{Buttons, FRAME_RATE};

use crate::campaign::{real_rooms, solution};

/// A timeline, beside a simulation that has only ever gone forwards.
struct Pair<'r> {
    room: &'r Room,
    timeline: Box<Timeline>,
    /// The state after each number of steps.
    states: Vec<Simulation>,
}

impl<'r> Pair<'r> {
    fn new(room: &'r Room, harmless: bool) -> Self {
        let (mut timeline, mut plain) = (Box::new(Timeline::EMPTY), Simulation::EMPTY);
        timeline.enter(room, harmless);
        plain.set_harmless(harmless);
        plain.enter(room);
        let states = vec![plain];
        Self {
            room,
            timeline,
            states,
        }
    }

    fn play(&mut self, inputs: impl IntoIterator<Item = RoomInput>) {
        self.states.truncate(self.timeline.position() as usize + 1);
        for input in inputs {
            let mut plain = self.states.last().unwrap().clone();
            plain.step(self.room, input);
            self.states.push(plain);
            self.timeline.step(self.room, input);
        }
        self.assert_same();
    }

    /// One frame of seeking, which must not go the wrong way or too far.
    fn seek_once(&mut self, target: u32) {
        let from = self.timeline.position();
        self.timeline.seek(self.room, target);
        assert!((from.min(target)..=from.max(target)).contains(&self.timeline.position()));
    }

    /// Seeks until it arrives, and returns how many frames that took.
    fn seek(&mut self, target: u32) -> u32 {
        let mut frames = 0;
        while self.timeline.position() != target {
            self.seek_once(target);
            frames += 1;
            assert!(frames <= 130, "{}: no way to step {target}", self.room.id);
        }
        frames
    }

    #[track_caller]
    fn assert_same(&self) {
        let step = self.timeline.position() as usize;
        let [rewound, plain] = [self.timeline.simulation(), &self.states[step]].map(every_field);
        assert!(rewound == plain, "{}: step {step} differs", self.room.id);
    }
}

/// `Debug` prints private fields too. Cloning leaves out the collision world's scratch memory.
fn every_field(simulation: &Simulation) -> String {
    format!("{:?}", simulation.clone())
}

fn random_inputs(rng: &mut Rng, steps: usize) -> Vec<RoomInput> {
    let mut inputs = Vec::new();
    while inputs.len() < steps {
        let input = RoomInput {
            buttons: Buttons::from_bits(rng.u8(..) & rng.u8(..)),
            crank: Fixed::ratio(rng.i32(-100..=100), 7) * rng.i32(0..2),
        };
        inputs.extend(vec![input; rng.usize(1..30)]);
    }
    inputs.truncate(steps);
    inputs
}

#[test]
fn in_every_room_any_step_comes_back_bit_for_bit_and_plays_on_the_same() {
    for (seed, room) in (0..).zip(&real_rooms()) {
        let rng = &mut Rng::with_seed(seed);
        let mut pair = Pair::new(room, seed % 3 == 0);
        // The solution sets off everything in the room, which random play seldom does.
        pair.play(solution(&room.id, "coin"));
        for _ in 0..6 {
            for _ in 0..4 {
                // Change course in mid-seek, as a hand on the crank does.
                let end = pair.timeline.end();
                (0..rng.u8(..4)).for_each(|_| pair.seek_once(rng.u32(..=end)));
                pair.timeline.seek_briefly(room, rng.u32(..=end));
                pair.assert_same();
                pair.seek(rng.u32(..=end));
                pair.assert_same();
            }
            let steps = rng.usize(1..300);
            pair.play(random_inputs(rng, steps));
        }
        pair.seek(0);
        pair.assert_same();
    }
}

#[test]
fn winding_back_one_step_a_frame_shows_every_step() {
    let rooms = real_rooms();
    let room = rooms.iter().find(|room| room.id == "egg-timer").unwrap();
    let mut pair = Pair::new(room, false);
    pair.play(solution(&room.id, "plain"));
    for step in (0..pair.timeline.end()).rev() {
        assert_eq!(pair.seek(step), 1, "step {step} was late");
        pair.assert_same();
    }
}

#[test]
fn it_reaches_back_five_minutes_however_long_the_attempt() {
    const { assert!(REWIND_STEPS >= 5 * 60 * FRAME_RATE) };
    let (rooms, rng) = (real_rooms(), &mut Rng::with_seed(1));
    let room = &rooms[0];
    let inputs = random_inputs(rng, 2 * REWIND_STEPS as usize + 777);
    let mut timeline = Box::new(Timeline::EMPTY);
    timeline.enter(room, true);
    for (played, &input) in (1..).zip(&inputs) {
        timeline.step(room, input);
        assert!(timeline.end() - timeline.start() >= REWIND_STEPS.min(played));
    }
    for target in [timeline.start() + 5, timeline.start(), timeline.end() - 1] {
        (0..130).for_each(|_| timeline.seek(room, target));
        let mut plain = Simulation::EMPTY;
        plain.set_harmless(true);
        plain.enter(room);
        (inputs[..target as usize].iter()).for_each(|&input| plain.step(room, input));
        assert!(every_field(timeline.simulation()) == every_field(&plain));
    }
    (0..130).for_each(|_| timeline.seek(room, 0));
    assert_eq!(timeline.position(), timeline.start());
}
