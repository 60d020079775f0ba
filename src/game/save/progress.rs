//! What is remembered from one day to the next: the options, and how far the player has come.

use heapless::Vec;

use crate::pack::CRC;

/// How many rooms' records are kept, counting rooms that have since left the game.
pub const RECORDS: usize = 192;

/// What the record of a room or a race is filed under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(pub(super) u32);

impl Key {
    const OWN: u32 = 1 << 31;

    /// A campaign room goes by its id, wherever it stands in the order.
    pub const fn of_campaign(id: &str) -> Self {
        Self(CRC.checksum(id.as_bytes()) & !Self::OWN)
    }

    /// A player's room goes by its contents: copies of a starter share an id, and a best time
    /// means nothing once the room has been redrawn.
    pub const fn of_own(packed: &[u8]) -> Self {
        // FNV-1a. A CRC is the same for all files that end in their own CRC.
        let (mut hash, mut at) = (0x811c_9dc5_u32, 0);
        while at < packed.len() {
            hash = (hash ^ packed[at] as u32).wrapping_mul(0x0100_0193);
            at += 1;
        }
        Self(hash | Self::OWN)
    }

    /// A race goes by the rooms that it runs through, in order.
    pub fn of_race(rooms: impl Iterator<Item = Self>) -> Self {
        let mut digest = CRC.digest();
        rooms.for_each(|room| digest.update(&room.0.to_le_bytes()));
        Self(digest.finalize() & !Self::OWN)
    }

    /// A key that stands in until there is a room.
    pub const NONE: Self = Self(0);

    const fn is_own(self) -> bool {
        self.0 & Self::OWN != 0
    }
}

/// The best that the player has done in one room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// The fewest steps to the exit, once it has been reached.
    pub best: Option<u32>,
    /// Whether the coin has been carried out.
    pub coin: bool,
    /// Whether the room has been skipped, which opens the next as finishing it does.
    pub skipped: bool,
}

impl Record {
    /// Whether the way on is open.
    pub fn passed(self) -> bool {
        self.best.is_some() || self.skipped
    }

    fn merge(&mut self, other: Self) {
        self.best = quicker(self.best, other.best);
        self.coin |= other.coin;
        self.skipped |= other.skipped;
    }
}

/// The shorter of two times, either of which may not have been set.
pub fn quicker(one: Option<u32>, other: Option<u32>) -> Option<u32> {
    one.into_iter().chain(other).min()
}

/// Sums over all play in the campaign.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// Steps played.
    pub steps: u32,
    /// How often the bunny was lost.
    pub falls: u32,
    /// Degrees that the shaft has turned.
    pub degrees: u32,
}

impl Totals {
    /// Nothing played.
    pub const ZERO: Self = Self {
        steps: 0,
        falls: 0,
        degrees: 0,
    };

    /// Both together.
    pub fn plus(self, other: Self) -> Self {
        self.zip(other, u32::saturating_add)
    }

    /// What has been added since `earlier`.
    pub fn since(self, earlier: Self) -> Self {
        self.zip(earlier, u32::saturating_sub)
    }

    fn zip(self, other: Self, with: fn(u32, u32) -> u32) -> Self {
        Self {
            steps: with(self.steps, other.steps),
            falls: with(self.falls, other.falls),
            degrees: with(self.degrees, other.degrees),
        }
    }
}

/// The player's choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// From 0 to [`Self::LOUDEST`].
    pub music: u8,
    /// From 0 to [`Self::LOUDEST`].
    pub effects: u8,
    /// Whether turning the crank forwards turns the shaft backwards.
    pub reversed: bool,
    /// How far the shaft turns for the crank, in quarters: one of [`Self::GEARINGS`].
    pub gearing: u8,
    /// Whether rooms run slowly.
    pub slow: bool,
    /// Whether nothing hurts the bunny.
    pub harmless: bool,
}

impl Options {
    /// Full volume.
    pub const LOUDEST: u8 = 10;
    /// The crank's sensitivities, in quarters.
    pub const GEARINGS: [u8; 5] = [2, 3, 4, 6, 8];
    /// What a new player gets.
    pub const DEFAULT: Self = Self {
        music: 8,
        effects: 9,
        reversed: false,
        gearing: 4,
        slow: false,
        harmless: false,
    };
}

/// Everything that a save holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The player's choices.
    pub options: Options,
    /// Sums over all play in the campaign.
    pub totals: Totals,
    /// The fewest steps for the race of a version 1 save, which ran through thirty rooms. Later
    /// races have [records](Key::of_race).
    pub thirty_room_race: Option<u32>,
    /// A room that was open before new rooms were put in front of it, and so stays open.
    pub kept_open: Option<Key>,
    /// Oldest first.
    pub(super) records: Vec<(Key, Record), RECORDS>,
}

impl Progress {
    /// A new player's.
    pub const NEW: Self = Self {
        options: Options::DEFAULT,
        totals: Totals::ZERO,
        thirty_room_race: None,
        kept_open: None,
        records: Vec::new(),
    };

    pub(super) fn clear(&mut self) {
        self.options = Options::DEFAULT;
        self.totals = Totals::ZERO;
        (self.thirty_room_race, self.kept_open) = (None, None);
        self.records.clear();
    }

    /// A room's record, which is blank if it has none.
    pub fn record(&self, key: Key) -> Record {
        let found = self.records.iter().find(|(known, _)| *known == key);
        found.map(|(_, record)| *record).unwrap_or_default()
    }

    /// Keeps whatever in `record` betters what the room had. If the book is full, the oldest
    /// record of a player's own room makes way; a campaign room's never does.
    pub fn improve(&mut self, key: Key, record: Record) {
        if let Some((_, known)) = self.records.iter_mut().find(|(known, _)| *known == key) {
            return known.merge(record);
        }
        if self.records.is_full()
            && let Some(oldest) = self.records.iter().position(|(known, _)| known.is_own())
        {
            self.records.remove(oldest);
        }
        self.records.push((key, record)).ok();
    }
}
