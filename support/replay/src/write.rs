//! Writes a replay as text: a line for each run of equal frames, with exact decimals.

use std::fmt::{self, Display, Formatter};

use warren::platform::{Buttons, Input};

use crate::replay::{Replay, Step};
use crate::words::{BUTTONS, MAGIC, VERSION, event_line};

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
                    let words = event_line(event).ok_or(fmt::Error)?;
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
    if now.missed_frames != before.missed_frames {
        writeln!(out, "missed-frames {}", now.missed_frames)?;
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
