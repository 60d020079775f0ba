//! Rooms that between them show every chapter, both views and every kind of thing.

use warren::game::internals::*;
use warren::game::{FRAME_BYTES, Frame, Rows};
use warren::{Side, vector};

/// A [`RoomRenderer`] and the screen that it draws on.
pub struct Screen {
    pub renderer: Box<RoomRenderer<'static>>,
    pub frame: Box<Frame>,
}

impl Screen {
    pub fn entering(room: &Room, snapshot: &Snapshot) -> Self {
        let mut renderer = Box::new(RoomRenderer::EMPTY);
        renderer.load(super::archive()).unwrap();
        renderer.enter(room, snapshot);
        let frame = Box::new([0; FRAME_BYTES]);
        Self { renderer, frame }
    }

    pub fn draw(&mut self, room: &Room) -> Rows {
        let mut canvas = Canvas::new(&mut self.frame);
        let frames = (0..100).position(|_| self.renderer.draw(room, &mut canvas, 0));
        assert!(frames.is_some(), "{} is never finished", room.name);
        canvas.rows()
    }
}

pub fn playing(room: &Room) -> Simulation {
    let mut play = Simulation::EMPTY;
    play.enter(room);
    play
}

/// The rooms that the game ships with.
pub fn campaign() -> impl Iterator<Item = Room> {
    super::archive().under("rooms/").map(|(_, bytes)| {
        let mut room = Room::EMPTY;
        room.read(bytes).unwrap();
        room
    })
}

const DRIVE: ShaftDrive = ShaftDrive {
    degrees: 360,
    plates: 0,
};

fn sketch(name: &str, caption: &str, chapter: u8, view: View, rows: [&str; ROWS]) -> Room {
    let (name, caption) = (name.try_into().unwrap(), caption.try_into().unwrap());
    let mut room = Room {
        name,
        caption,
        chapter,
        view,
        ..Room::EMPTY
    };
    for (y, row) in rows.iter().enumerate() {
        for (x, letter) in row.chars().enumerate() {
            let spot = Spot::new(x as i32, y as i32) * TILE;
            let kicker = |kick| Kicker {
                spot,
                drive: DRIVE,
                kick,
                range: 100,
            };
            let bellows = |toward| Bellows {
                spot,
                toward,
                drive: DRIVE,
            };
            match letter {
                'S' => room.start = spot,
                'E' | 'B' => (room.exit, room.bell) = (spot, letter == 'B'),
                'C' => room.coin = Some(spot),
                'o' => room.balls.push(spot).unwrap(),
                'b' => room.beetles.push(spot).unwrap(),
                'p' => room.plates.push(spot).unwrap(),
                'L' => room.levers.push(spot).unwrap(),
                'k' => room.kickers.push(kicker(vector(3, -7))).unwrap(),
                'K' => room.kickers.push(kicker(vector(5, 0))).unwrap(),
                'w' => room.bellows.push(bellows(Side::Right)).unwrap(),
                'W' => room.bellows.push(bellows(Side::Top)).unwrap(),
                _ => {
                    room.terrain[y][x] = schema::TERRAINS[".#m=O/\\7r^v><".find(letter).unwrap()].0
                }
            }
        }
    }
    room
}

/// Adds a mover, in tiles.
fn mover(
    room: &mut Room,
    [x, y, width, height]: [i32; 4],
    toward: Side,
    travel: i32,
) -> &mut Mover {
    let mover = Mover::plain(
        area(x * TILE, y * TILE, width * TILE, height * TILE),
        toward,
        travel * TILE,
        DRIVE,
    );
    room.movers.push(mover).unwrap();
    room.movers.last_mut().unwrap()
}

pub fn rooms() -> [Room; 6] {
    [cellar(), marble(), loft(), works(), tower(), cistern()]
}

fn cellar() -> Room {
    let mut room = sketch(
        "Cellar",
        "Turn {crank} to raise the gate",
        1,
        View::Upright,
        [
            "####################",
            "####################",
            "####r....7####....##",
            "##r.......vv........",
            "#.................E.",
            "#..C............m###",
            "#.===...........m###",
            "#...............m###",
            "#.S...../#......####",
            "####.../##^^^...####",
            "####################",
            "####################",
        ],
    );
    mover(&mut room, [13, 9, 3, 1], Side::Top, 4);
    mover(&mut room, [6, 7, 1, 3], Side::Top, 4);
    mover(&mut room, [12, 2, 2, 2], Side::Bottom, 2).teeth = Side::Bottom.into();
    room
}

