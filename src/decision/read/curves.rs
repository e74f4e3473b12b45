//! Finds the response curves in a formula, and samples them for an editor.

use std::ops::Range;

use glam::Vec2;

use super::formulas::{self, function_named};
use crate::decision::ValueType;
use crate::decision::formula::{Formula, Operation};
use crate::decision::program::Program;

/// Straight pieces that a curve is drawn with.
const SEGMENTS: usize = 96;

/// A call of `ramp`, `smooth`, `logistic`, `bell` or `curve` in a formula.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ResponseCurve {
    /// The bytes of the formula that each argument takes. The first argument is the input.
    pub arguments: Vec<Range<usize>>,
    /// Inputs and outputs over the part where it changes. Keys have their first values.
    pub points: Vec<Vec2>,
    /// The points that its arguments place.
    pub handles: Vec<CurveHandle>,
}

/// A point of a [`ResponseCurve`] that can be dragged.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CurveHandle {
    /// Its input and output.
    pub point: Vec2,
    /// The index of the argument that is its input.
    pub argument: usize,
    /// Whether the next argument is its output.
    pub has_output: bool,
}

pub(super) fn curves(formula: &str, program: &Program) -> Vec<ResponseCurve> {
    let tokens = formulas::tokens(formula).unwrap_or_default();
    let offset = |token: &str| token.as_ptr().addr() - formula.as_ptr().addr();
    let call_at = |index: usize| {
        let operation = function_named(tokens[index]).filter(|_| tokens[index + 1] == "(")?;
        let (mut arguments, mut first, mut depth) = (Vec::new(), index + 2, 0);
        for (place, &token) in tokens.iter().enumerate().skip(first) {
            if depth == 0 && [",", ")"].contains(&token) && place > first {
                let last = tokens[place - 1];
                arguments.push(offset(tokens[first])..offset(last) + last.len());
                first = place + 1;
            }
            depth += i32::from(token == "(") - i32::from(token == ")");
            if depth < 0 {
                return sample(operation, arguments, formula, program);
            }
        }
        None
    };
    (0..tokens.len().saturating_sub(1)).filter_map(call_at).collect()
}

fn sample(
    operation: Operation,
    arguments: Vec<Range<usize>>,
    formula: &str,
    program: &Program,
) -> Option<ResponseCurve> {
    let number = |range: &Range<usize>| {
        let parsed = formulas::parse(&formula[range.clone()], &program.keys).ok()?;
        (parsed.value_type() == ValueType::Number).then(|| parsed.number(&program.words))
    };
    let values: Vec<f32> = arguments.iter().skip(1).map(number).collect::<Option<_>>()?;
    let (ends, placed): ([f32; 2], Vec<usize>) = match (operation, &values[..]) {
        (Operation::Ramp | Operation::Smooth, &[zero, one]) => ([zero, one], vec![1, 2]),
        (Operation::Logistic, &[middle, steepness]) => {
            ([-4.0, 4.0].map(|side| middle + side / steepness.abs().max(1e-6)), vec![1])
        }
        (Operation::Bell, &[middle, width]) => {
            ([-2.0, 2.0].map(|side| middle + side * width), vec![1])
        }
        (Operation::Curve, &[first, _, .., last, _]) if values.len().is_multiple_of(2) => {
            ([first, last], (1..values.len()).step_by(2).collect())
        }
        _ => return None,
    };
    let at = |input: f32| {
        let parts = [input].into_iter().chain(values.iter().copied());
        let parts = parts.map(|number| Formula::Constant(number.into())).collect();
        Vec2::new(input, Formula::Apply(operation, ValueType::Number, parts).number(&[]))
    };
    let (low, width) = (ends[0].min(ends[1]), (ends[1] - ends[0]).abs());
    let margin = if width > 0.0 { width / 4.0 } else { 1.0 };
    let input =
        |index: usize| low - margin + (width + 2.0 * margin) * index as f32 / SEGMENTS as f32;
    let has_output = operation == Operation::Curve;
    let handle = |argument| CurveHandle { point: at(values[argument - 1]), argument, has_output };
    Some(ResponseCurve {
        arguments,
        points: (0..=SEGMENTS).map(|index| at(input(index))).collect(),
        handles: placed.into_iter().map(handle).collect(),
    })
}
