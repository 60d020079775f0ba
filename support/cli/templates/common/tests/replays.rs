//! The same input always gives the same game, so a recording is a test.
//!
//! Record one with `cargo run -- --record tests/NAME.replay`. After you change the level or the way
//! that the hero moves, record `finish.replay` again.

use game::Game;
use warren::platform::Playable;
use warren_desktop::{Embedded, GameRunner};

static EMBEDDED: Embedded = warren_desktop::embedded!(game::TITLE);

#[test]
fn the_level_can_be_finished() {
    let runner = EMBEDDED.run_replay::<Game>("tests/finish.replay").unwrap();
    assert_eq!(runner.game.screen(), "finished");
    assert!(runner.game.level.coins > 0);
}

#[test]
fn the_best_time_is_there_after_a_restart() {
    let first = EMBEDDED.run_replay::<Game>("tests/finish.replay").unwrap();
    let second = GameRunner::<Game>::start(EMBEDDED.assets, 0, first.storage).unwrap();
    assert_eq!(second.game.best_time.frames, Some(first.game.level.frames));
}
