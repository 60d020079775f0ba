//! Tests a room's claim to be hopeless, by looking for a way out after it has said so.

use warren::game::internals::RoomInput;

use crate::search::{Explorer, Search, Verdict, starts_along};

/// The most hopeless states to search on from.
const MOST_STARTS: usize = 200;

/// What came of testing a room's dead ends.
pub struct DeadEndTest {
    /// How many different hopeless situations were reached.
    pub reached: usize,
    /// The search for the exit from those.
    pub way_out: Search,
}

/// Searches from the start, and from along `leads`, for moments at which the room first says that
/// it is hopeless. Then searches from those for the exit.
pub fn test_dead_ends(explorer: &Explorer<'_>, leads: &[Vec<RoomInput>]) -> DeadEndTest {
    let (hopeless, _) = explorer.explore(&starts_along(leads), |_, snapshot| {
        match snapshot.hopeless {
            Some(_) => Verdict::Collect,
            None => Verdict::Explore,
        }
    });
    let spread = hopeless
        .iter()
        .step_by(hopeless.len().div_ceil(MOST_STARTS).max(1));
    let starts: Vec<_> = spread.map(Vec::as_slice).collect();
    DeadEndTest {
        reached: hopeless.len(),
        way_out: explorer.find_exit(&starts, None),
    }
}
