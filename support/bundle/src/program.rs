//! Turns a linked ELF file into `pdex.bin`, refusing whatever would crash a Playdate.
//!
//! ```text
//!  0  "Playdate PDX", u32 flags
//! 16  MD5 of the image
//! 32  u32 each: image size, memory size, entry, number of relocations
//! 48  zlib of the image, then the offset of each word that holds an address
//! ```

use anyhow::{Context, Result, bail, ensure};
use object::elf;
use object::read::elf::{ElfFile32, ProgramHeader, SectionHeader};
use object::{
    LittleEndian, Object, ObjectSection, ObjectSymbol, Relocation, RelocationFlags,
    RelocationTarget, SymbolKind,
};

use crate::files::zlib;

type Elf<'a> = ElfFile32<'a, LittleEndian>;

/// Packs a program that was linked at address 0 with `--emit-relocs`.
pub fn pack_program(elf: &[u8]) -> Result<Vec<u8>> {
    let file = Elf::parse(elf).context("the program is not a 32-bit ELF file")?;
    let (image, memory) = segment(&file)?;
    let addresses = addresses(&file, image.len())?;
    refuse_f64(&file, image)?;

    let mut packed = b"Playdate PDX\0\0\0\0".to_vec();
    packed.extend(md5::compute(image).0);
    let (size, count) = (image.len() as u32, addresses.len() as u32);
    let numbers = [size, memory, file.entry() as u32, count];
    packed.extend(numbers.into_iter().flat_map(u32::to_le_bytes));
    let mut body = image.to_vec();
    body.extend(addresses.into_iter().flat_map(u32::to_le_bytes));
    packed.extend(zlib(&body)?);
    Ok(packed)
}

/// The bytes to load, and how much memory they need with their zeroed statics.
fn segment<'a>(file: &Elf<'a>) -> Result<(&'a [u8], u32)> {
    let end = LittleEndian;
    let headers = file.elf_program_headers().iter();
    let loaded: Vec<_> = headers.filter(|h| h.p_type(end) == elf::PT_LOAD).collect();
    let &[segment] = &loaded[..] else {
        bail!("the program has {} segments, not one", loaded.len());
    };
    ensure!(segment.p_vaddr(end) == 0, "the program is not linked at 0");
    let image = segment.data(end, file.data()).ok();
    let image = image.context("the program is cut short")?;
    let entry = file.entry();
    ensure!(
        entry % 2 == 1 && entry < image.len() as u64,
        "the program's entry point {entry:#x} is not Thumb code of its own"
    );
    Ok((image, segment.p_memsz(end)))
}

/// The offset of each word to which the loader must add the load address.
fn addresses(file: &Elf<'_>, image_size: usize) -> Result<Vec<u32>> {
    let mut offsets = Vec::new();
    for section in file.sections() {
        let flags = section.elf_section_header().sh_flags(LittleEndian);
        if !flags.contains(elf::SHF_ALLOC) || section.size() == 0 {
            continue;
        }
        let name = section.name()?;
        ensure!(
            matches!(name, ".text" | ".data" | ".bss"),
            "the program has a {name} section, which the Playdate would not patch"
        );
        for (offset, relocation) in section.relocations() {
            if needs_patch(file, &relocation).with_context(|| place(file, offset))? {
                ensure!(
                    offset + 4 <= image_size as u64,
                    "an address is past the end"
                );
                offsets.push(offset as u32);
            }
        }
    }
    ensure!(!offsets.is_empty(), "the program has lost its relocations");
    offsets.sort_unstable();
    Ok(offsets)
}

fn needs_patch(file: &Elf<'_>, relocation: &Relocation) -> Result<bool> {
    let RelocationFlags::Elf { r_type } = relocation.flags() else {
        bail!("a relocation is not ELF's");
    };
    if r_type == elf::R_ARM_NONE {
        return Ok(false);
    }
    if let RelocationTarget::Symbol(index) = relocation.target() {
        let symbol = file.symbol_by_index(index)?;
        ensure!(
            symbol.section_index().is_some(),
            "`{}` is not part of the program, but would be moved with it",
            symbol.name()?
        );
    }
    match r_type {
        elf::R_ARM_ABS32 | elf::R_ARM_TARGET1 => Ok(true),
        // Distances within the program, which hold wherever it is loaded. THM_PC22 is a call.
        elf::R_ARM_REL32 | elf::R_ARM_THM_PC22 | elf::R_ARM_THM_JUMP24 | elf::R_ARM_THM_JUMP19 => {
            Ok(false)
        }
        elf::R_ARM_THM_MOVW_ABS_NC | elf::R_ARM_THM_MOVT_ABS => {
            bail!("an address is split over MOVW and MOVT, which the Playdate cannot patch")
        }
        other => bail!("the Playdate cannot patch a relocation of type {other}"),
    }
}

