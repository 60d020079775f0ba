//! Loads the Simulator's library into this process, as the Simulator would.

use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::{fs, mem};

use anyhow::{Context, Result};
use libloading::Library;
use warren_standin::{Machine, Outcome, Script};

type Function = unsafe extern "C" fn(usize, usize, usize) -> i32;

/// The stand-in is one static.
static TURN: Mutex<()> = Mutex::new(());

const DESKTOP: Machine = Machine {
    // SAFETY: the stand-in passes a function's address, and C ignores spare arguments.
    call: |address, [a, b, c]| unsafe { mem::transmute::<usize, Function>(address)(a, b, c) },
    expose: |function| function,
    take_instructions: || 0,
    sample_every: |_| {},
};

pub fn run(library: &Path, script: Script) -> Result<Outcome> {
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    // A copy has fresh statics even where a closed library is never unloaded.
    let folder = tempfile::tempdir()?;
    let copy = folder.path().join(library.file_name().unwrap_or_default());
    fs::copy(library, &copy)?;
    // SAFETY: it is the library that we have just built, and it is our turn.
    unsafe {
        let library = Library::new(&copy).context("cannot load the Simulator's library")?;
        let entry = library.get::<Function>(b"eventHandler")?;
        Ok(warren_standin::run(script, *entry as usize, DESKTOP))
    }
}
