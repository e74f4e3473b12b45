//! A field on a navmesh, which works across storeys and links.

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};

use super::work::{MESH_RATE, Work};
use super::{FlowSample, FlowStatus, Goal};
use crate::error::{Result, check_point, refuse};
use crate::geometry::plan::offset_to_segment;
use crate::navmesh::{Location, NavMesh};
use crate::path::{Arrival, GoalMap, GoalSearch, Lookout, PathOptions, Pathfinder, Waypoint};
use crate::resumable::finish;
use crate::stored::stored;

/// Stretches of ground that are tried, nearest first, for a goal that is not on the mesh.
const MOST_DOORSTEPS: usize = 8;
/// Snap distances beyond the nearest ground at which other ground is too far off for that.
const THICKEST_WALL: f32 = 8.0;
/// Lattice steps within which a follower has come to a point.
const NEAR: f32 = 16.0;

/// The cheapest way to a goal from everywhere on a navmesh, as that was when the field was built.
/// Where all open ground costs the same, it is exactly the shortest. Clones share all of it.
#[derive(Clone)]
pub struct MeshField {
    pathfinder: Pathfinder,
    options: PathOptions,
    /// As it was given.
    goal: Arc<Goal>,
    map: Arc<GoalMap>,
    goals: Arc<[Vec3]>,
    is_complete: bool,
    expansions: u32,
}

impl MeshField {
    /// Builds the field of a goal. A footprint counts as its centre, and a lane is refused. A goal
    /// in a hole of the mesh moves to the nearest ground, and if that is a sealed courtyard or a
    /// roof, to the nearest ground outside as well.
    pub fn new(pathfinder: &Pathfinder, goal: &Goal, options: &PathOptions) -> Result<Self> {
        let work = &mut Work::unwatched(options.expansion_budget);
        finish(Self::build(pathfinder.clone(), goal, *options, work))
    }

    pub(crate) async fn build(
        pathfinder: Pathfinder,
        goal: &Goal,
        options: PathOptions,
        work: &mut Work<'_>,
    ) -> Result<Self> {
        options.check()?;
        goal.check_on_mesh()?;
        let (mesh, mask) = (&**pathfinder.mesh(), options.filter.mask());
        let (mut search, mut sight) =
            (GoalSearch::new(&pathfinder, &options.filter), Lookout::default());
        let (mut goals, mut displaced, mut bounds) = (Vec::new(), Vec::new(), None);
        for (index, &point) in goal.points.iter().enumerate() {
            let mut is_within_bounds = || {
                bounds.get_or_insert_with(|| mesh.bounds()).is_some_and(|bounds| {
                    point.clamp(bounds.min(), bounds.max()).distance(point) <= options.snap_distance
                })
            };
            let further = || is_within_bounds().then(|| mesh.locate(point, f32::INFINITY, mask))?;
            let Some(at) = pathfinder.locate(point, &options).or_else(further) else {
                refuse!(
                    OffMesh,
                    "goal {index} is at {point} in the surface's space, outside the open ground of the navmesh"
                );
            };
            search.add_goal(at, goal.costs.get(index).map_or(0.0, |cost| cost / mesh.step()));
            goals.push(mesh.position(at));
            if is_displaced(mesh, at, point) {
                displaced.push((
                    point,
                    mesh.position(at).distance(point) + THICKEST_WALL * options.snap_distance,
                ));
            }
        }

        work.expected = 8 * mesh.polygon_count();
        let (mut is_complete, mut doorsteps) = (true, 0);
        while is_complete {
            let mut allowance = work.left();
            if let Some(sufficed) = search.expand(&mut sight, &mut allowance) {
                is_complete = work.spend(work.left() - allowance) && sufficed;
                if work.is_due(MESH_RATE) {
                    work.pause(MESH_RATE).await?;
                }
                continue;
            }
            let is_left =
                |polygon: u32| mesh.is_open(polygon, mask) && !search.is_reached[polygon as usize];
            if displaced.is_empty()
                || doorsteps == MOST_DOORSTEPS
                || area(mesh, is_left) <= area(mesh, |polygon| search.is_reached[polygon as usize])
            {
                break;
            }
            let found: Vec<Location> = displaced
                .iter()
                .filter_map(|&(point, reach)| mesh.locate_where(point, reach, is_left))
                .collect();
            // The larger ground is found last, and is where followers are expected.
            goals.splice(0..0, found.iter().map(|&at| mesh.position(at)));
            found.into_iter().for_each(|at| search.add_goal(at, 0.0));
            doorsteps += 1;
        }
        work.pause(MESH_RATE).await?;
        let map = Arc::new(search.finish());
        Ok(Self {
            pathfinder: pathfinder.without_tables(),
            options,
            goal: Arc::new(goal.clone()),
            map,
            goals: goals.into(),
            is_complete,
            expansions: work.spent,
        })
    }

    /// This field on the next version of its ground, if a new build would give the same.
    pub(crate) fn carried_to(&self, pathfinder: &Pathfinder) -> Option<Self> {
        let mesh = pathfinder.mesh();
        // A goal in a hole also depends on ground that the field does not reach.
        let stays = |&point: &Vec3| {
            let [old, new] =
                [&self.pathfinder, pathfinder].map(|own| own.locate(point, &self.options));
            old == new && new.is_some_and(|at| !is_displaced(mesh, at, point))
        };
        let holds = self.is_complete
            && self.goal.points.iter().all(stays)
            && self.map.holds_for(&self.pathfinder, pathfinder, &self.options.filter);
        holds.then(|| Self { pathfinder: pathfinder.without_tables(), ..self.clone() })
    }

    /// The way on from a position in the surface's space.
    pub fn sample(&self, position: Vec3) -> Result<FlowSample> {
        check_point("the position", position).map(|()| self.guide(position))
    }

