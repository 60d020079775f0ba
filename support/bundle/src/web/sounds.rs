//! Packs a game's sounds so that zlib compresses them well, with no loss. `page/samples.js` in
//! `support/web` unpacks them.
//!
//! zlib saves only a tenth of raw sound. But a smooth wave changes little from one value to the
//! next, and those changes change even less, so repeated differences are small numbers. With
//! their high bytes stored together, zlib saves nearly half. For each sound in turn:
//!
//! | Bytes | Content (little-endian) |
//! |---|---|
//! | 4 | its rate in hertz |
//! | 4 | how many values it has |
//! | 4 | the length of its name |
//! | 1 | how many times differences were taken, each wrapping at 16 bits |
//! | the length | its name |
//! | 1 for each value | the differences' low bytes, after mapping 0, -1, 1, -2… to 0, 1, 2, 3… |
//! | 1 for each value | their high bytes |

use anyhow::Result;
use warren_assets::Sample;

use crate::files::zlib;

/// Each round of differences also doubles the noise, so more than this never helps.
const MOST_ROUNDS: u8 = 6;

pub fn pack(samples: &[Sample]) -> Result<Vec<u8>> {
    let mut packed = Vec::new();
    for sample in samples {
        let (rounds, planes) = smallest_form(&sample.pcm)?;
        let numbers = [
            sample.rate,
            sample.pcm.len() as u32,
            sample.name.len() as u32,
        ];
        packed.extend(numbers.into_iter().flat_map(u32::to_le_bytes));
        packed.push(rounds);
        packed.extend(sample.name.bytes().chain(planes));
    }
    Ok(packed)
}

/// The number of rounds that compresses best, and the bytes that it gives.
fn smallest_form(pcm: &[i16]) -> Result<(u8, Vec<u8>)> {
    let mut values = pcm.to_vec();
    let mut best = (usize::MAX, 0, Vec::new());
    for rounds in 0..=MOST_ROUNDS {
        let planes = byte_planes(&values);
        best = best.min((zlib(&planes)?.len(), rounds, planes));
        for index in (1..values.len()).rev() {
            values[index] = values[index].wrapping_sub(values[index - 1]);
        }
    }
    Ok((best.1, best.2))
}

fn byte_planes(values: &[i16]) -> Vec<u8> {
    let plane = |byte: usize| {
        let zigzag = |&value: &i16| (value << 1) ^ (value >> 15);
        values
            .iter()
            .map(zigzag)
            .map(move |value| value.to_le_bytes()[byte])
    };
    plane(0).chain(plane(1)).collect()
}
