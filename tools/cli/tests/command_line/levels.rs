//! Levels that lie on their side, are tiny, or stand in a sky.

use glam::{Vec2, Vec3, vec2, vec3};
use wayfold_levels::{Mesh, demo};

use crate::support::{Folder, assert_near, map, obj};

fn with_z_up(mut mesh: Mesh) -> Mesh {
    mesh.vertices.iter_mut().for_each(|own| *own = vec3(own.x, -own.z, own.y));
    mesh
}

fn yard(side: f32, block: Vec3, thickness: f32) -> Mesh {
    let mut mesh = Mesh::default();
    match thickness {
        0.0 => mesh.add_floor(Vec2::ZERO, Vec2::splat(side), 0.0),
        _ => mesh.add_box(Vec3::NEG_Y * thickness, vec3(side, 0.0, side)),
    }
    mesh.add_box(vec3(3.0, 0.0, 5.0), vec3(3.0, 0.0, 5.0) + block);
    mesh
}

#[test]
fn a_level_with_z_up_is_refused_until_that_is_said_and_then_bakes_as_its_upright_twin() {
    let folder = Folder::new();
    let yards = [
        (20.0, 6.0, 4.0, 0.0),
        (20.0, 4.0, 6.0, 1.0),
        (60.0, 20.0, 10.0, 0.5),
        (12.0, 1.0, 1.0, 0.0),
    ];
    let yards =
        yards.map(|(side, width, height, slab)| yard(side, vec3(width, height, width), slab));
    for level in yards.into_iter().chain([demo::town().0]) {
        folder.write("y.obj", obj(&level));
        folder.write("z.obj", obj(&with_z_up(level)));
        let (_, error) = folder.run("bake z.obj -o z.navmesh", 1);
        assert!(error.contains("almost all wall") && error.contains("--up z"), "{error}");
        folder.json("bake y.obj -o y.navmesh");
        folder.json("bake z.obj -o z.navmesh --up z");
        assert!(folder.read("y.navmesh") == folder.read("z.navmesh"));
    }
    folder.write("cells.map", map(&["..", ".."]));
    assert!(folder.run("bake cells.map -o cells.navmesh --up z", 2).1.contains("--up z"));
}

#[test]
fn tall_walls_are_no_sign_of_z_up_and_a_backdrop_needs_only_a_word() {
    let folder = Folder::new();
    folder.write("tower.obj", obj(&yard(12.0, vec3(6.0, 200.0, 6.0), 0.0)));
    folder.json("bake tower.obj -o tower.navmesh");
    let mut stage = Mesh::default();
    stage.add_floor(Vec2::ZERO, vec2(40.0, 3.0), 0.0);
    stage.add_box(vec3(0.0, 0.0, -0.5), vec3(40.0, 30.0, 0.0));
    folder.write("stage.obj", obj(&stage));
    assert!(folder.run("bake stage.obj -o stage.navmesh", 1).1.contains("--up y"));
    assert_near(&folder.json("bake stage.obj -o stage.navmesh --up y")["walkable_area"], 78.0, 0.1);
}

#[test]
fn defaults_shrink_with_the_agent() {
    let (folder, mut table) = (Folder::new(), Mesh::default());
    table.add_floor(Vec2::ZERO, Vec2::splat(0.9), 0.0);
    // A toy bridge, under which the agent passes.
    table.add_box(vec3(0.4, 0.08, -0.1), vec3(0.42, 0.3, 1.0));
    folder.write("table.obj", obj(&table));
    let call = "bake table.obj -o table.navmesh --radius 0.02 --cell-size 0.01 --height 0.06";
    assert_near(&folder.json(call)["walkable_area"], 0.86 * 0.86, 1e-3);
    let (_, error) = folder.run(&format!("{call} --minimum-island-area 1"), 1);
    assert!(error.contains("minimum_island_area, 1"), "{error}");
}

#[test]
fn a_sky_round_the_level_changes_nothing() {
    let (folder, mut level) = (Folder::with_yard(), Mesh::default());
    level.add_floor(Vec2::splat(-20.0), Vec2::splat(20.0), 0.0);
    level.add_box(vec3(-10.0, -1.0, -2.0), vec3(10.0, 3.0, 2.0));
    level.add_box(Vec3::splat(-9000.0), Vec3::splat(9000.0));
    folder.write("sky.obj", obj(&level));
    folder.json("bake sky.obj -o sky.navmesh");
    assert!(folder.read("sky.navmesh") == folder.read("yard.navmesh"));
}
