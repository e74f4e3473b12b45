use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles, vec3};
use wayfold::bake::Source;
use wayfold::geometry::Pose;
use wayfold::perception::{OccluderSettings, OccluderShape};
use wayfold::tactics::{Encounter, RankingStatus, Tactic};
use wayfold::world::BakeOptions;

use crate::support::*;

const MIDDLE: Vec3 = vec3(20.0, 0.0, 20.0);

fn bearings() -> impl Iterator<Item = Vec3> {
    (0..24).map(|step| Quat::from_rotation_y(0.05 + step as f32 * TAU / 24.0) * Vec3::X)
}

fn round_a_block(half: f32, height: f32) -> Scene {
    let (low, high) = (20.0 - half, 20.0 + half);
    Scene::new(yard(Vec2::splat(40.0), &[[low, low, high, high, height]]))
}

impl Scene {
    fn best(&self, encounter: Encounter, tactic: Tactic) -> Option<Vec3> {
        let ranking = self.world.find_positions(&encounter.query(tactic).unwrap(), &self.options);
        ranking.unwrap().position()
    }
}

#[test]
fn cover_is_close_behind_the_far_side_of_a_block_from_any_bearing() {
    for half in [0.6, 1.0, 3.0] {
        let scene = round_a_block(half, 3.0);
        for bearing in bearings() {
            let threat = MIDDLE + bearing * 15.0;
            let start = MIDDLE + bearing.cross(Vec3::Y) * 7.0;
            let cover =
                scene.world.find_cover(start, threat, 15.0, &scene.options).unwrap().position();
            let cover = cover.unwrap_or_else(|| panic!("no cover at {half} from {bearing}"));
            assert!(scene.is_hidden(cover, threat));
            assert!((cover - MIDDLE).abs().max_element() < half + 1.0, "{cover}");
            assert!(cover.distance(threat) > 15.0 - half, "{cover}");
            // One who stops a little short is hidden too, if the block is wide enough for that.
            for slip in bearings().filter(|_| half >= 1.0) {
                assert!(scene.is_hidden(cover + slip * 0.15, threat), "{cover} from {threat}");
            }
            // One who has got there does not shuffle on.
            let again =
                scene.world.find_cover(cover, threat, 15.0, &scene.options).unwrap().position();
            assert!(again.unwrap().distance(cover) < 1e-3, "{cover} to {again:?}");
        }
    }
}

#[test]
fn a_low_wall_is_cover_only_for_one_who_crouches_and_not_from_above() {
    let scene = round_a_block(1.0, 1.3);
    let mut encounter = Encounter::new(at(24.0, 24.0), at(5.0, 20.0), 10.0);
    assert_eq!(scene.best(encounter, Tactic::Cover), None);
    encounter.body_height = 1.0;
    assert!(scene.best(encounter, Tactic::Cover).unwrap().x > 21.0);
    encounter.threat.y = 15.0;
    assert_eq!(scene.best(encounter, Tactic::Cover), None);
}

#[test]
fn neither_an_edge_of_the_floor_nor_a_far_shadow_nor_a_wall_beyond_the_threat_is_cover() {
    let scene = round_a_block(2.0, 3.0);
    let cover = |start, threat, radius| {
        scene.world.find_cover(start, threat, radius, &scene.options).map(|found| found.position())
    };
    assert!(scene.is_hidden(at(39.0, 20.0), at(5.0, 20.0)));
    assert_eq!(cover(at(36.0, 20.0), at(5.0, 20.0), 8.0), Ok(None));
    assert_eq!(cover(at(8.0, 20.0), at(13.0, 20.0), 20.0), Ok(None));
}

