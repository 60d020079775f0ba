//! The readers of packed bytes, against the writer's output whole, cut and corrupted.

use warren::game::internals::{Fault, Heading};
use warren::pack::{Error, Outline, Value};
use warren::{Corner, Rules, Tile, point, rect, vector};

use super::*;

const HEADER: usize = 14;

fn both() -> [Vec<u8>; 2] {
    ["room-1.wwr", "map-1.wwr"].map(|name| fs::read(fixture(name)).unwrap())
}

#[test]
fn a_plain_map_of_version_1_packs_and_reads_as_it_always_has() {
    let [_, bytes] = both();
    assert_eq!(pack(&fixture("map-1.tmx")).unwrap(), bytes);
    let map = Map::open(&bytes).unwrap();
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
        { Room::EMPTY }.read(&bytes).unwrap_err().fault,
        Fault::NotARoom
    );
}

#[test]
fn every_truncation_is_refused() {
    for bytes in both() {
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
    for bytes in both() {
        for bit in 0..8 * bytes.len() {
            let mut changed = bytes.clone();
            changed[bit / 8] ^= 1 << (bit % 8);
            assert!(Map::open(&changed).is_err(), "bit {bit}");
        }
    }
}

#[test]
fn a_later_version_says_so() {
    let [mut bytes, _] = both();
    bytes[4] = 2;
    assert_eq!(
        Map::open(&bytes).unwrap_err().to_string(),
        "packed as version 2, not 1"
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
    let ([bytes, _], mut random) = (both(), fastrand::Rng::with_seed(1));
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
    let ([_, bytes], mut random) = (both(), fastrand::Rng::with_seed(2));
    let mut accepted = 0;
    for _ in 0..50_000 {
        let bytes = corrupt(&bytes, &mut random);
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
