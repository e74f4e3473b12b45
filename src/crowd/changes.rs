//! Keeps agents and their plans valid when the mesh or its links change.

use std::sync::Arc;

use super::Crowd;
use super::agent::{Agent, Footing, Progress};
use super::clearance::Pathfinders;
use super::fields::Followed;
use super::plan::{DEARER, MeshChange};
use crate::error::{Result, refuse};
use crate::flow::GridField;
use crate::navmesh::NavMesh;
use crate::path::{Pathfinder, WiderPathfinders};
use crate::resumable::{JobContext, finish};
use crate::workers::Workers;

/// Polygons that a step may look through to fill search tables: about 0.1 ms, and a little of what
/// each agent costs anyway.
const REFILL_BUDGET: u32 = 1500;
const REFILL_PER_AGENT: u32 = 1;
/// Slots by which a corridor is fetched from memory ahead of its repair.
const PREFETCH_LEAD: u32 = 8;

/// What a step does besides moving its agents and finding the paths that they need at once.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Chore {
    /// It takes in an edit.
    Edit,
    /// It does so, as the last step did, and nothing can wait for a quieter one.
    KeepUp,
    /// It fills gaps that edits have left in the search tables.
    Refill,
    /// It looks at paths that are in doubt.
    Review,
}

impl Crowd {
    /// Replaces the navmeshes, one for each agent type. Agents whose way is unchanged keep their
    /// paths, unless a shorter way has opened, and those that had none try again.
    pub fn set_pathfinders(&mut self, pathfinders: Vec<Pathfinder>) -> Result<()> {
        self.set_ground(pathfinders, &WiderPathfinders::default(), &Workers::none())
    }

    /// As [`Crowd::set_pathfinders`], with the wider ones that a build has made `ready` for them.
    pub(crate) fn set_ground(
        &mut self,
        pathfinders: Vec<Pathfinder>,
        ready: &WiderPathfinders,
        workers: &Workers,
    ) -> Result<()> {
        check_pathfinders(&pathfinders)?;
        if let Some((key, agent)) = self
            .agents
            .iter()
            .find(|(_, agent)| agent.settings.agent_type as usize >= pathfinders.len())
        {
            let (id, kind) = (super::AgentId(key), agent.settings.agent_type);
            refuse!(
                InvalidArgument,
                "{id} has agent_type {kind}, but there would be only {} navmeshes",
                pathfinders.len()
            );
        }
        self.drop_spare_meshes();
        let context = JobContext::new(workers, None);
        let mut wider =
            finish(self.wider.following(Some(&self.pathfinders), &pathfinders, ready, context))?;
        self.complete(&pathfinders, &mut wider, workers);
        let versions = [
            Pathfinders { by_type: &self.pathfinders, wider: &self.wider },
            Pathfinders { by_type: &pathfinders, wider: &wider },
        ];
        let mut changes: Vec<MeshChange> = Vec::new();
        for slot in 0..self.agents.slot_count() {
            if let Some((_, later)) = self.agents.in_slot(slot + PREFETCH_LEAD) {
                later.plan.prefetch();
            }
            let Some(agent) = self.agents.in_slot_mut(slot) else { continue };
            let [old, new] = versions.map(|own| own.of(&agent.settings));
            if !Arc::ptr_eq(old.mesh(), new.mesh()) {
                let change = change_between(old.mesh(), new.mesh(), &mut changes);
                let grid = agent.followed(&self.fields).and_then(Followed::grid);
                agent.change_mesh(change, new.base(), grid);
                agent.relocate_goal(change);
            }
            agent.change_links(old, new);
        }
        if self.agents.len() > 0 {
            for (agent_type, (old, new)) in (0..).zip(self.pathfinders.iter().zip(&pathfinders)) {
                self.planner.shortcuts.pending.add_between(old, new, agent_type);
            }
        }
        self.planner.interrupt();
        self.traffic.note_edit();
        (self.is_edited, self.wider) = (true, wider);
        (self.pathfinders, self.ground_version) = (pathfinders, self.ground_version + 1);
        Ok(())
    }

