//! Draws one case: its tiles, its box and its moves, with every poll numbered and listed beside them.

mod legend;

use anyhow::Result;
use euclid::vec2;
use warren::game::internals::{Archive, Font, Fonts};
use warren::{Corner, Fixed, Point, Poll, Rect, Shape, Sweep, Vector};

use super::case::Case;
use super::paper::{Colour, Paper, Place, Region};
use crate::game::EMBEDDED;

const PAPER: Colour = [255, 254, 250];
const INK: Colour = [36, 38, 46];
const FAINT: Colour = [128, 130, 138];
const GRID: Colour = [214, 212, 204];
const WALL: Colour = [104, 106, 116];
const BODY: Colour = [28, 100, 206];
const CLEAR: Colour = [10, 128, 104];
const BLOCKS: Colour = [226, 72, 20];

const WIDTH: f64 = 880.0;
/// The most room that the map takes.
const MAP: Region = Region::new(Place::new(56.0, 62.0), Place::new(556.0, 482.0));
const LIST: Place = Place::new(580.0, 58.0);
const LINE: f64 = 22.0;
const BADGE: f64 = 10.0;
/// Past these counts marks would only hide each other.
const MOST_NUMBERED: usize = 99;
const MOST_MARKS: usize = 2000;

/// One move, as it turned out.
struct Step {
    from: Rect,
    by: Vector,
    sweep: Sweep,
    /// How many polls this move and those before it made.
    polls: usize,
}

impl Step {
    fn goal(&self) -> Rect {
        self.from.translate(self.by)
    }

    fn end(&self) -> Rect {
        Rect::new(self.sweep.position, self.from.size)
    }
}

struct Diagram<'c> {
    case: &'c Case,
    steps: Vec<Step>,
    polls: Vec<Poll>,
    /// The part of the world that is shown, and the pixels for each of its own.
    view: Region,
    scale: f64,
    font: Font<'static>,
}

/// The picture of a case, as a PNG file.
pub fn png(case: &Case) -> Result<Vec<u8>> {
    let fonts = Fonts::load(Archive::new(EMBEDDED.assets)?)?;
    let diagram = Diagram::of(case, fonts.small);
    let lines = diagram.lines();
    let bottom = diagram
        .shown()
        .max
        .y
        .max(LIST.y + lines.len() as f64 * LINE);
    let mut paper = Paper::new(WIDTH as u32, bottom as u32 + 46, PAPER);
    paper.text(fonts.large, &case.name, Place::new(16.0, 10.0), INK);
    diagram.draw_tiles(&mut paper);
    diagram.draw_moves(&mut paper);
    diagram.draw_polls(&mut paper);
    diagram.draw_list(&mut paper, lines);
    diagram.draw_key(&mut paper, bottom + 18.0);
    paper.png()
}

fn real(point: Point) -> Place {
    Place::new(point.x.to_bits().into(), point.y.to_bits().into()) / 65_536.0
}

fn real_box(rect: Rect) -> Region {
    Region::new(real(rect.origin), real(rect.origin + rect.size.to_vector()))
}

fn colour_of(poll: &Poll) -> Colour {
    if poll.blocks { BLOCKS } else { CLEAR }
}

impl<'c> Diagram<'c> {
    fn of(case: &'c Case, font: Font<'static>) -> Self {
        let (map, mut from) = (case.map(), case.body);
        let (mut steps, mut polls, mut count) = (Vec::new(), Vec::new(), 0);
        for &by in &case.moves {
            let sweep = map.sweep_observed(from, by, case.rules, |poll| {
                count += 1;
                polls.extend((count <= MOST_MARKS).then_some(poll));
            });
            steps.push(Step {
                from,
                by,
                sweep,
                polls: count,
            });
            from.origin = sweep.position;
        }
        let tile = f64::from(map.tile_size());
        let cells = polls.iter().map(|poll| map.cell_rect(poll.tile.cell));
        let boxes = steps.iter().map(Step::end).chain(cells).map(real_box);
        let action = boxes.fold(real_box(case.body), |all, one| all.union(&one));
        // A goal far beyond a wall would shrink everything else.
        let near = action.inflate(4.0 * tile, 4.0 * tile);
        let goals = steps
            .iter()
            .map(|step| real_box(step.goal()))
            .filter(|goal| near.contains_box(goal));
        let view = goals
            .fold(action, |all, one| all.union(&one))
            .inflate(tile * 0.75, tile * 0.75);
        let scale = (MAP.width() / view.width()).min(MAP.height() / view.height());
        // Whole pixels keep the grid even.
        let scale = if scale > 1.0 {
            scale.floor().min((112.0 / tile).max(1.0).ceil())
        } else {
            scale
        };
        Self {
            case,
            steps,
            polls,
            view,
            scale,
            font,
        }
    }

