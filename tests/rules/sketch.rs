//! Rooms drawn in a few characters, and hands to play them.

use warren::game::Buttons;
use warren::game::internals::*;
use warren::{Fixed, Side, vector};

pub const VIEWS: [View; 2] = [View::Upright, View::Flat];
pub const NONE: Buttons = Buttons::NONE;

/// Every test's action is on this row, with earth below it.
pub const LANE: i32 = 8;

pub fn spot(column: i32, row: i32) -> Spot {
    Spot::new(column * TILE, row * TILE)
}

/// A room whose last drawn row is the lane. `S` start, `E` exit, `C` coin, `o` ball, `b` beetle,
/// `P` plate, `L` lever, `#` earth, `M` moss, `=` ledge, `O` pit, `/` ramp, `^` and `v` thorns.
/// With no `S` the bunny is shut away in the bottom right.
pub fn room(view: View, rows: &[&str]) -> Room {
    let mut room = Room {
        view,
        start: spot(19, 10),
        exit: spot(0, 11),
        ..Room::EMPTY
    };
    room.terrain[LANE as usize + 1] = [Terrain::Earth; COLUMNS];
    room.terrain[11][1..].fill(Terrain::Earth);
    for (row, text) in (LANE + 1 - rows.len() as i32..).zip(rows) {
        for (column, letter) in (0..).zip(text.chars()) {
            let (at, tile) = (
                spot(column, row),
                &mut room.terrain[row as usize][column as usize],
            );
            match letter {
                '.' => {}
                'S' => room.start = at,
                'E' => room.exit = at,
                'C' => room.coin = Some(at),
                'o' => room.balls.push(at).unwrap(),
                'b' => room.beetles.push(at).unwrap(),
                'P' => room.plates.push(at).unwrap(),
                'L' => room.levers.push(at).unwrap(),
                '#' => *tile = Terrain::Earth,
                'M' => *tile = Terrain::Moss,
                '=' => *tile = Terrain::Ledge,
                'O' => *tile = Terrain::Pit,
                '/' => *tile = Terrain::RampBottomRight,
                '^' => *tile = Terrain::ThornsBottom,
                'v' => *tile = Terrain::ThornsTop,
                _ => panic!("no such thing as {letter}"),
            }
        }
    }
    room
}

pub const fn drive(degrees: i32) -> ShaftDrive {
    ShaftDrive { degrees, plates: 0 }
}

/// A tile-sized mover that goes 100 px in 500 degrees: a pixel for each step of `Run::wind`.
pub fn mover(column: i32, row: i32, toward: Side) -> Mover {
    Mover::plain(
        Area::new(spot(column, row), (TILE, TILE).into()),
        toward,
        100,
        drive(500),
    )
}

/// A kicker on the lane that fires after 50 degrees.
pub fn kicker(column: i32, x: i32, y: i32) -> Kicker {
    Kicker {
        spot: spot(column, LANE),
        drive: drive(50),
        kick: vector(x, y),
        range: 100,
    }
}

/// Bellows on the lane that blow to the right after 50 degrees.
pub fn bellows(column: i32) -> Bellows {
    Bellows {
        spot: spot(column, LANE),
        toward: Side::Right,
        drive: drive(50),
    }
}

pub struct Run {
    pub room: Room,
    pub play: Box<Simulation>,
    pub heard: Vec<EventKind>,
}

impl Run {
    pub fn new(room: Room) -> Self {
        let mut play = Box::new(Simulation::EMPTY);
        play.enter(&room);
        Self {
            room,
            play,
            heard: Vec::new(),
        }
    }

    pub fn step(&mut self, buttons: Buttons, crank: Fixed) {
        self.play.step(&self.room, RoomInput { buttons, crank });
        self.play.check(&self.room).unwrap();
        self.heard
            .extend(self.play.events().iter().map(|it| it.kind));
    }

    pub fn hold(&mut self, buttons: Buttons, steps: i32) -> &mut Self {
        (0..steps).for_each(|_| self.step(buttons, Fixed::ZERO));
        self
    }

    pub fn wait(&mut self, steps: i32) -> &mut Self {
        self.hold(NONE, steps)
    }

    /// Winds with the buttons, five degrees a step.
    pub fn wind(&mut self, degrees: i32) -> &mut Self {
        let way = if degrees < 0 {
            Buttons::LEFT
        } else {
            Buttons::RIGHT
        };
        self.hold(Buttons::B | way, degrees.abs() / 5)
    }

    /// Holds buttons until something happens, which it must.
    #[track_caller]
    pub fn until(&mut self, buttons: Buttons, kind: EventKind) -> &mut Self {
        self.heard.clear();
        for _ in 0..600 {
            self.hold(buttons, 1);
            if self.heard.contains(&kind) {
                return self;
            }
        }
        panic!("{kind:?} never happened: {:?}", self.snapshot());
    }

    pub fn snapshot(&self) -> Snapshot {
        self.play.snapshot(&self.room)
    }

    /// The bunny, or the first ball, beetle or cork.
    pub fn figure(&self, thing: BodyKind) -> Figure {
        match thing {
            BodyKind::Bunny => self.snapshot().bunny,
            BodyKind::Ball => self.snapshot().balls[0],
            BodyKind::Cork => self.snapshot().corks[0],
            BodyKind::Beetle => self.snapshot().beetles[0],
        }
    }

    pub fn at(&self, thing: BodyKind) -> (i32, i32) {
        self.figure(thing).at.to_tuple()
    }

    pub fn phase(&self, mover: usize) -> i32 {
        self.snapshot().movers[mover].phase
    }
}
