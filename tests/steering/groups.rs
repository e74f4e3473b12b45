//! Formations on a navmesh.

use wayfold::bake::{AgentSize, Bake, Source, Winding};
use wayfold::crowd::{AgentId, AgentSettings, AgentStatus, Crowd, CrowdSettings};
use wayfold::navmesh::Filter;
use wayfold::path::{PathOptions, Pathfinder};
use wayfold::steering::{Formation, FormationShape};
use wayfold::{ErrorKind, Random, Vec2, Vec3, Workers};
use wayfold_levels::Mesh;

use crate::formations::{SHAPES, crossings, slots};
use crate::support::*;

fn level(half: f32, furnish: impl FnOnce(&mut Mesh)) -> Pathfinder {
    let mut mesh = Mesh::default();
    mesh.add_floor(Vec2::splat(-half), Vec2::splat(half), 0.0);
    furnish(&mut mesh);
    let sources = [Source::mesh(&mesh.vertices, &mesh.triangles, Winding::Standard).unwrap()];
    let workers = Workers::none();
    Pathfinder::new(Bake::new(&sources).run(AgentSize::default(), &workers).unwrap(), &workers)
}

fn squad(level: &Pathfinder, count: usize, centre: Vec3) -> (Crowd, Vec<AgentId>) {
    let mut crowd = Crowd::new(vec![level.clone()], CrowdSettings::default()).unwrap();
    let random = &mut Random::new(count as u64);
    let mut add = |place: Vec3| {
        crowd.add_agent(place + scatter(random, 0.2), AgentSettings::default()).unwrap()
    };
    let agents =
        slots(Formation::default(), centre, Vec3::X, count).into_iter().map(&mut add).collect();
    (crowd, agents)
}

#[track_caller]
fn assert_sound(level: &Pathfinder, goal: Vec3, slots: &[Vec3]) {
    assert!(closest_pair(slots) > 1.05, "{}", closest_pair(slots));
    for &slot in slots {
        assert!(level.mesh().nearest_point(slot, 0.01, &Filter::ALL).unwrap().is_some(), "{slot}");
        assert!(level.is_reachable(goal, slot, &PathOptions::default()).unwrap(), "{slot}");
    }
}

/// Sends 16 agents across open ground. Returns how far the worst ends from its slot.
fn march(shape: FormationShape) -> f32 {
    let level = level(30.0, |_| {});
    let (mut crowd, agents) = squad(&level, 16, at(-15.0, 0.0));
    let starts: Vec<Vec3> = crowd.agents().map(|(_, state)| state.position).collect();
    let (goal, formation) = (at(12.0, 0.0), Formation::new(shape, 1.5));
    let ends = crowd.move_group(&agents, goal, Vec3::ZERO, &formation).unwrap();
    assert_eq!(crossings(&starts, &ends), 0);
    for wanted in slots(formation, goal, Vec3::X, 16) {
        assert!(ends.iter().any(|end| end.distance(wanted) < 0.05), "{shape:?} {wanted}");
    }
    (0..900).for_each(|_| crowd.step(1.0 / 30.0, &Workers::none()).unwrap());
    assert!(crowd.agents().all(|(_, state)| state.status == AgentStatus::Arrived), "{shape:?}");
    crowd
        .agents()
        .zip(ends)
        .map(|((_, state), end)| state.position.distance(end))
        .fold(0.0, f32::max)
}

#[test]
fn a_group_walks_to_its_slots_without_crossing() {
    for shape in SHAPES {
        let miss = march(shape);
        assert!(miss < 0.4, "{shape:?}: {miss}");
    }
}

#[test]
fn slots_stay_on_the_near_side_of_a_long_wall() {
    let level = level(30.0, |mesh| mesh.add_box(at(0.0, -26.0), Vec3::new(0.4, 3.0, 26.0)));
    for shape in SHAPES {
        for (count, x, degrees) in
            [(5, -0.2, 90.0), (20, -1.0, 0.0), (30, -3.0, 40.0), (100, -2.0, 90.0)]
        {
            let (mut crowd, agents) = squad(&level, count, at(-18.0, 0.0));
            let formation = Formation::new(shape, 1.5);
            let ends = crowd.move_group(&agents, at(x, 0.0), bearing(degrees), &formation).unwrap();
            assert_sound(&level, at(x, 0.0), &ends);
            let is_across = |end: &&Vec3| end.x > 0.0 && end.z.abs() < 15.0;
            assert_eq!(ends.iter().find(is_across), None, "{shape:?} {count}");
        }
    }
}

