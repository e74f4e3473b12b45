//! Finds the ground at the ends of links as surfaces come, go and move, and notes it as landings.
//!
//! An end stands on the surface that it was given if it can. If that has no ground there, it stays
//! where it is relative to the link's other end, and stands on whichever surface brings some.

use std::cell::OnceCell;
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::graph::{SurfaceGraph, SurfaceNode};
use super::landings::{Landing, LandingKind, ROUNDING};
use super::links::LinkRecord;
use super::{LinkHandle, SurfaceHandle, World};
use crate::error::Result;
use crate::geometry::Pose;
use crate::navmesh::Link;
use crate::path::Pathfinder;
use crate::stored::{require, stored};

/// Links that one update looks at again after an edit, in case an end has lost its ground.
const AUDITED_LINKS: u32 = 64;
/// A surface up to this many metres across, or this many snap distances, may be a lift.
const LIFT_DIAMETER: f32 = 12.0;
/// The share of the snap distance by which an end must slide before its landing follows.
const LEAST_SLIDE: f32 = 0.05;

#[derive(Default)]
pub(super) struct Docking {
    /// In order of link: those that were given two surfaces, and those with an end that hangs over
    /// the edge of their one.
    watched: Arc<Vec<Watch>>,
    /// The surfaces as of the last update, in order of slot. Empty if there are fewer than two.
    seen: Vec<Seen>,
    /// The slot of the next link to audit, and how many are left.
    audit: [u32; 2],
    /// The surfaces that have moved or been rebuilt since the last update, and which of the two.
    changed: Vec<(SurfaceHandle, Change)>,
}

#[derive(Clone, Copy)]
struct Watch {
    link: LinkHandle,
    /// Each end as it was made, in the space of the other end's surface.
    carried: [Vec3; 2],
}

#[derive(Clone, Copy, PartialEq)]
struct Seen {
    surface: SurfaceHandle,
    pose: Pose,
    version: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Change {
    Moved,
    Rebuilt,
    MovedAndRebuilt,
    FirstBuilt,
}

/// A point in the space of a surface.
type Local = (SurfaceHandle, Vec3);

/// Where a link's ends are, and the ground that they stand on.
struct Stance {
    anchors: [Local; 2],
    grounds: [Option<Local>; 2],
    /// Whether each end has no ground, or only that of its own surface and hangs over the edge.
    is_loose: [bool; 2],
}

/// Only made if some end has to look beyond its own surface.
type LazyGraph = OnceCell<Arc<SurfaceGraph>>;

/// The nearest ground for the first of the link's agent types that has some, and its agent radius.
fn ground_near(
    pathfinders: &[Pathfinder],
    link: &Link,
    point: Vec3,
    reach: f32,
) -> Option<(Vec3, f32)> {
    (0..).zip(pathfinders).filter(|&(kind, _)| link.serves(kind)).find_map(|(_, pathfinder)| {
        let mesh = pathfinder.mesh();
        Some((mesh.position(mesh.locate(point, reach, u32::MAX)?), mesh.agent_radius()))
    })
}

impl LinkRecord {
    fn ends(&self) -> [Local; 2] {
        [(self.surfaces[0], self.link.start), (self.surfaces[1], self.link.end)]
    }
}

impl Docking {
    fn find(&self, link: LinkHandle) -> std::result::Result<usize, usize> {
        self.watched.binary_search_by_key(&link, |watch| watch.link)
    }

