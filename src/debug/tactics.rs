//! Draws influence maps and the answers to position queries.

use glam::{Vec2, Vec3};

use super::{Drawing, Topic};
use crate::error::Result;
use crate::flow::CostGrid;
use crate::geometry::Pose;
use crate::tactics::{InfluenceMap, Ranking};

const NEGATIVE: [u8; 3] = [40, 110, 255];
const MOST_OPAQUE: f32 = 200.0;
const WORST: [u8; 4] = [255, 90, 30, 255];
const REJECTED: [u8; 4] = [130, 130, 130, 200];

impl Drawing {
    /// Adds an influence map on a grid at `pose`. Positive cells are red and negative ones blue,
    /// and the strongest are the most opaque.
    pub fn add_influence(&mut self, map: &InfluenceMap, grid: &CostGrid, pose: Pose) -> Result<()> {
        let patches = map.patches(grid)?;
        if !self.wants(Topic::Influence) {
            return Ok(());
        }
        self.pose = pose;
        let strongest = patches.clone().fold(0.0, |most, (_, value)| value.abs().max(most));
        let [red, green, blue, _] = Topic::Influence.colour();
        for (cell, value) in patches {
            let [red, green, blue] = if value > 0.0 { [red, green, blue] } else { NEGATIVE };
            let opacity = (MOST_OPAQUE * value.abs() / strongest) as u8;
            let [a, b, c, d] = [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X]
                .map(|corner| map.layout().point(cell.as_vec2() + corner));
            for corners in [[a, b, c], [a, c, d]].into_iter().filter(|_| opacity > 0) {
                self.triangle(Topic::Influence, corners, [red, green, blue, opacity]);
            }
        }
        Ok(())
    }

    /// Adds the answer to a position query, with marks `size` metres across. A position is a
    /// diamond, from orange for the worst to green for the best, which also has a ring. A
    /// rejected candidate is a grey cross.
    pub fn add_ranking(&mut self, ranking: &Ranking, size: f32) {
        if !self.wants(Topic::Scores) {
            return;
        }
        self.pose = Pose::IDENTITY;
        for rejection in &ranking.rejected {
            for arm in [1.0, -1.0].map(|z| Vec3::new(1.0, 0.0, z) * size / 4.0) {
                let ends = [rejection.position - arm, rejection.position + arm];
                self.shaded_line(Topic::Scores, ends, REJECTED);
            }
        }
        let Some((best, worst)) = ranking.best.first().zip(ranking.best.last()) else { return };
        let (span, best_colour) = (best.score - worst.score, Topic::Scores.colour());
        for scored in ranking.best.iter().rev() {
            let share = if span > 0.0 { (scored.score - worst.score) / span } else { 1.0 };
            let colour = std::array::from_fn(|channel| {
                let [from, to] = [WORST, best_colour].map(|colour| f32::from(colour[channel]));
                (from + (to - from) * share) as u8
            });
            let [a, b, c, d] = [Vec3::NEG_X, Vec3::Z, Vec3::X, Vec3::NEG_Z]
                .map(|arm| scored.position + arm * size / 2.0);
            self.triangle(Topic::Scores, [a, b, c], colour);
            self.triangle(Topic::Scores, [a, c, d], colour);
        }
        self.circle(Topic::Scores, best.position, size);
    }
}
