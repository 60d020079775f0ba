//! The project's sources, which building a bundle needs and an installed `warren` does not carry.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::process::output;

/// A copy of the Windup Warren repository.
pub struct Checkout(PathBuf);

impl Checkout {
    /// The checkout that `folder` is in.
    pub fn around(folder: &Path) -> Result<Self> {
        let marks = ["pdxinfo", "Source", "support/pdex/Cargo.toml"];
        let is_root = |root: &&Path| marks.iter().all(|mark| root.join(mark).exists());
        let folder = std::path::absolute(folder)?;
        let root = folder.ancestors().find(is_root).with_context(|| {
            format!(
                "the Playdate bundle is compiled from Windup Warren's sources, and {} is not in a \
                 copy of them (a folder with {}).\nClone the repository and run this command \
                 inside it; it needs Rust and no SDK. `warren` alone plays from anywhere.",
                folder.display(),
                marks.join(", ")
            )
        })?;
        Ok(Self(root.to_owned()))
    }

    /// Its top folder.
    pub fn root(&self) -> &Path {
        &self.0
    }

    pub(crate) fn target(&self) -> PathBuf {
        self.0.join("target")
    }

    /// When its commit was made, in seconds since 1970, if git can tell.
    pub(crate) fn commit_time(&self) -> Option<u64> {
        let mut git = Command::new("git");
        git.current_dir(&self.0)
            .args(["log", "-1", "--no-show-signature", "--format=%ct"]);
        output(&mut git).ok()?.parse().ok()
    }
}
