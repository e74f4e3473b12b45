//! Pieces that come and go on a surface, among obstacles, patches and agents.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3, vec3};
use wayfold::bake::{AgentSize, Bake, Obstacle, Piece, carve, join_pieces};
use wayfold::crowd::{AgentSettings, AgentStatus};
use wayfold::flow::{Goal, MeshField};
use wayfold::geometry::Pose;
use wayfold::navmesh::{Filter, NavMesh, TileRange};
use wayfold::path::{PathOptions, PathStatus};
use wayfold::world::{BakeOptions, ObstacleHandle, PieceHandle, Snapshot, World, WorldSettings};
use wayfold::{ErrorKind, Workers};

use crate::exact::seeds;
use crate::levels::*;
use crate::oracle::{Graph, Ground};
use crate::rooms::*;

#[test]
fn random_edits_give_a_fresh_build_whose_paths_are_shortest() {
    let imported = Soup::default().rectangle(-5.0..5.0, -5.0..5.0, 0.0, 2).import();
    let kit = [
        piece(&room([2.0, 0.0, 3.0, SIDE], 0.25)),
        piece(&[slab()]),
        piece(&[flat_room(2.0, 0.3)]),
        Piece::new([imported]).unwrap(),
    ];
    for seed in seeds(12) {
        let dice = &mut Dice::new(seed);
        let site = Site::random(dice);
        let yard = wayfold::bake::Source::cuboid(vec3(5.0, 0.01, 5.0)).unwrap().with_transform(
            Affine3A::from_rotation_translation(
                Quat::from_rotation_y(site.turn),
                site.point(vec3(-SIDE, 0.0, 0.0)),
            ),
        );
        let whole = Arc::new(bake(&[yard.unwrap()], 0.5, dice.pick(&[24, 128])));
        let (mut level, mut ground) = (Level::loaded(whole.clone()), whole.clone());
        let mut pieces: Vec<(PieceHandle, Piece)> = Vec::new();
        let mut obstacles: Vec<(ObstacleHandle, Obstacle)> = Vec::new();
        for round in 0..12 {
            let (world, surface) = (&mut level.world, level.surface);
            for _ in 0..1 + dice.below(3) {
                let cell = at(dice.below(3) as f32, dice.below(2) as f32) * SIDE;
                let (near, askew) =
                    (cell + dice.direction() * dice.within(0.0..6.0), dice.within(0.0..6.0));
                let rise = Vec3::Y * 0.25 * (round % 3) as f32;
                let square = site.pose(cell, dice.below(4) as f32 * FRAC_PI_2);
                let pose = dice.pick(&[square, square, square, site.pose(near + rise, askew)]);
                match dice.below(10) {
                    0..4 => {
                        let piece = kit[dice.below(4)].clone().with_pose(pose);
                        pieces.push((world.add_piece(surface, piece.clone()).unwrap(), piece));
                    }
                    4 if !pieces.is_empty() => {
                        world.remove_piece(pieces.swap_remove(dice.below(pieces.len())).0).unwrap()
                    }
                    5 if let Some((handle, piece)) = pieces.first_mut() => {
                        world.move_piece(*handle, pose).unwrap();
                        *piece = piece.clone().with_pose(pose);
                    }
                    6 if !obstacles.is_empty() => {
                        world.remove_obstacle(obstacles.remove(0).0).unwrap()
                    }
                    7 if Arc::ptr_eq(&ground, &whole) => {
                        let first = whole.tile_range().unwrap().max();
                        let range = TileRange::new(first, first).unwrap();
                        world.unload_tiles(surface, range).unwrap();
                        ground = whole.without_tiles(range).into();
                    }
                    7 => {
                        world.load_tiles(surface, 0, whole.clone()).unwrap();
                        ground = whole.clone();
                    }
                    _ => {
                        let shape = crate_at(
                            site.point(near),
                            vec3(dice.within(0.2..3.0), 1.0, 1.0),
                            askew,
                        );
                        let shape = shape.with_area(dice.pick(&[None, Some(1), Some(2)])).unwrap();
                        obstacles
                            .push((world.add_obstacle(surface, shape.clone()).unwrap(), shape));
                    }
                }
            }
            match round % 3 {
                0 => world.rebuild(surface).unwrap(),
                1 => world.restore(
                    &Snapshot::from_bytes(&world.snapshot().to_bytes(), &Workers::none()).unwrap(),
                ),
                _ => {}
            }
            while world.surface_info(surface).unwrap().is_outdated {
                world.step(0.1).unwrap();
                assert_eq!(world.surface_info(surface).unwrap().failure, None);
            }
            let finder = world.pathfinder(surface, 0).unwrap();
            let backwards = Vec::from_iter(pieces.iter().rev().map(|own| own.1.clone()));
            let fresh = join_pieces(Some(&ground), &backwards, 0, &Workers::none()).unwrap();
            let fresh = carve(
                &fresh,
                &Vec::from_iter(obstacles.iter().map(|own| own.1.clone())),
                &Workers::none(),
            );
            assert!(finder.mesh().to_bytes() == fresh.unwrap().to_bytes(), "{seed}, round {round}");

            let options = options(dice.pick(&[Filter::ALL, Filter::ALL.with_mask(!0b10)]));
            let oracle = Ground::new(finder.mesh(), &options.filter);
            if round % 4 != 3 || oracle.polygons.iter().all(|polygon| !polygon.rate.is_finite()) {
                continue;
            }
            let (graph, start) = (Graph::of_vertices(&oracle, &[]), awkward_point(&oracle, dice));
            let [from] = &oracle.places(start)[..] else { continue };
            let costs = graph.costs_from(from.clone());
            let field = MeshField::new(finder, &Goal::point(start).unwrap(), &options).unwrap();
            for goal in [0; 10].map(|_| awkward_point(&oracle, dice)) {
                let path = finder.find_path(start, goal, &options).unwrap();
                let cost = if path.status == PathStatus::Complete {
                    f64::from(path.cost)
                } else {
                    f64::INFINITY
                };
                let best = Vec::from_iter(oracle.places(goal).iter().map(&costs));
                let is_best = best.iter().any(|&best| best == cost || (best - cost).abs() < 2e-3);
                assert!(
                    is_best,
                    "{seed}, round {round}: {start} to {goal} costs {cost}, not {best:?}"
                );
                let back = f64::from(field.sample(goal).unwrap().cost);
                let is_best = best.iter().any(|&best| best == back || (best - back).abs() < 5e-3);
                assert!(
                    is_best,
                    "{seed}, round {round}: the field has {back} at {goal}, not {best:?}"
                );
            }
        }
    }
}

