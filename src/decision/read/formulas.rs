//! Reads the text of a formula, and checks its types.

use super::json::quoted;
use super::{spelling, unknown_key};
use crate::decision::Value;
use crate::decision::ValueType::{self, Bool, Id, List, Number, Point, Route, Text};
use crate::decision::collections::text_item;
use crate::decision::formula::{Formula, Operation};
use crate::decision::program::KeySlot;
use crate::error::LARGEST_VALUE;

/// Names, numbers and signs in one formula. It bounds the depth of its evaluation.
const MOST_TOKENS: usize = 256;
const DEEPEST_BRACKETS: usize = 16;

/// Words that no key may be called.
pub(super) const RESERVED: [&str; 7] = ["and", "or", "not", "true", "false", "none", "forever"];

/// From the loosest to the tightest. `not` comes between the second and the third.
const OPERATORS: [&[(&str, Operation)]; 5] = [
    &[("or", Operation::Or)],
    &[("and", Operation::And)],
    &[
        ("==", Operation::Equal),
        ("!=", Operation::Unequal),
        ("<", Operation::Less),
        ("<=", Operation::AtMost),
        (">", Operation::Greater),
        (">=", Operation::AtLeast),
    ],
    &[("+", Operation::Add), ("-", Operation::Subtract)],
    &[("*", Operation::Multiply), ("/", Operation::Divide)],
];
const COMPARISONS: usize = 2;

/// With what each takes, for messages.
pub(super) const FUNCTIONS: [(&str, Operation, &str); 21] = [
    ("if", Operation::If, "a bool and two values of one type"),
    ("min", Operation::Min, "two numbers"),
    ("max", Operation::Max, "two numbers"),
    ("clamp", Operation::Clamp, "three numbers"),
    ("abs", Operation::Abs, "a number"),
    ("floor", Operation::Floor, "a number"),
    ("power", Operation::Power, "two numbers"),
    ("point", Operation::Point, "three numbers"),
    ("distance", Operation::Distance, "two points"),
    ("length", Operation::Length, "a point"),
    ("direction", Operation::Direction, "two points"),
    ("ramp", Operation::Ramp, "three numbers"),
    ("smooth", Operation::Smooth, "three numbers"),
    ("logistic", Operation::Logistic, "three numbers"),
    ("bell", Operation::Bell, "three numbers"),
    ("curve", Operation::Curve, "a number and two or more pairs of numbers, with rising inputs"),
    ("count", Operation::Count, "a key that is a list"),
    ("contains", Operation::Contains, "a key that is a list, and an item"),
    ("item", Operation::Item, "a key that is a list, and a number"),
    ("append", Operation::Append, "a list and an item"),
    ("remove", Operation::Remove, "a list and an item"),
];

pub(super) fn function_named(name: &str) -> Option<Operation> {
    FUNCTIONS.iter().find(|function| function.0 == name).map(|function| function.1)
}

/// Only a key can be looked into, as a list that is worked out lies nowhere.
fn list_result_type(operation: Operation, parts: &[Formula]) -> Option<ValueType> {
    let (item, is_key) = (parts.first()?.list_type()?.item, matches!(parts[0], Formula::List(..)));
    let second = parts.get(1).map(Formula::value_type).filter(|_| parts.len() == 2);
    match operation {
        Operation::Count if is_key && parts.len() == 1 => Some(Number),
        Operation::Contains if is_key && second == Some(item) => Some(Bool),
        Operation::Item if is_key && second == Some(Number) => Some(item),
        Operation::Append | Operation::Remove if second == Some(item) => Some(List),
        _ => None,
    }
}

