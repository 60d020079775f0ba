//! One run of the game: buttons and crank go in, and rows, sounds and saves come out.

use anyhow::{Context, Error, Result};
use crankstart::display::Display;
use crankstart::graphics::Graphics;
use crankstart::system::System;
use crankstart_sys::{PlaydateAPI, playdate_sys};
use warren::Fixed;
use warren::game::{Buttons, FRAME_RATE, Frame, Game, Input, SystemEvent};

use crate::files::{self, Disk};
use crate::menu::Menu;
use crate::speaker::Speaker;
use crate::{call, report, rooms};

/// A [`Fixed`] one, in its own bits. A power of two, so scaling a float by it loses nothing.
pub const FIXED_ONE: f32 = Fixed::ONE.to_bits() as f32;

pub struct Shell {
    system: &'static playdate_sys,
    disk: Disk,
    menu: Menu,
    speaker: Speaker,
    frame_micros: u32,
}

impl Shell {
    pub fn start(api: &'static PlaydateAPI, game: &mut Game<'static>) -> Result<Self> {
        // SAFETY: the API's tables live as long as it does.
        let (system, file) = unsafe { (&*api.system, &*api.file) };
        Display::get().set_refresh_rate(FRAME_RATE as f32)?;

        let assets = files::read_assets().context("cannot read warren.assets")?;
        let speaker = Speaker::load()?;
        let mut disk = Disk::new(file);
        let (seconds, _) = System::get().get_seconds_since_epoch()?;
        game.start(assets, seconds as u32, &mut disk)
            .map_err(Error::msg)
            .context("cannot use warren.assets")?;
        rooms::add_all(game);

        forget_crank()?;
        Ok(Self {
            system,
            disk,
            menu: Menu::add(system, game.x_ray())?,
            speaker,
            frame_micros: 0,
        })
    }

    pub fn frame(&mut self, game: &mut Game<'static>) -> Result<()> {
        let system = System::get();
        system.reset_elapsed_time()?;

        game.update(self.input()?, &mut self.disk);
        for cue in game.cues() {
            // A lost sound is no reason to stop the game.
            if let Err(error) = self.speaker.play(cue) {
                report::log(&error);
            }
        }
        draw(game)?;
        self.menu.show_x_ray(game.x_ray())?;

        self.frame_micros = (system.get_elapsed_time()? * 1e6 + 0.5) as u32;
        Ok(())
    }

    pub fn handle(&mut self, game: &mut Game<'static>, event: SystemEvent) -> Result<()> {
        game.handle(event, &mut self.disk);
        if event == SystemEvent::Resume {
            forget_crank()?;
        }
        Ok(())
    }

    pub fn x_ray_chosen(&mut self, game: &mut Game<'static>) -> Result<()> {
        let ticked = self.menu.read_x_ray()?;
        self.handle(game, SystemEvent::XRay(ticked))
    }

    /// Lets the game save, before an error ends the run.
    pub fn abandon(&mut self, game: &mut Game<'static>) {
        game.handle(SystemEvent::Terminate, &mut self.disk);
    }

    fn input(&self) -> Result<Input> {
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
        Ok(input)
    }
}

fn draw(game: &mut Game<'static>) -> Result<()> {
    let graphics = Graphics::get();
    let frame: &mut Frame = graphics.get_frame()?.try_into().map_err(Error::msg)?;
    for rows in game.draw(frame).runs() {
        graphics.mark_updated_rows(rows.start as i32..=rows.end as i32 - 1)?;
    }
    Ok(())
}

/// The crank's change is counted from the last time of asking. Turns made in the launcher, in the
/// menu or in a pocket must not land on the next frame all at once.
fn forget_crank() -> Result<()> {
    System::get().get_crank_change().map(drop)
}
