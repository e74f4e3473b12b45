//! A map from tile coordinates whose copies share all that neither has changed.

use std::sync::Arc;

use super::TileRange;
use super::tile::TileCoordinate;
use crate::stored::{Reader, Stored, Writer};

/// A block is `1 << BLOCK_SHIFT` tiles wide.
const BLOCK_SHIFT: u32 = 3;
const BLOCK_SIDE: i32 = 1 << BLOCK_SHIFT;

type Block<T> = [Option<T>; 1 << (2 * BLOCK_SHIFT)];

/// A clone costs one count for each block of 64 tiles, and a change copies one block.
#[derive(Clone, Debug)]
pub(crate) struct TileMap<T> {
    /// In order of coordinate. None is empty.
    blocks: Vec<(TileCoordinate, Arc<Block<T>>)>,
    count: usize,
}

impl<T> Default for TileMap<T> {
    fn default() -> Self {
        Self { blocks: Vec::new(), count: 0 }
    }
}

/// The block of a tile, and its place there.
#[inline]
fn split(TileCoordinate { z, x }: TileCoordinate) -> (TileCoordinate, usize) {
    let place = (z & (BLOCK_SIDE - 1)) << BLOCK_SHIFT | x & (BLOCK_SIDE - 1);
    (TileCoordinate { z: z >> BLOCK_SHIFT, x: x >> BLOCK_SHIFT }, place as usize)
}

fn join(block: TileCoordinate, place: usize) -> TileCoordinate {
    let place = place as i32;
    TileCoordinate {
        z: block.z << BLOCK_SHIFT | place >> BLOCK_SHIFT,
        x: block.x << BLOCK_SHIFT | place & (BLOCK_SIDE - 1),
    }
}

impl<T> TileMap<T> {
    pub fn len(&self) -> usize {
        self.count
    }

    #[inline]
    fn find(&self, block: TileCoordinate) -> Result<usize, usize> {
        let key = |at: TileCoordinate| (i64::from(at.z) << 32) + i64::from(at.x);
        self.blocks.binary_search_by_key(&key(block), |entry| key(entry.0))
    }

    #[inline]
    pub fn get(&self, coordinate: TileCoordinate) -> Option<&T> {
        let (block, place) = split(coordinate);
        self.blocks[self.find(block).ok()?].1[place].as_ref()
    }

    /// In order of coordinate.
    pub fn iter(&self) -> impl Iterator<Item = (TileCoordinate, &T)> {
        self.within(TileRange::ALL)
    }

    /// In order of coordinate. Where there are no tiles, a large range costs nothing.
    pub fn within(&self, range: TileRange) -> impl Iterator<Item = (TileCoordinate, &T)> {
        let [min, max] = [range.min(), range.max()].map(|[x, z]| split(TileCoordinate { z, x }).0);
        let [first, end] =
            [min.z, max.z + 1].map(|row| self.blocks.partition_point(|(block, _)| block.z < row));
        let rows = self.blocks[first..end].chunk_by(|one, other| one.0.z == other.0.z);
        let lines = rows.flat_map(move |row| {
            let [first, end] =
                [min.x, max.x + 1].map(|x| row.partition_point(|(block, _)| block.x < x));
            (0..BLOCK_SIDE as usize)
                .flat_map(move |z| row[first..end].iter().map(move |own| (z, own)))
        });
        lines.flat_map(move |(z, (block, items))| {
            (z << BLOCK_SHIFT..(z + 1) << BLOCK_SHIFT)
                .filter_map(move |place| Some((join(*block, place), items[place].as_ref()?)))
                .filter(move |(coordinate, _)| coordinate.is_in(&[range]))
        })
    }

