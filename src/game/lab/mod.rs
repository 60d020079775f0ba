//! The Lab: four scenes that show how the collision works, and the X-ray that shows it over any
//! room. All of it uses the core as another game would, through its public items alone.

mod arena;
mod bar;
mod caption;
mod hills;
mod input;
mod inspector;
mod magnifier;
mod marks;
mod meadow;
mod rng;
mod swarm;
mod x_ray;
mod yard;

use super::render::Cast;
use super::sound::{Blip, Sound};
use crate::gfx::{Canvas, Damage, Fonts, Spot, Still};
use crate::platform::archive::{Archive, ArchiveError};
use crate::{Rect, Rules};
use arena::Arena;
use bar::{ABOVE_BAR, BETWEEN_BARS, StatusBar};
use hills::Hills;
pub use input::LabInput;
use inspector::Inspector;
use meadow::{Meadow, MeadowArt};
use rng::Rng;
use swarm::Swarm;
pub use x_ray::XRay;
use yard::Yard;

/// One of the Lab's scenes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LabScene {
    Yard,
    Meadow,
    Swarm,
    Hills,
}

impl LabScene {
    /// In the order of the Lab's menu.
    pub const ALL: [Self; 4] = [Self::Yard, Self::Meadow, Self::Swarm, Self::Hills];

    /// The name by which a shell opens it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Yard => "yard",
            Self::Meadow => "meadow",
            Self::Swarm => "swarm",
            Self::Hills => "hills",
        }
    }
}

/// All of the scenes. It is far too big for the device's stack, so it is only changed in place.
pub struct Lab<'a> {
    pub scene: LabScene,
    rng: Rng,
    arena: Arena,
    yard: Yard,
    /// Present while the Yard is paused.
    inspector: Option<Inspector>,
    swarm: Swarm,
    meadow: Meadow,
    hills: Hills,
    x_ray: XRay,
    meadow_art: MeadowArt<'a>,
    cast: Cast<'a>,
    /// What does not move in the scene. Each frame erases the last by copying from it.
    background: Still,
    /// Whether `background` is out of date.
    background_stale: bool,
    /// Whether the whole screen is out of date.
    screen_stale: bool,
    /// What the last frame drew over the background.
    covered: Damage,
    bars: [StatusBar; 2],
}

impl<'a> Lab<'a> {
    pub const EMPTY: Self = Self {
        scene: LabScene::Yard,
        rng: Rng(0),
        arena: arena::unbuilt(),
        yard: Yard::NEW,
        inspector: None,
        swarm: Swarm::NEW,
        meadow: Meadow::EMPTY,
        hills: Hills::EMPTY,
        x_ray: XRay::EMPTY,
        meadow_art: MeadowArt::EMPTY,
        cast: Cast::EMPTY,
        background: Still::EMPTY,
        background_stale: true,
        screen_stale: true,
        covered: Damage::NONE,
        bars: [StatusBar::TOP, StatusBar::BOTTOM],
    };

    /// Finds the Lab's pictures, and seeds its random numbers.
    pub fn load(&mut self, archive: Archive<'a>, seed: u32) -> Result<(), ArchiveError> {
        self.rng = Rng(seed);
        self.meadow_art = MeadowArt::load(archive)?;
        self.cast = Cast::load(archive)?;
        Ok(())
    }

    /// Starts a scene afresh.
    #[inline(never)]
    pub fn enter(&mut self, scene: LabScene) {
        (self.scene, self.background_stale, self.screen_stale) = (scene, true, true);
        (self.yard, self.inspector, self.swarm) = (Yard::NEW, None, Swarm::NEW);
        self.x_ray.clear();
        match scene {
            LabScene::Yard | LabScene::Swarm => {
                arena::build(&mut self.arena, &mut self.rng, yard::START)
            }
            LabScene::Meadow => self.meadow.reset(),
            LabScene::Hills => self.hills.reset(),
        }
    }

    /// Plays one frame, and says whether the player has asked to leave.
    #[inline(never)]
    pub fn update(&mut self, input: &LabInput, sound: &mut Sound) -> bool {
        if input.presses.back {
            sound.blip(Blip::Back);
            self.screen_stale = true;
            return self.inspector.take().is_none();
        }
        match self.scene {
            LabScene::Yard => self.update_yard(input, sound),
            LabScene::Meadow => self.meadow.update(&mut self.rng, input, sound),
            LabScene::Swarm => {
                if self.swarm.update(&mut self.arena, &mut self.rng, input) {
                    sound.blip(Blip::Move);
                }
            }
            LabScene::Hills => self.hills.update(input, &mut self.x_ray, sound),
        }
        match self.scene {
            LabScene::Meadow if input.x_ray => self.x_ray.watch(&self.meadow.world),
            LabScene::Swarm if input.x_ray => self.x_ray.watch(&self.arena),
            // The Hills always show polls, and have recorded them already.
            LabScene::Hills => {}
            _ => self.x_ray.clear(),
        }
        false
    }

