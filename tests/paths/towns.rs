//! Towns of many small tiles, for tests of what spans tiles.

use glam::{Affine3A, Quat, Vec2, Vec3};
use wayfold::bake::{AgentSize, Bake, BakeSettings, Role, Source};
use wayfold::navmesh::{Filter, Link, NavMesh};
use wayfold::path::{PathStatus, Pathfinder};
use wayfold::{Random, Workers};

use crate::exact::seeds;
use crate::levels::*;
use crate::oracle::Ground;

pub fn placed(centre: Vec3, turn: f32) -> Affine3A {
    Affine3A::from_rotation_translation(Quat::from_rotation_y(turn), centre)
}

/// A flat source, so that the ground does not depend on the size of the tiles.
pub fn rectangle(half: Vec2, place: Affine3A, role: Role, area: u32) -> Source {
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    let outline = Source::outline(&corners.map(|sign| Vec2::from(sign) * half), &[]).unwrap();
    outline.with_transform(place).unwrap().with_role(role).unwrap().with_area(area).unwrap()
}

pub fn spot(side: f32, dice: &mut Dice) -> Vec3 {
    at(dice.within(0.0..side), dice.within(0.0..side))
}

/// A house, a long wall or a post.
pub fn building(side: f32, dice: &mut Dice) -> Source {
    let most = dice.pick(&[
        Vec2::new(3.0, 3.0),
        Vec2::new(3.0, 2.0),
        Vec2::new(9.0, 0.3),
        Vec2::splat(0.3),
    ]);
    let half = most * Vec2::new(dice.within(0.4..1.0), dice.within(0.4..1.0));
    // Some stand square on the grid, with corners in line and on the borders of tiles.
    let (half, place) = match dice.chance(0.25) {
        true => (half.ceil(), placed(spot(side, dice).round(), 0.0)),
        false => (half, placed(spot(side, dice), dice.within(0.0..3.0))),
    };
    rectangle(half, place, Role::RemovalVolume, 0)
}

/// Ground of area 0, with roads of area 1, ponds of area 2 and buildings.
pub fn town(side: f32, buildings: usize, dice: &mut Dice) -> Vec<Source> {
    let middle = placed(at(side, side) / 2.0, 0.0);
    let mut sources = vec![rectangle(Vec2::splat(side / 2.0), middle, Role::Solid, 0)];
    for (area, most) in [(1, Vec2::new(side, 2.0)), (2, Vec2::splat(side / 8.0))].repeat(3) {
        let half = most * Vec2::new(dice.within(0.3..1.0), dice.within(0.3..1.0));
        let place = placed(spot(side, dice), dice.within(0.0..3.0));
        sources.push(rectangle(half, place, Role::AreaVolume, area));
    }
    sources.extend((0..buildings).map(|_| building(side, dice)));
    sources
}

fn flat(sources: &[Source], tile_size: u32) -> NavMesh {
    let (mut settings, mut size) = (BakeSettings::default(), AgentSize::default());
    (settings.tile_size, size.radius) = (tile_size, 0.0);
    Bake::new(sources).settings(settings).run(size, &Workers::none()).unwrap()
}

/// The same town in small tiles, and in one. In one tile no sight is cut off at a horizon, and no
/// search takes the tiles' tables.
fn twins(
    side: f32,
    tile_size: u32,
    buildings: usize,
    dice: &mut Dice,
) -> ([Pathfinder; 2], Vec<Link>) {
    let sources = town(side, buildings, dice);
    let meshes = [tile_size, 1024].map(|tile_size| flat(&sources, tile_size));
    assert!(meshes[0].tile_count() >= 49 && meshes[1].tile_count() == 1);
    let mut random = Random::new(dice.below(1000) as u64);
    let mut end = || meshes[1].random_point(&mut random, &Filter::ALL).unwrap();
    let links: Vec<Link> =
        (0..dice.pick(&[0, 0, 3, 12])).map(|_| Link::new(end(), end())).collect();
    (meshes.map(|mesh| pathfinder(mesh).with_links(&links, &Workers::none()).unwrap()), links)
}

#[test]
fn the_size_of_the_tiles_makes_no_difference_to_a_shortest_path() {
    for seed in seeds(12) {
        let dice = &mut Dice::new(seed);
        let (tile_size, buildings) = (dice.pick(&[8, 16, 32]), dice.pick(&[15, 60, 120]));
        let ([tiled, whole], _) = twins(80.0, tile_size, buildings, dice);
        let random = &mut Random::new(seed);
        for filter in [Filter::ALL, Filter::ALL.with_mask(!4), Filter::ALL.with_mask(!2)].repeat(60)
        {
            let [start, goal] =
                [(); 2].map(|()| whole.mesh().random_point(random, &filter).unwrap());
            let [found, best] =
                [&tiled, &whole].map(|own| own.find_path(start, goal, &options(filter)).unwrap());
            let is_alike =
                found.status != PathStatus::Complete || (found.cost - best.cost).abs() < 5e-3;
            assert!(found.status == best.status && is_alike, "{seed}: {found:?}\n{best:?}");
        }
    }
}

