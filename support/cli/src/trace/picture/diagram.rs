//! Runs a case with an observer, and chooses the part of the world to show.

use warren::game::internals::Font;
use warren::{Point, Poll, Rect, Sweep, Vector};

use super::style::{BLOCKS, CLEAR, MAP, MOST_MARKS};
use crate::trace::case::Case;
use crate::trace::paper::{Colour, Place, Region};

/// One move, as it turned out.
pub struct SweptMove {
    pub from: Rect,
    pub by: Vector,
    pub sweep: Sweep,
    /// How many polls this move and those before it made.
    pub polls: usize,
}

impl SweptMove {
    pub fn goal(&self) -> Rect {
        self.from.translate(self.by)
    }

    pub fn end(&self) -> Rect {
        Rect::new(self.sweep.position, self.from.size)
    }
}

/// A case's moves and polls, and the part of its map that shows them.
pub struct Diagram<'c> {
    pub case: &'c Case,
    pub moves: Vec<SweptMove>,
    pub polls: Vec<Poll>,
    /// The part of the world that is shown, in its own pixels.
    pub view: Region,
    /// Pixels of the picture for each pixel of the world.
    pub scale: f64,
    pub font: Font<'static>,
}

/// A point of the world, in floating point.
pub fn real(point: Point) -> Place {
    Place::new(point.x.to_bits().into(), point.y.to_bits().into()) / 65_536.0
}

fn real_box(rect: Rect) -> Region {
    Region::new(real(rect.origin), real(rect.origin + rect.size.to_vector()))
}

pub fn colour_of(poll: &Poll) -> Colour {
    if poll.blocks { BLOCKS } else { CLEAR }
}

impl<'c> Diagram<'c> {
    pub fn of(case: &'c Case, font: Font<'static>) -> Self {
        let (map, mut from) = (case.map(), case.body);
        let (mut moves, mut polls, mut count) = (Vec::new(), Vec::new(), 0);
        for &by in &case.moves {
            let sweep = map.sweep_observed(from, by, case.rules, |poll| {
                count += 1;
                polls.extend((count <= MOST_MARKS).then_some(poll));
            });
            moves.push(SweptMove {
                from,
                by,
                sweep,
                polls: count,
            });
            from.origin = sweep.position;
        }
        let tile = f64::from(map.tile_size());
        let cells = polls.iter().map(|poll| map.cell_rect(poll.tile.cell));
        let boxes = moves.iter().map(SweptMove::end).chain(cells).map(real_box);
        let action = boxes.fold(real_box(case.body), |all, one| all.union(&one));
        // A goal far beyond a wall would shrink everything else.
        let near = action.inflate(4.0 * tile, 4.0 * tile);
        let goals = moves
            .iter()
            .map(|swept| real_box(swept.goal()))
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
            moves,
            polls,
            view,
            scale,
            font,
        }
    }

    /// Where a point of the world is in the picture.
    pub fn place(&self, world: Place) -> Place {
        MAP.min + (world - self.view.min) * self.scale
    }

    pub fn region(&self, rect: Rect) -> Region {
        let Region { min, max } = real_box(rect);
        Region::new(self.place(min), self.place(max))
    }

    /// The part of the picture that the map fills.
    pub fn shown(&self) -> Region {
        Region::new(MAP.min, self.place(self.view.max))
    }
}
