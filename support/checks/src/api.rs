//! Compares the crate's public items, as the `public-api` crate lists them, with the released ones.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Every released item that is gone or has changed. `folder` holds `released.txt`, and
/// `compatible.txt` for the items that are now spelled differently but accept the same programs.
pub fn faults(json: &Path, folder: &Path) -> Result<Vec<String>> {
    let read = |name: &str| {
        let path = folder.join(name);
        std::fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))
    };
    let (released, compatible, today) =
        (read("released.txt")?, read("compatible.txt")?, items(json)?);
    ensure!(!released.is_empty(), "released.txt lists nothing");
    let respelled: Vec<(&str, &str)> = compatible
        .lines()
        .filter_map(|line| line.split_once("  =>  "))
        .collect();
    let is_kept = |item: &&str| {
        today.contains(*item)
            || respelled
                .iter()
                .any(|(old, new)| old == item && today.contains(*new))
    };
    let broken = released.lines().filter(|item| !is_kept(item));
    Ok(broken
        .map(|item| format!("removed or changed: {item}"))
        .collect())
}

/// One line for each public item and trait implementation, with its whole signature.
pub fn items(json: &Path) -> Result<BTreeSet<String>> {
    let builder = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true);
    let api = builder
        .build()
        .with_context(|| format!("cannot read {}", json.display()))?;
    Ok(api.items().map(ToString::to_string).collect())
}
