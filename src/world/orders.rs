//! Gives agents their orders in world space, and reads back what is left of them.

use glam::Vec3;

use super::{AgentHandle, FieldHandle, World};
use crate::crowd::{AgentId, AgentOrder, Crowd};
use crate::error::{Result, reserve};
use crate::geometry::Pose;

/// An order in world space.
pub type Order = AgentOrder<AgentHandle, FieldHandle>;

impl World {
    /// An order that keeps to the agent's surface.
    pub(super) fn order(
        &mut self,
        agent: AgentHandle,
        give: impl FnOnce(&mut Crowd, AgentId, &Pose) -> Result<()>,
    ) -> Result<()> {
        self.change_agent(agent, give)?;
        self.agents.get_mut(agent).map(|record| record.keep_to_surface())
    }

    /// Sends an agent to `goal`, which then moves with the surface that it lies on. The agent
    /// crosses links to other surfaces if it has to.
    pub fn go_to(&mut self, agent: AgentHandle, goal: Vec3) -> Result<()> {
        self.set_goals(&[agent], &[goal])
    }

    /// [`World::go_to`] for each agent, or for none if any is refused.
    pub fn set_goals(&mut self, agents: &[AgentHandle], goals: &[Vec3]) -> Result<()> {
        self.check_batch("goal", agents, goals)?;
        agents.iter().zip(goals).try_for_each(|(&agent, &goal)| match self.surfaces.len() {
            1 => self.order(agent, |crowd, id, pose| crowd.go_to(id, pose.to_local(goal))),
            _ => {
                self.agents.get_mut(agent)?.quarry = None;
                self.begin_journey(agent, goal)
            }
        })
    }

    /// Sends an agent past points of its surface in turn.
    pub fn follow_route(&mut self, agent: AgentHandle, route: &[Vec3], looped: bool) -> Result<()> {
        self.order(agent, |crowd, id, pose| {
            let mut local = reserve("route points", route.len())?;
            local.extend(route.iter().map(|&point| pose.to_local(point)));
            crowd.follow_route(id, &local, looped)
        })
    }

    /// Drops an agent's order.
    pub fn cancel_order(&mut self, agent: AgentHandle) -> Result<()> {
        self.order(agent, |crowd, id, _| crowd.cancel_order(id))
    }

    /// What is left of an agent's order. Read it before the agent or its surface is removed, and
    /// [`World::set_agent_order`] has a later agent go on with it.
    pub fn agent_order(&self, agent: AgentHandle) -> Result<Order> {
        let record = self.agents.get(agent)?;
        if let Some(quarry) = record.quarry {
            return Ok(quarry.as_order(self));
        }
        if let Some(field) = record.journey.and_then(|journey| journey.field()) {
            return Ok(Order::Field(field));
        }
        if let Some(journey) = record.journey.filter(|journey| !journey.is_last_leg()) {
            return Ok(journey.goal_in(self).map_or(Order::None, Order::GoTo));
        }
        let surface = self.surfaces.get(record.surface)?;
        let (crowd, pose) = (surface.crowd()?, surface.pose());
        Ok(match crowd.agent_order(record.id)? {
            AgentOrder::GoTo(goal) => Order::GoTo(pose.to_world(goal)),
            AgentOrder::Route { mut points, looped } => {
                points.iter_mut().for_each(|point| *point = pose.to_world(*point));
                Order::Route { points, looped }
            }
            AgentOrder::Field(id) => {
                self.field_named(record.surface, id).map_or(Order::None, Order::Field)
            }
            // A snapshot from before version 3 has its chases only in the crowds.
            AgentOrder::ChaseAgent(target) if crowd.agent(target).is_ok() => {
                Order::ChaseAgent(surface.agent_handles[target.0.slot as usize])
            }
            AgentOrder::ChasePoint { target, velocity } => Order::ChasePoint {
                target: pose.to_world(target),
                velocity: pose.rotation() * velocity,
            },
            AgentOrder::ChaseAgent(_) | AgentOrder::None => Order::None,
        })
    }

    /// Gives an agent an order, as the call for that kind does.
    pub fn set_agent_order(&mut self, agent: AgentHandle, order: &Order) -> Result<()> {
        match *order {
            Order::None => self.cancel_order(agent),
            Order::GoTo(goal) => self.go_to(agent, goal),
            Order::Route { ref points, looped } => self.follow_route(agent, points, looped),
            Order::ChaseAgent(target) => self.chase_agent(agent, target),
            Order::ChasePoint { target, velocity } => self.chase_point(agent, target, velocity),
            Order::Field(field) => self.follow_field(agent, field),
        }
    }
}
