//! Draws the level's actors. Each picture is in `Source/images`, and its frames count from 0.

use warren::gfx::{AssetError, Assets, Camera, Canvas, SCREEN, Sheet, Sprite};
use warren::{Actor, Side, Vector, centre, point};

use crate::level::{self, Level};

/// No sprite is wider or taller than this, so an actor that is further off the screen is skipped.
const LARGEST: i32 = 48;

pub struct Sprites {
    hero: Sheet<'static>,
    coin: Sheet<'static>,
    bat: Sheet<'static>,
    stairs: Sheet<'static>,
    crates: Sheet<'static>,
}

impl Sprites {
    pub const EMPTY: Self = Self {
        hero: Sheet::EMPTY,
        coin: Sheet::EMPTY,
        bat: Sheet::EMPTY,
        stairs: Sheet::EMPTY,
        crates: Sheet::EMPTY,
    };

    pub fn load(assets: Assets<'static>) -> Result<Self, AssetError> {
        Ok(Self {
            hero: assets.sheet("hero")?,
            coin: assets.sheet("coin")?,
            bat: assets.sheet("bat")?,
            stairs: assets.sheet("stairs")?,
            crates: assets.sheet("crate")?,
        })
    }

    pub fn draw(&self, canvas: &mut Canvas, level: &Level, camera: Camera) {
        for (_, body, actor) in level.world.iter() {
            // A sprite stands on the middle of the bottom edge of its actor's box.
            let feet = camera.to_screen(point(centre(body).x, body.max_y()));
            if !SCREEN.inflate(LARGEST, LARGEST).contains(feet) {
                continue;
            }
            let sprite = self.sprite(level, actor);
            canvas.blit(
                sprite,
                feet.x - sprite.width() / 2,
                feet.y - sprite.height(),
            );
        }
    }

    fn sprite(&self, level: &Level, actor: &Actor) -> Sprite<'static> {
        let time = level.frames as usize;
        match actor.kind {
            level::HERO => {
                // The picture has a row of three frames for each of down, up and right.
                let row = match level.facing {
                    Side::Bottom => 0,
                    Side::Top => 1,
                    Side::Left | Side::Right => 2,
                };
                let walking = actor.velocity != Vector::zero();
                let step = if walking { 1 + time / 6 % 2 } else { 0 };
                self.hero
                    .frame(row * 3 + step)
                    .mirrored(level.facing == Side::Left)
                    .upside_down(level.stunned > 0)
            }
            level::COIN => self.coin.frame(time / 6 % 4),
            level::CRATE => self.crates.frame(0),
            level::BAT => self.bat.frame(time / 8 % 2),
            level::STAIRS => self.stairs.frame(level.stairs_are_open().into()),
            _ => Sprite::BLANK,
        }
    }
}
