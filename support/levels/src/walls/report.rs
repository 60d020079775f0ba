//! What was chosen as the walls, in words for the map's maker.

use std::collections::BTreeMap;
use std::fmt;

use super::candidate::Reason;

/// The most layers or rules that are listed.
const MOST_LISTED: usize = 24;

/// The layers that gave a map or a world its walls, and why. It prints as part of a sentence.
#[derive(Clone, Debug, Default)]
pub struct Walls {
    layers: Vec<(String, Reason)>,
    /// How many cells each rule gave each sort of shape.
    cells: BTreeMap<(&'static str, String), usize>,
}

impl Walls {
    pub(crate) fn add_layer(&mut self, name: &str, reason: Reason) {
        let layer = (name.to_owned(), reason);
        if self.layers.len() <= MOST_LISTED && !self.layers.contains(&layer) {
            self.layers.push(layer);
        }
    }

    pub(crate) fn count(&mut self, kind: &'static str, rule: &str, cells: usize) {
        *self.cells.entry((kind, rule.into())).or_default() += cells;
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.layers.is_empty()
    }

    /// A line for each rule that gave cells their shapes, with the commonest first:
    /// `12 solid, by the tag "Solid"`.
    pub fn rules(&self) -> Vec<String> {
        let mut counts = Vec::from_iter(&self.cells);
        counts.sort_by_key(|&(_, cells)| std::cmp::Reverse(cells));
        let lines = counts.iter().take(MOST_LISTED);
        let mut lines: Vec<String> =
            (lines.map(|((kind, rule), cells)| format!("{cells} {kind}, {rule}"))).collect();
        if counts.len() > MOST_LISTED {
            lines.push(format!("and {} rarer rules", counts.len() - MOST_LISTED));
        }
        lines
    }
}

impl fmt::Display for Walls {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (name, reason)) in self.layers.iter().enumerate() {
            if index == MOST_LISTED {
                return out.write_str("; and others");
            }
            let why = match reason {
                Reason::Asked => "as asked",
                Reason::Property => "going by its properties",
                Reason::Name => "going by its name",
                Reason::MarkedTiles => "whose tiles are marked",
                Reason::FullestGrid => "the fullest IntGrid",
                Reason::Fullest => "the fullest that leaves room to walk",
            };
            let separator = if index == 0 { "" } else { "; and " };
            write!(out, "{separator}layer \"{name:.200}\", {why}")?;
        }
        Ok(())
    }
}
