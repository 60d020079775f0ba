//! Seeded random hands on the game as it ships, with the system butting in.
//!
//! `WARREN_SOAK_FRAMES=1000000 cargo test -p warren --test game soak` makes a long run of it.

use std::collections::BTreeMap;

use fastrand::Rng;
use warren::game::internals::{self, Archive, Heading, Simulation};
use warren::game::{Buttons, SystemEvent};

use crate::campaign::{REAL, THREE, packed};
use crate::player::*;

const USUAL_FRAMES: usize = 40_000;
/// Frames from each power-on to the next.
const SITTING: usize = 4000;

fn check_restart(player: &mut Player<'_>) {
    if player.screen() != "room" || player.tally().finished {
        return;
    }
    player.event(SystemEvent::RestartRoom);
    let (room, _) = internals::in_play(&player.runner.game).unwrap();
    let mut fresh = Simulation::EMPTY;
    fresh.enter(room);
    let snapshot = player.snapshot();
    assert_eq!(snapshot, fresh.snapshot(room), "restarting {}", room.id);
}

fn interrupt(player: &mut Player<'_>, random: &mut Rng, places: &[&str]) {
    match random.u32(..20) {
        0..5 => check_restart(player),
        5..9 => player
            .runner
            .open(places[random.usize(..places.len())])
            .unwrap(),
        9 | 10 => player.event(SystemEvent::RoomMap),
        11 => player.event(SystemEvent::RestartRoom),
        12 => player.event(SystemEvent::XRay(random.bool())),
        13 => [SystemEvent::Pause, SystemEvent::Resume]
            .into_iter()
            .for_each(|event| player.event(event)),
        14 => [SystemEvent::Lock, SystemEvent::Resume]
            .into_iter()
            .for_each(|event| player.event(event)),
        15 => player.docked ^= true,
        16 => player.reduce_flashing ^= true,
        17 => player.runner.storage.full = random.u8(..4) == 0,
        18 => player
            .runner
            .game
            .show_message((random.u8(..4) == 0).then_some("a message")),
        _ => _ = player.frame(NONE, random.i32(-32_768..32_768)),
    }
}

fn random_hands(random: &mut Rng, in_room: bool) -> (Buttons, i32, usize) {
    let crank = [0, 0, random.i32(-15..=15), random.i32(-90..=90)][random.usize(..4)];
    if in_room {
        let onward = [RIGHT, NONE, NONE][random.usize(..3)];
        let buttons = onward | Buttons::from_bits(random.u8(..) & random.u8(..));
        (buttons, crank, random.usize(1..30))
    } else {
        let buttons = [
            NONE,
            NONE,
            LEFT,
            RIGHT,
            RIGHT,
            UP,
            DOWN,
            A,
            B,
            Buttons::from_bits(random.u8(..)),
        ];
        (
            buttons[random.usize(..buttons.len())],
            crank,
            random.usize(1..6),
        )
    }
}

/// Plays at random, and returns how many frames were spent on each screen.
fn soak(assets: &[u8], frames: usize) -> BTreeMap<&'static str, usize> {
    let rooms = Archive::new(assets).unwrap().under("rooms/");
    let places: Vec<_> = rooms
        .map(|(_, bytes)| Heading::read(bytes).unwrap().id)
        .chain(["yard", "meadow", "swarm", "hills"])
        .collect();
    let (mut player, mut seen) = (Player::new(assets), BTreeMap::new());
    for seed in 0..frames.div_ceil(SITTING) {
        let mut random = Rng::with_seed(seed as u64);
        player.event(SystemEvent::Terminate);
        player = if seed % 4 == 0 {
            Player::new(assets)
        } else {
            player.reboot(assets)
        };
        player.runner.game.add_room("good.wwr", Some(packed(3)));
        player
            .runner
            .game
            .add_room("bad.wwr", Some(&packed(3)[..random.usize(..100)]));
        let (mut buttons, mut crank, mut left) = (NONE, 0, 0);
        for frame in 0..SITTING {
            if left == 0 {
                (buttons, crank, left) = random_hands(&mut random, player.screen() == "room");
            }
            left -= 1;
            if random.u32(..100) == 0 {
                interrupt(&mut player, &mut random, &places);
            }
            player.frame(buttons, crank);
            if let Some((room, play)) = internals::in_play(&player.runner.game) {
                assert_eq!(
                    play.check(room),
                    Ok(()),
                    "{}, seed {seed}, frame {frame}",
                    room.id
                );
            }
            if frame % 8 == 0 {
                player.check_picture();
            }
            *seen.entry(player.screen()).or_default() += 1;
        }
    }
    println!("{seen:?}");
    seen
}

fn frames() -> usize {
    let asked = std::env::var("WARREN_SOAK_FRAMES");
    asked.map_or(USUAL_FRAMES, |frames| {
        frames.parse().expect("WARREN_SOAK_FRAMES is a number")
    })
}

#[test]
fn random_input_never_panics_walls_anything_in_or_outlasts_a_restart() {
    let seen = soak(&REAL, frames());
    for screen in ["title", "map", "room"] {
        assert!(seen.contains_key(screen), "{screen} was never reached");
    }
}

/// Random hands seldom finish a real room, so this takes them to the screens that come after.
#[test]
fn random_input_reaches_every_screen_of_a_short_campaign() {
    let seen = soak(&THREE, USUAL_FRAMES.max(frames() / 10));
    for screen in [
        "title", "map", "opening", "chapter", "room", "options", "my-rooms", "lab", "ending",
        "results",
    ] {
        assert!(seen.contains_key(screen), "{screen} was never reached");
    }
}
