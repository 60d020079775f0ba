//! The other engines, each asked for no more than the work needs.

use macroquad_platformer as platformer;
use parry2d::query::{DefaultQueryDispatcher, ShapeCastOptions, cast_shapes};
use parry2d::shape::Voxels;
use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::prelude::*;

use super::{Entrant, Kind, Load, System};
use crate::work::{Body, Scene, TILE, Work};

/// The gap that the floating-point engines keep, without which they stick.
pub const SKIN: f32 = 0.02;

pub fn entrants(work: &Work) -> Vec<Entrant> {
    let peer = |name, load: Load| Entrant {
        name,
        kind: Kind::Peer,
        load,
    };
    let mut peers = Vec::new();
    match work.scene {
        Scene::Heroes => return vec![peer("rapier2d", super::rapier_course::heroes)],
        // None pushes, carries and reports triggers without a physics solver.
        Scene::Level => return peers,
        Scene::Boxes | Scene::Crowd => {}
    }
    // These two have no way for actors to find each other.
    if work.scene == Scene::Boxes {
        peers.push(peer("macroquad-platformer", Macroquad::load));
        peers.push(peer("parry2d, a cast against voxels", Parry::load));
    }
    peers.push(peer("rapier2d, a collider a tile", |work| {
        Rapier::load(work, false)
    }));
    peers.push(peer("rapier2d, voxels", |work| Rapier::load(work, true)));
    peers
}

struct Macroquad {
    world: platformer::World,
    bodies: Vec<(platformer::Actor, [f32; 2])>,
}

impl Macroquad {
    fn load(work: &Work) -> Box<dyn System + '_> {
        let mut world = platformer::World::new();
        let tile = |&wall: &bool| {
            if wall {
                platformer::Tile::Solid
            } else {
                platformer::Tile::Empty
            }
        };
        let tiles = work.walls.iter().map(tile).collect();
        world.add_static_tiled_layer(tiles, TILE as f32, TILE as f32, work.columns, 1);
        let add = |body: &Body| {
            let at = macroquad::math::Vec2::from(body.at);
            (world.add_actor(at, work.size, work.size), body.velocity)
        };
        let bodies = work.bodies.iter().map(add).collect();
        Box::new(Self { world, bodies })
    }
}

impl System for Macroquad {
    fn step(&mut self) {
        for (actor, [across, down]) in &mut self.bodies {
            if !self.world.move_h(*actor, *across) {
                *across = -*across;
            }
            if !self.world.move_v(*actor, *down) {
                *down = -*down;
            }
        }
    }

    fn places(&self) -> Vec<[f32; 2]> {
        self.bodies
            .iter()
            .map(|&(actor, _)| self.world.actor_pos(actor).into())
            .collect()
    }
}

/// Boxes as parry and rapier name them: by their centres.
struct Centred {
    shape: Cuboid,
    centres: Vec<Vector>,
    velocities: Vec<Vector>,
}

impl Centred {
    fn new(work: &Work) -> Self {
        let half = Vector::splat(work.size as f32 / 2.0);
        Self {
            shape: Cuboid::new(half),
            centres: work
                .bodies
                .iter()
                .map(|body| Vector::from(body.at) + half)
                .collect(),
            velocities: work
                .bodies
                .iter()
                .map(|body| body.velocity.into())
                .collect(),
        }
    }

    fn places(&self) -> Vec<[f32; 2]> {
        self.centres
            .iter()
            .map(|&centre| (centre - self.shape.half_extents).into())
            .collect()
    }
}

fn wall_cells(work: &Work) -> Vec<IVector> {
    let cells = (0..work.walls.len()).filter(|&cell| work.walls[cell]);
    cells
        .map(|cell| IVector::new((cell % work.columns) as _, (cell / work.columns) as _))
        .collect()
}

fn axis_of(normal: Vector) -> usize {
    usize::from(normal.y.abs() >= normal.x.abs())
}

struct Parry {
    voxels: Voxels,
    boxes: Centred,
}

impl Parry {
    fn load(work: &Work) -> Box<dyn System + '_> {
        let voxels = Voxels::new(Vector::splat(TILE as f32), &wall_cells(work));
        Box::new(Self {
            voxels,
            boxes: Centred::new(work),
        })
    }
}

