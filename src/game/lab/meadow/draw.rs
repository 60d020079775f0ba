//! Draws the Meadow.

use heapless::Vec;

use super::actors::{BALL, BUBBLE, BUNNY, COIN, COINS, Meadow, SPARKLE, WANDERER};
use crate::game::lab::bar::{BETWEEN_BARS, StatusBar};
use crate::game::lab::marks::{pixel, pixels};
use crate::game::lab::rng::Rng;
use crate::game::render::Cast;
use crate::game::room::View;
use crate::game::rules::Pose;
use crate::gfx::{Area, Canvas, Damage, Font, Paint, Sheet, Spot, Sprite, area};
use crate::platform::archive::{Archive, ArchiveError};
use crate::{Actor, ActorId, Fixed, Shape, Side, rect};

/// The pictures of the Meadow's ground.
pub struct MeadowArt<'a> {
    /// One for each set of sides on which there is more hedge, in the order of [`Side::ALL`].
    hedge: Sheet<'a>,
    grass: Sheet<'a>,
}

impl<'a> MeadowArt<'a> {
    pub const EMPTY: Self = Self {
        hedge: Sheet::EMPTY,
        grass: Sheet::EMPTY,
    };

    pub fn load(archive: Archive<'a>) -> Result<Self, ArchiveError> {
        Ok(Self {
            hedge: Sheet::load(archive, "images/meadow/hedge")?,
            grass: Sheet::load(archive, "images/meadow/grass")?,
        })
    }
}

impl Meadow {
    /// Draws the grass and the hedges.
    pub fn draw_background(&self, canvas: &mut Canvas<'_>, art: &MeadowArt<'_>) {
        let (map, mut rng) = (self.world.map(), Rng(3));
        canvas.fill(BETWEEN_BARS, Paint::WHITE);
        for tile in map.tiles_in(rect(
            0,
            BETWEEN_BARS.min_y(),
            BETWEEN_BARS.width(),
            BETWEEN_BARS.height(),
        )) {
            let sprite = if tile.shape == Shape::Solid {
                let beside = [(-1, 0), (1, 0), (0, -1), (0, 1)]
                    .map(|step| map.get_tile(tile.cell + euclid::Vector2D::from(step)));
                art.hedge.frame(
                    beside
                        .iter()
                        .rfold(0, |bits, tile| bits << 1 | usize::from(tile.number)),
                )
            } else {
                art.grass
                    .frame(rng.in_range(0..art.grass.frames() as i32) as usize)
            };
            let at = pixel(tile.origin);
            canvas.blit(sprite, at.x, at.y);
        }
    }

    /// Draws the actors from the back to the front, and adds what they cover to `covered`.
    pub fn draw(&self, canvas: &mut Canvas<'_>, cast: &Cast<'_>, covered: &mut Damage) {
        let mut order: Vec<(bool, i32, ActorId), 16> = Vec::new();
        for (id, body, actor) in self.world.iter() {
            let key = (actor.kind != COIN, pixels(body).min_y(), id);
            order
                .insert(order.partition_point(|other| *other < key), key)
                .ok();
        }
        for (.., id) in order {
            if let Some((body, actor)) = self.world.rect(id).zip(self.world.actor(id)) {
                let sprite = self.sprite(cast, id, actor);
                // The bubble is drawn round a 16 px box that is low in it.
                let inset = if actor.kind == BUBBLE { (5, 9) } else { (0, 0) };
                let at = pixel(body.origin) + euclid::Vector2D::from(inset);
                canvas.figure(sprite, at);
                covered.add(Cast::bounds(sprite, at));
            }
        }
        if let (at, left @ 1..) = self.sparkle {
            covered.add(sparkle(canvas, at, i32::from(SPARKLE - left)));
        }
    }

    fn sprite<'a>(&self, cast: &Cast<'a>, id: ActorId, actor: &Actor) -> Sprite<'a> {
        // The classic phase gains a frame each quarter tile, which is the sprites' 5 px stride.
        let stride = actor.frame();
        match actor.kind {
            BUNNY => {
                let (view, pose) = self.pose(id, actor);
                cast.bunny(view, pose, self.facing, stride, actor.age)
            }
            WANDERER => cast.wanderer(self.wandering.unwrap_or(Side::Right), stride),
            BALL => cast.ball(stride),
            BUBBLE => cast.bubble(actor.age),
            _ => cast.coin(actor.age),
        }
    }

    fn pose(&self, bunny: ActorId, actor: &Actor) -> (View, Pose) {
        let moving = |speed: Fixed| speed.abs() > Fixed::ratio(1, 2);
        let velocity = actor.velocity;
        let pose = match self.gravity {
            true if self.world.contact(bunny, Side::Bottom).is_none() && moving(velocity.y) => {
                if velocity.y < Fixed::ZERO {
                    Pose::Rise
                } else {
                    Pose::Fall
                }
            }
            false if moving(velocity.y) => Pose::Run,
            _ if moving(velocity.x) => Pose::Run,
            _ => Pose::Idle,
        };
        (
            if self.gravity {
                View::Upright
            } else {
                View::Flat
            },
            pose,
        )
    }

    pub fn draw_status(
        &self,
        canvas: &mut Canvas<'_>,
        [top, bottom]: &mut [StatusBar; 2],
        font: Font<'_>,
    ) {
        let [gravity, bounce] = [self.gravity, self.bounce].map(|on| if on { "on" } else { "off" });
        let (coins, all) = (self.coins, if self.coins == COINS { " {tick}" } else { "" });
        let words = format_args!(
            "Actor Meadow\tGravity {gravity}\tBounce {bounce}\t{{coin}} {coins}/{COINS}{all}"
        );
        top.show(canvas, font, &[6, 128, 224, 324], words);
        let moves = if self.gravity {
            "Walk, ↑ hop"
        } else {
            "Walk"
        };
        let words = format_args!("{{pad}} {moves}\t{{A}} Gravity\tHold {{A}} Bounce\t{{B}} Leave");
        bottom.show(canvas, font, &[6, 128, 212, 334], words);
    }
}

/// Draws eight sparks that have flown for `age` frames, and returns what they cover.
fn sparkle(canvas: &mut Canvas<'_>, at: Spot, age: i32) -> Area {
    let (far, size) = (6 + age, if age < 9 { 3 } else { 2 });
    for (x, y) in [
        (3, 0),
        (2, 2),
        (0, 3),
        (-2, 2),
        (-3, 0),
        (-2, -2),
        (0, -3),
        (2, -2),
    ] {
        canvas.fill(
            area(at.x + x * far / 3 - 1, at.y + y * far / 3 - 1, size, size),
            Paint::BLACK,
        );
    }
    area(at.x, at.y, 0, 0).inflate(far + 2, far + 2)
}
