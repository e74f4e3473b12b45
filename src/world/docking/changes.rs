//! Notices the surfaces that have moved or been rebuilt, and the links that this may concern.

use std::cell::OnceCell;

use glam::{Vec2, Vec3Swizzles};

use super::expected::Range;
use super::{Docking, LazyGraph, Watch};
use crate::geometry::Pose;
use crate::stored::stored;
use crate::world::graph::SurfaceNode;
use crate::world::landings::LandingKind;
use crate::world::links::LinkRecord;
use crate::world::{SurfaceHandle, World};

/// Links that one update looks at again after an edit, in case an end has lost its ground.
const AUDITED_LINKS: u32 = 64;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Seen {
    surface: SurfaceHandle,
    pose: Pose,
    version: u64,
    /// At any time since it was first built.
    has_moved: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Change {
    Moved,
    Rebuilt,
    MovedAndRebuilt,
    FirstBuilt,
}

impl Seen {
    fn find(all: &[Self], surface: SurfaceHandle) -> Option<Self> {
        let index = all.binary_search_by_key(&surface.slot(), |own| own.surface.slot()).ok()?;
        Some(all[index]).filter(|own| own.surface == surface)
    }
}

impl Docking {
    fn change_of(&self, surface: SurfaceHandle) -> Option<Change> {
        let index = self.changed.binary_search_by_key(&surface.slot(), |(own, _)| own.slot());
        index.ok().map(|index| self.changed[index].1)
    }

    pub(super) fn has_moved(&self, surface: SurfaceHandle) -> bool {
        Seen::find(&self.seen, surface).is_some_and(|own| own.has_moved)
    }
}

impl World {
    /// Brings the landings up to date with the poses and the navmeshes.
    pub(in crate::world) fn update_landings(&mut self) {
        if self.surfaces.len() < 2 {
            return self.docking.seen.clear();
        }
        let (revision, graph) = (self.landings.revision(), LazyGraph::new());
        let has_news = self.note_changes();
        self.audit_links(&graph);
        if !self.docking.changed.is_empty() {
            let arrivals = OnceCell::new();
            for index in 0..self.docking.watched.len() {
                let watch = self.docking.watched[index];
                if has_news && self.landings.of(watch.link).is_empty() {
                    self.dock(watch, Range::Far, &graph);
                } else if self
                    .may_have_docked(watch, || arrivals.get_or_init(|| self.arrivals(&graph)))
                {
                    self.dock(watch, Range::Near, &graph);
                }
            }
            for index in 0..self.landings.all().len() {
                self.landings.set(index, self.at_poses(self.landings.all()[index]));
            }
        }
        self.heed_landings_since(revision);
    }

    /// Returns whether some surface is new or has moved for the first time, and so may be a ferry or
    /// a shore that was not known.
    fn note_changes(&mut self) -> bool {
        let Docking { seen, changed, .. } = &mut self.docking;
        let (known, mut has_news) = (seen.len(), false);
        changed.clear();
        for (surface, own) in self.surfaces.iter() {
            let (pose, version) = (*own.pose(), own.version);
            let old = Seen::find(&seen[..known], surface).filter(|old| old.version > 0);
            let change = match old {
                _ if version == 0 => None,
                None => Some(Change::FirstBuilt),
                Some(old) if old.version == version => (old.pose != pose).then_some(Change::Moved),
                Some(old) if old.pose == pose => Some(Change::Rebuilt),
                Some(_) => Some(Change::MovedAndRebuilt),
            };
            changed.extend(change.map(|change| (surface, change)));
            let has_moved = old.is_some_and(|old| old.has_moved || old.pose != pose);
            has_news |= old.map_or(version > 0, |old| old.has_moved != has_moved);
            seen.push(Seen { surface, pose, version, has_moved });
        }
        seen.drain(..known);
        has_news
    }

    /// Looks at all the links of a new surface. After an edit it looks at a few in each update, so
    /// that the edit costs the same however many there are.
    fn audit_links(&mut self, graph: &LazyGraph) {
        let has = |change: Change| self.docking.changed.iter().any(|own| own.1 == change);
        let (slots, [mut slot, left]) = (self.links.slot_count(), self.docking.audit);
        let left = if has(Change::Rebuilt) || has(Change::MovedAndRebuilt) {
            slots
        } else {
            left.min(slots)
        };
        if has(Change::FirstBuilt) {
            let is_new = |own: &LinkRecord| {
                self.docking.change_of(own.surfaces[0]) == Some(Change::FirstBuilt)
            };
            for link in self.links.select(is_new) {
                self.classify(link);
            }
        }
        for _ in 0..left.min(AUDITED_LINKS) {
            slot = (slot % slots + 1) % slots;
            let Some((link, _)) = self.links.in_slot(slot) else { continue };
            if let Some(watch) = self.classify(link) {
                self.dock(watch, Range::Near, graph);
            }
        }
        self.docking.audit = [slot, left.saturating_sub(AUDITED_LINKS)];
    }

    /// A circle round each surface that is new or has moved.
    fn arrivals(&self, graph: &LazyGraph) -> Vec<(Vec2, f32)> {
        let graph = graph.get_or_init(|| self.surface_graph());
        let moved = self.docking.changed.iter().filter(|(_, change)| *change != Change::Rebuilt);
        moved.filter_map(|&(surface, _)| graph.surface(surface).map(SurfaceNode::circle)).collect()
    }

    /// Whether the surfaces that have changed may have brought a link other ground. What an edit
    /// brings to a link that has no landing is left to the audit.
    fn may_have_docked<'a>(
        &self,
        watch: Watch,
        arrivals: impl FnOnce() -> &'a Vec<(Vec2, f32)>,
    ) -> bool {
        let Ok(record) = self.links.get(watch.link) else { return false };
        let change_of = |surface: &SurfaceHandle| self.docking.change_of(*surface);
        let (landings, mut changes) =
            (self.landings.of(watch.link), record.surfaces.iter().filter_map(change_of));
        if landings.iter().any(|landing| landing.kind == LandingKind::Fixed) {
            return changes.any(|change| change != Change::Moved);
        }
        let is_reached = || {
            let ends = record.ends().map(|end| self.in_world(end).xz());
            arrivals().iter().any(|&(centre, radius)| {
                let reach = radius + record.link.snap_distance;
                ends.iter().any(|end| end.distance_squared(centre) <= reach * reach)
            })
        };
        record.joins_surfaces()
            || changes.any(|change| change != Change::Rebuilt || !landings.is_empty())
            || landings.iter().flat_map(|own| &own.surfaces).any(|own| change_of(own).is_some())
            || is_reached()
    }
}

stored! { struct Seen { 1 surface, 2 pose, 3 version, 4 has_moved = false } }
