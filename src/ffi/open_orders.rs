//! Orders as values
//!
//! To keep an order while its agent is out of the world, read it before the agent or its surface is
//! removed, and give it to the agent that takes its place.

use safer_ffi::derive_ReprC;

use super::flow::wf_field;
use super::geometry::wf_vec3;
use super::guard::guard;
use super::handles::{wf_agent, wf_world};
use super::memory::{
    Buffer, SizedOut, definition, definition_type, size_field, twins, write_default,
};
use super::status::wf_status;
use crate::Vec3;
use crate::error::reserve;
use crate::world::Order;

/// What an order asks for.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum wf_order_kind {
    /// It has no order, or has reached its goal or the end of its route.
    None = 0,
    /// It walks to `goal`.
    GoTo = 1,
    /// It follows the points of `wf_agent_get_route`.
    Route = 2,
    /// It chases `target`.
    ChaseAgent = 3,
    /// It chases something that was last at `goal`.
    ChasePoint = 4,
    /// It follows `field`.
    Field = 5,
}

/// What an agent has still to do. What its kind does not use is zero.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_order {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    /// Default none.
    pub kind: wf_order_kind,
    /// The agent that it chases.
    pub target: wf_agent,
    /// The field that it follows.
    pub field: wf_field,
    /// Where it walks to, or the point that it chases. For a route, the next point.
    pub goal: wf_vec3,
    /// That of the point that it chases, relative to the surface under that.
    pub velocity: wf_vec3,
    /// Flag: its route goes on from the last point to the first.
    pub looped: u32,
    pub reserved: u32,
}
definition_type!(wf_order, 56, kind: wf_order_kind);

impl Default for wf_order {
    fn default() -> Self {
        Self {
            size: size_field::<Self>(),
            kind: wf_order_kind::None,
            target: wf_agent::default(),
            field: wf_field::default(),
            goal: Vec3::ZERO.into(),
            velocity: Vec3::ZERO.into(),
            looped: 0,
            reserved: 0,
        }
    }
}

impl From<Order> for wf_order {
    fn from(order: Order) -> Self {
        let of = |kind| Self { kind, ..Self::default() };
        match order {
            Order::None => of(wf_order_kind::None),
            Order::GoTo(goal) => Self { goal: goal.into(), ..of(wf_order_kind::GoTo) },
            Order::Route { points, looped } => {
                let goal = points.first().copied().unwrap_or_default().into();
                Self { goal, looped: looped.into(), ..of(wf_order_kind::Route) }
            }
            Order::ChaseAgent(target) => {
                Self { target: target.into(), ..of(wf_order_kind::ChaseAgent) }
            }
            Order::ChasePoint { target, velocity } => {
                let (goal, velocity) = (target.into(), velocity.into());
                Self { goal, velocity, ..of(wf_order_kind::ChasePoint) }
            }
            Order::Field(field) => Self { field: field.into(), ..of(wf_order_kind::Field) },
        }
    }
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_order(order: *mut wf_order, size: u32) -> wf_status {
    guard(|| write_default("order", order, size))
}

/// Reads what is left of an agent's order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_agent_get_order(
    world: wf_world,
    agent: wf_agent,
    order: *mut wf_order,
    size: u32,
) -> wf_status {
    guard(|| {
        SizedOut::new("order", order, size)?
            .define(world.ask(|world| world.agent_order(agent.into()))?)
    })
}

/// Reads an agent's route from the point that it is heading for. Those that it has passed come last
/// if it loops, and else are left out. With any other order there are none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_agent_get_route(
    world: wf_world,
    agent: wf_agent,
    points: *mut wf_vec3,
    capacity: u32,
    count: *mut u32,
) -> wf_status {
    guard(|| {
        let route = match world.ask(|world| world.agent_order(agent.into()))? {
            Order::Route { points, .. } => points,
            _ => Vec::new(),
        };
        Buffer::new("points", points, capacity, count)?.fill(route.into_iter())
    })
}

/// Gives an agent an order, as the call for that kind does. Only a route uses `points`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_agent_set_order(
    world: wf_world,
    agent: wf_agent,
    order: *const wf_order,
    points: *const wf_vec3,
    count: u32,
) -> wf_status {
    guard(|| {
        let (own, route) = (definition("order", order)?, twins("points", points, count)?);
        let order = match own.kind {
            wf_order_kind::None => Order::None,
            wf_order_kind::GoTo => Order::GoTo(own.goal.into()),
            wf_order_kind::Route => {
                let mut points = reserve("route points", route.len())?;
                points.extend_from_slice(route);
                Order::Route { points, looped: own.looped != 0 }
            }
            wf_order_kind::ChaseAgent => Order::ChaseAgent(own.target.into()),
            wf_order_kind::ChasePoint => {
                Order::ChasePoint { target: own.goal.into(), velocity: own.velocity.into() }
            }
            wf_order_kind::Field => Order::Field(own.field.into()),
        };
        world.change(|world| world.set_agent_order(agent.into(), &order))
    })
}
