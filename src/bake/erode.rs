//! Stage 3: bars the floors whose centres are within the radius of a wall or a ledge.
//!
//! The distance is Euclidean. It is measured along x and then along z, following links, so a
//! wall has no effect on another storey, and the work grows with the outline, not the area.

use super::floors::{BARRED, Floor, Floors, MINUS_X, MINUS_Z, PLUS_X, PLUS_Z};
use crate::navmesh::NONE;

#[derive(Default)]
pub(super) struct Eroder {
    /// For each floor, the cells to bar from it along z, itself included.
    reaches: Vec<u16>,
    reached: Vec<u32>,
    edge_floors: Vec<u32>,
}

impl Eroder {
    /// The floors that lack a link, in order.
    pub fn find_edges(&mut self, floors: &Floors) -> &[u32] {
        self.edge_floors.clear();
        for (id, &Floor { links, .. }) in (0..).zip(&floors.floors) {
            // No floor has the highest bit of `NONE`.
            if (links[0] | links[1] | links[2] | links[3]).cast_signed() < 0 {
                self.edge_floors.push(id);
            }
        }
        &self.edge_floors
    }

    /// Follows [`Eroder::find_edges`]. `radius` is in cells.
    pub fn run(&mut self, floors: &mut Floors, radius: usize) {
        // In half cells, from a centre to the near side of a cell that is `cells` away.
        let gap = |cells: usize| (2 * cells).saturating_sub(1).pow(2);
        let disc: Vec<u16> = (1..=radius)
            .map(|x| (0..=radius).filter(|&z| gap(x) + gap(z) < 4 * radius * radius).count() as u16)
            .collect();
        self.reaches.clear();
        self.reaches.resize(floors.floors.len(), 0);
        self.reached.clear();
        for &id in &self.edge_floors {
            let links = floors.floors[id as usize].links;
            for wall in [PLUS_Z, MINUS_Z].into_iter().filter(|&wall| links[wall] == NONE) {
                bar_line(floors, id, wall ^ 2, radius);
            }
            for wall in [PLUS_X, MINUS_X].into_iter().filter(|&wall| links[wall] == NONE) {
                let mut current = id;
                for &reach in &disc {
                    let Some(known) = self.reaches.get_mut(current as usize) else { break };
                    if *known == 0 {
                        self.reached.push(current);
                    }
                    *known = reach.max(*known);
                    current = floors.floors[current as usize].links[wall ^ 2];
                }
            }
        }
        for &id in &self.reached {
            for direction in [PLUS_Z, MINUS_Z] {
                bar_line(floors, id, direction, usize::from(self.reaches[id as usize]));
            }
        }
    }
}

#[inline]
fn bar_line(floors: &mut Floors, mut id: u32, direction: usize, cells: usize) {
    for _ in 0..cells {
        let Some(floor) = floors.floors.get_mut(id as usize) else { return };
        floor.area = BARRED;
        id = floor.links[direction];
    }
}
