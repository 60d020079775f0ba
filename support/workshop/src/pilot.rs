//! Plays a route as hands would, watching the room as it goes, and writes down what they did.

use anyhow::{Context, Result, bail, ensure};
use warren::game::internals::{
    BODY, BUTTON_WIND, Figure, Pose, Room, RoomInput, Simulation, Snapshot, Spot, TILE, View,
};
use warren::game::{Buttons, FRAME_RATE};
use warren::{Fixed, Tuning};
use warren_replay::BUTTONS;

use crate::fairness::SHORTEST_PRESS;
use crate::plan::{Line, Order, PATIENCE};

/// Frames that a thumb takes between two presses of one button.
const SHORTEST_RELEASE: usize = 3;
/// Frames for which the hands carry on once the room is finished, as a player's would.
const FOLLOW_THROUGH: usize = 12;

/// Which hand turns the shaft.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Winding {
    /// The crank.
    Crank,
    /// B with Left or Right.
    Buttons,
}

/// A room being played.
pub struct Pilot<'r> {
    room: &'r Room,
    winding: Winding,
    /// The room as it is now.
    pub play: Box<Simulation>,
    /// The inputs so far, one for each frame.
    pub inputs: Vec<RoomInput>,
}

/// A room at its start.
pub fn enter(room: &Room) -> Box<Simulation> {
    let mut play = Box::new(Simulation::EMPTY);
    play.enter(room);
    play
}

/// A room after some play.
pub fn after(room: &Room, inputs: &[RoomInput]) -> Box<Simulation> {
    let mut play = enter(room);
    inputs.iter().for_each(|&input| play.step(room, input));
    play
}

/// Plays a route, which must finish the room with no fall, and returns its inputs.
pub fn fly(room: &Room, route: &[Line], winding: Winding) -> Result<Vec<RoomInput>> {
    let mut pilot = Pilot::new(room, winding);
    route.iter().try_for_each(|line| pilot.obey(line))?;
    ensure!(
        pilot.play.tally().finished,
        "the route ends short of the exit: {}",
        pilot.describe()
    );
    let last = pilot.inputs.last().copied().unwrap_or_default();
    pilot.inputs.extend([last; FOLLOW_THROUGH]);
    Ok(pilot.inputs)
}

/// A replay's comments that say where everything is, for each half second of some play.
pub fn commentary(room: &Room, inputs: &[RoomInput]) -> String {
    let mut pilot = Pilot::new(room, Winding::Crank);
    let lines = inputs.chunks(FRAME_RATE as usize / 2).map(|chunk| {
        chunk.iter().for_each(|&input| pilot.play.step(room, input));
        pilot.inputs.extend(chunk);
        format!("# {}\n", pilot.describe())
    });
    lines.collect()
}

impl<'r> Pilot<'r> {
    /// Enters a room.
    pub fn new(room: &'r Room, winding: Winding) -> Self {
        Self {
            room,
            winding,
            play: enter(room),
            inputs: Vec::new(),
        }
    }

    /// Carries out one line, or as much of it as comes before the exit.
    pub fn obey(&mut self, line: &Line) -> Result<()> {
        match self.carry_out(&line.order) {
            Err(_) if self.play.tally().finished => Ok(()),
            result => result.with_context(|| format!("{} ({})", line.label, self.describe())),
        }
    }

    fn carry_out(&mut self, order: &Order) -> Result<()> {
        match *order {
            Order::Go(x, y) => {
                self.walk(0, x, true)?;
                y.map_or(Ok(()), |y| self.walk(1, y, true))
            }
            Order::Run(x) => self.walk(0, x, false),
            Order::Hop { x, hold, delay } => self.hop(x, hold, delay),
            Order::Climb(y) => {
                let (button, sign) = self.way_to(1, y);
                self.hold_until(button, |pilot| {
                    pilot.distance_to(1, y) * sign <= Fixed::ZERO
                        || pilot.snapshot().pose != Pose::Cling
                })
            }
            Order::Wind {
                degrees,
                speed,
                with,
            } => self.wind(degrees, speed, with),
            Order::Hold(buttons, frames) => {
                self.get_ready(buttons)?;
                (0..frames).try_for_each(|_| self.frame(buttons, Fixed::ZERO))
            }
            Order::Until(buttons, ref event) => self.hold_until(buttons, |pilot| {
                let mut events = pilot.play.events().iter();
                events.any(|it| format!("{:?}", it.kind).to_lowercase().starts_with(event))
            }),
            Order::Rest => self.rest(),
        }
    }

