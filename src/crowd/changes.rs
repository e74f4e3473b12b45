//! Keeps agents and their plans valid when the mesh or its links change.

use std::sync::Arc;

use super::Crowd;
use super::agent::{Agent, Footing, Progress};
use super::renaming::Renaming;
use crate::error::{Result, refuse};
use crate::navmesh::NavMesh;
use crate::path::Pathfinder;

impl Crowd {
    /// Replaces the navmeshes, one for each agent type. Agents whose way is unchanged keep their
    /// paths, and those that had none try again.
    pub fn set_pathfinders(&mut self, pathfinders: Vec<Pathfinder>) -> Result<()> {
        let renamings = Self::renamings(&self.pathfinders, &pathfinders);
        self.change_pathfinders(pathfinders, &renamings)
    }

    /// The slow part of a change, which a background job can do. `None` where the mesh is the same.
    pub(crate) fn renamings(old: &[Pathfinder], new: &[Pathfinder]) -> Vec<Option<Renaming>> {
        let changed = |(old, new): (&Pathfinder, &Pathfinder)| {
            (!Arc::ptr_eq(old.mesh(), new.mesh())).then(|| Renaming::new(old.mesh(), new.mesh()))
        };
        old.iter().zip(new).map(changed).collect()
    }

    pub(crate) fn change_pathfinders(
        &mut self,
        pathfinders: Vec<Pathfinder>,
        renamings: &[Option<Renaming>],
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
        for (_, agent) in self.agents.iter_mut() {
            let kind = agent.settings.agent_type as usize;
            let (old, new) = (&self.pathfinders[kind], &pathfinders[kind]);
            if let Some(renaming) = &renamings[kind] {
                agent.change_mesh(old.mesh(), new.mesh(), renaming);
            }
            agent.change_links(old, new);
        }
        (self.pathfinders, self.ground_version) = (pathfinders, self.ground_version + 1);
        Ok(())
    }

    /// Changes whenever a navmesh or a link does.
    pub(crate) fn ground_version(&self) -> u64 {
        self.ground_version
    }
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
    fn change_mesh(&mut self, old: &NavMesh, new: &NavMesh, renaming: &Renaming) {
        if self.footing == Footing::Off {
            return self.place(new, self.position);
        }
        if let Some(location) = renaming.location(self.location) {
            self.location = location;
            if !self.plan.carry_over(new, location, renaming)
                && !matches!(self.progress, Progress::Arrived | Progress::DeadEnd)
            {
                (self.progress, self.wants_path) = (Progress::Unplanned, true);
            }
            return;
        }
        // An obstacle may have landed on it. It then walks out, but not to another storey.
        let (place, settings) = (old.position(self.location), &self.settings);
        let on_its_storey = |polygon: u32| {
            new.is_open(polygon, settings.mask())
                && (new.height(new.edges_of(polygon)[0].start_location()) - place.y).abs()
                    < settings.height
        };
        let nearby = new.locate(place, settings.footing_reach(), settings.mask());
        let Some(location) = nearby.or_else(|| {
            new.locate_where(
                place,
                settings.path.snap_distance.max(16.0 * settings.radius),
                on_its_storey,
            )
        }) else {
            return self.leave_mesh(self.position);
        };
        self.location = location;
        if self.footing == Footing::Mesh {
            let moved = new.layout.lattice.snap(place).distance(location.point) * new.step();
            if moved > 0.1 * self.settings.radius {
                self.footing = Footing::Returning
            } else {
                self.stand_at(new, location)
            }
        }
        self.forget_plan();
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
        self.wants_path |= !matches!(self.progress, Progress::Complete | Progress::Arrived);
    }
}
