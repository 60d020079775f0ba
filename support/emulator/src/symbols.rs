//! Names the function at an offset in the program, for crashes and profiles.

use anyhow::Result;
use object::read::elf::ElfFile32;
use object::{LittleEndian, Object, ObjectSymbol, SymbolKind};

/// Each function's start, end and name, in order.
pub struct Symbols(Vec<(u32, u32, String)>);

impl Symbols {
    pub(crate) fn read(elf: &[u8]) -> Result<Self> {
        let file = ElfFile32::<LittleEndian>::parse(elf)?;
        let mut functions = Vec::new();
        for symbol in file.symbols().filter(|s| s.kind() == SymbolKind::Text) {
            // The low bit says that the code is Thumb.
            let start = symbol.address() as u32 & !1;
            let name = format!("{:#}", rustc_demangle::demangle(symbol.name()?));
            functions.push((start, start + symbol.size() as u32, name));
        }
        functions.sort();
        Ok(Self(functions))
    }

    /// Where the function with this name starts.
    pub fn start_of(&self, name: &str) -> Option<u32> {
        let found = self.0.iter().find(|(.., other)| other == name);
        found.map(|&(start, ..)| start)
    }

    /// The function that `offset` is in.
    pub fn name(&self, offset: u32) -> &str {
        let before = &self.0[..self.0.partition_point(|&(start, ..)| start <= offset)];
        match before.last() {
            Some((_, end, name)) if offset < *end => name,
            _ => "no function of the program",
        }
    }
}
