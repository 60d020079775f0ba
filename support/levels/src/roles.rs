//! What a tile is to a game, apart from its shape: a ladder, water or a hazard. The packed map
//! gives each as a tag with a fixed name, so a game need not know what the map's maker called it.

use std::ops::BitOr;

use crate::shapes::Effect;

/// A set of roles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Roles(u8);

const TAGS: [(&str, Roles); 3] = [
    ("ladder", Roles::LADDER),
    ("water", Roles::WATER),
    ("hazard", Roles::HAZARD),
];

impl Roles {
    pub const NONE: Self = Self(0);
    pub const LADDER: Self = Self(1);
    pub const WATER: Self = Self(2);
    pub const HAZARD: Self = Self(4);
    pub const ALL: Self = Self(7);

    /// The role whose tag this is, or none.
    pub fn named(tag: &str) -> Self {
        let found = TAGS.iter().find(|(own, _)| own.eq_ignore_ascii_case(tag));
        found.map_or(Self::NONE, |&(_, role)| role)
    }

    pub fn contains(self, role: Self) -> bool {
        self.0 & role.0 != 0
    }

    pub fn tags<'a>(self) -> impl Iterator<Item = &'a str> {
        let own = TAGS
            .into_iter()
            .filter(move |&(_, role)| self.contains(role));
        own.map(|(tag, _)| tag)
    }

    /// What a tile with these roles does to a body, if nothing else says.
    pub fn effect(self) -> Option<Effect> {
        match self {
            Self::NONE => None,
            _ if self.contains(Self::HAZARD) => Some(Effect::Sensor),
            _ => Some(Effect::Open),
        }
    }
}

impl BitOr for Roles {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