#[test]
fn agents_walk_chase_patrol_and_follow_fields_from_room_to_room() {
    let kit = [
        piece(&room([3.0; 4], 0.25)),
        Piece::new([Soup::default().rectangle(-5.0..5.0, -5.0..5.0, 0.0, 0).import()]).unwrap(),
    ];
    for seed in seeds(8) {
        let site = Site::random(&mut Dice::new(seed));
        let Level { mut world, surface } = Level::empty();
        for local in [at(0.0, 0.0), at(SIDE, 0.0), at(SIDE, SIDE)] {
            world.add_piece(surface, site.place(&kit[seed as usize % 2], local, 0.0)).unwrap();
        }
        while world.surface_info(surface).unwrap().is_outdated {
            world.step(0.1).unwrap();
        }
        let [walker, chaser, guard, follower] =
            [at(-3.0, 3.0), at(-3.0, -3.0), at(12.0, 12.0), at(0.0, 3.0)].map(|start| {
                world.add_agent(surface, site.point(start), AgentSettings::default()).unwrap()
            });
        let goals = [at(7.0, 13.0), at(13.0, 13.0), at(0.0, -3.0)].map(|goal| site.point(goal));
        world.go_to(walker, goals[0]).unwrap();
        world.chase_agent(chaser, walker).unwrap();
        world.follow_route(guard, &[site.point(at(13.0, -3.0)), goals[2]], false).unwrap();
        let field = world.add_mesh_field(surface, 0, PathOptions::default()).unwrap();
        world.start_field(field, &Goal::point(goals[1]).unwrap()).unwrap();
        world.follow_field(follower, field).unwrap();
        for _ in 0..20 * 30 {
            world.step(1.0 / 30.0).unwrap();
            assert!(
                world
                    .agents()
                    .all(|agent| world.agent(agent).unwrap().status != AgentStatus::OffMesh)
            );
        }
        for (agent, goal) in
            [(walker, goals[0]), (chaser, goals[0]), (follower, goals[1]), (guard, goals[2])]
        {
            let state = world.agent(agent).unwrap();
            assert!(state.position.distance(goal) < 2.0, "{site:?}: {state:?} is not at {goal}");
        }
    }
}

