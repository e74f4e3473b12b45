//! Actions
//!
//! A brain asks the game for its own actions, and if it has no agent, for its movements too. After
//! each step, read the events: start what is requested, stop what is cancelled, and call
//! wf_action_finish when an action ends.

use std::ffi::c_char;

use safer_ffi::derive_ReprC;

use super::brains::wf_brain;
use super::fixed_text;
use crate::decision::{Action, Verb};
use crate::ffi::geometry::wf_vec3;
use crate::ffi::guard::guard;
use crate::ffi::handles::wf_world;
use crate::ffi::memory::{Buffer, Out};
use crate::ffi::status::wf_status;
use crate::world::{ActionEventKind, ActionHandle, BrainHandle};

/// One run of an action. It lasts until its brain has taken its result, or until the step after
/// its cancellation.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct wf_action {
    pub id: u64,
}
convert!(wf_action: ActionHandle);

/// What kind of thing an action is. Fail those that you do not know: a later release may add some.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum wf_verb {
    /// One of the game's own, told apart by its name.
    Custom = 0,
    /// Go to within `number` metres of `point`. Patrols and investigations ask for this too.
    MoveTo = 1,
    /// Catch up to within `number` metres of `id`, or if that is zero, of `point`.
    Chase = 2,
    /// Get `number` metres away from `point`.
    Flee = 3,
    /// Go to a spot within `number` metres that is hidden from `point`.
    TakeCover = 4,
    /// Follow the flow field `id` to its goal.
    FollowField = 5,
    /// Stand and look about. The brain cancels it after `number` seconds.
    LookAround = 6,
    /// Run one of the game's own services, told apart by its name. It needs no wf_action_finish,
    /// is never cancelled, and lasts until the next step.
    Service = 7,
}
mirror!(wf_verb, Verb: Custom, MoveTo, Chase, Flee, TakeCover, FollowField, LookAround, Service);

/// What a brain wants done. Arguments that its leaf does not give are zero.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_action_info {
    pub action: wf_action,
    /// Who asks. In a cancellation it may have been removed.
    pub brain: wf_brain,
    pub id: u64,
    pub point: wf_vec3,
    /// How that point moves.
    pub velocity: wf_vec3,
    pub number: f32,
    /// Metres per second to move at; 0 for the body's own speed.
    pub speed: f32,
    pub verb: wf_verb,
    /// The index of the leaf. With the definition and the verb, it decides the name and the text.
    pub node: u32,
    /// As the definition has it, or for a built-in verb, such as "move_to".
    pub name: [c_char; 64],
    pub text: [c_char; 64],
    pub reserved: [u32; 4],
}

impl wf_action_info {
    fn new(handle: ActionHandle, brain: BrainHandle, action: Action) -> Self {
        let arguments = action.arguments;
        Self {
            action: handle.into(),
            brain: brain.into(),
            id: arguments.id,
            point: arguments.point.into(),
            velocity: arguments.velocity.into(),
            number: arguments.number,
            speed: arguments.speed,
            verb: action.verb.into(),
            node: action.node,
            name: fixed_text(action.name),
            text: fixed_text(action.text),
            reserved: [0; 4],
        }
    }
}

/// What a brain wants of the game. Skip kinds that you do not know.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum wf_action_event_kind {
    /// Start the action.
    Requested = 0,
    /// Stop the action: the brain has moved on.
    Cancelled = 1,
}
mirror!(wf_action_event_kind, ActionEventKind: Requested, Cancelled);

/// A request or a cancellation of the last step.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_action_event {
    pub kind: wf_action_event_kind,
    pub reserved: u32,
    pub info: wf_action_info,
}

/// Reads the requests and cancellations of the last step, in order: a branch that loses its turn
/// is cancelled before the one that takes over is requested.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_world_get_action_events(
    world: wf_world,
    events: *mut wf_action_event,
    capacity: u32,
    count: *mut u32,
) -> wf_status {
    guard(|| {
        let events = Buffer::new("events", events, capacity, count)?;
        world.read(|world| {
            events.fill(world.action_events().map(|event| wf_action_event {
                kind: event.kind.into(),
                reserved: 0,
                info: wf_action_info::new(event.handle, event.brain, event.action),
            }))
        })
    })
}

/// Reads an action, with its arguments as of its brain's last tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_action_get_info(
    world: wf_world,
    action: wf_action,
    info: *mut wf_action_info,
) -> wf_status {
    guard(|| {
        let handle = action.into();
        Out::one("info", info)?.put(world.ask(|world| {
            Ok(wf_action_info::new(handle, world.action_brain(handle)?, world.action(handle)?))
        })?)
    })
}

/// Ends an action, as a failure if `succeeded` is 0. Its brain goes on when it next thinks. It does
/// no harm to finish one whose cancellation the game has yet to handle.
#[unsafe(no_mangle)]
pub extern "C" fn wf_action_finish(
    world: wf_world,
    action: wf_action,
    succeeded: u32,
) -> wf_status {
    guard(|| world.change(|world| world.finish_action(action.into(), succeeded != 0)))
}