    fn update_yard(&mut self, input: &LabInput, sound: &mut Sound) {
        if let Some(inspector) = &mut self.inspector {
            self.screen_stale |= inspector.update(self.arena.map(), input, sound);
            self.yard.copy_settings(inspector.inspected);
        } else if input.presses.confirm {
            self.inspector = Some(Inspector::of(self.yard.move_to_inspect()));
            self.screen_stale = true;
            sound.blip(Blip::Confirm);
        } else if self.yard.update(self.arena.map(), input) {
            sound.blip(Blip::Move);
        }
    }

    /// Draws what has changed since the last call or, if `whole`, everything.
    #[inline(never)]
    pub fn draw(&mut self, canvas: &mut Canvas<'_>, fonts: &Fonts<'_>, x_ray: bool, whole: bool) {
        let whole = core::mem::take(&mut self.screen_stale) | whole;
        if core::mem::take(&mut self.background_stale) {
            let canvas = &mut self.background.canvas();
            match self.scene {
                LabScene::Meadow => self.meadow.draw_background(canvas, &self.meadow_art),
                LabScene::Hills => self.hills.draw_background(canvas, fonts.small),
                scene => arena::draw(canvas, self.arena.map(), scene == LabScene::Yard),
            }
        }
        if whole {
            self.bars.iter_mut().for_each(StatusBar::invalidate);
            self.covered = Damage::NONE;
            self.covered.add(ABOVE_BAR);
        }
        let field = match self.scene {
            LabScene::Meadow | LabScene::Hills => BETWEEN_BARS,
            LabScene::Yard | LabScene::Swarm => ABOVE_BAR,
        };
        match &self.inspector {
            Some(inspector) if whole => inspector.draw(canvas, self.arena.map(), fonts),
            Some(_) => {}
            None => canvas.clipped(field, |canvas| self.draw_field(canvas, x_ray)),
        }
        let (bars, font) = (&mut self.bars, fonts.small);
        match (self.scene, &self.inspector) {
            (_, Some(inspector)) => inspector.draw_status(canvas, &mut bars[1], font),
            (LabScene::Yard, _) => self.yard.draw_status(canvas, &mut bars[1], font),
            (LabScene::Meadow, _) => self.meadow.draw_status(canvas, bars, font),
            (LabScene::Swarm, _) => self
                .swarm
                .draw_status(canvas, &mut bars[1], font, &self.arena),
            (LabScene::Hills, _) => self.hills.draw_status(canvas, bars, font),
        }
    }

    /// Erases what moves, and draws it again.
    fn draw_field(&mut self, canvas: &mut Canvas<'_>, x_ray: bool) {
        let covered = &mut self.covered;
        while let Some(part) = covered.pop() {
            canvas.restore(&self.background, part);
        }
        match self.scene {
            LabScene::Yard => covered.add(self.yard.draw(canvas, self.arena.map())),
            LabScene::Meadow => {
                self.meadow.draw(canvas, &self.cast, covered);
                if x_ray {
                    self.x_ray
                        .draw(canvas, &self.meadow.world, |part| covered.add(part));
                }
            }
            LabScene::Swarm => {
                Swarm::draw(canvas, &self.arena);
                covered.add(ABOVE_BAR);
                if x_ray {
                    self.x_ray.draw(canvas, &self.arena, |_| {});
                }
            }
            LabScene::Hills => {
                self.hills.draw(canvas, &self.cast, &self.x_ray, covered);
                if x_ray {
                    XRay::draw_bodies(canvas, &self.hills.world, |part| covered.add(part));
                }
            }
        }
    }

    /// Where an iris wipe is centred.
    pub fn focus(&self) -> Spot {
        match (self.scene, &self.inspector) {
            (LabScene::Yard, None) => marks::pixels(self.yard.rect()).center(),
            _ => ABOVE_BAR.center(),
        }
    }

    /// For tests: the box and kind of everything that moves in the scene.
    pub fn bodies(&self) -> impl Iterator<Item = (Rect, u16)> {
        let yard = (self.scene == LabScene::Yard).then_some((self.yard.rect(), 0));
        let swarm = (self.scene == LabScene::Swarm).then(|| self.arena.iter());
        let others = match self.scene {
            LabScene::Meadow => Some(self.meadow.world.iter()),
            LabScene::Hills => Some(self.hills.world.iter()),
            _ => None,
        };
        let actors = swarm
            .into_iter()
            .flatten()
            .chain(others.into_iter().flatten());
        yard.into_iter()
            .chain(actors.map(|(_, body, actor)| (body, actor.kind)))
    }

    /// For tests: whether a box overlaps a solid part of the scene's map.
    pub fn is_blocked(&self, body: Rect) -> bool {
        match self.scene {
            LabScene::Meadow => self.meadow.world.map().overlaps(body, Rules::DEFAULT),
            LabScene::Hills => self.hills.world.map().overlaps(body, Rules::DEFAULT),
            _ => self.arena.map().overlaps(body, Rules::DEFAULT),
        }
    }

    /// For tests: what the Hills' top bar says that the bunny stands on.
    pub fn underfoot(&self) -> impl AsRef<str> + use<> {
        self.hills.underfoot()
    }
}
