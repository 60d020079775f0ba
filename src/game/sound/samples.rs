//! The recordings that every sound is played from. Each is `Source/sounds/NAME.wav`.

/// Declares the samples once, so that a name and its number cannot drift apart.
macro_rules! samples {
    ($($sample:ident $name:literal,)*) => {
        /// An index into [`SAMPLES`].
        #[derive(Clone, Copy)]
        #[allow(dead_code, reason = "tunes find the tines by name")]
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
}
