//! Looking into a brain
//!
//! Nodes are named by their indices; see wf_brain_definition_get_nodes.

use std::ffi::c_char;

use safer_ffi::derive_ReprC;

use super::brains::wf_brain;
use crate::decision::Brain;
use crate::ffi::guard::{Outcome, guard};
use crate::ffi::handles::wf_world;
use crate::ffi::memory::{Buffer, Out};
use crate::ffi::navmeshes::WF_NONE;
use crate::ffi::status::wf_status;

/// How a node of a running brain stands.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_node_state {
    /// Flag: it is running.
    pub running: u32,
    /// For a running machine, the node that is its present state; otherwise WF_NONE.
    pub state: u32,
    /// Flag: it is a child of a utility.
    pub has_score: u32,
    /// Its score when that last ticked, without inertia.
    pub score: f32,
    pub reserved: [u32; 2],
}

fn inspect(world: wf_world, brain: wf_brain, read: impl FnOnce(&Brain) -> Outcome) -> Outcome {
    world.read(|world| read(world.brain(brain.into())?))
}

/// The innermost running node, or WF_NONE. Of a parallel's children it takes the first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brain_get_active_node(
    world: wf_world,
    brain: wf_brain,
    node: *mut u32,
) -> wf_status {
    guard(|| {
        let node = Out::one("node", node)?;
        inspect(world, brain, |brain| node.put(brain.active_node().unwrap_or(WF_NONE)))
    })
}

/// The names from the root to the active node, such as "guard > hunt > chase". The count includes
/// the final zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brain_get_active_path(
    world: wf_world,
    brain: wf_brain,
    text: *mut c_char,
    capacity: u32,
    count: *mut u32,
) -> wf_status {
    guard(|| {
        let text = Buffer::new("text", text, capacity, count)?;
        inspect(world, brain, |brain| text.fill_text(&brain.active_path()))
    })
}

/// The running nodes as an indented text, with their states, scores and plans. It is for people,
/// and its form may change. The count includes the final zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brain_describe(
    world: wf_world,
    brain: wf_brain,
    text: *mut c_char,
    capacity: u32,
    count: *mut u32,
) -> wf_status {
    guard(|| {
        let text = Buffer::new("text", text, capacity, count)?;
        inspect(world, brain, |brain| text.fill_text(&brain.describe()))
    })
}

/// How every node stands, in the order of their indices.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brain_get_node_states(
    world: wf_world,
    brain: wf_brain,
    states: *mut wf_node_state,
    capacity: u32,
    count: *mut u32,
) -> wf_status {
    guard(|| {
        let states = Buffer::new("states", states, capacity, count)?;
        inspect(world, brain, |brain| {
            states.fill((0..brain.definition().nodes().len() as u32).map(|node| wf_node_state {
                running: brain.is_running(node).into(),
                state: brain.state(node).unwrap_or(WF_NONE),
                has_score: brain.score(node).is_some().into(),
                score: brain.score(node).unwrap_or(0.0),
                reserved: [0; 2],
            }))
        })
    })
}

/// The nodes that a running "goap" or "htn" has left to run, from the present one on. There are
/// at most 64, and none for any other node.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brain_get_plan(
    world: wf_world,
    brain: wf_brain,
    planner: u32,
    steps: *mut u32,
    capacity: u32,
    count: *mut u32,
) -> wf_status {
    guard(|| {
        let steps = Buffer::new("steps", steps, capacity, count)?;
        inspect(world, brain, |brain| {
            steps.require(brain.plan(planner).count())?;
            steps.items.put_all(brain.plan(planner))
        })
    })
}

/// Starts or stops recording a brain's results and transitions for wf_brain_get_report. That changes
/// nothing that the brain does, and is no part of a snapshot.
#[unsafe(no_mangle)]
pub extern "C" fn wf_brain_watch(world: wf_world, brain: wf_brain, enabled: u32) -> wf_status {
    guard(|| world.change(|world| world.watch_brain(brain.into(), enabled != 0)))
}

/// All that a debugger shows of a brain, as JSON: see docs/brains.md. Of its timeline it has the
/// moments from the number `since` on. The count includes the final zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brain_get_report(
    world: wf_world,
    brain: wf_brain,
    since: u32,
    text: *mut c_char,
    capacity: u32,
    count: *mut u32,
) -> wf_status {
    guard(|| {
        Buffer::new("text", text, capacity, count)?
            .fill_text(&world.ask(|world| world.brain_report(brain.into(), since))?)
    })
}