    fn place(&self, world: Place) -> Place {
        MAP.min + (world - self.view.min) * self.scale
    }

    fn region(&self, rect: Rect) -> Region {
        let Region { min, max } = real_box(rect);
        Region::new(self.place(min), self.place(max))
    }

    fn shown(&self) -> Region {
        Region::new(MAP.min, self.place(self.view.max))
    }

    fn draw_tiles(&self, paper: &mut Paper) {
        let map = self.case.map();
        let (tile, shown) = (f64::from(map.tile_size()), self.shown());
        let side = tile * self.scale;
        paper.shade(shown, |at| {
            let world = self.view.min + (at - MAP.min) / self.scale;
            let fixed = |real: f64| Fixed::from_bits((real * 65_536.0).floor() as i32);
            let found = map.get_tile_at(Point::new(fixed(world.x), fixed(world.y)));
            let inside = (world - real(found.origin)) * self.scale;
            let filled = match found.shape {
                Shape::Solid => true,
                Shape::OneWay(_) => inside.y < (side / 5.0).max(1.0),
                Shape::Slope(Corner::BottomRight) => inside.x + inside.y >= side,
                Shape::Slope(_) => inside.y >= inside.x,
                _ => false,
            };
            let on_line = side >= 6.0 && inside.x.min(inside.y) < 1.0;
            (
                if filled && !on_line { WALL } else { GRID },
                f64::from(filled || on_line),
            )
        });
        paper.outline(shown, 1.0, GRID, false);
        // Grid lines are labelled with their place in the world, as many as have room.
        let (origin, spacing) = (real(map.origin()), tile * (48.0 / side).ceil());
        let lines = |origin: f64, from: f64, to: f64| {
            let (first, last) = ((from - origin) / spacing, (to - origin) / spacing);
            (first.ceil() as i32..=last.floor() as i32)
                .map(move |line| origin + f64::from(line) * spacing)
        };
        let label = |at: f64| ((at * 100.0).round() / 100.0 + 0.0).to_string();
        for x in lines(origin.x, self.view.min.x, self.view.max.x) {
            let at = Place::new(self.place(Place::new(x, 0.0)).x, MAP.min.y - 11.0);
            paper.text_centred(self.font, &label(x), at, FAINT);
        }
        for y in lines(origin.y, self.view.min.y, self.view.max.y) {
            let left = MAP.min.x - 6.0 - f64::from(self.font.width(&label(y)));
            let at = Place::new(left, self.place(Place::new(0.0, y)).y - 8.0);
            paper.text(self.font, &label(y), at, FAINT);
        }
    }

    fn draw_moves(&self, paper: &mut Paper) {
        let (start, shown) = (self.region(self.case.body), self.shown());
        paper.fill(start, BODY, 0.1);
        let end = self
            .steps
            .last()
            .map_or(start, |step| self.region(step.end()));
        paper.fill(end, BODY, 0.3);
        for step in self.steps.iter().take(MOST_MARKS) {
            let (from, goal) = (self.region(step.from), self.region(step.goal()));
            paper.outline(from, 1.0, BODY, false);
            if step.goal() != step.end() && shown.contains_box(&goal) {
                paper.outline(goal, 2.0, INK, true);
            }
        }
        paper.outline(end, 3.0, BODY, false);
        let mut first = 0;
        for step in self.steps.iter().take(MOST_MARKS) {
            // The path bends only where something was polled.
            let bends = self.polls.get(first..step.polls).unwrap_or_default();
            let mut from = self.region(step.from).center();
            let to = self.region(step.end()).center();
            for bend in bends.iter().map(|poll| self.region(poll.body).center()) {
                if (to - bend).length() > 0.5 && (to - bend).cross(bend - from).abs() > 1.0 {
                    paper.line(from, bend, 2.5, BODY);
                    from = bend;
                }
            }
            paper.arrow(from, to, BODY);
            first = step.polls;
        }
    }

    fn draw_polls(&self, paper: &mut Paper) {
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

    fn badge(&self, paper: &mut Paper, at: Place, number: usize, colour: Colour) {
        paper.disc(at.round(), BADGE + 1.0, PAPER);
        paper.disc(at.round(), BADGE, colour);
        paper.text_centred(self.font, &number.to_string(), at.round(), PAPER);
    }
}
