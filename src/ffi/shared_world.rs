//! A world that any thread may call: behind its lock, but for the view that queries read.

use std::sync::Arc;

use parking_lot::{Mutex, RwLock};

use super::guard::{Guarded, Outcome};
use super::handles::wf_world;
use super::registry::Registry;
use crate::world::{GroundView, World};

struct SharedWorld {
    world: Guarded<World>,
    /// The ground as the last call that changed the world left it; `None` once that is destroyed.
    view: Mutex<Option<GroundView>>,
    /// Queries share it. Only destroying the world takes it alone, to wait for them.
    queries: RwLock<()>,
}

static WORLDS: Registry<SharedWorld> = Registry::new(1, "world");

impl wf_world {
    pub(super) fn register(world: World) -> Self {
        let view = Mutex::new(Some(world.ground_view()));
        let world = Guarded::new(WORLDS.noun, world);
        Self { id: WORLDS.insert(Arc::new(SharedWorld { world, view, queries: RwLock::new(()) })) }
    }

    /// Waits for the calls that are inside the world. Its threads are joined on this one, since no
    /// view is left to keep them.
    pub(super) fn destroy(self) -> Outcome {
        let shared = WORLDS.remove(self.id)?;
        let world = shared.world.take();
        let view = {
            let _no_queries = shared.queries.write();
            shared.view.lock().take()
        };
        drop((view, world));
        Ok(())
    }

    pub(super) fn read<T>(self, body: impl FnOnce(&World) -> Outcome<T>) -> Outcome<T> {
        WORLDS.get(self.id)?.world.read(body)
    }

    /// Queries see what it did once it returns.
    pub(super) fn write<T>(self, body: impl FnOnce(&mut World) -> Outcome<T>) -> Outcome<T> {
        let shared = WORLDS.get(self.id)?;
        shared.world.write(|world| {
            let outcome = body(world);
            world.publish_view(&shared.view);
            outcome
        })
    }

    /// Runs on the latest view of the ground, without the world's lock.
    pub(super) fn query<T>(self, body: impl FnOnce(&GroundView) -> Outcome<T>) -> Outcome<T> {
        let shared = WORLDS.get(self.id)?;
        let _running = shared.queries.read();
        let view = shared.view.lock().clone();
        shared.world.run(view.as_ref(), body)
    }

    /// [`Self::read`] for one call of the world.
    pub(super) fn ask<T>(self, call: impl FnOnce(&World) -> crate::Result<T>) -> Outcome<T> {
        self.read(|world| Ok(call(world)?))
    }

    /// [`Self::write`] for one call of the world.
    pub(super) fn change<T>(self, call: impl FnOnce(&mut World) -> crate::Result<T>) -> Outcome<T> {
        self.write(|world| Ok(call(world)?))
    }
}
