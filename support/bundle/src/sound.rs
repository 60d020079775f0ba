//! Wraps 16-bit mono samples as the Playdate's `.pda`, or as a WAV file for Panic's compiler.

use warren_assets::Sample;

const MONO_16_BIT: u8 = 2;

/// The sample at no more than the Playdate's own rate. Each new value is the mean of the stretch of
/// sound that it stands for.
pub fn at_playable_rate(mut sample: Sample) -> Sample {
    const MOST_RATE: u64 = 44_100;
    let rate = u64::from(sample.rate);
    if rate <= MOST_RATE {
        return sample;
    }
    // In these units of time an old value lasts MOST_RATE, and a new one lasts `rate`.
    let mean = |index: u64| {
        let (start, end) = (index * rate, (index + 1) * rate);
        let weighted = (start / MOST_RATE..end.div_ceil(MOST_RATE)).map(|old| {
            let overlap = end.min((old + 1) * MOST_RATE) - start.max(old * MOST_RATE);
            i64::from(*sample.pcm.get(old as usize).unwrap_or(&0)) * overlap as i64
        });
        (weighted.sum::<i64>() / rate as i64) as i16
    };
    let length = (sample.pcm.len() as u64 * MOST_RATE).div_ceil(rate);
    sample.pcm = (0..length).map(mean).collect();
    sample.rate = MOST_RATE as u32;
    sample
}

fn pcm(sample: &Sample) -> impl Iterator<Item = u8> {
    sample.pcm.iter().flat_map(|value| value.to_le_bytes())
}

pub fn pda(sample: &Sample) -> Vec<u8> {
    let mut file = b"Playdate AUD".to_vec();
    file.extend(&sample.rate.to_le_bytes()[..3]);
    file.push(MONO_16_BIT);
    file.extend(pcm(sample));
    file
}

pub fn wav(sample: &Sample) -> Vec<u8> {
    let size = sample.pcm.len() as u32 * 2;
    let header: [&[u8]; 7] = [
        b"RIFF",
        &(36 + size).to_le_bytes(),
        // A 16-byte format: plain PCM, one channel.
        b"WAVEfmt \x10\0\0\0\x01\0\x01\0",
        &sample.rate.to_le_bytes(),
        &(sample.rate * 2).to_le_bytes(),
        // Two bytes, or 16 bits, a frame.
        b"\x02\0\x10\0data",
        &size.to_le_bytes(),
    ];
    header.concat().into_iter().chain(pcm(sample)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fast_recording_keeps_its_pitch_and_length_at_the_playdates_rate() {
        let tone = |rate: u32, delay: f64| -> Vec<i16> {
            let at = |index| {
                (f64::from(index) + delay) / f64::from(rate) * 441.0 * std::f64::consts::TAU
            };
            (0..rate / 10)
                .map(|index| (at(index).sin() * 20_000.0) as i16)
                .collect()
        };
        let mut sample = warren_assets::all_sounds(&warren_assets::source_dir())
            .unwrap()
            .remove(0);
        assert!(at_playable_rate(sample.clone()) == sample);
        for rate in [48_000, 96_000, 192_000] {
            (sample.rate, sample.pcm) = (rate, tone(rate, 0.5));
            let (slower, ideal) = (at_playable_rate(sample.clone()), tone(44_100, 0.5));
            assert_eq!((slower.rate, slower.pcm.len()), (44_100, ideal.len()));
            let worst = slower
                .pcm
                .iter()
                .zip(ideal)
                .map(|(a, b)| a.abs_diff(b))
                .max();
            assert!(worst < Some(100), "{rate}: {worst:?}");
        }
    }
}
