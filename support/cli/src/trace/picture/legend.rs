//! The words round a diagram: the list of its moves and polls, and the key to its marks.

use euclid::vec2;
use warren::{Fixed, Outcome, Polled, Shape, Side, Sweep};

use super::diagram::{Diagram, SweptMove, colour_of};
use super::style::{BADGE, BLOCKS, BODY, CLEAR, FAINT, INK, LINE, LIST, MAP};
use super::tiles::Fill;
use crate::trace::paper::{Colour, Paper, Place, Region};

const MOST_LINES: usize = 24;
/// The height of a row of the key.
const KEY_ROW: f64 = 24.0;

/// A poll's number, if the line is about one, and the line's words and colour.
type ListRow = (Option<usize>, String, Colour);

impl Diagram<'_> {
    /// The list beside the map.
    pub fn lines(&self) -> Vec<ListRow> {
        let (mut lines, mut first) = (Vec::new(), 0);
        for swept in self.moves.iter().take(MOST_LINES) {
            let (x, y) = (short(swept.by.x), short(swept.by.y));
            lines.push((
                None,
                format!("Move by {x}, {y}: {}", outcome(&swept.sweep)),
                INK,
            ));
            for (index, poll) in self.polls.iter().enumerate().take(swept.polls).skip(first) {
                let (cell, found) = (poll.tile.cell, if poll.blocks { "blocks" } else { "clear" });
                let words = format!("{}, cell {}, {}: {found}", part(poll.part), cell.x, cell.y);
                lines.push((Some(index + 1), words, colour_of(poll)));
            }
            first = swept.polls;
        }
        if lines.len() > MOST_LINES - 1 {
            let polls = self.moves.last().map_or(0, |swept| swept.polls);
            lines.truncate(MOST_LINES - 2);
            lines.push((
                None,
                format!("... in all, moves: {}, polls: {polls}", self.moves.len()),
                FAINT,
            ));
        }
        let end = self
            .moves
            .last()
            .map_or(self.case.body, SweptMove::end)
            .origin;
        lines.push((
            None,
            format!("Ends at {}, {}", short(end.x), short(end.y)),
            BODY,
        ));
        if let Some(missed) = self.case.expect.filter(|&expected| expected != end) {
            lines.push((
                None,
                format!("Expected {}, {}", short(missed.x), short(missed.y)),
                BLOCKS,
            ));
        }
        lines
    }

    pub fn draw_list(&self, paper: &mut Paper, lines: Vec<ListRow>) {
        for (row, (badge, words, colour)) in lines.into_iter().enumerate() {
            let at = LIST + vec2(0.0, row as f64 * LINE);
            if let Some(number) = badge {
                self.badge(paper, at + vec2(BADGE, 8.0), number, colour);
            }
            let indent = if badge.is_some() { 28.0 } else { 0.0 };
            paper.text(self.font, &words, at + vec2(indent, 0.0), colour);
        }
    }

    /// The entries of the key's second row: the fills in this map that need explaining.
    fn explained_fills(&self) -> Vec<(Fill, &'static str)> {
        let uses = |wanted: fn(Shape) -> bool| self.case.shapes().any(wanted);
        let one_way = uses(|shape| {
            matches!(
                shape,
                Shape::OneWay(_) | Shape::OneWayBox { .. } | Shape::OneWaySlope { .. }
            )
        });
        let sensor = uses(|shape| matches!(shape, Shape::Sensor { .. }));
        let fills = [
            one_way.then_some((Fill::OneWay, "one-way, closed on its dark face")),
            sensor.then_some((Fill::Sensor, "sensor")),
        ];
        fills.into_iter().flatten().collect()
    }

    pub fn key_height(&self) -> f64 {
        if self.explained_fills().is_empty() {
            KEY_ROW
        } else {
            2.0 * KEY_ROW
        }
    }

    pub fn draw_key(&self, paper: &mut Paper, y: f64) {
        let mut next = Place::new(MAP.min.x, y + KEY_ROW);
        for (fill, words) in self.explained_fills() {
            let sample = self.key_entry(paper, &mut next, words);
            paper.shade(sample, |at| fill.ink(at));
        }
        let mut next = Place::new(MAP.min.x, y);
        let mut entry = |words: &str, draw_sample: &dyn Fn(&mut Paper, Region)| {
            let sample = self.key_entry(paper, &mut next, words);
            draw_sample(paper, sample);
        };
        for (words, share, width) in [("start", 0.1, 1.0), ("end", 0.3, 3.0)] {
            entry(words, &|paper, at| {
                paper.fill(at, BODY, share);
                paper.outline(at, width, BODY, false);
            });
        }
        entry("asked for", &|paper, at| paper.outline(at, 2.0, INK, true));
        entry("polled point", &|paper, at| {
            paper.disc(at.center(), 4.0, CLEAR)
        });
        entry("polled tile", &|paper, at| {
            paper.outline(at, 1.0, CLEAR, false)
        });
        entry("tile that blocks", &|paper, at| {
            paper.outline(at, 3.0, BLOCKS, false)
        });
    }

    /// Writes one entry's words at `next`, moves `next` on, and returns the square for its sample.
    fn key_entry(&self, paper: &mut Paper, next: &mut Place, words: &str) -> Region {
        let sample = Region::new(*next, *next + vec2(16.0, 16.0));
        paper.text(self.font, words, *next + vec2(22.0, 0.0), FAINT);
        next.x += f64::from(self.font.width(words)) + 44.0;
        sample
    }
}

/// A number in full, or to three places and `...` if it is longer.
fn short(number: Fixed) -> String {
    let (full, cut) = (number.to_string(), format!("{number:.3}"));
    if full.len() > cut.len() {
        cut + "..."
    } else {
        full
    }
}

fn outcome(sweep: &Sweep) -> &'static str {
    match sweep.outcome() {
        Outcome::Free => "free",
        Outcome::BlockedX => "blocked in x",
        Outcome::BlockedY => "blocked in y",
        Outcome::Corner => "corner only",
        _ => "blocked in both",
    }
}

fn part(part: Polled) -> &'static str {
    match part {
        Polled::Edge(Side::Left) => "left edge",
        Polled::Edge(Side::Right) => "right edge",
        Polled::Edge(Side::Top) => "top edge",
        Polled::Edge(Side::Bottom) => "bottom edge",
        Polled::Slope => "leg start",
        _ => "corner",
    }
}
