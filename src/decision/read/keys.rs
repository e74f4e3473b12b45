//! The blackboard's declarations, and assignments to its keys.

use super::cursor::{Cursor, Object};
use super::formulas::{RESERVED, is_name_part};
use super::json::{Data, quoted};
use super::{Compiler, unknown_key};
use crate::decision::ValueType;
use crate::decision::blackboard::BUILT_IN_KEYS;
use crate::decision::formula::Assignments;
use crate::decision::program::{KeySlot, LONGEST_NAME, MOST_KEYS, MOST_ROUTE_POINTS};
use crate::decision::words::Slot;
use crate::error::Result;

/// Why no key may be declared with this name.
fn objection(name: &str) -> Option<String> {
    let group = |name: &str| name.split_once('.').map(|(group, _)| group.to_owned());
    let is_word = name.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && name.chars().all(is_name_part);
    if !is_word || name.len() > LONGEST_NAME {
        Some(format!(
            "it must start with a letter, and have up to {LONGEST_NAME} bytes of letters, digits, _ and ."
        ))
    } else if RESERVED.contains(&name) {
        Some("it is a word of formulas".into())
    } else {
        let own = group(name)?;
        let is_taken = BUILT_IN_KEYS.iter().any(|key| group(key.0).as_ref() == Some(&own));
        is_taken.then(|| format!("keys that start with \"{own}.\" are built in"))
    }
}

impl Compiler<'_> {
    pub(super) fn add_key(&mut self, name: &str, value_type: ValueType) -> Slot {
        let slot = match value_type {
            ValueType::Route => {
                self.program.routes.push([].into());
                self.program.routes.len() - 1
            }
            _ => self.reserve(value_type.size()),
        };
        self.program.keys.push(KeySlot { name: name.to_owned(), value_type, slot });
        slot
    }

    pub(super) fn declare_keys(&mut self, keys: &Cursor) -> Result<()> {
        if keys.members()?.len() > MOST_KEYS {
            return Err(keys.past_limit(format_args!("a blackboard may have {MOST_KEYS} keys")));
        }
        for member in keys.members()? {
            let (name, first) = (&*member.key, keys.enter(member));
            if let Some(cause) = objection(name) {
                let cause = format_args!("{} cannot be a key: {cause}", quoted(name));
                return Err(keys.key_fault(member, cause));
            }
            match &first.json.value {
                Data::Text(text)
                    if text.trim().parse::<f32>().is_ok()
                        || ["true", "false"].contains(&&**text) =>
                {
                    return Err(first.fault("write a first value without quotes"));
                }
                Data::Text(_) => {
                    let index =
                        first.one_of("type", ValueType::ALL.iter().map(|own| own.name()))?;
                    self.add_key(name, ValueType::ALL[index]);
                }
                Data::List(items)
                    if items.first().is_none_or(|own| matches!(own.value, Data::List(_))) =>
                {
                    if items.len() > MOST_ROUTE_POINTS {
                        return Err(first.past_limit(format_args!(
                            "a route may have {MOST_ROUTE_POINTS} points"
                        )));
                    }
                    let slot = self.add_key(name, ValueType::Route);
                    self.program.routes[slot] =
                        first.items()?.map(|own| own.point()).collect::<Result<_>>()?;
                }
                _ => {
                    let value = first.fixed_value()?;
                    let value = value
                        .ok_or_else(|| first.expected("a first value or the name of a type"))?;
                    let slot = self.add_key(name, value.value_type());
                    value.write(&mut self.program.words, slot);
                }
            }
        }
        Ok(())
    }

    pub(super) fn assignments(&mut self, object: &Object, name: &str) -> Result<Assignments> {
        let mut assignments = Assignments::default();
        let Some((cursor, _)) = object.field(name) else { return Ok(assignments) };
        for member in cursor.members()? {
            let value = cursor.enter(member);
            self.spend(&value)?;
            let keys = &self.program.keys;
            let Some(key) = keys.iter().find(|key| key.name == member.key) else {
                return Err(cursor.key_fault(member, unknown_key(&member.key, keys)));
            };
            if key.value_type == ValueType::Route {
                return Err(cursor.key_fault(member, "only the game can set a route"));
            }
            assignments.0.push((key.slot, value.formula(&[key.value_type], keys)?));
        }
        Ok(assignments)
    }
}
