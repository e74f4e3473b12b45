//! Takes agents from surface to surface. A crowd knows one surface, so its agent is sent to the
//! start of a bridge, and handed to the next crowd when it gets there.

use glam::{Vec3, Vec3Swizzles};

use super::{AgentHandle, LinkHandle, QueryOptions, SurfaceHandle, World};
use crate::crowd::{AgentStatus, EventKind};
use crate::error::Result;
use crate::stored::stored;

/// Ways between surfaces that a step chooses however few agents there are.
const FEWEST_REVIEWS: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Journey {
    surface: SurfaceHandle,
    /// In the space of `surface`.
    goal: Vec3,
    /// Where the goal was when the way was chosen.
    planned_goal: Vec3,
    /// The bridge that the agent is heading for, and the metres from its start to the goal.
    bridge: Option<(LinkHandle, f32)>,
    /// Whether the agent's crowd has been given the goal itself.
    is_last_leg: bool,
}

impl Journey {
    /// Whether no way has been given to the agent's crowd, or none leads to the goal.
    pub fn is_unplanned(&self) -> bool {
        self.bridge.is_none() && !self.is_last_leg
    }

    /// The goal in world space, unless its surface is gone.
    pub fn goal_in(&self, world: &World) -> Option<Vec3> {
        world.surfaces.get(self.surface).ok().map(|surface| surface.pose().to_world(self.goal))
    }

    /// As [`Journey::goal_in`], until the agent's crowd has the goal, and so may drop it.
    pub fn far_goal_in(&self, world: &World) -> Option<Vec3> {
        self.goal_in(world).filter(|_| !self.is_last_leg)
    }

    pub fn length_beyond(&self) -> f32 {
        self.bridge.map_or(0.0, |(_, length)| length)
    }
}

impl World {
    fn query_for(&self, agent: AgentHandle) -> Result<QueryOptions> {
        self.agent_settings(agent).map(|settings| QueryOptions {
            surface: None,
            agent_type: settings.agent_type,
            path: settings.path,
        })
    }

    pub(super) fn begin_journey(&mut self, agent: AgentHandle, goal: Vec3) -> Result<()> {
        let own_surface = self.agents.get(agent)?.surface;
        let surface = self
            .nearest_point(goal, &self.query_for(agent)?)?
            .map_or(own_surface, |(_, surface)| surface);
        let goal = self.surfaces.get(surface)?.pose().to_local(goal);
        let replan_distance = self.agent_settings(agent)?.replan_distance;
        let journey = &mut self.agents.get_mut(agent)?.journey;
        if let Some(known) = journey.as_mut().filter(|known| {
            known.surface == surface && known.planned_goal.distance(goal) <= replan_distance
        }) {
            known.goal = goal;
            return if known.is_last_leg {
                self.change_agent(agent, |crowd, id, _| crowd.go_to(id, goal))
            } else {
                Ok(())
            };
        }
        *journey =
            Some(Journey { surface, goal, planned_goal: goal, bridge: None, is_last_leg: false });
        if self.bridges.is_empty() { self.choose_leg(agent) } else { self.queue_review(agent) }
    }

    /// Has the agent's way between surfaces chosen again in a coming step, if it has a journey.
    pub(super) fn queue_review(&mut self, agent: AgentHandle) -> Result<()> {
        let record = self.agents.get_mut(agent)?;
        if record.journey.is_some() && !std::mem::replace(&mut record.awaits_review, true) {
            self.reviews.push_back(agent);
        }
        Ok(())
    }

