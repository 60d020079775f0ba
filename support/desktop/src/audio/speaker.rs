//! Sends the mixer's sound to the computer's audio device.

use std::collections::VecDeque;
use std::sync::mpsc::{SyncSender, sync_channel};

use anyhow::Result;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use warren::platform::Cue;

use super::mixer::{Mixer, VALUES_A_FRAME};

/// Every system's usual ways to make sound. The library's own list ends in one that plays to
/// nothing, which would hide that there is no device.
const BACKENDS: [Backend; 7] = [
    Backend::Wasapi,
    Backend::DSound,
    Backend::CoreAudio,
    Backend::Sndio,
    Backend::Oss,
    Backend::PulseAudio,
    Backend::Alsa,
];
/// With more frames than this queued, they are played at double speed until the sound catches up.
const MOST_LAG: usize = 2;

/// The default audio device, playing for as long as this is kept.
pub struct Speaker {
    frames: SyncSender<Vec<Cue>>,
    _device: Device<i16>,
}

impl Speaker {
    /// Fails if there is no device to play on.
    pub fn open(mixer: Mixer) -> Result<Self> {
        #[cfg(target_os = "linux")]
        let _silenced = SilencedStderr::start();
        let (frames, arrived) = sync_channel(16);
        let mut pacer = FramePacer {
            mixer,
            waiting: VecDeque::with_capacity(32),
            until_next: 0,
        };
        let context = ContextBuilder::new().preferred_backends(BACKENDS).build()?;
        let mut device = DeviceBuilder::playback()
            .i16()
            .context(&context)
            .playback_channels(1)
            .sample_rate(SampleRate::Sr44100)
            .period_size_millis(10)
            .with_callback(move |_, out| {
                pacer.waiting.extend(arrived.try_iter());
                out.fill_with(|| pacer.value());
            })?;
        device.device_start()?;
        Ok(Self {
            frames,
            _device: device,
        })
    }

    /// Plays one frame's cues. Call it for every frame, silent ones too: they keep the time.
    pub fn play(&self, cues: &[Cue]) {
        // A device that has stalled or been unplugged must not hold up the game.
        let _ = self.frames.try_send(cues.to_vec());
    }
}

/// Starts frames an even time apart, however unevenly the device asks for sound. When a frame is
/// late the notes simply ring on, so there is never a gap.
struct FramePacer {
    mixer: Mixer,
    waiting: VecDeque<Vec<Cue>>,
    until_next: usize,
}

impl FramePacer {
    fn value(&mut self) -> i16 {
        if self.until_next == 0
            && let Some(cues) = self.waiting.pop_front()
        {
            self.mixer.play(&cues);
            let lagging = self.waiting.len() > MOST_LAG;
            self.until_next = VALUES_A_FRAME / if lagging { 2 } else { 1 };
        }
        self.until_next = self.until_next.saturating_sub(1);
        self.mixer.value()
    }
}

/// Discards standard error while it is kept. ALSA prints lines of its own for every device that
/// it tries and does not find.
#[cfg(target_os = "linux")]
struct SilencedStderr(std::os::fd::OwnedFd);

#[cfg(target_os = "linux")]
impl SilencedStderr {
    fn start() -> Option<Self> {
        let real = rustix::io::dup(std::io::stderr()).ok()?;
        let nowhere = std::fs::File::options()
            .write(true)
            .open("/dev/null")
            .ok()?;
        rustix::stdio::dup2_stderr(nowhere).ok()?;
        Some(Self(real))
    }
}

#[cfg(target_os = "linux")]
impl Drop for SilencedStderr {
    fn drop(&mut self) {
        // If this fails there is nowhere left to say so.
        let _ = rustix::stdio::dup2_stderr(&self.0);
    }
}
