//! The save files, put through everything that can befall them.

use std::fs;
use std::path::Path;

use warren::game::internals::{Key, Options, Progress, RECORDS, Record, Saves, Totals, Trouble};
use warren::game::{Buttons, SystemEvent};

use crate::campaign::REAL;
use crate::disk::Disk;
use crate::player::Player;

pub const A: &str = "save-a.bin";
pub const B: &str = "save-b.bin";
const VERSION_1: &[u8] = include_bytes!("fixtures/save-v1.bin");

fn boot(disk: &mut Disk) -> (Saves, Option<Trouble>) {
    let mut saves = Saves::EMPTY;
    let trouble = saves.load(disk);
    (saves, trouble)
}

fn key(room: usize) -> Key {
    Key::of_campaign(&format!("room-{room}"))
}

fn finish(saves: &mut Saves, room: usize) {
    let record = Record {
        best: Some(500 + room as u32),
        coin: room % 2 == 1,
        skipped: false,
    };
    saves.progress.improve(key(room), record);
    saves.progress.totals.steps += 1000;
}

/// A disk on which `rooms` rooms were finished and saved one by one, and the progress at each.
fn played(rooms: usize) -> (Disk, Vec<Progress>) {
    let mut disk = Disk::default();
    let (mut saves, _) = boot(&mut disk);
    let mut history = vec![saves.progress.clone()];
    for room in 0..rooms {
        finish(&mut saves, room);
        assert_eq!(saves.store(&mut disk), None);
        history.push(saves.progress.clone());
    }
    (disk, history)
}

/// A file as a later version might write it: the same preface, then anything at any length.
pub fn from_a_later_version() -> Vec<u8> {
    let mut bytes = b"WWSV\x03\x00".to_vec();
    let sum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&bytes);
    bytes.extend(sum.to_le_bytes());
    bytes.resize(10_000, 7);
    bytes
}

#[test]
fn an_empty_folder_is_a_new_player_and_no_trouble() {
    let (saves, trouble) = boot(&mut Disk::default());
    assert_eq!((saves.progress, trouble), (Progress::NEW, None));
}

#[test]
fn the_latest_save_is_the_one_loaded() {
    for rooms in 1..6 {
        let (mut disk, history) = played(rooms);
        let (saves, trouble) = boot(&mut disk);
        assert_eq!((&saves.progress, trouble), (&history[rooms], None));
    }
}

/// Boots, finishes a room and saves, with the power cut after each number of operations in turn.
/// Checks the next boot, and returns the disks that the cuts left.
fn cut_everywhere(disk: &Disk, room: usize) -> Vec<Disk> {
    let (mut whole, _) = boot(&mut disk.clone());
    let old = whole.progress.clone();
    finish(&mut whole, room);
    let mut left = Vec::new();
    for operations in 0.. {
        let mut disk = Disk {
            power: Some(operations),
            writes: 0,
            ..disk.clone()
        };
        let (mut saves, _) = boot(&mut disk);
        finish(&mut saves, room);
        saves.store(&mut disk);
        disk.power = None;
        let found = boot(&mut disk).0.progress;
        if disk.writes == 1 {
            assert_eq!(found, whole.progress);
            break;
        }
        assert!(
            found == old || found == whole.progress,
            "cut after {operations}: {found:?}"
        );
        left.push(disk);
    }
    assert!(left.len() > 30, "the cuts must fall inside the write");
    left
}

#[test]
fn power_cut_at_any_operation_or_byte_leaves_the_old_or_the_new_even_twice_running() {
    for rooms in 0..4 {
        for disk in cut_everywhere(&played(rooms).0, 10) {
            cut_everywhere(&disk, 11);
        }
    }
}

#[test]
fn any_flipped_bit_falls_back_to_the_save_before_and_says_so() {
    let (disk, history) = played(2);
    for bit in 0..disk.files[B].len() * 8 {
        let mut disk = disk.clone();
        disk.files.get_mut(B).unwrap()[bit / 8] ^= 1 << (bit % 8);
        let (saves, trouble) = boot(&mut disk);
        assert_eq!(
            (&saves.progress, trouble),
            (&history[1], Some(Trouble::FellBack))
        );
    }
}

#[test]
fn the_next_save_replaces_the_damaged_file_and_spares_the_good_one() {
    let (mut disk, _) = played(2);
    disk.files.insert(B.into(), b"scribble".into());
    let good = disk.files[A].clone();
    assert_eq!(boot(&mut disk).0.store(&mut disk), None);
    assert_eq!(disk.files[A], good);
    assert_eq!(boot(&mut disk).1, None);
}

#[test]
fn two_damaged_files_start_afresh_and_say_so() {
    let (mut disk, _) = played(2);
    disk.files.values_mut().for_each(|bytes| bytes.truncate(20));
    let (saves, trouble) = boot(&mut disk);
    assert_eq!(
        (saves.progress, trouble),
        (Progress::NEW, Some(Trouble::Lost))
    );
}

#[test]
fn nothing_is_written_beside_a_save_from_a_later_version() {
    for name in [A, B] {
        let (mut disk, _) = played(2);
        disk.files.insert(name.into(), from_a_later_version());
        let before = disk.files.clone();
        let (mut saves, trouble) = boot(&mut disk);
        assert_eq!(trouble, Some(Trouble::Newer));
        for room in 5..8 {
            finish(&mut saves, room);
            assert_eq!(saves.store(&mut disk), None, "it is said once");
        }
        assert_eq!(disk.files, before);
    }
}

