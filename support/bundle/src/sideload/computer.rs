//! What sideloading asks of the computer: to find a Playdate's port and disk, and to eject it.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, Result};
use serialport::{SerialPortInfo, SerialPortType};

use crate::os::Os;
use crate::process::output;

/// Panic's USB vendor ID, and the Playdate's product ID while it is a serial port.
const USB_IDS: (u16, u16) = (0x1331, 0x5740);
const LABEL: &str = "PLAYDATE";
const LINUX_DEVICE: &str = "/dev/disk/by-label/PLAYDATE";

/// Whether a folder is the top of a Playdate's data disk.
pub fn is_playdate(disk: &Path) -> bool {
    disk.join("Games").is_dir()
}

/// The operating system's part in a sideload, which tests replace.
pub trait Computer {
    /// The serial port of each connected Playdate.
    fn ports(&mut self) -> Vec<String>;
    /// Where a Playdate's data disk is mounted.
    fn disk(&mut self) -> Option<PathBuf>;
    fn write(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()>;
    fn eject(&mut self, disk: &Path) -> Result<()>;
    /// Gives a Playdate that has just come back time to start.
    fn wait_for_boot(&mut self);
}

#[derive(Default)]
pub struct ThisComputer {
    asked_to_mount: bool,
}

impl Computer for ThisComputer {
    fn ports(&mut self) -> Vec<String> {
        playdates(serialport::available_ports().unwrap_or_default())
    }

    fn disk(&mut self) -> Option<PathBuf> {
        let places: Vec<PathBuf> = match Os::HOST {
            Os::Mac => vec![Path::new("/Volumes").join(LABEL)],
            // The standard library cannot read a drive's label, so look for a Playdate's folders.
            Os::Windows => ('D'..='Z')
                .map(|letter| PathBuf::from(format!("{letter}:\\")))
                .filter(|drive| drive.join("System/Launcher.pdx").is_dir())
                .collect(),
            Os::Linux => self.linux_disk().into_iter().collect(),
        };
        places.into_iter().find(|place| is_playdate(place))
    }

    fn write(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        crate::files::write_through(path, bytes)
    }

    fn eject(&mut self, disk: &Path) -> Result<()> {
        let quietly = |words: &[&str]| output(Command::new(words[0]).args(&words[1..])).map(drop);
        match Os::HOST {
            Os::Mac => quietly(&["diskutil", "eject", &disk.to_string_lossy()]),
            Os::Windows => {
                let drive = disk.to_string_lossy().replace('\'', "''");
                let script = format!(
                    "(New-Object -ComObject Shell.Application).Namespace(17)\
                     .ParseName('{drive}').InvokeVerb('Eject'); Start-Sleep 2"
                );
                quietly(&["powershell", "-NoProfile", "-Command", &script])
            }
            Os::Linux => {
                let disk = fs::canonicalize(disk)?;
                let mount = linux_mounts().into_iter().find(|(_, place)| *place == disk);
                let (device, _) = mount.context("it is a folder, not a mounted disk")?;
                quietly(&["udisksctl", "unmount", "--block-device", &device])
                    .or_else(|_| quietly(&["umount", &device]))?;
                // The files are safe now. This only spares the player pressing A, and may need root.
                _ = quietly(&["eject", &device]);
                Ok(())
            }
        }
    }

    fn wait_for_boot(&mut self) {
        sleep(Duration::from_secs(2));
    }
}

impl ThisComputer {
    fn linux_disk(&mut self) -> Option<PathBuf> {
        let device = fs::canonicalize(LINUX_DEVICE).ok()?;
        let mounted = || {
            let mut mounts = linux_mounts().into_iter();
            mounts.find_map(|(source, place)| (Path::new(&source) == device).then_some(place))
        };
        // Not every desktop mounts a disk by itself.
        if mounted().is_none() && !std::mem::replace(&mut self.asked_to_mount, true) {
            let mut udisks = Command::new("udisksctl");
            udisks.args(["mount", "--no-user-interaction", "--block-device"]);
            _ = output(udisks.arg(&device));
        }
        mounted()
    }
}

fn playdates(ports: Vec<SerialPortInfo>) -> Vec<String> {
    let playdate = |port: SerialPortInfo| match port.port_type {
        SerialPortType::UsbPort(usb) if (usb.vid, usb.pid) == USB_IDS => Some(port.port_name),
        _ => None,
    };
    // macOS lists each port twice, as /dev/cu.NAME and as /dev/tty.NAME.
    let names = ports.into_iter().filter_map(playdate);
    names
        .filter(|name| !name.starts_with("/dev/tty."))
        .collect()
}

fn linux_mounts() -> Vec<(String, PathBuf)> {
    mounts(&fs::read_to_string("/proc/self/mounts").unwrap_or_default())
}

/// Each device in a table of mounts, and its folder.
fn mounts(table: &str) -> Vec<(String, PathBuf)> {
    let mount = |line: &str| {
        let mut fields = line.split(' ').map(|field| field.replace("\\040", " "));
        Some((fields.next()?, fields.next()?.into()))
    };
    table.lines().filter_map(mount).collect()
}

#[cfg(test)]
mod tests {
    use serialport::UsbPortInfo;

    use super::*;

    #[test]
    fn a_playdate_is_known_by_its_usb_ids_and_listed_once() {
        let port = |name: &str, vid, pid| SerialPortInfo {
            port_name: name.to_owned(),
            port_type: SerialPortType::UsbPort(UsbPortInfo {
                vid,
                pid,
                serial_number: None,
                manufacturer: None,
                product: None,
            }),
        };
        let ports = vec![
            port("/dev/ttyACM0", 0x0483, 0x5740),
            port("/dev/ttyACM1", 0x1331, 0x5740),
            port("/dev/tty.usbmodemPD1", 0x1331, 0x5740),
            port("/dev/cu.usbmodemPD1", 0x1331, 0x5740),
        ];
        assert_eq!(playdates(ports), ["/dev/ttyACM1", "/dev/cu.usbmodemPD1"]);
    }

    #[test]
    fn a_mounted_folder_may_have_a_space_in_its_name() {
        let found = mounts("/dev/sdb1 /media/a\\040b/PLAYDATE vfat rw 0 0\n");
        assert_eq!(found, [("/dev/sdb1".into(), "/media/a b/PLAYDATE".into())]);
    }
}
