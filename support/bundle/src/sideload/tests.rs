//! Sideloads to a pseudo-terminal and a folder that behave as a Playdate's port and disk do.

use std::io::Read;

use serialport::{SerialPort, TTYPort};
use tempfile::TempDir;

use super::*;
use crate::files::tests::files;
use crate::files::{read_folder, write_through};

const SAVE: (&str, &str) = ("Data/warren/save", "five rooms");
const OLD_GAME: (&str, &str) = ("Games/WindupWarren.pdx/pdex.bin", "old");
const INFO: (&str, &str) = (
    "Games/WindupWarren.pdx/pdxinfo",
    "name=Windup Warren\nbundleID=a.warren\n",
);

struct FakePlaydate {
    folder: TempDir,
    /// The Playdate's end of the cable, and the computer's, which must be open for it to be read.
    cable: (TTYPort, TTYPort),
    received: String,
    plugged_in: usize,
    is_disk: bool,
    ignores_commands: bool,
    ejects: bool,
    /// What writing `warren.assets` does instead of working.
    fault: Option<fn(&Path) -> io::Result<()>>,
}

impl FakePlaydate {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let bundle = [
            ("pdex.bin", "new"),
            ("pdex.so", ""),
            ("warren.assets", "a"),
            ("pdxinfo", INFO.1),
        ];
        for (name, list) in [
            ("WindupWarren.pdx", &bundle[..]),
            ("disk", &[SAVE, INFO, OLD_GAME]),
        ] {
            let path = folder.path().join(name);
            replace_folder(&path, &path, &files(list), write_through).unwrap();
        }
        Self {
            folder,
            cable: TTYPort::pair().unwrap(),
            received: String::new(),
            plugged_in: 1,
            is_disk: false,
            ignores_commands: false,
            ejects: true,
            fault: None,
        }
    }

    fn listen(&mut self) {
        let mut bytes = [0; 64];
        while let Ok(count @ 1..) = self.cable.0.read(&mut bytes) {
            self.received += str::from_utf8(&bytes[..count]).unwrap();
            self.is_disk |= self.received.ends_with("datadisk\n") && !self.ignores_commands;
        }
    }

    /// What the command prints, with its error if it fails.
    fn sideload(&mut self, port: Option<&str>) -> Result<String, String> {
        let (bundle, mut said) = (self.folder.path().join("WindupWarren.pdx"), Vec::new());
        let timeout = Duration::from_secs(if self.ignores_commands { 1 } else { 60 });
        let mut sideload = Sideload {
            computer: self,
            progress: &mut said,
            timeout,
        };
        let result = sideload.run(&bundle, port, None);
        self.listen();
        let said = String::from_utf8(said).unwrap();
        match result {
            Ok(()) => Ok(said),
            Err(error) => Err(format!("{said}{error:#}")),
        }
    }

    fn assert_disk_holds(&self, list: &[(&str, &str)]) {
        let disk = self.folder.path().join("disk");
        assert_eq!(read_folder(&disk).unwrap(), files(list));
        assert_eq!(fs::read_dir(disk).unwrap().count(), 2, "nothing hidden");
    }

    fn assert_installed(&self) {
        let program = (OLD_GAME.0, "new");
        self.assert_disk_holds(&[
            SAVE,
            INFO,
            program,
            ("Games/WindupWarren.pdx/warren.assets", "a"),
        ]);
    }
}

impl Computer for FakePlaydate {
    fn ports(&mut self) -> Vec<String> {
        let count = if self.is_disk { 0 } else { self.plugged_in };
        vec![self.cable.1.name().unwrap(); count]
    }

    fn disk(&mut self) -> Option<PathBuf> {
        self.listen();
        self.is_disk.then(|| self.folder.path().join("disk"))
    }

    fn write(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        assert!(self.is_disk);
        match self.fault {
            Some(fault) if path.ends_with("warren.assets") => fault(path),
            _ => write_through(path, bytes),
        }
    }

    fn eject(&mut self, _: &Path) -> Result<()> {
        ensure!(self.ejects, "it is busy");
        self.is_disk = false;
        Ok(())
    }

    fn wait_for_boot(&mut self) {}
}

#[test]
fn a_playdate_is_switched_to_disk_filled_ejected_and_started() {
    for named in [false, true] {
        let mut playdate = FakePlaydate::new();
        let port = playdate.cable.1.name().filter(|_| named);
        playdate.plugged_in = usize::from(!named);
        let said = playdate.sideload(port.as_deref()).unwrap();
        assert_eq!(playdate.received, "datadisk\nrun /Games/WindupWarren.pdx\n");
        assert!(said.ends_with("Started Windup Warren.\n"), "{said}");
        playdate.assert_installed();
    }
}

#[test]
fn a_playdate_that_is_already_a_disk_is_used_as_it_is() {
    let mut playdate = FakePlaydate::new();
    playdate.is_disk = true;
    playdate.sideload(None).unwrap();
    assert_eq!(playdate.received, "run /Games/WindupWarren.pdx\n");
    playdate.assert_installed();
}

#[test]
fn no_playdate_or_several_get_advice() {
    for (count, advice) in [(0, "cable that carries data"), (2, "choose one of")] {
        let mut playdate = FakePlaydate::new();
        playdate.plugged_in = count;
        let said = playdate.sideload(None).unwrap_err();
        assert!(
            said.contains(advice) && playdate.received.is_empty(),
            "{said}"
        );
    }
}

#[test]
fn a_port_that_cannot_be_opened_gets_advice() {
    let mut playdate = FakePlaydate::new();
    let missing = playdate.folder.path().join("no-port");
    let said = playdate.sideload(missing.to_str()).unwrap_err();
    assert!(
        said.contains("no-port") && said.contains("unlocked"),
        "{said}"
    );

    let denied = io::Error::from(ErrorKind::PermissionDenied).into();
    let said = explain_port("port", &denied).to_string();
    assert_eq!(said.contains("dialout"), Os::HOST == Os::Linux, "{said}");
}

#[test]
fn waiting_for_the_disk_shows_progress_and_ends() {
    let mut playdate = FakePlaydate::new();
    playdate.ignores_commands = true;
    let said = playdate.sideload(None).unwrap_err();
    assert!(
        said.starts_with("Waiting for the Playdate's disk "),
        "{said}"
    );
    assert!(said.contains("did not appear in 1s"), "{said}");
}

#[test]
fn a_copy_that_fails_leaves_the_game_and_its_saves_whole() {
    let faults: [(fn(&Path) -> _, _); 4] = [
        (|_| Err(ErrorKind::StorageFull.into()), "remove a game"),
        (|_| Err(ErrorKind::PermissionDenied.into()), "your own user"),
        (|_| Err(io::Error::other("unplugged")), "Check the cable"),
        (|path| fs::write(path, "?"), "reads back differently"),
    ];
    for (fault, advice) in faults {
        let mut playdate = FakePlaydate::new();
        playdate.fault = Some(fault);
        let said = playdate.sideload(None).unwrap_err();
        assert!(said.contains(advice), "{said}");
        playdate.assert_disk_holds(&[SAVE, INFO, OLD_GAME]);
    }
}

#[test]
fn a_disk_that_will_not_eject_still_has_the_game() {
    let mut playdate = FakePlaydate::new();
    playdate.ejects = false;
    let said = playdate.sideload(None).unwrap();
    assert!(said.contains("installed, but was not started"), "{said}");
    playdate.assert_installed();
}
