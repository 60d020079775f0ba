//! Plays a replay to the plain desktop game, for the shipped binaries to be compared with.

use anyhow::{Result, bail, ensure};
use warren::game::SAMPLES;
use warren::game::internals::in_lab;
use warren_replay::{MemoryStorage, Replay, Runner, Step};
use warren_standin::{Files, Played, Seen, hash_frame};

use crate::script::float;

/// What a replay should come to.
pub struct Expected {
    /// Frames, sounds and saves.
    pub seen: Seen,
    /// Where the game stood after each frame.
    pub places: Vec<Place>,
    /// Whether X-ray is on at the end.
    pub x_ray: bool,
}

/// Where the game stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// As in the game's `Status`.
    pub screen: &'static str,
    /// The room's id, if it is in one.
    pub room: Option<String>,
    /// How many actors there are, if it is in the Lab.
    pub actors: usize,
}

impl Place {
    /// Whether `name` is its screen or its room.
    pub fn is(&self, name: &str) -> bool {
        self.screen == name || self.room.as_deref() == Some(name)
    }
}

pub fn run(
    assets: &[u8],
    replay: &Replay,
    data: Files,
    rooms: &[(&str, Option<&[u8]>)],
) -> Result<Expected> {
    let mut storage = MemoryStorage::default();
    storage.files = data;
    let mut runner = Runner::start(assets, replay.seed, storage)?;
    for &(name, bytes) in rooms {
        runner.game.add_room(name, bytes);
    }
    let (mut seen, mut places) = (Seen::default(), Vec::new());
    for step in replay.steps() {
        runner.step(step);
        if let Step::Frame(_) = step {
            let (frame, status) = (places.len() as u32, runner.game.status());
            seen.frames.push(hash_frame(runner.display()));
            seen.sounds
                .extend(runner.game.cues().iter().map(|cue| Played {
                    frame,
                    voice: cue.voice,
                    sample: format!("sounds/{}.pda", SAMPLES[usize::from(cue.sample)]),
                    rate: float(cue.rate),
                    volume: float(cue.volume),
                }));
            places.push(Place {
                screen: status.screen,
                room: status.room.map(str::to_owned),
                actors: in_lab(&runner.game).map_or(0, |lab| lab.bodies().count()),
            });
        }
    }
    let x_ray = runner.game.x_ray();
    seen.data = runner.storage.files;
    Ok(Expected {
        seen,
        places,
        x_ray,
    })
}

impl Expected {
    /// Fails at the first difference in frames, sounds or saves.
    pub fn check(&self, seen: &Seen) -> Result<()> {
        if let Some(frame) = first_difference(&self.seen.frames, &seen.frames) {
            let place = self.places.get(frame);
            bail!("frame {frame} differs from the desktop's, in {place:?}");
        }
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