    fn change_of(&self, surface: SurfaceHandle) -> Option<Change> {
        let index = self.changed.binary_search_by_key(&surface.slot(), |(own, _)| own.slot());
        index.ok().map(|index| self.changed[index].1)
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

    /// The ground of an end's own surface, and whether the end hangs over its edge.
    fn own_ground(&self, record: &LinkRecord, end: usize) -> (Option<Vec3>, bool) {
        let ((surface, point), link) = (record.ends()[end], &record.link);
        // Any lane will do where two surfaces were named.
        let reach =
            link.snap_distance + if record.joins_surfaces() { link.width / 2.0 } else { 0.0 };
        match ground_near(self.pathfinders_of(surface), link, point, reach) {
            Some((ground, radius)) => (
                Some(ground),
                !record.joins_surfaces()
                    && ground.xz().distance(point.xz()) > 1.1 * radius + ROUNDING,
            ),
            None => (None, true),
        }
    }

    fn stance(&self, record: &LinkRecord, carried: [Vec3; 2], graph: &LazyGraph) -> Stance {
        let (own, link) = ([0, 1].map(|end| self.own_ground(record, end)), &record.link);
        let anchors = [0, 1].map(|end| match (own[end].0, own[1 - end].0) {
            (None, Some(_)) => (record.surfaces[1 - end], carried[end]),
            _ => record.ends()[end],
        });
        let grounds = [0, 1].map(|end| {
            let (mut ground, overhangs) =
                (own[end].0.map(|point| (record.surfaces[end], point)), own[end].1);
            if !overhangs {
                return ground;
            }
            let position = self.in_world(anchors[end]);
            let distance = |ground: Local| self.in_world(ground).distance(position);
            let mut least = ground.map_or(f32::INFINITY, distance);
            for node in graph.get_or_init(|| self.surface_graph()).surfaces() {
                let local = node.pose.to_local(position);
                if node.least_distance(local) <= link.snap_distance
                    && let Some((point, _)) =
                        ground_near(node.pathfinders(), link, local, link.snap_distance)
                    && distance((node.handle, point)) < least
                {
                    (ground, least) = (Some((node.handle, point)), distance((node.handle, point)));
                }
            }
            ground
        });
        let is_loose = [0, 1].map(|end| {
            own[end].1
                && grounds[end]
                    .is_none_or(|ground| own[end].0.is_some() && ground.0 == record.surfaces[end])
        });
        Stance { anchors, grounds, is_loose }
    }

    /// Where the loose end of a link that has met no ground is likely to: on the surface that it
    /// was given, or else on one straight above or below it, if one of the two may be a lift.
    fn expected_ground(
        &self,
        record: &LinkRecord,
        end: usize,
        anchor: Local,
        graph: &LazyGraph,
    ) -> Option<Local> {
        let ((surface, point), link) = (record.ends()[end], &record.link);
        let graph = graph.get_or_init(|| self.surface_graph());
        let may_be_lift =
            |node: &SurfaceNode| node.diameter() <= LIFT_DIAMETER * link.snap_distance.max(1.0);
        let own = graph.surface(surface)?;
        if record.joins_surfaces() {
            may_be_lift(own).then_some(())?;
            return Some((surface, ground_near(own.pathfinders(), link, point, f32::INFINITY)?.0));
        }
        let position = self.in_world(anchor);
        let in_shaft = |node: &SurfaceNode| {
            let local = node.pose.to_local(position);
            let is_candidate = node.handle != surface && (may_be_lift(node) || may_be_lift(own));
            (is_candidate && node.least_distance(local) <= link.snap_distance).then_some(())?;
            let (_, pathfinder) =
                (0..).zip(node.pathfinders()).find(|&(kind, _)| link.serves(kind))?;
            let mesh = pathfinder.mesh();
            let ground = mesh.height_at(local, f32::INFINITY, &Default::default()).ok()??;
            Some(((ground - local.y).abs(), (node.handle, local.with_y(ground))))
        };
        let found = graph.surfaces().iter().filter_map(in_shaft);
        found.min_by(|first, second| first.0.total_cmp(&second.0)).map(|(_, ground)| ground)
    }

    /// Whether two landings of a link join the same stretches of ground.
    fn is_same_landing(&self, old: &Landing, new: &Landing) -> bool {
        let link = &new.settings;
        let is_connected = |end: usize| {
            let mut kinds = (0..).zip(self.pathfinders_of(new.surfaces[end]));
            kinds.find(|&(kind, _)| link.serves(kind)).is_some_and(|(_, pathfinder)| {
                let locate = |point| pathfinder.mesh().locate(point, link.snap_distance, u32::MAX);
                locate(old.points[end]).zip(locate(new.points[end])).is_some_and(|(from, to)| {
                    pathfinder
                        .with_router(|router| router.can_reach(pathfinder, from, to, u32::MAX))
                })
            })
        };
        let is_near = |end: usize| old.points[end].distance(new.points[end]) <= link.snap_distance;
        old.surfaces == new.surfaces && (0..2).all(|end| is_near(end) || is_connected(end))
    }

    /// Notes the ground that a watched link has at its ends now.
    fn dock(&mut self, Watch { link: handle, carried }: Watch, graph: &LazyGraph) {
        let Ok(record) = self.links.get(handle) else { return };
        let Stance { anchors, mut grounds, is_loose } = self.stance(record, carried, graph);
        let is_on_own = |end: usize| grounds[end].is_some_and(|own| own.0 == record.surfaces[end]);
        let is_fixed = anchors == record.ends() && is_on_own(0) && is_on_own(1);
        let mut kind = if is_fixed { LandingKind::Fixed } else { LandingKind::Met };
        if self.landings.of(handle).is_empty()
            && let Some(end) = (0..2).find(|&end| is_loose[end] && !is_loose[1 - end])
        {
            (kind, grounds[end]) =
                (LandingKind::Expected, self.expected_ground(record, end, anchors[end], graph));
        }
        let settings = Link { start: anchors[0].1, end: anchors[1].1, ..record.link };
        let anchors = anchors.map(|(surface, _)| surface);
        let as_made =
            [Link { end: carried[1], ..record.link }, Link { start: carried[0], ..record.link }];
        let across = |end: usize, surface: SurfaceHandle| {
            let own = record.surfaces[end];
            let turn = self.pose_or_origin(surface).rotation().conjugate()
                * self.pose_or_origin(own).rotation();
            if surface == own { as_made[end].across() } else { turn * as_made[end].across() }
        };
        // Within one of its own surfaces it is that surface's link, or none.
        let present = grounds[0].zip(grounds[1]);
        let present =
            present.filter(|(start, end)| start.0 != end.0 || !record.surfaces.contains(&start.0));
        let present = present.map(|(start, end)| Landing {
            link: handle,
            id: 0,
            settings,
            anchors,
            span: carried[1] - record.link.start,
            surfaces: [start.0, end.0],
            points: [start.1, end.1],
            across: [across(0, start.0), across(1, end.0)],
            kind,
            has_moved: false,
            was_open: false,
        });

        let mut unplaced = present;
        for index in self.landings.range_of(handle) {
            let old = self.landings.all()[index];
            let kind = if old.kind == LandingKind::Fixed { LandingKind::Met } else { old.kind };
            let mut new = Landing { settings, anchors, kind, ..old };
            if let Some(present) = unplaced.take_if(|present| self.is_same_landing(&old, present)) {
                let slid = |end: usize| old.points[end].distance(present.points[end]);
                let stays = present.kind == old.kind
                    && old.kind != LandingKind::Fixed
                    && slid(0).max(slid(1)) <= LEAST_SLIDE * settings.snap_distance
                    && self.at_poses(new).was_open == settings.enabled;
                if !stays {
                    new = Landing { id: old.id, has_moved: old.has_moved, ..present };
                }
            }
            self.landings.set(index, self.at_poses(new));
        }
        if let Some(landing) = unplaced {
            self.landings
                .remove_where(|own| own.link == handle && own.kind == LandingKind::Expected);
            self.landings.add(self.at_poses(landing));
        }
    }

    fn at_poses(&self, landing: Landing) -> Landing {
        let poses = |surfaces: [SurfaceHandle; 2]| surfaces.map(|own| self.pose_or_origin(own));
        landing.at_poses(poses(landing.anchors), poses(landing.surfaces))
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
        if let Some(watch) = self.classify(link) {
            self.dock(watch, &LazyGraph::new());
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

    /// Whether an end of a link has ground of an agent type, on whichever surface.
    pub(super) fn attached_ends(&self, link: LinkHandle, agent_type: u32) -> Result<[bool; 2]> {
        let record = self.links.get(link)?;
        let carried = self.docking.find(link).map(|index| self.docking.watched[index].carried);
        let carried = carried.unwrap_or_else(|_| self.carried_ends(record));
        let agent_types = record.link.agent_types & 1u32.checked_shl(agent_type).unwrap_or(0);
        let mut for_type = record.clone();
        for_type.link.agent_types = agent_types;
        let stance = self.stance(&for_type, carried, &LazyGraph::new());
        let has_lane = |end: usize| {
            let (surface, _) = record.ends()[end];
            let pathfinders = self.pathfinders_of(surface);
            let radius =
                pathfinders.get(agent_type as usize).map_or(0.0, |own| own.mesh().agent_radius());
            let as_made = [
                Link { end: carried[1], ..for_type.link },
                Link { start: carried[0], ..for_type.link },
            ];
            as_made[end].lanes(radius).any(|lane| {
                ground_near(pathfinders, &lane, [lane.start, lane.end][end], lane.snap_distance)
                    .is_some()
            })
        };
        let is_beyond = |end: usize| {
            stance.grounds[end].is_some_and(|(surface, _)| {
                surface != record.surfaces[end] || stance.anchors[end] != record.ends()[end]
            })
        };
        Ok([0, 1].map(|end| has_lane(end) || is_beyond(end)))
    }

    /// Brings the landings up to date with the poses and the navmeshes.
    pub(super) fn update_landings(&mut self) {
        if self.surfaces.len() < 2 {
            return self.docking.seen.clear();
        }
        let (revision, graph) = (self.landings.revision(), LazyGraph::new());
        self.note_changes();
        self.audit_links(&graph);
        if !self.docking.changed.is_empty() {
            let arrivals = OnceCell::new();
            for index in 0..self.docking.watched.len() {
                let watch = self.docking.watched[index];
                if self.may_have_docked(watch, || arrivals.get_or_init(|| self.arrivals(&graph))) {
                    self.dock(watch, &graph);
                }
            }
            for index in 0..self.landings.all().len() {
                self.landings.set(index, self.at_poses(self.landings.all()[index]));
            }
        }
        self.heed_landings_since(revision);
    }

    fn note_changes(&mut self) {
        let Docking { seen, changed, .. } = &mut self.docking;
        let now = || {
            let all = self.surfaces.iter();
            all.map(|(surface, own)| Seen { surface, pose: *own.pose(), version: own.version })
        };
        changed.clear();
        changed.extend(now().filter_map(|now| {
            let index = seen.binary_search_by_key(&now.surface.slot(), |own| own.surface.slot());
            let change = match index
                .ok()
                .map(|index| seen[index])
                .filter(|own| own.surface == now.surface)
            {
                _ if now.version == 0 => return None,
                None | Some(Seen { version: 0, .. }) => Change::FirstBuilt,
                Some(old) if old.version != now.version && old.pose != now.pose => {
                    Change::MovedAndRebuilt
                }
                Some(old) if old.version != now.version => Change::Rebuilt,
                Some(old) => (old.pose != now.pose).then_some(Change::Moved)?,
            };
            Some((now.surface, change))
        }));
        seen.clear();
        seen.extend(now());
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
                self.dock(watch, graph);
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

    /// A snapshot of version 1 has no landings, so its links count as made where they are.
    pub(super) fn check_docking(&mut self) -> Result<()> {
        let Docking { watched, .. } = &self.docking;
        require(watched.is_sorted_by(|one, next| one.link < next.link), "links are out of order")?;
        for link in self.links.select(LinkRecord::joins_surfaces) {
            if self.docking.find(link).is_err()
                && let Some(watch) = self.classify(link)
            {
                self.dock(watch, &LazyGraph::new());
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
stored! { struct Seen { 1 surface, 2 pose, 3 version } }
stored! { struct Docking: Clone { 1 watched, 2 seen, 3 audit } scratch { changed } }
