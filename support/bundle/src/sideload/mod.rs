//! Puts a bundle on a Playdate over USB.
//!
//! A Playdate is either a serial port or a disk, never both. So: ask the port for the disk, wait
//! for the disk, copy, eject, wait for the port, and ask it to run the game.

mod computer;
mod game;
#[cfg(all(test, unix))]
mod tests;

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use warren_files::FolderLock;

use crate::files::{replace_folder, restore_folder};
use crate::os::Os;
use computer::{Computer, ThisComputer, is_playdate};
use game::Game;

/// Copies the bundle in the folder `bundle` to a Playdate and starts it, reporting on stderr. It keeps
/// its folder's name there, and replaces only a game that has the same `bundleID`.
///
/// `port` is its serial port, found by its USB IDs if not given. `disk` is where its data disk is
/// or will be mounted. Given only `disk`, this copies and does nothing else.
pub fn sideload(bundle: &Path, port: Option<&str>, disk: Option<&Path>) -> Result<()> {
    let mut sideload = Sideload {
        computer: &mut ThisComputer::default(),
        progress: &mut io::stderr(),
        timeout: Duration::from_secs(60),
    };
    sideload.run(bundle, port, disk)
}

struct Sideload<'a> {
    computer: &'a mut dyn Computer,
    progress: &'a mut dyn Write,
    /// How long to wait for the disk, and then for the port.
    timeout: Duration,
}

impl Sideload<'_> {
    fn run(&mut self, bundle: &Path, port: Option<&str>, disk: Option<&Path>) -> Result<()> {
        let game = Game::read(bundle)?;
        let title = &game.identity.title;
        if let (None, Some(disk)) = (port, disk) {
            self.copy(&game, disk)?;
            self.report(&format!(
                "Eject the disk, and {title} will be in the Playdate's launcher.\n"
            ));
            return Ok(());
        }
        let disk = self.open_disk(port, disk)?;
        self.copy(&game, &disk)?;
        // The game is installed by now, so what follows cannot fail the command.
        match self.start(&game, &disk, port) {
            Ok(()) => self.report(&format!("Started {title}.\n")),
            Err(error) => self.report(&format!(
                "{title} is installed, but was not started: {error:#}\n\
                 Eject the disk if it is still there, and open the game from the launcher.\n"
            )),
        }
        Ok(())
    }

    fn open_disk(&mut self, port: Option<&str>, disk: Option<&Path>) -> Result<PathBuf> {
        let find = |computer: &mut dyn Computer| match disk {
            Some(disk) => is_playdate(disk).then(|| disk.to_owned()),
            None => computer.disk(),
        };
        let port = match (port, &self.computer.ports()[..]) {
            (Some(port), _) => port.to_owned(),
            (None, [port]) => port.clone(),
            // It may be a disk already.
            (None, []) => {
                return find(self.computer).context(
                    "no Playdate was found. Unlock it and connect it with a cable that carries \
                     data. If it is connected, name its serial port with --port; or choose \
                     Settings > System > Reboot to Data Disk on it and name the disk with --to",
                );
            }
            (None, ports) => bail!(
                "several Playdates are connected: choose one of {} with --port",
                ports.join(", ")
            ),
        };
        send(&port, "datadisk")?;
        let found = self.wait("Waiting for the Playdate's disk", find);
        found.with_context(|| {
            format!(
                "the Playdate's disk did not appear in {:?}. If its screen shows Data Disk, mount \
                 the disk called PLAYDATE and run `warren sideload --to FOLDER`; if not, unlock it \
                 and try again",
                self.timeout
            )
        })
    }

    fn copy(&mut self, game: &Game, disk: &Path) -> Result<()> {
        ensure!(
            is_playdate(disk),
            "{} is not a Playdate's data disk, which has a Games folder at its top",
            disk.display()
        );
        let _lock = FolderLock::acquire(disk, || {
            self.report("Waiting for another sideload to this disk to finish\n");
        })?;
        let (place, staging) = (game.place_on(disk), game.staging_on(disk));
        restore_folder(&place, &staging)?;
        game.check_place_on(disk)?;

        let size: usize = game.files.values().map(Vec::len).sum();
        let kilobytes = size.div_ceil(1000);
        self.report(&format!("Copying {kilobytes} kB to {} ", disk.display()));
        let copied = replace_folder(&place, &staging, &game.files, |path, bytes| {
            self.report(".");
            self.computer.write(path, bytes)?;
            match fs::read(path)? == bytes {
                true => Ok(()),
                false => Err(io::Error::other("it reads back differently")),
            }
        });
        self.report("\n");
        copied.map_err(|error| explain_copy(error, kilobytes))?;

        for other in game.other_copies_on(disk) {
            let other = other.display();
            self.report(&format!(
                "note: {other} has the same bundleID, so the two share their saves\n"
            ));
        }
        if game.folder_name.contains(' ') {
            self.report("note: if the game does not start, try a folder name with no spaces\n");
        }
        Ok(())
    }

    fn start(&mut self, game: &Game, disk: &Path, port: Option<&str>) -> Result<()> {
        self.computer.eject(disk).context("cannot eject the disk")?;
        let command = format!("run /Games/{}", game.folder_name);
        let mut last_error = anyhow!("its serial port did not come back");
        let waiting = "Waiting for the Playdate to restart (press A on it if it does not)";
        let sent = self.wait(waiting, |computer| {
            let port = port.map(str::to_owned).or_else(|| computer.ports().pop())?;
            // The port comes back a moment before the system is ready for commands.
            computer.wait_for_boot();
            send(&port, &command)
                .map_err(|error| last_error = error)
                .ok()
        });
        sent.ok_or(last_error)
    }

    /// Repeats `attempt` until it gives something or the time is up, printing a dot each time.
    fn wait<T>(
        &mut self,
        message: &str,
        mut attempt: impl FnMut(&mut dyn Computer) -> Option<T>,
    ) -> Option<T> {
        self.report(&format!("{message} "));
        let start = Instant::now();
        let mut found = attempt(self.computer);
        while found.is_none() && start.elapsed() < self.timeout {
            self.report(".");
            sleep(Duration::from_millis(500));
            found = attempt(self.computer);
        }
        self.report("\n");
        found
    }

    fn report(&mut self, text: &str) {
        // A closed terminal is no reason to stop in mid-copy.
        _ = self.progress.write_all(text.as_bytes());
    }
}

