//! Agents
//!
//! A `wf_agents_` call takes `count` agents, and an item of each other array for each. It acts on
//! all of them, or on none if any is refused.

use safer_ffi::derive_ReprC;

use super::agent_settings::{agent_settings, wf_agent_settings};
use super::geometry::wf_vec3;
use super::guard::{About, Outcome, fail, guard};
use super::handles::{wf_agent, wf_link, wf_surface, wf_world};
use super::memory::{Buffer, Out, SizedOut, growing_type, twins};
use super::status::wf_status;
use crate::crowd::AgentStatus;
use crate::world::{AgentHandle, World};
use crate::{Result, Vec3};

/// What an agent is doing, and so why it stands still if it does.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum wf_agent_status {
    /// It has no order.
    Idle = 0,
    /// Its first path is not found yet.
    WaitingForPath = 1,
    /// It is on its way.
    Moving = 2,
    /// It is at its goal, or as near as the others there allow.
    Arrived = 3,
    /// It was stopped, and keeps its order until it is resumed.
    Stopped = 4,
    /// Others have held it up for seconds, or close every way. It keeps trying.
    Blocked = 5,
    /// It has gone as far as it can towards a goal that it cannot reach. It tries again when the
    /// mesh or a link changes.
    NoPath = 6,
    /// It is not on the mesh. It takes up its order again when it is.
    OffMesh = 7,
    /// It is crossing a link, or waits for the game to carry it across.
    OnLink = 8,
    /// Its settings lock it in place.
    Locked = 9,
    /// It stands at a link to or from a lift or a ferry, and waits for that to dock.
    WaitingForLink = 10,
}
mirror!(wf_agent_status, AgentStatus: Idle, WaitingForPath, Moving, Arrived, Stopped, Blocked, NoPath, OffMesh, OnLink, Locked, WaitingForLink);

/// An agent as of the last step.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_agent_state {
    /// Its feet.
    pub position: wf_vec3,
    /// Metres per second, relative to its surface and level with it.
    pub velocity: wf_vec3,
    /// The way it faces, with unit length.
    pub heading: wf_vec3,
    pub status: wf_agent_status,
    /// The surface that it is on.
    pub surface: wf_surface,
    pub reserved: [u32; 4],
}

/// The link that an agent is on.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct wf_link_progress {
    /// Null if a bake generated it, or if it has been removed since.
    pub link: wf_link,
    /// Where the agent entered it.
    pub start: wf_vec3,
    /// Where it leaves it.
    pub end: wf_vec3,
    /// Flag: the agent is on a link. Without it all else is zero.
    pub on_link: u32,
    /// The link's `arc_height`, for a game that animates the jump.
    pub arc_height: f32,
}
growing_type!(wf_link_progress, 40);

/// Refuses the first bad handle by its index.
pub(super) fn check_agents(world: &World, agents: &[AgentHandle]) -> Outcome {
    agents.iter().enumerate().try_for_each(|(index, &agent)| {
        world.agent_surface(agent).map(drop).about(format_args!("agents[{index}]"))
    })
}

/// Gives each agent a vector.
pub(super) unsafe fn set_each(
    world: wf_world,
    agents: *const wf_agent,
    values: &[Vec3],
    set: impl FnOnce(&mut World, &[AgentHandle], &[Vec3]) -> Result<()>,
) -> Outcome {
    let agents = twins("agents", agents, values.len() as u32)?;
    world.write(|world| {
        check_agents(world, agents)?;
        Ok(set(world, agents, values)?)
    })
}

/// Visits each agent with its index, once all are known to exist.
unsafe fn get_each(
    world: wf_world,
    agents: *const wf_agent,
    count: u32,
    get: impl Fn(&World, usize, AgentHandle) -> Result<()>,
) -> Outcome {
    let agents = twins("agents", agents, count)?;
    world.read(|world| {
        check_agents(world, agents)?;
        Ok(agents.iter().enumerate().try_for_each(|(index, &agent)| get(world, index, agent))?)
    })
}

