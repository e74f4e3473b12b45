//! Jobs
//!
//! A job takes effect in a step, a poll or a wait. Its handle and result last until it is released.

use safer_ffi::derive_ReprC;

use super::guard::guard;
use super::handles::{wf_job, wf_world};
use super::memory::Out;
use super::status::wf_status;
use crate::world::JobStatus;

/// How a job stands.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum wf_job_status {
    /// It has not taken effect yet.
    Running = 0,
    /// It has taken effect.
    Done = 1,
    /// It was cancelled, and changed nothing.
    Cancelled = 2,
    /// It failed, and changed nothing. `wf_job_wait` gives the status and the message at once.
    Failed = 3,
}

/// Reads how a job stands, and the share of its work that is behind it, from 0 to 1. `progress`
/// may be null. Outside lockstep, a job that has finished takes effect now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_job_poll(
    world: wf_world,
    job: wf_job,
    status: *mut wf_job_status,
    progress: *mut f32,
) -> wf_status {
    guard(|| {
        let (status, progress) =
            (Out::one("status", status)?, Out::optional("progress", progress, 1)?);
        let (now, share) = match world.change(|world| world.poll_job(job.into()))? {
            JobStatus::Running(share) => (wf_job_status::Running, share),
            JobStatus::Done => (wf_job_status::Done, 1.0),
            JobStatus::Cancelled => (wf_job_status::Cancelled, 1.0),
            JobStatus::Failed(_) => (wf_job_status::Failed, 1.0),
        };
        progress.put(share)?;
        status.put(now)
    })
}

/// Waits for a job and lets it take effect. Its failure, if any, is this call's. Other threads can
/// use the world meanwhile.
#[unsafe(no_mangle)]
pub extern "C" fn wf_job_wait(world: wf_world, job: wf_job) -> wf_status {
    guard(|| {
        while let Some(signal) = world.change(|world| world.job_signal(job.into()))? {
            signal.wait();
        }
        world.change(|world| world.wait_for_job(job.into()))
    })
}

/// Makes sure that a job never takes effect, unless it already has. It does not wait.
#[unsafe(no_mangle)]
pub extern "C" fn wf_job_cancel(world: wf_world, job: wf_job) -> wf_status {
    guard(|| world.change(|world| world.cancel_job(job.into())))
}

/// Gives up a job's handle and frees its result. A running build still takes effect.
#[unsafe(no_mangle)]
pub extern "C" fn wf_job_release(world: wf_world, job: wf_job) -> wf_status {
    guard(|| world.change(|world| world.release_job(job.into())))
}
