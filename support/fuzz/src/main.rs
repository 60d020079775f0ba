//! Coverage-guided fuzzing of every file reader and of the core's public calls. `support/fuzz/run`
//! builds this, and starts it in a scratch folder with `FUZZ_TARGET` naming one of [`TARGETS`].

#![no_main]

mod calls;
mod numbers;
mod readers;
mod wild;

/// The CLI has no library, so its reader of cases is compiled in here.
#[path = "../../cli/src/trace"]
#[allow(dead_code)]
mod trace {
    pub mod case;
    mod number;
    mod paper;
    pub mod picture;
}

/// What the CLI's module of the same name offers.
mod game {
    use std::sync::LazyLock;

    pub struct Embedded {
        pub assets: &'static [u8],
    }

    pub static EMBEDDED: LazyLock<Embedded> = LazyLock::new(|| {
        let built = warren_assets::build(&warren_assets::source_dir());
        let assets = built.expect("the assets build").leak();
        Embedded { assets }
    });
}

use std::sync::LazyLock;

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

struct Target {
    name: &'static str,
    run: fn(&[u8]),
    is_text: bool,
}

const fn target(name: &'static str, run: fn(&[u8]), is_text: bool) -> Target {
    Target { name, run, is_text }
}

/// The four kinds of level share a reader, and differ in their seeds.
static TARGETS: [Target; 9] = [
    target("packed", readers::packed, false),
    target("save", readers::save, false),
    target("replay", readers::replay, true),
    target("cases", readers::cases, true),
    target("tiled-xml", readers::level, true),
    target("tiled-json", readers::level, true),
    target("tiled-world", readers::level, true),
    target("ldtk", readers::level, true),
    target("core", calls::run, false),
];

static CHOSEN: LazyLock<&Target> = LazyLock::new(|| {
    let name = std::env::var("FUZZ_TARGET").unwrap_or_default();
    let chosen = TARGETS.iter().find(|target| target.name == name);
    chosen.expect("FUZZ_TARGET names a target")
});

fuzz_target!(
    init: if CHOSEN.name == "packed" {
        readers::seed_with_campaign()
    },
    |bytes: &[u8]| (CHOSEN.run)(bytes)
);

fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
    let text = (CHOSEN.is_text && seed.is_multiple_of(2))
        .then(|| numbers::swap_one(&bytes[..size], seed / 2))
        .flatten();
    match text.filter(|text| text.len() <= most) {
        Some(text) => {
            bytes[..text.len()].copy_from_slice(&text);
            text.len()
        }
        None => fuzzer_mutate(bytes, size, most),
    }
});
