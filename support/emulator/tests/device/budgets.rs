//! What the game may cost on a Playdate. Counts repeat exactly, so these limits never flicker.
//! `--nocapture` shows the figures that docs/performance.md gives.

use warren::game::internals::in_lab;
use warren_emulator::{Expected, Figures, Spread};
use warren_replay::{Replay, Runner};
use warren_standin::{Files, Outcome};

use crate::{MOST_STACK, RIG, expect, replay, root};

/// The program and its heap together, in bytes.
const MOST_MEMORY: u32 = 4_000_000;

/// Prints each figure, and then fails if any is over its limit.
pub fn assert_within(figures: &[(&str, u32, u32)]) {
    for (what, figure, most) in figures {
        println!("{what:36}{figure:>9} of {most:>9}");
    }
    for (what, figure, most) in figures {
        assert!(figure <= most, "{what}: {figure} is over {most}");
    }
}

fn play(replay: &Replay) -> (Expected, Outcome) {
    let expected = expect(replay, Files::new());
    let script = RIG.script(replay).unwrap();
    let outcome = RIG.measure(&script).unwrap();
    expected.check(&outcome.seen).unwrap();
    (expected, outcome)
}

#[test]
fn the_campaign_keeps_to_its_budgets() {
    let campaign = Replay::load(root().join("tests/replays/campaign.replay")).unwrap();
    let (expected, outcome) = play(&campaign);
    assert_eq!(expected.places.last().unwrap().screen, "results");
    // The frames of entering and leaving a room count too.
    let rooms = Figures::over(&outcome, &expected, |place| place.level.is_some()).unwrap();
    let all = Figures::over(&outcome, &expected, |_| true).unwrap();

    let (work, program, heap) = (rooms.instructions, RIG.program_size, outcome.heap);
    println!(
        "{} frames of rooms; program {program}, heap {heap}",
        rooms.frames
    );
    assert_within(&[
        ("instructions, median frame", work.median, 25_000),
        ("instructions, 99% of frames", work.p99, 150_000),
        ("instructions, worst frame", work.max, 600_000),
        (
            "instructions, worst on any screen",
            all.instructions.max,
            600_000,
        ),
        ("misses, median frame", rooms.misses.median, 1_000),
        ("rows marked, median frame", rooms.rows.median, 100),
        ("allocations", all.allocations, 0),
        ("stack", outcome.stack, MOST_STACK),
        ("program and heap", program + heap, MOST_MEMORY),
    ]);
}

#[test]
fn the_swarm_keeps_to_its_budgets() {
    let to_the_lab = format!("10 - 0\n{}2 A 0\n5 - 0\n", "2 R 0\n2 - 0\n".repeat(4));
    let to_the_swarm = "2 R 0\n2 - 0\n".repeat(2) + "2 A 0\n20 - 0\n";
    // A doubles the actors. The frame time keeps changing, so its label keeps being drawn.
    let watch = "frame-time 6100\n10 - 0\nframe-time 14800\n10 - 0\n".repeat(10);
    let doubling = format!("2 A 0\n20 - 0\n2 A 0\n{watch}2 A 0\n{watch}");

    let (mut half, mut full) = (Vec::new(), Vec::new());
    for seed in 1..=3 {
        let lines = format!("seed {seed}\n{to_the_lab}{to_the_swarm}{doubling}");
        let replay = replay(&lines);
        let (_, outcome) = play(&replay);
        let mut runner = Runner::before(RIG.assets(), &replay).unwrap();
        let count_actors = |input| {
            runner.advance(input);
            in_lab(&runner.game).map_or(0, |lab| lab.bodies().count())
        };
        let actors: Vec<usize> = replay.inputs().map(count_actors).collect();
        assert!(outcome.stack <= MOST_STACK);
        // Each frame that began and ended with so many actors.
        for (actors, cost) in actors.windows(2).zip(&outcome.frames[1..]) {
            match (actors[0], actors[1]) {
                (512, 512) => half.push(*cost),
                (1024, 1024) => full.push(*cost),
                _ => {}
            }
        }
    }
    assert!(half.len() > 400 && full.len() > 400);
    let [half, full] = [("512", half), ("1,024", full)].map(|(actors, costs)| {
        let work = Spread::of(costs.iter().map(|cost| cost.instructions)).unwrap();
        let misses = Spread::of(costs.iter().map(|cost| cost.misses)).unwrap();
        println!("swarm of {actors}: instructions {work:?}, misses {misses:?}");
        (work, misses)
    });
    assert_within(&[
        ("512: instructions, worst frame", half.0.max, 500_000),
        (
            "1,024: instructions, median frame",
            full.0.median,
            1_050_000,
        ),
        ("1,024: instructions, worst frame", full.0.max, 1_150_000),
        ("1,024: misses, median frame", full.1.median, 8_000),
    ]);
}

#[test]
fn the_shape_hills_keep_to_their_budget() {
    let lab = Replay::load(root().join("tests/replays/lab.replay")).unwrap();
    let (expected, outcome) = play(&lab);
    let hills = Figures::over(&outcome, &expected, |place| place.screen == "hills").unwrap();
    assert_within(&[
        ("hills, worst frame", hills.instructions.max, 600_000),
        ("stack", outcome.stack, MOST_STACK),
    ]);
}
