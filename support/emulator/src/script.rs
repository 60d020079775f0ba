//! Turns a replay, which is what the game is told, into what a Playdate would tell the shell.

use anyhow::{Result, bail, ensure};
use warren::Fixed;
use warren::platform::{Input, SystemEvent};
use warren_replay::{Replay, Step};
use warren_standin::{Action, Controls, event};

pub fn float(number: Fixed) -> f32 {
    number.to_bits() as f32 / 65_536.0
}

pub fn actions(replay: &Replay) -> Result<Vec<Action>> {
    ensure!(
        replay.room.is_none(),
        "the bundle has no way to go straight to a level, so the replay must have no `room` line"
    );
    // A frame is told how long the one before it took.
    let mut times = replay.inputs().skip(1).map(|input| input.frame_micros);
    let steps = replay.steps().map(|step| match step {
        Step::Frame(input) => frame(input, times.next().unwrap_or(0)),
        Step::Event(event) => system(event),
    });
    let init = Ok(Action::Event(event::INIT));
    [init].into_iter().chain(steps).collect()
}

fn frame(input: Input, micros: u32) -> Result<Action> {
    let crank = float(input.crank);
    ensure!(
        (crank * 65_536.0) as i32 == input.crank.to_bits(),
        "a Playdate cannot report a turn of exactly {} degrees",
        input.crank
    );
    Ok(Action::Frame(Controls {
        held: input.buttons.bits(),
        tapped: 0,
        crank,
        docked: input.docked,
        reduce_flashing: input.reduce_flashing,
        elapsed: micros as f32 / 1e6,
        late_millis: 20 * u32::from(input.missed_frames),
    }))
}

fn system(event: SystemEvent) -> Result<Action> {
    Ok(match event {
        SystemEvent::Pause => Action::Event(event::PAUSE),
        SystemEvent::Resume => Action::Event(event::RESUME),
        SystemEvent::Lock => Action::Event(event::LOCK),
        SystemEvent::Terminate => Action::Event(event::TERMINATE),
        other => match other.menu_choice() {
            Some((title, checked)) => Action::Choose(title.into(), checked),
            None => bail!("the emulator cannot send {other:?}"),
        },
    })
}
