//! The readers of packed bytes, against the writer's output whole, cut and corrupted.

use warren::game::internals::{Fault, Heading};
use warren::pack::{Adjacency, Error, Outline, Value, WorldMap};
use warren::{Corner, Gradient, Rules, Side, Tile, point, rect, vector};

use super::*;

const HEADER: usize = 14;

fn stored(name: &str) -> Vec<u8> {
    fs::read(fixture(name)).unwrap()
}

fn every_map() -> [Vec<u8>; 3] {
    ["room-1.wwr", "map-1.wwr", "map-2.wwr"].map(stored)
}

#[test]
fn a_plain_map_of_version_1_reads_as_it_always_has_and_as_it_does_when_packed_again() {
    let old = stored("map-1.wwr");
    check_first_fixture(&old);
    check_first_fixture(&pack(&fixture("map-1.tmx")).unwrap());
    let map = Map::open(&old).unwrap();
    let door = map.objects().next().unwrap();
    assert_eq!(
        (door.id, door.visible, door.tags.iter().count()),
        ("", true, 0)
    );
    assert!(map.walls().unwrap().info(1).is_none() && map.object_layers().next().is_none());
}

#[test]
fn a_map_and_a_world_of_version_2_pack_and_read_as_they_always_have() {
    let (map, world) = (stored("map-2.wwr"), stored("world-2.wwr"));
    assert!(pack(&fixture("map-2.tmx")).unwrap() == map);
    let project = Project::read(&fixture("world-2.world")).unwrap();
    assert!(project.pack_world(&Options::default()).unwrap().bytes == world);

    let map = Map::open(&map).unwrap();
    let walls = map.walls().unwrap();
    let expected = [
        solid_box([1, 2, 3, 4]),
        Shape::OneWayBox {
            side: Side::Left,
            left: 4,
            top: 3,
            right: 2,
            bottom: 1,
        },
        Shape::GentleSlope {
            corner: Corner::TopRight,
            gradient: Gradient::OneInFour,
            piece: 2,
        },
        Shape::OneWaySlope {
            corner: Corner::BottomLeft,
            gradient: Gradient::OneInTwo,
            piece: 1,
        },
        Shape::Empty,
        Shape::Solid,
    ];
    assert_eq!(shapes(&walls), expected);
    let vine = walls.info(walls.number_in(Cell::new(4, 0))).unwrap();
    assert!(vine.tags.iter().eq(["vine", "ladder"]));
    assert!(
        vine.properties
            .items("speeds")
            .eq([Value::Null, Value::Int(2)])
    );
    let door = map.objects().next().unwrap();
    assert_eq!(
        (door.id, door.visible, door.outline),
        ("7", false, Outline::Capsule)
    );
    assert_eq!(
        door.properties.get("to"),
        Some(Value::Text("map-1.tmx#path"))
    );

    let world = WorldMap::open(&world).unwrap();
    let level = world.find("map-2").unwrap();
    assert_eq!((level.index, level.position.to_tuple()), (1, (64, -8)));
    assert!(level.neighbours().eq([(0, Adjacency::Side(Side::Left))]));
    let door = level.open().unwrap().objects().next().unwrap();
    assert_eq!(
        door.properties.get("to"),
        Some(Value::LevelLink {
            level: 0,
            object: Some(1)
        })
    );
}

#[test]
fn every_cut_and_every_flipped_bit_of_a_world_is_noticed() {
    let bytes = stored("world-2.wwr");
    for length in 0..bytes.len() {
        assert_eq!(
            WorldMap::open(&bytes[..length]).err(),
            Some(Error::Truncated)
        );
    }
    for bit in 0..8 * bytes.len() {
        let mut changed = bytes.clone();
        changed[bit / 8] ^= 1 << (bit % 8);
        let opens = |world: WorldMap<'_>| world.levels().all(|level| level.open().is_ok());
        assert!(!WorldMap::open(&changed).is_ok_and(opens), "bit {bit}");
    }
}

#[test]
fn a_corrupt_world_with_a_good_checksum_is_refused_or_usable() {
    let (bytes, mut random) = (stored("world-2.wwr"), fastrand::Rng::with_seed(3));
    let (directory, maps) = bytes.split_at(HEADER + usize::from(bytes[6]));
    let mut accepted = 0;
    for _ in 0..20_000 {
        let bytes = [&corrupt(directory, &mut random), maps].concat();
        let Ok(world) = WorldMap::open(&bytes) else {
            continue;
        };
        accepted += 1;
        for level in world.levels() {
            assert!(
                level
                    .neighbours()
                    .all(|(index, _)| world.level(index).is_some())
            );
            if let Some((next, shift)) = world.crossing(&level, point(70, 0)) {
                assert!(next.bounds.contains(point(70, 0) + shift));
            }
        }
    }
    assert!(accepted > 1000, "{accepted}");
}

