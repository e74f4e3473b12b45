//! A value for each cell of a cost grid.

use glam::{IVec2, Vec2, Vec3};

use super::reach::{Cells, Reach};
use super::spread::Spreader;
use super::stamp::Stamp;
use crate::error::{
    LARGEST_VALUE, Result, check_not_negative, check_point, check_positive, check_range, refuse,
    reserve,
};
use crate::flow::{CostGrid, GridLayout};
use crate::geometry::Pose;
use crate::stored::{require, stored};

/// Passes of one call of [`InfluenceMap::spread`].
const MOST_PASSES: u32 = 1024;
/// Weaker values become zero, long before they are subnormal and slow.
const FAINTEST: f32 = 1e-12;

/// How a new value joins the one that a cell has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Combination {
    /// Their sum.
    #[default]
    Add,
    /// Their product.
    Multiply,
    /// The lower.
    Minimum,
    /// The higher.
    Maximum,
    /// The new one.
    Replace,
    /// The one that is further from zero, or the new one if they are as far. Doing it again
    /// changes nothing, so it suits a source that stamps in every frame.
    Hold,
}

impl Combination {
    #[inline]
    pub(super) fn apply(self, old: f32, new: f32) -> f32 {
        tidy(match self {
            Self::Add => old + new,
            Self::Multiply => old * new,
            Self::Minimum => old.min(new),
            Self::Maximum => old.max(new),
            Self::Replace => new,
            Self::Hold if new.abs() >= old.abs() => new,
            Self::Hold => old,
        })
    }
}

/// Keeps a value finite, and gives zero one sign.
#[inline]
pub(super) fn tidy(value: f32) -> f32 {
    if value.abs() < FAINTEST { 0.0 } else { value.clamp(-LARGEST_VALUE, LARGEST_VALUE) }
}

/// Which end of the scale is best.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Extreme {
    /// The highest value.
    #[default]
    Highest,
    /// The lowest value.
    Lowest,
}

/// A cell that a search chose.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct InfluenceCell {
    /// Its centre.
    pub position: Vec3,
    /// Its value.
    pub value: f32,
}

/// A value for each cell of a cost grid, such as danger or control. Values stay within ±10⁹.
///
/// The blocked cells of the grid are walls, and other costs make no difference. Calls that heed
/// walls take the grid as it is then. Positions are in the grid's space, and their heights only
/// tell the foot of a wall from its top.
pub struct InfluenceMap {
    layout: GridLayout,
    values: Vec<f32>,
    reach: Reach,
    spreader: Spreader,
}

impl InfluenceMap {
    /// Zero in every cell of `grid`.
    pub fn new(grid: &CostGrid) -> Result<Self> {
        let layout = grid.layout();
        let mut values = reserve("cells", layout.cell_count())?;
        values.resize(layout.cell_count(), 0.0);
        Ok(Self { layout, values, reach: Reach::default(), spreader: Spreader::default() })
    }

    /// Where its cells lie.
    pub fn layout(&self) -> GridLayout {
        self.layout
    }

    /// Every cell, in rows along x. The values of walls mean nothing.
    pub fn values(&self) -> &[f32] {
        &self.values
    }

    /// Replaces every value, as to load a saved game.
    pub fn set_values(&mut self, values: &[f32]) -> Result<()> {
        let cells = self.values.len();
        if values.len() != cells {
            refuse!(InvalidArgument, "there are {} values for {cells} cells", values.len());
        }
        if let Some(index) = values.iter().position(|value| check_value("", *value).is_err()) {
            return check_value(&format!("values[{index}]"), values[index]);
        }
        self.values.iter_mut().zip(values).for_each(|(own, &value)| *own = tidy(value));
        Ok(())
    }

    /// Gives every cell one value.
    pub fn fill(&mut self, value: f32) -> Result<()> {
        check_value("value", value)?;
        self.values.fill(tidy(value));
        Ok(())
    }

    /// Applies stamps in order.
    pub fn stamp(&mut self, grid: &CostGrid, stamps: &[Stamp]) -> Result<()> {
        self.stamp_at(Pose::IDENTITY, grid, stamps)
    }

