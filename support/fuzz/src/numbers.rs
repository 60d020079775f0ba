//! A mutation for text that keeps its syntax whole: one number becomes an awkward one.

const AWKWARD: &str = "0 -0 1 -1 2 3 7 16 25 0.5 -0.5 0.00001 255 256 257 1024 4096 8191 8192 -8192 \
    16384 32767 32768 -32768 65535 65536 268435455 536870913 2147483647 2147483648 -2147483648 \
    4294967295 4294967296 9223372036854775807 -9223372036854775808 18446744073709551615 \
    1e30 -1e30 1e308 -1e308 1e-308 NaN inf";

/// `text` with the number that `seed` picks replaced, if it has any.
pub fn swap_one(text: &[u8], seed: u32) -> Option<Vec<u8>> {
    let is_numeric = |byte: &u8| byte.is_ascii_digit() || b"-.".contains(byte);
    let awkward: Vec<&str> = AWKWARD.split(' ').collect();
    let (place, choice) = (seed as usize / awkward.len(), seed as usize % awkward.len());
    let from = place.checked_rem(text.len())?;
    let digit = from + text[from..].iter().position(u8::is_ascii_digit)?;
    let before = text[..digit].iter().rev().copied().take_while(is_numeric);
    let after = text[digit..].iter().copied().take_while(is_numeric);
    let (start, end) = (digit - before.count(), digit + after.count());
    Some([&text[..start], awkward[choice].as_bytes(), &text[end..]].concat())
}
