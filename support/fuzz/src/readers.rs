//! A harness for each stored format. What is read without an error is then used as the game or the
//! tools would use it, and an error is put into words.

use std::fs;
use std::hint::black_box;
use std::path::Path;

use crc::{CRC_32_ISO_HDLC, Crc};
use warren::game::internals::{self, Archive, RoomSet};
use warren::game::{Buttons, FRAME_BYTES, Input, SystemEvent};
use warren::pack::{Map, WorldMap};
use warren::{Cell, Fixed, Tile, centre};
use warren_levels::{Options, Project};
use warren_replay::{MemoryStorage, Replay, Runner};

use crate::game::EMBEDDED;
use crate::trace;

const HEADER: usize = 14;
static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// Puts the campaign's packed rooms into the corpus, each alone and as a set.
pub fn seed_with_campaign() {
    for (name, bytes) in Archive::new(EMBEDDED.assets).unwrap().under("rooms/") {
        fs::write(Path::new("corpus").join(name), bytes).unwrap();
        let (version, length) = (RoomSet::VERSION, bytes.len() as u32);
        let (version, length) = (version.to_le_bytes(), length.to_le_bytes());
        let set = [
            &RoomSet::MAGIC[..],
            &version,
            b"\x03Set\x01",
            &length,
            bytes,
        ];
        fs::write(format!("corpus/set-{name}"), set.concat()).unwrap();
    }
}

/// A packed room, set, map or world. Its lengths and checksums are repaired, and what stood in
/// their place decides how it is played.
pub fn packed(bytes: &[u8]) {
    try_packed(bytes, 0);
    if let Some(header) = bytes.get(..HEADER) {
        // A world's directory and each of its maps start with a header of their own.
        let is_world = bytes.starts_with(b"WWRW");
        let starts =
            (HEADER..bytes.len()).filter(|&at| is_world && bytes[at..].starts_with(b"WWRM"));
        let starts: Vec<usize> = [0].into_iter().chain(starts).chain([bytes.len()]).collect();
        let parts = starts
            .windows(2)
            .map(|part| repaired(&bytes[part[0]..part[1]]));
        try_packed(&parts.collect::<Vec<_>>().concat(), CRC.checksum(header));
    }
}

/// The same header and body, with the body's length and checksum.
fn repaired(part: &[u8]) -> Vec<u8> {
    let Some((header, body)) = part.split_at_checked(HEADER) else {
        return part.into();
    };
    let length = (body.len() as u32).to_le_bytes();
    [
        &header[..6],
        &length,
        &CRC.checksum(body).to_le_bytes(),
        body,
    ]
    .concat()
}

fn try_packed(bytes: &[u8], seed: u32) {
    if let Some(map) = worded(Map::open(bytes)) {
        visit(map);
    } else if let Some(world) = worded(WorldMap::open(bytes)) {
        visit_world(world);
    } else if let Some(set) = worded(RoomSet::read(bytes)).filter(|set| set.name.is_some()) {
        assert!((1..=RoomSet::MOST_ROOMS).contains(&set.rooms().count()));
    } else {
        return;
    }
    let mut runner = start(MemoryStorage::default());
    runner.game.add_room("own.wwr", Some(bytes));
    if worded(runner.game.open_packed(bytes)).is_some() {
        play(&mut runner, seed);
    }
}

fn visit_world(world: WorldMap<'_>) {
    for level in world.levels() {
        assert!(
            level
                .neighbours()
                .all(|(index, _)| world.level(index).is_some())
        );
        let beyond = centre(level.bounds) + level.bounds.size.to_vector();
        black_box((world.find(level.name), world.crossing(&level, beyond)));
        worded(level.open()).inspect(|&map| visit(map));
    }
}

fn visit(map: Map<'_>) {
    black_box((map.properties().iter().count(), map.tilesets().count()));
    for layer in map.layers() {
        let number = layer.number_in(Cell::new(1, 1));
        black_box((layer.tile(number), layer.picture(number)));
        black_box(
            layer
                .info(number)
                .map(|info| (info.tags.iter().count(), info.properties.get("a"))),
        );
        let mut table = vec![Tile::EMPTY; layer.table_length()];
        black_box(layer.tile_map(&mut table).unwrap().rows());
        worded(layer.tile_map_with_flags(&mut table, &[("ladder", 1)]));
    }
    for object in map.objects() {
        black_box((
            object.points().count(),
            object.properties.iter().count(),
            object.tags.iter().count(),
        ));
    }
    black_box(
        map.object_layers()
            .map(|layer| layer.properties.iter().count())
            .max(),
    );
}

