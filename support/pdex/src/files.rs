//! Reads the bundle, and reads and writes the game's Data folder.
//!
//! This calls the C API itself. crankstart's files allocate as they open, drop the result of
//! closing, which is where a full disk may first show, and crash if `geterr` returns null.

use alloc::vec::Vec;
use core::ffi::{CStr, c_int, c_void};
use core::fmt;

use anyhow::{Error, Result, ensure};
use crankstart_sys::ctypes::c_char;
use crankstart_sys::{FileOptions, FileStat, SDFile, playdate_file};
use warren::platform::{Playable, Storage, StorageError};

use crate::{Game, report};

pub const ASSETS: &str = "warren.assets";
const MOST_ASSET_BYTES: usize = 8 << 20;
const FROM_START: c_int = 0;
const FROM_END: c_int = 2;

/// Long enough for a folder and any FAT file name, which is 255 characters of up to three bytes.
type CPath = heapless::CString<832>;

/// A call that failed. It needs no heap, because a missing save is not an error and may be looked
/// for in any frame.
struct FileError {
    function: &'static str,
    reason: heapless::String<64>,
}

type FileResult<T> = Result<T, FileError>;

impl FileError {
    fn new(function: &'static str, reason: &str) -> Self {
        let start = &reason[..reason.floor_char_boundary(64)];
        let reason = start.try_into().unwrap_or_default();
        Self { function, reason }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} failed: {}", self.function, self.reason)
    }
}

impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        anyhow::anyhow!("{error}")
    }
}

/// Calls a file function that returns a count, or a negative number if it fails.
macro_rules! file_call {
    ($disk:expr, $function:ident($($argument:expr),*)) => {{
        let result = $disk.api.$function.map_or(-1, |function| function($($argument),*));
        usize::try_from(result).map_err(|_| $disk.last_error(stringify!($function)))
    }};
}

/// The Playdate's files.
#[derive(Clone, Copy)]
pub struct Disk {
    api: &'static playdate_file,
}

impl Disk {
    pub fn new(api: &'static playdate_file) -> Self {
        let disk = Self { api };
        for folder in <Game as Playable>::DATA_FOLDERS {
            // SAFETY: the path is a C string. The call fails if the folder is there already.
            _ = with_path(folder, |path| unsafe { file_call!(disk, mkdir(path)) });
        }
        disk
    }

