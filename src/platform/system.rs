//! What the system tells a game between frames, and the game's items in the system menu.

/// Something that the system did, or that the player chose in its menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SystemEvent {
    /// The system menu opened.
    Pause,
    /// The system menu closed or the device was unlocked. The system has drawn on the frame, so
    /// the next draw must cover the whole screen.
    Resume,
    /// The device was locked, or is about to sleep. Save now.
    Lock,
    /// The game is about to quit. Save now.
    Terminate,
    /// Windup Warren takes this for `Menu("restart")`. No shell sends it.
    RestartRoom,
    /// Windup Warren takes this for `Menu("room map")`. No shell sends it.
    RoomMap,
    /// Windup Warren takes this for `Checkmark("x-ray", _)`. No shell sends it.
    XRay(bool),
    /// The player chose the [`MenuItem::action`] with this title.
    Menu(&'static str),
    /// The player switched the [`MenuItem::checkmark`] with this title on or off.
    Checkmark(&'static str, bool),
}

impl SystemEvent {
    /// If this is a choice in the menu: the item's title, and its checkmark if it has one.
    #[doc(hidden)]
    pub const fn menu_choice(self) -> Option<(&'static str, Option<bool>)> {
        match self {
            Self::Pause | Self::Resume | Self::Lock | Self::Terminate => None,
            Self::RestartRoom => Some(("restart", None)),
            Self::RoomMap => Some(("room map", None)),
            Self::XRay(checked) => Some(("x-ray", Some(checked))),
            Self::Menu(title) => Some((title, None)),
            Self::Checkmark(title, checked) => Some((title, Some(checked))),
        }
    }
}

/// The most items that a game can put in the Playdate's menu.
pub const MENU_ITEMS: usize = 3;

/// One of the game's items in the system menu. In a window, the keys 1, 2 and 3 choose them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MenuItem {
    /// What the menu shows. Panic's style is a word or two in lower case.
    pub title: &'static str,
    /// Whether it is switched on and off, rather than chosen.
    pub has_checkmark: bool,
    /// Another key that chooses it on a keyboard.
    pub key: Option<char>,
}

impl MenuItem {
    /// An item that sends [`SystemEvent::Menu`].
    pub const fn action(title: &'static str) -> Self {
        Self {
            title,
            has_checkmark: false,
            key: None,
        }
    }

    /// An item that sends [`SystemEvent::Checkmark`], and shows
    /// [`is_checked`](super::Playable::is_checked).
    pub const fn checkmark(title: &'static str) -> Self {
        Self {
            has_checkmark: true,
            ..Self::action(title)
        }
    }

    /// This item with a key of its own: a letter, or `'\x08'` for Backspace.
    pub const fn with_key(self, key: char) -> Self {
        Self {
            key: Some(key),
            ..self
        }
    }

    /// For shells: the event for choosing it. An item with a checkmark is then `checked`.
    #[doc(hidden)]
    pub const fn event(self, checked: bool) -> SystemEvent {
        match self.has_checkmark {
            true => SystemEvent::Checkmark(self.title, checked),
            false => SystemEvent::Menu(self.title),
        }
    }
}
