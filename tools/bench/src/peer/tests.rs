//! The peers must really do the work that they are timed on.

use glam::{Vec2, Vec3Swizzles, vec3};

use super::*;

/// Round the west end of a block that covers x 10..30 and z 18..22.
const PAIR: [Vec3; 2] = [vec3(19.0, 0.0, 5.0), vec3(19.0, 0.0, 35.0)];

/// The length of that way with square corners `clearance` from the block.
fn way_round(clearance: f32) -> f32 {
    2.0 * Vec2::new(9.0 + clearance, 13.0 - clearance).length() + 4.0 + 2.0 * clearance
}

#[test]
fn recast_bakes_a_yard_across_tiles_and_detour_walks_round_its_block() {
    let mut yard = Mesh::default();
    yard.add_floor(Vec2::ZERO, Vec2::splat(40.0), 0.0);
    yard.add_box(vec3(10.0, -1.0, 18.0), vec3(30.0, 3.0, 22.0));
    let mesh = NavMesh::from_triangles(&yard, &Settings::REFERENCE).unwrap();
    let mut search = Search::new(&mesh).unwrap();
    let length = search.length(&PAIR).unwrap();
    assert!((way_round(0.25)..way_round(1.0)).contains(&length), "{length}");
    assert_eq!(search.length(&[PAIR[0], vec3(20.0, 3.0, 20.0)]), None, "the roof is an island");

    let mut crowd = Crowd::new(&mesh, &[PAIR], &AgentSettings::default()).unwrap();
    (0..400).for_each(|_| crowd.step(1.0 / 30.0));
    let [position, _] = crowd.motions()[0];
    assert!(position.xz().distance(PAIR[1].xz()) < 0.2, "{position}");
}

#[test]
fn a_map_keeps_its_exact_outline() {
    let is_open = |cell: u32| !((10..30).contains(&(cell % 70)) && (18..22).contains(&(cell / 70)));
    let grid = Grid { width: 70, height: 40, open: (0..70 * 40).map(is_open).collect() };
    let mesh = NavMesh::from_grid(&grid, &Settings::OUTLINE).unwrap();
    let mut search = Search::new(&mesh).unwrap();
    let mut length = |from: (f32, f32), to: (f32, f32)| {
        search.length(&[from, to].map(|(x, z)| vec3(x, 0.0, z))).unwrap()
    };
    assert!((length((13.0, 14.0), (13.0, 26.0)) - 14.0).abs() < 1e-3);
    assert!((length((60.0, 0.0), (70.0, 0.0)) - 10.0).abs() < 1e-3, "across a tile border");
}

#[test]
fn embree_blocks_only_the_lines_that_reach_a_block() {
    let mut block = Mesh::default();
    block.add_box(vec3(10.0, -1.0, 18.0), vec3(30.0, 3.0, 22.0));
    let lines = [PAIR, [PAIR[0], vec3(19.0, 0.0, 17.0)], PAIR.map(|end| end.with_y(4.0))];
    for thorough in [false, true] {
        assert_eq!(RayScene::new(&block, thorough).unwrap().test(&lines), [true, false, false]);
    }
}

#[test]
fn recast_and_the_tile_cache_follow_a_box_that_comes_and_goes() {
    let mut yard = Mesh::default();
    yard.add_floor(Vec2::ZERO, Vec2::splat(40.0), 0.0);
    let block = [vec3(10.0, -1.0, 18.0), vec3(30.0, 3.0, 22.0)];
    for edit in [Edit::Source, Edit::Obstacle] {
        let mut editor = Editor::new(&yard, &Settings::REFERENCE, edit).unwrap();
        let mut length_with = |is_added| {
            editor.set_box(&block, is_added).unwrap();
            editor.length(&PAIR).unwrap()
        };
        // Detour's paths bend at the corners of tiles.
        assert!((way_round(0.0)..way_round(2.0)).contains(&length_with(true)));
        assert!((30.0..31.0).contains(&length_with(false)));
    }
}
