//! A surface is ground with a pose: a level, a ship's deck, a lift.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::build::{Built, Edits};
use super::{AgentHandle, JobHandle, SurfaceHandle, World};
use crate::crowd::{Crowd, CrowdSettings};
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::geometry::Pose;
use crate::path::Pathfinder;
use crate::stored::{check_counter, require, stored};

/// How a surface behaves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SurfaceSettings {
    /// Where it stands. Everything on it moves with it.
    pub pose: Pose,
    /// Whether a step starts a rebuild when there are edits and none is running. Default true.
    pub automatic_rebuild: bool,
    /// For the agents on it.
    pub crowd: CrowdSettings,
}

impl Default for SurfaceSettings {
    fn default() -> Self {
        Self { pose: Pose::IDENTITY, automatic_rebuild: true, crowd: CrowdSettings::default() }
    }
}

/// The state of a surface's navmeshes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SurfaceInfo {
    /// Zero before the first bake, and one more each time a build takes effect.
    pub version: u64,
    /// The number of its navmeshes.
    pub agent_types: usize,
    /// Whether some edit has not taken effect yet.
    pub is_outdated: bool,
    /// The tiles that the last build baked or carved anew, for its first agent type.
    pub tiles_rebuilt: usize,
    /// Why the last build failed, if it did. Automatic rebuilds pause until the next edit. Or
    /// else why it left out an edit of a source.
    pub failure: Option<Error>,
}

pub(super) struct Surface {
    pub settings: SurfaceSettings,
    /// These two are set by the first build.
    pub built: Option<Arc<Built>>,
    pub crowd: Option<Crowd>,
    pub version: u64,
    /// Not yet given to a job.
    pub edits: Option<Edits>,
    /// The build that is running. It also serves the requests before its own.
    pub job: Option<JobHandle>,
    /// The builds that were asked for and are not over, oldest first.
    pub requests: Vec<JobHandle>,
    /// The slots of the handles of links that were opened or closed while the build ran.
    pub switched_links: BTreeSet<u32>,
    pub failure: Option<Error>,
    /// By slot in the crowd.
    pub agent_handles: Vec<AgentHandle>,
}

pub(super) fn not_baked() -> Error {
    Error::new(ErrorKind::NotBaked, "the surface has no navmesh yet; bake it or give it one")
}

impl Surface {
    pub fn pose(&self) -> &Pose {
        &self.settings.pose
    }

    pub fn edit(&mut self) -> &mut Edits {
        self.failure = None;
        self.edits.get_or_insert_default()
    }

    pub fn crowd(&self) -> Result<&Crowd> {
        self.crowd.as_ref().ok_or_else(not_baked)
    }

    pub fn crowd_mut(&mut self) -> Result<&mut Crowd> {
        self.crowd.as_mut().ok_or_else(not_baked)
    }

    pub fn pathfinder(&self, agent_type: u32) -> Result<&Pathfinder> {
        of_type(self.crowd()?.pathfinders(), agent_type)
    }
}

/// That of one agent type, among a surface's pathfinders.
pub(super) fn of_type(pathfinders: &[Pathfinder], agent_type: u32) -> Result<&Pathfinder> {
    match pathfinders.get(agent_type as usize) {
        Some(pathfinder) => Ok(pathfinder),
        None => refuse!(
            InvalidArgument,
            "agent_type is {agent_type}, but the surface has only {} navmeshes",
            pathfinders.len()
        ),
    }
}

impl World {
    /// Adds a surface with nothing on it.
    pub fn add_surface(&mut self, settings: SurfaceSettings) -> Result<SurfaceHandle> {
        settings.crowd.check()?;
        self.surfaces.insert(Surface {
            settings,
            built: None,
            crowd: None,
            version: 0,
            edits: None,
            job: None,
            requests: Vec::new(),
            switched_links: BTreeSet::new(),
            failure: None,
            agent_handles: Vec::new(),
        })
    }

