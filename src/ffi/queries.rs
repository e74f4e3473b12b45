//! Point and ray queries
//!
//! Each takes `count` questions and writes `count` answers. A point that is too far from the mesh
//! is an answer, not a failure. Distances along the mesh are in plan view. They run on the ground
//! as the last finished call left it, and neither wait for a step or a bake nor hold one up.

use safer_ffi::derive_ReprC;

use super::geometry::{wf_segment, wf_vec3};
use super::guard::{About, Outcome, guard};
use super::handles::{wf_surface, wf_world};
use super::memory::{
    Input, Out, definition, definition_type, size_field, twins, value, write_default,
};
use super::navmeshes::WF_NONE;
use super::sources::WF_AREA_COUNT;
use super::status::wf_status;
use crate::error::reserve;
use crate::navmesh::Filter;
use crate::path::PathOptions;
use crate::world::{GroundView, QueryOptions};
use crate::{Random, Result, Vec3};

/// In place of a budget: there is none.
pub const WF_NO_LIMIT: u32 = u32::MAX;

/// What ground a query or an agent may use, and how hard it searches.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_search {
    /// Bit n opens area type n. Default all.
    pub area_mask: u32,
    /// The cost of a metre in each area type, from 0.001 to 1,000,000. Default 1.
    pub area_costs: [f32; WF_AREA_COUNT],
    /// How far a point may be from the mesh, in metres. Default 4.
    pub snap_distance: f32,
    /// The most expansions that one search may make. An expansion is one corner visited or one
    /// polygon looked through. Default WF_NO_LIMIT.
    pub expansion_budget: u32,
}

impl From<PathOptions> for wf_search {
    fn from(PathOptions { filter, snap_distance, expansion_budget, .. }: PathOptions) -> Self {
        Self {
            area_mask: filter.mask(),
            area_costs: *filter.costs(),
            snap_distance,
            expansion_budget: expansion_budget.unwrap_or(WF_NO_LIMIT),
        }
    }
}

impl wf_search {
    pub(super) fn checked(&self, clearance: f32) -> Result<PathOptions> {
        let mut filter = Filter::ALL.with_mask(self.area_mask);
        for (area, cost) in (0..).zip(self.area_costs).filter(|&(_, cost)| cost != 1.0) {
            filter = filter.with_cost(area, cost)?;
        }
        Ok(PathOptions {
            filter,
            snap_distance: self.snap_distance,
            expansion_budget: Some(self.expansion_budget).filter(|&budget| budget != WF_NO_LIMIT),
            clearance,
        })
    }
}

/// Which ground a query uses.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_query_settings {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    /// Which navmesh of each surface. Default 0.
    pub agent_type: u32,
    /// Only this surface. With null, the default, a point belongs to whichever surface is nearest,
    /// and paths may cross the links between surfaces.
    pub surface: wf_surface,
    pub search: wf_search,
    /// Metres to keep from walls and ledges, if that is more than the navmesh was made for. It is
    /// rounded up by at most 5%. Default 0.
    pub clearance: f32,
}
definition_type!(wf_query_settings, 160);

impl Default for wf_query_settings {
    fn default() -> Self {
        let QueryOptions { surface, agent_type, path } = QueryOptions::default();
        Self {
            size: size_field::<Self>(),
            agent_type,
            surface: surface.unwrap_or_default().into(),
            search: path.into(),
            clearance: path.clearance,
        }
    }
}

pub(super) unsafe fn query_options(settings: *const wf_query_settings) -> Outcome<QueryOptions> {
    let own = definition("settings", settings)?;
    Ok(QueryOptions {
        surface: (own.surface.id != 0).then(|| own.surface.into()),
        agent_type: own.agent_type,
        path: own.search.checked(own.clearance).about("settings.search.area_costs")?,
    })
}

/// A point on the mesh, if there is one.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_point {
    pub position: wf_vec3,
    /// Flag. Without it the position is zero.
    pub found: u32,
}

impl From<Option<Vec3>> for wf_point {
    fn from(point: Option<Vec3>) -> Self {
        Self { position: point.unwrap_or_default().into(), found: point.is_some().into() }
    }
}