fn state(world: &World, agent: AgentHandle) -> Result<wf_agent_state> {
    let own = world.agent(agent)?;
    Ok(wf_agent_state {
        position: own.position.into(),
        velocity: own.velocity.into(),
        heading: own.heading.into(),
        status: own.status.into(),
        surface: world.agent_surface(agent)?.into(),
        reserved: [0; 4],
    })
}

/// Adds an idle agent to a surface that has a navmesh. With no ground near, it is off the mesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_agent_add(
    world: wf_world,
    surface: wf_surface,
    position: wf_vec3,
    settings: *const wf_agent_settings,
    agent: *mut wf_agent,
) -> wf_status {
    guard(|| {
        let (settings, agent) = (agent_settings(settings)?, Out::one("agent", agent)?);
        agent.put(world.change(|world| world.add_agent(surface.into(), position.into(), settings))?)
    })
}

/// Adds an agent at each position, all with the same settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_agents_add(
    world: wf_world,
    surface: wf_surface,
    positions: *const wf_vec3,
    count: u32,
    settings: *const wf_agent_settings,
    agents: *mut wf_agent,
) -> wf_status {
    guard(|| {
        let (settings, agents) = (agent_settings(settings)?, Out::many("agents", agents, count)?);
        let positions = twins("positions", positions, count)?;
        agents.put_all(world.change(|world| world.add_agents(surface.into(), positions, settings))?)
    })
}

/// Removes an agent. Those that chase it report that their path failed.
#[unsafe(no_mangle)]
pub extern "C" fn wf_agent_remove(world: wf_world, agent: wf_agent) -> wf_status {
    guard(|| world.change(|world| world.remove_agent(agent.into())))
}

/// Removes agents. None may be listed twice.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_agents_remove(
    world: wf_world,
    agents: *const wf_agent,
    count: u32,
) -> wf_status {
    guard(|| {
        let agents = twins("agents", agents, count)?;
        let mut sorted = crate::error::reserve("agents", agents.len())?;
        sorted.extend_from_slice(agents);
        sorted.sort_unstable();
        world.write(|world| {
            check_agents(world, agents)?;
            if let Some(pair) = sorted.windows(2).find(|pair| pair[0] == pair[1]) {
                fail!(InvalidArgument, "agents lists the handle {:#x} twice", pair[0].to_bits());
            }
            Ok(agents.iter().try_for_each(|&agent| world.remove_agent(agent))?)
        })
    })
}

/// Lists every agent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_world_get_agents(
    world: wf_world,
    agents: *mut wf_agent,
    capacity: u32,
    count: *mut u32,
) -> wf_status {
    guard(|| {
        let agents = Buffer::new("agents", agents, capacity, count)?;
        world.read(|world| {
            agents.require(world.agents().count())?;
            agents.items.put_all(world.agents())
        })
    })
}

/// Reads an agent's settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_agent_get_settings(
    world: wf_world,
    agent: wf_agent,
    settings: *mut wf_agent_settings,
    size: u32,
) -> wf_status {
    guard(|| {
        SizedOut::new("settings", settings, size)?
            .define(world.ask(|world| world.agent_settings(agent.into()))?)
    })
}

/// Changes an agent's settings. A new filter or agent type gives it a new path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_agent_set_settings(
    world: wf_world,
    agent: wf_agent,
    settings: *const wf_agent_settings,
) -> wf_status {
    guard(|| {
        let settings = agent_settings(settings)?;
        world.change(|world| world.set_agent_settings(agent.into(), settings))
    })
}

/// Reads where an agent is and what it is doing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_agent_get_state(
    world: wf_world,
    agent: wf_agent,
    state: *mut wf_agent_state,
) -> wf_status {
    guard(|| Out::one("state", state)?.put(world.ask(|world| self::state(world, agent.into()))?))
}

