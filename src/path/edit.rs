//! A pathfinder that follows its navmesh and links as they change, and fills its tables again.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::graph::VisibilityGraph;
use super::landmarks::Landmarks;
use super::links::{Change, Links};
use super::tiled::CostTables;
use super::{Linked, Pathfinder, Tables};
use crate::error::{Result, refuse};
use crate::navmesh::{Link, NavMesh};
use crate::workers::Workers;

/// Work between two reports of progress, in polygons looked through: a few milliseconds.
const WORK_BETWEEN_REPORTS: u32 = 200_000;
/// The shares of [`Pathfinder::fill`] at which the lists, and then the landmarks, are done.
const STAGES: [f32; 2] = [0.4, 0.95];

impl Linked {
    pub(super) fn new(
        base: Arc<NavMesh>,
        mesh: Arc<NavMesh>,
        slots: &[(u32, Option<Link>)],
    ) -> Self {
        let (mut links, mut cost_tables) = (Links::default(), CostTables::default());
        links.update(
            [&*mesh, &*base].map(|mesh| Change { old: mesh, new: mesh, tiles: &[] }),
            slots,
        );
        cost_tables.forget(&mesh, mesh.tiles().map(|tile| tile.coordinate));
        Self { mesh, base, links, cost_tables }
    }
}

impl Tables {
    fn unfilled(linked: &Arc<Linked>) -> Self {
        Self {
            graph: VisibilityGraph::new(&linked.mesh),
            landmarks: Landmarks::new(linked.clone()),
        }
    }
}

impl Pathfinder {
    /// With no links, and its tables still to be filled. `mesh` is `base` less its obstacles.
    pub(crate) fn unfilled(base: Arc<NavMesh>, mesh: Arc<NavMesh>) -> Self {
        let linked = Arc::new(Linked::new(base, mesh, &[]));
        Self::with_tables(linked.clone(), Tables::unfilled(&linked))
    }

    /// With no switches for its links yet.
    pub(super) fn with_tables(linked: Arc<Linked>, tables: Tables) -> Self {
        let (first_lanes, enabled, routers, wider_cache) = Default::default();
        Self {
            mesh: linked.mesh.clone(),
            linked,
            tables: tables.into(),
            first_lanes,
            enabled,
            routers,
            wider_cache,
        }
    }

    /// For the next version of both meshes, with these slots of its links set or emptied. The
    /// links must have been checked. The tables round the edit are left to be filled.
    pub(crate) fn edited(
        &self,
        base: Arc<NavMesh>,
        mesh: Arc<NavMesh>,
        changes: &[(u32, Option<Link>)],
    ) -> Self {
        if mesh.layout != self.mesh.layout {
            let kept = (0..self.links().slot_count).map(|slot| (slot, self.link(slot)));
            let links: Vec<_> = kept.chain(changes.iter().copied()).collect();
            return Self::unfilled(base.clone(), mesh.clone()).edited(base, mesh, &links);
        }
        let tiles = [mesh.renumbered_tiles(&self.mesh), base.renumbered_tiles(&self.linked.base)];
        if changes.is_empty() && Arc::ptr_eq(&mesh, &self.mesh) && tiles[1].is_empty() {
            return self.clone();
        }
        let change = [
            Change { old: &self.mesh, new: &mesh, tiles: &tiles[0] },
            Change { old: &self.linked.base, new: &base, tiles: &tiles[1] },
        ];
        let (mut links, mut cost_tables) = (self.links().clone(), self.cost_tables().clone());
        let (moved_ends, with_new_ends) = links.update(change, changes);
        cost_tables.forget(&mesh, tiles[0].iter().chain(&with_new_ends).copied());
        let linked =
            Arc::new(Linked { mesh: mesh.clone(), base: base.clone(), links, cost_tables });
        let mut tables = Tables::clone(&self.tables);
        tables.graph.forget(change[0], &with_new_ends);
        tables.landmarks.forget(change, &linked, &moved_ends);
        let mut edited = Self { mesh, linked, tables: tables.into(), ..self.clone() };
        for &(slot, link) in changes {
            edited.switch(slot, link.is_some_and(|link| link.enabled));
        }
        edited
    }

    /// The mesh without its obstacles.
    pub(crate) fn base(&self) -> &NavMesh {
        &self.linked.base
    }

    /// The same ground and links, for one who keeps it but will not search it.
    pub(crate) fn without_tables(&self) -> Self {
        Self { tables: Tables::unfilled(&self.linked).into(), ..self.clone() }
    }

    /// Whether its search tables are whole. After an edit they are not, until steps have filled
    /// them again. Paths are just as short meanwhile, and take longer to find.
    pub fn are_tables_filled(&self) -> bool {
        self.tables.graph.is_filled() && self.tables.landmarks.are_filled()
    }

    /// Fills its tables by about `budget` polygons looked through. Returns the work done.
    pub(crate) fn refill(&mut self, budget: u32) -> u32 {
        if self.are_tables_filled() {
            return 0;
        }
        let Tables { graph, landmarks } = Arc::make_mut(&mut self.tables);
        self.routers.with(|router| {
            let mut spent = 0_u32;
            while spent < budget && !(graph.is_filled() && landmarks.are_filled()) {
                let work = match graph.unlisted().next().is_some() || landmarks.are_filled() {
                    true => graph.work(&self.mesh, &self.linked.links, &mut router.graph_scratch),
                    false => landmarks.work(&self.linked, budget - spent),
                };
                spent = spent.saturating_add(work);
            }
            spent
        })
    }

    /// Fills all of its tables now.
    pub(crate) fn fill(
        &mut self,
        progress: &(dyn Fn(f32) -> ControlFlow<()> + Sync),
        workers: &Workers,
    ) -> Result<()> {
        let report = |done: f32| match progress(done) {
            ControlFlow::Break(()) => refuse!(Cancelled, "the build was cancelled"),
            ControlFlow::Continue(()) => Ok(()),
        };
        if !self.are_tables_filled() {
            let graph = &mut Arc::make_mut(&mut self.tables).graph;
            graph.list_all(
                &self.mesh,
                &self.linked.links,
                &|done| report(done * STAGES[0]),
                workers,
            )?;
        }
        while self.refill(WORK_BETWEEN_REPORTS) > 0 {
            report(STAGES[0] + (STAGES[1] - STAGES[0]) * self.tables.landmarks.share_done())?;
        }
        Ok(())
    }

    pub(super) fn filled(mut self, workers: &Workers) -> Self {
        self.fill(&|_| ControlFlow::Continue(()), workers).expect("only a cancel stops it");
        self
    }
}
