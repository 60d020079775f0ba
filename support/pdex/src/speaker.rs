//! Plays the game's cues on the system's sample players, which do all the mixing.

use alloc::format;
use alloc::vec::Vec;

use anyhow::{Context, Result};
use crankstart::sound::{AudioSample, SamplePlayer, Sound};
use warren::Fixed;
use warren::platform::{Cue, Playable, VOICES};

use crate::{FIXED_ONE, Game, report};

pub struct Speaker {
    /// `None` for a voice or a sample that the system could not provide. It is silent.
    voices: Vec<Option<Voice>>,
    samples: Vec<Option<AudioSample>>,
}

struct Voice {
    player: SamplePlayer,
    /// The sample that the player has been given.
    sample: Option<u8>,
}

impl Speaker {
    /// Loads every sound that it can, and logs those that it cannot.
    pub fn load() -> Self {
        let sound = Sound::get();
        let load = |name| {
            // The system adds the extension.
            let sample = sound.load_audio_sample(&format!("sounds/{name}"));
            let sample = sample.with_context(|| format!("cannot load sounds/{name}.pda"));
            sample.inspect_err(report::log).ok()
        };
        let voice = |_| {
            let player = sound
                .get_sample_player()
                .context("cannot make a sample player");
            let player = player.inspect_err(report::log).ok()?;
            Some(Voice {
                player,
                sample: None,
            })
        };
        Self {
            samples: <Game as Playable>::SAMPLES.iter().map(load).collect(),
            voices: (0..VOICES).map(voice).collect(),
        }
    }

    pub fn play(&mut self, cue: &Cue) -> Result<()> {
        let Some(Some(voice)) = self.voices.get_mut(usize::from(cue.voice)) else {
            return Ok(());
        };
        voice.player.stop()?;
        let Some(Some(sample)) = self.samples.get(usize::from(cue.sample)) else {
            return Ok(());
        };
        if voice.sample != Some(cue.sample) {
            voice.player.set_sample(sample)?;
            voice.sample = Some(cue.sample);
        }
        let volume = float(cue.volume);
        voice.player.set_volume(volume, volume)?;
        voice.player.play(1, float(cue.rate))
    }
}

fn float(number: Fixed) -> f32 {
    number.to_bits() as f32 / FIXED_ONE
}
