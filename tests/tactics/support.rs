//! Small scenes, and a test of sight against every triangle.

use std::fmt::Debug;
use std::ops::Range;

use glam::{UVec2, Vec2, Vec3, vec3};
use wayfold::bake::{Source, Winding};
use wayfold::flow::{CostGrid, GridLayout};
use wayfold::perception::OccluderSettings;
use wayfold::world::{
    BakeOptions, QueryOptions, SurfaceHandle, SurfaceSettings, World, WorldSettings,
};
use wayfold::{Random, Result};
use wayfold_levels::Mesh;

pub fn at(x: f32, z: f32) -> Vec3 {
    vec3(x, 0.0, z)
}

pub fn within(random: &mut Random, range: Range<f32>) -> f32 {
    range.start + (range.end - range.start) * random.next_fraction() as f32
}

#[track_caller]
pub fn assert_near(value: f32, expected: f32, tolerance: f32) {
    assert!((value - expected).abs() <= tolerance, "{value} is not {expected} ± {tolerance}");
}

#[track_caller]
pub fn assert_refused<T: Debug>(result: Result<T>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "{message:?} does not say {words:?}");
}

/// Cells of one metre from the origin.
pub fn grid_of(width: u32, height: u32, mut is_wall: impl FnMut(UVec2) -> bool) -> CostGrid {
    let cells = (0..width * height).map(|index| UVec2::new(index % width, index / width));
    let costs: Vec<u8> = cells.map(|cell| u8::from(!is_wall(cell))).collect();
    CostGrid::new(GridLayout { origin: Vec3::ZERO, cell_size: 1.0, width, height }, &costs).unwrap()
}

/// A floor from the origin, with boxes given as `[x, z, x, z, height]`.
pub fn yard(size: Vec2, boxes: &[[f32; 5]]) -> Mesh {
    let mut level = Mesh::default();
    level.add_floor(Vec2::ZERO, size, 0.0);
    for &[x0, z0, x1, z1, height] in boxes {
        level.add_box(at(x0, z0), vec3(x1, height, z1));
    }
    level
}

/// A baked level that also blocks sight.
pub struct Scene {
    pub world: World,
    pub surface: SurfaceHandle,
    pub options: QueryOptions,
    level: Mesh,
}

impl Scene {
    pub fn new(level: Mesh) -> Self {
        let source = Source::mesh(&level.vertices, &level.triangles, Winding::Standard).unwrap();
        Self { level, ..Self::of(source, BakeOptions::default()) }
    }

    pub fn of(source: Source, options: BakeOptions) -> Self {
        let mut world = World::new(WorldSettings::default()).unwrap();
        let surface = world.add_surface(SurfaceSettings::default()).unwrap();
        world.add_source(surface, source).unwrap();
        world.bake(surface, options).unwrap();
        world.add_surface_occluder(surface, OccluderSettings::default()).unwrap();
        Self { world, surface, options: QueryOptions::default(), level: Mesh::default() }
    }

    /// Whether any triangle lies between two points, by signed volumes in double precision.
    pub fn is_blocked(&self, from: Vec3, to: Vec3) -> bool {
        let (origin, along) = (from.as_dvec3(), to.as_dvec3() - from.as_dvec3());
        self.level.triangles.iter().any(|triangle| {
            let [a, b, c] =
                triangle.map(|index| self.level.vertices[index as usize].as_dvec3() - origin);
            let turns = [a.cross(b), b.cross(c), c.cross(a)].map(|normal| normal.dot(along));
            let normal = (b - a).cross(c - a);
            (turns.iter().all(|&turn| turn >= 0.0) || turns.iter().all(|&turn| turn <= 0.0))
                && (0.0..=1.0).contains(&(normal.dot(a) / normal.dot(along)))
        })
    }

    /// Whether a threat sees none of twenty points over the body of a default agent.
    pub fn is_hidden(&self, feet: Vec3, threat: Vec3) -> bool {
        let aside = (feet - threat).cross(Vec3::Y).normalize();
        [0.2, 0.8, 1.5, 2.0].into_iter().all(|height| {
            let point = |side: f32| feet + Vec3::Y * height + aside * side;
            [0.0, -0.25, 0.25, -0.5, 0.5]
                .into_iter()
                .all(|side| self.is_blocked(eye(threat), point(side)))
        })
    }

    /// The points of the path, a few centimetres apart. It must be complete.
    pub fn walk(&self, from: Vec3, to: Vec3) -> Vec<Vec3> {
        let path = self.world.find_path(from, to, &self.options).unwrap();
        assert_eq!(path.status, wayfold::path::PathStatus::Complete, "{from} to {to}");
        let legs = path.points.windows(2).flat_map(|leg| {
            let steps = (leg[0].distance(leg[1]) * 20.0).ceil() as u32;
            (0..steps).map(move |step| leg[0].lerp(leg[1], step as f32 / steps as f32))
        });
        legs.chain([to]).collect()
    }

    /// How near that path comes to a point.
    pub fn clearance(&self, from: Vec3, to: Vec3, point: Vec3) -> f32 {
        self.walk(from, to).iter().map(|step| step.distance(point)).fold(f32::INFINITY, f32::min)
    }
}

pub fn eye(feet: Vec3) -> Vec3 {
    feet + Vec3::Y * 1.7
}
