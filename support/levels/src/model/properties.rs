//! The custom properties of Tiled, and the fields of LDtk.

use std::collections::HashSet;

use anyhow::Result;

use crate::limits::Budget;
use crate::names;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
    /// The id of an object in the same level.
    Link(String),
    Point([f64; 2]),
    /// A path, from the map's folder.
    File(String),
    FarLink(Box<FarLink>),
    /// The path of a Tiled map that is not in the same world.
    OutsideMap(String),
    /// An unset item of an array.
    Null,
}

/// A link to another level, or to an object in it.
#[derive(Clone, Debug, PartialEq)]
pub struct FarLink {
    /// That level's name.
    pub level: String,
    /// The object's id or name. It is empty in a link to the level as a whole.
    pub object: String,
    /// The link as the editor wrote it, which is what a level that is packed alone keeps.
    pub text: String,
}

impl Value {
    /// A number whose type the file does not state.
    pub fn from_number(number: f64) -> Self {
        match number as i64 {
            whole if whole as f64 == number => Self::Int(whole),
            _ => Self::Float(number),
        }
    }

    /// The number that it is or spells.
    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Int(number) => Some(*number as f64),
            Self::Float(number) => Some(*number),
            Self::Text(text) => text.trim().parse().ok().filter(|n: &f64| n.is_finite()),
            _ => None,
        }
    }

    /// The boolean that it is or spells.
    pub fn as_bool(&self) -> Option<bool> {
        match self {
            Self::Bool(yes) => Some(*yes),
            _ => match &*names::folded(&self.to_string()) {
                "true" | "yes" | "1" => Some(true),
                "false" | "no" | "0" => Some(false),
                _ => None,
            },
        }
    }
}

impl std::fmt::Display for Value {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Bool(yes) => yes.fmt(out),
            Self::Int(number) => number.fmt(out),
            Self::Float(number) => number.fmt(out),
            Self::Text(text) | Self::File(text) | Self::OutsideMap(text) => text.fmt(out),
            Self::FarLink(link) => link.text.fmt(out),
            Self::Null => Ok(()),
            Self::Link(id) => write!(out, "object {id}"),
            Self::Point([x, y]) => write!(out, "({x}, {y})"),
        }
    }
}

/// Names and values. An array repeats its name, and a class's members are `name.member`.
#[derive(Clone, Debug, Default)]
pub struct Properties(pub Vec<(String, Value)>);

impl Properties {
    pub fn add(&mut self, name: &str, value: Value, budget: &Budget) -> Result<()> {
        budget.spend(weight(name, &value))?;
        self.0.push((name.into(), value));
        Ok(())
    }

    /// The first value of that name, ignoring case, accents and separators.
    pub fn get(&self, name: &str) -> Option<&Value> {
        let wanted = names::key(name);
        let found = self.0.iter().find(|(name, _)| names::key(name) == wanted);
        found.map(|(_, value)| value)
    }

    /// Adds those of `base` whose names it lacks.
    pub fn inherit(&mut self, base: &Self) {
        if base.0.is_empty() {
            return;
        }
        let own = self.0.iter().map(|(name, _)| names::folded(name));
        let own: HashSet<String> = own.collect();
        let inherited = base.0.iter();
        let inherited = inherited.filter(|(name, _)| !own.contains(&names::folded(name)));
        self.0.extend(inherited.cloned());
    }

    /// Roughly the bytes of memory that they take.
    pub fn weight(&self) -> usize {
        self.0.iter().map(|(name, value)| weight(name, value)).sum()
    }
}

/// Roughly the bytes that a property takes, with room for its list to grow.
fn weight(name: &str, value: &Value) -> usize {
    let text = match value {
        Value::Text(text) | Value::Link(text) | Value::File(text) | Value::OutsideMap(text) => {
            text.len()
        }
        Value::FarLink(link) => size_of::<FarLink>() + link.level.len() + 2 * link.text.len(),
        _ => 0,
    };
    2 * size_of::<(String, Value)>() + name.len() + text
}