    /// Reads the bundle's assets into memory that is never freed.
    pub fn read_assets(self) -> Result<&'static [u8]> {
        let file = self.open(ASSETS, FileOptions::kFileRead)?;
        let bytes = self.read_to_end(file);
        _ = self.close(file);
        Ok(bytes?.leak())
    }

    fn read_to_end(self, file: *mut SDFile) -> Result<Vec<u8>> {
        // `stat` would not do, as it cannot be told whether the bundle or the Data folder is meant.
        // SAFETY: the file is open.
        let size = unsafe {
            file_call!(self, seek(file, 0, FROM_END))?;
            let size = file_call!(self, tell(file))?;
            file_call!(self, seek(file, 0, FROM_START))?;
            size
        };
        ensure!(
            size <= MOST_ASSET_BYTES,
            "its {size} bytes are more than {MOST_ASSET_BYTES}"
        );
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(size).map_err(Error::msg)?;
        bytes.resize(size, 0);
        let filled = self.fill(file, &mut bytes)?;
        ensure!(filled == size, "it ends after {filled} of {size} bytes");
        Ok(bytes)
    }

    fn open(self, name: &str, mode: FileOptions) -> FileResult<*mut SDFile> {
        with_path(name, |path| {
            // SAFETY: the path is a C string.
            let file = self.api.open.map(|open| unsafe { open(path, mode) });
            let file = file.filter(|file| !file.is_null());
            file.ok_or_else(|| self.last_error("open"))
        })
    }

    fn close(self, file: *mut SDFile) -> FileResult<usize> {
        // SAFETY: the file is open, and is not used again.
        unsafe { file_call!(self, close(file)) }
    }

    /// Reads until the buffer is full or the file ends: one read may give less than it could.
    fn fill(self, file: *mut SDFile, buffer: &mut [u8]) -> FileResult<usize> {
        let mut filled = 0;
        while let Some(rest @ [_, ..]) = buffer.get_mut(filled..) {
            let (start, length) = (rest.as_mut_ptr().cast(), rest.len() as u32);
            // SAFETY: the file is open, and `rest` has that many bytes.
            match unsafe { file_call!(self, read(file, start, length)) }? {
                0 => break,
                count => filled += count,
            }
        }
        Ok(filled)
    }

    fn write_all(self, file: *mut SDFile, bytes: &[u8]) -> FileResult<usize> {
        let mut done = 0;
        while let Some(rest @ [_, ..]) = bytes.get(done..) {
            let (start, length) = (rest.as_ptr().cast(), rest.len() as u32);
            // SAFETY: the file is open, and `rest` has that many bytes.
            match unsafe { file_call!(self, write(file, start, length)) }? {
                0 => return Err(FileError::new("write", "the disk is full")),
                count => done += count,
            }
        }
        // SAFETY: the file is open.
        unsafe { file_call!(self, flush(file)) }
    }

    fn load(self, name: &str, buffer: &mut [u8]) -> FileResult<Option<usize>> {
        match self.open(name, FileOptions::kFileReadData) {
            Ok(file) => {
                let filled = self.fill(file, buffer);
                _ = self.close(file);
                filled.map(Some)
            }
            Err(_) if self.is_missing(name) => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn save(self, name: &str, bytes: &[u8]) -> FileResult<()> {
        let file = self.open(name, FileOptions::kFileWrite)?;
        let written = self.write_all(file, bytes);
        written.and(self.close(file)).map(drop)
    }

    /// The API has no error codes, and a save taken for missing would be written over. So a file is
    /// missing only if the disk is seen to work, and does not have it.
    fn is_missing(self, path: &str) -> bool {
        if self.exists(path) {
            return false;
        }
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let mut listed = false;
        match self.for_each_name(folder, &mut |found| listed |= found == name) {
            Ok(_) => !listed,
            Err(_) => self.exists(<Game as Playable>::DATA_FOLDERS.first().unwrap_or(&ASSETS)),
        }
    }

    fn exists(self, name: &str) -> bool {
        let mut about = FileStat::default();
        // SAFETY: the path is a C string, and `about` can be written to.
        with_path(name, |path| unsafe {
            file_call!(self, stat(path, &raw mut about))
        })
        .is_ok()
    }

    /// Calls `found` with each name in a folder, hidden ones included.
    fn for_each_name(self, folder: &str, mut found: &mut dyn FnMut(&str)) -> FileResult<usize> {
        unsafe extern "C" fn on_name(name: *const c_char, found: *mut c_void) {
            // SAFETY: the system passes a C string, and the pointer that it was given below.
            let (name, found) = unsafe {
                (
                    CStr::from_ptr(name.cast()),
                    &mut *found.cast::<&mut dyn FnMut(&str)>(),
                )
            };
            if let Ok(name) = name.to_str() {
                found(name);
            }
        }
        let found = (&raw mut found).cast();
        // SAFETY: the path is a C string, and `found` outlives the call.
        with_path(folder, |path| unsafe {
            file_call!(self, listfiles(path, Some(on_name), found, 1))
        })
    }

    fn last_error(self, function: &'static str) -> FileError {
        // SAFETY: `geterr` gives null, or a C string that lasts until the next file call.
        let reason = unsafe {
            let text = self
                .api
                .geterr
                .map(|geterr| geterr())
                .filter(|text| !text.is_null());
            text.and_then(|text| CStr::from_ptr(text.cast()).to_str().ok())
        };
        FileError::new(function, reason.unwrap_or("no reason given"))
    }
}

/// Calls `work` with `name` as a C string. Not inlined, so that the copy is on the stack only then.
#[inline(never)]
fn with_path<T>(name: &str, work: impl FnOnce(*const c_char) -> FileResult<T>) -> FileResult<T> {
    let mut path = CPath::new();
    match path.extend_from_bytes(name.as_bytes()) {
        Ok(()) => work(path.as_ptr().cast()),
        Err(_) => Err(FileError::new("open", "that cannot be a file's name")),
    }
}

fn logged<T>(result: FileResult<T>, verb: &str, name: &str) -> Result<T, StorageError> {
    result.map_err(|cause| {
        report::log(&anyhow::anyhow!("cannot {verb} {name}: {cause}"));
        StorageError
    })
}

impl Storage for Disk {
    fn read(&mut self, name: &str, buffer: &mut [u8]) -> Result<Option<usize>, StorageError> {
        logged(self.load(name, buffer), "read", name)
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), StorageError> {
        logged(self.save(name, bytes), "write", name)
    }

    fn list(&mut self, folder: &str, found: &mut dyn FnMut(&str)) {
        // macOS puts a hidden `._NAME` beside each file that it copies.
        _ = self.for_each_name(folder, &mut |name| {
            if !name.starts_with('.') {
                found(name);
            }
        });
    }
}
