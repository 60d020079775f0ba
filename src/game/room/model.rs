//! [`Room`] and the things in it, each with the function that makes it from an object's properties.

use heapless::{String, Vec};

use super::drive::ShaftDrive;
use super::error::Fault;
use super::layout::{BALLS, BEETLES, BELLOWS, DEAD_ENDS, KICKERS, LEVERS, MOVERS, PLATES};
use super::layout::{COLUMNS, CORKS, LOOSE_THINGS, ROWS, TANKS, Terrain, View};
use super::schema::{self, CAPTION_BYTES, HINT_BYTES, NAME_BYTES, ObjectKind};
use super::values::Values;
use super::water::{Cork, Tank};
use crate::gfx::{Area, SCREEN, Spot};
use crate::{Fixed, Side, Sides, Vector, vector};

/// A lift, gate, piston or ratchet: a box on a straight track.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mover {
    /// Its box at the track's near end.
    pub area: Area,
    /// Which way the track runs from there.
    pub toward: Side,
    /// The track's length. At least 1.
    pub travel: i32,
    /// How far along it starts: up to `travel`, or up to twice that if it returns.
    pub start: i32,
    /// How the shaft drives it.
    pub drive: ShaftDrive,
    /// Whether it comes back from the track's ends rather than waiting there.
    pub returns: bool,
    /// Whether it ignores turns that would take it back.
    pub ratchet: bool,
    /// The faces that have teeth, which crush what they trap and pop bubbles.
    pub teeth: Sides,
    /// Whether its sides can be climbed.
    pub moss: bool,
    /// Whether it is solid from above only, like a ledge. In a flat room that makes it a raft.
    pub ledge: bool,
}

impl Mover {
    /// A plain box that starts at its track's near end, and waits at either end.
    pub const fn plain(area: Area, toward: Side, travel: i32, drive: ShaftDrive) -> Self {
        Self {
            area,
            toward,
            travel,
            start: 0,
            drive,
            returns: false,
            ratchet: false,
            teeth: Sides::NONE,
            moss: false,
            ledge: false,
        }
    }

    /// Its box when it is `distance` pixels along its track.
    pub fn area_at(&self, distance: i32) -> Area {
        let (x, y) = match self.toward {
            Side::Left => (-distance, 0),
            Side::Right => (distance, 0),
            Side::Top => (0, -distance),
            Side::Bottom => (0, distance),
        };
        self.area.translate((x, y).into())
    }

    /// The box that covers its whole track.
    pub fn swept_area(&self) -> Area {
        self.area.union(&self.area_at(self.travel))
    }

    fn read(area: Area, kind: ObjectKind, values: &Values) -> Result<Self, Fault> {
        let mover = Self {
            area,
            toward: values.side(schema::TOWARD),
            travel: values.int(schema::TRAVEL),
            start: values.int(schema::START),
            drive: ShaftDrive::read(values)?,
            returns: values.flag(schema::RETURNS),
            ratchet: kind == ObjectKind::Ratchet,
            teeth: values.sides(schema::TEETH),
            moss: values.flag(schema::MOSS),
            ledge: values.flag(schema::LEDGE),
        };
        let allowed = schema::THINNEST..=schema::THICKEST;
        if !allowed.contains(&area.size.width) || !allowed.contains(&area.size.height) {
            Err(Fault::Size)
        } else if mover.start > mover.travel * if mover.returns { 2 } else { 1 } {
            Err(Fault::BeyondTrack)
        } else if !SCREEN.intersects(&mover.swept_area()) {
            Err(Fault::OffScreen(kind))
        } else {
            Ok(mover)
        }
    }
}

/// A pad that winds up, then fires whatever is on it. It blocks nothing: upright it lies on the
/// bottom of its square, and flat it fills it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kicker {
    /// Its square.
    pub spot: Spot,
    /// How the shaft drives it.
    pub drive: ShaftDrive,
    /// The velocity that it gives, in pixels a step, each part within ±16.
    pub kick: Vector,
    /// How many pixels the shot flies in a flat room, or skims along the ground in an upright one.
    pub range: i32,
}

