//! Keeps chasers after their quarries. A crowd runs down one that can be walked to on its own
//! surface; any other is the goal of a journey until it can.

use glam::Vec3;

use super::{AgentHandle, Order, SurfaceHandle, World};
use crate::crowd::{AgentOrder, Tracker};
use crate::error::{Result, check_point};
use crate::stored::stored;

/// Top speeds of the chaser beyond which a move of its quarry is a teleport.
const TELEPORT_SPEED: f32 = 20.0;

#[derive(Clone, Copy)]
pub(super) enum Quarry {
    Agent(AgentHandle),
    /// All in the space of the surface that it stands on, so that a passenger is at rest.
    Point {
        surface: SurfaceHandle,
        position: Vec3,
        velocity: Velocity,
    },
}

#[derive(Clone, Copy)]
pub(super) enum Velocity {
    Given(Vec3),
    Measured(Tracker),
}

impl Velocity {
    fn value(&self) -> Vec3 {
        match self {
            Self::Given(velocity) => *velocity,
            Self::Measured(tracker) => tracker.velocity(),
        }
    }
}

impl Quarry {
    /// No order if it is gone.
    pub fn as_order(self, world: &World) -> Order {
        let order = match self {
            Self::Agent(target) => world.agents.get(target).map(|_| Order::ChaseAgent(target)),
            Self::Point { surface, position, velocity } => {
                world.surfaces.get(surface).map(|own| Order::ChasePoint {
                    target: own.pose().to_world(position),
                    velocity: own.pose().rotation() * velocity.value(),
                })
            }
        };
        order.unwrap_or_default()
    }
}

impl World {
    /// Makes an agent chase another, over links to other surfaces if need be, until it gets another
    /// order. If that one is removed, the chaser reports that its path failed.
    pub fn chase_agent(&mut self, agent: AgentHandle, target: AgentHandle) -> Result<()> {
        self.begin_chase(agent, Quarry::Agent(target))
    }

    /// Makes an agent chase something that the game moves, over links to other surfaces if need be.
    /// Call it again whenever that has moved, or in every step. The steps measure its velocity
    /// relative to the surface that it stands on.
    pub fn chase_position(&mut self, agent: AgentHandle, target: Vec3) -> Result<()> {
        let (surface, position) = self.place_target(agent, target)?;
        let velocity = match self.agents.get(agent)?.quarry {
            Some(Quarry::Point {
                surface: last, velocity: known @ Velocity::Measured(_), ..
            }) if last == surface => known,
            _ => Velocity::Measured(Tracker::default()),
        };
        self.begin_chase(agent, Quarry::Point { surface, position, velocity })
    }

    /// As [`World::chase_position`], for a game that knows the target's velocity relative to the
    /// surface that it stands on.
    pub fn chase_point(
        &mut self,
        agent: AgentHandle,
        target: Vec3,
        target_velocity: Vec3,
    ) -> Result<()> {
        let (surface, position) = self.place_target(agent, target)?;
        let velocity = self.surfaces.get(surface)?.pose().rotation().conjugate() * target_velocity;
        self.read_agent(agent, |_, id, _| {
            check_point(format_args!("the target velocity of {id}"), velocity)
        })?;
        let velocity = Velocity::Given(velocity);
        self.begin_chase(agent, Quarry::Point { surface, position, velocity })
    }

    fn begin_chase(&mut self, agent: AgentHandle, quarry: Quarry) -> Result<()> {
        self.pursue(agent, quarry)?;
        if self.agents.get_mut(agent)?.quarry.replace(quarry).is_none() {
            self.chasers.push(agent);
        }
        Ok(())
    }

    /// The surface that a target stands on, and where it is in that one's space. Where surfaces
    /// overlap, or none is near, that is the chaser's own.
    fn place_target(&self, agent: AgentHandle, target: Vec3) -> Result<(SurfaceHandle, Vec3)> {
        self.check_agent_point("target", agent, target)?;
        let mut surface = self.agents.get(agent)?.surface;
        if self.surfaces.len() > 1 {
            let ground = self.surface_graph().ground(&self.query_for(agent)?)?;
            let gap = |place| ground.position(place).distance(target);
            let is_nearer = |&other: &_| {
                let own = ground.index_of(surface).and_then(|own| ground.locate_on(own, target));
                own.is_none_or(|own| gap(other) < gap(own))
            };
            let elsewhere = ground.locate(target).filter(|at| ground.handle(at.surface) != surface);
            surface = elsewhere.filter(is_nearer).map_or(surface, |at| ground.handle(at.surface));
        }
        Ok((surface, self.surfaces.get(surface)?.pose().to_local(target)))
    }

