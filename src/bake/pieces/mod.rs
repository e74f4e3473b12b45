//! Sets ready-made navmeshes into the tiles of a surface, and joins them where floors meet.
//!
//! Each tile is made from the surface's own ground and the pieces near it, whatever order they came in. Their
//! polygons are [gathered](gather) onto the surface's lattice, the gaps between their floors are
//! [bridged](bridges), and all are [merged](merge) and cut off at the tile's square.

mod bridges;
mod gather;
mod joined;
mod meetings;
mod merge;
mod overlaps;

use std::cmp::Ordering;
use std::sync::Arc;

use glam::{DAffine2, DAffine3, DMat2, DVec2, DVec3, Vec3Swizzles};
pub(crate) use joined::Joined;

use super::MOST_AGENT_SIZES;
use super::thresholds::MAX_EXTRA_DEPTH;
use crate::error::{Result, check_not_negative, refuse};
use crate::geometry::Pose;
use crate::navmesh::heights::CELL_SHIFT;
use crate::navmesh::{Layout, NavMesh};
use crate::stored::{require, stored};
use crate::workers::Workers;

/// The sine of the tilt that is put down to rounding: 1 cm in 10 m.
const MAX_TILT: f64 = 1e-3;

/// A ready-made part of a level, such as a room: a navmesh for each agent type, and a pose.
/// Clones share their navmeshes.
///
/// ```
/// use wayfold::bake::{AgentSize, Bake, Piece, Source};
/// use wayfold::geometry::Pose;
/// use wayfold::world::{SurfaceSettings, World, WorldSettings};
/// use wayfold::{Quat, Vec3, Workers};
///
/// let floor = [Source::cuboid(Vec3::new(5.0, 0.1, 5.0))?];
/// let room = Piece::new([Bake::new(&floor).run(AgentSize::default(), &Workers::none())?])?;
/// let mut world = World::new(WorldSettings::default())?;
/// let level = world.add_surface(SurfaceSettings::default())?;
/// for x in [0.0, 10.0] {
///     world.add_piece(level, room.clone().with_pose(Pose::new(Vec3::X * x, Quat::IDENTITY)?))?;
/// }
/// world.rebuild(level)?;
/// assert_eq!(world.pathfinder(level, 0)?.mesh().walkable_area(), 19.0 * 9.0);
/// # Ok::<(), wayfold::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Piece {
    meshes: Arc<[Arc<NavMesh>]>,
    transform: DAffine3,
    join_distance: f32,
}

impl Piece {
    /// Metres.
    pub const DEFAULT_JOIN_DISTANCE: f32 = 0.01;

    /// A piece at the origin. Give one navmesh for each of the surface's agent types, in order.
    pub fn new(meshes: impl IntoIterator<Item = impl Into<Arc<NavMesh>>>) -> Result<Self> {
        let meshes: Arc<[Arc<NavMesh>]> = meshes.into_iter().map(Into::into).collect();
        if !(1..=MOST_AGENT_SIZES).contains(&meshes.len()) {
            let count = meshes.len();
            refuse!(
                InvalidArgument,
                "there are {count} navmeshes; a piece takes 1 to {MOST_AGENT_SIZES}"
            );
        }
        Ok(Self {
            meshes,
            transform: DAffine3::IDENTITY,
            join_distance: Self::DEFAULT_JOIN_DISTANCE,
        })
    }

    /// Places it in the world. It may be turned about its surface's up axis, but not tilted.
    #[must_use]
    pub fn with_pose(self, pose: Pose) -> Self {
        Self { transform: pose.matrix(), ..self }
    }

    /// Sets the widest gap in metres across which it joins other ground. Default 0.01.
    ///
    /// A baked navmesh knows where its floor ends, and the gap is measured from there. For an
    /// imported one it is measured from the polygons, and any wall in it goes unseen.
    pub fn with_join_distance(self, join_distance: f32) -> Result<Self> {
        check_not_negative("join_distance", join_distance).map(|()| Self { join_distance, ..self })
    }

    /// By agent type.
    pub fn navmeshes(&self) -> &[Arc<NavMesh>] {
        &self.meshes
    }

    /// The same piece in the space of a surface, to which `change` leads.
    pub(crate) fn in_space(&self, change: DAffine3) -> Result<Self> {
        let transform = change * self.transform;
        let up = transform.matrix3.y_axis;
        if up.xz().length() > MAX_TILT || up.y < 0.0 {
            refuse!(
                InvalidArgument,
                "the piece is tilted by {:.2}° against its surface; it may only be turned about the up axis. Bake it tilted, or give it a surface of its own",
                libm::atan2(up.xz().length(), up.y).to_degrees()
            );
        }
        Ok(Self { transform, ..self.clone() })
    }

    /// Refuses it if it does not suit a surface with these navmeshes.
    pub(crate) fn check_fits(&self, layouts: &[Layout]) -> Result<()> {
        if layouts.len() != self.meshes.len() {
            let (own, wanted) = (self.meshes.len(), layouts.len());
            refuse!(
                InvalidArgument,
                "the piece has {own} navmeshes, and its surface {wanted} agent types"
            );
        }
        let fits = |(kind, layout): (usize, &Layout)| {
            self.placed(kind, layout)?.tiles(&layout.tiled(&[])).map(drop)
        };
        layouts.iter().enumerate().try_for_each(fits)
    }

