//! What the names and properties of a tile, an object or a layer add up to.
//!
//! The first of these that says anything decides: `--tile`, the property `shape`, the other
//! properties, the class and tags, and last the properties of the tileset.

use super::doubt::Doubt;
use super::marks::Marks;
use super::vocabulary::{self, Term};
use crate::model::Value;
use crate::names;
use crate::options::TileRule;
use crate::roles::Roles;
use crate::shapes::{Effect, NamedForm, NamedShape, SHAPE_NAMES};
use crate::warning::WarningKind;

/// Which mark decided. A later one outranks an earlier one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Authority {
    #[default]
    Nothing,
    /// A name that only implies an effect, such as `spikes`.
    Implied,
    Tileset,
    Name,
    Property,
    ShapeProperty,
    /// `--tile`
    Rule,
}

#[derive(Clone, Debug, Default)]
pub struct Meaning {
    /// `None` if nothing says.
    pub effect: Option<Effect>,
    pub form: Option<NamedForm>,
    pub authority: Authority,
    /// The mark that decided, as in `the tag "Solid"`.
    pub mark: String,
    pub roles: Roles,
    pub flags: u8,
    /// Whether a mark has a word such as `solid` or `collides`, and not only one such as `block`.
    pub says_collision: bool,
    /// A mark that is about collision but does not say enough.
    pub vague: Option<String>,
    pub doubts: Vec<Doubt>,
}

impl Meaning {
    pub fn of(marks: Marks<'_>, rules: &[TileRule]) -> Self {
        let mut meaning = Self::default();
        meaning.read_flags(marks);
        let flag_doubts = meaning.doubts.len();
        meaning.read_shape(marks);
        meaning.read_properties(marks.properties, Authority::Property);
        for name in marks.names() {
            let what = if name == marks.class || name == marks.name {
                "name"
            } else {
                "tag"
            };
            let mark = || format!("the {what} \"{name:.60}\"");
            meaning.weigh(Term::of_name(name), Authority::Name, mark);
        }
        if let Some((tileset, _)) = marks.tile {
            meaning.read_properties(&tileset.properties.0, Authority::Tileset);
        }
        if let Some(rule) = rules.iter().rfind(|rule| marks.matches(rule)) {
            (meaning.effect, meaning.form) = (Some(rule.shape.effect), rule.shape.form);
            meaning.authority = Authority::Rule;
            meaning.mark = format!("--tile {}", names::quoted(&rule.name));
            meaning.roles = meaning.roles | rule.roles;
            meaning.vague = None;
            meaning.doubts.truncate(flag_doubts);
        }
        meaning
    }

    fn read_flags(&mut self, marks: Marks<'_>) {
        // Other games use the name for other things, such as text, and those are left alone.
        match marks.property("flags").and_then(Value::as_number) {
            Some(flags) if f64::from(flags as u8) != flags => {
                let text = format!("has flags of {flags}, which are ignored; give 0 to 255");
                self.doubts.push(Doubt::new(WarningKind::Dropped, text, ""));
            }
            flags => self.flags = flags.unwrap_or(0.0) as u8,
        }
    }

    fn read_shape(&mut self, marks: Marks<'_>) {
        let name = marks.property("shape").map(Value::to_string);
        let Some(name) = name.filter(|name| !name.trim().is_empty()) else {
            return;
        };
        if NamedShape::parse(&name).is_some() {
            let mark = || "the property \"shape\"".into();
            self.weigh(Term::of_name(&name), Authority::ShapeProperty, mark);
        } else {
            let nearest = names::nearest(&name, SHAPE_NAMES).unwrap_or_default();
            let text = format!(
                "has the shape \"{name:.60}\", which is unknown and so ignored (the nearest is \
                 \"{nearest}\")"
            );
            self.doubts
                .push(Doubt::new(WarningKind::Dropped, text, "SHAPE"));
        }
    }

    fn read_properties(&mut self, properties: &[(String, Value)], authority: Authority) {
        for (name, value) in properties {
            // A member of a class counts by its own name: `physics.solid` is `solid`.
            let member = name.rsplit('.').next().unwrap_or(name);
            let term = match (value.as_bool(), value) {
                (Some(yes), _) => Term::of_property(member, yes),
                (None, Value::Text(text)) if text.trim().is_empty() => continue,
                (None, Value::Text(_) | Value::Int(_)) if vocabulary::holds_a_name(member) => {
                    let term = Term::of_name(&value.to_string());
                    let unknown = term.effect.is_none() && vocabulary::is_collision(member);
                    Term {
                        vague: term.vague || unknown,
                        ..term
                    }
                }
                _ => continue,
            };
            let owner = if authority == Authority::Tileset {
                "tileset's "
            } else {
                ""
            };
            self.weigh(term, authority, || {
                format!("the {owner}property \"{name:.60}\"")
            });
        }
    }

    /// Takes one more mark into account. Marks come in falling order of authority.
    fn weigh(&mut self, term: Term, authority: Authority, mark: impl Fn() -> String) {
        self.roles = self.roles | term.roles;
        self.says_collision |= term.says_collision;
        if term.vague && self.vague.is_none() {
            self.vague = Some(mark());
        }
        let Some(effect) = term.effect else { return };
        let authority = if term.implied {
            Authority::Implied
        } else {
            authority
        };
        let wins = match self.effect {
            None => true,
            Some(_) if authority.min(self.authority) <= Authority::Tileset => {
                (authority, precedence(effect))
                    > (self.authority, self.effect.map_or(0, precedence))
            }
            Some(own) if (own == Effect::Open) != (effect == Effect::Open) => {
                let wins = authority == self.authority && effect != Effect::Open;
                if own.blocks() || effect.blocks() {
                    self.conflict(wins, mark());
                }
                wins
            }
            // `collides` and a tag `OneWay` do not disagree: the second says how it collides.
            Some(own) => {
                self.authority < Authority::ShapeProperty && precedence(effect) > precedence(own)
            }
        };
        let adds_form = self.form.is_none()
            && term.form.is_some()
            && self.authority < Authority::ShapeProperty
            && self.effect != Some(Effect::Open);
        if self.form.is_some() && term.form.is_some() && self.form != term.form {
            self.conflict(false, mark());
        }
        if wins || adds_form {
            self.effect = if wins { Some(effect) } else { self.effect };
            self.form = self.form.or(term.form);
            (self.authority, self.mark) = (self.authority.max(authority), mark());
        }
    }

    fn conflict(&mut self, other_wins: bool, other: String) {
        let winner = if other_wins { &other } else { &self.mark };
        let text = format!(
            "has {} and {other}, which disagree; {winner} is followed",
            self.mark
        );
        self.doubts
            .push(Doubt::new(WarningKind::Conflict, text, "SHAPE"));
    }
}

/// Of two marks that agree that a tile is not open, the one that says more wins.
fn precedence(effect: Effect) -> u8 {
    match effect {
        Effect::Open => 0,
        Effect::Solid => 1,
        Effect::Sensor => 2,
        Effect::OneWay(_) => 3,
    }
}
