//! The recordings that every sound is played from. Each is `Source/sounds/NAME.wav`.

use crate::Fixed;

/// Declares the samples once, so that a name and its number cannot drift apart.
macro_rules! samples {
    ($($sample:ident $name:literal,)*) => {
        /// An index into [`SAMPLES`].
        #[derive(Clone, Copy)]
        #[allow(dead_code, reason = "tunes find their instruments by name")]
        pub enum Sample { $($sample,)* }

        /// The samples that a [`Cue`](crate::game::Cue) can name. In a bundle each is
        /// `sounds/NAME.pda`.
        pub const SAMPLES: &[&str] = &[$($name,)*];
    };
}

samples! {
    TineLow "tine-low",
    TineMiddle "tine-middle",
    TineHigh "tine-high",
    Bell "bell",
    Tick "tick",
    Tock "tock",
    Step "step",
    Hop "hop",
    Land "land",
    Cling "cling",
    Bounce "bounce",
    Knock "knock",
    Jam "jam",
    Clunk "clunk",
    Slip "slip",
    PlateDown "plate-down",
    PlateUp "plate-up",
    Kick "kick",
    Scuttle "scuttle",
    Blow "blow",
    Catch "catch",
    Pop "pop",
    Tip "tip",
    Crush "crush",
    Sting "sting",
    Fall "fall",
    Return "return",
    Coin "coin",
    Restart "restart",
    Move "move",
    Confirm "confirm",
    Back "back",
    Refuse "refuse",
    Ocarina "ocarina",
    Vibraphone "vibraphone",
    Banjo "banjo",
    Reed "reed",
    Organ "organ",
    Pin "pin",
    TineReversed "tine-reversed",
    Whirr "whirr",
    Brake "brake",
    Release "release",
    Twinkle "twinkle",
    Sproing "sproing",
    Snore "snore",
    Squeak "squeak",
    Giggle "giggle",
    GreatBell "great-bell",
    WaterGlass "water-glass",
    Splash "splash",
    Plop "plop",
    Glug "glug",
    Paddle "paddle",
}

/// The MIDI number of the note at which a sample plays as it was recorded.
pub const fn recorded_pitch(sample: u8) -> u8 {
    const LOW: u8 = Sample::TineLow as u8;
    const MIDDLE: u8 = Sample::TineMiddle as u8;
    const HIGH: u8 = Sample::TineHigh as u8;
    match sample {
        LOW => 69,    // A4
        MIDDLE => 81, // A5
        HIGH => 93,   // A6
        _ => 84,      // C6
    }
}

/// The playback rate that makes a sample sound the MIDI note `pitch`, in equal temperament.
pub fn rate_for(sample: u8, pitch: u8) -> Fixed {
    /// 2 to the power of each twelfth, in 65,536ths.
    const SEMITONES: [i32; 12] = [
        65_536, 69_433, 73_562, 77_936, 82_570, 87_480, 92_682, 98_193, 104_032, 110_218, 116_772,
        123_715,
    ];
    const MOST_OCTAVES: i32 = 4;
    let interval = i32::from(pitch) - i32::from(recorded_pitch(sample));
    let above_lowest = (interval + 12 * MOST_OCTAVES).clamp(0, 24 * MOST_OCTAVES);
    let ratio = SEMITONES[above_lowest as usize % 12];
    Fixed::from_bits(ratio << (above_lowest / 12) >> MOST_OCTAVES)
}