    /// Navmeshes with no ground, for a surface that has nothing but pieces like this.
    pub(crate) fn empty_ground(&self) -> Vec<Arc<NavMesh>> {
        self.meshes.iter().map(empty_like).collect()
    }

    fn mesh(&self, agent_type: usize) -> Result<&Arc<NavMesh>> {
        match self.meshes.get(agent_type) {
            Some(mesh) => Ok(mesh),
            None => refuse!(InvalidArgument, "a piece has no navmesh for agent type {agent_type}"),
        }
    }

    /// What it is to one agent type, whose navmesh has this layout.
    pub(crate) fn placed(&self, agent_type: usize, layout: &Layout) -> Result<PlacedMesh> {
        let mesh = self.mesh(agent_type)?.clone();
        let (own, wanted) = (mesh.agent_radius(), layout.agent_radius);
        if own < 0.99 * wanted {
            refuse!(
                InvalidArgument,
                "navmesh {agent_type} of a piece keeps {own} from walls, and the surface's agents of that type need {wanted}"
            );
        }
        // A right angle in single precision is not quite one.
        let x_axis =
            self.transform.matrix3.x_axis.xz().map(|own| if own.abs() < 1e-6 { 0.0 } else { own });
        Ok(PlacedMesh {
            mesh,
            position: self.transform.translation.to_array(),
            x_axis: x_axis.normalize_or(DVec2::X).to_array(),
            join_distance: self.join_distance,
        })
    }
}

/// The navmesh of one agent type that a surface at the origin would have with these pieces, and
/// with `ground` of its own, if any.
pub fn join_pieces(
    ground: Option<&Arc<NavMesh>>,
    pieces: &[Piece],
    agent_type: u32,
    workers: &Workers,
) -> Result<NavMesh> {
    let kind = agent_type as usize;
    let ground = match (ground, pieces.first()) {
        (Some(ground), _) => ground.in_tiles()?,
        (None, Some(first)) => empty_like(first.mesh(kind)?),
        (None, None) => refuse!(InvalidArgument, "there is no ground and there are no pieces"),
    };
    let (mut joined, mut stale) = (Joined::new(ground), Vec::new());
    for piece in pieces {
        stale
            .extend(joined.insert(
                piece.in_space(DAffine3::IDENTITY)?.placed(kind, &joined.ground.layout)?,
            )?);
    }
    stale.sort_unstable();
    stale.dedup();
    Ok(joined.ground.edited(joined.make_tiles(&stale, workers)?))
}

fn empty_like(mesh: &Arc<NavMesh>) -> Arc<NavMesh> {
    NavMesh::assemble(mesh.layout.tiled(&[]), Vec::new()).into()
}

impl PartialEq for Piece {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.meshes, &other.meshes)
            && (self.transform, self.join_distance) == (other.transform, other.join_distance)
    }
}

/// One navmesh of a piece, in the space of its surface.
#[derive(Clone)]
pub(crate) struct PlacedMesh {
    mesh: Arc<NavMesh>,
    position: [f64; 3],
    /// Where its x axis points, in x and z.
    x_axis: [f64; 2],
    /// Metres.
    join_distance: f32,
}

impl PlacedMesh {
    /// From its own lattice to the surface's.
    fn to_surface(&self, layout: &Layout) -> DAffine2 {
        let step = layout.lattice.step;
        let x_axis = DVec2::from(self.x_axis) * (self.mesh.layout.lattice.step / step);
        let origin = DVec3::from(self.position).xz() / step;
        DAffine2::from_mat2_translation(DMat2::from_cols(x_axis, x_axis.perp()), origin)
    }

    /// Steps of the surface's lattice beyond its polygons within which it may have an effect.
    fn margin(&self, layout: &Layout) -> f64 {
        (margin(layout).max(margin(&self.mesh.layout)) + f64::from(self.join_distance))
            / layout.lattice.step
    }

    /// An order that does not depend on which came first.
    fn order(&self, other: &Self) -> Ordering {
        let key = |own: &Self| (own.position, own.x_axis, own.join_distance);
        let hash = |own: &Self| own.mesh.outline_hash();
        key(self)
            .partial_cmp(&key(other))
            .unwrap_or(Ordering::Equal)
            .then_with(|| hash(self).cmp(&hash(other)))
    }
}

/// Metres from a mesh's polygons to the far side of the floor behind a threshold that faces them.
fn margin(layout: &Layout) -> f64 {
    // Each of the three radii may have been rounded up by a cell.
    let cells = (MAX_EXTRA_DEPTH + 4) << CELL_SHIFT;
    3.0 * f64::from(layout.agent_radius) + cells as f64 * layout.lattice.step
}

stored! {
    struct Piece { 1 meshes, 2 transform, 3 join_distance }
    check |own| {
        require((1..=MOST_AGENT_SIZES).contains(&own.meshes.len()), "a piece has no navmeshes")?;
        check_not_negative("join_distance", own.join_distance)
    }
}
stored! {
    struct PlacedMesh { 1 mesh, 2 position, 3 x_axis, 4 join_distance }
    check |own| {
        let is_placed = DVec2::from(own.x_axis).is_normalized() && DVec3::from(own.position).abs().max_element() < 1e10;
        require(is_placed, "a piece is out of place")?;
        check_not_negative("join_distance", own.join_distance)
    }
}
