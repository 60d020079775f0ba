//! Plays the game's cues on the system's sample players, which do all the mixing.

use alloc::format;
use alloc::vec::Vec;

use anyhow::{Context, Result};
use crankstart::sound::{AudioSample, SamplePlayer, Sound};
use warren::Fixed;
use warren::game::{Cue, SAMPLES, VOICES};

use crate::shell::FIXED_ONE;

pub struct Speaker {
    voices: Vec<SamplePlayer>,
    samples: Vec<AudioSample>,
}

impl Speaker {
    pub fn load() -> Result<Self> {
        let sound = Sound::get();
        let load = |name| {
            // The system adds the extension.
            let sample = sound.load_audio_sample(&format!("sounds/{name}"));
            sample.with_context(|| format!("cannot load sounds/{name}.pda"))
        };
        let voices = (0..VOICES).map(|_| sound.get_sample_player());
        Ok(Self {
            samples: SAMPLES.iter().map(load).collect::<Result<_>>()?,
            voices: voices.collect::<Result<_>>()?,
        })
    }

    pub fn play(&mut self, cue: &Cue) -> Result<()> {
        let voice = self.voices.get_mut(usize::from(cue.voice));
        let sample = self.samples.get(usize::from(cue.sample));
        let (voice, sample) = voice.zip(sample).context("no such voice or sample")?;
        let volume = float(cue.volume);
        voice.stop()?;
        voice.set_sample(sample)?;
        voice.set_volume(volume, volume)?;
        voice.play(1, float(cue.rate))
    }
}

fn float(number: Fixed) -> f32 {
    number.to_bits() as f32 / FIXED_ONE
}
