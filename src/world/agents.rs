//! Agents and blockers in world space. [`Crowd`] describes what each call does.

use glam::Vec3;

use super::chases::Quarry;
use super::journeys::Journey;
use super::{AgentHandle, BlockerHandle, LinkHandle, SurfaceHandle, World};
use crate::crowd::{
    AgentId, AgentPlan, AgentSettings, AgentState, AgentStatus, Blocker, BlockerId, Crowd,
    LinkProgress,
};
use crate::error::{Error, Result, check_point, refuse, reserve};
use crate::geometry::Pose;
use crate::stored::stored;

#[derive(Clone)]
pub(super) struct AgentRecord {
    pub surface: SurfaceHandle,
    pub id: AgentId,
    /// Set while its order may lead to another surface.
    pub journey: Option<Journey>,
    /// What it chases.
    pub quarry: Option<Quarry>,
    pub awaits_review: bool,
    /// The link by which it came to this surface.
    pub came_by: Option<LinkHandle>,
}

impl AgentRecord {
    /// Leaves it only the order that its crowd has.
    pub fn keep_to_surface(&mut self) {
        (self.journey, self.quarry) = (None, None);
    }

    pub fn awaited_link(&self) -> Option<LinkHandle> {
        self.journey.as_ref()?.awaited_link()
    }

    fn awaits_way(&self) -> bool {
        self.awaits_review && self.journey.is_some_and(|journey| journey.is_unplanned())
    }
}

#[derive(Clone)]
pub(super) struct BlockerRecord {
    pub surface: SurfaceHandle,
    id: BlockerId,
}

/// Names the handle that the caller knows in an error about an agent.
fn naming(agent: AgentHandle) -> impl Fn(Error) -> Error {
    move |error| Error::new(error.kind(), format!("{error} (handle {:#x})", agent.to_bits()))
}

impl World {
    pub(super) fn read_agent<T>(
        &self,
        agent: AgentHandle,
        read: impl FnOnce(&Crowd, AgentId, &Pose) -> Result<T>,
    ) -> Result<T> {
        let record = self.agents.get(agent)?;
        let surface = self.surfaces.get(record.surface)?;
        read(surface.crowd()?, record.id, surface.pose()).map_err(naming(agent))
    }

    pub(super) fn change_agent<T>(
        &mut self,
        agent: AgentHandle,
        change: impl FnOnce(&mut Crowd, AgentId, &Pose) -> Result<T>,
    ) -> Result<T> {
        let record = self.agents.get(agent)?;
        let surface = self.surfaces.get_mut(record.surface)?;
        let pose = *surface.pose();
        change(surface.crowd_mut()?, record.id, &pose).map_err(naming(agent))
    }

    /// Checks a point both as given and in the space of the agent's surface.
    pub(super) fn check_agent_point(
        &self,
        what: &str,
        agent: AgentHandle,
        point: Vec3,
    ) -> Result<()> {
        self.read_agent(agent, |_, id, pose| {
            [point, pose.to_local(point)]
                .into_iter()
                .try_for_each(|point| check_point(format_args!("the {what} of {id}"), point))
        })
    }

    pub(super) fn check_batch(
        &self,
        what: &str,
        agents: &[AgentHandle],
        points: &[Vec3],
    ) -> Result<()> {
        if agents.len() != points.len() {
            refuse!(
                InvalidArgument,
                "there are {} agents for {} {what}s",
                agents.len(),
                points.len()
            );
        }
        agents
            .iter()
            .zip(points)
            .try_for_each(|(&agent, &point)| self.check_agent_point(what, agent, point))
    }

    /// Records an agent's place in its surface's crowd.
    pub(super) fn enrol(
        &mut self,
        surface: SurfaceHandle,
        id: AgentId,
        agent: AgentHandle,
    ) -> Result<()> {
        let (handles, slot) =
            (&mut self.surfaces.get_mut(surface)?.agent_handles, id.0.slot as usize);
        handles.resize(handles.len().max(slot + 1), AgentHandle::default());
        handles[slot] = agent;
        self.events.reserve(self.agents.len().saturating_sub(self.events.len()));
        Ok(())
    }

