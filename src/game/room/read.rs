//! Fills a [`Room`] from a packed map. The bytes may come from anywhere, so every value is checked
//! here, and the rules can trust whatever they find in a `Room`.

use heapless::{String, Vec};

use super::schema::*;
use super::{
    Area, Bellows, Fault, Kicker, Mover, Room, RoomError, ShaftDrive, Spot, View, placing,
};
use super::{COLUMNS, PLATES, ROWS, TILE, Terrain};
use crate::pack::{self, Map, Object, Properties, Value};
use crate::{Fixed, Side, Sides, point, vector};

/// What a list of rooms needs to know of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Heading<'a> {
    /// [`Room::id`].
    pub id: &'a str,
    /// [`Room::name`].
    pub name: &'a str,
    /// [`Room::chapter`].
    pub chapter: u8,
}

impl<'a> Heading<'a> {
    /// Reads only the first few dozen bytes, so [`Room::read`] may yet refuse the rest.
    pub fn read(bytes: &'a [u8]) -> Result<Self, RoomError> {
        Ok(Front::read(pack::peek(bytes)?)?.heading)
    }
}

/// A room's own properties.
struct Front<'a> {
    heading: Heading<'a>,
    hint: &'a str,
    view: View,
}

impl<'a> Front<'a> {
    fn read(properties: Properties<'a>) -> Result<Self, Fault> {
        let [mut mark, mut id, mut name, mut hint, mut chapter, mut view] = [None; 6];
        for (key, value) in properties.iter() {
            *match key {
                ROOM_MARK => &mut mark,
                "id" => &mut id,
                "name" => &mut name,
                "hint" => &mut hint,
                "chapter" => &mut chapter,
                "view" => &mut view,
                _ => continue,
            } = Some(value);
        }
        match mark {
            Some(Value::Int(ROOM_VERSION)) => {}
            Some(Value::Int(other)) => return Err(Fault::Version(other)),
            _ => return Err(Fault::NotARoom),
        }
        let limits = const { &Room::EMPTY };
        let heading = Heading {
            id: line(id, 1..=limits.id.capacity(), is_id_letter).ok_or(Fault::Value("id"))?,
            name: line(name, 1..=limits.name.capacity(), is_printable)
                .ok_or(Fault::Value("name"))?,
            chapter: match chapter {
                Some(Value::Int(chapter @ 1..=CHAPTERS)) => chapter as u8,
                _ => return Err(Fault::Value("chapter")),
            },
        };
        Ok(Self {
            heading,
            hint: line(hint, 0..=limits.hint.capacity(), is_hint_letter)
                .ok_or(Fault::Value("hint"))?,
            view: match view {
                Some(Value::Text("upright")) => View::Upright,
                Some(Value::Text("flat")) => View::Flat,
                _ => return Err(Fault::Value("view")),
            },
        })
    }
}

/// Whether an id may have this character: ids go unquoted into replays and onto command lines.
pub fn is_id_letter(letter: char) -> bool {
    matches!(letter, 'a'..='z' | '0'..='9' | '-' | '_')
}

fn is_printable(letter: char) -> bool {
    matches!(letter, ' '..='~')
}

fn is_hint_letter(letter: char) -> bool {
    is_printable(letter) || SYMBOLS.contains(letter)
}

fn line<'a>(
    value: Option<Value<'a>>,
    length: core::ops::RangeInclusive<usize>,
    allowed: fn(char) -> bool,
) -> Option<&'a str> {
    let Value::Text(text) = value? else {
        return None;
    };
    (length.contains(&text.len()) && text.chars().all(allowed)).then_some(text)
}

impl Room {
    /// Becomes the room that `bytes` hold. After an error it is [`Room::EMPTY`].
    pub fn read(&mut self, bytes: &[u8]) -> Result<(), RoomError> {
        self.clear();
        self.fill(bytes).inspect_err(|_| self.clear())
    }

    /// Copies from the constant in place; a temporary would take a kilobyte of stack.
    #[inline(never)]
    fn clear(&mut self) {
        *self = Self::EMPTY;
    }

