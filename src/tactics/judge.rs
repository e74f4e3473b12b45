//! Takes the measures of one candidate at a time, in its surface's local space.

use glam::{Vec3, Vec3Swizzles};

use super::candidates::Candidate;
use super::criterion::{Criterion, Effort, Measure};
use super::ground::{Ground, Walk};
use super::query::{PositionQuery, Scenery};
use crate::error::{LARGEST_VALUE, Result, refuse};
use crate::geometry::Pose;

use crate::path::{PathOptions, PathStatus};

/// The points of a body, as shares of its height and of its radius. The top is seen most often.
const BODY_HEIGHTS: [f32; 3] = [1.0, 0.55, 0.15];
const BODY_SIDES: [f32; 3] = [0.0, -1.0, 1.0];
/// Widens a bound, so that rounding never takes a measure past it.
const ROUNDING: f32 = 1e-4;
/// Stands for a measure without a bound. Its product with any weight is finite.
const UNBOUNDED: f32 = 1e27;

pub(super) enum Verdict {
    Passed {
        earned: f32,
        hope: f32,
        next: Option<Effort>,
    },
    Failed {
        criterion: usize,
    },
    /// The search did not get there, for this reason.
    NoPath(PathStatus),
}

pub(super) struct Judge<'a, 'b, Map, S> {
    query: &'a PositionQuery<Map>,
    ground: &'a mut Ground<'b>,
    options: &'a PathOptions,
    scenery: &'a S,
    /// For each sheet: the start in its space, and the least that a metre of it costs.
    starts: Vec<Vec3>,
    least_rates: Vec<f32>,
    /// Metres from the start to the nearest link to another sheet.
    to_exit: f32,
    /// That of the candidate in hand.
    pose: Pose,
    /// The last path found.
    walk: Walk,
    pub rays: u32,
    pub searches: u32,
    pub expansions: u32,
}

impl<'a, 'b, Map: Copy, S: Scenery<Map>> Judge<'a, 'b, Map, S> {
    pub fn new(
        query: &'a PositionQuery<Map>,
        ground: &'a mut Ground<'b>,
        options: &'a PathOptions,
        scenery: &'a S,
    ) -> Result<Self> {
        let (pose, starts) = (ground.sheets[0].pose, ground.starts());
        for (index, criterion) in query.criteria.iter().enumerate() {
            if let Measure::Direction { heading, .. } = criterion.measure
                && (pose.rotation().conjugate() * heading).xz().try_normalize().is_none()
            {
                refuse!(
                    InvalidArgument,
                    "criteria[{index}]: heading is {heading}, which points nowhere in plan view"
                );
            }
        }
        let pathfinders = ground.sheets.iter().map(|sheet| sheet.pathfinder);
        Ok(Self {
            least_rates: pathfinders.map(|own| own.least_cost_per_metre(&options.filter)).collect(),
            to_exit: nearest_in_plan(&ground.sheets[0].exits, starts[0]),
            query,
            ground,
            options,
            scenery,
            starts,
            pose,
            walk: Walk::default(),
            rays: 0,
            searches: 0,
            expansions: 0,
        })
    }

    /// Takes the tests of one effort, and bounds those that are dearer.
    pub fn test(&mut self, candidate: &Candidate, effort: Effort, earned: f32) -> Result<Verdict> {
        self.pose = self.ground.sheets[candidate.sheet].pose;
        if effort == Effort::Search {
            let status = self.search(candidate);
            if status != PathStatus::Complete {
                return Ok(Verdict::NoPath(status));
            }
        }
        let (mut earned, mut to_come, mut next) = (earned, 0.0, None::<Effort>);
        for (index, criterion) in self.query.criteria.iter().enumerate() {
            let needs = criterion.measure.effort();
            if needs < effort {
                continue;
            }
            let range = self.range(criterion, candidate, needs == effort)?;
            let Some(score) = criterion.best_score(range) else {
                return Ok(Verdict::Failed { criterion: index });
            };
            if needs == effort {
                earned += score;
            } else {
                to_come += score;
                next = Some(next.map_or(needs, |next| next.min(needs)));
            }
        }
        Ok(Verdict::Passed { earned, hope: earned + to_come, next })
    }