#[test]
fn each_agent_type_joins_where_it_fits_and_pieces_outlast_a_bake() {
    let mut options = BakeOptions::default();
    options.sizes = [0.5, 1.25]
        .map(|radius| {
            let mut size = AgentSize::default();
            size.radius = radius;
            size
        })
        .to_vec();
    let meshes = Bake::new(&room([2.0, 4.0, 2.0, 4.0], 0.25))
        .run_sizes(&options.sizes, &Workers::none())
        .unwrap();
    let (room, site) = (Piece::new(meshes).unwrap(), Site { origin: Vec3::ZERO, turn: 0.0 });
    let Level { mut world, surface } = Level::empty();
    let places = [at(SIDE, 0.0), at(0.0, SIDE)];
    places.iter().for_each(|&place| drop(world.add_piece(surface, site.place(&room, place, 0.0))));
    world.add_source(surface, slab()).unwrap();
    for _ in 0..2 {
        world.bake(surface, options.clone()).unwrap();
        let reaches = |kind| {
            places.map(|place| {
                site.walk(world.pathfinder(surface, kind).unwrap(), Vec3::ZERO, place).is_some()
            })
        };
        assert_eq!([reaches(0), reaches(1)], [[true, true], [false, true]]);
        assert_eq!(world.uncarved_navmesh(surface, 0).unwrap().walkable_area(), 81.0);
    }
    // A source at the edge of the baked ground shuts the way to the room beside it.
    world.add_source(surface, block(vec3(4.5, 0.0, -5.0), vec3(5.0, 3.0, 5.0))).unwrap();
    world.rebuild(surface).unwrap();
    assert_eq!(site.walk(world.pathfinder(surface, 0).unwrap(), Vec3::ZERO, places[0]), None);
}

#[test]
fn a_piece_costs_its_own_tiles_and_a_rollback_replays_it() {
    let (room, site) = (piece(&room([2.0; 4], 0.25)), Site { origin: Vec3::ZERO, turn: 0.4 });
    let play = |worker_threads: usize| {
        let mut settings = WorldSettings::default();
        (settings.worker_threads, settings.lockstep_delay) = (worker_threads, Some(2));
        let Level { mut world, surface } = Level::with(settings);
        for id in 0..144 {
            world
                .add_piece(
                    surface,
                    site.place(&room, at((id % 12) as f32, (id / 12) as f32) * SIDE, 0.0),
                )
                .unwrap();
        }
        world.rebuild(surface).unwrap();
        let added = world.add_piece(surface, site.place(&room, at(-SIDE, 50.0), 0.0)).unwrap();
        world.step(0.1).unwrap();
        let bytes = world.snapshot().to_bytes();
        let go_on = |world: &mut World| {
            (0..30).for_each(|_| world.step(0.1).unwrap());
            assert!(
                site.walk(world.pathfinder(surface, 0).unwrap(), Vec3::ZERO, at(-SIDE, 50.0))
                    .is_some()
            );
            assert!(world.surface_info(surface).unwrap().tiles_rebuilt <= 4);
            world.remove_piece(added).unwrap();
            (0..30).for_each(|_| world.step(0.1).unwrap());
            world.state_hash()
        };
        let hash = go_on(&mut world);
        world.restore(&Snapshot::from_bytes(&bytes, &Workers::none()).unwrap());
        assert_eq!(go_on(&mut world), hash);
        hash
    };
    assert_eq!(play(0), play(2));
}

#[test]
fn pieces_that_do_not_suit_are_refused_with_the_cause() {
    let floor = Arc::new(bake(&[slab()], 0.5, 128));
    let Level { mut world, surface } = Level::loaded(floor.clone());
    let piece = Piece::new([floor.clone()]).unwrap();
    let tilted = Pose::new(Vec3::ZERO, Quat::from_rotation_x(0.1)).unwrap();
    for (piece, cause) in [
        (piece.clone().with_pose(tilted), "tilted by 5.73°"),
        (
            piece.clone().with_pose(Pose::new(Vec3::X * 1e6, Quat::IDENTITY).unwrap()),
            "reaches further",
        ),
        (
            piece.clone().with_pose(Pose::new(Vec3::Y * 9e5, Quat::IDENTITY).unwrap()),
            "above or below",
        ),
        (piece.clone().with_join_distance(5e4).unwrap(), "tiles"),
        (Piece::new([floor.clone(), floor]).unwrap(), "2 navmeshes"),
        (Piece::new([bake(&[slab()], 0.25, 128)]).unwrap(), "keeps 0.25 from walls"),
    ] {
        let error = world.add_piece(surface, piece).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert!(!world.surface_info(surface).unwrap().is_outdated);
    assert_eq!(Piece::new(Vec::<NavMesh>::new()).unwrap_err().kind(), ErrorKind::InvalidArgument);

    // It is the tilt against the surface that counts.
    world.set_surface_pose(surface, tilted).unwrap();
    let handle = world.add_piece(surface, piece.with_pose(tilted)).unwrap();
    assert!(world.move_piece(handle, Pose::IDENTITY).is_err());
    world.remove_surface(surface).unwrap();
    assert_eq!(world.remove_piece(handle).unwrap_err().kind(), ErrorKind::InvalidHandle);
}
