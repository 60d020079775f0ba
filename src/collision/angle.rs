//! Turns an angle into a direction, with integers only.

use crate::collision::fixed::Fixed;
use crate::collision::geometry::Vector;

/// 90°, in the bits of a [`Fixed`].
const RIGHT_ANGLE: i32 = Fixed::new(90).to_bits();

/// The vector of length 1 that points `degrees` clockwise from straight up, as the crank turns.
///
/// Its `x` is the angle's sine, and its `y` is minus the cosine. Each is within 1/65,536 of the true
/// value, and exact at right angles. Mirrored angles give exactly mirrored vectors.
///
/// ```
/// use warren::{Fixed, direction, vector};
///
/// assert_eq!(direction(0), vector(0, -1));
/// assert_eq!(direction(-90) * Fixed::new(3), vector(-3, 0));
/// assert_eq!(direction(30).x, Fixed::ratio(1, 2));
/// ```
pub fn direction(degrees: impl Into<Fixed>) -> Vector {
    let angle = degrees.into().to_bits().rem_euclid(4 * RIGHT_ANGLE);
    let within = angle % RIGHT_ANGLE;
    let (sin, cos) = (sine(within), sine(RIGHT_ANGLE - within));
    match angle / RIGHT_ANGLE {
        0 => Vector::new(sin, -cos),
        1 => Vector::new(cos, sin),
        2 => Vector::new(-sin, cos),
        _ => Vector::new(-cos, -sin),
    }
}

/// The sine of an angle from 0 to [`RIGHT_ANGLE`].
fn sine(angle: i32) -> Fixed {
    // The sums have 30 fractional bits, so that only the last rounding matters.
    const ONE: i64 = 1 << 30;
    /// π/180, with 40 fractional bits.
    const RADIANS_PER_DEGREE: i64 = 19_190_098_069;
    let x = (i64::from(angle) * RADIANS_PER_DEGREE) >> 26;
    let square = (x * x) >> 30;
    // Taylor's series up to x¹¹, as x (1 − x²/(2·3) (1 − x²/(4·5) (1 − …))).
    let mut sum = ONE;
    for reciprocal in [ONE / 110, ONE / 72, ONE / 42, ONE / 20, ONE / 6] {
        sum = ONE - ((((square * reciprocal) >> 30) * sum) >> 30);
    }
    Fixed::from_bits(((x * sum + (1 << 43)) >> 44) as i32)
}
