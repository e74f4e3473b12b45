//! Formulas over the blackboard. Their types were checked when they were read.

use glam::Vec3;

use super::Value;
use super::blackboard::ValueType;
use super::words::{Slot, Words};
use crate::error::LARGEST_VALUE;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Operation {
    Not,
    And,
    Or,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Negate,
    If,
    Min,
    Max,
    Clamp,
    Abs,
    Floor,
    Power,
    Point,
    Distance,
    Length,
    Direction,
    Ramp,
    Smooth,
    Logistic,
    Bell,
    Curve,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Formula {
    Constant(Value),
    Key(Slot, ValueType),
    /// With the type of its result.
    Apply(Operation, ValueType, Box<[Formula]>),
}

/// Keeps every result a value that the blackboard may hold.
#[inline]
fn held(number: f32) -> f32 {
    if number.is_nan() { 0.0 } else { number.clamp(-LARGEST_VALUE, LARGEST_VALUE) }
}

#[inline]
fn quotient(above: f32, below: f32) -> f32 {
    if below == 0.0 { 0.0 } else { above / below }
}

/// From 0 at `zero` to 1 at `one`, which may be the lower. If they are equal it is a step.
fn ramp(input: f32, zero: f32, one: f32) -> f32 {
    match zero == one {
        true => f32::from(input >= one),
        false => ((input - zero) / (one - zero)).clamp(0.0, 1.0),
    }
}

impl Formula {
    pub fn value_type(&self) -> ValueType {
        match self {
            Self::Constant(value) => value.value_type(),
            Self::Key(_, value_type) | Self::Apply(_, value_type, _) => *value_type,
        }
    }

    #[inline]
    pub fn truth(&self, words: &[u32]) -> bool {
        match self {
            Self::Key(slot, _) => words[*slot] != 0,
            Self::Constant(value) => *value == Value::Bool(true),
            Self::Apply(operation, _, parts) => operation.truth(parts, words),
        }
    }

    #[inline]
    pub fn number(&self, words: &[u32]) -> f32 {
        match self {
            Self::Key(slot, _) => words.number(*slot),
            Self::Constant(Value::Number(number)) => *number,
            Self::Constant(_) => 0.0,
            Self::Apply(operation, _, parts) => held(operation.number(parts, words)),
        }
    }

    #[inline]
    pub fn point(&self, words: &[u32]) -> Vec3 {
        match self {
            Self::Key(slot, _) => words.point(*slot),
            Self::Constant(Value::Point(point)) => *point,
            Self::Constant(_) => Vec3::ZERO,
            Self::Apply(operation, _, parts) => operation.point(parts, words).map(held),
        }
    }

    pub fn id(&self, words: &[u32]) -> u64 {
        match self {
            Self::Key(slot, _) => words.wide(*slot),
            Self::Constant(Value::Id(id)) => *id,
            Self::Constant(_) => 0,
            Self::Apply(_, _, parts) => chosen(parts, words).id(words),
        }
    }

    pub fn value(&self, words: &[u32]) -> Value {
        match self.value_type() {
            ValueType::Bool => self.truth(words).into(),
            ValueType::Number => self.number(words).into(),
            ValueType::Point => self.point(words).into(),
            ValueType::Id | ValueType::Route => self.id(words).into(),
        }
    }

    /// Adds the words that it reads.
    pub fn list_reads(&self, slots: &mut Vec<Slot>) {
        match self {
            Self::Constant(_) => {}
            Self::Key(slot, value_type) => slots.extend(*slot..slot + value_type.size()),
            Self::Apply(_, _, parts) => parts.iter().for_each(|part| part.list_reads(slots)),
        }
    }

    /// Adds the conditions that must all hold for it to be true.
    pub fn list_conjuncts<'a>(&'a self, conjuncts: &mut Vec<&'a Self>) {
        match self {
            Self::Apply(Operation::And, _, parts) => {
                parts.iter().for_each(|part| part.list_conjuncts(conjuncts));
            }
            _ => conjuncts.push(self),
        }
    }
}

/// The branch that an `if` takes.
fn chosen<'a>(parts: &'a [Formula], words: &[u32]) -> &'a Formula {
    &parts[if parts[0].truth(words) { 1 } else { 2 }]
}

