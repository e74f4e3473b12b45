//! Texts and lists on the blackboard. Both lie among a brain's words at a fixed size, with zeros
//! in the room that they do not use. So planners, saves and hashes treat them like any other key,
//! and a tick that changes one allocates nothing.

use super::program::{KeySlot, LONGEST_NAME};
use super::{Brain, KeyName, Value, ValueType};
use crate::error::{Result, refuse};

/// Words of a text: its bytes, and at least one zero.
pub(super) const TEXT_SIZE: usize = (LONGEST_NAME + 1) / 4;
/// Items that a list has room for, unless its declaration says otherwise.
pub(super) const DEFAULT_CAPACITY: u32 = 32;
pub(super) const MAX_CAPACITY: u32 = 1024;

/// The words of a value that a list can hold, followed by zeros.
pub(super) type Item = [u32; TEXT_SIZE];

/// What a list holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ListType {
    /// The type of its items.
    pub item: ValueType,
    /// The most items that it may have.
    pub capacity: u32,
}

impl ListType {
    /// A word for the count, and then the items.
    pub(super) fn size(self) -> usize {
        1 + self.capacity as usize * self.item.size()
    }

    /// The items of the list that `words` starts with.
    pub(super) fn items(self, words: &[u32]) -> std::slice::ChunksExact<'_, u32> {
        let count = words[0].min(self.capacity) as usize;
        words[1..1 + count * self.item.size()].chunks_exact(self.item.size())
    }

    /// Adds an item, or returns false if the list is full.
    pub(super) fn push(self, words: &mut [u32], item: &[u32]) -> bool {
        let (count, size) = (words[0], self.item.size());
        if count < self.capacity {
            words[1 + count as usize * size..][..size].copy_from_slice(&item[..size]);
            words[0] += 1;
        }
        count < self.capacity
    }

    /// Removes the first item that equals `item`, if there is one.
    pub(super) fn remove(self, words: &mut [u32], item: &[u32]) {
        let size = self.item.size();
        if let Some(index) = self.items(words).position(|own| own == &item[..size]) {
            let rest = &mut words[1 + index * size..self.size()];
            rest[..size].fill(0);
            rest.rotate_left(size);
            words[0] -= 1;
        }
    }
}

/// `name` is what the text is called in a refusal.
pub(super) fn text_item(name: &str, text: &str) -> Result<Item> {
    if text.len() > LONGEST_NAME {
        let length = text.len();
        refuse!(LimitExceeded, "{name} has {length} bytes; a text may have {LONGEST_NAME}");
    }
    if text.contains('\0') {
        refuse!(InvalidArgument, "{name} has a zero byte in it");
    }
    let mut bytes = text.bytes();
    Ok(std::array::from_fn(|_| u32::from_le_bytes([(); 4].map(|()| bytes.next().unwrap_or(0)))))
}

pub(super) fn value_item(value: Value) -> Item {
    let mut item = Item::default();
    value.write(&mut item, 0);
    item
}

fn text_of(words: &[u32]) -> String {
    let bytes = words[..TEXT_SIZE].iter().flat_map(|word| word.to_le_bytes());
    String::from_utf8_lossy(&bytes.take_while(|&byte| byte != 0).collect::<Vec<_>>()).into_owned()
}

/// Refuses words that no call could have left for a value that is not a list or a route.
fn check_item(name: &str, value_type: ValueType, words: &[u32]) -> Result<()> {
    match Value::read(words, 0, value_type) {
        Some(value) => value.check(name),
        None if text_item(name, &text_of(words))? == words[..TEXT_SIZE] => Ok(()),
        None => refuse!(InvalidData, "the text in \"{name}\" is damaged"),
    }
}

impl KeySlot {
    /// Where its value lies among the words. That of a route is empty.
    pub fn range(&self) -> std::ops::Range<usize> {
        match (self.value_type, self.list) {
            (ValueType::Route, _) => 0..0,
            (_, Some(list)) => self.slot..self.slot + list.size(),
            (value_type, None) => self.slot..self.slot + value_type.size(),
        }
    }