    /// As [`Self::stamp`], with the stamps in the world in which the grid stands at `pose`.
    pub(crate) fn stamp_at(&mut self, pose: Pose, grid: &CostGrid, stamps: &[Stamp]) -> Result<()> {
        let cells = self.cells(grid)?;
        Stamp::check_all(stamps)?;
        let widest = stamps.iter().fold(0.0, |widest, stamp| stamp.radius.max(widest));
        self.reach.make_room(&cells, widest)?;
        for stamp in stamps {
            self.reach.visit(
                &cells,
                pose.to_local(stamp.position),
                stamp.radius,
                |index, distance| {
                    let value = &mut self.values[index];
                    *value = stamp.apply(*value, distance);
                },
            );
        }
        Ok(())
    }

    /// Multiplies every value by `factor`, from 0 to 1.
    pub fn decay(&mut self, factor: f32) -> Result<()> {
        check_range("factor", factor, 0.0, 1.0)?;
        self.values.iter_mut().for_each(|value| *value = tidy(*value * factor));
        Ok(())
    }

    /// Lets values travel round walls, one cell in each of at most 1,024 `passes`, and halving
    /// every `half_distance` metres. A cell takes what reaches it if that is further from zero
    /// than its own value, so nothing grows stronger than its source.
    pub fn spread(&mut self, grid: &CostGrid, half_distance: f32, passes: u32) -> Result<()> {
        let cells = self.cells(grid)?;
        check_positive("half_distance", half_distance)?;
        if passes > MOST_PASSES {
            refuse!(LimitExceeded, "passes is {passes}; the limit is {MOST_PASSES}");
        }
        self.spreader.run(&cells, &mut self.values, half_distance, passes)
    }

    /// Joins `weight` × each value of `other` to its own. The layouts must be equal.
    pub fn combine(&mut self, other: &Self, combination: Combination, weight: f32) -> Result<()> {
        self.check_layout("the other map", other.layout)?;
        check_value("weight", weight)?;
        for (own, &value) in self.values.iter_mut().zip(&other.values) {
            *own = combination.apply(*own, weight * value);
        }
        Ok(())
    }

    /// [`Self::combine`] with itself as the other map.
    pub(crate) fn combine_with_itself(
        &mut self,
        combination: Combination,
        weight: f32,
    ) -> Result<()> {
        check_value("weight", weight)?;
        self.values.iter_mut().for_each(|own| *own = combination.apply(*own, weight * *own));
        Ok(())
    }

    /// The value at a point, blended between the open cells round it but never across a wall.
    /// It is zero off the grid and deep inside a wall.
    pub fn sample(&self, grid: &CostGrid, position: Vec3) -> Result<f32> {
        let cells = self.cells(grid)?;
        check_point("position", position)?;
        let place = cells.layout.place(position);
        let home = place.floor().as_ivec2();
        if !cells.has(home) {
            return Ok(0.0);
        }
        let offset = place - home.as_vec2() - 0.5;
        let (towards, share) = (offset.signum().as_ivec2(), offset.abs());
        let beside = [towards.with_y(0), towards.with_x(0)].map(|step| home + step);
        let is_cut_off = cells.is_open(home) && !beside.iter().any(|&cell| cells.is_open(cell));
        let corners = [
            (home, (1.0 - share).element_product()),
            (beside[0], share.x * (1.0 - share.y)),
            (beside[1], (1.0 - share.x) * share.y),
            (home + towards, if is_cut_off { 0.0 } else { share.element_product() }),
        ];
        let value = |cell: IVec2| self.values[cells.index(cell)];
        let counts = cells.beside(position);
        let open = corners.into_iter().filter(|&(cell, _)| counts(cell));
        let sums = open
            .fold(Vec2::ZERO, |sums, (cell, weight)| sums + Vec2::new(value(cell), 1.0) * weight);
        if sums.y > 1e-6 {
            return Ok(sums.x / sums.y);
        }
        // Agents stand in the rims of blocked cells, and must not find those free of danger.
        let around = (0..9).map(|index| home + IVec2::new(index % 3, index / 3) - 1);
        let open = around.filter(|&cell| counts(cell));
        Ok(open.min_by_key(|&cell| Cells::gap(cell, place).to_bits()).map_or(0.0, value))
    }

