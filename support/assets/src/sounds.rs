//! Reads the recordings in `Source/sounds`.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use hound::{SampleFormat, WavReader};
use warren::game::SAMPLES;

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

fn read(name: &'static str, file: &[u8]) -> Result<Sample> {
    let unreadable = |cause| {
        anyhow!("it is not a whole, uncompressed WAV file ({cause}); export it as 16-bit PCM")
    };
    let reader = WavReader::new(file).map_err(unreadable)?;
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
