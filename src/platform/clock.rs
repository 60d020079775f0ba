//! The frame rate, and the count of missed frames that every shell makes in the same way.

/// Updates a second.
pub const FRAME_RATE: u32 = 50;

const FRAME_MILLIS: i32 = 1000 / FRAME_RATE as i32;
/// A longer stall counts as a pause: the game is not asked to make up for the rest of it.
const MOST_MISSED: i32 = 10;

/// For shells: turns readings of a clock into [`missed_frames`](super::Input::missed_frames).
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct FrameClock {
    last_reading: u32,
    /// Milliseconds that have passed but that the game has not been told of. It goes below zero
    /// when frames come early, so that jitter does not add up to a missed frame.
    behind: i32,
}

impl FrameClock {
    /// Starts counting at `now`, in milliseconds. Start again after a pause.
    pub const fn start(now: u32) -> Self {
        Self {
            last_reading: now,
            behind: 0,
        }
    }

    /// Begins a frame at `now`, which may have wrapped round. Returns how many frames were missed.
    pub fn tick(&mut self, now: u32) -> u8 {
        let elapsed = now.wrapping_sub(core::mem::replace(&mut self.last_reading, now));
        let elapsed = elapsed.min(((1 + MOST_MISSED) * FRAME_MILLIS) as u32) as i32;
        let behind = (self.behind + elapsed - FRAME_MILLIS).max(-FRAME_MILLIS);
        let missed = behind.max(0) / FRAME_MILLIS;
        self.behind = behind - missed * FRAME_MILLIS;
        missed as u8
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The frames missed in all, when frames come these many milliseconds apart.
    fn missed(gaps: impl IntoIterator<Item = u32>) -> u32 {
        let mut now = u32::MAX - 100;
        let mut clock = FrameClock::start(now);
        let tick = |gap| {
            now = now.wrapping_add(gap);
            u32::from(clock.tick(now))
        };
        gaps.into_iter().map(tick).sum()
    }

    #[test]
    fn frames_run_and_frames_missed_add_up_to_the_time_that_passed() {
        for gap in 20..=220 {
            assert_eq!(100 + missed([gap; 100]), gap * 100 / 20, "{gap} ms apart");
        }
    }

    #[test]
    fn jitter_misses_nothing_and_early_frames_are_not_saved_up() {
        assert_eq!(missed([5, 35, 35, 5].repeat(100)), 0);
        assert_eq!(missed([10; 100].into_iter().chain([100])), 3);
    }

    #[test]
    fn a_long_stall_is_not_made_up_for() {
        assert_eq!(missed([39, 60_000, 20, 20]), 10);
    }
}
