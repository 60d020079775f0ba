//! Each screen against a picture that has been looked at. To change one, delete it and run the
//! tests: they write the new picture and fail once, so that it is looked at too.

use std::fs;
use std::path::{Path, PathBuf};

use warren::game::{FRAME_BYTES, Frame, HEIGHT, WIDTH, internals};
use warren_assets::Picture;
use warren_replay::{is_white, png};

use crate::campaign::{FIFTY_FOUR, THIRTY};
use crate::menus::with_own_rooms;
use crate::player::*;

/// Writes a frame where it can be looked at.
pub fn keep(name: &str, frame: &Frame) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
    fs::write(&path, png(frame, 1).unwrap()).unwrap();
    path
}

fn same(path: &Path, frame: &Frame, rows: usize) -> bool {
    let picture = Picture::read(path).unwrap();
    (0..rows).all(|y| (0..WIDTH).all(|x| picture.white(x, y) == Some(is_white(frame, x, y))))
}

pub fn complaint(name: &str, frame: &Frame) -> Option<String> {
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/game/pictures/{name}.png"));
    if !path.exists() {
        fs::copy(keep(name, frame), &path).unwrap();
        return Some(format!("{} is new: look at it", path.display()));
    }
    let changed = || format!("{} is now {}", path.display(), keep(name, frame).display());
    (!same(&path, frame, HEIGHT)).then(changed)
}

#[test]
fn every_screen_looks_as_it_did() {
    // Fifteen rooms in, with one of them skipped. The times are set here, not left to the rules.
    let (mut saves, mut disk) = (internals::Saves::EMPTY, crate::disk::Disk::default());
    saves.load(&mut disk);
    for room in 0..15 {
        let best = (room != 8).then_some(615 + 333 * room);
        let record = internals::Record {
            best,
            coin: room % 3 < 2 && room != 8,
            skipped: room == 8,
        };
        saves
            .progress
            .improve(internals::Key::of_campaign(&format!("r{room}")), record);
    }
    saves.progress.totals = internals::Totals {
        steps: 151_200,
        falls: 48,
        degrees: 321_000,
    };
    saves.progress.options.harmless = true;
    saves.store(&mut disk);

    let runner = &mut Player::with(&FIFTY_FOUR, disk).runner;
    let mut complaints = Vec::new();
    internals::for_each_screen(&mut runner.game, &mut runner.storage, |name, game| {
        let mut frame = [0; FRAME_BYTES];
        game.draw(&mut frame);
        // The rooms' own pictures have tests of their own, so those under panels are only kept.
        if name.starts_with("room-") {
            keep(name, &frame);
        } else {
            complaints.extend(complaint(name, &frame));
        }
    });
    let mut player = Player::new(&THIRTY);
    player.runner.open("r29").unwrap();
    player.finish("r29");
    let mut player = player.reboot(&THIRTY);
    player.tap(&[RIGHT]);
    complaints.extend(complaint("title-after-ending", player.runner.display()));
    let mut player = with_own_rooms();
    complaints.extend(complaint("my-rooms-listed", player.runner.display()));
    player.runner.game.show_message(Some(
        "mine.tmx: object 4 at 200, 140: the ball is inside a wall",
    ));
    player.tap(&[DOWN]);
    complaints.extend(complaint("message", player.runner.display()));
    assert!(complaints.is_empty(), "{complaints:#?}");
}

#[test]
fn the_launch_image_is_the_title_before_its_menu_appears() {
    let mut player = Player::new(&THIRTY);
    player.frame(NONE, 0);
    let path = warren_assets::source_dir().join("launcher/launchImage.png");
    assert!(same(&path, player.runner.display(), 214));
}
