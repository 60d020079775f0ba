//! The opening. The clock stops and the warren falls asleep; the bunny, whose key still turns,
//! wakes and thinks of the bell; the view climbs to show how far above it the bell is.

use super::art::{Mark, Spin, blit_centred};
use super::burrow::{BELL, BurrowView, FLOORS, LOWEST_TOP, SCROLL, SKY, SPRING_AT_REST};
use super::context::{PageContext, PageIo};
use super::place::{OpeningShot, Place, Request};
use crate::Side;
use crate::game::sleeper::SleeperPose;
use crate::game::sound::{Blip, Tune};
use crate::gfx::{Canvas, SCREEN, Spot};

// The frames of the first shot at which things happen.
const SLOWS: i32 = 100;
const STOPS: i32 = 180;
const BREAKS: i32 = 200;
const NIGHT_FALLS: i32 = 250;
const DESCENDS: i32 = 350;
const REACHES_CELLAR: i32 = DESCENDS + LOWEST_TOP / SCROLL;
const CLOSES_IN: i32 = REACHES_CELLAR + 45;
// The same for the second shot.
const WAKES: i32 = 70;
const THINKS: i32 = 115;
const IMAGINES_RINGING: i32 = 200;
const DECIDES: i32 = 330;
// The same for the third.
const CLIMBS: i32 = 15;
const CLIMB_SPEED: i32 = 4 * SCROLL;
const REACHES_BELL: i32 = CLIMBS + LOWEST_TOP / CLIMB_SPEED;
const ENDS: i32 = REACHES_BELL + 80;

/// Where the bunny stands in the picture of the warren.
const BUNNY: Spot = Spot::new(200, FLOORS[0].y);
/// The middle of its frame in the close-up.
const HERO: Spot = Spot::new(190, 158);
/// The top left of its thought.
const THOUGHT: Spot = Spot::new(4, 2);
/// The campaign rooms whose sleepers lie in their doorways there, and where their feet are.
const NEIGHBOURS: [(usize, Spot); 2] = [(0, Spot::new(76, 209)), (2, Spot::new(320, 209))];
/// Frames of the `hero` sheet in half a turn of its key, and from each to its shut eyes.
const HERO_HALF_TURN: i32 = 6;
const HERO_SHUT_EYES: i32 = 12;

#[derive(Clone, Copy)]
pub struct Opening {
    shot: OpeningShot,
    age: i32,
    /// How far the bunny's key has turned, by itself and by the crank.
    key: Spin,
    reduce_flashing: bool,
}

/// How far the clock has run at a frame of the first shot: steadily, and then slowing to a stop.
fn clock_run(age: i32) -> i32 {
    let slowing = age.clamp(SLOWS, STOPS) - SLOWS;
    age.min(SLOWS) + slowing - slowing * slowing / (2 * (STOPS - SLOWS))
}

impl Opening {
    pub fn new(shot: OpeningShot) -> Self {
        Self {
            shot,
            age: 0,
            key: Spin(0),
            reduce_flashing: false,
        }
    }

    pub fn tune(&self) -> Option<Tune> {
        match (self.shot, self.age) {
            (OpeningShot::ClockStops, ..STOPS) => Some(Tune::Title),
            (OpeningShot::ClockStops, ..NIGHT_FALLS) => None,
            _ => Some(Tune::Lullaby),
        }
    }

    pub fn focus(&self) -> Spot {
        match self.shot {
            OpeningShot::BunnyWakes => HERO,
            _ if self.top() > LOWEST_TOP / 2 => BUNNY - euclid::vec2(0, self.top() + 14),
            _ => BELL + euclid::vec2(0, 20),
        }
    }

    /// The row of the warren's picture that is at the top of the screen.
    fn top(&self) -> i32 {
        let top = match self.shot {
            OpeningShot::ClockStops if (BREAKS..BREAKS + 12).contains(&self.age) => {
                SCROLL * i32::from(self.age / 3 % 2 == 0 && !self.reduce_flashing)
            }
            OpeningShot::ClockStops => (self.age - DESCENDS) * SCROLL,
            _ => LOWEST_TOP - (self.age - CLIMBS) * CLIMB_SPEED,
        };
        top.clamp(0, LOWEST_TOP)
    }

    pub fn update(&mut self, context: PageContext<'_>, io: &mut PageIo<'_>) -> Option<Request> {
        (self.age, self.reduce_flashing) = (self.age + 1, io.reduce_flashing);
        self.key
            .turn(io.presses.spun + i32::from(self.age % 2 == 0));
        io.damage.add(SCREEN);
        if io.skips(self.age) {
            return io.confirm(Request::Go(Place::Card(0)));
        }
        self.make_sounds(context, io);
        let next = match (self.shot, self.age) {
            (OpeningShot::ClockStops, CLOSES_IN..) => Place::Opening(OpeningShot::BunnyWakes),
            (OpeningShot::BunnyWakes, DECIDES..) => Place::Opening(OpeningShot::BellAbove),
            (OpeningShot::BellAbove, ENDS..) => Place::Card(0),
            _ => return None,
        };
        Some(Request::Go(next))
    }

