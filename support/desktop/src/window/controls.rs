//! Turns keys and the mouse wheel into the Playdate's buttons, crank and system menu.

use minifb::Key;
use warren::Fixed;
use warren::platform::{Buttons, Input, MenuItem, VirtualCrank};

/// What the window prints when it opens.
pub fn help(menu: &[MenuItem]) -> String {
    let mut text = "\
D-pad         arrows, or W A S D
A             X, Space or Enter
B             Z or Escape
Crank         mouse wheel; or Q and E; or , and .
Dock crank    C
"
    .to_owned();
    for (item, number) in menu.iter().zip(1..) {
        let key = own_key(item).map(|key| format!("{key:?} or "));
        text += &format!("{:13} {}{number}\n", item.title, key.unwrap_or_default());
    }
    text + "Quit          close the window, or Ctrl+C here"
}

/// The keys for the menu's first, second and third items.
const MENU_KEYS: [Key; 3] = [Key::Key1, Key::Key2, Key::Key3];

/// The key that the game has given to a menu item.
fn own_key(item: &MenuItem) -> Option<Key> {
    use Key::*;
    const LETTERS: [Key; 26] = [
        A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    ];
    match item.key?.to_ascii_uppercase() {
        '\x08' => Some(Backspace),
        letter @ 'A'..='Z' => Some(LETTERS[letter as usize - 'A' as usize]),
        _ => None,
    }
}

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

/// The state of the keyboard and wheel between frames.
#[derive(Default)]
pub struct Controls {
    held: Vec<Key>,
    /// Keys that went down since the last frame, even if they are up again.
    pressed: Vec<Key>,
    docked: bool,
    crank: VirtualCrank,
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
        self.crank
            .turn_wheel(Fixed::from_bits((notches * 65_536.0) as i32));
    }

    /// Ends a frame: the menu items chosen during it, then its input.
    pub fn take(&mut self, menu: &[MenuItem]) -> (Vec<MenuItem>, Input) {
        let mut chosen = Vec::new();
        for &key in &self.pressed {
            for (item, number) in menu.iter().zip(MENU_KEYS) {
                if key == number || Some(key) == own_key(item) {
                    chosen.push(*item);
                }
            }
            if key == Key::C {
                (self.docked, self.crank) = (!self.docked, VirtualCrank::IDLE);
            }
        }
        let down = BUTTONS.iter().filter(|(_, keys)| self.any_down(keys));
        let buttons = down.fold(Buttons::NONE, |all, &(button, _)| all | button);
        let direction = i32::from(self.any_down(FORWARDS)) - i32::from(self.any_down(BACKWARDS));
        let turn = self.crank.take_turn(direction);
        // Reaching for a docked crank pulls it out.
        self.docked &= turn == Fixed::ZERO;
        self.pressed.clear();
        let mut input = Input::new(buttons, turn);
        input.docked = self.docked;
        (chosen, input)
    }

    fn any_down(&self, keys: &[Key]) -> bool {
        self.held
            .iter()
            .chain(&self.pressed)
            .any(|key| keys.contains(key))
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
        (0..frames).map(|_| controls.take(&[]).1.crank).collect()
    }

    fn total(turns: &[Fixed]) -> Fixed {
        turns.iter().fold(Fixed::ZERO, |sum, &turn| sum + turn)
    }

    #[test]
    fn a_tap_between_frames_lasts_one_frame() {
        let mut controls = Controls::default();
        controls.key(Key::Right, true);
        tap(&mut controls, Key::Space);
        assert_eq!(controls.take(&[]).1.buttons, Buttons::RIGHT | Buttons::A);
        assert_eq!(controls.take(&[]).1.buttons, Buttons::RIGHT);
        controls.release_all();
        assert_eq!(controls.take(&[]).1.buttons, Buttons::NONE);
    }

    #[test]
    fn a_held_menu_key_acts_once() {
        let mut controls = Controls::default();
        let menu = [
            MenuItem::action("map"),
            MenuItem::checkmark("x-ray").with_key('v'),
        ];
        controls.key(Key::V, true);
        assert_eq!(controls.take(&menu).0, [menu[1]]);
        controls.key(Key::V, true);
        assert_eq!(controls.take(&menu).0, []);
        tap(&mut controls, Key::Key1);
        tap(&mut controls, Key::Key3);
        assert_eq!(controls.take(&menu).0, [menu[0]]);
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
        assert!(controls.take(&[]).1.docked && controls.take(&[]).1.docked);
        tap(&mut controls, Key::E);
        assert!(!controls.take(&[]).1.docked);
    }
}
