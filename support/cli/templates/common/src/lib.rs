//! The game as a whole: its screens, and the calls that the Playdate or the window makes.
//!
//! `level` has the rules, `sprites` draws what moves, `hud` draws the words, and `best_time` is the
//! save.

// The Playdate has no standard library. It does have a heap, so `alloc` works.
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod best_time;
mod hud;
mod level;
mod sprites;

use alloc::vec::Vec;

use warren::gfx::{AssetError, Assets, Camera, Canvas, Font, Paint, SCREEN, ScrollCache, Sheet};
use warren::platform::{Buttons, Cues, Frame, Input, MenuItem, Playable, Rows};
use warren::platform::{Storage, SystemEvent};

use best_time::BestTime;
use level::{Level, Sound};
use sprites::Sprites;

/// The name on the title screen and on the window.
pub const TITLE: &str = "{title}";

#[derive(Clone, Copy, PartialEq)]
enum Screen {
    Title,
    Playing,
    Finished,
}

/// All of the game's state. The Playdate's stack is only about 10 KB, so large things live here and
/// are changed in place.
pub struct Game {
    screen: Screen,
    /// The level being played.
    pub level: Level,
    /// The save.
    pub best_time: BestTime,
    /// The buttons that were down in the last frame.
    held: Buttons,
    /// The part of the level that is in view.
    pub camera: Camera,
    background: ScrollCache,
    tilesets: Vec<Sheet<'static>>,
    sprites: Sprites,
    font: Font<'static>,
}

impl Game {
    fn play_from_start(&mut self) {
        if self.screen != Screen::Title {
            self.level.restart();
        }
        self.screen = Screen::Playing;
    }
}

impl Playable<'static> for Game {
    type Error = AssetError;

    const SAMPLES: &'static [&'static str] = Sound::SAMPLES;
    const MENU: &'static [MenuItem] = &[MenuItem::action("restart")];

    const NEW: Self = Self {
        screen: Screen::Title,
        level: Level::EMPTY,
        best_time: BestTime::NONE,
        held: Buttons::NONE,
        camera: Camera::ORIGIN,
        background: ScrollCache::EMPTY,
        tilesets: Vec::new(),
        sprites: Sprites::EMPTY,
        font: Font::EMPTY,
    };

    fn start(
        &mut self,
        assets: &'static [u8],
        _seed: u32,
        storage: &mut dyn Storage,
    ) -> Result<(), AssetError> {
        let assets = Assets::open(assets)?;
        self.sprites = Sprites::load(assets)?;
        self.font = Font::new(assets.sheet("font-large")?, 2);
        let map = assets.map("level")?;
        self.tilesets = assets.tilesets(&map).collect();
        self.level.load(map)?;
        self.best_time.load(storage);
        Ok(())
    }

    fn update(&mut self, input: Input, storage: &mut dyn Storage, cues: &mut Cues) {
        let pressed = input.buttons.without(self.held);
        self.held = input.buttons;

        if self.screen == Screen::Playing {
            self.level.update(input, cues);
            if self.level.finished {
                cues.play(Sound::Win);
                self.best_time.record(self.level.frames, storage);
                self.screen = Screen::Finished;
            }
        } else if pressed.contains(Buttons::A) {
            self.play_from_start();
        }

        self.camera.follow(self.level.hero_centre(), 24, 24);
        self.camera.keep_within(self.level.area);
    }

    fn draw(&mut self, frame: &mut Frame) -> Rows {
        let mut canvas = Canvas::new(frame);
        // The cache keeps the tiles that it has drawn, and asks only for those that scroll into view.
        self.background.draw(&mut canvas, self.camera, |canvas| {
            canvas.fill(SCREEN, Paint::WHITE);
            for layer in &self.level.layers {
                canvas.tile_layer(layer, &self.tilesets, self.camera);
            }
        });
        self.sprites.draw(&mut canvas, &self.level, self.camera);

        let best = self.best_time.frames;
        match self.screen {
            Screen::Title => hud::draw_title(&mut canvas, self.font, TITLE, best),
            Screen::Playing => hud::draw_score(&mut canvas, self.font, &self.level),
            Screen::Finished => hud::draw_result(&mut canvas, self.font, &self.level, best),
        }
        canvas.rows()
    }

    fn handle(&mut self, event: SystemEvent, _storage: &mut dyn Storage) {
        if event == SystemEvent::Menu("restart") {
            self.play_from_start();
        }
    }

    fn screen(&self) -> &'static str {
        match self.screen {
            Screen::Title => "title",
            Screen::Playing => "playing",
            Screen::Finished => "finished",
        }
    }

    fn report(&self, out: &mut dyn core::fmt::Write) -> core::fmt::Result {
        let hero = self.level.hero_centre().map(|length| length.floor());
        writeln!(
            out,
            "coins: {} of {}",
            self.level.coins, self.level.all_coins
        )?;
        writeln!(out, "hero: {}, {}", hero.x, hero.y)
    }
}