    /// Whether only a link to another surface could lead to a point of the agent's own.
    fn is_cut_off_from(&self, agent: AgentHandle, point: Vec3) -> Result<bool> {
        if self.landings.all().is_empty() {
            return Ok(false);
        }
        let ground = self.surface_graph().ground(&self.query_for(agent)?)?;
        let Some(start) = self.place_of(agent, &ground)? else { return Ok(false) };
        Ok(ground.locate_on(start.surface, point).is_some_and(|goal| !ground.walks(start, goal)))
    }

    /// Gives a chaser the order that suits where its quarry is now. It fails if that is gone.
    fn pursue(&mut self, agent: AgentHandle, quarry: Quarry) -> Result<()> {
        let own = self.agents.get(agent)?.surface;
        let (goal, chase): (_, AgentOrder) = match quarry {
            Quarry::Point { surface, position: target, velocity } => {
                let chase = AgentOrder::ChasePoint { target, velocity: velocity.value() };
                let goal = self.surfaces.get(surface)?.pose().to_world(target);
                (goal, if surface == own { chase } else { AgentOrder::None })
            }
            Quarry::Agent(target) if self.agents.get(target)?.surface == own => {
                (self.footing_of(target)?, AgentOrder::ChaseAgent(self.agents.get(target)?.id))
            }
            Quarry::Agent(target) => {
                // Two surfaces may share one floor.
                let (surface, position) = self.place_target(agent, self.footing_of(target)?)?;
                let turn = self.surfaces.get(surface)?.pose().rotation().conjugate();
                let velocity = Velocity::Given(turn * self.real_velocity(target)?);
                return self.pursue(agent, Quarry::Point { surface, position, velocity });
            }
        };
        match chase {
            AgentOrder::ChaseAgent(target) if !self.is_cut_off_from(agent, goal)? => {
                self.change_agent(agent, |crowd, id, _| crowd.chase_agent(id, target))?;
            }
            AgentOrder::ChasePoint { target, velocity }
                if !self.is_cut_off_from(agent, goal)? =>
            {
                self.change_agent(agent, |crowd, id, _| crowd.chase_point(id, target, velocity))?;
            }
            _ => return self.pursue_over_links(agent, goal),
        }
        self.agents.get_mut(agent).map(|record| record.journey = None)
    }

    fn pursue_over_links(&mut self, agent: AgentHandle, goal: Vec3) -> Result<()> {
        // Until its way is chosen it runs on, where its crowd would give up an agent that has left.
        self.change_agent(agent, |crowd, id, _| match crowd.agent_order(id)? {
            AgentOrder::ChaseAgent(_) => {
                crowd.chase_point(id, crowd.agent_plan(id)?.goal, Vec3::ZERO)
            }
            _ => Ok(()),
        })?;
        self.begin_journey(agent, goal)
    }

    /// Measures the quarries, and follows those that have changed surface or moved with one.
    pub(super) fn step_chases(&mut self, time_step: f32) -> Result<()> {
        let agents = &self.agents;
        self.chasers.retain(|&agent| agents.get(agent).is_ok_and(|own| own.quarry.is_some()));
        self.chasers.sort_unstable_by_key(|agent| agent.slot());
        self.chasers.dedup();
        for index in 0..self.chasers.len() {
            let agent = self.chasers[index];
            if self.step_chase(agent, time_step).is_err() {
                self.order(agent, |crowd, id, _| crowd.fail_order(id))?;
            }
        }
        Ok(())
    }

    /// It fails if the quarry is gone.
    fn step_chase(&mut self, agent: AgentHandle, time_step: f32) -> Result<()> {
        let record = self.agents.get(agent)?;
        let is_left_to_crowd = self.surfaces.len() == 1 && record.journey.is_none();
        let Some(mut quarry) = record.quarry else { return Ok(()) };
        match &mut quarry {
            Quarry::Point { position, velocity: Velocity::Measured(tracker), .. } => {
                let top_speed = self.agent_settings(agent)?.locomotion.max_speed;
                tracker.update(*position, time_step, TELEPORT_SPEED * top_speed);
                self.agents.get_mut(agent)?.quarry = Some(quarry);
            }
            Quarry::Agent(target) if is_left_to_crowd => return self.agents.get(*target).map(drop),
            Quarry::Point { .. } if is_left_to_crowd => return Ok(()),
            _ => {}
        }
        self.pursue(agent, quarry)
    }
}

stored! { enum Quarry { 0 Agent(1 target), 1 Point { 1 surface, 2 position, 3 velocity } } }
stored! { enum Velocity { 0 Given(1 velocity), 1 Measured(1 tracker) } }
