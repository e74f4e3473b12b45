//! The geometry of an occluder, made from the sources that a bake reads.

use std::ops::ControlFlow;
use std::sync::Arc;

use glam::Vec3;

use super::mesh::Mesh;
use super::tree::{Extent, Line};
use crate::bake::{AgentSize, Bake, BakeSettings, Role, Source};
use crate::error::{ErrorKind, Result, check_point, refuse, reserve};
use crate::geometry::LocalBounds;
use crate::navmesh::NONE;
use crate::stored::stored;
use crate::workers::Workers;

/// Triangles in one shape.
const MOST_TRIANGLES: usize = 1 << 26;
/// How far the walls of flat sources reach above and below them.
const WALL_HEIGHT: f32 = 1e6;
/// Flat sources are united on a lattice with at most this many cells across them, and at most
/// this many from the origin to them.
const CELLS_ACROSS: f32 = 512.0;
const CELLS_FROM_ORIGIN: f32 = 65536.0;

/// Geometry that is ready to block lines. Clones share it, so many doors can have one shape.
#[derive(Clone, Debug)]
pub struct OccluderShape(Arc<Meshes>);

#[derive(Debug)]
struct Meshes {
    /// What the rest was made from, for snapshots.
    sources: Vec<Source>,
    solid: Option<Mesh>,
    /// Upright strips about y = 0, which are tested against a line's shadow there.
    walls: Option<Mesh>,
}

impl Meshes {
    fn new(sources: Vec<Source>) -> Result<Self> {
        let (solid, walls) = (Mesh::new(&triangles(&sources)?)?, Mesh::new(&walls(&sources)?)?);
        Ok(Self { sources, solid, walls })
    }
}

impl OccluderShape {
    /// The sources, each where its transform puts it. Triangles block from both sides, and
    /// volumes of triangles do not block at all.
    ///
    /// Flat sources are united as in a bake, and each border of the ground becomes a wall that
    /// blocks at any height. With no ground among them, those that would remove it have walls round
    /// them.
    pub fn new(sources: &[Source]) -> Result<Self> {
        Meshes::new(sources.to_vec()).map(|meshes| Self(Arc::new(meshes)))
    }

    /// A box round it, with walls drawn `wall_height` up and down. `None` if it blocks nothing.
    pub(super) fn extent(&self, wall_height: Option<f32>) -> Option<Extent> {
        let height = wall_height.unwrap_or(WALL_HEIGHT);
        let walls = self.0.walls.as_ref().map(|Mesh { extent, .. }| Extent {
            min: extent.min.with_y(-height),
            max: extent.max.with_y(height),
        });
        self.0.solid.iter().map(|mesh| mesh.extent).chain(walls).reduce(Extent::join)
    }

    /// Visits the fractions of the line at which it meets faces, in no order.
    #[inline(always)]
    pub(super) fn cross(
        &self,
        line: &Line,
        visit: &mut impl FnMut(f32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if let Some(solid) = &self.0.solid {
            solid.cross(line, visit)?;
        }
        match &self.0.walls {
            Some(walls) => walls.cross(&Line::new(line.ends().map(|end| end.with_y(0.0))), visit),
            None => ControlFlow::Continue(()),
        }
    }
}

fn is_ground(source: &Source) -> bool {
    matches!(source.role(), Role::Solid | Role::Hollow)
}

fn triangles(sources: &[Source]) -> Result<Vec<[Vec3; 3]>> {
    let meshes =
        sources.iter().filter(|source| is_ground(source) || source.role() == Role::Unwalkable);
    let meshes = meshes.filter_map(|source| Some((source, source.triangles()?)));
    let count = meshes.clone().map(|(_, (_, triangles))| triangles.len()).sum();
    if count > MOST_TRIANGLES {
        refuse!(LimitExceeded, "the occluder has {count} triangles; the limit is {MOST_TRIANGLES}");
    }
    let mut all = reserve("triangles", count)?;
    for (source, (vertices, triangles)) in meshes {
        for corner in source.bounds().iter().flat_map(|bounds| [bounds.min(), bounds.max()]) {
            check_point("a corner of the occluder's bounds", corner)?;
        }
        let transform = source.transform();
        let place = |index: u32| transform.transform_point3(vertices[index as usize].as_dvec3());
        all.extend(triangles.iter().map(|corners| corners.map(|index| place(index).as_vec3())));
    }
    Ok(all)
}

/// The walls are those of an exact bake for a point.
fn walls(sources: &[Source]) -> Result<Vec<[Vec3; 3]>> {
    let flat =
        sources.iter().filter(|source| source.is_flat() && source.role() != Role::AreaVolume);
    let mut flat: Vec<Source> = flat.cloned().collect();
    if flat.is_empty() {
        return Ok(Vec::new());
    }
    if !flat.iter().any(is_ground) {
        flat =
            flat.into_iter().map(|source| source.with_role(Role::Solid)).collect::<Result<_>>()?;
    }
    let bounds = flat.iter().filter(|source| is_ground(source)).filter_map(Source::bounds);
    let span = LocalBounds::around(bounds.flat_map(|bounds| [bounds.min(), bounds.max()]));
    let span = Extent { min: span.min().with_y(0.0), max: span.max().with_y(0.0) };
    let least = ((span.max - span.min).max_element() / CELLS_ACROSS)
        .max(span.magnitude() / CELLS_FROM_ORIGIN);
    // A power of two keeps round coordinates exact.
    let mut cell_size = 1.0 / 256.0;
    while cell_size < least {
        cell_size *= 2.0;
    }
    let settings = BakeSettings { cell_size, minimum_island_area: 0.0, ..BakeSettings::default() };
    let point = AgentSize { radius: 0.0, ..AgentSize::default() };
    let mesh = match Bake::new(&flat).settings(settings).run(point, &Workers::none()) {
        Err(error) if error.kind() == ErrorKind::EmptyBake => return Ok(Vec::new()),
        result => result?,
    };
    let walls =
        mesh.polygon_ids().flat_map(|id| mesh.edges_of(id)).filter(|edge| edge.across == NONE);
    let strip = |[start, end]: [Vec3; 2]| {
        let corner = |point: Vec3, side: f32| point.with_y(side * cell_size);
        let (low, high) = (corner(start, -1.0), corner(end, 1.0));
        [[low, corner(end, -1.0), high], [low, high, corner(start, 1.0)]]
    };
    Ok(walls.flat_map(|edge| strip(mesh.edge_ends(edge))).collect())
}

stored! { struct OccluderShape(_) }
stored! { struct Meshes { 1 sources } derived { solid, walls } built by Self::new }
