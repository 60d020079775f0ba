//! Turns keys and the mouse wheel into the Playdate's buttons, crank and system menu.

use minifb::Key;
use warren::Fixed;
use warren::game::{Buttons, Input, SystemEvent};

/// What the window prints when it opens.
pub const HELP: &str = "\
D-pad         arrows, or W A S D
A             X, Space or Enter
B             Z or Escape
Crank         mouse wheel; or Q and E; or , and .
Dock crank    C
Restart room  Backspace
Room map      M
X-ray         V
Quit          close the window, or Ctrl+C here";

const BUTTONS: [(Buttons, &[Key]); 6] = [
    (Buttons::LEFT, &[Key::Left, Key::A]),
    (Buttons::RIGHT, &[Key::Right, Key::D]),
    (Buttons::UP, &[Key::Up, Key::W]),
    (Buttons::DOWN, &[Key::Down, Key::S]),
    (Buttons::A, &[Key::X, Key::Space, Key::Enter]),
    (Buttons::B, &[Key::Z, Key::Escape]),
];
const FORWARDS: &[Key] = &[Key::E, Key::Period];
const BACKWARDS: &[Key] = &[Key::Q, Key::Comma];

// Turns are in quarters of a degree, which keeps a recording's decimals short.
const DEGREE: i32 = 4;
/// A key starts the crank slowly, so that a tap is a fine adjustment, and speeds up to this.
const KEY_SPEED: i32 = 7 * DEGREE;
const KEY_FIRST_SPEED: i32 = 2 * DEGREE;
/// Most wheels have 24 notches, so a turn of the wheel is a turn of the crank.
const NOTCH: i32 = 15 * DEGREE;
/// The wheel's turn is paid out between these speeds, the top one being as fast as a hand cranks.
const WHEEL_SPEEDS: (i32, i32) = (2 * DEGREE, 14 * DEGREE);
/// Any more than this is dropped, so that the crank stops soon after the wheel does.
const MOST_OWED: i32 = 90 * DEGREE;

/// The state of the keyboard and wheel between frames.
#[derive(Default)]
pub struct Controls {
    held: Vec<Key>,
    /// Keys that went down since the last frame, even if they are up again.
    pressed: Vec<Key>,
    docked: bool,
    key_speed: i32,
    /// How much of the wheel's turn the crank has still to make.
    owed: i32,
}

impl Controls {
    /// Takes a key going down or up. A held key's repeats count for nothing.
    pub fn key(&mut self, key: Key, down: bool) {
        if !down {
            self.held.retain(|&held| held != key);
        } else if !self.held.contains(&key) {
            self.held.push(key);
            self.pressed.push(key);
        }
    }

    /// Lets go of every key, as their releases will go to another window.
    pub fn release_all(&mut self) {
        self.held.clear();
    }

    /// Takes a turn of the wheel; away from the player is forwards.
    pub fn wheel(&mut self, notches: f32) {
        let turn = (notches * NOTCH as f32).round() as i32;
        let kept = if turn.signum() == -self.owed.signum() {
            0
        } else {
            self.owed
        };
        self.owed = kept.saturating_add(turn).clamp(-MOST_OWED, MOST_OWED);
    }

    /// Ends a frame: the menu items chosen during it, then its input.
    pub fn take(&mut self, mut x_ray: bool) -> (Vec<SystemEvent>, Input) {
        let mut events = Vec::new();
        for key in &self.pressed {
            match key {
                Key::Backspace => events.push(SystemEvent::RestartRoom),
                Key::M => events.push(SystemEvent::RoomMap),
                Key::V => {
                    x_ray = !x_ray;
                    events.push(SystemEvent::XRay(x_ray));
                }
                Key::C => (self.docked, self.owed) = (!self.docked, 0),
                _ => {}
            }
        }
        let down = BUTTONS.iter().filter(|(_, keys)| self.any_down(keys));
        let buttons = down.fold(Buttons::NONE, |all, &(button, _)| all | button);
        let turn = self.key_turn() + self.wheel_turn();
        // Reaching for a docked crank pulls it out.
        self.docked &= turn == 0;
        self.pressed.clear();
        let mut input = Input::new(buttons, Fixed::ratio(turn, DEGREE));
        input.docked = self.docked;
        (events, input)
    }

