//! What the page does for the module. `page/game.js` supplies these functions.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt::{self, Display, Write};

use warren::platform::{Cue, Storage, StorageError};

/// What `read_file` returns in place of a length when there is no such file.
const MISSING: i32 = -1;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn argument_length() -> usize;
    fn copy_argument(to: *mut u8);
    fn add_to_reply(text: *const u8, length: usize);
    safe fn play_cue(voice: u32, sample: u32, rate: i32, volume: i32);
    fn read_file(name: *const u8, name_length: usize, to: *mut u8, capacity: usize) -> i32;
    fn write_file(name: *const u8, name_length: usize, from: *const u8, length: usize) -> u32;
    /// Makes the argument the folder's names, each followed by a zero byte.
    fn list_folder(name: *const u8, name_length: usize);
    safe fn files_changed_elsewhere() -> u32;
    /// Throws the reply as an error.
    pub safe fn stop() -> !;
}

/// The bytes that the page passed with this call.
pub fn argument() -> Vec<u8> {
    let mut bytes = vec![0; argument_length()];
    // SAFETY: the page writes as many bytes as it has just said.
    unsafe { copy_argument(bytes.as_mut_ptr()) };
    bytes
}

/// The text that this call returns to the page.
pub struct Reply;

impl Write for Reply {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        // SAFETY: the page only reads the text.
        unsafe { add_to_reply(text.as_ptr(), text.len()) };
        Ok(())
    }
}

/// Adds to the text that this call returns.
pub fn reply(text: impl Display) {
    _ = write!(Reply, "{text}");
}

pub fn play(cue: &Cue) {
    let (rate, volume) = (cue.rate.to_bits(), cue.volume.to_bits());
    play_cue(cue.voice.into(), cue.sample.into(), rate, volume);
}

/// The game's data folder, which the page keeps in the browser's storage.
pub struct BrowserStorage;

impl Storage for BrowserStorage {
    fn read(&mut self, name: &str, buffer: &mut [u8]) -> Result<Option<usize>, StorageError> {
        // SAFETY: the page reads the name, and writes no more than the buffer holds.
        match unsafe { read_file(name.as_ptr(), name.len(), buffer.as_mut_ptr(), buffer.len()) } {
            MISSING => Ok(None),
            length => usize::try_from(length).map(Some).or(Err(StorageError)),
        }
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), StorageError> {
        // SAFETY: the page only reads the name and the bytes.
        match unsafe { write_file(name.as_ptr(), name.len(), bytes.as_ptr(), bytes.len()) } {
            0 => Err(StorageError),
            _ => Ok(()),
        }
    }

    fn list(&mut self, folder: &str, found: &mut dyn FnMut(&str)) {
        // SAFETY: the page only reads the name.
        unsafe { list_folder(folder.as_ptr(), folder.len()) };
        let names = argument();
        String::from_utf8_lossy(&names)
            .split_terminator('\0')
            .for_each(found);
    }

    fn changed_elsewhere(&mut self) -> bool {
        files_changed_elsewhere() != 0
    }
}
