//! Seeded levels, and the points that are hardest to search from.

use std::ops::Range;

use glam::{Vec2, Vec3, vec3};
use wayfold::bake::{AgentSize, Bake, BakeSettings, Source, Winding};
use wayfold::navmesh::{Filter, ImportSettings, Link, NavMesh};
use wayfold::path::{PathOptions, Pathfinder};
use wayfold::{Random, Workers};
use wayfold_levels::Mesh;

use crate::oracle::Ground;

pub struct Dice(Random);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Random::new(seed))
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.0.next_bits() % count as u64) as usize
    }

    pub fn within(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.0.next_fraction() as f32
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.within(0.0..1.0) < probability
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn direction(&mut self) -> Vec3 {
        let unit = Vec2::from_angle(self.within(0.0..std::f32::consts::TAU));
        at(unit.x, unit.y)
    }
}

pub fn at(x: f32, z: f32) -> Vec3 {
    vec3(x, 0.0, z)
}

/// Polygons that share no vertices.
#[derive(Clone, Default)]
pub struct Soup {
    pub vertices: Vec<Vec3>,
    pub polygons: Vec<Vec<u32>>,
    pub areas: Vec<u8>,
}

impl Soup {
    pub fn add(&mut self, corners: &[Vec3], area: u8) -> &mut Self {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        self.polygons.push((first..self.vertices.len() as u32).collect());
        self.areas.push(area);
        self
    }

    pub fn rectangle(&mut self, x: Range<f32>, z: Range<f32>, y: f32, area: u8) -> &mut Self {
        let corners = [(x.start, z.start), (x.end, z.start), (x.end, z.end), (x.start, z.end)];
        self.add(&corners.map(|(x, z)| vec3(x, y, z)), area)
    }

    pub fn import(&self) -> NavMesh {
        self.import_with(|_| {})
    }

    pub fn import_with(&self, adjust: impl FnOnce(&mut ImportSettings)) -> NavMesh {
        let mut settings = ImportSettings::default();
        adjust(&mut settings);
        NavMesh::from_polygons(&self.vertices, &self.polygons, &self.areas, &settings).unwrap()
    }
}

pub fn pathfinder(mesh: NavMesh) -> Pathfinder {
    Pathfinder::new(mesh, &Workers::none())
}

pub fn options(filter: Filter) -> PathOptions {
    let mut options = PathOptions::default();
    options.filter = filter;
    options
}

/// Areas 0, 1 and so on at these costs.
pub fn priced(costs: &[f32]) -> Filter {
    (0..)
        .zip(costs)
        .fold(Filter::ALL, |filter, (area, &cost)| filter.with_cost(area, cost).unwrap())
}

pub fn source(mesh: &Mesh) -> Source {
    Source::mesh(&mesh.vertices, &mesh.triangles, Winding::Standard).unwrap()
}

pub fn bake(sources: &[Source], radius: f32, tile_size: u32) -> NavMesh {
    let (mut settings, mut size) = (BakeSettings::default(), AgentSize::default());
    (settings.tile_size, size.radius) = (tile_size, radius);
    Bake::new(sources).settings(settings).run(size, &Workers::none()).unwrap()
}

/// Unit cells, joined into runs along each row. `area` is `None` for a blocked cell.
pub fn cells(size: [usize; 2], mut area: impl FnMut(usize, usize) -> Option<u8>) -> Soup {
    let mut soup = Soup::default();
    for z in 0..size[1] {
        let row: Vec<Option<u8>> = (0..size[0]).map(|x| area(x, z)).collect();
        let (mut x, z) = (0.0, z as f32);
        for run in row.chunk_by(|first, second| first == second).flat_map(|run| run.chunks(8)) {
            if let Some(area) = run[0] {
                soup.rectangle(x..x + run.len() as f32, z..z + 1.0, 0.0, area);
            }
            x += run.len() as f32;
        }
    }
    soup
}

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// Rows of collinear corners, T-junctions and pinch points.
    Grid,
    /// Walls of no thickness.
    Slits,
    Triangles,
    Storeys,
    Boxes,
}

pub const KINDS: [Kind; 5] = [Kind::Grid, Kind::Slits, Kind::Triangles, Kind::Storeys, Kind::Boxes];

