//! On ground of one cost, paths are exactly the shortest.

use wayfold::Workers;
use wayfold::navmesh::{Filter, ImportSettings, NavMesh};
use wayfold::path::{PathOptions, PathStatus};
use wayfold_levels::reference;

use crate::levels::*;
use crate::oracle::{Graph, Ground};

/// `WAYFOLD_SEEDS` multiplies the number of levels, for a longer soak.
pub fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("WAYFOLD_SEEDS").map_or(1, |times| times.parse().unwrap())
}

fn matches_the_visibility_graph(salt: u64, filters: &[Filter], with_links: bool) {
    let mut faults = Vec::new();
    for (kind, seed) in KINDS.into_iter().flat_map(|kind| seeds(8).map(move |seed| (kind, seed))) {
        let dice = &mut Dice::new(salt << 32 | seed);
        let mut finder = pathfinder(level(kind, dice));
        let mut links = if with_links { random_links(finder.mesh(), dice) } else { Vec::new() };
        finder = finder.with_links(&links, &Workers::none()).unwrap();
        for (index, link) in links.iter_mut().enumerate().filter(|_| dice.chance(0.2)) {
            link.enabled = !link.enabled;
            finder.set_link_enabled(index, link.enabled).unwrap();
        }
        let options = options(dice.pick(filters));
        let ground = Ground::new(finder.mesh(), &options.filter);
        let graph = Graph::of_vertices(&ground, &links);
        for _ in 0..8 {
            let start = links
                .first()
                .filter(|link| dice.chance(0.1) && !ground.places(link.start).is_empty());
            let start = start.map_or_else(|| awkward_point(&ground, dice), |link| link.start);
            let from: Vec<_> =
                ground.places(start).into_iter().map(|place| graph.costs_from(place)).collect();
            for _ in 0..12 {
                let goal = awkward_point(&ground, dice);
                let path = finder.find_path(start, goal, &options).unwrap();
                let complete = path.status == PathStatus::Complete;
                assert_eq!(
                    finder.is_reachable(start, goal, &options).unwrap(),
                    complete,
                    "{kind:?} {seed} {start} {goal} {path:?}"
                );
                let cost = if complete { f64::from(path.cost) } else { f64::INFINITY };
                // An end on a pinch point or on a wall of no thickness may mean either side.
                let goals = ground.places(goal);
                let best: Vec<f64> =
                    from.iter().flat_map(|costs| goals.iter().map(costs)).collect();
                let followed = ground.follow(&path, &links);
                let near =
                    |first: f64, second: f64| first == second || (first - second).abs() < 2e-3;
                if !best.iter().any(|&best| near(best, cost))
                    || !followed.as_ref().is_ok_and(|&followed| near(followed, path.cost.into()))
                {
                    faults.push(format!("{kind:?} {seed}: {start} to {goal}: best {best:?}, followed {followed:?}, {path:?}"));
                }
            }
        }
    }
    faults.sort_by_key(String::len);
    assert!(
        faults.is_empty(),
        "{} faults:\n{}",
        faults.len(),
        faults[..faults.len().min(8)].join("\n")
    );
}

fn masks() -> [Filter; 3] {
    [
        Filter::ALL.with_mask(!0b10),
        Filter::ALL.with_mask(0b1),
        priced(&[0.5, 0.5, 9.0, 2.0]).with_mask(!0b100),
    ]
}

#[test]
fn paths_are_shortest() {
    matches_the_visibility_graph(1, &[Filter::ALL, priced(&[3.0; 3])], false);
}

#[test]
fn paths_round_closed_areas_are_shortest() {
    matches_the_visibility_graph(2, &masks(), false);
}

#[test]
fn paths_with_links_are_cheapest() {
    matches_the_visibility_graph(
        3,
        &[Filter::ALL, priced(&[3.0, 3.0, 3.0, 0.5]), priced(&[0.25; 3])],
        true,
    );
}

#[test]
fn paths_with_links_round_closed_areas_are_cheapest() {
    matches_the_visibility_graph(4, &masks(), true);
}

#[test]
fn iron_harvest_lengths_match_the_published_optima() {
    let Some(data) = reference::require("the Iron Harvest test") else { return };
    let faces = reference::read_polygon_mesh(data.join("meshes/scene_mp_2p_01.mesh")).unwrap();
    let scenarios =
        reference::read_scenarios(data.join("meshes/scene_mp_2p_01.mesh.scen")).unwrap();
    let mesh =
        NavMesh::from_polygons(&faces.vertices, &faces.polygons, &[], &ImportSettings::default());
    let finder = pathfinder(mesh.unwrap());
    let paths =
        finder.find_paths(&scenarios.pairs, &PathOptions::default(), &Workers::none()).unwrap();
    assert_eq!(paths.len(), 2000);
    for (index, (path, &length)) in paths.iter().zip(&scenarios.lengths).enumerate() {
        assert_eq!(path.status, PathStatus::Complete, "pair {index}");
        let error = (f64::from(path.length) - length).abs();
        assert!(error <= (length * 5e-4).max(5e-3), "pair {index}: {} for {length}", path.length);
    }
}

