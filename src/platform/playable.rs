//! The trait that a game implements, and that every shell and tool is written against.

use core::fmt;

use super::frame::{Frame, Rows};
use super::input::Input;
use super::sound::Cues;
use super::storage::Storage;
use super::system::{MenuItem, SystemEvent};

/// A game. With this it runs on the Playdate, in the Simulator, in a window and in tests.
///
/// A shell calls [`start`](Self::start), and then [`update`](Self::update) and
/// [`draw`](Self::draw) fifty times a second. A game must learn of the outside world only through
/// these calls: that is what makes a recorded replay give the same frames everywhere.
///
/// `'a` is how long the assets live. Most games implement `Playable<'static>`.
///
/// ```
/// use core::convert::Infallible;
/// use warren::gfx::{Canvas, Paint, SCREEN, area};
/// use warren::platform::{Cues, Frame, Input, Playable, Rows, Storage};
///
/// /// A square that the d-pad moves.
/// struct Square {
///     x: i32,
/// }
///
/// impl Playable<'static> for Square {
///     type Error = Infallible;
///     const NEW: Self = Self { x: 190 };
///
///     fn start(&mut self, _: &'static [u8], _: u32, _: &mut dyn Storage) -> Result<(), Infallible> {
///         Ok(())
///     }
///
///     fn update(&mut self, input: Input, _: &mut dyn Storage, _: &mut Cues) {
///         self.x += i32::from(input.buttons.x());
///     }
///
///     fn draw(&mut self, frame: &mut Frame) -> Rows {
///         let mut canvas = Canvas::new(frame);
///         canvas.fill(SCREEN, Paint::WHITE);
///         canvas.fill(area(self.x, 110, 20, 20), Paint::BLACK);
///         canvas.rows()
///     }
/// }
/// ```
pub trait Playable<'a>: Sized {
    /// Why the game could not start. The shell shows it.
    type Error: fmt::Display;

    /// The game before it has started. It is a constant so that the Playdate's shell can keep it in
    /// a `static`: the device's stack is only about 10 KB.
    const NEW: Self;

    /// The game's sounds, each the name of a file `Source/sounds/NAME.wav`. A [`Cue`](super::Cue)
    /// names one by its place here. [`sounds!`](crate::sounds) writes the list for you.
    const SAMPLES: &'static [&'static str] = &[];

    /// The game's items in the system menu: at most [`MENU_ITEMS`](super::MENU_ITEMS).
    const MENU: &'static [MenuItem] = &[];

    /// Folders to make in the Playdate's data folder, to show players where to put their files.
    const DATA_FOLDERS: &'static [&'static str] = &[];

    /// Starts the game. It is called once, on [`NEW`](Self::NEW). `assets` is what
    /// [`Assets::open`](crate::gfx::Assets::open) reads, and `seed` is for random numbers.
    fn start(
        &mut self,
        assets: &'a [u8],
        seed: u32,
        storage: &mut dyn Storage,
    ) -> Result<(), Self::Error>;

    /// Advances the game by one frame, and adds the sounds that start in it to `cues`.
    fn update(&mut self, input: Input, storage: &mut dyn Storage, cues: &mut Cues);

    /// Draws the game, and returns the rows that changed.
    ///
    /// `frame` holds what the last call left in it, except after [`start`](Self::start) and after
    /// [`SystemEvent::Resume`], when it may hold anything.
    fn draw(&mut self, frame: &mut Frame) -> Rows;

    /// Tells the game of a system event, or of a choice in its menu.
    fn handle(&mut self, _event: SystemEvent, _storage: &mut dyn Storage) {}

    /// Whether the menu item with this title should show its checkmark.
    fn is_checked(&self, _title: &str) -> bool {
        false
    }

    /// Goes straight to the level with this name, for a replay that starts there. Returns whether
    /// there is one. A replay gives the name in lower case.
    fn open_level(&mut self, _name: &str) -> bool {
        false
    }

    /// One word for what is on the screen, such as `title`. Tools group frames by it.
    fn screen(&self) -> &'static str {
        "game"
    }

    /// The name of the level that is being played, if there is one. Tools group frames by it too.
    fn level(&self) -> Option<&str> {
        None
    }

    /// Writes lines such as `coins: 3`, which are printed when a replay ends.
    fn report(&self, _out: &mut dyn fmt::Write) -> fmt::Result {
        Ok(())
    }

    /// Whether the game is showing [`Input::frame_micros`]. The desktop gives it only then, because
    /// it adds many lines to a recording.
    fn shows_frame_time(&self) -> bool {
        false
    }

    /// For the web page: the name by which a link can [open](Self::open_level) what is being played.
    #[doc(hidden)]
    fn link_name(&self) -> Option<&str> {
        self.level()
    }

    /// Whether the game has the next two methods.
    #[doc(hidden)]
    const OPENS_ROOM_FILES: bool = false;

    /// Goes straight to a packed room, as its maker would to try it. It leaves no record.
    #[doc(hidden)]
    fn open_room_file(&mut self, _bytes: &'a [u8]) -> Result<(), Self::Error> {
        Ok(())
    }

    /// For the web page: lists a dropped or linked file among the player's rooms, and plays it.
    #[doc(hidden)]
    fn add_and_open_room_file(
        &mut self,
        _bytes: &'a [u8],
        _storage: &mut dyn Storage,
    ) -> Result<(), Self::Error> {
        Ok(())
    }

    /// For the web page: adds the progress in a save file to the game's own, and saves.
    #[doc(hidden)]
    fn import_save(&mut self, _bytes: &[u8], _storage: &mut dyn Storage) -> SaveImport {
        SaveImport::Unsupported
    }
}

/// What became of a file that was given to [`Playable::import_save`].
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveImport {
    /// Its progress has been added to the game's.
    Merged,
    /// It cannot be used, for this reason.
    Refused(&'static str),
    /// The game cannot merge saves. The shell replaces the files and starts it again instead.
    Unsupported,
}