    /// Adds an idle agent to a surface that has a navmesh.
    pub fn add_agent(
        &mut self,
        surface: SurfaceHandle,
        position: Vec3,
        settings: AgentSettings,
    ) -> Result<AgentHandle> {
        Ok(self.add_agents(surface, &[position], settings)?[0])
    }

    /// Adds an agent at each position, or none if any is refused.
    pub fn add_agents(
        &mut self,
        surface: SurfaceHandle,
        positions: &[Vec3],
        settings: AgentSettings,
    ) -> Result<Vec<AgentHandle>> {
        self.agents.check_room(positions.len())?;
        let target = self.surfaces.get(surface)?;
        let pose = *target.pose();
        target.crowd()?.check_settings(&settings)?;
        for (index, &position) in positions.iter().enumerate() {
            [position, pose.to_local(position)].into_iter().try_for_each(|point| {
                check_point(format_args!("the position of new agent {index}"), point)
            })?;
        }
        let mut handles = reserve("agents", positions.len())?;
        if !positions.is_empty() {
            self.make_room(surface, &settings)?;
        }
        for &position in positions {
            let id = self
                .surfaces
                .get_mut(surface)?
                .crowd_mut()?
                .add_agent(pose.to_local(position), settings)?;
            let handle = self.agents.insert(AgentRecord {
                surface,
                id,
                journey: None,
                quarry: None,
                awaits_review: false,
                came_by: None,
            })?;
            self.enrol(surface, id, handle)?;
            handles.push(handle);
        }
        Ok(handles)
    }

    /// Has the workers make the mesh for an agent's clearance, which its crowd would do alone.
    pub(super) fn make_room(
        &mut self,
        surface: SurfaceHandle,
        settings: &AgentSettings,
    ) -> Result<()> {
        let crowd = self.surfaces.get_mut(surface)?.crowd_mut()?;
        if crowd.check_settings(settings).is_ok() {
            crowd.hold(settings.agent_type, settings.clearance(), &self.workers);
        }
        Ok(())
    }

    /// Removes an agent.
    pub fn remove_agent(&mut self, agent: AgentHandle) -> Result<()> {
        self.change_agent(agent, |crowd, id, _| crowd.remove_agent(id))?;
        self.agents.remove(agent).map(drop)
    }

    /// Every agent.
    pub fn agents(&self) -> impl Iterator<Item = AgentHandle> {
        self.agents.iter().map(|(handle, _)| handle)
    }

    /// Where an agent is and what it is doing. Its velocity is relative to its surface.
    pub fn agent(&self, agent: AgentHandle) -> Result<AgentState> {
        let record = self.agents.get(agent)?;
        let awaits_way = record.awaits_way();
        self.read_agent(agent, |crowd, id, pose| {
            let mut local = crowd.agent(id)?;
            if awaits_way
                && matches!(
                    local.status,
                    AgentStatus::Idle | AgentStatus::Arrived | AgentStatus::NoPath
                )
            {
                local.status = AgentStatus::WaitingForPath;
            } else if local.status == AgentStatus::Arrived && record.awaited_link().is_some() {
                local.status = AgentStatus::WaitingForLink;
            }
            let [velocity, heading] =
                [local.velocity, local.heading].map(|direction| pose.rotation() * direction);
            Ok(AgentState { position: pose.to_world(local.position), velocity, heading, ..local })
        })
    }

    /// As [`Crowd::real_velocity`]. It is relative to the agent's surface.
    pub fn real_velocity(&self, agent: AgentHandle) -> Result<Vec3> {
        self.read_agent(agent, |crowd, id, pose| Ok(pose.rotation() * crowd.real_velocity(id)?))
    }

    /// The surface that an agent is on now.
    pub fn agent_surface(&self, agent: AgentHandle) -> Result<SurfaceHandle> {
        self.agents.get(agent).map(|record| record.surface)
    }

