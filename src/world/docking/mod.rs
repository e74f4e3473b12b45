//! Finds the ground at the ends of links as surfaces come, go and move, and notes it as landings.
//!
//! An end stands on the surface that it was given if it can. If that has no ground there, it stays
//! where it is relative to the link's other end, and stands on whichever surface brings some.

mod changes;
mod dock;
mod expected;
mod stance;

use std::cell::OnceCell;
use std::sync::Arc;

use changes::{Change, Seen};
use expected::Range;
use glam::Vec3;

use super::graph::SurfaceGraph;
use super::landings::ROUNDING;
use super::links::LinkRecord;
use super::{LinkHandle, SurfaceHandle, World};
use crate::error::Result;
use crate::geometry::Pose;
use crate::path::Pathfinder;
use crate::stored::{require, stored};

#[derive(Default)]
pub(super) struct Docking {
    /// In order of link: those that were given two surfaces, and those with an end that hangs over
    /// the edge of their one.
    watched: Arc<Vec<Watch>>,
    /// The surfaces as of the last update, in order of slot. Empty if there are fewer than two.
    seen: Vec<Seen>,
    /// The slot of the next link to audit, and how many are left.
    audit: [u32; 2],
    /// The surfaces that have moved or been rebuilt since the last update, in order of slot.
    changed: Vec<(SurfaceHandle, Change)>,
}

#[derive(Clone, Copy)]
struct Watch {
    link: LinkHandle,
    /// Each end as it was made, in the space of the other end's surface.
    carried: [Vec3; 2],
}

/// A point in the space of a surface.
type Local = (SurfaceHandle, Vec3);

/// Only made if some end has to look beyond its own surface.
type LazyGraph = OnceCell<Arc<SurfaceGraph>>;

impl LinkRecord {
    fn ends(&self) -> [Local; 2] {
        [(self.surfaces[0], self.link.start), (self.surfaces[1], self.link.end)]
    }
}

impl Docking {
    fn find(&self, link: LinkHandle) -> std::result::Result<usize, usize> {
        self.watched.binary_search_by_key(&link, |watch| watch.link)
    }
}

impl World {
    fn pose_or_origin(&self, surface: SurfaceHandle) -> &Pose {
        self.surfaces.get(surface).map_or(&Pose::IDENTITY, |own| own.pose())
    }

    fn in_world(&self, (surface, point): Local) -> Vec3 {
        self.pose_or_origin(surface).to_world(point)
    }

    fn pathfinders_of(&self, surface: SurfaceHandle) -> &[Pathfinder] {
        let crowd = self.surfaces.get(surface).ok().and_then(|own| own.crowd.as_ref());
        crowd.map_or(&[], |crowd| crowd.pathfinders())
    }

    /// Starts or stops watching a link, as its ends require.
    fn classify(&mut self, link: LinkHandle) -> Option<Watch> {
        let record = self.links.get(link).ok()?;
        let is_wanted = record.joins_surfaces()
            || !self.landings.of(link).is_empty()
            || (self.surfaces.len() > 1
                && !self.pathfinders_of(record.surfaces[0]).is_empty()
                && (0..2).any(|end| self.own_ground(record, end).1));
        match (self.docking.find(link), is_wanted) {
            (Ok(index), true) => Some(self.docking.watched[index]),
            (Err(index), true) => {
                let watch = Watch { link, carried: self.carried_ends(record) };
                Arc::make_mut(&mut self.docking.watched).insert(index, watch);
                Some(watch)
            }
            (Ok(index), false) => {
                Arc::make_mut(&mut self.docking.watched).remove(index);
                None
            }
            (Err(_), false) => None,
        }
    }

    fn carried_ends(&self, record: &LinkRecord) -> [Vec3; 2] {
        [0, 1].map(|end| match record.joins_surfaces() {
            true => self
                .pose_or_origin(record.surfaces[1 - end])
                .to_local(self.in_world(record.ends()[end])),
            false => record.ends()[end].1,
        })
    }

    /// Takes up a link that has been added, switched or otherwise changed.
    pub(super) fn dock_link(&mut self, link: LinkHandle) {
        let revision = self.landings.revision();
        let range = if self.docking.find(link).is_ok() { Range::Near } else { Range::Far };
        if let Some(watch) = self.classify(link) {
            self.dock(watch, range, &LazyGraph::new());
        }
        self.heed_landings_since(revision);
    }

    fn heed_landings_since(&mut self, revision: u64) {
        if self.landings.revision() != revision {
            self.landings.share_motion();
            self.journeys_stale = true;
        }
    }

    /// Takes up new ends. A link that has only been carried along by one of its surfaces is the same
    /// link, and keeps its landings.
    pub(super) fn redock_link(&mut self, link: LinkHandle, old: &LinkRecord) {
        if let (Ok(index), Ok(new)) = (self.docking.find(link), self.links.get(link)) {
            let (carried, snap) = (self.docking.watched[index].carried, new.link.snap_distance);
            let miss = |end: usize, place: Local| {
                self.in_world(place).distance(self.in_world(new.ends()[end]))
            };
            let on_own = match old.surfaces == new.surfaces {
                true => miss(0, old.ends()[0]).max(miss(1, old.ends()[1])),
                false => f32::INFINITY,
            };
            let with = |end: usize| {
                miss(end, old.ends()[end]).max(miss(1 - end, (old.surfaces[end], carried[1 - end])))
            };
            let (as_carried, mut made) = (with(0).min(with(1)), self.carried_ends(new));
            // A gangway that is changed a little while its ship is away must not become a teleporter.
            if on_own < as_carried && on_own <= snap {
                let before = self.carried_ends(old);
                made = [0, 1].map(|end| carried[end] + (made[end] - before[end]));
            }
            Arc::make_mut(&mut self.docking.watched)[index].carried = made;
            if on_own.min(as_carried) > snap + ROUNDING {
                self.undock_link(link);
            }
        }
        self.dock_link(link);
    }

    pub(super) fn undock_link(&mut self, link: LinkHandle) {
        if let Ok(index) = self.docking.find(link) {
            Arc::make_mut(&mut self.docking.watched).remove(index);
            self.landings.remove_where(|landing| landing.link == link);
            self.journeys_stale = true;
        }
    }

    /// Forgets a surface that has been removed with its links.
    pub(super) fn undock_surface(&mut self, surface: SurfaceHandle) {
        let links = &self.links;
        Arc::make_mut(&mut self.docking.watched).retain(|watch| links.get(watch.link).is_ok());
        self.landings
            .remove_where(|own| own.surfaces.contains(&surface) || links.get(own.link).is_err());
    }

    /// A snapshot of version 1 has no landings, so its links count as made where they are.
    pub(super) fn check_docking(&mut self) -> Result<()> {
        let Docking { watched, .. } = &self.docking;
        require(watched.is_sorted_by(|one, next| one.link < next.link), "links are out of order")?;
        for link in self.links.select(LinkRecord::joins_surfaces) {
            if self.docking.find(link).is_err()
                && let Some(watch) = self.classify(link)
            {
                self.dock(watch, Range::Far, &LazyGraph::new());
            }
        }
        Ok(())
    }

    /// The links that were given two surfaces.
    pub(super) fn links_between_surfaces(&self) -> usize {
        let records =
            self.docking.watched.iter().filter_map(|watch| self.links.get(watch.link).ok());
        records.filter(|record| record.joins_surfaces()).count()
    }
}

stored! { struct Watch { 1 link, 2 carried } }
stored! { struct Docking: Clone { 1 watched, 2 seen, 3 audit } scratch { changed } }
