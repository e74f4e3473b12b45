//! Occluders that stand in the world, ride on a surface, or are a surface's own geometry.

use glam::{Affine3A, DAffine3, Vec3};

use crate::bake::{Source, check_transform};
use crate::copy_on_write::CopyOnWrite;
use crate::error::{Result, refuse};
use crate::geometry::Pose;
use crate::perception::{
    Obstruction, OccluderId, OccluderSettings, OccluderShape, Occluders, Placement,
};
use crate::world::{OccluderHandle, SourceHandle, SurfaceHandle, World};

#[derive(Clone)]
pub(super) struct OccluderRecord {
    pub settings: OccluderSettings,
    /// What it rides on, and the pose that this had when it was last placed.
    pub carrier: Option<(SurfaceHandle, Pose)>,
    pub form: Form,
}

#[derive(Clone)]
pub(super) enum Form {
    /// `transform` leads to the carrier's space, if there is one.
    Shape { id: OccluderId, shape: OccluderShape, transform: DAffine3 },
    /// A surface's sources, as of a version of it.
    Level {
        version: u64,
        meshes: Vec<(Stamp, OccluderId)>,
        flat: Vec<Stamp>,
        walls: Option<OccluderId>,
    },
}

/// Tells whether a source has changed, since its shape cannot.
type Stamp = (SourceHandle, DAffine3);

impl OccluderRecord {
    pub fn parts(&self) -> impl Iterator<Item = OccluderId> {
        let (meshes, other) = match &self.form {
            Form::Shape { id, .. } => (&[][..], Some(*id)),
            Form::Level { meshes, walls, .. } => (&meshes[..], *walls),
        };
        meshes.iter().map(|&(_, id)| id).chain(other)
    }

    fn placement(&self) -> Result<Placement> {
        let own = match self.form {
            Form::Shape { transform, .. } => transform,
            Form::Level { .. } => DAffine3::IDENTITY,
        };
        placement(self.carrier, own)
    }
}

fn placement(carrier: Option<(SurfaceHandle, Pose)>, transform: DAffine3) -> Result<Placement> {
    Placement::new(carrier.map_or(transform, |(_, pose)| pose.matrix() * transform))
}

fn relative_to(carrier: Option<(SurfaceHandle, Pose)>, transform: Affine3A) -> Result<DAffine3> {
    let transform = check_transform(transform)?;
    Ok(carrier.map_or(transform, |(_, pose)| pose.matrix().inverse() * transform))
}

impl World {
    fn carrier(&self, surface: Option<SurfaceHandle>) -> Result<Option<(SurfaceHandle, Pose)>> {
        surface.map(|surface| Ok((surface, *self.surfaces.get(surface)?.pose()))).transpose()
    }

    /// Makes a surface's sources block sight and muffle sound. The occluder moves with the
    /// surface, takes up edits to its sources in the next step, and is removed with it. A surface
    /// whose navmesh was loaded, with no sources, is refused.
    pub fn add_surface_occluder(
        &mut self,
        surface: SurfaceHandle,
        settings: OccluderSettings,
    ) -> Result<OccluderHandle> {
        settings.check()?;
        let has_sources = self.sources.iter().any(|(_, placed)| placed.surface == surface);
        if self.surfaces.get(surface)?.crowd.is_some() && !has_sources {
            refuse!(
                InvalidArgument,
                "the surface has a navmesh but no sources, so it would block nothing; add the level's geometry as an occluder"
            );
        }
        let form = Form::Level { version: 0, meshes: Vec::new(), flat: Vec::new(), walls: None };
        let record = OccluderRecord { settings, carrier: self.carrier(Some(surface))?, form };
        let handle = self.senses.occluders.insert(record)?;
        self.senses.riders.push(handle);
        self.follow_sources(handle, surface).map(|()| handle).or_else(|error| {
            self.remove_occluder(handle)?;
            Err(error)
        })
    }

