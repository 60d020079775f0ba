//! Describes a room in play as a [`Snapshot`], and checks that it is sound.

use super::body::{BUNNY, Body, RESPAWN_STEPS, State};
use super::physics::pixel;
use super::shaft::Coil;
use super::{BodyKind, Figure, MoverState, Pose, RESTART_STEPS, Simulation, Snapshot, Spring};
use crate::game::room::{Room, ShaftDrive, View};
use crate::{Fixed, Footing};

/// How far above a flat room's floor a bubble holds what it carries.
const FLOAT: u8 = 3;
/// A player who has done nothing for this many steps, or been in one attempt for that many, is
/// shown how to restart.
const IDLE_STEPS: u16 = 250;
const LONG_ATTEMPT: u16 = 3000;

impl Simulation {
    /// The room as it is to be drawn.
    pub fn snapshot(&self, room: &Room) -> Snapshot {
        let figures = |thing| {
            self.bodies
                .iter()
                .filter(move |body| body.thing == thing)
                .map(|body| self.figure(body))
        };
        let jammed = self.shaft.jam.map(|(jam, _)| jam.solid);
        let movers = self.movers.iter().map(|state| MoverState {
            at: self
                .world
                .rect(state.id)
                .map_or(room.start, |rect| pixel(rect.origin)),
            phase: state.phase.round(),
            jammed: jammed == Some(state.id),
        });
        let bubbles = self
            .bubbles
            .iter()
            .flatten()
            .filter_map(|bubble| self.world.rect(bubble.id));
        let absent = Figure {
            at: room.start,
            facing: crate::Side::Right,
            stride: 0,
            height: 0,
            resting: true,
            lost: None,
        };
        Snapshot {
            view: self.view,
            shaft: self.shaft.angle,
            bunny: figures(BodyKind::Bunny).next().unwrap_or(absent),
            pose: self.pose(),
            movers: movers.collect(),
            plates: self.plates,
            balls: figures(BodyKind::Ball).collect(),
            beetles: figures(BodyKind::Beetle).collect(),
            kickers: room
                .kickers
                .iter()
                .zip(self.kickers)
                .map(|(it, coil)| spring(coil, it.drive))
                .collect(),
            bellows: room
                .bellows
                .iter()
                .zip(self.bellows)
                .map(|(it, coil)| spring(coil, it.drive))
                .collect(),
            bubbles: bubbles.map(|rect| pixel(rect.origin)).collect(),
            coin: room.coin.is_some() && !self.tally.coin,
            show_works: self.bunny.held.contains(crate::game::Buttons::B),
            finished: self.tally.finished.then_some(self.since_finish),
            stuck: !self.tally.finished
                && (self.idle >= Some(IDLE_STEPS) || self.attempt >= LONG_ATTEMPT),
            restarting: match self.restart_held {
                held if held < RESTART_STEPS => {
                    (u16::from(held) * 255 / u16::from(RESTART_STEPS)) as u8
                }
                _ => 0,
            },
        }
    }

    fn figure(&self, body: &Body) -> Figure {
        Figure {
            at: pixel(body.rect.origin),
            facing: body.facing,
            stride: body.stride(),
            height: match (body.state, self.view) {
                (State::Flying(flight), View::Flat) => flight.height(),
                (State::Wrapped, View::Flat) => FLOAT,
                _ => 0,
            },
            resting: body.state == State::Free
                && !body.airborne
                && (self.world.actor(body.id))
                    .is_some_and(|actor| actor.velocity.x.abs() < Fixed::ratio(1, 4)),
            lost: match body.state {
                State::Lost(fate, steps) => Some((fate, steps)),
                _ => None,
            },
        }
    }

    fn pose(&self) -> Pose {
        let Some(body) = self.bodies.get(BUNNY) else {
            return Pose::Idle;
        };
        if let Some((jam, _)) = self.shaft.jam.filter(|(jam, _)| jam.against == body.id)
            && self.world.contact(body.id, jam.side.opposite()).is_some()
        {
            return Pose::Squeezed(jam.side.opposite());
        }
        let footing = if self.view == View::Flat {
            Footing::Ground
        } else {
            self.bunny.legs.footing()
        };
        match footing {
            _ if body.state == State::Wrapped || self.attempt == 0 => Pose::Idle,
            _ if self.view == View::Flat && matches!(body.state, State::Flying(_)) => Pose::Rise,
            _ if self.bunny.landing > 0 && footing != Footing::Jump => Pose::Land,
            Footing::Cling(_) => Pose::Cling,
            Footing::Ground if self.bunny.pushing > 0 => Pose::Push,
            Footing::Ground if self.bunny.moving => Pose::Run,
            Footing::Ground => Pose::Idle,
            _ if self.velocity_of(BUNNY).y < Fixed::ZERO => Pose::Rise,
            _ => Pose::Fall,
        }
    }

    /// The waits that are running but do not show, so that a search can tell waiting from being
    /// at a dead end.
    pub fn timers(&self) -> u32 {
        let bubbles = self
            .bubbles
            .iter()
            .flatten()
            .map(|bubble| u32::from(bubble.against_wall));
        let balls = self
            .bodies
            .iter()
            .filter_map(|body| match (body.thing, body.state) {
                (BodyKind::Ball, State::Lost(_, steps)) => {
                    Some(u32::from(steps.min(RESPAWN_STEPS)))
                }
                _ => None,
            });
        u32::from(self.tipping) + bubbles.chain(balls).sum::<u32>()
    }

    /// Checks what must hold after every step, for the soak tests.
    pub fn check(&self, room: &Room) -> Result<(), &'static str> {
        if self.bodies.len() != 1 + room.balls.len() + room.beetles.len() {
            return Err("a body is missing");
        }
        let live = || self.bodies.iter().filter(|body| !body.is_lost());
        for body in live() {
            if self.world.rect(body.id) != Some(body.rect) {
                return Err("a body is not where it is drawn");
            } else if self.world.is_embedded(body.id) {
                return Err("a body is inside a wall or a mover");
            } else if live().any(|other| other.id != body.id && other.rect.intersects(&body.rect)) {
                return Err("two bodies overlap");
            }
            let bubbles = self
                .bubbles
                .iter()
                .flatten()
                .filter(|bubble| bubble.id == body.id);
            if bubbles.count() != usize::from(body.state == State::Wrapped) {
                return Err("a bubble and its cargo disagree");
            }
        }
        Ok(())
    }
}

fn spring(coil: Coil, drive: ShaftDrive) -> Spring {
    let wound = coil.wound.floor() * 255 / drive.degrees.saturating_abs().max(1);
    Spring {
        wound: wound.min(255) as u8,
        since: coil.since,
    }
}