#[test]
fn an_unreadable_save_is_left_alone_then_joined_with_what_was_played_meanwhile() {
    for names in [&[A][..], &[B], &[A, B]] {
        let (mut disk, _) = played(4);
        let before = disk.files.clone();
        disk.unreadable = names.iter().map(|name| name.to_string()).collect();
        let (mut saves, trouble) = boot(&mut disk);
        assert_eq!(trouble, Some(Trouble::Unreadable));
        finish(&mut saves, 9);
        saves.progress.options.slow = true;
        saves.store(&mut disk);
        assert_eq!(disk.files, before);

        disk.unreadable.clear();
        assert_eq!(saves.store(&mut disk), None);
        let progress = boot(&mut disk).0.progress;
        assert!(
            [0, 1, 2, 3, 9]
                .iter()
                .all(|&room| progress.record(key(room)).passed())
        );
        assert_eq!(progress.totals.steps, 5000);
        assert!(progress.options.slow);
    }
}

#[test]
fn a_full_disk_is_reported_once_harms_nothing_and_is_caught_up_with() {
    let (mut disk, history) = played(3);
    let (mut saves, _) = boot(&mut disk);
    disk.full = true;
    finish(&mut saves, 3);
    assert_eq!(saves.store(&mut disk), Some(Trouble::Unwritten));
    assert_eq!(saves.store(&mut disk), None);
    assert_eq!(boot(&mut disk).0.progress, history[3]);

    disk.full = false;
    assert_eq!(saves.store(&mut disk), None);
    assert_eq!(boot(&mut disk).0.progress, saves.progress);
    disk.full = true;
    assert_eq!(saves.store(&mut disk), Some(Trouble::Unwritten));
}

#[test]
fn the_largest_save_fits_and_players_rooms_never_crowd_out_the_campaign() {
    let mut disk = Disk::default();
    let (mut saves, _) = boot(&mut disk);
    let longest = Record {
        best: Some(u32::MAX),
        coin: true,
        skipped: true,
    };
    saves.progress.totals = Totals {
        steps: u32::MAX,
        falls: u32::MAX,
        degrees: u32::MAX,
    };
    saves.progress.thirty_room_race = Some(u32::MAX);
    saves.progress.kept_open = Some(key(0));
    saves.progress.improve(key(0), longest);
    for own in 0..2 * RECORDS {
        saves
            .progress
            .improve(Key::of_own(&own.to_le_bytes()), longest);
    }
    saves.progress.improve(key(1), longest);
    assert_eq!(saves.store(&mut disk), None);
    let progress = boot(&mut disk).0.progress;
    assert_eq!(progress, saves.progress);
    assert_eq!(
        [progress.record(key(0)), progress.record(key(1))],
        [longest; 2]
    );
    assert_eq!(
        progress.record(Key::of_own(&(2 * RECORDS - 1).to_le_bytes())),
        longest
    );
}

#[test]
fn a_version_1_save_still_loads() {
    let mut disk = Disk::default();
    disk.files.insert(A.into(), VERSION_1.into());
    let (Saves { progress, .. }, trouble) = boot(&mut disk);
    assert_eq!(trouble, None);
    let options = Options {
        music: 2,
        effects: 5,
        reversed: true,
        gearing: 6,
        slow: false,
        harmless: true,
    };
    assert_eq!(progress.options, options);
    assert_eq!(
        progress.totals,
        Totals {
            steps: 90_000,
            falls: 17,
            degrees: 123_456
        }
    );
    assert_eq!(progress.thirty_room_race, Some(45_000));
    assert_eq!(progress.kept_open, None);
    let record = |id| progress.record(Key::of_campaign(id));
    assert_eq!(
        record("first"),
        Record {
            best: Some(321),
            coin: true,
            skipped: false
        }
    );
    assert_eq!(
        record("second"),
        Record {
            best: None,
            coin: false,
            skipped: true
        }
    );
    assert_eq!(record("third"), Record::default());
}

/// The first release wrote this save as it played its whole campaign, and listed each room's best.
#[test]
fn a_finished_game_from_the_first_release_keeps_the_record_of_every_room() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/game/fixtures");
    let mut disk = Disk::default();
    let save = fs::read(fixtures.join("finished-v1.bin")).unwrap();
    disk.files.insert(A.into(), save);
    let mut player = Player::with(&REAL, disk);
    let status = player.status();
    assert_eq!((status.finished, status.coins), (30, 30));

    // Leaving a room part-way writes the save again, in today's format.
    player.runner.open("first-turn").unwrap();
    player.hold(Buttons::RIGHT, 20);
    player.event(SystemEvent::Terminate);
    let player = player.reboot(&REAL);
    let bests = fs::read_to_string(fixtures.join("finished-v1.txt")).unwrap();
    assert_eq!(bests.lines().count(), 30);
    for (id, best) in bests.lines().map(|line| line.split_once(' ').unwrap()) {
        let record = player.record(id);
        assert_eq!(
            (record.best, record.coin),
            (best.parse().ok(), true),
            "{id}"
        );
    }
}

#[test]
fn serial_numbers_may_wrap() {
    // The fixture's serial number is the largest there is.
    let mut disk = Disk::default();
    disk.files.insert(A.into(), VERSION_1.into());
    let (mut saves, _) = boot(&mut disk);
    saves.progress.options.music = 0;
    saves.store(&mut disk);
    assert_eq!(boot(&mut disk).0.progress.options.music, 0);
}
