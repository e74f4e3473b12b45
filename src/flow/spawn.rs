//! Places new units in front of the building that makes them.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::footprint::Span;
use super::layout::{cell_of, distance_to_cell, middle};
use super::tiles::{Tiles, cells_between};
use super::{CostGrid, Footprint};
use crate::error::{Result, check_not_negative, check_point, check_positive, refuse};

const MOST_UNITS: u32 = 1 << 16;
/// How many times further than it would on open ground the search for room may reach.
const WIDEST_SEARCH: f32 = 8.0;

/// The units that a producer sends out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpawnOptions {
    /// Metres. Default 0.5.
    pub radius: f32,
    /// Metres between a unit and the producer, and between two units. Default 0.25.
    pub margin: f32,
}

impl Default for SpawnOptions {
    fn default() -> Self {
        Self { radius: 0.5, margin: 0.25 }
    }
}

/// Where new units appear.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spawn {
    /// Nearest to the producer first, at the height of its centre.
    pub positions: Vec<Vec3>,
    /// The way that they face: the march, level and with unit length.
    pub facing: Vec3,
}

impl CostGrid {
    /// Positions for up to 65,536 units, in ranks beyond the producer along `march`. Each body is
    /// wholly on open cells that can be walked to from the producer, and clear of the discs in
    /// `taken`, which are centres with radii. It is an error if there is no room for all.
    pub fn spawn(
        &self,
        producer: &Footprint,
        march: Vec3,
        count: u32,
        options: &SpawnOptions,
        taken: &[(Vec3, f32)],
    ) -> Result<Spawn> {
        let SpawnOptions { radius, margin } = *options;
        check_positive("radius", radius)?;
        check_not_negative("margin", margin)?;
        check_point("the march", march)?;
        let Some(forward) = march.xz().try_normalize() else {
            refuse!(InvalidArgument, "the march is {march}; it must not be zero or vertical");
        };
        let layout = self.layout();
        if count > MOST_UNITS || radius > super::clearance::WIDEST_CLEARANCE * layout.cell_size {
            refuse!(
                LimitExceeded,
                "{count} units of radius {radius} are past the limits: {MOST_UNITS} units, and a radius of 64 cells"
            );
        }
        // A hair more than is asked, so that rounding leaves every gap whole.
        let (spacing, centre) = ((2.0 * radius + margin) * 1.001, producer.centre());
        let door = centre.xz() + forward * (producer.reach(forward) + (radius + margin) * 1.001);
        let spot = |slot: IVec2| {
            let plan = door + forward.rotate(slot.as_vec2()) * spacing;
            Vec3::new(plan.x, centre.y, plan.y)
        };
        let mut occupied = std::collections::BTreeSet::new();
        let usual = 2.0 + (count as f32).sqrt();
        for &(position, other) in taken {
            check_point("a taken position", position)?;
            check_not_negative("a taken radius", other)?;
            let place = Vec2::new(forward.x, -forward.y).rotate(position.xz() - door) / spacing;
            let (reach, limit) = ((radius + other) / spacing, Vec2::splat(WIDEST_SEARCH * usual));
            let near = cells_between(
                cell_of((place - reach).max(-limit)),
                cell_of((place + reach).min(limit)),
            );
            occupied.extend(
                near.filter(|slot| slot.as_vec2().distance(place) < reach)
                    .map(|slot| slot.to_array()),
            );
        }

        let mut found = 0;
        for slots in [1.0, 2.0, 4.0, WIDEST_SEARCH].map(|factor| (factor * usual) as i32) {
            let reach =
                (door.distance(centre.xz()) + 1.5 * slots as f32 * spacing) / layout.cell_size;
            let walkable = self.walkable_from(producer, reach);
            let has_room = |slot: &IVec2| {
                let place = layout.place(spot(*slot));
                walkable.get(cell_of(place))
                    && !occupied.contains(&slot.to_array())
                    && self.is_open_round(place, radius / layout.cell_size)
            };
            let mut free: Vec<IVec2> = cells_between(IVec2::new(0, -slots), IVec2::splat(slots))
                .filter(has_room)
                .collect();
            found = free.len();
            if found >= count as usize {
                free.sort_by_key(|slot| slot.length_squared());
                let positions = free.into_iter().take(count as usize).map(spot).collect();
                return Ok(Spawn { positions, facing: Vec3::new(forward.x, 0.0, forward.y) });
            }
        }
        refuse!(
            LimitExceeded,
            "there is room for only {found} of {count} units in front of the producer at {centre}"
        )
    }

    fn is_open_round(&self, place: Vec2, radius: f32) -> bool {
        cells_between(cell_of(place - radius), cell_of(place + radius)).all(|cell| {
            self.cells().costs.get(cell) != 0 || distance_to_cell(place, cell) >= radius
        })
    }

    /// The cells within `reach` cells of a footprint's centre that are joined to it.
    fn walkable_from(&self, producer: &Footprint, reach: f32) -> Tiles<bool> {
        let layout = self.layout();
        let (centre, mut reached) =
            (layout.place(producer.centre()), Tiles::new(layout.size(), false));
        // Carving takes the agent radius round the producer too, and a sampled grid shows that.
        let carved = self.sampled_mesh().filter(|_| producer.cost() == 0);
        let rim = carved.map_or(0.0, |mesh| 1.1 * mesh.agent_radius() / layout.cell_size + 0.5);
        let rim = rim.min(super::clearance::WIDEST_CLEARANCE) as i32;
        let is_own = |span: &Span, cell: IVec2| {
            (cell.y == span.start.y && (0..span.length).contains(&(cell.x - span.start.x)))
                || self.ground.get(cell) == 0
        };
        let mut open = Vec::new();
        for span in &producer.spans(&layout) {
            let last = span.start + IVec2::X * (span.length - 1);
            open.extend(
                cells_between(span.start - rim, last + rim).filter(|&cell| is_own(span, cell)),
            );
        }
        open.push(cell_of(centre));
        while let Some(cell) = open.pop() {
            for next in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| cell + step) {
                if self.cells().costs.get(next) != 0
                    && !reached.get(next)
                    && middle(next).distance(centre) <= reach + 2.0
                {
                    reached.set(next, true);
                    open.push(next);
                }
            }
        }
        reached
    }
}
