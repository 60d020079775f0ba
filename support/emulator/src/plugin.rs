//! Builds the QEMU plugin that models the instruction cache, tells it what to watch, and reads what
//! it counted. Its sources are carried in this library, and `../plugin/src/lib.rs` gives the formats.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use warren_bundle::{cargo, write_if_changed};

use crate::profile::Counts;

/// Each file of the crate, and its text.
const SOURCES: [(&str, &str); 4] = [
    ("Cargo.toml", include_str!("../plugin/Cargo.toml.in")),
    ("src/cache.rs", include_str!("../plugin/src/cache.rs")),
    ("src/lib.rs", include_str!("../plugin/src/lib.rs")),
    ("src/qemu.rs", include_str!("../plugin/src/qemu.rs")),
];

/// Builds the plugin in `folder` for this major version of QEMU, and returns the library's path.
pub fn build(folder: &Path, qemu_version: u32) -> Result<PathBuf> {
    for (name, text) in SOURCES {
        write_if_changed(&folder.join(name), text.as_bytes())?;
    }
    let mut cargo = cargo();
    cargo.current_dir(folder);
    cargo.args(["rustc", "--quiet", "--release", "--target-dir", "target"]);
    if qemu_version >= 9 {
        cargo.args(["--features", "qemu-9"]);
    }
    if cfg!(target_os = "macos") {
        cargo.args(["--", "-Clink-arg=-Wl,-undefined,dynamic_lookup"]);
    }
    let status = cargo.status().context("cannot run cargo")?;
    ensure!(status.success(), "cannot build {}", folder.display());
    Ok(folder.join(format!("target/release/{DLL_PREFIX}plugin{DLL_SUFFIX}")))
}

/// What the plugin is to watch. A call is one frame or one event.
pub struct Watch<'a> {
    /// The plugin's library.
    pub library: &'a Path,
    /// The program's addresses.
    pub program: Range<u32>,
    /// The address that the firmware reaches after each call.
    pub end_of_call: u32,
    /// The group of each call. Each group gets a profile of its own.
    pub groups: &'a [u32],
}

/// What the plugin counted.
pub struct Counted {
    /// The instructions and misses of each call.
    pub calls: Vec<[u64; 2]>,
    /// A group, an offset in the program, and what the block of code there cost in that group.
    pub blocks: Vec<(u32, u32, Counts)>,
}

impl Watch<'_> {
    /// Puts the plugin and its orders in QEMU's `folder`, and returns QEMU's arguments for them.
    pub fn prepare(&self, folder: &Path) -> Result<[String; 2]> {
        let places = [self.program.start, self.program.end, self.end_of_call];
        let numbers = places.iter().chain(self.groups);
        let text: String = numbers.map(|number| format!("{number}\n")).collect();
        fs::write(folder.join("watch"), text)?;
        // A copy has a plain name. QEMU would split the real path at any comma.
        let name = format!("./plugin{DLL_SUFFIX}");
        fs::copy(self.library, folder.join(&name))?;
        Ok(["-plugin".into(), name])
    }
}

impl Counted {
    /// Reads what the plugin left in QEMU's `folder`.
    pub fn read(folder: &Path) -> Result<Self> {
        let block = |[group, offset, instructions, misses, first_uses]: [u64; 5]| {
            let counts = Counts {
                instructions,
                misses,
                first_uses,
            };
            (group as u32, offset as u32, counts)
        };
        Ok(Self {
            calls: read_rows(&folder.join("calls"))?,
            blocks: (read_rows(&folder.join("blocks"))?.into_iter().map(block)).collect(),
        })
    }
}

fn read_rows<const N: usize>(path: &Path) -> Result<Vec<[u64; N]>> {
    let text = fs::read_to_string(path).context("the plugin wrote nothing")?;
    let numbers = text.split_whitespace().map(str::parse);
    let numbers: Vec<u64> = numbers.collect::<Result<_, _>>()?;
    Ok(numbers.as_chunks().0.to_vec())
}
