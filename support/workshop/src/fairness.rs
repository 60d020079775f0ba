//! Whether hands could play a solution, and whether the room forgives them for being a little off.

use anyhow::{Result, ensure};
use warren::Fixed;
use warren::game::Buttons;
use warren::game::internals::{Room, RoomInput};
use warren_replay::BUTTONS;

use crate::pilot::enter;

/// The fewest frames for which a button can be pressed.
pub const SHORTEST_PRESS: usize = 4;
/// Two turns a second, in degrees a frame.
const FASTEST_CRANK: Fixed = Fixed::ratio(720, 50);
/// Frames by which a press or release is made early or late.
const SLIP: usize = 2;

/// Checks that hands could do this.
pub fn check_playable(inputs: &[RoomInput]) -> Result<()> {
    for (frame, now) in inputs.iter().enumerate() {
        ensure!(
            now.crank.abs() <= FASTEST_CRANK,
            "frame {frame}: over two turns a second"
        );
        let both = now.buttons.contains(Buttons::A) && now.crank != Fixed::ZERO;
        ensure!(!both, "frame {frame}: A is held while cranking");
    }
    for (letter, button) in BUTTONS {
        let mut frame = 0;
        for run in inputs.chunk_by(|a, b| a.buttons.contains(button) == b.buttons.contains(button))
        {
            let short = run[0].buttons.contains(button) && run.len() < SHORTEST_PRESS;
            ensure!(
                !short,
                "frame {frame}: {letter} is pressed for only {} frames",
                run.len()
            );
            frame += run.len();
        }
    }
    Ok(())
}

/// What came of making each press and release, one at a time, early and then late. Starting and
/// stopping the crank count too.
pub struct Forgiveness {
    /// How many slips were tried.
    pub tries: usize,
    /// The slips after which the room was not finished.
    pub failures: Vec<String>,
}

impl Forgiveness {
    /// Tries every slip of a solution.
    pub fn of(room: &Room, inputs: &[RoomInput]) -> Self {
        let mut result = Self {
            tries: 0,
            failures: Vec::new(),
        };
        // Each slip is played on from here, which trails the loop by `SLIP` frames.
        let mut checkpoint = enter(room);
        let mut play = checkpoint.clone();
        for frame in 0..inputs.len() {
            let first = frame.saturating_sub(SLIP);
            if let Some(last) = first.checked_sub(1) {
                checkpoint.step(room, inputs[last]);
            }
            let before = frame
                .checked_sub(1)
                .map_or(RoomInput::default(), |before| inputs[before]);
            for control in (0..=BUTTONS.len())
                .filter(|&control| copy(control, inputs[frame], before) != before)
            {
                let early = (first..frame, inputs[frame], "early");
                let late = (frame..inputs.len().min(frame + SLIP), before, "late");
                for (frames, from, how) in
                    [early, late].into_iter().filter(|slip| !slip.0.is_empty())
                {
                    play.clone_from(&checkpoint);
                    for (at, &now) in inputs.iter().enumerate().skip(first) {
                        let slipped = frames.contains(&at);
                        play.step(
                            room,
                            if slipped {
                                copy(control, from, now)
                            } else {
                                now
                            },
                        );
                    }
                    result.tries += 1;
                    if !play.tally().finished {
                        let name = BUTTONS
                            .get(control)
                            .map_or("crank".into(), |it| it.0.to_string());
                        result.failures.push(format!("{name} {how} at {frame}"));
                    }
                }
            }
        }
        result
    }

    /// The share of tries that still finished, rounded down.
    pub fn percent(&self) -> usize {
        100 * (self.tries - self.failures.len()) / self.tries.max(1)
    }
}

/// `onto`, with one button, or past the last of them the crank, as it is in `from`.
fn copy(control: usize, from: RoomInput, onto: RoomInput) -> RoomInput {
    match BUTTONS.get(control) {
        Some(&(_, button)) if from.buttons.contains(button) => RoomInput {
            buttons: onto.buttons | button,
            ..onto
        },
        Some(&(_, button)) => RoomInput {
            buttons: onto.buttons.without(button),
            ..onto
        },
        None => RoomInput {
            crank: from.crank,
            ..onto
        },
    }
}
