//! The costliest rooms that we could build within the limits of the room format. No frame of any of
//! them may be over the budget, whether winding, jammed, tipping, showing the works, rewinding
//! or coming back from the system menu.

use fastrand::Rng;
use warren_emulator::LOAD_ADDRESSES;
use warren_standin::Files;

use crate::budgets::assert_within;
use crate::files::to_my_rooms;
use crate::room_source::RoomSource;
use crate::{MOST_STACK, RIG, expect, replay};

/// A room drawn in letters, down to its floor.
fn sketch(name: &str, view: &'static str, rows: &[&str]) -> RoomSource {
    let mut room = RoomSource::new(name, view);
    for (row, text) in (11 - rows.len()..).zip(rows) {
        for (column, letter) in text.chars().enumerate() {
            let classes = ["start", "ball", "beetle", "plate", "kicker", "bellows"];
            let square = [20 * column as i32, 20 * row as i32, 20, 20];
            match "SobPKB".find(letter) {
                Some(class) => room.add(classes[class], square, ""),
                None => room.cells[row][column] = ".#   /\\".find(letter).unwrap(),
            }
        }
    }
    room
}

impl RoomSource {
    /// Adds movers that go at different speeds, each `apart` from the last.
    fn with(mut self, count: i32, area: [i32; 4], apart: [i32; 2], settings: &str) -> Self {
        let [x, y, width, height] = area;
        for nth in 0..count {
            let degrees = 360 + 7 * nth + x / 9;
            let area = [x + nth * apart[0], y + nth * apart[1], width, height];
            self.add(
                "mover",
                area,
                &format!("travel=200 degrees={degrees} {settings}"),
            );
        }
        self
    }
}

/// Rooms that jam as many movers as they can on as many loads, or cover the screen with them.
fn sketches() -> Vec<RoomSource> {
    const ROW: &[&str] = &[".....Soooobbbb"];
    const BLOCK: &[&str] = &["........oo", "........obb", "S.......bbo"];
    const VALLEY: &[&str] = &["......\\.oooob./", "S.....#\\.bbb./#"];
    const SHELVES: &[&str] = &[
        "........oS",
        "..################",
        "........oo",
        "..################",
        "........ob",
        "..################",
        "........bb",
        "..################",
        "........b",
    ];
    let vice = |name, view, rows| {
        sketch(name, view, rows)
            .with(5, [40, 200, 20, 8], [0, 3], "toward=right")
            .with(5, [320, 200, 20, 8], [0, 3], "toward=left")
    };
    let press = |name, view, rows| {
        sketch(name, view, rows)
            .with(3, [60, 160, 20, 20], [0, 20], "toward=right")
            .with(3, [320, 160, 20, 20], [0, 20], "toward=left")
            .with(4, [140, 40, 30, 20], [30, 0], "toward=down")
    };
    vec![
        sketch("two pistons", "upright", &[".....Soooo"])
            .with(1, [40, 180, 20, 40], [0, 0], "toward=right")
            .with(1, [240, 180, 20, 40], [0, 0], "toward=left"),
        vice("ten on a row of nine", "upright", ROW),
        vice("every kind of thing", "flat", &["BPPKK.Soooobbbb.KKPP"]),
        sketch("five vices", "upright", SHELVES)
            .with(5, [60, 40, 20, 20], [-4, 40], "toward=right")
            .with(5, [280, 40, 20, 20], [4, 40], "toward=left"),
        press("a block in a press", "upright", BLOCK),
        press("a valley in a press", "upright", VALLEY),
        sketch("ten huge rafts", "flat", ROW)
            .with(5, [-100, 0, 400, 200], [9, 9], "toward=right ledge=true")
            .with(5, [100, 0, 400, 200], [9, 9], "toward=left ledge=true"),
        sketch("ten huge presses", "upright", &["S"]).with(
            10,
            [30, 8, 320, 160],
            [4, 4],
            "toward=up teeth=all moss=true",
        ),
    ]
}

