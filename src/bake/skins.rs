//! Where the line through each cell's centre passes into and out of solids, going up.

use std::ops::Range;

use crate::navmesh::NONE;

/// In place of a crossing. A crossing is twice its height, plus one if it leaves, so that at one
/// height entries sort first.
const EMPTY: i32 = i32::MIN;
/// In place of a column's second crossing: it has more, and its first value names the last of them.
const LISTED: i32 = i32::MIN + 1;

#[derive(Default)]
pub(super) struct Skins {
    /// The crossings of each column. Most pass through one solid or none.
    columns: Vec<[i32; 2]>,
    /// For each row, the columns that may have crossings.
    rows: Vec<Range<usize>>,
    /// A crossing, and the one noted before it in the same column.
    lists: Vec<(i32, u32)>,
    sorted: Vec<i32>,
}

impl Skins {
    pub fn reset(&mut self, side: usize) {
        self.rows.resize(side, 0..0);
    }

    /// `crossing` takes a column's place in the range.
    #[inline(always)]
    pub fn add(&mut self, row: i32, columns: Range<usize>, crossing: impl Fn(i32) -> i32) {
        // Many levels have no solids.
        if self.columns.len() < self.rows.len().pow(2) {
            self.columns.resize(self.rows.len().pow(2), [EMPTY; 2]);
        }
        let row = &mut self.rows[row as usize];
        *row = match row.end {
            0 => columns.clone(),
            _ => row.start.min(columns.start)..row.end.max(columns.end),
        };
        for (index, own) in (0..).zip(&mut self.columns[columns]) {
            let (crossing, count) = (crossing(index), self.lists.len() as u32);
            match *own {
                [EMPTY, _] => own[0] = crossing,
                [_, EMPTY] => own[1] = crossing,
                [last, LISTED] => {
                    self.lists.push((crossing, last as u32));
                    own[0] = count as i32;
                }
                [first, second] => {
                    self.lists.extend([(first, NONE), (second, count), (crossing, count + 1)]);
                    *own = [count as i32 + 2, LISTED];
                }
            }
        }
    }

    /// Visits each stretch inside a solid with its column, and forgets the crossings.
    #[inline(always)]
    pub fn take_interiors(&mut self, mut visit: impl FnMut(usize, i32, i32)) {
        for row in self.rows.iter_mut().map(std::mem::take) {
            for (column, own) in row.clone().zip(&mut self.columns[row]) {
                let [first, second] = std::mem::replace(own, [EMPTY; 2]);
                if second > LISTED {
                    let (low, high) = (first.min(second), first.max(second));
                    if low & 1 == 0 {
                        visit(column, low >> 1, high >> 1);
                    }
                } else if second == LISTED {
                    self.sorted.clear();
                    let mut next = first as u32;
                    while let Some(&(crossing, earlier)) = self.lists.get(next as usize) {
                        self.sorted.push(crossing);
                        next = earlier;
                    }
                    self.sorted.sort_unstable();
                    let mut depth = 0;
                    for &[low, high] in self.sorted.array_windows() {
                        depth += 1 - 2 * (low & 1);
                        if depth > 0 {
                            visit(column, low >> 1, high >> 1);
                        }
                    }
                }
            }
        }
        self.lists.clear();
    }
}
