//! Reads a file of collision cases, as `docs/formats.md` describes it.

pub mod grid;
mod json;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;
use serde_json::value::RawValue;
use warren::{CornerRule, Fixed, Point, Rect, Rules, Shape, Side, Sides, Slopes, TileMap, Vector};
use warren::{MAX_MOVE, MAX_POSITION, MAX_SIZE, MAX_TILE_SIZE, rect};

use super::number;
use grid::{Grid, Letters};
use json::{explain, typed};

/// The keys that a case of version 1 may not have.
const VERSION_2_KEYS: [&str; 5] = ["tiles", "slopes", "drop_through", "nudge", "nudge_sides"];

/// A map, a box and its moves.
pub struct Case {
    pub name: String,
    grid: Grid,
    tile_size: i32,
    origin: Point,
    pub body: Rect,
    pub moves: Vec<Vector>,
    pub rules: Rules,
    pub expect: Option<Point>,
}

/// A line's values, still as they were written, so that an error in one can name its key.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RawCase<'t> {
    #[serde(borrow)]
    name: &'t RawValue,
    tile: &'t RawValue,
    map: &'t RawValue,
    #[serde(rename = "box")]
    body: &'t RawValue,
    moves: &'t RawValue,
    origin: Option<&'t RawValue>,
    corner: Option<&'t RawValue>,
    expect: Option<&'t RawValue>,
    tiles: Option<&'t RawValue>,
    slopes: Option<&'t RawValue>,
    drop_through: Option<&'t RawValue>,
    nudge: Option<&'t RawValue>,
    nudge_sides: Option<&'t RawValue>,
    #[serde(rename = "version")]
    _version: Option<&'t RawValue>,
}

/// Every case in a file, each with its line number.
pub fn load(path: &Path) -> Result<Vec<(usize, Case)>> {
    let text = warren_files::read_text(path)?;
    let lines = (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty());
    let read = |(number, line)| match Case::parse(line) {
        Ok(case) => Ok((number, case)),
        Err(error) => Err(error.context(format!("{}:{number}", path.display()))),
    };
    let cases: Vec<_> = lines.map(read).collect::<Result<_>>()?;
    ensure!(!cases.is_empty(), "{} has no cases", path.display());
    Ok(cases)
}

impl Case {
    fn parse(text: &str) -> Result<Self> {
        ensure!(
            text.trim_start().starts_with('{'),
            "a case is a JSON object, all on one line"
        );
        let version = version(text)?;
        let raw: RawCase<'_> = serde_json::from_str(text).map_err(explain)?;
        let tile_size = whole_number(raw.tile, 1, MAX_TILE_SIZE).context("`tile`")?;
        let mut letters = Letters::built_in(version, tile_size)?;
        if let Some(tiles) = raw.tiles {
            letters.define(tiles).context("`tiles`")?;
        }
        let point = |value| pair(value, MAX_POSITION).map(Vector::to_point);
        Ok(Self {
            name: name(raw.name).context("`name`")?,
            grid: letters.read(raw.map).context("`map`")?,
            tile_size,
            origin: optional("origin", raw.origin, point)?.unwrap_or_default(),
            body: body(raw.body).context("`box`")?,
            moves: moves(raw.moves).context("`moves`")?,
            rules: rules(&raw)?,
            expect: optional("expect", raw.expect, point)?,
        })
    }

    pub fn map(&self) -> TileMap<'_, &[u8]> {
        let grid = &self.grid;
        TileMap::new(&*grid.numbers, grid.columns, self.tile_size, &grid.table)
            .with_origin(self.origin)
    }

    /// Each shape that the map uses.
    pub fn shapes(&self) -> impl Iterator<Item = Shape> {
        self.grid.table.iter().map(|tile| tile.shape)
    }

    /// Where the box is after its last move.
    pub fn end(&self) -> Point {
        let map = self.map();
        self.moves.iter().fold(self.body.origin, |at, &by| {
            map.sweep(Rect::new(at, self.body.size), by, self.rules)
                .position
        })
    }
}

/// A line's version. It is read first, because it decides which keys the line may have.
fn version(text: &str) -> Result<u8> {
    let keys: BTreeMap<String, &RawValue> = serde_json::from_str(text).map_err(explain)?;
    let version = match keys.get("version") {
        None => 1,
        Some(value) => whole_number(value, 1, 2).map_err(|_| {
            let version = value.get();
            anyhow!("this case is of version {version:.40}, and only 1 and 2 can be read")
        })?,
    };
    match VERSION_2_KEYS.iter().find(|&&key| keys.contains_key(key)) {
        Some(key) if version == 1 => bail!("`{key}` needs \"version\": 2"),
        _ => Ok(version as u8),
    }
}

