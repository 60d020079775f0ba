//! What each option does.

use warren::Fixed;
use warren::game::internals::{MUSIC_VOICES, Options};
use warren::game::{Buttons, SystemEvent};

use crate::campaign::THREE;
use crate::player::*;

/// Changes a row of the options, powers off and on, and opens the first room.
fn after(row: usize, taps: &[Buttons]) -> Player<'static> {
    let mut player = Player::new(&THREE);
    player.reach_option(row);
    player.tap(taps);
    let mut player = player.reboot(&THREE);
    player.runner.open("r0").unwrap();
    player
}

/// The shaft's angle after 40 frames of 2°, to the nearest 5°: the rules leave it a little slack.
fn wind(mut player: Player<'_>) -> i32 {
    (0..40).for_each(|_| _ = player.frame(NONE, 2));
    (player.snapshot().shaft.round() + 2) / 5 * 5
}

/// The loudest note and the loudest effect while hopping about.
fn loudest(mut player: Player<'_>) -> [Fixed; 2] {
    let mut loudest = [Fixed::ZERO; 2];
    for frame in 0..200 {
        player.frame(if frame % 50 < 5 { A } else { NONE }, 0);
        for cue in player.runner.game.cues() {
            let kind = &mut loudest[usize::from(usize::from(cue.voice) >= MUSIC_VOICES)];
            *kind = cue.volume.max(*kind);
        }
    }
    loudest
}

#[test]
fn each_volume_changes_its_own_sounds_down_to_silence() {
    let usual = loudest(after(0, &[]));
    for row in 0..2 {
        let quieter = loudest(after(row, &[LEFT; 3]));
        let silent = loudest(after(row, &[LEFT; 12]));
        assert!(Fixed::ZERO < quieter[row] && quieter[row] < usual[row]);
        assert_eq!(
            (silent[row], silent[1 - row]),
            (Fixed::ZERO, usual[1 - row])
        );
    }
}

#[test]
fn the_crank_can_be_reversed() {
    assert_eq!(wind(after(2, &[])), 80);
    assert_eq!(wind(after(2, &[A])), 280);
    assert_eq!(wind(after(2, &[A, A])), 80);
}

#[test]
fn sensitivity_gears_the_crank() {
    let taps: [&[Buttons]; 4] = [&[LEFT; 5], &[LEFT], &[RIGHT], &[RIGHT; 5]];
    assert_eq!(taps.map(|taps| wind(after(3, taps))), [40, 60, 120, 160]);
}

#[test]
fn slow_mode_halves_the_steps_and_loses_no_crank_or_press() {
    assert_eq!(wind(after(4, &[RIGHT])), 80);
    for wait in [10, 11] {
        let mut player = after(4, &[RIGHT]);
        player.hold(NONE, wait);
        let ground = player.snapshot().bunny.at.y;
        player.frame(A, 0);
        player.hold(NONE, 15 - wait);
        assert!(player.snapshot().bunny.at.y < ground);
        assert_eq!(player.tally().steps, 8);
    }
}

#[test]
fn with_no_harm_thorns_do_not_hurt() {
    let falls = [&[][..], &[A]].map(|taps| {
        let mut player = after(5, taps);
        player.hold(LEFT, 40);
        player.status().falls
    });
    assert_eq!(falls, [1, 0]);
}

#[test]
fn skipping_opens_the_next_room_but_finishes_nothing_and_never_the_last() {
    let mut player = after(6, &[A; 5]).reboot(&THREE);
    assert_eq!(
        ["r0", "r1", "r2"].map(|id| player.record(id).skipped),
        [true, true, false]
    );
    assert_eq!(player.status().finished, 0);
    player.tap(&[A]);
    player.finish("r2");
    // Once all are passed, play goes back for those that were skipped.
    let mut player = player.reboot(&THREE);
    player.tap(&[A]);
    player.finish("r0");
}

#[test]
fn only_a_change_is_written() {
    let mut player = Player::new(&THREE);
    player.reach_option(4);
    player.tap(&[LEFT, UP, DOWN, B]);
    player.event(SystemEvent::Pause);
    assert_eq!(
        (player.runner.storage.writes, player.progress().options),
        (0, Options::DEFAULT)
    );
}
