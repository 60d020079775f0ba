//! `playdate->file`: the bundle and the Data folder, in memory, and as unreliable as a script asks.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::ffi::CString;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ffi::{c_int, c_uint, c_void};
use core::{mem, slice};

use crankstart_sys::ctypes::c_char;
use crankstart_sys::{FileOptions, FileStat, SDFile};

use crate::{FileCall, Files, call, model, string};

pub struct Disk {
    pub bundle: Files,
    data: Files,
    /// Folders that were made. Others exist by having files in them.
    folders: BTreeSet<String>,
    open: BTreeMap<usize, Open>,
    last_handle: usize,
    pub failing: Vec<FileCall>,
    pub most_at_once: u32,
    pub hides_errors: bool,
    pub data_bytes_read: u32,
}

struct Open {
    path: String,
    /// What is being read, or what has been written. That is stored only by a flush or a close.
    bytes: Vec<u8>,
    position: usize,
    in_bundle: bool,
    writing: bool,
    unreadable: bool,
}

impl Disk {
    pub fn new(bundle: Files, data: Files) -> Self {
        Self {
            bundle,
            data,
            folders: BTreeSet::new(),
            open: BTreeMap::new(),
            last_handle: 0,
            failing: Vec::new(),
            most_at_once: u32::MAX,
            hides_errors: false,
            data_bytes_read: 0,
        }
    }

    pub fn left_open(&self) -> Option<String> {
        self.open.values().next().map(|file| file.path.clone())
    }

    pub fn take_data(&mut self) -> Files {
        mem::take(&mut self.data)
    }

    /// What is in a folder of the bundle or of Data, with a `/` after each subfolder.
    fn names_in(&self, folder: &str) -> Option<BTreeSet<String>> {
        let prefix = format!("{folder}/");
        let prefix = if folder.is_empty() { "" } else { &prefix };
        let paths = self.bundle.keys().chain(self.data.keys());
        let paths = paths.chain(&self.folders);
        let mut below = paths
            .filter_map(|path| path.strip_prefix(prefix))
            .peekable();
        below.peek()?;
        let names = below.filter_map(|rest| rest.split_inclusive('/').next());
        Some(names.map(String::from).collect())
    }

    fn open(&mut self, path: String, mode: FileOptions) -> Option<usize> {
        let writing = mode == FileOptions::kFileWrite;
        let fails = |call| mode == FileOptions::kFileReadData && self.failing.contains(&call);
        let unreadable = writing || fails(FileCall::ReadData);
        if fails(FileCall::OpenData) {
            return None;
        }
        if writing {
            self.names_in(path.rsplit_once('/').map_or("", |(folder, _)| folder))?;
            self.data.insert(path.clone(), Vec::new());
        }
        let files = match mode {
            FileOptions::kFileRead => &self.bundle,
            _ => &self.data,
        };
        let file = Open {
            bytes: files.get(&path)?.clone(),
            path,
            position: 0,
            in_bundle: mode == FileOptions::kFileRead,
            writing,
            unreadable,
        };
        self.last_handle += 1;
        self.open.insert(self.last_handle, file);
        Some(self.last_handle)
    }
}

/// Does `work` unless the script has made this call fail. Failing returns −1.
fn attempt(call: FileCall, work: impl FnOnce(&mut Disk) -> Option<usize>) -> c_int {
    let fails = model(|model| model.disk.failing.contains(&call));
    let result = model(|model| (!fails).then(|| work(&mut model.disk)));
    result.flatten().map_or(-1, |count| count as c_int)
}

/// [`attempt`] on an open file. `work` is also told the most bytes that it may move.
fn attempt_on(
    handle: *mut SDFile,
    call: FileCall,
    work: impl FnOnce(&mut Open, &mut Files, usize) -> Option<usize>,
) -> c_int {
    let handle = handle as usize;
    if !model(|model| model.disk.open.contains_key(&handle)) {
        model(|model| model.refuse("a file was used that is not open"));
    }
    attempt(call, |disk| {
        let most = disk.most_at_once as usize;
        work(disk.open.get_mut(&handle)?, &mut disk.data, most)
    })
}

/// The real texts are undocumented, so this one tells the program nothing.
pub extern "C" fn last_error() -> *const c_char {
    match model(|model| model.disk.hides_errors) {
        true => core::ptr::null(),
        false => c"100% out of order".as_ptr().cast(),
    }
}

