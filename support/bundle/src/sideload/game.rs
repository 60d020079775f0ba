//! The game that is being installed: its files, its name on the disk, and what it may replace.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::files::{BUILD_LOCK, Files, read_folder};
use crate::os::Os;

/// A bundle that has been read into memory.
pub struct Game {
    /// The bundle's folder name, such as `WindupWarren.pdx`, which it keeps on the Playdate.
    pub folder_name: String,
    pub identity: Identity,
    /// Its files, except the Simulator's libraries.
    pub files: Files,
}

/// What a bundle's `pdxinfo` says of it.
pub struct Identity {
    /// The game's name, or else its folder's.
    pub title: String,
    bundle_id: Option<String>,
}

impl Game {
    pub fn read(bundle: &Path) -> Result<Self> {
        let _build = wait_for_build(bundle);
        // A game in C or Rust has the first of these, and one in Lua the second.
        let programs = ["pdex.bin", "main.pdz"];
        ensure!(
            programs.iter().any(|name| bundle.join(name).is_file()),
            "{} is not a Playdate bundle: name a .pdx folder, unzipped",
            bundle.display()
        );
        let mut files = read_folder(bundle)?;
        files.retain(|name, _| Os::ALL.iter().all(|os| os.library() != name));
        let folder_name = folder_name(bundle)?;
        Ok(Self {
            identity: Identity::parse(files.get("pdxinfo"), &folder_name),
            folder_name,
            files,
        })
    }

    /// Where it goes on a data disk.
    pub fn place_on(&self, disk: &Path) -> PathBuf {
        disk.join("Games").join(&self.folder_name)
    }

    /// The name that its unfinished copy is based on. That is kept out of `Games`, where the
    /// launcher would list it.
    pub fn staging_on(&self, disk: &Path) -> PathBuf {
        let stem = Path::new(&self.folder_name).with_extension("");
        disk.join(format!(".{}", stem.display()))
    }

    /// Fails if its place on the disk holds anything but a version of this same game.
    pub fn check_place_on(&self, disk: &Path) -> Result<()> {
        let place = self.place_on(disk);
        let is_empty = || fs::read_dir(&place).is_ok_and(|mut inside| inside.next().is_none());
        if !place.exists() || is_empty() {
            return Ok(());
        }
        let installed = Identity::of_installed(&place);
        if installed.is_same_game(&self.identity) {
            return Ok(());
        }
        bail!(
            "{} already holds {}, and this bundle is {}. A game is replaced only by one with its \
             own bundleID, so nothing was copied.\nRename the bundle's folder to install both, \
             or remove that game from the disk first.",
            place.display(),
            installed.describe(),
            self.identity.describe()
        )
    }

    /// Other folders in `Games` that hold this same game, and so share its saves.
    pub fn other_copies_on(&self, disk: &Path) -> Vec<PathBuf> {
        let entries = fs::read_dir(disk.join("Games"))
            .into_iter()
            .flatten()
            .flatten();
        let others =
            entries.filter(|entry| !entry.file_name().eq_ignore_ascii_case(&self.folder_name));
        let same = |place: &PathBuf| Identity::of_installed(place).is_same_game(&self.identity);
        others.map(|entry| entry.path()).filter(same).collect()
    }
}

impl Identity {
    fn of_installed(place: &Path) -> Self {
        let folder_name = place.file_name().unwrap_or_default().to_string_lossy();
        Self::parse(fs::read(place.join("pdxinfo")).ok().as_ref(), &folder_name)
    }

    /// Takes any `pdxinfo`: other people's games need not have the keys that our builds insist on.
    fn parse(pdxinfo: Option<&Vec<u8>>, folder_name: &str) -> Self {
        let text = warren_files::decode_text_lossy(pdxinfo.map_or(&[], Vec::as_slice));
        let value = |wanted: &str| {
            let mut pairs = text.lines().filter_map(|line| line.split_once('='));
            let (_, value) = pairs.find(|(key, _)| key.trim() == wanted)?;
            Some(value.trim().replace(char::is_control, " ")).filter(|value| !value.is_empty())
        };
        Self {
            title: value("name").unwrap_or_else(|| folder_name.to_owned()),
            bundle_id: value("bundleID"),
        }
    }

    fn is_same_game(&self, other: &Self) -> bool {
        self.bundle_id.is_some() && self.bundle_id == other.bundle_id
    }

    fn describe(&self) -> String {
        let id = self.bundle_id.as_deref().unwrap_or("no bundleID");
        format!("\"{}\" ({id})", self.title)
    }
}

/// If `warren pdx` builds in the bundle's parent folder, keeps it from replacing the bundle while
/// that is being read.
fn wait_for_build(bundle: &Path) -> Option<File> {
    let lock = File::open(bundle.parent()?.join(BUILD_LOCK)).ok()?;
    lock.lock_shared().ok().map(|()| lock)
}

/// The bundle's own name, ending in `.pdx` so that the launcher lists it.
fn folder_name(bundle: &Path) -> Result<String> {
    // A path such as `.` has no name until it is resolved.
    let resolved = bundle.canonicalize()?;
    let name = bundle.file_name().or(resolved.file_name());
    let name = name.and_then(|name| name.to_str());
    let name = name.filter(|name| !name.contains(char::is_control));
    let name = name.with_context(|| {
        format!("a Playdate cannot use the name of {bundle:?}: rename the folder")
    })?;
    Ok(match name.rsplit_once('.') {
        Some((stem, ending)) if ending.eq_ignore_ascii_case("pdx") => format!("{stem}.pdx"),
        _ => format!("{name}.pdx"),
    })
}
