//! Gives each agent the navmesh that keeps its clearance.

use super::agent::{Agent, Footing};
use super::{AgentSettings, Crowd};
use crate::error::{Result, check_not_negative, refuse};
use crate::navmesh::NavMesh;
use crate::path::{Pathfinder, WiderPathfinders};
use crate::stored::require;
use crate::workers::Workers;

/// Wider meshes that may be kept with no user, for the next agent of that size.
const MAX_SPARE: usize = 4;
/// Clearances that a game may keep for one agent type.
const MAX_KEPT: usize = 16;

/// All that agents walk on.
#[derive(Clone, Copy)]
pub(super) struct Pathfinders<'a> {
    pub by_type: &'a [Pathfinder],
    pub wider: &'a WiderPathfinders,
}

impl<'a> Pathfinders<'a> {
    /// That of an agent of the crowd.
    #[inline]
    pub fn of(self, settings: &AgentSettings) -> &'a Pathfinder {
        self.wider.serving(self.by_type, settings.agent_type, settings.clearance())
    }
}

impl Crowd {
    pub(crate) fn wider(&self) -> &WiderPathfinders {
        &self.wider
    }

    pub(super) fn pathfinder_of(&self, settings: &AgentSettings) -> &Pathfinder {
        Pathfinders { by_type: &self.pathfinders, wider: &self.wider }.of(settings)
    }

    /// The pathfinder for a clearance, which it makes and keeps if it has none yet.
    pub(crate) fn hold(
        &mut self,
        agent_type: u32,
        clearance: f32,
        workers: &Workers,
    ) -> &Pathfinder {
        if let Some(radius) = self.missing_radius(agent_type, clearance) {
            self.drop_spare_meshes();
            self.wider.add(&self.pathfinders[agent_type as usize], agent_type, radius, workers);
        }
        self.wider.serving(&self.pathfinders, agent_type, clearance)
    }

    /// As [`crate::world::World::keep_clearances`], for an agent type that it has.
    pub(crate) fn keep_clearances(
        &mut self,
        agent_type: u32,
        clearances: &[f32],
        workers: &Workers,
    ) -> Result<()> {
        if clearances.len() > MAX_KEPT {
            refuse!(
                LimitExceeded,
                "there are {} clearances; the limit is {MAX_KEPT}",
                clearances.len()
            );
        }
        for (index, &clearance) in clearances.iter().enumerate() {
            check_not_negative(&format!("clearances[{index}]"), clearance)?;
        }
        self.kept.retain(|own| own.0 != agent_type);
        self.kept.extend(clearances.iter().map(|&clearance| (agent_type, clearance)));
        clearances.iter().for_each(|&clearance| _ = self.hold(agent_type, clearance, workers));
        Ok(())
    }

    /// The agent types and clearances that must have a mesh at all times.
    fn clearances(&self) -> impl Iterator<Item = (u32, f32)> {
        let settings = self.agents.iter().map(|(_, agent)| &agent.settings);
        settings.map(|own| (own.agent_type, own.clearance())).chain(self.kept.iter().copied())
    }

    /// Has it keep the meshes for these agent types and clearances, once it has made them.
    pub(crate) fn pin(&mut self, clearances: impl Iterator<Item = (u32, f32)>) {
        self.pinned.clear();
        self.pinned.extend(clearances);
    }

    fn missing_radius(&self, agent_type: u32, clearance: f32) -> Option<f32> {
        let radius = self.pathfinders[agent_type as usize].wider_radius(clearance);
        radius.filter(|&radius| self.wider.get(agent_type, radius).is_none())
    }

    /// Drops the meshes that nobody uses, if they have become too many.
    pub(super) fn drop_spare_meshes(&mut self) {
        if self.wider.keys().len() <= MAX_SPARE {
            return;
        }
        let mut spare: Vec<(u32, f32)> = self.wider.keys().collect();
        for (agent_type, clearance) in self.clearances().chain(self.pinned.iter().copied()) {
            if (agent_type as usize) < self.pathfinders.len() {
                let used = self.wider.serving(&self.pathfinders, agent_type, clearance);
                spare.retain(|&own| own != (agent_type, used.mesh().agent_radius()));
            }
            if spare.len() <= MAX_SPARE {
                return;
            }
        }
        self.wider.retain(|own| !spare.contains(&own));
    }

    /// Adds to `wider` what is lacking on these pathfinders, as after a bake for a smaller size.
    pub(super) fn complete(
        &self,
        pathfinders: &[Pathfinder],
        wider: &mut WiderPathfinders,
        workers: &Workers,
    ) {
        let layout = |own: &Pathfinder| own.mesh().layout;
        if self.pathfinders.iter().map(layout).eq(pathfinders.iter().map(layout)) {
            return;
        }
        for (agent_type, clearance) in self.clearances() {
            if let Some(narrow) = pathfinders.get(agent_type as usize)
                && let Some(radius) = narrow.wider_radius(clearance)
                && wider.get(agent_type, radius).is_none()
            {
                wider.add(narrow, agent_type, radius, workers);
            }
        }
    }

    pub(super) fn check_stored_clearances(&self) -> Result<()> {
        self.wider.check_stored(&self.pathfinders)?;
        self.kept.iter().try_for_each(|own| check_not_negative("a kept clearance", own.1))?;
        let has_own = |settings: &AgentSettings| {
            let narrow = &self.pathfinders[settings.agent_type as usize];
            let radius = self.pathfinder_of(settings).mesh().agent_radius();
            narrow.wider_radius(settings.clearance()).is_none_or(|own| own == radius)
        };
        let is_whole = self.agents.iter().all(|(_, agent)| has_own(&agent.settings));
        require(is_whole, "an agent has no navmesh for its radius")
    }
}

impl Agent {
    /// Moves over to the mesh of another clearance. If it has grown too wide for where it stands, it
    /// walks clear.
    pub(super) fn change_clearance(&mut self, old: &NavMesh, new: &Pathfinder) {
        if self.footing == Footing::Off {
            return self.place(new.mesh(), self.position);
        }
        match new.mesh().same_place(old, self.location, self.settings.mask()) {
            Some(location) => self.location = location,
            None if self.escape(old.position(self.location), new.mesh(), new.base(), None) => {}
            None => return self.leave_mesh(self.position),
        }
        self.forget_plan();
    }
}
