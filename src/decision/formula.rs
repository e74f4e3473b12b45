//! Formulas over the blackboard. Their types were checked when they were read.

use glam::Vec3;

use super::Value;
use super::blackboard::ValueType;
use super::collections::{Item, ListType, TEXT_SIZE, value_item};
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
    SameText,
    OtherText,
    Count,
    Contains,
    Item,
    Append,
    Remove,
    /// A list of the type of its first part, with the other parts as its items.
    Fill,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Formula {
    Constant(Value),
    Key(Slot, ValueType),
    /// A fixed text.
    Text(Box<Item>),
    /// A key that is a list.
    List(Slot, ListType),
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
            Self::Text(_) => ValueType::Text,
            Self::List(..) => ValueType::List,
        }
    }

    /// `None` unless it gives a list.
    pub fn list_type(&self) -> Option<ListType> {
        match self {
            Self::List(_, list) => Some(*list),
            Self::Apply(_, ValueType::List, parts) => parts[0].list_type(),
            _ => None,
        }
    }

    /// The words that its result takes.
    #[inline]
    fn size(&self) -> usize {
        match self.value_type() {
            ValueType::List => self.list_type().map_or(0, ListType::size),
            value_type => value_type.size(),
        }
    }

    #[inline]
    pub fn truth(&self, words: &[u32]) -> bool {
        match self {
            Self::Key(slot, _) => words[*slot] != 0,
            Self::Constant(value) => *value == Value::Bool(true),
            Self::Apply(operation, _, parts) => operation.truth(parts, words),
            Self::Text(_) | Self::List(..) => false,
        }
    }

    #[inline]
    pub fn number(&self, words: &[u32]) -> f32 {
        match self {
            Self::Key(slot, _) => words.number(*slot),
            Self::Constant(Value::Number(number)) => *number,
            Self::Constant(_) | Self::Text(_) | Self::List(..) => 0.0,
            Self::Apply(operation, _, parts) => held(operation.number(parts, words)),
        }
    }

    #[inline]
    pub fn point(&self, words: &[u32]) -> Vec3 {
        match self {
            Self::Key(slot, _) => words.point(*slot),
            Self::Constant(Value::Point(point)) => *point,
            Self::Constant(_) | Self::Text(_) | Self::List(..) => Vec3::ZERO,
            Self::Apply(operation, _, parts) => operation.point(parts, words).map(held),
        }
    }

    pub fn id(&self, words: &[u32]) -> u64 {
        match self {
            Self::Key(slot, _) => words.wide(*slot),
            Self::Constant(Value::Id(id)) => *id,
            Self::Constant(_) | Self::Text(_) | Self::List(..) => 0,
            Self::Apply(Operation::Item, _, parts) => indexed(parts, words).wide(0),
            Self::Apply(_, _, parts) => chosen(parts, words).id(words),
        }
    }

    fn text<'a>(&'a self, words: &'a [u32]) -> &'a [u32] {
        match self {
            Self::Key(slot, _) => &words[*slot..slot + TEXT_SIZE],
            Self::Text(text) => &**text,
            Self::Constant(_) | Self::List(..) => &NO_ITEM,
            Self::Apply(Operation::Item, _, parts) => indexed(parts, words),
            Self::Apply(_, _, parts) => chosen(parts, words).text(words),
        }
    }

    /// Its result as a list would hold it.
    #[inline(never)]
    pub fn item(&self, words: &[u32]) -> Item {
        match self.value_type() {
            ValueType::Text => self.text(words).try_into().unwrap_or(NO_ITEM),
            _ => value_item(self.value(words)),
        }
    }

    /// The items of a key that is a list.
    fn items<'a>(&self, words: &'a [u32]) -> std::slice::ChunksExact<'a, u32> {
        match self {
            Self::List(slot, list) => list.items(&words[*slot..]),
            _ => words[..0].chunks_exact(1),
        }
    }

    /// Writes the list that it gives over zeros. It returns false if that would be too long.
    fn write_list(&self, words: &[u32], result: &mut [u32]) -> bool {
        match (self, self.list_type()) {
            (Self::List(slot, list), _) => {
                result.copy_from_slice(&words[*slot..slot + list.size()])
            }
            (Self::Apply(operation, _, parts), Some(list)) => {
                if *operation != Operation::Fill && !parts[0].write_list(words, result) {
                    return false;
                }
                if *operation != Operation::Remove {
                    return parts[1..].iter().all(|part| list.push(result, &part.item(words)));
                }
                list.remove(result, &parts[1].item(words));
            }
            _ => {}
        }
        true
    }

    /// Adds the words of its result to `staged`. It returns false for a list that is too long.
    #[inline]
    fn stage(&self, words: &[u32], staged: &mut Vec<u32>) -> bool {
        match self.value_type() {
            ValueType::Bool => staged.push(self.truth(words).into()),
            ValueType::Number => staged.push((self.number(words) + 0.0).to_bits()),
            ValueType::List => {
                let start = staged.len();
                staged.resize(start + self.size(), 0);
                return self.write_list(words, &mut staged[start..]);
            }
            value_type => staged.extend_from_slice(&self.item(words)[..value_type.size()]),
        }
        true
    }

    /// Its result, which must be no text or list.
    pub fn value(&self, words: &[u32]) -> Value {
        match self.value_type() {
            ValueType::Bool => self.truth(words).into(),
            ValueType::Number => self.number(words).into(),
            ValueType::Point => self.point(words).into(),
            _ => self.id(words).into(),
        }
    }

    /// Adds the words that it reads.
    pub fn list_reads(&self, slots: &mut Vec<Slot>) {
        match self {
            Self::Constant(_) | Self::Text(_) => {}
            Self::Key(slot, _) | Self::List(slot, _) => slots.extend(*slot..slot + self.size()),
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

static NO_ITEM: Item = [0; TEXT_SIZE];

/// The words of `item(list, index)`, which are zeros beyond the ends of the list.
#[inline(never)]
fn indexed<'a>(parts: &[Formula], words: &'a [u32]) -> &'a [u32] {
    let index = parts[1].number(words);
    parts[0].items(words).nth(index as usize).filter(|_| index >= 0.0).unwrap_or(&NO_ITEM)
}

