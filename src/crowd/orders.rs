//! What the game can tell an agent.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::agent::{Agent, Arrival, Footing, Order, Progress};
use super::clearance::Pathfinders;
use super::engine_body::EngineBody;
use super::report::{EventKind, LinkProgress};
use super::{AgentId, AgentSettings, Crowd};
use crate::error::{Result, check_point, refuse, reserve};
use crate::navmesh::{Location, NavMesh};
use crate::workers::Workers;

/// Points that a route may have.
pub(crate) const MOST_ROUTE_POINTS: usize = 1 << 16;

impl Crowd {
    fn parts(&mut self, id: AgentId) -> Result<(&mut Agent, &NavMesh, &mut Vec<u32>)> {
        let agent = self.agents.get_mut(id.0)?;
        let pathfinders = Pathfinders { by_type: &self.pathfinders, wider: &self.wider };
        let mesh = pathfinders.of(&agent.settings).mesh();
        Ok((agent, mesh, &mut self.crossed))
    }

    /// A new order of the kind that the agent already has only moves its goal.
    fn give(&mut self, id: AgentId, order: Order, goal: Vec3) -> Result<()> {
        let (agent, mesh, crossed) = self.parts(id)?;
        let goes_on = match (&agent.order, &order) {
            (Order::ChasePoint { .. }, Order::ChasePoint { .. }) => true,
            (old, new) => old == new && !matches!(new, Order::Route { .. }),
        };
        agent.order = order;
        let is_there = agent.progress == Progress::Arrived
            && goal.distance(agent.position) <= agent.settings.arrival_radius;
        let closes_in =
            std::mem::take(&mut agent.search.must_close_in) && agent.progress == Progress::Arrived;
        if goes_on && ((goal == agent.goal && !closes_in) || is_there) {
            return Ok(());
        }
        agent.member = None;
        if !goes_on {
            (agent.progress, agent.arrival) = (Progress::Unplanned, Arrival::UnderWay);
            agent.search.partial_searches = 0;
        }
        agent.retarget(mesh, goal, crossed);
        agent.search.is_wanted |= !goes_on;
        Ok(())
    }

    /// Sends an agent to `goal`. It is cheap to call every step with a goal that moves.
    pub fn go_to(&mut self, agent: AgentId, goal: Vec3) -> Result<()> {
        check_point(format_args!("the goal of {agent}"), goal)?;
        self.give(agent, Order::GoTo, goal)
    }

    /// Sends an agent to the start of a link to another surface, where it reports its arrival.
    pub(crate) fn go_to_bridge(&mut self, agent: AgentId, start: Vec3) -> Result<()> {
        self.give(agent, Order::GoToBridge, start)
    }

    /// Sends an agent as near as it can get to a goal that is on another surface.
    pub(crate) fn go_towards(&mut self, agent: AgentId, goal: Vec3) -> Result<()> {
        self.give(agent, Order::GoTowards, goal)
    }

    /// Makes an agent chase a target that the game moves; call it again as the target does.
    /// A chaser sprints to stay faster than the target, and stops at its reach.
    pub fn chase_point(
        &mut self,
        agent: AgentId,
        target: Vec3,
        target_velocity: Vec3,
    ) -> Result<()> {
        check_point(format_args!("the target of {agent}"), target)?;
        check_point(format_args!("the target velocity of {agent}"), target_velocity)?;
        self.give(agent, Order::ChasePoint { velocity: target_velocity.xz() }, target)
    }

    /// Makes an agent chase another of this crowd, until it gets another order.
    pub fn chase_agent(&mut self, agent: AgentId, target: AgentId) -> Result<()> {
        if agent == target {
            refuse!(InvalidArgument, "{agent} cannot chase itself");
        }
        self.give(agent, Order::ChaseAgent(target.0), self.agents.get(target.0)?.position)
    }

    /// Sends an agent past each point in turn. It stops at the last, unless the route is `looped`.
    pub fn follow_route(&mut self, agent: AgentId, route: &[Vec3], looped: bool) -> Result<()> {
        if !(1..=MOST_ROUTE_POINTS).contains(&route.len()) {
            refuse!(
                InvalidArgument,
                "the route of {agent} has {} points; it needs 1 to {MOST_ROUTE_POINTS}",
                route.len()
            );
        }
        for (index, &point) in route.iter().enumerate() {
            check_point(format_args!("point {index} of the route of {agent}"), point)?;
        }
        let mut points = reserve("route points", route.len())?;
        points.extend_from_slice(route);
        self.give(agent, Order::Route { points, next: 0, looped }, route[0])
    }

