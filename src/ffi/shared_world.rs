//! A world that any thread may call: behind its lock, but for the views that queries read.

use std::sync::Arc;

use parking_lot::RwLock;

use super::guard::{Guarded, Outcome};
use super::handles::wf_world;
use super::registry::Registry;
use crate::world::{GroundView, PublishedViews, SceneView, World};

struct SharedWorld {
    world: Guarded<World>,
    /// As the last call that changed the world left it.
    views: PublishedViews,
    /// Queries share it. Only destroying the world takes it alone, to wait for them.
    queries: RwLock<()>,
}

static WORLDS: Registry<SharedWorld> = Registry::new(1, "world");

impl wf_world {
    pub(super) fn register(world: World) -> Self {
        let views = PublishedViews::new(&world);
        let world = Guarded::new(WORLDS.noun, world);
        Self { id: WORLDS.insert(Arc::new(SharedWorld { world, views, queries: RwLock::new(()) })) }
    }

    /// Waits for the calls that are inside the world. Its threads are joined on this one, since no
    /// view is left to keep them.
    pub(super) fn destroy(self) -> Outcome {
        let shared = WORLDS.remove(self.id)?;
        let world = shared.world.take();
        let views = {
            let _no_queries = shared.queries.write();
            shared.views.withdraw()
        };
        drop((views, world));
        Ok(())
    }

    pub(super) fn read<T>(self, body: impl FnOnce(&World) -> Outcome<T>) -> Outcome<T> {
        WORLDS.get(self.id)?.world.read(body)
    }

    /// Queries see what it did once it returns.
    pub(super) fn write<T>(self, body: impl FnOnce(&mut World) -> Outcome<T>) -> Outcome<T> {
        let shared = WORLDS.get(self.id)?;
        shared.world.write(|world| shared.views.change(world, body))
    }

    /// Runs on the latest view of the ground, without the world's lock.
    pub(super) fn query<T>(self, body: impl FnOnce(&GroundView) -> Outcome<T>) -> Outcome<T> {
        let shared = WORLDS.get(self.id)?;
        let _running = shared.queries.read();
        shared.world.run(shared.views.ground().as_ref(), body)
    }

    /// As [`Self::query`], with the occluders and influence maps.
    pub(super) fn query_scene<T>(self, body: impl FnOnce(&SceneView) -> Outcome<T>) -> Outcome<T> {
        let shared = WORLDS.get(self.id)?;
        let _running = shared.queries.read();
        match shared.views.scene() {
            Some(view) => shared.world.run(Some(&view), body),
            // A panic in the midst of a change leaves no view, and the world knows the cause.
            None => shared.world.read(|world| body(&world.scene_view())),
        }
    }

    /// [`Self::read`] for one call of the world.
    pub(super) fn ask<T>(self, call: impl FnOnce(&World) -> crate::Result<T>) -> Outcome<T> {
        self.read(|world| Ok(call(world)?))
    }

    /// [`Self::write`] for one call of the world.
    pub(super) fn change<T>(self, call: impl FnOnce(&mut World) -> crate::Result<T>) -> Outcome<T> {
        self.write(|world| Ok(call(world)?))
    }

    /// As [`Self::change`], for a short call that changes what [`Self::query_scene`] reads.
    pub(super) fn change_scene<T>(
        self,
        call: impl FnOnce(&mut World) -> crate::Result<T>,
    ) -> Outcome<T> {
        let shared = WORLDS.get(self.id)?;
        shared.world.write(|world| Ok(shared.views.change_in_place(world, call)?))
    }
}
