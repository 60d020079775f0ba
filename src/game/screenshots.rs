//! Shows each screen in turn, so that tools and tests can draw it without playing to it.

use super::room_attempt::RoomMode;
use super::save::Trouble;
use super::screens::{Finish, OpeningShot, Panels, Place, TitleItem};
use super::state::Game;
use crate::Fixed;
use crate::platform::{Buttons, Input, Storage};

/// A screen's name, its place, and how many frames to play before it is drawn.
struct Screenshot(&'static str, fn(&Game<'_>) -> Place, u16);

const SCREENSHOTS: &[Screenshot] = &[
    Screenshot("title", |_| Place::START, 0),
    Screenshot("opening-day", |_| Place::OPENING, 40),
    Screenshot("opening-break", |_| Place::OPENING, 207),
    Screenshot("opening-night", |_| Place::OPENING, 345),
    Screenshot("opening-cellar", |_| Place::OPENING, 600),
    Screenshot(
        "opening-key",
        |_| Place::Opening(OpeningShot::BunnyWakes),
        40,
    ),
    Screenshot(
        "opening-thought",
        |_| Place::Opening(OpeningShot::BunnyWakes),
        210,
    ),
    Screenshot(
        "opening-bell",
        |_| Place::Opening(OpeningShot::BellAbove),
        103,
    ),
    Screenshot("map-1", |game| Place::Map(Some(first_of(game, 1))), 0),
    Screenshot("map-2", |game| Place::Map(Some(first_of(game, 2))), 0),
    Screenshot("map-3", |game| Place::Map(Some(first_of(game, 3))), 0),
    Screenshot("map-4", |game| Place::Map(Some(first_of(game, 4))), 0),
    Screenshot("map-5", |game| Place::Map(Some(first_of(game, 5))), 0),
    Screenshot("map-6", |game| Place::Map(Some(first_of(game, 6))), 0),
    Screenshot(
        "map-side-open",
        |game| Place::Map(Some(side_burrow(game, 1))),
        0,
    ),
    Screenshot(
        "map-side-locked",
        |game| Place::Map(Some(side_burrow(game, 5))),
        0,
    ),
    Screenshot("chapter-1", |game| Place::Card(first_of(game, 1)), 0),
    Screenshot("chapter-2", |game| Place::Card(first_of(game, 2)), 0),
    Screenshot("chapter-3", |game| Place::Card(first_of(game, 3)), 0),
    Screenshot("chapter-4", |game| Place::Card(first_of(game, 4)), 0),
    Screenshot("chapter-5", |game| Place::Card(first_of(game, 5)), 0),
    Screenshot("chapter-6", |game| Place::Card(first_of(game, 6)), 0),
    Screenshot("options", |_| Place::Options, 0),
    Screenshot("my-rooms", |_| Place::OwnRooms(0), 0),
    Screenshot("lab", |_| Place::LabMenu(0), 0),
    Screenshot("ending-bell", |_| Place::Belfry, 134),
    Screenshot("ending-ringer", |_| Place::Belfry, 310),
    Screenshot("ending-burrow", |_| Place::Waking, 250),
    Screenshot("ending-morning", |_| Place::Morning, 84),
    Screenshot("results", |_| Place::Results, 0),
    Screenshot("race-first", |_| Place::RaceResult(41_235, None), 0),
    Screenshot("race-won", |_| Place::RaceResult(38_110, Some(41_235)), 0),
    Screenshot(NOTICE, |_| Place::Title(TitleItem::Map), 0),
    Screenshot(DOCKED, |_| Place::Room(RoomMode::Campaign(0)), 1),
    Screenshot(FINISHED, |_| Place::Room(RoomMode::Campaign(0)), 1),
    Screenshot("room-racing", |_| Place::Room(RoomMode::Race(0, 37_700)), 1),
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

/// The side burrow that has `before` others before it, or else the last room.
fn side_burrow(game: &Game<'_>, before: usize) -> usize {
    let last = game.catalog.campaign.len().saturating_sub(1);
    last.min(game.catalog.main_path().len() + before)
}

/// Opens each page and panel in turn, with the game's current progress, and calls `visit` with its
/// name, ready to be drawn. Those named `room-…` are over the first room. The times
/// of races and of the finished room are examples.
pub fn for_each_screen<'a>(
    game: &mut Game<'a>,
    storage: &mut dyn Storage,
    mut visit: impl FnMut(&'static str, &mut Game<'a>),
) {
    for &Screenshot(name, place, frames) in SCREENSHOTS {
        game.cut(place(game));
        game.panels = Panels::NONE;
        if name == NOTICE {
            game.panels.show_notice(Trouble::FellBack);
        } else if name == FINISHED {
            let finish = Finish {
                steps: 615,
                best: Some(702),
                time_to_beat: Some(650),
                coin: Some(true),
                opens_burrow: false,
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
        visit(name, game);
    }
}
