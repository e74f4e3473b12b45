//! Agents and levels of the size of toys.

use glam::vec2;
use wayfold::bake::{AgentSize, Bake, BakeSettings, Source};
use wayfold::navmesh::NavMesh;
use wayfold::{ErrorKind, Result, Workers};

use crate::support::*;

fn bake_toy(sources: &[Source], radius: f32, island_area: Option<f32>) -> Result<NavMesh> {
    let mut settings = BakeSettings::default();
    settings.cell_size = radius / 2.0;
    settings.minimum_island_area = island_area.unwrap_or(settings.minimum_island_area);
    let mut size = AgentSize::default();
    size.radius = radius;
    Bake::new(sources).settings(settings).run(size, &Workers::none())
}

#[test]
fn the_least_island_shrinks_with_the_agent() {
    for seed in 0..24 {
        let mut random = Random(seed);
        let radius = if seed == 0 { 0.02 } else { random.between(0.005, 0.2) };
        // A table 45 radii wide, and beside it a speck on which the agent has no room to walk.
        let mut level = floor(45.0 * radius, 45.0 * radius);
        level.add_floor(vec2(50.0, 0.0) * radius, vec2(54.5, 4.5) * radius, 0.0);
        let mesh = bake_toy(&posed(&[&level], any_pose(&mut random), true), radius, None).unwrap();
        let side = (mesh.walkable_area() as f32).sqrt() / radius;
        assert!((side - 43.0).abs() < 1.0, "radius {radius}: {side}");
        assert_eq!(island_count(&mesh), 1);
    }
}

#[test]
fn an_island_area_that_is_given_does_not_scale() {
    let table = [source(&floor(0.9, 0.9))];
    assert_refused(bake_toy(&table, 0.02, Some(1.0)), ErrorKind::EmptyBake, "island_area, 1");
    assert_refused(bake_toy(&table, 0.02, Some(-2.0)), ErrorKind::InvalidArgument, "island_area");
    let level = [source(&clutter(3, 80))];
    let [automatic, given] = [None, Some(1.0)].map(|area| bake_toy(&level, 0.3, area).unwrap());
    assert!(automatic.to_bytes() == given.to_bytes());
}
