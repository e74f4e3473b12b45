//! Finds where an edit may have made the landmarks' distances too high, so that they can spread
//! from there. A walk that was not there before crosses a wall that has gone, or a link that is new.

use std::collections::BTreeMap;
use std::sync::Arc;

use wide::f32x8;

use super::watchers::Watchers;
use super::{ALL_LANES, Distances, LINK_END, Landmarks, Linked, match_vertices};
use crate::geometry::plan::Point;
use crate::navmesh::index::PlanBox;
use crate::navmesh::{Edge, Filter, MeshTile, NONE, NavMesh};
use crate::path::sight::{Observer, Sight, Wedge};

/// Walls that have gone are taken together within squares `1 << OPENING_SHIFT` lattice steps wide.
const OPENING_SHIFT: u32 = 17;
/// Polygons that a new node may look through. On more open ground, all is measured anew.
const MAX_POLYGONS: u32 = 100_000;

impl Landmarks {
    /// For when all work on the `old` ground is done. Returns its own work.
    pub(super) fn catch_up(&mut self, old: &Linked, latest: &Arc<Linked>) -> u32 {
        let (ends, base) = (self.behind_by.take().unwrap_or_default(), &*latest.base);
        let tiles = base.renumbered_tiles(&old.base);
        // Repairs only ever lower distances, and streaming leaves the landmarks behind. Measuring
        // anew after this many edits adds no more than a constant to each.
        self.age = self.age.saturating_add((tiles.len() + ends.len().div_ceil(16)) as u32);
        if self.age as usize > base.tile_count() {
            self.start_again(latest);
            return 1;
        }
        let (mut carried, mut openings, mut work) = (Vec::new(), BTreeMap::new(), 1);
        for &coordinate in &tiles {
            let (before, Some(now)) = (old.base.mesh_tile(coordinate), base.mesh_tile(coordinate))
            else {
                continue;
            };
            work += now.edges.len() as u32;
            let Some(before) = before else {
                self.newcomers.extend(now.vertices.clone());
                continue;
            };
            let matches: Vec<u32> = match_vertices(base, now, &old.base, before).collect();
            self.newcomers.extend(
                now.vertices.clone().zip(&matches).filter(|own| *own.1 == NONE).map(|own| own.0),
            );
            let known =
                matches.iter().map(|&id| self.at_vertices.get(id).copied().unwrap_or_default());
            carried.push((now.vertices.start, known.collect::<Arc<[_]>>()));
            for wall in lost_walls([&old.base, base], [before, now]) {
                let square = [wall.start.x, wall.start.z].map(|steps| steps >> OPENING_SHIFT);
                let own: &mut PlanBox = openings.entry(square).or_insert(PlanBox::EMPTY);
                *own = PlanBox {
                    min: own.min.min_each(wall.start).min_each(wall.end),
                    max: own.max.max_each(wall.start).max_each(wall.end),
                };
            }
        }
        for before in tiles.iter().filter_map(|&coordinate| old.base.mesh_tile(coordinate)) {
            self.at_vertices.remove(&before.vertices);
        }
        carried.into_iter().for_each(|(first, run)| self.at_vertices.insert(first, run));
        ends.iter().for_each(|&end| *self.at_ends.get_mut(end) = Distances::UNKNOWN);
        self.newcomers.extend(ends.iter().map(|end| end | LINK_END));
        (self.openings, self.ground) = (openings.into_values().collect(), latest.clone());
        work
    }

    /// Has all that sees an opening spread again. `None` if that is too much.
    pub(super) fn wake_watchers(
        &mut self,
        Linked { base, links, .. }: &Linked,
        opening: PlanBox,
    ) -> Option<u32> {
        let (polygons, work) = Watchers::default().find(base, opening)?;
        let nodes = polygons.into_iter().flat_map(|polygon| {
            let ends = links.on_base.in_polygon(polygon).iter().map(|&(end, _)| end | LINK_END);
            base.edges_of(polygon).iter().map(Edge::vertex).chain(ends)
        });
        self.add_pending(nodes.map(|node| (node, ALL_LANES)));
        Some(work)
    }

