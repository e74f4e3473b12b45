use glam::{Affine3A, Vec3};

use super::*;
use crate::bake::flat::convex::sides;
use crate::bake::{AgentSize, Bake, Source};
use crate::geometry::plan::{COORDINATE_LIMIT, Lattice, Point, offset_to_segment, side};
use crate::navmesh::heights::Heights;
use crate::navmesh::tile::{TileEdge, TilePolygon, WALL};
use crate::navmesh::{Layout, TileRange};

/// Four by four tiles of side 32.
fn floor() -> NavMesh {
    let sources = [Source::grid(1, 1, 128.0, &[0]).unwrap()];
    Bake::new(&sources).run(AgentSize::default(), &Workers::none()).unwrap()
}

fn block(x: f32, y: f32, z: f32) -> Obstacle {
    let place = Affine3A::from_translation(Vec3::new(x, y, z)) * Affine3A::from_rotation_y(0.4);
    Obstacle::cuboid(Vec3::ONE).unwrap().with_transform(place).unwrap()
}

/// Also checks that the result equals a fresh carve.
fn again(base: &Arc<NavMesh>, obstacles: &[Obstacle], earlier: Option<&Carved>) -> Carved {
    let mut carving = earlier.unwrap_or(&Carved::new(base)).replace(base, obstacles);
    carving.advance(usize::MAX, None, &Workers::none()).unwrap();
    let carved = carving.finish();
    assert!(carved.mesh.to_bytes() == carve(base, obstacles, &Workers::none()).unwrap().to_bytes());
    carved
}

fn shared_tiles(first: &NavMesh, second: &NavMesh) -> usize {
    first.tiles().filter(|own| second.tiles().any(|tile| Arc::ptr_eq(own, tile))).count()
}

#[test]
fn only_tiles_whose_obstacles_changed_are_cut_again() {
    let base = Arc::new(floor());
    let first = again(&base, &[block(32.0, 0.0, 32.0), block(80.0, 0.0, 80.0)], None);
    assert_eq!((first.tiles_carved, shared_tiles(&first.mesh, &base)), (5, 11));
    let moved = again(&base, &[block(110.0, 0.0, 80.0), block(32.0, 0.0, 32.0)], Some(&first));
    assert_eq!((moved.tiles_carved, shared_tiles(&moved.mesh, &first.mesh)), (1, 14));
    let cleared = again(&base, &[], Some(&moved));
    assert_eq!((cleared.tiles_carved, shared_tiles(&cleared.mesh, &base)), (0, 16));
}

#[test]
fn an_obstacle_that_takes_nothing_keeps_the_same_mesh() {
    let base = Arc::new(floor());
    let first = again(&base, &[block(9.0, 0.0, 9.0)], None);
    let second = again(&base, &[block(9.0, 0.0, 9.0), block(15.0, 50.0, 9.0)], Some(&first));
    assert!(Arc::ptr_eq(&first.mesh, &second.mesh));
}

#[test]
fn only_tiles_whose_base_changed_are_cut_again() {
    let (base, obstacles) = (Arc::new(floor()), [block(32.0, 0.0, 32.0)]);
    let corner = TileRange::new([0, 0], [0, 0]).unwrap();
    let first = again(&base, &obstacles, None);
    let unloaded = again(&Arc::new(base.without_tiles(corner)), &obstacles, Some(&first));
    assert_eq!((unloaded.tiles_carved, shared_tiles(&unloaded.mesh, &first.mesh)), (0, 15));
    let rebaked = NavMesh::merge(&[&base, &floor().only_tiles(corner)]).unwrap();
    let second = again(&Arc::new(rebaked), &obstacles, Some(&first));
    assert_eq!((second.tiles_carved, shared_tiles(&second.mesh, &first.mesh)), (1, 16));
}

#[test]
fn edits_in_any_portions_equal_a_fresh_carve() {
    let (whole, random) = (floor(), &mut crate::Random::new(3));
    let mut number = |limit: f32| random.next_fraction() as f32 * limit;
    let mut base = Arc::new(floor());
    let (mut carved, mut obstacles) = (Carved::new(&base), Vec::<Obstacle>::new());
    for round in 0..120 {
        let wide = Obstacle::cuboid(Vec3::new(9000.0, 1.0, 1.0 + number(9.0))).unwrap();
        let added = match round % 10 {
            0 => vec![wide],
            1 => obstacles.last().cloned().into_iter().collect(),
            _ => vec![block(number(128.0), 0.0, number(128.0)), block(64.0, 0.0, number(128.0))],
        };
        obstacles.extend(added.clone());
        let count = (number(4.0) as usize).min(obstacles.len());
        let removed: Vec<_> = (0..count)
            .map(|_| obstacles.swap_remove(number(obstacles.len() as f32) as usize))
            .collect();
        if round % 4 == 0 {
            let tile = [number(4.0) as i32, number(4.0) as i32];
            base = Arc::new(whole.without_tiles(TileRange::new(tile, tile).unwrap()));
        }
        let mut carving = carved.edit(&base, &removed, &added);
        while carving.remaining() > 0 {
            carving.advance(1 + round % 3, None, &Workers::none()).unwrap();
        }
        carved = carving.finish();
        let fresh = carve(&base, &obstacles, &Workers::none()).unwrap();
        assert!(carved.mesh.to_bytes() == fresh.to_bytes(), "round {round}");
    }
}

