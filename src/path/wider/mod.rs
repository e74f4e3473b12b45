//! Pathfinders for a clearance above the one that a navmesh was made for.
//!
//! Each is the pathfinder of a wider mesh, with the same links in the same slots. Those that agents
//! and fields use are [held](WiderPathfinders) as part of a crowd's state. The rest are in a cache.

mod cache;
mod held;
mod links;

use std::borrow::Cow;
use std::sync::Arc;

pub(super) use cache::WiderCache;
pub(crate) use held::WiderPathfinders;

use super::{Linked, Pathfinder};
use crate::error::{Result, check_not_negative};
use crate::navmesh::NavMesh;
use crate::resumable::{JobContext, finish};
use crate::workers::Workers;

/// The share of a clearance that is enough, so that rounding in a game's scale makes no new mesh.
const ENOUGH: f32 = 0.999;
/// The radii of wider meshes in each power of ten: below each bound, the multiples of its step. They
/// are at most 5% apart, which bounds their number, and the round numbers that games use are among them.
const RADII: [(u32, u32); 3] = [(200, 5), (500, 10), (1000, 25)];

impl Pathfinder {
    /// A pathfinder with the same links for agents that keep `clearance` metres from walls and
    /// ledges. It answers as [`super::PathOptions::clearance`] does, but it has all of its search
    /// tables, and the clearance is not rounded.
    pub fn with_clearance(&self, clearance: f32, workers: &Workers) -> Result<Self> {
        check_not_negative("clearance", clearance)?;
        if clearance <= self.mesh.agent_radius() {
            return Ok(self.clone());
        }
        Ok(finish(self.widened(clearance, JobContext::new(workers, None)))?.filled(workers))
    }

    /// Whether its own mesh keeps this clearance.
    #[inline]
    pub(crate) fn keeps(&self, clearance: f32) -> bool {
        ENOUGH * clearance <= self.mesh.agent_radius() + self.mesh.step()
    }

    /// The radius of the mesh that serves a clearance, unless its own does.
    pub(crate) fn wider_radius(&self, clearance: f32) -> Option<f32> {
        if self.keeps(clearance) {
            return None;
        }
        let least = f64::from(ENOUGH * clearance - self.mesh.step());
        let mut unit = 0.01;
        while 100.0 * unit > least && unit > 1e-30 {
            unit /= 10.0;
        }
        while 1000.0 * unit < least {
            unit *= 10.0;
        }
        let step = |count: u32| RADII.iter().find(|own| count < own.0).map_or(50, |own| own.1);
        let counts = std::iter::successors(Some(100), |&count| Some(count + step(count)));
        let mut radii = counts.map(|count| (f64::from(count) * unit) as f32);
        radii.find(|&radius| ENOUGH * clearance <= radius + self.mesh.step())
    }

    /// Itself, or the wider one from its cache.
    #[inline]
    pub(crate) fn for_clearance(&self, clearance: f32) -> Cow<'_, Self> {
        match self.wider_radius(clearance) {
            None => Cow::Borrowed(self),
            Some(radius) => Cow::Owned(self.wider_cache.get(self, radius)),
        }
    }

    /// With its tables still to be filled. It fails only if it is cancelled.
    async fn widened(&self, radius: f32, context: JobContext<'_>) -> Result<Self> {
        let narrow_base = &self.linked.base;
        let base = Arc::new(narrow_base.widened(radius, context.part(0.0, 0.9)).await?);
        let mesh = follow(&base, [narrow_base, &self.mesh], context.part(0.9, 1.0)).await?;
        context.spend((mesh.polygon_count() / 2) as u64 + u64::from(self.links().slot_count)).await;
        Ok(self.on_wider_meshes(base, mesh))
    }

    /// `wider`, which was made for `earlier`, brought up to date with this version.
    async fn rewidened(
        &self,
        earlier: &Self,
        wider: &Self,
        context: JobContext<'_>,
    ) -> Result<Self> {
        if earlier.mesh.layout != self.mesh.layout {
            return self.widened(wider.mesh.agent_radius(), context).await;
        }
        let bases = [&earlier.linked.base, &self.linked.base];
        let base = follow(&wider.linked.base, bases, context.part(0.0, 0.5)).await?;
        let mesh = match Arc::ptr_eq(bases[1], &self.mesh) {
            true => base.clone(),
            false => {
                follow(&wider.mesh, [&earlier.mesh, &self.mesh], context.part(0.5, 1.0)).await?
            }
        };
        Ok(self.on_next_wider_meshes(&earlier.linked, wider, base, mesh))
    }

    fn on_wider_meshes(&self, base: Arc<NavMesh>, mesh: Arc<NavMesh>) -> Self {
        let links =
            links::placed(&self.linked, &mesh, 0..self.links().slot_count).collect::<Vec<_>>();
        self.sharing_switches(Self::unfilled(base.clone(), mesh.clone()).edited(base, mesh, &links))
    }

    fn on_next_wider_meshes(
        &self,
        earlier: &Linked,
        wider: &Self,
        base: Arc<NavMesh>,
        mesh: Arc<NavMesh>,
    ) -> Self {
        let links = links::changed([earlier, &self.linked], &wider.linked, &mesh);
        self.sharing_switches(wider.edited(base, mesh, &links))
    }

    fn sharing_switches(&self, wider: Self) -> Self {
        Self { enabled: self.enabled.clone(), first_lanes: self.first_lanes.clone(), ..wider }
    }
}

/// The wider mesh of `new`, given that of `old`.
async fn follow(
    wider: &Arc<NavMesh>,
    [old, new]: [&Arc<NavMesh>; 2],
    context: JobContext<'_>,
) -> Result<Arc<NavMesh>> {
    let tiles = new.widened_tiles(Some([old, wider]), wider.agent_radius(), context).await?;
    Ok(if tiles.is_empty() { wider.clone() } else { Arc::new(wider.edited(tiles)) })
}

/// For work that nothing can cancel.
fn done<T>(work: impl Future<Output = Result<T>>) -> T {
    finish(work).expect("only a cancel stops it")
}
