//! Pathfinders and paths in snapshots. Search tables are worked out again.

use std::sync::Arc;

use super::corners::Corners;
use super::{
    Arrival, Bend, LinkedTables, MOST_LINKS, PathOptions, PathStatus, Pathfinder, Waypoint,
};
use crate::error::Result;
use crate::navmesh::{Link, NavMesh};
use crate::stored::{Reader, Stored, Writer, require, stored};

stored! {
    struct PathOptions { 1 filter, 2 snap_distance, 3 expansion_budget }
    check |own| own.check()
}
stored! {
    enum PathStatus { 0 Complete, 1 Unreachable, 2 BudgetExhausted, 3 StartOffMesh, 4 GoalOffMesh }
}
stored! { struct Waypoint { 1 at, 2 arrival } }
stored! { enum Arrival { 0 Walk, 1 Border(1 edge), 2 Link(1 end) } }
stored! { struct Bend { 1 at, 2 edges_after, 3 is_end, 4 turns_left } }

/// Three values, each shared as it is in memory: the mesh with its corners, that with its links,
/// and which of them are open.
impl Stored for Pathfinder {
    fn write(&self, writer: &mut Writer) {
        let Self { mesh, corners, tables, enabled, routers: _ } = self;
        let LinkedTables { links, landmarks: _, regions: _, dead_ends: _, pockets: _ } = &**tables;
        writer.shared(tables, |writer| {
            writer.shared(corners, |writer| mesh.write(writer));
            links.links.write(writer);
        });
        enabled.write(writer);
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        let linked = reader.shared(|reader| {
            let (mesh, corners, sightings) = reader.shared(|reader| {
                let mesh = Arc::<NavMesh>::read(reader)?;
                let (corners, sightings) = Corners::new(&mesh, reader.workers);
                Ok((mesh, Arc::new(corners), Arc::new(sightings)))
            })?;
            let links: Vec<Link> = reader.list()?;
            require(links.len() <= MOST_LINKS, "a navmesh has too many links")?;
            Ok(Self::with_corners(mesh, corners, &sightings, links, reader.workers))
        })?;
        let enabled = Arc::<Vec<bool>>::read(reader)?;
        require(enabled.len() == linked.enabled.len(), "links do not match their switches")?;
        Ok(Self { enabled, ..linked })
    }
}
