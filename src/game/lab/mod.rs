//! The Lab: three scenes that show how the collision works, and the X-ray that shows it over any
//! room. All of it uses the core as another game would, through its public items alone.

mod arena;
mod bar;
mod caption;
mod magnifier;
mod marks;
mod meadow;
mod rng;
mod study;
mod swarm;
mod x_ray;
mod yard;

use super::input_tracker::Presses;
use super::room::Spot;
use super::rules::{EventKind, RoomEvent};
use super::sound::{Blip, Sound};
use crate::Rect;
use crate::gfx::{Canvas, Damage, Fonts, Still};
use crate::platform::Buttons;
use crate::platform::archive::{Archive, ArchiveError};
use arena::Arena;
use bar::{Bar, FIELD};
use meadow::{GROUNDS, Meadow, News, Scenery};
use rng::Rng;
use study::Study;
use swarm::Swarm;
pub use x_ray::XRay;
use yard::Yard;

/// One of the Lab's scenes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exhibit {
    Yard,
    Meadow,
    Swarm,
}

impl Exhibit {
    /// In the order of the Lab's menu.
    pub const ALL: [Self; 3] = [Self::Yard, Self::Meadow, Self::Swarm];

    /// The name by which a shell opens it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Yard => "yard",
            Self::Meadow => "meadow",
            Self::Swarm => "swarm",
        }
    }
}

/// What the player did in one frame.
pub struct Controls {
    pub held: Buttons,
    pub presses: Presses,
    pub frame_micros: u32,
    pub x_ray: bool,
}

impl Controls {
    /// The way the d-pad is held: −1, 0 or 1 across and down.
    fn way(&self) -> (i32, i32) {
        let held = |button| i32::from(self.held.contains(button));
        (
            held(Buttons::RIGHT) - held(Buttons::LEFT),
            held(Buttons::DOWN) - held(Buttons::UP),
        )
    }
}

/// All three scenes. It is far too big for the device's stack, and is only ever changed in place.
pub struct Lab<'a> {
    pub exhibit: Exhibit,
    rng: Rng,
    pen: Arena,
    yard: Yard,
    /// The Yard's pause.
    study: Option<Study>,
    swarm: Swarm,
    meadow: Meadow,
    x_ray: XRay,
    scenery: Scenery<'a>,
    /// Whether the background is yet to be drawn for this scene.
    new: bool,
    /// Whether the whole screen is out of date.
    stale: bool,
    /// What the last frame drew over the background.
    covered: Damage,
    bars: [Bar; 2],
}

impl<'a> Lab<'a> {
    pub const EMPTY: Self = Self {
        exhibit: Exhibit::Yard,
        rng: Rng(0),
        pen: arena::unbuilt(),
        yard: Yard::NEW,
        study: None,
        swarm: Swarm::NEW,
        meadow: Meadow::EMPTY,
        x_ray: XRay::EMPTY,
        scenery: Scenery::EMPTY,
        new: true,
        stale: true,
        covered: Damage::NONE,
        bars: [Bar::TOP, Bar::BOTTOM],
    };

    /// Finds the Lab's pictures, and seeds all that is random in it.
    pub fn load(&mut self, archive: Archive<'a>, seed: u32) -> Result<(), ArchiveError> {
        self.rng = Rng(seed);
        self.scenery.load(archive)
    }

    /// Starts a scene afresh.
    #[inline(never)]
    pub fn enter(&mut self, exhibit: Exhibit) {
        (self.exhibit, self.new, self.stale) = (exhibit, true, true);
        (self.yard, self.study, self.swarm) = (Yard::NEW, None, Swarm::NEW);
        self.x_ray.clear();
        match exhibit {
            Exhibit::Yard | Exhibit::Swarm => {
                arena::build(&mut self.pen, &mut self.rng, yard::START)
            }
            Exhibit::Meadow => self.meadow.reset(),
        }
    }

    /// Plays one frame, and says whether the player has asked to leave.
    #[inline(never)]
    pub fn update(&mut self, controls: &Controls, sound: &mut Sound) -> bool {
        if controls.presses.back {
            sound.blip(Blip::Back);
            self.stale = true;
            return self.study.take().is_none();
        }
        match self.exhibit {
            Exhibit::Yard => self.update_yard(controls, sound),
            Exhibit::Meadow => match self.meadow.update(&mut self.rng, controls) {
                Some(News::Switched(blip)) => sound.blip(blip),
                Some(News::Coin) => sound.hear(&[RoomEvent {
                    kind: EventKind::Coin,
                    at: Spot::zero(),
                }]),
                None => {}
            },
            Exhibit::Swarm => {
                if self.swarm.update(&mut self.pen, &mut self.rng, controls) {
                    sound.blip(Blip::Move);
                }
            }
        }
        match self.exhibit {
            Exhibit::Meadow if controls.x_ray => self.x_ray.watch(&self.meadow.world),
            Exhibit::Swarm if controls.x_ray => self.x_ray.watch(&self.pen),
            _ => self.x_ray.clear(),
        }
        false
    }

