//! Collects a frame's effects and notes, and gives each a voice and a volume.
//!
//! The tune has the first voices and the shaft's part the next. The rest are one for each channel
//! of effects, so that no kind of sound can cut off another.

use heapless::Vec;

use super::effects::{self, Blip, CHANNELS, SoundEffect};
use super::limiter::Limiter;
use super::samples::{Sample, rate_for};
use super::sequencer::{Sequencer, TICK};
use super::shaft_voice::{SHAFT_VOICES, ShaftVoice};
use super::tune::{Note, TUNE_VOICES, Tune};
use crate::Fixed;
use crate::game::rules::{EventKind, RoomEvent};
use crate::platform::archive::Archive;
use crate::platform::{Cue, VOICES};

/// How many voices, from the first, follow the music's volume setting.
pub const MUSIC_VOICES: usize = TUNE_VOICES + SHAFT_VOICES;
const _: () = assert!(MUSIC_VOICES + CHANNELS == VOICES);

/// The gain of each volume setting, in 256ths. The steps are about 3 dB at the bottom and 1 dB at
/// the top, because the default settings already use most of the headroom.
const GAINS: [i32; 11] = [0, 18, 28, 42, 62, 90, 124, 164, 204, 230, 256];
/// The headroom that music leaves for effects, in 256ths of full scale.
const KEPT_FOR_EFFECTS: u8 = 36;
/// The volume of the shaft's notes, in 256ths.
const SHAFT_VOLUME: u8 = 58;
/// The most missed frames that the tune catches up on. After a longer stall it carries on from
/// where it was, instead of playing every missed note at once.
const MOST_MISSED: u8 = 10;
/// The most ticks of the tune that one frame of winding time moves it by.
const FASTEST_WINDING: i32 = 3;

/// The player's two volume settings, each from 0 to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Volumes {
    /// Of the tunes and the shaft's part.
    pub music: u8,
    /// Of everything else.
    pub effects: u8,
}

/// What `warren-assets` compiled from `Source/music` and `Source/sounds`.
#[derive(Clone, Copy, Debug)]
pub struct Music<'a> {
    /// Every [`Tune`].
    pub tunes: &'a [u8],
    /// The envelope of every sample.
    pub envelopes: &'a [u8],
}

impl<'a> Music<'a> {
    /// No tunes.
    pub const EMPTY: Self = Self {
        tunes: &[],
        envelopes: &[],
    };

    /// Finds it in the assets. If it is missing, the game plays on without music.
    pub fn load(archive: Archive<'a>) -> Self {
        Self {
            tunes: archive.get("music").unwrap_or_default(),
            envelopes: archive.get("envelopes").unwrap_or_default(),
        }
    }
}

/// How the tune moves in one frame.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pace {
    /// With the clock.
    Normal,
    /// At this many 256ths of its tempo, and flat to match.
    RunningDown(u8),
    /// With the room's time, which the player has wound by this many steps.
    Wound(i32),
}

/// The game's sound. Tell it what happens during a frame, then call [`update`](Self::update).
pub struct Sound {
    sequencer: Sequencer,
    shaft_voice: ShaftVoice,
    pace: Pace,
    /// Whether time was being wound in the previous frame.
    was_winding: bool,
    /// The effect of highest priority asked of each channel since the last update.
    wanted: [Option<SoundEffect>; CHANNELS],
    /// The priority of what each channel is playing, and the frames for which it holds the channel.
    playing: [(u8, u8); CHANNELS],
    /// How many effects each channel has played, which is used to vary them.
    played: [u8; CHANNELS],
    output: Output,
}

impl Sound {
    /// Silence.
    pub const SILENT: Self = Self {
        sequencer: Sequencer::STOPPED,
        shaft_voice: ShaftVoice::STILL,
        pace: Pace::Normal,
        was_winding: false,
        wanted: [None; CHANNELS],
        playing: [(0, 0); CHANNELS],
        played: [0; CHANNELS],
        output: Output {
            limiter: Limiter::SILENT,
            cues: Vec::new(),
        },
    };

    /// Sounds the events of one step of a room.
    pub fn hear(&mut self, events: &[RoomEvent]) {
        for event in events {
            self.want(effects::of(event.kind, &self.played));
            match event.kind {
                EventKind::Finished => self.sequencer.start_flourish(),
                EventKind::Clicked { forwards } => self.shaft_voice.click(forwards),
                _ => {}
            }
        }
    }

    /// Sounds something that is not an event of a room.
    pub fn blip(&mut self, blip: Blip) {
        self.want(blip.effect());
    }

    /// Plays the shaft's part outside a room, for a turn of `notches` twelfths.
    pub fn turn_shaft(&mut self, notches: i32) {
        for _ in 0..notches.unsigned_abs() {
            self.shaft_voice.click(notches > 0);
        }
    }

