//! A wall takes room only from its own storey, and the rim of a piece or of loaded tiles is no wall.

use wayfold::bake::{Piece, Source, join_pieces};
use wayfold::geometry::Pose;
use wayfold::navmesh::{Filter, NavMesh, TileRange};
use wayfold::path::PathStatus;
use wayfold::{Quat, Random, Vec3, Workers};

use crate::oracle::Yard;
use crate::support::*;

fn stands(mesh: &NavMesh, position: Vec3) -> bool {
    mesh.height_at(position, 1.9, &Filter::ALL).unwrap().is_some()
}

#[test]
fn a_bridge_loses_its_own_edges_and_takes_nothing_from_the_floor_below() {
    for seed in seeds(30) {
        let random = &mut Random::new(seed);
        let place =
            placement(at(within(random, -30.0..30.0) as f32, 7.0), within(random, 0.0..7.0));
        // A ramp that is 5 m wide leads up to a bridge with nothing under it.
        let wedge = [(-20.0, 0.0), (-8.0, 0.0), (-8.0, 4.0)];
        let solid = |outline: &[(f32, f32)], sides: [f32; 2]| {
            let corners = outline.iter().flat_map(|&(x, y)| sides.map(|z| Vec3::new(x, y, z)));
            let hull = Source::convex_hull(&corners.collect::<Vec<_>>()).unwrap();
            hull.with_transform(place).unwrap()
        };
        let sources = [
            solid(&[(-30.0, -1.0), (30.0, -1.0), (30.0, 0.0), (-30.0, 0.0)], [-15.0, 15.0]),
            solid(&wedge, [-2.5, 2.5]),
            solid(&[(-8.0, 3.7), (15.0, 3.7), (15.0, 4.0), (-8.0, 4.0)], [-2.5, 2.5]),
        ];
        let baked = bake_in_tiles(&sources, 0.25, [128, 32][seed as usize % 2]);
        let narrow = if seed % 3 == 0 { imported(&baked) } else { baked };
        let [wide, widest] =
            [1.5, 3.0].map(|own| narrow.with_clearance(own, &Workers::none()).unwrap());
        let point = |x: f32, y: f32, z: f32| place.transform_point3(Vec3::new(x, y, z));
        for x in (0..16).map(|index| index as f32 - 3.5) {
            for z in (-12..=12).map(|index| index as f32 * 0.5) {
                assert!(
                    stands(&wide, point(x, 0.0, z)) && stands(&widest, point(x, 0.0, z)),
                    "seed {seed}: {x}, {z}"
                );
                assert!(!stands(&widest, point(x, 4.0, z)), "seed {seed}: {x}, {z}");
            }
            assert!(
                stands(&wide, point(x, 4.0, 0.5)) && !stands(&wide, point(x, 4.0, 1.6)),
                "seed {seed}: {x}"
            );
        }
        let (world, _) = world_of(narrow);
        let climbs =
            |own| world.is_reachable(point(0.0, 0.0, 0.0), point(5.0, 4.0, 0.0), &query(own));
        assert_eq!(climbs(1.5), Ok(true), "seed {seed}");
    }
}

#[test]
fn ground_goes_on_to_the_seam_of_a_tile_that_is_not_loaded() {
    let whole = bake_in_tiles(&Yard::two_doors().outline(), 0.25, 64);
    let west = whole.only_tiles(TileRange::new([0, 0], [0, 1]).unwrap());
    let wider = west.with_clearance(2.0, &Workers::none()).unwrap();
    assert!(stands(&wider, at(15.9, 4.0)) && !stands(&wider, at(15.9, 1.7)));
}

#[test]
fn joined_pieces_let_through_those_who_fit_the_doorway() {
    let corners = [
        (-5.0, -4.5),
        (4.5, -4.5),
        (4.5, -1.5),
        (5.0, -1.5),
        (5.0, 1.5),
        (4.5, 1.5),
        (4.5, 4.5),
        (-5.0, 4.5),
    ];
    let room = bake(&[Source::outline(&corners.map(Into::into), &[]).unwrap()], 0.25);
    for seed in seeds(20) {
        let yaw = within(&mut Random::new(seed), 0.0..7.0) as f32;
        let turn = Quat::from_rotation_y(yaw);
        let piece = |x: f32, yaw: f32| {
            let pose = Pose::new(turn * at(x, 0.0), Quat::from_rotation_y(yaw)).unwrap();
            Piece::new([NavMesh::merge(&[&room]).unwrap()]).unwrap().with_pose(pose)
        };
        let pieces = [piece(0.0, yaw), piece(10.0, yaw + std::f32::consts::PI)];
        let (world, _) = world_of(join_pieces(None, &pieces, 0, &Workers::none()).unwrap());
        let status =
            |own| world.find_path(Vec3::ZERO, turn * at(10.0, 0.0), &query(own)).unwrap().status;
        assert_eq!(
            [1.4, 1.55].map(status),
            [PathStatus::Complete, PathStatus::Unreachable],
            "seed {seed}"
        );
    }
}
