//! Makes the navmesh of a wider agent from that of a narrower one, tile by tile.
//!
//! Ground that keeps `a` from the walls, less a band of `b` along its own rim, is the ground that
//! keeps `a + b`. A wall's strip is cut only from what can be walked to without leaving the strip,
//! so it does nothing to another storey.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::band::{Band, Strip};
use super::cut::{Cutter, Ink};
use super::footprint::{are_apart, covers};
use crate::bake::polygons::Polygoniser;
use crate::error::{Result, check_not_negative};
use crate::geometry::plan::{COORDINATE_LIMIT, Point};
use crate::geometry::sets::DisjointSets;
use crate::navmesh::index::PlanBox;
use crate::navmesh::tile::{Tile, TileCoordinate, TileEdge};
use crate::navmesh::{Layout, MeshTile, NONE, NavMesh};
use crate::resumable::{JobContext, finish};
use crate::workers::Workers;

/// The work of widening a tile, besides that for its edges, and for each of those.
const TILE_WORK: usize = 16;
const EDGE_WORK: usize = 3;

impl NavMesh {
    /// The navmesh of an agent that keeps `clearance` metres from walls and ledges, made with no
    /// sources. A clearance below [`NavMesh::agent_radius`] takes nothing away. The result may be
    /// empty.
    ///
    /// ```
    /// use wayfold::Workers;
    /// use wayfold::bake::{AgentSize, Bake, Source};
    ///
    /// let room = [Source::grid(10, 6, 1.0, &[0; 60])?];
    /// let mesh = Bake::new(&room).run(AgentSize::default(), &Workers::none())?;
    /// let wider = mesh.with_clearance(2.0, &Workers::none())?;
    /// assert_eq!((mesh.walkable_area(), wider.walkable_area()), (45.0, 12.0));
    /// # Ok::<(), wayfold::Error>(())
    /// ```
    pub fn with_clearance(&self, clearance: f32, workers: &Workers) -> Result<Self> {
        check_not_negative("clearance", clearance)?;
        finish(self.widened(clearance.max(self.agent_radius()), JobContext::new(workers, None)))
    }

    /// Its mesh for this radius. It fails only if it is cancelled.
    pub(crate) async fn widened(&self, radius: f32, context: JobContext<'_>) -> Result<Self> {
        let tiles = self.widened_tiles(None, radius, context).await?;
        Ok(Self::assemble(Layout { agent_radius: radius, ..self.layout }, tiles))
    }

    /// All tiles of its mesh for this radius. Or, given an earlier version of this mesh and that
    /// version's wider mesh, the tiles that differ from those; one with no polygons has gone.
    pub(crate) async fn widened_tiles(
        &self,
        earlier: Option<[&Self; 2]>,
        radius: f32,
        context: JobContext<'_>,
    ) -> Result<Vec<Arc<Tile>>> {
        let steps = (f64::from(radius) - f64::from(self.agent_radius())) / self.layout.lattice.step;
        let band = Band { mesh: self, width: steps.min(f64::from(COORDINATE_LIMIT / 2)) };
        let places: Vec<TileCoordinate> = match earlier {
            Some([old, _]) => stale_tiles(Band { mesh: old, ..band }, band).into_iter().collect(),
            None => self.tiles().map(|tile| tile.coordinate).collect(),
        };
        let widen = |polygoniser: &mut Polygoniser, index: usize| {
            let (coordinate, source) = (places[index], self.mesh_tile(places[index]));
            // A tile too intricate to cut is closed, which leads nobody into a wall.
            let tile = source.and_then(|tile| widen_tile(band, tile, polygoniser).ok());
            let tile = tile.unwrap_or_else(|| Arc::new(Tile { coordinate, ..Tile::default() }));
            Ok((tile, (TILE_WORK + EDGE_WORK * source.map_or(0, |own| own.edges.len())) as u64))
        };
        let mut tiles = context.map(places.len(), widen).await?;
        tiles.retain(|tile| match earlier.and_then(|[_, wider]| wider.tile(tile.coordinate)) {
            Some(old) => old != tile,
            None => !tile.polygons.is_empty(),
        });
        Ok(tiles)
    }
}

