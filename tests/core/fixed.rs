//! The 16.16 number.

use fastrand::Rng;
use warren::{Fixed, ParseFixedError, direction, vector};

use crate::kit::{BIT, px};

/// Numbers of every magnitude, the extremes among them.
fn random(rng: &mut Rng) -> Fixed {
    match rng.u8(..20) {
        0 => Fixed::MIN,
        1 => Fixed::MAX,
        _ => Fixed::from_bits(rng.i32(..) >> rng.u32(..32)),
    }
}

#[test]
fn arithmetic_is_exact_then_rounds_toward_zero_then_saturates() {
    let fit = |bits: i128| Fixed::from_bits(bits.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
    let over = |top: i128, bottom: i128| fit(top.checked_div(bottom).unwrap_or(top << 40));
    let mut rng = Rng::with_seed(30);
    for _ in 0..200_000 {
        let [a, b, c] = [(); 3].map(|()| random(&mut rng));
        let [x, y, z] = [a, b, c].map(|number| i128::from(number.to_bits()));
        assert_eq!(
            [a + b, a - b, -a, a.abs()],
            [x + y, x - y, -x, x.abs()].map(fit)
        );
        assert_eq!([a * b, a / b], [over(x * y, 1 << 16), over(x << 16, y)]);
        assert_eq!([a * b.to_bits(), a / b.to_bits()], [fit(x * y), over(x, y)]);
        assert_eq!(
            [a.scale(b, c), Fixed::new(a.to_bits())],
            [over(x * y, z), fit(x << 16)]
        );
        assert_eq!(
            [a.floor(), a.round()].map(i128::from),
            [x, x + (1 << 15)].map(|x| x.div_euclid(1 << 16))
        );
        let step = z.abs().min(i32::MAX.into());
        assert_eq!(a.approach(b, c), fit(x + (y - x).clamp(-step, step)));
        assert_eq!(a.rem_euclid(b), fit(x.checked_rem_euclid(y).unwrap_or(0)));
    }
}

#[test]
fn a_direction_is_true_to_half_a_step_and_mirrors_exactly() {
    let real = |number: Fixed| f64::from(number.to_bits()) / 65536.0;
    let mut rng = Rng::with_seed(32);
    let whole = (-720..=720).map(Fixed::new);
    for degrees in whole.chain((0..50_000).map(|_| random(&mut rng))) {
        let (sin, cos) = real(degrees).to_radians().sin_cos();
        let found = direction(degrees);
        let error = f64::max((real(found.x) - sin).abs(), (real(found.y) + cos).abs());
        assert!(error < 0.51 * real(BIT), "{degrees}° gives {found:?}");
        if degrees != Fixed::MIN {
            assert_eq!(direction(-degrees), vector(-found.x, found.y));
        }
    }
}

#[test]
fn left_and_right_round_alike_but_pixels_are_found_downward() {
    assert_eq!([BIT * px("0.99"), -BIT * px("0.99")], [Fixed::ZERO; 2]);
    assert_eq!(Fixed::ratio(-1, 3), -Fixed::ratio(1, 3));
    assert_eq!(
        [(-BIT).floor(), px("-0.5").round(), px("0.5").round()],
        [-1, 0, 1]
    );
}

#[test]
fn every_number_prints_exactly_and_reads_back() {
    let mut rng = Rng::with_seed(31);
    for number in (0..50_000).map(|_| random(&mut rng)) {
        let text = number.to_string();
        assert_eq!(text.parse(), Ok(number));
        assert_eq!(text.parse(), Ok(f64::from(number.to_bits()) / 65536.0));
    }
    assert_eq!(
        format!("{} {:.2} {:.0}", px("-0.5"), px("1.999"), px("7.5")),
        "-0.5 1.99 7"
    );
}

#[test]
fn reading_takes_any_decimal_and_names_what_is_wrong_with_the_rest() {
    assert_eq!(["+2", "2.", "002.000"].map(px), [Fixed::new(2); 3]);
    assert_eq!(
        ["-.3", "-32768"].map(px),
        [Fixed::ratio(-3, 10), Fixed::MIN]
    );
    assert_eq!(px(&format!("32767.{}", "9".repeat(400))), Fixed::MAX);
    for text in ["", ".", "-", "--1", "1.2.3", "1e3", " 1", "1,5", "½"] {
        assert_eq!(
            text.parse::<Fixed>(),
            Err(ParseFixedError::NotADecimal),
            "{text}"
        );
    }
    for text in ["32768", "-32768.1", &"9".repeat(400)] {
        assert_eq!(
            text.parse::<Fixed>(),
            Err(ParseFixedError::OutOfRange),
            "{text}"
        );
    }
}
