//! Makes programs that change the same folder take turns.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::Path;

use anyhow::{Context, Result};

/// The sole right to change a folder, among programs that ask for it. The system releases it when
/// this is dropped or the program ends, so a program that is killed never blocks the next.
#[derive(Debug)]
pub struct FolderLock {
    _file: File,
}

impl FolderLock {
    /// The file that is made in the folder on Windows, which cannot lock a folder itself.
    pub const FILE_NAME: &str = ".warren-lock";

    /// Takes the lock. If another program has it, calls `on_wait` and waits.
    pub fn acquire(folder: &Path, on_wait: impl FnOnce()) -> Result<Self> {
        let acquire = || {
            let file = open(folder)?;
            match file.try_lock() {
                Ok(()) => {}
                Err(TryLockError::WouldBlock) => {
                    on_wait();
                    file.lock()?;
                }
                // Refusing to write at all on such a file system would lose more than it saves.
                Err(TryLockError::Error(error)) if error.kind() == ErrorKind::Unsupported => {}
                Err(TryLockError::Error(error)) => return Err(error),
            }
            Ok(Self { _file: file })
        };
        acquire().with_context(|| format!("cannot lock {}", folder.display()))
    }
}

/// Unix can lock the folder itself, which leaves nothing behind. Windows needs a file in it.
fn open(folder: &Path) -> io::Result<File> {
    if cfg!(unix) {
        return File::open(folder);
    }
    let mut options = File::options();
    options.write(true).create(true).truncate(false);
    options.open(folder.join(FolderLock::FILE_NAME))
}