    /// Sends the agent to the next bridge, or else as near to the goal as its surface allows.
    fn choose_leg(&mut self, agent: AgentHandle) -> Result<()> {
        let record = self.agents.get(agent)?;
        let (own_surface, Some(mut journey)) = (record.surface, record.journey) else {
            return Ok(());
        };
        let Some(goal) = journey.goal_in(self) else { return self.cancel_order(agent) };
        let own_pose = *self.surfaces.get(own_surface)?.pose();
        let mut target =
            if journey.surface == own_surface { journey.goal } else { own_pose.to_local(goal) };
        journey.bridge = None;
        if !self.bridges.is_empty() {
            let atlas = self.atlas(&self.query_for(agent)?)?;
            let position =
                self.link_progress(agent)?.map_or(self.agent(agent)?.position, |link| link.end);
            let locate = |surface: SurfaceHandle, position: Vec3| {
                atlas.locate_on(atlas.sheet_of(surface)?, position)
            };
            if let Some((start, goal)) =
                locate(own_surface, position).zip(locate(journey.surface, goal))
                && let (path, Some(index)) = atlas.route(start, goal)
            {
                let bridge = &atlas.bridges[index];
                let entry = path
                    .links
                    .iter()
                    .find(|crossing| crossing.link == bridge.link)
                    .map_or(0, |crossing| crossing.point);
                let beyond = path.points[entry..]
                    .windows(2)
                    .map(|leg| leg[0].xz().distance(leg[1].xz()))
                    .sum();
                (journey.bridge, target) = (
                    Some((bridge.link, beyond)),
                    atlas.sheets[bridge.from.sheet].pathfinder.mesh().position(bridge.from.at),
                );
            }
        }
        (journey.planned_goal, journey.is_last_leg) =
            (journey.goal, journey.bridge.is_none() && journey.surface == own_surface);
        self.agents.get_mut(agent)?.journey = Some(journey);
        self.change_agent(agent, |crowd, id, _| match (journey.bridge, journey.is_last_leg) {
            (None, true) => crowd.go_to(id, target),
            (Some(_), _) => crowd.go_to_bridge(id, target),
            (None, false) => crowd.go_towards(id, target),
        })
    }

    /// Chooses the way for some of the agents that wait for it, so that all are served within a
    /// second. If the ways have changed, every journey that is not over joins the queue first.
    pub(super) fn review_journeys(&mut self, time_step: f32) -> Result<()> {
        if std::mem::take(&mut self.journeys_stale) {
            let may_change = |journey: Journey| !journey.is_last_leg || !self.bridges.is_empty();
            for agent in self.agents.select(|record| record.journey.is_some_and(may_change)) {
                self.queue_review(agent)?;
            }
        }
        let share = FEWEST_REVIEWS + (self.agents.len() as f32 * time_step.min(1.0)) as usize;
        for _ in 0..share.min(self.reviews.len()) {
            let Some(agent) = self.reviews.pop_front() else { break };
            let Ok(record) = self.agents.get_mut(agent) else { continue };
            record.awaits_review = false;
            let is_last_leg = record.journey.is_some_and(|journey| journey.is_last_leg);
            match self.read_agent(agent, |crowd, id, _| crowd.agent(id))?.status {
                AgentStatus::Arrived | AgentStatus::Idle if is_last_leg => {}
                AgentStatus::OffMesh => self.queue_review(agent)?,
                _ => self.choose_leg(agent)?,
            }
        }
        Ok(())
    }

    /// Hands over the agents that reached a bridge in this step.
    pub(super) fn continue_journeys(&mut self) -> Result<()> {
        for index in 0..self.events.len() {
            let event = self.events[index];
            let record = self.agents.get_mut(event.agent)?;
            match (event.kind, record.journey.and_then(|journey| journey.bridge)) {
                (EventKind::Arrived, Some((link, _))) => {
                    self.events[index].kind = EventKind::LinkReached;
                    self.hand_over(event.agent, link)?;
                }
                (EventKind::LinkCrossed, _) => record.came_by = None,
                _ => {}
            }
        }
        Ok(())
    }

    fn hand_over(&mut self, agent: AgentHandle, link: LinkHandle) -> Result<()> {
        let (atlas, own_surface) =
            (self.atlas(&self.query_for(agent)?)?, self.agents.get(agent)?.surface);
        let leaves_here = |bridge: &&super::atlas::Bridge| {
            bridge.link == link && atlas.sheets[bridge.from.sheet].handle == own_surface
        };
        if let Some(bridge) = atlas.bridges.iter().find(leaves_here) {
            let (state, settings, next) =
                (self.agent(agent)?, self.agent_settings(agent)?, &atlas.sheets[bridge.to.sheet]);
            let (position, heading) = (
                next.pose.to_local(state.position),
                next.pose.rotation().conjugate() * state.heading,
            );
            let id = self.surfaces.get_mut(next.handle)?.crowd_mut()?.receive(
                position,
                heading,
                bridge.to.at,
                settings,
            )?;
            self.change_agent(agent, |crowd, id, _| crowd.remove_agent(id))?;
            let record = self.agents.get_mut(agent)?;
            (record.surface, record.id, record.came_by) = (next.handle, id, Some(link));
            self.enrol(next.handle, id, agent)?;
        }
        self.choose_leg(agent)
    }
}

stored! { struct Journey { 1 surface, 2 goal, 3 planned_goal, 4 bridge, 5 is_last_leg } }
