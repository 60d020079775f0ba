//! The bundle's files, and the programs that may not become one.

use std::fs;

use object::read::elf::ElfFile32;
use object::{LittleEndian, Object, ObjectSection};
use warren_bundle::{Project, Toolchain, pack_program};
use warren_emulator::LOAD_ADDRESSES;

use crate::{RIG, project, root, script};

/// The real program packed, with `bytes` written at an offset in one of its sections. `offset` is
/// given the entry point.
pub fn altered(
    section: &str,
    offset: impl Fn(u64) -> u64,
    bytes: &[u8],
) -> Result<Vec<u8>, String> {
    let mut elf = fs::read(&RIG.bundle.elf).unwrap();
    let file = ElfFile32::<LittleEndian>::parse(&elf[..]).unwrap();
    let (start, _) = file.section_by_name(section).unwrap().file_range().unwrap();
    let at = (start + offset(file.entry() - 1)) as usize;
    elf[at..at + bytes.len()].copy_from_slice(bytes);
    pack_program(&elf).map_err(|error| format!("{error:#}"))
}

#[test]
fn an_f64_instruction_is_refused() {
    let vadd_f64 = [0x30, 0xee, 0x01, 0x0b];
    let error = altered(".text", |entry| entry, &vadd_f64).unwrap_err();
    assert!(error.contains("in eventHandler: an f64"), "{error}");
}

#[test]
fn a_relocation_that_the_loader_cannot_patch_is_refused() {
    let (movw, got) = (47, 96);
    for (kind, cause) in [(movw, "MOVW and MOVT"), (got, "relocation of type 96")] {
        let error = altered(".rel.text", |_| 4, &[kind]).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_bundle_has_what_the_launcher_needs_and_the_packages_version() {
    for name in ["card", "icon", "launchImage"] {
        assert!(RIG.files[&format!("launcher/{name}.pdi")].starts_with(b"Playdate IMG"));
    }
    let info = str::from_utf8(&RIG.files["pdxinfo"]).unwrap();
    let version = concat!("version=", env!("CARGO_PKG_VERSION"));
    for line in [version, "imagePath=launcher", "pdxversion=20000"] {
        assert!(info.lines().any(|found| found == line), "{line}: {info}");
    }
}

#[test]
fn a_build_that_fails_leaves_the_last_bundle_whole() {
    let copy = tempfile::tempdir().unwrap();
    let mut files = warren_bundle::read_folder(&root().join("Source")).unwrap();
    files = files
        .into_iter()
        .map(|(name, bytes)| (format!("Source/{name}"), bytes))
        .collect();
    files.insert("pdxinfo".into(), fs::read(root().join("pdxinfo")).unwrap());
    let last = [
        "target/WindupWarren.pdx/pdex.bin",
        "target/WindupWarren.pdx.zip",
    ];
    let manifest =
        "[package]\nname = 'warren'\nedition = '2024'\n[package.metadata.warren]\ngame = 'Game'";
    files.insert("Cargo.toml".into(), manifest.into());
    for name in last.into_iter().chain([
        "src/lib.rs",
        "support/pdex/Cargo.toml.in",
        "support/pdex/link.ld",
    ]) {
        files.insert(name.into(), b"as it was".into());
    }
    for (name, bytes) in &files {
        let path = copy.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    let project = Project::around(&copy.path().join("Source")).unwrap();
    let error = warren_bundle::build(&project, None)
        .unwrap_err()
        .to_string();
    assert!(error.contains("for the Playdate"), "{error}");
    for name in last {
        assert_eq!(fs::read(copy.path().join(name)).unwrap(), b"as it was");
    }
}

#[test]
fn a_program_that_misbehaves_fails_under_emulation() {
    // ldr r0, [r0, #12]; ldr r0, [r0]; bx r0
    let call_a_sprite_function = [0xc0, 0x68, 0x00, 0x68, 0x00, 0x47];
    let (undefined, just_return) = ([0x00, 0xde], [0x70, 0x47]);
    for (code, cause) in [
        (&call_a_sprite_function[..], "a call that is not modelled"),
        (&undefined, "crashed in frame 0, in eventHandler"),
        (&just_return, "Init set no update callback"),
    ] {
        let program = altered(".text", |entry| entry, code).unwrap();
        let run = RIG.run_program(&program, &script("1 - 0"), LOAD_ADDRESSES[1]);
        let error = run.unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn no_memory_function_calls_itself_in_the_library_for_intel_macs() {
    // This waits for the bundle, whose build writes the same crate.
    std::sync::LazyLock::force(&RIG);
    let (project, triple) = (project(), "x86_64-apple-darwin");
    let shell = project.write_shell_crate("pdex").unwrap();
    let assembly = Toolchain::find(&project)
        .unwrap()
        .crankstart_assembly(&shell, triple)
        .unwrap();
    let functions = ["___bzero", "_memset", "_memcpy", "_memmove"];
    for function in functions {
        let (_, after) = assembly
            .split_once(&format!("\n{function}:\n"))
            .expect(function);
        // A function ends at the next label that is not a local one.
        let is_inside = |line: &&str| !line.ends_with(':') || line.starts_with('L');
        let body: Vec<&str> = after
            .lines()
            .take_while(is_inside)
            .filter(|line| !line.contains(".globl"))
            .collect();
        assert!(
            body.iter().any(|line| line.contains("ret")),
            "{function} never returns: {body:#?}"
        );
        let calls = |line: &&&str| functions.iter().any(|name| line.contains(name));
        assert_eq!(body.iter().find(calls), None, "{function} may call itself");
    }
}
