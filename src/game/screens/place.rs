//! Where the game can go, and what a page can ask for.

use crate::game::room_attempt::RoomMode;
use crate::game::room_catalog::RoomCatalog;
use crate::game::save::Options;

/// An item of the title's menu.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TitleItem {
    Play,
    Race,
    Map,
    Options,
    OwnRooms,
    Lab,
}

/// One of the opening's three shots, in order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OpeningShot {
    /// The clock stops, and the warren falls asleep from the top down.
    ClockStops,
    /// In the cellar, the bunny wakes and thinks of the bell.
    BunnyWakes,
    /// The view climbs from the bunny to the bell.
    BellAbove,
}

/// Somewhere that the game can go.
#[derive(Clone, Copy)]
pub enum Place {
    /// The title, with this under the cursor.
    Title(TitleItem),
    /// The map, at this room or else the last one reached.
    Map(Option<usize>),
    Opening(OpeningShot),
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
    /// The ending's first part, in which the bunny rings the bell.
    Belfry,
    /// Its second part, in which the works start again floor by floor.
    Waking,
    /// Its last picture.
    Morning,
    Results,
    /// The steps that a race took, and the best before it.
    RaceResult(u32, Option<u32>),
}

impl Place {
    /// Where the game starts.
    pub const START: Self = Self::Title(TitleItem::Play);
    /// Where the story starts. It leads to the first room.
    pub const OPENING: Self = Self::Opening(OpeningShot::ClockStops);

    /// A campaign room, by way of the opening or its chapter's card if one comes before it.
    pub fn approaching(room: usize, catalog: &RoomCatalog<'_>) -> Self {
        match catalog.in_row(room) {
            _ if room == 0 => Self::OPENING,
            (0, _) if !catalog.is_side_burrow(room) => Self::Card(room),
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