/// A room with the most of everything, at random, among rough terrain. The bunny is walled in with a
/// lever, so that it lives to tip the room.
fn jumble(seed: u64) -> RoomSource {
    let rng = &mut Rng::with_seed(seed);
    let view = ["upright", "flat"][rng.usize(..2)];
    let mut room = RoomSource::new(&format!("jumble {seed}"), view);
    let (kinds, size) = (rng.usize(14..60), rng.i32(20..200));
    for cell in room.cells[1..11].iter_mut().flat_map(|row| &mut row[4..]) {
        *cell = Some(rng.usize(..kinds))
            .filter(|&cell| cell < 13)
            .unwrap_or(0);
    }
    room.cells[9][..4].fill(1);
    room.cells[10][3] = 1;
    room.add("start", [0, 200, 20, 20], "");
    room.add("lever", [40, 200, 20, 20], "");
    let mut plates = Vec::new();
    let counts = [
        ("plate", 4),
        ("kicker", 4),
        ("bellows", 2),
        ("lever", 3),
        ("tank", 3),
    ];
    let loads = [("ball", 3), ("beetle", 3), ("cork", 2), ("mover", 10)];
    for (class, count) in counts.into_iter().chain(loads) {
        let tries = std::iter::repeat_with(|| {
            let [x, y] = [20 * rng.i32(4..19), 20 * rng.i32(0..10)];
            let degrees = rng.i32(10..400) * [1, 1, -1][rng.usize(..3)];
            let links = plates.iter().filter(|_| rng.u8(..8) == 0);
            let drive = links.fold(format!("degrees={degrees}"), |all, link| {
                format!("{all} {link}")
            });
            let (area, settings) = match class {
                "mover" => (
                    [x, y, rng.i32(4..size), rng.i32(4..size)],
                    drive + &track(rng),
                ),
                "tank" => ([x, y, 20 * rng.i32(1..9), 20 * rng.i32(1..11)], drive),
                "kicker" | "bellows" => ([x, y, 20, 20], drive),
                _ => ([x, y, 20, 20], String::new()),
            };
            room.try_add(class, area, &settings)
        });
        let added = tries.take(400).filter(|&added| added).take(count).count();
        assert_eq!(added, count, "{class} in jumble {seed}");
        plates = vec!["plate=t3", "plate2=t4", "plate3=t5", "plate4=t6"];
    }
    room
}

fn track(rng: &mut Rng) -> String {
    let toward = ["left", "right", "up", "down"][rng.usize(..4)];
    let extra = ["", "", "teeth=all", "moss=true", "ledge=true"][rng.usize(..5)];
    let (travel, returns) = (rng.i32(20..300), rng.bool());
    format!(" toward={toward} travel={travel} returns={returns} {extra}")
}

#[test]
fn the_heaviest_rooms_keep_to_the_budget() {
    let open = "2 A 0\n40 - 0\n".repeat(2) + "60 - 0\n";
    let wind = "40 - 11.3\n20 R 3\n20 B 0\n5 - 0\n10 - -12\n20 L 7.7\n5 - -170\n5 - 170\n";
    let rewind = "60 B -20\n10 - 5\n";
    // The stand-in spoils the screen, and none of that may be left where a repaint has to wait.
    let menu = "pause\nresume\n10 - 5\n";
    let mut figures = Vec::new();
    for room in sketches().into_iter().chain((0..8).map(jumble)) {
        let data = Files::from([("room.wwr".into(), room.pack().unwrap())]);
        let replay = replay(&format!("{}{open}{wind}{menu}{rewind}", to_my_rooms(&data)));
        let (mut script, expected) = (RIG.script(&replay).unwrap(), expect(&replay, data.clone()));
        script.data = data;
        let outcome = RIG.run_device(&script, LOAD_ADDRESSES[0]).unwrap();
        expected.check(&outcome.seen).unwrap();
        assert_eq!(expected.places.last().unwrap().screen, "room");
        assert!(outcome.stack <= MOST_STACK, "{}", room.name);
        let worst = outcome.frames.iter().map(|cost| cost.instructions).max();
        figures.push((room.name, worst.unwrap()));
    }
    let figures = figures
        .iter()
        .map(|(name, worst)| (&**name, *worst, 600_000));
    assert_within(&figures.collect::<Vec<_>>());
}
