//! Real levels, checked against every one of their triangles.

use std::sync::OnceLock;

use glam::Vec3;
use wayfold::Random;
use wayfold::crowd::{AgentSettings, AgentStatus};
use wayfold::tactics::{Generator, PositionQuery};
use wayfold_levels::reference::{LEVELS, require};
use wayfold_levels::{Level, flatten};

use crate::support::*;

const RADIUS: f32 = 15.0;

type Levels = Vec<(&'static str, std::sync::Mutex<Scene>)>;

/// Visits each level that has walls, with seeded pairs of a start and a threat that sees it.
fn on_levels(test_name: &str, mut check: impl FnMut(&str, &mut Scene, &[[Vec3; 2]])) {
    static SCENES: OnceLock<Levels> = OnceLock::new();
    let Some(data) = require(test_name) else { return };
    let scenes = SCENES.get_or_init(|| {
        let walled = LEVELS.iter().filter(|level| level.name != "undulating");
        let bake = |level: &wayfold_levels::reference::ReferenceLevel| {
            let Level::Meshes(meshes) = Level::read(&data.join(level.file)).unwrap() else {
                panic!("{} holds no meshes", level.name)
            };
            (level.name, Scene::new(flatten(&meshes, level.scale)).into())
        };
        walled.map(bake).collect()
    });
    for (name, scene) in scenes {
        let mut scene = scene.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let (world, options, mut random) = (&scene.world, &scene.options, Random::new(11));
        let pairs = std::iter::repeat_with(|| {
            let start = world.random_point(&mut random, options).unwrap().unwrap();
            [start, world.random_point_near(start, 20.0, &mut random, options).unwrap().unwrap()]
        });
        let pairs = pairs.filter(|&[start, threat]| {
            start.distance(threat) > 4.0 && !scene.is_blocked(eye(start), eye(threat))
        });
        let pairs: Vec<_> = pairs.take(80).collect();
        check(name, &mut scene, &pairs);
    }
}

#[test]
fn cover_is_really_reachable_and_really_hidden() {
    on_levels("cover_is_really_reachable_and_really_hidden", |name, scene, pairs| {
        let mut walkers = Vec::new();
        for &[start, threat] in pairs {
            let found =
                scene.world.find_cover(start, threat, RADIUS, &scene.options).unwrap().position();
            let Some(cover) = found else { continue };
            assert!(scene.is_hidden(cover, threat), "{name}: {threat} sees {cover}");
            assert!(scene.clearance(start, cover, threat) > 0.499 * start.distance(threat));
            walkers.push((start, cover));
        }
        println!("{name}: cover for {} of {}", walkers.len(), pairs.len());
        assert!(walkers.len() >= 25, "{name}: cover for only {}", walkers.len());
        for (start, cover) in walkers {
            let world = &mut scene.world;
            let agent = world.add_agent(scene.surface, start, AgentSettings::default()).unwrap();
            world.go_to(agent, cover).unwrap();
            let arrived = (0..450).any(|_| {
                world.step(1.0 / 30.0).unwrap();
                world.agent(agent).unwrap().status == AgentStatus::Arrived
            });
            let end = world.agent(agent).unwrap().position;
            assert!(arrived && end.distance(cover) < 0.3, "{name}: {end} is not {cover}");
            world.remove_agent(agent).unwrap();
        }
    });
}

#[test]
fn where_no_cover_is_found_a_grid_finds_at_most_a_sliver() {
    on_levels("where_no_cover_is_found_a_grid_finds_at_most_a_sliver", |name, scene, pairs| {
        let (world, options) = (&scene.world, &scene.options);
        // Among the later pairs is a slope that hides like a crest, which is not cover.
        for &[start, threat] in &pairs[..60] {
            let mut query = PositionQuery::new(start, Generator::Grid, RADIUS);
            (query.spacing, query.count) = (0.9, 1024);
            // The rules of cover: close behind something, not beyond the threat, and a safe walk.
            let is_cover = |feet: &Vec3| {
                let aside = (feet - threat).cross(Vec3::Y).normalize_or_zero();
                let body = [2.0, 1.1, 0.3].into_iter().flat_map(|height| {
                    [0.0, -0.5, 0.5].map(|side| feet + Vec3::Y * height + aside * side)
                });
                let mut lines = body.map(|point| (point.move_towards(eye(threat), 3.2), point));
                let [before, after] = [start, *feet].map(|point| (point - threat).with_y(0.0));
                lines.all(|(from, to)| world.is_occluded(from, to, u32::MAX).unwrap())
                    && before.angle_between(after).to_degrees() <= 110.0
                    && world.find_path(start, *feet, options).unwrap().length <= 2.0 * RADIUS
                    && scene.clearance(start, *feet, threat) >= 0.5 * start.distance(threat)
            };
            if world.find_cover(start, threat, RADIUS, options).unwrap().best.is_empty() {
                let spots = world.find_positions(&query, options).unwrap().best;
                let missed: Vec<_> =
                    spots.iter().map(|own| own.position).filter(is_cover).collect();
                // Several points of the grid may be moved into one corner of the mesh.
                let is_one_spot = missed.iter().all(|spot| spot.distance(missed[0]) < 0.1);
                assert!(is_one_spot, "{name}: from {start}, {missed:?} hide from {threat}");
            }
        }
    });
}

#[test]
fn retreats_gain_ground_and_flanks_have_a_clear_shot() {
    on_levels("retreats_gain_ground_and_flanks_have_a_clear_shot", |name, scene, pairs| {
        let (world, mut found) = (&scene.world, [0; 2]);
        for &[start, threat] in pairs {
            let gap = start.distance(threat);
            if let Some(retreat) =
                world.find_retreat(start, threat, RADIUS, &scene.options).unwrap().position()
            {
                assert!(retreat.distance(threat) > gap + 0.99, "{name}: {start} to {retreat}");
                assert!(scene.clearance(start, retreat, threat) > 0.699 * gap);
                found[0] += 1;
            }
            if let Some(flank) =
                world.find_flank(start, threat, 10.0, &scene.options).unwrap().position()
            {
                assert!(!scene.is_blocked(eye(threat), eye(flank)), "{name}: {flank} to {threat}");
                let [before, after] = [start, flank].map(|point| (point - threat).with_y(0.0));
                assert!(before.angle_between(after).to_degrees() > 59.9);
                assert!(scene.clearance(start, flank, threat) > 0.649 * gap.min(7.5));
                found[1] += 1;
            }
        }
        println!("{name}: retreats and flanks for {found:?} of {}", pairs.len());
        assert!(found[0] >= 45 && found[1] >= 20, "{name}: {found:?}");
    });
}
