//! Events

use safer_ffi::derive_ReprC;

use super::guard::guard;
use super::handles::{wf_agent, wf_world};
use super::memory::Buffer;
use super::status::wf_status;
use crate::crowd::EventKind;

/// What happened to an agent. Skip kinds that you do not know: a later release may add some.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum wf_event_kind {
    /// It reached its goal, the end of its route, or the target that it chases.
    Arrived = 0,
    /// Its status became blocked.
    Blocked = 1,
    /// Its goal is off the mesh, cannot be reached, or was an agent that is gone.
    PathFailed = 2,
    /// It is at the start of a link.
    LinkReached = 3,
    /// It is at the end of a link.
    LinkCrossed = 4,
    /// It left the mesh.
    OffMesh = 5,
}
mirror!(wf_event_kind, EventKind: Arrived, Blocked, PathFailed, LinkReached, LinkCrossed, OffMesh);

/// An event of the last step.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_event {
    /// To whom it happened.
    pub agent: wf_agent,
    pub kind: wf_event_kind,
    pub reserved: [u32; 5],
}

/// Reads the events of the last step. They can be read any number of times until the next.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_world_get_events(
    world: wf_world,
    events: *mut wf_event,
    capacity: u32,
    count: *mut u32,
) -> wf_status {
    guard(|| {
        let events = Buffer::new("events", events, capacity, count)?;
        world.read(|world| {
            events.fill(world.events().iter().map(|event| wf_event {
                agent: event.agent.into(),
                kind: event.kind.into(),
                reserved: [0; 5],
            }))
        })
    })
}
