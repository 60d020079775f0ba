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
            functions.push((
                start,
                start + symbol.size() as u32,
                without_type_arguments(&name),
            ));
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

/// `<World<u8, 8>>::step::<()>` is `<World>::step`. Type arguments can run to thousands of letters.
fn without_type_arguments(name: &str) -> String {
    let (mut short, mut depth) = (String::new(), 0);
    // The arrow of a function type is not a closing bracket.
    for letter in name.replace("->", "→").replace("::<", "<").chars() {
        let follows_a_name = short.ends_with(|last: char| last.is_alphanumeric() || last == '_');
        match letter {
            '<' if depth > 0 || follows_a_name => depth += 1,
            '>' if depth > 0 => depth -= 1,
            _ if depth == 0 => short.push(letter),
            _ => {}
        }
    }
    short
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_name_keeps_its_type_and_trait_but_not_their_arguments() {
        let long = "<a::World<&[u8], fn() -> B<C>> as a::Step<D>>::run::<false>::{closure#0}";
        let short = "<a::World as a::Step>::run::{closure#0}";
        assert_eq!(super::without_type_arguments(long), short);
    }
}