fn result_type(operation: Operation, parts: &[Formula]) -> Option<ValueType> {
    use Operation::*;
    let types: Vec<ValueType> = parts.iter().map(Formula::value_type).collect();
    if types.contains(&List) {
        return list_result_type(operation, parts);
    }
    Some(match (operation, &types[..]) {
        (Not, [Bool]) | (And | Or, [Bool, Bool]) => Bool,
        (Equal | Unequal, [first, second]) if first == second => Bool,
        (Less | AtMost | Greater | AtLeast, [Number, Number]) => Bool,
        (If, [Bool, first, second]) if first == second => *first,
        (Negate | Abs | Floor, [Number])
        | (Add | Subtract | Multiply | Divide | Min | Max | Power, [Number, Number])
        | (Clamp | Ramp | Smooth | Logistic | Bell, [Number, Number, Number])
        | (Length, [ValueType::Point])
        | (Distance, [ValueType::Point, ValueType::Point]) => Number,
        (Negate, [ValueType::Point])
        | (Add | Subtract | Direction, [ValueType::Point, ValueType::Point])
        | (Multiply | Divide, [ValueType::Point, Number])
        | (Multiply, [Number, ValueType::Point])
        | (Point, [Number, Number, Number]) => ValueType::Point,
        (Curve, [_, _, _, _, _, ..]) if is_curve(parts) => Number,
        _ => return None,
    })
}

fn is_curve(parts: &[Formula]) -> bool {
    let fixed_inputs = parts.iter().skip(1).step_by(2).filter_map(|part| match part {
        Formula::Constant(Value::Number(input)) => Some(input),
        _ => None,
    });
    parts.len() % 2 == 1
        && parts.iter().all(|part| part.value_type() == Number)
        && fixed_inputs.is_sorted()
}

/// The cause of a refusal.
type Parsed<T = Formula> = Result<T, String>;

pub(super) fn parse(text: &str, keys: &[KeySlot]) -> Parsed {
    let mut parser = Parser { tokens: &tokens(text)?, keys, depth: 0 };
    let formula = parser.binary(0)?;
    if parser.tokens.is_empty() { Ok(formula) } else { Err(parser.expected("an operator")) }
}

pub(super) fn is_name_part(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == '.'
}

/// The words of a formula, among which are the keys that it reads.
pub(in crate::decision) fn names_in(text: &str) -> Vec<&str> {
    tokens(text).unwrap_or_default()
}

pub(super) fn tokens(text: &str) -> Parsed<Vec<&str>> {
    let (mut rest, mut tokens) = (text.trim_start(), Vec::new());
    while let Some(first) = rest.chars().next() {
        let word = |text: &str| text.find(|next| !is_name_part(next)).unwrap_or(text.len());
        let mut length = word(rest);
        let has_exponent = first.is_ascii_digit() && rest[..length].ends_with(['e', 'E']);
        if first == '\'' {
            length = 2 + rest[1..].find('\'').ok_or("a text has no closing '")?;
        } else if has_exponent && rest[length..].starts_with(['+', '-']) {
            length += 1 + word(&rest[length + 1..]);
        } else if length == 0 {
            let is_pair = ["==", "!=", "<=", ">="].iter().any(|pair| rest.starts_with(pair));
            length = if is_pair { 2 } else { first.len_utf8() };
        }
        tokens.push(&rest[..length]);
        rest = rest[length..].trim_start();
        if tokens.len() > MOST_TOKENS {
            return Err(format!("a formula may have {MOST_TOKENS} names, numbers and signs"));
        }
    }
    Ok(tokens)
}

struct Parser<'a> {
    tokens: &'a [&'a str],
    keys: &'a [KeySlot],
    depth: usize,
}

/// Works out at once what does not depend on the blackboard.
fn apply(name: &str, operation: Operation, parts: Vec<Formula>) -> Parsed {
    let Some(result) = result_type(operation, &parts) else {
        let given: Vec<String> = parts.iter().map(|own| own.value_type().with_article()).collect();
        let given = if given.is_empty() { "nothing".into() } else { given.join(" and ") };
        return Err(match FUNCTIONS.iter().find(|function| function.0 == name) {
            Some((_, _, wanted)) => format!("{name}() takes {wanted}, but is given {given}"),
            None => format!("\"{name}\" cannot take {given}"),
        });
    };
    let operation = match (operation, parts[0].value_type()) {
        (Operation::Equal, Text) => Operation::SameText,
        (Operation::Unequal, Text) => Operation::OtherText,
        _ => operation,
    };
    let is_fixed = parts.iter().all(|part| matches!(part, Formula::Constant(_)));
    let formula = Formula::Apply(operation, result, parts.into());
    Ok(if is_fixed { Formula::Constant(formula.value(&[])) } else { formula })
}

