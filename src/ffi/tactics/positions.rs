//! Position queries
//!
//! Each generates candidates, filters and scores them, and returns the best few. Only ground that
//! can be reached is a candidate: on the surface at its start, and on those that links lead to
//! unless the settings name one. Cheap tests come first, and only leaders take the dear ones. All
//! searches of a query share the one expansion budget.

use safer_ffi::derive_ReprC;

use super::criteria::wf_criterion;
use crate::error::reserve;
use crate::ffi::geometry::wf_vec3;
use crate::ffi::guard::{Outcome, fail, guard};
use crate::ffi::handles::wf_world;
use crate::ffi::memory::{
    Out, definition, definition_type, definitions, size_field, twins, write_default,
};
use crate::ffi::navmeshes::WF_NONE;
use crate::ffi::queries::{query_options, wf_query_settings};
use crate::ffi::status::wf_status;
use crate::tactics::{Criterion, Generator, PositionQuery, Ranking, RankingStatus, ScoredPosition};
use crate::world::{GroundView, InfluenceHandle, QueryOptions};
use crate::{Result, Vec3};

pub(super) type Query = PositionQuery<InfluenceHandle>;

/// Where candidates come from. Grids and rings have one on each storey, and a point that misses
/// the mesh moves by up to the spacing onto it.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum wf_generator {
    /// A square grid.
    Grid = 0,
    /// Rings, from the radius in to the inner radius.
    Ring = 1,
    /// Spots along the walls of the navmesh.
    CoverSpots = 2,
    /// Nowhere: there are only the points that the call is given.
    Points = 3,
}
mirror!(wf_generator, Generator: Grid, Ring, CoverSpots, Points);

/// Who asks, and among which candidates. It is refused if it would have more than 65,536.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_position_query {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    /// Where the one who asks stands.
    pub start: wf_vec3,
    /// Default a grid.
    pub generator: wf_generator,
    /// The middle of the generator. With infinity in all three coordinates, the default: the start.
    pub centre: wf_vec3,
    /// Metres that it reaches in plan view, and also up and down. Default 10.
    pub radius: f32,
    /// Metres round the centre that it leaves out. Default 0.
    pub inner_radius: f32,
    /// Metres between its candidates. With 0, the default, a twelfth of the radius.
    pub spacing: f32,
    /// Flag: the start is a candidate too, so that one who is well placed stays. Default 0.
    pub include_start: u32,
    /// Metres that each position must be from every better one, as for a squad. Default 0.
    pub separation: f32,
    /// The layers of occluders that block its rays. Default all.
    pub occluder_layers: u32,
}
definition_type!(wf_position_query, 56, generator: wf_generator);

impl Default for wf_position_query {
    fn default() -> Self {
        Self {
            size: size_field::<Self>(),
            start: wf_vec3::default(),
            generator: Generator::default().into(),
            centre: Vec3::INFINITY.into(),
            radius: 10.0,
            inner_radius: 0.0,
            spacing: 0.0,
            include_start: 0,
            separation: 0.0,
            occluder_layers: u32::MAX,
        }
    }
}

impl From<wf_position_query> for Query {
    fn from(own: wf_position_query) -> Self {
        let usual = Self::new(own.start.into(), own.generator.into(), own.radius);
        let centre = Vec3::from(own.centre);
        Self {
            centre: if centre == Vec3::INFINITY { usual.centre } else { centre },
            inner_radius: own.inner_radius,
            spacing: if own.spacing == 0.0 { usual.spacing } else { own.spacing },
            include_start: own.include_start != 0,
            occluder_layers: own.occluder_layers,
            separation: own.separation,
            ..usual
        }
    }
}

/// How far a position query got.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum wf_ranking_status {
    /// These are the best positions. There may be none.
    Complete = 0,
    /// The expansion budget ran out. The positions passed every test, but there may be better.
    BudgetExhausted = 1,
    /// No open ground lies near the start.
    StartOffMesh = 2,
}
mirror!(wf_ranking_status, RankingStatus: Complete, BudgetExhausted, StartOffMesh);

/// A candidate that passed.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_scored_position {
    /// On the mesh.
    pub position: wf_vec3,
    /// The sum over the criteria.
    pub score: f32,
}

impl From<&ScoredPosition> for wf_scored_position {
    fn from(scored: &ScoredPosition) -> Self {
        Self { position: scored.position.into(), score: scored.score }
    }
}

/// How a position query went.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_ranking {
    pub status: wf_ranking_status,
    /// The positions that it wrote.
    pub position_count: u32,
    /// How many candidates there were.
    pub candidates: u32,
    /// How many failed before it had its answer.
    pub rejected: u32,
    /// The index of the criterion that most of those failed, or WF_NONE. A tactic's own criteria
    /// come after the caller's.
    pub strictest_criterion: u32,
    /// Rays that it cast.
    pub rays: u32,
    /// Paths that it searched for.
    pub searches: u32,
    /// The work of all those searches.
    pub expansions: u32,
    /// Zero.
    pub reserved: [u32; 4],
}

impl From<&Ranking> for wf_ranking {
    fn from(ranking: &Ranking) -> Self {
        let strictest = ranking.strictest_criterion();
        Self {
            status: ranking.status.into(),
            position_count: ranking.best.len() as u32,
            candidates: ranking.candidates,
            rejected: ranking.rejected.len() as u32,
            strictest_criterion: strictest.map_or(WF_NONE, |index| index as u32),
            rays: ranking.rays,
            searches: ranking.searches,
            expansions: ranking.expansions,
            reserved: [0; 4],
        }
    }
}

