//! The model of the instruction cache, against a plain reference.

use warren_emulator::LOAD_ADDRESSES;
use warren_standin::{Action, event};

use crate::packing::altered;
use crate::{INTO_A_ROOM, RIG, script};

/// The misses of fetching the bytes at these addresses, starting with nothing cached.
fn reference_misses(addresses: impl IntoIterator<Item = u32>) -> u32 {
    // The lines that are held, the one that was used longest ago first.
    let (mut held, mut misses) = (Vec::<u32>::new(), 0);
    for address in addresses {
        let line = address / 32;
        let rivals = held.iter().filter(|&other| other % 64 == line % 64);
        let rivals: Vec<u32> = rivals.copied().collect();
        if !rivals.contains(&line) {
            misses += 1;
            if let [oldest, _] = rivals[..] {
                held.retain(|&other| other != oldest);
            }
        }
        held.retain(|&other| other != line);
        held.push(line);
    }
    misses
}

/// A Thumb-2 branch from one address to another within 4 MB. With `link`, it is a call.
fn branch(from: u32, to: u32, link: bool) -> [u16; 2] {
    let halves = to.wrapping_sub(from + 4) as i32 >> 1;
    let kind = if link { 0xf800 } else { 0xb800 };
    [0xf000 | halves >> 11 & 0x7ff, kind | halves & 0x7ff].map(|half| half as u16)
}

/// Random code to go at the start of the program, and the address of each byte that running it
/// fetches. Its main function, which comes first, calls straight-line ones in a random order.
fn random_code(random: &mut fastrand::Rng, calls: usize, spread: u32) -> (Vec<u16>, Vec<u32>) {
    const PUSH_LR: u16 = 0xb500;
    const POP_PC: u16 = 0xbd00;
    const RETURN: u16 = 0x4770;
    const NOPS: [&[u16]; 2] = [&[0xbf00], &[0xf3af, 0x8000]];
    let end = |code: &Vec<u16>| 2 * code.len() as u32;

    let mut code = vec![PUSH_LR; 2 + 2 * calls];
    code[1 + 2 * calls] = POP_PC;
    let main_end = end(&code);
    let mut functions = Vec::new();
    while end(&code) < main_end + spread {
        let start = end(&code);
        (0..random.usize(0..60)).for_each(|_| code.extend(NOPS[random.usize(0..2)]));
        code.push(RETURN);
        functions.push(start..end(&code));
    }
    let mut fetched = vec![0, 1];
    for call in 0..calls {
        let (at, function) = (2 + 4 * call as u32, random.choice(&functions).unwrap());
        code[1 + 2 * call..][..2].copy_from_slice(&branch(at, function.start, true));
        fetched.extend((at..at + 4).chain(function.clone()));
    }
    fetched.extend(main_end - 2..main_end);
    (code, fetched)
}

#[test]
fn random_programs_miss_as_often_as_the_reference_says_in_every_call() {
    let mut random = fastrand::Rng::with_seed(19);
    let mut script = script("");
    script.actions = vec![Action::Event(event::INIT), Action::Event(event::PAUSE)];
    // From code that fits the cache to code that is four times its size.
    for (spread, base) in [(1500, 0), (4096, 1), (7000, 0), (16_000, 1)] {
        let (code, fetched) = random_code(&mut random, 400, spread);
        let bytes: Vec<u8> = code.iter().flat_map(|half| half.to_le_bytes()).collect();
        let mut program = altered(".text", |_| 0, &bytes).unwrap();
        // The header's entry point, which is odd for Thumb code.
        program[40..44].copy_from_slice(&1_u32.to_le_bytes());

        let base = LOAD_ADDRESSES[base];
        let (outcome, _) = RIG.profile_program(&program, &script, base, &[]).unwrap();
        let wanted = reference_misses(fetched.iter().map(|offset| base + offset));
        let lines = bytes.len().div_ceil(32) as u32;
        assert_eq!(wanted > lines, spread > 4000, "{wanted} of {lines} lines");
        let misses: Vec<u32> = outcome.events.iter().map(|cost| cost.misses).collect();
        assert_eq!(misses, [wanted; 2], "{spread} bytes");
    }
}

#[test]
fn a_profile_adds_up_to_its_frames_and_watching_changes_nothing() {
    let script = script(&format!("{INTO_A_ROOM}pause\nresume\n3 - 0"));
    let plain = RIG.run_device(&script, LOAD_ADDRESSES[0]).unwrap();
    let frames = 0..plain.frames.len();
    let choices = [1, 2, 7].map(|every| frames.clone().map(|at| at % every == 0).collect());
    let (outcome, profiles) = RIG.profile(&script, &choices).unwrap();
    assert!(outcome.seen == plain.seen);

    for (chosen, profile) in choices.iter().zip(profiles) {
        let (mut instructions, mut misses) = (0, 0);
        for at in frames.clone().filter(|&at| chosen[at]) {
            instructions += u64::from(plain.frames[at].instructions);
            misses += u64::from(outcome.frames[at].misses);
        }
        let total = profile.total();
        assert_eq!((total.instructions, total.misses), (instructions, misses));
        assert!((1..misses).contains(&total.first_uses));
        assert!(profile.functions["pdex::update"].misses > 0);
    }
}
