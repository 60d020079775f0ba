//! The ending. The bell rings, the works start floor by floor and the neighbours come out of
//! their doors; then everyone goes up to see the morning.

use super::art::{Spin, blit_centred};
use super::burrow::{BurrowView, DOORS, Door, FLOORS, SCROLL, doorstep, hop};
use super::{PageContext, Place, Request, Turn};
use crate::game::room::{Area, Spot};
use crate::game::sound::Blip;
use crate::gfx::{Canvas, SCREEN, area};

/// The frame of the bell's first stroke, the frames between strokes, and how many there are.
const FIRST_STROKE: i32 = 20;
const STROKE: i32 = 48;
const STROKES: i32 = 3;
/// The frame at which the top floor wakes, and the frames from each floor to the next.
const DAWN: i32 = FIRST_STROKE + 2 * STROKE;
const FLOOR_FRAMES: i32 = 84;
/// Frames from each door's opening to the next one's.
const DOOR_FRAMES: i32 = 6;
/// Frames before A moves on, so that a press meant for the last room skips nothing.
const PATIENCE: i32 = 50;

/// Where a bell is, from −2 to 2, that strikes at frame 0 and every [`STROKE`] frames after.
fn swing(age: i32) -> i32 {
    const SWING: [i32; 12] = [2, 2, 1, 0, -1, -2, -2, -2, -1, 0, 1, 2];
    SWING[(age.rem_euclid(2 * STROKE) * 6 / STROKE) as usize]
}

/// The bell wakes the burrow, from the top down.
#[derive(Clone, Copy, Default)]
pub struct Waking {
    age: i32,
    top: i32,
    /// How far the bell's stroke shakes the picture.
    shake: i32,
}

impl Waking {
    /// Whether the bell has had its say, and the music may begin.
    pub fn has_rung(&self) -> bool {
        self.age >= DAWN
    }

    /// Frames since a floor woke; negative before then.
    fn awake_for(&self, floor: usize) -> i32 {
        self.age - DAWN - (FLOORS.len() - 1 - floor) as i32 * FLOOR_FRAMES
    }

    pub fn update(&mut self, _: PageContext<'_>, turn: &mut Turn<'_>) -> Option<Request> {
        self.age += 1;
        let rung_for = self.age - FIRST_STROKE;
        let ringing = (0..STROKES * STROKE).contains(&rung_for);
        if ringing && rung_for % STROKE == 0 {
            turn.sound.blip(Blip::Bell);
        }
        self.shake = SCROLL * i32::from(ringing && rung_for % STROKE < 3 && !turn.reduce_flashing);

        // The view sets off for each floor a little before it wakes.
        let coming = (0..FLOORS.len() - 1).find(|&floor| self.awake_for(floor) > -24);
        let lowest = super::burrow::HEIGHT - SCREEN.height();
        if coming.is_some_and(|floor| self.top + SCROLL <= lowest.min(FLOORS[floor] - 164)) {
            self.top += SCROLL;
        }
        turn.damage.add(SCREEN);
        let over = self.awake_for(0) > FLOOR_FRAMES + 20;
        (over || turn.presses.confirm && self.age > PATIENCE).then_some(Request::Go(Place::Morning))
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, PageContext { art, .. }: PageContext<'_>) {
        let view = BurrowView {
            art,
            top: self.top + self.shake,
        };
        let rung_for = self.age - FIRST_STROKE;
        let spin = |floor| Spin(self.awake_for(floor).max(0) / 2);
        view.draw(
            canvas,
            spin,
            if rung_for < -STROKE / 3 {
                0
            } else {
                swing(rung_for)
            },
        );
        for (floor, doors) in DOORS.iter().enumerate() {
            for place in 0..doors.len() {
                // From the shaft outwards, as the drive reaches them.
                let from_shaft = (2 * place as i32 - 5).abs();
                let out_for = self.awake_for(floor) - from_shaft * DOOR_FRAMES - place as i32;
                let step = doorstep(floor, place, doors.len());
                view.draw_door(
                    canvas,
                    if out_for < 0 {
                        Door::Finished
                    } else {
                        Door::Wide
                    },
                    step,
                );
                if out_for >= 0 {
                    let height = hop(out_for % (26 + 2 * place as i32), 18, 14);
                    view.draw_bunny(canvas, 1 + (floor + place) % 3, step, height, place > 2);
                }
            }
        }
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
const LIVELY: [Area; 2] = [area(176, 64, 48, 58), area(0, 122, 400, 94)];

const PROMPT: Area = area(0, 222, 400, 18);
const MORNING_FRAMES: i32 = 500;

impl Morning {
    pub fn update(&mut self, _: PageContext<'_>, turn: &mut Turn<'_>) -> Option<Request> {
        self.age += 1;
        LIVELY.into_iter().for_each(|part| turn.damage.add(part));
        if self.age == PATIENCE {
            turn.damage.add(PROMPT);
        }
        let asked = turn.presses.confirm && self.age >= PATIENCE;
        (asked || self.age >= MORNING_FRAMES).then_some(Request::Go(Place::Results))
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, PageContext { art, .. }: PageContext<'_>) {
        canvas.blit(art.morning.frame(0), 0, 0);
        art.draw_hands(canvas, DIAL.x, DIAL.y, self.age / 6);
        blit_centred(canvas, art.bell, swing(self.age) + 2, BELL.x, BELL.y);
        for (place, (who, feet)) in (0..).zip(DANCERS) {
            let height = hop((self.age + 13 * place) % 36, 24, 14);
            let sprite = art.dancers.frame(2 * who + usize::from(height > 0));
            let (x, y) = (
                feet.x - art.dancers.width() / 2,
                feet.y - art.dancers.height() - height,
            );
            canvas.blit(sprite.mirrored(feet.x > DIAL.x), x, y);
        }
        if self.age >= PATIENCE {
            let font = art.fonts.small.white();
            canvas.text_centred(font, "Thank you for playing", 200, PROMPT.min_y());
            canvas.text_right(font, "{A}", 390, PROMPT.min_y());
        }
    }
}
