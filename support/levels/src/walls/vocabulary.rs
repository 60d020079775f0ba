//! What the words in a name usually mean. Names match by whole words, singular or plural, so
//! `Walls` and `stone_wall` are walls and `Wallpaper` is not. docs/maps.md lists the main words.

use warren::Side;

use crate::names;
use crate::roles::Roles;
use crate::shapes::{Effect, NamedForm, NamedShape};

/// Words that can only be about collision.
const COLLISION: &str = "solid collision collide collider collidable colliding impassable \
    blocked blocking blocker";
/// Words for things that are usually solid, but may be only pictures of such things.
const WALL: &str = "wall obstacle block barrier";
/// Each is one word here, and may be two in a name.
const ONE_WAY: &str = "oneway jumpthrough jumpthru passthrough dropthrough semisolid";
const PLATFORM: &str = "platform ledge";
const SENSOR: &str = "sensor trigger";
const PICKUP: &str = "coin pickup collectible collectable checkpoint goal";
const WALKABLE: &str = "walkable passable";
const OPEN: &str = "empty air";
const MARKER: &str = "spawn start sky none";
const NEGATION: &str = "no non not fake";
const BACKDROP: &str = "background backdrop bg parallax";
const DECOR: &str = "decor deco decoration decorative decal shadow";
const SLOPE: &str = "slope ramp stair";
const ROLES: [(&str, Roles); 3] = [
    ("ladder climbable vine rope", Roles::LADDER),
    ("water swim swimmable", Roles::WATER),
    (
        "hazard spike thorn lava acid deadly danger kill hurt damage",
        Roles::HAZARD,
    ),
];
/// What walls are made of. These say nothing alone: a stone tile may be a floor seen from above.
const MATERIAL: &str = "dirt earth rock stone brick metal steel wood ice concrete ground terrain";
/// Layers that are named so are the best guess when nothing says what the walls are.
const TERRAIN: &str = "ground terrain platform level main world foreground";
/// Words that do not change what the others mean.
const FILLER: &str = "is has can ge tile layer level map grid int main static invisible full \
    shape object area zone";
const DIRECTION: &str =
    "top bottom left right up down middle centre center corner inner outer side";

/// The words of one name.
struct Words(Vec<String>);

fn is_in(list: &str, word: &str) -> bool {
    let singular = word.strip_suffix('s');
    list.split(' ')
        .any(|own| own == word || Some(own) == singular)
}

impl Words {
    fn of(name: &str) -> Self {
        /// No convention has a longer name than this, and a longer one is slow to read.
        const LONGEST: usize = 200;
        let mut words = names::words(if name.len() <= LONGEST {
            name
        } else {
            "?unknown"
        });
        words.dedup_by(|next, kept| {
            let joined = format!("{kept}{next}");
            is_in(ONE_WAY, &joined).then(|| *kept = joined).is_some()
        });
        Self(words)
    }

    fn has(&self, list: &str) -> bool {
        self.0.iter().any(|word| is_in(list, word))
    }

    fn has_wall(&self) -> bool {
        self.has(COLLISION) || self.has(WALL)
    }

    fn has_scenery(&self) -> bool {
        self.has(BACKDROP) || self.has(DECOR)
    }

    fn roles(&self) -> Roles {
        let found = ROLES.iter().filter(|(list, _)| self.has(list));
        found.fold(Roles::NONE, |all, &(_, role)| all | role)
    }

    /// Whether every word is a number, a filler, or in one of the lists.
    fn are_all_in(&self, lists: &[&str]) -> bool {
        self.0.iter().all(|word| {
            let is_number = word.bytes().all(|byte| byte.is_ascii_digit());
            is_number || is_in(FILLER, word) || lists.iter().any(|list| is_in(list, word))
        })
    }

    /// Whether the name has no word that could change its meaning, as `torch` does in `wall torch`.
    fn are_all_known(&self, directions: bool) -> bool {
        let directions = if directions { DIRECTION } else { "" };
        let [ladder, water, hazard] = ROLES.map(|(list, _)| list);
        self.are_all_in(&[
            COLLISION, WALL, ONE_WAY, PLATFORM, SENSOR, PICKUP, WALKABLE, OPEN, MARKER, NEGATION,
            BACKDROP, DECOR, MATERIAL, ladder, water, hazard, directions,
        ])
    }
}

/// What one name says of a tile or an object.
#[derive(Clone, Copy, Debug, Default)]
pub struct Term {
    pub effect: Option<Effect>,
    /// Whether the effect is only the usual one for such a thing, and gives way to any that is
    /// stated. Spikes are a sensor, unless they are also tagged solid.
    pub implied: bool,
    pub form: Option<NamedForm>,
    pub roles: Roles,
    /// Whether it has a word that can only be about collision.
    pub says_collision: bool,
    /// Whether the name is about collision, but does not say enough.
    pub vague: bool,
}

