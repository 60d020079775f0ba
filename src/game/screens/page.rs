//! Any one of the pages.

use super::belfry::Belfry;
use super::card::Card;
use super::context::{PageContext, PageIo};
use super::ending::{Morning, Waking};
use super::lab_menu::LabMenu;
use super::map::MapPage;
use super::opening::Opening;
use super::options::OptionsPage;
use super::own_rooms::OwnRooms;
use super::place::{Place, Request, TitleItem};
use super::results::Results;
use super::title::{self, Title};
use crate::game::sound::Tune;
use crate::gfx::{Canvas, SCREEN, Spot};

/// A screen that is not a room.
#[derive(Clone, Copy)]
pub enum Page {
    Title(Title),
    Map(MapPage),
    Opening(Opening),
    Card(Card),
    Options(OptionsPage),
    LabMenu(LabMenu),
    OwnRooms(OwnRooms),
    Belfry(Belfry),
    Waking(Waking),
    Morning(Morning),
    Results(Results),
}

/// Runs the same code on whichever page it is.
macro_rules! with_page {
    ($any:expr, $page:ident => $action:expr) => {
        match $any {
            Page::Title($page) => $action,
            Page::Map($page) => $action,
            Page::Opening($page) => $action,
            Page::Card($page) => $action,
            Page::Options($page) => $action,
            Page::LabMenu($page) => $action,
            Page::OwnRooms($page) => $action,
            Page::Belfry($page) => $action,
            Page::Waking($page) => $action,
            Page::Morning($page) => $action,
            Page::Results($page) => $action,
        }
    };
}

impl Page {
    /// The title as it is at power-on.
    pub const START: Self = Self::Title(Title::new(TitleItem::Play));

    /// The page at a place. A room is not a page, so it gives the title.
    pub fn at(place: Place, context: PageContext<'_>) -> Self {
        match place {
            Place::Title(item) => Self::Title(Title::new(item)),
            Place::Map(room) => Self::Map(MapPage::new(room, context)),
            Place::Opening(shot) => Self::Opening(Opening::new(shot)),
            Place::Card(room) => Self::Card(Card::new(room, context)),
            Place::Options => Self::Options(OptionsPage::default()),
            Place::LabMenu(scene) | Place::Lab(scene) => Self::LabMenu(LabMenu::new(scene)),
            Place::OwnRooms(room) => Self::OwnRooms(OwnRooms::new(room)),
            Place::Belfry => Self::Belfry(Belfry::default()),
            Place::Waking => Self::Waking(Waking::default()),
            Place::Morning => Self::Morning(Morning::default()),
            Place::Results => Self::Results(Results::new(None)),
            Place::RaceResult(steps, best) => Self::Results(Results::new(Some((steps, best)))),
            Place::Room(_) => Self::START,
        }
    }

    /// Advances one frame.
    #[inline(never)]
    pub fn update(&mut self, context: PageContext<'_>, io: &mut PageIo<'_>) -> Option<Request> {
        with_page!(self, page => page.update(context, io))
    }

    /// Paints all of the page that lies within the canvas's clip.
    #[inline(never)]
    pub fn draw(&self, canvas: &mut Canvas<'_>, context: PageContext<'_>) {
        with_page!(self, page => page.draw(canvas, context));
    }

    /// What [`Status`](crate::game::Status) calls it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Title(_) => "title",
            Self::Map(_) => "map",
            Self::Opening(_) => "opening",
            Self::Card(_) => "chapter",
            Self::Options(_) => "options",
            Self::LabMenu(_) => "lab",
            Self::OwnRooms(_) => "my-rooms",
            Self::Belfry(_) | Self::Waking(_) | Self::Morning(_) => "ending",
            Self::Results(_) => "results",
        }
    }

    /// The music that goes with it.
    pub fn tune(&self) -> Option<Tune> {
        match self {
            Self::Opening(opening) => opening.tune(),
            Self::Card(card) => Some(Tune::of_chapter(card.chapter)),
            Self::Belfry(belfry) => belfry.tune(),
            Self::Waking(_) | Self::Morning(_) | Self::Results(_) => Some(Tune::Ending),
            _ => Some(Tune::Title),
        }
    }

    /// The point that the iris closes on and opens from.
    pub fn focus(&self, context: PageContext<'_>) -> Spot {
        match self {
            Self::Title(_) => title::FACE,
            Self::Map(map) => map.focus(context),
            Self::Opening(opening) => opening.focus(),
            _ => SCREEN.center(),
        }
    }
}