    /// An agent's settings.
    pub fn agent_settings(&self, agent: AgentHandle) -> Result<AgentSettings> {
        self.read_agent(agent, |crowd, id, _| crowd.agent_settings(id))
    }

    /// Changes an agent's settings.
    pub fn set_agent_settings(
        &mut self,
        agent: AgentHandle,
        settings: AgentSettings,
    ) -> Result<()> {
        self.make_room(self.agents.get(agent)?.surface, &settings)?;
        self.change_agent(agent, |crowd, id, _| crowd.set_agent_settings(id, settings))?;
        self.queue_review(agent)
    }

    /// An agent's position and each point at which its path on this surface turns.
    pub fn agent_path(&self, agent: AgentHandle) -> Result<Vec<Vec3>> {
        self.read_agent(agent, |crowd, id, pose| {
            Ok(crowd.agent_path(id)?.map(|point| pose.to_world(point)).collect())
        })
    }

    /// Where an agent is heading, and how far its search has got.
    pub fn agent_plan(&self, agent: AgentHandle) -> Result<AgentPlan> {
        let record = self.agents.get(agent)?;
        let far_goal = record.journey.and_then(|journey| journey.far_goal_in(self));
        let awaits_way = record.awaits_way();
        self.read_agent(agent, |crowd, id, pose| {
            let local = crowd.agent_plan(id)?;
            Ok(AgentPlan {
                goal: far_goal.unwrap_or_else(|| pose.to_world(local.goal)),
                next_corner: pose.to_world(local.next_corner),
                desired_velocity: pose.rotation() * local.desired_velocity,
                is_pending: local.is_pending || awaits_way,
                ..local
            })
        })
    }

    /// As [`Crowd::path_ahead`]. It does not allocate.
    pub fn path_ahead(&self, agent: AgentHandle, points: &mut [Vec3]) -> Result<usize> {
        self.read_agent(agent, |crowd, id, pose| {
            let count = crowd.path_ahead(id, points)?;
            points[..count].iter_mut().for_each(|point| *point = pose.to_world(*point));
            Ok(count)
        })
    }

    /// Metres that an agent still has to go, on this surface and any further ones.
    pub fn remaining_distance(&self, agent: AgentHandle) -> Result<f32> {
        let beyond = self.agents.get(agent)?.journey.as_ref().map_or(0.0, Journey::length_beyond);
        self.read_agent(agent, |crowd, id, _| Ok(crowd.remaining_distance(id)? + beyond))
    }

    /// Makes an agent brake and wait, keeping its order.
    pub fn stop(&mut self, agent: AgentHandle) -> Result<()> {
        self.change_agent(agent, |crowd, id, _| crowd.stop(id))
    }

    /// Lets a stopped agent go on.
    pub fn resume(&mut self, agent: AgentHandle) -> Result<()> {
        self.change_agent(agent, |crowd, id, _| crowd.resume(id))
    }

    /// Makes an agent wish for `velocity` whatever its order is, until it is given `None`.
    pub fn drive(&mut self, agent: AgentHandle, velocity: Option<Vec3>) -> Result<()> {
        self.change_agent(agent, |crowd, id, pose| {
            crowd.drive(id, velocity.map(|velocity| pose.rotation().conjugate() * velocity))
        })
    }

    /// Makes an agent move at exactly `velocity` in the next step, and go on from that speed.
    pub fn set_velocity(&mut self, agent: AgentHandle, velocity: Vec3) -> Result<()> {
        self.change_agent(agent, |crowd, id, pose| {
            crowd.set_velocity(id, pose.rotation().conjugate() * velocity)
        })
    }

    /// Puts an agent at `position` on its surface, at rest.
    pub fn warp(&mut self, agent: AgentHandle, position: Vec3) -> Result<()> {
        self.check_agent_point("position", agent, position)?;
        self.change_agent(agent, |crowd, id, pose| crowd.warp(id, pose.to_local(position)))?;
        self.queue_review(agent)
    }

