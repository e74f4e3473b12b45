//! Slow, plain answers worked out from a navmesh's public polygons alone.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DVec2, Vec3, Vec3Swizzles};
use wayfold::navmesh::{Filter, Link, NavMesh};
use wayfold::path::Path;

pub fn plan(point: Vec3) -> DVec2 {
    point.xz().as_dvec2()
}

pub fn distance_to_segment([start, end]: [DVec2; 2], point: DVec2) -> f64 {
    let share = (point - start).dot(end - start) / start.distance_squared(end).max(1e-30);
    start.lerp(end, share.clamp(0.0, 1.0)).distance(point)
}

pub struct Polygon {
    pub vertices: Vec<Vec3>,
    pub edges: Vec<[DVec2; 2]>,
    /// The open polygon across each edge.
    pub neighbours: Vec<Option<usize>>,
    /// The cost of a metre; infinite if it is closed.
    pub rate: f64,
}

/// A point with the polygons that are joined round it.
#[derive(Clone, Debug)]
pub struct Place {
    pub point: DVec2,
    pub polygons: Vec<usize>,
}

pub struct Ground {
    pub polygons: Vec<Polygon>,
    /// Metres by which a point may miss a polygon and still be in it.
    pub slack: f64,
    filter: Filter,
}

impl Ground {
    pub fn new(mesh: &NavMesh, filter: &Filter) -> Self {
        let rates: Vec<f64> = mesh.polygons().map(|polygon| rate(filter, polygon.area())).collect();
        let polygons = mesh.polygons().zip(&rates).map(|(polygon, &rate)| {
            let vertices: Vec<Vec3> = polygon.vertices().collect();
            let ends = vertices.iter().zip(vertices.iter().cycle().skip(1));
            let edges = ends.map(|(&start, &end)| [plan(start), plan(end)]).collect();
            let open = |across: Option<usize>| across.filter(|&across| rates[across].is_finite());
            Polygon { edges, vertices, neighbours: polygon.neighbours().map(open).collect(), rate }
        });
        Self { polygons: polygons.collect(), slack: 1e-9, filter: *filter }
    }

    /// For results that are rounded onto the mesh's lattice.
    pub fn forgiving(mesh: &NavMesh, filter: &Filter) -> Self {
        Self { slack: 4e-4, ..Self::new(mesh, filter) }
    }

    /// The shares of the way from `from` to `to` between which it is in the polygon.
    fn stretch(&self, polygon: usize, from: DVec2, to: DVec2) -> Option<[f64; 2]> {
        let (mut first, mut last) = (0.0_f64, 1.0_f64);
        for &[start, end] in &self.polygons[polygon].edges {
            let slack = self.slack * start.distance(end);
            let [near, far] = [from, to].map(|point| (end - start).perp_dot(point - start) + slack);
            match (near < 0.0, far < 0.0) {
                (true, true) => return None,
                (true, false) => first = first.max(near / (near - far)),
                (false, true) => last = last.min(near / (near - far)),
                (false, false) => {}
            }
        }
        (first <= last).then_some([first, last])
    }

    /// The polygons reached from `first` over the open edges that `passes` takes.
    pub fn flood(&self, first: &[usize], passes: impl Fn([DVec2; 2]) -> bool) -> Vec<usize> {
        let mut reached = first.to_vec();
        let mut next = 0;
        while let Some(&polygon) = reached.get(next) {
            next += 1;
            let Polygon { edges, neighbours, .. } = &self.polygons[polygon];
            for (&edge, &across) in edges.iter().zip(neighbours) {
                reached.extend(across.filter(|across| passes(edge) && !reached.contains(across)));
            }
        }
        reached
    }

    /// The polygons that a straight walk can pass through or touch.
    fn along(&self, from: &Place, to: DVec2) -> Vec<usize> {
        let line = [from.point, to];
        let parts = |[start, end]: [DVec2; 2], ends: [DVec2; 2]| {
            ends.map(|point| (end - start).perp_dot(point - start)).iter().product::<f64>() < 0.0
        };
        let touches = |first, second: [DVec2; 2]| {
            second.iter().any(|&point| distance_to_segment(first, point) <= self.slack)
        };
        self.flood(&from.polygons, |edge| {
            (parts(line, edge) && parts(edge, line)) || touches(line, edge) || touches(edge, line)
        })
    }

    /// The metres that a straight walk gets towards `to`.
    pub fn reach(&self, from: &Place, to: DVec2) -> f64 {
        let stretches =
            self.along(from, to).into_iter().filter_map(|id| self.stretch(id, from.point, to));
        stretches.fold(0.0, |reach, [_, last]| last.max(reach)) * from.point.distance(to)
    }