    /// Gives new nodes the least distances by way of what they see. `None` if that is too much.
    pub(super) fn measure_newcomers(&mut self, ground: &Linked, budget: u32) -> Option<u32> {
        let Linked { mesh, base, links, .. } = ground;
        let (mut sight, mut measured, mut spent) = (Sight::default(), Vec::new(), 1);
        while spent <= budget
            && let Some(node) = self.newcomers.pop()
        {
            let end = node.checked_sub(LINK_END);
            let at = match end {
                Some(end) => links.on_base.end(end),
                None => Some(base.edge(base.vertex(node).spoke).start_location()),
            };
            let Some(at) = at else { continue };
            let by_link = end.map(|end| {
                self.at_end(end ^ 1) + links.cost(mesh, end, &Filter::ALL) / mesh.step()
            });
            let least = by_link.unwrap_or(Distances::UNKNOWN.0);
            let (mut view, mut allowance) =
                (View { landmarks: self, ground, eye: at.point, least }, MAX_POLYGONS);
            sight.stand_at(base, at, u32::MAX);
            sight.look(base, at.point, &Wedge::ALL, &mut allowance, &mut view).then_some(())?;
            // Sight skips a vertex at the eye, where a link's end may lie.
            base.edges_of(at.polygon).iter().for_each(|spoke| _ = view.vertex(spoke));
            for (lane, distance) in
                view.least.to_array().into_iter().enumerate().filter(|own| own.1.is_finite())
            {
                self.set_distance(base, node, lane, distance);
            }
            measured.push((node, ALL_LANES));
            spent = spent.saturating_add(MAX_POLYGONS - allowance + 8);
        }
        self.add_pending(measured.into_iter());
        Some(spent)
    }
}

/// The walls of a tile in one mesh that it does not have in the next.
fn lost_walls<'a>(
    [old, new]: [&'a NavMesh; 2],
    [before, now]: [&MeshTile; 2],
) -> impl Iterator<Item = &'a Edge> {
    let walls = |mesh: &'a NavMesh, tile: &MeshTile| {
        tile.edges.clone().map(move |id| mesh.edge(id)).filter(|edge| edge.across == NONE)
    };
    let mut kept: Vec<&Edge> = walls(new, now).collect();
    kept.sort_unstable_by_key(|edge| (edge.start, edge.end));
    walls(old, before).filter(move |wall| {
        let alike =
            &kept[kept.partition_point(|edge| (edge.start, edge.end) < (wall.start, wall.end))..];
        let mut alike =
            alike.iter().take_while(|edge| (edge.start, edge.end) == (wall.start, wall.end));
        !alike.any(|edge| {
            let mut ends = old.edge_ends(wall).into_iter().zip(new.edge_ends(edge));
            ends.all(|(one, other)| (one.y - other.y).abs() <= new.layout.step_height / 2.0)
        })
    })
}

struct View<'a> {
    landmarks: &'a Landmarks,
    ground: &'a Linked,
    eye: Point,
    least: f32x8,
}

impl View<'_> {
    #[inline]
    fn take(&mut self, node: u32, point: Point) {
        let known = f32x8::from_array(*self.landmarks.of_node(node));
        self.least = self.least.fast_min(known + self.eye.distance(point));
    }
}

impl Observer for View<'_> {
    #[inline]
    fn vertex(&mut self, spoke: &Edge) -> bool {
        self.take(spoke.vertex(), spoke.start);
        false
    }

    #[inline]
    fn polygon(&mut self, polygon: u32, wedge: &Wedge) {
        for (end, point) in self.ground.links.on_base.in_sight(polygon, self.eye, wedge) {
            self.take(end | LINK_END, point);
        }
    }
}
