//! A way for tools to see every screen without playing their way to it.

use super::room_attempt::RoomMode;
use super::save::Trouble;
use super::screens::{Finish, OpeningShot, Panels, Place, TitleItem};
use super::{Buttons, Game, Input, Storage};
use crate::Fixed;

/// A screen: its name, where it is, and the frames it takes to look its best.
struct Stop(&'static str, fn(&Game<'_>) -> Place, u16);

const STOPS: &[Stop] = &[
    Stop("title", |_| Place::START, 0),
    Stop("opening-day", |_| Place::OPENING, 40),
    Stop("opening-break", |_| Place::OPENING, 207),
    Stop("opening-night", |_| Place::OPENING, 345),
    Stop("opening-cellar", |_| Place::OPENING, 500),
    Stop(
        "opening-key",
        |_| Place::Opening(OpeningShot::BunnyWakes),
        40,
    ),
    Stop(
        "opening-thought",
        |_| Place::Opening(OpeningShot::BunnyWakes),
        180,
    ),
    Stop(
        "opening-bell",
        |_| Place::Opening(OpeningShot::BellAbove),
        100,
    ),
    Stop("map-1", |game| Place::Map(Some(first_of(game, 1))), 0),
    Stop("map-2", |game| Place::Map(Some(first_of(game, 2))), 0),
    Stop("map-3", |game| Place::Map(Some(first_of(game, 3))), 0),
    Stop("map-4", |game| Place::Map(Some(first_of(game, 4))), 0),
    Stop("map-5", |game| Place::Map(Some(first_of(game, 5))), 0),
    Stop("chapter-1", |game| Place::Card(first_of(game, 1)), 0),
    Stop("chapter-2", |game| Place::Card(first_of(game, 2)), 0),
    Stop("chapter-3", |game| Place::Card(first_of(game, 3)), 0),
    Stop("chapter-4", |game| Place::Card(first_of(game, 4)), 0),
    Stop("chapter-5", |game| Place::Card(first_of(game, 5)), 0),
    Stop("options", |_| Place::Options, 0),
    Stop("my-rooms", |_| Place::OwnRooms(0), 0),
    Stop("lab", |_| Place::LabMenu(0), 0),
    Stop("ending-bell", |_| Place::Belfry, 134),
    Stop("ending-ringer", |_| Place::Belfry, 310),
    Stop("ending-burrow", |_| Place::Waking, 250),
    Stop("ending-morning", |_| Place::Morning, 84),
    Stop("results", |_| Place::Results, 0),
    Stop("race-first", |_| Place::RaceResult(41_235, None), 0),
    Stop("race-won", |_| Place::RaceResult(38_110, Some(41_235)), 0),
    Stop(NOTICE, |_| Place::Title(TitleItem::Map), 0),
    Stop(DOCKED, |_| Place::Room(RoomMode::Campaign(0)), 1),
    Stop(FINISHED, |_| Place::Room(RoomMode::Campaign(0)), 1),
    Stop("room-racing", |_| Place::Room(RoomMode::Race(0, 37_700)), 1),
];
const NOTICE: &str = "notice";
const DOCKED: &str = "room-docked";
const FINISHED: &str = "room-finished";

fn first_of(game: &Game<'_>, chapter: u8) -> usize {
    let mut rooms = game.catalog.campaign.iter();
    rooms
        .position(|entry| entry.heading.chapter == chapter)
        .unwrap_or(0)
}

/// Puts up each page in turn, and each panel, with the progress that the game has, and hands it to
/// `look` with its name, ready to be drawn. Those named `room-…` are over the first room. The times
/// of races and of the finished room are examples.
pub fn for_each_screen<'a>(
    game: &mut Game<'a>,
    storage: &mut dyn Storage,
    mut look: impl FnMut(&'static str, &mut Game<'a>),
) {
    for &Stop(name, place, frames) in STOPS {
        game.cut(place(game));
        game.panels = Panels::NONE;
        if name == NOTICE {
            game.panels.show_notice(Trouble::FellBack);
        } else if name == FINISHED {
            let finish = Finish {
                steps: 615,
                best: Some(702),
                coin: Some(true),
            };
            let sleeper = game.art.sleeper(&game.attempt.room.id);
            game.panels
                .show_finish(finish, sleeper, game.attempt.bunny());
        }
        let mut input = Input::new(Buttons::NONE, Fixed::ZERO);
        input.docked = name == DOCKED;
        for _ in 0..frames {
            game.update(input, storage);
        }
        look(name, game);
    }
}
