//! Plays a replay to the plain desktop game, for the shipped binaries to be compared with.

use anyhow::{Context, Result, bail, ensure};
use warren::platform::Playable;
use warren_replay::{GameRunner, MemoryStorage, Replay, Step, hash_frame};
use warren_standin::{Files, Played, Seen};

use crate::script::float;

/// What a replay should come to.
pub struct Expected {
    /// Frames, sounds and saves.
    pub seen: Seen,
    /// Where the game stood after each frame.
    pub places: Vec<Place>,
    /// Whether the sounds and saves are unknown.
    frames_only: bool,
}

/// Where the game stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The game's [`screen`](Playable::screen).
    pub screen: String,
    /// The game's [`level`](Playable::level).
    pub level: Option<String>,
}

impl Place {
    /// Whether `name` is its screen or its level.
    pub fn is(&self, name: &str) -> bool {
        self.screen == name || self.level.as_deref() == Some(name)
    }
}

impl Expected {
    /// What the game `G` does with `replay`, starting with the files `data` in its data folder.
    pub fn play<'a, G: Playable<'a>>(
        assets: &'a [u8],
        replay: &Replay,
        data: Files,
    ) -> Result<Self> {
        let mut storage = MemoryStorage::default();
        storage.files = data;
        let mut runner = GameRunner::<G>::start(assets, replay.seed, storage)?;
        let (mut seen, mut places) = (Seen::default(), Vec::new());
        for step in replay.steps() {
            runner.step(step);
            if let Step::Frame(_) = step {
                seen.frames.push(hash_frame(runner.display()));
                seen.sounds.extend(runner.cues().iter().map(|cue| Played {
                    frame: places.len() as u32,
                    voice: cue.voice,
                    sample: cue.sample.into(),
                    rate: float(cue.rate),
                    volume: float(cue.volume),
                }));
                places.push(Place {
                    screen: runner.game.screen().to_owned(),
                    level: runner.game.level().map(str::to_owned),
                });
            }
        }
        seen.samples = G::SAMPLES
            .iter()
            .map(|name| format!("sounds/{name}.pda"))
            .collect();
        seen.data = runner.storage.files;
        Ok(Self {
            seen,
            places,
            frames_only: false,
        })
    }

    /// Reads what a game's desktop program prints for `replay FILE --frames`.
    pub fn from_frame_lines(text: &str) -> Result<Self> {
        let (mut seen, mut places) = (Seen::default(), Vec::new());
        for line in text.lines() {
            let mut fields = line.splitn(3, '\t');
            let hash = fields
                .next()
                .and_then(|hash| u32::from_str_radix(hash, 16).ok());
            let (hash, screen) = hash.zip(fields.next()).with_context(|| {
                format!("the desktop build printed `{line}`, which is not a frame; print with eprintln! instead")
            })?;
            seen.frames.push(hash);
            places.push(Place {
                screen: screen.to_owned(),
                level: fields
                    .next()
                    .filter(|level| !level.is_empty())
                    .map(str::to_owned),
            });
        }
        Ok(Self {
            seen,
            places,
            frames_only: true,
        })
    }

    /// Fails at the first difference in frames, sounds or saves.
    pub fn check(&self, seen: &Seen) -> Result<()> {
        if let Some(frame) = first_difference(&self.seen.frames, &seen.frames) {
            let place = self.places.get(frame);
            bail!("frame {frame} differs from the desktop's, in {place:?}");
        }
        if self.frames_only {
            return Ok(());
        }
        ensure!(
            self.seen.samples == seen.samples,
            "the sounds' files differ"
        );
        if let Some(index) = first_difference(&self.seen.sounds, &seen.sounds) {
            let (wanted, heard) = (self.seen.sounds.get(index), seen.sounds.get(index));
            bail!("the desktop played {wanted:?}, and the bundle {heard:?}");
        }
        ensure!(self.seen.data == seen.data, "the saves differ");
        Ok(())
    }
}

fn first_difference<T: PartialEq>(a: &[T], b: &[T]) -> Option<usize> {
    (0..a.len().max(b.len())).find(|&index| a.get(index) != b.get(index))
}
