//! The scene: which level the bunny is in, and how it gets from one to the next.

use euclid::vec2;

use super::border::Border;
use super::bunny::Bunny;
use super::draw;
use super::level::{Door, KINDS, OpenLevel, Table, pixel};
use crate::game::render::Cast;
use crate::game::room::{BODY, View};
use crate::gfx::{Camera, Canvas, Fonts, Spot};
use crate::pack::{self, Level};
use crate::platform::Buttons;
use crate::platform::archive::{Archive, ArchiveError};
use crate::{Point, Rect, Rules, Tile, Vector, centre, rect, vector};

/// For how many frames the caption shows after the level or the view has changed.
const CAPTION_FRAMES: u8 = 150;
/// The bunny is lifted by up to this many pixels onto a slope that starts at a border.
const STEP_UP: i32 = BODY / 2 + 2;

/// The scene's larger functions. Only [`Walk::open`] refers to them, so a shell that never opens a
/// plain map, such as the Playdate's, is linked without them.
#[derive(Clone, Copy)]
pub struct Calls {
    pub restart: fn(&mut Walk<'_>),
    pub step: fn(&mut Walk<'_>, Buttons),
    pub draw: fn(&mut Walk<'_>, &mut Canvas<'_>),
}

pub struct Walk<'a> {
    cast: Cast<'a>,
    fonts: Fonts<'a>,
    level: Option<OpenLevel<'a>>,
    /// The shapes of the level's walls.
    table: Table,
    border: Border<'a>,
    view: View,
    bunny: Bunny,
    /// Where the bunny came into the level. It returns there if it falls out.
    entrance: Rect,
    /// The buttons that were held in the last frame.
    held: Buttons,
    /// Why the last level that the bunny tried to enter could not be opened.
    trouble: Option<pack::Error>,
    caption_frames: u8,
    clock: u32,
}

impl<'a> Walk<'a> {
    /// No map.
    pub const EMPTY: Self = Self {
        cast: Cast::EMPTY,
        fonts: Fonts::EMPTY,
        level: None,
        table: [Tile::EMPTY; KINDS],
        border: Border::NEW,
        view: View::Upright,
        bunny: Bunny::NOWHERE,
        entrance: Bunny::NOWHERE.body,
        held: Buttons::NONE,
        trouble: None,
        caption_frames: 0,
        clock: 0,
    };

    /// Finds its pictures.
    pub fn load(&mut self, archive: Archive<'a>) -> Result<(), ArchiveError> {
        (self.cast, self.fonts) = (Cast::load(archive)?, Fonts::load(archive)?);
        Ok(())
    }

    /// Starts on a packed map, or on the first level of a packed world, seen from above. After an
    /// error it is as it was.
    #[inline(never)]
    pub fn open(&mut self, bytes: &'a [u8]) -> Result<Calls, pack::Error> {
        let level = OpenLevel::first(bytes)?;
        (self.view, self.held, self.clock) = (View::Flat, Buttons::NONE, 0);
        self.border = Border::NEW;
        self.arrive(level, None);
        Ok(Calls {
            restart: |walk| walk.restart(),
            step: |walk, buttons| walk.step(buttons),
            draw: |walk, canvas| walk.draw(canvas),
        })
    }

    /// The bunny's box in its level.
    pub fn body(&self) -> Rect {
        self.bunny.body
    }

    /// The name of the level, if it is one of a world.
    pub fn level_name(&self) -> Option<&'a str> {
        Some(self.level?.in_world?.1.name)
    }

    /// Whether the level is seen from the side or from above.
    pub fn view(&self) -> View {
        self.view
    }

    /// Changes the view. The bunny stays where it is, unless it has jumped or fallen out.
    pub fn set_view(&mut self, view: View) {
        let body = self.bunny.body;
        let is_out = |level: OpenLevel<'_>| !level.bounds.contains(pixel(centre(body)));
        let body = if self.level.is_some_and(is_out) {
            self.entrance
        } else {
            body
        };
        (self.view, self.bunny) = (view, Bunny::at(body));
        self.caption_frames = CAPTION_FRAMES;
    }

    /// Goes to the start of the level of that name, and says whether the world has one.
    pub fn go_to(&mut self, name: &str) -> bool {
        let level = self.level.and_then(|level| level.in_world?.0.find(name));
        let object = None;
        level
            .inspect(|_| self.go_through(Door { level, object }))
            .is_some()
    }

    /// Where the middle of the bunny is on the screen.
    pub fn bunny(&self) -> Spot {
        self.camera().to_screen(centre(self.bunny.body))
    }

    fn restart(&mut self) {
        self.clock = 0;
        if let Some(level) = self.level {
            self.arrive(level, None);
        }
    }

    /// Puts the bunny in the open near an object of `level`, or near its start.
    #[inline(never)]
    fn arrive(&mut self, mut level: OpenLevel<'a>, object: Option<usize>) {
        level.fill_table(&mut self.table);
        level.bounds = level.natural_bounds();
        let body = level.free_box(&self.table, level.arrival(object));
        // If the level is solid throughout, the bunny walks round the outside of it.
        self.bunny = Bunny::at(body.unwrap_or_else(|| {
            let outside = level.bounds.min() - vec2(BODY, BODY);
            level.bounds = level.bounds.inflate(2 * BODY, 2 * BODY);
            rect(outside.x, outside.y, BODY, BODY)
        }));
        self.enter(level);
    }

