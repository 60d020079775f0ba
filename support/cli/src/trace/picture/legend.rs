//! The words round a diagram: the list of its moves and polls, and the key to its marks.

use euclid::vec2;
use warren::{Fixed, Outcome, Polled, Side, Sweep};

use super::{BADGE, BLOCKS, BODY, CLEAR, FAINT, INK, LINE, LIST, MAP};
use super::{Diagram, Step, colour_of};
use crate::trace::paper::{Colour, Paper, Place, Region};

const MOST_LINES: usize = 24;

/// A poll's number, if the line is about one, and the line's words and colour.
type Line = (Option<usize>, String, Colour);

impl Diagram<'_> {
    /// The list beside the map.
    pub(super) fn lines(&self) -> Vec<Line> {
        let (mut lines, mut first) = (Vec::new(), 0);
        for step in self.steps.iter().take(MOST_LINES) {
            let (x, y) = (short(step.by.x), short(step.by.y));
            lines.push((
                None,
                format!("Move by {x}, {y}: {}", outcome(&step.sweep)),
                INK,
            ));
            for (index, poll) in self.polls.iter().enumerate().take(step.polls).skip(first) {
                let (cell, found) = (poll.tile.cell, if poll.blocks { "blocks" } else { "clear" });
                let words = format!("{}, cell {}, {}: {found}", part(poll.part), cell.x, cell.y);
                lines.push((Some(index + 1), words, colour_of(poll)));
            }
            first = step.polls;
        }
        if lines.len() > MOST_LINES - 1 {
            let polls = self.steps.last().map_or(0, |step| step.polls);
            lines.truncate(MOST_LINES - 2);
            lines.push((
                None,
                format!("... in all, moves: {}, polls: {polls}", self.steps.len()),
                FAINT,
            ));
        }
        let end = self.steps.last().map_or(self.case.body, Step::end).origin;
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

    pub(super) fn draw_list(&self, paper: &mut Paper, lines: Vec<Line>) {
        for (row, (badge, words, colour)) in lines.into_iter().enumerate() {
            let at = LIST + vec2(0.0, row as f64 * LINE);
            if let Some(number) = badge {
                self.badge(paper, at + vec2(BADGE, 8.0), number, colour);
            }
            let indent = if badge.is_some() { 28.0 } else { 0.0 };
            paper.text(self.font, &words, at + vec2(indent, 0.0), colour);
        }
    }

    pub(super) fn draw_key(&self, paper: &mut Paper, y: f64) {
        let mut x = MAP.min.x;
        let mut entry = |words: &str, sample: &dyn Fn(&mut Paper, Region)| {
            sample(
                paper,
                Region::new(Place::new(x, y), Place::new(x + 16.0, y + 16.0)),
            );
            paper.text(self.font, words, Place::new(x + 22.0, y), FAINT);
            x += f64::from(self.font.width(words)) + 44.0;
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
        Polled::Slope => "own corner",
        _ => "corner",
    }
}
