//! Small levels, and questions about a baked mesh.

use std::collections::BTreeSet;
use std::f32::consts::TAU;

use glam::{Vec3Swizzles, vec2, vec3};
use wayfold::bake::{AgentSize, Bake, BakeSettings, Source, Winding};
use wayfold::navmesh::{Filter, NavMesh};
use wayfold::path::{Path, PathOptions, PathStatus, Pathfinder};
use wayfold::{Affine3A, ErrorKind, Result, Vec3, Workers};
use wayfold_levels::Mesh;

/// Shifts on and off cell borders, on both sides of the origin.
pub const OFFSETS: [Vec3; 4] =
    [Vec3::ZERO, vec3(0.125, 0.05, 0.125), vec3(-13.37, -7.31, -9.06), vec3(221.9, 40.02, -95.55)];

pub struct Random(pub u64);

impl Random {
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let bits = (self.0 ^ (self.0 >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 40;
        low + (high - low) * (bits as f32 / (1 << 24) as f32)
    }

    pub fn point(&mut self, low: Vec3, high: Vec3) -> Vec3 {
        Vec3::from([0, 1, 2].map(|axis| self.between(low[axis], high[axis])))
    }
}

pub fn source(mesh: &Mesh) -> Source {
    Source::mesh(&mesh.vertices, &mesh.triangles, Winding::Standard).unwrap()
}

pub fn at(source: Source, position: Vec3) -> Source {
    source.with_transform(Affine3A::from_translation(position)).unwrap()
}

pub fn block(min: Vec3, max: Vec3) -> Source {
    at(Source::cuboid((max - min) / 2.0).unwrap(), min.midpoint(max))
}

/// Level ground from the origin.
pub fn floor(x: f32, z: f32) -> Mesh {
    let mut mesh = Mesh::default();
    mesh.add_floor(vec2(0.0, 0.0), vec2(x, z), 0.0);
    mesh
}

/// Turned boxes that overlap, on and above a floor 48 square.
pub fn clutter(seed: u64, count: usize) -> Mesh {
    let (mut mesh, mut random) = (floor(48.0, 48.0), Random(seed));
    for _ in 0..count {
        let centre = random.point(vec3(0.0, -1.0, 0.0), vec3(48.0, 3.0, 48.0));
        let half_extents = random.point(Vec3::splat(0.1), vec3(3.0, 1.0, 2.0));
        mesh.add_turned_box(centre, half_extents, random.between(0.0, TAU));
    }
    mesh
}

pub fn size(change: impl FnOnce(&mut AgentSize)) -> AgentSize {
    let mut size = AgentSize::default();
    change(&mut size);
    size
}

pub fn tiles_of(cells: u32) -> BakeSettings {
    let mut settings = BakeSettings::default();
    settings.tile_size = cells;
    settings
}

pub fn bake(sources: &[Source]) -> NavMesh {
    bake_for(sources, AgentSize::default())
}

pub fn bake_for(sources: &[Source], size: AgentSize) -> NavMesh {
    Bake::new(sources).run(size, &Workers::none()).unwrap()
}

pub fn bake_tiled(sources: &[Source], cells: u32) -> NavMesh {
    let bake = Bake::new(sources).settings(tiles_of(cells));
    bake.run(AgentSize::default(), &Workers::none()).unwrap()
}

/// The height of the mesh straight above or below the point, within 0.3.
pub fn ground(mesh: &NavMesh, point: Vec3) -> Option<f32> {
    let found = mesh.nearest_point(point, 0.3, &Filter::ALL).unwrap()?;
    (found.xz().distance(point.xz()) < 1e-3).then_some(found.y)
}

pub fn area_at(mesh: &NavMesh, point: Vec3) -> Option<u32> {
    let has_ground = |area: &u32| {
        let found = mesh.nearest_point(point, 0.3, &Filter::ALL.with_mask(1 << area)).unwrap();
        found.is_some_and(|found| found.xz().distance(point.xz()) < 1e-3)
    };
    (0..32).find(has_ground)
}

pub fn island_count(mesh: &NavMesh) -> usize {
    mesh.polygons().map(|polygon| polygon.island()).collect::<BTreeSet<u32>>().len()
}

/// The complete path between two points that are within 0.3 of the mesh.
pub fn walk(mesh: NavMesh, start: Vec3, goal: Vec3) -> Option<Path> {
    let mut options = PathOptions::default();
    options.snap_distance = 0.3;
    let path = Pathfinder::new(mesh, &Workers::none()).find_path(start, goal, &options).unwrap();
    (path.status == PathStatus::Complete).then_some(path)
}

/// The edges with nothing across them.
pub fn rim(mesh: &NavMesh) -> Vec<[Vec3; 2]> {
    let mut edges = Vec::new();
    for polygon in mesh.polygons() {
        let corners: Vec<Vec3> = polygon.vertices().collect();
        for (index, _) in polygon.neighbours().enumerate().filter(|(_, other)| other.is_none()) {
            edges.push([corners[index], corners[(index + 1) % corners.len()]]);
        }
    }
    edges
}

/// Polygons are convex with positive area, and each shared edge is the same from both sides.
pub fn assert_sound(mesh: &NavMesh) {
    let polygons: Vec<_> = mesh.polygons().collect();
    let outlines: Vec<Vec<_>> = polygons
        .iter()
        .map(|polygon| polygon.vertices().map(|vertex| vertex.xz().as_dvec2()).collect())
        .collect();
    let edge = |id: usize, index: usize| {
        [outlines[id][index], outlines[id][(index + 1) % outlines[id].len()]]
    };
    for (id, polygon) in polygons.iter().enumerate() {
        let mut area = 0.0;
        for (index, other) in polygon.neighbours().enumerate() {
            let [start, end] = edge(id, index);
            area += (end - start).perp_dot(outlines[id][0] - start);
            let is_left = |&corner| (end - start).perp_dot(corner - start) >= 0.0;
            assert!(outlines[id].iter().all(is_left), "polygon {id} is not convex");
            if let Some(other) = other {
                let mut back = polygons[other].neighbours().enumerate();
                assert!(
                    back.any(|(index, to)| to == Some(id) && edge(other, index) == [end, start])
                );
                assert_eq!(polygons[other].island(), polygon.island());
            }
        }
        assert!(area > 0.0, "polygon {id} has no area");
    }
}

#[track_caller]
pub fn assert_refused<T>(result: Result<T>, kind: ErrorKind, words: &str) {
    let Err(error) = result else { panic!("expected an error about {words:?}") };
    assert_eq!(error.kind(), kind, "{error}");
    assert!(error.to_string().contains(words), "{error:?} does not say {words:?}");
}

/// An empty folder for one test.
pub fn folder(name: &str) -> std::path::PathBuf {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("bake").join(name);
    let _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder).unwrap();
    folder
}

