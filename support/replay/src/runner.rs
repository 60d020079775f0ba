//! Drives the game on the desktop as the Playdate does.

use anyhow::{Context, Result};
use warren::game::{FRAME_BYTES, Frame, Game, Input, ROW_BYTES, Rows, Storage, SystemEvent};

use crate::{MemoryStorage, Replay, Step};

/// A started game with its save folder and its screen.
///
/// Like the Playdate's LCD, the [`display`](Self::display) takes only the rows that the game
/// says have changed, so a row that it forgets shows up on the desktop too.
pub struct Runner<'a, S = MemoryStorage> {
    /// The game.
    pub game: Box<Game<'a>>,
    /// Where it saves.
    pub storage: S,
    frame: Box<Frame>,
    display: Box<Frame>,
}

impl<'a> Runner<'a> {
    /// The game as it is before the first step of `replay`: no save, its seed and its room.
    pub fn before(assets: &'a [u8], replay: &Replay) -> Result<Self> {
        let mut runner = Self::start(assets, replay.seed, MemoryStorage::default())?;
        if let Some(room) = &replay.room {
            runner.open(room)?;
        }
        Ok(runner)
    }

    /// The game as it is after the last step of `replay`.
    pub fn after(assets: &'a [u8], replay: &Replay) -> Result<Self> {
        let mut runner = Self::before(assets, replay)?;
        replay.steps().for_each(|step| runner.step(step));
        Ok(runner)
    }
}

impl<'a, S: Storage> Runner<'a, S> {
    /// Powers on, with whatever save `storage` holds.
    pub fn start(assets: &'a [u8], seed: u32, mut storage: S) -> Result<Self> {
        let mut game = Box::new(Game::new());
        game.start(assets, seed, &mut storage)
            .context("the game cannot start")?;
        Ok(Self {
            game,
            storage,
            frame: Box::new([0; FRAME_BYTES]),
            display: Box::new([0; FRAME_BYTES]),
        })
    }

    /// Goes straight to a campaign room or a Lab scene.
    pub fn open(&mut self, room: &str) -> Result<()> {
        let opened = self.game.open(room);
        opened.with_context(|| format!("cannot open room `{}`", room.escape_debug()))
    }

    /// Plays one frame or event.
    pub fn step(&mut self, step: Step) {
        match step {
            Step::Frame(input) => _ = self.advance(input),
            Step::Event(event) => self.handle(event),
        }
    }

    /// Updates and draws one frame, and returns the rows that the display took.
    pub fn advance(&mut self, input: Input) -> Rows {
        self.game.update(input, &mut self.storage);
        let rows = self.game.draw(&mut self.frame);
        for run in rows.runs() {
            let bytes = run.start * ROW_BYTES..run.end * ROW_BYTES;
            self.display[bytes.clone()].copy_from_slice(&self.frame[bytes]);
        }
        rows
    }

    /// Tells the game of a system event.
    pub fn handle(&mut self, event: SystemEvent) {
        self.game.handle(event, &mut self.storage);
    }

    /// What a player would see.
    pub fn display(&self) -> &Frame {
        &self.display
    }

    /// What the game has drawn. It differs from the display only if a changed row went unreported.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }
}
