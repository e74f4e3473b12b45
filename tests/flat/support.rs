//! Seeded numbers, short ways to bake, and a plain view of a navmesh.

use glam::{DVec2, Vec3Swizzles};
use wayfold::bake::{AgentSize, Bake, BakeSettings, Source};
use wayfold::navmesh::NavMesh;
use wayfold::{Affine3A, Quat, Vec2, Vec3, Workers};

pub struct Random(pub u64);

impl Random {
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 31).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        let mixed = (mixed ^ mixed >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        low + (high - low) * (mixed >> 40) as f32 / (1 << 24) as f32
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.between(0.0, count as f32) as usize).min(count - 1)
    }

    pub fn point(&mut self, low: f32, high: f32) -> Vec2 {
        Vec2::new(self.between(low, high), self.between(low, high))
    }
}

pub fn size(radius: f32) -> AgentSize {
    let mut size = AgentSize::default();
    size.radius = radius;
    size
}

/// Islands of every size are kept.
pub fn settings(cell_size: f32, tile_size: u32) -> BakeSettings {
    let mut settings = BakeSettings::default();
    (settings.cell_size, settings.tile_size) = (cell_size, tile_size);
    settings.minimum_island_area = 0.0;
    settings
}

pub fn bake(sources: &[Source], settings: BakeSettings, radius: f32) -> NavMesh {
    checked(&Bake::new(sources).settings(settings).run(size(radius), &Workers::none()).unwrap())
}

/// Reading a file checks that polygons are convex and that adjacency is symmetric.
pub fn checked(mesh: &NavMesh) -> NavMesh {
    NavMesh::from_bytes(&mesh.to_bytes()).unwrap()
}

pub fn rectangle(min: Vec2, max: Vec2) -> [Vec2; 4] {
    [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
}

pub fn slab(min: [f32; 2], max: [f32; 2]) -> Source {
    Source::outline(&rectangle(min.into(), max.into()), &[]).unwrap()
}

pub fn placement(position: Vec3, yaw: f32) -> Affine3A {
    Affine3A::from_rotation_translation(Quat::from_rotation_y(yaw), position)
}

pub fn plan(point: Vec3) -> DVec2 {
    point.xz().as_dvec2()
}

pub fn island_count(mesh: &NavMesh) -> usize {
    let islands = mesh.polygons().map(|polygon| polygon.island());
    islands.collect::<std::collections::BTreeSet<_>>().len()
}

/// The edges with nothing across them.
pub fn walls(mesh: &NavMesh) -> Vec<[Vec3; 2]> {
    let mut walls = Vec::new();
    for polygon in mesh.polygons() {
        let corners: Vec<Vec3> = polygon.vertices().collect();
        let closed = polygon.neighbours().enumerate().filter(|(_, across)| across.is_none());
        walls.extend(closed.map(|(id, _)| [corners[id], corners[(id + 1) % corners.len()]]));
    }
    walls
}

/// Each polygon's corners in plan, and its area type.
pub fn outlines(mesh: &NavMesh) -> Vec<(Vec<DVec2>, u32)> {
    mesh.polygons()
        .map(|polygon| (polygon.vertices().map(plan).collect(), polygon.area()))
        .collect()
}
