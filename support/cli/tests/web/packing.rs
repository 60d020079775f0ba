//! The page must get back exactly the sounds that were packed, whatever they are.

use serde_json::json;
use warren_assets::Sample;
use warren_bundle::pack_sounds;

use crate::{SITE, node, root};

fn assert_sounds_unpack(packed: &[u8], samples: &[Sample]) {
    let line = |Sample {
                    name, rate, pcm, ..
                }: &Sample| {
        let bytes: Vec<u8> = pcm.iter().flat_map(|value| value.to_le_bytes()).collect();
        format!("{name} {rate} {:x}\n", md5::compute(bytes))
    };
    let wanted: String = samples.iter().map(line).collect();
    assert_eq!(node("unpack.js", &json!({ "sounds": packed })), wanted);
}

#[test]
fn the_page_unpacks_the_games_sounds_exactly() {
    let samples = warren_assets::all_sounds(&root().join("Source")).unwrap();
    assert_sounds_unpack(&SITE.files["sounds.bin"], &samples);
}

#[test]
fn noise_silence_and_the_loudest_sounds_unpack_exactly() {
    let mut random = fastrand::Rng::with_seed(18);
    let mut sample = warren_assets::all_sounds(&root().join("Source"))
        .unwrap()
        .remove(0);
    let mut samples = Vec::new();
    for length in [1, 23, 2048, 2049, 5000] {
        for shape in 0..4 {
            let value = |at: usize| match shape {
                0 => 0,
                1 => random.i16(..),
                2 => [i16::MIN, i16::MAX][random.usize(0..2)],
                _ => random.i16(..) >> (at / 50 % 16),
            };
            sample.pcm = (0..length).map(value).collect();
            samples.push(sample.clone());
        }
    }
    assert_sounds_unpack(&pack_sounds(&samples).unwrap(), &samples);
    assert_sounds_unpack(&pack_sounds(&[]).unwrap(), &[]);
}
