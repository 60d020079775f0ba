//! Decides what is heard. The shells only play samples, so this turns what happened and the tune
//! that is wanted into each frame's [`Cue`]s.
//!
//! The first [`TINE_VOICES`] voices are the music box's. The rest are one each for the shaft, the
//! bunny, the machinery, loose things and news, so that no kind of sound can drown another.

mod effects;
mod music;
mod samples;
#[cfg(test)]
mod tests;

use heapless::Vec;

pub use effects::Blip;
use effects::{CHANNELS, SoundEffect};
use music::MusicBox;
pub use music::{Note, TINE_VOICES, Tune};
pub use samples::SAMPLES;

use super::rules::{EventKind, RoomEvent};
use super::{Cue, VOICES};
use crate::Fixed;

const _: () = assert!(TINE_VOICES + CHANNELS == VOICES);

/// The gain of each volume setting, in 256ths: about 3 dB apart, which the ear takes for even.
const GAINS: [i32; 11] = [0, 14, 20, 28, 40, 56, 78, 108, 146, 196, 256];

/// The player's two volume settings, each from 0 to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Volumes {
    /// Of the tunes.
    pub music: u8,
    /// Of everything else.
    pub effects: u8,
}

/// The game's sound. Tell it what happens during a frame, then call [`update`](Self::update).
pub struct Sound {
    music_box: MusicBox,
    /// The weightiest effect asked of each channel since the last update.
    wanted: [Option<SoundEffect>; CHANNELS],
    /// The weight of what each channel is playing, and the frames for which it holds the channel.
    playing: [(u8, u8); CHANNELS],
    /// How many effects each channel has played, which makes each differ from the last.
    played: [u8; CHANNELS],
    cues: Vec<Cue, VOICES>,
}

impl Sound {
    /// Silence.
    pub const SILENT: Self = Self {
        music_box: MusicBox::STOPPED,
        wanted: [None; CHANNELS],
        playing: [(0, 0); CHANNELS],
        played: [0; CHANNELS],
        cues: Vec::new(),
    };

    /// Sounds what happened in one step of a room. Finishing it also starts the flourish.
    pub fn hear(&mut self, events: &[RoomEvent]) {
        for event in events {
            self.want(effects::of(event.kind, &self.played));
            if event.kind == EventKind::Finished {
                self.music_box.flourish();
            }
        }
    }

    /// Sounds something that the player did outside a room.
    pub fn blip(&mut self, blip: Blip) {
        self.want(blip.effect());
    }

    fn want(&mut self, effect: SoundEffect) {
        let wanted = &mut self.wanted[effect.channel as usize];
        if wanted.is_none_or(|other| effect.weight >= other.weight) {
            *wanted = Some(effect);
        }
    }

    /// Ends the frame. `music` is the archive's compiled tunes. A tune starts from its beginning
    /// when it differs from the last one wanted; `None` only pauses it.
    pub fn update(&mut self, music: &[u8], tune: Option<Tune>, volumes: Volumes) {
        let cues = &mut self.cues;
        cues.clear();
        self.music_box.turn(music, tune, |note| {
            let rate = Fixed::from_bits(i32::from(note.rate) * Note::RATE_STEP);
            add(
                cues,
                note.voice,
                note.sample,
                rate,
                note.volume,
                volumes.music,
            );
        });
        for channel in 0..CHANNELS {
            let (weight, frames) = &mut self.playing[channel];
            *frames = frames.saturating_sub(1);
            let free = |effect: &SoundEffect| *frames == 0 || effect.weight > *weight;
            let Some(effect) = self.wanted[channel].take().filter(free) else {
                continue;
            };
            (*weight, *frames) = (effect.weight, effect.frames);
            let (rate, volume) = effect.varied(self.played[channel]);
            self.played[channel] = self.played[channel].wrapping_add(1);
            let voice = (TINE_VOICES + channel) as u8;
            add(
                cues,
                voice,
                effect.sample as u8,
                rate,
                volume,
                volumes.effects,
            );
        }
    }

    /// What the last update asks to be played.
    pub fn cues(&self) -> &[Cue] {
        &self.cues
    }
}

/// Adds a cue whose `volume` is in 256ths, unless the player's `setting` silences it.
fn add(cues: &mut Vec<Cue, VOICES>, voice: u8, sample: u8, rate: Fixed, volume: u8, setting: u8) {
    let gain = GAINS[usize::from(setting).min(GAINS.len() - 1)];
    let volume = Fixed::from_bits(i32::from(volume) * gain);
    if volume > Fixed::ZERO {
        // There is a place for every voice, so only damaged music can lose a cue here.
        let _ = cues.push(Cue {
            voice,
            sample,
            rate,
            volume,
        });
    }
}
