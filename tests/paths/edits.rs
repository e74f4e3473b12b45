//! An edited navmesh answers as a fresh one does, however far its tables have been filled again.

use glam::Vec3;
use wayfold::bake::{Obstacle, Source};
use wayfold::navmesh::{Filter, Link, NavMesh, TileRange};
use wayfold::path::{PathStatus, Pathfinder};
use wayfold::world::{
    BakeOptions, LinkHandle, ObstacleHandle, Snapshot, SourceHandle, SurfaceHandle,
    SurfaceSettings, World, WorldSettings,
};
use wayfold::{Random, Workers};

use crate::exact::seeds;
use crate::levels::*;
use crate::oracle::{Graph, Ground};
use crate::towns::{building, placed, spot, town};

pub struct Site {
    pub world: World,
    pub surface: SurfaceHandle,
    side: f32,
    sources: Vec<SourceHandle>,
    obstacles: Vec<ObstacleHandle>,
    pub links: Vec<(LinkHandle, Link)>,
    unloaded: Vec<NavMesh>,
}

impl Site {
    pub fn new(side: f32, tile_size: u32, radius: f32, sources: Vec<Source>) -> Self {
        let mut world = World::new(WorldSettings::default()).unwrap();
        let surface = world.add_surface(SurfaceSettings::default()).unwrap();
        let mut add = |source| world.add_source(surface, source).unwrap();
        let sources = sources.into_iter().map(&mut add).collect::<Vec<_>>().split_off(1);
        let mut options = BakeOptions::default();
        (options.settings.tile_size, options.sizes[0].radius) = (tile_size, radius);
        world.bake(surface, options).unwrap();
        let (obstacles, links, unloaded) = Default::default();
        Self { world, surface, side, sources, obstacles, links, unloaded }
    }

    pub fn finder(&self) -> &Pathfinder {
        self.world.pathfinder(self.surface, 0).unwrap()
    }

    pub fn edit(&mut self, dice: &mut Dice) {
        fn take<T>(items: &mut Vec<T>, dice: &mut Dice) -> Option<T> {
            (!items.is_empty()).then(|| items.swap_remove(dice.below(items.len())))
        }
        let Self { world, surface, side, sources, obstacles, links, unloaded } = self;
        let (surface, side) = (*surface, *side);
        match dice.below(11) {
            0 | 1 => {
                let half = Vec3::new(dice.within(0.1..4.0), 1.0, dice.within(0.1..1.5));
                let place = placed(spot(side, dice), dice.within(0.0..3.0));
                let obstacle = Obstacle::cuboid(half).unwrap().with_transform(place).unwrap();
                obstacles.push(world.add_obstacle(surface, obstacle).unwrap());
            }
            2 => take(obstacles, dice)
                .into_iter()
                .for_each(|own| world.remove_obstacle(own).unwrap()),
            3 => sources.push(world.add_source(surface, building(side, dice)).unwrap()),
            4..=6 => {
                take(sources, dice).into_iter().for_each(|own| world.remove_source(own).unwrap())
            }
            7 => {
                let start = spot(side, dice);
                let mut link =
                    Link::new(start, start + dice.direction() * dice.within(1.0..side / 3.0));
                (link.two_way, link.cost) = (dice.chance(0.6), dice.pick(&[None, None, Some(1.0)]));
                // An end that snaps could lie on the rim between two areas, and mean either.
                link.snap_distance = 0.0;
                links.push((world.add_link(surface, surface, link).unwrap(), link));
            }
            8 => take(links, dice).into_iter().for_each(|own| world.remove_link(own.0).unwrap()),
            9 => {
                let base = world.uncarved_navmesh(surface, 0).unwrap().clone();
                let corner =
                    [(); 2].map(|()| dice.below((side / base.tile_side()) as usize) as i32);
                let range =
                    TileRange::new(corner, corner.map(|low| low + dice.below(2) as i32)).unwrap();
                unloaded.push(base.only_tiles(range));
                world.unload_tiles(surface, range).unwrap();
            }
            _ => unloaded
                .pop()
                .into_iter()
                .for_each(|part| world.load_tiles(surface, 0, part).unwrap()),
        }
        world.rebuild(surface).unwrap();
    }

