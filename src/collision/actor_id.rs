//! The handle by which a game names an actor.

/// Names one actor of one [`World`](crate::World). Once that actor is removed it names nothing,
/// even after its place has been used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ActorId {
    pub(crate) index: u16,
    pub(crate) generation: u32,
}

impl ActorId {
    /// A number below the world's capacity that no other live actor has, for indexing a game's own
    /// tables. Unlike the id, it is used again after a removal.
    pub const fn index(self) -> usize {
        self.index as usize
    }
}
