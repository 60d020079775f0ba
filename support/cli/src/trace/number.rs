//! Reads a JSON number from its digits, so that no float's rounding comes between it and the sweep.

use anyhow::{Result, anyhow, ensure};
use serde_json::value::RawValue;
use warren::Fixed;

/// The number, rounded toward zero to 1/65,536.
pub fn exact(value: &RawValue) -> Result<Fixed> {
    let text = value.get();
    let (sign, unsigned) = text
        .strip_prefix('-')
        .map_or(("", text), |rest| ("-", rest));
    ensure!(
        unsigned.starts_with(|first: char| first.is_ascii_digit()),
        "{text:.40} is not a number"
    );
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let endless = if exponent.starts_with('-') {
        i64::MIN
    } else {
        i64::MAX
    };
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    // Six zeros on one side put any digit out of range, and on the other out of sight.
    let digits = format!("000000{whole}{fraction}000000");
    let point = exponent
        .parse()
        .unwrap_or(endless)
        .saturating_add(6 + whole.len() as i64);
    let (whole, fraction) = digits.split_at(point.clamp(0, digits.len() as i64) as usize);
    let decimal = format!("{sign}{whole}.{fraction}");
    decimal
        .parse()
        .map_err(|_| anyhow!("{text:.40} is beyond ±32,768"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Option<Fixed> {
        exact(serde_json::from_str(text).unwrap()).ok()
    }

    #[test]
    fn an_exponent_only_moves_the_point() {
        for text in ["0.3", "3e-1", "0.003E+2", "300000000000000000000e-21"] {
            assert_eq!(read(text), Some(Fixed::ratio(3, 10)), "{text}");
            assert_eq!(read(&format!("-{text}")), Some(-Fixed::ratio(3, 10)));
        }
        assert_eq!(read("1.52587890625e-5"), Some(Fixed::from_bits(1)));
        assert_eq!(
            read("0.99999999999999999999"),
            Some(Fixed::from_bits(65_535))
        );
    }

    #[test]
    fn wild_exponents_give_zero_or_an_error() {
        assert_eq!(read("9e-99999999999999999999"), Some(Fixed::ZERO));
        assert_eq!(read("0e99999999999999999999"), Some(Fixed::ZERO));
        assert_eq!(read("0.0000000001e99999999999999999999"), None);
        assert_eq!(read("\"1\""), None);
    }
}