/// A level with areas 0 to 2.
pub fn level(kind: Kind, dice: &mut Dice) -> NavMesh {
    let size = 8 + dice.below(5);
    let blocked = dice.within(0.05..0.35);
    let area = |dice: &mut Dice| (!dice.chance(blocked)).then(|| dice.pick(&[0, 0, 0, 0, 1, 2]));
    let mut soup = Soup::default();
    let squares = (0..size).flat_map(|z| (0..size).map(move |x| (x, z)));
    let around = |x: usize, z: usize| [(x, z), (x + 1, z), (x + 1, z + 1), (x, z + 1)];
    match kind {
        Kind::Grid => cells([size + 2; 2], |_, _| area(dice)).import(),
        Kind::Slits => {
            // Lifting a vertex on one side only parts the two edges that meet there.
            let lifts: Vec<usize> = (0..(size + 1) * (size + 1)).map(|_| dice.below(14)).collect();
            for (x, z) in squares {
                let corners = around(x, z).map(|(column, row)| {
                    let lift = lifts[row * (size + 1) + column];
                    let lifted = (lift == 0 && column == x) || (lift == 1 && row == z);
                    vec3(column as f32, if lifted { 0.1 } else { 0.0 }, row as f32)
                });
                if let Some(area) = area(dice).or_else(|| area(dice)) {
                    soup.add(&corners, area);
                }
            }
            soup.import_with(|settings| settings.step_height = 0.01)
        }
        Kind::Triangles => {
            let mut shift = || (dice.below(7) as f32 - 3.0) / 16.0;
            let shifts: Vec<Vec3> =
                (0..(size + 1) * (size + 1)).map(|_| at(shift(), shift())).collect();
            for (x, z) in squares {
                let mut corners = around(x, z)
                    .map(|(x, z)| (at(x as f32, z as f32) + shifts[z * (size + 1) + x]) * 3.0);
                corners.rotate_left(dice.below(2));
                for triangle in [[0, 1, 2], [0, 2, 3]] {
                    if let Some(area) = area(dice) {
                        soup.add(&triangle.map(|corner| corners[corner]), area);
                    }
                }
            }
            soup.import()
        }
        Kind::Storeys => {
            for (y, (x, z)) in
                [0.0, 6.0].into_iter().flat_map(|y| squares.clone().map(move |cell| (y, cell)))
            {
                if let Some(area) = area(dice).filter(|_| x < 7) {
                    soup.add(&around(x, z).map(|(x, z)| vec3(x as f32, y, z as f32)), area);
                }
            }
            for z in [0.0, 4.0] {
                for (z, y) in [(z, 0.0), (z + 2.0, 6.0)] {
                    let ends =
                        [(7.0, y, z), (11.0, 3.0, z), (11.0, 3.0, z + 2.0), (7.0, y, z + 2.0)];
                    soup.add(&ends.map(Vec3::from), 0);
                }
                soup.rectangle(11.0..12.0, z..z + 4.0, 3.0, 0);
            }
            soup.import()
        }
        Kind::Boxes => {
            let mut solid = Mesh::default();
            solid.add_floor(Vec2::splat(-10.0), Vec2::splat(10.0), 0.0);
            let place = |dice: &mut Dice, y: f32, largest: f32, mesh: &mut Mesh| {
                let centre = at(dice.within(-9.0..9.0), dice.within(-9.0..9.0));
                let half = vec3(dice.within(0.2..largest), y, dice.within(0.2..largest));
                mesh.add_turned_box(centre, half, dice.within(0.0..3.0));
            };
            (0..size).for_each(|_| place(dice, 4.0, 1.6, &mut solid));
            let mut sources = vec![source(&solid)];
            for area in [1, 2] {
                let mut volume = Mesh::default();
                place(dice, 1.0, 6.0, &mut volume);
                let volume = source(&volume).with_role(wayfold::bake::Role::AreaVolume).unwrap();
                sources.push(volume.with_area(area).unwrap());
            }
            bake(&sources, dice.pick(&[0.0, 0.25, 0.5]), dice.pick(&[16, 24, 40]))
        }
    }
}

/// A point of an open polygon: a vertex, the middle of an edge, or somewhere inside.
pub fn awkward_point(ground: &Ground, dice: &mut Dice) -> Vec3 {
    let open: Vec<_> = ground.polygons.iter().filter(|polygon| polygon.rate.is_finite()).collect();
    let corners = &dice.pick(&open).vertices;
    let first = dice.below(corners.len());
    let [a, b, c] = [0, 1, 2].map(|offset| corners[(first + offset) % corners.len()]);
    match dice.below(4) {
        0 => a,
        1 => a.midpoint(b),
        2 => a.midpoint(c),
        _ => a.midpoint(c).midpoint(b).midpoint(dice.pick(corners)),
    }
}

/// Links of every sort, with ends that have one meaning under every filter.
pub fn random_links(mesh: &NavMesh, dice: &mut Dice) -> Vec<Link> {
    let ground = Ground::new(mesh, &priced(&[1.0, 2.0, 3.0]));
    let end = |dice: &mut Dice| loop {
        let point = awkward_point(&ground, dice);
        if let [place] = &ground.places(point)[..] {
            let rate = |&polygon: &usize| ground.polygons[polygon].rate;
            if place.polygons.iter().all(|polygon| rate(polygon) == rate(&place.polygons[0])) {
                break point;
            }
        }
    };
    let mut links: Vec<Link> = Vec::new();
    for _ in 0..1 + dice.below(6) {
        let chained = links.last().filter(|_| dice.chance(0.2)).map(|link| link.end);
        let mut link = Link::new(chained.unwrap_or_else(|| end(dice)), end(dice));
        link.two_way = dice.chance(0.5);
        link.cost = dice.pick(&[None, None, None, Some(0.0), Some(2.0), Some(25.0)]);
        link.area = dice.pick(&[0, 0, 1, 3]);
        link.enabled = dice.chance(0.8);
        links.push(link);
    }
    links
}
