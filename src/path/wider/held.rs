//! The wider pathfinders of a crowd. Agents keep their ids, and steps fill their tables, so they are
//! state like the pathfinders of the agent types, and are in snapshots.

use super::done;
use crate::error::Result;
use crate::navmesh::Layout;
use crate::path::Pathfinder;
use crate::resumable::JobContext;
use crate::stored::{require, stored};
use crate::workers::Workers;

/// Each with the agent type that it was made from, in order of that and of radius.
#[derive(Default)]
pub(crate) struct WiderPathfinders {
    all: Vec<(u32, Pathfinder)>,
}

stored! { struct WiderPathfinders: Clone { 1 all } }

fn key((agent_type, pathfinder): &(u32, Pathfinder)) -> (u32, f32) {
    (*agent_type, pathfinder.mesh.agent_radius())
}

impl WiderPathfinders {
    /// The agent type and the radius of each.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = (u32, f32)> {
        self.all.iter().map(key)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Pathfinder> {
        self.all.iter().map(|own| &own.1)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Pathfinder> {
        self.all.iter_mut().map(|own| &mut own.1)
    }

    pub fn get(&self, agent_type: u32, radius: f32) -> Option<&Pathfinder> {
        self.all.iter().find(|own| key(own) == (agent_type, radius)).map(|own| &own.1)
    }

    /// The pathfinder for a clearance that is held. It takes no rounding, for use in every step.
    #[inline]
    pub fn serving<'a>(
        &'a self,
        by_type: &'a [Pathfinder],
        agent_type: u32,
        clearance: f32,
    ) -> &'a Pathfinder {
        let narrow = &by_type[agent_type as usize];
        if self.all.is_empty() || narrow.keeps(clearance) {
            return narrow;
        }
        let fits = |own: &&(u32, Pathfinder)| own.0 == agent_type && own.1.keeps(clearance);
        self.all.iter().find(fits).map_or(narrow, |own| &own.1)
    }

    /// Makes the one of this radius from `narrow`, with its tables.
    pub fn add(&mut self, narrow: &Pathfinder, agent_type: u32, radius: f32, workers: &Workers) {
        let wider = done(narrow.widened(radius, JobContext::new(workers, None)));
        let entry = (agent_type, wider.filled(workers));
        self.all.insert(self.all.partition_point(|own| key(own) < key(&entry)), entry);
    }

    pub fn retain(&mut self, mut keep: impl FnMut((u32, f32)) -> bool) {
        self.all.retain(|own| keep(key(own)));
    }

    /// Whether both take the same work to find a path.
    pub fn has_same_tables(&self, other: &Self) -> bool {
        self.keys().eq(other.keys())
            && self.iter().zip(other.iter()).all(|(own, theirs)| own.has_same_tables(theirs))
    }

    /// Those for the next version of the pathfinders that it was made from. `old` is `None` if they
    /// are to be made afresh. One that is `ready` for the new meshes and links is taken from there.
    pub async fn following(
        &self,
        old: Option<&[Pathfinder]>,
        new: &[Pathfinder],
        ready: &Self,
        context: JobContext<'_>,
    ) -> Result<Self> {
        let mut all = Vec::with_capacity(self.all.len());
        for (index, entry) in self.all.iter().enumerate() {
            let ((agent_type, radius), context) =
                (key(entry), context.nth_part(index, self.all.len()));
            let is_narrower = |own: &&Pathfinder| own.mesh.agent_radius() < radius;
            let Some(narrow) = new.get(agent_type as usize).filter(is_narrower) else { continue };
            let earlier = old.and_then(|old| old.get(agent_type as usize));
            let wider = match (ready.get(agent_type, radius), earlier) {
                (Some(ready), _) => narrow.sharing_switches(ready.clone()),
                (None, Some(earlier)) => narrow.rewidened(earlier, &entry.1, context).await?,
                (None, None) => narrow.widened(radius, context).await?,
            };
            all.push((agent_type, wider));
        }
        Ok(Self { all })
    }

    /// Refuses those, read from a snapshot, that were not made from these pathfinders.
    pub fn check_stored(&self, by_type: &[Pathfinder]) -> Result<()> {
        let fits = |(agent_type, wider): &(u32, Pathfinder)| {
            let agent_radius = wider.mesh.agent_radius();
            by_type.get(*agent_type as usize).is_some_and(|narrow| {
                narrow.mesh.agent_radius() < agent_radius
                    && wider.mesh.layout == Layout { agent_radius, ..narrow.mesh.layout }
            })
        };
        let is_sound = self.all.iter().all(fits) && self.all.is_sorted_by(|a, b| key(a) < key(b));
        require(is_sound, "a wider navmesh does not match its source")
    }
}
