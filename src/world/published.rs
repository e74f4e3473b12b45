//! The latest views of a world, for threads that do not hold its lock.

use parking_lot::Mutex;

use super::graph::Change;
use super::senses::Occlusion;
use super::tactics::PlacedMaps;
use super::{GroundView, SceneView, World};

type Scenery = (Occlusion, PlacedMaps);

/// Both are `None` once they have been withdrawn. Whoever needs both locks `scenery` first.
pub(crate) struct PublishedViews {
    ground: Mutex<Option<GroundView>>,
    scenery: Mutex<Option<Scenery>>,
}

impl PublishedViews {
    pub fn new(world: &World) -> Self {
        let SceneView { ground, occlusion, maps } = world.scene_view();
        Self { ground: Some(ground).into(), scenery: Some((occlusion, maps)).into() }
    }

    pub fn ground(&self) -> Option<GroundView> {
        self.ground.lock().clone()
    }

    pub fn scene(&self) -> Option<SceneView> {
        let scenery = self.scenery.lock();
        let (occlusion, maps) = scenery.clone()?;
        Some(SceneView { ground: self.ground()?, occlusion, maps })
    }

    /// Leaves no view, and returns them to be dropped.
    pub fn withdraw(&self) -> impl Sized + use<> {
        (self.scenery.lock().take(), self.ground.lock().take())
    }

    /// Makes a change of any length, during which queries get the views from before it.
    pub fn change<T>(&self, world: &mut World, change: impl FnOnce(&mut World) -> T) -> T {
        let result = change(world);
        let mut scenery = self.scenery.lock();
        let maps = scenery.take().map(|(_, maps)| maps);
        let replaced = self.publish(world, &mut scenery, maps);
        // This may be the last use of old navmeshes, which are freed outside the locks.
        drop((scenery, replaced));
        result
    }

    /// Makes a short change of occluders, a map or a grid, such as games make many times in a frame.
    /// New queries of the scene wait for it, so it copies nothing unless one is already running.
    pub fn change_in_place<T>(&self, world: &mut World, change: impl FnOnce(&mut World) -> T) -> T {
        let mut scenery = self.scenery.lock();
        let mut maps = scenery.take().map(|(_, maps)| maps);
        maps.iter_mut().for_each(PlacedMaps::release);
        let result = change(world);
        let replaced = self.publish(world, &mut scenery, maps);
        drop((scenery, replaced));
        result
    }

    /// It allocates nothing if no more than poses and values have changed, and nobody is using a
    /// view. Returns the ground that has been replaced.
    fn publish(
        &self,
        world: &World,
        scenery: &mut Option<Scenery>,
        storage: Option<PlacedMaps>,
    ) -> Option<GroundView> {
        *scenery = Some((world.occlusion(), world.placed_maps(storage)));
        let mut ground = self.ground.lock();
        match ground.as_ref().map_or(Change::Ground, |view| world.change_since(&view.graph)) {
            Change::Nothing => None,
            Change::Poses => {
                *ground = None;
                ground.replace(world.ground_view())
            }
            Change::Ground => {
                drop(ground);
                let view = world.ground_view();
                self.ground.lock().replace(view)
            }
        }
    }
}
