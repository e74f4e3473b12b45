//! Sends a group to the slots of a formation, fitted to the mesh.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Route;
use crate::crowd::{AgentId, Crowd};
use crate::error::{LARGEST_VALUE, Result, check_point, refuse};
use crate::geometry::plan::{Point, floor_to_integer};
use crate::navmesh::{Filter, Location, NavMesh, RayEnd};
use crate::path::{Path, PathOptions, PathStatus, Pathfinder};
use crate::steering::{Formation, FormationShape, assign_slots};

/// The least spacing, in radii of the largest agent.
const LEAST_SPACING: f32 = 2.2;
/// Metres of level ground that are as far from the group as a metre up or down.
const CLIMB_PENALTY: f32 = 4.0;

impl Crowd {
    /// Sends each agent to a slot of a formation round `goal`, and returns the slot of each. On
    /// the way they march in that formation, at the pace of the slowest.
    ///
    /// A `facing` of zero means the direction of travel. The spacing grows to 2.2 times the
    /// largest radius if it is less. Slots lie on ground that every agent may enter and that is
    /// joined to the goal on foot; one that falls in a wall, or far round one, moves to free
    /// ground by the others. The call is refused if there is no room for all.
    pub fn move_group(
        &mut self,
        agents: &[AgentId],
        goal: Vec3,
        facing: Vec3,
        formation: &Formation,
    ) -> Result<Vec<Vec3>> {
        check_point("the group's goal", goal)?;
        check_point("the group's facing", facing)?;
        formation.check()?;
        let members = agents.iter().map(|id| self.agents.get(id.0)).collect::<Result<Vec<_>>>()?;
        let mut seen = BTreeSet::new();
        if let Some(repeated) = agents.iter().find(|&id| !seen.insert(id)) {
            refuse!(InvalidArgument, "{repeated} is in the group more than once");
        }
        // The mesh for the widest agents has the least ground.
        let Some(pathfinder) = members
            .iter()
            .map(|agent| self.pathfinder_of(&agent.settings))
            .max_by(|a, b| a.mesh().agent_radius().total_cmp(&b.mesh().agent_radius()))
        else {
            return Ok(Vec::new());
        };
        let (mesh, settings) = (&**pathfinder.mesh(), members.iter().map(|agent| &agent.settings));
        let mask = settings.clone().fold(u32::MAX, |mask, settings| mask & settings.mask());
        let reach =
            settings.clone().map(|settings| settings.path.snap_distance).fold(0.0, f32::max);
        let radius = settings.map(|settings| settings.radius).fold(0.0, f32::max);
        let Some(centre) = mesh.locate(goal, reach, mask) else {
            refuse!(
                OffMesh,
                "no ground that the whole group may enter is within {reach} of {goal}"
            );
        };

        let positions: Vec<Vec3> = members.iter().map(|agent| agent.position).collect();
        let middle = positions.iter().map(|position| position.as_dvec3()).sum::<glam::DVec3>()
            / positions.len() as f64;
        let site = Site { pathfinder, mesh, mask, centre, origin: mesh.position(centre) };
        let way = site.way(middle.as_vec3(), &positions);
        let [setting_off, approach] = site.directions(&way);
        let facing = if facing.xz() == Vec2::ZERO { approach.extend(0.0).xzy() } else { facing };
        // Slots are rounded onto the lattice, so they must be many steps apart.
        let tightest = (LEAST_SPACING * radius).max(16.0 * mesh.step()).min(LARGEST_VALUE);
        let roomy = formation.spacing.max(tightest);
        let mut slots = Vec::new();
        for spacing in [roomy, tightest] {
            let mut formation = *formation;
            formation.spacing = spacing;
            slots = site.fit(&formation, tightest, facing, agents.len())?;
            if slots.len() == agents.len() {
                break;
            }
        }
        if slots.len() < agents.len() {
            let (room, count) = (slots.len(), agents.len());
            refuse!(LimitExceeded, "the ground at {goal} has room for {room} of {count} agents");
        }

        // Each keeps its place in the group, as that turns with its way.
        let turn = Vec2::new(setting_off.dot(approach), setting_off.perp_dot(approach))
            .normalize_or(Vec2::X);
        let turned = |position: &Vec3| {
            let offset = turn.rotate((position.as_dvec3() - middle).as_vec3().xz());
            if turn.x < 0.999 { middle.as_vec3() + offset.extend(0.0).xzy() } else { *position }
        };
        let mut assigned = vec![0; agents.len()];
        assign_slots(&positions.iter().map(turned).collect::<Vec<_>>(), &slots, &mut assigned)?;
        let slots: Vec<Vec3> = assigned.into_iter().map(|slot| slots[slot as usize]).collect();
        let station = |slot: &Vec3| {
            let offset = (*slot - site.origin).xz();
            Vec2::new(approach.dot(offset), approach.perp_dot(offset))
        };
        let stations: Vec<Vec2> = slots.iter().map(station).collect();
        let route = Route::new(mesh, mask, &way, &stations, roomy, radius);
        agents.iter().zip(&slots).try_for_each(|(&agent, &slot)| self.go_to(agent, slot))?;
        if let Some(route) = route.filter(|_| agents.len() > 1) {
            self.start_march(route, agents, &stations)?;
        }
        Ok(slots)
    }
}

