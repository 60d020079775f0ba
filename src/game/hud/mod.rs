//! Everything that a room tells the player, drawn over its picture: its name and caption, prompts,
//! the look of rewinding, the offer after a fall, and the hints.
//!
//! [`Hud::update`] reports the parts of the screen where something changed. The renderer repaints
//! those along with its own, and calls [`Hud::draw_behind`] and [`Hud::draw_in_front`] for each part.

mod cards;
mod plaque;
mod rewind;

pub use cards::{HintCard, HintResponse};

use plaque::{Edge, LINE, Plaque, Words};
use rewind::{BEADS, Bead, GAUGE_HEIGHT, GAUGE_WIDTH, Gauge, Watch};

use super::rewind::Timeline;
use super::room::{Room, View};
use super::rules::Hopeless;
use crate::gfx::{Area, Canvas, Fonts, SCREEN, Sheet, Spot, area};
use crate::platform::FRAME_RATE;
use crate::platform::archive::{Archive, ArchiveError};

/// Frames for which the name and the caption stay if they are in the way of play.
const NAME_FRAMES: u32 = 3 * FRAME_RATE;
const CAPTION_FRAMES: u32 = 8 * FRAME_RATE;
/// Frames between the pictures of the turning crank.
const CRANK_FRAMES: u32 = 8;
/// Rows by which the fade comes down the screen, or goes back up, in a frame. Repainting a busy
/// room all at once would take too long.
const FADE_SPEED: i32 = 40;
/// Frames for which the player is told that the crank is docked.
const DOCKED_FRAMES: u16 = 5 * FRAME_RATE as u16;
/// About how wide that reminder is.
const DOCKED_WIDTH: i32 = 290;

/// What the player is doing in a room.
#[derive(Clone, Copy, PartialEq)]
pub enum Activity {
    Playing,
    /// Winding time. The cursor is at this step.
    Rewinding(u32),
    /// Being offered a rewind after a fall.
    Fallen,
    ReadingHints(HintCard),
    Finished,
}

/// What the HUD is to show in one frame.
#[derive(Clone, Copy, PartialEq)]
pub struct HudInput {
    pub activity: Activity,
    pub view: View,
    pub hopeless: Option<Hopeless>,
    /// The steps on the clock, in a race.
    pub race_steps: Option<u32>,
    pub docked: bool,
    /// Whether B is turning the shaft with Left or Right.
    pub winds_with_buttons: bool,
    pub wants_legend: bool,
    /// How far A and B have been held toward a restart.
    pub restarting: Option<u8>,
}

/// The reminder that the crank is docked.
#[derive(Clone, Copy, PartialEq)]
enum DockedPrompt {
    /// It shows for this many more frames of this room while the crank is docked.
    Due(u16),
    /// The player winds with the buttons, and needs no reminder until the crank has been out.
    Needless,
}

/// What is shown while the room is stopped, each with its box.
#[derive(Clone, Copy, PartialEq)]
enum Overlay {
    Gauge(Gauge),
    /// With the frame of the crank's picture, unless the crank is docked.
    FallCard(Option<usize>),
    HintCard(HintCard),
}

/// The display over a room.
pub struct Hud<'a> {
    fonts: Fonts<'a>,
    watch_sheet: Sheet<'a>,
    crank_sheet: Sheet<'a>,
    /// The edge that has the room's name, and the one that has its caption.
    edges: [Edge; 2],
    /// Which of those has the reminder that the crank is docked.
    docked_edge: usize,
    /// Frames since the room was entered.
    age: u32,
    docked_prompt: DockedPrompt,
    /// The last frame's input, if the same again would change nothing but the age.
    settled: Option<HudInput>,
    /// The plaque on each edge, and whether it shows.
    plaques: [Option<(Plaque, bool)>; 2],
    overlay: Option<(Overlay, Area)>,
    /// How far down the screen the background is faded.
    faded: i32,
    watch: Option<Watch>,
    beads: [Option<Bead>; BEADS],
}

impl<'a> Hud<'a> {
    pub const EMPTY: Self = Self {
        fonts: Fonts::EMPTY,
        watch_sheet: Sheet::EMPTY,
        crank_sheet: Sheet::EMPTY,
        edges: [Edge::EMPTY; 2],
        docked_edge: 0,
        age: 0,
        docked_prompt: DockedPrompt::Due(DOCKED_FRAMES),
        settled: None,
        plaques: [None; 2],
        overlay: None,
        faded: 0,
        watch: None,
        beads: [None; BEADS],
    };

    /// Finds its fonts and pictures, and forgets what it has told the player.
    pub fn load(&mut self, archive: Archive<'a>) -> Result<(), ArchiveError> {
        self.fonts = Fonts::load(archive)?;
        self.watch_sheet = Sheet::load(archive, "images/watch")?;
        self.crank_sheet = Sheet::load(archive, "images/front/crank")?;
        self.docked_prompt = DockedPrompt::Due(DOCKED_FRAMES);
        Ok(())
    }

