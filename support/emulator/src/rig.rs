//! Builds a game's bundle and runs its two binaries.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Result, bail};
use warren_bundle::{Bundle, Project};
use warren_replay::Replay;
use warren_standin::{Files, Outcome, Script};

use crate::plugin::{self, Counted, Watch};
use crate::program::Program;
use crate::symbols::Symbols;
use crate::{firmware, library, qemu, script};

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
    /// Where the cache model's plugin is built, and its library once it has been.
    plugin: (PathBuf, OnceLock<PathBuf>),
}

impl Rig {
    /// Builds a game's bundle as `warren pdx` does, and the emulated board's firmware.
    pub fn build(project: &Project) -> Result<Self> {
        let bundle = warren_bundle::build(project, None)?;
        let files = warren_bundle::read_folder(&bundle.folder)?;
        Ok(Self {
            program_size: Program::unpack(&files["pdex.bin"])?.memory,
            symbols: Symbols::read(&fs::read(&bundle.elf)?)?,
            firmware: firmware::build(project)?,
            plugin: (project.target().join("playdate/plugin"), OnceLock::new()),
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

    /// The archive that the game is started with.
    pub fn assets(&self) -> &[u8] {
        &self.files["warren.assets"]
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
        Ok(self.run_watched(&program, script, base, None)?.0)
    }

    /// The plugin's library. It is built when first needed, so that all else works without it.
    pub(crate) fn plugin(&self) -> Result<&Path> {
        let (folder, library) = &self.plugin;
        if let Some(library) = library.get() {
            return Ok(library);
        }
        let built = plugin::build(folder, qemu::version()?)?;
        Ok(library.get_or_init(|| built))
    }

    pub(crate) fn firmware_symbols(&self) -> Result<Symbols> {
        Symbols::read(&fs::read(&self.firmware)?)
    }

    pub(crate) fn run_watched(
        &self,
        program: &Program,
        script: &Script,
        base: u32,
        watch: Option<&Watch<'_>>,
    ) -> Result<(Outcome, Option<Counted>)> {
        let (outcome, counted) = qemu::run(&self.firmware, program, base, script.clone(), watch)?;
        match outcome {
            Ok(outcome) => Ok((accepted(outcome)?, counted)),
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
