//! Carries out the movement leaves by giving orders to an agent.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::findings::Findings;
use crate::crowd::{AgentState, AgentStatus};
use crate::decision::{Action, Arguments, Status, Verb};
use crate::error::Result;
use crate::flow::{FlowSample, FlowStatus};
use crate::hash::combine;
use crate::stored::stored;
use crate::world::{AgentHandle, FieldHandle, QueryOptions, World};

/// Metres beyond its arrival radius at which an agent may come to rest.
const AT_GOAL: f32 = 0.05;
/// Metres from a refuge that count as being in it.
const IN_REFUGE: f32 = 0.3;
/// Metres between two bodies that count as touching.
const TOUCH: f32 = 0.2;
/// Radians per second at which an agent looks around: once round in three seconds.
const LOOKING_RATE: f32 = std::f32::consts::TAU / 3.0;

/// A brain's hold on its agent.
#[derive(Clone, Default)]
pub(super) struct Legs {
    movement: Option<Movement>,
    pub(super) findings: Findings,
}

#[derive(Clone, Copy)]
struct Movement {
    /// The leaf that has the agent. Of two that run together, it is the later to start.
    node: u32,
    has_ordered: bool,
    verb: Verb,
    /// The goal that was last given; for a field, its id.
    aim: [u32; 3],
    /// The agent's own top speed, and the one that the leaf has put in its place, or zero.
    own_speed: f32,
    speed: f32,
}

fn words(point: Vec3) -> [u32; 3] {
    point.to_array().map(f32::to_bits)
}

impl Legs {
    #[inline]
    pub fn is_looking(&self) -> bool {
        self.movement.is_some_and(|own| own.verb == Verb::LookAround)
    }

    pub fn state_hash(&self) -> u64 {
        let moving = self
            .movement
            .iter()
            .flat_map(|own| [own.node, own.own_speed.to_bits(), own.speed.to_bits()]);
        combine(self.findings.state_hash(), moving)
    }
}

pub(super) struct Walker<'a> {
    pub world: &'a mut World,
    pub agent: AgentHandle,
    pub legs: &'a mut Legs,
}