    fn update_yard(&mut self, controls: &Controls, sound: &mut Sound) {
        if let Some(study) = &mut self.study {
            self.stale |= study.update(self.pen.map(), controls, sound);
            self.yard.adopt(study.subject);
        } else if controls.presses.confirm {
            (self.study, self.stale) = (Some(Study::of(self.yard.move_to_study())), true);
            sound.blip(Blip::Confirm);
        } else if self.yard.update(self.pen.map(), controls) {
            sound.blip(Blip::Move);
        }
    }

    /// Brings the picture up to date, or draws the whole of it. It keeps its background in `still`.
    #[inline(never)]
    pub fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        still: &mut Still,
        fonts: &Fonts<'_>,
        x_ray: bool,
        whole: bool,
    ) {
        let whole = core::mem::take(&mut self.stale) | whole;
        if core::mem::take(&mut self.new) {
            let canvas = &mut still.canvas();
            match self.exhibit {
                Exhibit::Meadow => self.meadow.draw_ground(canvas, &self.scenery),
                exhibit => arena::draw(canvas, self.pen.map(), exhibit == Exhibit::Yard),
            }
        }
        if whole {
            self.bars.iter_mut().for_each(Bar::invalidate);
            self.covered = Damage::NONE;
            self.covered.add(FIELD);
        }
        let field = if self.exhibit == Exhibit::Meadow {
            GROUNDS
        } else {
            FIELD
        };
        match &self.study {
            Some(study) if whole => study.draw(canvas, self.pen.map(), fonts),
            Some(_) => {}
            None => canvas.clipped(field, |canvas| self.draw_field(canvas, still, x_ray)),
        }
        let (bars, font) = (&mut self.bars, fonts.small);
        match (self.exhibit, &self.study) {
            (_, Some(study)) => study.label(canvas, &mut bars[1], font),
            (Exhibit::Yard, _) => self.yard.label(canvas, &mut bars[1], font),
            (Exhibit::Meadow, _) => self.meadow.label(canvas, bars, font),
            (Exhibit::Swarm, _) => self.swarm.label(canvas, &mut bars[1], font, &self.pen),
        }
    }

    fn draw_field(&mut self, canvas: &mut Canvas<'_>, still: &Still, x_ray: bool) {
        let covered = &mut self.covered;
        while let Some(part) = covered.pop() {
            canvas.restore(still, part);
        }
        match self.exhibit {
            Exhibit::Yard => covered.add(self.yard.draw(canvas, self.pen.map())),
            Exhibit::Meadow => {
                self.meadow.draw(canvas, &self.scenery, covered);
                if x_ray {
                    self.x_ray
                        .draw(canvas, &self.meadow.world, |part| covered.add(part));
                }
            }
            Exhibit::Swarm => {
                Swarm::draw(canvas, &self.pen);
                covered.add(FIELD);
                if x_ray {
                    self.x_ray.draw(canvas, &self.pen, |_| {});
                }
            }
        }
    }

    /// Where the eye is.
    pub fn focus(&self) -> Spot {
        match (self.exhibit, &self.study) {
            (Exhibit::Yard, None) => marks::pixels(self.yard.rect()).center(),
            _ => FIELD.center(),
        }
    }

    /// For tests: the box and kind of everything that moves in the scene.
    pub fn bodies(&self) -> impl Iterator<Item = (Rect, u16)> {
        let showing = |exhibit| self.exhibit == exhibit;
        let yard = showing(Exhibit::Yard).then_some((self.yard.rect(), 0));
        let meadow = showing(Exhibit::Meadow).then(|| self.meadow.world.iter());
        let swarm = showing(Exhibit::Swarm).then(|| self.pen.iter());
        let actors = meadow
            .into_iter()
            .flatten()
            .chain(swarm.into_iter().flatten());
        yard.into_iter()
            .chain(actors.map(|(_, body, actor)| (body, actor.kind)))
    }

    /// For tests: whether a box overlaps a wall, a barrier or a hedge of the scene.
    pub fn is_blocked(&self, body: Rect) -> bool {
        match self.exhibit {
            Exhibit::Meadow => self
                .meadow
                .world
                .map()
                .overlaps(body, crate::Rules::DEFAULT),
            _ => self.pen.map().overlaps(body, crate::Rules::DEFAULT),
        }
    }
}