#[test]
fn a_closed_door_gives_cover_to_those_who_heed_its_layer() {
    let mut scene = Scene::new(yard(Vec2::new(30.0, 4.0), &[]));
    let door = OccluderShape::new(&[Source::cuboid(vec3(0.1, 3.0, 3.0)).unwrap()]).unwrap();
    let place = Affine3A::from_translation(at(15.0, 2.0));
    let door = scene.world.add_occluder(None, &door, place, OccluderSettings::default()).unwrap();
    let encounter = Encounter::new(at(22.0, 2.0), at(2.0, 2.0), 10.0);
    assert!((15.1..18.5).contains(&scene.best(encounter, Tactic::Cover).unwrap().x));
    let mut query = encounter.query(Tactic::Cover).unwrap();
    query.occluder_layers = 2;
    assert!(scene.world.find_positions(&query, &scene.options).unwrap().best.is_empty());
    scene.world.remove_occluder(door).unwrap();
    assert_eq!(scene.best(encounter, Tactic::Cover), None);
}

#[test]
fn in_the_open_a_retreat_runs_straight_away_and_a_flank_goes_a_quarter_round() {
    let scene = Scene::new(yard(Vec2::splat(40.0), &[]));
    for (bearing, gap) in bearings().zip([0.5, 3.0, 9.0, 18.0].into_iter().cycle()) {
        let threat = MIDDLE - bearing * gap;
        let retreat =
            scene.world.find_retreat(MIDDLE, threat, 10.0, &scene.options).unwrap().position();
        assert!((retreat.unwrap() - MIDDLE).dot(bearing) > 7.5, "{retreat:?} for {bearing}, {gap}");

        let start = MIDDLE + bearing * gap;
        let flank = scene
            .world
            .find_flank(start, MIDDLE, 12.0, &scene.options)
            .unwrap()
            .position()
            .unwrap();
        assert_near(bearing.angle_between(flank - MIDDLE).to_degrees(), 90.0, 6.0);
        assert!((5.99..12.01).contains(&flank.distance(MIDDLE)));
        assert!(scene.clearance(start, flank, MIDDLE) > 0.649 * gap.min(9.0));
    }
}

#[test]
fn a_flank_is_off_the_facing_of_the_threat_and_has_a_clear_shot() {
    let scene = Scene::new(yard(Vec2::splat(40.0), &[[10.0, 23.0, 30.0, 24.0, 3.0]]));
    let mut encounter = Encounter::new(at(6.0, 27.0), MIDDLE, 12.0);
    encounter.threat_facing = Vec3::NEG_X;
    let flank = scene.best(encounter, Tactic::Flank).unwrap();
    assert!(flank.z < 15.0 && !scene.is_blocked(eye(flank), eye(MIDDLE)), "{flank}");
}

#[test]
fn a_corridor_has_no_flank_by_way_of_squeezing_past_the_threat() {
    let scene = Scene::new(yard(
        Vec2::splat(40.0),
        &[[-1.0, -1.0, 16.0, 19.0, 3.0], [24.0, -1.0, 41.0, 19.0, 3.0]],
    ));
    assert_eq!(
        scene.world.find_flank(at(20.0, 8.0), MIDDLE, 10.0, &scene.options).unwrap().best,
        []
    );
}

#[test]
fn one_who_is_cornered_backs_into_the_dead_end_and_never_runs_past_the_threat() {
    for (width, gap) in
        [2.0, 4.0, 8.0].into_iter().flat_map(|width| [1.0, 3.0, 6.0].map(|gap| (width, gap)))
    {
        let scene = Scene::new(yard(Vec2::new(60.0, width), &[]));
        let (mut position, threat) = (at(5.0, width / 2.0), at(5.0 + gap, width / 2.0));
        for _ in 0..4 {
            let next = scene
                .world
                .find_retreat(position, threat, 25.0, &scene.options)
                .unwrap()
                .position();
            position = next.unwrap_or(position);
            assert!(position.x < 1.5, "{position} in a width of {width}");
        }
        assert_eq!(
            scene.world.find_retreat(position, threat, 25.0, &scene.options).unwrap().best,
            []
        );
    }
}

#[test]
fn a_retreat_does_not_head_for_ground_that_is_only_reached_by_the_threat() {
    // Behind the wall is far from the threat and hidden, but its one gap is at the threat's back.
    let scene = Scene::new(yard(Vec2::new(30.0, 30.0), &[[-1.0, 4.0, 10.0, 5.0, 3.0]]));
    let (start, threat) = (at(3.0, 2.0), at(8.0, 2.0));
    let retreat =
        scene.world.find_retreat(start, threat, 20.0, &scene.options).unwrap().position().unwrap();
    assert!(retreat.z < 4.0 && retreat.x < 3.0, "{retreat}");
}

