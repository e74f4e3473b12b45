//! Small levels with answers that can be worked out on paper.

use glam::{Vec2, vec2, vec3};
use wayfold::Workers;
use wayfold::bake::Role;
use wayfold::navmesh::{Filter, Link, LinkAttachment, NavMesh, TileRange};
use wayfold::path::{PathOptions, PathStatus};
use wayfold_levels::Mesh;

use crate::levels::*;

fn floor(min: Vec2, max: Vec2) -> Mesh {
    let mut mesh = Mesh::default();
    mesh.add_floor(min, max, 0.0);
    mesh
}

fn patch(min: Vec2, max: Vec2) -> wayfold::bake::Source {
    let mut volume = Mesh::default();
    volume.add_box(vec3(min.x, -1.0, min.y), vec3(max.x, 1.0, max.y));
    source(&volume).with_role(Role::AreaVolume).unwrap().with_area(1).unwrap()
}

#[test]
fn tiles_and_areas_of_equal_cost_do_not_bend_a_path() {
    let sources =
        [source(&floor(Vec2::ZERO, vec2(60.0, 60.0))), patch(vec2(20.0, 10.0), vec2(35.0, 30.0))];
    for tile_size in [8, 13, 32, 128, 512] {
        let finder = pathfinder(bake(&sources, 0.5, tile_size));
        assert!(finder.mesh().polygons().any(|polygon| polygon.area() == 1));
        let path = finder.find_path(at(2.0, 3.0), at(57.0, 41.0), &PathOptions::default()).unwrap();
        assert_eq!(path.points, [at(2.0, 3.0), at(57.0, 41.0)]);
        assert!((path.length - 66.851).abs() < 1e-3);
    }
}

#[test]
fn a_path_takes_the_shorter_side_of_a_box() {
    let mut level = floor(Vec2::ZERO, vec2(40.0, 40.0));
    level.add_box(vec3(10.0, 0.0, 18.0), vec3(30.0, 3.0, 22.0));
    let exact =
        cells([40; 2], |x, z| (!(10..30).contains(&x) || !(18..22).contains(&z)).then_some(0));
    for mesh in
        [exact.import(), bake(&[source(&level)], 0.0, 16), bake(&[source(&level)], 0.0, 128)]
    {
        let path = pathfinder(mesh)
            .find_path(at(19.0, 5.0), at(19.0, 35.0), &PathOptions::default())
            .unwrap();
        assert_eq!(path.points, [at(19.0, 5.0), at(10.0, 18.0), at(10.0, 22.0), at(19.0, 35.0)]);
        assert!((path.length - 35.623).abs() < 1e-3);
    }
}

#[test]
fn a_path_goes_out_of_its_way_for_a_road() {
    let sources = [
        source(&floor(vec2(-10.0, -10.0), vec2(110.0, 30.0))),
        patch(vec2(-10.0, 10.0), vec2(110.0, 12.0)),
    ];
    for tile_size in [16, 50, 128, 1024] {
        let finder = pathfinder(bake(&sources, 0.5, tile_size));
        let path =
            finder.find_path(at(0.0, 0.0), at(100.0, 0.0), &options(priced(&[1.0, 0.25]))).unwrap();
        assert!((44.36..44.365 * 1.02).contains(&path.cost), "{tile_size}: {path:?}");
    }
}

#[test]
fn a_free_link_within_one_polygon_beats_the_straight_line() {
    let mut link = Link::new(at(2.0, 5.0), at(98.0, 5.0));
    link.cost = Some(0.0);
    let finder = pathfinder(Soup::default().rectangle(0.0..100.0, 0.0..10.0, 0.0, 0).import());
    let finder = finder.with_links(&[link], &Workers::none()).unwrap();
    let path = finder.find_path(at(5.0, 5.0), at(95.0, 5.0), &PathOptions::default()).unwrap();
    assert_eq!((path.cost, path.length), (6.0, 102.0));
    assert_eq!(path.points, [at(5.0, 5.0), link.start, link.end, at(95.0, 5.0)]);
    assert_eq!((path.links.len(), path.links[0].point, path.links[0].link), (1, 1, 0));
}

#[test]
fn a_link_across_ten_tiles_works_in_either_load_order_and_after_a_rebuild() {
    let mut level = floor(Vec2::ZERO, vec2(4.0, 4.0));
    level.add_floor(vec2(40.0, 0.0), vec2(44.0, 4.0), 0.0);
    let whole = bake(&[source(&level)], 0.5, 16);
    let parts = [0, 10].map(|x| whole.only_tiles(TileRange::new([x, 0], [x, 0]).unwrap()));
    level.add_box(vec3(40.0, 0.0, 0.0), vec3(41.0, 3.0, 1.0));
    let rebuilt =
        bake(&[source(&level)], 0.5, 16).only_tiles(TileRange::new([10, 0], [10, 0]).unwrap());
    let link = Link::new(at(3.0, 2.0), at(42.0, 2.0));
    let linked = |parts: &[&NavMesh]| {
        pathfinder(NavMesh::merge(parts).unwrap()).with_links(&[link], &Workers::none()).unwrap()
    };
    assert_eq!(
        linked(&[&parts[0]]).link_attachment(0),
        Ok(LinkAttachment { start: true, end: false })
    );
    assert_eq!(
        linked(&[&parts[1]]).link_attachment(0),
        Ok(LinkAttachment { start: false, end: true })
    );
    for loaded in [[&parts[0], &parts[1]], [&parts[1], &parts[0]], [&whole, &rebuilt]] {
        let mut finder = linked(&loaded);
        for (enabled, status, cost) in [
            (true, PathStatus::Complete, 42.0),
            (false, PathStatus::Unreachable, 2.5),
            (true, PathStatus::Complete, 42.0),
        ] {
            finder.set_link_enabled(0, enabled).unwrap();
            let path =
                finder.find_path(at(1.0, 2.0), at(43.0, 2.0), &PathOptions::default()).unwrap();
            assert_eq!((path.status, path.cost), (status, cost));
        }
    }
}

#[test]
fn ends_off_the_mesh_are_named() {
    let finder = pathfinder(cells([9, 1], |x, _| Some(x as u8 / 8)).import());
    let status = |start, goal, mask| {
        let path = finder.find_path(start, goal, &options(Filter::ALL.with_mask(mask))).unwrap();
        assert_eq!(path.points.is_empty(), path.status != PathStatus::Complete);
        path.status
    };
    assert_eq!(status(at(0.0, 4.9), at(9.0, 0.0), !0), PathStatus::Complete);
    assert_eq!(status(at(0.0, 5.1), at(9.0, 0.0), !0), PathStatus::StartOffMesh);
    assert_eq!(status(at(0.0, 0.0), vec3(9.0, 4.1, 0.0), !0), PathStatus::GoalOffMesh);
    assert_eq!(status(at(9.0, 0.0), at(0.0, 0.0), 0b10), PathStatus::GoalOffMesh);
    assert_eq!(status(at(0.0, 0.0), at(9.0, 0.0), 0), PathStatus::StartOffMesh);
    let error =
        finder.find_path(at(0.0, 0.0), at(f32::NAN, 0.0), &PathOptions::default()).unwrap_err();
    assert!(error.to_string().contains("goal"));
}
