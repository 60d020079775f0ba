//! Everything on the screen that is not a room: the [`Page`]s, and the [`Panels`] that lie over
//! any scene.
//!
//! A page is a few numbers. Its `update` says which parts of the screen have gone stale, and its
//! `draw` paints the whole page, which the canvas clips to each such part.

mod art;
mod burrow;
mod card;
mod ending;
mod frame;
mod lab_menu;
mod map;
mod options;
mod own_rooms;
mod panels;
mod results;
mod title;
mod words;

pub use art::PageArt;
pub use panels::{Finish, Panels};
pub use title::Choice;

use super::input_tracker::Presses;
use super::room::Spot;
use super::room_attempt::RoomMode;
use super::room_catalog::RoomCatalog;
use super::save::{Options, Progress};
use super::sound::{Blip, Sound, Tune};
use crate::gfx::{Canvas, Damage, SCREEN};

/// Somewhere that the game can go.
#[derive(Clone, Copy)]
pub enum Place {
    /// The title, with this under the cursor.
    Title(Choice),
    /// The map, at this room or else the last.
    Map(Option<usize>),
    /// The chapter card that leads to this room.
    Card(usize),
    Room(RoomMode),
    Options,
    /// The Lab's menu, at this scene.
    LabMenu(usize),
    /// This scene of the Lab.
    Lab(usize),
    /// "My rooms", at this one.
    OwnRooms(usize),
    /// The ending's first part, in which the bell wakes the burrow.
    Waking,
    /// The ending's last picture.
    Morning,
    Results,
    /// The steps that a race took, and the best before it.
    RaceResult(u32, Option<u32>),
}

impl Place {
    /// Where the game starts.
    pub const START: Self = Self::Title(Choice::Play);

    /// A campaign room, by way of its chapter's card if it is the chapter's first.
    pub fn approaching(room: usize, catalog: &RoomCatalog<'_>) -> Self {
        match catalog.in_chapter(room) {
            (0, _) => Self::Card(room),
            _ => Self::Room(RoomMode::Campaign(room)),
        }
    }
}

/// What a page asks of the game.
pub enum Request {
    /// To go somewhere through the iris.
    Go(Place),
    /// To go somewhere at once.
    Cut(Place),
    /// To keep these options.
    Choose(Options),
    /// To skip this campaign room.
    Skip(usize),
}

/// What a page can see.
#[derive(Clone, Copy)]
pub struct PageContext<'g> {
    pub art: &'g PageArt<'g>,
    pub catalog: &'g RoomCatalog<'g>,
    pub progress: &'g Progress,
}

/// One frame of a page: what the player did, and where its effects go.
pub struct Turn<'g> {
    pub presses: Presses,
    /// Whether Reduce Flashing is on.
    pub reduce_flashing: bool,
    pub damage: &'g mut Damage,
    pub sound: &'g mut Sound,
}

impl Turn<'_> {
    /// Moves a cursor among `count` places, stopping at the ends, and returns whether it moved.
    fn steer(&mut self, cursor: &mut usize, by: i32, count: usize) -> bool {
        let to = cursor
            .saturating_add_signed(by as isize)
            .min(count.saturating_sub(1));
        let moved = core::mem::replace(cursor, to) != to;
        if moved {
            self.sound.blip(Blip::Move);
        }
        moved
    }

    fn confirm(&mut self, request: Request) -> Option<Request> {
        self.sound.blip(Blip::Confirm);
        Some(request)
    }

    fn refuse(&mut self) -> Option<Request> {
        self.sound.blip(Blip::Refuse);
        None
    }

    /// Goes back if B was pressed.
    fn back(&mut self, request: Request) -> Option<Request> {
        self.presses.back.then(|| {
            self.sound.blip(Blip::Back);
            request
        })
    }
}

/// A screen that is not a room.
#[derive(Clone, Copy)]
pub enum Page {
    Title(title::Title),
    Map(map::MapPage),
    Card(card::Card),
    Options(options::OptionsPage),
    LabMenu(lab_menu::LabMenu),
    OwnRooms(own_rooms::OwnRooms),
    Waking(ending::Waking),
    Morning(ending::Morning),
    Results(results::Results),
}

/// Does the same with whichever page it is.
macro_rules! with_page {
    ($any:expr, $page:ident => $action:expr) => {
        match $any {
            Page::Title($page) => $action,
            Page::Map($page) => $action,
            Page::Card($page) => $action,
            Page::Options($page) => $action,
            Page::LabMenu($page) => $action,
            Page::OwnRooms($page) => $action,
            Page::Waking($page) => $action,
            Page::Morning($page) => $action,
            Page::Results($page) => $action,
        }
    };
}

impl Page {
    /// The title as it is at power-on.
    pub const START: Self = Self::Title(title::Title::new(Choice::Play));

    /// The page at a place. A room that is not there leads to the title.
    pub fn at(place: Place, context: PageContext<'_>) -> Self {
        match place {
            Place::Title(choice) => Self::Title(title::Title::new(choice)),
            Place::Map(room) => Self::Map(map::MapPage::new(room, context)),
            Place::Card(room) => Self::Card(card::Card::new(room, context)),
            Place::Options => Self::Options(options::OptionsPage::default()),
            Place::LabMenu(scene) | Place::Lab(scene) => {
                Self::LabMenu(lab_menu::LabMenu::new(scene))
            }
            Place::OwnRooms(room) => Self::OwnRooms(own_rooms::OwnRooms::new(room)),
            Place::Waking => Self::Waking(ending::Waking::default()),
            Place::Morning => Self::Morning(ending::Morning::default()),
            Place::Results => Self::Results(results::Results::new(None)),
            Place::RaceResult(steps, best) => {
                Self::Results(results::Results::new(Some((steps, best))))
            }
            Place::Room(_) => Self::START,
        }
    }

    /// Advances one frame.
    #[inline(never)]
    pub fn update(&mut self, context: PageContext<'_>, turn: &mut Turn<'_>) -> Option<Request> {
        with_page!(self, page => page.update(context, turn))
    }

    /// Paints all of the page that lies within the canvas's clip.
    #[inline(never)]
    pub fn draw(&self, canvas: &mut Canvas<'_>, context: PageContext<'_>) {
        with_page!(self, page => page.draw(canvas, context));
    }

    /// What [`Status`](super::Status) calls it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Title(_) => "title",
            Self::Map(_) => "map",
            Self::Card(_) => "chapter",
            Self::Options(_) => "options",
            Self::LabMenu(_) => "lab",
            Self::OwnRooms(_) => "my-rooms",
            Self::Waking(_) | Self::Morning(_) => "ending",
            Self::Results(_) => "results",
        }
    }

    /// The music that goes with it.
    pub fn tune(&self) -> Option<Tune> {
        match self {
            Self::Card(card) => Some(Tune::of_chapter(card.chapter)),
            Self::Waking(waking) => waking.has_rung().then_some(Tune::Ending),
            Self::Morning(_) | Self::Results(_) => Some(Tune::Ending),
            _ => Some(Tune::Title),
        }
    }

    /// Where the eye is, for the iris to close on.
    pub fn focus(&self, context: PageContext<'_>) -> Spot {
        match self {
            Self::Title(_) => title::FACE,
            Self::Map(map) => map.focus(context),
            _ => SCREEN.center(),
        }
    }
}
