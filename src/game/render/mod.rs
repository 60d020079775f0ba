//! What a room looks like. All that stands still is painted once; all that can change is a list
//! of pieces, and a draw repaints only where a piece differs from the one before.

mod art;
mod captions;
mod cast;
mod effects;
mod figures;
mod fixtures;
mod links;
mod movers;
mod pieces;
mod scenery;

pub use cast::Cast;

use art::Art;
use captions::Captions;
use effects::Effects;
use pieces::{Kind, Pieces};
use scenery::Scenery;

use super::room::{Area, PLATES, Room};
use super::rules::{RoomEvent, Snapshot};
use crate::gfx::{Canvas, Damage, SCREEN, Still, area};
use crate::platform::archive::{Archive, ArchiveError};

/// Draws a room in play. It is too big for the device's stack.
pub struct RoomRenderer<'a> {
    art: Art<'a>,
    scenery: Scenery,
    captions: Captions,
    effects: Effects,
    /// The box round each plate's cords.
    cords: [Area; PLATES],
    pieces: Pieces<'a>,
    /// Steps since the room was entered.
    clock: u32,
}

impl<'a> RoomRenderer<'a> {
    /// No pictures and no room.
    pub const EMPTY: Self = Self {
        art: Art::EMPTY,
        scenery: Scenery::EMPTY,
        captions: Captions::NONE,
        effects: Effects::NONE,
        cords: [area(0, 0, 0, 0); PLATES],
        pieces: Pieces::NONE,
        clock: 0,
    };

    /// Finds its pictures.
    pub fn load(&mut self, archive: Archive<'a>) -> Result<(), ArchiveError> {
        self.art.load(archive)
    }

    /// Begins to show `room`. The next draw is of the whole screen.
    pub fn enter(&mut self, room: &Room, snapshot: &Snapshot) {
        self.scenery.enter(snapshot.view);
        self.captions = Captions::place(&self.art, room);
        self.effects = Effects::NONE;
        self.cords = core::array::from_fn(|plate| links::bounds(room, plate));
        self.clock = 0;
        self.pieces.damage = Damage::NONE;
        self.invalidate(SCREEN);
        self.compose(room, snapshot, true);
    }

    /// Takes in one step of the rules. With `reduce_flashing`, nothing shakes or blinks.
    pub fn step(
        &mut self,
        room: &Room,
        snapshot: &Snapshot,
        events: &[RoomEvent],
        reduce_flashing: bool,
    ) {
        self.clock = self.clock.wrapping_add(1);
        self.effects.step(snapshot, events);
        self.scenery.step(snapshot.view, snapshot.bunny.at.y);
        self.compose(room, snapshot, reduce_flashing);
    }

    /// Has the next draw repaint `area`, because something else was drawn there.
    pub fn invalidate(&mut self, area: Area) {
        self.pieces.damage.add(area);
    }

    /// Its background, for another scene to use while no room is up.
    pub fn lend_still(&mut self) -> &mut Still {
        self.scenery.lend_still()
    }

    /// Repaints what has changed since the last draw.
    pub fn draw(&mut self, room: &Room, canvas: &mut Canvas<'_>) {
        self.scenery
            .paint(&self.art, room, canvas.clip(), &mut self.pieces.damage);
        while let Some(stale) = self.pieces.damage.pop() {
            canvas.clipped(stale, |canvas| self.repaint(room, canvas));
        }
    }

    /// Lists everything that can change, from back to front.
    fn compose(&mut self, room: &Room, snapshot: &Snapshot, reduce_flashing: bool) {
        let context = FrameContext {
            art: &self.art,
            room,
            snapshot,
            clock: self.clock,
            shudder: self.effects.shudder(reduce_flashing),
        };
        let pieces = &mut self.pieces;
        pieces.begin();
        self.scenery.compose(pieces);
        links::compose(&context, &self.cords, pieces);
        self.captions.compose(&context, pieces);
        fixtures::compose(&context, pieces);
        movers::compose(&context, pieces);
        self.effects.compose(&self.art, pieces);
        figures::compose(&context, pieces);
        pieces.end();
    }

    fn repaint(&self, room: &Room, canvas: &mut Canvas<'_>) {
        let (art, clip) = (&self.art, canvas.clip());
        canvas.restore(self.scenery.still(), clip);
        self.pieces.within(clip, &mut |bounds, kind| {
            canvas.clipped(bounds, |canvas| match *kind {
                Kind::Nothing => {}
                Kind::Sprite(sprite, at) => canvas.blit(sprite, at.x, at.y),
                Kind::Mover(mover) => mover.draw(art, room, canvas),
                Kind::Cords { plate, taut } => links::draw(art, room, plate, taut, canvas),
                Kind::Aim(aim) => aim.draw(art, canvas),
                Kind::Caption(caption) => caption.draw(art, room, bounds, canvas),
                Kind::Fold => scenery::draw_fold(bounds, canvas),
            });
        });
    }
}

/// All that one step's pieces are chosen from.
struct FrameContext<'m, 'a> {
    art: &'m Art<'a>,
    room: &'m Room,
    snapshot: &'m Snapshot,
    clock: u32,
    /// How many pixels to shake what is jammed.
    shudder: i32,
}
