//! The room that a newcomer starts from.

use warren_levels::Project;

use crate::campaign::THIRTY;
use crate::player::*;

/// Walks right to `x`, hopping whenever something is in the way.
fn walk_to(player: &mut Player<'_>, x: i32) {
    for _ in 0..100 {
        let before = player.snapshot().bunny.at.x;
        if before >= x {
            return;
        }
        player.hold(RIGHT, 3);
        if player.snapshot().bunny.at.x == before {
            player.hold(RIGHT | A, 3);
        }
    }
    panic!("stuck short of {x}: {:?}", player.snapshot());
}

#[test]
fn the_starter_can_be_finished() {
    let project = Project::read(&warren_assets::source_dir().join("rooms/starter.tmx")).unwrap();
    let bytes = project.level(None).unwrap().pack(None).unwrap().bytes;
    let mut player = Player::new(&THIRTY);
    player.runner.game.open_packed(&bytes).unwrap();
    walk_to(&mut player, 82);
    player.hold(RIGHT | A, 10);
    walk_to(&mut player, 244);
    player.hold(NONE, 30);
    assert_eq!(player.snapshot().plates, 1, "{:?}", player.snapshot());
    (0..80).for_each(|_| _ = player.frame(NONE, 6));
    player.hold(RIGHT, 75);
    assert!(player.tally().finished, "{:?}", player.snapshot());
    assert_eq!(player.tally().falls, 0);
}
