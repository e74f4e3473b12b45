//! Finds the best few places to stand.
//!
//! Each candidate has the best score that it could still reach. The leader takes its next dearer
//! test and goes back in the queue, until it leads with none left to take. The answer is that of
//! testing everything, and most candidates never cost a ray or a search.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use glam::Vec3;

use super::candidates::generate;
use super::criterion::{Criterion, Effort};
use super::ground::{Ground, LocalGuide, Sheet};
use super::judge::{Judge, Verdict};
use crate::error::{Result, check_not_negative, check_point, check_positive, check_range, refuse};
use crate::geometry::Pose;
use crate::path::{PathOptions, PathStatus, Pathfinder};

const MOST_CRITERIA: usize = 64;
const MOST_RESULTS: u32 = 1024;

/// Where candidates come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Generator {
    /// A square grid.
    #[default]
    Grid,
    /// Rings, from the radius in to the inner radius.
    Ring,
    /// Spots along the walls of the navmesh.
    CoverSpots,
    /// Nowhere: there are only the query's own points.
    Points,
}

/// What a position query needs to know besides the navmesh.
pub trait Scenery<Map = usize> {
    /// Whether something of these layers blocks the sight between two points.
    fn is_occluded(&self, from: Vec3, to: Vec3, layers: u32) -> Result<bool>;

    /// The value of an influence map at a point.
    fn influence(&self, map: Map, position: Vec3) -> Result<f32>;
}

/// Generates candidates, filters and scores them, and keeps the best. Only open ground that can
/// be reached from the start is ever a candidate. `Map` is how influence maps are named.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PositionQuery<Map = usize> {
    /// Where the one who asks stands.
    pub start: Vec3,
    /// Where candidates come from. Grids and rings have one on each storey, and a point that
    /// misses the mesh moves by up to the spacing onto it.
    pub generator: Generator,
    /// The middle of the generator; at first the start.
    pub centre: Vec3,
    /// Metres that it reaches in plan view, and also up and down.
    pub radius: f32,
    /// Metres round the centre that it leaves out. Default 0.
    pub inner_radius: f32,
    /// Metres between its candidates; at first a twelfth of the radius. A query is refused if it
    /// would have more than 65,536.
    pub spacing: f32,
    /// More candidates, such as spots that a designer placed. Each is snapped to the mesh.
    pub points: Vec<Vec3>,
    /// Whether the start is a candidate too, so that one who is well placed stays. Default no.
    pub include_start: bool,
    /// At most 64, in any order: cheap ones are taken first.
    pub criteria: Vec<Criterion<Map>>,
    /// The layers of occluders that block its rays. Default all.
    pub occluder_layers: u32,
    /// The most positions to return, up to 1,024. Default 1.
    pub count: u32,
    /// Metres that each must be from every better one, as for a squad. Default 0.
    pub separation: f32,
}

/// How far a position query got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum RankingStatus {
    /// These are the best positions. There may be none.
    #[default]
    Complete,
    /// The expansion budget ran out. The positions passed every test, but there may be better.
    BudgetExhausted,
    /// No open ground lies near the start.
    StartOffMesh,
}

/// A candidate that passed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScoredPosition {
    /// On the mesh.
    pub position: Vec3,
    /// The sum over the criteria.
    pub score: f32,
}

/// A candidate that failed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rejection {
    /// On the mesh.
    pub position: Vec3,
    /// The index of the criterion that it failed first.
    pub criterion: usize,
}

/// The answer to a position query.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Ranking {
    /// How far it got.
    pub status: RankingStatus,
    /// Best first; of equals, the nearest to the start.
    pub best: Vec<ScoredPosition>,
    /// The candidates that failed before it had its answer. They tell why there is none.
    pub rejected: Vec<Rejection>,
    /// How many candidates there were.
    pub candidates: u32,
    /// Rays that it cast.
    pub rays: u32,
    /// Paths that it searched for.
    pub searches: u32,
    /// The work of all those searches, which share one [`PathOptions::expansion_budget`].
    pub expansions: u32,
}

impl Ranking {
    /// The best position, if there is one.
    pub fn position(&self) -> Option<Vec3> {
        self.best.first().map(|best| best.position)
    }

    /// The index of the criterion that rejected the most candidates; of equals, the first.
    pub fn strictest_criterion(&self) -> Option<usize> {
        let mut counts = [0_u32; MOST_CRITERIA];
        self.rejected.iter().for_each(|rejection| counts[rejection.criterion % MOST_CRITERIA] += 1);
        (0..MOST_CRITERIA)
            .rev()
            .filter(|&index| counts[index] > 0)
            .max_by_key(|&index| counts[index])
    }
}

/// A candidate in the queue.
struct Contender {
    /// What the tests so far gave.
    earned: f32,
    /// That, and the most that the others can give.
    hope: f32,
    next: Option<Effort>,
    /// Candidates are numbered from the start outwards.
    index: usize,
}

impl Ord for Contender {
    fn cmp(&self, other: &Self) -> Ordering {
        self.hope.total_cmp(&other.hope).then(other.index.cmp(&self.index))
    }
}

