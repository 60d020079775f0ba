//! The 16.16 number that every position, size and speed is made of.

use core::fmt;
use core::ops::{Add, AddAssign, Div, Mul, MulAssign, Neg, Sub, SubAssign};
use core::str::FromStr;

/// A number with 16 whole bits and 16 fractional bits: about ±32,768 in steps of 1/65,536.
///
/// Multiplying and dividing round toward zero, so left and right behave alike and friction
/// reaches rest. [`floor`](Self::floor) rounds down, so −0.5 is in pixel −1. Every operation
/// saturates at [`MIN`](Self::MIN) and [`MAX`](Self::MAX): none wraps or panics.
///
/// ```
/// use warren::Fixed;
///
/// let speed = Fixed::ratio(5, 2);
/// assert_eq!((speed * 3).to_string(), "7.5");
/// assert_eq!((-speed).floor(), -3);
/// assert_eq!("2.5".parse(), Ok(speed));
/// assert_eq!(Fixed::MAX + speed, Fixed::MAX);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fixed(i32);

const SHIFT: u32 = 16;
const SCALE: i64 = 1 << SHIFT;

impl Fixed {
    /// 0.
    pub const ZERO: Self = Self(0);
    /// 1.
    pub const ONE: Self = Self(1 << SHIFT);
    /// The least value, −32,768.
    pub const MIN: Self = Self(i32::MIN);
    /// The greatest value, just under 32,768.
    pub const MAX: Self = Self(i32::MAX);

    /// A whole number.
    #[inline]
    pub const fn new(whole: i32) -> Self {
        Self::saturate(whole as i64 * SCALE)
    }

    /// `numerator / denominator`, rounded toward zero. Dividing by zero saturates; 0/0 is 0.
    #[inline]
    pub const fn ratio(numerator: i32, denominator: i32) -> Self {
        Self::quotient(numerator as i64 * SCALE, denominator as i64)
    }

    /// The number that is `bits` / 65,536.
    #[inline]
    pub const fn from_bits(bits: i32) -> Self {
        Self(bits)
    }

    /// This number × 65,536.
    #[inline]
    pub const fn to_bits(self) -> i32 {
        self.0
    }

    /// The whole number at or below this one: the pixel that a position is in.
    #[inline]
    pub const fn floor(self) -> i32 {
        self.0 >> SHIFT
    }

    /// The nearest whole number; halves go up.
    #[inline]
    pub const fn round(self) -> i32 {
        ((self.0 >> (SHIFT - 1)) + 1) >> 1
    }

    /// The distance from zero.
    #[inline]
    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    /// −1, 0 or 1.
    #[inline]
    pub const fn signum(self) -> i32 {
        self.0.signum()
    }

    /// This number moved toward `goal` by at most `step`, without passing it.
    #[inline]
    pub fn approach(self, goal: Self, step: Self) -> Self {
        goal.min(self + step.abs()).max(self - step.abs())
    }

    /// This number wrapped into `0..modulus`, as an angle is into `0..360`. The modulus's sign is
    /// ignored, and a modulus of zero gives zero.
    #[inline]
    pub fn rem_euclid(self, modulus: impl Into<Self>) -> Self {
        Self(self.0.checked_rem_euclid(modulus.into().0).unwrap_or(0))
    }

    /// `self × numerator / denominator` with a single rounding, toward zero.
    #[inline]
    pub const fn scale(self, numerator: Self, denominator: Self) -> Self {
        Self::quotient(self.0 as i64 * numerator.0 as i64, denominator.0 as i64)
    }

    #[inline]
    const fn quotient(numerator: i64, denominator: i64) -> Self {
        match numerator.checked_div(denominator) {
            Some(bits) => Self::saturate(bits),
            None => Self::saturate(numerator.signum() * i64::MAX),
        }
    }

