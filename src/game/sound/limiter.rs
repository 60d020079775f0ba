//! Keeps the sum of all voices under full scale. The Playdate's mixer just adds its voices up, and
//! a cue cannot be changed once it has started, so each new cue is turned down until it fits into
//! the headroom that the ringing ones leave.

use crate::Fixed;
use crate::platform::{Cue, VOICES};

/// The most that the voices may add up to, in 65,536ths of full scale. The rest allows for a
/// mixer's interpolation, which can overshoot the recorded values.
const CEILING: u32 = 63_500;

/// How loud a sample can still get, from each point in it to its end. `warren-assets` measures one
/// for each sample, in order. It holds the length of a slice in microseconds, as a little-endian
/// `u32`, and then a byte for each slice: the peak from there on, in 255ths of full scale.
pub struct Envelope;

impl Envelope {
    /// How many equal slices a sample is measured in.
    pub const SLICES: usize = 28;
    /// The size of a compiled envelope.
    pub const BYTES: usize = 4 + Self::SLICES;
}

/// What a voice was last told to play.
#[derive(Clone, Copy)]
struct Ringing {
    sample: u8,
    /// In 65,536ths, as are `rate` and the levels below.
    volume: u32,
    rate: u32,
    /// The limiter's clock when it started.
    started: u32,
}

impl Ringing {
    const NOTHING: Self = Self {
        sample: 0,
        volume: 0,
        rate: 0,
        started: 0,
    };

    /// The highest level that it can reach from `now` on.
    fn level(&self, envelopes: &[u8], now: u32) -> u32 {
        let envelopes = envelopes.as_chunks::<{ Envelope::BYTES }>().0;
        let Some([a, b, c, d, peaks @ ..]) = envelopes.get(usize::from(self.sample)) else {
            return 0;
        };
        let played = (u64::from(now.wrapping_sub(self.started)) * u64::from(self.rate)) >> 16;
        let played = u32::try_from(played).unwrap_or(u32::MAX);
        let slice = played / u32::from_le_bytes([*a, *b, *c, *d]).max(1);
        let peak = peaks.get(slice as usize).copied().unwrap_or(0);
        u32::from(peak) * self.volume / 255
    }
}

pub struct Limiter {
    voices: [Ringing; VOICES],
    /// In microseconds. It wraps.
    clock: u32,
}

impl Limiter {
    pub const SILENT: Self = Self {
        voices: [Ringing::NOTHING; VOICES],
        clock: 0,
    };

    pub fn advance(&mut self, micros: u32) {
        self.clock = self.clock.wrapping_add(micros);
    }

    /// Records `cue` as started, and returns it with a volume that leaves `spare` 256ths of full
    /// scale free for later cues.
    pub fn admit(&mut self, envelopes: &[u8], mut cue: Cue, spare: u8) -> Cue {
        let (own, now) = (usize::from(cue.voice) % VOICES, self.clock);
        self.voices[own] = Ringing::NOTHING;
        let mut used = u32::from(spare) << 8;
        for voice in self.voices.iter_mut().filter(|voice| voice.volume > 0) {
            match voice.level(envelopes, now) {
                0 => *voice = Ringing::NOTHING,
                level => used += level,
            }
        }
        let mut ringing = Ringing {
            sample: cue.sample,
            volume: cue.volume.to_bits() as u32,
            rate: cue.rate.to_bits() as u32,
            started: now,
        };
        let (wanted, free) = (ringing.level(envelopes, now), CEILING.saturating_sub(used));
        if wanted > free {
            ringing.volume = ringing.volume * free / wanted;
            cue.volume = Fixed::from_bits(ringing.volume as i32);
        }
        self.voices[own] = ringing;
        cue
    }
}
