//! The format's vocabulary, shared by its reader and its writer.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use warren::platform::{Buttons, SystemEvent};

pub const MAGIC: &str = "warren-replay";
pub const VERSION: u32 = 1;

/// Each button with the letter that stands for it: left, right, up, down, A, B.
pub const BUTTONS: [(char, Buttons); 6] = [
    ('L', Buttons::LEFT),
    ('R', Buttons::RIGHT),
    ('U', Buttons::UP),
    ('D', Buttons::DOWN),
    ('A', Buttons::A),
    ('B', Buttons::B),
];

/// The system's events. Choices in the menu are written as `menu TITLE`.
pub const EVENTS: [(&str, SystemEvent); 4] = [
    ("pause", SystemEvent::Pause),
    ("resume", SystemEvent::Resume),
    ("lock", SystemEvent::Lock),
    ("terminate", SystemEvent::Terminate),
];

/// The line that stands for an event.
pub fn event_line(event: SystemEvent) -> Option<String> {
    let Some((title, checked)) = event.menu_choice() else {
        let known = EVENTS.iter().find(|(_, known)| *known == event);
        return known.map(|(word, _)| (*word).to_owned());
    };
    // The reader ignores case and spacing, and takes `#` to start a comment.
    let title = title.to_lowercase().replace('#', " ");
    let switch = checked.map(|checked| if checked { "on" } else { "off" });
    let words = ["menu"].into_iter().chain(title.split_whitespace());
    Some(words.chain(switch).collect::<Vec<_>>().join(" "))
}

/// The event for the words that follow `menu`. Whether the game has such an item is checked when
/// the replay is run.
pub fn menu_event(words: &[&str]) -> SystemEvent {
    match words {
        // Windup Warren's first recordings shorten this title.
        ["map"] => SystemEvent::Menu("room map"),
        [title @ .., switch @ ("on" | "off")] if !title.is_empty() => {
            SystemEvent::Checkmark(intern(title.join(" ")), *switch == "on")
        }
        title => SystemEvent::Menu(intern(title.join(" "))),
    }
}

/// Keeps one copy of each title for good, because an event holds a `&'static str`.
fn intern(title: String) -> &'static str {
    static TITLES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut titles = TITLES.lock().unwrap_or_else(PoisonError::into_inner);
    let kept = titles.get(&*title).copied().unwrap_or_else(|| title.leak());
    titles.insert(kept);
    kept
}
