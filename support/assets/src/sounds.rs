//! Reads the recordings in `Source/sounds`.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use hound::{SampleFormat, WavReader};
use warren::game::SAMPLES;
use warren::game::internals::Envelope;

/// The rates, in hertz, that sound editors offer.
const RATES: std::ops::RangeInclusive<u32> = 4_000..=192_000;
/// The Playdate keeps every sample in memory.
const MOST_SECONDS: u32 = 20;

/// One recording, as the Playdate plays it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sample {
    /// Its name in [`SAMPLES`].
    pub name: &'static str,
    /// Values a second.
    pub rate: u32,
    /// One channel of 16-bit sound.
    pub pcm: Vec<i16>,
}

/// Reads `sounds/NAME.wav` below `source_dir` for each name in [`SAMPLES`], in that order.
///
/// A file may be of any usual depth and rate. Its channels are mixed into one.
pub fn samples(source_dir: &Path) -> Result<Vec<Sample>> {
    let load = |name: &'static str| {
        let path = source_dir.join("sounds").join(format!("{name}.wav"));
        let sample = std::fs::read(&path)
            .map_err(Into::into)
            .and_then(|file| read(name, &file));
        sample.with_context(|| format!("cannot use {}", path.display()))
    };
    SAMPLES.iter().copied().map(load).collect()
}

/// Each sample's [`Envelope`], which the game's limiter uses to keep the mix from clipping.
pub(crate) fn envelopes(samples: &[Sample]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for Sample { rate, pcm, .. } in samples {
        let slice = pcm.len().div_ceil(Envelope::SLICES);
        let micros = (slice as u64 * 1_000_000).div_ceil(u64::from(*rate)) as u32;
        let mut peaks = [0; Envelope::SLICES];
        for (index, values) in pcm.chunks(slice).enumerate() {
            let peak = values.iter().map(|value| value.unsigned_abs()).max();
            let peak = (u32::from(peak.unwrap_or(0)) * 255).div_ceil(32_768) as u8;
            // An entry covers its own slice and every later one.
            for earlier in &mut peaks[..=index] {
                *earlier = peak.max(*earlier);
            }
        }
        bytes.extend(micros.to_le_bytes().into_iter().chain(peaks));
    }
    bytes
}

pub(crate) fn read(name: &'static str, file: &[u8]) -> Result<Sample> {
    let unreadable = |cause| {
        anyhow!("it is not a whole, uncompressed WAV file ({cause}); export it as 16-bit PCM")
    };
    let file = without_notes(file);
    let reader = WavReader::new(&file[..]).map_err(unreadable)?;
    let spec = reader.spec();
    let rate = spec.sample_rate;
    ensure!(
        RATES.contains(&rate),
        "its rate of {rate} Hz is not from {} to {} Hz",
        RATES.start(),
        RATES.end()
    );
    ensure!(reader.duration() > 0, "it holds no sound");
    ensure!(
        reader.duration() <= MOST_SECONDS * rate,
        "it lasts more than {MOST_SECONDS} seconds"
    );
    let values: hound::Result<Vec<f32>> = match spec.sample_format {
        SampleFormat::Float => reader.into_samples().collect(),
        SampleFormat::Int => {
            let full = 2_f32.powi(i32::from(spec.bits_per_sample) - 1);
            let values = reader.into_samples::<i32>();
            values.map(|value| Ok(value? as f32 / full)).collect()
        }
    };
    let mix = |channels: &[f32]| {
        let mean = channels.iter().sum::<f32>() / channels.len() as f32;
        (mean * 32_768.0).round() as i16
    };
    let pcm = values
        .map_err(unreadable)?
        .chunks(spec.channels.into())
        .map(mix)
        .collect();
    Ok(Sample { name, rate, pcm })
}