/// Where a ray or a search for a wall ended.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct wf_hit {
    /// On the mesh: at the wall, or else above or below the end of the ray.
    pub position: wf_vec3,
    /// The wall's level unit normal, which points into open ground. Zero without a wall.
    pub normal: wf_vec3,
    /// Metres from the start.
    pub distance: f32,
    /// Flag: there is an answer. Without it all else is zero.
    pub found: u32,
    /// Flag: the position is at a wall, or at closed ground.
    pub blocked: u32,
    pub reserved: [u32; 3],
}

/// All of a random generator. Any value is a seed, and gives the same points on every platform.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_random {
    pub state: u64,
}

impl Input for wf_random {}

/// Every answer is found before any is written, so that a refusal writes none.
unsafe fn answers<Question, Answer>(
    world: wf_world,
    name: &str,
    questions: impl ExactSizeIterator<Item = Question>,
    settings: *const wf_query_settings,
    mut ask: impl FnMut(&GroundView, Question, &QueryOptions) -> Result<Answer>,
) -> Outcome<Vec<Answer>> {
    let (options, mut all) = (query_options(settings)?, reserve("answers", questions.len())?);
    world.query(|view| {
        for (index, question) in questions.enumerate() {
            all.push(ask(view, question, &options).about(format_args!("{name}[{index}]"))?);
        }
        Ok(all)
    })
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_query_settings(
    settings: *mut wf_query_settings,
    size: u32,
) -> wf_status {
    guard(|| write_default("settings", settings, size))
}

/// The nearest open point to each position, and its surface. `surfaces` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_query_nearest_points(
    world: wf_world,
    positions: *const wf_vec3,
    count: u32,
    settings: *const wf_query_settings,
    points: *mut wf_point,
    surfaces: *mut wf_surface,
) -> wf_status {
    guard(|| {
        let points = Out::many("points", points, count)?;
        let surfaces = Out::optional("surfaces", surfaces, count)?;
        let positions = twins("positions", positions, count)?.iter().copied();
        let found = answers(world, "positions", positions, settings, GroundView::nearest_point)?;
        surfaces.put_all(found.iter().map(|found| found.unwrap_or_default().1))?;
        points.put_all(found.iter().map(|found| found.map(|(point, _)| point)))
    })
}

/// The ground straight above or below each position, along its surface's up axis.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_query_ground(
    world: wf_world,
    positions: *const wf_vec3,
    count: u32,
    settings: *const wf_query_settings,
    points: *mut wf_point,
) -> wf_status {
    guard(|| {
        let points = Out::many("points", points, count)?;
        let positions = twins("positions", positions, count)?.iter().copied();
        points.put_all(answers(world, "positions", positions, settings, GroundView::ground_at)?)
    })
}

/// The area type of the nearest open point to each position, or WF_NONE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_query_areas(
    world: wf_world,
    positions: *const wf_vec3,
    count: u32,
    settings: *const wf_query_settings,
    areas: *mut u32,
) -> wf_status {
    guard(|| {
        let areas = Out::many("areas", areas, count)?;
        let positions = twins("positions", positions, count)?.iter().copied();
        let found = answers(world, "positions", positions, settings, GroundView::area_at)?;
        areas.put_all(found.iter().map(|area| area.unwrap_or(WF_NONE)))
    })
}

/// The nearest place within `max_distance` of each position where open ground ends.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_query_nearest_walls(
    world: wf_world,
    positions: *const wf_vec3,
    count: u32,
    max_distance: f32,
    settings: *const wf_query_settings,
    hits: *mut wf_hit,
) -> wf_status {
    guard(|| {
        let hits = Out::many("hits", hits, count)?;
        let positions = twins("positions", positions, count)?.iter();
        hits.put_all(answers(world, "positions", positions, settings, |view, &at, options| {
            Ok(view.nearest_wall(at, max_distance, options)?.map_or_else(wf_hit::default, |wall| {
                wf_hit {
                    position: wall.position.into(),
                    normal: wall.normal.into(),
                    distance: wall.distance,
                    found: 1,
                    blocked: 1,
                    reserved: [0; 3],
                }
            }))
        })?)
    })
}

