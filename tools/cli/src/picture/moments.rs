//! A streamed town at several moments, one below the other.

use std::sync::Arc;

use anyhow::Result;
use glam::{Vec2, Vec3, Vec3Swizzles, vec3};
use wayfold::navmesh::NavMesh;
use wayfold_levels::{Block, RoadTown};

use super::canvas::Canvas;
use super::colours::{self, BACKDROP, INK, MARK, opaque, translucent};

/// Metres between two moments.
const GAP: f32 = 10.0;
/// Each as it is drawn on tiles that are loaded, and on those that are not.
const ROAD: [Vec3; 2] = [vec3(238.0, 208.0, 132.0), vec3(216.0, 211.0, 200.0)];
const OLD_BUILDING: [Vec3; 2] = [vec3(122.0, 130.0, 138.0), vec3(203.0, 201.0, 198.0)];
const NEW_BUILDING: [Vec3; 2] = [vec3(240.0, 122.0, 20.0), vec3(238.0, 178.0, 124.0)];
const TORN_DOWN: [Vec3; 2] = [vec3(150.0, 60.0, 20.0), vec3(190.0, 140.0, 112.0)];

/// What has become of a building.
#[derive(Clone, Copy)]
pub enum Building {
    Old,
    New,
    TornDown,
}

pub struct Moment {
    /// The tiles that are loaded, less the buildings.
    pub mesh: Arc<NavMesh>,
    /// Those that are not baked.
    pub buildings: Vec<(Block, Building)>,
    /// Each with the number of its colour. It ends where its agent is.
    pub trails: Vec<(usize, Vec<Vec3>)>,
}

/// The bytes of a PNG file. `road` is the area type of the roads.
pub fn draw_moments(town: &RoadTown, road: u32, moments: &[Moment]) -> Result<Vec<u8>> {
    let size = 2.0 * town.floor.half_extents.xz();
    let pitch = size.y + GAP;
    let mut canvas = Canvas::over(Vec2::ZERO, size.with_y(moments.len() as f32 * pitch - GAP))?;
    for (index, moment) in moments.iter().enumerate() {
        let mut panel = Panel { canvas: &mut canvas, offset: Vec3::Z * index as f32 * pitch, size };
        panel.draw(town, road, moment);
    }
    canvas.to_png()
}

struct Panel<'a> {
    canvas: &'a mut Canvas,
    offset: Vec3,
    size: Vec2,
}

impl Panel<'_> {
    fn draw(&mut self, town: &RoadTown, road: u32, moment: &Moment) {
        self.fill(town.floor.corners(), BACKDROP[0]);
        town.roads.iter().for_each(|piece| self.fill(piece.corners(), ROAD[1]));
        for polygon in moment.mesh.polygons() {
            let colour = if polygon.area() == road { ROAD[0] } else { colours::ground(0.15) };
            self.fill(polygon.vertices(), colour);
        }
        let (west, east) =
            moment.mesh.bounds().map_or((0.0, 0.0), |all| (all.min().x, all.max().x));
        for (colour, line) in &moment.trails {
            let line = self.placed(line.iter().copied());
            self.canvas.stroke(&line, colours::line(*colour, 0.1), 0.9);
        }

        let baked = town.houses.iter().map(|&house| (house, Building::Old));
        for (block, state) in baked.chain(moment.buildings.iter().copied()) {
            let shade = usize::from(!(west..east).contains(&block.centre().x));
            let [a, b, c, d] = block.corners();
            let (inside, lines) = match state {
                Building::Old => (Some(OLD_BUILDING[shade]), OLD_BUILDING[shade]),
                Building::New => (Some(NEW_BUILDING[shade]), NEW_BUILDING[shade]),
                Building::TornDown => (None, TORN_DOWN[shade]),
            };
            match inside {
                Some(inside) => self.fill([a, b, c, d], inside),
                None => [[a, c], [b, d]].into_iter().for_each(|line| self.stroke(line, lines, 1.0)),
            }
            self.stroke([a, b, c, d, a], lines, 1.2);
        }
        let frame = [(west, 0.0), (east, 0.0), (east, 1.0), (west, 1.0), (west, 0.0), (east, 0.0)];
        self.stroke(frame.map(|(x, z)| vec3(x, 0.0, z * self.size.y)), INK, 2.0);
        for (colour, line) in &moment.trails {
            let Some(&agent) = line.last() else { continue };
            self.canvas.mark(agent + self.offset, 2.1, colours::line(*colour, 1.0), MARK);
        }
    }

    /// Roads reach a little beyond the town, and are cut off at its edge.
    fn placed(&self, points: impl IntoIterator<Item = Vec3>) -> Vec<Vec3> {
        let far = vec3(self.size.x, 0.0, self.size.y);
        points.into_iter().map(|point| point.clamp(Vec3::ZERO, far) + self.offset).collect()
    }

    fn fill(&mut self, corners: impl IntoIterator<Item = Vec3>, colour: Vec3) {
        self.canvas.fill(&self.placed(corners), opaque(colour));
    }

    fn stroke(&mut self, points: impl IntoIterator<Item = Vec3>, colour: Vec3, width: f32) {
        self.canvas.stroke(&self.placed(points), translucent(colour, 0.95), width);
    }
}
