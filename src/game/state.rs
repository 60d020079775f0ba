//! Everything that the running game holds. `mod.rs` has its public methods, and `flow.rs` the rest.

use super::input_tracker::InputTracker;
use super::iris::Iris;
use super::lab::Lab;
use super::room_attempt::RoomAttempt;
use super::room_catalog::{Entry, RoomCatalog};
use super::save::Saves;
use super::screens::{Page, PageArt, Panels};
use super::sound::{Music, Sound};
use super::tilt::Tilt;
use super::walk::Walk;
use crate::gfx::Damage;

/// What fills the screen.
#[derive(Clone, Copy)]
pub enum Scene {
    /// A menu, or a scene of the story.
    Page(Page),
    /// The room in [`Game::attempt`].
    Room,
    /// The scene in [`Game::lab`].
    Lab,
    /// The plain map in [`Game::walk`].
    Walk(super::walk::Calls),
}

/// The whole game. It is too big for the device's stack: keep it in a `static`.
// Small fields come first, within the short offsets of an ARM load.
#[repr(C)]
pub struct Game<'a> {
    pub(super) music: Music<'a>,
    /// The room that [`Game::open_packed`] was last given, for its maker to try.
    pub(super) trial: Option<Entry<'a>>,
    /// The best race as it stood before the last room was finished.
    pub(super) run_to_beat: Option<u32>,
    pub(super) input_tracker: InputTracker,
    /// Whether Reduce Flashing is on.
    pub(super) reduce_flashing: bool,
    pub(super) x_ray: bool,
    pub(super) iris: Option<Iris>,
    /// Whether the whole scene must be drawn again.
    pub(super) stale: bool,
    /// Whether the scene was entered with no iris, and has not been drawn yet.
    pub(super) was_cut: bool,
    pub(super) scene: Scene,
    /// The parts of a page that must be drawn again.
    pub(super) damage: Damage,
    pub(super) panels: Panels<'a>,
    pub(super) sound: Sound,
    pub(super) saves: Saves,
    pub(super) tilt: Tilt,
    pub(super) art: PageArt<'a>,
    pub(super) catalog: RoomCatalog<'a>,
    pub(super) attempt: RoomAttempt<'a>,
    pub(super) lab: Lab<'a>,
    pub(super) walk: Walk<'a>,
}

impl Game<'_> {
    /// A game that has not been started.
    #[expect(
        clippy::new_without_default,
        reason = "`Default` would build it on the stack"
    )]
    pub const fn new() -> Self {
        Self {
            art: PageArt::EMPTY,
            music: Music::EMPTY,
            catalog: RoomCatalog::EMPTY,
            trial: None,
            saves: Saves::EMPTY,
            run_to_beat: None,
            input_tracker: InputTracker::IDLE,
            reduce_flashing: false,
            x_ray: false,
            scene: Scene::Page(Page::START),
            attempt: RoomAttempt::EMPTY,
            lab: Lab::EMPTY,
            walk: Walk::EMPTY,
            iris: None,
            tilt: Tilt::LEVEL,
            panels: Panels::NONE,
            stale: true,
            was_cut: false,
            damage: Damage::NONE,
            sound: Sound::SILENT,
        }
    }
}
