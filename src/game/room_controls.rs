//! Decides what the buttons and the crank mean in a room. B changes the meaning of the rest:
//!
//! | B with | Does |
//! |---|---|
//! | nothing | shows the works |
//! | Left or Right | turns the shaft (the rules handle this one) |
//! | the crank, or Down and then Up | winds time back, and forward again |
//! | Up | opens the hints |
//! | A | restarts |

use super::rules::RoomInput;
use crate::Fixed;
use crate::platform::Buttons;

/// Frames for which A and B must be held to restart.
const RESTART_FRAMES: u8 = 25;
/// Frames for which B must be held with Down to rewind, and with Up for a hint. A thumb that rolls
/// across the d-pad is quicker than either.
const REWIND_FRAMES: u8 = 5;
const HINT_FRAMES: u8 = 15;
/// Up or Down may go down this many frames before B and still count as pressed with it. Any
/// earlier, and the player is walking or climbing, and presses B to see the works.
const TOGETHER_FRAMES: u8 = 5;
/// Frames for which B is held alone before its uses are listed.
const LEGEND_FRAMES: u8 = 20;
/// How far the crank must go back, with B held, to start a rewind. A resting hand moves less.
const REWIND_DEGREES: Fixed = Fixed::new(8);
/// Degrees of a slow crank that wind one step. The rate doubles at [`DOUBLING_SPEED`] degrees a
/// frame, so that the same crank can find one step or cover minutes.
const DEGREES_A_STEP: i32 = 4;
const DOUBLING_SPEED: i32 = 16;
const FASTEST_CRANK: Fixed = Fixed::new(48);
/// Down and Up wind one step a frame at first, and one more for every so many frames held.
const ACCELERATION_FRAMES: i32 = 25;

/// What the player asks for in one frame.
#[derive(Clone, Copy)]
pub enum Command {
    /// Play a step.
    Play(RoomInput),
    /// Wind time by this many steps. Negative is backwards.
    WindTime(Fixed),
    OpenHints,
    Restart,
}

/// What has been held, and for how long. Frame counts stop at 255.
#[derive(Clone, Copy)]
pub struct RoomControls {
    held: Buttons,
    /// Frames for which exactly these buttons have been held.
    unchanged_for: u8,
    b_for: u8,
    up_or_down_for: u8,
    a_and_b_for: u8,
    /// Whether this hold of B has been used with Left or Right.
    wound_shaft: bool,
    /// How far the crank has gone back in this hold of B.
    cranked_back: Fixed,
}

impl RoomControls {
    /// Nothing held.
    pub const IDLE: Self = Self {
        held: Buttons::NONE,
        unchanged_for: 0,
        b_for: 0,
        up_or_down_for: 0,
        a_and_b_for: 0,
        wound_shaft: false,
        cranked_back: Fixed::ZERO,
    };

    /// Takes one frame's buttons, and returns those that have just gone down.
    pub fn track(&mut self, buttons: Buttons) -> Buttons {
        let count = |frames: u8, on: bool| if on { frames.saturating_add(1) } else { 0 };
        let before = core::mem::replace(&mut self.held, buttons);
        self.unchanged_for = count(self.unchanged_for, buttons == before);
        self.b_for = count(self.b_for, self.holds(Buttons::B));
        self.up_or_down_for = count(self.up_or_down_for, self.holds(Buttons::UP | Buttons::DOWN));
        self.a_and_b_for = count(self.a_and_b_for, buttons.contains(Buttons::A | Buttons::B));
        self.wound_shaft = self.b_for > 0 && (self.wound_shaft || self.holds_sideways());
        buttons.without(before)
    }

    /// What the tracked buttons and this frame's crank ask for.
    pub fn command(&mut self, crank: Fixed, rewinding: bool) -> Command {
        let mut buttons = self.held;
        let cranked_back = core::mem::take(&mut self.cranked_back);
        if self.b_for == 0 {
            return Command::Play(RoomInput { buttons, crank });
        }
        core::hint::cold_path();
        if self.a_and_b_for == RESTART_FRAMES {
            return Command::Restart;
        } else if rewinding && (!self.holds_sideways() || self.up_or_down_for > 0) {
            return Command::WindTime(steps_for(crank) + self.button_steps());
        }
        if !self.holds_sideways() {
            let cranked_back = (cranked_back + crank).min(Fixed::ZERO);
            if cranked_back <= -REWIND_DEGREES {
                return Command::WindTime(steps_for(cranked_back));
            }
            self.cranked_back = cranked_back;
            if self.up_or_down_for <= self.b_for.saturating_add(TOGETHER_FRAMES) {
                let held = |with| (self.held == Buttons::B | with).then_some(self.unchanged_for);
                if held(Buttons::DOWN) >= Some(REWIND_FRAMES) {
                    return Command::WindTime(-Fixed::ONE);
                } else if held(Buttons::UP) == Some(HINT_FRAMES) && !self.wound_shaft {
                    return Command::OpenHints;
                } else if !self.wound_shaft {
                    buttons = buttons.without(Buttons::UP | Buttons::DOWN);
                }
            }
        }
        // While B is held, the crank belongs to time.
        let crank = Fixed::ZERO;
        Command::Play(RoomInput { buttons, crank })
    }

    /// Whether B is down.
    pub fn holds_b(&self) -> bool {
        self.b_for > 0
    }

    /// Whether B is turning the shaft with Left or Right.
    pub fn winds_shaft(&self) -> bool {
        self.holds_b() && self.holds_sideways()
    }

    /// Whether B has been held for a while and not used, so that its uses should be listed.
    pub fn wants_legend(&self) -> bool {
        self.b_for >= LEGEND_FRAMES && !self.wound_shaft
    }

    /// How far A and B have been held toward a restart, from 0 to 255. Hopping while winding with B
    /// holds both for a moment, so the first few frames do not count.
    pub fn restart_progress(&self) -> Option<u8> {
        let frames = self.a_and_b_for;
        let progress = u16::from(frames) * 255 / u16::from(RESTART_FRAMES);
        (RESTART_FRAMES / 3..RESTART_FRAMES)
            .contains(&frames)
            .then_some(progress as u8)
    }

    fn holds(&self, any_of: Buttons) -> bool {
        self.held.without(any_of) != self.held
    }

    fn holds_sideways(&self) -> bool {
        self.holds(Buttons::LEFT | Buttons::RIGHT)
    }

    fn button_steps(&self) -> Fixed {
        let way = i32::from(self.holds(Buttons::UP)) - i32::from(self.holds(Buttons::DOWN));
        (Fixed::ONE + Fixed::ratio(self.unchanged_for.into(), ACCELERATION_FRAMES)) * way
    }
}

/// The steps that one frame's turn of the crank winds.
fn steps_for(degrees: Fixed) -> Fixed {
    let degrees = degrees.clamp(-FASTEST_CRANK, FASTEST_CRANK);
    degrees / DEGREES_A_STEP * (Fixed::ONE + degrees.abs() / DOUBLING_SPEED)
}