    /// Leaves the tables untouched, partly filled or whole.
    fn step(&mut self, dice: &mut Dice) {
        for _ in 0..dice.pick(&[0, 3, 12, 100_000, 100_000]) {
            if !self.finder().are_tables_filled() {
                self.world.step(0.0).unwrap();
            }
        }
    }

    fn links(&self) -> Vec<Link> {
        self.links.iter().map(|own| own.1).collect()
    }

    /// Its tiles joined, and its tables made, from nothing.
    fn fresh(&self) -> Pathfinder {
        let mesh = NavMesh::from_bytes(&self.finder().mesh().to_bytes()).unwrap();
        pathfinder(mesh).with_links(&self.links(), &Workers::none()).unwrap()
    }
}

pub fn filters() -> [Filter; 4] {
    [Filter::ALL, Filter::ALL, Filter::ALL.with_mask(!4), priced(&[1.0, 0.5, 3.0])]
}

fn assert_same_polygons(edited: &NavMesh, fresh: &NavMesh) {
    assert_eq!(edited.polygon_count(), fresh.polygon_count());
    for (one, other) in edited.polygons().zip(fresh.polygons()) {
        assert!(one.vertices().eq(other.vertices()) && one.neighbours().eq(other.neighbours()));
        assert_eq!((one.area(), one.island()), (other.area(), other.island()));
    }
}

#[test]
fn an_edited_town_answers_as_a_fresh_one() {
    let mut states = [0; 2];
    for seed in seeds(10) {
        let dice = &mut Dice::new(seed);
        let (tile_size, radius, buildings) =
            (dice.pick(&[16, 32]), dice.pick(&[0.0, 0.4]), dice.pick(&[30, 90]));
        let mut site = Site::new(72.0, tile_size, radius, town(72.0, buildings, dice));
        for round in 0..20 {
            site.edit(dice);
            site.step(dice);
            let (edited, fresh, random) = (site.finder(), site.fresh(), &mut Random::new(round));
            states[usize::from(edited.are_tables_filled())] += 1;
            for filter in filters().repeat(8) {
                let [start, goal] = [(); 2].map(|()| spot(72.0, dice));
                let [found, best] = [edited, &fresh]
                    .map(|own| own.find_path(start, goal, &options(filter)).unwrap());
                let slack = if filter.costs()[1] == 1.0 { 2e-3 } else { best.cost * 0.02 };
                let is_alike =
                    (found.status, found.points.last()) == (best.status, best.points.last());
                assert!(
                    is_alike && (found.cost - best.cost).abs() <= slack,
                    "{seed}, {round}: {found:?}\n{best:?}"
                );
                let is_reachable = edited.is_reachable(start, goal, &options(filter)).unwrap();
                assert_eq!(is_reachable, found.status == PathStatus::Complete);
                let place = |own: &Pathfinder| {
                    own.mesh().random_point(&mut Random::new(random.state()), &filter)
                };
                assert_eq!(place(edited), place(&fresh));
                random.next_bits();
            }
            assert_same_polygons(edited.mesh(), fresh.mesh());
        }
    }
    assert!(states.iter().all(|&count| count > 40), "{states:?}");
}

