//! Draws the level's actors. Each picture is in `Source/images`, and its frames count from 0.

use warren::gfx::{AssetError, Assets, Camera, Canvas, SCREEN, Sheet, Sprite};
use warren::{Actor, Fixed, Footing, centre, point};

use crate::level::{self, Level};

/// No sprite is wider or taller than this, so an actor that is further off the screen is skipped.
const LARGEST: i32 = 48;

pub struct Sprites {
    hero: Sheet<'static>,
    coin: Sheet<'static>,
    snail: Sheet<'static>,
    lift: Sheet<'static>,
    flag: Sheet<'static>,
}

impl Sprites {
    pub const EMPTY: Self = Self {
        hero: Sheet::EMPTY,
        coin: Sheet::EMPTY,
        snail: Sheet::EMPTY,
        lift: Sheet::EMPTY,
        flag: Sheet::EMPTY,
    };

    pub fn load(assets: Assets<'static>) -> Result<Self, AssetError> {
        Ok(Self {
            hero: assets.sheet("hero")?,
            coin: assets.sheet("coin")?,
            snail: assets.sheet("snail")?,
            lift: assets.sheet("lift")?,
            flag: assets.sheet("flag")?,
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
                let frame = match level.controller.footing() {
                    Footing::Ground if actor.velocity.x == Fixed::ZERO => 0,
                    Footing::Ground => 1 + time / 4 % 4,
                    _ => 5,
                };
                let sprite = self.hero.frame(frame).mirrored(level.facing_left);
                sprite.upside_down(level.stunned > 0)
            }
            level::COIN => self.coin.frame(time / 6 % 4),
            level::SNAIL => {
                let sprite = self.snail.frame(time / 15 % 2);
                sprite.mirrored(actor.velocity.x < Fixed::ZERO)
            }
            level::LIFT => self.lift.frame(0),
            level::FLAG => self.flag.frame(time / 10 % 2),
            _ => Sprite::BLANK,
        }
    }
}
