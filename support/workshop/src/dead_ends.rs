//! Tests a room's claim to be hopeless, by looking for a way out after it has said so.

use warren::game::internals::{Room, RoomInput, Simulation};

use crate::search::{Explorer, Style, Verdict, starts_along};

/// The most hopeless states to search on from.
const MOST_STARTS: usize = 200;

/// What came of testing a room's dead ends.
pub struct DeadEndTest {
    /// How many different hopeless situations were reached.
    pub reached: usize,
    /// Inputs that finish the room after it has said that it is hopeless.
    pub way_out: Option<Vec<RoomInput>>,
}

/// Searches up to `most` states, from the start and along `leads`, for moments at which the room
/// first says that it is hopeless. Then searches as many again, from those, for the exit. With
/// `harmless`, it plays with the "No harm" option.
pub fn test_dead_ends(
    room: &Room,
    harmless: bool,
    most: usize,
    leads: &[Vec<RoomInput>],
) -> DeadEndTest {
    let mut start = Simulation::EMPTY;
    start.set_harmless(harmless);
    start.enter(room);
    let explorer = Explorer {
        room,
        start: &start,
        style: Style::Free,
        most,
    };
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
        way_out: explorer
            .find(&starts, |simulation| simulation.tally().finished)
            .found,
    }
}