/// A parallelogram of triangles one step wide, of which `sharing` in a row have the same layer.
fn slivers(count: i32, slant: Point, sharing: u32) -> Tile {
    let mut tile = Tile::default();
    for x in 0..count {
        let (near, next) = (Point::new(x, 0), Point::new(x + 1, 0));
        let first = 6 * x as u32;
        let before = if x == 0 { WALL } else { first - 3 };
        let after = if x + 1 == count { WALL } else { first + 8 };
        let edges = [(near, WALL), (next, first + 5), (near + slant, before)];
        let others = [(next, after), (next + slant, WALL), (near + slant, first + 1)];
        tile.edges.extend(
            [edges, others].concat().iter().map(|&(start, across)| TileEdge { start, across }),
        );
    }
    let polygon = |id: u32| TilePolygon {
        edge_count: 3,
        layer: id / sharing,
        area: u8::from(id.is_multiple_of(11)),
    };
    tile.polygons.extend((0..2 * count as u32).map(polygon));
    tile.layers = vec![Heights::Flat(0.0); tile.polygons.len()].into();
    tile
}

#[test]
fn slivers_that_rounding_flattens_do_not_become_walls() {
    let (lattice, tile_steps) = (Lattice { step: 1.0 }, COORDINATE_LIMIT);
    let layout = Layout { lattice, tile_steps, agent_radius: 0.0, ..floor().layout };
    for seed in 0..400 {
        let slant = Point::new(seed % 37 * 9 - 150, 200 + seed);
        let tile = slivers(120, slant, [1, 5, 1000][seed as usize % 3]);
        assert_eq!(tile.check(), Ok(()));
        let base = NavMesh::assemble(layout, vec![Arc::new(tile)]);
        let obstacle = |id: i32| {
            let centre = slant.as_vec2() * (id as f32 + 0.5) / 5.0;
            let centre = Vec3::new(centre.x + ((seed + 1) * (id + 7) % 120) as f32, 0.0, centre.y);
            let turn = Affine3A::from_rotation_y((seed * 5 + id) as f32);
            let shape = Obstacle::cuboid(Vec3::new(3.0, 1.0, 4.0 + (seed % 40) as f32)).unwrap();
            shape.with_transform(Affine3A::from_translation(centre) * turn).unwrap()
        };
        let obstacles: Vec<Obstacle> = (0..5).map(obstacle).collect();
        let carved = carve(&base, &obstacles, &Workers::none()).unwrap();
        let mut outlines: Vec<Vec<Point>> =
            obstacles.iter().map(|shape| Footprint::new(shape, &layout).unwrap().outline).collect();
        let width = Point::new(120, 0);
        let rim = vec![Point::default(), width, width + slant, slant];
        let is_inside =
            |outline: &Vec<Point>, point| sides(outline).all(|[a, b]| side(a, b, point) > 0);
        let samples = (0..120).flat_map(|x| (0..slant.z).step_by(4).map(move |z| (x, z)));
        let open = samples.map(|(x, z)| Point::new(x + slant.x * z / slant.z, z));
        let open = open.filter(|&point| !outlines.iter().any(|outline| is_inside(outline, point)));
        let expected = 4.0 * open.count() as f64;
        assert!((carved.walkable_area() / expected - 1.0).abs() < 0.03, "seed {seed}");

        outlines.push(rim);
        let tile = carved.tiles().next().unwrap();
        assert_eq!(tile.check(), Ok(()), "seed {seed}");
        for wall in tile.sides().filter(|side| side.across == WALL) {
            let middle = Point::nearest((wall.start + wall.end).as_dvec2() / 2.0);
            let mut borders = outlines.iter().flat_map(|outline| sides(outline));
            let is_true = borders.any(|[a, b]| offset_to_segment(a, b, middle).length() < 1.5);
            assert!(is_true, "seed {seed}: a false wall at {middle:?}");
        }
    }
}
