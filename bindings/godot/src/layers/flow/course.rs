//! A flow field node's field: what it lies on, where it leads, and when it is built again.

use glam::Vec3;
use godot::prelude::*;
use wayfold::debug::Topic;
use wayfold::flow::{FlowSample, Goal, GridFieldOptions, Lane};
use wayfold::geometry::Pose;
use wayfold::navmesh::Filter;
use wayfold::world::{FieldHandle, FieldInfo, FootprintHandle, GridHandle, SurfaceHandle, World};

use crate::class::figure_of;
use crate::complaint::{Fault, Outcome, refuse};
use crate::layers::lease::{Lease, handle_of};
use crate::layers::lookup::{Lookup, grid_above, is, named_place};
use crate::realm::{with_realm, with_world};
use crate::sketch::Figure;
use crate::space::Space;
use crate::spatial::Spatial;

const NAMES: [(&str, &str); 2] =
    [("the lane's width", "lane_width"), ("the lane's firmness", "lane_firmness")];
/// Metres from a navmesh within which a position has a sample.
const SAMPLE_REACH: f32 = 4.0;

/// The node's properties.
pub struct Plan<'a> {
    pub place: Spatial,
    pub grid: &'a NodePath,
    pub clearance: f32,
    pub surface: &'a NodePath,
    pub agent_type: u32,
    pub open_areas: u32,
    pub targets: &'a Array<NodePath>,
    pub group: &'a StringName,
    pub lane: &'a NodePath,
    /// Its width and its firmness.
    pub lane_style: [f32; 2],
    pub retarget_distance: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Ground {
    Grid(GridHandle, f32),
    Mesh(SurfaceHandle, u32, Filter, f32),
}

impl Ground {
    fn pose(self, world: &World) -> wayfold::Result<Pose> {
        match self {
            Self::Grid(grid, _) => world.grid_pose(grid),
            Self::Mesh(surface, ..) => Ok(world.surface_settings(surface)?.pose),
        }
    }
}

/// Where it leads, in the space of its ground.
#[derive(Clone)]
struct Aim {
    /// Empty for the end of the lane.
    points: Vec<Vec3>,
    footprint: Option<FootprintHandle>,
    lane: Vec<Vec3>,
    lane_style: [f32; 2],
}

impl Aim {
    fn is_like(&self, other: &Self, slack: f32) -> bool {
        let are_near = |old: &[Vec3], new: &[Vec3]| {
            old.len() == new.len() && old.iter().zip(new).all(|(a, b)| a.distance(*b) <= slack)
        };
        (self.footprint, self.lane_style) == (other.footprint, other.lane_style)
            && are_near(&self.points, &other.points)
            && are_near(&self.lane, &other.lane)
    }

    fn goal(&self, world: &World, pose: Pose) -> Outcome<Goal> {
        let global = |points: &[Vec3]| -> Vec<Vec3> {
            points.iter().map(|&point| pose.to_world(point)).collect()
        };
        let [width, firmness] = self.lane_style;
        let lane = || Lane::new(&global(&self.lane))?.with_width(width)?.with_firmness(firmness);
        let goal = match self.footprint {
            Some(footprint) => Goal::footprint(world.footprint(footprint)?),
            None if self.points.is_empty() => return Ok(Goal::lane(lane()?)),
            None => Goal::points(&global(&self.points))?,
        };
        Ok(if self.lane.is_empty() { goal } else { goal.along(lane()?) })
    }
}

#[derive(Clone, Default)]
pub struct Course {
    field: Option<(Lease<FieldHandle>, Ground)>,
    /// A field from a saved game, which serves until its ground is known.
    loaded: Option<Lease<FieldHandle>>,
    /// The last aim, and whether the world took it.
    aim: Option<(Aim, Outcome)>,
    /// Whether its targets have ever been found. After that, they may be freed.
    has_had_targets: bool,
    grid: Lookup,
}

impl Course {
    pub fn loaded(loaded: Option<Lease<FieldHandle>>) -> Self {
        Self { loaded, ..Self::default() }
    }

    pub fn handle(&self) -> Option<FieldHandle> {
        self.field.as_ref().map(|(lease, _)| lease.handle)
    }

    pub fn info(&self, space: Space) -> Option<FieldInfo> {
        with_world(space, |world| world.field_info(self.handle()?).ok())
    }

    pub fn update(&mut self, plan: &Plan, space: Space) -> Outcome {
        let ground = self.ground(plan, space);
        let own = self.field.as_ref().map(|field| field.1).filter(|_| self.info(space).is_some());
        if ground != Ok(own) || own.is_none() {
            (self.field, self.aim) = (None, None);
        }
        let Some(ground) = ground? else { return Ok(()) };
        // A grid may have gone with its surface, and not know it yet.
        let Ok(pose) = with_world(space, |world| ground.pose(world)) else { return Ok(()) };
        let field = match self.handle() {
            Some(field) => field,
            None => {
                let is_there = |own: &Lease<_>| {
                    with_world(space, |world| world.field_info(own.handle).is_ok())
                };
                let lease = match self.loaded.take().filter(is_there) {
                    Some(loaded) => loaded,
                    None => Lease::new(add(ground, space)?, &plan.place.node(), space),
                };
                self.field.insert((lease, ground)).0.handle
            }
        };
        let Some(aim) = self.aim(plan, pose, space)? else { return Ok(()) };
        if matches!(ground, Ground::Mesh(..)) && !aim.lane.is_empty() {
            refuse!("a lane needs a grid: put the field under a cost grid, or name one in grid");
        }
        if !self.aim.as_ref().is_some_and(|old| old.0.is_like(&aim, plan.retarget_distance)) {
            let outcome = with_world(space, |world| {
                let job = world.start_field(field, &aim.goal(world, pose)?)?;
                Ok(world.release_job(job)?)
            });
            self.aim = Some((aim, outcome.map_err(|fault: Fault| fault.renaming(&NAMES))));
        }
        self.aim.iter().try_for_each(|(_, outcome)| outcome.clone())?;
        self.info(space).and_then(|info| info.failure).map_or(Ok(()), |error| Err(error.into()))
    }

