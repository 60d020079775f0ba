//! The choices that settle what a map leaves unclear. Each is a flag of `warren pack`.

use std::str::FromStr;

use anyhow::{Context, Result, bail};

use crate::names;
use crate::roles::Roles;
use crate::shapes::{NamedShape, SHAPE_NAMES};
use crate::warning::WarningKind;

/// How to pack a plain map. The default chooses the walls by the usual conventions.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The tile layers and object layers that are the walls, instead of the likeliest.
    pub solid: Vec<String>,
    /// What a tile in the walls is if nothing marks it, instead of the likeliest.
    pub unmarked: Option<Unmarked>,
    /// Shapes that replace what the file says. The last that matches a tile wins.
    pub tiles: Vec<TileRule>,
    /// The kinds of warning that are accepted, and so not reported.
    pub allow: Vec<WarningKind>,
    /// Whether any other warning is an error.
    pub strict: bool,
}

/// What a tile is if it has no property, tag, name or drawing that says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unmarked {
    /// It is a wall.
    Solid,
    /// It blocks nothing.
    Open,
}

impl FromStr for Unmarked {
    type Err = anyhow::Error;

    fn from_str(word: &str) -> Result<Self> {
        match &*names::key(word) {
            "solid" => Ok(Self::Solid),
            "open" | "empty" => Ok(Self::Open),
            _ => bail!("give solid or open"),
        }
    }
}

/// Gives some tiles a shape. It is parsed from `NAME=SHAPE`, as `--tile` takes it.
#[derive(Clone, Debug)]
pub struct TileRule {
    /// A class, tag, IntGrid value, true property, tileset, or `TILESET:ID`.
    pub(crate) name: String,
    pub(crate) shape: NamedShape,
    pub(crate) roles: Roles,
}

impl FromStr for TileRule {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, value) = (text.rsplit_once('='))
            .context("give a name and a shape, as in water=solid or cave:12=one_way_top")?;
        let roles = Roles::named(value);
        let shape = match (roles.effect(), &*names::key(value)) {
            (Some(effect), _) => Some(NamedShape { effect, form: None }),
            (None, "open") => NamedShape::parse("empty"),
            (None, _) => NamedShape::parse(value),
        };
        let shape = shape.with_context(|| {
            let known = SHAPE_NAMES.into_iter().chain(Roles::ALL.tags());
            format!(
                "no shape is named \"{value}\"; {}",
                names::suggest(value, known)
            )
        })?;
        let name = name.trim().into();
        Ok(Self { name, shape, roles })
    }
}
