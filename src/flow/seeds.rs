//! Turns a goal into the open cells at which a field's cost is zero.

use glam::{IVec2, Vec2};

use super::layout::{cell_of, middle};
use super::regions::Regions;
use super::tiles::Tiles;
use super::work::Work;
use super::{Footprint, Goal, GridLayout};
use crate::error::{Result, refuse};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Seeds {
    /// The cell used for the first goal comes first.
    pub cells: Vec<IVec2>,
    /// The same cells as (row, column), in order, each with the place in it where followers stop.
    sorted: Vec<((i32, i32), Vec2)>,
}

impl Seeds {
    /// `clearance` is the radius, in cells, for which `weights` were narrowed.
    pub fn find(
        layout: &GridLayout,
        weights: &Tiles<u8>,
        goal: &Goal,
        clearance: f32,
        work: &Work,
    ) -> Result<Self> {
        goal.check_on(layout)?;
        let round = goal
            .footprint
            .as_ref()
            .map(|footprint| cells_round(footprint, layout, weights, clearance));
        let mut found: Vec<(IVec2, Vec2)> =
            round.into_iter().flatten().map(|cell| (cell, middle(cell))).collect();
        let building =
            goal.footprint.as_ref().filter(|footprint| footprint.cost() == 0 && !found.is_empty());
        let inside =
            building.and_then(|footprint| footprint.spans(layout).first().map(|span| span.start));
        if let Some(cell) = inside.filter(|&cell| weights.get(cell) == 0) {
            // Other buildings may have walled in all of its rim that is open.
            let (regions, centre) =
                (Regions::round(weights, layout.size(), cell), layout.place(goal.points[0]));
            let missing = regions.missing_doorsteps(cell, centre, found.iter().map(|seed| seed.0));
            found.splice(0..0, missing.into_iter().map(|cell| (cell, middle(cell))));
        }
        if found.is_empty() {
            let mut regions: Option<Regions> = None;
            for place in goal.points.iter().map(|&point| layout.place(point)) {
                let cell = cell_of(place).clamp(IVec2::ZERO, layout.size() - 1);
                if weights.get(cell) != 0 {
                    found.push((cell, place.clamp(cell.as_vec2(), cell.as_vec2() + 1.0)));
                    continue;
                }
                work.report()?;
                let regions = match &mut regions {
                    Some(regions) if regions.are_whole() => regions,
                    other => other.insert(Regions::round(weights, layout.size(), cell)),
                };
                found.extend(
                    regions.doorsteps(cell, place).into_iter().map(|cell| (cell, middle(cell))),
                );
            }
        }
        if found.is_empty() {
            refuse!(
                InvalidArgument,
                "the grid has no open cell{}",
                if clearance > 0.5 { " with that much clearance" } else { "" }
            );
        }
        let mut sorted: Vec<_> =
            found.iter().map(|&(cell, place)| ((cell.y, cell.x), place)).collect();
        sorted.sort_by_key(|&(key, _)| key);
        sorted.dedup_by_key(|&mut (key, _)| key);
        let mut is_listed = vec![false; sorted.len()];
        let mut seeds = Self { cells: Vec::new(), sorted };
        let is_new = |&cell: &IVec2| {
            seeds.index(cell).is_some_and(|index| !std::mem::replace(&mut is_listed[index], true))
        };
        seeds.cells = found.into_iter().map(|(cell, _)| cell).filter(is_new).collect();
        Ok(seeds)
    }

    fn index(&self, cell: IVec2) -> Option<usize> {
        self.sorted.binary_search_by_key(&(cell.y, cell.x), |&(key, _)| key).ok()
    }

    /// Where followers stop in a cell, if it is a seed.
    pub fn stop_in(&self, cell: IVec2) -> Option<Vec2> {
        self.index(cell).map(|index| self.sorted[index].1)
    }

    pub fn iter(&self) -> impl Iterator<Item = (IVec2, Vec2)> {
        self.sorted.iter().map(|&((row, column), place)| (IVec2::new(column, row), place))
    }
}

impl Goal {
    /// Refuses a goal that lies outside a grid.
    pub(crate) fn check_on(&self, layout: &GridLayout) -> Result<()> {
        let is_inside = |place: Vec2| {
            place.cmpge(Vec2::ZERO).all() && place.cmple(layout.size().as_vec2()).all()
        };
        let overlaps =
            self.footprint.as_ref().is_some_and(|footprint| !footprint.spans(layout).is_empty());
        match self
            .points
            .iter()
            .position(|&point| !is_inside(layout.place(point)))
            .filter(|_| !overlaps)
        {
            None => Ok(()),
            Some(index) => refuse!(
                InvalidArgument,
                "goal {index} is at {} in the grid's space, outside the grid, which runs from {} to {}",
                self.points[index],
                layout.origin,
                layout.point(layout.size().as_vec2())
            ),
        }
    }
}

/// The open cells in a footprint or, if it blocks, as near to it as the clearance allows; nearest
/// to its centre first.
fn cells_round(
    footprint: &Footprint,
    layout: &GridLayout,
    weights: &Tiles<u8>,
    clearance: f32,
) -> Vec<IVec2> {
    // The first open cell's middle is less than a cell beyond the clearance.
    let reach = if footprint.cost() == 0 { (clearance - 1e-4).max(0.0) + 1.0 } else { 0.25 };
    let gap = |cells: i32| (cells as f32 - 0.5).max(0.0);
    let (mut stretches, rows) = (Vec::new(), (reach + 0.5) as i32);
    for span in footprint.spans(layout) {
        for rise in (-rows..=rows).filter(|rise| gap(rise.abs()) < reach) {
            let run = (1..)
                .take_while(|&run| Vec2::new(gap(run), gap(rise.abs())).length() < reach)
                .count() as i32;
            stretches.push((
                span.start.y + rise,
                span.start.x - run,
                span.start.x + span.length + run,
            ));
        }
    }
    stretches.sort_unstable();
    let (mut cells, mut done) = (Vec::new(), (i32::MIN, 0));
    for (row, start, end) in stretches {
        let start = if row == done.0 { start.max(done.1) } else { start };
        cells.extend(
            (start..end)
                .map(|column| IVec2::new(column, row))
                .filter(|&cell| weights.get(cell) != 0),
        );
        done = (row, end.max(start));
    }
    let centre = layout.place(footprint.centre());
    cells.sort_by_key(|&cell| middle(cell).distance_squared(centre).to_bits());
    cells
}
