//! The desktop's stand-in for a Playdate: a window, the keyboard and the speaker, 50 times a second.

mod controls;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use minifb::{InputCallback, Key, WindowOptions};
use signal_hook::consts::TERM_SIGNALS;
use warren::game::{FRAME_RATE, Frame, Game, HEIGHT, Rows, Storage, SystemEvent, WIDTH};
use warren_replay::{Runner, Step, is_white};

use crate::audio::{Mixer, Speaker};
use crate::embedded;
use controls::Controls;

const PERIOD: Duration = Duration::from_micros(1_000_000 / FRAME_RATE as u64);
/// A shorter stall is caught up. After a longer one the game just goes on from where it was.
const MOST_LATE: Duration = Duration::from_millis(60);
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
    scale: usize,
    pixels: Vec<u32>,
    controls: Rc<RefCell<Controls>>,
    focused: bool,
}

/// Hears of every key as it moves, which asking once a frame would not.
struct Listener(Rc<RefCell<Controls>>);

impl InputCallback for Listener {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: Key, down: bool) {
        self.0.borrow_mut().key(key, down);
    }
}

impl Window {
    /// Fails if there is no display.
    pub fn open(options: &Options) -> Result<Self> {
        let scale = usize::from(options.scale);
        let (width, height) = (WIDTH * scale, HEIGHT * scale);
        let mut window =
            minifb::Window::new("Windup Warren", width, height, WindowOptions::default())
                .context("there is no display to open a window on")?;
        // The library's own pacing drifts, as it counts each frame from the end of the last.
        window.set_target_fps(0);
        let controls = Rc::default();
        window.set_input_callback(Box::new(Listener(Rc::clone(&controls))));
        let pixels = vec![COLOURS[0]; width * height];
        Ok(Self {
            window,
            scale,
            pixels,
            controls,
            focused: false,
        })
    }

    /// Plays until the window is closed or the command is interrupted, then tells the game that
    /// it is quitting. `after` is called after every frame and event.
    pub fn run<'a>(
        mut self,
        runner: &mut Runner<'a, impl Storage>,
        mut after: impl FnMut(&mut Game<'a>, Step),
    ) -> Result<()> {
        let interrupted = watch_for_interrupt()?;
        let speaker = Speaker::open(Mixer::new(embedded::SAMPLES)).ok();
        if speaker.is_none() {
            eprintln!("note: there is no audio device, so the game is silent");
        }
        println!("{}", controls::HELP);
        let mut clock = Clock::start();
        let mut shown = Ok(());
        while shown.is_ok() && self.window.is_open() && !interrupted.load(Ordering::Relaxed) {
            self.window.update();
            self.listen();
            let (events, mut input) = self.controls.borrow_mut().take(runner.game.x_ray());
            for event in events {
                runner.handle(event);
                after(&mut runner.game, Step::Event(event));
            }
            // Nothing else shows the time, and it would fill a recording with needless lines.
            if runner.game.status().screen == "swarm" {
                input.frame_micros = clock.frame_micros;
            }
            let rows = clock.time(|| runner.advance(input));
            if let Some(speaker) = &speaker {
                speaker.play(runner.game.cues());
            }
            shown = self.show(runner.display(), rows);
            after(&mut runner.game, Step::Frame(input));
            clock.wait();
        }
        runner.handle(SystemEvent::Terminate);
        after(&mut runner.game, Step::Event(SystemEvent::Terminate));
        shown
    }

    /// Takes what the window's last update found, which the next would forget.
    fn listen(&mut self) {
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
        self.listen();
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

/// Keeps the frame rate, and measures the game's share of each frame.
struct Clock {
    due: Instant,
    worked: Duration,
    frames: u32,
    /// The mean of the last half second, which is steady enough to read.
    frame_micros: u32,
}

impl Clock {
    fn start() -> Self {
        Self {
            due: Instant::now(),
            worked: Duration::ZERO,
            frames: 0,
            frame_micros: 0,
        }
    }

    fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        self.worked += start.elapsed();
        self.frames += 1;
        if self.frames == FRAME_RATE / 2 {
            let mean = std::mem::take(&mut self.worked) / std::mem::take(&mut self.frames);
            self.frame_micros = mean.as_micros().try_into().unwrap_or(u32::MAX);
        }
        result
    }

    fn wait(&mut self) {
        let now = Instant::now();
        self.due += PERIOD;
        if now > self.due + MOST_LATE {
            self.due = now;
        }
        std::thread::sleep(self.due.saturating_duration_since(now));
    }
}
