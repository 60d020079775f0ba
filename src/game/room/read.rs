//! Fills a [`Room`] from a packed map. The bytes may come from anywhere, so every value is checked
//! on the way in, and the rules can trust whatever they find in a `Room`.

use heapless::{String, Vec};

use super::error::{Fault, RoomError};
use super::heading::MapProperties;
use super::layout::{COLUMNS, ROWS, TILE, Terrain};
use super::model::Room;
use super::placing;
use super::schema::{ObjectKind, TERRAINS};
use super::set::RoomSet;
use super::values::Values;
use crate::gfx::{SCREEN, area};
use crate::pack::{Map, Object};
use crate::point;

/// The most objects that a room can hold.
const MOST_OBJECTS: usize = {
    let (mut sum, mut index) = (0, 0);
    while index < ObjectKind::ALL.len() {
        sum += ObjectKind::ALL[index].limit().0;
        index += 1;
    }
    sum
};

impl Room {
    /// Replaces this room with the one that `bytes` hold. After an error it is [`Room::EMPTY`].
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
        if bytes.starts_with(&RoomSet::MAGIC) {
            return Err(Fault::IsASet.into());
        }
        let map = Map::open(bytes)?;
        let properties = MapProperties::read(map.properties())?;
        let [nudge, idea, coin] = properties.hints;
        set(&mut self.id, properties.heading.id);
        set(&mut self.name, properties.heading.name);
        set(&mut self.author, properties.author);
        self.time_to_beat = properties.heading.time_to_beat;
        set(&mut self.caption, properties.caption);
        set(&mut self.hints.nudge, nudge);
        set(&mut self.hints.idea, idea);
        set(&mut self.hints.coin, coin);
        (self.chapter, self.view) = (properties.heading.chapter, properties.view);
        self.read_terrain(&map).ok_or(Fault::Terrain)?;

        let mut kinds = Vec::<ObjectKind, MOST_OBJECTS>::new();
        for (index, object) in map.objects().enumerate() {
            let read = self.read_object(&object, &kinds);
            let added = read.and_then(|kind| kinds.push(kind).map_err(Fault::TooMany));
            added.map_err(|fault| RoomError {
                fault,
                object: Some(index),
            })?;
        }
        for needed in [ObjectKind::Start, ObjectKind::Exit] {
            if count_with(needed, &kinds) == 0 {
                return Err(Fault::Missing(needed).into());
            }
        }
        placing::check(self, &kinds)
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

    /// `earlier` holds the kinds of the objects that have been read so far.
    fn read_object(
        &mut self,
        object: &Object<'_>,
        earlier: &[ObjectKind],
    ) -> Result<ObjectKind, Fault> {
        let mut kinds = ObjectKind::ALL.into_iter();
        let kind = kinds.find(|kind| kind.name() == object.kind);
        let kind = kind.ok_or(Fault::Unknown)?;
        let values = Values::read(kind, object.properties, earlier)?;
        let (origin, size) = (object.rect.origin, object.rect.size);
        let (width, height) = match kind.has_size() {
            true => (size.width.round(), size.height.round()),
            false => (TILE, TILE),
        };
        let area = area(origin.x.round(), origin.y.round(), width, height);
        if !kind.has_size() && !SCREEN.contains_rect(&area) {
            return Err(Fault::OffScreen(kind));
        }
        if count_with(kind, earlier) >= kind.limit().0 {
            return Err(Fault::TooMany(kind));
        }
        self.add(kind, area, &values).map(|()| kind)
    }
}

/// How many of `objects` count toward the same limit as `kind`.
fn count_with(kind: ObjectKind, objects: &[ObjectKind]) -> usize {
    let shares_limit = |other: &&ObjectKind| other.limit() == kind.limit();
    objects.iter().filter(shares_limit).count()
}

/// `MapProperties::read` has checked that `text` fits.
fn set<const N: usize>(string: &mut String<N>, text: &str) {
    string.push_str(text).ok();
}