/// A save, as it is in one file and with its checksums repaired in the other.
pub fn save(bytes: &[u8]) {
    let sealed = |part: &[u8]| {
        let body = &part[..part.len().saturating_sub(4)];
        [body, &CRC.checksum(body).to_le_bytes()].concat()
    };
    let (preface, body) = bytes.split_at(bytes.len().min(10));
    let repaired = [sealed(preface), sealed(body)].concat();
    let mut storage = MemoryStorage::default();
    storage.files.insert("save-a.bin".into(), bytes.into());
    storage.files.insert("save-b.bin".into(), repaired);
    let mut runner = start(storage);
    black_box(runner.game.status());
    if !is_sampled(bytes, 8) {
        return;
    }
    let seed = CRC.checksum(bytes);
    // Drawing every page is slow, so each input draws about one in eight of them.
    let mut pages = seed..;
    internals::for_each_screen(&mut runner.game, &mut runner.storage, |_, game| {
        if pages.next().is_some_and(|page| page.is_multiple_of(8)) {
            game.draw(&mut [0; FRAME_BYTES]);
        }
    });
    if seed.is_multiple_of(2) {
        runner.open("first-turn").unwrap();
    }
    play(&mut runner, seed);
    runner.handle(SystemEvent::Terminate);
}

/// A replay, which must read the same once written out again. Its first steps are played.
pub fn replay(bytes: &[u8]) {
    let Some(replay) = worded(Replay::parse("fuzz", bytes)) else {
        return;
    };
    black_box(replay.frames());
    let again = Replay::parse("again", replay.to_string().as_bytes());
    assert_eq!(again.unwrap(), replay);
    if is_sampled(bytes, 8)
        && let Some(mut runner) = worded(Runner::before(EMBEDDED.assets, &replay))
    {
        replay.steps().take(60).for_each(|step| runner.step(step));
    }
}

/// A file of collision cases.
pub fn cases(bytes: &[u8]) {
    for (_, case) in worded(trace::case::load(as_file(bytes))).unwrap_or_default() {
        black_box(case.end());
        if is_sampled(bytes, 256) {
            worded(trace::picture::png(&case));
        }
    }
}

/// A map, world or project of either editor. What packs must open.
pub fn level(bytes: &[u8]) {
    let Some(project) = worded(Project::read(as_file(bytes))) else {
        return;
    };
    black_box((project.to_string(), project.summary()));
    for level in project.levels() {
        if let Some(packed) = worded(level.pack(None)) {
            black_box(packed.to_string());
            visit(Map::open(&packed.bytes).unwrap());
        }
        if is_sampled(bytes, 256) {
            worded(level.to_png());
        }
    }
    if let Some(packed) = worded(project.pack_world(&Options::default())) {
        black_box(packed.warnings.iter().map(ToString::to_string).max());
        let world = WorldMap::open(&packed.bytes).unwrap();
        assert!(world.levels().all(|level| level.open().is_ok()));
        visit_world(world);
        if is_sampled(bytes, 256) {
            worded(project.world_to_png(Some(&packed)));
        }
    }
}

fn start<'a>(storage: MemoryStorage) -> Runner<'a> {
    Runner::start(EMBEDDED.assets, 0, storage).unwrap()
}

/// Three seconds of random input, drawn whenever the input changes.
fn play(runner: &mut Runner<'_>, seed: u32) {
    runner.handle(SystemEvent::XRay(seed.is_multiple_of(4)));
    for turn in 0..10 {
        let [buttons, crank, ..] = CRC.checksum(&(seed ^ turn).to_le_bytes()).to_le_bytes();
        let crank = Fixed::new(crank.cast_signed().into()) / 2;
        let input = Input::new(Buttons::from_bits(buttons), crank);
        for _ in 1..15 {
            runner.game.update(input, &mut runner.storage);
        }
        runner.advance(input);
    }
    black_box(runner.game.status());
}

/// Picks one input in `every` for slow work, and always the same ones.
fn is_sampled(bytes: &[u8], every: u32) -> bool {
    CRC.checksum(bytes).is_multiple_of(every)
}

fn as_file(bytes: &[u8]) -> &'static Path {
    fs::write("input", bytes).unwrap();
    Path::new("input")
}

fn worded<T>(result: Result<T, impl std::fmt::Display>) -> Option<T> {
    let check = |error| assert_ne!(format!("{error:#}"), "");
    result.map_err(check).ok()
}
