//! `playdate->sound`'s samples and sample players. Nothing is mixed: each start is noted.

use alloc::format;
use alloc::vec::Vec;
use core::ffi::c_int;
use core::ptr;

use crankstart_sys::ctypes::c_char;
use crankstart_sys::{AudioSample, SamplePlayer};

use crate::{Played, model, string};

/// A handle is a place in one of these lists, from 1.
#[derive(Default)]
pub struct Mixer {
    /// Each sample's size, if it could be loaded and has not been freed.
    samples: Vec<Option<usize>>,
    players: Vec<Option<Player>>,
}

struct Player {
    sample: usize,
    volume: f32,
}

fn index<T>(handle: *mut T) -> usize {
    (handle as usize).wrapping_sub(1)
}

fn with_player(player: *mut SamplePlayer, work: impl FnOnce(&mut Player)) {
    model(|model| match model.mixer.players.get_mut(index(player)) {
        Some(Some(player)) => work(player),
        _ => model.refuse("a sample player was used that does not exist"),
    });
}

/// The bytes of sound in a `.pda` file of 16-bit mono, at a rate that the Playdate can play.
fn size_of_sound(file: &[u8]) -> Option<usize> {
    let (&[low, middle, high, 2], pcm) = file.strip_prefix(b"Playdate AUD")?.split_first_chunk()?
    else {
        return None;
    };
    let rate = u32::from_le_bytes([low, middle, high, 0]);
    ((1..=44_100).contains(&rate) && pcm.len() % 2 == 0).then_some(pcm.len())
}

pub unsafe extern "C" fn load(path: *const c_char) -> *mut AudioSample {
    let path = format!("{}.pda", unsafe { string(path) });
    model(|model| {
        let file = model.disk.bundle.get(&path);
        let size = file.and_then(|file| size_of_sound(file));
        model.mixer.samples.push(size);
        model.outcome.seen.samples.push(path);
        let Some(size) = size else {
            return ptr::null_mut();
        };
        model.heap.hold(size);
        model.mixer.samples.len() as *mut AudioSample
    })
}

pub extern "C" fn free_sample(sample: *mut AudioSample) {
    model(|model| {
        let sample = model.mixer.samples.get_mut(index(sample));
        match sample.and_then(Option::take) {
            Some(size) => model.heap.release(size),
            None => model.refuse("a sample was freed that does not exist"),
        }
    });
}

pub extern "C" fn new_player() -> *mut SamplePlayer {
    model(|model| {
        let (sample, volume) = (usize::MAX, 1.0);
        model.mixer.players.push(Some(Player { sample, volume }));
        model.mixer.players.len() as *mut SamplePlayer
    })
}

pub extern "C" fn free_player(player: *mut SamplePlayer) {
    with_player(player, |_| {});
    model(|model| model.mixer.players.get_mut(index(player)).map(Option::take));
}

pub extern "C" fn set_sample(player: *mut SamplePlayer, sample: *mut AudioSample) {
    let mut before = 0;
    with_player(player, |player| {
        before = core::mem::replace(&mut player.sample, index(sample))
    });
    model(|model| model.outcome.needless_set_samples += u32::from(before == index(sample)));
}

pub extern "C" fn set_volume(player: *mut SamplePlayer, left: f32, right: f32) {
    with_player(player, |player| player.volume = left);
    if left != right || !(0.0..=1.0).contains(&left) {
        model(|model| model.refuse("a volume was set that is uneven, or not from 0 to 1"));
    }
}

pub extern "C" fn stop(player: *mut SamplePlayer) {
    with_player(player, |_| {});
}

pub extern "C" fn play(handle: *mut SamplePlayer, repeats: c_int, rate: f32) -> c_int {
    model(|model| {
        let played = model.mixer.players.get(index(handle)).and_then(|player| {
            let sample = player.as_ref()?.sample;
            model.mixer.samples.get(sample)?.as_ref()?;
            Some(Played {
                frame: model.outcome.frames.len() as u32,
                voice: index(handle) as u8,
                sample: sample as u16,
                rate,
                volume: player.as_ref()?.volume,
            })
        });
        match played {
            Some(played) if repeats == 1 => model.outcome.seen.sounds.push(played),
            _ => model.refuse("a player was started with no sample, or to loop"),
        }
    });
    1
}
