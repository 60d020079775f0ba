//! The game's own pictures and music with rooms that take a second to finish: walk right. Those
//! with an even number have their coin on the way, and each has thorns to the left.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use warren::game::internals::{Archive, CHAPTER_ORDER, Room, RoomInput};
use warren_replay::Replay;

/// Five chapters of six, from `r0` to `r29`.
pub static THIRTY: LazyLock<Vec<u8>> =
    LazyLock::new(|| assets(&(0..30).map(|room| (room / 6 + 1, room)).collect::<Vec<_>>()));
/// Six chapters of six, from `r0` to `r35`, and their side burrows, from `r36` to `r53`.
pub static FIFTY_FOUR: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let path = (0..36).map(|room| (room / 6, (room % 6 + 1).to_string()));
    let side_burrows = (0..18).map(|room| (room / 3, ["a", "b", "c"][room % 3].into()));
    let rooms = path.chain(side_burrows).enumerate();
    let rooms = rooms.map(|(number, (floor, place))| (CHAPTER_ORDER[floor].into(), place, number));
    assets_of(rooms)
});
/// `r0` and `r1` in the first chapter, and `r2` in the last.
pub static THREE: LazyLock<Vec<u8>> = LazyLock::new(|| assets(&[(1, 0), (1, 1), (5, 2)]));
/// The game as it ships.
pub static REAL: LazyLock<Vec<u8>> =
    LazyLock::new(|| warren_assets::build(&warren_assets::source_dir()).unwrap());

/// Assets whose campaign is these rooms, each a chapter and a number.
pub fn assets(rooms: &[(usize, usize)]) -> Vec<u8> {
    let rooms = (1..).zip(rooms);
    assets_of(rooms.map(|(place, &(chapter, number))| (chapter, format!("{place}"), number)))
}

/// Each room is a chapter, the middle part of its file's name, and a number.
fn assets_of(rooms: impl Iterator<Item = (usize, String, usize)>) -> Vec<u8> {
    let source = tempfile::tempdir().unwrap();
    copy(&warren_assets::source_dir(), source.path());
    for (chapter, place, number) in rooms {
        let name = format!("rooms/{chapter}-{place}-r{number}.tmx");
        fs::write(source.path().join(name), room(chapter, number)).unwrap();
    }
    warren_assets::build(source.path()).unwrap()
}

/// The rooms of the game as it ships.
pub fn real_rooms() -> Vec<Room> {
    let packed = Archive::new(&REAL).unwrap().under("rooms/");
    let read = |(_, bytes)| {
        let mut room = Room::EMPTY;
        room.read(bytes).unwrap();
        room
    };
    packed.map(read).collect()
}

/// The inputs of a room's `plain`, `coin` or `buttons` replay.
pub fn solution(id: &str, route: &str) -> Vec<RoomInput> {
    let name = format!("tests/replays/rooms/{id}.{route}.replay");
    let replay = Replay::load(Path::new(env!("CARGO_MANIFEST_DIR")).join(name)).unwrap();
    let inputs = replay.inputs().map(|input| RoomInput {
        buttons: input.buttons,
        crank: input.crank,
    });
    inputs.collect()
}

/// A packed room, as a player might have made it.
pub fn packed(number: usize) -> &'static [u8] {
    Archive::new(&THIRTY)
        .unwrap()
        .under("rooms/")
        .nth(number)
        .unwrap()
        .1
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (path, target) = (entry.path(), to.join(entry.file_name()));
        if path.is_dir() {
            copy(&path, &target);
        } else if path.extension().is_none_or(|kind| kind != "tmx") {
            fs::copy(path, target).unwrap();
        }
    }
}

fn room(chapter: usize, number: usize) -> String {
    let tile = |at: usize| match (at % 20, at / 20) {
        (0 | 19, _) | (_, 0 | 10 | 11) => "1",
        (1, 9) => "9",
        _ => "0",
    };
    let tiles = (0..240).map(tile).collect::<Vec<_>>().join(",");
    let coin_y = if number.is_multiple_of(2) { 180 } else { 40 };
    format!(
        r#"<map version="1.8" orientation="orthogonal" width="20" height="12" tilewidth="20" tileheight="20">
 <properties>
  <property name="warren_room" type="int" value="1"/>
  <property name="chapter" type="int" value="{chapter}"/>
  <property name="id" value="r{number}"/>
  <property name="name" value="Corridor {number}"/>
 </properties>
 <tileset firstgid="1" source="warren.tsx"/>
 <layer id="1" name="terrain" width="20" height="12"><data encoding="csv">{tiles}</data></layer>
 <objectgroup id="2" name="things">
  <object id="1" type="start" x="60" y="180" width="20" height="20"/>
  <object id="2" type="coin" x="100" y="{coin_y}" width="20" height="20"/>
  <object id="3" type="exit" x="140" y="180" width="20" height="20"/>
  <object id="4" type="mover" x="300" y="160" width="40" height="20"/>
 </objectgroup>
</map>"#
    )
}
