//! Reads the bundle, and reads and writes the game's Data folder.

use alloc::format;
use alloc::vec::Vec;
use core::ffi::{CStr, c_int};

use anyhow::{Context, Error, Result, bail, ensure};
use crankstart::file::{File, FileSystem, Whence};
use crankstart_sys::{FileOptions, SDFile, playdate_file};
use warren::game::{Storage, StorageError};

use crate::{call, report, rooms};

const ASSETS: &CStr = c"warren.assets";
const MOST_ASSET_BYTES: usize = 8 << 20;

/// Reads a file of the Data folder into memory that is never freed, for the game to borrow.
pub fn read_whole(path: &str, most: usize) -> Result<&'static [u8]> {
    let file = FileSystem::get().open(path, FileOptions::kFileReadData)?;
    read_start(&file, size_of(&file)?, most)
}

/// Reads the assets into memory that is never freed.
pub fn read_assets() -> Result<&'static [u8]> {
    let file = FileSystem::get().open(&ASSETS.to_string_lossy(), FileOptions::kFileRead)?;
    read_start(&file, size_of(&file)?, MOST_ASSET_BYTES)
}

/// Not `stat`, which cannot be told whether the bundle or the Data folder is meant.
fn size_of(file: &File) -> Result<usize> {
    file.seek(0, Whence::End)?;
    Ok(file.tell()? as usize)
}

fn read_start(file: &File, size: usize, most: usize) -> Result<&'static [u8]> {
    ensure!(size <= most, "its {size} bytes are more than {most}");
    file.seek(0, Whence::Set)?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(size).map_err(Error::msg)?;
    bytes.resize(size, 0);
    let filled = fill(file, &mut bytes)?;
    ensure!(filled == size, "it ends after {filled} of {size} bytes");
    Ok(bytes.leak())
}

/// Reads until the buffer is full or the file ends: one read may give less than it could.
fn fill(file: &File, buffer: &mut [u8]) -> Result<usize> {
    let mut filled = 0;
    while let Some(rest @ [_, ..]) = buffer.get_mut(filled..) {
        match file.read(rest)? {
            0 => break,
            count => filled += count,
        }
    }
    Ok(filled)
}

/// Where the game saves.
pub struct Disk {
    api: &'static playdate_file,
}

impl Disk {
    pub fn new(api: &'static playdate_file) -> Self {
        // Shows players where their rooms go. It may be there already.
        _ = FileSystem::get().mkdir(rooms::FOLDER);
        Self { api }
    }

    fn open(&self, path: &CStr, mode: FileOptions) -> Result<*mut SDFile> {
        // SAFETY: `path` ends in NUL and outlives the call.
        let file = unsafe { call!(self.api, open(path.as_ptr().cast(), mode)) }?;
        if file.is_null() {
            return Err(self.last_error("open"));
        }
        Ok(file)
    }

    /// crankstart's files allocate as they open and drop the result of closing, which is where a
    /// full disk may first show. So saves go straight to the C API.
    fn save(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let mut path = heapless::CString::<64>::new();
        path.extend_from_bytes(name.as_bytes())
            .map_err(Error::msg)?;
        let file = self.open(&path, FileOptions::kFileWrite)?;
        let written = self.write_all(file, bytes);
        // SAFETY: the file is open, and is not used again.
        let closed = unsafe { call!(self.api, close(file)) };
        written.and(self.check("close", closed?)).map(drop)
    }

    fn write_all(&self, file: *mut SDFile, bytes: &[u8]) -> Result<usize> {
        let mut done = 0;
        while let Some(rest @ [_, ..]) = bytes.get(done..) {
            let (start, length) = (rest.as_ptr().cast(), rest.len() as u32);
            // SAFETY: the file is open, and `rest` has that many bytes.
            match self.check("write", unsafe {
                call!(self.api, write(file, start, length))
            }?)? {
                0 => bail!("the disk is full"),
                count => done += count,
            }
        }
        // SAFETY: the file is open.
        self.check("flush", unsafe { call!(self.api, flush(file)) }?)
    }

    fn check(&self, function: &str, result: c_int) -> Result<usize> {
        usize::try_from(result).map_err(|_| self.last_error(function))
    }

    fn last_error(&self, function: &str) -> Error {
        // SAFETY: `geterr` gives null, or a C string that lasts until the next file call.
        let reason = unsafe {
            let text = call!(self.api, geterr())
                .ok()
                .filter(|text| !text.is_null());
            text.map_or(c"no reason given", |text| CStr::from_ptr(text.cast()))
        };
        Error::msg(format!("{function} failed: {}", reason.to_string_lossy()))
    }
}

fn load(name: &str, buffer: &mut [u8]) -> Result<Option<usize>> {
    match FileSystem::get().open(name, FileOptions::kFileReadData) {
        Ok(file) => fill(&file, buffer).map(Some),
        Err(_) if is_missing(name) => Ok(None),
        Err(error) => Err(error),
    }
}

/// The API has no error codes, and a save taken for missing would be written over. So a file is
/// missing only if the folder answers, and does not have it.
fn is_missing(name: &str) -> bool {
    let files = FileSystem::get();
    files.stat(name).is_err()
        && match files.listfiles("", true) {
            Ok(names) => !names.iter().any(|listed| listed == name),
            Err(_) => files.stat(rooms::FOLDER).is_ok(),
        }
}

fn logged<T>(result: Result<T>, verb: &str, name: &str) -> Result<T, StorageError> {
    let result = result.with_context(|| format!("cannot {verb} {name}"));
    result.inspect_err(report::log).or(Err(StorageError))
}

impl Storage for Disk {
    fn read(&mut self, name: &str, buffer: &mut [u8]) -> Result<Option<usize>, StorageError> {
        logged(load(name, buffer), "read", name)
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), StorageError> {
        logged(self.save(name, bytes), "write", name)
    }
}
