//! What each function cost over some frames.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::AddAssign;

/// What some code cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Instructions run.
    pub instructions: u64,
    /// Misses in the model of the instruction cache.
    pub misses: u64,
    /// The misses of lines that the frame had not used before. Only running less code saves these.
    /// The rest are of lines that were pushed out and needed again.
    pub first_uses: u64,
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.instructions += other.instructions;
        self.misses += other.misses;
        self.first_uses += other.first_uses;
    }
}

/// What each function cost, in all, over some frames. One that was inlined counts toward its caller.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Profile {
    /// The functions that ran, by name.
    pub functions: BTreeMap<String, Counts>,
}

impl Profile {
    pub(crate) fn add(&mut self, function: &str, counts: Counts) {
        *self.functions.entry(function.to_owned()).or_default() += counts;
    }

    /// What all the functions cost together.
    pub fn total(&self) -> Counts {
        let mut total = Counts::default();
        self.functions.values().for_each(|&counts| total += counts);
        total
    }

    /// The functions, from the one with the largest shares of the instructions and the misses.
    pub fn hottest(&self) -> Vec<(&str, Counts)> {
        let total = self.total();
        let share = |part: u64, whole: u64| (u128::from(part) << 32) / u128::from(whole.max(1));
        let functions = self.functions.iter();
        let mut functions: Vec<_> = functions.map(|(name, &it)| (name.as_str(), it)).collect();
        functions.sort_by_key(|(_, it)| {
            Reverse(share(it.instructions, total.instructions) + share(it.misses, total.misses))
        });
        functions
    }
}
