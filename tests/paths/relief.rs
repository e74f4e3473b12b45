//! Normals, segments, changes of slope and the middles of portals.

use glam::{Vec3, vec3};
use wayfold::navmesh::Filter;
use wayfold::path::{Path, PathStatus};

use crate::exact::seeds;
use crate::levels::*;
use crate::oracle::{Ground, distance_to_segment, plan};

/// A floor up to x = 4, a ramp that rises by 2 m up to x = 8, and a floor up to x = 12.
fn ramp() -> Soup {
    let mut soup = Soup::default();
    soup.rectangle(0.0..4.0, 0.0..4.0, 0.0, 0).rectangle(8.0..12.0, 0.0..4.0, 2.0, 0);
    soup.add(&[at(4.0, 0.0), vec3(8.0, 2.0, 0.0), vec3(8.0, 2.0, 4.0), at(4.0, 4.0)], 0);
    soup
}

fn assert_near(found: &[Vec3], wanted: &[Vec3]) {
    let is_near = |(found, wanted): (&Vec3, &Vec3)| found.distance(*wanted) < 0.01;
    assert!(found.len() == wanted.len() && found.iter().zip(wanted).all(is_near), "{found:?}");
}

#[test]
fn a_ramp_has_its_normal_and_bends_a_walk_at_both_ends() {
    let mesh = ramp().import();
    let normal = |point| mesh.normal_at(point, 1.0, &Filter::ALL).unwrap();
    let normals = [at(1.0, 1.0), vec3(6.0, 1.0, 2.0), vec3(6.0, 1.0, 0.0)].map(normal);
    let tilted = vec3(-1.0, 2.0, 0.0).normalize();
    assert_near(&normals.map(Option::unwrap), &[Vec3::Y, tilted, tilted]);
    assert_eq!(normal(at(30.0, 0.0)), None);

    let ends = [at(1.0, 1.0), vec3(11.0, 2.0, 1.0)];
    let bends = |tolerance| mesh.slope_changes(ends[0], ends[1], tolerance).unwrap();
    assert_near(&bends(0.1), &[at(4.0, 1.0), vec3(8.0, 2.0, 1.0)]);
    assert_near(&bends(1.0), &[]);
}

#[test]
fn a_segment_meets_the_first_ground_or_passes_the_nearest() {
    let mesh = ramp().rectangle(0.0..4.0, 0.0..4.0, 5.0, 0).import();
    let hit = |start, end| mesh.nearest_to_segment(start, end, &Filter::ALL).unwrap().unwrap();
    let [high, low] = [vec3(1.0, 9.0, 1.0), vec3(1.0, -9.0, 1.0)];
    let through = [hit(high, low), hit(low, high), hit(vec3(2.0, 1.0, 2.0), vec3(9.0, 1.0, 2.0))];
    let wanted = [vec3(1.0, 5.0, 1.0), at(1.0, 1.0), vec3(6.0, 1.0, 2.0)];
    assert_near(&through.map(|hit| hit.position), &wanted);
    assert!(through.iter().all(|hit| hit.distance == 0.0));

    let beside = hit(vec3(10.0, 9.0, 7.0), vec3(10.0, -9.0, 7.0));
    assert_near(&[beside.position], &[vec3(10.0, 2.0, 4.0)]);
    assert!((beside.distance - 3.0).abs() < 0.01);
}

#[test]
fn a_path_through_the_middles_of_its_portals_can_be_walked() {
    let (mut paths, mut walked) = (0, 0);
    for (kind, seed) in KINDS.into_iter().flat_map(|kind| seeds(4).map(move |seed| (kind, seed))) {
        let dice = &mut Dice::new(seed);
        let finder = pathfinder(level(kind, dice));
        let filter = Filter::ALL.with_mask(dice.pick(&[!0, !2]));
        let ground = Ground::forgiving(finder.mesh(), &filter);
        for _ in 0..30 {
            let [start, goal] = [0; 2].map(|_| awkward_point(&ground, dice));
            let mut path: Path = finder.find_path(start, goal, &options(filter)).unwrap();
            let is_plain = |&point: &Vec3| ground.places(point).len() == 1;
            if path.status != PathStatus::Complete || !path.points.iter().all(is_plain) {
                continue;
            }
            paths += 1;
            let middles = finder.mesh().portal_middles(&path.points, &filter).unwrap();
            if let Some(middles) = middles.filter(|_| path.points.len() > 1) {
                path.points.splice(1..path.points.len() - 1, middles);
                ground.follow(&path, &[]).unwrap_or_else(|why| panic!("{kind:?} {seed}: {why}"));
            }
            walked += usize::from(path.points.len() > 2);
        }
    }
    assert!(walked > paths / 2 && walked > 100, "{walked} of {paths}");
}

#[test]
fn the_middles_are_those_of_doorways_and_not_of_cuts_through_open_ground() {
    let mut bend = Soup::default();
    for (x, z) in [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0)] {
        bend.rectangle(x..x + 1.0, z..z + 1.0, 0.0, 0);
    }
    let bend = bend.import();
    let corners = [at(0.5, 0.9), at(1.0, 1.0), at(1.1, 1.5)];
    let middles = bend.portal_middles(&corners, &Filter::ALL).unwrap().unwrap();
    assert_near(&middles, &[at(1.0, 0.5), at(1.5, 1.0)]);
    assert_eq!(bend.portal_middles(&[corners[0], corners[2]], &Filter::ALL).unwrap(), None);

    let field = Soup::default().rectangle(-256.0..256.0, -256.0..256.0, 0.0, 0).import();
    let ends = [at(-200.0, -7.0), at(100.0, 233.0)];
    let middles = field.portal_middles(&ends, &Filter::ALL).unwrap().unwrap();
    // It keeps an agent's height from the corners of tiles, which are 32 m wide.
    let is_on_the_way = |&middle: &Vec3| distance_to_segment(ends.map(plan), plan(middle)) < 2.0;
    assert!(!middles.is_empty() && middles.iter().all(is_on_the_way), "{middles:?}");
}
