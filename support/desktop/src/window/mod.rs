//! Runs a game in a window, with the keyboard and the speaker, 50 times a second.

mod clock;
mod controls;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};
use minifb::{InputCallback, Key, WindowOptions};
use signal_hook::consts::TERM_SIGNALS;
use warren::platform::{Frame, HEIGHT, Playable, Rows, Storage, SystemEvent, WIDTH};
use warren_replay::{GameRunner, Step, is_white};

use crate::audio::{Mixer, Speaker};
use crate::embedded::Embedded;
use clock::Clock;
use controls::Controls;

/// Ink and paper, a little softer than black and white, as the Playdate's are.
const COLOURS: [u32; 2] = [0x22_20_1c, 0xe6_e3_d8];
/// What the window library reports for one notch of the wheel. Under X11 it counts both the
/// press and the release of the button that stands for a notch.
const WHEEL_NOTCH: f32 = if cfg!(windows) {
    12.0
} else if cfg!(target_os = "macos") {
    1.0
} else {
    2.0
};

/// How the window looks.
#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// Size of the window, as a multiple of 400x240
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=8))]
    scale: u8,
}

/// An open window.
pub struct Window {
    window: minifb::Window,
    embedded: Embedded,
    scale: usize,
    pixels: Vec<u32>,
    controls: Rc<RefCell<Controls>>,
    focused: bool,
}

/// Receives every press and release. Polling once a frame would miss a short tap.
struct Listener(Rc<RefCell<Controls>>);

impl InputCallback for Listener {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: Key, down: bool) {
        self.0.borrow_mut().key(key, down);
    }
}

impl Window {
    /// Fails if there is no display.
    pub fn open(embedded: Embedded, options: &Options) -> Result<Self> {
        let scale = usize::from(options.scale);
        let (width, height) = (WIDTH * scale, HEIGHT * scale);
        let mut window =
            minifb::Window::new(embedded.title, width, height, WindowOptions::default())
                .context("there is no display to open a window on")?;
        // The library's own pacing drifts, as it counts each frame from the end of the last.
        window.set_target_fps(0);
        let controls = Rc::default();
        window.set_input_callback(Box::new(Listener(Rc::clone(&controls))));
        let pixels = vec![COLOURS[0]; width * height];
        Ok(Self {
            window,
            embedded,
            scale,
            pixels,
            controls,
            focused: false,
        })
    }

    /// Plays until the window is closed or the command is interrupted, then tells the game that
    /// it is quitting. `after` is called after every frame and event.
    pub fn run<G: Playable<'static>>(
        mut self,
        runner: &mut GameRunner<G, impl Storage>,
        mut after: impl FnMut(&mut G, Step),
    ) -> Result<()> {
        let interrupted = watch_for_interrupt()?;
        let speaker = Speaker::open(Mixer::new(self.embedded.samples::<G>()?)).ok();
        if speaker.is_none() {
            eprintln!("note: there is no audio device, so the game is silent");
        }
        println!("{}", controls::help(G::MENU));
        let mut clock = Clock::start();
        let (mut shown, mut missed_frames) = (Ok(()), 0);
        while shown.is_ok() && self.window.is_open() && !interrupted.load(Ordering::Relaxed) {
            self.window.update();
            self.read_wheel_and_focus();
            let (chosen, mut input) = self.controls.borrow_mut().take(G::MENU);
            for item in chosen {
                let event = item.event(!runner.game.is_checked(item.title));
                runner.handle(event);
                after(&mut runner.game, Step::Event(event));
            }
            input.missed_frames = missed_frames;
            if runner.game.shows_frame_time() {
                input.frame_micros = clock.frame_micros;
            }
            let rows = clock.time(|| runner.advance(input));
            if let Some(speaker) = &speaker {
                speaker.play(runner.cues());
            }
            shown = self.show(runner.display(), rows);
            after(&mut runner.game, Step::Frame(input));
            missed_frames = clock.wait();
        }
        runner.handle(SystemEvent::Terminate);
        after(&mut runner.game, Step::Event(SystemEvent::Terminate));
        shown
    }

    /// Call this after every update of the window, because the next update forgets the wheel.
    fn read_wheel_and_focus(&mut self) {
        let mut controls = self.controls.borrow_mut();
        if let Some((_, turn)) = self.window.get_scroll_wheel() {
            controls.wheel(turn / WHEEL_NOTCH);
        }
        let focused = self.window.is_active();
        if std::mem::replace(&mut self.focused, focused) && !focused {
            controls.release_all();
        }
    }

    fn show(&mut self, display: &Frame, rows: Rows) -> Result<()> {
        let (scale, width) = (self.scale, WIDTH * self.scale);
        for y in rows.runs().flatten() {
            let band = &mut self.pixels[y * scale * width..][..scale * width];
            for (x, block) in band[..width].chunks_mut(scale).enumerate() {
                block.fill(COLOURS[usize::from(is_white(display, x, y))]);
            }
            (1..scale).for_each(|line| band.copy_within(..width, line * width));
        }
        let shown = self
            .window
            .update_with_buffer(&self.pixels, width, HEIGHT * scale);
        self.read_wheel_and_focus();
        shown.context("cannot draw in the window")
    }
}

/// Lets Ctrl+C end the game as closing the window does, with its progress and recording written.
/// A second one ends it at once.
fn watch_for_interrupt() -> Result<Arc<AtomicBool>> {
    let interrupted = Arc::default();
    for &signal in TERM_SIGNALS {
        signal_hook::flag::register_conditional_default(signal, Arc::clone(&interrupted))?;
        signal_hook::flag::register(signal, Arc::clone(&interrupted))?;
    }
    Ok(interrupted)
}
