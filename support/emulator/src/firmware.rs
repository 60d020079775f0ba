//! Builds the emulated board's firmware, whose sources are carried in this library.

use std::path::PathBuf;

use anyhow::Result;
use warren_bundle::{Project, Toolchain, write_if_changed};

/// Each file of the crate, and its text.
const BOARD: [(&str, &str); 8] = [
    ("Cargo.toml", include_str!("../board/Cargo.toml.in")),
    ("Cargo.lock", include_str!("../board/Cargo.lock.in")),
    ("link.ld", include_str!("../board/link.ld")),
    ("src/host.rs", include_str!("../board/src/host.rs")),
    ("src/main.rs", include_str!("../board/src/main.rs")),
    ("src/meter.rs", include_str!("../board/src/meter.rs")),
    ("src/profiler.rs", include_str!("../board/src/profiler.rs")),
    (
        "standin/Cargo.toml",
        include_str!("../board/standin.toml.in"),
    ),
];

/// Builds the firmware in the game's `target`, and returns the path of its ELF file.
pub fn build(project: &Project) -> Result<PathBuf> {
    let folder = project.target().join("playdate").join("board");
    for (name, text) in BOARD {
        write_if_changed(&folder.join(name), text.as_bytes())?;
    }
    for (name, text) in warren_standin::sources::SOURCES {
        write_if_changed(&folder.join("standin/src").join(name), text.as_bytes())?;
    }
    Toolchain::find(project)?.build_for_device(&folder, "board")
}
