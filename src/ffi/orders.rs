//! Orders
//!
//! An order replaces the one before. Its path is found in a later step.

use super::agents::set_each;
use super::geometry::wf_vec3;
use super::guard::guard;
use super::handles::{wf_agent, wf_world};
use super::memory::twins;
use super::status::wf_status;
use crate::world::World;

/// Sends an agent to `goal`, across links to other surfaces if need be. It is cheap to call every
/// step with a goal that moves.
#[unsafe(no_mangle)]
pub extern "C" fn wf_agent_go_to(world: wf_world, agent: wf_agent, goal: wf_vec3) -> wf_status {
    guard(|| world.change(|world| world.go_to(agent.into(), goal.into())))
}

/// Sends each agent to its goal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_agents_go_to(
    world: wf_world,
    agents: *const wf_agent,
    count: u32,
    goals: *const wf_vec3,
) -> wf_status {
    guard(|| set_each(world, agents, twins("goals", goals, count)?, World::set_goals))
}

/// Makes an agent chase a point of its surface; call it again as the target moves. A chaser does
/// not brake, and sprints to stay faster than the target.
#[unsafe(no_mangle)]
pub extern "C" fn wf_agent_chase_point(
    world: wf_world,
    agent: wf_agent,
    target: wf_vec3,
    target_velocity: wf_vec3,
) -> wf_status {
    guard(|| {
        world.change(|world| world.chase_point(agent.into(), target.into(), target_velocity.into()))
    })
}

/// Makes an agent chase another on the same surface, until it gets another order.
#[unsafe(no_mangle)]
pub extern "C" fn wf_agent_chase_agent(
    world: wf_world,
    agent: wf_agent,
    target: wf_agent,
) -> wf_status {
    guard(|| world.change(|world| world.chase_agent(agent.into(), target.into())))
}

/// Sends an agent past 1 to 65,536 points of its surface in turn. It stops at the last, unless the
/// flag `looped` is set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_agent_follow_route(
    world: wf_world,
    agent: wf_agent,
    points: *const wf_vec3,
    count: u32,
    looped: u32,
) -> wf_status {
    guard(|| {
        let route = twins("points", points, count)?;
        world.change(|world| world.follow_route(agent.into(), route, looped != 0))
    })
}

/// Drops an agent's order. It brakes and stays where it stops.
#[unsafe(no_mangle)]
pub extern "C" fn wf_agent_cancel_order(world: wf_world, agent: wf_agent) -> wf_status {
    guard(|| world.change(|world| world.cancel_order(agent.into())))
}

/// Makes an agent brake and wait. It keeps its order, and takes new ones, until resumed.
#[unsafe(no_mangle)]
pub extern "C" fn wf_agent_stop(world: wf_world, agent: wf_agent) -> wf_status {
    guard(|| world.change(|world| world.stop(agent.into())))
}

/// Lets a stopped agent go on.
#[unsafe(no_mangle)]
pub extern "C" fn wf_agent_resume(world: wf_world, agent: wf_agent) -> wf_status {
    guard(|| world.change(|world| world.resume(agent.into())))
}

/// Puts an agent at `position` on its surface, at rest. It keeps its order.
#[unsafe(no_mangle)]
pub extern "C" fn wf_agent_warp(world: wf_world, agent: wf_agent, position: wf_vec3) -> wf_status {
    guard(|| world.change(|world| world.warp(agent.into(), position.into())))
}

/// Adds `velocity` to an agent, as a blow would. It fades at the agent's acceleration, and never
/// takes it off the mesh.
#[unsafe(no_mangle)]
pub extern "C" fn wf_agent_push(world: wf_world, agent: wf_agent, velocity: wf_vec3) -> wf_status {
    guard(|| world.change(|world| world.push(agent.into(), velocity.into())))
}