impl Operation {
    fn truth(self, parts: &[Formula], words: &[u32]) -> bool {
        let number = |index: usize| parts[index].number(words);
        match self {
            Self::Not => !parts[0].truth(words),
            Self::And => parts[0].truth(words) && parts[1].truth(words),
            Self::Or => parts[0].truth(words) || parts[1].truth(words),
            Self::Equal => parts[0].value(words) == parts[1].value(words),
            Self::Unequal => parts[0].value(words) != parts[1].value(words),
            Self::Less => number(0) < number(1),
            Self::AtMost => number(0) <= number(1),
            Self::Greater => number(0) > number(1),
            Self::AtLeast => number(0) >= number(1),
            _ => chosen(parts, words).truth(words),
        }
    }

    fn number(self, parts: &[Formula], words: &[u32]) -> f32 {
        let number = |index: usize| parts[index].number(words);
        let point = |index: usize| parts[index].point(words);
        // `f32::min` may give either zero, and results must be the same everywhere.
        let least = |first: f32, second: f32| if second < first { second } else { first };
        let most = |first: f32, second: f32| if second > first { second } else { first };
        match self {
            Self::Add => number(0) + number(1),
            Self::Subtract => number(0) - number(1),
            Self::Multiply => number(0) * number(1),
            Self::Divide => quotient(number(0), number(1)),
            Self::Negate => -number(0),
            Self::Min => least(number(0), number(1)),
            Self::Max => most(number(0), number(1)),
            Self::Clamp => least(most(number(0), number(1)), number(2)),
            Self::Abs => number(0).abs(),
            Self::Floor => libm::floorf(number(0)),
            Self::Power => libm::powf(number(0), number(1)),
            Self::Distance => point(0).distance(point(1)),
            Self::Length => point(0).length(),
            Self::Ramp => ramp(number(0), number(1), number(2)),
            Self::Smooth => {
                let share = ramp(number(0), number(1), number(2));
                share * share * (3.0 - 2.0 * share)
            }
            Self::Logistic => 1.0 / (1.0 + libm::expf(number(2) * (number(1) - number(0)))),
            Self::Bell => {
                let widths = (number(0) - number(1)) / number(2).abs().max(f32::MIN_POSITIVE);
                libm::exp2f(-widths * widths)
            }
            Self::Curve => {
                let input = number(0);
                let ahead = (1..parts.len()).step_by(2).find(|&index| input < number(index));
                match ahead {
                    None => number(parts.len() - 1),
                    Some(1) => number(2),
                    Some(next) => {
                        let (from, to) = (number(next - 1), number(next + 1));
                        from + (to - from) * ramp(input, number(next - 2), number(next))
                    }
                }
            }
            _ => chosen(parts, words).number(words),
        }
    }

    fn point(self, parts: &[Formula], words: &[u32]) -> Vec3 {
        let number = |index: usize| parts[index].number(words);
        let point = |index: usize| parts[index].point(words);
        match self {
            Self::Add => point(0) + point(1),
            Self::Subtract => point(0) - point(1),
            Self::Multiply if parts[0].value_type() == ValueType::Number => number(0) * point(1),
            Self::Multiply => point(0) * number(1),
            Self::Divide => {
                let below = number(1);
                point(0).map(|above| quotient(above, below))
            }
            Self::Negate => -point(0),
            Self::Point => Vec3::new(number(0), number(1), number(2)),
            Self::Direction => (point(1) - point(0)).normalize_or_zero(),
            _ => chosen(parts, words).point(words),
        }
    }
}

/// Keys that change together: every formula sees the blackboard as it was before any of them.
#[derive(Clone, Debug, Default)]
pub(super) struct Assignments(pub Vec<(Slot, Formula)>);

impl Assignments {
    /// `values` is working space.
    pub fn apply(&self, words: &mut [u32], values: &mut Vec<Value>) {
        values.clear();
        values.extend(self.0.iter().map(|(_, formula)| formula.value(words)));
        self.0.iter().zip(values).for_each(|((slot, _), value)| value.write(words, *slot));
    }

    /// The words that it writes.
    pub fn writes(&self) -> impl Iterator<Item = Slot> {
        self.0.iter().flat_map(|(slot, formula)| *slot..slot + formula.value_type().size())
    }
}
