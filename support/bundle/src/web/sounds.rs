//! Packs a game's sounds, with no loss. `page/samples.js` in `support/web` unpacks them.
//!
//! zlib saves only a tenth of raw sound. So, as in FLAC, each value is predicted as a weighted sum
//! of the values before it, and only the error goes to the [coder](super::coder). The values before
//! the first are 0, and errors wrap at 16 bits. After the coded errors there is, for each sound:
//!
//! | Bytes | Content (little-endian) |
//! |---|---|
//! | 4 each | its rate in hertz, how many values it has, and the length of its name |
//! | that length | its name |
//! | 96 for each block of 2,048 values | the block's 24 weights as `f32`, the oldest value's first |

use warren_assets::Sample;

use super::coder::Encoder;

/// How many earlier values a prediction uses.
const ORDER: usize = 24;
/// How many values share a set of weights.
const BLOCK: usize = 2048;
/// The kind of the bit after an error's leading 1. Kinds 1 to 15 are the steps of finding its length.
const TOP_BIT: usize = 31;

type Weights = [f32; ORDER];

pub fn pack(samples: &[Sample]) -> Vec<u8> {
    let (mut coder, mut packed) = (Encoder::new(), Vec::new());
    for Sample {
        name, rate, pcm, ..
    } in samples
    {
        let numbers = [*rate, pcm.len() as u32, name.len() as u32];
        packed.extend(numbers.into_iter().flat_map(u32::to_le_bytes));
        packed.extend(name.bytes());

        // Each window is a value, preceded by those that predict it.
        let padded = [&[0; ORDER], &pcm[..]].concat();
        let windows: Vec<&[i16]> = padded.windows(ORDER + 1).collect();
        let mut errors = Vec::new();
        for block in windows.chunks(BLOCK) {
            let weights = best_weights(block);
            packed.extend(weights.into_iter().flat_map(f32::to_le_bytes));
            for window in block {
                let error = window[ORDER].wrapping_sub(predict(&weights, window));
                // This maps 0, -1, 1, -2… to 0, 1, 2, 3…
                errors.push(((error << 1) ^ (error >> 15)) as u16);
            }
        }
        put_errors(&errors, &mut coder);
    }
    coder.finish(&packed)
}

/// Codes each error as its length in bits, and then the bits after its leading 1. The length and the
/// first of those bits are predicted from the size of the errors before.
fn put_errors(errors: &[u16], coder: &mut Encoder) {
    // Running means in sixteenths, of about 4 errors and of about 32.
    let (mut recent, mut usual) = (0, 0);
    for &error in errors {
        let (fast, slow) = (level(recent), level(usual));
        let contexts = [fast, slow, fast >> 1 | slow >> 1 << 8].map(|context| context << 5);
        let length = u16::BITS - error.leading_zeros();
        // Four bits give a length of up to 15. Each is of a kind that depends on those before it.
        let path = 16 + length.min(15) as usize;
        for place in (0..4).rev() {
            coder.put(path >> place & 1 != 0, path >> (place + 1), contexts);
        }
        if length >= 15 {
            coder.put_noise(length == 16);
        }
        let mut bits = (1..length).rev().map(|place| error >> (place - 1) & 1 != 0);
        if let Some(top) = bits.next() {
            coder.put(top, TOP_BIT, contexts.map(|context| context | length));
        }
        bits.for_each(|bit| coder.put_noise(bit));
        recent += (16 * i32::from(error) - recent) >> 2;
        usual += (16 * i32::from(error) - usual) >> 5;
    }
}

/// About four times the logarithm of `size`, to base 2.
fn level(size: i32) -> u32 {
    let shift = 29_u32.saturating_sub(size.leading_zeros());
    4 * shift + (size as u32 >> shift)
}

/// The page must get exactly this, so it does the same `f64` operations in the same order.
fn predict(weights: &Weights, earlier: &[i16]) -> i16 {
    let terms = weights.iter().zip(earlier);
    let sum = terms.fold(0.5, |sum, (&weight, &value)| {
        sum + f64::from(weight) * f64::from(value)
    });
    sum.floor().clamp(-32_768.0, 32_767.0) as i16
}

/// The weights with the least squared error, by Gauss-Jordan elimination on the normal equations.
fn best_weights(windows: &[&[i16]]) -> Weights {
    let mut rows = [[0.0; ORDER + 1]; ORDER];
    for window in windows {
        for (row, &factor) in rows.iter_mut().zip(*window) {
            for (sum, &value) in row.iter_mut().zip(*window) {
                *sum += f64::from(factor) * f64::from(value);
            }
        }
    }
    for column in 0..ORDER {
        // Adding 1 to the diagonal keeps silence from dividing by zero.
        rows[column][column] += 1.0;
        let pivot = rows[column].map(|entry| entry / rows[column][column]);
        for row in &mut rows {
            *row = std::array::from_fn(|at| row[at] - row[column] * pivot[at]);
        }
        rows[column] = pivot;
    }
    rows.map(|row| row[ORDER] as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn worst_error(pcm: &[i16]) -> i16 {
        let windows: Vec<&[i16]> = pcm.windows(ORDER + 1).collect();
        let weights = best_weights(&windows);
        assert!(weights.iter().all(|weight| weight.is_finite()));
        let error = |window: &&[i16]| window[ORDER].wrapping_sub(predict(&weights, window)).abs();
        windows.iter().map(error).max().unwrap()
    }

    #[test]
    fn silence_a_square_wave_and_a_chord_are_predicted_closely() {
        let wave = |shape: fn(f64) -> f64| {
            (0..BLOCK)
                .map(|at| shape(at as f64).round() as i16)
                .collect::<Vec<_>>()
        };
        assert_eq!(worst_error(&wave(|_| 0.0)), 0);
        assert_eq!(
            worst_error(&wave(|at| if at % 8.0 < 4.0 { 1e9 } else { -1e9 })),
            0
        );
        assert!(worst_error(&wave(|at| 9000.0 * ((at * 0.2).sin() + (at * 0.51).sin()))) <= 1);
    }
}
