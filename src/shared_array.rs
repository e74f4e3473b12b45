//! A sparse array whose copies share all that neither has changed.

use std::sync::Arc;

use crate::error::Result;
use crate::stored::{Reader, Stored, Writer};

const NODE_BITS: u32 = 4;
const NODE_SIZE: usize = 1 << NODE_BITS;

/// A radix tree. A clone costs one count, and a change copies one node on each level.
#[derive(Clone)]
pub(crate) struct SharedArray<T> {
    root: Option<Node<T>>,
    /// The bits of an index below those that choose a child of the root.
    shift: u32,
}

/// None is empty.
#[derive(Clone)]
enum Node<T> {
    Leaf(Arc<[Option<T>; NODE_SIZE]>),
    Branch(Arc<[Option<Node<T>>; NODE_SIZE]>),
}

impl<T> Default for SharedArray<T> {
    fn default() -> Self {
        Self { root: None, shift: 0 }
    }
}

fn place(index: u32, shift: u32) -> usize {
    (index >> shift) as usize % NODE_SIZE
}

fn empty<T>() -> [Option<T>; NODE_SIZE] {
    [const { None }; NODE_SIZE]
}

impl<T> SharedArray<T> {
    fn reaches(&self, index: u32) -> bool {
        ((index >> self.shift) as usize) < NODE_SIZE
    }

    pub fn get(&self, index: u32) -> Option<&T> {
        let (mut node, mut shift) =
            (self.root.as_ref().filter(|_| self.reaches(index))?, self.shift);
        loop {
            match node {
                Node::Leaf(items) => return items[place(index, 0)].as_ref(),
                Node::Branch(children) => node = children[place(index, shift)].as_ref()?,
            }
            shift -= NODE_BITS;
        }
    }

    /// In order of index.
    pub fn iter(&self) -> impl Iterator<Item = (u32, &T)> + Clone {
        let from = |first| self.root.as_ref()?.first_from(first, self.shift);
        let next = move |&(index, _): &(u32, &T)| {
            from(index.checked_add(1).filter(|&next| self.reaches(next))?)
        };
        std::iter::successors(from(0), next)
    }
}

impl<T: Clone> SharedArray<T> {
    /// It copies the nodes that are shared.
    #[inline]
    pub fn get_mut(&mut self, index: u32) -> Option<&mut T> {
        let is_in_reach = self.reaches(index);
        let (mut node, mut shift) = (self.root.as_mut().filter(|_| is_in_reach)?, self.shift);
        loop {
            match node {
                Node::Leaf(items) => return Arc::make_mut(items)[place(index, 0)].as_mut(),
                Node::Branch(children) => {
                    node = Arc::make_mut(children)[place(index, shift)].as_mut()?
                }
            }
            shift -= NODE_BITS;
        }
    }

    /// Fills or empties a place. Returns the item that was there.
    pub fn set(&mut self, index: u32, item: Option<T>) -> Option<T> {
        if item.is_none() {
            self.get(index)?;
        }
        while !self.reaches(index) {
            self.root = self.root.take().map(|root| {
                let mut children = empty();
                children[0] = Some(root);
                Node::Branch(Arc::new(children))
            });
            self.shift += NODE_BITS;
        }
        Node::set(&mut self.root, self.shift, index, item)
    }
}

impl<T> Node<T> {
    /// Its first item at or after `index`, which is one of its own.
    fn first_from(&self, index: u32, shift: u32) -> Option<(u32, &T)> {
        let first = place(index, shift);
        (first..NODE_SIZE).find_map(|own| {
            let start = index.max(((index >> shift) + (own - first) as u32) << shift);
            match self {
                Self::Leaf(items) => Some((start, items[own].as_ref()?)),
                Self::Branch(children) => {
                    children[own].as_ref()?.first_from(start, shift - NODE_BITS)
                }
            }
        })
    }

    fn set(own: &mut Option<Self>, shift: u32, index: u32, item: Option<T>) -> Option<T>
    where
        T: Clone,
    {
        let node = own.get_or_insert_with(|| match shift {
            0 => Self::Leaf(Arc::new(empty())),
            _ => Self::Branch(Arc::new(empty())),
        });
        let (old, is_empty) = match node {
            Self::Leaf(items) => {
                let old = std::mem::replace(&mut Arc::make_mut(items)[place(index, 0)], item);
                (old, items.iter().all(Option::is_none))
            }
            Self::Branch(children) => {
                let child = &mut Arc::make_mut(children)[place(index, shift)];
                let old = Self::set(child, shift - NODE_BITS, index, item);
                (old, children.iter().all(Option::is_none))
            }
        };
        if is_empty {
            *own = None;
        }
        old
    }
}

impl<T: Clone> FromIterator<(u32, T)> for SharedArray<T> {
    fn from_iter<Items: IntoIterator<Item = (u32, T)>>(items: Items) -> Self {
        let mut array = Self::default();
        items.into_iter().for_each(|(index, item)| drop(array.set(index, Some(item))));
        array
    }
}

/// A list of pairs of an index and an item.
impl<T: Stored + Clone> Stored for SharedArray<T> {
    fn write(&self, writer: &mut Writer) {
        writer.count(self.iter().count());
        for (index, item) in self.iter() {
            index.write(writer);
            item.write(writer);
        }
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        reader.list::<(u32, T)>().map(Self::from_iter)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::Random;

    #[test]
    fn it_behaves_as_an_ordered_map_and_its_copies_keep_their_items() {
        let random = &mut Random::new(1);
        let (mut array, mut oracle) = (SharedArray::default(), BTreeMap::new());
        for round in 0..600_u32 {
            let (before, known) = (array.clone(), oracle.clone());
            let near = (random.next_fraction() * f64::from(round.min(300))) as u32;
            let index = if round > 400 && round % 7 == 0 { u32::MAX - near % 3 } else { near };
            assert_eq!(array.get(index), oracle.get(&index));
            match random.next_fraction() < 0.6 {
                true => assert_eq!(array.set(index, Some(round)), oracle.insert(index, round)),
                false => assert_eq!(array.set(index, None), oracle.remove(&index)),
            }
            assert!(before.iter().eq(known.iter().map(|(&index, item)| (index, item))));
        }
    }
}