    pub fn sees(&self, from: &Place, to: &Place) -> bool {
        self.along(from, to.point).iter().any(|polygon| to.polygons.contains(polygon))
    }

    /// What a position can mean: several places at a pinch point or on a wall of no thickness.
    pub fn places(&self, position: Vec3) -> Vec<Place> {
        let point = plan(position);
        let mut places: Vec<Place> = Vec::new();
        for (id, Polygon { vertices, rate, .. }) in self.polygons.iter().enumerate() {
            if rate.is_finite()
                && vertices.iter().any(|vertex| vertex.y <= position.y + 0.5)
                && vertices.iter().any(|vertex| vertex.y >= position.y - 0.5)
                && self.stretch(id, point, point).is_some()
                && !places.iter().any(|place| place.polygons.contains(&id))
            {
                places.push(self.place(id, point));
            }
        }
        places
    }

    fn place(&self, polygon: usize, point: DVec2) -> Place {
        Place { point, polygons: self.along(&Place { point, polygons: vec![polygon] }, point) }
    }

    /// The least that a straight walk can pay: along an edge it may keep to either side.
    fn walk_cost(&self, from: &Place, to: &Place) -> f64 {
        let stretches: Vec<(usize, [f64; 2])> = (self.along(from, to.point).into_iter())
            .filter_map(|id| Some((id, self.stretch(id, from.point, to.point)?)))
            .collect();
        let mut cuts: Vec<f64> = stretches.iter().flat_map(|stretch| stretch.1).collect();
        cuts.sort_by(f64::total_cmp);
        let mut costs = vec![f64::INFINITY; self.polygons.len()];
        from.polygons.iter().for_each(|&id| costs[id] = 0.0);
        let mut reached = 0.0;
        for cut in cuts {
            let holds = |(_, [first, last]): &&(usize, [f64; 2])| (*first..=*last).contains(&cut);
            let here: Vec<usize> =
                stretches.iter().filter(holds).map(|stretch| stretch.0).collect();
            for &id in &here {
                costs[id] +=
                    (cut - reached) * from.point.distance(to.point) * self.polygons[id].rate;
            }
            for &id in here.iter().cycle().take(here.len() * here.len()) {
                for across in self.polygons[id]
                    .neighbours
                    .iter()
                    .flatten()
                    .filter(|across| here.contains(across))
                {
                    costs[id] = costs[id].min(costs[*across]);
                }
            }
            reached = cut;
        }
        to.polygons.iter().map(|&id| costs[id]).fold(f64::INFINITY, f64::min)
    }

    /// The cost of following a path's points, or what is wrong with them.
    pub fn follow(&self, path: &Path, links: &[Link]) -> Result<f64, String> {
        let mut here: Vec<(Place, f64)> =
            self.places(path.points[0]).into_iter().map(|place| (place, 0.0)).collect();
        for (index, leg) in path.points.windows(2).enumerate() {
            let crossing = path.links.iter().find(|crossing| crossing.point == index);
            let step = |from: &Place, to: &Place| match crossing {
                None => self.sees(from, to).then(|| self.walk_cost(from, to)),
                Some(crossing) => {
                    let mut ways = self.ways(&links[crossing.link..=crossing.link]).into_iter();
                    let way = ways
                        .find(|way| way.0.distance(leg[0]) < 0.2 && way.1.distance(leg[1]) < 0.2);
                    way.map(|way| way.2)
                }
            };
            let arrive = |to: Place| {
                let costs = here.iter().filter_map(|(from, cost)| Some(cost + step(from, &to)?));
                costs.reduce(f64::min).map(|cost| (to, cost))
            };
            here = self.places(leg[1]).into_iter().filter_map(arrive).collect();
            if here.is_empty() {
                return Err(format!("leg {leg:?} is blocked"));
            }
        }
        // On a wall of no thickness, the height of a vertex can tell which side was meant.
        let end = path.points[path.points.len() - 1];
        here.retain(|(place, _)| {
            let vertices = place.polygons.iter().flat_map(|&id| &self.polygons[id].vertices);
            let rises =
                vertices.filter(|&&at| plan(at) == place.point).map(|at| (at.y - end.y).abs());
            rises.reduce(f32::min).is_none_or(|rise| rise < 1e-3)
        });
        here.iter().map(|(_, cost)| *cost).reduce(f64::min).ok_or("it is off the mesh".into())
    }

    /// The start, end and cost of each way in which a link can be crossed.
    fn ways(&self, links: &[Link]) -> Vec<(Vec3, Vec3, f64)> {
        let mut ways = Vec::new();
        for link in links {
            let rate = rate(&self.filter, link.area);
            let on_ground = [link.start, link.end].iter().all(|&end| !self.places(end).is_empty());
            if link.enabled && rate.is_finite() && on_ground {
                let cost =
                    link.cost.map_or(f64::from(link.start.distance(link.end)) * rate, f64::from);
                ways.push((link.start, link.end, cost));
                ways.extend(link.two_way.then_some((link.end, link.start, cost)));
            }
        }
        ways
    }

