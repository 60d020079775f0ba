//! A tile layer's cells, in each of Tiled's encodings, whole or in chunks.

use std::io::{self, BufReader, Read};

use anyhow::{Context, Result, bail, ensure};
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use base64::read::DecoderReader;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use crate::document::{Content, Node};
use crate::limits::{Budget, ZSTD_WINDOW};
use crate::model::{Area, Gid, Grid, Layer};

pub fn read(node: &Node<'_>, layer: &Layer, infinite: bool, budget: &Budget) -> Result<Grid> {
    // XML has a <data> element for what JSON keeps in the layer itself.
    let element = node.get("data");
    let holder = element.filter(|data| matches!(data.content, Content::Fields(_)));
    let holder = holder.unwrap_or(node);
    let encoding = Encoding {
        base64: match holder.str("encoding").unwrap_or("") {
            "" | "csv" => false,
            "base64" => true,
            other => bail!("its encoding \"{other}\" is unknown; {RESAVE}"),
        },
        compression: holder.str("compression").unwrap_or(""),
    };
    let decode = |holder, area| {
        let cells = encoding.decode(holder, layer.reserve(area, budget)?)?;
        anyhow::Ok(Grid::flat(area, cells))
    };

    let mut chunks = Vec::new();
    for chunk in holder.each("chunk", "chunks") {
        let first = [chunk.needed("x")?, chunk.needed("y")?];
        let size = [chunk.needed("width")?, chunk.needed("height")?];
        let grid = decode(chunk, Area { first, size });
        chunks.push(grid.with_context(|| format!("chunk at {first:?}"))?);
    }
    // An empty layer of an infinite map has neither chunks nor cells.
    let blank = |cells: &Node<'_>| cells.as_str().is_some_and(|text| text.trim().is_empty());
    if !chunks.is_empty() || (infinite && holder.get("data").is_none_or(blank)) {
        return join(&chunks, layer, budget);
    }
    let [columns, rows] = layer.declared;
    let size = [
        node.whole("width")?.unwrap_or(columns),
        node.whole("height")?.unwrap_or(rows),
    ];
    decode(holder, Area::at_origin(size))
}

const RESAVE: &str = "choose another Tile Layer Format in Map > Map Properties and save again";

/// The smallest grid that holds the tiles of all the chunks.
fn join(chunks: &[Grid], layer: &Layer, budget: &Budget) -> Result<Grid> {
    let tiles = || chunks.iter().flat_map(Grid::tiles);
    let area = Area::around(tiles().map(|(cell, _)| cell)).unwrap_or_default();
    let mut cells = vec![Gid(0); layer.reserve(area, budget)?];
    for (cell, gid) in tiles() {
        cells[area.index(cell)] = gid;
    }
    Ok(Grid::flat(area, cells))
}

struct Encoding<'a> {
    base64: bool,
    compression: &'a str,
}

impl Encoding<'_> {
    fn decode(&self, holder: &Node<'_>, count: usize) -> Result<Vec<Gid>> {
        let mut cells = Vec::with_capacity(count);
        let mut push = |cell| {
            ensure!(
                cells.len() < count,
                "it holds more than the {count} cells that its size calls for; {RESAVE}"
            );
            cells.push(Gid(cell));
            Ok(())
        };
        match holder.get("data").map(|cells| &cells.content) {
            None => {}
            Some(Content::Numbers(numbers)) => numbers.iter().copied().try_for_each(push)?,
            Some(Content::Text(text)) if self.base64 => self.unpack(text, push)?,
            Some(Content::Text(text)) => {
                let words = text.split(|letter: char| letter == ',' || letter.is_whitespace());
                for (index, word) in words.filter(|word| !word.is_empty()).enumerate() {
                    push(word.parse().ok().with_context(|| {
                        format!("cell {} is \"{word:.20}\", not a tile's number", index + 1)
                    })?)?;
                }
            }
            Some(_) => bail!("its data has something other than tiles' numbers; {RESAVE}"),
        }
        ensure!(
            cells.len() == count,
            "it holds {} cells where its size calls for {count}; {RESAVE}",
            cells.len()
        );
        Ok(cells)
    }

    /// Decompresses only as far as `push` accepts, so a small file cannot fill the memory.
    fn unpack(&self, text: &str, mut push: impl FnMut(u32) -> Result<()>) -> Result<()> {
        let damaged = |cause: &dyn std::fmt::Display| {
            anyhow::anyhow!("its data is damaged ({cause}); {RESAVE}")
        };
        let bytes = DecoderReader::new(WithoutSpaces(text.bytes()), &STANDARD_PAD_INDIFFERENT);
        let stream: Box<dyn Read> = match self.compression {
            "" => Box::new(bytes),
            "gzip" => Box::new(GzDecoder::new(bytes)),
            "zlib" => Box::new(ZlibDecoder::new(bytes)),
            "zstd" => {
                let stream = StreamingDecoder::new_with_max_window_size(bytes, ZSTD_WINDOW);
                Box::new(stream.map_err(|error| damaged(&error))?)
            }
            other => bail!("its compression \"{other}\" is unknown; {RESAVE}"),
        };
        let (mut stream, mut cell) = (BufReader::new(stream), [0; 4]);
        while stream.read(&mut cell[..1]).map_err(|e| damaged(&e))? == 1 {
            stream.read_exact(&mut cell[1..]).map_err(|e| damaged(&e))?;
            push(u32::from_le_bytes(cell))?;
        }
        Ok(())
    }
}

/// Text without its spaces and line breaks.
struct WithoutSpaces<'a>(std::str::Bytes<'a>);

impl Read for WithoutSpaces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let letters = self.0.by_ref().filter(|byte| !byte.is_ascii_whitespace());
        let pairs = buffer.iter_mut().zip(letters);
        Ok(pairs.map(|(place, letter)| *place = letter).count())
    }
}
