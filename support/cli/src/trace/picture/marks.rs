//! Draws the box, its path and its polls over the map.

use euclid::vec2;
use warren::Poll;

use super::diagram::{Diagram, colour_of, real};
use super::style::{BADGE, BODY, INK, MOST_MARKS, MOST_NUMBERED, PAPER};
use crate::trace::paper::{Colour, Paper, Place};

impl Diagram<'_> {
    pub fn draw_moves(&self, paper: &mut Paper) {
        let (start, shown) = (self.region(self.case.body), self.shown());
        paper.fill(start, BODY, 0.1);
        let end = self
            .moves
            .last()
            .map_or(start, |swept| self.region(swept.end()));
        paper.fill(end, BODY, 0.3);
        for swept in self.moves.iter().take(MOST_MARKS) {
            let (from, goal) = (self.region(swept.from), self.region(swept.goal()));
            paper.outline(from, 1.0, BODY, false);
            if swept.goal() != swept.end() && shown.contains_box(&goal) {
                paper.outline(goal, 2.0, INK, true);
            }
        }
        paper.outline(end, 3.0, BODY, false);
        let mut first = 0;
        for swept in self.moves.iter().take(MOST_MARKS) {
            // The path bends only where something was polled. A nudge also polls from places that
            // the box never reaches, so with one the arrow goes straight to the end.
            let bends = self.polls.get(first..swept.polls);
            let bends = bends
                .filter(|_| self.case.rules.nudge == 0)
                .unwrap_or_default();
            let mut from = self.region(swept.from).center();
            let to = self.region(swept.end()).center();
            for bend in bends.iter().map(|poll| self.region(poll.body).center()) {
                if (to - bend).length() > 0.5 && (to - bend).cross(bend - from).abs() > 1.0 {
                    paper.line(from, bend, 2.5, BODY);
                    from = bend;
                }
            }
            paper.arrow(from, to, BODY);
            first = swept.polls;
        }
    }

    pub fn draw_polls(&self, paper: &mut Paper) {
        let map = self.case.map();
        let cell = |poll: &Poll| self.region(map.cell_rect(poll.tile.cell));
        let roomy = f64::from(map.tile_size()) * self.scale >= 12.0;
        // Those that block go last, so that none is hidden.
        let mut polls: Vec<&Poll> = self.polls.iter().collect();
        polls.sort_by_key(|poll| poll.blocks);
        for poll in polls.iter().filter(|_| roomy) {
            let width = if poll.blocks { 3.0 } else { 1.0 };
            paper.outline(
                cell(poll).inflate(-4.0, -4.0),
                width,
                colour_of(poll),
                false,
            );
        }
        let dot = |poll: &Poll| self.place(real(poll.point));
        let mut badges: Vec<Place> = Vec::new();
        for poll in self.polls.iter().take(MOST_NUMBERED) {
            // The free place that is nearest to the dot, on the side of its own cell.
            let best = dot(poll) + (cell(poll).center() - dot(poll)).with_max_length(20.0);
            let free = |at: &Place| {
                badges
                    .iter()
                    .all(|other| (*at - *other).length() > 2.0 * BADGE + 2.0)
                    && self
                        .polls
                        .iter()
                        .all(|poll| (*at - dot(poll)).length() > BADGE + 6.0)
            };
            let around = (-8..=8).flat_map(|x| (-8..=8).map(move |y| vec2(x, y)));
            let mut around: Vec<_> = around.collect();
            around.sort_by_key(|offset| offset.square_length());
            let Some(at) = around
                .iter()
                .map(|offset| best + offset.to_f64() * 5.0)
                .find(free)
            else {
                break;
            };
            paper.line(dot(poll), at, 1.5, colour_of(poll));
            badges.push(at);
        }
        for poll in polls {
            paper.disc(dot(poll), if roomy { 5.5 } else { 2.5 }, PAPER);
            paper.disc(dot(poll), if roomy { 4.0 } else { 2.0 }, colour_of(poll));
        }
        for ((number, poll), at) in (1..).zip(&self.polls).zip(badges) {
            self.badge(paper, at, number, colour_of(poll));
        }
    }

    /// Draws a poll's number on a disc.
    pub fn badge(&self, paper: &mut Paper, at: Place, number: usize, colour: Colour) {
        paper.disc(at.round(), BADGE + 1.0, PAPER);
        paper.disc(at.round(), BADGE, colour);
        paper.text_centred(self.font, &number.to_string(), at.round(), PAPER);
    }
}
