//! Reads the bundle, and reads and writes the game's Data folder.

use alloc::format;
use alloc::vec::Vec;
use core::ffi::{CStr, c_int};

use anyhow::{Context, Error, Result, bail, ensure};
use crankstart::file::{File, FileSystem, Whence};
use crankstart_sys::{FileOptions, SDFile, playdate_file};
use warren::game::{Storage, StorageError, assets_to_keep};

use crate::{call, report, rooms};

const ASSETS: &CStr = c"warren.assets";
const MOST_ASSET_BYTES: usize = 8 << 20;

/// Reads a file of the Data folder into memory that is never freed, for the game to borrow.
pub fn read_whole(path: &str, most: usize) -> Result<&'static [u8]> {
    let file = FileSystem::get().open(path, FileOptions::kFileReadData)?;
    read_start(&file, size_of(&file)?, most)
}

/// Reads the part of the assets that must be in memory.
pub fn read_assets() -> Result<&'static [u8]> {
    let file = FileSystem::get().open(&ASSETS.to_string_lossy(), FileOptions::kFileRead)?;
    let mut header = [0; _];
    ensure!(fill(&file, &mut header)? == header.len(), "it is cut short");
    // If the file is shorter than that, the game says what is wrong with it.
    let size = assets_to_keep(&header).min(size_of(&file)?);
    read_start(&file, size, MOST_ASSET_BYTES)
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

/// Where the game saves, and reads each scene's pictures.
pub struct Disk {
    api: &'static playdate_file,
    /// Why pictures could not be read.
    trouble: Option<Error>,
}

impl Disk {
    pub fn new(api: &'static playdate_file) -> Self {
        // Shows players where their rooms go. It may be there already.
        _ = FileSystem::get().mkdir(rooms::FOLDER);
        Self { api, trouble: None }
    }

    /// Fails if the game has gone without pictures that it asked for.
    pub fn check_assets(&mut self) -> Result<()> {
        let trouble = self.trouble.take();
        trouble.map_or(Ok(()), |cause| {
            Err(cause.context("cannot read warren.assets"))
        })
    }

    fn open(&self, path: &CStr, mode: FileOptions) -> Result<*mut SDFile> {
        // SAFETY: `path` ends in NUL and outlives the call.
        let file = unsafe { call!(self.api, open(path.as_ptr().cast(), mode)) }?;
        if file.is_null() {
            return Err(self.last_error("open"));
        }
        Ok(file)
    }

    /// Like a save, this goes straight to the C API so as not to allocate.
    fn read_pictures(&self, start: usize, buffer: &mut [u8]) -> Result<()> {
        let file = self.open(ASSETS, FileOptions::kFileRead)?;
        let read = self.read_at(file, start, buffer);
        // SAFETY: the file is open, and is not used again.
        _ = unsafe { call!(self.api, close(file)) };
        read
    }

    fn read_at(&self, file: *mut SDFile, start: usize, mut rest: &mut [u8]) -> Result<()> {
        // SAFETY: the file is open.
        let sought = unsafe { call!(self.api, seek(file, start as c_int, Whence::Set as c_int)) };
        self.check("seek", sought?)?;
        while !rest.is_empty() {
            let (to, length) = (rest.as_mut_ptr().cast(), rest.len() as u32);
            // SAFETY: the file is open, and `rest` has that many bytes.
            let count = self.check("read", unsafe { call!(self.api, read(file, to, length)) }?)?;
            ensure!(count > 0, "it is cut short");
            rest = rest.get_mut(count..).unwrap_or_default();
        }
        Ok(())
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

    fn read_assets(&mut self, start: usize, buffer: &mut [u8]) -> Result<(), StorageError> {
        self.read_pictures(start, buffer).map_err(|cause| {
            self.trouble = Some(cause);
            StorageError
        })
    }
}
