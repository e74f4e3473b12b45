//! Queries of sight and influence in world space, on a world as it was at one moment.

use glam::Vec3;

use super::senses::Occlusion;
use super::tactics::PlacedMaps;
use super::{GroundView, InfluenceHandle, OccluderHandle, World};
use crate::Workers;
use crate::error::Result;
use crate::perception::{Observer, Obstruction, Occluders, SightReport, Target};
use crate::tactics::{Extreme, InfluenceCell};

/// A [`GroundView`] with the occluders and influence maps of the same moment, for queries of sight
/// and positions from other threads. While one is held, the world copies its occluders, or a map,
/// before it first changes them.
///
/// ```
/// # use wayfold::{Affine3A, Vec3, bake::Source, perception::*, world::*};
/// # let mut world = World::new(WorldSettings::default())?;
/// let shape = OccluderShape::new(&[Source::cuboid(Vec3::ONE)?])?;
/// let door = world.add_occluder(None, &shape, Affine3A::IDENTITY, OccluderSettings::default())?;
/// let view = world.scene_view();
/// let look = std::thread::spawn(move || view.occluders().is_occluded(Vec3::X * -5.0, Vec3::X * 5.0, 1));
/// world.remove_occluder(door)?;
/// assert!(look.join().unwrap()?);
/// # Ok::<(), wayfold::Error>(())
/// ```
#[derive(Clone)]
pub struct SceneView {
    pub(super) ground: GroundView,
    pub(super) occlusion: Occlusion,
    pub(super) maps: PlacedMaps,
}

impl World {
    /// Its ground, occluders and influence maps as they are now. Taking it copies none of them.
    pub fn scene_view(&self) -> SceneView {
        let (occlusion, maps) = (self.occlusion(), self.placed_maps(None));
        SceneView { ground: self.ground_view(), occlusion, maps }
    }
}

impl SceneView {
    /// For paths, points and rays along the navmeshes.
    pub fn ground(&self) -> &GroundView {
        &self.ground
    }

    /// As [`World::occluders`].
    pub fn occluders(&self) -> &Occluders {
        &self.occlusion.occluders
    }

    /// As [`World::workers`].
    pub fn workers(&self) -> &Workers {
        &self.ground.workers
    }

    /// As [`World::first_obstruction`].
    pub fn first_obstruction(
        &self,
        from: Vec3,
        to: Vec3,
        layers: u32,
    ) -> Result<Option<Obstruction<OccluderHandle>>> {
        self.occlusion.first_obstruction(from, to, layers)
    }

    /// As [`World::explain_view`].
    pub fn explain_view(
        &self,
        observer: &Observer,
        target: &Target,
    ) -> Result<SightReport<OccluderHandle>> {
        self.occlusion.explain_view(observer, target)
    }

    /// As [`World::sample_influence`].
    pub fn sample_influence(&self, map: InfluenceHandle, position: Vec3) -> Result<f32> {
        self.maps.get(map)?.sample(position)
    }

    /// As [`World::best_influence`].
    pub fn best_influence(
        &self,
        map: InfluenceHandle,
        extreme: Extreme,
    ) -> Result<Option<InfluenceCell>> {
        self.maps.get(map)?.best_cell(extreme)
    }

    /// As [`World::best_influence_near`].
    pub fn best_influence_near(
        &self,
        map: InfluenceHandle,
        centre: Vec3,
        radius: f32,
        extreme: Extreme,
    ) -> Result<Option<InfluenceCell>> {
        self.maps.get(map)?.best_cell_near(centre, radius, extreme)
    }

    /// Refuses a handle that names no influence map.
    pub(crate) fn check_influence(&self, map: InfluenceHandle) -> Result<()> {
        self.maps.get(map).map(drop)
    }
}

impl std::fmt::Debug for SceneView {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "SceneView({:?}, {:?})", self.ground, self.occluders())
    }
}