unsafe fn position_query(
    query: *const wf_position_query,
    (criteria, criterion_count): (*const wf_criterion, u32),
    (points, point_count): (*const wf_vec3, u32),
) -> Outcome<Query> {
    let own: wf_position_query = definition("query", query)?;
    let points = twins("points", points, point_count)?;
    let criteria = definitions("criteria", criteria, criterion_count, Criterion::from)?;
    let mut query = Query { points: reserve("points", points.len())?, criteria, ..own.into() };
    query.points.extend_from_slice(points);
    Ok(query)
}

/// Reads a batch's criteria, as many for each of `count` queries.
pub(super) unsafe fn criteria_for_each(
    criteria: *const wf_criterion,
    criterion_count: u32,
    count: u32,
) -> Outcome<impl Fn(usize) -> Vec<Criterion<InfluenceHandle>>> {
    if !criterion_count.is_multiple_of(count) {
        fail!(
            InvalidArgument,
            "criterion_count is {criterion_count}; it must be a multiple of count, {count}"
        );
    }
    let all = definitions("criteria", criteria, criterion_count, Criterion::from)?;
    let each = (criterion_count / count.max(1)) as usize;
    Ok(move |index: usize| all[index * each..][..each].to_vec())
}

pub(super) unsafe fn answer_each(
    world: wf_world,
    settings: *const wf_query_settings,
    (positions, rankings, count): (*mut wf_scored_position, *mut wf_ranking, u32),
    make_query: impl Fn(&GroundView, &QueryOptions, usize) -> Result<Query>,
) -> Outcome {
    let (options, positions) =
        (query_options(settings)?, Out::many("positions", positions, count)?);
    let rankings = Out::many("rankings", rankings, count)?;
    let found = world.query_scene(|view| {
        let mut queries = reserve("queries", count as usize)?;
        for index in 0..count as usize {
            queries.push(make_query(view.ground(), &options, index)?);
        }
        Ok(view.find_positions_for_each(&queries, &options)?)
    })?;
    let none = wf_scored_position { position: wf_vec3::default(), score: 0.0 };
    positions.put_all(found.iter().map(|ranking| ranking.best.first().map_or(none, Into::into)))?;
    rankings.put_all(&found)
}

pub(super) unsafe fn answer(
    world: wf_world,
    settings: *const wf_query_settings,
    (positions, count): (*mut wf_scored_position, u32),
    ranking: *mut wf_ranking,
    make_query: impl FnOnce(&GroundView, &QueryOptions) -> Result<Query>,
) -> Outcome {
    let (options, positions) =
        (query_options(settings)?, Out::many("positions", positions, count)?);
    let ranking = Out::one("ranking", ranking)?;
    let found = world.query_scene(|view| {
        Ok(view
            .find_positions(&Query { count, ..make_query(view.ground(), &options)? }, &options)?)
    })?;
    positions.put_all(&found.best)?;
    ranking.put(&found)
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_position_query(
    query: *mut wf_position_query,
    size: u32,
) -> wf_status {
    guard(|| write_default("query", query, size))
}

/// Finds up to `wanted` positions, at most 1,024: best first, and of equals the nearest to the
/// start. There may be 64 criteria, in any order. `points` are more candidates, such as spots that
/// a designer placed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_query_positions(
    world: wf_world,
    query: *const wf_position_query,
    criteria: *const wf_criterion,
    criterion_count: u32,
    points: *const wf_vec3,
    point_count: u32,
    settings: *const wf_query_settings,
    positions: *mut wf_scored_position,
    wanted: u32,
    ranking: *mut wf_ranking,
) -> wf_status {
    guard(|| {
        let query = position_query(query, (criteria, criterion_count), (points, point_count))?;
        answer(world, settings, (positions, wanted), ranking, |_, _| Ok(query))
    })
}

/// Finds the best position for each of `count` queries, in parallel. `criteria` has as many for
/// each query, those of the first query first. A position is zero if its ranking has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_query_position_batch(
    world: wf_world,
    queries: *const wf_position_query,
    count: u32,
    criteria: *const wf_criterion,
    criterion_count: u32,
    settings: *const wf_query_settings,
    positions: *mut wf_scored_position,
    rankings: *mut wf_ranking,
) -> wf_status {
    guard(|| {
        let queries = definitions("queries", queries, count, Query::from)?;
        let criteria = criteria_for_each(criteria, criterion_count, count)?;
        answer_each(world, settings, (positions, rankings, count), |_, _, index| {
            Ok(Query { criteria: criteria(index), ..queries[index].clone() })
        })
    })
}

/// Scores every candidate of a query now, which is slow, for `wf_world_draw` to show in place of
/// any earlier ones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_world_show_position_scores(
    world: wf_world,
    query: *const wf_position_query,
    criteria: *const wf_criterion,
    criterion_count: u32,
    points: *const wf_vec3,
    point_count: u32,
    settings: *const wf_query_settings,
) -> wf_status {
    guard(|| {
        let query = position_query(query, (criteria, criterion_count), (points, point_count))?;
        let options = query_options(settings)?;
        world.change(|world| world.show_scores(&query, &options))
    })
}

/// Stops showing scores.
#[unsafe(no_mangle)]
pub extern "C" fn wf_world_hide_scores(world: wf_world) -> wf_status {
    guard(|| {
        world.write(|world| {
            world.hide_scores();
            Ok(())
        })
    })
}