    #[inline]
    pub(crate) const fn saturate(bits: i64) -> Self {
        if bits as i32 as i64 == bits {
            Self(bits as i32)
        } else if bits < 0 {
            Self::MIN
        } else {
            Self::MAX
        }
    }
}

impl From<i32> for Fixed {
    #[inline]
    fn from(whole: i32) -> Self {
        Self::new(whole)
    }
}

macro_rules! operator {
    ($trait:ident::$method:ident($a:ident, $b:ident: $other:ty) => $result:expr) => {
        impl $trait<$other> for Fixed {
            type Output = Self;
            #[inline]
            fn $method(self, $b: $other) -> Self {
                let $a = self;
                $result
            }
        }
    };
}

operator!(Add::add(a, b: Fixed) => Fixed(a.0.saturating_add(b.0)));
operator!(Sub::sub(a, b: Fixed) => Fixed(a.0.saturating_sub(b.0)));
operator!(Mul::mul(a, b: Fixed) => Fixed::saturate(i64::from(a.0) * i64::from(b.0) / SCALE));
operator!(Mul::mul(a, b: i32) => Fixed(a.0.saturating_mul(b)));
operator!(Div::div(a, b: Fixed) => Fixed::ratio(a.0, b.0));
operator!(Div::div(a, b: i32) => match a.0.checked_div(b) {
    Some(bits) => Fixed(bits),
    None => Fixed::quotient(a.0.into(), b.into()),
});

impl Neg for Fixed {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl AddAssign for Fixed {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Fixed {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl MulAssign for Fixed {
    #[inline]
    fn mul_assign(&mut self, other: Self) {
        *self = *self * other;
    }
}

impl euclid::num::Zero for Fixed {
    #[inline]
    fn zero() -> Self {
        Self::ZERO
    }
}

/// Prints the exact decimal, which has at most 16 places. A precision (`{:.2}`) cuts it there.
impl fmt::Display for Fixed {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let magnitude = self.0.unsigned_abs();
        let sign = if self.0 < 0 { "-" } else { "" };
        write!(out, "{sign}{}", magnitude >> SHIFT)?;
        let mut fraction = magnitude & 0xffff;
        let mut places = 0;
        while out.precision().map_or(fraction != 0, |most| places < most) {
            fraction *= 10;
            let dot = if places == 0 { "." } else { "" };
            write!(out, "{dot}{}", fraction >> SHIFT)?;
            fraction &= 0xffff;
            places += 1;
        }
        Ok(())
    }
}

impl fmt::Debug for Fixed {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

/// Why some text is not a [`Fixed`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseFixedError {
    /// It is not a decimal such as `-4.5`.
    NotADecimal,
    /// It is beyond ±32,768.
    OutOfRange,
}

impl fmt::Display for ParseFixedError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::NotADecimal => "not a decimal number such as -4.5",
            Self::OutOfRange => "not between -32768 and 32768",
        })
    }
}

impl core::error::Error for ParseFixedError {}

/// Reads a decimal, rounding toward zero as [`Fixed::ratio`] does.
impl FromStr for Fixed {
    type Err = ParseFixedError;

    fn from_str(text: &str) -> Result<Self, ParseFixedError> {
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let mut digits = whole.bytes().chain(fraction.bytes()).peekable();
        if digits.peek().is_none() || !digits.all(|digit| digit.is_ascii_digit()) {
            return Err(ParseFixedError::NotADecimal);
        }
        let value = |digit: u8| i64::from(digit - b'0') * SCALE;
        let fraction = fraction.bytes().rfold(0, |sum, d| (sum + value(d)) / 10);
        let whole = whole
            .bytes()
            .fold(0, |sum, d| (sum * 10 + value(d)).min(1 << 40));
        let sign = if text.starts_with('-') { -1 } else { 1 };
        i32::try_from(sign * (whole + fraction))
            .map(Self)
            .map_err(|_| ParseFixedError::OutOfRange)
    }
}
