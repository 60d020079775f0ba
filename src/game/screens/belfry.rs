//! The bell's own scene. The bunny swings on the rope, and each stroke brings more of the dawn. The
//! bell-ringer sleeps through all of it, and is woken by a bird.

use super::context::{PageContext, PageIo};
use super::place::{Place, Request};
use crate::game::sleeper::{WAKES, hop_height};
use crate::game::sound::{Blip, Tune};
use crate::gfx::{Canvas, SCREEN, Spot};

/// The frame at which the bell starts to swing, and the frames in a swing out and back.
const PULLS: i32 = 30;
const SWING: i32 = 60;
const STROKES: i32 = 3;
/// The frames at which the bell has settled, the ringer wakes, and the scene ends.
const SETTLES: i32 = PULLS + (STROKES + 1) * SWING;
const RINGER_WAKES: i32 = SETTLES + 30;
const ENDS: i32 = RINGER_WAKES + 110;

/// The frames of the bell's sheet on each side of the one in which it hangs straight.
const BELL_ANGLES: i32 = 7;
const SUN: Spot = Spot::new(84, 196);
/// The radius of the daylight before the first stroke, and after each.
const DAYLIGHT: [i32; STROKES as usize + 1] = [0, 76, 170, 380];
const RINGER: Spot = Spot::new(322, 215);

#[derive(Clone, Copy, Default)]
pub struct Belfry {
    age: i32,
    reduce_flashing: bool,
}

impl Belfry {
    pub fn tune(&self) -> Option<Tune> {
        (self.age >= RINGER_WAKES).then_some(Tune::Ending)
    }

    /// The latest stroke, counting from 0, and the frames since it. A stroke comes at the far end
    /// of a swing.
    fn last_stroke(&self) -> Option<(i32, i32)> {
        let since_first = self.age - PULLS - SWING / 2;
        let stroke = (since_first / SWING).min(STROKES - 1);
        (since_first >= 0).then_some((stroke, since_first - stroke * SWING))
    }

    /// How far the bell has swung, in frames of its sheet. Positive is to the left.
    fn angle(&self) -> i32 {
        let swinging = (self.age - PULLS).clamp(0, SETTLES - PULLS);
        let swing = swinging / SWING;
        let reach = if swing < STROKES { BELL_ANGLES } else { 2 };
        let angle = (hop_height(swinging % SWING, SWING, 2 * reach) + 1) / 2;
        if swing % 2 == 0 { angle } else { -angle }
    }

    pub fn update(&mut self, context: PageContext<'_>, io: &mut PageIo<'_>) -> Option<Request> {
        (self.age, self.reduce_flashing) = (self.age + 1, io.reduce_flashing);
        let voice = context
            .sleeper(context.catalog.main_path().len().saturating_sub(1))
            .voice;
        match self.age - RINGER_WAKES {
            _ if matches!(self.last_stroke(), Some((_, 0))) => io.sound.blip(Blip::Bell),
            -60 => io.sound.blip(Blip::Snore(voice)),
            0 => io.sound.blip(Blip::Squeak(6)),
            52 => io.sound.blip(Blip::Giggle(voice)),
            _ => {}
        }
        io.damage.add(SCREEN);
        (self.age >= ENDS || io.skips(self.age)).then_some(Request::Go(Place::Waking))
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, context: PageContext<'_>) {
        let (art, stroke) = (context.art, self.last_stroke());
        canvas.blit(art.dawn.frame(0), 0, 0);
        let daylight = stroke.map_or(0, |(stroke, since)| {
            let (from, to) = (DAYLIGHT[stroke as usize], DAYLIGHT[stroke as usize + 1]);
            // It spreads quickly at first, and then eases to a stop.
            from + hop_height(since.min(SWING / 2), SWING, to - from)
        });
        canvas.iris(SUN, daylight);
        let jolt = match stroke {
            Some((_, since @ ..12)) if !self.reduce_flashing => 2 * (1 - since / 3 % 2),
            _ => 0,
        };
        canvas.blit(art.belfry.frame(0), 0, 0);
        self.draw_ringer(canvas, context);
        canvas.blit(
            art.great_bell.frame((BELL_ANGLES + self.angle()) as usize),
            80,
            jolt,
        );
        if let Some((stroke, since @ ..30)) = stroke {
            let (peal, left) = (art.peal.frame(since as usize / 6), stroke % 2 == 0);
            canvas.blit(peal.mirrored(left), if left { 16 } else { 264 }, 16);
        }
        art.draw_skip_prompt(canvas);
    }

    fn draw_ringer(&self, canvas: &mut Canvas<'_>, context: PageContext<'_>) {
        let ringer = context.sleeper(context.catalog.main_path().len().saturating_sub(1));
        let into_joke = match self.age - RINGER_WAKES {
            ..0 => (self.age / 2 % i32::from(WAKES)) as u16,
            since => WAKES + since as u16,
        };
        // Each stroke bounces him off the sill, still asleep.
        let bounce = self
            .last_stroke()
            .map_or(0, |(_, since)| hop_height(since.min(14), 14, 8));
        let corner = ringer.corner(RINGER - euclid::vec2(0, bounce));
        canvas.blit(ringer.close_up(into_joke), corner.x, corner.y);
    }
}
