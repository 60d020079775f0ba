//! Levers, which tip the room between upright and flat. The bunny throws one by touching it, and so
//! does anything that a kicker has fired. It can be thrown again once they are well clear of it.

use super::hooks::Hooks;
use crate::game::room::{Room, View};
use crate::game::rules::body::{Body, BodyState};
use crate::game::rules::physics;
use crate::game::rules::snapshot::{BodyKind, EventKind};
use crate::game::rules::state::RoomState;
use crate::{Platformer, Point, Side, Vector};

/// Steps for which everything waits while the room tips.
const TIP_STEPS: u8 = 15;

#[derive(Clone, Copy, Debug)]
pub struct Levers {
    /// A bit for each lever that has been thrown and is still being touched.
    thrown: u8,
}

impl Hooks for Levers {
    const START: Self = Self { thrown: 0 };

    fn after_bodies(&mut self, state: &mut RoomState, room: &Room) {
        for (index, &lever) in room.levers.iter().enumerate() {
            let thrown = self.thrown >> index & 1 != 0;
            let reach = physics::square(lever, if thrown { 2 } else { -4 });
            let touches = |body: &Body| {
                let able = body.kind == BodyKind::Bunny && !body.is_lost()
                    || matches!(body.state, BodyState::Flying(_));
                able && reach.intersects(&body.rect)
            };
            if state.bodies.iter().any(touches) != thrown {
                self.thrown ^= 1 << index;
                if !thrown && state.tipping == 0 && !state.tally.finished {
                    tip(state, room, physics::middle(lever));
                }
            }
        }
    }
}

/// Switches the view. Everything stays where it is: what is in a bubble stays in it, what a
/// kicker fired keeps its velocity, and the rest starts from rest.
#[cold]
#[inline(never)]
fn tip(state: &mut RoomState, room: &Room, at: Point) {
    state.view = if state.view == View::Flat {
        View::Upright
    } else {
        View::Flat
    };
    state.tipping = TIP_STEPS;
    for (mover, active) in room.movers.iter().zip(&state.movers) {
        if let Some(actor) = state.world.actor_mut(active.id) {
            *actor = physics::solid(mover, state.view);
        }
    }
    state.bunny.legs = Platformer::new();
    state.bunny.legs.launch();
    for index in 0..state.bodies.len() {
        let (was, velocity) = (state.bodies[index].state, state.velocity_of(index));
        match was {
            BodyState::Free => state.release(index, Vector::zero()),
            BodyState::Flying(_) => state.release(index, velocity),
            BodyState::Wrapped | BodyState::Lost(..) => {}
        }
        let body = &mut state.bodies[index];
        (body.state, body.airborne) = (was, state.view == View::Upright);
        if state.view == View::Upright && body.facing != Side::Left {
            body.facing = Side::Right;
        }
    }
    state.emit(EventKind::Tipped(state.view), at);
}