/// The tiles that an edit may have given another wider tile.
fn stale_tiles(old: Band, new: Band) -> BTreeSet<TileCoordinate> {
    let mut stale = BTreeSet::new();
    for coordinate in new.mesh.changed_tiles(old.mesh) {
        stale.insert(coordinate);
        let versions = [old, new].map(|band| band.mesh.tile(coordinate));
        let corners = versions.iter().flatten().flat_map(|tile| &tile.edges).map(|edge| edge.start);
        let square = new.mesh.layout.tile_box(coordinate);
        let whole = PlanBox::around(corners.chain([square.min, square.max]));
        let mut strips: Vec<(Strip, i32)> = old
            .strips_in(whole)
            .map(|own| (own, -1))
            .chain(new.strips_in(whole).map(|own| (own, 1)))
            .collect();
        strips.sort_by(|first, second| first.0.key().cmp(&second.0.key()));
        let (changed, kept): (Vec<_>, Vec<_>) = strips
            .chunk_by(|first, second| first.0.key() == second.0.key())
            .map(|alike| (&alike[0].0, alike.iter().map(|own| own.1).sum::<i32>()))
            .partition(|&(_, gained)| gained != 0);
        // A strip that is the same may reach other ground, if a wall or the heights under it are not.
        let has_same_heights =
            matches!(versions, [Some(old), Some(new)] if old.layers == new.layers);
        let is_crossed = |strip: &Strip| {
            !has_same_heights || changed.iter().any(|own| !are_apart(&own.0.wall, &strip.outline))
        };
        for (strip, _) in changed.iter().chain(kept.iter().filter(|own| is_crossed(own.0))) {
            let under = new.mesh.tiles_in(new.mesh.tiles_touching(strip.plan_box));
            stale.extend(under.map(|tile| tile.coordinate));
        }
    }
    stale
}

/// A polygon of the tile in hand.
struct Ground {
    corners: Vec<Point>,
    plan_box: PlanBox,
    /// The same for polygons of one layer that hang together, which are cut as one.
    sheet: u32,
}

fn widen_tile(band: Band, tile: &MeshTile, polygoniser: &mut Polygoniser) -> Result<Arc<Tile>> {
    let (stored, first) = (&*tile.stored, tile.polygons.start);
    if band.width <= 0.0 {
        return Ok(tile.stored.clone());
    }
    let (grounds, mut cutter) = (survey(stored), Cutter::new(stored));
    let mut reached = Vec::new();
    for index in 0..grounds.len() {
        if is_swallowed(band, first, &grounds, index, &mut reached) {
            cutter.remove(index);
        }
    }
    let left = (0..grounds.len()).filter(|&index| !cutter.is_removed(index));
    let extent = PlanBox::around(left.flat_map(|index| grounds[index].corners.iter().copied()));
    let (mut under, mut sheets) = (Vec::new(), Vec::new());
    let mut strips: Vec<Strip> =
        if extent == PlanBox::EMPTY { Vec::new() } else { band.strips_in(extent).collect() };
    // The result must not depend on how a neighbour is cut into polygons.
    strips.sort_by(|first, second| first.key().cmp(&second.key()));
    for strip in strips {
        under.clear();
        under.extend((0..grounds.len()).filter(|&index| {
            let Ground { corners, plan_box, .. } = &grounds[index];
            plan_box.shares_area(&strip.plan_box)
                && !cutter.is_removed(index)
                && !are_apart(corners, &strip.outline)
        }));
        if under.is_empty() {
            continue;
        }
        flood(band.mesh, &strip, &mut reached);
        let is_reached = |index: usize| reached.binary_search(&(first + index as u32)).is_ok();
        let outline = cutter.add_outline(strip.outline.clone(), Ink::Cut);
        sheets.clear();
        for &index in under.iter().filter(|&&index| is_reached(index)) {
            if covers(&strip.outline, &grounds[index].corners) {
                cutter.remove(index);
            } else {
                cutter.apply(index, outline);
                sheets.push(grounds[index].sheet);
            }
        }
        for &index in under.iter().filter(|&&index| !is_reached(index)) {
            if sheets.contains(&grounds[index].sheet)
                && !is_level_with(band.mesh, first + index as u32, &grounds[index], &strip)
            {
                cutter.isolate(index);
            }
        }
    }
    match cutter.changes_nothing() {
        true => Ok(tile.stored.clone()),
        false => cutter.finish(polygoniser).map(Arc::new),
    }
}

