//! Writes the archive that the game reads. Its layout is given in the game's `archive` module.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use warren::game::internals::{ARCHIVE_MAGIC, ARCHIVE_VERSION, EASEL_BYTES, Set};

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
        Set::all().try_for_each(|set| self.check_fit(set))?;
        let in_a_set = |name: &str| Set::all().any(|set| set.names().contains(&name));
        let (mut kept, mut on_disk) = (Vec::new(), Vec::new());
        let mut index = Vec::new();
        for (name, data) in &self.0 {
            let name_place = append(&mut kept, name.as_bytes());
            let part = if in_a_set(name) {
                &mut on_disk
            } else {
                &mut kept
            };
            index.push((name_place, append(part, data), in_a_set(name)));
        }

        let kept_start = 16 + 16 * index.len();
        let kept_end = kept_start + kept.len();
        let mut words = vec![ARCHIVE_VERSION as usize, index.len(), kept_end];
        for (name, data, left_on_disk) in index {
            let start = if left_on_disk { kept_end } else { kept_start };
            words.extend(name.map(|offset| kept_start + offset));
            words.extend(data.map(|offset| start + offset));
        }
        let mut bytes = ARCHIVE_MAGIC.to_vec();
        for word in words {
            let word = u32::try_from(word).context("the assets come to more than 4 GB")?;
            bytes.extend(word.to_le_bytes());
        }
        Ok([bytes, kept, on_disk].concat())
    }

    fn check_fit(&self, set: Set) -> Result<()> {
        let pictures = set.names().iter().filter_map(|&name| self.0.get(name));
        let size: usize = pictures.map(Vec::len).sum();
        ensure!(
            size <= EASEL_BYTES,
            "the pictures of one scene ({}) come to {size} bytes, and the most is {EASEL_BYTES}; \
             simplify them, or raise EASEL_BYTES in src/game/easel.rs",
            set.names().join(", ")
        );
        Ok(())
    }
}

/// Returns where in `part` the bytes start and end.
fn append(part: &mut Vec<u8>, bytes: &[u8]) -> [usize; 2] {
    part.extend(bytes);
    [part.len() - bytes.len(), part.len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scene_whose_pictures_would_not_fit_is_refused() {
        let built = |size| {
            let mut entries = Entries::default();
            entries.add("images/loft/floor".into(), vec![0; 100])?;
            entries.add("images/loft/rims".into(), vec![0; size - 100])?;
            entries.into_bytes()
        };
        built(EASEL_BYTES).unwrap();
        let error = built(EASEL_BYTES + 1).unwrap_err().to_string();
        assert!(error.contains("images/loft/rims"), "{error}");
    }
}