    /// The best open cell of the whole map; of equals, the first.
    pub fn best_cell(&self, grid: &CostGrid, extreme: Extreme) -> Result<Option<InfluenceCell>> {
        let cells = self.cells(grid)?;
        let mut best = Best::new(extreme);
        for (index, &value) in self.values.iter().enumerate() {
            if best.is_beaten_by(value, 0.0) && cells.is_open(cells.cell(index)) {
                best.found = Some((index, value, 0.0));
            }
        }
        Ok(best.finish(&cells))
    }

    /// The best open cell within a walk of `radius` metres from `centre`; of equals, the nearest.
    pub fn best_cell_near(
        &self,
        grid: &CostGrid,
        centre: Vec3,
        radius: f32,
        extreme: Extreme,
    ) -> Result<Option<InfluenceCell>> {
        let cells = self.cells(grid)?;
        check_point("centre", centre)?;
        check_not_negative("radius", radius)?;
        let (mut reach, mut best) = (Reach::default(), Best::new(extreme));
        reach.make_room(&cells, radius)?;
        reach.visit(&cells, centre, radius, |index, distance| {
            if best.is_beaten_by(self.values[index], distance) {
                best.found = Some((index, self.values[index], distance));
            }
        });
        Ok(best.finish(&cells))
    }

    /// Each open cell that is not zero, with its value.
    pub(crate) fn patches<'a>(
        &'a self,
        grid: &'a CostGrid,
    ) -> Result<impl Iterator<Item = (IVec2, f32)> + Clone + 'a> {
        let cells = self.cells(grid)?;
        let all =
            self.values.iter().enumerate().map(move |(index, &value)| (cells.cell(index), value));
        Ok(all.filter(move |&(cell, value)| value != 0.0 && cells.is_open(cell)))
    }

    fn cells<'a>(&self, grid: &'a CostGrid) -> Result<Cells<'a>> {
        let cells = Cells::new(grid);
        self.check_layout("the grid", cells.layout).map(|()| cells)
    }

    fn check_layout(&self, name: &str, layout: GridLayout) -> Result<()> {
        if layout != self.layout {
            refuse!(InvalidArgument, "{name} has {layout:?}, but the map has {:?}", self.layout);
        }
        Ok(())
    }
}

impl std::fmt::Debug for InfluenceMap {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "InfluenceMap({} by {})", self.layout.width, self.layout.height)
    }
}

pub(super) fn check_value(name: &str, value: f32) -> Result<()> {
    check_range(name, value, -LARGEST_VALUE, LARGEST_VALUE)
}

struct Best {
    sign: f32,
    /// Its index, value and distance.
    found: Option<(usize, f32, f32)>,
}

impl Best {
    fn new(extreme: Extreme) -> Self {
        Self { sign: if extreme == Extreme::Highest { 1.0 } else { -1.0 }, found: None }
    }

    fn is_beaten_by(&self, value: f32, distance: f32) -> bool {
        self.found.is_none_or(|(_, own, own_distance)| {
            (self.sign * value, -distance) > (self.sign * own, -own_distance)
        })
    }

    fn finish(self, cells: &Cells) -> Option<InfluenceCell> {
        let (index, value, _) = self.found?;
        Some(InfluenceCell { position: cells.layout.centre(cells.cell(index).as_uvec2()), value })
    }
}

stored! {
    struct InfluenceMap: Clone { 1 layout, 2 values }
    scratch { reach, spreader }
    check Self::check_stored
}

impl InfluenceMap {
    fn check_stored(&mut self) -> Result<()> {
        let fits = self.values.len() == self.layout.cell_count()
            && self.values.iter().all(|value| value.abs() <= LARGEST_VALUE);
        require(fits, "an influence map does not fit its grid")
    }
}