    fn walk(&mut self, axis: usize, to: Fixed, stop: bool) -> Result<()> {
        if self.distance_to(axis, to).abs() < Fixed::new(3) {
            return Ok(());
        }
        let (button, sign) = self.way_to(axis, to);
        let mut stuck = 0;
        let mut last = Fixed::MAX;
        self.hold_until(button, |pilot| {
            let left = pilot.distance_to(axis, to) * sign;
            stuck = if left >= last { stuck + 1 } else { 0 };
            last = left;
            stuck > 20
                || left
                    <= if stop {
                        pilot.braking_distance(axis)
                    } else {
                        Fixed::ZERO
                    }
        })?;
        ensure!(
            stuck <= 20,
            "something is in the way; to lean on it, use `hold`"
        );
        if stop {
            self.carry_out(&Order::Hold(Buttons::NONE, 6))
        } else {
            Ok(())
        }
    }

    fn hop(&mut self, x: Fixed, hold: u32, delay: u32) -> Result<()> {
        let (button, sign) = self.way_to(0, x);
        let mut steering = self.distance_to(0, x).abs() >= Fixed::new(3);
        self.get_ready(if steering && delay == 0 {
            Buttons::A | button
        } else {
            Buttons::A
        })?;
        for frame in 0..PATIENCE {
            steering &= self.distance_to(0, x) * sign > self.braking_distance(0);
            let jump = if frame < hold {
                Buttons::A
            } else {
                Buttons::NONE
            };
            self.frame(
                if steering && frame >= delay {
                    jump | button
                } else {
                    jump
                },
                Fixed::ZERO,
            )?;
            if frame >= 4 && !matches!(self.snapshot().pose, Pose::Rise | Pose::Fall) {
                return self.carry_out(&Order::Hold(Buttons::NONE, 6));
            }
        }
        bail!("it never came down")
    }

    fn wind(&mut self, degrees: i32, speed: i32, with: Buttons) -> Result<()> {
        let (buttons, crank, speed) = match self.winding {
            Winding::Crank => (with, Fixed::new(speed * degrees.signum()), speed),
            Winding::Buttons => {
                let sideways = with.contains(Buttons::LEFT) || with.contains(Buttons::RIGHT);
                ensure!(
                    !sideways,
                    "buttons cannot walk and wind at once: write a [buttons] route"
                );
                let way = if degrees < 0 {
                    Buttons::LEFT
                } else {
                    Buttons::RIGHT
                };
                (with | Buttons::B | way, Fixed::ZERO, BUTTON_WIND.floor())
            }
        };
        self.get_ready(buttons)?;
        let frames = ((degrees.abs() + speed / 2) / speed).max(SHORTEST_PRESS as i32);
        (0..frames).try_for_each(|_| self.frame(buttons, crank))?;
        (0..SHORTEST_RELEASE).try_for_each(|_| self.frame(with, Fixed::ZERO))
    }

    fn rest(&mut self) -> Result<()> {
        let places = |pilot: &Self| {
            pilot
                .play
                .world()
                .iter()
                .map(|(_, rect, _)| rect)
                .collect::<Vec<_>>()
        };
        let (mut last, mut still) = (places(self), 0);
        self.hold_until(Buttons::NONE, |pilot| {
            let now = places(pilot);
            let near = |(a, b): (&warren::Rect, &warren::Rect)| {
                (a.min_x() - b.min_x()).abs() + (a.min_y() - b.min_y()).abs() < Fixed::ratio(1, 16)
            };
            still = if now.iter().zip(&last).all(near) {
                still + 1
            } else {
                0
            };
            last = now;
            // Longer than the pause while a room tips.
            still >= 18
        })
    }

    fn hold_until(&mut self, buttons: Buttons, mut done: impl FnMut(&Self) -> bool) -> Result<()> {
        self.get_ready(buttons)?;
        for _ in 0..PATIENCE {
            self.frame(buttons, Fixed::ZERO)?;
            if done(self) {
                return Ok(());
            }
        }
        bail!("that did not happen in {PATIENCE} frames")
    }

    /// Waits until a thumb could press these, if it has only just let go of one.
    fn get_ready(&mut self, buttons: Buttons) -> Result<()> {
        let held = self
            .inputs
            .last()
            .map_or(Buttons::NONE, |input| input.buttons);
        let fresh = buttons.without(held);
        while self
            .inputs
            .iter()
            .rev()
            .take(SHORTEST_RELEASE)
            .any(|it| fresh.without(it.buttons) != fresh)
        {
            self.frame(buttons.without(fresh), Fixed::ZERO)?;
        }
        Ok(())
    }