/// Reads the value of a key that may be absent. An error names the key.
fn optional<'t, T>(
    key: &str,
    value: Option<&'t RawValue>,
    read: impl FnOnce(&'t RawValue) -> Result<T>,
) -> Result<Option<T>> {
    let value = value.map(read).transpose();
    value.with_context(|| format!("`{key}`"))
}

fn name(value: &RawValue) -> Result<String> {
    let name: String = typed(value, "a string")?;
    ensure!(
        !name.contains(char::is_control),
        "a name cannot hold a tab, a line break or another control character"
    );
    Ok(name)
}

fn whole_number(value: &RawValue, least: i32, most: i32) -> Result<i32> {
    let number = number::exact(value)?;
    let whole = number.floor().clamp(least, most);
    ensure!(
        number == Fixed::new(whole),
        "{:.40} is not a whole number from {least} to {most}",
        value.get()
    );
    Ok(whole)
}

fn within(value: &RawValue, limit: i32) -> Result<Fixed> {
    let number = number::exact(value)?;
    ensure!(
        number.abs() <= Fixed::new(limit),
        "{:.40} is beyond ±{limit}",
        value.get()
    );
    Ok(number)
}

fn pair(value: &RawValue, limit: i32) -> Result<Vector> {
    let [x, y] = typed(value, "[x, y]")?;
    Ok(Vector::new(within(x, limit)?, within(y, limit)?))
}

fn body(value: &RawValue) -> Result<Rect> {
    let [x, y, width, height] = typed(value, "[x, y, width, height]")?;
    let (width, height) = (number::exact(width)?, number::exact(height)?);
    ensure!(
        width.min(height) > Fixed::ZERO && width.max(height) <= Fixed::new(MAX_SIZE),
        "it is {width} by {height}, and each must be over 0 and at most {MAX_SIZE}"
    );
    Ok(rect(
        within(x, MAX_POSITION)?,
        within(y, MAX_POSITION)?,
        width,
        height,
    ))
}

fn moves(value: &RawValue) -> Result<Vec<Vector>> {
    let moves: Vec<&RawValue> = typed(value, "a list of [x, y]")?;
    let read = |(number, by)| pair(by, MAX_MOVE).with_context(|| format!("move {number}"));
    (1_usize..).zip(moves).map(read).collect()
}

fn rules(raw: &RawCase<'_>) -> Result<Rules> {
    let corner = optional("corner", raw.corner, corner)?;
    let slopes = optional("slopes", raw.slopes, slopes)?;
    let drop_through = optional("drop_through", raw.drop_through, |value| {
        typed(value, "true or false")
    })?;
    let nudge = optional("nudge", raw.nudge, |value| whole_number(value, 0, 255))?;
    let nudge_sides = optional("nudge_sides", raw.nudge_sides, sides)?;
    ensure!(
        nudge.is_some() || nudge_sides.is_none(),
        "`nudge_sides` does nothing without `nudge`"
    );
    Ok(Rules::DEFAULT
        .with_corner(corner.unwrap_or_default())
        .with_slopes(slopes.unwrap_or_default())
        .with_drop_through(drop_through.unwrap_or(false))
        .with_nudge(nudge.unwrap_or(0) as u8, nudge_sides.unwrap_or(Sides::ALL)))
}

fn corner(value: &RawValue) -> Result<CornerRule> {
    match typed::<String>(value, "a string")?.as_str() {
        "stop" => Ok(CornerRule::Stop),
        "land" => Ok(CornerRule::Land),
        _ => bail!(r#"{:.40} is neither "stop" nor "land""#, value.get()),
    }
}

fn slopes(value: &RawValue) -> Result<Slopes> {
    match typed::<String>(value, "a string")?.as_str() {
        "ground" => Ok(Slopes::Ground),
        "walk" => Ok(Slopes::Walk),
        "deflect" => Ok(Slopes::Deflect),
        _ => bail!(
            r#"{:.40} is not "ground", "walk" or "deflect""#,
            value.get()
        ),
    }
}

fn sides(value: &RawValue) -> Result<Sides> {
    let names: Vec<String> = typed(value, "a list of strings")?;
    names.iter().try_fold(Sides::NONE, |sides, name| {
        Ok(sides.with(match name.as_str() {
            "left" => Side::Left,
            "right" => Side::Right,
            "top" => Side::Top,
            "bottom" => Side::Bottom,
            _ => bail!(r#""{name:.40}" is not "left", "right", "top" or "bottom""#),
        }))
    })
}