    /// Adds `velocity` to an agent, as a blow would.
    pub fn push(&mut self, agent: AgentHandle, velocity: Vec3) -> Result<()> {
        self.change_agent(agent, |crowd, id, pose| {
            crowd.push(id, pose.rotation().conjugate() * velocity)
        })
    }

    /// Tells where the engine really put each agent; none is changed if any is refused.
    pub fn set_positions(&mut self, agents: &[AgentHandle], positions: &[Vec3]) -> Result<()> {
        self.check_batch("position", agents, positions)?;
        agents.iter().zip(positions).try_for_each(|(&agent, &position)| {
            self.change_agent(agent, |crowd, id, pose| {
                crowd.set_position(id, pose.to_local(position))
            })
        })
    }

    /// Turns each agent to face along its heading; none is changed if any is refused.
    pub fn set_headings(&mut self, agents: &[AgentHandle], headings: &[Vec3]) -> Result<()> {
        self.check_batch("heading", agents, headings)?;
        let local = |pose: &Pose, heading: Vec3| pose.rotation().conjugate() * heading;
        for (&agent, &heading) in agents.iter().zip(headings) {
            self.read_agent(agent, |_, id, pose| Crowd::check_heading(id, local(pose, heading)))?;
        }
        agents.iter().zip(headings).try_for_each(|(&agent, &heading)| {
            self.change_agent(agent, |crowd, id, pose| crowd.set_heading(id, local(pose, heading)))
        })
    }

    /// The link that an agent is on, if it is on one. A generated link has no handle.
    pub fn link_progress(&self, agent: AgentHandle) -> Result<Option<LinkProgress<LinkHandle>>> {
        let record = self.agents.get(agent)?;
        let built = self.surfaces.get(record.surface)?.built.as_ref();
        let agent_type = self.agent_settings(agent)?.agent_type;
        self.read_agent(agent, |crowd, id, pose| {
            Ok(crowd.link_progress(id)?.map(|local| LinkProgress {
                link: local
                    .link
                    .map_or(record.came_by, |slot| built?.link_handle(agent_type, slot)),
                start: pose.to_world(local.start),
                end: pose.to_world(local.end),
                arc_height: local.arc_height,
            }))
        })
    }

    /// Puts an agent that is on a link at its far end.
    pub fn finish_link(&mut self, agent: AgentHandle) -> Result<()> {
        self.change_agent(agent, |crowd, id, _| crowd.finish_link(id))
    }

    /// Adds a blocker to a surface that has a navmesh.
    pub fn add_blocker(
        &mut self,
        surface: SurfaceHandle,
        blocker: Blocker,
    ) -> Result<BlockerHandle> {
        self.blockers.check_room(1)?;
        let target = self.surfaces.get_mut(surface)?;
        let local = blocker_in(target.pose(), blocker)?;
        let id = target.crowd_mut()?.add_blocker(local)?;
        self.blockers.insert(BlockerRecord { surface, id })
    }

    /// Moves or changes a blocker.
    pub fn set_blocker(&mut self, handle: BlockerHandle, blocker: Blocker) -> Result<()> {
        let record = self.blockers.get(handle)?;
        let surface = self.surfaces.get_mut(record.surface)?;
        let local = blocker_in(surface.pose(), blocker)?;
        surface.crowd_mut()?.set_blocker(record.id, local)
    }

    /// Removes a blocker.
    pub fn remove_blocker(&mut self, blocker: BlockerHandle) -> Result<()> {
        let record = self.blockers.remove(blocker)?;
        self.surfaces.get_mut(record.surface)?.crowd_mut()?.remove_blocker(record.id)
    }
}

fn blocker_in(pose: &Pose, blocker: Blocker) -> Result<Blocker> {
    blocker.check()?;
    Ok(Blocker {
        position: pose.to_local(blocker.position),
        velocity: pose.rotation().conjugate() * blocker.velocity,
        ..blocker
    })
}

stored! { struct AgentRecord { 1 surface, 2 id, 3 journey, 4 awaits_review, 5 came_by, 6 quarry = None } }
stored! { struct BlockerRecord { 1 surface, 2 id } }