fn survey(tile: &Tile) -> Vec<Ground> {
    let sides: Vec<_> = tile.sides().collect();
    let mut sheets = DisjointSets::new(tile.polygons.len());
    for side in &sides {
        if let Some(twin) = sides.get(side.across as usize)
            && tile.polygons[side.polygon].layer == tile.polygons[twin.polygon].layer
        {
            sheets.join(side.polygon as u32, twin.polygon as u32);
        }
    }
    let ground = |(index, (_, edges)): (u32, (_, &[TileEdge]))| {
        let corners: Vec<Point> = edges.iter().map(|edge| edge.start).collect();
        let plan_box = PlanBox::around(corners.iter().copied());
        Ground { corners, plan_box, sheet: sheets.root(index) }
    };
    (0..).zip(tile.outlines()).map(ground).collect()
}

/// Whether a polygon is joined to a wall by ground of its tile that is less across than the band is
/// wide. That needs no cutting, which keeps a very wide band cheap.
fn is_swallowed(
    band: Band,
    first: u32,
    grounds: &[Ground],
    index: usize,
    met: &mut Vec<u32>,
) -> bool {
    let fits = |own: PlanBox| f64::from(own.min.distance(own.max)) <= band.width;
    let (mut around, mut next) = (grounds[index].plan_box, 0);
    met.clear();
    met.extend(fits(around).then_some(first + index as u32));
    while let Some(&polygon) = met.get(next) {
        next += 1;
        for edge in band.mesh.edges_of(polygon) {
            if band.is_wall(edge) {
                return true;
            }
            let Some(other) = grounds.get(edge.across.wrapping_sub(first) as usize) else {
                continue;
            };
            let both = PlanBox::around(
                [around, other.plan_box].into_iter().flat_map(|own| [own.min, own.max]),
            );
            if fits(both) && !met.contains(&edge.across) {
                met.push(edge.across);
                around = both;
            }
        }
    }
    false
}

/// Leaves in `reached`, in order, the polygons that can be walked to from a strip's wall within it.
fn flood(mesh: &NavMesh, strip: &Strip, reached: &mut Vec<u32>) {
    reached.clear();
    reached.push(strip.polygon);
    let mut pending = vec![strip.polygon];
    while let Some(polygon) = pending.pop() {
        for edge in mesh.edges_of(polygon).iter().filter(|edge| edge.across != NONE) {
            if let Err(place) = reached.binary_search(&edge.across)
                && !are_apart(&[edge.start, edge.end], &strip.outline)
            {
                reached.insert(place, edge.across);
                pending.push(edge.across);
            }
        }
    }
}

/// Whether the ground under a strip is on the storey of its wall. If it cannot be walked to from
/// there, a nearer wall stands between the two, and the strip takes nothing that would have stayed.
fn is_level_with(mesh: &NavMesh, polygon: u32, ground: &Ground, strip: &Strip) -> bool {
    let (own, other) = (ground.plan_box, strip.plan_box);
    let both = PlanBox { min: own.min.max_each(other.min), max: own.max.min_each(other.max) };
    let [low, high] = mesh.heights_of(polygon).range(both);
    let is_near = |height: &f32| (high - height).max(height - low) <= mesh.layout.step_height;
    strip.heights.iter().all(is_near)
}