    /// Refuses a stored value that no call could have set.
    pub fn check(&self, words: &[u32]) -> Result<()> {
        let own = &words[self.range()];
        match self.list {
            _ if self.value_type == ValueType::Route => Ok(()),
            None => check_item(&self.name, self.value_type, own),
            Some(list) if own[0] > list.capacity => {
                refuse!(InvalidData, "the list in \"{}\" is longer than its capacity", self.name)
            }
            Some(list) => {
                list.items(own).try_for_each(|item| check_item(&self.name, list.item, item))
            }
        }
    }

    fn list_of(&self, is_text: bool) -> Result<ListType> {
        self.check_type(ValueType::List)?;
        match self.list {
            Some(list) if (list.item == ValueType::Text) == is_text => Ok(list),
            _ if is_text => refuse!(InvalidArgument, "\"{}\" is no list of texts", self.name),
            _ => refuse!(InvalidArgument, "\"{}\" is a list of texts; use it as one", self.name),
        }
    }
}

impl Brain {
    /// The value of a text.
    pub fn text(&self, key: impl KeyName) -> Result<String> {
        let key = self.definition.slot(key)?;
        key.check_type(ValueType::Text).map(|()| text_of(&self.memory.words[key.range()]))
    }

    /// Gives a text up to 63 bytes.
    pub fn set_text(&mut self, key: impl KeyName, text: &str) -> Result<()> {
        let key = self.definition.slot(key)?;
        key.check_type(ValueType::Text)?;
        let item = text_item(&format!("the value for \"{}\"", key.name), text)?;
        self.memory.words[key.range()].copy_from_slice(&item);
        Ok(())
    }

    /// The items of a list of anything but texts.
    pub fn list(&self, key: impl KeyName) -> Result<Vec<Value>> {
        let key = self.definition.slot(key)?;
        let list = key.list_of(false)?;
        let items = list.items(&self.memory.words[key.range()]);
        Ok(items.filter_map(|item| Value::read(item, 0, list.item)).collect())
    }

    /// Gives such a list items of its own type, up to its capacity.
    pub fn set_list(&mut self, key: impl KeyName, values: &[Value]) -> Result<()> {
        self.set_items(key, false, values, |name, list, &value| {
            if value.value_type() != list.item {
                let [own, wanted] = [value.value_type(), list.item].map(ValueType::with_article);
                refuse!(InvalidArgument, "{name} is {own}, not {wanted}");
            }
            value.check(name).map(|()| value_item(value))
        })
    }

    /// The items of a list of texts.
    pub fn text_list(&self, key: impl KeyName) -> Result<Vec<String>> {
        let key = self.definition.slot(key)?;
        Ok(key.list_of(true)?.items(&self.memory.words[key.range()]).map(text_of).collect())
    }

    /// Gives a list of texts its items, up to its capacity.
    pub fn set_text_list(&mut self, key: impl KeyName, texts: &[impl AsRef<str>]) -> Result<()> {
        self.set_items(key, true, texts, |name, _, text| text_item(name, text.as_ref()))
    }

    fn set_items<T>(
        &mut self,
        key: impl KeyName,
        is_text: bool,
        items: &[T],
        encode: impl Fn(&str, ListType, &T) -> Result<Item>,
    ) -> Result<()> {
        let key = self.definition.slot(key)?;
        let (list, name) = (key.list_of(is_text)?, &key.name);
        let mut words = vec![0; list.size()];
        for (index, item) in items.iter().enumerate() {
            if !list.push(&mut words, &encode(&format!("{name}[{index}]"), list, item)?) {
                let (count, capacity) = (items.len(), list.capacity);
                refuse!(
                    LimitExceeded,
                    "\"{name}\" is given {count} items, and has room for {capacity}; raise its \"capacity\""
                );
            }
        }
        self.memory.words[key.range()].copy_from_slice(&words);
        Ok(())
    }
}