fn check_first_fixture(bytes: &[u8]) {
    let map = Map::open(bytes).unwrap();
    assert_eq!(
        map.properties().get("Title"),
        Some(Value::Text("Café\nau lait"))
    );
    let walls = map.layer("walls").unwrap();
    assert_eq!(
        (walls.origin, walls.tile_size, walls.columns, walls.rows),
        (point(-16, 0), 16, 4, 3)
    );
    assert_eq!(
        shapes(&walls),
        [
            Shape::Solid,
            Shape::Slope(Corner::TopLeft),
            Shape::Empty,
            Shape::Solid
        ]
    );
    assert_eq!(
        walls.tile_map(&mut [Tile::EMPTY; 2]).err(),
        Some(Error::TableTooShort(4))
    );
    assert_eq!(map.layer("floor").unwrap().table_length(), 1);
    let [door, path] = map.objects().collect::<Vec<_>>()[..] else {
        panic!()
    };
    assert_eq!((door.kind, door.rect), ("door", rect(16, 16, 16, 16)));
    assert_eq!(
        (door.properties.get("leads"), path.outline),
        (Some(Value::Link(1)), Outline::Polygon)
    );
    assert_eq!(
        { Room::EMPTY }.read(bytes).unwrap_err().fault,
        Fault::NotARoom
    );
}

#[test]
fn every_truncation_is_refused() {
    for bytes in every_map() {
        for length in 0..bytes.len() {
            let (cut, mut room) = (&bytes[..length], Room::EMPTY);
            assert_eq!(Map::open(cut).err(), Some(Error::Truncated));
            assert_eq!(room.read(cut), Err(Error::Truncated.into()));
            assert_eq!(Heading::read(cut), Err(Error::Truncated.into()));
        }
        assert_eq!(
            Map::open(&[&bytes[..], &[0]].concat()).err(),
            Some(Error::Damaged)
        );
    }
}

#[test]
fn every_flipped_bit_is_noticed() {
    for bytes in every_map() {
        for bit in 0..8 * bytes.len() {
            let mut changed = bytes.clone();
            changed[bit / 8] ^= 1 << (bit % 8);
            assert!(Map::open(&changed).is_err(), "bit {bit}");
        }
    }
}

#[test]
fn a_later_version_says_so() {
    let mut bytes = stored("map-2.wwr");
    bytes[4] = 3;
    assert_eq!(
        Map::open(&bytes).unwrap_err().to_string(),
        "packed as version 3, not 1 or 2"
    );
}

/// Changes a few bytes, then mends the header so that only the reader's own checks stand.
fn corrupt(bytes: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
    let mut body = bytes[HEADER..].to_vec();
    for _ in 0..random.usize(1..4) {
        let at = random.usize(..body.len());
        match random.u8(..8) {
            0 => drop(body.remove(at)),
            1 => body.insert(at, random.u8(..)),
            2..5 => body[at] = random.choice([0, 1, 0x7f, 0x80, 0xff]).unwrap(),
            _ => body[at] = random.u8(..),
        }
    }
    let checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&body);
    [
        &bytes[..6],
        &(body.len() as u32).to_le_bytes(),
        &checksum.to_le_bytes(),
        &body,
    ]
    .concat()
}

#[test]
fn a_corrupt_room_with_a_good_checksum_is_refused_or_sane() {
    let (bytes, mut random) = (stored("room-1.wwr"), fastrand::Rng::with_seed(1));
    let (mut room, mut accepted) = (Room::EMPTY, 0);
    for _ in 0..50_000 {
        if let Err(error) = room.read(&corrupt(&bytes, &mut random)) {
            assert!(error.to_string().len() <= 40, "{error}");
            assert_eq!(room, Room::EMPTY);
            continue;
        }
        accepted += 1;
        let spots = room
            .balls
            .iter()
            .chain(&room.beetles)
            .chain(&room.plates)
            .chain(&room.levers);
        for spot in spots.chain([&room.start, &room.exit]).chain(&room.coin) {
            assert!((0..=380).contains(&spot.x) && (0..=220).contains(&spot.y));
        }
        for mover in &room.movers {
            assert!(mover.area.origin.x.abs().max(mover.area.origin.y.abs()) < 2000);
            assert!(mover.area.width() >= 4 && mover.area.height() <= 800);
            assert!(mover.travel >= 1 && (0..=2 * mover.travel).contains(&mover.start));
            assert!(
                mover.drive.degrees.abs() >= 10 && mover.drive.plates >> room.plates.len() == 0
            );
        }
    }
    assert!(accepted > 1000, "{accepted}");
}

#[test]
fn a_corrupt_map_with_a_good_checksum_is_refused_or_usable() {
    let ([_, maps @ ..], mut random) = (every_map(), fastrand::Rng::with_seed(2));
    let mut accepted = 0;
    for bytes in maps.iter().cycle().take(50_000) {
        let bytes = corrupt(bytes, &mut random);
        let Ok(map) = Map::open(&bytes) else { continue };
        accepted += 1;
        for layer in map.layers() {
            assert_eq!(ids(&layer).len(), layer.columns * layer.rows);
            let mut table = [Tile::EMPTY; 16];
            let tiles = layer.tile_map(&mut table).unwrap();
            let end = tiles
                .sweep(rect(20, 20, 4, 4), vector(-90, 0), Rules::DEFAULT)
                .position;
            assert!(end.x <= 20.into());
        }
        for (_, value) in map.objects().flat_map(|object| object.properties.iter()) {
            assert!(!matches!(value, Value::Link(to) if map.objects().nth(to).is_none()));
        }
    }
    assert!(accepted > 1000, "{accepted}");
}
