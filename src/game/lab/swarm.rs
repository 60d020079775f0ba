//! The Swarm: as many small actors as the player likes, colliding with the pen and each other.

use heapless::Vec;

use super::Controls;
use super::arena::{Arena, CAPACITY, INSIDE};
use super::bar::Bar;
use super::marks::pixel;
use super::rng::Rng;
use crate::gfx::{Canvas, Font};
use crate::{Actor, ActorId, Fixed, Response, Rules, rect, vector};

/// An actor's width and height in pixels, and its picture.
const SIZE: i32 = 6;
const BEAD: [u8; SIZE as usize] = [0x78, 0xcc, 0x84, 0x84, 0xcc, 0x78];
/// Pixels a step, on each axis.
const SLOWEST: Fixed = Fixed::ONE;
const FASTEST: Fixed = Fixed::new(2);
const FIRST_COUNT: usize = 128;
/// Actors for one press of the d-pad, or for each 10° of the crank.
const BATCH: usize = 8;
/// The most places tried, and the most actors added or removed, in one frame.
const TRIES: usize = 256;
const CHANGES: usize = 16;
/// Frames over which the time shown is averaged, so that it can be read.
const TIMED_FRAMES: u32 = 10;

pub struct Swarm {
    /// How many actors there should be. In a crowd it takes a few frames to find room for them.
    wanted: usize,
    /// The frames timed since `micros` was last worked out, and their sum.
    timed: (u32, u32),
    micros: u32,
}

impl Swarm {
    pub const NEW: Self = Self {
        wanted: FIRST_COUNT,
        timed: (0, 0),
        micros: 0,
    };

    /// Plays one frame, and says whether the player changed the number of actors.
    pub fn update(&mut self, pen: &mut Arena, rng: &mut Rng, controls: &Controls) -> bool {
        let (presses, before) = (controls.presses, self.wanted);
        if presses.confirm {
            self.wanted = if before == CAPACITY {
                FIRST_COUNT
            } else {
                (2 * before).max(BATCH)
            };
        }
        let more = (presses.spun + presses.across - presses.down) as isize * BATCH as isize;
        self.wanted = self.wanted.saturating_add_signed(more).min(CAPACITY);
        self.time(controls.frame_micros);
        if pen.len() > self.wanted {
            let spare = pen
                .iter()
                .skip(self.wanted.max(pen.len().saturating_sub(CHANGES)));
            let spare: Vec<ActorId, CHANGES> = spare.map(|(id, ..)| id).take(CHANGES).collect();
            spare.into_iter().for_each(|id| _ = pen.remove(id));
        }
        add_up_to(self.wanted.min(pen.len() + CHANGES), pen, rng);
        step(pen);
        self.wanted != before
    }

    fn time(&mut self, micros: u32) {
        let (frames, sum) = (self.timed.0 + 1, self.timed.1.saturating_add(micros));
        self.timed = (frames, sum);
        if frames == TIMED_FRAMES {
            (self.micros, self.timed) = (sum / frames, (0, 0));
        }
    }

    #[inline(never)]
    #[cfg_attr(small_code, optimize(speed))]
    pub fn draw(canvas: &mut Canvas<'_>, pen: &Arena) {
        canvas.stamp(
            BEAD,
            INSIDE,
            pen.iter().map(|(_, body, _)| pixel(body.origin)),
        );
    }

    pub fn label(&self, canvas: &mut Canvas<'_>, bar: &mut Bar, font: Font<'_>, pen: &Arena) {
        let (count, tenths) = (pen.len(), self.micros.saturating_add(50) / 100);
        let (whole, tenth) = (tenths / 10, tenths % 10);
        let a = if self.wanted == CAPACITY {
            "Reset"
        } else {
            "Double"
        };
        let words = format_args!(
            "{{crank}} {{pad}} {count} actors\t{{A}} {a}\t{{B}} Leave\t{whole}.{tenth} ms/frame"
        );
        bar.show(canvas, font, &[6, 138, 216, 290], words);
    }
}

#[inline(never)]
#[cfg_attr(small_code, optimize(speed))]
fn step(pen: &mut Arena) {
    // Left to see that the pen is in a static, the compiler spells out every field's address.
    core::hint::black_box(pen).step();
}

/// Adds actors at random places that are free.
fn add_up_to(count: usize, pen: &mut Arena, rng: &mut Rng) {
    for _ in 0..TRIES {
        if pen.len() >= count {
            return;
        }
        let x = rng.roll(INSIDE.min_x()..INSIDE.max_x() - SIZE + 1);
        let y = rng.roll(INSIDE.min_y()..INSIDE.max_y() - SIZE + 1);
        let (place, mut taken) = (rect(x, y, SIZE, SIZE), false);
        pen.actors_in(place, u16::MAX, |_| taken = true);
        if !taken && !pen.map().overlaps(place, Rules::DEFAULT) {
            let [x, y] = [(); 2].map(|()| rng.either_way(SLOWEST, FASTEST));
            let mut actor = Actor::BODY.with_velocity(vector(x, y));
            (actor.response, actor.bounce) = (Response::Bounce, Fixed::ONE);
            actor.reports_meetings = false;
            pen.add(place, actor).ok();
        }
    }
}