    fn fill(&mut self, bytes: &[u8]) -> Result<(), RoomError> {
        let map = Map::open(bytes)?;
        let front = Front::read(map.properties())?;
        set(&mut self.id, front.heading.id);
        set(&mut self.name, front.heading.name);
        set(&mut self.hint, front.hint);
        (self.chapter, self.view) = (front.heading.chapter, front.view);
        self.read_terrain(&map).ok_or(Fault::Terrain)?;

        let mut seen = Seen::default();
        for (index, object) in map.objects().enumerate() {
            self.add(&object, &mut seen).map_err(|fault| RoomError {
                fault,
                object: Some(index),
            })?;
        }
        if !seen.things.contains(&ObjectKind::Start) {
            return Err(Fault::Missing(ObjectKind::Start).into());
        }
        if !seen.has_exit() {
            return Err(Fault::Missing(ObjectKind::Exit).into());
        }
        placing::check(self, &seen.things)
    }

    fn read_terrain(&mut self, map: &Map<'_>) -> Option<()> {
        let mut layers = map.layers();
        let layer = layers.next()?;
        let fits = (layer.columns, layer.rows, layer.tile_size) == (COLUMNS, ROWS, TILE)
            && layer.origin == point(0, 0)
            && layers.next().is_none();
        let cells = fits.then_some(layer.cells())?;
        let mut palette = Vec::<Terrain, { TERRAINS.len() }>::new();
        palette.push(Terrain::Air).ok()?;
        for picture in (1..=u16::MAX).map_while(|number| layer.picture(number)) {
            palette.push(TERRAINS.get(picture.id as usize)?.0).ok()?;
        }
        for (terrain, &number) in self.terrain.as_flattened_mut().iter_mut().zip(cells) {
            *terrain = *palette.get(usize::from(u16::from_le_bytes(number)))?;
        }
        Some(())
    }

    fn add(&mut self, object: &Object<'_>, seen: &mut Seen) -> Result<(), Fault> {
        let mut things = ObjectKind::ALL.into_iter();
        let thing = things.find(|thing| thing.name() == object.kind);
        let thing = thing.ok_or(Fault::Unknown)?;
        let values = Values::read(thing, object.properties, seen)?;
        let (origin, size) = (object.rect.origin, object.rect.size);
        let spot = Spot::new(origin.x.round(), origin.y.round());
        if !thing.has_size() && !placing::SCREEN.contains_rect(&placing::square(spot)) {
            return Err(Fault::OffScreen(thing));
        }
        let fitted = match thing {
            ObjectKind::Start => {
                self.start = spot;
                !seen.things.contains(&thing)
            }
            ObjectKind::Exit | ObjectKind::Bell => {
                (self.exit, self.bell) = (spot, thing == ObjectKind::Bell);
                !seen.has_exit()
            }
            ObjectKind::Coin => self.coin.replace(spot).is_none(),
            ObjectKind::Plate => self.plates.push(spot).is_ok(),
            ObjectKind::Ball => self.balls.push(spot).is_ok(),
            ObjectKind::Beetle => self.beetles.push(spot).is_ok(),
            ObjectKind::Lever => self.levers.push(spot).is_ok(),
            ObjectKind::Kicker => self.kickers.push(values.kicker(spot)?).is_ok(),
            ObjectKind::Bellows => self.bellows.push(values.bellows(spot)?).is_ok(),
            ObjectKind::Mover | ObjectKind::Ratchet => {
                let area = Area::new(spot, (size.width.round(), size.height.round()).into());
                self.movers.push(values.mover(thing, area)?).is_ok()
            }
        };
        (fitted && seen.things.push(thing).is_ok())
            .then_some(())
            .ok_or(Fault::TooMany(thing))
    }
}

/// `Front::read` has checked that `text` fits.
fn set<const N: usize>(string: &mut String<N>, text: &str) {
    string.push_str(text).ok();
}

/// The type of each object so far.
#[derive(Default)]
struct Seen {
    things: Vec<ObjectKind, MOST_THINGS>,
}

impl Seen {
    fn has_exit(&self) -> bool {
        self.things.contains(&ObjectKind::Exit) || self.things.contains(&ObjectKind::Bell)
    }

    /// The bit in [`ShaftDrive::plates`] of the plate that is object number `index`.
    fn plate_bit(&self, index: usize) -> Option<i32> {
        const { assert!(PLATES <= 8) };
        let (last, before) = self.things.get(..=index)?.split_last()?;
        let earlier = before.iter().filter(|&&thing| thing == ObjectKind::Plate);
        (*last == ObjectKind::Plate).then(|| 1 << earlier.count())
    }
}

