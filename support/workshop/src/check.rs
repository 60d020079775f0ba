//! Everything that a room of the campaign must live up to.

use std::fmt::Write;

use anyhow::{Context, Result, bail, ensure};
use warren::Fixed;
use warren::game::FRAME_RATE;
use warren::game::internals::{Room, RoomInput, Simulation};
use warren_solver::dead_ends::test_dead_ends;
use warren_solver::search::{Explorer, Style, search};

use crate::campaign::{Entry, ROUTES};
use crate::fairness::{Forgiveness, check_playable};
use crate::pilot::{Winding, after, fly};

/// The share of slips, in percent, that must still finish a room.
const FORGIVING: usize = 80;

/// Checks a room against its recorded replays and its plan, searching up to `states` states at a
/// time, and returns a line of figures.
pub fn check(entry: &Entry, states: usize) -> Result<String> {
    let (room, plan) = (&entry.room, entry.plan()?);
    ensure!(!plan.idea.is_empty(), "the plan has no `idea`");
    ensure!(
        !plan.needs.is_empty() || plan.obstacle.is_some(),
        "the plan has no `needs` or `obstacle`"
    );
    let hints = &room.hints;
    ensure!(
        [&hints.nudge, &hints.idea, &hints.coin]
            .iter()
            .all(|hint| !hint.is_empty()),
        "the room needs a `nudge`, an `idea` and a `coin_nudge`"
    );
    for route in ROUTES {
        check_replay(entry, route).with_context(|| format!("the {route} replay"))?;
    }
    let plain = entry.recorded("plain")?;
    let steps = after(room, &plain).tally().steps;
    let (least, most) = (steps + FRAME_RATE / 2, steps * 5 / 4 + 2 * FRAME_RATE);
    ensure!(
        room.time_to_beat
            .is_some_and(|time| (least..=most).contains(&time)),
        "`time_to_beat` must be a little over the plain replay's time: {} to {} s",
        least.div_ceil(FRAME_RATE),
        most / FRAME_RATE
    );
    let forgiveness = Forgiveness::of(room, &plain);
    let percent = forgiveness.percent();
    ensure!(
        percent >= FORGIVING,
        "forgives only {percent}%: {}",
        forgiveness.failures.join(", ")
    );

    let mut report = format!(
        "{} frames, forgives {percent}% of {}",
        plain.len(),
        forgiveness.tries
    );
    let solutions = [plain.clone(), entry.recorded("coin")?];
    let mut rule_out = |what: &str, room: &Room, style| -> Result<()> {
        let leads = if style == Style::Free {
            &solutions[..]
        } else {
            &[]
        };
        let result = search(room, style, states, leads);
        if let Some(inputs) = result.found {
            bail!(
                "there is a way out with {what}:\n{}",
                entry.replay_of(&inputs)
            );
        }
        let all = if result.exhausted { "all " } else { "" };
        Ok(write!(report, "; {what}: {all}{}", result.states)?)
    };
    rule_out("no winding", room, Style::NoWinding)?;
    // The first room is there to be cranked at.
    if !entry.name.starts_with("1-1-") {
        rule_out("cranking flat out", room, Style::FlatOut)?;
    }
    for thing in &plan.needs {
        let inert = thing.apply(room)?;
        ensure!(
            !after(&inert, &plain).tally().finished,
            "the plain replay does without {thing}"
        );
        rule_out(&format!("inert {thing}"), &inert, Style::Free)?;
    }
    if let Some(thing) = &plan.obstacle {
        let careless = fly(&thing.apply(room)?, plan.route("careless")?, Winding::Crank);
        let careless =
            careless.with_context(|| format!("the careless route must work with inert {thing}"))?;
        ensure!(
            !after(room, &careless).tally().finished,
            "the careless route gets past {thing}"
        );
        write!(report, "; ignoring {thing} fails")?;
    }
    if !room.dead_ends.is_empty() {
        let reached = check_dead_ends(entry, states / 8, &solutions)?;
        write!(report, "; no way out of {reached} hopeless situations")?;
    }
    Ok(report)
}

/// Returns how many hopeless situations were reached.
fn check_dead_ends(entry: &Entry, states: usize, solutions: &[Vec<RoomInput>]) -> Result<usize> {
    let with_no_harm = (entry.room.dead_ends.iter()).any(|dead_end| dead_end.despite_no_harm);
    let mut reached = 0;
    for harmless in [false].into_iter().chain(with_no_harm.then_some(true)) {
        let mut start = Simulation::EMPTY;
        start.set_harmless(harmless);
        start.enter(&entry.room);
        let explorer = Explorer::new(&entry.room, &start, Style::Free, states);
        let test = test_dead_ends(&explorer, solutions);
        if let Some(inputs) = test.way_out.found {
            let option = if harmless { " with No harm" } else { "" };
            let replay = entry.replay_of(&inputs);
            bail!("it says that it is hopeless, but there is a way out{option}:\n{replay}");
        }
        reached += test.reached;
    }
    Ok(reached)
}

fn check_replay(entry: &Entry, route: &str) -> Result<()> {
    let inputs = entry.recorded(route)?;
    check_playable(&inputs)?;
    let tally = after(&entry.room, &inputs).tally();
    ensure!(
        tally.finished && tally.falls == 0,
        "it does not finish the room cleanly; record it again"
    );
    match route {
        "coin" => ensure!(tally.coin, "it misses the coin"),
        "plain" => ensure!(!tally.coin, "it takes the coin, which should ask for more"),
        _ => ensure!(
            inputs.iter().all(|input| input.crank == Fixed::ZERO),
            "it uses the crank"
        ),
    }
    Ok(())
}
