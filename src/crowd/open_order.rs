//! An order as a value, which outlasts the agent that had it.

use glam::{Vec3, Vec3Swizzles};

use super::agent::{Order, Progress};
use super::{AgentId, Crowd, FieldId};
use crate::error::{Result, reserve};

/// What an agent has still to do. Another agent that is given it goes on from there.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum AgentOrder<Agent = AgentId, Field = FieldId> {
    /// It has no order, or has reached its goal or the end of its route.
    #[default]
    None,
    /// It walks to this goal.
    GoTo(Vec3),
    /// It follows a route.
    Route {
        /// From the one that it is heading for. Those that it has passed come last if it loops,
        /// and else are left out.
        points: Vec<Vec3>,
        /// Whether it goes on from the last point to the first.
        looped: bool,
    },
    /// It chases this agent.
    ChaseAgent(Agent),
    /// It chases something that the game moves.
    ChasePoint {
        /// Where that was last.
        target: Vec3,
        /// As given or measured, relative to the target's surface.
        velocity: Vec3,
    },
    /// It follows this field.
    Field(Field),
}

impl Crowd {
    /// What is left of an agent's order.
    pub fn agent_order(&self, id: AgentId) -> Result<AgentOrder> {
        let agent = self.agents.get(id.0)?;
        Ok(match &agent.order {
            Order::ChaseAgent(target) => AgentOrder::ChaseAgent(AgentId(*target)),
            Order::ChasePoint { velocity } => {
                AgentOrder::ChasePoint { target: agent.goal, velocity: velocity.extend(0.0).xzy() }
            }
            Order::Field(field) => AgentOrder::Field(FieldId(*field)),
            Order::None => AgentOrder::None,
            _ if agent.progress == Progress::Arrived => AgentOrder::None,
            Order::GoTo | Order::GoToBridge | Order::GoTowards => AgentOrder::GoTo(agent.goal),
            &Order::Route { points: ref all, next, looped } => {
                let (passed, ahead) = all.split_at(next);
                let mut points = reserve("route points", all.len())?;
                points.extend(ahead.iter().chain(passed.iter().filter(|_| looped)));
                AgentOrder::Route { points, looped }
            }
        })
    }
}
