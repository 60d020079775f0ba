//! Runs a game with no window, making the same calls as the Playdate's shell.

use anyhow::{Context, Result, anyhow, ensure};
use warren::platform::{Cue, Cues, FRAME_BYTES, Frame, Input, Playable, ROW_BYTES, Rows};
use warren::platform::{Storage, SystemEvent};

use crate::replay::{Replay, Step};
use crate::storage::MemoryStorage;
use crate::words::event_line;

/// A started game, with its data folder and its screen.
///
/// Like the Playdate's LCD, the [`display`](Self::display) takes only the rows that the game
/// says have changed, so a row that it forgets shows up on the desktop too.
pub struct GameRunner<G, S = MemoryStorage> {
    /// The game.
    pub game: Box<G>,
    /// Its data folder.
    pub storage: S,
    cues: Cues,
    frame: Box<Frame>,
    display: Box<Frame>,
}

impl<'a, G: Playable<'a>> GameRunner<G> {
    /// The game as it is before the first step of `replay`: with no save, and in the level that the
    /// replay names. Fails if the replay uses a level or a menu item that the game lacks.
    pub fn before(assets: &'a [u8], replay: &Replay) -> Result<Self> {
        for &(step, _) in &replay.runs {
            if let Step::Event(event) = step {
                Self::in_games_words(event)?;
            }
        }
        let mut runner = Self::start(assets, replay.seed, MemoryStorage::default())?;
        if let Some(level) = &replay.room {
            runner.open(level)?;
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

impl<'a, G: Playable<'a>, S: Storage> GameRunner<G, S> {
    /// Starts the game, with whatever save `storage` holds.
    pub fn start(assets: &'a [u8], seed: u32, mut storage: S) -> Result<Self> {
        let mut game = boxed_game::<G>();
        game.start(assets, seed, &mut storage)
            .map_err(|cause| anyhow!("{cause}").context("the game cannot start"))?;
        Ok(Self {
            game,
            storage,
            cues: Cues::new(),
            frame: Box::new([0; FRAME_BYTES]),
            display: Box::new([0; FRAME_BYTES]),
        })
    }

    /// Goes straight to a level.
    pub fn open(&mut self, level: &str) -> Result<()> {
        ensure!(
            self.game.open_level(level),
            "cannot open room `{}`: the game has no room, level or scene of that name",
            level.escape_debug()
        );
        Ok(())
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
        self.cues.clear();
        self.game.update(input, &mut self.storage, &mut self.cues);
        let rows = self.game.draw(&mut self.frame);
        for run in rows.runs() {
            let bytes = run.start * ROW_BYTES..run.end * ROW_BYTES;
            self.display[bytes.clone()].copy_from_slice(&self.frame[bytes]);
        }
        rows
    }

    /// Tells the game of a system event, or of a choice in its menu.
    pub fn handle(&mut self, event: SystemEvent) {
        let event = Self::in_games_words(event).unwrap_or(event);
        self.game.handle(event, &mut self.storage);
    }

    /// The event that a shell would send. A replay keeps a menu item's title only in lower case.
    fn in_games_words(event: SystemEvent) -> Result<SystemEvent> {
        if event.menu_choice().is_none() {
            return Ok(event);
        }
        let choices = G::MENU
            .iter()
            .flat_map(|item| [true, false].map(|checked| item.event(checked)));
        let line = event_line(event);
        let found = choices.clone().find(|&choice| event_line(choice) == line);
        found.with_context(|| {
            let mut known: Vec<String> = choices.filter_map(event_line).collect();
            known.dedup();
            let line = line.unwrap_or_default().escape_debug().to_string();
            match known.is_empty() {
                true => format!("`{line}` cannot be chosen: the game has no menu items"),
                false => format!("`{line}` should be one of `{}`", known.join("`, `")),
            }
        })
    }

    /// The sounds that the last frame started.
    pub fn cues(&self) -> &[Cue] {
        self.cues.as_slice()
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

/// Not inlined, so that a large game is on the stack once at most, and only for this call.
#[inline(never)]
fn boxed_game<'a, G: Playable<'a>>() -> Box<G> {
    Box::new(G::NEW)
}
