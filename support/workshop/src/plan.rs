//! A room's plan: its idea, what it needs, and its solutions, written as a player would say them.

use std::collections::BTreeMap;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use warren::Fixed;
use warren::game::Buttons;
use warren_replay::BUTTONS;

use crate::inert::Inert;

/// The most frames that one order may take.
pub const PATIENCE: u32 = 1500;

/// One line of a route. Places are in tiles: 5 is the middle of column or row 5.
#[derive(Clone, Debug)]
pub enum Order {
    /// `go X [Y]`: walks there, in x and then in y, and stops.
    Go(Fixed, Option<Fixed>),
    /// `run X`: walks until it is there, and goes straight into the next order.
    Run(Fixed),
    /// `hop X [HOLD [DELAY]]`: holds A, steers for X after a delay, and waits to land or cling.
    Hop {
        /// Where to come down.
        x: Fixed,
        /// Frames for which A is held.
        hold: u32,
        /// Frames before steering.
        delay: u32,
    },
    /// `climb Y`: climbs to that row, or off the end of the moss.
    Climb(Fixed),
    /// `wind DEGREES [at SPEED] [with BUTTONS]`.
    Wind {
        /// How far, negative for backwards.
        degrees: i32,
        /// Degrees a frame on the crank.
        speed: i32,
        /// What the other hand holds meanwhile.
        with: Buttons,
    },
    /// `hold BUTTONS FRAMES`, or `wait FRAMES`.
    Hold(Buttons, u32),
    /// `hold BUTTONS until EVENT`, or `wait until EVENT`: `landed`, `popped` and so on.
    Until(Buttons, String),
    /// `rest`: waits until nothing is moving.
    Rest,
}

/// An order with the line that gave it.
#[derive(Clone, Debug)]
pub struct Line {
    /// The line's number and text.
    pub label: String,
    /// What it says.
    pub order: Order,
}

/// All that is known about how a room is meant to go.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// The room's idea, in a sentence.
    pub idea: String,
    /// Things without which the room cannot be finished.
    pub needs: Vec<Inert>,
    /// What defeats the `careless` route.
    pub obstacle: Option<Inert>,
    /// `plain` and `coin`, and perhaps `buttons` and `careless`.
    pub routes: BTreeMap<String, Vec<Line>>,
}

impl FromStr for Plan {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (mut plan, mut route) = (Self::default(), None);
        for (number, line) in (1..).zip(text.lines()) {
            let line = line.split('#').next().unwrap_or_default().trim();
            let label = format!("line {number}: {line}");
            plan.read_line(line, &label, &mut route).context(label)?;
        }
        Ok(plan)
    }
}

impl Plan {
    fn read_line(&mut self, line: &str, label: &str, route: &mut Option<String>) -> Result<()> {
        if let Some(name) = line
            .strip_prefix('[')
            .and_then(|line| line.strip_suffix(']'))
        {
            let known = ["plain", "coin", "buttons", "careless"];
            ensure!(
                known.contains(&name),
                "a route is one of {}",
                known.join(", ")
            );
            *route = Some(name.into());
            return Ok(());
        }
        match line.split_once(' ').unwrap_or((line, "")) {
            ("", _) => {}
            ("idea", idea) => self.idea = idea.into(),
            ("needs", thing) => self.needs.push(thing.parse()?),
            ("obstacle", thing) => self.obstacle = Some(thing.parse()?),
            _ => {
                let route = route
                    .clone()
                    .context("an order must follow a heading such as [plain]")?;
                let line = Line {
                    label: label.into(),
                    order: line.parse()?,
                };
                self.routes.entry(route).or_default().push(line);
            }
        }
        Ok(())
    }

    /// A route by name. Unless it is written out, `buttons` is `plain`.
    pub fn route(&self, name: &str) -> Result<&[Line]> {
        let fallback = self.routes.get("plain").filter(|_| name == "buttons");
        let route = self.routes.get(name).or(fallback);
        route
            .map(Vec::as_slice)
            .with_context(|| format!("the plan has no [{name}] route"))
    }
}

impl FromStr for Order {
    type Err = anyhow::Error;

    fn from_str(line: &str) -> Result<Self> {
        let hop = |x: &str, hold: &str, delay: &str| -> Result<Self> {
            Ok(Self::Hop {
                x: x.parse()?,
                hold: hold.parse()?,
                delay: delay.parse()?,
            })
        };
        let wind = |degrees: &str, speed: &str, with: &str| -> Result<Self> {
            let speed = speed.parse()?;
            ensure!(speed > 0, "the speed is degrees a frame, and above 0");
            Ok(Self::Wind {
                degrees: degrees.parse()?,
                speed,
                with: buttons(with)?,
            })
        };
        Ok(match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["go", x] => Self::Go(x.parse()?, None),
            ["go", x, y] => Self::Go(x.parse()?, Some(y.parse()?)),
            ["run", x] => Self::Run(x.parse()?),
            ["hop", x] => hop(x, "16", "0")?,
            ["hop", x, hold] => hop(x, hold, "0")?,
            ["hop", x, hold, delay] => hop(x, hold, delay)?,
            ["climb", y] => Self::Climb(y.parse()?),
            ["wind", degrees] => wind(degrees, "6", "-")?,
            ["wind", degrees, "at", speed] => wind(degrees, speed, "-")?,
            ["wind", degrees, "with", with] => wind(degrees, "6", with)?,
            ["wind", degrees, "at", speed, "with", with] => wind(degrees, speed, with)?,
            ["hold", held, "until", event] => Self::Until(buttons(held)?, event.into()),
            ["wait", "until", event] => Self::Until(Buttons::NONE, event.into()),
            ["hold", held, frames] => Self::Hold(buttons(held)?, frames.parse()?),
            ["wait", frames] => Self::Hold(Buttons::NONE, frames.parse()?),
            ["rest"] => Self::Rest,
            _ => bail!("not an order: use go, run, hop, climb, wind, hold, wait or rest"),
        })
    }
}

fn buttons(letters: &str) -> Result<Buttons> {
    letters
        .chars()
        .filter(|&letter| letter != '-')
        .try_fold(Buttons::NONE, |held, letter| {
            let button = BUTTONS.iter().find(|(name, _)| *name == letter);
            Ok(held | button.context("buttons are any of L R U D A B, or -")?.1)
        })
}