    /// The least and the most that a measure can be. They are equal if it is taken `exactly`.
    fn range(
        &mut self,
        criterion: &Criterion<Map>,
        candidate: &Candidate,
        exactly: bool,
    ) -> Result<[f32; 2]> {
        let (position, pose) = (candidate.position, self.pose);

        let value = match criterion.measure {
            Measure::Distance { to } => position.distance(pose.to_local(to)),
            Measure::Direction { from, heading } => {
                let heading = (pose.rotation().conjugate() * heading).xz().normalize_or_zero();
                let offset = (position - pose.to_local(from)).xz();
                libm::atan2f(heading.perp_dot(offset).abs(), heading.dot(offset) + 0.0).to_degrees()
            }
            Measure::Influence { map } => {
                let value = self.scenery.influence(map, pose.to_world(position))?;
                if value.is_nan() { 0.0 } else { value.clamp(-LARGEST_VALUE, LARGEST_VALUE) }
            }
            Measure::Exposure { .. } | Measure::LineOfSight { .. } if !exactly => {
                return Ok([0.0, 1.0]);
            }
            Measure::Exposure { eye, height, radius, cover_distance } => {
                let body = (position, height, radius);
                self.exposure(pose.to_local(eye), body, cover_distance, criterion.max)?
            }
            Measure::LineOfSight { eye, height } => {
                let point = position + Vec3::Y * height;
                f32::from(u8::from(self.is_seen(pose.to_local(eye), point, f32::INFINITY)?))
            }
            Measure::PathCost if !exactly => {
                let rates = [0, candidate.sheet].map(|sheet| self.least_rates[sheet]);
                return Ok([self.least_walk(candidate, rates), UNBOUNDED]);
            }
            Measure::PathCost => self.walk.cost,
            Measure::PathLength if !exactly => {
                return Ok([self.least_walk(candidate, [1.0; 2]), UNBOUNDED]);
            }
            Measure::PathLength => self.walk.length,
            Measure::PathClearance { from } => {
                let from = pose.to_local(from);
                let ends = from.distance(position).min(from.distance(self.starts[candidate.sheet]));
                if !exactly {
                    return Ok([0.0, ends]);
                }
                let legs = self.walk.points.windows(2);
                legs.fold(ends, |least, leg| least.min(gap(from, leg[0], leg[1])))
            }
        };
        Ok([value; 2])
    }

    /// No path to a candidate takes less, at these rates for the start's sheet and for its own.
    fn least_walk(&self, candidate: &Candidate, [first_rate, rate]: [f32; 2]) -> f32 {
        let Candidate { sheet, position, .. } = *candidate;
        let from_entry = nearest_in_plan(&self.ground.sheets[sheet].entries, position);
        let by_links = self.to_exit * first_rate + from_entry * rate;
        let direct = nearest_in_plan(&self.starts[..usize::from(sheet == 0)], position) * rate;
        // Either may be NaN, where there is no such way and it costs nothing.
        (direct.min(by_links) * (1.0 - ROUNDING)).min(UNBOUNDED)
    }

    /// It stops counting once the share is above `most`.
    fn exposure(
        &mut self,
        eye: Vec3,
        (feet, height, radius): (Vec3, f32, f32),
        cover_distance: f32,
        most: f32,
    ) -> Result<f32> {
        let aside = (feet - eye).cross(Vec3::Y).normalize_or(Vec3::X) * radius;
        let sides = &BODY_SIDES[..if radius > 0.0 { BODY_SIDES.len() } else { 1 }];
        let share = |seen: u8| f32::from(seen) / (sides.len() * BODY_HEIGHTS.len()) as f32;
        let mut seen = 0;
        for rise in BODY_HEIGHTS {
            for &side in sides {
                let point = feet + Vec3::Y * (rise * height) + aside * side;
                seen += u8::from(self.is_seen(eye, point, cover_distance)?);
                if share(seen) > most {
                    return Ok(share(seen));
                }
            }
        }
        Ok(share(seen))
    }

    fn is_seen(&mut self, eye: Vec3, point: Vec3, cover_distance: f32) -> Result<bool> {
        self.rays += 1;
        let distance = eye.distance(point);
        let from = if distance > cover_distance {
            point.lerp(eye, cover_distance / distance)
        } else {
            eye
        };
        let [from, to] = [from, point].map(|end| self.pose.to_world(end));
        Ok(!self.scenery.is_occluded(from, to, self.query.occluder_layers)?)
    }

    /// Finds the path to a candidate, unless the budget runs out.
    fn search(&mut self, goal: &Candidate) -> PathStatus {
        let all = self.options.expansion_budget;
        let left = all.map_or(u32::MAX, |all| all.saturating_sub(self.expansions));
        if left == 0 {
            return PathStatus::BudgetExhausted;
        }
        let status = self.ground.guide.walk(goal.sheet, goal.at, left, &mut self.walk);
        self.searches += 1;
        self.expansions = self.expansions.saturating_add(self.walk.expansions);
        // A path that took the last of the budget may not be the shortest, and would score wrongly.
        if self.walk.expansions >= left { PathStatus::BudgetExhausted } else { status }
    }
}

/// Infinite if there are no `others`.
fn nearest_in_plan(others: &[Vec3], point: Vec3) -> f32 {
    others.iter().map(|other| other.xz().distance(point.xz())).fold(f32::INFINITY, f32::min)
}

/// Metres from a point to a segment.
fn gap(point: Vec3, start: Vec3, end: Vec3) -> f32 {
    let along = end - start;
    let share = (point - start).dot(along) / along.length_squared().max(f32::MIN_POSITIVE);
    point.distance(start + along * share.clamp(0.0, 1.0))
}
