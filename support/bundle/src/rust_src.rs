//! Finds or fetches the sources of Rust's standard library, from which the device's `core` is built.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, bail};

use crate::process::run_within;

const LIBRARY: &str = "lib/rustlib/src/rust/library";

/// The `library` folder of exactly this `release` of the compiler.
pub fn find(sysroot: &Path, release: &str) -> Result<PathBuf> {
    let fetchers = Fetchers {
        rustup: Command::new("rustup"),
        // It is 3 MB, and with no route to its server rustup waits for minutes.
        rustup_limit: Duration::from_secs(45),
        micromamba: Command::new("micromamba"),
    };
    fetchers.find(sysroot, &cache(), release)
}

fn cache() -> PathBuf {
    let named = ["XDG_CACHE_HOME", "LOCALAPPDATA"].map(env::var_os);
    let named = named.into_iter().flatten().find(|path| !path.is_empty());
    let home = || env::home_dir().unwrap_or_else(env::temp_dir).join(".cache");
    named.map_or_else(home, PathBuf::from).join("windup-warren")
}

struct Fetchers {
    rustup: Command,
    rustup_limit: Duration,
    micromamba: Command,
}

impl Fetchers {
    fn find(mut self, sysroot: &Path, cache: &Path, release: &str) -> Result<PathBuf> {
        let cached = cache.join(format!("rust-src-{release}"));
        let found = || {
            let libraries = [sysroot.join(LIBRARY), cached.join(LIBRARY)];
            let whole = |library: &PathBuf| library.join("Cargo.lock").is_file();
            libraries.into_iter().find(whole)
        };
        if let Some(library) = found() {
            return Ok(library);
        }

        eprintln!("Fetching rust-src {release}, which building for the Playdate needs");
        let rustup = self.rustup.args(["component", "add", "rust-src"]);
        let by_rustup = run_within(rustup, self.rustup_limit);
        if let Some(library) = found() {
            return Ok(library);
        }

        eprintln!("Trying conda-forge instead");
        let by_micromamba = self.fetch_from_conda_forge(&cached, release);
        if let Some(library) = found() {
            return Ok(library);
        }

        let [by_rustup, by_micromamba] = [by_rustup, by_micromamba].map(|result| match result {
            Ok(()) => "it finished, but this compiler still has no sources".to_owned(),
            Err(error) => format!("{error:#}"),
        });
        bail!(
            "building for the Playdate needs the sources of Rust {release}. Run\n\n    \
             rustup component add rust-src\n\n\
             or install your system's rust-src package, and try again.\n\
             With rustup: {by_rustup}\nWith micromamba: {by_micromamba}"
        )
    }

    /// Fetches beside `folder` and then renames, so that half a download is never used.
    fn fetch_from_conda_forge(&mut self, folder: &Path, release: &str) -> Result<()> {
        let partial = folder.with_added_extension("partial");
        crate::files::remove_folder(&partial)?;
        self.micromamba
            .args(["create", "--yes", "--quiet", "--no-deps"])
            .args(["--override-channels", "--channel", "conda-forge"])
            .arg("--prefix")
            .arg(&partial)
            .arg(format!("rust-src={release}"));
        run_within(&mut self.micromamba, Duration::from_secs(300))?;
        crate::files::remove_folder(folder)?;
        Ok(fs::rename(partial, folder)?)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// Finds sources below `folder`, with two shell scripts for rustup and micromamba.
    fn find_with(folder: &Path, rustup: &str, micromamba: &str) -> Result<PathBuf> {
        let script = |text: &str| {
            let install = format!(
                "install() {{ mkdir -p \"$1/{LIBRARY}\"; touch \"$1/{LIBRARY}/Cargo.lock\"; }}"
            );
            let mut shell = Command::new("sh");
            shell.current_dir(folder);
            shell.args(["-c", &format!("{install}\n{text}"), "script"]);
            shell
        };
        let fetchers = Fetchers {
            rustup: script(rustup),
            rustup_limit: Duration::from_secs(if rustup.contains("sleep") { 1 } else { 60 }),
            micromamba: script(micromamba),
        };
        fetchers.find(&folder.join("sysroot"), &folder.join("cache"), "1.2.3")
    }

    #[test]
    fn rustup_is_tried_first() {
        let folder = tempfile::tempdir().unwrap();
        let found = find_with(folder.path(), "install sysroot", "exit 1").unwrap();
        assert_eq!(found, folder.path().join("sysroot").join(LIBRARY));
    }

    #[test]
    fn a_hanging_rustup_gives_way_to_micromamba_whose_copy_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let micromamba = r#"[ "${10}" = rust-src=1.2.3 ] && install "$9""#;
        let found = find_with(folder.path(), "exec sleep 600", micromamba).unwrap();
        assert_eq!(
            found,
            folder.path().join("cache/rust-src-1.2.3").join(LIBRARY)
        );
        let again = find_with(folder.path(), "install sysroot", "exit 1").unwrap();
        assert_eq!(again, found);
    }

    #[test]
    fn half_a_download_is_not_used_and_the_error_gives_the_command() {
        let folder = tempfile::tempdir().unwrap();
        let error = find_with(folder.path(), "exit 1", r#"install "$9"; exit 1"#).unwrap_err();
        assert!(error.to_string().contains("rustup component add rust-src"));
    }
}
