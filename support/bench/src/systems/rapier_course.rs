//! rapier2d's character controller on the course. No other peer has slopes. It is spared coyote
//! time, the jump buffer and corner correction, which warren's controller makes.

use parry2d::query::DefaultQueryDispatcher;
use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::prelude::*;

use super::System;
use super::peers::SKIN;
use crate::course::{COLUMNS, Course, Ground, TILE, WALKER, holds_jump};
use crate::work::Work;

/// The speeds of `Tuning::DEFAULT`, in pixels a step.
const RUN: f32 = 1.75;
const JUMP: f32 = 5.375;
const GRAVITY: f32 = 0.406;
const MAX_FALL: f32 = 6.0;

struct Hero {
    centre: Vector,
    velocity: Vector,
    grounded: bool,
    steps: usize,
}

struct Heroes {
    controller: KinematicCharacterController,
    broad_phase: BroadPhaseBvh,
    bodies: RigidBodySet,
    /// A ledge's user data is the height of its top, and any other tile's is 0.
    colliders: ColliderSet,
    shape: Cuboid,
    heroes: Vec<Hero>,
}

pub fn heroes(work: &Work) -> Box<dyn System + '_> {
    let (tile, mut colliders) = (TILE as f32, ColliderSet::new());
    for (cell, ground) in Course::new().cells.iter().enumerate() {
        let origin = Vector::new((cell % COLUMNS) as f32, (cell / COLUMNS) as f32) * tile;
        let at = |x: f32, y: f32| origin + Vector::new(x, y) * tile;
        let square = ColliderBuilder::cuboid(tile / 2.0, tile / 2.0).translation(at(0.5, 0.5));
        colliders.insert(match ground {
            Ground::Open => continue,
            Ground::Earth => square,
            Ground::Ledge => square.user_data(origin.y as u128),
            Ground::Rising => ColliderBuilder::triangle(at(0.0, 1.0), at(1.0, 0.0), at(1.0, 1.0)),
            Ground::Falling => ColliderBuilder::triangle(at(0.0, 1.0), at(0.0, 0.0), at(1.0, 1.0)),
        });
    }
    let (parameters, bodies) = (IntegrationParameters::default(), RigidBodySet::new());
    let all: Vec<_> = colliders.iter().map(|(handle, _)| handle).collect();
    let mut broad_phase = BroadPhaseBvh::new();
    broad_phase.update(&parameters, &colliders, &bodies, &all, &[], &mut Vec::new());
    let half = Vector::from(WALKER.map(|size| size as f32 / 2.0));
    let heroes = work.bodies.iter().enumerate().map(|(nth, body)| Hero {
        centre: Vector::from(body.at) + half,
        velocity: Vector::new(RUN, 0.0),
        grounded: false,
        steps: 7 * nth,
    });
    Box::new(Heroes {
        controller: KinematicCharacterController {
            up: -Vector::Y,
            offset: CharacterLength::Absolute(SKIN),
            max_slope_climb_angle: 50f32.to_radians(),
            min_slope_slide_angle: 50f32.to_radians(),
            snap_to_ground: Some(CharacterLength::Absolute(RUN + 0.5)),
            ..Default::default()
        },
        broad_phase,
        bodies,
        colliders,
        shape: Cuboid::new(half),
        heroes: heroes.collect(),
    })
}

impl System for Heroes {
    fn step(&mut self) {
        for hero in &mut self.heroes {
            hero.steps += 1;
            let jumps = hero.grounded && holds_jump(hero.steps) && !holds_jump(hero.steps - 1);
            hero.velocity.y = match hero.grounded {
                _ if jumps => -JUMP,
                true => GRAVITY,
                false => (hero.velocity.y + GRAVITY).min(MAX_FALL),
            };
            let feet = hero.centre.y + self.shape.half_extents.y;
            let blocks = |_, tile: &Collider| tile.user_data == 0 || feet <= tile.user_data as f32;
            let queries = self.broad_phase.as_query_pipeline(
                &DefaultQueryDispatcher,
                &self.bodies,
                &self.colliders,
                QueryFilter::default().predicate(&blocks),
            );
            let (pose, wanted) = (Pose::from_translation(hero.centre), hero.velocity);
            let moved = (self.controller).move_shape(1.0, &queries, &self.shape, &pose, wanted, {
                |collision| {
                    if collision.hit.normal1.x.abs() > 0.9 {
                        hero.velocity.x = RUN.copysign(collision.hit.normal1.x);
                    }
                }
            });
            hero.centre += moved.translation;
            hero.grounded = moved.grounded && wanted.y >= 0.0;
        }
    }

    fn places(&self) -> Vec<[f32; 2]> {
        let corner = |hero: &Hero| (hero.centre - self.shape.half_extents).into();
        self.heroes.iter().map(corner).collect()
    }
}