    /// The edges of open polygons with nothing open across them.
    pub fn walls(&self, polygons: &[usize]) -> Vec<[DVec2; 2]> {
        let polygons = polygons.iter().map(|&id| &self.polygons[id]);
        let sides = polygons.flat_map(|polygon| polygon.edges.iter().zip(&polygon.neighbours));
        sides.filter(|(_, across)| across.is_none()).map(|(&edge, _)| edge).collect()
    }
}

fn rate(filter: &Filter, area: u32) -> f64 {
    match filter.mask() >> area & 1 {
        0 => f64::INFINITY,
        _ => f64::from(filter.costs()[area as usize]),
    }
}

/// Places joined by priced steps.
pub struct Graph<'a> {
    ground: &'a Ground,
    places: Vec<Place>,
    steps: Vec<Vec<(usize, f64)>>,
    /// Whether a step may leave its polygon, which is only priced right on ground of one cost.
    by_sight: bool,
}

impl<'a> Graph<'a> {
    /// Every vertex joined to every other that it sees. Exact on ground of one cost.
    pub fn of_vertices(ground: &'a Ground, links: &[Link]) -> Self {
        Self::new(ground, links, 1, true)
    }

    /// Points along every edge, joined across each polygon. Its costs are never too low.
    pub fn of_samples(ground: &'a Ground, links: &[Link], pieces: u32) -> Self {
        Self::new(ground, links, pieces, false)
    }

    fn new(ground: &'a Ground, links: &[Link], pieces: u32, by_sight: bool) -> Self {
        let mut places = Vec::new();
        for (id, polygon) in
            ground.polygons.iter().enumerate().filter(|(_, polygon)| polygon.rate.is_finite())
        {
            for (&[start, end], piece) in
                polygon.edges.iter().flat_map(|edge| (0..pieces).map(move |piece| (edge, piece)))
            {
                let place = ground.place(id, start.lerp(end, f64::from(piece) / f64::from(pieces)));
                if place.polygons.iter().all(|&other| other >= id) {
                    places.push(place);
                }
            }
        }
        let mut steps = vec![Vec::new(); places.len()];
        for (start, end, cost) in ground.ways(links) {
            places.extend([start, end].map(|end| ground.places(end).remove(0)));
            steps.extend([vec![(places.len() - 1, cost)], Vec::new()]);
        }
        let mut graph = Self { ground, places, steps, by_sight };
        let mut members = vec![Vec::new(); ground.polygons.len()];
        for (id, place) in graph.places.iter().enumerate() {
            let earlier: Vec<usize> = match by_sight {
                true => (0..id).collect(),
                false => {
                    place.polygons.iter().flat_map(|&polygon| &members[polygon]).copied().collect()
                }
            };
            place.polygons.iter().for_each(|&polygon| members[polygon].push(id));
            for other in earlier {
                if let Some(cost) = graph.step(place, &graph.places[other]) {
                    graph.steps[id].push((other, cost));
                    graph.steps[other].push((id, cost));
                }
            }
        }
        graph
    }

    fn step(&self, from: &Place, to: &Place) -> Option<f64> {
        let passable = from.polygons.iter().filter(|id| self.by_sight || to.polygons.contains(id));
        let rate = passable.map(|&id| self.ground.polygons[id].rate).reduce(f64::min)?;
        (!self.by_sight || self.ground.sees(from, to)).then(|| rate * from.point.distance(to.point))
    }

    /// The least cost from `start` to any goal; infinite where there is no way.
    pub fn costs_from(&self, start: Place) -> impl Fn(&Place) -> f64 {
        let mut costs = vec![f64::INFINITY; self.places.len()];
        let mut queue = BinaryHeap::new();
        for (id, place) in self.places.iter().enumerate() {
            if let Some(cost) = self.step(&start, place) {
                costs[id] = cost;
                queue.push(Reverse((cost.to_bits(), id)));
            }
        }
        while let Some(Reverse((bits, id))) = queue.pop() {
            for &(next, step) in
                self.steps[id].iter().filter(|_| bits == costs[id].to_bits()).collect::<Vec<_>>()
            {
                if costs[id] + step < costs[next] {
                    costs[next] = costs[id] + step;
                    queue.push(Reverse((costs[next].to_bits(), next)));
                }
            }
        }
        move |goal| {
            let reached = self.places.iter().zip(&costs).chain([(&start, &0.0)]);
            reached
                .filter_map(|(place, cost)| Some(cost + self.step(goal, place)?))
                .fold(f64::INFINITY, f64::min)
        }
    }
}