impl Kicker {
    fn read(spot: Spot, values: &Values) -> Result<Self, Fault> {
        let [x, y] = [schema::KICK_X, schema::KICK_Y].map(|part| values.number(part));
        // Anything slower would take minutes to fly its range.
        if x.abs().max(y.abs()) < Fixed::ratio(1, 4) {
            return Err(Fault::NoKick);
        }
        Ok(Self {
            spot,
            drive: ShaftDrive::read(values)?,
            kick: vector(x, y),
            range: values.int(schema::RANGE),
        })
    }
}

/// Blows a bubble when fully wound, one at a time. It blocks nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bellows {
    /// Its square. The bubble appears in the next square, on the side that it faces.
    pub spot: Spot,
    /// Which way it faces, and its bubbles drift.
    pub toward: Side,
    /// How the shaft drives it.
    pub drive: ShaftDrive,
}

impl Bellows {
    fn read(spot: Spot, values: &Values) -> Result<Self, Fault> {
        Ok(Self {
            spot,
            toward: values.side(schema::FACING),
            drive: ShaftDrive::read(values)?,
        })
    }
}

/// The maker's statement that the room cannot be finished once all of these conditions hold. It is
/// not drawn, and changes nothing in play but what the player is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DeadEnd {
    /// The middle of the bunny is in this box.
    pub area: Area,
    /// The ratchet with this index in [`Room::movers`] is more than so many pixels along its track.
    pub ratchet: Option<(usize, i32)>,
    /// The mover with this index is less than so many pixels along its track, and is stopped there
    /// because one of its plates is free.
    pub gate: Option<(usize, i32)>,
    /// At least this many beetles are lost.
    pub beetles_lost: usize,
    /// Every ball is against a wall that it can never be moved away from.
    pub balls_stuck: bool,
    /// Whether the room is hopeless even for a bunny that nothing can hurt.
    pub despite_no_harm: bool,
}

impl DeadEnd {
    fn read(area: Area, values: &Values, movers: &[Mover]) -> Result<Self, Fault> {
        let link = |mover, distance| Some((values.link(mover)?, values.int(distance)));
        let ratchet = link(schema::RATCHET, schema::PAST);
        let one_way = |mover: &Mover| mover.ratchet && !mover.returns;
        if ratchet.is_some_and(|(index, _)| !movers.get(index).is_some_and(one_way)) {
            return Err(Fault::NotARatchet);
        }
        Ok(Self {
            area: (area.intersection(&SCREEN)).ok_or(Fault::OffScreen(ObjectKind::DeadEnd))?,
            ratchet,
            gate: link(schema::GATE, schema::SHORT_OF),
            beetles_lost: values.int(schema::BEETLES_LOST) as usize,
            balls_stuck: values.flag(schema::BALLS_STUCK),
            despite_no_harm: values.flag(schema::DESPITE_NO_HARM),
        })
    }
}

/// What a player who asks for help is told. Any of them may be empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hints {
    /// Where to look, without the answer.
    pub nudge: String<HINT_BYTES>,
    /// The idea that solves the room.
    pub idea: String<HINT_BYTES>,
    /// A nudge toward the coin.
    pub coin: String<HINT_BYTES>,
}

/// A room: one screen of terrain, and the things in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Room {
    /// What saves and replays know it by. It stays the same when rooms are reordered or renamed.
    pub id: String<NAME_BYTES>,
    /// What the player sees it called.
    pub name: String<NAME_BYTES>,
    /// Who made it. It may be empty.
    pub author: String<NAME_BYTES>,
    /// A time for good players to finish it within, in steps.
    pub time_to_beat: Option<u32>,
    /// A line that teaches a control or a rule, shown along the room's edge. It may be empty.
    pub caption: String<CAPTION_BYTES>,
    /// Its hints, which are shown only on request.
    pub hints: Hints,
    /// From 1 to 6: chooses the backdrop and the tune.
    pub chapter: u8,
    /// How it is seen at first.
    pub view: View,
    /// Its tiles, row by row.
    pub terrain: [[Terrain; COLUMNS]; ROWS],
    /// Where the bunny starts.
    pub start: Spot,
    /// The way out.
    pub exit: Spot,
    /// Whether the way out is the bell.
    pub bell: bool,
    /// The optional prize.
    pub coin: Option<Spot>,
    /// Its movers.
    pub movers: Vec<Mover, MOVERS>,
    /// Its plates, which lie in their squares as kickers do.
    pub plates: Vec<Spot, PLATES>,
    /// Its balls.
    pub balls: Vec<Spot, BALLS>,
    /// Its beetles.
    pub beetles: Vec<Spot, BEETLES>,
    /// Its kickers.
    pub kickers: Vec<Kicker, KICKERS>,
    /// Its bellows.
    pub bellows: Vec<Bellows, BELLOWS>,
    /// Its tip levers.
    pub levers: Vec<Spot, LEVERS>,
    /// Its tanks of water.
    pub tanks: Vec<Tank, TANKS>,
    /// Its corks.
    pub corks: Vec<Cork, CORKS>,
    /// The situations from which it cannot be finished.
    pub dead_ends: Vec<DeadEnd, DEAD_ENDS>,
}