    /// Removes a surface with its sources, pieces, obstacles, links, agents, blockers and
    /// occluders, and cancels its build.
    pub fn remove_surface(&mut self, surface: SurfaceHandle) -> Result<()> {
        self.cancel_builds(surface)?;
        self.surfaces.remove(surface)?;
        self.sources.remove_where(|placed| placed.surface == surface);
        self.pieces.remove_where(|placed| placed.surface == surface);
        self.obstacles.remove_where(|placed| placed.surface == surface);
        self.links.remove_where(|record| record.surfaces.contains(&surface));
        self.undock_surface(surface);
        self.agents.remove_where(|record| record.surface == surface);
        self.blockers.remove_where(|record| record.surface == surface);
        self.drop_flows_of(surface);
        self.journeys_stale = true;
        self.carry_occluders(surface)
    }

    /// A surface's settings.
    pub fn surface_settings(&self, surface: SurfaceHandle) -> Result<SurfaceSettings> {
        self.surfaces.get(surface).map(|surface| surface.settings)
    }

    /// Changes a surface's settings.
    pub fn set_surface_settings(
        &mut self,
        surface: SurfaceHandle,
        settings: SurfaceSettings,
    ) -> Result<()> {
        settings.crowd.check()?;
        self.set_surface_pose(surface, settings.pose)?;
        let surface = self.surfaces.get_mut(surface)?;
        surface.settings = settings;
        surface.crowd.as_mut().map_or(Ok(()), |crowd| crowd.set_settings(settings.crowd))
    }

    /// Moves a surface and everything on it. It costs little, so it may be done every frame.
    pub fn set_surface_pose(&mut self, surface: SurfaceHandle, pose: Pose) -> Result<()> {
        self.surfaces.get_mut(surface)?.settings.pose = pose;
        self.carry_occluders(surface)
    }

    /// The state of a surface's navmeshes.
    pub fn surface_info(&self, surface: SurfaceHandle) -> Result<SurfaceInfo> {
        let surface = self.surfaces.get(surface)?;
        Ok(SurfaceInfo {
            version: surface.version,
            agent_types: surface.crowd.as_ref().map_or(0, |crowd| crowd.pathfinders().len()),
            is_outdated: surface.edits.is_some() || surface.job.is_some(),
            tiles_rebuilt: surface.built.as_ref().map_or(0, |built| built.tiles_rebuilt),
            failure: surface.failure.clone().or_else(|| surface.built.as_ref()?.refusal.clone()),
        })
    }

    /// What queries and agents of this type use now, in the surface's local space. A clone stays
    /// valid on any thread while the world changes.
    pub fn pathfinder(&self, surface: SurfaceHandle, agent_type: u32) -> Result<&Pathfinder> {
        self.surfaces.get(surface)?.pathfinder(agent_type)
    }

    /// Makes the meshes for up to 16 clearances now, and keeps them in place of those that were last
    /// given for this agent type. Queries with such a clearance are then as fast as on a bake for it,
    /// and builds keep the meshes up to date. No query needs this.
    pub fn keep_clearances(
        &mut self,
        surface: SurfaceHandle,
        agent_type: u32,
        clearances: &[f32],
    ) -> Result<()> {
        let surface = self.surfaces.get_mut(surface)?;
        surface.pathfinder(agent_type)?;
        surface.crowd_mut()?.keep_clearances(agent_type, clearances, &self.workers)
    }

    /// The surface's own navmesh, with no pieces in it and no obstacles carved from it, which is
    /// the one to save.
    pub fn uncarved_navmesh(
        &self,
        surface: SurfaceHandle,
        agent_type: u32,
    ) -> Result<&Arc<crate::navmesh::NavMesh>> {
        let surface = self.surfaces.get(surface)?;
        surface.pathfinder(agent_type)?;
        Ok(surface.built.as_ref().ok_or_else(not_baked)?.layers[agent_type as usize].ground())
    }
}

stored! { struct SurfaceSettings { 1 pose, 2 automatic_rebuild, 3 crowd } }
stored! {
    struct Surface: Clone {
        1 settings, 2 built, 3 crowd, 4 version, 5 edits, 6 job, 7 failure, 8 agent_handles,
        9 requests = Vec::new(), 10 switched_links = BTreeSet::new(),
    }
    check Self::check_stored
}

impl Surface {
    fn check_stored(&mut self) -> Result<()> {
        let kinds = self.crowd.as_ref().map(|crowd| crowd.pathfinders().len());
        let is_whole = kinds == self.built.as_ref().map(|built| built.layers.len());
        require(is_whole, "a surface does not match its navmeshes")?;
        check_counter(self.version)
    }
}
