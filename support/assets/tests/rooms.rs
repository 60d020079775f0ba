//! The campaign as the game is given it.

use std::fs;

use warren::game::internals::{Archive, Heading, Room, chapters_before};

#[test]
fn every_campaign_room_is_in_the_archive_in_order_of_play() {
    let source = warren_assets::source_dir();
    let bytes = warren_assets::build(&source).unwrap();
    let mut chapters = Vec::new();
    for (name, packed) in Archive::new(&bytes).unwrap().under("rooms/") {
        let mut room = Room::EMPTY;
        room.read(packed).unwrap();
        let heading = Heading::read(packed).unwrap();
        assert_eq!((heading.id, heading.name), (&*room.id, &*room.name));
        chapters.push((name.starts_with("side-"), chapters_before(heading.chapter)));
    }
    let files = fs::read_dir(source.join("rooms")).unwrap();
    let numbered = |name: String| name.starts_with(char::is_numeric) && name.ends_with(".tmx");
    let files =
        files.filter(|file| numbered(file.as_ref().unwrap().file_name().into_string().unwrap()));
    assert_eq!(chapters.len(), files.count());
    assert!(chapters[0] == (false, 0) && chapters.is_sorted());
}
