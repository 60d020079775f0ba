//! Rewinding replays several steps in a frame, so it is the hardest work that a room does.

use warren::Fixed;
use warren::game::{Buttons, Input};
use warren_emulator::{LOAD_ADDRESSES, Spread};
use warren_replay::{Replay, Runner};
use warren_standin::Files;

use crate::{MOST_STACK, RIG, expect, root};

/// Frames that hold `buttons` and turn the crank by `degrees` each.
fn hold(frames: usize, buttons: Buttons, degrees: i32) -> Vec<Input> {
    vec![Input::new(buttons, Fixed::new(degrees)); frames]
}

/// Plays wildly, which jams machines, and then winds all of it back.
fn flail_and_rewind(random: &mut fastrand::Rng) -> Vec<Input> {
    let mut inputs = Vec::new();
    for _ in 0..5 {
        let way = [Buttons::LEFT, Buttons::RIGHT, Buttons::UP, Buttons::DOWN][random.usize(..4)];
        inputs.extend(hold(30, way, [12, 12, -12][random.usize(..3)]));
    }
    [inputs, hold(20, Buttons::B, -9), hold(90, Buttons::B, -48)].concat()
}

/// Winds back slowly and then flat out, and comes forward again to where it began.
fn rewind_and_return() -> Vec<Input> {
    let turns = [(20, -9), (15, -48), (30, 48)];
    (turns.map(|(frames, degrees)| hold(frames, Buttons::B, degrees))).concat()
}

/// The campaign, with a rewind as each room is entered and another just before it is finished.
fn campaign_with_rewinds() -> Replay {
    let campaign = Replay::load(root().join("tests/replays/campaign.replay")).unwrap();
    let mut runner = Runner::before(RIG.assets(), &campaign).unwrap();
    let (mut replay, mut random) = (Replay::default(), fastrand::Rng::with_seed(1));
    let mut was_playing = false;
    for input in campaign.inputs() {
        runner.advance(input);
        let playing = warren::game::internals::in_play(&runner.game)
            .is_some_and(|(_, simulation)| !simulation.tally().finished);
        let inputs = match (was_playing, playing) {
            (false, true) => [vec![input], flail_and_rewind(&mut random)].concat(),
            (true, false) => [rewind_and_return(), vec![input]].concat(),
            _ => vec![input],
        };
        inputs.into_iter().for_each(|input| replay.hold(input, 1));
        was_playing = playing;
    }
    replay
}

#[test]
fn rewinding_in_every_room_is_as_on_the_desktop_and_keeps_to_the_budget() {
    let replay = campaign_with_rewinds();
    // For `warren-emulator --profile FRAME`, should a frame be over the budget.
    let copy = concat!(env!("CARGO_TARGET_TMPDIR"), "/rewinds.replay");
    std::fs::write(copy, replay.to_string()).unwrap();
    let expected = expect(&replay, Files::new());
    // Each rewind ended exactly where it should, or the campaign's inputs would have gone astray.
    assert_eq!(expected.places.last().unwrap().screen, "results");
    let script = RIG.script(&replay).unwrap();
    let outcome = RIG.run_device(&script, LOAD_ADDRESSES[0]).unwrap();
    expected.check(&outcome.seen).unwrap();

    let frames = || replay.inputs().zip(&outcome.frames).zip(&expected.places);
    let rewinding = frames().filter(|((input, _), _)| input.buttons == Buttons::B);
    let work = Spread::of(rewinding.map(|((_, cost), _)| cost.instructions)).unwrap();
    println!("rewinding: 99% of frames {}, worst {}", work.p99, work.max);
    let over_budget: Vec<_> = (frames().enumerate())
        .map(|(frame, ((_, cost), place))| (frame, &place.level, cost.instructions))
        .filter(|&(.., instructions)| instructions > 600_000)
        .collect();
    assert_eq!(over_budget, []);
    assert!(outcome.frames.iter().all(|cost| cost.allocations == 0));
    assert!(outcome.stack <= MOST_STACK);
}
