//! A bake that cannot work says why.

use glam::{vec2, vec3};
use wayfold::ErrorKind::{EmptyBake, InvalidArgument, LimitExceeded};
use wayfold::bake::{AgentSize, Bake, BakeSettings, Role, Source, Winding};
use wayfold::navmesh::NavMesh;
use wayfold::{Affine3A, Result, Vec3, Workers};
use wayfold_levels::Mesh;

use crate::support::*;

fn attempt(sources: &[Source]) -> Result<NavMesh> {
    Bake::new(sources).run(AgentSize::default(), &Workers::none())
}

#[test]
fn an_empty_bake_names_its_cause() {
    assert_refused(attempt(&[]), EmptyBake, "no sources");
    assert_refused(attempt(&[source(&Mesh::default())]), EmptyBake, "no sources");
    let mut steep = Mesh::default();
    steep.add_terrain(vec2(0.0, 0.0), vec2(9.0, 9.0), 3.0, |x, _| 2.0 * x);
    let mut low = floor(9.0, 9.0);
    low.add_floor(vec2(0.0, 0.0), vec2(9.0, 9.0), 1.5);
    low.triangles[2..].iter_mut().for_each(|triangle| triangle.reverse());
    let mut upside_down = floor(9.0, 9.0);
    upside_down.triangles.iter_mut().for_each(|triangle| triangle.reverse());
    let cases = [
        (steep, "too steep"),
        (upside_down, "facing down"),
        (floor(0.7, 30.0), "eroded every floor"),
        (low, "no headroom"),
        (floor(1.6, 1.6), "minimum_island_area"),
    ];
    for (level, cause) in &cases {
        for offset in OFFSETS {
            assert_refused(attempt(&[at(source(level), offset)]), EmptyBake, cause);
        }
    }
}

#[test]
fn an_empty_bake_names_removal_volumes_only_when_they_are_the_cause() {
    let removal = |min: Vec3, max: Vec3| block(min, max).with_role(Role::RemovalVolume).unwrap();
    let ground = source(&floor(9.0, 9.0));
    let all = removal(vec3(0.0, 0.0, 0.0), vec3(9.0, 1.0, 9.0));
    assert_refused(attempt(&[ground.clone(), all.clone()]), EmptyBake, "inside a removal volume");
    let most = removal(vec3(0.75, 0.0, 0.0), vec3(9.0, 1.0, 9.0));
    assert_refused(attempt(&[ground, most]), EmptyBake, "removal volumes leave too little");
    assert_refused(attempt(&[all]), EmptyBake, "only area and removal volumes");
    let above = removal(vec3(0.0, 5.0, 0.0), vec3(9.0, 6.0, 9.0));
    assert_refused(attempt(&[source(&floor(0.7, 9.0)), above]), EmptyBake, "eroded every floor");
}

#[test]
fn an_oversized_level_is_refused() {
    let mut settings = BakeSettings::default();
    settings.cell_size = 0.05;
    for (side, scale) in [(1.0, 4400.0), (48.0, 4400.0), (48.0, 1e6)] {
        let scaled = Affine3A::from_scale(Vec3::splat(scale));
        let sources = [source(&floor(side, side)).with_transform(scaled).unwrap()];
        let baked = Bake::new(&sources).settings(settings).run(size(|_| ()), &Workers::none());
        assert_refused(baked, LimitExceeded, "too large for cell size 0.05");
    }
}

#[test]
fn a_broken_mesh_is_refused() {
    let good = floor(9.0, 9.0);
    for bad in [f32::NAN, f32::INFINITY, -1e30] {
        let mut vertices = good.vertices.clone();
        vertices[2].y = bad;
        let made = Source::mesh(&vertices, &good.triangles, Winding::Standard);
        assert_refused(made, InvalidArgument, "vertex 2");
    }
    for index in [4, u32::MAX] {
        let made = Source::mesh(&good.vertices, &[[0, 1, 2], [0, index, 3]], Winding::Standard);
        assert_refused(made, InvalidArgument, "triangle 1");
    }
}

#[test]
fn triangles_with_no_area_change_nothing() {
    let mut level = floor(9.0, 9.0);
    let expected = bake(&[source(&level)]).to_bytes();
    level.vertices.push(vec3(4.5, 0.0, 4.5));
    level.triangles.extend([[0, 0, 0], [0, 2, 2], [0, 4, 2]]);
    assert!(bake(&[source(&level)]).to_bytes() == expected);
}

#[test]
fn sizes_and_settings_out_of_range_are_refused() {
    let sources = [source(&floor(9.0, 9.0))];
    let run = |settings, size| Bake::new(&sources).settings(settings).run(size, &Workers::none());
    for (size, name) in [
        (size(|size| size.radius = -1.0), "radius"),
        (size(|size| size.height = f32::NAN), "height"),
        (size(|size| size.climb = 2.0), "climb"),
        (size(|size| size.slope = 90.0), "slope"),
    ] {
        assert_refused(run(tiles_of(32), size), InvalidArgument, name);
    }
    assert_refused(run(tiles_of(0), size(|_| ())), InvalidArgument, "tile_size");
    assert_refused(run(tiles_of(32), size(|size| size.radius = 1e6)), LimitExceeded, "radius");
}
