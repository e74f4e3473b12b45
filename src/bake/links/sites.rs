//! Places points along the rim of the mesh, and groups them by squares of the ground plane.

use std::collections::BTreeMap;

use glam::{DVec2, Vec3};

use crate::error::{Result, refuse};
use crate::geometry::LocalBounds;
use crate::geometry::plan::Point;
use crate::navmesh::index::PlanBox;
use crate::navmesh::tile::TileCoordinate;
use crate::navmesh::{Edge, Location, NONE, NavMesh, TileRange};
use crate::resumable::JobContext;

const MAX_TAKEOFFS: f64 = (1 << 24) as f64;
/// Polygons between two pauses.
const BATCH: usize = 512;

pub(super) struct Takeoff {
    pub at: Location,
    pub position: Vec3,
    /// The unit `(x, z)` that leads off the mesh.
    pub outward: DVec2,
}

impl Takeoff {
    /// An order that does not depend on the ids of polygons.
    pub fn rank(&self) -> impl Ord + use<> {
        let bits = |value: f64| (value + 0.0).to_bits();
        (self.at.point, [self.position.y.into(), self.outward.x, self.outward.y].map(bits))
    }
}

/// The takeoffs in each square of `ranges` that has any. `side` and `spacing` are in metres.
pub(super) async fn find_takeoffs(
    mesh: &NavMesh,
    ranges: &[TileRange],
    side: f64,
    spacing: f32,
    context: JobContext<'_>,
) -> Result<BTreeMap<TileCoordinate, Vec<Takeoff>>> {
    let rim = |polygon: u32| mesh.edges_of(polygon).iter().filter(|edge| edge.across == NONE);
    let count = |edge: &Edge| {
        f64::from(edge.start.distance(edge.end) * mesh.step() / spacing).round().max(1.0)
    };
    let polygons = polygons_near(mesh, ranges, side);
    let total: f64 = polygons.iter().flat_map(|&polygon| rim(polygon)).map(count).sum();
    if total > MAX_TAKEOFFS {
        refuse!(
            LimitExceeded,
            "spacing {spacing} gives {total} places to try a link; the limit is {MAX_TAKEOFFS}"
        );
    }
    let mut squares: BTreeMap<TileCoordinate, Vec<Takeoff>> = BTreeMap::new();
    for (batch, own) in polygons.chunks(BATCH).enumerate() {
        context.report((batch * BATCH) as f32 / polygons.len() as f32)?;
        for edge in own.iter().flat_map(|&polygon| rim(polygon)) {
            let (along, count) = ((edge.end - edge.start).as_dvec2(), count(edge));
            for index in 0..count as u32 {
                let place = edge.start.as_dvec2() + along * ((f64::from(index) + 0.5) / count);
                let at = mesh.settle(edge.polygon, place);
                let (position, outward) = (mesh.position(at), -along.perp().normalize());
                let [x, z] = TileRange::under(&LocalBounds::around([position]), side).min();
                let takeoffs = squares.entry(TileCoordinate { x, z }).or_default();
                takeoffs.push(Takeoff { at, position, outward });
            }
        }
        context.spend((total * own.len() as f64 / polygons.len() as f64) as u64 / 4).await;
    }
    squares.retain(|square, _| square.is_in(ranges));
    Ok(squares)
}

/// Those whose boxes touch the squares.
fn polygons_near(mesh: &NavMesh, ranges: &[TileRange], side: f64) -> Vec<u32> {
    if ranges == [TileRange::ALL] {
        return mesh.polygon_ids().collect();
    }
    let mut polygons = Vec::new();
    for range in ranges {
        // The margin is for the rounding of positions.
        let bounds = range.bounds(side).grown(Vec3::splat(side as f32 / 64.0));
        let corners: [Point; 2] =
            [bounds.min(), bounds.max()].map(|own| mesh.layout.lattice.snap(own));
        let wanted = PlanBox::around(corners);
        mesh.visit_polygons(wanted, |polygon| polygons.push(polygon));
    }
    polygons.sort_unstable();
    polygons.dedup();
    polygons
}