/// The ground round a group's goal.
struct Site<'a> {
    pathfinder: &'a Pathfinder,
    mesh: &'a NavMesh,
    mask: u32,
    centre: Location,
    origin: Vec3,
}

impl Site<'_> {
    /// The shortest way between two places, if there is one.
    fn route(&self, from: Vec3, to: Vec3) -> Option<Path> {
        let options =
            PathOptions { filter: Filter::ALL.with_mask(self.mask), ..Default::default() };
        let path = self.pathfinder.find_path(from, to, &options).ok()?;
        (path.status == PathStatus::Complete).then_some(path)
    }

    /// The corners of a group's way from its middle to the goal, as far as it is walked. That of
    /// the member nearest to the middle stands in for all.
    fn way(&self, middle: Vec3, positions: &[Vec3]) -> Vec<Vec3> {
        let leader =
            positions.iter().min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
        let Some(&leader) = leader else { return Vec::new() };
        let beside =
            self.route(leader, middle.with_y(leader.y)).filter(|path| path.points.len() <= 2);
        let start = beside.and_then(|path| path.points.last().copied()).unwrap_or(leader);
        self.route(start, self.origin).map_or(vec![middle, self.origin], |path| path.points)
    }

    /// The directions in which a way sets off and comes to the goal; zero if it is too short.
    fn directions(&self, way: &[Vec3]) -> [Vec2; 2] {
        let from = |end: Option<&Vec3>, points: &mut dyn Iterator<Item = &Vec3>| {
            let mut legs = points.filter_map(|point| Some((point - end?).xz()));
            legs.find(|leg| leg.length() > 16.0 * self.mesh.step())
                .unwrap_or_default()
                .normalize_or_zero()
        };
        [from(way.first(), &mut way.iter()), -from(way.last(), &mut way.iter().rev())]
    }

    /// As many of `count` slots as there is room for, no two nearer than `tightest`.
    fn fit(
        &self,
        formation: &Formation,
        tightest: f32,
        facing: Vec3,
        count: usize,
    ) -> Result<Vec<Vec3>> {
        let mut wanted = vec![Vec3::ZERO; count];
        formation.lay_out(self.origin, facing, &mut wanted)?;
        let spacing = formation.spacing;
        let mut found: Vec<(bool, Location)> = wanted
            .iter()
            .filter_map(|&slot| {
                let at = self.ground_near(slot, spacing).filter(|&at| self.is_on_storey(at))?;
                Some((at.point != self.mesh.layout.lattice.snap(slot), at))
            })
            .collect();
        // Slots that are where they should be have the first claim.
        found.sort_by_key(|&(moved, _)| moved);
        let mut taken =
            Taken { mesh: self.mesh, spacing, cells: BTreeMap::new(), slots: Vec::new() };
        found.into_iter().for_each(|(_, at)| taken.offer(at, tightest.max(spacing / 2.0)));

        let is_ring = formation.shape == FormationShape::Ring;
        let hollow = if is_ring { wanted[0].distance(self.origin) } else { 0.0 };
        let seeds = if is_ring { taken.slots.clone() } else { Vec::new() };
        self.fill(&mut taken, count, &seeds, hollow);
        Ok(taken.slots.into_iter().map(|at| self.mesh.position(at)).collect())
    }

    /// Whether a place is nearer in height to the goal than to any floor above or below the goal.
    /// So a group spreads over a hill, but not down the stairs from a balcony.
    fn is_on_storey(&self, at: Location) -> bool {
        let height = self.mesh.height(at);
        let rise = (height - self.origin.y).abs();
        let nearer = || self.mesh.height_at(self.origin.with_y(height), 0.9 * rise, &Filter::ALL);
        rise <= self.mesh.layout.step_height || nearer() == Ok(None)
    }

    /// The ground at or near a slot, if it is no long way round and not over a ledge.
    fn ground_near(&self, slot: Vec3, spacing: f32) -> Option<Location> {
        let (mesh, point) = (self.mesh, self.mesh.layout.lattice.snap(slot));
        let stop = match mesh.walk_ray(self.centre, point, self.mask, |_| {}) {
            RayEnd::Reached(polygon) => return Some(Location { polygon, point }),
            RayEnd::Blocked(exit) => mesh.touch(self.centre.point, point, exit, self.mask).0,
        };
        let height = mesh.height(stop);
        let at = mesh.locate_where(slot.with_y(height), spacing, |polygon| {
            mesh.is_open(polygon, self.mask) && mesh.share_island([polygon, self.centre.polygon])
        })?;
        let position = mesh.position(at);
        let length = self.route(self.origin, position)?.length;
        let is_close = length <= 1.3 * position.xz().distance(self.origin.xz()) + spacing;
        let is_level = (position.y - height).abs() <= mesh.agent_height().max(mesh.step()) / 2.0;
        (is_close && is_level).then_some(at)
    }

    /// Spreads over the mesh from the goal and the seeds, taking free places until there are
    /// `count`. Ground within `hollow` metres of the goal is put off, and other storeys come last.
    fn fill(&self, taken: &mut Taken, count: usize, seeds: &[Location], hollow: f32) {
        let (mesh, spacing) = (self.mesh, taken.spacing);
        let stride = (spacing / (3.0 * mesh.step())).ceil().min(1e8) as i32;
        let entry = |walked: f32, at: Location| {
            let is_inside = at.point.distance(self.centre.point) * mesh.step() < 0.99 * hollow;
            let rank = walked + if is_inside { hollow + spacing } else { 0.0 };
            Reverse((
                !self.is_on_storey(at),
                rank.to_bits(),
                walked.to_bits(),
                at.polygon,
                at.point,
            ))
        };
        let mut open: BinaryHeap<_> =
            seeds.iter().chain([&self.centre]).map(|&at| entry(0.0, at)).collect();
        let (mut visited, mut entered) = (BTreeSet::new(), BTreeSet::new());
        while taken.slots.len() < count
            && let Some(Reverse((_, _, walked, polygon, point))) = open.pop()
        {
            if !visited.insert((polygon, point.x.div_euclid(stride), point.z.div_euclid(stride))) {
                continue;
            }
            let at = Location { polygon, point };
            taken.offer(at, spacing);
            let mut reach = |next: Location| {
                let climb = (mesh.height(next) - mesh.height(at)).abs() * CLIMB_PENALTY;
                let step = point.distance(next.point) * mesh.step() + climb;
                open.push(entry(f32::from_bits(walked) + step, next));
            };
            for (x, z) in [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)] {
                let target =
                    Point::nearest((point + Point::new(x * stride, z * stride)).as_dvec2());
                reach(mesh.slide(at, target, self.mask, |_| {}));
            }
            // Strides can miss a narrow door.
            if entered.insert(polygon) {
                for edge in mesh
                    .edges_of(polygon)
                    .iter()
                    .filter(|edge| mesh.is_open(edge.across, self.mask))
                {
                    reach(
                        mesh.settle(
                            edge.across,
                            edge.start.as_dvec2().midpoint(edge.end.as_dvec2()),
                        ),
                    );
                }
            }
        }
    }
}

/// Slots that keep their distance from each other in plan view.
struct Taken<'a> {
    mesh: &'a NavMesh,
    spacing: f32,
    cells: BTreeMap<[i32; 2], Vec<Point>>,
    slots: Vec<Location>,
}

impl Taken<'_> {
    /// Takes a place unless another is within `distance`, which is at most the spacing.
    fn offer(&mut self, at: Location, distance: f32) {
        let steps = self.spacing / self.mesh.step();
        let [x, z] = [at.point.x, at.point.z]
            .map(|along| floor_to_integer(f64::from(along) / f64::from(steps)));
        // The margin covers rounding onto the lattice.
        let is_near =
            |other: &Point| other.distance(at.point) < 0.99 * distance / self.mesh.step() - 2.0;
        let around = (x - 1..=x + 1).flat_map(|x| self.cells.range([x, z - 1]..=[x, z + 1]));
        if !around.flat_map(|(_, points)| points).any(is_near) {
            self.cells.entry([x, z]).or_default().push(at.point);
            self.slots.push(at);
        }
    }
}
