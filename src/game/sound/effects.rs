//! Which sample each happening plays, how high, how loud, and what gives way to what.

use super::samples::Sample;
use crate::Fixed;
use crate::game::room::View;
use crate::game::rules::{BodyKind, EventKind, Fate};

/// Something that the player did outside a room.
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
    /// The great clock strikes.
    Bell,
}

/// A voice that plays effects of one kind.
#[derive(Clone, Copy)]
pub enum Channel {
    Shaft,
    Bunny,
    Machine,
    Things,
    News,
}

pub const CHANNELS: usize = 5;

/// Small changes of pitch, in thousandths, and of loudness, in hundredths. The lengths share no
/// factor with each other or with tick and tock, so the ear finds no loop.
const PITCHES: [i8; 11] = [0, 14, -9, 22, -18, 5, -24, 11, -4, 19, -14];
const LOUDNESSES: [u8; 7] = [100, 86, 95, 80, 98, 90, 83];

#[derive(Clone, Copy)]
pub struct SoundEffect {
    pub channel: Channel,
    pub sample: Sample,
    /// For `frames` frames, only a weightier effect can take the channel.
    pub weight: u8,
    pub frames: u8,
    /// In thousandths.
    rate: u16,
    /// In 256ths.
    volume: u8,
    /// Whether it is a noise that may wander in pitch, rather than a note that must stay in tune.
    noise: bool,
}

impl SoundEffect {
    const fn noise(channel: Channel, sample: Sample, volume: u8, weight: u8, frames: u8) -> Self {
        Self {
            channel,
            sample,
            weight,
            frames,
            rate: 1000,
            volume,
            noise: true,
        }
    }

    const fn note(channel: Channel, sample: Sample, volume: u8, weight: u8, frames: u8) -> Self {
        Self {
            noise: false,
            ..Self::noise(channel, sample, volume, weight, frames)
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
        use Channel::{Machine, News, Shaft};
        match self {
            Self::Move => SoundEffect::note(Shaft, Sample::Move, 90, 1, 2),
            Self::Confirm => SoundEffect::note(Machine, Sample::Confirm, 110, 9, 0),
            Self::Back => SoundEffect::note(Machine, Sample::Back, 100, 9, 0),
            Self::Refuse => SoundEffect::note(Machine, Sample::Refuse, 110, 9, 0),
            Self::Bell => SoundEffect::note(News, Sample::Bell, 150, 9, 0).at(375),
        }
    }
}

/// The sound of an event. `played` is how many effects each channel has played.
pub fn of(kind: EventKind, played: &[u8; CHANNELS]) -> SoundEffect {
    use Channel::{Bunny, Machine, News, Shaft, Things};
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
        EventKind::Landed(BodyKind::Bunny) => noise(Bunny, Sample::Land, 100, 2, 4),
        EventKind::Clung => noise(Bunny, Sample::Cling, 96, 3, 4),
        EventKind::Hopped => noise(Bunny, Sample::Hop, 84, 4, 5),
        EventKind::Lost(BodyKind::Bunny, fate) => note(Bunny, loss(fate), 130, 8, 16),

        EventKind::Slipped => noise(Machine, Sample::Slip, 70, 1, 2),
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
        EventKind::Bounced => noise(Things, Sample::Bounce, 96, 3, 4),
        EventKind::Caught => note(Things, Sample::Catch, 96, 4, 7),
        EventKind::Returned => note(Things, Sample::Return, 84, 4, 9),
        EventKind::Popped => noise(Things, Sample::Pop, 120, 5, 4),
        EventKind::Lost(BodyKind::Ball, fate) => note(Things, loss(fate), 100, 6, 14).at(800),
        EventKind::Lost(BodyKind::Beetle, fate) => note(Things, loss(fate), 100, 6, 10).at(1400),

        EventKind::Restarted => note(News, Sample::Restart, 90, 1, 5),
        EventKind::Coin => note(News, Sample::Coin, 120, 2, 5),
        EventKind::Finished => note(News, Sample::Bell, 120, 3, 40),
    }
}

fn loss(fate: Fate) -> Sample {
    match fate {
        Fate::Crushed => Sample::Crush,
        Fate::Stung => Sample::Sting,
        Fate::Fell => Sample::Fall,
    }
}
