//! The surfaces that regions share when they are under none: one for each navigation map.

use std::collections::BTreeMap;

use godot::prelude::*;
use wayfold::world::{SurfaceHandle, SurfaceSettings, World};

use super::overlay::Overlay;
use crate::complaint::Outcome;
use crate::realm::{Realm, SurfaceEntry, with_realm};
use crate::runtime::{Frame, Urgency};

pub struct Implicit {
    /// `None` for the world's own map.
    pub map: Option<Rid>,
    /// A region that has used it since the last step. Without one it is removed.
    user: Option<InstanceId>,
    version: u64,
    overlay: Overlay,
}

impl Implicit {
    pub fn new(map: Option<Rid>, user: Option<InstanceId>) -> Self {
        Self { map, user, version: 0, overlay: Overlay::default() }
    }

    /// Whether the surface has been built since the last call.
    fn note_version(&mut self, world: &World, surface: SurfaceHandle) -> bool {
        let version = world.surface_info(surface).map_or(0, |info| info.version);
        std::mem::replace(&mut self.version, version) != version
    }
}

impl Realm {
    /// The surface that a region is part of. Call it in every step.
    pub fn home_of_region(
        &mut self,
        region: &Gd<Node>,
        map: Option<Rid>,
    ) -> Outcome<SurfaceHandle> {
        if let Some(above) = self.surface_above(region).filter(|_| map.is_none()) {
            return Ok(above);
        }
        let user = Some(region.instance_id());
        for entry in &mut self.surfaces {
            if let Some(own) = entry.implicit.as_mut().filter(|own| own.map == map) {
                own.user = user;
                return Ok(entry.handle);
            }
        }
        let handle = self.world.add_surface(SurfaceSettings::default())?;
        self.add_surface(SurfaceEntry::new(
            handle,
            root_of(region),
            Some(Implicit::new(map, user)),
        ));
        Ok(handle)
    }

    /// The one surface that a map stands for. `None` for all, while no region has a map of its own.
    pub fn surface_of_map(&self, map: Option<Rid>) -> Option<SurfaceHandle> {
        let map_of = |entry: &SurfaceEntry| entry.implicit.as_ref().and_then(|own| own.map);
        self.surfaces.iter().find_map(map_of)?;
        let find = |map| self.surfaces.iter().find(|entry| map_of(entry) == map);
        find(map).or_else(|| find(None)).map(|entry| entry.handle)
    }
}

pub fn root_of(node: &Gd<Node>) -> Gd<Node> {
    std::iter::successors(Some(node.clone()), |node| node.get_parent())
        .last()
        .unwrap_or(node.clone())
}

/// Call it once the regions have been visited. The first regions of a level take effect at once.
pub fn before_step(frame: &Frame) {
    with_realm(frame.space, |realm| {
        let implicit = realm
            .surfaces
            .iter()
            .filter_map(|entry| Some((entry.handle, entry.implicit.as_ref()?.user)));
        for (surface, user) in BTreeMap::from_iter(implicit) {
            if user.is_none() {
                realm.remove_surface(surface);
            } else if !realm.is_baked(surface) {
                // It fails while its regions are all empty.
                realm.world.rebuild(surface).ok();
            }
        }
    });
}

/// Between two steps, as [`before_step`] and a rebuild.
pub fn settle(urgency: Urgency, frame: &Frame) {
    before_step(frame);
    with_realm(frame.space, |Realm { world, surfaces, revision, .. }| {
        for SurfaceEntry { handle, implicit, .. } in surfaces {
            let Some(own) = implicit else { continue };
            if urgency == Urgency::Everything
                && world.surface_info(*handle).is_ok_and(|info| info.is_outdated)
            {
                world.rebuild(*handle).ok();
            }
            *revision += u64::from(own.note_version(world, *handle));
        }
    });
}

pub fn after_step(frame: &Frame) {
    with_realm(frame.space, |Realm { world, surfaces, revision, .. }| {
        for SurfaceEntry { handle, implicit, .. } in surfaces {
            let Some(own) = implicit else { continue };
            *revision += u64::from(own.note_version(world, *handle));
            let user = own.user.take().filter(|_| frame.shows_shapes);
            let user = user.and_then(|id| Gd::<Node>::try_from_instance_id(id).ok());
            own.overlay.show(
                user.filter(|node| node.is_inside_tree()).as_ref(),
                world,
                *handle,
                frame.space,
            );
        }
    });
}
