//! Orders
//!
//! An order replaces the one before. Its path is found in a later step.

use super::agents::set_each;
use super::geometry::wf_vec3;
use super::guard::guard;
use super::handles::{wf_agent, wf_world};
use super::memory::{Out, SizedOut, growing_type, twins};
use super::status::wf_status;
use crate::Vec3;
use crate::world::World;
use safer_ffi::derive_ReprC;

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

/// Makes an agent chase something that the game moves, across links to other surfaces if need be.
/// Call it again whenever that has moved, or in every step. The steps measure its velocity. A
/// chaser sprints to stay faster than the target, and stops at its reach.
#[unsafe(no_mangle)]
pub extern "C" fn wf_agent_chase_position(
    world: wf_world,
    agent: wf_agent,
    target: wf_vec3,
) -> wf_status {
    guard(|| world.change(|world| world.chase_position(agent.into(), target.into())))
}

/// As `wf_agent_chase_position`, for a game that knows the target's velocity relative to the surface
/// that it stands on.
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

/// Makes an agent chase another, across links to other surfaces if need be, until it gets another
/// order.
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

/// Makes an agent move at exactly `velocity` in the next step, as far as walls allow, and go on
/// from that speed. It avoids nobody in that step, and keeps its order.
#[unsafe(no_mangle)]
pub extern "C" fn wf_agent_set_velocity(
    world: wf_world,
    agent: wf_agent,
    velocity: wf_vec3,
) -> wf_status {
    guard(|| world.change(|world| world.set_velocity(agent.into(), velocity.into())))
}

/// Makes an agent wish for `velocity`, up to its top speed, whatever its order is. It still avoids
/// others, keeps to the mesh, takes links and reports its arrival.
#[unsafe(no_mangle)]
pub extern "C" fn wf_agent_drive(world: wf_world, agent: wf_agent, velocity: wf_vec3) -> wf_status {
    guard(|| world.change(|world| world.drive(agent.into(), Some(velocity.into()))))
}

/// Ends `wf_agent_drive`, so that the agent follows its order again.
#[unsafe(no_mangle)]
pub extern "C" fn wf_agent_stop_driving(world: wf_world, agent: wf_agent) -> wf_status {
    guard(|| world.change(|world| world.drive(agent.into(), None)))
}

/// Where an agent is heading.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_agent_plan {
    /// The goal of its order, or its own position if it has none.
    pub goal: wf_vec3,
    /// The point that it walks towards, or else its own position.
    pub next_corner: wf_vec3,
    /// The velocity that avoidance chose, before the limits on acceleration and turning.
    pub desired_velocity: wf_vec3,
    /// Flag: it waits for a path to this goal. It may still walk an earlier one.
    pub is_pending: u32,
    /// Flag: its path ends short of the goal.
    pub is_partial: u32,
}
growing_type!(wf_agent_plan, 44);

/// Reads where an agent is heading, and how far its search has got.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_agent_get_plan(
    world: wf_world,
    agent: wf_agent,
    plan: *mut wf_agent_plan,
    size: u32,
) -> wf_status {
    guard(|| {
        let plan = SizedOut::new("plan", plan, size)?;
        let own = world.ask(|world| world.agent_plan(agent.into()))?;
        plan.put(wf_agent_plan {
            goal: own.goal.into(),
            next_corner: own.next_corner.into(),
            desired_velocity: own.desired_velocity.into(),
            is_pending: own.is_pending.into(),
            is_partial: own.is_partial.into(),
        })
    })
}

/// Reads as many as fit, up to 64, of the next turns of an agent's path, as far as the start of the
/// next link; on a link, its far end. Unlike other buffers, a short one is no failure.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_agent_get_path_ahead(
    world: wf_world,
    agent: wf_agent,
    points: *mut wf_vec3,
    capacity: u32,
    count: *mut u32,
) -> wf_status {
    guard(|| {
        let (points, count) = (Out::many("points", points, capacity)?, Out::one("count", count)?);
        let mut ahead = [Vec3::ZERO; 64];
        let room = ahead.len().min(capacity as usize);
        let found = world.ask(|world| world.path_ahead(agent.into(), &mut ahead[..room]))?;
        points.put_all(ahead.into_iter().take(found))?;
        count.put(found as u32)
    })
}