const MOST_THINGS: usize = {
    let (mut sum, mut index) = (0, 0);
    while index < ObjectKind::ALL.len() {
        sum += ObjectKind::ALL[index].limit().0;
        index += 1;
    }
    sum
};

/// One object's properties, each within its range: fractions as their bits, links as plate bits.
struct Values([i32; SLOTS]);

impl Values {
    fn read(thing: ObjectKind, properties: Properties<'_>, seen: &Seen) -> Result<Self, Fault> {
        let mut values = [0; SLOTS];
        for setting in thing.settings() {
            values[setting.slot] = match setting.takes {
                Takes::Number(_) => Fixed::new(setting.default).to_bits(),
                _ => setting.default,
            };
        }
        for (name, value) in properties.iter() {
            let setting = thing.settings().iter().find(|setting| setting.name == name);
            let setting = setting.ok_or(Fault::Unknown)?;
            values[setting.slot] = match (setting.takes, value) {
                (Takes::Int(least, most), Value::Int(n)) if (least..=most).contains(&n) => n,
                (Takes::Number(most), Value::Number(n))
                    if (Fixed::new(-most)..=Fixed::new(most)).contains(&n) =>
                {
                    n.to_bits()
                }
                (Takes::Bool, Value::Bool(yes)) => yes.into(),
                (Takes::Side, Value::Int(side @ 0..4)) => side,
                (Takes::Sides, Value::Int(sides @ 0..16)) => sides,
                (Takes::Plate, Value::Link(to)) => seen.plate_bit(to).ok_or(Fault::NotAPlate)?,
                _ => return Err(Fault::Value(setting.name)),
            };
        }
        Ok(Self(values))
    }

    fn get(&self, setting: Setting) -> i32 {
        self.0[setting.slot]
    }

    fn side(&self, setting: Setting) -> Side {
        Side::ALL[self.get(setting) as usize % 4]
    }

    fn drive(&self) -> Result<ShaftDrive, Fault> {
        let degrees = self.get(DEGREES);
        if degrees.abs() < QUICKEST {
            return Err(Fault::Gearing);
        }
        let plates = PLATE.iter().fold(0, |bits, &link| bits | self.get(link));
        Ok(ShaftDrive {
            degrees,
            plates: plates as u8,
        })
    }

    fn mover(&self, thing: ObjectKind, area: Area) -> Result<Mover, Fault> {
        let toothed = |side: &Side| self.get(TEETH) >> *side as u8 & 1 != 0;
        let teeth = Side::ALL.into_iter().filter(toothed);
        let mover = Mover {
            area,
            toward: self.side(TOWARD),
            travel: self.get(TRAVEL),
            start: self.get(START),
            drive: self.drive()?,
            returns: self.get(RETURNS) != 0,
            ratchet: thing == ObjectKind::Ratchet,
            teeth: teeth.fold(Sides::NONE, Sides::with),
            moss: self.get(MOSS) != 0,
            ledge: self.get(LEDGE) != 0,
        };
        let allowed = THINNEST..=THICKEST;
        if !allowed.contains(&area.size.width) || !allowed.contains(&area.size.height) {
            Err(Fault::Size)
        } else if mover.start > mover.travel * if mover.returns { 2 } else { 1 } {
            Err(Fault::BeyondTrack)
        } else if !placing::SCREEN.intersects(&area.union(&placing::along(&mover, mover.travel))) {
            Err(Fault::OffScreen(thing))
        } else {
            Ok(mover)
        }
    }

    fn kicker(&self, spot: Spot) -> Result<Kicker, Fault> {
        let [x, y] = [KICK_X, KICK_Y].map(|part| Fixed::from_bits(self.get(part)));
        // Anything slower would take minutes to fly its range.
        if x.abs().max(y.abs()) < Fixed::ratio(1, 4) {
            return Err(Fault::NoKick);
        }
        Ok(Kicker {
            spot,
            drive: self.drive()?,
            kick: vector(x, y),
            range: self.get(RANGE),
        })
    }

    fn bellows(&self, spot: Spot) -> Result<Bellows, Fault> {
        Ok(Bellows {
            spot,
            toward: self.side(FACING),
            drive: self.drive()?,
        })
    }
}
