//! The room's name, its hint, the way to restart and the shaft's dial. They are set into the earth
//! along the top and bottom of the screen, behind all that moves. Where a room leaves no earth for
//! a caption, the caption goes away once it has been read.

use super::art::{Art, middle};
use super::display_list::{DisplayList, Item};
use super::scene::Scene;
use super::things::track;
use crate::game::FRAME_RATE;
use crate::game::room::{Area, COLUMNS, ROWS, Room, Spot, TILE, Terrain};
use crate::gfx::{Canvas, Paint, SCREEN, area};

const RESTART: &str = "Hold {A}+{B} to restart";
/// The height of a line. It leaves the rim of a floor one tile thick in sight.
const LINE: i32 = 15;
const PADDING: i32 = 4;
const WIDEST: i32 = SCREEN.size.width - 2 * PADDING;
/// Frames of the `dial` sheet in a turn of the shaft.
const DIAL_FRAMES: i32 = 24;

/// Which words a plaque shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Caption {
    Name,
    Hint,
    /// With how far the buttons have been held, from 0 to 255.
    Restart(u8),
}

#[derive(Clone, Copy)]
struct Plaque {
    bounds: Area,
    /// How much is in its way: nothing, some machinery, or open tiles.
    crowding: u32,
}

/// What an open tile adds to a plaque's crowding: more than any amount of machinery.
const OPEN: u32 = 100;

/// Where a room's captions go.
pub struct Captions {
    name: Plaque,
    hint: Plaque,
    restart: Plaque,
    dial: Spot,
}

impl Captions {
    pub const NONE: Self = {
        let none = Plaque {
            bounds: area(0, 0, 0, 0),
            crowding: 0,
        };
        Self {
            name: none,
            hint: none,
            restart: none,
            dial: Spot::new(0, 0),
        }
    };

    pub fn place(art: &Art<'_>, room: &Room) -> Self {
        let [top, bottom] = [0, ROWS - 1].map(|row| EdgeRow::new(room, row));
        let [high, low] = [&top, &bottom].map(|edge| edge.fit(art, &room.hint, true));
        let (hint, mut edge) = match low.crowding <= high.crowding {
            true => (low, top),
            false => (high, bottom),
        };
        let column = (0..COLUMNS)
            .rev()
            .min_by_key(|&column| edge.crowding[column])
            .unwrap_or(0);
        edge.crowding[column] += OPEN;
        Self {
            name: edge.fit(art, &room.name, false),
            hint,
            restart: edge.fit(art, RESTART, true),
            dial: middle(Spot::new(column as i32, edge.row as i32) * TILE),
        }
    }

    pub fn list<'a>(&self, context: &Scene<'_, 'a>, pieces: &mut DisplayList<'a>) {
        let Scene {
            art,
            snapshot,
            clock,
            ..
        } = *context;
        let mut show = |plaque: Plaque, caption, seconds: u32| match plaque.crowding < OPEN
            || clock / FRAME_RATE < seconds
        {
            true => pieces.put(plaque.bounds, Item::Caption(caption)),
            false => pieces.skip(),
        };
        show(self.hint, Caption::Hint, 8);
        // Hopping while winding with B holds both buttons for a moment, and is no call for help.
        match snapshot.finished.is_none() && (snapshot.stuck || snapshot.restarting > 64) {
            true => show(
                self.restart,
                Caption::Restart(snapshot.restarting),
                u32::MAX,
            ),
            false => show(self.name, Caption::Name, 3),
        }
        let jammed = snapshot.movers.iter().any(|mover| mover.jammed);
        let turn = (snapshot.shaft.floor() * DIAL_FRAMES / 360).rem_euclid(DIAL_FRAMES);
        let dial = art
            .dial
            .frame((turn + DIAL_FRAMES * i32::from(jammed)) as usize);
        pieces.stamp(dial, self.dial + euclid::vec2(context.shake, 0));
    }
}

/// The top or bottom row of tiles.
struct EdgeRow {
    row: usize,
    crowding: [u32; COLUMNS],
}

impl EdgeRow {
    fn new(room: &Room, row: usize) -> Self {
        let mut crowding = room.terrain[row].map(|tile| OPEN * u32::from(tile != Terrain::Earth));
        let sunk = room
            .plates
            .iter()
            .chain(room.kickers.iter().map(|kicker| &kicker.spot));
        let sunk = sunk.map(|spot| area(spot.x, spot.y, TILE, 2 * TILE));
        for machine in room.movers.iter().map(track::swept_area).chain(sunk) {
            for (column, crowding) in crowding.iter_mut().enumerate() {
                let tile = area(column as i32 * TILE, row as i32 * TILE, TILE, TILE);
                if *crowding == 0 && machine.intersects(&tile) {
                    *crowding = 1;
                }
            }
        }
        Self { row, crowding }
    }

    /// The least crowded place for `text`, as near as may be to the middle or to the left.
    fn fit(&self, art: &Art<'_>, text: &str, centred: bool) -> Plaque {
        let measure = |(width, height): (i32, i32), line| {
            (width.max(art.font.width(line) + 2 * PADDING), height + LINE)
        };
        let (width, height) = art.font.wrap(text, WIDEST).fold((0, 0), measure);
        let spare = (SCREEN.width() - width).max(0);
        let y = if self.row == 0 {
            0
        } else {
            SCREEN.height() - height
        };
        let best = if centred { spare / 2 } else { spare.min(2) };
        let plaque = |x: i32| {
            let columns = (x / TILE) as usize..((x + width + TILE - 1) / TILE) as usize;
            let under: u32 = self.crowding.get(columns).unwrap_or_default().iter().sum();
            let crowding = under + OPEN * u32::from(height > TILE);
            Plaque {
                bounds: area(x, y, width, height),
                crowding,
            }
        };
        let rank = |plaque: &Plaque| (plaque.crowding, (plaque.bounds.min_x() - best).abs());
        let others = (0..=spare).step_by(TILE as usize / 2).map(plaque);
        others.fold(plaque(best), |a, b| core::cmp::min_by_key(a, b, rank))
    }
}

impl Caption {
    pub fn draw(self, art: &Art<'_>, room: &Room, bounds: Area, canvas: &mut Canvas<'_>) {
        let (text, held) = match self {
            Self::Name => (room.name.as_str(), 0),
            Self::Hint => (room.hint.as_str(), 0),
            Self::Restart(held) => (RESTART, i32::from(held)),
        };
        // The plaque runs off the screen, so that only its inner corners are rounded.
        let beyond = if bounds.min_y() == 0 { -LINE } else { LINE };
        let plaque = bounds.union(&bounds.translate(euclid::vec2(0, beyond)));
        canvas.rounded(plaque, 3, Paint::BLACK);
        let (font, x, y) = (
            art.font.white(),
            bounds.min_x() + PADDING,
            bounds.min_y() - 1,
        );
        if bounds.height() == LINE {
            canvas.text(font, text.trim_end(), x, y);
        } else {
            for (nth, line) in font.wrap(text, WIDEST).enumerate() {
                canvas.text(font, line, x, y + LINE * nth as i32);
            }
        }
        if let Self::Restart(_) = self {
            let left = bounds.width() * (255 - held) / 255;
            canvas.fill(
                area(bounds.max_x() - left, bounds.min_y(), left, LINE),
                Paint::INVERT,
            );
        }
    }
}