#[inline(never)]
fn contains(parts: &[Formula], words: &[u32]) -> bool {
    let wanted = parts[1].item(words);
    parts[0].items(words).any(|item| wanted.starts_with(item))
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
            Self::SameText => parts[0].text(words) == parts[1].text(words),
            Self::OtherText => parts[0].text(words) != parts[1].text(words),
            Self::Contains => contains(parts, words),
            Self::Item => indexed(parts, words)[0] != 0,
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
            Self::Count => parts[0].items(words).len() as f32,
            Self::Item => indexed(parts, words).number(0),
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
            Self::Item => indexed(parts, words).point(0),
            _ => chosen(parts, words).point(words),
        }
    }
}

/// Keys that change together: every formula sees the blackboard as it was before any of them.
#[derive(Clone, Debug, Default)]
pub(super) struct Assignments(pub Vec<(Slot, Formula)>);

impl Assignments {
    /// If a list would grow too long, it changes nothing and returns false. `staged` is working
    /// space.
    pub fn apply(&self, words: &mut [u32], staged: &mut Vec<u32>) -> bool {
        staged.clear();
        if !self.0.iter().all(|(_, formula)| formula.stage(words, staged)) {
            return false;
        }
        let mut next = 0;
        for (slot, formula) in &self.0 {
            match formula.size() {
                1 => words[*slot] = staged[next],
                size => words[*slot..slot + size].copy_from_slice(&staged[next..next + size]),
            }
            next += formula.size();
        }
        true
    }

    /// The words that it writes.
    pub fn writes(&self) -> impl Iterator<Item = Slot> {
        self.0.iter().flat_map(|(slot, formula)| *slot..slot + formula.size())
    }
}
