//! What the player sees and can do when the save goes wrong.

use warren::game::SystemEvent;

use crate::campaign::THREE;
use crate::disk::Disk;
use crate::player::*;
use crate::saves::{self, from_a_later_version};

fn two_rooms_in() -> Disk {
    let mut player = Player::new(&THREE);
    player.play(2);
    player.runner.storage
}

#[test]
fn each_trouble_at_power_on_has_its_own_notice_which_goes_by_itself() {
    let mut disks = [(); 5].map(|()| two_rooms_in());
    disks[1].files.insert(saves::B.into(), vec![]);
    disks[2].files.values_mut().for_each(Vec::clear);
    disks[3]
        .files
        .insert(saves::B.into(), from_a_later_version());
    disks[4].unreadable.insert(saves::B.into());
    let mut players = disks.map(|disk| Player::with(&THREE, disk));
    assert_eq!(
        players.each_ref().map(|player| player.status().finished),
        [2, 1, 0, 1, 1]
    );
    for (frames, different) in [(1, 5), (310, 1)] {
        players
            .iter_mut()
            .for_each(|player| player.hold(NONE, frames));
        let pictures: std::collections::BTreeSet<_> = players.iter().map(Player::picture).collect();
        assert_eq!(pictures.len(), different);
    }
}

#[test]
fn a_full_disk_is_reported_and_play_goes_on() {
    let [mut full, mut roomy] = [true, false].map(|full| {
        Player::with(
            &THREE,
            Disk {
                full,
                ..Disk::default()
            },
        )
    });
    full.play(2);
    roomy.play(2);
    assert!(full.picture() != roomy.picture());
    assert_eq!(full.status(), roomy.status());
    full.runner.storage.full = false;
    full.event(SystemEvent::Terminate);
    assert_eq!(full.reboot(&THREE).status().finished, 2);
}

#[test]
fn a_whole_game_leaves_a_later_versions_save_as_it_was() {
    let mut disk = Disk::default();
    disk.files.insert(saves::A.into(), from_a_later_version());
    let mut player = Player::with(&THREE, disk.clone());
    player.play(3);
    player.event(SystemEvent::Terminate);
    assert_eq!(player.runner.storage.files, disk.files);
}
