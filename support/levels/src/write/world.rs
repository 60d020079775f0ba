//! Writes a world: a directory of its levels, and then their maps.

use std::ops::Range;

use anyhow::Result;
use warren::pack::{Adjacency, VERSION, WORLD_MAGIC};

use super::bytes::{Output, check_length, with_header};
use crate::model::Level;
use crate::neighbours::Neighbours;

#[derive(Default)]
pub struct WorldWriter {
    maps: Vec<u8>,
    /// Where each level's map is in `maps`.
    spans: Vec<Range<usize>>,
}

impl WorldWriter {
    /// Adds the packed map of the next level.
    pub fn add(&mut self, map: &[u8]) -> Result<()> {
        let start = self.maps.len();
        check_length(start + map.len())?;
        self.maps.extend(map);
        self.spans.push(start..self.maps.len());
        Ok(())
    }

    pub fn finish(mut self, levels: &[Level], neighbours: &[Neighbours]) -> Result<Vec<u8>> {
        let mut directory = Vec::new();
        directory.count(self.maps.len());
        let entries = levels.iter().zip(neighbours).zip(&self.spans);
        directory.table(entries, |out, ((level, neighbours), span)| {
            let placement = level.placement;
            let [left, top, right, bottom] = placement.bounds.map(f64::from);
            out.text(level.name().unwrap_or(""));
            placement
                .position
                .into_iter()
                .for_each(|along| out.int(along));
            // A level that spans the core's whole range is one pixel too wide for a number.
            out.fixed(&[
                left,
                top,
                (right - left).min(32_767.0),
                (bottom - top).min(32_767.0),
            ])?;
            out.int(placement.depth);
            out.list(neighbours, |out, &(index, adjacency)| {
                out.count(index);
                out.byte(match adjacency {
                    Adjacency::Side(side) => side as u8,
                    Adjacency::Corner(corner) => 4 + corner as u8,
                    Adjacency::Above => 9,
                    Adjacency::Below => 10,
                    _ => 8,
                });
                Ok(())
            })?;
            out.count(span.start);
            out.count(span.end);
            Ok(())
        })?;
        self.maps
            .splice(0..0, with_header(WORLD_MAGIC, VERSION, directory));
        check_length(self.maps.len())?;
        Ok(self.maps)
    }
}
