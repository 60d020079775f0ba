//! Wraps 16-bit mono samples as the Playdate's `.pda`, or as a WAV file for Panic's compiler.

use warren_assets::Sample;

const MONO_16_BIT: u8 = 2;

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