#[test]
fn a_retreat_turns_a_corner_to_break_the_line_of_sight() {
    let scene = Scene::new(yard(Vec2::splat(40.0), &[[22.0, 22.0, 23.0, 32.0, 3.0]]));
    let threat = at(8.0, 20.0);
    let retreat =
        scene.world.find_retreat(MIDDLE, threat, 12.0, &scene.options).unwrap().position().unwrap();
    assert!(scene.is_hidden(retreat, threat) && retreat.x > 28.0, "{retreat}");
}

#[test]
fn tactics_are_the_same_on_a_surface_that_is_moved_turned_or_stood_upright() {
    let mut scene = round_a_block(2.0, 3.0);
    let (start, threat) = (at(21.3, 13.1), at(7.7, 18.2));
    let answers = |scene: &Scene, pose: Pose| {
        let [start, threat] = [start, threat].map(|point| pose.to_world(point));
        let encounter = scene.world.encounter(start, threat, 11.0, &scene.options).unwrap();
        [Tactic::Cover, Tactic::Flank, Tactic::Retreat]
            .map(|tactic| pose.to_local(scene.best(encounter, tactic).unwrap()))
    };
    let still = answers(&scene, Pose::IDENTITY);
    for rotation in [Quat::from_rotation_y(0.7), Quat::from_rotation_x(-FRAC_PI_2)] {
        let pose = Pose::new(vec3(500.0, 20.0, -300.0), rotation).unwrap();
        scene.world.set_surface_pose(scene.surface, pose).unwrap();
        for (moved, still) in answers(&scene, pose).into_iter().zip(still) {
            assert!(moved.distance(still) < 0.01, "{moved} is not {still}");
        }
    }
}

#[test]
fn cover_is_found_on_a_tile_map_in_pixels_and_for_a_point_agent() {
    for (tile, radius) in [(16.0, 6.0), (1.0, 0.375), (1.0, 0.0)] {
        let outline = |low: f32, high: f32| {
            [(low, low), (high, low), (high, high), (low, high)]
                .map(|corner| Vec2::from(corner) * tile)
        };
        let mut options = BakeOptions::default();
        (options.sizes[0].radius, options.settings.cell_size) = (radius, tile / 4.0);
        let scene = Scene::of(
            Source::outline(&outline(0.0, 20.0), &[&outline(9.0, 11.0)]).unwrap(),
            options,
        );
        let (start, threat) = (at(12.0, 15.0) * tile, at(2.0, 10.0) * tile);
        let cover =
            scene.world.find_cover(start, threat, 8.0 * tile, &scene.options).unwrap().position();
        let cover = cover.unwrap().xz() / tile;
        assert!((11.0..11.6).contains(&cover.x) && (9.0..11.4).contains(&cover.y), "{cover}");
    }
}

#[test]
fn a_threat_on_the_very_spot_or_far_off_the_mesh_gives_an_answer_and_nan_an_error() {
    let scene = round_a_block(2.0, 3.0);
    let (world, start) = (&scene.world, at(10.0, 20.0));
    for threat in [start, start + Vec3::Y * 3.0, at(-1e6, 20.0)] {
        assert!(
            world.find_cover(start, threat, 15.0, &scene.options).unwrap().position().is_some()
        );
        assert!(
            world.find_retreat(start, threat, 15.0, &scene.options).unwrap().position().is_some()
        );
        assert_eq!(
            world.find_flank(start, threat, 8.0, &scene.options).unwrap().position().is_some(),
            threat.x > 0.0
        );
    }
    let adrift = world.find_cover(at(-50.0, 0.0), start, 9.0, &scene.options).unwrap();
    assert_eq!((adrift.status, adrift.position()), (RankingStatus::StartOffMesh, None));
    assert_refused(world.find_cover(start, Vec3::NAN, 9.0, &scene.options), "threat is");
    assert_refused(world.find_retreat(start, start, 0.0, &scene.options), "radius is 0");
}
