//! Dust, sparks and the like: something to see for everything that can be heard.

use super::art::{Art, middle, toward};
use super::display_list::DisplayList;
use super::things::bunny::LINGER;
use crate::game::room::{BODY, PLATES, Spot, TILE};
use crate::game::rules::{BodyKind, EventKind, Fate, RoomEvent, Snapshot};

/// The rows of the `effects` sheet.
#[derive(Clone, Copy, PartialEq)]
enum Effect {
    Scuff,
    Dust,
    Whoosh,
    Leaves,
    Knock,
    Sparks,
    Ripple,
    Pop,
    Poof,
    Sparkle,
    Prize,
    Splash,
    Drops,
}

const FRAMES: i8 = 6;
const STEPS_A_FRAME: i8 = 3;
/// Steps for which a jam shakes the machine.
const SHAKE_STEPS: u8 = 12;
/// Steps for which a plate's cords show when it is pressed.
const CORD_STEPS: u8 = 30;

#[derive(Clone, Copy)]
struct Burst {
    effect: Effect,
    at: Spot,
    /// In steps. It is not seen until this reaches 0.
    age: i8,
}

/// The effects under way.
pub struct Effects {
    bursts: [Option<Burst>; 8],
    /// Steps left of a jam's shaking.
    shake: u8,
    /// Steps left for which each plate's cords show.
    cords: [u8; PLATES],
    /// The plates that were weighted in the last step.
    plates: u8,
}

impl Effects {
    pub const NONE: Self = Self {
        bursts: [None; 8],
        shake: 0,
        cords: [0; PLATES],
        plates: u8::MAX,
    };

    pub fn step(&mut self, snapshot: &Snapshot, events: &[RoomEvent]) {
        self.shake = self.shake.saturating_sub(1);
        if snapshot.plates != self.plates || self.cords != [0; PLATES] {
            self.step_cords(snapshot.plates, events);
        }
        for slot in &mut self.bursts {
            let older = |burst: Burst| Burst {
                age: burst.age + 1,
                ..burst
            };
            *slot = slot
                .map(older)
                .filter(|burst| burst.age < FRAMES * STEPS_A_FRAME);
        }
        for event in events {
            match event.kind {
                EventKind::Jammed => self.shake = SHAKE_STEPS,
                EventKind::Restarted => *self = Self::NONE,
                _ => {}
            }
            if let Some(burst) = burst_for(snapshot, event) {
                self.add(burst);
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn step_cords(&mut self, weighted: u8, events: &[RoomEvent]) {
        // Rewinding changes the plates too, but with no event.
        let is_press = |event: &RoomEvent| event.kind == EventKind::Plate { down: true };
        let pressed = weighted & !core::mem::replace(&mut self.plates, weighted);
        for (plate, left) in self.cords.iter_mut().enumerate() {
            *left = match pressed >> plate & 1 != 0 && events.iter().any(is_press) {
                true => CORD_STEPS,
                false => left.saturating_sub(1) * (weighted >> plate & 1),
            };
        }
    }

    /// When there is no room, the oldest burst gives way.
    #[cold]
    fn add(&mut self, burst: Burst) {
        let age = |slot: &&mut Option<Burst>| slot.map_or(i8::MAX, |burst| burst.age);
        if let Some(slot) = self.bursts.iter_mut().rev().max_by_key(age) {
            *slot = Some(burst);
        }
    }

    /// How many pixels to shake what is jammed.
    pub fn shake(&self, reduce_flashing: bool) -> i32 {
        match self.shake {
            left if reduce_flashing || left == 0 => 0,
            left => [1, -1][usize::from(left / 2 % 2)],
        }
    }

    /// A bit for each plate that was pressed a moment ago.
    pub fn plates_just_pressed(&self) -> u8 {
        if self.cords == [0; PLATES] {
            return 0;
        }
        let bit = |(plate, &left): (usize, &u8)| u8::from(left > 0) << plate;
        self.cords.iter().enumerate().map(bit).sum()
    }

    pub fn list<'a>(&self, art: &Art<'a>, list: &mut DisplayList<'a>) {
        for slot in &self.bursts {
            match slot.filter(|burst| burst.age >= 0) {
                Some(Burst { effect, at, age }) => {
                    let frame = effect as usize * FRAMES as usize + (age / STEPS_A_FRAME) as usize;
                    list.stamp(art.effects.frame(frame), at);
                }
                None => list.skip(),
            }
        }
    }
}

#[inline(never)]
fn burst_for(snapshot: &Snapshot, &RoomEvent { kind, at }: &RoomEvent) -> Option<Burst> {
    let bunny = snapshot.bunny.at + euclid::vec2(BODY / 2, BODY / 2);
    let (effect, at) = match kind {
        // The dial shows a click, a beetle's legs its steps, and the water its own rise.
        EventKind::Clicked { .. } | EventKind::Scuttled | EventKind::Pumped { .. } => return None,
        EventKind::Splashed(_) => (Effect::Splash, at),
        EventKind::Skipped => (Effect::Drops, at),
        EventKind::Paddled => (Effect::Drops, bunny - toward(snapshot.bunny.facing) * 12),
        EventKind::Stepped => (Effect::Scuff, bunny - toward(snapshot.bunny.facing) * 12),
        EventKind::Hopped => (Effect::Whoosh, bunny),
        EventKind::Landed(BodyKind::Bunny) => (Effect::Dust, bunny),
        EventKind::Landed(_) | EventKind::Kicked => (Effect::Dust, at),
        EventKind::Clung => (Effect::Leaves, bunny),
        EventKind::Bounced | EventKind::Clunked | EventKind::Slipped => (Effect::Knock, at),
        EventKind::Jammed => (Effect::Sparks, at),
        EventKind::Plate { .. } | EventKind::Blown | EventKind::Caught | EventKind::Tipped(_) => {
            (Effect::Ripple, at)
        }
        EventKind::Lost(_, Fate::Fell) | EventKind::Popped => (Effect::Pop, at),
        EventKind::Lost(..) | EventKind::Returned => (Effect::Poof, at),
        EventKind::Restarted => (Effect::Ripple, bunny),
        EventKind::Coin => (Effect::Prize, at - euclid::vec2(0, 2 * BODY)),
        EventKind::Finished => (Effect::Sparkle, at),
    };
    let (at, age) = match kind {
        EventKind::Lost(BodyKind::Bunny, Fate::Stung) => {
            (bunny - euclid::vec2(0, BODY), 2 - LINGER as i8)
        }
        EventKind::Lost(BodyKind::Bunny, Fate::Crushed) => (bunny, 2 - LINGER as i8),
        EventKind::Lost(_, Fate::Fell) => (middle(at / TILE * TILE), -(LINGER as i8)),
        _ => (at, 0),
    };
    Some(Burst { effect, at, age })
}
