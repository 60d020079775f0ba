//! Profiles with the board's timer, for a QEMU that cannot load the plugin. This estimates each
//! function's instructions, and knows nothing of misses.

use anyhow::Result;
use warren_standin::{Action, Outcome, Script};

use crate::profile::{Counts, Profile};
use crate::qemu::LOAD_ADDRESSES;
use crate::rig::Rig;

/// Runs the script again with the profiler on during the `chosen` frames.
pub fn profile(rig: &Rig, script: &Script, outcome: &Outcome, chosen: &[bool]) -> Result<Profile> {
    let costs = outcome.frames.iter().zip(chosen).filter(|(_, on)| **on);
    let total: u64 = costs.map(|(cost, _)| u64::from(cost.instructions)).sum();
    // About 100,000 samples, and an odd period so as not to keep step with a loop.
    let period = (total / 100_000).clamp(30, 100_000) as u32 | 1;

    let (mut profiled, mut chosen) = (script.clone(), chosen);
    profiled.actions.clear();
    let mut sampling = false;
    for action in &script.actions {
        if !chosen.contains(&true) {
            break;
        }
        if let Action::Frame(_) = action
            && chosen.split_off_first() == Some(&!sampling)
        {
            sampling = !sampling;
            let period = if sampling { period } else { 0 };
            profiled.actions.push(Action::SampleEvery(period));
        }
        profiled.actions.push(action.clone());
    }

    let samples = rig.run_device(&profiled, LOAD_ADDRESSES[0])?.samples;
    let all: u64 = samples.iter().map(|&(_, count)| u64::from(count)).sum();
    let mut profile = Profile::default();
    for (offset, count) in samples {
        let counts = Counts {
            instructions: (total * u64::from(count) + all / 2) / all,
            ..Counts::default()
        };
        profile.add(rig.symbols.name(offset), counts);
    }
    Ok(profile)
}