impl Room {
    /// A room of air.
    pub const EMPTY: Self = Self {
        id: String::new(),
        name: String::new(),
        author: String::new(),
        time_to_beat: None,
        caption: String::new(),
        hints: Hints {
            nudge: String::new(),
            idea: String::new(),
            coin: String::new(),
        },
        chapter: 1,
        view: View::Upright,
        terrain: [[Terrain::Air; COLUMNS]; ROWS],
        start: Spot::new(0, 0),
        exit: Spot::new(0, 0),
        bell: false,
        coin: None,
        movers: Vec::new(),
        plates: Vec::new(),
        balls: Vec::new(),
        beetles: Vec::new(),
        kickers: Vec::new(),
        bellows: Vec::new(),
        levers: Vec::new(),
        tanks: Vec::new(),
        corks: Vec::new(),
        dead_ends: Vec::new(),
    };

    /// The terrain of any cell, in or out of the room.
    pub fn terrain_at(&self, column: i32, row: i32) -> Terrain {
        let row = self.terrain.get(row as usize);
        row.and_then(|row| row.get(column as usize))
            .copied()
            .unwrap_or(Terrain::Earth)
    }

    /// Adds an object of a room file.
    pub(super) fn add(
        &mut self,
        kind: ObjectKind,
        area: Area,
        values: &Values,
    ) -> Result<(), Fault> {
        let spot = area.origin;
        let fits = match kind {
            ObjectKind::Start => {
                self.start = spot;
                true
            }
            ObjectKind::Exit | ObjectKind::Bell => {
                (self.exit, self.bell) = (spot, kind == ObjectKind::Bell);
                true
            }
            ObjectKind::Coin => self.coin.replace(spot).is_none(),
            ObjectKind::Plate => self.plates.push(spot).is_ok(),
            ObjectKind::Mover | ObjectKind::Ratchet => {
                self.movers.push(Mover::read(area, kind, values)?).is_ok()
            }
            ObjectKind::Ball => self.balls.push(spot).is_ok(),
            ObjectKind::Beetle => self.beetles.push(spot).is_ok(),
            ObjectKind::Kicker => self.kickers.push(Kicker::read(spot, values)?).is_ok(),
            ObjectKind::Bellows => self.bellows.push(Bellows::read(spot, values)?).is_ok(),
            ObjectKind::Lever => self.levers.push(spot).is_ok(),
            ObjectKind::Tank => {
                let tank = Tank::read(area, values)?;
                if self.tanks.iter().any(|other| other.area.intersects(&area)) {
                    return Err(Fault::Inside(kind, kind));
                }
                self.tanks.push(tank).is_ok()
            }
            ObjectKind::Cork => self.corks.push(Cork::read(area)?).is_ok(),
            ObjectKind::DeadEnd => {
                let dead_end = DeadEnd::read(area, values, &self.movers)?;
                self.dead_ends.push(dead_end).is_ok()
            }
        };
        if self.balls.len() + self.beetles.len() + self.corks.len() > LOOSE_THINGS {
            return Err(Fault::Crowded);
        }
        fits.then_some(()).ok_or(Fault::TooMany(kind))
    }
}
