//! The inspector's captions: what happens at one step of a move, and why.

use core::fmt::{Arguments, Write};

use heapless::String;

use super::marks::pixel;
use super::yard::{Move, outcome_name};
use crate::gfx::{Area, Canvas, Font, Fonts, Paint, area};
use crate::{Axis, CornerRule, Outcome, Poll, Polled, Side, Sweep};

/// One of the steps that the inspector shows a move in.
pub enum InspectorStep {
    /// Before the move begins.
    Asked,
    /// A poll, counted from 1, with the one before it and whether any so far has blocked.
    Poll {
        number: i32,
        poll: Poll,
        before: Option<Poll>,
        stopped: bool,
    },
    /// After the move has ended.
    Resolved(Sweep),
}

/// Paragraphs, written down a column.
struct TextColumn<'c, 'f> {
    canvas: &'c mut Canvas<'f>,
    /// The part of the column that is still empty.
    remaining: Area,
}

impl TextColumn<'_, '_> {
    fn write(&mut self, font: Font<'_>, words: Arguments<'_>) {
        let mut text = String::<160>::new();
        text.write_fmt(words).ok();
        for line in font.wrap(&text, self.remaining.width()) {
            self.canvas
                .text(font, line, self.remaining.min_x(), self.remaining.min_y());
            self.remaining.origin.y += font.height() - 1;
        }
    }

    fn separator(&mut self) {
        let line = area(
            self.remaining.min_x(),
            self.remaining.min_y() + 4,
            self.remaining.width(),
            1,
        );
        self.canvas.fill(line, Paint::GREY);
        self.remaining.origin.y += 8;
    }
}

/// Writes the caption for one step of a move that makes `polls` polls in all.
pub fn draw(
    canvas: &mut Canvas<'_>,
    fonts: &Fonts<'_>,
    within: Area,
    inspected: &Move,
    step: &InspectorStep,
    polls: i32,
) {
    let mut column = TextColumn {
        canvas,
        remaining: within,
    };
    let (large, small) = (fonts.large, fonts.small);
    let paragraphs = match step {
        InspectorStep::Asked => {
            let (by, plural) = (inspected.by(), if polls == 1 { "" } else { "s" });
            column.write(large, format_args!("One move"));
            column.write(
                small,
                format_args!("By {}, {}\nIt takes {polls} poll{plural}", by.x, by.y),
            );
            [ASKED, if polls == 0 { NO_CROSSING } else { CROSSINGS }]
        }
        InspectorStep::Poll {
            number,
            poll,
            before,
            stopped,
        } => {
            let (point, cell) = (pixel(poll.point), poll.tile.cell);
            column.write(large, format_args!("Poll {number} of {polls}"));
            column.write(
                small,
                format_args!("{}: {}, {}", part_name(poll.part), point.x, point.y),
            );
            column.write(small, format_args!("is in cell {}, {}", cell.x, cell.y));
            [reason(poll, before.as_ref(), *stopped), finding(poll)]
        }
        InspectorStep::Resolved(sweep) => {
            let (went, by) = (sweep.position - inspected.from.origin, inspected.by());
            column.write(large, format_args!("{}", outcome_name(sweep.outcome())));
            column.write(
                small,
                format_args!(
                    "Asked for {}, {}\nMoved by {}, {}",
                    by.x, by.y, went.x, went.y
                ),
            );
            verdict(sweep.outcome(), inspected.corner)
        }
    };
    for paragraph in paragraphs {
        column.separator();
        column.write(small, format_args!("{paragraph}"));
    }
}

const ASKED: &str = "The box wants to go to the dashed outline.";
const CROSSINGS: &str =
    "It can only hit a tile where a leading edge crosses a grid line. Step on to see each check.";
const NO_CROSSING: &str = "No edge crosses a grid line, so there is nothing to check.";

fn part_name(part: Polled) -> &'static str {
    match part {
        Polled::Edge(Side::Left) => "Left",
        Polled::Edge(Side::Right) => "Right",
        Polled::Edge(Side::Top) => "Top",
        Polled::Edge(Side::Bottom) => "Bottom",
        // `Polled::Slope` needs a shape that does not fill its cell, and the Yard has none.
        Polled::Corner | Polled::Slope => "Corner",
    }
}

/// Why this point was polled.
fn reason(poll: &Poll, before: Option<&Poll>, stopped: bool) -> &'static str {
    let Polled::Edge(side) = poll.part else {
        return "Both edges were clear. That leaves the cell that only the corner enters.";
    };
    let (offset, size) = (poll.point - poll.body.origin, poll.body.size);
    let (along, length) = match side.axis() {
        Axis::X => (offset.y.floor(), size.height.floor()),
        Axis::Y => (offset.x.floor(), size.width.floor()),
    };
    let after_x_edge = |before: &Poll| {
        before.body == poll.body && matches!(before.part, Polled::Edge(Side::Left | Side::Right))
    };
    match along {
        0 if side.axis() == Axis::Y && before.is_some_and(after_x_edge) => {
            "This edge is on a grid line at the same instant. Both are checked before either stops."
        }
        0 if stopped => {
            "One axis has stopped. The rest of the move is swept afresh, along the other."
        }
        0 if before.is_some() => {
            "Crossings are taken in the order they happen. This edge is the next to reach a line."
        }
        0 => {
            "This edge is the first to reach a grid line. A point at its end is looked up in the map."
        }
        _ if along + 1 == length => {
            "The last point is at the edge's far end, so no tile can slip past it."
        }
        _ => "The next point is one tile along the edge, so no tile fits in between.",
    }
}

/// What was found there.
fn finding(poll: &Poll) -> &'static str {
    match poll.part {
        _ if !poll.blocks => "Empty.",
        Polled::Edge(Side::Left | Side::Right) => {
            "Solid! It stops x, so this edge needs no more polls."
        }
        Polled::Edge(_) => "Solid! It stops y, so this edge needs no more polls.",
        _ => "Solid! The corner rule decides.",
    }
}

fn verdict(outcome: Outcome, corner: CornerRule) -> [&'static str; 2] {
    const FLUSH: &str = "It stops at the tile's own edge: no gap, and no rounding.";
    match (outcome, corner) {
        (Outcome::Free, _) => [
            "Nothing was in the way, so the box makes its whole move.",
            "Raise the speed, or go back and bump into a barrier.",
        ],
        (Outcome::BlockedX, _) => [
            "A tile stopped it in x. It keeps all of its move in y.",
            FLUSH,
        ],
        (Outcome::BlockedY, _) => [
            "A tile stopped it in y. It keeps all of its move in x.",
            FLUSH,
        ],
        (Outcome::BlockedBoth, _) => ["Tiles stopped it on both axes.", FLUSH],
        (Outcome::Corner, CornerRule::Stop) => [
            "Only the corner hit. The classic rule stops both axes, so the box sticks.",
            "Press {A} to try the other rule.",
        ],
        (Outcome::Corner, CornerRule::Land) => [
            "Only the corner hit. This rule stops y alone, so the box lands on the ledge.",
            "Press {A} to try the classic rule.",
        ],
    }
}
