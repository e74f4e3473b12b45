//! What formulas come to.

use wayfold::Vec3;
use wayfold::decision::Value;

use crate::support::Play;

/// With `x` 3, `yes` true, `here` (3, 4, 0) and `foe` none.
#[track_caller]
fn value_of(formula: &str, like: Value) -> Value {
    let keys = format!(
        r#""x": 3, "yes": true, "here": [3, 4, 0], "foe": "id", "out": "{}""#,
        like.value_type().name()
    );
    let mut play = Play::new(&keys, &format!(r#"{{"set": {{"out": "{formula}"}}}}"#));
    play.tick();
    play.brain.get("out").unwrap()
}

#[track_caller]
fn assert_numbers(cases: &[(&str, f32)]) {
    for &(formula, expected) in cases {
        let Value::Number(number) = value_of(formula, expected.into()) else { panic!() };
        assert!((number - expected).abs() < 1e-5, "{formula} is {number}");
    }
}

#[test]
fn arithmetic_has_the_usual_precedence() {
    assert_numbers(&[
        ("1 + x * 2", 7.0),
        ("(1 + x) * 2", 8.0),
        ("10 - x - 2", 5.0),
        ("12 / x / 2", 2.0),
        ("-x * - -2", -6.0),
        ("x-1e-1+.5", 3.4),
        ("min(x, 2) + max(x, 2) + clamp(x, 0, 1) + abs(-x) + floor(x / 2)", 10.0),
        ("power(x, 2) + length(here) + distance(here, point(x, 0, 0))", 18.0),
        ("if(yes, x, 0) + if(not yes, x, 1)", 4.0),
    ]);
}

#[test]
fn no_formula_gives_a_number_that_is_not_finite() {
    assert_numbers(&[
        ("x / 0", 0.0),
        ("power(-x, 0.5)", 0.0),
        ("power(x, 1000)", 1e9),
        ("x - forever * forever", -1e9),
        ("length(here / 0) + length(direction(here, here))", 0.0),
        ("logistic(x, forever, forever) + bell(x, 4, 0)", 0.0),
    ]);
}

#[test]
fn response_curves_have_their_shapes() {
    assert_numbers(&[
        ("ramp(x, 2, 6)", 0.25),
        ("ramp(x, 6, 2)", 0.75),
        ("ramp(x, 4, 6) + 2 * ramp(x, 0, 1) + 4 * ramp(x, 3, 3)", 6.0),
        ("smooth(x, 2, 6)", 0.15625),
        ("logistic(x, 3, 9)", 0.5),
        ("logistic(x, 2, 1)", 0.731_058_6),
        ("bell(x, 3, 2) + bell(x, 5, 2)", 1.5),
        ("curve(x, 0, 0, 2, 1, 6, 0)", 0.75),
        ("curve(x, 4, 7, 5, 9) + curve(x, 0, 1, 2, 20)", 27.0),
    ]);
}

#[test]
fn conditions_and_points_work_out() {
    for (formula, expected) in [
        ("x > 2 and x >= 3 and x <= 3 and x < 4 and x != 2", true),
        ("yes or yes and false", true),
        ("not x == 3 or false", false),
        ("not not yes", true),
        ("foe == none and here == point(x, 4, 0) and yes == true", true),
        ("if(yes, foe, none) != none", false),
    ] {
        assert_eq!(value_of(formula, true.into()), expected.into(), "{formula}");
    }
    let point = value_of(
        "2 * here - here / 2 + -here + direction(here, point(3, 4, 9)) * x",
        Vec3::ZERO.into(),
    );
    assert_eq!(point, Vec3::new(1.5, 2.0, 3.0).into());
}