pub unsafe extern "C" fn list(
    folder: *const c_char,
    callback: Option<unsafe extern "C" fn(*const c_char, *mut c_void)>,
    data: *mut c_void,
    hidden_too: c_int,
) -> c_int {
    let (folder, mut names) = (unsafe { string(folder) }, BTreeSet::new());
    let result = attempt(FileCall::List, |disk| {
        names = disk.names_in(&folder)?;
        Some(0)
    });
    names.retain(|name| hidden_too != 0 || !name.starts_with('.'));
    // Backwards, because no order is promised.
    for name in names.into_iter().rev().flat_map(CString::new) {
        if let Some(callback) = callback {
            call(
                callback as usize,
                [name.as_ptr() as usize, data as usize, 0],
            );
        }
    }
    result
}

pub unsafe extern "C" fn stat(path: *const c_char, about: *mut FileStat) -> c_int {
    let (path, about) = unsafe { (string(path), &mut *about) };
    attempt(FileCall::Stat, |disk| {
        *about = FileStat::default();
        match disk.data.get(&path).or(disk.bundle.get(&path)) {
            Some(file) => about.size = file.len() as c_uint,
            None => about.isdir = disk.names_in(&path).map(|_| 1)?,
        }
        Some(0)
    })
}

pub unsafe extern "C" fn make_folder(path: *const c_char) -> c_int {
    let path = unsafe { string(path) };
    attempt(FileCall::MakeFolder, |disk| {
        disk.folders.insert(path + "/").then_some(0)
    })
}

pub unsafe extern "C" fn open(path: *const c_char, mode: FileOptions) -> *mut SDFile {
    let path = unsafe { string(path) };
    let modelled = [
        FileOptions::kFileRead,
        FileOptions::kFileReadData,
        FileOptions::kFileWrite,
    ];
    if !modelled.contains(&mode) {
        model(|model| model.refuse(format!("{path} was opened in a mode that is not modelled")));
    }
    attempt(FileCall::Open, |disk| disk.open(path, mode)).max(0) as usize as *mut SDFile
}

fn store(file: &mut Open, data: &mut Files, _: usize) -> Option<usize> {
    if file.writing {
        data.insert(file.path.clone(), file.bytes.clone());
    }
    Some(0)
}

pub extern "C" fn flush(handle: *mut SDFile) -> c_int {
    attempt_on(handle, FileCall::Flush, store)
}

pub extern "C" fn close(handle: *mut SDFile) -> c_int {
    let result = attempt_on(handle, FileCall::Close, store);
    model(|model| model.disk.open.remove(&(handle as usize)));
    result
}

pub unsafe extern "C" fn read(handle: *mut SDFile, buffer: *mut c_void, size: c_uint) -> c_int {
    let buffer = unsafe { slice::from_raw_parts_mut(buffer.cast(), size as usize) };
    let mut from_data = 0;
    let result = attempt_on(handle, FileCall::Read, |file, _, most| {
        let rest = file
            .bytes
            .get(file.position..)
            .filter(|_| !file.unreadable)?;
        let count = rest.len().min(buffer.len()).min(most);
        buffer[..count].copy_from_slice(&rest[..count]);
        file.position += count;
        from_data = if file.in_bundle { 0 } else { count as u32 };
        Some(count)
    });
    model(|model| model.disk.data_bytes_read += from_data);
    result
}

pub unsafe extern "C" fn write(handle: *mut SDFile, bytes: *const c_void, size: c_uint) -> c_int {
    let bytes: &[u8] = unsafe { slice::from_raw_parts(bytes.cast(), size as usize) };
    attempt_on(handle, FileCall::Write, |file, _, most| {
        let count = file.writing.then_some(bytes.len().min(most))?;
        file.bytes.extend(&bytes[..count]);
        Some(count)
    })
}

pub extern "C" fn tell(handle: *mut SDFile) -> c_int {
    attempt_on(handle, FileCall::Tell, |file, _, _| Some(file.position))
}

pub extern "C" fn seek(handle: *mut SDFile, offset: c_int, whence: c_int) -> c_int {
    attempt_on(handle, FileCall::Seek, |file, _, _| {
        let from = *[0, file.position, file.bytes.len()].get(whence as usize)?;
        file.position = from.checked_add_signed(offset as isize)?;
        (!file.writing).then_some(0)
    })
}