    /// `None` while it is not there.
    fn ground(&mut self, plan: &Plan, space: Space) -> Outcome<Option<Ground>> {
        let node = plan.place.node();
        if let Some(grid) =
            self.grid.owner::<GridHandle>(&node, ("grid", plan.grid), space, grid_above)?
        {
            return Ok(handle_of(&grid, space).map(|grid| Ground::Grid(grid, plan.clearance)));
        }
        with_realm(space, |realm| {
            // It keeps its surface, wherever its goal goes.
            let surface = match self.field {
                Some((_, Ground::Mesh(own, ..)))
                    if plan.surface.is_empty() && realm.is_baked(own) =>
                {
                    Some(own)
                }
                _ => realm.baked_surface_for(&node, plan.surface, plan.place.position())?,
            };
            let filter = |surface| {
                realm
                    .query(surface)
                    .path
                    .filter
                    .with_mask(realm.area_types.open_to(plan.open_areas))
            };
            Ok(surface.map(|surface| {
                Ground::Mesh(surface, plan.agent_type, filter(surface), plan.clearance)
            }))
        })
    }

    /// `None` if there is nothing to lead to now; the last field then serves.
    fn aim(&mut self, plan: &Plan, pose: Pose, space: Space) -> Outcome<Option<Aim>> {
        let node = plan.place.node();
        let lane = match named_place(&node, "lane", plan.lane, space)?.map(|at| at.curve_points()) {
            Some(Some(points)) if points.len() >= 2 => points,
            Some(_) => refuse!("lane must be a Path{} with at least 2 points", space.suffix()),
            None => Vec::new(),
        };
        let may_be_gone = self.has_had_targets && !crate::runtime::is_editor();
        let mut targets = Vec::new();
        for path in plan.targets.iter_shared() {
            match named_place(&node, "one of targets", &path, space) {
                Err(_) if may_be_gone => {}
                target => targets.extend(target?),
            }
        }
        if !plan.group.is_empty() {
            let members = node.get_tree().get_nodes_in_group(plan.group);
            targets.extend(members.iter_shared().filter_map(|node| Spatial::new(node, space)));
        }
        let names_targets =
            !plan.group.is_empty() || plan.targets.iter_shared().any(|path| !path.is_empty());
        match (names_targets, targets.is_empty()) {
            (true, true) => return Ok(None),
            (true, false) => self.has_had_targets = true,
            (false, _) if lane.is_empty() => targets.push(plan.place.clone()),
            (false, _) => {}
        }
        let footprint = match &targets[..] {
            [only] if is::<FootprintHandle>(&only.node(), space) => handle_of(&only.node(), space),
            _ => None,
        };
        Ok(Some(Aim {
            points: targets.iter().map(|target| pose.to_local(target.position())).collect(),
            footprint,
            lane: lane.into_iter().map(|point| pose.to_local(point)).collect(),
            lane_style: plan.lane_style,
        }))
    }

    /// With no field, each sample says that it is not ready.
    pub fn sample(&self, positions: &[Vec3], space: Space) -> Outcome<Vec<FlowSample>> {
        let waiting = |&position: &Vec3| {
            let mut sample = FlowSample::default();
            (sample.target, sample.cost) = (position, f32::INFINITY);
            sample
        };
        let mut samples: Vec<_> = positions.iter().map(waiting).collect();
        if let Some(field) = self.handle().filter(|_| self.info(space).is_some()) {
            with_world(space, |world| world.sample_field(field, positions, &mut samples))?;
        }
        Ok(samples)
    }

    pub fn pose(&self, space: Space) -> Option<Pose> {
        with_world(space, |world| self.field.as_ref()?.1.pose(world).ok())
    }

    /// Its arrows, in the space of its ground.
    pub fn figure(&self, space: Space) -> Figure {
        with_world(space, |world| {
            let field = self.handle().and_then(|field| world.field(field).ok().flatten());
            figure_of(Topic::Flow.bit(), |drawing| {
                field.into_iter().for_each(|field| drawing.add_field(field, Pose::IDENTITY));
            })
        })
    }
}

fn add(ground: Ground, space: Space) -> Outcome<FieldHandle> {
    Ok(with_realm(space, |realm| match ground {
        Ground::Grid(grid, clearance) => {
            let mut options = GridFieldOptions::default();
            options.clearance = clearance;
            realm.world.add_grid_field(grid, options)
        }
        Ground::Mesh(surface, agent_type, filter, clearance) => {
            let mut options = realm.query(surface).path;
            options.clearance = clearance;
            (options.filter, options.snap_distance) = (filter, SAMPLE_REACH * space.metre());
            realm.world.add_mesh_field(surface, agent_type, options)
        }
    })?)
}