#[test]
fn long_paths_over_priced_ground_are_within_two_percent_of_the_finer_search() {
    let prices = [
        [1.0, 0.5, 1.0],
        [1.0, 0.25, 3.0],
        [2.0, 1.0, 20.0],
        [1.0, 100.0, 10.0],
        [1.0, 0.9, 1.1],
        [1.0, 0.05, 5.0],
    ];
    let mut faults = Vec::new();
    for seed in seeds(12) {
        let dice = &mut Dice::new(seed);
        let buildings = dice.pick(&[15, 80]);
        let ([tiled, whole], links) = twins(120.0, 64, buildings, dice);
        let filter =
            priced(&prices[seed as usize % prices.len()]).with_mask(dice.pick(&[!0, !0, !4]));
        let (ground, random) = (Ground::forgiving(tiled.mesh(), &filter), &mut Random::new(seed));
        for _ in 0..60 {
            let [start, goal] =
                [(); 2].map(|()| whole.mesh().random_point(random, &filter).unwrap());
            let [found, best] =
                [&tiled, &whole].map(|own| own.find_path(start, goal, &options(filter)).unwrap());
            assert_eq!(found.status, best.status, "{seed}: {start} to {goal}");
            let (followed, cost) = (ground.follow(&found, &links), f64::from(found.cost));
            let is_true =
                followed.as_ref().is_ok_and(|own| (own - cost).abs() <= cost * 2e-3 + 0.2);
            if !is_true || (found.status == PathStatus::Complete && found.cost > best.cost * 1.02) {
                faults.push(format!("{seed}: {followed:?} for {} by {found:?}", best.cost));
            }
        }
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn a_priced_path_does_not_depend_on_the_queries_before_it() {
    let dice = &mut Dice::new(3);
    let mesh = std::sync::Arc::new(flat(&town(120.0, 80, dice), 64));
    let (used, random) = (Pathfinder::new(mesh.clone(), &Workers::none()), &mut Random::new(1));
    // More filters than a tile keeps tables for.
    for round in 0..30 {
        let filter = priced(&[1.0, 0.2 + (round % 9) as f32 / 16.0, 4.0]);
        let [start, goal] = [(); 2].map(|()| mesh.random_point(random, &filter).unwrap());
        let fresh = Pathfinder::new(mesh.clone(), &Workers::none());
        let [first, later] =
            [&fresh, &used].map(|own| own.find_path(start, goal, &options(filter)));
        assert_eq!(first, later);
    }
}

#[test]
fn tables_take_memory_in_proportion_to_the_posts_in_rows_and_the_links_among_them() {
    let bytes = |rows: usize, links_for_a_post: usize| {
        let (side, dice) = (rows as f32 * 10.0, &mut Dice::new(1));
        let mut sources = vec![rectangle(
            Vec2::splat(side / 2.0),
            placed(at(side, side) / 2.0, 0.0),
            Role::Solid,
            0,
        )];
        for (x, z) in (0..rows * rows).map(|index| (index % rows, index / rows)) {
            let place = placed(at(x as f32 + 0.5, z as f32 + 0.5) * 10.0, 0.0);
            sources.push(rectangle(Vec2::splat(0.6), place, Role::RemovalVolume, 0));
        }
        let link = |_| {
            let start = spot(side, dice);
            Link::new(start, start + dice.direction() * 3.0)
        };
        let links: Vec<Link> = (0..links_for_a_post * rows * rows).map(link).collect();
        let bare = pathfinder(flat(&sources, 128));
        allocation_counter::measure(|| drop(bare.with_links(&links, &Workers::none()))).bytes_max
    };
    for links_for_a_post in [0, 4] {
        let [small, large] = [20, 64].map(|rows| bytes(rows, links_for_a_post));
        assert!(large < 11 * small, "ten times the ground takes {large} bytes, against {small}");
    }
}

#[test]
fn a_wide_link_is_entered_where_it_is_nearest_and_keeps_its_index() {
    let mut soup = Soup::default();
    soup.rectangle(0.0..20.0, 0.0..5.0, 0.0, 0).rectangle(0.0..20.0, 7.0..12.0, 0.0, 0);
    let (mut wide, narrow) =
        (Link::new(at(6.0, 5.0), at(6.0, 7.0)), Link::new(at(19.0, 5.0), at(19.0, 7.0)));
    wide.width = 8.0;
    let mut finder =
        pathfinder(soup.import()).with_links(&[wide, narrow], &Workers::none()).unwrap();
    let cross = |finder: &Pathfinder, x: f32| {
        let path = finder.find_path(at(x, 1.0), at(x, 11.0), &options(Filter::ALL)).unwrap();
        (path.links[0].link, path.points[path.links[0].point].x)
    };
    assert_eq!([3.0, 9.0, 18.0].map(|x| cross(&finder, x)), [(0, 3.0), (0, 9.0), (1, 19.0)]);
    finder.set_link_enabled(0, false).unwrap();
    assert_eq!(cross(&finder, 3.0), (1, 19.0));
    assert!(finder.link_attachment(2).is_err());
}
