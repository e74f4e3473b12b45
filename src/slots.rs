//! Storage whose keys go stale when their item is removed.

use crate::error::{Result, refuse};
use crate::stored::{Reader, Stored, Writer, require, stored};

/// Bits of a [`Key`] that hold its slot, and its generation.
pub(crate) const SLOT_BITS: u32 = 22;
pub(crate) const GENERATION_BITS: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key {
    pub slot: u32,
    pub generation: u32,
}

pub(crate) struct Slots<T> {
    items: Vec<Option<T>>,
    generations: Vec<u32>,
    free: Vec<u32>,
    count: usize,
    /// What an item is called in messages.
    noun: &'static str,
}

impl<T> Slots<T> {
    pub fn new(noun: &'static str) -> Self {
        Self { items: Vec::new(), generations: Vec::new(), free: Vec::new(), count: 0, noun }
    }

    pub fn set_noun(&mut self, noun: &'static str) {
        self.noun = noun;
    }

    /// Other items under the same keys.
    pub fn map<U>(&self, mut convert: impl FnMut(&T) -> U) -> Slots<U> {
        Slots {
            items: self.items.iter().map(|item| item.as_ref().map(&mut convert)).collect(),
            generations: self.generations.clone(),
            free: self.free.clone(),
            count: self.count,
            noun: self.noun,
        }
    }

    pub fn len(&self) -> usize {
        self.count
    }

    /// Fails if `extra` more items would not fit.
    pub fn check_room(&self, extra: usize) -> Result<()> {
        if (self.items.len() - self.free.len()).saturating_add(extra) > 1 << SLOT_BITS {
            refuse!(
                LimitExceeded,
                "there is no room for another {}; the limit is {}",
                self.noun,
                1 << SLOT_BITS
            );
        }
        Ok(())
    }

    pub fn insert(&mut self, item: T) -> Result<Key> {
        self.check_room(1)?;
        let slot = self.free.pop().unwrap_or_else(|| {
            self.items.push(None);
            self.generations.push(0);
            self.items.len() as u32 - 1
        });
        self.items[slot as usize] = Some(item);
        self.count += 1;
        Ok(self.key(slot))
    }

    pub fn remove(&mut self, key: Key) -> Result<T> {
        self.get(key)?;
        let slot = key.slot as usize;
        self.generations[slot] += 1;
        // A slot that has used every generation is retired, so no key ever comes back to life.
        if self.generations[slot] < 1 << GENERATION_BITS {
            self.free.push(key.slot);
        }
        self.count -= 1;
        self.items[slot].take().ok_or_else(|| stale(self.noun, key))
    }

    pub fn find(&self, key: Key) -> Option<&T> {
        self.items
            .get(key.slot as usize)?
            .as_ref()
            .filter(|_| self.generations[key.slot as usize] == key.generation)
    }

    pub fn get(&self, key: Key) -> Result<&T> {
        self.find(key).ok_or_else(|| stale(self.noun, key))
    }

    pub fn get_mut(&mut self, key: Key) -> Result<&mut T> {
        self.get(key)?;
        self.items[key.slot as usize].as_mut().ok_or_else(|| stale(self.noun, key))
    }

    /// One more than the highest slot that has been used.
    pub fn slot_count(&self) -> u32 {
        self.items.len() as u32
    }

    /// The key of the item now in `slot`.
    pub fn key(&self, slot: u32) -> Key {
        Key { slot, generation: self.generations[slot as usize] }
    }

    pub fn in_slot(&self, slot: u32) -> Option<(Key, &T)> {
        self.items.get(slot as usize)?.as_ref().map(|item| (self.key(slot), item))
    }

    /// In order of slot.
    pub fn iter(&self) -> impl Iterator<Item = (Key, &T)> + Clone {
        (0..).zip(&self.items).filter_map(|(slot, item)| Some((self.key(slot), item.as_ref()?)))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Key, &mut T)> {
        let slots = (0..).zip(self.items.iter_mut().zip(&self.generations));
        slots.filter_map(|(slot, (item, &generation))| {
            Some((Key { slot, generation }, item.as_mut()?))
        })
    }

    /// Every slot, for sharing out among threads.
    pub fn slots_mut(&mut self) -> &mut [Option<T>] {
        &mut self.items
    }
}

fn stale(noun: &str, key: Key) -> crate::Error {
    let message = format!(
        "the {noun} (slot {}, generation {}) is stale: it was removed or never existed",
        key.slot, key.generation
    );
    crate::Error::new(crate::ErrorKind::InvalidHandle, message)
}

stored! { struct Key { 1 slot, 2 generation } }

impl<T: Stored> Stored for Slots<T> {
    fn write(&self, writer: &mut Writer) {
        let Self { items, generations, free, count: _, noun: _ } = self;
        writer.count(items.len());
        for (generation, item) in generations.iter().zip(items) {
            generation.write(writer);
            item.write(writer);
        }
        free.write(writer);
    }

    /// Its owner must then call [`Slots::set_noun`].
    fn read(reader: &mut Reader) -> Result<Self> {
        let (generations, items): (Vec<u32>, Vec<Option<T>>) =
            reader.list::<(u32, Option<T>)>()?.into_iter().unzip();
        let free: Vec<u32> = reader.list()?;
        let is_open =
            |slot: usize| items[slot].is_none() && generations[slot] < 1 << GENERATION_BITS;
        let mut sorted = free.clone();
        sorted.sort_unstable();
        let is_sound = items.len() <= 1 << SLOT_BITS
            && (0..items.len())
                .filter(|&slot| is_open(slot))
                .eq(sorted.iter().map(|&slot| slot as usize))
            && items
                .iter()
                .zip(&generations)
                .all(|(item, &own)| item.is_none() || own < 1 << GENERATION_BITS);
        require(is_sound, "a table does not match its free slots")?;
        Ok(Self { count: items.iter().flatten().count(), items, generations, free, noun: "item" })
    }
}

impl<T: Clone> Clone for Slots<T> {
    fn clone(&self) -> Self {
        self.map(T::clone)
    }

    fn clone_from(&mut self, source: &Self) {
        let Self { items, generations, free, count, noun } = self;
        items.clone_from(&source.items);
        generations.clone_from(&source.generations);
        free.clone_from(&source.free);
        (*count, *noun) = (source.count, source.noun);
    }
}