    fn enter(&mut self, level: OpenLevel<'a>) {
        (self.level, self.entrance) = (Some(level), self.bunny.body);
        (self.trouble, self.caption_frames) = (None, CAPTION_FRAMES);
    }

    /// Opens another level of the world, or has the caption say why not.
    fn open_level(&mut self, next: Level<'a>) -> Option<OpenLevel<'a>> {
        let opened = OpenLevel::of_world(self.level?.in_world?.0, next);
        if let Err(error) = opened {
            (self.trouble, self.caption_frames) = (Some(error), CAPTION_FRAMES);
        }
        opened.ok()
    }

    fn go_through(&mut self, door: Door<'a>) {
        if let Some(level) = door.level.map_or(self.level, |next| self.open_level(next)) {
            self.arrive(level, door.object);
        }
    }

    /// The button that opens a door.
    fn door_button(&self) -> Buttons {
        match self.view {
            View::Flat => Buttons::A,
            View::Upright => Buttons::UP,
        }
    }

    /// Advances one frame.
    #[inline(never)]
    fn step(&mut self, buttons: Buttons) {
        let Some(level) = self.level else { return };
        let before = core::mem::replace(&mut self.held, buttons);
        let pressed = |button| buttons.contains(button) && !before.contains(button);
        self.clock = self.clock.wrapping_add(1);
        self.caption_frames = self.caption_frames.saturating_sub(1);
        if pressed(Buttons::B) {
            self.set_view(match self.view {
                View::Flat => View::Upright,
                View::Upright => View::Flat,
            });
        }
        if pressed(self.door_button())
            && let Some(door) = level.door_at(self.bunny.body)
        {
            return self.go_through(door);
        }

        let from = self.bunny.body.origin;
        let boxes = self.border.boxes_near(&level, self.bunny.body, self.view);
        self.bunny
            .step(self.view, level.tiles(&self.table), &boxes, buttons);
        self.bunny.animate(self.bunny.body.origin - from);
        if let Some((next, shift)) = level.beyond(centre(self.bunny.body)) {
            self.cross(&level, next, shift, from);
        } else if self.bunny.body.min_y().floor() > level.bounds.max_y() + 2 * BODY {
            self.bunny = Bunny::at(self.entrance);
        }
    }

    /// Moves into a neighbour. If a wall of that level is in the way, goes back to `from` instead.
    fn cross(&mut self, level: &OpenLevel<'a>, next: Level<'a>, shift: Vector, from: Point) {
        if let Some(next) = self.open_level(next) {
            next.fill_table(&mut self.table);
            let tiles = next.tiles(&self.table);
            let mut lifted =
                (0..=STEP_UP).map(|up| self.bunny.body.translate(shift - vector(0, up)));
            if let Some(body) = lifted.find(|&body| !tiles.overlaps(body, Rules::DEFAULT)) {
                self.bunny.body = body;
                return self.enter(next);
            }
            level.fill_table(&mut self.table);
        }
        self.bunny = Bunny::at(Rect::new(from, self.bunny.body.size));
    }

    fn camera(&self) -> Camera {
        let mut camera = Camera::ORIGIN;
        camera.follow(centre(self.bunny.body), 0, 0);
        if let Some(level) = self.level {
            camera.keep_within(level.bounds);
        }
        camera
    }

    /// Draws the whole screen.
    #[inline(never)]
    fn draw(&self, canvas: &mut Canvas<'_>) {
        let Some(level) = self.level else { return };
        let (bunny, font) = (&self.bunny, self.fonts.small);
        draw::level(canvas, &level, self.camera(), font);
        let pose = bunny.pose(self.view);
        let sprite = (self.cast).bunny(self.view, pose, bunny.facing, bunny.stride(), self.clock);
        // A bunny that has been shrunk to fit narrow passages is still drawn standing on its feet.
        let feet = match self.view {
            View::Flat => BODY / 2,
            View::Upright => BODY - bunny.body.height().floor() / 2,
        };
        canvas.figure(sprite, self.bunny() - vec2(BODY / 2, feet));

        let name = self.level_name().unwrap_or("");
        let (door_button, other_view) = match self.view {
            View::Flat => ("{A}", "{B} from the side"),
            View::Upright => ("↑", "{B} from above"),
        };
        let separator = if name.is_empty() { "" } else { "  ·  " };
        let mut caption = |words| draw::caption(canvas, font, words, self.bunny());
        match (level.door_at(bunny.body), self.trouble) {
            (_, Some(error)) if self.caption_frames > 0 => {
                caption(format_args!("No way in: {error}"))
            }
            (
                Some(Door {
                    level: Some(to), ..
                }),
                _,
            ) => {
                caption(format_args!("{door_button} to {:.30}", to.name));
            }
            (Some(_), _) => caption(format_args!("{door_button} go through")),
            _ if self.caption_frames > 0 => {
                caption(format_args!("{name:.30}{separator}{other_view}"))
            }
            _ => {}
        }
    }
}
