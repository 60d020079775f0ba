//! Runs `pdex.bin` with the model of the instruction cache watching.

use anyhow::{Context, Result, ensure};
use warren_standin::{Action, Outcome, Script};

use crate::plugin::Watch;
use crate::profile::Profile;
use crate::program::Program;
use crate::qemu::LOAD_ADDRESSES;
use crate::rig::Rig;

/// The function that the firmware calls after each frame or event.
const END_OF_CALL: &str = "board::meter::take_instructions";

impl Rig {
    /// Plays a script to `pdex.bin`, and counts its cache misses as well.
    pub fn measure(&self, script: &Script) -> Result<Outcome> {
        Ok(self.profile(script, &[])?.0)
    }

    /// Like [`measure`](Self::measure), and gives a profile for each of `choices`, which says of
    /// each frame whether it counts.
    pub fn profile(
        &self,
        script: &Script,
        choices: &[Vec<bool>],
    ) -> Result<(Outcome, Vec<Profile>)> {
        self.profile_program(&self.files["pdex.bin"], script, LOAD_ADDRESSES[0], choices)
    }

    /// Like [`profile`](Self::profile), for some other `pdex.bin` or address.
    pub fn profile_program(
        &self,
        packed: &[u8],
        script: &Script,
        base: u32,
        choices: &[Vec<bool>],
    ) -> Result<(Outcome, Vec<Profile>)> {
        let calls = calls(script);
        // Calls that count toward the same profiles make a group.
        let mut members: Vec<Vec<bool>> = Vec::new();
        let group_of = |frame: &Option<usize>| {
            let counts = |chosen: &Vec<bool>| frame.and_then(|at| chosen.get(at)) == Some(&true);
            let member: Vec<bool> = choices.iter().map(counts).collect();
            let known = members.iter().position(|other| *other == member);
            known.unwrap_or_else(|| {
                members.push(member);
                members.len() - 1
            }) as u32
        };
        let groups: Vec<u32> = calls.iter().map(group_of).collect();

        let program = Program::unpack(packed)?;
        let watch = Watch {
            library: self.plugin()?,
            program: base..base + program.image.len() as u32,
            end_of_call: (self.firmware_symbols()?.start_of(END_OF_CALL))
                .context("the firmware does not mark the end of a call")?,
            groups: &groups,
        };
        let (mut outcome, counted) = self.run_watched(&program, script, base, Some(&watch))?;
        let counted = counted.context("the plugin did not run")?;

        let (mut frames, mut events) = (outcome.frames.iter_mut(), outcome.events.iter_mut());
        ensure!(
            counted.calls.len() == calls.len(),
            "the plugin missed a call"
        );
        for (frame, [instructions, misses]) in calls.iter().zip(counted.calls) {
            let cost = frame.map_or_else(|| events.next(), |_| frames.next());
            let cost = cost.context("the board missed a call")?;
            // The two count in different ways, so this shows that the model saw every fetch.
            ensure!(
                u64::from(cost.instructions) == instructions,
                "the plugin saw {instructions} instructions of a call, and the board {}",
                cost.instructions
            );
            cost.misses = misses as u32;
        }

        let mut profiles = vec![Profile::default(); choices.len()];
        for (group, offset, counts) in counted.blocks {
            let profiles = profiles.iter_mut().zip(&members[group as usize]);
            for (profile, _) in profiles.filter(|(_, member)| **member) {
                profile.add(self.symbols.name(offset), counts);
            }
        }
        Ok((outcome, profiles))
    }
}

/// For each call of the program, its number if it is a frame.
fn calls(script: &Script) -> Vec<Option<usize>> {
    let mut frames = 0..;
    let call = |action: &Action| match action {
        Action::Frame(_) => Some(frames.next()),
        Action::Event(_) | Action::Choose(..) => Some(None),
        _ => None,
    };
    script.actions.iter().filter_map(call).collect()
}
