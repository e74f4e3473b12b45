//! Snapshots
//!
//! A snapshot is all that a world holds, but for its threads: see docs/snapshots.md. It belongs to
//! no world, outlasts the one that it was taken of, and may be used from any thread.

use safer_ffi::derive_ReprC;

use super::guard::{Guarded, guard};
use super::handles::wf_world;
use super::memory::{Buffer, Out, array};
use super::registry::Registry;
use super::status::wf_status;
use crate::Workers;
use crate::world::Snapshot;

/// A call that needs both locks takes the world's first.
static SNAPSHOTS: Registry<Guarded<Snapshot>> = Registry::new(13, "snapshot");

/// The state of a world at one moment, to go back to or to store.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct wf_snapshot {
    pub id: u64,
}

/// Takes a snapshot. It does not wait for jobs, and shares navmeshes and fields with the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_world_take_snapshot(
    world: wf_world,
    snapshot: *mut wf_snapshot,
) -> wf_status {
    guard(|| {
        let snapshot = Out::one("snapshot", snapshot)?;
        let id = SNAPSHOTS.create(world.read(|world| Ok(world.snapshot()))?);
        snapshot.put(wf_snapshot { id })
    })
}

/// Takes a snapshot in place of an earlier one and in its storage, which is faster.
#[unsafe(no_mangle)]
pub extern "C" fn wf_world_retake_snapshot(world: wf_world, snapshot: wf_snapshot) -> wf_status {
    guard(|| {
        world.read(|world| {
            SNAPSHOTS.write(snapshot.id, |snapshot| {
                world.snapshot_into(snapshot);
                Ok(())
            })
        })
    })
}

/// Replaces all that is in a world with what was in a snapshot, of that world or another. The
/// handles that were valid then are valid again, and no others. The world keeps its own threads.
#[unsafe(no_mangle)]
pub extern "C" fn wf_world_restore(world: wf_world, snapshot: wf_snapshot) -> wf_status {
    guard(|| {
        world.write(|world| {
            SNAPSHOTS.read(snapshot.id, |snapshot| {
                world.restore(snapshot);
                Ok(())
            })
        })
    })
}

/// Reads how many steps its world had taken.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_snapshot_get_tick(snapshot: wf_snapshot, tick: *mut u64) -> wf_status {
    guard(|| SNAPSHOTS.read(snapshot.id, |snapshot| Out::one("tick", tick)?.put(snapshot.tick())))
}

/// Writes bytes that any later release can read, on any platform. They hold the navmeshes too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_snapshot_to_bytes(
    snapshot: wf_snapshot,
    bytes: *mut u8,
    capacity: u32,
    count: *mut u32,
) -> wf_status {
    guard(|| {
        let buffer = Buffer::new("bytes", bytes, capacity, count)?;
        SNAPSHOTS.read(snapshot.id, |snapshot| buffer.fill(snapshot.to_bytes().into_iter()))
    })
}

/// Reads stored bytes, checking all of them. Search tables and fields are built again, with the
/// help of `worker_threads` threads, up to 256, that last for this call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_snapshot_from_bytes(
    bytes: *const u8,
    count: u32,
    worker_threads: u32,
    snapshot: *mut wf_snapshot,
) -> wf_status {
    guard(|| {
        let (bytes, snapshot) = (array("bytes", bytes, count)?, Out::one("snapshot", snapshot)?);
        let read = Snapshot::from_bytes(bytes, &Workers::new(worker_threads as usize)?)?;
        snapshot.put(wf_snapshot { id: SNAPSHOTS.create(read) })
    })
}

/// Frees a snapshot.
#[unsafe(no_mangle)]
pub extern "C" fn wf_snapshot_destroy(snapshot: wf_snapshot) -> wf_status {
    guard(|| SNAPSHOTS.destroy(snapshot.id))
}
