//! How the bunny moves through a plain map, in either view.

use super::border::BOXES;
use super::level::{LADDER, Tiles};
use crate::game::room::View;
use crate::game::rules::Pose;
use crate::platform::Buttons;
use crate::{Actor, Fixed, Footing, Pad, Platformer, Point, Rect, Rules, Side, Sides, Size};
use crate::{Slopes, Tuning, Vector, World, vector};

/// Pixels a step from above: walking, and with A held.
const SPEED: i32 = 2;
const HURRY: i32 = 6;
const FROM_ABOVE: Rules = Rules::DEFAULT
    .with_slopes(Slopes::Deflect)
    .with_nudge(6, Sides::ALL);
/// The map was made for some other hero, so this one jumps high: over three tiles of 16 px.
const FROM_THE_SIDE: Tuning = {
    let mut tuning = Tuning::DEFAULT;
    tuning.jump = Fixed::new(7);
    tuning.ladder_flags = LADDER;
    tuning
};

#[derive(Clone, Copy)]
pub struct Bunny {
    pub body: Rect,
    pub velocity: Vector,
    controller: Platformer,
    pub facing: Side,
    /// Pixels gone since it last stood still.
    walked: u32,
}

impl Bunny {
    pub const NOWHERE: Self = Self::at(Rect::new(
        Point::new(Fixed::ZERO, Fixed::ZERO),
        Size::new(Fixed::ZERO, Fixed::ZERO),
    ));

    pub const fn at(body: Rect) -> Self {
        Self {
            body,
            velocity: Vector::new(Fixed::ZERO, Fixed::ZERO),
            controller: Platformer::new(),
            facing: Side::Bottom,
            walked: 0,
        }
    }

    /// Moves for one step among the level's tiles and some solid `boxes`.
    pub fn step(&mut self, view: View, tiles: Tiles<'_, '_>, boxes: &[Rect], buttons: Buttons) {
        let held = |button| i8::from(buttons.contains(button));
        let x = held(Buttons::RIGHT) - held(Buttons::LEFT);
        let y = held(Buttons::DOWN) - held(Buttons::UP);
        let a = buttons.contains(Buttons::A);
        self.facing = match (x, y, view) {
            (-1, ..) => Side::Left,
            (1, ..) => Side::Right,
            (_, -1, View::Flat) => Side::Top,
            (_, 1, View::Flat) => Side::Bottom,
            _ => self.facing,
        };
        self.move_among(tiles, boxes, view, Pad::new(x, y, a));
    }

    /// Nothing else moves, so the world is made afresh for each step. That leaves the table of
    /// tiles free to be refilled when the level changes.
    fn move_among(
        &mut self,
        tiles: Tiles<'_, '_>,
        boxes: &[Rect],
        view: View,
        pad: Pad,
    ) -> Option<()> {
        let mut world: World<_, { BOXES + 1 }> = World::new(tiles);
        for &wall in boxes {
            // One that is past the core's range is also out of the bunny's reach.
            let _ = world.add(wall, Actor::SOLID);
        }
        let mut actor = Actor::BODY;
        actor.velocity = self.velocity;
        if view == View::Flat {
            let speed = if pad.jump { HURRY } else { SPEED };
            actor.velocity = vector(i32::from(pad.x) * speed, i32::from(pad.y) * speed);
            actor.rules = FROM_ABOVE;
        }
        let id = world.add(self.body, actor).ok()?;
        if view == View::Upright {
            self.controller
                .steer(&mut world, id, &FROM_THE_SIDE, pad)
                .ok()?;
        }
        world.step();
        (self.body, self.velocity) = (world.rect(id)?, world.actor(id)?.velocity);
        Some(())
    }

    /// Advances the walking animation by the distance from where it was.
    pub fn animate(&mut self, gone: Vector) {
        let pixels = gone.x.abs().max(gone.y.abs()).round() as u32;
        self.walked = if pixels == 0 {
            0
        } else {
            self.walked.wrapping_add(pixels)
        };
    }

    pub fn stride(&self) -> u8 {
        (self.walked / 5) as u8
    }

    pub fn pose(&self, view: View) -> Pose {
        match (view, self.controller.footing()) {
            (View::Flat, _) | (_, Footing::Ground) if self.walked == 0 => Pose::Idle,
            (View::Flat, _) | (_, Footing::Ground) => Pose::Run,
            (_, Footing::Air | Footing::Jump) if self.velocity.y < Fixed::ZERO => Pose::Rise,
            (_, Footing::Air | Footing::Jump) => Pose::Fall,
            _ => Pose::Cling,
        }
    }
}
