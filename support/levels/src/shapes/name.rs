//! The names of shapes, as a `shape` property, a tag or `--tile` gives them.
//!
//! A name is an effect, a form, or an effect and then a form: `one_way_top`, `half_bottom`,
//! `sensor_box_2_8_2_0`, `one_way_slope_bottom_left_1_of_2`. Case and separators do not matter,
//! except between numbers.

use anyhow::{Context, Result};
use warren::{Corner, Shape, Side};

use super::form::{Effect, Form, compose, split};
use crate::names;

/// Names to suggest in place of one that is unknown.
pub const SHAPE_NAMES: [&str; 18] = [
    "empty",
    "solid",
    "sensor",
    "one_way_top",
    "one_way_bottom",
    "one_way_left",
    "one_way_right",
    "half_top",
    "half_bottom",
    "half_left",
    "half_right",
    "box_0_4_0_0",
    "slope_bottom_left",
    "slope_bottom_right",
    "slope_top_left",
    "slope_top_right",
    "slope_bottom_right_1_of_2",
    "one_way_slope_bottom_right",
];

const SIDES: [(&str, Side); 4] = [
    ("left", Side::Left),
    ("right", Side::Right),
    ("top", Side::Top),
    ("bottom", Side::Bottom),
];

const CORNERS: [(&str, Corner); 4] = [
    ("top_left", Corner::TopLeft),
    ("top_right", Corner::TopRight),
    ("bottom_left", Corner::BottomLeft),
    ("bottom_right", Corner::BottomRight),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamedShape {
    pub effect: Effect,
    /// `None` if the name gives only an effect.
    pub form: Option<NamedForm>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NamedForm {
    Exact(Form),
    /// The half of the cell on this side.
    Half(Side),
}

impl NamedForm {
    /// The form in a cell of `size` pixels.
    pub fn sized(self, size: u32) -> Form {
        let margin = (size / 2).min(255) as u8;
        match self {
            Self::Exact(form) => form,
            Self::Half(Side::Right) => Form::Box([margin, 0, 0, 0]),
            Self::Half(Side::Bottom) => Form::Box([0, margin, 0, 0]),
            Self::Half(Side::Left) => Form::Box([0, 0, margin, 0]),
            Self::Half(Side::Top) => Form::Box([0, 0, 0, margin]),
        }
    }
}

impl NamedShape {
    pub fn parse(name: &str) -> Option<Self> {
        let (numbers, words): (Vec<String>, Vec<String>) = (names::words(name).into_iter())
            .partition(|word| word.starts_with(|letter: char| letter.is_ascii_digit()));
        let numbers: Option<Vec<u8>> = numbers.iter().map(|number| number.parse().ok()).collect();
        let (letters, numbers) = (words.concat(), numbers?);

        let (effect, rest) = match letters.strip_prefix("oneway") {
            Some(rest) => {
                let (side, rest) = starts_with(rest, &SIDES).unwrap_or((Side::Top, rest));
                (Some(Effect::OneWay(side)), rest)
            }
            None => {
                let effects = [
                    ("empty", Effect::Open),
                    ("solid", Effect::Solid),
                    ("sensor", Effect::Sensor),
                ];
                starts_with(&letters, &effects)
                    .map_or((None, &*letters), |(e, rest)| (Some(e), rest))
            }
        };
        let form = match (rest, &numbers[..]) {
            ("", []) => return effect.map(|effect| Self { effect, form: None }),
            ("box", &[left, top, right, bottom]) => {
                NamedForm::Exact(Form::Box([left, top, right, bottom]))
            }
            (_, []) if rest.starts_with("half") => match starts_with(&rest[4..], &SIDES)? {
                (side, "") => NamedForm::Half(side),
                _ => return None,
            },
            _ => {
                let (corner, rest) = starts_with(rest.strip_prefix("slope")?, &CORNERS)?;
                let (length, piece) = match (rest, &numbers[..]) {
                    ("", []) => (1, 0),
                    ("of", &[nth @ 1..=4, length @ (2 | 4)]) if nth <= length => (length, nth - 1),
                    _ => return None,
                };
                NamedForm::Exact(Form::Slope {
                    corner,
                    length,
                    piece,
                })
            }
        };
        Some(Self {
            effect: effect.unwrap_or(Effect::Solid),
            form: Some(form),
        })
    }
}

/// The shape of this name, in a tile of `tile_size` pixels. The error suggests the nearest name.
///
/// ```
/// use warren::{Corner, Shape};
/// use warren_levels::shape_named;
///
/// assert_eq!(shape_named("slope_bottom_left", 16)?, Shape::Slope(Corner::BottomLeft));
/// assert_eq!(shape_named("half_top", 16)?, shape_named("box_0_0_0_8", 16)?);
/// # anyhow::Ok(())
/// ```
pub fn shape_named(name: &str, tile_size: u32) -> Result<Shape> {
    let NamedShape { effect, form } = NamedShape::parse(name).with_context(|| {
        let advice = names::suggest(name, SHAPE_NAMES);
        format!(
            "no shape is named \"{:.60}\"; {advice}",
            name.escape_debug().to_string()
        )
    })?;
    Ok(compose(
        effect,
        form.map_or(Form::FULL, |form| form.sized(tile_size)),
    ))
}

/// The entry whose name `letters` starts with, and the letters that follow it.
fn starts_with<'a, T: Copy>(letters: &'a str, known: &[(&str, T)]) -> Option<(T, &'a str)> {
    let mut known = known.iter();
    known.find_map(|&(name, value)| Some((value, letters.strip_prefix(&name.replace('_', ""))?)))
}

/// The name that [`NamedShape::parse`] reads as this shape.
pub fn name_of(shape: Shape) -> String {
    let (effect, form) = split(shape);
    let effect = match (effect, form) {
        (Effect::Open, _) => "empty".into(),
        (Effect::Sensor, _) => "sensor".into(),
        (Effect::Solid, Form::FULL) => "solid".into(),
        (Effect::Solid, _) => String::new(),
        (Effect::OneWay(_), Form::Slope { .. }) => "one_way".into(),
        (Effect::OneWay(side), _) => format!("one_way_{}", SIDES[side as usize].0),
    };
    let form = match form {
        Form::FULL => String::new(),
        Form::Box([left, top, right, bottom]) => format!("box_{left}_{top}_{right}_{bottom}"),
        Form::Slope {
            corner, length: 1, ..
        } => format!("slope_{}", CORNERS[corner as usize].0),
        Form::Slope {
            corner,
            length,
            piece,
        } => format!(
            "slope_{}_{}_of_{length}",
            CORNERS[corner as usize].0,
            piece + 1
        ),
    };
    format!("{effect}_{form}").trim_matches('_').into()
}

/// A word for the sort of shape that this is, to count cells by.
pub fn kind_of(shape: Shape) -> &'static str {
    match split(shape) {
        (Effect::Open, _) => "open",
        (Effect::Sensor, _) => "sensor",
        (Effect::OneWay(_), _) => "one-way",
        (Effect::Solid, Form::FULL) => "solid",
        (Effect::Solid, Form::Box(_)) => "part solid",
        (Effect::Solid, Form::Slope { .. }) => "slope",
    }
}
