//! Reads one object's properties, and checks each against the schema.

use super::error::Fault;
use super::layout::PLATES;
use super::schema::{ObjectKind, SLOTS, Setting, Takes};
use crate::pack::{Properties, Value};
use crate::{Fixed, Side, Sides};

/// One object's properties, each within its range, or at its default if it was not set.
pub(super) struct Values([i32; SLOTS]);

impl Values {
    /// `earlier` holds the kinds of the objects before this one, which are all that it may link to.
    pub fn read(
        kind: ObjectKind,
        properties: Properties<'_>,
        earlier: &[ObjectKind],
    ) -> Result<Self, Fault> {
        let mut values = [0; SLOTS];
        for setting in kind.settings() {
            values[setting.slot] = match setting.takes {
                Takes::Number(_) => Fixed::new(setting.default).to_bits(),
                _ => setting.default,
            };
        }
        for (name, value) in properties.iter() {
            let setting = kind.settings().iter().find(|setting| setting.name == name);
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
                (Takes::Plate, Value::Link(to)) => {
                    ordinal(earlier, to, &[ObjectKind::Plate]).ok_or(Fault::NotAPlate)?
                }
                (Takes::Mover, Value::Link(to)) => {
                    let movers = [ObjectKind::Mover, ObjectKind::Ratchet];
                    ordinal(earlier, to, &movers).ok_or(Fault::NotAMover)?
                }
                _ => return Err(Fault::Value(setting.name)),
            };
        }
        Ok(Self(values))
    }

    pub fn int(&self, setting: Setting) -> i32 {
        self.0[setting.slot]
    }

    pub fn number(&self, setting: Setting) -> Fixed {
        Fixed::from_bits(self.int(setting))
    }

    pub fn flag(&self, setting: Setting) -> bool {
        self.int(setting) != 0
    }

    pub fn side(&self, setting: Setting) -> Side {
        Side::ALL[self.int(setting) as usize % 4]
    }

    pub fn sides(&self, setting: Setting) -> Sides {
        let is_set = |side: &Side| self.int(setting) >> *side as u8 & 1 != 0;
        let sides = Side::ALL.into_iter().filter(is_set);
        sides.fold(Sides::NONE, Sides::with)
    }

    /// The index of the linked object in the room's list of plates or of movers.
    pub fn link(&self, setting: Setting) -> Option<usize> {
        (self.int(setting) as usize).checked_sub(1)
    }

    /// A bit for each plate that one of `links` leads to.
    pub fn plate_bits(&self, links: [Setting; PLATES]) -> u8 {
        const { assert!(PLATES <= 8) };
        let plates = links.into_iter().filter_map(|link| self.link(link));
        plates.fold(0, |bits, plate| bits | 1 << plate)
    }
}

/// If object number `index` is one of `kinds`, its place among such objects, counted from 1.
fn ordinal(objects: &[ObjectKind], index: usize, kinds: &[ObjectKind]) -> Option<i32> {
    let up_to = objects.get(..=index)?;
    let count = up_to.iter().filter(|kind| kinds.contains(kind)).count();
    kinds.contains(up_to.last()?).then_some(count as i32)
}