fn send(port: &str, command: &str) -> Result<()> {
    let opened = serialport::new(port, 115_200)
        .timeout(Duration::from_secs(5))
        .dtr_on_open(true)
        .open();
    let mut serial = opened.map_err(|error| explain_port(port, &error))?;
    let written = serial.write_all(format!("{command}\n").as_bytes());
    written.with_context(|| format!("cannot write to {port}"))?;
    // The Playdate may act, and so vanish, before this returns.
    _ = serial.flush();
    Ok(())
}

fn explain_port(port: &str, error: &serialport::Error) -> Error {
    let advice = match error.kind() {
        serialport::ErrorKind::Io(ErrorKind::PermissionDenied) if Os::HOST == Os::Linux => {
            "Join the group that owns the port, usually with `sudo usermod -aG dialout $USER` \
             (`uucp` on Arch), and log in again"
        }
        _ => {
            "Check that the Playdate is connected and unlocked, and close the Simulator and \
             Mirror, which keep its port to themselves"
        }
    };
    anyhow!("cannot open {port}: {error}. {advice}")
}

fn explain_copy(error: Error, kilobytes: usize) -> Error {
    let advice = match error.downcast_ref().map(io::Error::kind) {
        Some(ErrorKind::StorageFull) => {
            format!("The disk is full: remove a game to free {kilobytes} kB, and try again")
        }
        Some(ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem) => {
            "You may not write to the disk: mount it for writing as your own user".to_owned()
        }
        _ => "Check the cable and try again".to_owned(),
    };
    anyhow!("{error:#}\n{advice}. Your saves were not touched.")
}
