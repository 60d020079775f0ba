//! One run of the game: buttons and crank go in, and rows, sounds and saves come out.

use anyhow::{Context, Error, Result, anyhow};
use crankstart::display::Display;
use crankstart::graphics::Graphics;
use crankstart::system::System;
use crankstart_sys::{PlaydateAPI, playdate_sys};
use warren::Fixed;
use warren::platform::{
    Buttons, Cues, FRAME_RATE, Frame, FrameClock, Input, Playable, SystemEvent,
};

use crate::files::Disk;
use crate::menu::Menu;
use crate::speaker::Speaker;
use crate::{FIXED_ONE, Game, call, report};

pub struct Shell {
    system: &'static playdate_sys,
    disk: Disk,
    menu: Menu,
    speaker: Speaker,
    cues: Cues,
    clock: FrameClock,
    frame_micros: u32,
}

impl Shell {
    pub fn start(api: &'static PlaydateAPI, game: &mut Game) -> Result<Self> {
        // SAFETY: the API's tables live as long as it does.
        let (system, file) = unsafe { (&*api.system, &*api.file) };
        Display::get().set_refresh_rate(FRAME_RATE as f32)?;

        let mut disk = Disk::new(file);
        let assets = disk.read_assets().context("cannot read warren.assets")?;
        let speaker = Speaker::load();
        let (seconds, _) = System::get().get_seconds_since_epoch()?;
        Playable::start(game, assets, seconds as u32, &mut disk)
            .map_err(|cause| anyhow!("cannot use warren.assets: {cause}"))?;

        forget_crank()?;
        Ok(Self {
            system,
            disk,
            menu: Menu::add(system, game)?,
            speaker,
            cues: Cues::new(),
            clock: FrameClock::start(now()?),
            frame_micros: 0,
        })
    }

    pub fn frame(&mut self, game: &mut Game) -> Result<()> {
        let system = System::get();
        system.reset_elapsed_time()?;

        self.cues.clear();
        Playable::update(game, self.input()?, &mut self.disk, &mut self.cues);
        for cue in self.cues.as_slice() {
            // A lost sound is no reason to stop the game.
            if let Err(error) = self.speaker.play(cue) {
                report::log(&error);
            }
        }
        draw(game)?;
        self.menu.update(game)?;

        self.frame_micros = (system.get_elapsed_time()? * 1e6 + 0.5) as u32;
        Ok(())
    }

    pub fn handle(&mut self, game: &mut Game, event: SystemEvent) -> Result<()> {
        Playable::handle(game, event, &mut self.disk);
        if event == SystemEvent::Resume {
            forget_crank()?;
            self.clock = FrameClock::start(now()?);
        }
        Ok(())
    }

    /// Tells the game that the player has chosen the menu item with this index.
    pub fn choose(&mut self, game: &mut Game, index: usize) -> Result<()> {
        let event = self.menu.chosen(index)?;
        self.handle(game, event)
    }

    /// Lets the game save, before an error ends the run.
    pub fn abandon(&mut self, game: &mut Game) {
        Playable::handle(game, SystemEvent::Terminate, &mut self.disk);
    }

    fn input(&mut self) -> Result<Input> {
        let system = System::get();
        // A tap that begins and ends between two frames shows only in `pushed`.
        let (held, pushed, _) = system.get_button_state()?;
        let buttons = Buttons::from_bits((held | pushed).0.to_le_bytes()[0]);
        // Rounds toward zero, so both directions are treated alike.
        let crank = Fixed::from_bits((system.get_crank_change()? * FIXED_ONE) as i32);

        let mut input = Input::new(buttons, crank);
        input.docked = system.is_crank_docked()?;
        // SAFETY: the call takes no arguments.
        input.reduce_flashing = unsafe { call!(self.system, getReduceFlashing()) }? != 0;
        input.frame_micros = self.frame_micros;
        input.missed_frames = self.clock.tick(now()?);
        Ok(input)
    }
}

fn draw(game: &mut Game) -> Result<()> {
    let graphics = Graphics::get();
    let frame: &mut Frame = graphics.get_frame()?.try_into().map_err(Error::msg)?;
    for rows in Playable::draw(game, frame).runs() {
        graphics.mark_updated_rows(rows.start as i32..=rows.end as i32 - 1)?;
    }
    Ok(())
}

/// The system's clock, in milliseconds.
fn now() -> Result<u32> {
    Ok(System::get().get_current_time_milliseconds()? as u32)
}

/// The crank's change is counted from the last time of asking. Turns made in the launcher, in the
/// menu or in a pocket must not land on the next frame all at once.
fn forget_crank() -> Result<()> {
    System::get().get_crank_change().map(drop)
}
