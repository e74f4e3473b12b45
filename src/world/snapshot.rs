//! The whole state of a world, to go back to or to store.

use std::sync::Arc;

use super::handles::Table;
use super::{AgentHandle, World, WorldSettings};
use crate::bytes::{self, open_envelope};
use crate::crowd::Event;
use crate::error::{Error, ErrorKind, Result};
use crate::float_mode::StandardFloatMode;
use crate::stored::{Reader, Writer, check_counter, require, stored};
use crate::workers::Workers;

const MAGIC: [u8; 8] = *b"WAYFOLDS";
const VERSION: u32 = 3;

/// All that a [`World`] holds between two calls, but for its threads. It shares navmeshes, fields,
/// geometry and brain definitions with the world, so their size does not add to its cost.
///
/// ```
/// use wayfold::Workers;
/// use wayfold::world::{Snapshot, World, WorldSettings};
///
/// let mut world = World::new(WorldSettings::default())?;
/// let before = world.snapshot();
/// world.step(0.1)?;
/// let saved = world.snapshot().to_bytes();
/// world.restore(&before);
/// assert_eq!(world.tick(), 0);
/// world.restore(&Snapshot::from_bytes(&saved, &Workers::none())?);
/// assert_eq!(world.tick(), 1);
/// # Ok::<(), wayfold::Error>(())
/// ```
pub struct Snapshot {
    world: World,
    /// Tells the world that it was taken from to keep its recent work.
    token: Arc<()>,
}

/// [`Clone`], which a world must not have: two cannot both own a job.
trait Duplicate {
    fn clone(&self) -> Self;
    fn clone_from(&mut self, source: &Self);
}

stored! {
    struct World: Duplicate {
        1 settings, 2 surfaces, 3 sources, 4 obstacles, 5 links, 7 agents, 8 blockers,
        9 jobs, 10 flows, 11 senses, 12 tactics, 13 minds, 14 tick, 15 events, 16 statistics,
        17 journeys_stale, 18 reviews, 19 work_credit = 0, 20 pieces = Table::new(0),
        30 landings = Default::default(), 31 docking = Default::default(),
    }
    derived { graph, chasers }
    scratch { recent_work, workers }
    check Self::check_stored
}
stored! {
    struct WorldSettings {
        1 lockstep_delay, 2 work_budget = Self::default().work_budget, 3 spread_jobs = false,
    }
    scratch { worker_threads }
    check |own| own.check()
}
stored! { struct Event<AgentHandle> { 1 agent, 2 kind } }

impl World {
    /// Its state as it is now. It does not wait for jobs.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot { world: Duplicate::clone(self), token: self.recent_work.snapshot_token() }
    }

    /// As [`World::snapshot`], in the storage of an earlier one, which is faster.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot) {
        Duplicate::clone_from(&mut snapshot.world, self);
        snapshot.token = self.recent_work.snapshot_token();
    }

    /// Replaces all that is in this world with what was in a snapshot, of this world or another.
    /// The handles that were valid then are valid again, and no others. It keeps its own threads.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        let _mode = StandardFloatMode::enter();
        let worker_threads = self.settings.worker_threads;
        self.recent_work.join_history(&snapshot.token);
        self.replace_jobs(|world| Duplicate::clone_from(world, &snapshot.world));
        self.settings.worker_threads = worker_threads;
    }

    fn check_stored(&mut self) -> Result<()> {
        self.pieces.take_tag_of(&self.obstacles);
        check_counter(self.tick)?;
        self.check_jobs()?;
        self.check_docking()?;
        self.chasers = self.agents.select(|record| record.quarry.is_some());
        // As many records as agents, each of which has its own.
        let mut in_crowds = 0;
        for (handle, surface) in self.surfaces.iter() {
            for (id, _) in surface.crowd.iter().flat_map(|crowd| crowd.agents()) {
                let agent = surface.agent_handles.get(id.0.slot as usize);
                let record = agent.and_then(|&agent| self.agents.get(agent).ok());
                let is_own = record.is_some_and(|own| (own.surface, own.id) == (handle, id));
                require(is_own, "an agent has no handle")?;
                in_crowds += 1;
            }
        }
        require(in_crowds == self.agents.len(), "an agent is on no surface")
    }
}

impl Snapshot {
    /// The steps that its world had taken.
    pub fn tick(&self) -> u64 {
        self.world.tick
    }

    /// Bytes that any later release can read, on any platform. They hold the navmeshes too.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut payload = bytes::Writer::new(MAGIC, VERSION);
        Writer::write_all(&self.world, &mut payload);
        payload.finish()
    }

    /// Reads what [`Snapshot::to_bytes`] wrote, checking all of it. Search tables and fields are
    /// built again, with the help of `workers`.
    pub fn from_bytes(bytes: &[u8], workers: &Workers) -> Result<Self> {
        let _mode = StandardFloatMode::enter();
        let payload = open_envelope(bytes, "snapshot", MAGIC, VERSION)?;
        let version = payload.version();
        Reader::read_all(payload.into_rest(), version, workers)
            .map(|world| Self { world, token: Arc::default() })
            .map_err(|error| {
                Error::new(ErrorKind::InvalidData, format!("the snapshot is corrupt: {error}"))
            })
    }
}

impl Drop for Snapshot {
    /// A world cancels its jobs when it is dropped, and these may still be another's.
    fn drop(&mut self) {
        self.world.jobs = Table::new(0);
    }
}

impl std::fmt::Debug for Snapshot {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Snapshot(tick {}, {:?})", self.world.tick, self.world)
    }
}
