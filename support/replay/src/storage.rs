//! A data folder that lives in memory.

use std::collections::{BTreeMap, BTreeSet};

use warren::platform::{Storage, StorageError};

/// A [`Storage`] that starts empty, never fails and touches no disk.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MemoryStorage {
    /// Each file's contents, by name.
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Storage for MemoryStorage {
    fn read(&mut self, name: &str, buffer: &mut [u8]) -> Result<Option<usize>, StorageError> {
        Ok(self.files.get(name).map(|file| {
            let length = file.len().min(buffer.len());
            buffer[..length].copy_from_slice(&file[..length]);
            length
        }))
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), StorageError> {
        self.files.insert(name.to_owned(), bytes.to_owned());
        Ok(())
    }

    fn list(&mut self, folder: &str, found: &mut dyn FnMut(&str)) {
        let prefix = format!("{folder}/");
        let below = (self.files.keys())
            .filter_map(|path| path.strip_prefix(prefix.trim_start_matches('/')));
        let names: BTreeSet<&str> = below
            .filter_map(|rest| rest.split_inclusive('/').next())
            .collect();
        names
            .into_iter()
            .filter(|name| !name.starts_with('.'))
            .for_each(found);
    }
}
