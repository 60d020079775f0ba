//! Runs the `warren` command as a user would.

mod bundle;
#[cfg(target_os = "linux")]
mod disk_faults;
mod frame;
mod maps;
mod mix;
mod new;
mod outputs;
mod replay;
mod rooms;
mod sideload;
mod trace;

use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

/// An empty folder to run the command in, with no display.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    fn warren(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_warren"));
        command.args(arguments).current_dir(self.0.path());
        command.env_remove("DISPLAY").env("RUST_BACKTRACE", "1");
        command
    }

    /// What a run that must succeed prints.
    fn succeeds(&self, arguments: &[&str]) -> String {
        let output = self.warren(arguments).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// The error of a run that must fail.
    fn fails(&self, arguments: &[&str]) -> String {
        let output = self.warren(arguments).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{said}");
        assert!(
            said.starts_with("error: ") && !said.contains("backtrace"),
            "{said}"
        );
        said
    }
}