    /// Where only one has an item, or the two are not the `same`; in order. Shared blocks are
    /// passed over.
    pub fn differences(&self, other: &Self, same: impl Fn(&T, &T) -> bool) -> Vec<TileCoordinate> {
        let (mut found, mut others) = (Vec::new(), other.blocks.iter().peekable());
        let places_in = |(block, items): &(TileCoordinate, Arc<Block<T>>), found: &mut Vec<_>| {
            let places = (0..items.len()).filter(|&place| items[place].is_some());
            found.extend(places.map(|place| join(*block, place)));
        };
        for (block, own) in &self.blocks {
            while let Some(theirs) = others.next_if(|theirs| theirs.0 < *block) {
                places_in(theirs, &mut found);
            }
            let theirs = others.next_if(|theirs| theirs.0 == *block).map(|theirs| &theirs.1);
            if theirs.is_some_and(|theirs| Arc::ptr_eq(own, theirs)) {
                continue;
            }
            let differs = |&place: &usize| match (
                &own[place],
                theirs.and_then(|theirs| theirs[place].as_ref()),
            ) {
                (Some(own), Some(theirs)) => !same(own, theirs),
                (own, theirs) => own.is_some() || theirs.is_some(),
            };
            found.extend((0..own.len()).filter(differs).map(|place| join(*block, place)));
        }
        others.for_each(|theirs| places_in(theirs, &mut found));
        found.sort_unstable();
        found
    }
}

impl<T: Clone> TileMap<T> {
    pub fn get_mut(&mut self, coordinate: TileCoordinate) -> Option<&mut T> {
        let (block, place) = split(coordinate);
        let index = self.find(block).ok()?;
        self.blocks[index].1[place].as_ref()?;
        Arc::make_mut(&mut self.blocks[index].1)[place].as_mut()
    }

    /// Returns the item that was there.
    pub fn insert(&mut self, coordinate: TileCoordinate, item: T) -> Option<T> {
        let (block, place) = split(coordinate);
        let index = self.find(block).unwrap_or_else(|index| {
            self.blocks.insert(index, (block, Arc::new(std::array::from_fn(|_| None))));
            index
        });
        let old = Arc::make_mut(&mut self.blocks[index].1)[place].replace(item);
        self.count += usize::from(old.is_none());
        old
    }

    pub fn remove(&mut self, coordinate: TileCoordinate) -> Option<T> {
        self.get(coordinate)?;
        let (block, place) = split(coordinate);
        let index = self.find(block).ok()?;
        let items = Arc::make_mut(&mut self.blocks[index].1);
        let old = items[place].take();
        if items.iter().all(Option::is_none) {
            self.blocks.remove(index);
        }
        self.count -= 1;
        old
    }
}

impl<T: Clone> FromIterator<(TileCoordinate, T)> for TileMap<T> {
    fn from_iter<Items: IntoIterator<Item = (TileCoordinate, T)>>(items: Items) -> Self {
        let mut map = Self::default();
        items.into_iter().for_each(|(coordinate, item)| drop(map.insert(coordinate, item)));
        map
    }
}

/// A list of pairs of a coordinate and an item.
impl<T: Stored + Clone> Stored for TileMap<T> {
    fn write(&self, writer: &mut Writer) {
        writer.count(self.count);
        for (coordinate, item) in self.iter() {
            coordinate.write(writer);
            item.write(writer);
        }
    }

    fn read(reader: &mut Reader) -> crate::Result<Self> {
        reader.list::<(TileCoordinate, T)>().map(Self::from_iter)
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
        let mut number = |count: f64| (random.next_fraction() * count) as i32 - count as i32 / 2;
        let (mut map, mut oracle) = (TileMap::default(), BTreeMap::new());
        for round in 0..300 {
            let (before, known) = (map.clone(), oracle.clone());
            for _ in 0..5 {
                let at = TileCoordinate { z: number(40.0), x: number(40.0) };
                match number(4.0) < 0 {
                    true => assert_eq!(map.insert(at, round), oracle.insert(at, round)),
                    false => assert_eq!(map.remove(at), oracle.remove(&at)),
                }
            }
            assert!(before.iter().eq(known.iter().map(|(&at, item)| (at, item))));
            let corner = [number(40.0), number(40.0)];
            let range = TileRange::new(corner, corner.map(|low| low + 11)).unwrap();
            let inside = oracle.iter().filter(|(at, _)| at.is_in(&[range]));
            assert!(map.within(range).eq(inside.map(|(&at, item)| (at, item))));
            let mut changed: Vec<_> = known.keys().chain(oracle.keys()).copied().collect();
            changed.retain(|at| known.get(at) != oracle.get(at));
            changed.sort_unstable();
            changed.dedup();
            assert_eq!((map.differences(&before, i32::eq), map.len()), (changed, oracle.len()));
        }
    }
}
