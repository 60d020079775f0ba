//! Keeps the player's progress in two files that are written by turns. The newest good save is
//! never the one being written, so power lost at any moment leaves the old progress or the new.

mod format;
mod progress;

pub use progress::{Key, Options, Progress, RECORDS, Record, Totals};

use crate::platform::Storage;
use format::{Flaw, LONGEST, Save};
use progress::quicker;

const FILES: [&str; 2] = ["save-a.bin", "save-b.bin"];
/// How many more times a save is tried when other copies of the game keep saving first.
const MOST_RETRIES: usize = 8;

/// Something that the player should be told about their save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// One file was damaged, and the other is in use.
    FellBack,
    /// There was a save, but no good one.
    Lost,
    /// A later version of the game has saved here, so this one does not.
    Newer,
    /// A file is there but cannot be read. Nothing is written until it can be.
    Unreadable,
    /// The save could not be written.
    Unwritten,
}

/// The progress, and what is known of its files.
pub struct Saves {
    /// The progress as it stands, saved or not.
    pub progress: Progress,
    /// The newest good save: which file it is in, and its serial number.
    newest: Option<(usize, u32)>,
    /// The options and totals as they were last read or written, to tell what has changed since.
    as_read: (Options, Totals),
    /// Whether both files have been read, and neither is from a later version.
    writable: bool,
    /// What went wrong last time, which is not said twice running.
    told: Option<Trouble>,
    buffer: [u8; LONGEST],
}

impl Saves {
    /// Nothing loaded.
    pub const EMPTY: Self = Self {
        progress: Progress::NEW,
        newest: None,
        as_read: (Options::DEFAULT, Totals::ZERO),
        writable: false,
        told: None,
        buffer: [0; LONGEST],
    };

    /// Forgets everything and takes up the newest good save.
    pub fn load(&mut self, storage: &mut dyn Storage) -> Option<Trouble> {
        self.progress.clear();
        self.newest = None;
        self.as_read = (Options::DEFAULT, Totals::ZERO);
        self.told = self.read(storage);
        self.told
    }

    /// Writes the progress, if that can harm no other save. Returns any trouble that is news.
    pub fn store(&mut self, storage: &mut dyn Storage) -> Option<Trouble> {
        let mut trouble = self.merge_and_write(storage);
        // Another copy of the game may have saved between the merge and the write.
        for _ in 0..MOST_RETRIES {
            if trouble == Some(Trouble::Unwritten) && storage.changed_elsewhere() {
                trouble = self.merge_and_write(storage);
            }
        }
        let told = core::mem::replace(&mut self.told, trouble);
        trouble.filter(|_| trouble != told)
    }

    /// Adds a save from elsewhere to the progress, or says why it cannot be used. Each record and
    /// total becomes the better of the two, so importing a file twice changes nothing more.
    pub fn import(&mut self, bytes: &[u8]) -> Result<(), &'static str> {
        let save = Save::read(bytes).map_err(|flaw| match flaw {
            Flaw::Damaged => "it is damaged, or is not a save of Windup Warren",
            Flaw::Newer => "it is from a later version of Windup Warren",
        })?;
        let progress = &mut self.progress;
        if progress.options == Options::DEFAULT {
            progress.options = save.options;
        }
        progress.totals = progress.totals.plus(save.totals.since(progress.totals));
        add_records(progress, &save);
        Ok(())
    }

    /// Takes in whatever has been saved that this copy has not seen, then writes the sum.
    fn merge_and_write(&mut self, storage: &mut dyn Storage) -> Option<Trouble> {
        let mut trouble = None;
        if storage.changed_elsewhere() {
            (self.newest, self.writable) = (None, false);
        }
        if !self.writable {
            trouble = self.read(storage);
        }
        if self.writable {
            trouble = self.write(storage).or(trouble);
        }
        trouble
    }

    fn write(&mut self, storage: &mut dyn Storage) -> Option<Trouble> {
        let (file, serial) = match self.newest {
            Some((file, serial)) => (1 - file, serial.wrapping_add(1)),
            None => (0, 0),
        };
        let bytes = format::write(&self.progress, serial, &mut self.buffer);
        if bytes.is_none_or(|bytes| storage.write(FILES[file], bytes).is_err()) {
            return Some(Trouble::Unwritten);
        }
        self.newest = Some((file, serial));
        self.as_read = (self.progress.options, self.progress.totals);
        None
    }

    fn read(&mut self, storage: &mut dyn Storage) -> Option<Trouble> {
        let (mut damaged, mut newer, mut unreadable) = (false, false, false);
        for (file, name) in FILES.iter().enumerate() {
            match storage.read(name, &mut self.buffer) {
                Ok(None) => {}
                Ok(Some(length)) => match self.take_up(file, length.min(LONGEST)) {
                    Ok(()) => {}
                    Err(Flaw::Damaged) => damaged = true,
                    Err(Flaw::Newer) => newer = true,
                },
                Err(_) => unreadable = true,
            }
        }
        self.writable = !newer && !unreadable;
        if newer {
            Some(Trouble::Newer)
        } else if unreadable {
            Some(Trouble::Unreadable)
        } else if self.newest.is_some() {
            damaged.then_some(Trouble::FellBack)
        } else {
            damaged.then_some(Trouble::Lost)
        }
    }

    /// Adds the save in the buffer to the progress, if it is the newest yet. It is added, not
    /// swapped in, because a file may become readable only after some rooms have been played.
    fn take_up(&mut self, file: usize, length: usize) -> Result<(), Flaw> {
        let save = Save::read(&self.buffer[..length])?;
        let later = |(_, serial): (usize, u32)| save.serial.wrapping_sub(serial) as i32 > 0;
        if !self.newest.is_none_or(later) {
            return Ok(());
        }
        let (progress, (options, totals)) = (&mut self.progress, self.as_read);
        if progress.options == options {
            progress.options = save.options;
        }
        progress.totals = save.totals.plus(progress.totals.since(totals));
        add_records(progress, &save);
        self.as_read = (save.options, save.totals);
        self.newest = Some((file, save.serial));
        Ok(())
    }
}

/// Keeps the better of each record, and keeps open what either had open.
fn add_records(progress: &mut Progress, save: &Save<'_>) {
    progress.thirty_room_race = quicker(progress.thirty_room_race, save.thirty_room_race);
    progress.kept_open = progress.kept_open.or(save.kept_open);
    for (key, record) in save.records() {
        progress.improve(key, record);
    }
}
