//! Cuts obstacles out of a finished navmesh, without its sources.

mod cut;
mod footprint;
mod obstacle;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;
use std::sync::Arc;

use footprint::Footprint;
pub use obstacle::Obstacle;

use super::polygons::Polygoniser;
use super::progress::{ProgressHandler, map_tiles};
use crate::error::Result;
use crate::navmesh::NavMesh;
use crate::navmesh::index::PlanBox;
use crate::navmesh::tile::Tile;
use crate::stored::{require, stored};
use crate::workers::Workers;

/// A carved navmesh, with what is needed to carve it again cheaply.
#[derive(Clone)]
pub(crate) struct Carved {
    pub mesh: Arc<NavMesh>,
    /// Tiles that were cut anew, rather than taken from the base or the earlier result.
    pub tiles_carved: usize,
    /// One for each tile of the base, in order of coordinate.
    records: Vec<Record>,
}

#[derive(Clone)]
struct Record {
    base: Arc<Tile>,
    plan_box: PlanBox,
    /// Those that overlap the box, in order.
    footprints: Vec<Arc<Footprint>>,
    result: Arc<Tile>,
}

/// The navmesh without the ground that the obstacles take. They are in its local space.
///
/// An obstacle takes its outline in plan view, grown by the mesh's agent radius, from ground
/// between its top and one agent height below its bottom. The result may be empty. To move or
/// remove an obstacle, carve `base` again.
///
/// ```
/// use wayfold::bake::{AgentSize, Bake, Obstacle, Source, carve};
/// use wayfold::{Affine3A, Vec3, Workers};
///
/// let corridor = [Source::grid(10, 3, 1.0, &[0; 30])?];
/// let open = Bake::new(&corridor).run(AgentSize::default(), &Workers::none())?;
/// let place = Affine3A::from_translation(Vec3::new(5.0, 1.0, 1.5));
/// let gate = Obstacle::cuboid(Vec3::new(0.5, 1.0, 1.5))?.with_transform(place)?;
/// let shut = carve(&open, &[gate], &Workers::none())?;
/// assert_eq!((open.walkable_area(), shut.walkable_area()), (18.0, 14.0));
/// # Ok::<(), wayfold::Error>(())
/// ```
pub fn carve(base: &NavMesh, obstacles: &[Obstacle], workers: &Workers) -> Result<NavMesh> {
    let (records, _) = carve_records(base, obstacles, &[], None, workers)?;
    Ok(assemble(base, &records))
}

/// As [`carve`], and with the same result, but cuts only the tiles whose base or obstacles differ
/// from `earlier`. A tile that does not change keeps its `Arc`, and so does the whole mesh.
pub(crate) fn carve_tiles(
    base: &Arc<NavMesh>,
    obstacles: &[Obstacle],
    earlier: Option<&Carved>,
    progress: Option<&ProgressHandler<'_>>,
    workers: &Workers,
) -> Result<Carved> {
    let earlier = earlier.filter(|earlier| earlier.mesh.layout == base.layout);
    let known = earlier.map_or(&[][..], |earlier| &earlier.records);
    let (records, tiles_carved) = carve_records(base, obstacles, known, progress, workers)?;
    let unchanged = known.len() == records.len()
        && known.iter().zip(&records).all(|(old, new)| Arc::ptr_eq(&old.result, &new.result));
    let mesh = match earlier {
        Some(earlier) if unchanged => earlier.mesh.clone(),
        _ if records.iter().all(|record| Arc::ptr_eq(&record.base, &record.result)) => base.clone(),
        _ => Arc::new(assemble(base, &records)),
    };
    Ok(Carved { mesh, tiles_carved, records })
}

fn assemble(base: &NavMesh, records: &[Record]) -> NavMesh {
    NavMesh::assemble(base.layout, records.iter().map(|record| record.result.clone()).collect())
}

/// Also returns how many tiles were cut.
fn carve_records(
    base: &NavMesh,
    obstacles: &[Obstacle],
    known: &[Record],
    progress: Option<&ProgressHandler<'_>>,
    workers: &Workers,
) -> Result<(Vec<Record>, usize)> {
    let footprints = obstacles.iter().filter_map(|obstacle| Footprint::new(obstacle, &base.layout));
    let mut footprints: Vec<Arc<Footprint>> = footprints.map(Arc::new).collect();
    // The order of the obstacles then makes no difference.
    footprints.sort_by(|first, second| first.partial_cmp(second).unwrap_or(Ordering::Equal));
    footprints.dedup();
    let boxes: Vec<PlanBox> = footprints.iter().map(|footprint| footprint.plan_box()).collect();

    let (mut records, mut stale) = (Vec::with_capacity(base.tiles.len()), Vec::new());
    for tile in &base.tiles {
        let place = known.binary_search_by_key(&tile.coordinate, |record| record.base.coordinate);
        let old = place.ok().map(|place| &known[place]).filter(|old| Arc::ptr_eq(&old.base, tile));
        let plan_box = old.map_or_else(
            || PlanBox::around(tile.edges.iter().map(|edge| edge.start)),
            |old| old.plan_box,
        );
        let near = footprints.iter().zip(&boxes).filter(|(_, other)| overlap(other, &plan_box));
        let footprints: Vec<_> = near.map(|(footprint, _)| footprint.clone()).collect();
        let result = match old {
            _ if footprints.is_empty() => tile,
            Some(old) if old.footprints == footprints => &old.result,
            _ => {
                stale.push(records.len());
                old.map_or(tile, |old| &old.result)
            }
        };
        records.push(Record { base: tile.clone(), plan_box, footprints, result: result.clone() });
    }

    let results = map_tiles(workers, stale.len(), progress, |scratch: &mut Polygoniser, index| {
        let record = &records[stale[index]];
        Ok(match cut::cut_tile(&record.base, &record.footprints, scratch)? {
            None => record.base.clone(),
            Some(tile) if tile == *record.result => record.result.clone(),
            Some(tile) => Arc::new(tile),
        })
    })?;
    stale.iter().zip(results).for_each(|(&index, result)| records[index].result = result);
    Ok((records, stale.len()))
}

/// Whether two boxes share more than a rim.
fn overlap(first: &PlanBox, second: &PlanBox) -> bool {
    first.min.x < second.max.x
        && second.min.x < first.max.x
        && first.min.z < second.max.z
        && second.min.z < first.max.z
}

stored! { struct Carved { 1 mesh, 2 tiles_carved, 3 records } }
stored! {
    struct Record { 1 base, 2 footprints, 3 result }
    derived { plan_box }
    built by Self::from_stored
}

impl Record {
    /// The footprints are only ever compared with new ones.
    fn from_stored(
        base: Arc<Tile>,
        footprints: Vec<Arc<Footprint>>,
        result: Arc<Tile>,
    ) -> Result<Self> {
        require(base.coordinate == result.coordinate, "a carved tile is out of place")?;
        let plan_box = PlanBox::around(base.edges.iter().map(|edge| edge.start));
        Ok(Self { base, plan_box, footprints, result })
    }
}
