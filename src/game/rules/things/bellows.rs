//! Bellows and their bubbles. A bubble drifts the way that its bellows faces, and picks up the first
//! body that it touches. Thorns, teeth and the bunny's touch pop it. It waits at a mover for as long
//! as it must, but bursts after a moment against a wall.

use super::coil::Coil;
use super::hooks::Hooks;
use crate::game::room::{BELLOWS, Bellows, Room, TILE, View};
use crate::game::rules::body::BodyState;
use crate::game::rules::physics::{self, BUBBLE, CARGO, limit};
use crate::game::rules::snapshot::{BodyKind, EventKind, Snapshot};
use crate::game::rules::state::{Bubble, RoomState};
use crate::{Fixed, Obstacle, Rect, Rules, Side, Vector, centre};

/// Pixels a step.
const DRIFT: Fixed = Fixed::ONE;
/// How much bigger than its box a bubble is, all round.
const SKIN: Fixed = Fixed::new(4);
/// It takes up a body whose middle is within this of its own on both axes.
const REACH: Fixed = Fixed::new(12);
/// Steps that it lasts against a wall.
const PATIENCE: u8 = 40;

#[derive(Clone, Copy, Debug)]
pub struct AllBellows([Coil; BELLOWS]);

impl Hooks for AllBellows {
    const START: Self = Self([Coil::SLACK; BELLOWS]);

    fn shaft_turned(&mut self, state: &mut RoomState, room: &Room, turn: Fixed) {
        for (index, (bellows, coil)) in room.bellows.iter().zip(&mut self.0).enumerate() {
            coil.tick();
            let ready = state.engages(bellows.drive) && state.bubbles[index].is_none();
            if turn != Fixed::ZERO && ready && coil.wind(bellows.drive, turn) {
                blow(state, index, bellows);
            }
        }
    }

    fn before_bodies(&mut self, state: &mut RoomState, room: &Room) {
        for (index, bellows) in room.bellows.iter().enumerate() {
            drift(state, room, index, bellows.toward);
        }
    }

    fn describe(&self, state: &RoomState, room: &Room, snapshot: &mut Snapshot) {
        let springs = room.bellows.iter().zip(&self.0);
        (snapshot.bellows).extend(springs.map(|(bellows, coil)| coil.describe(bellows.drive)));
        let bubbles = state.bubbles.iter().flatten();
        let boxes = bubbles.filter_map(|bubble| state.world.rect(bubble.id));
        (snapshot.bubbles).extend(boxes.map(|rect| physics::pixel(rect.origin)));
    }
}

#[cold]
#[inline(never)]
fn blow(state: &mut RoomState, index: usize, bellows: &Bellows) {
    let mouth = physics::resting_in(bellows.spot, View::Flat);
    let rect = mouth.translate(bellows.toward.toward(Fixed::new(TILE)));
    state.emit(EventKind::Blown, centre(rect));
    if let Ok(id) = state.world.add(rect, BUBBLE) {
        state.bubbles[index] = Some(Bubble {
            id,
            off_line: Vector::zero(),
            against_wall: 0,
        });
        if state.world.is_embedded(id) {
            state.pop_bubble_of(id);
        }
    }
}

#[inline(never)]
fn drift(state: &mut RoomState, room: &Room, index: usize, toward: Side) {
    let Some(mut bubble) = state.bubbles[index] else {
        return;
    };
    let easing = limit(bubble.off_line, DRIFT / 2);
    bubble.off_line -= easing;
    let Ok(sweep) = state
        .world
        .move_actor(bubble.id, toward.toward(DRIFT) + easing)
    else {
        return;
    };
    let at_wall = matches!(sweep.obstacle(toward.axis()), Some(Obstacle::Tile(_)));
    bubble.against_wall = if at_wall { bubble.against_wall + 1 } else { 0 };
    let rect = Rect::new(
        sweep.position,
        physics::resting_in(room.start, state.view).size,
    );
    if state.body_of(bubble.id).is_none() {
        take_up(state, &mut bubble, rect, toward);
    }
    state.bubbles[index] = Some(bubble);
    if bubble.against_wall >= PATIENCE || is_pricked(state, room, rect.inflate(SKIN, SKIN)) {
        state.pop_bubble_of(bubble.id);
    }
}

/// Puts the first body within reach into the bubble. A cork is too big for it.
fn take_up(state: &mut RoomState, bubble: &mut Bubble, rect: Rect, toward: Side) {
    let within_reach = |&index: &usize| {
        let apart = state.rect_of(index).origin - rect.origin;
        matches!(
            state.bodies[index].state,
            BodyState::Free | BodyState::Flying(_)
        ) && state.bodies[index].kind != BodyKind::Cork
            && apart.x.abs().max(apart.y.abs()) <= REACH
    };
    let Some(index) = (0..state.bodies.len()).find(within_reach) else {
        return;
    };
    let mut off_line = (rect.origin - state.rect_of(index).origin).to_array();
    off_line[toward.axis() as usize] = Fixed::ZERO;
    state.world.remove(bubble.id);
    *bubble = Bubble {
        id: state.bodies[index].id,
        off_line: off_line.into(),
        against_wall: 0,
    };
    state.bodies[index].state = BodyState::Wrapped;
    state.change(index, |actor| *actor = CARGO);
    state.emit(EventKind::Caught, centre(state.rect_of(index)));
}

/// Whether thorns or teeth touch a bubble.
fn is_pricked(state: &RoomState, room: &Room, skin: Rect) -> bool {
    let mut pricked = false;
    state
        .world
        .map()
        .sweep_sensing(skin, Vector::zero(), Rules::DEFAULT, |_| pricked = true);
    pricked
        || room
            .movers
            .iter()
            .zip(&state.movers)
            .any(|(mover, active)| {
                let near = state
                    .world
                    .rect(active.id)
                    .filter(|rect| rect.intersects(&skin));
                near.is_some_and(|rect| {
                    Side::ALL
                        .into_iter()
                        .any(|side| mover.teeth.contains(side) && faces(rect, side, skin))
                })
            })
}

/// Whether the middle of `other` is beyond a side of a box.
fn faces(rect: Rect, side: Side, other: Rect) -> bool {
    let middle = centre(other);
    match side {
        Side::Left => middle.x < rect.min_x(),
        Side::Right => middle.x > rect.max_x(),
        Side::Top => middle.y < rect.min_y(),
        Side::Bottom => middle.y > rect.max_y(),
    }
}
