//! `.ci/new-game` adds this to the platformer's tests. That script holds each frame of the replay
//! to a budget on the emulated processor, and this shows that the replay has the hard frames in it.

use game::Game;
use warren::centre;
use warren::gfx::SCREEN;
use warren_desktop::{Embedded, GameRunner, Replay};

static EMBEDDED: Embedded = warren_desktop::embedded!(game::TITLE);

#[test]
fn the_replay_scrolls_with_a_hero_and_20_other_sprites_in_view() {
    let replay = Replay::load("tests/finish.replay").unwrap();
    let mut runner = GameRunner::<Game>::before(EMBEDDED.assets, &replay).unwrap();
    let (mut crowded, mut diagonal) = (0, 0);
    for input in replay.inputs() {
        let before = runner.game.camera.top_left;
        runner.advance(input);
        let camera = runner.game.camera;
        let moved = camera.top_left - before;
        let actors = runner.game.level.world.iter();
        let in_view =
            actors.filter(|&(_, body, _)| SCREEN.contains(camera.to_screen(centre(body))));
        if in_view.count() >= 21 {
            crowded += u32::from(moved.x != 0 || moved.y != 0);
            diagonal += u32::from(moved.x != 0 && moved.y != 0);
        }
    }
    println!("{crowded} such frames, of which {diagonal} scroll on both axes");
    assert!(crowded >= 25 && diagonal >= 5);
}
