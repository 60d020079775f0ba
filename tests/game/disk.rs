//! A Data folder in memory that can fill up, refuse to be read, and lose power.

use std::collections::{BTreeMap, BTreeSet};

use warren::game::{Storage, StorageError};

#[derive(Clone, Default)]
pub struct Disk {
    pub files: BTreeMap<String, Vec<u8>>,
    pub unreadable: BTreeSet<String>,
    /// A write empties its file and then fails.
    pub full: bool,
    /// How many more operations happen before the power goes. Reading a file is one; so is
    /// opening one to write, each byte written, and the flush.
    pub power: Option<usize>,
    pub writes: usize,
}

impl Disk {
    fn operate(&mut self) -> Result<(), StorageError> {
        if let Some(left) = &mut self.power {
            *left = left.checked_sub(1).ok_or(StorageError)?;
        }
        Ok(())
    }
}

impl Storage for Disk {
    fn read(&mut self, name: &str, buffer: &mut [u8]) -> Result<Option<usize>, StorageError> {
        self.operate()?;
        if self.unreadable.contains(name) {
            return Err(StorageError);
        }
        Ok(self.files.get(name).map(|bytes| {
            let length = bytes.len().min(buffer.len());
            buffer[..length].copy_from_slice(&bytes[..length]);
            length
        }))
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), StorageError> {
        self.operate()?;
        self.files.insert(name.into(), Vec::new());
        if self.full {
            return Err(StorageError);
        }
        for &byte in bytes {
            self.operate()?;
            self.files.get_mut(name).unwrap().push(byte);
        }
        self.operate()?;
        self.writes += 1;
        Ok(())
    }

    fn list(&mut self, folder: &str, found: &mut dyn FnMut(&str)) {
        for path in self.files.keys().rev() {
            let (parent, name) = path.rsplit_once('/').unwrap_or(("", path));
            if parent == folder {
                found(name);
            }
        }
    }
}