impl Walker<'_> {
    pub(super) fn query_options(&self) -> Result<QueryOptions> {
        let settings = self.world.agent_settings(self.agent)?;
        let surface = Some(self.world.agent_surface(self.agent)?);
        Ok(QueryOptions { surface, ..QueryOptions::for_agent(&settings) })
    }

    /// Whether `point` is near, on its own storey, and not behind a wall.
    fn is_within(&self, state: &AgentState, point: Vec3, reach: f32) -> Result<bool> {
        if reach <= 0.0 || state.position.xz().distance(point.xz()) > reach {
            return Ok(false);
        }
        let settings = self.world.agent_settings(self.agent)?;
        if (state.position.y - point.y).abs() > settings.height.max(reach) {
            return Ok(false);
        }
        // The mesh ends a radius short of a wall, and the point may lie in that margin.
        let ray = self.world.raycast(state.position, point, &self.query_options()?)?;
        let is_open = ray
            .is_some_and(|ray| ray.position.xz().distance(point.xz()) <= settings.radius + TOUCH);
        Ok(is_open || state.status == AgentStatus::NoPath)
    }

    /// The arguments of a chase, with an agent's id turned into its place.
    fn quarry(&self, arguments: Arguments) -> Result<Arguments> {
        if arguments.id == 0 {
            return Ok(arguments);
        }
        let quarry = AgentHandle::from_bits(arguments.id);
        let (point, velocity) =
            (self.world.agent(quarry)?.position, self.world.real_velocity(quarry)?);
        let radii = self.world.agent_settings(quarry)?.radius
            + self.world.agent_settings(self.agent)?.radius;
        Ok(Arguments { point, velocity, number: arguments.number.max(radii + TOUCH), ..arguments })
    }

    fn sample_field(&self, id: u64, position: Vec3) -> Result<FlowSample> {
        let mut samples = [FlowSample::default()];
        self.world.sample_field(FieldHandle::from_bits(id), &[position], &mut samples)?;
        Ok(samples[0])
    }

    /// The result of a move that would end at once. Starting it would interrupt other branches.
    pub fn consider(&mut self, action: &Action) -> Result<Status> {
        let (state, arguments, node) =
            (self.world.agent(self.agent)?, action.arguments, action.node);
        let has_arrived = |legs: &mut Legs, goal: Vec3| {
            legs.findings.has_arrived(node, goal, state.position.distance(goal))
        };
        let is_done = match action.verb {
            Verb::MoveTo | Verb::Chase => {
                let Arguments { point, number, .. } = self.quarry(arguments)?;
                let arrival = self.world.agent_settings(self.agent)?.arrival_radius + AT_GOAL;
                let is_there = has_arrived(self.legs, point)
                    || self.is_within(&state, point, number.max(arrival))?;
                if !is_there && self.is_dead_end(node, state.position, point)? {
                    return Ok(Status::Failure);
                }
                is_there
            }
            Verb::Flee if state.position.distance(arguments.point) >= arguments.number => true,
            Verb::Flee | Verb::TakeCover => match self.refuge(action, state.position, false)? {
                Some(spot) if action.verb == Verb::TakeCover => {
                    has_arrived(self.legs, spot) || spot.distance(state.position) <= IN_REFUGE
                }
                Some(_) => false,
                None => return Ok(Status::Failure),
            },
            Verb::FollowField => match self.sample_field(arguments.id, state.position)? {
                FlowSample { status: FlowStatus::CutOff, .. } => return Ok(Status::Failure),
                FlowSample { cost, .. } => self.legs.findings.has_arrived(node, Vec3::ZERO, cost),
            },
            _ => false,
        };
        Ok(if is_done { Status::Success } else { Status::Running })
    }

    pub fn start(&mut self, action: &Action) {
        if let Some(other) = self.legs.movement {
            self.stop(other.node);
        }
        self.legs.movement = Some(Movement {
            node: action.node,
            has_ordered: false,
            verb: action.verb,
            aim: [0; 3],
            own_speed: 0.0,
            speed: 0.0,
        });
    }

    pub fn poll(&mut self, action: &Action) -> Result<Status> {
        let Some(mut movement) = self.legs.movement.filter(|own| own.node == action.node) else {
            return Ok(Status::Failure);
        };
        let status = self
            .impose_speed(&mut movement, action.arguments.speed)
            .and_then(|()| self.steer(&mut movement, action));
        self.legs.movement = Some(movement);
        if let Ok(Status::Success | Status::Failure) = status {
            self.note_ending(action, status == Ok(Status::Success))?;
        }
        status
    }

    fn note_ending(&mut self, action: &Action, succeeded: bool) -> Result<()> {
        let (AgentState { position, status, .. }, node) =
            (self.world.agent(self.agent)?, action.node);
        let has_arrived = succeeded && status == AgentStatus::Arrived;
        let goal = match action.verb {
            Verb::MoveTo | Verb::Chase if !succeeded => {
                let goal = self.quarry(action.arguments)?.point;
                self.legs.findings.note(node, goal, Some(position));
                None
            }
            _ if !has_arrived => None,
            Verb::MoveTo | Verb::Chase => Some(self.quarry(action.arguments)?.point),
            Verb::TakeCover => self.refuge(action, position, true)?,
            Verb::FollowField => {
                let left = self.sample_field(action.arguments.id, position)?.cost;
                self.legs.findings.note_arrival(node, Vec3::ZERO, left);
                None
            }
            _ => None,
        };
        goal.inspect(|&goal| self.legs.findings.note_arrival(node, goal, position.distance(goal)));
        Ok(())
    }

    fn steer(&mut self, movement: &mut Movement, action: &Action) -> Result<Status> {
        let (state, arguments) = (self.world.agent(self.agent)?, action.arguments);
        match action.verb {
            Verb::MoveTo if self.is_within(&state, arguments.point, arguments.number)? => {
                Ok(Status::Success)
            }
            Verb::MoveTo => self.go_to(movement, &state, arguments.point),
            Verb::Chase => self.chase(movement, &state, self.quarry(arguments)?),
            Verb::Flee if state.position.distance(arguments.point) >= arguments.number => {
                Ok(Status::Success)
            }
            Verb::Flee | Verb::TakeCover => {
                let is_fleeing = action.verb == Verb::Flee;
                let under_way = !(is_fleeing && state.status == AgentStatus::Arrived);
                let Some(spot) = self.refuge(action, state.position, under_way)? else {
                    return Ok(Status::Failure);
                };
                let status = self.go_to(movement, &state, spot)?;
                // One who flees goes on from refuge to refuge until it is far enough.
                Ok(if is_fleeing && status == Status::Success { Status::Running } else { status })
            }
            Verb::FollowField => {
                let (agent, aim) =
                    (self.agent, [arguments.id as u32, (arguments.id >> 32) as u32, 0]);
                self.order(movement, &state, aim, |world| {
                    world.follow_field(agent, FieldHandle::from_bits(arguments.id))
                })
            }
            _ => Ok(Status::Running),
        }
    }

    /// Gives an order unless the agent has it already, and says how it stands.
    fn order(
        &mut self,
        movement: &mut Movement,
        state: &AgentState,
        aim: [u32; 3],
        give: impl FnOnce(&mut World) -> Result<()>,
    ) -> Result<Status> {
        let mut status = state.status;
        if !movement.has_ordered || movement.aim != aim || status == AgentStatus::Idle {
            give(self.world)?;
            (movement.has_ordered, movement.aim) = (true, aim);
            status = self.world.agent(self.agent)?.status;
        }
        Ok(match status {
            AgentStatus::Arrived => Status::Success,
            AgentStatus::NoPath => Status::Failure,
            _ => Status::Running,
        })
    }

    fn go_to(&mut self, movement: &mut Movement, state: &AgentState, goal: Vec3) -> Result<Status> {
        let agent = self.agent;
        self.order(movement, state, words(goal), |world| world.go_to(agent, goal))
    }

    fn chase(
        &mut self,
        movement: &mut Movement,
        state: &AgentState,
        quarry: Arguments,
    ) -> Result<Status> {
        if self.is_within(state, quarry.point, quarry.number)? {
            return Ok(Status::Success);
        }
        let agent = self.agent;
        let give = |world: &mut World| world.chase_point(agent, quarry.point, quarry.velocity);
        self.order(movement, state, words(quarry.point + quarry.velocity), give)
    }

    /// Called in every step, so that the agent turns smoothly however seldom its brain thinks.
    pub fn look_around(&mut self, time_step: f32) -> Result<()> {
        let (sine, cosine) = libm::sincosf(time_step * LOOKING_RATE);
        self.world.change_agent(self.agent, |crowd, id, _| {
            let heading = Vec2::new(cosine, sine).rotate(crowd.agent(id)?.heading.xz());
            crowd.set_heading(id, Vec3::new(heading.x, 0.0, heading.y))
        })
    }

    /// With zero, it gives the agent its own speed back. A speed that the game has set meanwhile
    /// is the agent's own.
    fn impose_speed(&mut self, movement: &mut Movement, speed: f32) -> Result<()> {
        if speed == 0.0 && movement.speed == 0.0 {
            return Ok(());
        }
        self.world.change_agent(self.agent, |crowd, id, _| {
            let mut settings = crowd.agent_settings(id)?;
            let present = settings.locomotion.max_speed;
            if present != movement.speed {
                movement.own_speed = present;
            }
            settings.locomotion.max_speed = if speed > 0.0 { speed } else { movement.own_speed };
            if settings.locomotion.max_speed != present {
                crowd.set_agent_settings(id, settings)?;
            }
            movement.speed = speed;
            Ok(())
        })
    }

    /// An agent that has arrived keeps its spot. Any other brakes.
    pub fn stop(&mut self, node: u32) {
        let Some(mut movement) = self.legs.movement.take_if(|own| own.node == node) else { return };
        // These fail only if the agent is gone.
        let _ = self.impose_speed(&mut movement, 0.0);
        let has_arrived =
            self.world.agent(self.agent).is_ok_and(|own| own.status == AgentStatus::Arrived);
        // These would set out again if their goal moved.
        if matches!(movement.verb, Verb::Chase | Verb::FollowField) || !has_arrived {
            let _ = self.world.cancel_order(self.agent);
        }
    }
}

stored! { struct Legs { 1 movement, 2 findings } }
stored! {
    struct Movement { 1 node, 2 has_ordered, 3 verb, 5 aim, 6 own_speed, 7 speed }
}