    fn any_down(&self, keys: &[Key]) -> bool {
        self.held
            .iter()
            .chain(&self.pressed)
            .any(|key| keys.contains(key))
    }

    fn key_turn(&mut self) -> i32 {
        let way = i32::from(self.any_down(FORWARDS)) - i32::from(self.any_down(BACKWARDS));
        let faster = self.key_speed * way + DEGREE / 2;
        self.key_speed = way * faster.clamp(KEY_FIRST_SPEED, KEY_SPEED);
        self.key_speed
    }

    fn wheel_turn(&mut self) -> i32 {
        let (slowest, fastest) = WHEEL_SPEEDS;
        let owed = self.owed.abs();
        let speed = (owed / 4).clamp(slowest, fastest);
        // A last crumb would be taken for jitter, so it goes with the step before.
        let turn = self.owed.signum() * if owed < speed + slowest { owed } else { speed };
        self.owed -= turn;
        turn
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tap(controls: &mut Controls, key: Key) {
        controls.key(key, true);
        controls.key(key, false);
    }

    fn turns(controls: &mut Controls, frames: usize) -> Vec<Fixed> {
        (0..frames).map(|_| controls.take(false).1.crank).collect()
    }

    fn total(turns: &[Fixed]) -> Fixed {
        turns.iter().fold(Fixed::ZERO, |sum, &turn| sum + turn)
    }

    #[test]
    fn a_tap_between_frames_lasts_one_frame() {
        let mut controls = Controls::default();
        controls.key(Key::Right, true);
        tap(&mut controls, Key::Space);
        assert_eq!(controls.take(false).1.buttons, Buttons::RIGHT | Buttons::A);
        assert_eq!(controls.take(false).1.buttons, Buttons::RIGHT);
        controls.release_all();
        assert_eq!(controls.take(false).1.buttons, Buttons::NONE);
    }

    #[test]
    fn a_held_menu_key_acts_once() {
        let mut controls = Controls::default();
        controls.key(Key::V, true);
        assert_eq!(controls.take(true).0, [SystemEvent::XRay(false)]);
        controls.key(Key::V, true);
        assert_eq!(controls.take(false).0, []);
    }

    #[test]
    fn a_notch_is_spread_over_frames_and_none_of_it_is_lost() {
        for notches in [1, -1, 4] {
            let mut controls = Controls::default();
            controls.wheel(notches as f32);
            let turns = turns(&mut controls, 15);
            assert_eq!(total(&turns), Fixed::new(15 * notches));
            assert!(turns[3] != Fixed::ZERO && turns[14] == Fixed::ZERO);
        }
    }

    #[test]
    fn a_flung_wheel_soon_stops_and_turns_back_at_once() {
        let mut controls = Controls::default();
        controls.wheel(f32::MAX);
        assert_eq!(total(&turns(&mut controls, 20)), Fixed::new(90));
        controls.wheel(5.0);
        controls.wheel(-1.0);
        assert_eq!(total(&turns(&mut controls, 20)), Fixed::new(-15));
    }

    #[test]
    fn a_crank_key_starts_slowly_and_stops_dead() {
        let mut controls = Controls::default();
        controls.key(Key::Q, true);
        let held = turns(&mut controls, 20);
        assert_eq!((held[0], held[19]), (Fixed::new(-2), Fixed::new(-7)));
        controls.key(Key::Q, false);
        assert_eq!(turns(&mut controls, 1), [Fixed::ZERO]);
    }

    #[test]
    fn turning_a_docked_crank_pulls_it_out() {
        let mut controls = Controls::default();
        tap(&mut controls, Key::C);
        assert!(controls.take(false).1.docked && controls.take(false).1.docked);
        tap(&mut controls, Key::E);
        assert!(!controls.take(false).1.docked);
    }
}