fn marble() -> Room {
    let mut room = sketch(
        "Marble Floor",
        "",
        2,
        View::Flat,
        [
            "####################",
            "#r.......##.......7#",
            "#..S.....##....E...#",
            "#....o.............#",
            "#..p...............#",
            "#........####..#####",
            "###..#....OO.......#",
            "#....#....OOO....C.#",
            "#.o..#..K.OOO......#",
            "#.........OOO..p.^^#",
            "#\\..==....OOO....###",
            "####################",
        ],
    );
    mover(&mut room, [9, 3, 1, 2], Side::Top, 2).drive.plates = 1;
    mover(&mut room, [13, 5, 2, 1], Side::Right, 2).drive.plates = 2;
    mover(&mut room, [10, 9, 2, 2], Side::Right, 1).ledge = true;
    room
}

fn loft() -> Room {
    let mut room = sketch(
        "Spring Loft",
        "Hold {B} and press {pad} to wind",
        3,
        View::Upright,
        [
            "####################",
            "#..................#",
            "#..............C...#",
            "#.E................#",
            "####m..............#",
            "#>..m........===..<#",
            "#>................<#",
            "#..................#",
            "#..................#",
            "#...S..k...o..p..../",
            "##########=#########",
            "####################",
        ],
    );
    mover(&mut room, [7, 3, 2, 1], Side::Right, 3).ledge = true;
    mover(&mut room, [11, 5, 1, 2], Side::Top, 1).moss = true;
    let lift = mover(&mut room, [16, 8, 2, 1], Side::Top, 5);
    (lift.ratchet, lift.drive.plates) = (true, 1);
    room
}

fn works() -> Room {
    let mut room = sketch(
        "Beetle Works",
        "Beetles walk only while you wind",
        4,
        View::Flat,
        [
            "####################",
            "####################",
            "#......##......b...#",
            "#.w....OO..........#",
            "#...o..OO...###....#",
            "#......##...###..E.#",
            "#..S........###....#",
            "#...........m......#",
            "#.....b......p..C..#",
            "#.......>..........#",
            "####################",
            "####################",
        ],
    );
    mover(&mut room, [10, 2, 2, 1], Side::Bottom, 4).teeth = Side::Bottom.into();
    mover(&mut room, [1, 8, 1, 1], Side::Right, 2).teeth = warren::Sides::ALL;
    mover(&mut room, [15, 6, 1, 3], Side::Top, 2).ratchet = true;
    room
}

fn tower() -> Room {
    let mut room = sketch(
        "Clock Tower",
        "",
        5,
        View::Upright,
        [
            "####################",
            "###..............###",
            "##........B.......##",
            "#..................#",
            "#..............L...#",
            "#..o..........###..#",
            "#.###..............#",
            "#..................#",
            "#........C.........#",
            "#.............#....#",
            "#.S.L..W..b...#.k..#",
            "####################",
        ],
    );
    mover(&mut room, [6, 5, 4, 1], Side::Right, 3).returns = true;
    mover(&mut room, [12, 8, 1, 1], Side::Bottom, 2);
    room
}

fn cistern() -> Room {
    let mut room = sketch(
        "Cistern",
        "",
        6,
        View::Upright,
        [
            "####################",
            "#r................7#",
            "#..................#",
            "#L.p.............E.#",
            "####.......#....####",
            "####.......#....####",
            "####.S.....#....####",
            "####.......#....####",
            "####..==...#.C..m###",
            "####.......#....m###",
            "####\\.^^.b.#.o..####",
            "####################",
        ],
    );
    for (left, width, start, degrees, plates) in [(4, 7, 88, 360, 1), (12, 4, 100, -360, 0)] {
        let tank = Tank {
            area: area(left * TILE, 4 * TILE, width * TILE, 7 * TILE),
            low: 0,
            start,
            drive: ShaftDrive { degrees, plates },
        };
        room.tanks.push(tank).unwrap();
    }
    let corks = [area(150, 118, 60, 20), area(280, 93, 20, 40)];
    room.corks.extend(corks.map(|area| Cork { area }));
    room
}
