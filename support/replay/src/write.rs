//! Writes a replay as text: a line for each run of equal frames, with exact decimals.

use std::fmt::{self, Display, Formatter};

use warren::game::{Buttons, Input};

use crate::words::{BUTTONS, EVENTS, MAGIC, VERSION};
use crate::{Replay, Step};

impl Display for Replay {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        writeln!(out, "{MAGIC} {VERSION}")?;
        if let Some(room) = &self.room {
            writeln!(out, "room {room}")?;
        }
        if self.seed != 0 {
            writeln!(out, "seed {}", self.seed)?;
        }
        let mut before = Input::default();
        for &(step, count) in &self.runs {
            match step {
                Step::Frame(input) => {
                    write_settings(out, before, input)?;
                    writeln!(out, "{count} {} {}", letters(input.buttons), input.crank)?;
                    before = input;
                }
                Step::Event(event) => {
                    let known = EVENTS.iter().find(|(_, known)| *known == event);
                    let (words, _) = known.ok_or(fmt::Error)?;
                    (0..count).try_for_each(|_| writeln!(out, "{words}"))?;
                }
            }
        }
        Ok(())
    }
}

/// Writes a line for each lasting part of the input that has changed.
fn write_settings(out: &mut Formatter<'_>, before: Input, now: Input) -> fmt::Result {
    if now.docked != before.docked {
        writeln!(out, "{}", if now.docked { "dock" } else { "undock" })?;
    }
    if now.reduce_flashing != before.reduce_flashing {
        let switch = if now.reduce_flashing { "on" } else { "off" };
        writeln!(out, "reduce-flashing {switch}")?;
    }
    if now.frame_micros != before.frame_micros {
        writeln!(out, "frame-time {}", now.frame_micros)?;
    }
    Ok(())
}

fn letters(buttons: Buttons) -> String {
    if buttons == Buttons::NONE {
        return "-".into();
    }
    let held = BUTTONS.iter().filter(|(_, one)| buttons.contains(*one));
    held.map(|(letter, _)| letter).collect()
}