    /// Sounds one frame in which the player holds time and winds it by `steps`, which is negative
    /// for backwards. The tune stops and moves only with the winding, until a frame has no such call.
    pub fn wind_time(&mut self, steps: i32) {
        self.pace = Pace::Wound(steps);
        if steps != 0 {
            self.want(effects::whirr(steps));
        }
    }

    /// Plays this frame of the tune at `speed` 256ths of its tempo, like a spring running down.
    pub fn run_down(&mut self, speed: u8) {
        self.pace = Pace::RunningDown(speed);
    }

    #[cold]
    fn want(&mut self, effect: SoundEffect) {
        let wanted = &mut self.wanted[effect.channel as usize];
        if wanted.is_none_or(|other| effect.priority >= other.priority) {
            *wanted = Some(effect);
        }
    }

    /// Ends a frame, which came `missed` frames late. A tune starts from its beginning
    /// when it differs from the last one wanted; `None` only pauses it.
    pub fn update(&mut self, music: Music<'_>, tune: Option<Tune>, volumes: Volumes, missed: u8) {
        let micros = TICK * i32::from(1 + missed.min(MOST_MISSED));
        let pace = core::mem::replace(&mut self.pace, Pace::Normal);
        let winding = matches!(pace, Pace::Wound(_));
        if core::mem::replace(&mut self.was_winding, winding) != winding {
            self.want(effects::time_held(winding));
        }
        self.output.cues.clear();
        self.output.limiter.advance(micros as u32);
        // Whatever comes first gets the most headroom.
        self.play_effects(music, volumes.effects);
        self.play_tune(music, tune, volumes.music, pace, micros);
        if let Some((voice, pitch)) = self.shaft_voice.take_note(self.sequencer.chord()) {
            let (voice, sample) = (TUNE_VOICES as u8 + voice, Sample::Pin as u8);
            let rate = rate_for(sample, pitch);
            let volume = gain(SHAFT_VOLUME, volumes.music);
            self.output.play(music, voice, sample, rate, volume);
        }
    }

    fn play_effects(&mut self, music: Music<'_>, setting: u8) {
        for channel in 0..CHANNELS {
            let (priority, frames) = &mut self.playing[channel];
            *frames = frames.saturating_sub(1);
            let may_play = |effect: &SoundEffect| *frames == 0 || effect.priority > *priority;
            let Some(effect) = self.wanted[channel].take().filter(may_play) else {
                continue;
            };
            (*priority, *frames) = (effect.priority, effect.frames);
            let (rate, volume) = effect.varied(self.played[channel]);
            self.played[channel] = self.played[channel].wrapping_add(1);
            let (voice, sample) = ((MUSIC_VOICES + channel) as u8, effect.sample as u8);
            self.output
                .play(music, voice, sample, rate, gain(volume, setting));
        }
    }

    fn play_tune(
        &mut self,
        music: Music<'_>,
        tune: Option<Tune>,
        setting: u8,
        pace: Pace,
        micros: i32,
    ) {
        // `tuning` is in 1,024ths of the true pitch.
        let (micros, tuning) = match pace {
            Pace::Normal => (micros, 1024),
            Pace::RunningDown(speed) => {
                (micros * i32::from(speed) / 256, 896 + i32::from(speed) / 2)
            }
            Pace::Wound(steps) => (steps.clamp(-FASTEST_WINDING, FASTEST_WINDING) * TICK, 1024),
        };
        let output = &mut self.output;
        self.sequencer
            .advance(music.tunes, tune, micros, &mut |note: Note| {
                if note.is_audible() {
                    let sample = if micros < 0 {
                        Sample::TineReversed as u8
                    } else {
                        note.sample
                    };
                    let rate = rate_for(sample, note.pitch) * Fixed::from_bits(tuning << 6);
                    output.play(music, note.voice, sample, rate, gain(note.volume, setting));
                }
            });
    }

    /// What the last update asks to be played.
    pub fn cues(&self) -> &[Cue] {
        &self.output.cues
    }
}

/// A volume in 256ths, scaled by one of the player's settings.
fn gain(volume: u8, setting: u8) -> Fixed {
    Fixed::from_bits(i32::from(volume) * GAINS[usize::from(setting).min(GAINS.len() - 1)])
}

/// One frame's cues, with at most one for each voice.
struct Output {
    limiter: Limiter,
    cues: Vec<Cue, VOICES>,
}

impl Output {
    #[cold]
    #[inline(never)]
    fn play(&mut self, music: Music<'_>, voice: u8, sample: u8, rate: Fixed, volume: Fixed) {
        if volume == Fixed::ZERO {
            return;
        }
        let cue = Cue {
            voice,
            sample,
            rate,
            volume,
        };
        let spare = if usize::from(voice) < MUSIC_VOICES {
            KEPT_FOR_EFFECTS
        } else {
            0
        };
        // A cue that the limiter silences is still sent, because it stops its voice's last sound.
        let cue = self.limiter.admit(music.envelopes, cue, spare);
        self.cues.retain(|other| other.voice != voice);
        self.cues.push(cue).ok();
    }
}
