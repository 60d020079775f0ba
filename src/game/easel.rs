//! Memory that the scenes take turns with. Most pictures belong to one page or one chapter, so a
//! shell may leave them on disk, and those of the scene in hand are read onto the easel.

use heapless::Vec;

use super::Storage;
use crate::gfx::Sheet;
use crate::platform::archive::Archive;

/// The most bytes that the pictures of one [`Set`] may come to.
pub const EASEL_BYTES: usize = 46_000;
const MOST_PICTURES: usize = 6;

/// The pictures that one kind of scene needs, and that can be put away when it ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Set {
    /// The title.
    Title,
    /// The map, and the first part of the ending.
    Burrow,
    /// The chapters' cards.
    Cards,
    /// The pages that sit in a frame.
    Framed,
    /// The end of the ending.
    Morning,
    /// The rooms of this chapter.
    Chapter(u8),
}

macro_rules! pictures {
    ($folder:literal: $($name:literal),*) => { &[$(concat!("images/", $folder, "/", $name)),*] };
}

macro_rules! themes {
    ($($folder:literal),*) => { [$(pictures!($folder: "backdrop", "floor", "earth", "rims")),*] };
}

/// The pictures of each chapter's rooms.
pub const THEMES: [&[&str; 4]; 5] = themes!("cellar", "marble", "loft", "works", "tower");

/// Which of [`THEMES`] a chapter has.
pub fn theme_of(chapter: u8) -> usize {
    usize::from(chapter).clamp(1, THEMES.len()) - 1
}

impl Set {
    /// Every set.
    pub fn all() -> impl Iterator<Item = Self> {
        use Set::*;
        let chapters = (1..=THEMES.len() as u8).map(Chapter);
        chapters.chain([Title, Burrow, Cards, Framed, Morning])
    }

    /// Its entries in the archive. A scene must not draw one of these that its own set lacks.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::Title => {
                pictures!("front": "title", "hero", "key", "hands", "gear-large", "gear-small")
            }
            Self::Burrow => {
                pictures!("front": "burrow", "door", "folk", "bell", "hands", "gear-large")
            }
            Self::Cards => pictures!("front": "chapter"),
            Self::Framed => pictures!("front": "page", "hero", "lab", "gear-large", "gear-small"),
            Self::Morning => pictures!("front": "morning", "dancer", "bell", "hands"),
            Self::Chapter(chapter) => THEMES[theme_of(chapter)],
        }
    }
}

/// Holds one set. It is too big for the device's stack.
pub struct Easel {
    set: Option<Set>,
    /// Each picture that was read, and where in `bytes` it starts and ends.
    pictures: Vec<(&'static str, usize, usize), MOST_PICTURES>,
    bytes: [u8; EASEL_BYTES],
}

impl Easel {
    /// Holds nothing.
    pub const EMPTY: Self = Self {
        set: None,
        pictures: Vec::new(),
        bytes: [0; EASEL_BYTES],
    };

    /// Forgets what it holds.
    pub fn clear(&mut self) {
        self.set = None;
        self.pictures.clear();
    }

    /// Reads whichever of a set's pictures `archive` has left on disk, unless it holds that set
    /// already. A picture that cannot be read is left out: that is for `storage` to report.
    pub fn hold(&mut self, set: Set, archive: Archive<'_>, storage: &mut dyn Storage) {
        if self.set.replace(set) == Some(set) {
            return;
        }
        self.pictures.clear();
        let mut start = 0;
        for &name in set.names() {
            if let Some(place) = archive.on_disk(name)
                && let Some(buffer) = self.bytes[start..].get_mut(..place.len())
                && storage.read_assets(place.start, buffer).is_ok()
            {
                self.pictures.push((name, start, start + place.len())).ok();
                start += place.len();
            }
        }
    }

    /// The picture called `name` if it is here, or else `loaded`.
    pub fn sheet_or<'e>(&'e self, name: &str, loaded: Sheet<'e>) -> Sheet<'e> {
        let picture = self.pictures.iter().find(|picture| picture.0 == name);
        let sheet = picture.and_then(|&(_, start, end)| Sheet::new(&self.bytes[start..end]));
        sheet.unwrap_or(loaded)
    }
}
