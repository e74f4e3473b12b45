//! Small grids, an independent search, and a follower that checks each of its strides.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use glam::{IVec2, Vec3Swizzles};
use wayfold::flow::{
    CostGrid, FlowStatus, Footprint, Goal, GridField, GridFieldOptions, GridLayout,
};
use wayfold::{Random, UVec2, Vec2, Vec3};

pub struct Dice(Random);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Random::new(seed))
    }

    pub fn below(&mut self, count: u32) -> u32 {
        (self.0.next_bits() % u64::from(count)) as u32
    }

    pub fn within(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.0.next_fraction() as f32
    }

    pub fn point(&mut self, layout: GridLayout) -> Vec3 {
        layout.origin
            + at(self.within(0.0..layout.width as f32), self.within(0.0..layout.height as f32))
                * layout.cell_size
                * 0.9999
    }

    pub fn footprint(&mut self, layout: GridLayout) -> Footprint {
        let (centre, size) = (self.point(layout), layout.cell_size * self.within(0.3..6.0));
        let mut offset = || at(self.within(-size..size), self.within(-size..size));
        let corners: Vec<Vec3> = (0..6).map(|_| centre + offset()).collect();
        match self.below(3) {
            0 => Footprint::circle(centre, size),
            1 => Footprint::rectangle(
                centre,
                Vec2::new(size, size * self.within(0.1..1.0)),
                self.within(0.0..360.0),
            ),
            _ => Footprint::polygon(&corners),
        }
        .unwrap()
    }
}

pub fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

pub fn layout(width: u32, height: u32) -> GridLayout {
    GridLayout { origin: Vec3::ZERO, cell_size: 1.0, width, height }
}

pub fn open(width: u32, height: u32) -> CostGrid {
    CostGrid::new(layout(width, height), &vec![1; (width * height) as usize]).unwrap()
}

/// `[min x, min z, max x, max z]`.
pub fn block([left, near, right, far]: [f32; 4]) -> Footprint {
    Footprint::polygon(&[at(left, near), at(right, near), at(right, far), at(left, far)]).unwrap()
}

pub fn stamped(mut grid: CostGrid, blocks: &[[f32; 4]]) -> CostGrid {
    blocks.iter().for_each(|&corners| _ = grid.stamp(block(corners)).unwrap());
    grid
}

pub fn options(clearance: f32, expansion_budget: Option<u32>) -> GridFieldOptions {
    let mut options = GridFieldOptions::default();
    (options.clearance, options.expansion_budget) = (clearance, expansion_budget);
    options
}

pub fn field(grid: &CostGrid, goal: &Goal) -> GridField {
    GridField::new(grid, goal, &GridFieldOptions::default()).unwrap()
}

pub fn field_to(grid: &CostGrid, goal: Vec3) -> GridField {
    field(grid, &Goal::point(goal).unwrap())
}

pub fn cells(layout: GridLayout) -> impl Iterator<Item = UVec2> {
    (0..layout.height)
        .flat_map(move |row| (0..layout.width).map(move |column| UVec2::new(column, row)))
}

/// Each cell's cost, or 0 if its middle is nearer than `clearance` to a blocked cell.
pub fn narrowed(grid: &CostGrid, clearance: f32) -> Vec<u8> {
    let layout = grid.layout();
    let reach = clearance / layout.cell_size;
    let blocked: Vec<UVec2> =
        cells(layout).filter(|&cell| reach > 0.0 && grid.cost(cell) == 0).collect();
    let is_near = |one: UVec2, other: UVec2| {
        ((one.as_vec2() - other.as_vec2()).abs() - 0.5).max(Vec2::ZERO).length() < reach - 1e-4
    };
    cells(layout)
        .map(
            |cell| {
                if blocked.iter().any(|&other| is_near(cell, other)) { 0 } else { grid.cost(cell) }
            },
        )
        .collect()
}

/// The textbook search, in metres, with a true √2.
pub fn dijkstra(
    layout: GridLayout,
    weights: &[u8],
    goals: impl Iterator<Item = UVec2>,
) -> Vec<f64> {
    let size = IVec2::new(layout.width as i32, layout.height as i32);
    let index = |cell: IVec2| (cell.y * size.x + cell.x) as usize;
    let weight = |cell: IVec2| {
        if cell.min_element() < 0 || cell.cmpge(size).any() { 0 } else { weights[index(cell)] }
    };
    let mut costs = vec![f64::INFINITY; weights.len()];
    let mut queue: BinaryHeap<_> =
        goals.map(|goal| Reverse((0_u64, goal.as_ivec2().to_array()))).collect();
    while let Some(Reverse((bits, cell))) = queue.pop() {
        let (cost, cell) = (f64::from_bits(bits), IVec2::from(cell));
        if costs[index(cell)].is_finite() {
            continue;
        }
        costs[index(cell)] = cost;
        for step in (0..9).map(|step| IVec2::new(step % 3 - 1, step / 3 - 1)) {
            if [step, step.with_x(0), step.with_y(0)].iter().all(|&step| weight(cell + step) != 0) {
                let metres = step.as_dvec2().length() * f64::from(layout.cell_size);
                queue.push(Reverse((
                    (cost + metres * f64::from(weight(cell + step))).to_bits(),
                    (cell + step).to_array(),
                )));
            }
        }
    }
    costs
}

/// Follows a field to its goal in strides of `stride` cells, and returns the points passed. Once
/// on open ground, the follower must never touch a closed cell.
#[track_caller]
pub fn walk(field: &GridField, start: Vec3, stride: f32) -> Vec<Vec3> {
    let layout = field.layout();
    let is_open =
        |point: Vec3| layout.cell_at(point).is_some_and(|cell| field.cost(cell).is_some());
    let mut trail = vec![start];
    loop {
        let position = trail[trail.len() - 1];
        let sample = field.sample(position).unwrap();
        if sample.status == FlowStatus::AtGoal {
            return trail;
        }
        let recent = &trail[trail.len().saturating_sub(6)..];
        assert!(sample.direction.is_normalized(), "from {start}: {sample:?} after {recent:?}");
        assert!(
            (trail.len() as f32 * stride) < 2.0 * (layout.width * layout.height) as f32,
            "from {start}: circles at {recent:?}"
        );
        let next = position
            + sample.direction * (stride * layout.cell_size).min(position.distance(sample.target));
        for share in [0.13, 0.37, 0.61, 0.83, 1.0].into_iter().filter(|_| is_open(position)) {
            // Passing exactly over a corner is no entry.
            let point = position.lerp(next, share);
            let nudged = [Vec3::ZERO, at(1e-4, 1e-4), at(-1e-4, 1e-4)]
                .map(|nudge| point + nudge * layout.cell_size);
            assert!(
                nudged.into_iter().any(is_open),
                "from {start}: enters {point} after {recent:?}, {sample:?}"
            );
        }
        trail.push(next);
    }
}

pub fn length(trail: &[Vec3]) -> f32 {
    trail.windows(2).map(|leg| leg[0].xz().distance(leg[1].xz())).sum()
}

pub fn end(trail: &[Vec3]) -> Vec3 {
    trail[trail.len() - 1]
}

#[track_caller]
pub fn assert_refused<T: std::fmt::Debug>(outcome: wayfold::Result<T>, words: &str) {
    let message = outcome.unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}
