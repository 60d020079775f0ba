//! The two cards that stop a room: the offer after a fall, and the hints.

use super::plaque::LINE;
use crate::game::room::{Hints, Room};
use crate::gfx::{Area, Canvas, Font, Fonts, Paint, SCREEN, Spot, Sprite, area};
use crate::platform::Buttons;

/// The width of the hint card, and of its text.
const CARD_WIDTH: i32 = 392;
const TEXT_WIDTH: i32 = CARD_WIDTH - 24;
/// The height of the hint card's row of tabs.
const TABS: i32 = 22;

/// Whether a card should go in the top half of the screen, to keep clear of the bunny.
fn goes_on_top(bunny: Spot) -> bool {
    bunny.y >= SCREEN.height() / 2
}

/// Draws a card with a white margin, which sets it off from whatever is behind it.
fn draw_card(canvas: &mut Canvas<'_>, bounds: Area) {
    canvas.rounded(bounds, 9, Paint::WHITE);
    canvas.panel(bounds.inflate(-2, -2), 7);
}

/// Where the offer after a fall goes.
pub fn fall_card_bounds(bunny: Spot) -> Area {
    area(58, if goes_on_top(bunny) { 20 } else { 142 }, 284, 78)
}

/// `crank` is a picture of the crank, unless it is docked.
pub fn draw_fall_card(
    canvas: &mut Canvas<'_>,
    bounds: Area,
    fonts: &Fonts<'_>,
    crank: Option<Sprite<'_>>,
) {
    draw_card(canvas, bounds);
    let (middle, y) = (bounds.center().x, bounds.min_y());
    let (how, x) = match crank {
        Some(crank) => {
            canvas.blit(crank, bounds.min_x() + 12, y + 7);
            ("Hold {B} and crank backwards", middle + 24)
        }
        None => ("Hold {B} and ↓", middle),
    };
    canvas.text_centred(fonts.large, "Rewind", x, y + 9);
    canvas.text_centred(fonts.small, how, x, y + 31);
    let footer = area(bounds.min_x(), y + 54, bounds.width(), 22);
    canvas.clipped(footer, |canvas| {
        canvas.rounded(bounds.inflate(-2, -2), 7, Paint::BLACK)
    });
    canvas.text_centred(
        fonts.small.white(),
        "or {A} to start the room again",
        middle,
        y + 57,
    );
}

/// One of a room's three hints.
#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Nudge,
    Idea,
    Coin,
}

impl Tab {
    const ALL: [Self; 3] = [Self::Nudge, Self::Idea, Self::Coin];

    fn text(self, hints: &Hints) -> &str {
        match self {
            Self::Nudge => &hints.nudge,
            Self::Idea => &hints.idea,
            Self::Coin => &hints.coin,
        }
    }

    fn label(self) -> &'static str {
        match self {
            Self::Nudge => "Nudge",
            Self::Idea => "Idea",
            Self::Coin => "Coin",
        }
    }

    /// What it says until the player has asked to see it.
    fn cover(self) -> &'static str {
        match self {
            Self::Nudge => "Press {A} for a nudge.",
            Self::Idea => "Press {A} to be told the idea that solves this room.",
            Self::Coin => "Press {A} for a nudge toward the coin.",
        }
    }
}

/// What a press did to the hint card.
#[derive(Clone, Copy, PartialEq)]
pub enum HintResponse {
    Moved,
    Revealed,
    Closed,
}

/// The hint card. Opening it shows only the nudge. Each other hint stays covered until the player
/// asks for it, so that someone who wants help with the coin is not told the room's idea.
#[derive(Clone, Copy, PartialEq)]
pub struct HintCard {
    tab: Tab,
    revealed: [bool; Tab::ALL.len()],
    on_top: bool,
}

impl HintCard {
    /// The card as it is on entering a room.
    pub const NEW: Self = Self {
        tab: Tab::Nudge,
        revealed: [true, false, false],
        on_top: true,
    };

