//! Windup Warren. A shell hands [`Game`] its assets, then buttons and crank fifty times a second,
//! and takes back pixels and sounds. The same inputs give the same frames on every machine.

#![allow(dead_code)] // SCAFFOLD

mod archive;
mod door;
mod gfx;
mod play;
mod room;
mod save;
mod sound;

pub use door::*;

/// The whole game. It is too big for the device's stack: keep it in a `static`.
pub struct Game<'a> {
    assets: &'a [u8],
    at: usize,
}

impl<'a> Game<'a> {
    /// A game that has not been started.
    #[allow(clippy::new_without_default)]
    pub const fn new() -> Self {
        Self { assets: &[], at: 0 }
    }

    /// Powers on: forgets everything, takes the assets and loads the save. `seed` is used by the
    /// Lab alone.
    pub fn start(
        &mut self,
        assets: &'a [u8],
        seed: u32,
        _storage: &mut dyn Storage,
    ) -> Result<(), GameError> {
        (self.assets, self.at) = (assets, seed as usize % FRAME_BYTES);
        Ok(())
    }

    /// Lists a player's packed room under "My rooms", or the reason why it cannot be played.
    /// `bytes` is `None` if the file could not be read.
    pub fn add_room(&mut self, _file_name: &str, _bytes: Option<&'a [u8]>) {}

    /// Goes straight to a campaign room, by its id, or to a Lab scene: `yard`, `meadow`, `swarm`.
    pub fn open(&mut self, _name: &str) -> Result<(), GameError> {
        Ok(())
    }

    /// Goes straight to a packed room or plain map.
    pub fn open_packed(&mut self, _bytes: &'a [u8]) -> Result<(), GameError> {
        Ok(())
    }

    /// Shows a message over the game until it is replaced by `None`.
    pub fn show_message(&mut self, _message: Option<&str>) {}

    /// Tells the game of something that the system did.
    pub fn handle(&mut self, _event: SystemEvent, _storage: &mut dyn Storage) {}

    /// Whether the system menu's X-ray item should be ticked.
    pub fn x_ray(&self) -> bool {
        false
    }

    /// Advances one frame.
    pub fn update(&mut self, input: Input, _storage: &mut dyn Storage) {
        self.at = (self.at + 53 + usize::from(input.buttons.bits())) % FRAME_BYTES;
    }

    /// Brings `frame` up to date and returns the rows that changed. `frame` must still hold what
    /// the last call left in it, unless the game has just been started or resumed.
    pub fn draw(&mut self, frame: &mut Frame) -> Rows {
        frame[self.at] ^= 0xff;
        let mut rows = Rows::NONE;
        rows.mark(self.at / ROW_BYTES..self.at / ROW_BYTES + 1);
        rows
    }

    /// The sounds that the last [`update`](Self::update) asks for.
    pub fn cues(&self) -> &[Cue] {
        &[]
    }

    /// Where the game stands.
    pub fn status(&self) -> Status<'_> {
        Status::default()
    }
}

/// The game's private parts, for this project's own tools and tests. Nothing here is promised.
#[doc(hidden)]
pub mod insides {
    /// Where this package's files were when it was built: `Source` and `pdxinfo` are there.
    pub const PACKAGE_DIR: &str = env!("CARGO_MANIFEST_DIR");

    pub use super::archive::*;
    pub use super::gfx::*;
    pub use super::play::*;
    pub use super::room::*;
    pub use super::save::*;
    pub use super::sound::{Blip, Note, Sound, TINE_VOICES, Tune, Volumes};
}
