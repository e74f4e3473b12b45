//! What a crowd needs of a grid field besides directions: the way ahead, and the walls.

use glam::{IVec2, Vec2, Vec3};

use super::layout::{cell_of, middle};
use super::tiles::cells_between;
use super::{FlowStatus, GridField};
use crate::error::{Result, check_point};

impl GridField {
    /// The points, at most a cell apart, that a follower passes from `position` on.
    pub fn trace(&self, position: Vec3) -> Result<impl Iterator<Item = Vec3>> {
        check_point("the position", position).map(|()| self.way_from(position))
    }

    pub(crate) fn way_from(&self, position: Vec3) -> impl Iterator<Item = Vec3> {
        let stride = 0.999 * self.grid.layout.cell_size;
        let next = move |&position: &Vec3| {
            let sample = self.guide(position);
            let is_last = sample.status == FlowStatus::AtGoal
                && position.distance(sample.target) < 0.01 * stride;
            (sample.direction != Vec3::ZERO && !is_last)
                .then(|| position.move_towards(sample.target, stride))
        };
        std::iter::successors(Some(position), next).skip(1).take(2 * self.grid.layout.cell_count())
    }

    /// Whether a position is in a goal's cell.
    pub(crate) fn is_goal(&self, position: Vec3) -> bool {
        self.costs.get(cell_of(self.grid.layout.place(position))) == 0
    }

    /// The cost of a metre at a position, if it is open.
    pub(crate) fn rate_at(&self, position: Vec3) -> f32 {
        f32::from(self.weights.get(cell_of(self.grid.layout.place(position))).max(1))
    }

    /// Metres of goal that followers can gather along.
    pub(crate) fn frontage(&self) -> f32 {
        (self.seeds.cells.len() - 1) as f32 * self.grid.layout.cell_size
    }

    /// Visits the blocked cells within `reach` metres of a body's rim: the direction away from each,
    /// and the metres to it. The body counts as no wider than the field has room for.
    #[inline]
    pub(crate) fn visit_walls(
        &self,
        position: Vec3,
        radius: f32,
        reach: f32,
        mut visit: impl FnMut(Vec2, f32),
    ) {
        let (layout, cell_size) = (&self.grid.layout, self.grid.layout.cell_size);
        let radius = 0.98 * radius.min(self.options.clearance.max(0.5 * cell_size)) / cell_size;
        let (place, range) = (layout.place(position), radius + (reach / cell_size).min(16.0));
        let (own, low, high) = (cell_of(place), cell_of(place - range), cell_of(place + range));
        let is_blocked = |cell: IVec2| self.grid.costs.get(cell) == 0;
        let tile = self.weights.tile_of(low);
        if (tile == self.weights.tile_of(high)
            && tile.is_some_and(|tile| self.even_weights[tile] != 0))
            || is_blocked(own)
        {
            return;
        }
        for cell in cells_between(low.max(IVec2::NEG_ONE), high.min(layout.size()))
            .filter(|&cell| is_blocked(cell))
        {
            // A cell behind another is no wall, and its corner would catch a body that slides by.
            let back = (own - cell).signum();
            if [back * IVec2::X, back * IVec2::Y]
                .into_iter()
                .any(|step| step != IVec2::ZERO && is_blocked(cell + step))
            {
                continue;
            }
            let offset = place - place.clamp(middle(cell) - 0.5, middle(cell) + 0.5);
            let distance = offset.length();
            if distance < range {
                visit(
                    offset.normalize_or(back.as_vec2().normalize()),
                    (distance - radius).max(0.0) * cell_size,
                );
            }
        }
    }
}
