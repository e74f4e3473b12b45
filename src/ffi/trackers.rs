//! Trackers

use safer_ffi::derive_ReprC;

use super::geometry::wf_vec3;
use super::guard::{fail, guard};
use super::memory::{Out, input_type, value};
use super::status::wf_status;
use crate::crowd::Tracker;
use crate::error::{check_not_negative, check_point};

/// Measures the velocity of something that the game moves, such as a blocker or the target of a
/// steering body. It is true even if that moves at another rate than the steps come. Start from all
/// zeros, which is at rest wherever it is first seen.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_tracker {
    /// Metres per second, as a mean over about a fifth of a second.
    pub velocity: wf_vec3,
    /// The library's own.
    pub memory: [u32; 10],
}
input_type!(wf_tracker);

/// Notes where it is after `time_step` more seconds; call it once a step. A move at over
/// `teleport_speed` metres per second leaves it at rest. It needs no world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_tracker_update(
    tracker: *mut wf_tracker,
    position: wf_vec3,
    time_step: f32,
    teleport_speed: f32,
) -> wf_status {
    guard(|| {
        let Some(mut own) = Tracker::from_words(value("tracker", tracker)?.memory) else {
            fail!(InvalidArgument, "tracker is neither all zeros nor as this call left it");
        };
        check_point("position", position.into())?;
        check_not_negative("time_step", time_step)?;
        check_not_negative("teleport_speed", teleport_speed)?;
        own.update(position.into(), time_step, teleport_speed);
        let updated = wf_tracker { velocity: own.velocity().into(), memory: own.to_words() };
        Out::one("tracker", tracker)?.put(updated)
    })
}