/// One cast a move: a box stops at what it hits, and is spared the slide that the others make.
impl System for Parry {
    fn step(&mut self) {
        let options = ShapeCastOptions {
            stop_at_penetration: false,
            ..ShapeCastOptions::with_max_time_of_impact(1.0)
        };
        let Centred {
            shape,
            centres,
            velocities,
        } = &mut self.boxes;
        for (centre, velocity) in centres.iter_mut().zip(velocities) {
            let pose = Pose::from_translation(*centre);
            let hit = cast_shapes(
                &Pose::IDENTITY,
                Vector::ZERO,
                &self.voxels,
                &pose,
                *velocity,
                shape,
                options,
            );
            match hit.expect("parry casts a cuboid against voxels") {
                None => *centre += *velocity,
                Some(hit) => {
                    *centre += *velocity * hit.time_of_impact + hit.normal1 * SKIN;
                    let axis = axis_of(hit.normal1);
                    velocity[axis] = velocity[axis].copysign(hit.normal1[axis]);
                }
            }
        }
    }

    fn places(&self) -> Vec<[f32; 2]> {
        self.boxes.places()
    }
}

/// The character controller over a broad phase alone: no solver and no narrow phase are run.
struct Rapier {
    controller: KinematicCharacterController,
    parameters: IntegrationParameters,
    broad_phase: BroadPhaseBvh,
    bodies: RigidBodySet,
    colliders: ColliderSet,
    /// Each box's collider, if boxes collide. Its user data is one more than its index.
    handles: Vec<ColliderHandle>,
    boxes: Centred,
}

impl Rapier {
    fn load(work: &Work, voxels: bool) -> Box<dyn System + '_> {
        let (tile, boxes) = (TILE as f32, Centred::new(work));
        let mut colliders = ColliderSet::new();
        if voxels {
            colliders.insert(ColliderBuilder::voxels(
                Vector::splat(tile),
                &wall_cells(work),
            ));
        } else {
            for cell in wall_cells(work) {
                let centre = (Vector::new(cell.x as f32, cell.y as f32) + 0.5) * tile;
                colliders
                    .insert(ColliderBuilder::cuboid(tile / 2.0, tile / 2.0).translation(centre));
            }
        }
        let half = boxes.shape.half_extents;
        let actors = boxes
            .centres
            .iter()
            .zip(1..)
            .filter(|_| work.scene == Scene::Crowd);
        let handles = actors
            .map(|(&centre, data)| {
                ColliderBuilder::cuboid(half.x, half.y)
                    .translation(centre)
                    .user_data(data)
            })
            .map(|collider| colliders.insert(collider))
            .collect();
        let (parameters, bodies) = (IntegrationParameters::default(), RigidBodySet::new());
        let all: Vec<_> = colliders.iter().map(|(handle, _)| handle).collect();
        let mut broad_phase = BroadPhaseBvh::new();
        broad_phase.update(&parameters, &colliders, &bodies, &all, &[], &mut Vec::new());
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(SKIN),
            snap_to_ground: None,
            ..Default::default()
        };
        Box::new(Self {
            controller,
            parameters,
            broad_phase,
            bodies,
            colliders,
            handles,
            boxes,
        })
    }

    fn move_box(&mut self, index: usize) {
        let Centred {
            shape,
            centres,
            velocities,
        } = &mut self.boxes;
        let handle = self.handles.get(index).copied();
        let filter = QueryFilter {
            exclude_collider: handle,
            ..Default::default()
        };
        let queries = self.broad_phase.as_query_pipeline(
            &DefaultQueryDispatcher,
            &self.bodies,
            &self.colliders,
            filter,
        );
        let (pose, wanted) = (Pose::from_translation(centres[index]), velocities[index]);
        let moved = self
            .controller
            .move_shape(1.0, &queries, shape, &pose, wanted, |collision| {
                let axis = axis_of(collision.hit.normal1);
                let mut faster = wanted[axis];
                if let Some(other) =
                    (self.colliders[collision.handle].user_data as usize).checked_sub(1)
                {
                    if velocities[other][axis].abs() > faster.abs() {
                        faster = velocities[other][axis];
                    }
                    velocities[other][axis] = faster;
                }
                velocities[index][axis] = -faster;
            });
        centres[index] += moved.translation;
        if let Some(handle) = handle {
            let collider = &mut self.colliders[handle];
            collider.set_translation(centres[index]);
            self.broad_phase
                .set_aabb(&self.parameters, handle, collider.compute_aabb());
        }
    }
}

impl System for Rapier {
    fn step(&mut self) {
        (0..self.boxes.centres.len()).for_each(|index| self.move_box(index));
    }

    fn places(&self) -> Vec<[f32; 2]> {
        self.boxes.places()
    }
}
