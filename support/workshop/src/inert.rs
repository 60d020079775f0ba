//! Makes one thing in a room do nothing, while leaving it there, to show that the room needs it.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, ensure};
use warren::game::internals::{Area, BODY, Mover, Room, ShaftDrive, Spot, TILE, Terrain, View};
use warren::{Side, Sides};

/// Gearing so low that nothing comes of any amount of winding.
const STILL: i32 = i32::MAX;
/// Where a thing that blocks nothing can be put so that nothing ever touches it.
const NOWHERE: Spot = Spot::new(-10 * TILE, -10 * TILE);

const KINDS: [&str; 17] = [
    "mover", "ratchet", "teeth", "plate", "clutch", "ball", "beetle", "kicker", "bellows", "lever",
    "moss", "ramp", "thorns", "pit", "tank", "cork", "ledge",
];

/// A kind of thing, and which one of that kind in the room's order, or all: `mover 2`, `moss`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inert {
    kind: &'static str,
    which: Option<usize>,
}

impl FromStr for Inert {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut words = text.split_whitespace();
        let word = words.next();
        let kind = KINDS.into_iter().find(|&kind| Some(kind) == word);
        let kind = kind.with_context(|| format!("name one of {}", KINDS.join(", ")))?;
        Ok(Self {
            kind,
            which: words.next().map(str::parse).transpose()?,
        })
    }
}

impl fmt::Display for Inert {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.kind)?;
        self.which.map_or(Ok(()), |which| write!(out, " {which}"))
    }
}

impl Inert {
    /// The room with this thing doing nothing.
    pub fn apply(&self, original: &Room) -> Result<Room> {
        use Terrain::*;
        let mut room = original.clone();
        match self.kind {
            "mover" => self.each(&mut room.movers, |mover| mover.drive.degrees = STILL),
            "ratchet" => self.each(&mut room.movers, |mover| mover.ratchet = false),
            "teeth" => self.each(&mut room.movers, |mover| mover.teeth = Sides::NONE),
            "kicker" => self.each(&mut room.kickers, |kicker| kicker.drive.degrees = STILL),
            "bellows" => self.each(&mut room.bellows, |bellows| bellows.drive.degrees = STILL),
            "tank" => self.each(&mut room.tanks, |tank| tank.drive.degrees = STILL),
            "cork" => self.wedge_corks(&mut room)?,
            "ledge" => replace(&mut room, &[Ledge], Air),
            "plate" => self.each(&mut room.plates, |plate| *plate = NOWHERE),
            "lever" => self.each(&mut room.levers, |lever| *lever = NOWHERE),
            "clutch" => self.bypass_plates(&mut room),
            "ball" | "beetle" => self.turn_to_stone(&mut room)?,
            "moss" => {
                room.movers.iter_mut().for_each(|mover| mover.moss = false);
                replace(&mut room, &[Moss], Earth);
            }
            "ramp" => replace(
                &mut room,
                &[RampBottomLeft, RampBottomRight, RampTopLeft, RampTopRight],
                Earth,
            ),
            "thorns" => replace(
                &mut room,
                &[ThornsBottom, ThornsTop, ThornsLeft, ThornsRight],
                Air,
            ),
            _ => replace(&mut room, &[Pit], Air),
        }
        ensure!(room != *original, "the room has no {self}");
        Ok(room)
    }

    fn chooses(&self, index: usize) -> bool {
        self.which.is_none_or(|which| which == index)
    }

    fn each<T>(&self, things: &mut [T], change: impl Fn(&mut T)) {
        things
            .iter_mut()
            .enumerate()
            .filter(|(at, _)| self.chooses(*at))
            .for_each(|(_, it)| change(it));
    }

    /// Machines follow the shaft whether or not the plate is weighted.
    fn bypass_plates(&self, room: &mut Room) {
        let kept = self
            .which
            .map_or(0, |which| !1u8.checked_shl(which as u32).unwrap_or(0));
        let movers = room.movers.iter_mut().map(|it| &mut it.drive);
        let kickers = room.kickers.iter_mut().map(|it| &mut it.drive);
        let bellows = room.bellows.iter_mut().map(|it| &mut it.drive);
        let tanks = room.tanks.iter_mut().map(|it| &mut it.drive);
        movers
            .chain(tanks)
            .chain(kickers)
            .chain(bellows)
            .for_each(|drive| drive.plates &= kept);
    }

    /// A ball or a beetle becomes a block that neither moves, weighs nor stings.
    fn turn_to_stone(&self, room: &mut Room) -> Result<()> {
        let is_ball = self.kind == "ball";
        let count = if is_ball {
            room.balls.len()
        } else {
            room.beetles.len()
        };
        let gap = (TILE - BODY) / 2;
        let drop = if room.view == View::Upright {
            2 * gap
        } else {
            gap
        };
        for index in (0..count).rev().filter(|&index| self.chooses(index)) {
            let spot = match is_ball {
                true => room.balls.remove(index),
                false => room.beetles.remove(index),
            };
            let block = Area::new(Spot::new(spot.x + gap, spot.y + drop), (BODY, BODY).into());
            self.add_block(room, block)?;
        }
        Ok(())
    }

    /// A cork becomes a block that neither moves, floats nor weighs.
    fn wedge_corks(&self, room: &mut Room) -> Result<()> {
        let corks = (0..room.corks.len()).rev();
        for index in corks.filter(|&index| self.chooses(index)) {
            let block = room.corks.remove(index).body();
            self.add_block(room, block)?;
        }
        Ok(())
    }

    fn add_block(&self, room: &mut Room, area: Area) -> Result<()> {
        let drive = ShaftDrive {
            degrees: STILL,
            plates: 0,
        };
        let added = room.movers.push(Mover::plain(area, Side::Top, 1, drive));
        added.map_err(|_| anyhow!("too many movers to add a block for a {self}"))
    }
}

fn replace(room: &mut Room, these: &[Terrain], with: Terrain) {
    room.terrain
        .as_flattened_mut()
        .iter_mut()
        .filter(|it| these.contains(it))
        .for_each(|it| *it = with);
}