    /// Starts on a room whose dial is in the square at `dial`. The caption takes whichever edge
    /// suits it better, and the name takes the other.
    pub fn enter(&mut self, room: &Room, dial: Spot) {
        let [top, bottom] = [true, false].map(|top| Edge::of(room, top, dial));
        // The caption goes along the bottom, unless it would hide less along the top.
        let size = bottom
            .place(Words::Caption, self.fonts.small, room)
            .bounds
            .size;
        let hidden = |edge: &Edge| edge.fit(size.width, size.height, false).1;
        self.edges = match hidden(&top) < hidden(&bottom) {
            true => [bottom, top],
            false => [top, bottom],
        };
        // The reminder is longer than a name, so it takes the caption's place if that hides less.
        let [name, caption] =
            (self.edges.each_ref()).map(|edge| edge.fit(DOCKED_WIDTH, LINE, false).1);
        self.docked_edge = usize::from(caption < name);
        (self.age, self.plaques, self.overlay) = (0, [None; 2], None);
        (self.faded, self.watch, self.beads) = (0, None, [None; BEADS]);
        self.settled = None;
        if self.docked_prompt != DockedPrompt::Needless {
            self.docked_prompt = DockedPrompt::Due(DOCKED_FRAMES);
        }
    }

    /// Advances a frame, and calls `invalidate` with each part of the screen that must be repainted.
    pub fn update(
        &mut self,
        room: &Room,
        timeline: &Timeline,
        input: &HudInput,
        invalidate: &mut dyn FnMut(Area),
    ) {
        self.age = self.age.saturating_add(1);
        let expiring = self.age == NAME_FRAMES + 1 || self.age == CAPTION_FRAMES + 1;
        if expiring || self.settled.as_ref() != Some(input) {
            self.rearrange(room, timeline, input, invalidate);
        }
    }

    #[cold]
    #[inline(never)]
    fn rearrange(
        &mut self,
        room: &Room,
        timeline: &Timeline,
        input: &HudInput,
        invalidate: &mut dyn FnMut(Area),
    ) {
        let words = self.choose_words(input);
        for (edge, words) in words.into_iter().enumerate() {
            self.update_plaque(edge, words, room, input.view, invalidate);
        }
        if input.activity != Activity::Playing || self.overlay.is_some() || self.faded > 0 {
            self.update_overlay(room, timeline, input, invalidate);
        }
        let counting_down = input.docked && matches!(self.docked_prompt, DockedPrompt::Due(1..));
        let is_playing = input.activity == Activity::Playing && self.faded == 0;
        self.settled = (is_playing && !counting_down).then_some(*input);
    }

    /// What the name's edge and the caption's edge should say.
    fn choose_words(&mut self, input: &HudInput) -> [Option<Words>; 2] {
        let HudInput {
            activity, docked, ..
        } = *input;
        self.docked_prompt = match self.docked_prompt {
            _ if !docked => DockedPrompt::Due(DOCKED_FRAMES),
            _ if input.winds_with_buttons => DockedPrompt::Needless,
            DockedPrompt::Due(frames) => DockedPrompt::Due(frames.saturating_sub(1)),
            DockedPrompt::Needless => DockedPrompt::Needless,
        };
        let reminding = docked && matches!(self.docked_prompt, DockedPrompt::Due(1..));
        let playing = activity == Activity::Playing;
        let reminds_on = |edge| playing && reminding && edge == self.docked_edge;
        let first = match (input.hopeless, input.race_steps) {
            // It stays up during a rewind, so that the player can see when the room is saved.
            (Some(cause), _) => Words::Hopeless(cause),
            (_, Some(steps)) => Words::Clock(steps / FRAME_RATE),
            _ if matches!(activity, Activity::Rewinding(_)) => Words::Rewinding,
            _ if reminds_on(0) => Words::Docked,
            _ => Words::Name,
        };
        let second = match (activity, input.restarting) {
            (Activity::Rewinding(_), _) => None,
            (Activity::Finished | Activity::ReadingHints(_), _) => Some(Words::Caption),
            (_, Some(held)) => Some(Words::Restarting(held)),
            _ if playing && input.wants_legend => Some(Words::Legend { docked }),
            _ if playing && input.hopeless.is_some() => Some(Words::WayBack { docked }),
            _ if reminds_on(1) && input.race_steps.is_none() => Some(Words::Docked),
            _ => Some(Words::Caption),
        };
        [Some(first), second]
    }

    fn update_plaque(
        &mut self,
        edge: usize,
        words: Option<Words>,
        room: &Room,
        view: View,
        invalidate: &mut dyn FnMut(Area),
    ) {
        let old = self.plaques[edge];
        let new = words.map(|words| {
            let mut plaque = match old {
                Some((plaque, _)) if plaque.words == words => plaque,
                _ => self.edges[edge].place(words, self.fonts.small, room),
            };
            // Routine words match the walls, which are light from above. News is the opposite.
            plaque.light = (view == View::Flat) == words.is_routine();
            let expired = match words {
                Words::Name => self.age > NAME_FRAMES,
                Words::Caption => self.age > CAPTION_FRAMES,
                _ => false,
            };
            (plaque, !(expired && plaque.in_the_way))
        });
        replace(
            &mut self.plaques[edge],
            new,
            |(plaque, _)| plaque.bounds,
            invalidate,
        );
    }

