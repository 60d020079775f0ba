//! Runs what we ship. The built bundle's Simulator library is loaded on the desktop, and its
//! `pdex.bin` on QEMU's Cortex-M7, each against the same stand-in for the Playdate's C API. The
//! plain desktop game says what both should have done.

mod desktop;
mod figures;
mod library;
mod program;
mod qemu;
mod script;
mod symbols;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use warren_bundle::{Bundle, Checkout, Toolchain};
use warren_replay::Replay;
use warren_standin::{Files, Outcome, Script};

pub use desktop::{Expected, Place};
pub use figures::{Figures, Spread};
pub use qemu::LOAD_ADDRESSES;
pub use symbols::Symbols;

use program::Program;

/// A freshly built bundle, and the means to run it.
pub struct Rig {
    /// Where the bundle is.
    pub bundle: Bundle,
    /// Its files, as read back from there.
    pub files: Files,
    /// The functions in its `pdex.bin`.
    pub symbols: Symbols,
    /// The bytes of memory that it takes once loaded: code, constants and statics.
    pub program_size: u32,
    firmware: PathBuf,
}

impl Rig {
    /// Builds this checkout's bundle as `warren pdx` does, and the emulated board's firmware.
    pub fn build() -> Result<Self> {
        let here = Path::new(env!("CARGO_MANIFEST_DIR"));
        let checkout = Checkout::around(here)?;
        let bundle = warren_bundle::build(&checkout, None)?;
        let files = warren_bundle::read_folder(&bundle.folder)?;
        Ok(Self {
            program_size: Program::unpack(&files["pdex.bin"])?.memory,
            symbols: Symbols::read(&fs::read(&bundle.elf)?)?,
            firmware: Toolchain::find(&checkout)?.build_for_device(&here.join("board"), "board")?,
            bundle,
            files,
        })
    }

    /// The script that plays `replay` from power-on, with an empty Data folder.
    pub fn script(&self, replay: &Replay) -> Result<Script> {
        let mut bundle = self.files.clone();
        bundle.retain(|name, _| !name.starts_with("pdex."));
        Ok(Script {
            bundle,
            data: Files::new(),
            seconds: replay.seed,
            actions: script::actions(replay)?,
        })
    }

    /// What the desktop game does with `replay`, given a Data folder and the rooms to list.
    pub fn expect(
        &self,
        replay: &Replay,
        data: Files,
        rooms: &[(&str, Option<&[u8]>)],
    ) -> Result<Expected> {
        desktop::run(&self.files["warren.assets"], replay, data, rooms)
    }

    /// Plays a script to the Simulator's library.
    pub fn run_library(&self, script: &Script) -> Result<Outcome> {
        accepted(library::run(&self.bundle.library, script.clone())?)
    }

    /// Plays a script to `pdex.bin`, loaded at `base`.
    pub fn run_device(&self, script: &Script, base: u32) -> Result<Outcome> {
        self.run_program(&self.files["pdex.bin"], script, base)
    }

    /// Plays a script to some other `pdex.bin`.
    pub fn run_program(&self, packed: &[u8], script: &Script, base: u32) -> Result<Outcome> {
        let program = Program::unpack(packed)?;
        match qemu::run(&self.firmware, &program, base, script.clone())? {
            Ok(outcome) => accepted(outcome),
            Err(crash) => {
                let offsets = crash.addresses.map(|address| address.wrapping_sub(base));
                let [at, from] = offsets.map(|offset| self.symbols.name(offset));
                let (frame, message) = (crash.frame, crash.message);
                bail!("pdex.bin crashed in frame {frame}, in {at} called from {from}: {message}")
            }
        }
    }
}

fn accepted(outcome: Outcome) -> Result<Outcome> {
    match &outcome.refusal {
        Some(refusal) => bail!("after {} frames, {refusal}", outcome.frames.len()),
        None => Ok(outcome),
    }
}
