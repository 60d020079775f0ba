//! Each way of doing the work. All turn a box back on an axis that is stopped, and where actors
//! meet, both take the faster one's velocity on that axis before the mover turns back.

mod baselines;
mod ours;
mod ours_course;
#[cfg(feature = "peers")]
mod peers;
#[cfg(feature = "peers")]
mod rapier_course;

use crate::work::{Scene, Work};

/// One system, loaded with one piece of work.
pub trait System {
    /// Moves every box once.
    fn step(&mut self);
    /// Every box's top left corner.
    fn places(&self) -> Vec<[f32; 2]>;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Ours,
    #[cfg_attr(not(feature = "peers"), expect(dead_code))]
    Peer,
    Baseline,
}

pub type Load = fn(&Work) -> Box<dyn System + '_>;

pub struct Entrant {
    pub name: &'static str,
    pub kind: Kind,
    pub load: Load,
}

/// The systems that can do a piece of work, ours first.
pub fn entrants(work: &Work) -> Vec<Entrant> {
    let mut entrants = ours::entrants(work);
    if matches!(work.scene, Scene::Boxes | Scene::Crowd) {
        entrants.push(baselines::entrant(work));
    }
    entrants.extend(peers::entrants(work));
    entrants
}

#[cfg(not(feature = "peers"))]
mod peers {
    pub fn entrants(_: &super::Work) -> Vec<super::Entrant> {
        Vec::new()
    }
}
