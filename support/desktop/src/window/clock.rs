//! Paces the frames.

use std::time::{Duration, Instant};

use warren::platform::{FRAME_RATE, FrameClock};

const PERIOD: Duration = Duration::from_micros(1_000_000 / FRAME_RATE as u64);
/// A shorter stall is caught up. After a longer one the game just goes on from where it was.
const MOST_LATE: Duration = Duration::from_millis(60);

/// Keeps the frame rate, and measures the game's share of each frame.
pub struct Clock {
    started: Instant,
    missed: FrameClock,
    /// When the next frame should begin.
    due: Instant,
    worked: Duration,
    frames: u32,
    /// The mean of the last half second, which is steady enough to read.
    pub frame_micros: u32,
}

impl Clock {
    pub fn start() -> Self {
        let started = Instant::now();
        Self {
            started,
            missed: FrameClock::start(0),
            due: started,
            worked: Duration::ZERO,
            frames: 0,
            frame_micros: 0,
        }
    }

    pub fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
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

    /// Sleeps until the next frame is due, and returns how many frames were skipped.
    pub fn wait(&mut self) -> u8 {
        let now = Instant::now();
        self.due += PERIOD;
        if now > self.due + MOST_LATE {
            self.due = now;
        }
        std::thread::sleep(self.due.saturating_duration_since(now));
        self.missed
            .tick((self.due - self.started).as_millis() as u32)
    }
}
