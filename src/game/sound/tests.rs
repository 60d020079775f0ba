use std::collections::BTreeSet;
use std::vec::Vec;

use super::conductor::{Music, Sound, Volumes};
use super::effects::Blip;
use super::samples::SAMPLES;
use super::tune::{TUNE_VOICES, Tune};
use crate::Fixed;
use crate::game::room::{Spot, View};
use crate::game::rules::{BodyKind, EventKind, Fate, RoomEvent};
use crate::platform::Cue;

const FULL: Volumes = Volumes {
    music: 10,
    effects: 10,
};
const CLICK: EventKind = EventKind::Clicked { forwards: true };

fn frame(sound: &mut Sound, whats: &[EventKind], volumes: Volumes) -> Vec<Cue> {
    for &kind in whats {
        sound.hear(&[RoomEvent {
            kind,
            at: Spot::new(0, 0),
        }]);
    }
    sound.update(Music::EMPTY, None, volumes, 0);
    sound.cues().to_vec()
}

fn heard(whats: &[EventKind], volumes: Volumes) -> Vec<Cue> {
    frame(&mut { Sound::SILENT }, whats, volumes)
}

fn names(cues: &[Cue]) -> Vec<&'static str> {
    cues.iter()
        .map(|cue| SAMPLES[usize::from(cue.sample)])
        .collect()
}

#[test]
fn no_two_things_sound_alike() {
    use EventKind::*;
    let mut whats = std::vec![
        Restarted, Stepped, Hopped, Clung, Bounced, Jammed, Clunked, Slipped, Kicked, Scuttled,
        Blown, Caught, Popped, Returned, Coin, Finished,
    ];
    whats.extend(
        [true, false]
            .into_iter()
            .flat_map(|it| [Clicked { forwards: it }, Plate { down: it }]),
    );
    whats.extend([View::Flat, View::Upright].map(Tipped));
    for thing in [BodyKind::Bunny, BodyKind::Ball, BodyKind::Beetle] {
        whats.push(Landed(thing));
        whats.extend([Fate::Crushed, Fate::Stung, Fate::Fell].map(|fate| Lost(thing, fate)));
    }
    let mut cues: Vec<Cue> = whats.iter().map(|&kind| heard(&[kind], FULL)[0]).collect();
    for blip in [
        Blip::Move,
        Blip::Confirm,
        Blip::Back,
        Blip::Refuse,
        Blip::Hint,
        Blip::Tick,
        Blip::Tock,
        Blip::Sproing,
        Blip::Bell,
        Blip::Snore(0),
        Blip::Squeak(0),
        Blip::Giggle(0),
    ] {
        let mut sound = Sound::SILENT;
        sound.blip(blip);
        cues.push(frame(&mut sound, &[], FULL)[0]);
    }
    let sounds: BTreeSet<_> = cues.iter().map(|cue| (cue.sample, cue.rate)).collect();
    assert_eq!(sounds.len(), cues.len());
}

#[test]
fn the_shaft_goes_tick_tock_and_a_dozen_turns_never_click_alike() {
    let mut sound = Sound::SILENT;
    let mut clicks = Vec::new();
    for _ in 0..144 {
        clicks.extend(frame(&mut sound, &[CLICK], FULL));
        assert_eq!(frame(&mut sound, &[], FULL), []);
    }
    assert_eq!(names(&clicks[..4]), ["tick", "tock", "tick", "tock"]);
    let different: BTreeSet<_> = clicks
        .iter()
        .map(|cue| (cue.sample, cue.rate, cue.volume))
        .collect();
    assert_eq!(different.len(), 144);
}

#[test]
fn a_small_sound_gives_way_to_a_higher_priority_on_its_own_channel_only() {
    let mut sound = Sound::SILENT;
    let at_once = frame(
        &mut sound,
        &[
            EventKind::Hopped,
            EventKind::Stepped,
            CLICK,
            EventKind::Coin,
        ],
        FULL,
    );
    assert_eq!(names(&at_once), ["tick", "hop", "coin"]);
    assert_eq!(frame(&mut sound, &[EventKind::Stepped], FULL), []);
    let stung = frame(
        &mut sound,
        &[EventKind::Lost(BodyKind::Bunny, Fate::Stung)],
        FULL,
    );
    assert_eq!(names(&stung), ["sting"]);
}

#[test]
fn each_volume_setting_is_louder_than_the_last_and_0_is_silent() {
    let at = |effects| heard(&[EventKind::Coin], Volumes { music: 0, effects });
    assert_eq!(at(0), []);
    assert!((1..10).all(|setting| at(setting)[0].volume < at(setting + 1)[0].volume));
    assert_eq!(at(255), at(10));
}

#[test]
fn damaged_music_never_asks_a_shell_for_what_it_lacks() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut cues = 0;
    for _ in 0..500 {
        let most = random.u8(1..60);
        let mut music: Vec<u8> = (0..random.usize(2..400))
            .map(|_| random.u8(..most))
            .collect();
        music[1] = 0;
        let mut sound = Sound::SILENT;
        for _ in 0..200 {
            if random.u8(..4) == 0 {
                sound.wind_time(random.i32(..));
            }
            let music = Music {
                tunes: &music,
                envelopes: &music,
            };
            let volumes = Volumes { effects: 0, ..FULL };
            sound.update(music, Some(Tune::Title), volumes, random.u8(..));
            for cue in sound.cues() {
                assert!(
                    usize::from(cue.voice) < TUNE_VOICES && usize::from(cue.sample) < SAMPLES.len()
                );
                assert!(cue.rate > Fixed::ZERO && cue.volume <= Fixed::ONE);
                cues += 1;
            }
        }
    }
    assert!(cues > 1000);
}