    /// Places the card away from the bunny, on a tab that the room has.
    pub fn open(&mut self, room: &Room, bunny: Spot) {
        self.on_top = goes_on_top(bunny);
        if self.tab.text(&room.hints).is_empty() {
            self.tab = tabs(room).next().unwrap_or(Tab::Nudge);
        }
    }

    /// Acts on the buttons that have just gone down.
    pub fn press(&mut self, room: &Room, pressed: Buttons) -> Option<HintResponse> {
        let before = *self;
        let next = tabs(room).find(|&tab| tab as u8 > before.tab as u8);
        let previous = tabs(room).rfind(|&tab| (tab as u8) < before.tab as u8);
        if pressed.contains(Buttons::B) {
            return Some(HintResponse::Closed);
        } else if pressed.contains(Buttons::A) {
            let was_revealed = core::mem::replace(&mut self.revealed[self.tab as usize], true);
            match (was_revealed, next) {
                (false, _) => return Some(HintResponse::Revealed),
                (true, Some(next)) => self.tab = next,
                (true, None) => return Some(HintResponse::Closed),
            }
        } else if pressed.contains(Buttons::RIGHT) {
            self.tab = next.unwrap_or(self.tab);
        } else if pressed.contains(Buttons::LEFT) {
            self.tab = previous.unwrap_or(self.tab);
        } else if pressed.contains(Buttons::UP) || pressed.contains(Buttons::DOWN) {
            self.on_top = pressed.contains(Buttons::UP);
        }
        (*self != before).then_some(HintResponse::Moved)
    }

    fn text<'r>(&self, room: &'r Room) -> &'r str {
        match self.tab.text(&room.hints) {
            "" => "This room has no hints.",
            _ if !self.revealed[self.tab as usize] => self.tab.cover(),
            text => text,
        }
    }

    pub fn bounds(&self, room: &Room, font: Font<'_>) -> Area {
        let lines = font.wrap(self.text(room), TEXT_WIDTH).count().max(2) as i32;
        let height = TABS + LINE * lines + 13;
        let y = if self.on_top {
            2
        } else {
            SCREEN.height() - 2 - height
        };
        area((SCREEN.width() - CARD_WIDTH) / 2, y, CARD_WIDTH, height)
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, bounds: Area, font: Font<'_>, room: &Room) {
        draw_card(canvas, bounds);
        let (left, top) = (bounds.min_x() + 12, bounds.min_y());
        let header = area(bounds.min_x(), top, bounds.width(), TABS + 2);
        canvas.clipped(header, |canvas| {
            canvas.rounded(bounds.inflate(-2, -2), 7, Paint::BLACK)
        });
        let mut x = left;
        for tab in tabs(room) {
            let width = font.width(tab.label());
            let chosen = tab == self.tab;
            if chosen {
                canvas.rounded(area(x - 6, top + 5, width + 12, TABS + 2), 4, Paint::WHITE);
            }
            canvas.text(
                if chosen { font } else { font.white() },
                tab.label(),
                x,
                top + 6,
            );
            x += width + 16;
        }
        let keys = match (tabs(room).count() > 1, self.on_top) {
            (true, true) => "←→ more   ↓ move   {B} close",
            (true, false) => "←→ more   ↑ move   {B} close",
            (false, _) => "{B} close",
        };
        canvas.text_right(font.white(), keys, bounds.max_x() - 10, top + 5);
        for (row, line) in (0..).zip(font.wrap(self.text(room), TEXT_WIDTH)) {
            canvas.text(font, line, left, top + TABS + 5 + LINE * row);
        }
    }
}

/// The tabs that a room has text for.
fn tabs(room: &Room) -> impl DoubleEndedIterator<Item = Tab> {
    (Tab::ALL.into_iter()).filter(|tab| !tab.text(&room.hints).is_empty())
}
