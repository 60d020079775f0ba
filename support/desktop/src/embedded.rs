//! A game's pictures, maps and sounds, as its build script compiled them into the program.

use std::path::Path;

use anyhow::{Context, Result};
use warren::platform::{MENU_ITEMS, Playable};
use warren_replay::{GameRunner, Replay};

/// A game's title and assets. [`embedded!`](crate::embedded!) makes one.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Embedded {
    /// The window's title. The folder for saves is named after it.
    pub title: &'static str,
    /// What [`Playable::start`] is given.
    pub assets: &'static [u8],
    /// A room file for replays to start in. See [`Playable::open_room_file`].
    #[doc(hidden)]
    pub room_file: Option<&'static [u8]>,
    sounds: &'static [Sample],
}

/// One file of `Source/sounds`.
#[derive(Clone, Copy)]
pub struct Sample {
    /// The file's name, without `.wav`.
    pub name: &'static str,
    /// Values a second.
    pub rate: u32,
    /// One channel of little-endian 16-bit values.
    pub pcm: &'static [u8],
}

/// The [`Embedded`] with this title, and with what `warren_assets::embed` made in the build script.
#[macro_export]
macro_rules! embedded {
    ($title:expr) => {{
        #[allow(unused_imports, reason = "a game may have no sounds")]
        use $crate::Sample;
        $crate::Embedded::new(
            $title,
            include_bytes!(concat!(env!("OUT_DIR"), "/warren.assets")),
            include!(concat!(env!("OUT_DIR"), "/sounds.rs")),
        )
    }};
}

impl Embedded {
    #[doc(hidden)]
    pub const fn new(
        title: &'static str,
        assets: &'static [u8],
        sounds: &'static [Sample],
    ) -> Self {
        Self {
            title,
            assets,
            room_file: None,
            sounds,
        }
    }

    /// Plays a replay file with no window and no save, and returns the game as it then stands.
    pub fn run_replay<G: Playable<'static>>(
        &self,
        file: impl AsRef<Path>,
    ) -> Result<GameRunner<G>> {
        self.samples::<G>()?;
        let replay = Replay::load(&file)?;
        GameRunner::after(self.assets, &replay).with_context(|| file.as_ref().display().to_string())
    }

    /// The sound for each of the game's [`SAMPLES`](Playable::SAMPLES), in that order.
    pub(crate) fn samples<G: Playable<'static>>(&self) -> Result<Vec<Sample>> {
        const {
            assert!(
                G::MENU.len() <= MENU_ITEMS,
                "the Playdate's menu has room for three items"
            )
        };
        let find = |name: &&str| {
            let found = self.sounds.iter().find(|sound| sound.name == *name);
            found.copied().with_context(|| {
                format!("the game has a sound \"{name}\", but there is no Source/sounds/{name}.wav")
            })
        };
        G::SAMPLES.iter().map(find).collect()
    }

    /// The title as a file name: "Windup Warren" is `windup-warren`.
    pub(crate) fn file_stem(&self) -> String {
        let title = self.title.to_lowercase();
        let words = title.split(|letter: char| !letter.is_alphanumeric());
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        match words.is_empty() {
            true => "untitled-game".to_owned(),
            false => words.join("-"),
        }
    }
}
