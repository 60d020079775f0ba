//! Plays cues into a stream of sound. Like the Playdate it has no limiter and fades nothing, so
//! what is too loud or cut short there is so here too.

use warren::Fixed;
use warren::platform::{Cue, FRAME_RATE, VOICES};

use crate::embedded::Sample;

/// Values a second, as on the Playdate.
pub const RATE: u32 = 44_100;
/// Values in one frame of the game.
pub const VALUES_A_FRAME: usize = (RATE / FRAME_RATE) as usize;

/// An endless stream of one channel of sound.
pub struct Mixer {
    samples: Vec<Sample>,
    voices: [Voice; VOICES],
}

impl Mixer {
    /// A silent mixer whose cues will name `samples`.
    pub fn new(samples: Vec<Sample>) -> Self {
        Self {
            samples,
            voices: Default::default(),
        }
    }

    /// Starts each cue's sample at the next value.
    pub fn play(&mut self, cues: &[Cue]) {
        for cue in cues {
            self.start(cue.voice.into(), cue.sample.into(), cue.rate, cue.volume);
        }
    }

    fn start(&mut self, voice: usize, sample: usize, rate: Fixed, volume: Fixed) {
        let float = |number: Fixed| f64::from(number.to_bits()) / 65_536.0;
        let Some(sample) = self.samples.get(sample) else {
            return;
        };
        self.voices[voice] = Voice {
            pcm: sample.pcm.as_chunks().0,
            at: 0.0,
            speed: float(rate) * f64::from(sample.rate) / f64::from(RATE),
            volume: float(volume),
        };
    }

    /// The next value.
    pub fn value(&mut self) -> i16 {
        let sum: f64 = self.voices.iter_mut().map(Voice::value).sum();
        sum.round() as i16
    }
}

#[derive(Default)]
struct Voice {
    pcm: &'static [[u8; 2]],
    at: f64,
    speed: f64,
    volume: f64,
}

impl Voice {
    /// Reads between the recorded values along a Catmull-Rom curve.
    fn value(&mut self) -> f64 {
        let index = self.at as usize;
        if index >= self.pcm.len() {
            return 0.0;
        }
        let t = self.at - index as f64;
        let recorded = |index: usize| match self.pcm.get(index) {
            Some(&bytes) => f64::from(i16::from_le_bytes(bytes)),
            None => 0.0,
        };
        let (a, b) = (recorded(index.wrapping_sub(1)), recorded(index));
        let (c, d) = (recorded(index + 1), recorded(index + 2));
        self.at += self.speed;
        let bend = 2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a);
        (b + 0.5 * t * (c - a + t * bend)) * self.volume
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Half a second of 441 Hz, at half the mixer's rate.
    fn mixer_of_a_tone(height: f64) -> Mixer {
        let value = |index| (f64::from(index) * std::f64::consts::TAU / 50.0).sin() * height;
        let pcm: Vec<u8> = (0..11_025)
            .flat_map(|index| (value(index) as i16).to_le_bytes())
            .collect();
        Mixer::new(vec![Sample {
            name: "tone",
            rate: 22_050,
            pcm: pcm.leak(),
        }])
    }

    #[test]
    fn a_cue_sets_pitch_length_and_loudness() {
        let mut mixer = mixer_of_a_tone(20_000.0);
        mixer.start(3, 0, Fixed::ratio(5, 4), Fixed::ratio(1, 2));
        let sound: Vec<i16> = (0..RATE).map(|_| mixer.value()).collect();
        for (index, &value) in sound.iter().enumerate().take(17_600).skip(4) {
            let ideal = (index as f64 * std::f64::consts::TAU / 80.0).sin() * 10_000.0;
            assert!((f64::from(value) - ideal).abs() < 3.0, "{value} at {index}");
        }
        assert!(sound[17_640..].iter().all(|&value| value == 0));
    }

    #[test]
    fn voices_add_up_to_the_limit_and_a_voice_plays_one_thing() {
        let peak = |voices: &[usize]| {
            let mut mixer = mixer_of_a_tone(12_000.0);
            voices
                .iter()
                .for_each(|&voice| mixer.start(voice, 0, Fixed::ONE, Fixed::ONE));
            (0..100).map(|_| mixer.value()).max().unwrap()
        };
        assert_eq!(peak(&[0, 0]), peak(&[0]));
        assert!((23_990..24_010).contains(&peak(&[0, 1])));
        assert_eq!(peak(&[0, 1, 2]), i16::MAX);
    }
}