/// Walks straight along each segment, up and down with the ground, until a wall stops it. The
/// height of its end is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_query_raycasts(
    world: wf_world,
    segments: *const wf_segment,
    count: u32,
    settings: *const wf_query_settings,
    hits: *mut wf_hit,
) -> wf_status {
    guard(|| {
        let hits = Out::many("hits", hits, count)?;
        let segments = twins("segments", segments, count)?.iter();
        hits.put_all(answers(
            world,
            "segments",
            segments,
            settings,
            |view, &[from, to], options| {
                Ok(view.raycast(from, to, options)?.map_or_else(wf_hit::default, |ray| wf_hit {
                    position: ray.position.into(),
                    normal: ray.normal.into(),
                    distance: ray.distance,
                    found: 1,
                    blocked: ray.hit.into(),
                    reserved: [0; 3],
                }))
            },
        )?)
    })
}

/// Where a body ends up that moves along each segment, and slides along the walls that it meets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_query_move_along(
    world: wf_world,
    segments: *const wf_segment,
    count: u32,
    settings: *const wf_query_settings,
    points: *mut wf_point,
) -> wf_status {
    guard(|| {
        let points = Out::many("points", points, count)?;
        let segments = twins("segments", segments, count)?.iter();
        points.put_all(answers(
            world,
            "segments",
            segments,
            settings,
            |view, &[from, to], options| view.move_along(from, to, options),
        )?)
    })
}

/// A flag for each segment: whether a complete path joins its ends. It takes no search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_query_reachable(
    world: wf_world,
    segments: *const wf_segment,
    count: u32,
    settings: *const wf_query_settings,
    flags: *mut u32,
) -> wf_status {
    guard(|| {
        let flags = Out::many("flags", flags, count)?;
        let segments = twins("segments", segments, count)?.iter();
        flags.put_all(answers(
            world,
            "segments",
            segments,
            settings,
            |view, &[from, to], options| view.is_reachable(from, to, options),
        )?)
    })
}

unsafe fn scatter(
    world: wf_world,
    random: *mut wf_random,
    count: u32,
    settings: *const wf_query_settings,
    points: *mut wf_point,
    draw: impl FnOnce(&GroundView, &mut Random, &QueryOptions) -> Result<Vec<Vec3>>,
) -> Outcome {
    let points = Out::many("points", points, count)?;
    let mut generator = Random::new(value("random", random)?.state);
    let options = query_options(settings)?;
    // With no questions there is nothing to refuse, as in the other queries.
    let found = world.query(|view| match count {
        0 => Ok(Vec::new()),
        _ => Ok(draw(view, &mut generator, &options)?),
    })?;
    points.put_all((0..count as usize).map(|index| found.get(index).copied()))?;
    Out::one("random", random)?.put(wf_random { state: generator.state() })
}

/// Points of the open ground, uniform by area. It advances `random`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_query_random_points(
    world: wf_world,
    random: *mut wf_random,
    count: u32,
    settings: *const wf_query_settings,
    points: *mut wf_point,
) -> wf_status {
    guard(|| {
        scatter(world, random, count, settings, points, |view, random, options| {
            let mut found = reserve("points", count as usize)?;
            for _ in 0..count {
                found.extend(view.random_point(random, options)?);
            }
            Ok(found)
        })
    })
}

/// Points within `radius` of `centre` that can be reached from it. It advances `random`. That
/// ground is found once in a call, so ask for many points together.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_query_random_points_near(
    world: wf_world,
    centre: wf_vec3,
    radius: f32,
    random: *mut wf_random,
    count: u32,
    settings: *const wf_query_settings,
    points: *mut wf_point,
) -> wf_status {
    guard(|| {
        scatter(world, random, count, settings, points, |view, random, options| {
            view.random_points_near(centre.into(), radius, count as usize, random, options)
        })
    })
}
