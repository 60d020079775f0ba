//! The table of sound effects: each event's sample, pitch, volume and priority.

use super::samples::Sample;
use crate::Fixed;
use crate::game::room::View;
use crate::game::rules::{BodyKind, EventKind, Fate};

/// A sound of the menus or the story, which no event of a room causes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blip {
    /// Moved the cursor or changed a setting.
    Move,
    /// Chose something.
    Confirm,
    /// Went back.
    Back,
    /// Asked for something that cannot be had.
    Refuse,
    /// Asked for a hint, or had an idea.
    Hint,
    /// The tower's clock ticks.
    Tick,
    /// It tocks.
    Tock,
    /// Its spring breaks.
    Sproing,
    /// Its bell strikes.
    Bell,
    /// A rabbit snores. The number chooses its voice, here and below.
    Snore(u8),
    /// A rabbit wakes with a start.
    Squeak(u8),
    /// A rabbit laughs.
    Giggle(u8),
}

/// A voice that plays effects of one kind, one at a time.
#[derive(Clone, Copy)]
pub enum Channel {
    Shaft,
    Bunny,
    Machine,
    Things,
    Fanfare,
}

pub const CHANNELS: usize = 5;

/// Small changes of pitch, in thousandths, and of loudness, in hundredths. The lengths share no
/// factor with each other or with tick and tock, so the pattern takes hundreds of clicks to repeat.
const PITCHES: [i8; 11] = [0, 14, -9, 22, -18, 5, -24, 11, -4, 19, -14];
const LOUDNESSES: [u8; 7] = [100, 86, 95, 80, 98, 90, 83];

#[derive(Clone, Copy)]
pub struct SoundEffect {
    pub channel: Channel,
    pub sample: Sample,
    /// For `frames` frames, only a higher priority can take the channel.
    pub priority: u8,
    pub frames: u8,
    /// In thousandths.
    rate: u16,
    /// In 256ths.
    volume: u8,
    /// Whether it is a noise that may wander in pitch, rather than a note that must stay in tune.
    noise: bool,
}

impl SoundEffect {
    const fn noise(channel: Channel, sample: Sample, volume: u8, priority: u8, frames: u8) -> Self {
        Self {
            channel,
            sample,
            priority,
            frames,
            rate: 1000,
            volume,
            noise: true,
        }
    }

    const fn note(channel: Channel, sample: Sample, volume: u8, priority: u8, frames: u8) -> Self {
        Self {
            noise: false,
            ..Self::noise(channel, sample, volume, priority, frames)
        }
    }

    const fn at(self, rate: u16) -> Self {
        Self { rate, ..self }
    }

    /// The rate and volume to play it at, when its channel has already played `played` effects.
    pub fn varied(self, played: u8) -> (Fixed, u8) {
        let played = if self.noise { usize::from(played) } else { 0 };
        let pitch = 1000 + i32::from(PITCHES[played % PITCHES.len()]);
        let loudness = u32::from(LOUDNESSES[played % LOUDNESSES.len()]);
        let thousandths = i32::from(self.rate) * pitch / 1000;
        let rate = Fixed::from_bits((thousandths << 16) / 1000);
        (rate, (u32::from(self.volume) * loudness / 100) as u8)
    }
}

impl Blip {
    pub(super) fn effect(self) -> SoundEffect {
        use Channel::{Bunny, Fanfare, Machine, Shaft, Things};
        /// The pitches of the rabbits' voices, in thousandths: a pentatonic scale.
        const VOICES: [u16; 7] = [1000, 750, 1260, 841, 1122, 667, 1498];
        let voice = |number: u8| VOICES[usize::from(number) % VOICES.len()];
        match self {
            Self::Move => SoundEffect::note(Shaft, Sample::Move, 90, 1, 2),
            Self::Confirm => SoundEffect::note(Machine, Sample::Confirm, 110, 9, 0),
            Self::Back => SoundEffect::note(Machine, Sample::Back, 100, 9, 0),
            Self::Refuse => SoundEffect::note(Machine, Sample::Refuse, 110, 9, 0),
            Self::Hint => SoundEffect::note(Fanfare, Sample::Twinkle, 90, 2, 0),
            Self::Tick => SoundEffect::note(Shaft, Sample::Tick, 130, 1, 0).at(700),
            Self::Tock => SoundEffect::note(Shaft, Sample::Tock, 130, 1, 0).at(700),
            Self::Sproing => SoundEffect::note(Things, Sample::Sproing, 190, 9, 0),
            Self::Bell => SoundEffect::note(Fanfare, Sample::GreatBell, 170, 9, 0),
            Self::Snore(who) => SoundEffect::note(Things, Sample::Snore, 60, 1, 0).at(voice(who)),
            Self::Squeak(who) => SoundEffect::note(Things, Sample::Squeak, 90, 9, 0).at(voice(who)),
            Self::Giggle(who) => SoundEffect::note(Bunny, Sample::Giggle, 80, 9, 0).at(voice(who)),
        }
    }
}

