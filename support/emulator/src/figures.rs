//! Sums up what a run's frames cost.

use warren_standin::Outcome;

use crate::desktop::{Expected, Place};

/// How a figure is spread over frames, by nearest rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spread {
    /// Half of the frames are within this.
    pub median: u32,
    /// 99% are within this.
    pub p99: u32,
    /// All are within this.
    pub max: u32,
}

impl Spread {
    /// Of some values, if there are any.
    pub fn of(values: impl Iterator<Item = u32>) -> Option<Self> {
        let mut values: Vec<u32> = values.collect();
        values.sort_unstable();
        let rank = |percent: usize| values[(values.len() * percent).div_ceil(100) - 1];
        Some(Self {
            max: *values.last()?,
            median: rank(50),
            p99: rank(99),
        })
    }
}

/// What some of a run's frames cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figures {
    /// How many frames.
    pub frames: usize,
    /// The program's instructions.
    pub instructions: Spread,
    /// Its misses in the model of the instruction cache, if they were counted.
    pub misses: Spread,
    /// Rows marked.
    pub rows: Spread,
    /// Allocations, in all.
    pub allocations: u32,
}

impl Figures {
    /// Over the frames whose place is `wanted`, if there are any.
    pub fn over(
        outcome: &Outcome,
        expected: &Expected,
        wanted: impl Fn(&Place) -> bool,
    ) -> Option<Self> {
        let costs = outcome.frames.iter().zip(&expected.places);
        let costs = costs.filter_map(|(cost, place)| wanted(place).then_some(cost));
        let costs: Vec<_> = costs.collect();
        Some(Self {
            frames: costs.len(),
            instructions: Spread::of(costs.iter().map(|cost| cost.instructions))?,
            misses: Spread::of(costs.iter().map(|cost| cost.misses))?,
            rows: Spread::of(costs.iter().map(|cost| cost.rows))?,
            allocations: costs.iter().map(|cost| cost.allocations).sum(),
        })
    }
}
