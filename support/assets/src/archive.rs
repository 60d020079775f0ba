//! Writes the archive that the game reads. Its layout is given in the game's `archive` module.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use warren::game::internals::{ARCHIVE_MAGIC, ARCHIVE_VERSION};

/// The entries of an archive that is being built.
#[derive(Default)]
pub(crate) struct Entries(BTreeMap<String, Vec<u8>>);

impl Entries {
    /// Adds an entry. The game lists entries in order of name, and no two may share one.
    pub(crate) fn add(&mut self, name: String, data: Vec<u8>) -> Result<()> {
        ensure!(
            !self.0.contains_key(&name),
            "another file is also known to the game as {name}; rename or remove one of them"
        );
        self.0.insert(name, data);
        Ok(())
    }

    pub(crate) fn into_bytes(self) -> Result<Vec<u8>> {
        let body_start = 16 + 16 * self.0.len();
        let mut words = vec![ARCHIVE_VERSION as usize, self.0.len(), 0];
        let mut body: Vec<u8> = Vec::new();
        for (name, data) in &self.0 {
            for part in [name.as_bytes(), data] {
                words.push(body_start + body.len());
                body.extend(part);
                words.push(body_start + body.len());
            }
        }
        let mut bytes = ARCHIVE_MAGIC.to_vec();
        for word in words {
            let word = u32::try_from(word).context("the assets come to more than 4 GB")?;
            bytes.extend(word.to_le_bytes());
        }
        bytes.extend(body);
        Ok(bytes)
    }
}
