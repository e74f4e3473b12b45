//! Draws cost grids and flow fields.

use glam::{UVec2, Vec2, Vec3};

use super::{Drawing, Topic};
use crate::flow::{CostGrid, Field, FlowSample, FlowStatus};
use crate::geometry::Pose;

/// A larger field gets an arrow in only some of its cells.
const MOST_ARROWS: f32 = 4096.0;

impl Drawing {
    /// Adds the blocked and dear cells of a grid at `pose`, and the outlines of its footprints.
    pub fn add_cost_grid(&mut self, grid: &CostGrid, pose: Pose) {
        self.pose = pose;
        let layout = grid.layout();
        for row in (0..layout.height).filter(|_| self.wants(Topic::GridCosts)).collect::<Vec<_>>() {
            let costs: Vec<u8> =
                (0..layout.width).map(|column| grid.cost(UVec2::new(column, row))).collect();
            let mut start = Vec2::new(0.0, row as f32);
            for run in costs.chunk_by(|first, second| first == second) {
                let length = Vec2::new(run.len() as f32, 0.0);
                let [near, far, near_end, far_end] =
                    [Vec2::ZERO, Vec2::Y, length, length + Vec2::Y]
                        .map(|offset| layout.point(start + offset));
                let mut colour = Topic::GridCosts.colour();
                if run[0] != 1 {
                    colour[3] =
                        if run[0] == 0 { colour[3] } else { 24 + 12 * run[0].ilog2() as u8 };
                    self.triangle(Topic::GridCosts, [near, far, far_end], colour);
                    self.triangle(Topic::GridCosts, [near, far_end, near_end], colour);
                }
                start += length;
            }
        }
        for outline in grid.footprints().map(|footprint| footprint.outline()) {
            for (&start, &end) in outline.iter().zip(outline.iter().cycle().skip(1)) {
                self.line(Topic::Footprints, start, end);
            }
        }
    }

    /// Adds the directions of a field at `pose`, its goals and its lane.
    pub fn add_field(&mut self, field: &Field, pose: Pose) {
        self.pose = pose;
        if !self.wants(Topic::Flow) {
            return;
        }
        let size = match field {
            Field::Grid(field) => {
                let layout = field.layout();
                let every = (layout.cell_count() as f32 / MOST_ARROWS).sqrt() as u32 + 1;
                let size = every as f32 * layout.cell_size;
                for row in (every / 2..layout.height).step_by(every as usize) {
                    for column in (every / 2..layout.width).step_by(every as usize) {
                        let centre = layout.centre(UVec2::new(column, row));
                        self.flow_arrow(centre, field.guide(centre), size);
                    }
                }
                field.route().windows(2).for_each(|leg| self.line(Topic::Flow, leg[0], leg[1]));
                layout.cell_size
            }
            Field::Mesh(field) => {
                let mesh = field.basis().0.mesh();
                let size = 4.0 * mesh.agent_radius().max(1024.0 * mesh.step());
                for polygon in mesh.polygons() {
                    let centre = polygon.vertices().sum::<Vec3>() / polygon.vertices().len() as f32;
                    self.flow_arrow(centre, field.guide(centre), size);
                }
                size
            }
        };
        field.goals().for_each(|goal| self.circle(Topic::Flow, goal, 0.4 * size));
    }

    fn flow_arrow(&mut self, position: Vec3, sample: FlowSample, size: f32) {
        if sample.status == FlowStatus::Following {
            self.arrow(Topic::Flow, position, sample.direction * (0.7 * size));
        }
    }
}