    /// Drops an agent's order. It brakes and stays where it stops.
    pub fn cancel_order(&mut self, agent: AgentId) -> Result<()> {
        self.agents.get_mut(agent.0).map(Agent::cancel_order)
    }

    /// Drops an order that has lost its goal, and reports that.
    pub(crate) fn fail_order(&mut self, agent: AgentId) -> Result<()> {
        self.agents.get_mut(agent.0).map(Agent::lose_target)
    }

    /// Makes an agent brake and wait. It keeps its order, and takes new ones, until resumed.
    pub fn stop(&mut self, agent: AgentId) -> Result<()> {
        self.agents.get_mut(agent.0).map(|agent| agent.control.is_stopped = true)
    }

    /// Lets a stopped agent go on.
    pub fn resume(&mut self, agent: AgentId) -> Result<()> {
        self.agents.get_mut(agent.0).map(|agent| agent.control.is_stopped = false)
    }

    /// Makes an agent wish for `velocity`, up to its top speed, whatever its order is. It still
    /// avoids others, keeps to the mesh, takes links and reports its arrival. `None` ends that.
    pub fn drive(&mut self, id: AgentId, velocity: Option<Vec3>) -> Result<()> {
        check_point(format_args!("the velocity of {id}"), velocity.unwrap_or_default())?;
        self.agents.get_mut(id.0).map(|agent| agent.control.drive = velocity.map(Vec3::xz))
    }

    /// Makes an agent move at exactly `velocity` in the next step, as far as walls allow, and go on
    /// from that speed. It avoids nobody in that step.
    pub fn set_velocity(&mut self, id: AgentId, velocity: Vec3) -> Result<()> {
        check_point(format_args!("the velocity of {id}"), velocity)?;
        let agent = self.agents.get_mut(id.0)?;
        if agent.footing == Footing::Mesh {
            agent.halt();
            (agent.motion.velocity, agent.control.is_forced) = (velocity.xz(), true);
            // An idler keeps the spot where it comes to rest.
            if matches!(agent.arrival, Arrival::AtSpot(_) | Arrival::Strolling(_)) {
                agent.arrival = Arrival::Settling;
            }
        }
        Ok(())
    }

    /// Puts an agent at `position`, at rest. It keeps an order that is still open.
    pub fn warp(&mut self, id: AgentId, position: Vec3) -> Result<()> {
        check_point(format_args!("the position of {id}"), position)?;
        let (agent, mesh, _) = self.parts(id)?;
        agent.halt();
        agent.drop_finished_order();
        (agent.engine_body, agent.member) = (None, None);
        agent.place(mesh, position);
        Ok(())
    }

    /// Adds `velocity` to an agent, as a blow would. It fades at the agent's acceleration, and
    /// never takes it off the mesh.
    pub fn push(&mut self, id: AgentId, velocity: Vec3) -> Result<()> {
        check_point(format_args!("the push on {id}"), velocity)?;
        let agent = self.agents.get_mut(id.0)?;
        if agent.footing == Footing::Mesh {
            agent.control.shove =
                (agent.control.shove + velocity.xz()).clamp_length_max(crate::error::LARGEST_VALUE);
            let reach = agent.control.shove.length_squared()
                / (2.0 * agent.settings.locomotion.max_acceleration);
            agent.search.is_thrown |= reach > agent.settings.replan_distance;
        }
        Ok(())
    }

    /// Tells where the engine really put an agent. Unlike [`Crowd::warp`] it keeps the agent's
    /// velocity and path where it can. Too far from the mesh, the agent is off it.
    pub fn set_position(&mut self, id: AgentId, position: Vec3) -> Result<()> {
        check_point(format_args!("the position of {id}"), position)?;
        let (agent, mesh, _) = self.parts(id)?;
        agent.move_to(mesh, position);
        if agent.settings.external_body {
            let body = agent.engine_body.get_or_insert_with(|| Box::new(EngineBody::at(position)));
            body.told = Some(position);
        }
        Ok(())
    }

    /// The velocity at which an agent really moves. For an `external_body` it is measured from the
    /// positions that the game gives, and differs from that of its state when something stops it.
    pub fn real_velocity(&self, id: AgentId) -> Result<Vec3> {
        self.agents.get(id.0).map(|agent| agent.real_velocity().extend(0.0).xzy())
    }

    /// Turns an agent to face along `heading`.
    pub fn set_heading(&mut self, id: AgentId, heading: Vec3) -> Result<()> {
        let heading = Self::check_heading(id, heading)?;
        self.agents.get_mut(id.0).map(|agent| agent.motion.heading = heading)
    }