    /// Does the step's chore if that is to fill search tables, and returns it. Chores take turns, and
    /// a step that brings an edit has work enough, unless all steps do.
    pub(super) fn start_chore(&mut self) -> Chore {
        let (reviews, last) = (&self.planner.reviews, self.last_chore);
        let can_refill = !self.planner.is_searching()
            && !self.pathfinders.iter().chain(self.wider.iter()).all(Pathfinder::are_tables_filled);
        self.last_chore = match (std::mem::take(&mut self.is_edited), last) {
            (true, Chore::Edit | Chore::KeepUp) => Chore::KeepUp,
            (true, _) => Chore::Edit,
            _ if can_refill && (reviews.len() == 0 || last != Chore::Refill) => Chore::Refill,
            _ => Chore::Review,
        };
        if matches!(self.last_chore, Chore::Refill | Chore::KeepUp) {
            let mut budget =
                REFILL_BUDGET.saturating_add(REFILL_PER_AGENT * self.agents.len() as u32);
            for pathfinder in self.pathfinders.iter_mut().chain(self.wider.iter_mut()) {
                budget = budget.saturating_sub(pathfinder.refill(budget));
            }
        }
        self.last_chore
    }

    /// Changes whenever a navmesh or a link does.
    pub(crate) fn ground_version(&self) -> u64 {
        self.ground_version
    }
}

/// It is made for the first agent that needs it.
fn change_between<'a>(
    old: &Arc<NavMesh>,
    new: &Arc<NavMesh>,
    known: &'a mut Vec<MeshChange>,
) -> &'a mut MeshChange {
    let is_it = |own: &MeshChange| Arc::ptr_eq(&own.old, old) && Arc::ptr_eq(&own.new, new);
    let place = known.iter().position(is_it).unwrap_or_else(|| {
        known.push(MeshChange::new(old.clone(), new.clone()));
        known.len() - 1
    });
    &mut known[place]
}

pub(super) fn check_pathfinders(pathfinders: &[Pathfinder]) -> Result<()> {
    let Some(first) = pathfinders.first() else {
        refuse!(InvalidArgument, "a crowd needs at least one pathfinder")
    };
    if pathfinders.iter().any(|other| other.mesh().layout.lattice != first.mesh().layout.lattice) {
        refuse!(InvalidArgument, "the navmeshes of one crowd must have the same cell size");
    }
    Ok(())
}

impl Agent {
    /// `base` is the new mesh without its obstacles.
    fn change_mesh(&mut self, change: &mut MeshChange, base: &NavMesh, grid: Option<&GridField>) {
        if self.footing == Footing::Off {
            return self.place(&change.new, self.position);
        }
        let (before, filter) = (self.location, self.settings.path.filter);
        let kept = change.carry(before, filter.mask());
        if kept.is_none() && !self.escape(change.old.position(before), &change.new, base, grid) {
            return self.leave_mesh(self.position);
        }
        self.location = kept.unwrap_or(self.location);
        let keeps_spot = matches!(self.progress, Progress::Arrived | Progress::DeadEnd);
        if keeps_spot && kept.is_none() {
            return self.forget_plan();
        }
        if !self.plan.repair(change, [before, self.location], &filter) {
            match keeps_spot {
                true => self.plan.reset(self.location),
                // It keeps walking what is left, while it waits for a search.
                false => (self.progress, self.search.doubts_path) = (Progress::Unplanned, true),
            }
        }
    }

    fn change_links(&mut self, old: &Pathfinder, new: &Pathfinder) {
        if let Footing::Link { index, .. } = &mut self.footing {
            *index = index.filter(|&index| new.has_same_link(old, index));
        }
        let mask = self.settings.mask();
        let kept =
            self.plan.keep_links(|end| new.has_same_link(old, end / 2) && new.can_enter(end, mask));
        if !kept && self.progress != Progress::Arrived {
            self.progress = Progress::Unplanned;
        }
        let filter = &self.settings.path.filter;
        if self
            .plan
            .links()
            .any(|end| new.link_cost(end, filter) > old.link_cost(end, filter) * DEARER as f32)
        {
            self.outdate_path();
        }
        self.notice_new_ground();
    }
}
