//! Reads a file of collision cases, as `docs/formats.md` describes it.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;
use serde_json::value::RawValue;
use warren::{Corner, CornerRule, Fixed, Point, Rect, Rules, Shape, Side, Tile, TileMap, Vector};
use warren::{MAX_MOVE, MAX_POSITION, MAX_SIZE, MAX_TILE_SIZE, rect};

use super::number;

/// The letters of a map, in the order of [`TILES`].
const LETTERS: &str = ".#=/\\";
const TILES: [Tile; 5] = [
    Tile::EMPTY,
    Tile::SOLID,
    Tile::new(Shape::OneWay(Side::Top)),
    Tile::new(Shape::Slope(Corner::BottomRight)),
    Tile::new(Shape::Slope(Corner::BottomLeft)),
];

/// A map, a box and its moves.
pub struct Case {
    pub name: String,
    numbers: Vec<u8>,
    columns: usize,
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
struct Line<'t> {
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
        // A later version may have other keys, so its number is looked at before they are.
        let keys: BTreeMap<String, &RawValue> = serde_json::from_str(text).map_err(explain)?;
        if let Some(version) = keys.get("version").filter(|version| version.get() != "1") {
            bail!(
                "this case is of version {:.40}, and only version 1 can be read",
                version.get()
            );
        }
        let line: Line<'_> = serde_json::from_str(text).map_err(explain)?;
        let (numbers, columns) = map(line.map).context("`map`")?;
        let origin = line.origin.map(|origin| pair(origin, MAX_POSITION));
        let expect = line.expect.map(|expect| pair(expect, MAX_POSITION));
        let corner = line.corner.map(corner).transpose().context("`corner`")?;
        Ok(Self {
            name: name(line.name).context("`name`")?,
            numbers,
            columns,
            tile_size: tile_size(line.tile).context("`tile`")?,
            origin: origin
                .transpose()
                .context("`origin`")?
                .unwrap_or_default()
                .to_point(),
            body: body(line.body).context("`box`")?,
            moves: moves(line.moves).context("`moves`")?,
            rules: Rules::DEFAULT.with_corner(corner.unwrap_or_default()),
            expect: expect
                .transpose()
                .context("`expect`")?
                .map(Vector::to_point),
        })
    }

    pub fn map(&self) -> TileMap<'static, &[u8]> {
        // A table with slopes in it makes the sweep poll for them, which a map with none need not show.
        let tiles = &TILES[..=self.numbers.iter().max().map_or(0, |&most| most.into())];
        TileMap::new(self.numbers.as_slice(), self.columns, self.tile_size, tiles)
            .with_origin(self.origin)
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

/// Each line is parsed alone, so the parser's own line number would always be 1.
fn explain(error: serde_json::Error) -> anyhow::Error {
    if error.is_eof() {
        return anyhow!("the line ends before its case does; a case must be all on one line");
    }
    let said = error.to_string();
    let cause = said
        .rsplit_once(" at line ")
        .map_or(&*said, |(cause, _)| cause);
    let hint = if cause == "invalid escape" {
        r" (in a map, the slope \ is written \\)"
    } else {
        ""
    };
    anyhow!("column {}: {cause}{hint}", error.column())
}

fn typed<'t, T: Deserialize<'t>>(value: &'t RawValue, wanted: &str) -> Result<T> {
    serde_json::from_str(value.get()).map_err(|_| anyhow!("{:.40} is not {wanted}", value.get()))
}

fn name(value: &RawValue) -> Result<String> {
    let name: String = typed(value, "a string")?;
    ensure!(
        !name.contains(char::is_control),
        "a name cannot hold a tab, a line break or another control character"
    );
    Ok(name)
}

fn tile_size(value: &RawValue) -> Result<i32> {
    let size = number::exact(value)?;
    let whole = size.floor().clamp(1, MAX_TILE_SIZE);
    ensure!(
        size == Fixed::new(whole),
        "{:.40} is not a whole number from 1 to {MAX_TILE_SIZE}",
        value.get()
    );
    Ok(whole)
}

fn map(value: &RawValue) -> Result<(Vec<u8>, usize)> {
    let rows: Vec<String> = typed(value, "a list of strings")?;
    let columns = rows.first().map_or(0, |row| row.chars().count());
    let mut numbers = Vec::new();
    for (number, row) in (1..).zip(&rows) {
        let length = row.chars().count();
        ensure!(
            length == columns,
            "row {number} is {length} long, and row 1 is {columns}"
        );
        for letter in row.chars() {
            let tile = LETTERS.find(letter).with_context(|| {
                format!("row {number} has {letter:?}, which is none of . # = / \\")
            })?;
            numbers.push(tile as u8);
        }
    }
    Ok((numbers, columns))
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

fn corner(value: &RawValue) -> Result<CornerRule> {
    match typed::<String>(value, "a string")?.as_str() {
        "stop" => Ok(CornerRule::Stop),
        "land" => Ok(CornerRule::Land),
        _ => bail!("{:.40} is neither \"stop\" nor \"land\"", value.get()),
    }
}
