//! Paths
//!
//! A call writes a `wf_path` for each query, and the points of all its paths into one buffer. If
//! that is short, only `point_count` is written. A single path or a batch is then searched for
//! again, while a job keeps its result. For lengths and costs alone, pass null, 0 and null for the
//! points. `wf_query_path` and `wf_query_paths` neither wait for a step or a bake nor hold one up.

use safer_ffi::derive_ReprC;

use super::geometry::{wf_segment, wf_vec3};
use super::guard::{Outcome, guard};
use super::handles::{wf_job, wf_link, wf_world};
use super::memory::{Buffer, Out, twins};
use super::queries::{query_options, wf_query_settings};
use super::status::wf_status;
use crate::path::{Path, PathStatus};
use crate::world::LinkHandle;

/// In `wf_path_point.flags`: a link leads from this point to the next.
pub const WF_PATH_POINT_LINK: u32 = 1;

/// How far a path got, and why no further.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum wf_path_status {
    /// It ends at the goal.
    Complete = 0,
    /// No way leads to the goal. The path heads for the reachable point nearest to it.
    Unreachable = 1,
    /// The goal can be reached, but the budget ran out. The path ends at the most promising corner.
    BudgetExhausted = 2,
    /// No open ground lies near the start. There are no points.
    StartOffMesh = 3,
    /// No open ground lies near the goal. There are no points.
    GoalOffMesh = 4,
}
mirror!(wf_path_status, PathStatus: Complete, Unreachable, BudgetExhausted, StartOffMesh, GoalOffMesh);

/// The answer to a path query.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_path {
    pub status: wf_path_status,
    /// Where its points start in the buffer of points.
    pub first_point: u32,
    pub point_count: u32,
    /// The work that the search did, in the units of `wf_search.expansion_budget`.
    pub expansions: u32,
    /// Metres in plan view, links included.
    pub length: f32,
    /// Each metre times the cost of its area, plus the costs of links.
    pub cost: f32,
    pub reserved: [u32; 2],
}

/// The start of a path, a point where it turns in plan view, or its end. All are on the mesh.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_path_point {
    pub position: wf_vec3,
    /// WF_PATH_POINT_ bits.
    pub flags: u32,
    /// The link that starts here. Null if none does, or if a bake generated it.
    pub link: wf_link,
}

/// The caller's room for points, if it wants them.
struct Points(Option<Buffer<wf_path_point>>);

impl Points {
    unsafe fn new(points: *mut wf_path_point, capacity: u32, count: *mut u32) -> Outcome<Self> {
        let is_wanted = !(points.is_null() && capacity == 0 && count.is_null());
        is_wanted.then(|| Buffer::new("points", points, capacity, count)).transpose().map(Self)
    }

    fn require(&self, found: &[Path<LinkHandle>]) -> Outcome {
        let needed = found.iter().map(|path| path.points.len()).sum();
        self.0.as_ref().map_or(Ok(()), |points| points.require(needed))
    }

    fn write(&self, found: &[Path<LinkHandle>], paths: &Out<wf_path>) -> Outcome {
        self.require(found)?;
        let mut next = 0;
        paths.put_all(found.iter().map(|path| {
            let first = next;
            next += path.points.len();
            if let Some(points) = &self.0 {
                let mut crossings = path.links.iter().peekable();
                for (index, &position) in path.points.iter().enumerate() {
                    let crossing = crossings.next_if(|crossing| crossing.point == index);
                    let (flags, link) = crossing.map_or((0, wf_link::default()), |crossing| {
                        (WF_PATH_POINT_LINK, crossing.link.into())
                    });
                    points.items.set(
                        first + index,
                        wf_path_point { position: position.into(), flags, link },
                    );
                }
            }
            wf_path {
                status: path.status.into(),
                first_point: first as u32,
                point_count: path.points.len() as u32,
                expansions: path.expansions,
                length: path.length,
                cost: path.cost,
                reserved: [0; 2],
            }
        }))
    }
}

/// Finds the cheapest path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_query_path(
    world: wf_world,
    start: wf_vec3,
    goal: wf_vec3,
    settings: *const wf_query_settings,
    path: *mut wf_path,
    points: *mut wf_path_point,
    point_capacity: u32,
    point_count: *mut u32,
) -> wf_status {
    guard(|| {
        let (options, path) = (query_options(settings)?, Out::one("path", path)?);
        let points = Points::new(points, point_capacity, point_count)?;
        let found =
            world.query(|view| Ok(view.find_path(start.into(), goal.into(), &options)?))?;
        points.write(&[found], &path)
    })
}

/// Finds a path from the start to the end of each segment, in parallel.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_query_paths(
    world: wf_world,
    segments: *const wf_segment,
    count: u32,
    settings: *const wf_query_settings,
    paths: *mut wf_path,
    points: *mut wf_path_point,
    point_capacity: u32,
    point_count: *mut u32,
) -> wf_status {
    guard(|| {
        let (options, pairs) = (query_options(settings)?, twins("segments", segments, count)?);
        let paths = Out::many("paths", paths, count)?;
        let points = Points::new(points, point_capacity, point_count)?;
        points.write(&world.query(|view| Ok(view.find_paths(pairs, &options)?))?, &paths)
    })
}

/// As `wf_query_paths`, as a job on the world as it is now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_query_start_paths(
    world: wf_world,
    segments: *const wf_segment,
    count: u32,
    settings: *const wf_query_settings,
    job: *mut wf_job,
) -> wf_status {
    guard(|| {
        let (options, pairs) = (query_options(settings)?, twins("segments", segments, count)?);
        Out::one("job", job)?.put(world.change(|world| world.start_paths(pairs, &options))?)
    })
}

/// Reads the paths of a job that is done. They can be read until the job is released.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_job_get_paths(
    world: wf_world,
    job: wf_job,
    paths: *mut wf_path,
    path_capacity: u32,
    path_count: *mut u32,
    points: *mut wf_path_point,
    point_capacity: u32,
    point_count: *mut u32,
) -> wf_status {
    guard(|| {
        let paths = Buffer::new("paths", paths, path_capacity, path_count)?;
        let points = Points::new(points, point_capacity, point_count)?;
        world.read(|world| {
            let found = world.job_paths(job.into())?;
            paths.require(found.len()).and(points.require(found))?;
            points.write(found, &paths.items)
        })
    })
}
