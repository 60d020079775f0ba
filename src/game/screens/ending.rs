//! The ending, after the bell's own scene. The works start again floor by floor and every rabbit
//! jumps for joy; then they all go up to see the morning.

use super::art::{Spin, blit_centred};
use super::burrow::{BurrowView, FLOORS, LOWEST_TOP, SCROLL, TOP_FLOOR, floor_of};
use super::context::{PageContext, PageIo};
use super::place::{Place, Request};
use crate::game::sleeper::{SleeperPose, hop_height};
use crate::gfx::{Area, Canvas, SCREEN, Spot, area};

/// The frame at which the top floor's gear starts, and the frames from each floor to the next.
const FIRST_FLOOR_STARTS: i32 = 24;
const FLOOR_FRAMES: i32 = 84;
/// The frame at which the last picture shows its prompt, and A starts to work.
const PROMPT_APPEARS: i32 = 50;

/// Where the swinging bell is, from −2 to 2.
fn swing(age: i32) -> i32 {
    const SWING: [i32; 12] = [2, 2, 1, 0, -1, -2, -2, -2, -1, 0, 1, 2];
    SWING[(age / 8) as usize % SWING.len()]
}

/// The warren starts up again, from the top down.
#[derive(Clone, Copy, Default)]
pub struct Waking {
    age: i32,
    top: i32,
}

impl Waking {
    /// Frames since a floor's gear started; negative before then.
    fn running_for(&self, floor: usize) -> i32 {
        self.age - FIRST_FLOOR_STARTS - (TOP_FLOOR - floor) as i32 * FLOOR_FRAMES
    }

    pub fn update(&mut self, _: PageContext<'_>, io: &mut PageIo<'_>) -> Option<Request> {
        self.age += 1;
        // The view sets off for each floor a little before it starts.
        let coming = (0..TOP_FLOOR).find(|&floor| self.running_for(floor) > -24);
        if coming.is_some_and(|floor| self.top + SCROLL <= LOWEST_TOP.min(FLOORS[floor].y - 140)) {
            self.top += SCROLL;
        }
        io.damage.add(SCREEN);
        let over = self.running_for(0) > FLOOR_FRAMES + 20;
        (over || io.skips(self.age)).then_some(Request::Go(Place::Morning))
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, context: PageContext<'_>) {
        let view = BurrowView {
            context,
            top: self.top,
        };
        view.draw(canvas, 0, |floor| Spin(self.running_for(floor).max(0) / 2));
        view.draw_clock(canvas, self.age / 6, swing(self.age));
        view.draw_households(canvas, self.age as u32, |room, step| {
            // The joy spreads outward from the shaft, and wakes anyone whose room was skipped.
            let from_shaft = (step.x - SCREEN.center().x).abs();
            match self.running_for(floor_of(context.catalog, room)) - from_shaft / 6 {
                ..0 if context.is_finished(room) => (SleeperPose::Standing, 0),
                ..0 => (SleeperPose::Asleep, 0),
                since @ ..16 => SleeperPose::waking(since),
                since => SleeperPose::hopping(since - 16, 20 + room as i32 % 3 * 2),
            }
        });
        context.art.draw_skip_prompt(canvas);
    }
}

/// The last picture.
#[derive(Clone, Copy, Default)]
pub struct Morning {
    age: i32,
}

const DIAL: Spot = Spot::new(200, 124);
const BELL: Spot = Spot::new(200, 80);
/// Each dancer: who it is, and where its feet are.
const DANCERS: [(usize, Spot); 6] = [
    (1, Spot::new(34, 214)),
    (2, Spot::new(84, 210)),
    (0, Spot::new(138, 208)),
    (1, Spot::new(262, 208)),
    (2, Spot::new(316, 210)),
    (1, Spot::new(366, 214)),
];
/// All that moves: the bell, the hands and the dancers.
const MOVING_PARTS: [Area; 2] = [area(176, 64, 48, 58), area(0, 122, 400, 94)];

const PROMPT: Area = area(0, 222, 400, 18);
const MORNING_FRAMES: i32 = 500;

impl Morning {
    pub fn update(&mut self, _: PageContext<'_>, io: &mut PageIo<'_>) -> Option<Request> {
        self.age += 1;
        MOVING_PARTS
            .into_iter()
            .for_each(|part| io.damage.add(part));
        if self.age == PROMPT_APPEARS {
            io.damage.add(PROMPT);
        }
        let asked = io.presses.confirm && self.age >= PROMPT_APPEARS;
        (asked || self.age >= MORNING_FRAMES).then_some(Request::Go(Place::Results))
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, PageContext { art, .. }: PageContext<'_>) {
        canvas.blit(art.morning.frame(0), 0, 0);
        art.draw_hands(canvas, DIAL.x, DIAL.y, self.age / 6);
        blit_centred(canvas, art.bell, swing(self.age) + 2, BELL.x, BELL.y);
        for (place, (who, feet)) in (0..).zip(DANCERS) {
            let height = hop_height((self.age + 13 * place) % 36, 24, 14);
            let sprite = art.dancers.frame(2 * who + usize::from(height > 0));
            let (x, y) = (
                feet.x - art.dancers.width() / 2,
                feet.y - art.dancers.height() - height,
            );
            canvas.blit(sprite.mirrored(feet.x > DIAL.x), x, y);
        }
        if self.age >= PROMPT_APPEARS {
            let font = art.fonts.small.white();
            canvas.text_centred(font, "Thank you for playing", 200, PROMPT.min_y());
            canvas.text_right(font, "{A} Next", 394, PROMPT.min_y());
        }
    }
}
