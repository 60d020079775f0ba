//! Builds a game's Playdate bundle with no SDK, and puts it on a device or in the Simulator. Also
//! builds it as a web page.
//!
//! This is the working part of `warren pdx`, `sideload`, `simulator` and `web`. The
//! commands are the promise: this library may change with them.

// Its `eprintln!` replaces the standard one, which panics when a write fails.
#[macro_use]
extern crate warren_files;

mod files;
mod info;
mod os;
mod parts;
mod picture;
mod process;
mod program;
mod project;
mod rust_src;
mod sdk;
mod sideload;
mod sound;
mod toolchain;
mod web;
// Compiled by itself when a bundle is built. Named here so that rustfmt and clippy see it.
#[cfg(test)]
#[expect(dead_code)]
mod wrapper;

use std::path::PathBuf;

use anyhow::Result;

pub use files::{Files, read_folder};
pub use process::{cargo, run_within};
pub use program::pack_program;
pub use project::{Project, write_if_changed};
pub use sdk::Sdk;
pub use sideload::sideload;
pub use toolchain::Toolchain;
pub use web::{Server, Site, build_site, pack_sounds};

use os::Os;
use parts::{Code, Contents};

/// Where a built bundle is.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Bundle {
    /// The `.pdx` folder.
    pub folder: PathBuf,
    /// Its zip, for Panic's sideload page.
    pub zip: PathBuf,
    /// This computer's Simulator library, in the folder.
    pub library: PathBuf,
    /// What `pdex.bin` was made from, with its symbols.
    pub elf: PathBuf,
}

/// Builds `target/NAME.pdx` and its zip. If this fails, the last ones are left as they were.
///
/// Given an SDK, its `pdc` converts the program, pictures and sounds in place of this library.
pub fn build(project: &Project, pdc: Option<&Sdk>) -> Result<Bundle> {
    // Before the slow part, so that a bad picture is reported at once.
    let contents = Contents::read(project)?;

    let target = project.target();
    let _lock = files::lock_for_build(&target)?;

    let toolchain = Toolchain::find(project)?;
    let shell = project.write_shell_crate("pdex")?;
    let elf = toolchain.build_for_device(&shell, "device")?;
    let code = Code {
        elf: files::read(&elf)?,
        library: files::read(&toolchain.build_for_simulator(&shell)?)?,
    };
    let files = match pdc {
        None => contents.compile(&code)?,
        Some(sdk) => {
            // pdc would let through what crashes a Playdate.
            pack_program(&code.elf)?;
            contents.compile_with_pdc(&code, sdk, &target.join("pdc"))?
        }
    };

    let name = project.bundle_name()?;
    let folder = target.join(&name);
    let (zip, zipped) = (
        folder.with_added_extension("zip"),
        files::zip(&name, &files)?,
    );
    files::replace_folder(&folder, &folder, &files, files::write_through)?;
    warren_files::replace_file(&zip, &zipped)?;
    Ok(Bundle {
        library: folder.join(Os::HOST.library()),
        folder,
        zip,
        elf,
    })
}
