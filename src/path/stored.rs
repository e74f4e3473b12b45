//! Pathfinders and paths in snapshots.

use std::sync::Arc;

use super::graph::{StoredGraph, VisibilityGraph};
use super::landmarks::{Landmarks, StoredLandmarks};
use super::{
    Arrival, Bend, Linked, MOST_LINKS, PathOptions, PathStatus, Pathfinder, Switches, Tables,
    Waypoint,
};
use crate::error::Result;
use crate::navmesh::{Link, NavMesh};
use crate::stored::{Reader, Stored, Writer, require, stored};

stored! {
    struct PathOptions { 1 filter, 2 snap_distance, 3 expansion_budget, 4 clearance = 0.0 }
    check |own| own.check()
}
stored! {
    enum PathStatus { 0 Complete, 1 Unreachable, 2 BudgetExhausted, 3 StartOffMesh, 4 GoalOffMesh }
}
stored! { struct Waypoint { 1 at, 2 arrival } }
stored! { enum Arrival { 0 Walk, 1 Border(1 edge), 2 Link(1 end) } }
stored! { struct Bend { 1 at, 2 edges_after, 3 is_end, 4 turns_left } }

impl Stored for Linked {
    fn write(&self, writer: &mut Writer) {
        let Self { mesh, base, links, cost_tables: _ } = self;
        let slots: Vec<_> = (0..links.slot_count).map(|slot| links.get(slot).copied()).collect();
        [mesh, base].into_iter().for_each(|mesh| mesh.write(writer));
        slots.write(writer);
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        let [mesh, base] = <[Arc<NavMesh>; 2]>::read(reader)?;
        require(mesh.layout == base.layout, "a navmesh does not match its base")?;
        Ok(Self::new(base, mesh, &into_slots(reader.list()?)?))
    }
}

/// Two values, each shared as it is in memory: the tables with what they are for, and which links
/// are open.
impl Stored for Pathfinder {
    fn write(&self, writer: &mut Writer) {
        let Self { mesh, linked, tables, enabled, first_lanes: _, routers: _, wider_cache: _ } =
            self;
        writer.shared(tables, |writer| {
            linked.write(writer);
            tables.graph.to_stored(mesh).write(writer);
            tables.landmarks.to_stored().write(writer);
        });
        // Versions with more slots may share it, so the closed ones at its end are left out.
        let switches = (0..count_to_last_open(enabled)).map(|slot| self.is_enabled(slot));
        writer.shared(enabled, |writer| switches.collect::<Vec<_>>().write(writer));
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        let own = reader.shared(if reader.version == 1 { read_version_1 } else { read_tables })?;
        let enabled = reader.shared(read_switches)?;
        let fits = count_to_last_open(&enabled) <= own.links().slot_count;
        require(fits, "links do not match their switches").map(|()| Self { enabled, ..own })
    }
}

fn count_to_last_open(switches: &Switches) -> u32 {
    switches.differences(&Switches::default()).last().map_or(0, |slot| slot + 1)
}

fn read_switches(reader: &mut Reader) -> Result<Arc<Switches>> {
    let (list, mut switches) = (reader.list::<bool>()?, Switches::default());
    require(list.len() <= MOST_LINKS, "a navmesh has too many links")?;
    (0..).zip(list).filter(|own| own.1).for_each(|(slot, _)| *switches.get_mut(slot) = true);
    Ok(switches.into())
}

fn read_tables(reader: &mut Reader) -> Result<Pathfinder> {
    let linked = Arc::<Linked>::read(reader)?;
    let (graph, landmarks) = (StoredGraph::read(reader)?, StoredLandmarks::read(reader)?);
    let tables = Tables {
        graph: VisibilityGraph::from_stored(graph, &linked.mesh, &linked.links, reader.workers)?,
        landmarks: Landmarks::from_stored(landmarks, &linked)?,
    };
    Ok(Pathfinder::with_tables(linked, tables))
}

/// It had no tables, and no base apart from its mesh.
fn read_version_1(reader: &mut Reader) -> Result<Pathfinder> {
    let mesh = reader.shared(Arc::<NavMesh>::read)?;
    let slots = into_slots(reader.list::<Link>()?.into_iter().map(Some).collect())?;
    let bare = Pathfinder::unfilled(mesh.clone(), mesh.clone());
    Ok(bare.edited(mesh.clone(), mesh, &slots).filled(reader.workers))
}

fn into_slots(links: Vec<Option<Link>>) -> Result<Vec<(u32, Option<Link>)>> {
    require(links.len() <= MOST_LINKS, "a navmesh has too many links")?;
    Ok((0..).zip(links).collect())
}
