//! Turns the ground at a link's ends into its landings.

use glam::Vec3;

use super::expected::Range;
use super::stance::Stance;
use super::{LazyGraph, Local, Watch};
use crate::navmesh::Link;
use crate::world::landings::{Landing, LandingKind};
use crate::world::{SurfaceHandle, World};

/// The share of the snap distance by which an end must slide before its landing follows.
const LEAST_SLIDE: f32 = 0.05;

impl World {
    /// Whether two landings of a link join the same stretches of ground.
    fn is_same_landing(&self, old: &Landing, new: &Landing) -> bool {
        let link = &new.settings;
        let is_connected = |end: usize| {
            self.is_connected(link, (old.surfaces[end], old.points[end]), new.points[end])
        };
        let is_near = |end: usize| old.points[end].distance(new.points[end]) <= link.snap_distance;
        old.surfaces == new.surfaces && (0..2).all(|end| is_near(end) || is_connected(end))
    }

    /// Whether a walk leads from one point of a surface to another, for agents that use a link.
    pub(super) fn is_connected(&self, link: &Link, (surface, from): Local, to: Vec3) -> bool {
        let mut kinds = (0..).zip(self.pathfinders_of(surface));
        kinds.find(|&(kind, _)| link.serves(kind)).is_some_and(|(_, pathfinder)| {
            let locate = |point| pathfinder.mesh().locate(point, link.snap_distance, u32::MAX);
            locate(from).zip(locate(to)).is_some_and(|(from, to)| {
                pathfinder.with_router(|router| router.can_reach(pathfinder, from, to, u32::MAX))
            })
        })
    }

    /// Notes the ground that a watched link has at its ends now.
    pub(super) fn dock(
        &mut self,
        Watch { link: handle, carried }: Watch,
        range: Range,
        graph: &LazyGraph,
    ) {
        let Ok(record) = self.links.get(handle) else { return };
        let Stance { anchors, mut grounds, is_loose } = self.stance(record, carried, graph);
        let is_on_own = |end: usize| grounds[end].is_some_and(|own| own.0 == record.surfaces[end]);
        let is_fixed = anchors == record.ends() && is_on_own(0) && is_on_own(1);
        let mut kind = if is_fixed { LandingKind::Fixed } else { LandingKind::Met };
        if self.landings.of(handle).is_empty()
            && let Some(end) = (0..2).find(|&end| is_loose[end] && !is_loose[1 - end])
        {
            let expect = |(home, _): Local| {
                self.expected_ground(record, end, anchors[end], home, range, graph)
            };
            (kind, grounds[end]) = (LandingKind::Expected, grounds[1 - end].and_then(expect));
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
            if landing.kind != LandingKind::Expected {
                self.expect_other_shores(&landing, graph);
            }
        }
    }

    pub(super) fn at_poses(&self, landing: Landing) -> Landing {
        let poses = |surfaces: [SurfaceHandle; 2]| surfaces.map(|own| self.pose_or_origin(own));
        landing.at_poses(poses(landing.anchors), poses(landing.surfaces))
    }
}
