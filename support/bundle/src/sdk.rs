//! Finds Panic's SDK, for those who have it, and the programs in it.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::Os;
use crate::process::run;

const VARIABLE: &str = "PLAYDATE_SDK_PATH";

/// An installed Playdate SDK.
#[derive(Debug)]
pub struct Sdk {
    root: PathBuf,
    os: Os,
}

impl Sdk {
    /// Looks at `PLAYDATE_SDK_PATH`, then in the SDK's own settings, then in the usual folders.
    pub fn find() -> Result<Self> {
        let named = env::var_os(VARIABLE).filter(|path| !path.is_empty());
        let home = env::home_dir().unwrap_or_default();
        Self::search(Os::HOST, named.map(PathBuf::from), &home)
    }

    pub(crate) fn search(os: Os, named: Option<PathBuf>, home: &Path) -> Result<Self> {
        let is_sdk = |root: &PathBuf| root.join("bin").is_dir();
        if let Some(root) = named {
            ensure!(
                is_sdk(&root),
                "{VARIABLE} is {}, which has no bin folder: set it to the SDK's top folder",
                root.display()
            );
            return Ok(Self { root, os });
        }
        let mut places = configured(home).into_iter().chain(usual_folders(os, home));
        let root = places.find(is_sdk).with_context(|| {
            format!(
                "the Playdate SDK was not found. It is free at https://play.date/dev/; if you have \
                 it, set {VARIABLE} to its folder.\nYou do not need it: `warren` plays the game in \
                 a window, and `warren pdx` builds it for a Playdate."
            )
        })?;
        Ok(Self { root, os })
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    pub(crate) fn pdc(&self) -> Result<PathBuf> {
        self.program(if self.os == Os::Windows {
            "pdc.exe"
        } else {
            "pdc"
        })
    }

    fn program(&self, name: &str) -> Result<PathBuf> {
        let path = self.root.join("bin").join(name);
        ensure!(path.exists(), "the SDK has no {}", path.display());
        Ok(path)
    }

    /// Opens the bundle in the folder `bundle` in the Simulator.
    pub fn simulate(&self, bundle: &Path) -> Result<()> {
        let library = self.os.library();
        ensure!(
            bundle.join(library).is_file(),
            "{} has no {library}, which the Simulator needs on this computer: build it here with \
             `warren pdx`",
            bundle.display()
        );
        run(self.simulator()?.arg(std::path::absolute(bundle)?))
    }

    fn simulator(&self) -> Result<Command> {
        Ok(match self.os {
            Os::Linux => Command::new(self.program("PlaydateSimulator")?),
            Os::Windows => Command::new(self.program("PlaydateSimulator.exe")?),
            Os::Mac => {
                let mut open = Command::new("open");
                open.arg("-a").arg(self.program("Playdate Simulator.app")?);
                open
            }
        })
    }
}

/// The installer records the SDK's folder as `SDKRoot`, a tab and the path.
fn configured(home: &Path) -> Option<PathBuf> {
    let settings = warren_files::read_text(&home.join(".Playdate").join("config")).ok()?;
    let mut lines = settings.lines();
    let path = lines.find_map(|line| line.trim().strip_prefix("SDKRoot"))?;
    Some(path.trim().into())
}

fn usual_folders(os: Os, home: &Path) -> Vec<PathBuf> {
    let parents: &[&str] = match os {
        Os::Mac => &["Developer"],
        Os::Windows => &["Documents", "OneDrive/Documents"],
        Os::Linux => &["", "Developer", ".local/share", "Downloads"],
    };
    parents
        .iter()
        .flat_map(|parent| sdks_in(&home.join(parent)))
        .collect()
}

/// `PlaydateSDK`, then folders such as `PlaydateSDK-2.7.6` from the newest down.
fn sdks_in(parent: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(parent).into_iter().flatten().flatten();
    let mut versions: Vec<(Vec<u32>, PathBuf)> = entries
        .filter_map(|entry| {
            let name = entry.file_name().into_string().ok()?;
            let parts = name.strip_prefix("PlaydateSDK-")?.split('.');
            Some((parts.flat_map(str::parse).collect(), entry.path()))
        })
        .collect();
    versions.sort();
    let newest_first = versions.into_iter().rev().map(|(_, path)| path);
    [parent.join("PlaydateSDK")]
        .into_iter()
        .chain(newest_first)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn install(root: PathBuf) -> PathBuf {
        fs::create_dir_all(root.join("bin")).unwrap();
        root
    }

    #[test]
    fn the_variable_beats_the_settings_which_beat_the_newest_usual_folder() {
        let folder = tempfile::tempdir().unwrap();
        let home = folder.path();
        let found = |named| Sdk::search(Os::Linux, named, home).map(|sdk| sdk.root);
        let advice = found(None).unwrap_err().to_string();
        assert!(advice.contains("https://play.date/dev/") && advice.contains("`warren` plays"));

        install(home.join("PlaydateSDK-2.9.0"));
        let newest = install(home.join("PlaydateSDK-2.10.0"));
        assert_eq!(found(None).unwrap(), newest);

        let set = install(home.join("my sdk"));
        fs::create_dir(home.join(".Playdate")).unwrap();
        let settings = format!("Other\t1\r\nSDKRoot\t{}\r\n", set.display());
        fs::write(home.join(".Playdate/config"), settings).unwrap();
        assert_eq!(found(None).unwrap(), set);

        assert_eq!(found(Some(newest.clone())).unwrap(), newest);
        let wrong = found(Some(home.join("nowhere"))).unwrap_err().to_string();
        assert!(wrong.contains(VARIABLE) && wrong.contains("nowhere"));
    }

    #[test]
    fn each_system_has_its_own_names() {
        for (os, parent, simulator, pdc, library) in [
            (Os::Linux, "", "PlaydateSimulator", "pdc", "pdex.so"),
            (
                Os::Mac,
                "Developer",
                "Playdate Simulator.app",
                "pdc",
                "pdex.dylib",
            ),
            (
                Os::Windows,
                "Documents",
                "PlaydateSimulator.exe",
                "pdc.exe",
                "pdex.dll",
            ),
        ] {
            let home = tempfile::tempdir().unwrap();
            let bin = install(home.path().join(parent).join("PlaydateSDK")).join("bin");
            let (simulator, pdc) = (bin.join(simulator), bin.join(pdc));
            fs::write(&simulator, "").unwrap();
            fs::write(&pdc, "").unwrap();

            let sdk = Sdk::search(os, None, home.path()).unwrap();
            assert_eq!(sdk.pdc().unwrap(), pdc);
            let command = sdk.simulator().unwrap();
            let started = command.get_args().last().unwrap_or(command.get_program());
            assert_eq!(started, simulator);
            let error = sdk.simulate(home.path()).unwrap_err().to_string();
            assert!(error.contains(&format!("has no {library}")), "{error}");
        }
    }
}
