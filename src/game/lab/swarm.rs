//! The Swarm: as many small actors as the player likes, colliding with walls and each other.

use heapless::Vec;

use super::arena::{Arena, CAPACITY, INSIDE};
use super::bar::StatusBar;
use super::input::LabInput;
use super::marks::pixel;
use super::rng::Rng;
use crate::gfx::{Canvas, Font};
use crate::{Actor, ActorId, Fixed, Response, Rules, rect, vector};

/// An actor's width and height in pixels, and its picture.
const SIZE: i32 = 6;
const SPRITE: [u8; SIZE as usize] = [0x78, 0xcc, 0x84, 0x84, 0xcc, 0x78];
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
    pub fn update(&mut self, arena: &mut Arena, rng: &mut Rng, input: &LabInput) -> bool {
        let (presses, before) = (input.presses, self.wanted);
        if presses.confirm {
            self.wanted = if before == CAPACITY {
                FIRST_COUNT
            } else {
                (2 * before).max(BATCH)
            };
        }
        let more = (presses.spun + presses.across - presses.down) as isize * BATCH as isize;
        self.wanted = self.wanted.saturating_add_signed(more).min(CAPACITY);
        self.time(input.frame_micros);
        if arena.len() > self.wanted {
            let surplus = arena
                .iter()
                .skip(self.wanted.max(arena.len().saturating_sub(CHANGES)));
            let surplus: Vec<ActorId, CHANGES> = surplus.map(|(id, ..)| id).take(CHANGES).collect();
            surplus.into_iter().for_each(|id| _ = arena.remove(id));
        }
        add_up_to(self.wanted.min(arena.len() + CHANGES), arena, rng);
        step(arena);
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
    pub fn draw(canvas: &mut Canvas<'_>, arena: &Arena) {
        canvas.stamp(
            SPRITE,
            INSIDE,
            arena.iter().map(|(_, body, _)| pixel(body.origin)),
        );
    }

    pub fn draw_status(
        &self,
        canvas: &mut Canvas<'_>,
        bar: &mut StatusBar,
        font: Font<'_>,
        arena: &Arena,
    ) {
        let (count, tenths) = (arena.len(), self.micros.saturating_add(50) / 100);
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

/// Not inlined, so that the linker can put it beside the functions that it calls.
#[inline(never)]
fn step(arena: &mut Arena) {
    arena.step();
}

/// Adds actors at random places that are free.
fn add_up_to(count: usize, arena: &mut Arena, rng: &mut Rng) {
    for _ in 0..TRIES {
        if arena.len() >= count {
            return;
        }
        let x = rng.in_range(INSIDE.min_x()..INSIDE.max_x() - SIZE + 1);
        let y = rng.in_range(INSIDE.min_y()..INSIDE.max_y() - SIZE + 1);
        let (place, mut taken) = (rect(x, y, SIZE, SIZE), false);
        arena.actors_in(place, u16::MAX, |_| taken = true);
        if !taken && !arena.map().overlaps(place, Rules::DEFAULT) {
            let [x, y] = [(); 2].map(|()| rng.with_random_sign(SLOWEST, FASTEST));
            let mut actor = Actor::BODY.with_velocity(vector(x, y));
            (actor.response, actor.bounce) = (Response::Bounce, Fixed::ONE);
            actor.reports_meetings = false;
            arena.add(place, actor).ok();
        }
    }
}
