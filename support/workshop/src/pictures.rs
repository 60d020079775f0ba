//! Gets pictures of the rooms and screens from the real game.

use anyhow::Result;
use warren::game::internals::{RoomInput, for_each_screen};
use warren::game::{FRAME_BYTES, Frame, Input};
use warren_replay::{Gif, Replay, Runner};

use crate::campaign::Entry;

/// Frames for which a room is shown before it is played, and after.
const PAUSE: usize = 20;

/// Each room as a player first sees it.
pub fn of_rooms(assets: &[u8], entries: &[Entry]) -> Result<Vec<Frame>> {
    let first_sight = |entry: &Entry| {
        let replay = entry.replay_of(&[RoomInput::default(); PAUSE]);
        Ok(*Runner::after(assets, &replay)?.display())
    };
    entries.iter().map(first_sight).collect()
}

/// Every screen around the rooms, and the Lab.
pub fn of_screens(assets: &[u8]) -> Result<Vec<Frame>> {
    let mut frames = Vec::new();
    let mut runner = Runner::before(assets, &Replay::default())?;
    for_each_screen(&mut runner.game, &mut runner.storage, |_, game| {
        let mut frame = [0; FRAME_BYTES];
        game.draw(&mut frame);
        frames.push(frame);
    });
    for scene in ["yard", "meadow", "swarm", "hills"] {
        let mut replay = Replay::default();
        replay.room = Some(scene.into());
        replay.hold(Input::default(), PAUSE);
        frames.push(*Runner::after(assets, &replay)?.display());
    }
    Ok(frames)
}

/// The screen after each of these numbers of frames of a replay.
pub fn along(assets: &[u8], replay: &Replay, stops: &[usize]) -> Result<Vec<Frame>> {
    let mut runner = Runner::before(assets, replay)?;
    let mut frames = Vec::new();
    for (count, input) in (1..).zip(replay.inputs()) {
        runner.advance(input);
        frames.extend(stops.contains(&count).then(|| *runner.display()));
    }
    Ok(frames)
}

/// A GIF of one route through each room.
pub fn film(assets: &[u8], entries: &[Entry], route: &str, scale: usize) -> Result<Vec<u8>> {
    let mut gif = Gif::new(Vec::new(), scale)?;
    for entry in entries {
        let replay = entry.replay(route)?;
        let mut runner = Runner::before(assets, &replay)?;
        let pause = [Input::default(); PAUSE];
        for input in pause.into_iter().chain(replay.inputs()).chain(pause) {
            runner.advance(input);
            gif.add(runner.display())?;
        }
    }
    gif.finish()
}