/// Walks the code, which `$t` symbols tell from the constants (`$d`) that lie among it.
fn refuse_f64(file: &Elf<'_>, image: &[u8]) -> Result<()> {
    let mut marks: Vec<(usize, bool)> = (file.symbols())
        .filter_map(|symbol| {
            let section = file.section_by_index(symbol.section_index()?).ok()?;
            let kind = symbol.name().ok()?.get(..2)?;
            let is_mark = matches!(kind, "$t" | "$d") && section.name() == Ok(".text");
            is_mark.then_some((symbol.address() as usize, kind == "$t"))
        })
        .collect();
    let has_code = marks.iter().any(|&(_, is_code)| is_code);
    ensure!(has_code, "the program has lost the symbols that mark code");
    // Read-only data follows the last function, with no mark.
    let functions = file.symbols().filter(|s| s.kind() == SymbolKind::Text);
    let end = functions.map(|s| (s.address() & !1) + s.size()).max();
    marks.push((end.map_or(image.len(), |end| end as usize), false));
    marks.sort_unstable();
    for &[(start, is_code), (end, _)] in marks.array_windows() {
        let bytes = image.get(start..end).filter(|_| is_code);
        if let Some(offset) = bytes.and_then(first_f64) {
            let place = place(file, (start + offset) as u64);
            bail!("{place}: an f64 instruction would crash the first Playdates");
        }
    }
    Ok(())
}

/// The offset of the first double-precision instruction in a run of Thumb code.
fn first_f64(code: &[u8]) -> Option<usize> {
    let halves = code.as_chunks().0.iter();
    let mut halves = halves.map(|&half| u16::from_le_bytes(half)).enumerate();
    while let Some((index, first)) = halves.next() {
        let is_wide = first >= 0xe800;
        if is_wide && is_f64(first, halves.next()?.1) {
            return Some(index * 2);
        }
    }
    None
}

/// Loading, storing and pushing a `d` register are allowed on a single-precision FPU.
fn is_f64(first: u16, second: u16) -> bool {
    let computes = first & 0xef00 == 0xee00 && second & 0x0e10 == 0x0a00;
    let on_doubles = second & 0x0100 != 0;
    let widens_a_single = first & 0xffbf == 0xeeb7 && second & 0x00c0 == 0x00c0;
    computes && (on_doubles || widens_a_single)
}

/// An offset in the program and the function around it, for a message.
fn place(file: &Elf<'_>, offset: u64) -> String {
    let around = file.symbols().find(|symbol| {
        let start = symbol.address() & !1;
        symbol.kind() == SymbolKind::Text && (start..start + symbol.size()).contains(&offset)
    });
    match around.and_then(|symbol| symbol.name().ok()) {
        Some(name) => format!("at {offset:#x} in {name}"),
        None => format!("at {offset:#x}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code(halves: &[u16]) -> Vec<u8> {
        halves.iter().flat_map(|half| half.to_le_bytes()).collect()
    }

    #[test]
    fn double_precision_arithmetic_is_found() {
        for (name, first, second) in [
            ("vadd.f64 d0, d0, d1", 0xee30, 0x0b01),
            ("vmov.f64 d0, d1", 0xeeb0, 0x0b41),
            ("vcvt.f64.f32 d0, s0", 0xeeb7, 0x0ac0),
            ("vcvt.f32.f64 s0, d0", 0xeeb7, 0x0bc0),
            ("vmaxnm.f64 d0, d0, d1", 0xfe80, 0x0b01),
        ] {
            assert_eq!(
                first_f64(&code(&[0xbf00, first, second])),
                Some(2),
                "{name}"
            );
        }
    }

    #[test]
    fn what_a_single_precision_fpu_runs_is_allowed() {
        for (name, halves) in [
            ("vadd.f32 s0, s0, s2", &[0xee30, 0x0a01][..]),
            ("vmov.f32 s0, #1.0", &[0xeeb7, 0x0a00]),
            ("vpush {d8}", &[0xed2d, 0x8b02]),
            ("vldr d0, [r0]", &[0xed90, 0x0b00]),
            ("vmov d0, r0, r1", &[0xec41, 0x0b10]),
            ("vmov.32 d0[0], r0", &[0xee00, 0x0b10]),
            ("ldr lr, [r0, #0xe30]; lsrs", &[0xf8d0, 0xee30, 0x0b01]),
        ] {
            assert_eq!(first_f64(&code(halves)), None, "{name}");
        }
    }
}