/// The sound of an event. `played` is how many effects each channel has played.
pub fn of(kind: EventKind, played: &[u8; CHANNELS]) -> SoundEffect {
    use Channel::{Bunny, Fanfare, Machine, Shaft, Things};
    let (noise, note) = (SoundEffect::noise, SoundEffect::note);
    let odd = |channel: Channel| played[channel as usize] % 2 == 1;
    match kind {
        EventKind::Clicked { forwards } => {
            let sample = if odd(Shaft) {
                Sample::Tock
            } else {
                Sample::Tick
            };
            noise(Shaft, sample, 84, 1, 2).at(if forwards { 1000 } else { 840 })
        }
        EventKind::Jammed => noise(Shaft, Sample::Jam, 130, 5, 9),

        EventKind::Stepped => {
            noise(Bunny, Sample::Step, 52, 1, 3).at(if odd(Bunny) { 880 } else { 1000 })
        }
        EventKind::Paddled => noise(Bunny, Sample::Paddle, 64, 1, 6),
        EventKind::Splashed(BodyKind::Bunny) => noise(Bunny, Sample::Splash, 110, 5, 10),
        EventKind::Landed(BodyKind::Bunny) => noise(Bunny, Sample::Land, 100, 2, 4),
        EventKind::Clung => noise(Bunny, Sample::Cling, 96, 3, 4),
        EventKind::Hopped => noise(Bunny, Sample::Hop, 84, 4, 5),
        EventKind::Lost(BodyKind::Bunny, fate) => note(Bunny, loss(fate), 130, 8, 16),

        EventKind::Slipped => noise(Machine, Sample::Slip, 70, 1, 2),
        EventKind::Pumped { filling } => {
            noise(Machine, Sample::Glug, 76, 1, 5).at(if filling { 1120 } else { 800 })
        }
        EventKind::Clunked => noise(Machine, Sample::Clunk, 110, 2, 5),
        EventKind::Blown => noise(Machine, Sample::Blow, 90, 3, 12),
        EventKind::Plate { down: false } => note(Machine, Sample::PlateUp, 100, 4, 4),
        EventKind::Plate { down: true } => note(Machine, Sample::PlateDown, 110, 5, 4),
        EventKind::Kicked => noise(Machine, Sample::Kick, 120, 6, 12),
        EventKind::Tipped(View::Upright) => note(Machine, Sample::Tip, 120, 7, 18),
        EventKind::Tipped(View::Flat) => note(Machine, Sample::Tip, 120, 7, 24).at(750),

        EventKind::Scuttled => noise(Things, Sample::Scuttle, 56, 1, 3),
        EventKind::Landed(BodyKind::Beetle) => noise(Things, Sample::Knock, 84, 2, 4).at(1500),
        EventKind::Landed(BodyKind::Ball) => noise(Things, Sample::Knock, 110, 2, 4),
        EventKind::Landed(BodyKind::Cork) => noise(Things, Sample::Knock, 84, 2, 4).at(640),
        EventKind::Splashed(BodyKind::Cork) => noise(Things, Sample::Splash, 90, 3, 8).at(820),
        EventKind::Splashed(_) => noise(Things, Sample::Plop, 110, 4, 6),
        EventKind::Skipped => noise(Things, Sample::Plop, 100, 4, 3).at(1600),
        EventKind::Bounced => noise(Things, Sample::Bounce, 96, 3, 4),
        EventKind::Caught => note(Things, Sample::Catch, 96, 4, 7),
        EventKind::Returned => note(Things, Sample::Return, 84, 4, 9),
        EventKind::Popped => noise(Things, Sample::Pop, 120, 5, 4),
        EventKind::Lost(BodyKind::Ball | BodyKind::Cork, fate) => {
            note(Things, loss(fate), 100, 6, 14).at(800)
        }
        EventKind::Lost(BodyKind::Beetle, fate) => note(Things, loss(fate), 100, 6, 10).at(1400),

        EventKind::Restarted => note(Fanfare, Sample::Restart, 90, 1, 5),
        EventKind::Coin => note(Fanfare, Sample::Coin, 120, 2, 5),
        EventKind::Finished => note(Fanfare, Sample::Bell, 120, 3, 40),
    }
}

/// The sound of winding time by `steps` in a frame. It rises with the speed, and is lower forwards.
pub fn whirr(steps: i32) -> SoundEffect {
    let speed = steps.unsigned_abs().min(8) as u16;
    let lowest = if steps < 0 { 1000 } else { 700 };
    SoundEffect::noise(Channel::Shaft, Sample::Whirr, 52, 1, 3).at(lowest + 110 * speed)
}

/// The sound of taking hold of time, or of letting it go.
pub fn time_held(held: bool) -> SoundEffect {
    let sample = if held { Sample::Brake } else { Sample::Release };
    SoundEffect::note(Channel::Machine, sample, 90, 9, 0)
}

fn loss(fate: Fate) -> Sample {
    match fate {
        Fate::Crushed => Sample::Crush,
        Fate::Stung => Sample::Sting,
        Fate::Fell => Sample::Fall,
    }
}
