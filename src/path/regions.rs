//! Which ground can be reached from where, known without a search.

use std::sync::Arc;

use parking_lot::Mutex;

use super::Pathfinder;
use super::links::Links;
use crate::geometry::sets::DisjointSets;
use crate::groups::Groups;
use crate::navmesh::NavMesh;

/// Area masks whose regions are remembered.
const MOST_MASKS: usize = 16;

/// The ground that hangs together on foot under one area mask.
pub(super) struct Regions {
    /// For each polygon, the lowest polygon of its region.
    labels: Vec<u32>,
    /// The link ends in each region.
    ends: Groups<u32>,
}

impl Regions {
    fn new(mesh: &NavMesh, links: &Links, mask: u32) -> Self {
        let mut sets = DisjointSets::new(mesh.polygons.len());
        for edge in mesh
            .edges
            .iter()
            .filter(|edge| mesh.is_open(edge.polygon, mask) && mesh.is_open(edge.across, mask))
        {
            sets.join(edge.polygon, edge.across);
        }
        let labels: Vec<u32> =
            (0..mesh.polygons.len() as u32).map(|polygon| sets.root(polygon)).collect();
        let ends = (0..)
            .zip(&links.ends)
            .filter_map(|(end, at)| Some((labels[(*at)?.polygon as usize], end)));
        Self { ends: Groups::new(labels.len(), ends), labels }
    }
}

/// Regions by mask. Those of the mask that closes nothing are made up front.
pub(super) struct RegionCache {
    open: Arc<Regions>,
    masked: Mutex<Vec<(u32, Arc<Regions>)>>,
}

impl RegionCache {
    pub fn new(mesh: &NavMesh, links: &Links) -> Self {
        Self { open: Arc::new(Regions::new(mesh, links, u32::MAX)), masked: Mutex::default() }
    }

    fn get(&self, mesh: &NavMesh, links: &Links, mask: u32) -> Arc<Regions> {
        let closed = mesh.areas_present & !mask;
        if closed == 0 {
            return self.open.clone();
        }
        let mut masked = self.masked.lock();
        if let Some((_, regions)) = masked.iter().find(|(known, _)| *known == closed) {
            return regions.clone();
        }
        let regions = Arc::new(Regions::new(mesh, links, mask));
        masked.truncate(MOST_MASKS - 1);
        masked.insert(0, (closed, regions.clone()));
        regions
    }
}

/// The regions that can be reached from one polygon.
#[derive(Default)]
pub(super) struct Reach {
    reached: Vec<u32>,
    is_reached: Vec<bool>,
}

impl Reach {
    /// Returns a test for whether a polygon can be reached from `start`.
    pub fn from(
        &mut self,
        pathfinder: &Pathfinder,
        start: u32,
        mask: u32,
    ) -> impl Fn(u32) -> bool + use<'_> {
        let (mesh, links) = (&*pathfinder.mesh, &pathfinder.tables.links);
        let regions = pathfinder.tables.regions.get(mesh, links, mask);
        self.reached.drain(..).for_each(|region| self.is_reached[region as usize] = false);
        self.is_reached.resize(mesh.polygons.len(), false);
        self.add(regions.labels[start as usize]);
        let mut next = 0;
        while let Some(&region) = self.reached.get(next) {
            next += 1;
            for &end in regions.ends.get(region) {
                if let Some((_, far)) =
                    links.crossing(end).filter(|_| pathfinder.can_enter(end, mask))
                {
                    self.add(regions.labels[far.polygon as usize]);
                }
            }
        }
        move |polygon| self.is_reached[regions.labels[polygon as usize] as usize]
    }

    fn add(&mut self, region: u32) {
        if !std::mem::replace(&mut self.is_reached[region as usize], true) {
            self.reached.push(region);
        }
    }
}
