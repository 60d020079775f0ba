//! Movers and ratchets: how they follow the shaft, what they carry, and what happens in a jam.

use heapless::Vec;

use super::body::BodyState;
use super::physics;
use super::snapshot::{EventKind, Fate};
use super::state::{ActiveMover, RoomState};
use crate::game::room::{MOVERS, Mover, Room, Terrain, View};
use crate::{ActorId, Fixed, Jam, Obstacle, Point, Rect, Side, SolidMove, Trap, Vector};
use crate::{centre, rect};

/// Steps for which a jam shows, which is also the time between its sounds.
const JAM_STEPS: u8 = 20;

impl Mover {
    /// Its box at a phase.
    fn rect_at(&self, phase: Fixed) -> Rect {
        let travel = Fixed::new(self.travel);
        let along = if phase > travel {
            travel * 2 - phase
        } else {
            phase
        };
        let area = self.area;
        rect(
            area.origin.x,
            area.origin.y,
            area.size.width,
            area.size.height,
        )
        .translate(self.toward.toward(along))
    }

    /// Its phase after the shaft has turned.
    fn phase_after(&self, phase: Fixed, turn: Fixed) -> Fixed {
        let gain = turn * self.travel / self.drive.degrees;
        let phase = phase
            + if self.ratchet {
                gain.max(Fixed::ZERO)
            } else {
                gain
            };
        let travel = Fixed::new(self.travel.max(1));
        if self.returns {
            Fixed::from_bits(phase.to_bits().rem_euclid((travel * 2).to_bits()))
        } else {
            phase.clamp(Fixed::ZERO, travel)
        }
    }
}

/// How many moves of one actor the search for a jam may try. It keeps ten movers that press on a heap
/// in a valley within a frame, and leaves them a fraction of a pixel apart. The campaign needs far fewer.
const MOST_EFFORT: u32 = 120;

impl RoomState {
    /// Adds each mover at its start.
    pub fn add_movers(&mut self, room: &Room) {
        for mover in &room.movers {
            let (phase, actor) = (Fixed::new(mover.start), physics::solid(mover, self.view));
            // The list and the world have space for the most that a room can hold.
            if let Ok(id) = self.world.add(mover.rect_at(phase), actor) {
                self.movers.push(ActiveMover { id, phase }).ok();
            }
        }
    }

    /// Moves all the movers together, and returns how much of the turn was made before a jam.
    #[inline(never)]
    pub fn drive_movers(&mut self, room: &Room, wanted: Fixed) -> Fixed {
        let mut moves = Vec::<SolidMove, MOVERS>::new();
        for (mover, state) in room.movers.iter().zip(&self.movers) {
            let phase = mover.phase_after(state.phase, wanted);
            let by = self
                .world
                .rect(state.id)
                .map(|now| mover.rect_at(phase).origin - now.origin);
            if let Some(by) = by.filter(|_| self.engages(mover.drive) && phase != state.phase) {
                // Teeth jam too; whether the jam kills depends on who is in it.
                moves.push(SolidMove::new(state.id, by, Trap::Jam)).ok();
            }
        }
        let passengers: Vec<_, { physics::BODIES }> = (0..self.bodies.len())
            .filter_map(|at| Some((at as u8, self.raft_under(room, at)?)))
            .collect();
        let jam = self
            .world
            .move_solids_within(&moves, MOST_EFFORT)
            .ok()
            .flatten();
        (self.work.movers_moved, self.work.effort) = (moves.len() as u8, self.world.effort());
        self.work.turned = true;
        let share = |whole: Fixed| jam.map_or(whole, |jam| jam.share_of(whole));
        for (body, raft) in passengers {
            let by = moves
                .iter()
                .find(|each| each.solid == raft)
                .map_or(Vector::zero(), |each| each.by);
            self.shift(body.into(), by.map(share));
        }
        let turn = share(wanted);
        for (index, mover) in room.movers.iter().enumerate() {
            if self.engages(mover.drive) {
                self.advance_phase(index, mover, turn);
            }
        }
        match jam {
            Some(jam) => self.meet_jam(room, jam),
            None => self.jam = None,
        }
        turn
    }

