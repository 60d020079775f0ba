//! The game's say in what happens when two bodies meet.

use super::actor::{Actor, Response};
use super::event::Event;
use crate::collision::actor_id::ActorId;

/// The game's choice of what happens when `asked` and `other` meet, or `None` to decline.
///
/// The mover is asked about the other and, if it declines, the other about the mover. If both
/// decline, the mover's own [`response`](Actor::response) holds. It may be asked about meetings
/// that never come about, so act on [`Event`]s, not here. To consult the game's own state,
/// use a [`StatefulReferee`].
pub type Referee = fn(asked: &Actor, other: &Actor) -> Option<Response>;

/// A referee that is the game's own state, or a part of it: keys, health, a score. The world keeps
/// it, from [`with_state`](crate::World::with_state) on.
///
/// It reads its state to [`respond`](Self::respond), and changes it when it
/// [`notice`](Self::notice)s what really happened. That is at once, so the next meeting of the same
/// move sees the change.
///
/// ```
/// use warren::{Actor, ActorId, Event, Response, StatefulReferee, TileMap, World, rect, vector};
///
/// const HERO: u16 = 1;
/// const KEY: u16 = 2;
/// const DOOR: u16 = 3;
///
/// struct Pocket {
///     keys: u32,
/// }
///
/// impl StatefulReferee for Pocket {
///     fn respond(&self, asked: (ActorId, &Actor), other: (ActorId, &Actor)) -> Option<Response> {
///         match (asked.1.kind, other.1.kind) {
///             (HERO, KEY) => Some(Response::Collect),
///             (HERO, DOOR) if self.keys > 0 => Some(Response::Collect),
///             _ => None,
///         }
///     }
///
///     fn notice(&mut self, event: &Event) {
///         match event {
///             Event::Collected { kind: KEY, .. } => self.keys += 1,
///             Event::Collected { kind: DOOR, .. } => self.keys -= 1,
///             _ => {}
///         }
///     }
/// }
///
/// let map = TileMap::new([0u8], 1, 8, &[]);
/// let mut world: World<_, 8, 64, Pocket> = World::with_state(map, Pocket { keys: 0 });
/// let hero = world.add(rect(0, 0, 8, 8), Actor::BODY.with_kind(HERO))?;
/// for (x, kind) in [(20, KEY), (40, DOOR), (60, DOOR)] {
///     world.add(rect(x, 0, 8, 8), Actor::BODY.with_kind(kind))?;
/// }
///
/// // One key opens one door, even in a single move.
/// assert_eq!(world.move_actor(hero, vector(100, 0))?.position.x, 52.into());
/// assert_eq!(world.state().keys, 0);
/// # Ok::<(), warren::WorldError>(())
/// ```
pub trait StatefulReferee {
    /// As a [`Referee`]. It is asked first; a world's plain referee is asked if it declines.
    fn respond(&self, _asked: (ActorId, &Actor), _other: (ActorId, &Actor)) -> Option<Response> {
        None
    }

    /// Is given every event as it happens, even one that is lost from a full queue.
    fn notice(&mut self, _event: &Event) {}

    /// Whether [`notice`](Self::notice) can change what [`respond`](Self::respond) says.
    #[doc(hidden)]
    const HAS_STATE: bool = true;
}

/// A world with no state of the game's.
impl StatefulReferee for () {
    const HAS_STATE: bool = false;
}
