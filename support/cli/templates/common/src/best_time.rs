//! The save, which holds the best time.

use warren::platform::{Save, Storage};

/// The save's first byte. Raise it when you change what follows, and go on reading the old form.
const VERSION: u8 = 1;

pub struct BestTime {
    /// How many frames the quickest finish took.
    pub frames: Option<u32>,
    save: Save,
}

impl BestTime {
    pub const NONE: Self = Self {
        frames: None,
        save: Save::DEFAULT,
    };

    pub fn load(&mut self, storage: &mut dyn Storage) {
        self.frames = match self.save.load(storage) {
            Ok(Some(&[VERSION, a, b, c, d])) => Some(u32::from_le_bytes([a, b, c, d])),
            _ => None,
        };
    }

    /// Saves `frames` if it is the best yet.
    pub fn record(&mut self, frames: u32, storage: &mut dyn Storage) {
        // Another window may have saved a better time since this one started.
        let known = self.frames;
        self.load(storage);
        let saved = self.frames;
        let best = known.into_iter().chain(saved).fold(frames, u32::min);
        self.frames = Some(best);
        if self.frames != saved {
            let [a, b, c, d] = best.to_le_bytes();
            // If the disk fails, the cause is logged and the last save stays as it was.
            _ = self.save.store(storage, &[VERSION, a, b, c, d]);
        }
    }
}
