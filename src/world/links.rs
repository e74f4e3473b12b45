//! Links within a surface, which its pathfinders know, and between two surfaces.

use super::{LinkHandle, SurfaceHandle, World};
use crate::error::{Result, refuse};
use crate::navmesh::{Link, LinkAttachment};
use crate::path::MOST_LINKS;
use crate::stored::stored;

/// A search between surfaces may weigh each pair of these links on one surface.
const MAX_LINKS_BETWEEN_SURFACES: usize = 1024;

#[derive(Clone)]
pub(super) struct LinkRecord {
    /// Of the start and of the end.
    pub surfaces: [SurfaceHandle; 2],
    /// Each end is in the space of its own surface.
    pub link: Link,
}

impl LinkRecord {
    pub fn joins_surfaces(&self) -> bool {
        self.surfaces[0] != self.surfaces[1]
    }
}

impl World {
    /// Checks a link whose ends are in world space, and puts them on their surfaces.
    fn link_record(&self, surfaces: [SurfaceHandle; 2], link: Link) -> Result<LinkRecord> {
        link.check()?;
        let start = self.surfaces.get(surfaces[0])?.pose().to_local(link.start);
        let end = self.surfaces.get(surfaces[1])?.pose().to_local(link.end);
        Ok(LinkRecord { surfaces, link: Link { start, end, ..link } })
    }

    fn check_room_between_surfaces(&self) -> Result<()> {
        if self.links_between_surfaces() >= MAX_LINKS_BETWEEN_SURFACES {
            refuse!(
                LimitExceeded,
                "a world may have {MAX_LINKS_BETWEEN_SURFACES} links between surfaces"
            );
        }
        Ok(())
    }

    /// Adds a link whose ends, given in world space, lie on these surfaces and move with them.
    /// A link within one surface takes effect with its next build, and one between two at once.
    ///
    /// An end that has no ground on its surface attaches to any other that brings some, as a lift
    /// does to its landing.
    pub fn add_link(
        &mut self,
        start_surface: SurfaceHandle,
        end_surface: SurfaceHandle,
        link: Link,
    ) -> Result<LinkHandle> {
        let record = self.link_record([start_surface, end_surface], link)?;
        if self.links.len() >= MOST_LINKS {
            refuse!(LimitExceeded, "a world may have {MOST_LINKS} links");
        }
        if record.joins_surfaces() {
            self.check_room_between_surfaces()?;
        }
        let handle = self.links.insert(record)?;
        if start_surface == end_surface {
            self.surfaces.get_mut(start_surface)?.edit().links.insert(handle.slot());
        }
        self.dock_link(handle);
        Ok(handle)
    }

    /// A link with its ends in world space, and the surfaces that they were given.
    pub fn link(&self, link: LinkHandle) -> Result<(Link, [SurfaceHandle; 2])> {
        let &LinkRecord { surfaces, link } = self.links.get(link)?;
        let start = self.surfaces.get(surfaces[0])?.pose().to_world(link.start);
        let end = self.surfaces.get(surfaces[1])?.pose().to_world(link.end);
        Ok((Link { start, end, ..link }, surfaces))
    }

    /// Changes a link, which keeps its handle. Within one surface the old link serves until the
    /// next build takes effect, but is opened or closed at once. It may be called in every step.
    pub fn set_link(
        &mut self,
        handle: LinkHandle,
        start_surface: SurfaceHandle,
        end_surface: SurfaceHandle,
        link: Link,
    ) -> Result<()> {
        let mut new = self.link_record([start_surface, end_surface], link)?;
        let (old, (now, _)) = (self.links.get(handle)?.clone(), self.link(handle)?);
        if new.joins_surfaces() && !old.joins_surfaces() {
            self.check_room_between_surfaces()?;
        }
        // An end that was read and given back must not creep by rounding.
        if (start_surface, link.start) == (old.surfaces[0], now.start) {
            new.link.start = old.link.start;
        }
        if (end_surface, link.end) == (old.surfaces[1], now.end) {
            new.link.end = old.link.end;
        }
        self.set_link_enabled(handle, link.enabled)?;
        if (new.surfaces, new.link) == (old.surfaces, Link { enabled: link.enabled, ..old.link }) {
            return Ok(());
        }
        for record in [&old, &new].into_iter().filter(|record| !record.joins_surfaces()) {
            self.surfaces.get_mut(record.surfaces[0])?.edit().links.insert(handle.slot());
        }
        *self.links.get_mut(handle)? = new;
        self.redock_link(handle, &old);
        Ok(())
    }

    /// Removes a link. It is closed at once.
    pub fn remove_link(&mut self, link: LinkHandle) -> Result<()> {
        self.set_link_enabled(link, false)?;
        self.undock_link(link);
        let record = self.links.remove(link)?;
        if !record.joins_surfaces() {
            self.surfaces.get_mut(record.surfaces[0])?.edit().links.insert(link.slot());
        }
        Ok(())
    }

    /// Opens or closes a link at once. Agents that need it plan again.
    pub fn set_link_enabled(&mut self, link: LinkHandle, enabled: bool) -> Result<()> {
        let record = self.links.get_mut(link)?;
        if std::mem::replace(&mut record.link.enabled, enabled) == enabled {
            return Ok(());
        }
        let surface = record.surfaces[0];
        self.journeys_stale = true;
        self.dock_link(link);
        let surface = self.surfaces.get_mut(surface)?;
        if surface.job.is_some() {
            surface.switched_links.insert(link.slot());
        }
        let (Some(built), Some(crowd)) = (&surface.built, &mut surface.crowd) else {
            return Ok(());
        };
        let (mut pathfinders, mut is_in_use) = (crowd.pathfinders().to_vec(), false);
        for (pathfinder, layer) in pathfinders.iter_mut().zip(&built.layers) {
            for (slot, _) in layer.links.slots_of(link.slot()).filter(|own| own.1 == link) {
                pathfinder.set_link_enabled(slot as usize, enabled)?;
                is_in_use = true;
            }
        }
        if is_in_use { crowd.set_pathfinders(pathfinders) } else { Ok(()) }
    }

    /// The links that the bake generated, in world space. They are not part of a navmesh file:
    /// a game that loads one without its sources stores these and adds them.
    pub fn generated_links(&self, surface: SurfaceHandle, agent_type: u32) -> Result<Vec<Link>> {
        self.pathfinder(surface, agent_type)?;
        let surface = self.surfaces.get(surface)?;
        let in_world = |link: &Link| Link {
            start: surface.pose().to_world(link.start),
            end: surface.pose().to_world(link.end),
            ..*link
        };
        Ok(surface
            .built
            .iter()
            .flat_map(|built| built.layers[agent_type as usize].links.generated())
            .map(in_world)
            .collect())
    }

    /// Which ends of a link have ground of an agent type now. Neither has for a type that may not
    /// use it.
    pub fn link_attachment(&self, link: LinkHandle, agent_type: u32) -> Result<LinkAttachment> {
        for surface in self.links.get(link)?.surfaces {
            self.pathfinder(surface, agent_type)?;
        }
        let [start, end] = self.attached_ends(link, agent_type)?;
        Ok(LinkAttachment { start, end })
    }
}

stored! { struct LinkRecord { 1 surfaces, 2 link } }