    pub(crate) fn guide(&self, position: Vec3) -> FlowSample {
        let mesh = self.pathfinder.mesh();
        let Some(at) = self.pathfinder.locate(position, &self.options) else {
            return FlowSample::waiting(FlowStatus::Outside, position);
        };
        let way = self.way_from(at);
        let (standing, reach) = (mesh.position(at), mesh.agent_radius().max(NEAR * mesh.step()));
        let cost = way.as_ref().map_or(f32::INFINITY, |way| way.0);
        if standing.xz().distance(position.xz()) > reach {
            return FlowSample::towards(FlowStatus::Escaping, position, standing, cost);
        }
        let Some((_, waypoints)) = way else {
            return FlowSample::unreached(self.is_complete, position);
        };
        let mut waypoints = waypoints.peekable();
        while let Some(waypoint) = waypoints.next() {
            let (target, distance) =
                (mesh.position(waypoint.at), at.point.distance(waypoint.at.point));
            let is_near = distance * mesh.step() <= reach;
            let (status, target) = match waypoints.peek() {
                None if is_near => (FlowStatus::AtGoal, target),
                Some(&Waypoint { at, arrival: Arrival::Link(_) }) if is_near => {
                    (FlowStatus::AtLink, mesh.position(at))
                }
                Some(_) if distance <= NEAR => continue,
                _ => (FlowStatus::Following, target),
            };
            return FlowSample::towards(status, position, target, cost);
        }
        FlowSample::unreached(self.is_complete, position)
    }

    /// The cost in metres from a location, and the waypoints after it.
    pub(crate) fn way_from(&self, at: Location) -> Option<(f32, impl Iterator<Item = Waypoint>)> {
        let mesh = self.pathfinder.mesh();
        let filter = &self.options.filter;
        let rate = |polygon: u32| filter.cost(mesh.polygon(polygon).area);
        let mut best =
            self.map.first_node(at, rate(at.polygon)).map(|(node, cost)| (cost, node, None));
        // Borders are crossed at fixed points. Right beside one, a step straight over it is
        // better than walking back to one of those.
        for (id, edge) in mesh.numbered_edges(at.polygon).filter(|(_, edge)| {
            mesh.is_open(edge.across, filter.mask()) && rate(edge.across) != rate(at.polygon)
        }) {
            let place = at.point.as_dvec2() + offset_to_segment(edge.start, edge.end, at.point);
            let [near, far] =
                [edge.polygon, edge.across].map(|polygon| mesh.settle(polygon, place));
            let Some((node, beyond)) = self.map.first_node(far, rate(edge.across)) else {
                continue;
            };
            let cost = beyond + rate(at.polygon) * at.point.distance(near.point);
            if best.is_none_or(|best| cost < best.0) {
                best = Some((
                    cost,
                    node,
                    Some([
                        Waypoint::walk(near),
                        Waypoint { at: far, arrival: Arrival::Border(id) },
                    ]),
                ));
            }
        }
        let (cost, node, crossing) = best?;
        Some((cost * mesh.step(), crossing.into_iter().flatten().chain(self.map.waypoints(node))))
    }

    /// The goal that the way from a position leads to.
    pub(crate) fn end_of_way(&self, position: Vec3) -> Option<Vec3> {
        let (_, waypoints) = self.way_from(self.pathfinder.locate(position, &self.options)?)?;
        Some(self.pathfinder.mesh().position(waypoints.last()?.at))
    }

    /// Whether building it again on this ground, for this goal, would change nothing.
    pub(crate) fn is_for(&self, pathfinder: &Pathfinder, goal: &Goal) -> bool {
        self.pathfinder.is_same(pathfinder) && *self.goal == *goal
    }

    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.is_for(&other.pathfinder, &other.goal)
    }

    pub(crate) fn has_goal(&self, goal: &Goal) -> bool {
        *self.goal == *goal
    }

    /// What it was built on and with.
    pub(crate) fn basis(&self) -> (&Pathfinder, &PathOptions) {
        (&self.pathfinder, &self.options)
    }

    /// Where followers stop. The one for the first goal comes first.
    pub fn goals(&self) -> impl Iterator<Item = Vec3> {
        self.goals.iter().copied()
    }

    /// False if the budget ran out.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// The work of its build, in the units of [`PathOptions::expansion_budget`].
    pub fn expansions(&self) -> u32 {
        self.expansions
    }
}

impl Goal {
    pub(crate) fn check_on_mesh(&self) -> Result<()> {
        if self.lane.is_some() {
            refuse!(
                InvalidArgument,
                "a lane needs a field on a cost grid, which can be sampled from the navmesh"
            );
        }
        Ok(())
    }
}

/// Whether a goal at `point` lies in a hole, and `at` is only the nearest ground.
fn is_displaced(mesh: &NavMesh, at: Location, point: Vec3) -> bool {
    mesh.position(at).xz().distance(point.xz()) > 2.0 * mesh.agent_radius() + NEAR * mesh.step()
}

fn area(mesh: &NavMesh, counts: impl Fn(u32) -> bool) -> f64 {
    mesh.polygon_ids().filter(|&id| counts(id)).map(|id| mesh.plan_area(id)).sum()
}

impl std::fmt::Debug for MeshField {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "MeshField({:?}, {} goals)", self.pathfinder.mesh(), self.goals.len())
    }
}

stored! {
    struct MeshField { 1 pathfinder, 2 goal, 3 options }
    derived { map, goals, is_complete, expansions }
    built by |pathfinder, goal: Arc<Goal>, options| {
        Self::new(&pathfinder, &goal, &options).map(|field| Self { goal, ..field })
    }
}