    fn make_sounds(&self, context: PageContext<'_>, io: &mut PageIo<'_>) {
        /// How far the clock runs between a tick and a tock.
        const BEAT: i32 = 22;
        let (age, beat) = (self.age, clock_run(self.age) / BEAT);
        if self.shot == OpeningShot::ClockStops && (SLOWS..STOPS).contains(&age) {
            io.sound
                .run_down((255 * (STOPS - age) / (STOPS - SLOWS)) as u8);
        }
        let blip = match (self.shot, age) {
            (OpeningShot::ClockStops, BREAKS) => Blip::Sproing,
            (OpeningShot::ClockStops, DESCENDS) => Blip::Snore(1),
            (OpeningShot::ClockStops, REACHES_CELLAR) => Blip::Snore(0),
            (OpeningShot::ClockStops, _) if beat != clock_run(age - 1) / BEAT => {
                [Blip::Tick, Blip::Tock][beat as usize % 2]
            }
            (OpeningShot::BunnyWakes, 10) => Blip::Snore(context.sleeper(0).voice),
            (OpeningShot::BunnyWakes, WAKES) => Blip::Squeak(2),
            (OpeningShot::BunnyWakes, IMAGINES_RINGING) => Blip::Hint,
            (OpeningShot::BunnyWakes, ..WAKES) if age % 12 == 0 => Blip::Tick,
            (OpeningShot::BellAbove, REACHES_BELL) => Blip::Hint,
            _ => return,
        };
        io.sound.blip(blip);
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, context: PageContext<'_>) {
        match self.shot {
            OpeningShot::BunnyWakes => self.draw_close_up(canvas, context),
            _ => self.draw_warren(canvas, context),
        }
        context.art.draw_skip_prompt(canvas);
    }

    fn draw_warren(&self, canvas: &mut Canvas<'_>, context: PageContext<'_>) {
        let view = BurrowView {
            context,
            top: self.top(),
        };
        // The last shot shows the warren as the first one leaves it.
        let age = match self.shot {
            OpeningShot::ClockStops => self.age,
            _ => CLOSES_IN + self.age,
        };
        let run = clock_run(age) - clock_run(STOPS);
        view.draw(canvas, ((age - NIGHT_FALLS) * SCROLL).clamp(0, SKY), |_| {
            Spin(run / 2)
        });
        view.draw_clock(canvas, run / 4, 0);
        match age - BREAKS {
            ..0 => {}
            0..10 => view.draw_spring(canvas, 0),
            since @ 10..46 if !self.reduce_flashing => {
                view.draw_spring(canvas, 1 + since as usize / 6 % 2)
            }
            _ => view.draw_spring(canvas, SPRING_AT_REST),
        }
        view.draw_households(canvas, age as u32, |room, step| {
            // Sleep spreads outward from the shaft, and reaches each floor just after the view does.
            let seen = DESCENDS + (step.y - 190) / SCROLL;
            let dozes = if step.y <= SKY {
                NIGHT_FALLS + 40
            } else {
                seen
            } + (step.x - BUNNY.x).abs() / 6;
            match age {
                ..STOPS => SleeperPose::hopping(clock_run(age) + 11 * room as i32, 34),
                STOPS..BREAKS => (SleeperPose::Standing, 0),
                BREAKS..NIGHT_FALLS => SleeperPose::waking((age - BREAKS).min(15)),
                _ if age < dozes => (SleeperPose::Standing, 0),
                _ => (SleeperPose::breathing(age as u32), 0),
            }
        });
        view.draw_bunny(canvas, BUNNY, 0, Side::Right, self.key.degrees());
        if self.shot == OpeningShot::BellAbove && self.age >= REACHES_BELL {
            let (glint, at) = (Mark::Glint as i32 + self.pulse(), view.on_screen(BELL));
            blit_centred(canvas, context.art.marks, glint, at.x + 12, at.y - 8);
        }
    }

    fn draw_close_up(&self, canvas: &mut Canvas<'_>, context: PageContext<'_>) {
        let art = context.art;
        canvas.blit(art.cellar.frame(0), 0, 0);
        for (room, feet) in NEIGHBOURS {
            let (sleeper, breath) = (context.sleeper(room), (self.age / 2 + 9 * room as i32) % 34);
            let corner = sleeper.corner(feet);
            canvas.blit(sleeper.close_up(breath as u16), corner.x, corner.y);
        }
        let pose = self.key.0 / 3 % HERO_HALF_TURN;
        blit_centred(canvas, art.hero, pose, HERO.x, HERO.y);
        match self.age {
            ..WAKES => {
                blit_centred(canvas, art.hero, HERO_SHUT_EYES + pose, HERO.x, HERO.y);
                let ticks = Mark::Ticks as i32 + self.pulse();
                blit_centred(canvas, art.marks, ticks, HERO.x - 36, HERO.y + 26);
            }
            WAKES..THINKS => blit_centred(
                canvas,
                art.marks,
                Mark::Surprise as i32,
                HERO.x + 50,
                HERO.y - 34,
            ),
            THINKS..IMAGINES_RINGING => canvas.blit(art.thought.frame(0), THOUGHT.x, THOUGHT.y),
            _ => canvas.blit(
                art.thought.frame(1 + self.pulse() as usize),
                THOUGHT.x,
                THOUGHT.y,
            ),
        }
    }

    /// Alternates between 0 and 1, or stays at 0 with Reduce Flashing on.
    fn pulse(&self) -> i32 {
        i32::from(self.age / 14 % 2 == 1 && !self.reduce_flashing)
    }
}
