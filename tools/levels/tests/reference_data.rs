//! The public test data reads, with the values that its publishers give.

use std::collections::BTreeSet;

use glam::vec3;
use wayfold_levels::reference::{LEVELS, read_polygon_mesh, read_scenarios, require};
use wayfold_levels::{Level, read_lengths, read_pairs};

#[test]
fn every_level_reads_with_all_its_triangles_and_pairs() {
    let Some(data) = require("every_level_reads_with_all_its_triangles_and_pairs") else {
        return;
    };
    for (level, triangles) in LEVELS.iter().zip([10_133, 1_612, 5_202, 60_810, 58_772]) {
        let read = Level::read(&data.join(level.file)).unwrap();
        assert_eq!(read.triangle_count(), triangles, "{}", level.name);
        if let Some(pairs) = level.pairs {
            assert_eq!(read_pairs(data.join(pairs)).unwrap().len(), 1000);
        }
    }
}

#[test]
fn every_grid_reads_with_its_queries() {
    let Some(data) = require("every_grid_reads_with_its_queries") else {
        return;
    };
    for (name, count) in
        [("Aurora", 2990), ("arena", 160), ("brc202d", 2519), ("battleground", 10_000)]
    {
        let file = |extension| data.join(format!("grids/{name}.{extension}"));
        let Level::Grid(grid) = Level::read(&file("map")).unwrap() else {
            panic!("{name} is not a grid")
        };
        assert_eq!(grid.open.len(), (grid.width * grid.height) as usize);
        assert_eq!(read_pairs(file("pairs")).unwrap().len(), count);
        if name != "battleground" {
            assert_eq!(read_lengths(file("shortest")).unwrap().len(), count);
            let scenarios = read_scenarios(file("map.scen")).unwrap();
            assert_eq!(scenarios.pairs.len(), count);
            for cell in scenarios.pairs.as_flattened() {
                assert!(grid.open[cell.z as usize * grid.width as usize + cell.x as usize]);
            }
        }
    }
}

#[test]
fn iron_harvest_faces_up_and_its_crossable_edges_are_shared() {
    let Some(data) = require("iron_harvest_faces_up_and_its_crossable_edges_are_shared") else {
        return;
    };
    let mesh = read_polygon_mesh(data.join("meshes/scene_mp_2p_01.mesh")).unwrap();
    assert_eq!((mesh.vertices.len(), mesh.polygons.len()), (4150, 3860));
    let mut edges = BTreeSet::new();
    for (polygon, crossable) in mesh.polygons.iter().zip(&mesh.crossable) {
        let [a, b, c] = [0, 1, 2].map(|corner| mesh.vertices[polygon[corner] as usize].as_dvec3());
        assert!((b - a).cross(c - a).y >= 0.0);
        let corners = (0..polygon.len()).filter(|&corner| crossable[corner]);
        edges
            .extend(corners.map(|corner| (polygon[corner], polygon[(corner + 1) % polygon.len()])));
    }
    assert!(!edges.is_empty() && edges.iter().all(|&(from, to)| edges.contains(&(to, from))));

    let scenarios = read_scenarios(data.join("meshes/scene_mp_2p_01.mesh.scen")).unwrap();
    assert_eq!((scenarios.pairs.len(), scenarios.lengths[2]), (2000, 0.125));
    assert_eq!(scenarios.pairs[0][0], vec3(-73.0625, 0.0, -4.8125));
}