    fn advance_phase(&mut self, index: usize, mover: &Mover, turn: Fixed) {
        let Some(state) = self.movers.get_mut(index) else {
            return;
        };
        let (before, after) = (state.phase, mover.phase_after(state.phase, turn));
        state.phase = after;
        let at_end = after == Fixed::ZERO || after == Fixed::new(mover.travel);
        if at_end && after != before && !mover.returns {
            self.emit(EventKind::Clunked, centre(mover.rect_at(after)));
        }
    }

    /// In a flat room, the raft that a body is standing on.
    pub fn raft_under(&self, room: &Room, index: usize) -> Option<ActorId> {
        let stands = self.view == View::Flat && self.bodies[index].state == BodyState::Free;
        stands.then(|| self.raft_at(room, centre(self.rect_of(index))))?
    }

    /// In a flat room, the raft that would bear a body whose middle is at `middle`.
    pub fn raft_at(&self, room: &Room, middle: Point) -> Option<ActorId> {
        if self.view != View::Flat {
            return None;
        }
        let rafts = room
            .movers
            .iter()
            .zip(&self.movers)
            .filter(|(mover, _)| mover.ledge);
        let margin = Fixed::new(2);
        rafts.map(|(_, state)| state.id).find(|&id| {
            self.world
                .rect(id)
                .is_some_and(|raft| raft.inflate(margin, margin).contains(middle))
        })
    }

    /// Crushes a trapped body if there are teeth on either side of it, and otherwise reports the
    /// jam. A trapped bubble pops.
    #[cold]
    fn meet_jam(&mut self, room: &Room, jam: Jam) {
        let bites = |id: ActorId, side: Side| {
            let mut movers = room.movers.iter().zip(&self.movers);
            movers.any(|(mover, state)| state.id == id && mover.teeth.contains(side))
        };
        let behind = self.world.contact(jam.against, jam.side);
        let toothed = bites(jam.solid, jam.side)
            || matches!(behind, Some(Obstacle::Actor(id)) if bites(id, jam.side.opposite()));
        match self.body_of(jam.against) {
            Some(index) if toothed && self.is_mortal(index) => self.lose(index, Fate::Crushed),
            Some(index) if self.bodies[index].state != BodyState::Wrapped => {
                if self.jam.is_none() {
                    self.jam = Some((jam, JAM_STEPS));
                    let face = jam.side.opposite().toward(self.rect_of(index).width() / 2);
                    self.emit(EventKind::Jammed, centre(self.rect_of(index)) + face);
                }
            }
            _ => self.pop_bubble_of(jam.against),
        }
    }

    /// Reports the first ratchet, if any, that a turn is going against.
    pub fn report_slipping_ratchet(&mut self, room: &Room, turn: Fixed) {
        let slips = |mover: &Mover| {
            let against = turn.signum() != mover.drive.degrees.signum();
            mover.ratchet && against && self.engages(mover.drive)
        };
        let mut movers = room.movers.iter().zip(&self.movers);
        if let Some((mover, active)) = movers.find(|(mover, _)| slips(mover)) {
            self.emit(EventKind::Slipped, centre(mover.rect_at(active.phase)));
        }
    }

    /// In a flat room, loses a body whose centre is over a pit, unless it is on a raft or afloat.
    pub fn check_pit(&mut self, room: &Room, index: usize) {
        if self.view == View::Flat && self.bodies[index].state == BodyState::Free {
            let tile = self.world.map().get_tile_at(centre(self.rect_of(index)));
            if tile.number == Terrain::Pit as u16
                && self.raft_under(room, index).is_none()
                && !self.is_afloat(room, index)
            {
                self.lose(index, Fate::Fell);
            }
        }
    }
}