    /// Plays a frame, keeping down any button that has not yet been down for long enough.
    fn frame(&mut self, mut buttons: Buttons, crank: Fixed) -> Result<()> {
        ensure!(!self.play.tally().finished, "the room is finished");
        for (_, button) in BUTTONS {
            let down = self
                .inputs
                .iter()
                .rev()
                .take_while(|it| it.buttons.contains(button));
            if (1..SHORTEST_PRESS).contains(&down.take(SHORTEST_PRESS).count()) {
                buttons = buttons | button;
            }
        }
        self.inputs.push(RoomInput { buttons, crank });
        self.play.step(self.room, RoomInput { buttons, crank });
        ensure!(
            self.play.tally().falls == 0,
            "the bunny was lost: {:?}",
            self.snapshot().bunny.lost
        );
        self.play.check(self.room).map_err(anyhow::Error::msg)
    }

    fn snapshot(&self) -> Snapshot {
        self.play.snapshot(self.room)
    }

    fn distance_to(&self, axis: usize, tile: Fixed) -> Fixed {
        tile * TILE + Fixed::new((TILE - BODY) / 2 - self.snapshot().bunny.at.to_array()[axis])
    }

    fn way_to(&self, axis: usize, tile: Fixed) -> (Buttons, i32) {
        let ahead = self.distance_to(axis, tile) > Fixed::ZERO;
        (
            BUTTONS[2 * axis + usize::from(ahead)].1,
            if ahead { 1 } else { -1 },
        )
    }

    /// How far the bunny would go on if the d-pad were let go now.
    fn braking_distance(&self, axis: usize) -> Fixed {
        let bunny = self.play.world().iter().find(|(_, rect, _)| {
            Spot::new(rect.min_x().round(), rect.min_y().round()) == self.snapshot().bunny.at
        });
        let speed = bunny.map_or(Fixed::ZERO, |(_, _, actor)| {
            actor.velocity.to_array()[axis].abs()
        });
        match (self.snapshot().view, self.snapshot().pose) {
            (View::Flat, _) => speed * 4,
            (_, Pose::Rise | Pose::Fall | Pose::Paddle) => {
                speed * speed / Tuning::DEFAULT.air_control / 2
            }
            _ => speed * speed / Tuning::DEFAULT.ground_control / 2,
        }
    }

    /// Where everything is, in tiles.
    pub fn describe(&self) -> String {
        let snapshot = self.snapshot();
        let place = |figure: &Figure| {
            let tile = |at: i32| f64::from(at - (TILE - BODY) / 2) / f64::from(TILE);
            let lost = if figure.lost.is_some() { " lost" } else { "" };
            format!("({:.1}, {:.1}{lost})", tile(figure.at.x), tile(figure.at.y))
        };
        let list = |name: &str, items: Vec<String>| {
            if items.is_empty() {
                String::new()
            } else {
                format!(" {name} {}", items.join(" "))
            }
        };
        let jam = |jammed| if jammed { " jammed" } else { "" };
        let springs = snapshot.kickers.iter().chain(&snapshot.bellows);
        let plates = (0..self.room.plates.len()).map(|at| (snapshot.plates >> at & 1).to_string());
        [
            format!(
                "frame {} {:?} {:?} {}",
                self.inputs.len(),
                snapshot.view,
                snapshot.pose,
                place(&snapshot.bunny)
            ),
            list(
                "movers",
                snapshot
                    .movers
                    .iter()
                    .map(|it| format!("{}px{}", it.phase, jam(it.jammed)))
                    .collect(),
            ),
            list("balls", snapshot.balls.iter().map(place).collect()),
            list("corks", snapshot.corks.iter().map(place).collect()),
            list(
                "water",
                snapshot.levels.iter().map(|it| format!("{it}px")).collect(),
            ),
            list("beetles", snapshot.beetles.iter().map(place).collect()),
            list(
                "bubbles",
                snapshot
                    .bubbles
                    .iter()
                    .map(|&at| {
                        place(&Figure {
                            at,
                            lost: None,
                            ..snapshot.bunny
                        })
                    })
                    .collect(),
            ),
            list(
                "wound",
                springs
                    .map(|it| format!("{}%", u32::from(it.wound) * 100 / 255))
                    .collect(),
            ),
            list("plates", plates.collect()),
            if self.play.tally().coin {
                " with the coin".into()
            } else {
                String::new()
            },
        ]
        .concat()
    }
}