/// Any turn about y, and a shift off the grid.
pub fn any_pose(random: &mut Random) -> Affine3A {
    let turn = wayfold::Quat::from_rotation_y(random.between(0.0, TAU));
    Affine3A::from_rotation_translation(turn, random.point(Vec3::splat(-40.0), Vec3::splat(40.0)))
}

pub fn closed_box(min: Vec3, max: Vec3) -> Mesh {
    let mut mesh = Mesh::default();
    mesh.add_box(min, max);
    mesh
}

pub fn reversed(mut mesh: Mesh) -> Mesh {
    mesh.triangles.iter_mut().for_each(|triangle| triangle.reverse());
    mesh
}

/// The meshes in one pose, each as a source or all as one.
pub fn posed(meshes: &[&Mesh], pose: Affine3A, as_one: bool) -> Vec<Source> {
    let mut meshes: Vec<Mesh> = meshes.iter().copied().cloned().collect();
    if as_one {
        meshes = vec![wayfold_levels::flatten(&meshes, 1.0)];
    }
    meshes.iter().map(|mesh| source(mesh).with_transform(pose).unwrap()).collect()
}

/// `WAYFOLD_SEEDS` multiplies it, for a longer run.
pub fn seeds(usual: u64) -> u64 {
    usual * std::env::var("WAYFOLD_SEEDS").map_or(1, |factor| factor.parse().unwrap())
}
