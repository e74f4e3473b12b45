//! The blackboard's declarations, and assignments to its keys.

use super::cursor::{Cursor, Object};
use super::formulas::{RESERVED, is_name_part};
use super::grammar::{CONDITION_TYPE, LIST};
use super::json::{Data, quoted};
use super::{Compiler, unknown_key};
use crate::decision::ValueType;
use crate::decision::blackboard::BUILT_IN_KEYS;
use crate::decision::collections::{DEFAULT_CAPACITY, Item, ListType, text_item};
use crate::decision::formula::{Assignments, Formula, Operation};
use crate::decision::program::{
    KeySlot, LONGEST_NAME, MAX_BLACKBOARD_SIZE, MOST_KEYS, MOST_ROUTE_POINTS,
};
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
        let name = name.to_owned();
        self.program.keys.push(KeySlot { name, value_type, slot, list: None, is_condition: false });
        slot
    }

    fn declare_list(&mut self, name: &str, declaration: &Cursor) -> Result<()> {
        let object = declaration.object("list", &[LIST])?;
        let is_named = |own: &ValueType| Some(own.name()) == object.text("list");
        let item = ValueType::ITEMS.into_iter().find(is_named).unwrap_or(ValueType::Number);
        let capacity = object.number("capacity").map_or(DEFAULT_CAPACITY, |own| own as u32);
        let list = ListType { item, capacity };
        if self.program.words.len() + list.size() > MAX_BLACKBOARD_SIZE {
            let kilobytes = MAX_BLACKBOARD_SIZE / 256;
            let cause = format_args!("a blackboard may take {kilobytes} KB; lower a \"capacity\"");
            return Err(declaration.past_limit(cause));
        }
        let (name, slot) = (name.to_owned(), self.reserve(list.size()));
        for first in object.items("items") {
            if !list.push(&mut self.program.words[slot..], &first_item(&first, item)?) {
                return Err(first.fault(format_args!("the list has room for {capacity} items")));
            }
        }
        let (value_type, list) = (ValueType::List, Some(list));
        self.program.keys.push(KeySlot { name, value_type, slot, list, is_condition: false });
        Ok(())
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
                Data::Text(text) if text.starts_with('\'') => {
                    let item = first_item(&first, ValueType::Text)?;
                    let slot = self.add_key(name, ValueType::Text);
                    self.program.words[slot..].copy_from_slice(&item);
                }
                Data::Text(_) => {
                    let names = ValueType::NAMED.iter().map(|own| own.name());
                    let index = first.one_of("type", names.chain([CONDITION_TYPE]))?;
                    let value_type = ValueType::NAMED.get(index).copied();
                    self.add_key(name, value_type.unwrap_or(ValueType::Bool));
                    if let Some(key) = self.program.keys.last_mut() {
                        key.is_condition = value_type.is_none();
                    }
                }
                Data::Object(_) => self.declare_list(name, &first)?,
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
            let formula = match (key.list, &value.json.value) {
                (Some(list), Data::List(items)) if items.len() > list.capacity as usize => {
                    let capacity = list.capacity;
                    return Err(value.fault(format_args!("the list has room for {capacity} items")));
                }
                (Some(list), Data::List(_)) => {
                    let items = value.items()?.map(|item| item.formula(&[list.item], keys));
                    let parts = [Ok(Formula::List(key.slot, list))].into_iter().chain(items);
                    Formula::Apply(Operation::Fill, ValueType::List, parts.collect::<Result<_>>()?)
                }
                _ => value.formula(&[key.value_type], keys)?,
            };
            if formula.list_type() != key.list {
                return Err(
                    value.fault("this list has other items or another capacity than the key")
                );
            }
            assignments.0.push((key.slot, formula));
            if let Ok(mut items) = value.items() {
                items.try_for_each(|item| self.spend(&item))?;
            }
        }
        Ok(assignments)
    }
}

/// A first value. A text may be in single quotes, as in formulas, or bare.
fn first_item(first: &Cursor, value_type: ValueType) -> Result<Item> {
    if value_type != ValueType::Text {
        return Ok(first.formula(&[value_type], &[])?.item(&[]));
    }
    let text = first.text()?;
    let bare = text.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).unwrap_or(text);
    text_item("this text", bare).map_err(|error| first.fault(error))
}
