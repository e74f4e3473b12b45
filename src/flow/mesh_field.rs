//! A field on a navmesh, which works across storeys and links.

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};

use super::work::{MESH_RATE, Work};
use super::{FlowSample, FlowStatus, Goal};
use crate::error::{Result, check_point, refuse};
use crate::geometry::LocalBounds;
use crate::geometry::plan::offset_to_segment;
use crate::navmesh::{Location, NavMesh};
use crate::path::{
    Arrival, Changes, GoalMap, GoalSearch, MAX_ROUNDS, PathOptions, Pathfinder, Waypoint,
};
use crate::resumable::finish;
use crate::stored::stored;

/// For a goal that is not on the mesh: snap distances beyond the nearest ground, within which other
/// stretches of ground are tried.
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
        finish(Self::build(pathfinder, goal, *options, None, work))
    }

    /// The field of the same goal on another version of its navmesh and links. It equals a new one,
    /// and takes work only for the ground that has changed and the ways that change with it.
    pub fn repaired(&self, pathfinder: &Pathfinder) -> Result<Self> {
        let work = &mut Work::unwatched(self.options.expansion_budget);
        finish(Self::build(pathfinder, &self.goal, self.options, Some(self), work))
    }

    /// Repairs `earlier` if that is for the same goal, and most of its ground is still there.
    pub(crate) async fn build(
        pathfinder: &Pathfinder,
        goal: &Goal,
        options: PathOptions,
        earlier: Option<&Self>,
        work: &mut Work<'_>,
    ) -> Result<Self> {
        options.check()?;
        goal.check_on_mesh()?;
        let (pathfinder, filter) = (&*pathfinder.for_clearance(options.clearance), &options.filter);
        if let Some(earlier) = earlier.filter(|own| own.has_goal(goal) && own.options == options)
            && let Some(mut changes) = earlier.changes_in(pathfinder)
            && 2 * changes.polygon_count() <= earlier.pathfinder.mesh().polygon_count()
        {
            let search = earlier.resume(pathfinder, &mut changes, work).await?;
            let field = Self::search(search, pathfinder, goal, options, work).await?;
            if field.is_complete && field.map.size() <= work.budget {
                return Ok(field);
            }
            // A budget decides how far a field reaches, so a new build must have all of it.
            work.start_again();
        }
        let search = GoalSearch::new(pathfinder, filter, GoalMap::default());
        Self::search(search, pathfinder, goal, options, work).await
    }

    /// `None` if it cannot be repaired.
    fn changes_in(&self, pathfinder: &Pathfinder) -> Option<Changes> {
        self.is_complete.then(|| Changes::between(&self.pathfinder, pathfinder))?
    }

    /// Its search on the next version of its ground, with the nodes round the changes to be done.
    async fn resume<'a>(
        &'a self,
        pathfinder: &'a Pathfinder,
        changes: &mut Changes,
        work: &mut Work<'_>,
    ) -> Result<GoalSearch<'a>> {
        let filter = &self.options.filter;
        let mut search = GoalSearch::new(&self.pathfinder, filter, GoalMap::clone(&self.map));
        while let Some(expansions) = search.clear_next(changes) {
            work.spend_on_mesh(expansions).await?;
        }
        search.move_to(pathfinder, filter);
        while let Some(expansions) = search.join_next(changes) {
            work.spend_on_mesh(expansions).await?;
        }
        Ok(search)
    }

    async fn search(
        mut search: GoalSearch<'_>,
        pathfinder: &Pathfinder,
        goal: &Goal,
        options: PathOptions,
        work: &mut Work<'_>,
    ) -> Result<Self> {
        let (mesh, mask) = (&**pathfinder.mesh(), options.filter.mask());
        let (mut seeds, mut goals, mut displaced) = (Vec::new(), Vec::new(), Vec::new());
        for (index, &point) in goal.points.iter().enumerate() {
            let further = || {
                is_near_bounds(mesh, point, options.snap_distance)
                    .then(|| mesh.locate(point, f32::INFINITY, mask))?
            };
            let Some(at) = pathfinder.locate(point, &options).or_else(further) else {
                refuse!(
                    OffMesh,
                    "goal {index} is at {point} in the surface's space, outside the open ground of the navmesh"
                );
            };
            seeds.push((at, goal.costs.get(index).map_or(0.0, |cost| cost / mesh.step())));
            goals.push(mesh.position(at));
            if is_displaced(mesh, at, point) {
                displaced.push((
                    point,
                    mesh.position(at).distance(point) + THICKEST_WALL * options.snap_distance,
                ));
            }
        }

        work.expected = 8 * mesh.polygon_count();
        let mut is_complete = true;
        // Each further round is for a stretch of ground near the goals that are not on the mesh.
        for round in 0..MAX_ROUNDS {
            search.set_goals(round, std::mem::take(&mut seeds));
            while is_complete {
                let mut allowance = work.left();
                let Some(sufficed) = search.expand(round, &mut allowance) else { break };
                is_complete = sufficed;
                work.spend_on_mesh(work.left() - allowance).await?;
            }
            let (map, step) = (search.map(), mesh.layout.lattice.step);
            if is_complete
                && !displaced.is_empty()
                && round + 1 < MAX_ROUNDS
                && 2.0 * map.reached_area(round) * step * step < mesh.open_area(&options.filter)
            {
                let is_left = |id: u32| mesh.is_open(id, mask) && !map.reaches(id, round);
                let near = |&(point, reach): &(Vec3, f32)| mesh.locate_where(point, reach, is_left);
                seeds.extend(displaced.iter().filter_map(near).map(|at| (at, 0.0)));
                // The larger ground is found last, and is where followers are expected.
                goals.splice(0..0, seeds.iter().map(|&(at, _)| mesh.position(at)));
            }
            if seeds.is_empty() {
                displaced.clear();
            }
        }
        work.pause(MESH_RATE).await?;
        Ok(Self {
            pathfinder: pathfinder.without_tables(),
            options,
            goal: Arc::new(goal.clone()),
            map: Arc::new(search.finish()),
            goals: goals.into(),
            is_complete,
            expansions: work.spent,
        })
    }

    /// This field on the next version of its ground, if no way of it changes.
    pub(crate) fn carried_to(&self, pathfinder: &Pathfinder) -> Option<Self> {
        let mesh = pathfinder.mesh();
        // A goal in a hole also depends on ground that the field does not reach.
        let stays = |&point: &Vec3| {
            let [old, new] =
                [&self.pathfinder, pathfinder].map(|own| own.locate(point, &self.options));
            old == new && new.is_some_and(|at| !is_displaced(mesh, at, point))
        };
        let mut changes = self.changes_in(pathfinder)?;
        let is_apart = changes.are_apart_from(&self.map, pathfinder, &self.options.filter);
        (is_apart && self.goal.points.iter().all(stays)).then_some(())?;
        let search = finish(self.resume(pathfinder, &mut changes, &mut Work::unwatched(None)));
        let map = Arc::new(search.ok()?.finish());
        Some(Self { pathfinder: pathfinder.without_tables(), map, ..self.clone() })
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

    /// The work of its build or repair, in the units of [`PathOptions::expansion_budget`].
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

/// Whether a point is within `reach` of the box round a mesh. One vertex of each tile mostly tells.
fn is_near_bounds(mesh: &NavMesh, point: Vec3, reach: f32) -> bool {
    let is_near = |own: LocalBounds| point.clamp(own.min(), own.max()).distance(point) <= reach;
    let firsts = mesh.mesh_tiles().filter_map(|tile| mesh.polygon_ids_of(tile).next());
    let vertices = firsts.map(|polygon| mesh.position(mesh.edges_of(polygon)[0].start_location()));
    mesh.polygon_count() > 0
        && (is_near(LocalBounds::around(vertices)) || mesh.bounds().is_some_and(is_near))
}

impl std::fmt::Debug for MeshField {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "MeshField({:?}, {} goals)", self.pathfinder.mesh(), self.goals.len())
    }
}

stored! {
    struct MeshField { 1 pathfinder, 2 goal, 3 options, 4 expansions = u32::MAX }
    derived { map, goals, is_complete }
    built by |pathfinder, goal: Arc<Goal>, options, expansions: u32| {
        Self::new(&pathfinder, &goal, &options).map(|field| {
            let expansions = if expansions == u32::MAX { field.expansions } else { expansions };
            Self { goal, expansions, ..field }
        })
    }
}