impl PartialOrd for Contender {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Contender {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Contender {}

impl<Map: Copy> PositionQuery<Map> {
    /// Candidates within `radius` of the start, and no criteria yet.
    pub fn new(start: Vec3, generator: Generator, radius: f32) -> Self {
        Self {
            start,
            generator,
            centre: start,
            radius,
            inner_radius: 0.0,
            spacing: if radius == 0.0 { 1.0 } else { radius / 12.0 },
            points: Vec::new(),
            include_start: false,
            criteria: Vec::new(),
            occluder_layers: u32::MAX,
            count: 1,
            separation: 0.0,
        }
    }

    /// Answers it on the navmesh of a surface at `pose`. The query, the scenery and the answer
    /// are all in world space.
    pub fn run(
        &self,
        pathfinder: &Pathfinder,
        pose: Pose,
        options: &PathOptions,
        scenery: &impl Scenery<Map>,
    ) -> Result<Ranking> {
        self.rank(pathfinder, pose, options, scenery, false)
    }

    /// [`Self::run`]. With `score_all`, the count and the separation are ignored.
    pub(crate) fn rank(
        &self,
        pathfinder: &Pathfinder,
        pose: Pose,
        options: &PathOptions,
        scenery: &impl Scenery<Map>,
        score_all: bool,
    ) -> Result<Ranking> {
        self.check()?;
        options.check()?;
        let pathfinder = &*pathfinder.for_clearance(options.clearance);
        let Some(start) = pathfinder.locate(pose.to_local(self.start), options) else {
            return Ok(Ranking { status: RankingStatus::StartOffMesh, ..Ranking::default() });
        };
        pathfinder.with_router(|router| {
            let guide = &mut LocalGuide { pathfinder, router, filter: &options.filter, start };
            let sheets = vec![Sheet { pathfinder, pose, exits: Vec::new(), entries: Vec::new() }];
            self.rank_on(Ground { sheets, start, guide }, options, scenery, score_all)
        })
    }

    /// As [`Self::rank`] on any ground, once the query and the options have been checked.
    pub(crate) fn rank_on(
        &self,
        mut ground: Ground,
        options: &PathOptions,
        scenery: &impl Scenery<Map>,
        score_all: bool,
    ) -> Result<Ranking> {
        let (count, separation) =
            if score_all { (usize::MAX, 0.0) } else { (self.count as usize, self.separation) };
        let candidates = generate(self, &mut ground, options)?;
        let poses: Vec<Pose> = ground.sheets.iter().map(|sheet| sheet.pose).collect();
        let mut judge = Judge::new(self, &mut ground, options, scenery)?;
        let mut ranking = Ranking { candidates: candidates.len() as u32, ..Ranking::default() };
        let next = Some(Effort::Arithmetic);
        let unknown = |index| Contender { earned: 0.0, hope: f32::INFINITY, next, index };
        let mut fresh = (0..candidates.len()).map(unknown);
        let mut queue = BinaryHeap::with_capacity(candidates.len());
        while ranking.best.len() < count
            && let Some(leader) = fresh.next().or_else(|| queue.pop())
        {
            let candidate = &candidates[leader.index];
            let position = poses[candidate.sheet].to_world(candidate.position);
            let crowds = |taken: &ScoredPosition| taken.position.distance(position) < separation;
            if separation > 0.0 && ranking.best.iter().any(crowds) {
                continue;
            }
            let Some(effort) = leader.next else {
                ranking.best.push(ScoredPosition { position, score: leader.earned });
                continue;
            };
            match judge.test(candidate, effort, leader.earned)? {
                Verdict::Passed { earned, hope, next } => {
                    queue.push(Contender { earned, hope, next, ..leader });
                }
                Verdict::Failed { criterion } => {
                    ranking.rejected.push(Rejection { position, criterion });
                }
                Verdict::NoPath(PathStatus::BudgetExhausted) => {
                    ranking.status = RankingStatus::BudgetExhausted;
                    // Only those that have had their search can still pass.
                    queue.retain(|contender| contender.next.is_none());
                }
                Verdict::NoPath(_) => {}
            }
        }
        let Judge { rays, searches, expansions, .. } = judge;
        Ok(Ranking { rays, searches, expansions, ..ranking })
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_point("start", self.start)?;
        check_point("centre", self.centre)?;
        check_not_negative("radius", self.radius)?;
        check_range("inner_radius", self.inner_radius, 0.0, self.radius)?;
        check_positive("spacing", self.spacing)?;
        check_not_negative("separation", self.separation)?;
        if self.count > MOST_RESULTS {
            refuse!(LimitExceeded, "count is {}; the limit is {MOST_RESULTS}", self.count);
        }
        let criteria = self.criteria.len();
        if criteria > MOST_CRITERIA {
            refuse!(LimitExceeded, "there are {criteria} criteria; the limit is {MOST_CRITERIA}");
        }
        for (index, criterion) in self.criteria.iter().enumerate() {
            if let Err(error) = criterion.check() {
                refuse!(InvalidArgument, "criteria[{index}]: {error}");
            }
        }
        let mut points = self.points.iter().enumerate();
        points.try_for_each(|(index, &point)| check_point(format_args!("points[{index}]"), point))
    }
}