    pub(crate) fn check_heading(id: AgentId, heading: Vec3) -> Result<Vec2> {
        match heading.xz().try_normalize().filter(|_| heading.is_finite()) {
            Some(direction) => Ok(direction),
            None => refuse!(
                InvalidArgument,
                "the heading of {id} is {heading}; it must be finite and not vertical or zero"
            ),
        }
    }

    /// The link that an agent is on, if it is on one.
    pub fn link_progress(&self, id: AgentId) -> Result<Option<LinkProgress>> {
        let agent = self.agents.get(id.0)?;
        let Footing::Link { index, start, arc_height } = agent.footing else { return Ok(None) };
        let pathfinder = self.pathfinder_of(&agent.settings);
        Ok(Some(LinkProgress {
            link: index.map(|slot| pathfinder.link_in(slot)),
            start,
            end: self.mesh_of(agent).position(agent.location),
            arc_height: index
                .and_then(|slot| pathfinder.link(slot))
                .map_or(arc_height, |own| own.arc_height),
        }))
    }

    /// Adds an agent that comes from another surface: it is at `position`, on a link that ends
    /// at `landing`, a place of `mesh`.
    pub(crate) fn receive(
        &mut self,
        position: Vec3,
        heading: Vec3,
        (mesh, landing): (&NavMesh, Location),
        arc_height: f32,
        settings: AgentSettings,
    ) -> Result<AgentId> {
        let own = self.hold(settings.agent_type, settings.clearance(), &Workers::none()).mesh();
        let same = match std::ptr::eq(&**own, mesh) {
            true => Some(landing),
            false => own.same_place(mesh, landing, u32::MAX),
        };
        let Some(landing) = same else { return self.add_agent(mesh.position(landing), settings) };
        let mut agent = Agent::new(position, settings);
        (agent.location, agent.footing) =
            (landing, Footing::Link { index: None, start: position, arc_height });
        agent.motion.heading = heading.xz().normalize_or(agent.motion.heading);
        agent.plan.reset(landing);
        self.agents.insert(agent).map(AgentId)
    }

    /// Puts an agent that is on a link at its far end.
    pub fn finish_link(&mut self, id: AgentId) -> Result<()> {
        let (agent, mesh, crossed) = self.parts(id)?;
        if !matches!(agent.footing, Footing::Link { .. }) {
            refuse!(InvalidArgument, "{id} is not on a link");
        }
        agent.land(mesh, crossed);
        Ok(())
    }
}

impl Agent {
    pub(super) fn cancel_order(&mut self) {
        (self.order, self.arrival) = (Order::None, Arrival::UnderWay);
        self.settle(Progress::Arrived);
    }

    /// Once it is taken from its goal, the same goal is a new order.
    fn drop_finished_order(&mut self) {
        if self.progress == Progress::Arrived {
            self.order = Order::None;
        }
    }

    pub(super) fn lose_target(&mut self) {
        self.cancel_order();
        self.raise(EventKind::PathFailed);
    }

    fn move_to(&mut self, mesh: &NavMesh, position: Vec3) {
        let (mask, reach) = (self.settings.mask(), self.settings.footing_reach());
        match self.footing {
            Footing::Link { .. } if self.settings.manual_links => return self.position = position,
            // The crowd carries it over, and a body that lags or floats must not hold it back.
            Footing::Link { .. } => return,
            Footing::Returning if mesh.locate(position, reach, mask).is_none() => {
                return self.position = position;
            }
            Footing::Off | Footing::Returning => return self.place(mesh, position),
            Footing::Mesh => {}
        }
        // More than half a second's walk in one go is no step of its own.
        let stride = self.settings.replan_distance + 0.5 * self.settings.locomotion.max_speed;
        if position.xz().distance(self.position.xz()) > stride {
            self.search.is_thrown = true;
            self.drop_finished_order();
        }
        let from = self.location;
        let target = mesh.layout.lattice.snap(position);
        // A game may tell the same position more than once in a frame.
        let (slid, reached) = if target == from.point {
            (from, self.position)
        } else {
            let slid = mesh.slide(from, target, mask, |edge| self.plan.cross(mesh, edge));
            (slid, mesh.position(slid))
        };
        // A slide that ends elsewhere may have been stopped by a wall that the body is beyond.
        let miss = reached.distance(position);
        let is_nearest = || {
            mesh.locate(position, reach, mask).is_some_and(|nearest| {
                miss <= mesh.position(nearest).distance(position) + 0.5 * self.settings.radius
            })
        };
        if miss > reach || (slid.point != target && !is_nearest()) {
            return self.place(mesh, position);
        }
        (self.location, self.position, self.avoidance.is_deflected) = (slid, reached, true);
        if self.is_idle() && !self.control.is_stopped && !self.settings.external_body {
            self.plan.reset(slid);
        }
    }
}