#[test]
fn paths_over_wide_open_ground_are_shortest() {
    // Each end sees thousands of small polygons. The same ground in a few large ones is the oracle.
    for seed in seeds(3) {
        let dice = &mut Dice::new(seed);
        let blocks: Vec<bool> = (0..144).map(|_| dice.chance(0.06)).collect();
        let coarse = &mut cells([12; 2], |x, z| (!blocks[z * 12 + x]).then_some(0));
        coarse.vertices.iter_mut().for_each(|vertex| *vertex *= 8.0);
        let fine =
            cells([96; 2], |x, z| (!blocks[z / 8 * 12 + x / 8]).then_some((x + z) as u8 % 2));
        let ground = Ground::new(&coarse.import(), &Filter::ALL);
        let links = if seed % 3 == 2 { random_links(&coarse.import(), dice) } else { Vec::new() };
        let finder = pathfinder(fine.import()).with_links(&links, &Workers::none()).unwrap();
        let graph = Graph::of_vertices(&ground, &links);
        let mut most_expansions = 0;
        for _ in 0..150 {
            let ends = [(); 2].map(|()| awkward_point(&ground, dice));
            let [start, goal] = ends.map(|end| ground.places(end).remove(0));
            if ends.iter().all(|&end| ground.places(end).len() == 1) {
                let path = finder.find_path(ends[0], ends[1], &PathOptions::default()).unwrap();
                let best = graph.costs_from(start)(&goal);
                let right = match path.status {
                    PathStatus::Complete => (f64::from(path.cost) - best).abs() < 2e-3,
                    _ => best.is_infinite(),
                };
                assert!(right, "{seed} {ends:?}: {best} {path:?}");
                most_expansions = most_expansions.max(path.expansions);
            }
        }
        assert!(finder.mesh().polygon_count() > 6000, "the ground was not fine enough");
        assert!(most_expansions > 100, "no sight was long enough to be queued");
    }
}

#[test]
fn a_path_may_have_thousands_of_corners() {
    // Walls reach in from alternate sides of a corridor 3 wide.
    const WALLS: usize = 1500;
    let open = |x: usize, z: usize| z.is_multiple_of(2) || x == if z % 4 == 1 { 2 } else { 0 };
    let soup = cells([3, 2 * WALLS + 1], |x, z| open(x, z).then_some((z % 7 == 0) as u8));
    let finder = pathfinder(soup.import());
    let (start, goal) = (at(1.0, 0.0), at(2.0, 2.0 * WALLS as f32 + 1.0));
    let length = WALLS as f32 + (WALLS + 1) as f32 * 2.0_f32.sqrt();
    let path = finder.find_path(start, goal, &PathOptions::default()).unwrap();
    assert_eq!((path.status, path.points.len()), (PathStatus::Complete, 2 * WALLS + 2));
    assert!((path.length - length).abs() < length * 1e-4, "{} for {length}", path.length);

    let priced = finder.find_path(start, goal, &options(priced(&[1.0, 1.01]))).unwrap();
    assert_eq!(priced.status, PathStatus::Complete);
    assert!((length..length * 1.01).contains(&priced.cost), "{} for {length}", priced.cost);
}

#[test]
fn a_spiral_stair_round_a_post_of_no_thickness_is_climbed_at_the_post() {
    let rim = |step: usize| [at(4.0, 0.0), at(0.0, 4.0), at(-4.0, 0.0), at(0.0, -4.0)][step % 4];
    let mut soup = Soup::default();
    for step in 0..24 {
        soup.add(
            &[at(0.0, 0.0), rim(step), rim(step + 1)]
                .map(|corner| corner.with_y(step as f32 * 0.39)),
            0,
        );
    }
    let finder = pathfinder(soup.import());
    let tread = |step: usize| ((rim(step) + rim(step + 1)) / 4.0).with_y(step as f32 * 0.39);
    for (from, to) in (0..24_usize).flat_map(|from| (0..24).map(move |to| (from, to))) {
        let path = finder.find_path(tread(from), tread(to), &PathOptions::default()).unwrap();
        let length = [0.0, 2.0, 8.0_f32.sqrt()][from.abs_diff(to).min(2)];
        assert_eq!((path.status, path.points.last()), (PathStatus::Complete, Some(&tread(to))));
        assert!((path.cost - length).abs() < 1e-3, "{from} to {to}: {path:?}");
    }
}
