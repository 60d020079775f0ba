//! Finds which parts of a room differ from the step before, so that only the things that show them
//! are listed again. Most things are at rest in most steps, and the device fetches code slowly.

use heapless::{Vec, VecView};

use super::cast::COIN_STEPS;
use super::scene::RoomScene;
use crate::game::room::{BALLS, BEETLES, BELLOWS, CORKS, KICKERS, MOVERS, TANKS, View};
use crate::game::rules::{Figure, MoverState, Snapshot, Spring};
use crate::game::sleeper::BREATH;

/// A set of the parts of a [`RoomScene`].
#[derive(Clone, Copy)]
pub struct Parts(u16);

impl Parts {
    /// The parts that seldom change, which are the fields of [`Setting`]. When one does, everything
    /// is listed again.
    pub const SETTING: Self = Self(1);
    /// The clock, the bunny's pose and the bubbles, which count as changed in every step.
    pub const CLOCK: Self = Self(2);
    /// The shaft's angle in whole degrees.
    pub const SHAFT: Self = Self(4);
    pub const MOVERS: Self = Self(8);
    /// The bunny's figure.
    pub const BUNNY: Self = Self(16);
    /// The balls, the beetles and the corks.
    pub const LOADS: Self = Self(32);
    /// The kickers and the bellows.
    pub const SPRINGS: Self = Self(64);
    /// The depth of each tank.
    pub const LEVELS: Self = Self(128);
    /// The clock, counted in the sleeper's half breaths.
    pub const BREATH: Self = Self(256);
    /// The clock, counted in frames of the coin's spin.
    pub const SPIN: Self = Self(512);

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn has_any_of(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    fn when(self, wanted: bool) -> Self {
        Self(self.0 * u16::from(wanted))
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Setting {
    view: View,
    plates: u8,
    cords: u8,
    shake: i32,
    coin: bool,
    show_works: bool,
    finished: Option<u8>,
}

/// The parts of the scene that was last listed.
pub struct LastScene {
    setting: Option<Setting>,
    shaft: i32,
    bunny: Vec<Figure, 1>,
    movers: Vec<MoverState, MOVERS>,
    balls: Vec<Figure, BALLS>,
    beetles: Vec<Figure, BEETLES>,
    corks: Vec<Figure, CORKS>,
    kickers: Vec<Spring, KICKERS>,
    bellows: Vec<Spring, BELLOWS>,
    levels: Vec<i32, TANKS>,
}

impl LastScene {
    /// One that every scene differs from.
    pub const NONE: Self = Self {
        setting: None,
        shaft: 0,
        bunny: Vec::new(),
        movers: Vec::new(),
        balls: Vec::new(),
        beetles: Vec::new(),
        corks: Vec::new(),
        kickers: Vec::new(),
        bellows: Vec::new(),
        levels: Vec::new(),
    };

    /// Takes in the next scene, and returns the parts that differ.
    pub fn update(&mut self, scene: &RoomScene<'_, '_>) -> Parts {
        // Naming every field makes it an error to add one and not watch it.
        let Snapshot {
            view,
            shaft,
            bunny,
            pose: _,
            movers,
            plates,
            balls,
            beetles,
            corks,
            levels,
            kickers,
            bellows,
            bubbles: _,
            coin,
            show_works,
            finished,
            hopeless: _,
        } = scene.snapshot;
        let setting = Some(Setting {
            view: *view,
            plates: *plates,
            cords: scene.cords,
            shake: scene.shake,
            coin: *coin,
            show_works: *show_works,
            finished: *finished,
        });
        let loads = update(&mut self.balls, balls)
            | update(&mut self.beetles, beetles)
            | update(&mut self.corks, corks);
        let springs = update(&mut self.kickers, kickers) | update(&mut self.bellows, bellows);
        Parts::CLOCK
            .and(Parts::SPIN.when(scene.clock.is_multiple_of(COIN_STEPS)))
            .and(Parts::BREATH.when(scene.clock.is_multiple_of(BREATH)))
            .and(Parts::SETTING.when(core::mem::replace(&mut self.setting, setting) != setting))
            .and(
                Parts::SHAFT.when(core::mem::replace(&mut self.shaft, shaft.floor()) != self.shaft),
            )
            .and(Parts::MOVERS.when(update(&mut self.movers, movers)))
            .and(Parts::BUNNY.when(update(&mut self.bunny, core::slice::from_ref(bunny))))
            .and(Parts::LOADS.when(loads))
            .and(Parts::SPRINGS.when(springs))
            .and(Parts::LEVELS.when(update(&mut self.levels, levels)))
    }
}

/// Makes `last` a copy of `now`, and returns whether that changed it. A room's lists keep their
/// lengths, and most are empty.
#[inline(always)]
fn update<T: Copy + PartialEq>(last: &mut VecView<T>, now: &[T]) -> bool {
    !now.is_empty() && update_each(last, now)
}

#[inline(never)]
fn update_each<T: Copy + PartialEq>(last: &mut VecView<T>, now: &[T]) -> bool {
    let mut changed = false;
    for (at, &new) in now.iter().enumerate() {
        match last.get_mut(at) {
            Some(old) if *old == new => continue,
            Some(old) => *old = new,
            None => drop(last.push(new)),
        }
        changed = true;
    }
    changed
}