/// The file less the titles and markers that editors put before the sound. The reader would lose
/// its place after one of odd length.
fn without_notes(file: &[u8]) -> Vec<u8> {
    let (header, mut rest) = file.split_at(file.len().min(12));
    let mut kept = header.to_vec();
    while let Some(&[ref name @ .., a, b, c, d]) = rest.first_chunk::<8>()
        && name != b"data"
        && let padded = u64::from(u32::from_le_bytes([a, b, c, d])).next_multiple_of(2)
        && let Some((chunk, after)) =
            rest.split_at_checked((8 + padded).min(file.len() as u64) as usize)
    {
        if name == b"fmt " {
            kept.extend(chunk);
        }
        rest = after;
    }
    kept.extend(rest);
    kept
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use hound::{WavSpec, WavWriter};

    use super::*;

    fn wav<S: hound::Sample + Copy>(
        channels: u16,
        bits: u16,
        format: SampleFormat,
        values: &[S],
    ) -> Vec<u8> {
        let spec = WavSpec {
            channels,
            sample_rate: 48_000,
            bits_per_sample: bits,
            sample_format: format,
        };
        let mut file = Cursor::new(Vec::new());
        let mut writer = WavWriter::new(&mut file, spec).unwrap();
        values
            .iter()
            .for_each(|&value| writer.write_sample(value).unwrap());
        writer.finalize().unwrap();
        file.into_inner()
    }

    fn plain() -> Vec<u8> {
        wav(1, 16, SampleFormat::Int, &[0, 16_384, -32_768])
    }

    #[test]
    fn every_usual_kind_of_wav_gives_the_same_sound() {
        let mut tagged = plain();
        tagged.splice(36..36, *b"LIST\x03\0\0\0abc\0");
        for file in [
            plain(),
            tagged,
            wav(1, 8, SampleFormat::Int, &[0, 64, -128]),
            wav(1, 24, SampleFormat::Int, &[0, 1 << 22, -1 << 23]),
            wav(1, 32, SampleFormat::Int, &[0, 1 << 30, i32::MIN]),
            wav(1, 32, SampleFormat::Float, &[0.0_f32, 0.5, -1.5]),
            wav(
                2,
                16,
                SampleFormat::Int,
                &[9, -9, 16_000, 16_768, -32_768, -32_768],
            ),
        ] {
            let sample = read("hop", &file).unwrap();
            assert_eq!(
                (sample.rate, sample.pcm),
                (48_000, vec![0, 16_384, -32_768])
            );
        }
    }

    #[test]
    fn a_file_that_is_cut_short_empty_or_missing_is_refused() {
        let whole = plain();
        assert!((0..whole.len()).all(|length| read("hop", &whole[..length]).is_err()));
        let empty = read("hop", &wav::<i16>(1, 16, SampleFormat::Int, &[]));
        assert_eq!(empty.unwrap_err().to_string(), "it holds no sound");
        let missing = samples(Path::new("nowhere")).unwrap_err();
        assert!(missing.to_string().ends_with("tine-low.wav"));
    }

    #[test]
    fn no_damaged_byte_gives_a_sample_that_cannot_be_played() {
        for whole in [plain(), wav(2, 24, SampleFormat::Int, &[1, 2, 3, 4])] {
            for (index, byte) in
                (0..whole.len()).flat_map(|index| (0..=255).map(move |byte| (index, byte)))
            {
                let mut file = whole.clone();
                file[index] = byte;
                if let Ok(sample) = read("hop", &file) {
                    assert!(RATES.contains(&sample.rate) && !sample.pcm.is_empty());
                }
            }
        }
    }

    #[test]
    fn the_games_samples_are_small_and_neither_clip_nor_click() {
        let samples = samples(&crate::source_dir()).unwrap();
        assert!(
            samples
                .iter()
                .map(|sample| sample.pcm.len() * 2)
                .sum::<usize>()
                < 900_000
        );
        for Sample { name, pcm, .. } in samples {
            let peak = pcm.iter().map(|value| value.unsigned_abs()).max().unwrap();
            assert!((8_000..32_767).contains(&peak), "{name} peaks at {peak}");
            let ends = [pcm[0], pcm[pcm.len() - 1]];
            assert!(
                ends.iter().all(|end| end.abs() < 300),
                "{name} starts or ends on {ends:?}"
            );
        }
    }
}
