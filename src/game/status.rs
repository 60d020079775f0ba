//! A summary of the game's state, for tools.

/// Where the game stands, for tools that report on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status<'a> {
    /// `title`, `map`, `opening`, `chapter`, `options`, `my-rooms`, `lab`, `ending`, `results`, a
    /// Lab scene's name, or `room`, which means that the next update is a step of it. While the iris
    /// opens and closes on a room it is `entering` and `leaving`.
    pub screen: &'static str,
    /// The id of the room being played.
    pub room: Option<&'a str>,
    /// How many campaign rooms there are.
    pub rooms: u32,
    /// How many of them are recorded as finished.
    pub finished: u32,
    /// How many of their coins are recorded as found.
    pub coins: u32,
    /// How often the bunny has been lost.
    pub falls: u32,
}