    /// Adds an occluder such as a door, placed in world space. If it is given a surface, it moves
    /// with that from then on, and is removed with it.
    pub fn add_occluder(
        &mut self,
        surface: Option<SurfaceHandle>,
        shape: &OccluderShape,
        transform: Affine3A,
        settings: OccluderSettings,
    ) -> Result<OccluderHandle> {
        self.senses.occluders.check_room(1)?;
        let carrier = self.carrier(surface)?;
        let transform = relative_to(carrier, transform)?;
        let id = self.senses.scene.insert(shape, placement(carrier, transform)?, settings)?;
        let form = Form::Shape { id, shape: shape.clone(), transform };
        let handle = self.senses.occluders.insert(OccluderRecord { settings, carrier, form })?;
        self.senses.riders.extend(surface.map(|_| handle));
        Ok(handle)
    }

    /// Gives an occluder a new transform in world space, at once. It may be done every frame.
    pub fn move_occluder(&mut self, occluder: OccluderHandle, transform: Affine3A) -> Result<()> {
        let surface = self.senses.occluders.get(occluder)?.carrier.map(|(surface, _)| surface);
        let carrier = self.carrier(surface)?;
        let record = self.senses.occluders.get_mut(occluder)?;
        let Form::Shape { id, transform: own, .. } = &mut record.form else {
            refuse!(InvalidArgument, "this occluder is a surface's geometry; move the surface");
        };
        let transform = relative_to(carrier, transform)?;
        self.senses.scene.place(*id, placement(carrier, transform)?)?;
        (*own, record.carrier) = (transform, carrier);
        Ok(())
    }

    /// The shape that an occluder was added with, to give to another.
    pub fn occluder_shape(&self, occluder: OccluderHandle) -> Result<&OccluderShape> {
        match &self.senses.occluders.get(occluder)?.form {
            Form::Shape { shape, .. } => Ok(shape),
            Form::Level { .. } => {
                refuse!(
                    InvalidArgument,
                    "this occluder is a surface's geometry, and has no one shape"
                )
            }
        }
    }

    /// Copies of sources, where they are in the world now.
    pub(crate) fn placed_sources(&self, sources: &[SourceHandle]) -> Result<Vec<Source>> {
        let placed = |&source: &SourceHandle| {
            let placed = self.sources.get(source)?;
            Ok(placed.item.in_space(self.surfaces.get(placed.surface)?.pose().matrix()))
        };
        sources.iter().map(placed).collect()
    }

    /// What an occluder blocks.
    pub fn occluder_settings(&self, occluder: OccluderHandle) -> Result<OccluderSettings> {
        self.senses.occluders.get(occluder).map(|record| record.settings)
    }

    /// Changes what an occluder blocks.
    pub fn set_occluder_settings(
        &mut self,
        occluder: OccluderHandle,
        settings: OccluderSettings,
    ) -> Result<()> {
        settings.check()?;
        let record = self.senses.occluders.get_mut(occluder)?;
        record.settings = settings;
        record.parts().try_for_each(|id| self.senses.scene.set_settings(id, settings))
    }

    /// Removes an occluder.
    pub fn remove_occluder(&mut self, occluder: OccluderHandle) -> Result<()> {
        let record = self.senses.occluders.remove(occluder)?;
        if record.carrier.is_some() {
            self.senses.riders.retain(|&rider| rider != occluder);
        }
        record.parts().try_for_each(|id| self.senses.scene.remove(id))
    }

    /// All occluders, in world space.
    pub fn occluders(&self) -> &Occluders {
        &self.senses.scene
    }

    /// [`Occluders::is_occluded`] in this world.
    pub fn is_occluded(&self, from: Vec3, to: Vec3, layers: u32) -> Result<bool> {
        self.senses.scene.is_occluded(from, to, layers)
    }

    /// [`Occluders::first_obstruction`] in this world.
    pub fn first_obstruction(
        &self,
        from: Vec3,
        to: Vec3,
        layers: u32,
    ) -> Result<Option<Obstruction<OccluderHandle>>> {
        self.occlusion().first_obstruction(from, to, layers)
    }