impl Parser<'_> {
    fn accept(&mut self, token: &str) -> bool {
        self.tokens.first() == Some(&token) && self.tokens.split_off_first().is_some()
    }

    fn expected(&self, what: &str) -> String {
        let Some(&found) = self.tokens.first() else {
            return format!("expected {what}, but the formula ends");
        };
        let advice = match found {
            "&" | "AND" => "; write \"and\"",
            "|" | "OR" => "; write \"or\"",
            "!" => "; write \"not\"",
            "=" => "; write \"==\"",
            "," => "; decimals take a point",
            _ => "",
        };
        format!("expected {what}, but found {}{advice}", quoted(found))
    }

    /// Reads any number of `sign`s, and then what they apply to.
    fn prefixed(
        &mut self,
        sign: &str,
        operation: Operation,
        operand: impl FnOnce(&mut Self) -> Parsed,
    ) -> Parsed {
        let count = std::iter::from_fn(|| self.accept(sign).then_some(())).count();
        (0..count).try_fold(operand(self)?, |formula, _| apply(sign, operation, vec![formula]))
    }

    fn operand(&mut self, level: usize) -> Parsed {
        match level + 1 {
            COMPARISONS => self.prefixed("not", Operation::Not, |own| own.binary(COMPARISONS)),
            next if next < OPERATORS.len() => self.binary(next),
            _ => self.prefixed("-", Operation::Negate, Self::atom),
        }
    }

    fn binary(&mut self, level: usize) -> Parsed {
        let mut formula = self.operand(level)?;
        while let Some(&(sign, operation)) = OPERATORS[level].iter().find(|own| self.accept(own.0))
        {
            formula = apply(sign, operation, vec![formula, self.operand(level)?])?;
        }
        Ok(formula)
    }

    /// Formulas between commas, after an opening bracket.
    fn bracketed(&mut self, takes_commas: bool) -> Parsed<Vec<Formula>> {
        if self.depth == DEEPEST_BRACKETS {
            return Err(format!("brackets may be nested {DEEPEST_BRACKETS} deep"));
        }
        self.depth += 1;
        let mut parts = vec![self.binary(0)?];
        while takes_commas && self.accept(",") {
            parts.push(self.binary(0)?);
        }
        self.depth -= 1;
        if self.accept(")") { Ok(parts) } else { Err(self.expected("\")\"")) }
    }

    fn atom(&mut self) -> Parsed {
        if self.accept("(") {
            return Ok(self.bracketed(false)?.remove(0));
        }
        if let Some(text) = self.tokens.first().and_then(|token| token.strip_prefix('\'')) {
            self.tokens = &self.tokens[1..];
            let item = text_item("this text", &text[..text.len() - 1]);
            return item.map(|item| Formula::Text(item.into())).map_err(|error| error.to_string());
        }
        let is_word =
            |word: &&&str| word.starts_with(is_name_part) && !RESERVED[..3].contains(word);
        let Some(&word) = self.tokens.first().filter(is_word) else {
            return Err(self.expected("a value"));
        };
        self.tokens = &self.tokens[1..];
        if self.accept("(") {
            let Some(operation) = function_named(word) else {
                return Err(spelling::unknown("function", word, FUNCTIONS.iter().map(|own| own.0)));
            };
            return apply(word, operation, self.bracketed(true)?);
        }
        let constant = match word {
            "true" => Value::Bool(true),
            "false" => Value::Bool(false),
            "none" => Value::Id(0),
            "forever" => Value::Number(LARGEST_VALUE),
            _ if word.starts_with(|first: char| first.is_ascii_digit() || first == '.') => {
                let number = word.parse().ok().filter(|number| *number <= LARGEST_VALUE);
                let cause = || format!("{} is not a number up to {LARGEST_VALUE}", quoted(word));
                Value::Number(number.ok_or_else(cause)?)
            }
            _ => return self.key(word),
        };
        Ok(Formula::Constant(constant))
    }

    fn key(&self, name: &str) -> Parsed {
        match self.keys.iter().find(|key| key.name == name) {
            Some(&KeySlot { slot, list: Some(list), .. }) => Ok(Formula::List(slot, list)),
            Some(key) if matches!(key.value_type, Bool | Number | Point | Id | Text) => {
                Ok(Formula::Key(key.slot, key.value_type))
            }
            Some(_) => Err(format!("\"{name}\" is a {}, which only a patrol takes", Route.name())),
            None => Err(unknown_key(name, self.keys)),
        }
    }
}