/// Reads the state of each agent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_agents_get_states(
    world: wf_world,
    agents: *const wf_agent,
    count: u32,
    states: *mut wf_agent_state,
) -> wf_status {
    guard(|| {
        let states = Out::many("states", states, count)?;
        get_each(world, agents, count, |world, index, agent| {
            state(world, agent).map(|state| states.set(index, state))
        })
    })
}

/// Reads parts of each agent's state into arrays of their own. Any of the three may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_agents_get_motion(
    world: wf_world,
    agents: *const wf_agent,
    count: u32,
    positions: *mut wf_vec3,
    velocities: *mut wf_vec3,
    headings: *mut wf_vec3,
) -> wf_status {
    guard(|| {
        let positions = Out::optional("positions", positions, count)?;
        let velocities = Out::optional("velocities", velocities, count)?;
        let headings = Out::optional("headings", headings, count)?;
        get_each(world, agents, count, |world, index, agent| {
            let state = world.agent(agent)?;
            positions.set(index, state.position);
            velocities.set(index, state.velocity);
            headings.set(index, state.heading);
            Ok(())
        })
    })
}

/// Reads the velocity at which each agent really moves, relative to its surface. For an
/// `external_body` it is measured from `wf_agents_set_positions`, and differs from that of its
/// state when something stops it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_agents_get_real_velocities(
    world: wf_world,
    agents: *const wf_agent,
    count: u32,
    velocities: *mut wf_vec3,
) -> wf_status {
    guard(|| {
        let velocities = Out::many("velocities", velocities, count)?;
        get_each(world, agents, count, |world, index, agent| {
            world.real_velocity(agent).map(|velocity| velocities.set(index, velocity))
        })
    })
}

/// Reads the metres that each agent still has to go. They are always finite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_agents_get_remaining_distances(
    world: wf_world,
    agents: *const wf_agent,
    count: u32,
    distances: *mut f32,
) -> wf_status {
    guard(|| {
        let distances = Out::many("distances", distances, count)?;
        get_each(world, agents, count, |world, index, agent| {
            world.remaining_distance(agent).map(|distance| distances.set(index, distance))
        })
    })
}

/// Tells where the engine really put each agent. Unlike a warp it keeps the agent's velocity and
/// path where it can. Too far from the mesh, the agent is off it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_agents_set_positions(
    world: wf_world,
    agents: *const wf_agent,
    count: u32,
    positions: *const wf_vec3,
) -> wf_status {
    guard(|| set_each(world, agents, twins("positions", positions, count)?, World::set_positions))
}

/// Turns each agent to face along its heading, which must not be zero or vertical.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_agents_set_headings(
    world: wf_world,
    agents: *const wf_agent,
    count: u32,
    headings: *const wf_vec3,
) -> wf_status {
    guard(|| set_each(world, agents, twins("headings", headings, count)?, World::set_headings))
}

/// Reads an agent's position and each point at which its path on this surface turns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_agent_get_path(
    world: wf_world,
    agent: wf_agent,
    points: *mut wf_vec3,
    capacity: u32,
    count: *mut u32,
) -> wf_status {
    guard(|| {
        let path = world.ask(|world| world.agent_path(agent.into()))?;
        Buffer::new("points", points, capacity, count)?.fill(path.into_iter())
    })
}

/// Reads the link that an agent is on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_agent_get_link_progress(
    world: wf_world,
    agent: wf_agent,
    progress: *mut wf_link_progress,
    size: u32,
) -> wf_status {
    guard(|| {
        let progress = SizedOut::new("progress", progress, size)?;
        let own = world.ask(|world| world.link_progress(agent.into()))?;
        progress.put(own.map_or_else(wf_link_progress::default, |own| wf_link_progress {
            link: own.link.unwrap_or_default().into(),
            start: own.start.into(),
            end: own.end.into(),
            on_link: 1,
            arc_height: own.arc_height,
        }))
    })
}

/// Puts an agent that is on a link at its far end.
#[unsafe(no_mangle)]
pub extern "C" fn wf_agent_finish_link(world: wf_world, agent: wf_agent) -> wf_status {
    guard(|| world.change(|world| world.finish_link(agent.into())))
}