    /// Moves the occluders on a surface to its pose, or removes them if it is gone.
    pub(in crate::world) fn carry_occluders(&mut self, surface: SurfaceHandle) -> Result<()> {
        let now = self.surfaces.get(surface).ok().map(|own| (surface, *own.pose()));
        for index in (0..self.senses.riders.len()).rev() {
            let handle = self.senses.riders[index];
            let carrier = self.senses.occluders.get(handle)?.carrier;
            if carrier == now || carrier.is_none_or(|(own, _)| own != surface) {
                continue;
            }
            if now.is_none() {
                self.remove_occluder(handle)?;
                continue;
            }
            let record = self.senses.occluders.get_mut(handle)?;
            record.carrier = now;
            // A turn can only fail the check for a transform that barely passed it.
            if let Ok(placement) = record.placement() {
                record.parts().try_for_each(|id| self.senses.scene.place(id, placement))?;
            }
        }
        Ok(())
    }

    /// Takes up edits to the sources of surfaces that occlude.
    pub(super) fn follow_levels(&mut self) -> Result<()> {
        for index in 0..self.senses.riders.len() {
            let handle = self.senses.riders[index];
            let record = self.senses.occluders.get(handle)?;
            if let (Form::Level { version, .. }, Some((surface, _))) =
                (&record.form, record.carrier)
                && let Ok(own) = self.surfaces.get(surface)
                && (own.version != *version || own.edits.is_some() || own.job.is_some())
            {
                // Sources that are past a limit fail the surface's own build, which says why.
                let _ = self.follow_sources(handle, surface);
            }
        }
        Ok(())
    }

    /// Each mesh is a part of its own, so that an edit costs only as much as its source. All
    /// parts are in the surface's space, so no line slips between two that share an edge.
    fn follow_sources(&mut self, occluder: OccluderHandle, surface: SurfaceHandle) -> Result<()> {
        let (record, scene) = (self.senses.occluders.get_mut(occluder)?, &mut self.senses.scene);
        let (placement, settings) = (record.placement()?, record.settings);
        let Form::Level { version, meshes, flat, walls } = &mut record.form else { return Ok(()) };
        *version = self.surfaces.get(surface)?.version;
        let sources = |is_flat: bool| {
            let own = self.sources.iter().filter(move |(_, placed)| {
                placed.surface == surface && placed.item.is_flat() == is_flat
            });
            own.map(|(handle, placed)| ((handle, placed.item.transform()), &placed.item))
        };
        let mut outcome = Ok(());
        let mut add = |scene: &mut CopyOnWrite<Occluders>, sources: &[Source]| {
            let shape = OccluderShape::new(sources).or_else(|error| {
                outcome = Err(error);
                OccluderShape::new(&[])
            });
            scene.insert(&shape?, placement, settings)
        };
        if !sources(false).map(|(stamp, _)| stamp).eq(meshes.iter().map(|&(stamp, _)| stamp)) {
            let mut old: std::collections::BTreeMap<_, _> =
                meshes.drain(..).map(|part| (part.0.0, part)).collect();
            for (stamp, source) in sources(false) {
                let kept = old.get(&stamp.0).filter(|part| part.0 == stamp).is_some();
                meshes.push(match kept.then(|| old.remove(&stamp.0)).flatten() {
                    Some(part) => part,
                    None => (stamp, add(scene, std::slice::from_ref(source))?),
                });
            }
            old.into_values().try_for_each(|(_, id)| scene.remove(id))?;
        }
        if !sources(true).map(|(stamp, _)| stamp).eq(flat.iter().copied()) {
            let all: Vec<Source>;
            (*flat, all) = sources(true).map(|(stamp, source)| (stamp, source.clone())).unzip();
            walls.replace(add(scene, &all)?).map_or(Ok(()), |old| scene.remove(old))?;
        }
        outcome
    }
}