impl Term {
    /// Reads a class, a tag or the name of an IntGrid value.
    pub fn of_name(name: &str) -> Self {
        let words = Words::of(name);
        match NamedShape::parse(name) {
            Some(NamedShape { effect, form }) => Self {
                effect: Some(effect),
                form,
                says_collision: true,
                ..Self::default()
            },
            None => Self::of_words(&words, words.are_all_known(true), words.has(SLOPE)),
        }
    }

    /// Reads a boolean property.
    pub fn of_property(name: &str, value: bool) -> Self {
        let words = Words::of(name);
        // `collideLeft` is about one face, which is not the same as solid.
        let known = words.are_all_known(false);
        let when_true = Self::of_words(&words, known, words.has(COLLISION) && !known);
        let effect = match when_true.effect {
            _ if value => return when_true,
            Some(Effect::Solid) if !words.has(NEGATION) => Some(Effect::Open),
            Some(Effect::Open) if words.has(WALKABLE) => Some(Effect::Solid),
            _ => None,
        };
        Self {
            effect,
            ..Self::default()
        }
    }

    fn of_words(words: &Words, known: bool, vague: bool) -> Self {
        let stated = |effect| (Some(effect), false);
        let implied = |effect| (Some(effect), true);
        let negated = words.has(NEGATION);
        let roles = match negated || words.has_scenery() {
            true => Roles::NONE,
            false => words.roles(),
        };
        let (effect, implied) = match () {
            () if known && negated && words.has(WALKABLE) => stated(Effect::Solid),
            () if known && (negated || words.has_scenery()) && words.has_wall() => {
                stated(Effect::Open)
            }
            () if negated => (None, false),
            () if known && words.has_scenery() => implied(Effect::Open),
            () if words.has(ONE_WAY) => stated(Effect::OneWay(Side::Top)),
            () if known && words.has(SENSOR) => stated(Effect::Sensor),
            () if known && words.has(COLLISION) => stated(Effect::Solid),
            () if known && (words.has(WALKABLE) || words.has(OPEN)) => stated(Effect::Open),
            () if known && words.has(WALL) => stated(Effect::Solid),
            () if roles != Roles::NONE && !words.has_wall() => (roles.effect(), true),
            () if known && words.has(PLATFORM) => implied(Effect::OneWay(Side::Top)),
            () if known && words.has(PICKUP) => implied(Effect::Sensor),
            () if known && words.has(MARKER) => implied(Effect::Open),
            () => (None, false),
        };
        Self {
            effect,
            implied,
            form: None,
            roles,
            says_collision: words.has(COLLISION),
            vague,
        }
    }
}

/// Whether a property's value, if it is text, names what the tile is: `collision = "oneway"`.
pub fn holds_a_name(property: &str) -> bool {
    is_collision(property) || is_in("type kind class", &names::key(property))
}

/// Whether a property is about nothing but collision.
pub fn is_collision(property: &str) -> bool {
    let words = Words::of(property);
    words.has(COLLISION) && words.are_all_in(&[COLLISION, "type kind"])
}

/// Whether a name could have a word about collision. This is much quicker than reading it.
pub fn may_be_collision(name: &str) -> bool {
    let has = |stem: &str| {
        let mut parts = name.as_bytes().windows(stem.len());
        parts.any(|part| part.eq_ignore_ascii_case(stem.as_bytes()))
    };
    ["solid", "colli", "block", "impass"].into_iter().any(has)
}

/// Whether nobody would doubt that an IntGrid value of this name is solid.
pub fn is_material(name: &str) -> bool {
    let words = Words::of(name);
    words.has(MATERIAL) && words.are_all_in(&[MATERIAL, DIRECTION])
}

/// What a layer's name says, with the names of its groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayerName {
    Unknown,
    /// It may well be what the player stands on.
    Terrain,
    /// It is behind the action, so even its tiles that are marked solid are only pictures.
    Backdrop,
    /// It is only pictures, unless its tiles are marked.
    Decor,
    Walls {
        /// Whether it could be only a picture of walls, as `Walls` could and `Collision` could not.
        weak: bool,
        /// Whether it has other words too, as in `Wall torches`.
        partial: bool,
    },
    /// It holds one kind of thing, as `Ladders` or `One-way platforms` does.
    Holds(Effect, Roles),
}

impl LayerName {
    pub fn is_scenery(self) -> bool {
        matches!(self, Self::Backdrop | Self::Decor)
    }

    pub fn of(name: &str) -> Self {
        let words = Words::of(name);
        let (known, roles) = (words.are_all_known(true), words.roles());
        match roles.effect() {
            _ if words.has(BACKDROP) || words.has("back") || words.has(NEGATION) => Self::Backdrop,
            _ if words.has(DECOR) => Self::Decor,
            _ if words.has(ONE_WAY) => Self::Holds(Effect::OneWay(Side::Top), roles),
            Some(effect) if known && !words.has_wall() => Self::Holds(effect, roles),
            _ if words.has_wall() => Self::Walls {
                weak: !words.has(COLLISION),
                partial: !known,
            },
            _ if words.has(TERRAIN) => Self::Terrain,
            _ => Self::Unknown,
        }
    }
}
