//! Links within a surface, which its pathfinders know, and bridges between two surfaces.

use super::{LinkHandle, SurfaceHandle, World};
use crate::error::{Result, refuse};
use crate::navmesh::{Link, LinkAttachment};
use crate::path::MOST_LINKS;
use crate::stored::stored;

/// A search between surfaces may try a path for each pair of bridges on one surface.
const MOST_BRIDGES: usize = 1024;

#[derive(Clone)]
pub(super) struct LinkRecord {
    /// Of the start and of the end.
    pub surfaces: [SurfaceHandle; 2],
    /// Each end is in the space of its own surface.
    pub link: Link,
}

impl World {
    /// Adds a link whose ends, given in world space, lie on these surfaces and move with them.
    /// A link within one surface takes effect with its next build, and one between two at once.
    pub fn add_link(
        &mut self,
        start_surface: SurfaceHandle,
        end_surface: SurfaceHandle,
        link: Link,
    ) -> Result<LinkHandle> {
        link.check()?;
        let start = self.surfaces.get(start_surface)?.pose().to_local(link.start);
        let end = self.surfaces.get(end_surface)?.pose().to_local(link.end);
        let is_bridge = start_surface != end_surface;
        if self.links.len() >= MOST_LINKS || (is_bridge && self.bridges.len() >= MOST_BRIDGES) {
            refuse!(
                LimitExceeded,
                "a world may have {MOST_LINKS} links, {MOST_BRIDGES} of them between surfaces"
            );
        }
        let handle = self.links.insert(LinkRecord {
            surfaces: [start_surface, end_surface],
            link: Link { start, end, ..link },
        })?;
        if is_bridge {
            self.bridges.push(handle);
            self.journeys_stale = true;
        } else {
            self.surfaces.get_mut(start_surface)?.edit().links.insert(handle.slot());
        }
        Ok(handle)
    }

    /// Removes a link. It is closed at once.
    pub fn remove_link(&mut self, link: LinkHandle) -> Result<()> {
        self.set_link_enabled(link, false)?;
        match self.links.remove(link)?.surfaces {
            [start, end] if start == end => {
                _ = self.surfaces.get_mut(start)?.edit().links.insert(link.slot())
            }
            _ => self.bridges.retain(|&bridge| bridge != link),
        }
        Ok(())
    }

    /// Opens or closes a link at once. Agents that need it plan again.
    pub fn set_link_enabled(&mut self, link: LinkHandle, enabled: bool) -> Result<()> {
        let record = self.links.get_mut(link)?;
        if std::mem::replace(&mut record.link.enabled, enabled) == enabled {
            return Ok(());
        }
        self.journeys_stale = true;
        let surface = self.surfaces.get_mut(record.surfaces[0])?;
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

    /// Which ends of a link lie on the present navmeshes of an agent type.
    pub fn link_attachment(&self, link: LinkHandle, agent_type: u32) -> Result<LinkAttachment> {
        let LinkRecord { surfaces, link } = self.links.get(link)?;
        let is_attached = |surface: SurfaceHandle, end| -> Result<bool> {
            Ok(self
                .pathfinder(surface, agent_type)?
                .mesh()
                .locate(end, link.snap_distance, u32::MAX)
                .is_some())
        };
        Ok(LinkAttachment {
            start: is_attached(surfaces[0], link.start)?,
            end: is_attached(surfaces[1], link.end)?,
        })
    }
}

stored! { struct LinkRecord { 1 surfaces, 2 link } }