#[test]
fn paths_after_edits_match_the_visibility_graph() {
    for seed in seeds(6) {
        let dice = &mut Dice::new(seed);
        let mut site = Site::new(28.0, 16, 0.0, town(28.0, 14, dice));
        for round in 0..6 {
            (0..3).for_each(|_| site.edit(dice));
            site.step(dice);
            let filter = dice.pick(&filters()[..3]);
            let (ground, mut links) = (Ground::new(site.finder().mesh(), &filter), site.links());
            links.retain(|link| {
                [link.start, link.end].iter().all(|&end| ground.places(end).len() == 1)
            });
            let graph = Graph::of_vertices(&ground, &links);
            let mut place = || loop {
                let point = spot(28.0, dice);
                if let [place] = &ground.places(point)[..] {
                    break (point, place.clone());
                }
            };
            for (start, from) in [(); 3].map(|()| place()) {
                let costs = graph.costs_from(from);
                for (goal, to) in [(); 12].map(|()| place()) {
                    let path = site.finder().find_path(start, goal, &options(filter)).unwrap();
                    let is_right = match path.status {
                        PathStatus::Complete => (f64::from(path.cost) - costs(&to)).abs() < 2e-3,
                        _ => costs(&to).is_infinite(),
                    };
                    assert!(is_right, "{seed}, {round}: {} for {path:?}", costs(&to));
                }
            }
        }
    }
}

#[test]
fn tables_that_are_read_from_a_snapshot_go_on_as_the_first_ones_do() {
    for seed in seeds(3) {
        let dice = &mut Dice::new(seed);
        let mut site = Site::new(56.0, 24, 0.4, town(56.0, 50, dice));
        for round in 0..10 {
            site.edit(dice);
            site.step(dice);
            let bytes = site.world.snapshot().to_bytes();
            let ends = [(); 20].map(|()| [(); 2].map(|()| spot(56.0, dice)));
            let plays =
                [site.world.snapshot(), Snapshot::from_bytes(&bytes, &Workers::none()).unwrap()]
                    .map(|saved| {
                        site.world.restore(&saved);
                        let obstacle = Obstacle::cylinder(1.0, 2.0)
                            .unwrap()
                            .with_transform(placed(ends[0][0], 0.0));
                        let mut paths = Vec::new();
                        for step in 0..24 {
                            if step == 4 {
                                site.world
                                    .add_obstacle(site.surface, obstacle.clone().unwrap())
                                    .unwrap();
                            }
                            let [start, goal] = ends[step % ends.len()];
                            paths.push(site.finder().find_path(
                                start,
                                goal,
                                &options(filters()[step % 4]),
                            ));
                            site.world.step(0.0).unwrap();
                        }
                        (paths, site.world.snapshot().to_bytes())
                    });
            assert_eq!(plays[0].0, plays[1].0, "{seed}, {round}");
            assert!(plays[0].1 == plays[1].1, "{seed}, {round}: the tables have drifted");
        }
    }
}

#[test]
fn the_work_that_an_edit_leaves_does_not_grow_with_the_town() {
    let steps = |side: f32| {
        let dice = &mut Dice::new(1);
        let mut sources = town(side, (side * side / 100.0) as usize, dice);
        sources.drain(1..7);
        let (mut site, mut steps) = (Site::new(side, 64, 0.4, sources), [0; 3]);
        for (kind, _) in (0..3).flat_map(|kind| (0..8).map(move |turn| (kind, turn))) {
            let (Site { world, surface, .. }, place) =
                (&mut site, spot(80.0, dice) + at(side - 80.0, side - 80.0) / 2.0);
            let shape =
                Obstacle::cuboid(Vec3::ONE).unwrap().with_transform(placed(place, 1.0)).unwrap();
            let house = building(1.0, dice).with_transform(placed(place, 1.0)).unwrap();
            match kind {
                0 => drop(world.add_obstacle(*surface, shape).unwrap()),
                1 => drop(world.add_source(*surface, house).unwrap()),
                _ => drop(
                    world.add_link(*surface, *surface, Link::new(place, place + Vec3::X)).unwrap(),
                ),
            }
            world.rebuild(*surface).unwrap();
            while !site.finder().are_tables_filled() {
                site.world.step(0.0).unwrap();
                steps[kind] += 1;
            }
        }
        steps
    };
    let [small, large] = [190.0, 600.0].map(steps);
    assert!((0..3).all(|kind| large[kind] < 2 * small[kind]), "{large:?} steps, against {small:?}");
}