#[test]
fn a_pillar_moves_only_the_slots_in_it() {
    let level = level(20.0, |mesh| mesh.add_box(at(2.5, -0.5), Vec3::new(3.5, 3.0, 0.5)));
    let (mut crowd, agents) = squad(&level, 9, at(0.0, -12.0));
    let line = Formation::new(FormationShape::Line, 3.0);
    let ends = crowd.move_group(&agents, Vec3::ZERO, Vec3::Z, &line).unwrap();
    assert_sound(&level, Vec3::ZERO, &ends);
    for wanted in slots(line, Vec3::ZERO, Vec3::Z, 9) {
        let miss = ends.iter().map(|end| end.distance(wanted)).fold(f32::MAX, f32::min);
        assert!(miss < if wanted.x == 3.0 { 1.6 } else { 0.02 }, "{wanted}: {miss}");
    }
}

#[test]
fn slots_keep_to_the_storey_of_the_goal() {
    let level = level(25.0, |mesh| {
        mesh.add_floor(Vec2::splat(-6.0), Vec2::splat(6.0), 3.0);
        mesh.add_ramp(at(16.0, 4.0), Vec3::new(6.0, 3.0, 4.0), 3.0);
    });
    for shape in SHAPES {
        for goal in [
            at(-4.0, -4.0),
            Vec3::new(-4.0, 3.0, -4.0),
            Vec3::new(4.0, 3.0, -1.0),
            Vec3::new(4.0, 3.0, 4.0),
        ] {
            let (mut crowd, agents) = squad(&level, 24, at(-15.0, -15.0));
            let ends =
                crowd.move_group(&agents, goal, Vec3::Z, &Formation::new(shape, 1.5)).unwrap();
            assert_sound(&level, goal, &ends);
            // Beside the ramp, its upper half belongs to the deck.
            let rise = if goal.x > 0.0 { 1.6 } else { 0.1 };
            assert!(
                ends.iter().all(|end| (end.y - goal.y).abs() < rise),
                "{shape:?} {goal} {ends:?}"
            );
        }
    }
}

#[test]
fn a_full_room_overflows_through_its_door() {
    let level = level(20.0, |mesh| {
        for [x0, z0, x1, z1] in
            [[-3., -3., 3., -2.8], [-3., 2.8, 3., 3.], [-3., -3., -2.8, 3.], [2.8, -3., 3., 0.8]]
        {
            mesh.add_box(at(x0, z0), Vec3::new(x1, 3.0, z1));
        }
    });
    let (mut crowd, agents) = squad(&level, 40, at(12.0, 12.0));
    let ends = crowd.move_group(&agents, Vec3::ZERO, Vec3::Z, &Formation::default()).unwrap();
    assert_sound(&level, Vec3::ZERO, &ends);
    assert!(ends.iter().filter(|end| end.abs().max_element() < 3.0).count() >= 9);
    assert!(ends.iter().all(|end| end.x > -2.8 && end.length() < 12.0), "{ends:?}");
}

#[test]
fn the_spacing_allows_for_the_largest_agent() {
    let level = level(30.0, |_| {});
    let (mut crowd, mut agents) = squad(&level, 8, at(-15.0, 0.0));
    let mut giant = AgentSettings::default();
    giant.radius = 2.0;
    agents.push(crowd.add_agent(at(-15.0, 9.0), giant).unwrap());
    let ends = crowd.move_group(&agents, Vec3::ZERO, Vec3::Z, &Formation::default()).unwrap();
    assert!((4.0..4.5).contains(&closest_pair(&ends)));
}

#[test]
fn a_refused_group_order_changes_nothing() {
    let level = level(20.0, |mesh| mesh.add_floor(Vec2::splat(30.0), Vec2::splat(35.0), 0.0));
    let (mut crowd, agents) = squad(&level, 31, Vec3::ZERO);
    crowd.remove_agent(agents[30]).unwrap();
    let (before, standard) = (crowd.state_hash(), Formation::default());
    let negative = Formation::new(FormationShape::Line, -1.0);
    for (group, goal, formation, kind) in [
        (&agents[..], Vec3::X, standard, ErrorKind::InvalidHandle),
        (&[agents[0], agents[1], agents[0]], Vec3::X, standard, ErrorKind::InvalidArgument),
        (&agents[..30], Vec3::NAN, standard, ErrorKind::InvalidArgument),
        (&agents[..30], Vec3::X, negative, ErrorKind::InvalidArgument),
        (&agents[..30], at(-90.0, 0.0), standard, ErrorKind::OffMesh),
        (&agents[..30], at(32.0, 32.0), standard, ErrorKind::LimitExceeded),
    ] {
        assert_eq!(crowd.move_group(group, goal, Vec3::ZERO, &formation).unwrap_err().kind(), kind);
        assert_eq!(crowd.state_hash(), before);
    }
    assert_eq!(crowd.move_group(&[], Vec3::X, Vec3::ZERO, &standard), Ok(Vec::new()));
}