    #[inline(never)]
    #[cold]
    fn update_overlay(
        &mut self,
        room: &Room,
        timeline: &Timeline,
        input: &HudInput,
        invalidate: &mut dyn FnMut(Area),
    ) {
        let overlay = match (input.activity, self.overlay) {
            (Activity::Rewinding(step), Some((Overlay::Gauge(_), bounds))) => {
                Some((Overlay::Gauge(Gauge::at(timeline, step)), bounds))
            }
            (Activity::Rewinding(step), _) => {
                let (bounds, _) = self.edges[1].fit(GAUGE_WIDTH, GAUGE_HEIGHT, false);
                Some((Overlay::Gauge(Gauge::at(timeline, step)), bounds))
            }
            (Activity::Fallen, _) => {
                let bounds = cards::fall_card_bounds(timeline.simulation().bunny());
                let frames = self.crank_sheet.frames().max(1);
                let backwards = frames - 1 - (self.age / CRANK_FRAMES) as usize % frames;
                Some((
                    Overlay::FallCard((!input.docked).then_some(backwards)),
                    bounds,
                ))
            }
            (Activity::ReadingHints(card), Some((Overlay::HintCard(old), _))) if card == old => {
                self.overlay
            }
            (Activity::ReadingHints(card), _) => {
                Some((Overlay::HintCard(card), card.bounds(room, self.fonts.small)))
            }
            (Activity::Playing | Activity::Finished, _) => None,
        };
        replace(&mut self.overlay, overlay, |(_, bounds)| bounds, invalidate);

        let rewinding = matches!(input.activity, Activity::Rewinding(_));
        let stopped = rewinding || input.activity == Activity::Fallen;
        let before = self.faded;
        let change = if stopped { FADE_SPEED } else { -FADE_SPEED };
        self.faded = (before + change).clamp(0, SCREEN.height());
        if self.faded != before {
            invalidate(area(0, before.min(self.faded), SCREEN.width(), FADE_SPEED));
        }
        let (sheet, watch) = (self.watch_sheet, rewinding.then(|| Watch::at(timeline)));
        replace(
            &mut self.watch,
            watch,
            |watch| watch.bounds(sheet),
            invalidate,
        );
        for (index, bead) in Bead::trail(timeline) {
            let bead =
                bead.filter(|bead| stopped && !watch.is_some_and(|watch| watch.covers(*bead)));
            replace(&mut self.beads[index], bead, Bead::bounds, invalidate);
        }
    }

    /// Draws what goes over the room's background but behind its machines and bodies.
    pub fn draw_behind(&self, canvas: &mut Canvas<'_>) {
        if self.faded > 0 {
            self.draw_faded(canvas);
        }
    }

    #[cold]
    #[inline(never)]
    fn draw_faded(&self, canvas: &mut Canvas<'_>) {
        canvas.clipped(area(0, 0, SCREEN.width(), self.faded), rewind::fade);
        for bead in self.beads.iter().flatten() {
            canvas.clipped(bead.bounds(), |canvas| bead.draw(canvas));
        }
    }

    /// Draws what goes over the whole room.
    pub fn draw_in_front(&self, canvas: &mut Canvas<'_>, room: &Room) {
        if let Some(watch) = self.watch {
            core::hint::cold_path();
            watch.draw(canvas, self.watch_sheet);
        }
        for (plaque, _) in self.plaques.iter().flatten().filter(|(_, shows)| *shows) {
            canvas.clipped(plaque.bounds, |canvas| {
                core::hint::cold_path();
                plaque.draw(canvas, self.fonts.small, room)
            });
        }
        if let Some((overlay, bounds)) = self.overlay {
            core::hint::cold_path();
            canvas.clipped(bounds, |canvas| match overlay {
                Overlay::Gauge(gauge) => gauge.draw(canvas, bounds, self.fonts.small),
                Overlay::FallCard(frame) => {
                    let crank = frame.map(|frame| self.crank_sheet.frame(frame));
                    cards::draw_fall_card(canvas, bounds, &self.fonts, crank);
                }
                Overlay::HintCard(card) => card.draw(canvas, bounds, self.fonts.small, room),
            });
        }
    }
}

/// Replaces what is in `slot`. If that changes it, the old and the new box are both invalidated.
fn replace<T: Copy + PartialEq>(
    slot: &mut Option<T>,
    new: Option<T>,
    bounds: impl Fn(T) -> Area,
    invalidate: &mut dyn FnMut(Area),
) {
    if *slot != new {
        for item in [core::mem::replace(slot, new), new].into_iter().flatten() {
            invalidate(bounds(item));
        }
    }
}
