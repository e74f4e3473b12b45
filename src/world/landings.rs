//! The places where links join two surfaces, or did so when a lift or a ferry was last there.

use std::ops::Range;
use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};

use super::{LinkHandle, SurfaceHandle};
use crate::error::Result;
use crate::geometry::Pose;
use crate::navmesh::Link;
use crate::stored::{check_counter, require, stored};

/// Landings that one link remembers, as the door of a lift does one for each floor.
const MAX_LINK_LANDINGS: usize = 128;
/// Landings beyond which only a link's first is kept.
const MAX_LANDINGS: usize = 4096;
/// A link's ends are together if it is no longer than this many metres, or this many snap distances.
const TOGETHER: f32 = 8.0;
/// Metres that cover rounding, in poses and onto the lattice.
pub(super) const ROUNDING: f32 = 0.02;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Landing {
    pub link: LinkHandle,
    /// Stays the same while the link meets the same stretches of ground.
    pub id: u32,
    /// The link as it is now, with each end in the space of its anchor.
    pub settings: Link,
    /// The surfaces that the link's ends move with.
    pub anchors: [SurfaceHandle; 2],
    /// From its start to its end as it was made, in the space of the start's surface.
    pub span: Vec3,
    /// The surfaces that it joins here, with the ground and the direction of its width on each.
    pub surfaces: [SurfaceHandle; 2],
    pub points: [Vec3; 2],
    pub across: [Vec3; 2],
    pub kind: LandingKind,
    /// Whether its surfaces have moved apart, so that it is worth waiting for while it is closed.
    pub has_moved: bool,
    /// As of the last step or change of the link. Queries look at the poses themselves.
    pub was_open: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LandingKind {
    /// Both ends lie on their anchors, and so stay on their ground.
    Fixed,
    /// The link has met this ground, and is open while its ends are there.
    Met,
    /// The link has met none yet, and this is where a lift or a ferry is likely to bring some.
    Expected,
}

impl Landing {
    /// The middle of an end, in the space of its surface.
    pub fn centre(&self, end: usize) -> Vec3 {
        match self.kind {
            LandingKind::Fixed => [self.settings.start, self.settings.end][end],
            _ => self.points[end],
        }
    }

    /// From its start to its end, in the space of the start's anchor.
    fn present_span(&self, [start, end]: [&Pose; 2]) -> Vec3 {
        start.to_local(end.to_world(self.settings.end)) - self.settings.start
    }

    /// Whether the link leads over this landing, given the poses of its anchors and its surfaces.
    pub fn is_docked(&self, anchors: [&Pose; 2], surfaces: [&Pose; 2]) -> bool {
        let (link, slack) = (&self.settings, self.settings.snap_distance);
        if self.kind != LandingKind::Fixed {
            let is_there = |end: usize| {
                let own = anchors[end].to_world([link.start, link.end][end]);
                own.distance(surfaces[end].to_world(self.points[end])) <= slack + ROUNDING
            };
            return is_there(0) && is_there(1);
        }
        let (now, made) = (self.present_span(anchors), self.span);
        match link.max_length {
            Some(limit) => now.length() <= limit,
            None if made.length() > TOGETHER * slack.max(1.0) => true,
            // Apart, or a lift could be well above its landing before the link grew much longer.
            None => {
                now.xz().length() <= made.xz().length() + slack + ROUNDING
                    && now.y.abs() <= made.y.abs() + slack + ROUNDING
            }
        }
    }

    /// The same landing, with what it knows of the poses brought up to date.
    pub fn at_poses(self, anchors: [&Pose; 2], surfaces: [&Pose; 2]) -> Self {
        let is_docked = self.is_docked(anchors, surfaces);
        let has_shifted = self.kind == LandingKind::Fixed
            && self.present_span(anchors).distance(self.span)
                > self.settings.snap_distance + ROUNDING;
        Self {
            has_moved: self.has_moved || has_shifted || !is_docked,
            was_open: is_docked && self.settings.enabled,
            ..self
        }
    }

    /// All that decides where its lanes meet the navmeshes.
    fn layout(&self) -> impl PartialEq + use<> {
        let Link { snap_distance, width, agent_types, .. } = self.settings;
        let place = (self.anchors, self.surfaces, [self.centre(0), self.centre(1)], self.across);
        (place, snap_distance, width, agent_types)
    }

    /// All that decides which ways lead over it.
    fn effect(&self) -> impl PartialEq + use<> {
        let Link { two_way, cost, area, .. } = self.settings;
        (self.layout(), self.id, self.was_open, self.has_moved, two_way, cost, area)
    }
}

/// In order of link, and for each link the oldest first.
#[derive(Clone, Default)]
pub(super) struct Landings {
    all: Arc<Vec<Landing>>,
    next_id: u32,
    /// Counts the changes that may alter a way between surfaces.
    revision: u64,
    /// Counts the changes that move a lane.
    layout: u64,
}

impl Landings {
    /// It is another allocation after each change, for as long as someone holds this one.
    pub fn all(&self) -> &Arc<Vec<Landing>> {
        &self.all
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn layout(&self) -> u64 {
        self.layout
    }

    pub fn range_of(&self, link: LinkHandle) -> Range<usize> {
        self.all.partition_point(|own| own.link < link)
            ..self.all.partition_point(|own| own.link <= link)
    }

    pub fn of(&self, link: LinkHandle) -> &[Landing] {
        &self.all[self.range_of(link)]
    }

    pub fn find(&self, link: LinkHandle, id: u32) -> Option<&Landing> {
        self.of(link).iter().find(|landing| landing.id == id)
    }

    pub fn set(&mut self, index: usize, landing: Landing) {
        let old = self.all[index];
        if old != landing {
            self.layout += u64::from(old.layout() != landing.layout());
            self.revision += u64::from(old.effect() != landing.effect());
            Arc::make_mut(&mut self.all)[index] = landing;
        }
    }

    /// Gives it an id, and makes room for it if it must.
    pub fn add(&mut self, landing: Landing) {
        let Range { start, mut end } = self.range_of(landing.link);
        let all = Arc::make_mut(&mut self.all);
        if end - start >= MAX_LINK_LANDINGS || (end > start && all.len() >= MAX_LANDINGS) {
            all.remove(start);
            end -= 1;
        }
        all.insert(end, Landing { id: self.next_id, ..landing });
        self.next_id = self.next_id.wrapping_add(1);
        (self.revision, self.layout) = (self.revision + 1, self.layout + 1);
    }

    pub fn remove_where(&mut self, unwanted: impl Fn(&Landing) -> bool) {
        if self.all.iter().any(&unwanted) {
            Arc::make_mut(&mut self.all).retain(|landing| !unwanted(landing));
            (self.revision, self.layout) = (self.revision + 1, self.layout + 1);
        }
    }

    /// Two surfaces that have moved apart at one landing may do so at all of theirs.
    pub fn share_motion(&mut self) {
        let pair =
            |&Landing { surfaces: [start, end], .. }: &Landing| (start.min(end), start.max(end));
        let mut moving: Vec<_> = self.all.iter().filter(|own| own.has_moved).map(pair).collect();
        moving.sort_unstable();
        for index in 0..self.all.len() {
            let landing = self.all[index];
            if !landing.has_moved && moving.binary_search(&pair(&landing)).is_ok() {
                self.set(index, Landing { has_moved: true, ..landing });
            }
        }
    }

    fn check_stored(&mut self) -> Result<()> {
        require(self.all.is_sorted_by_key(|own| own.link), "landings are out of order")?;
        [self.revision, self.layout].into_iter().try_for_each(check_counter)
    }
}

stored! { enum LandingKind { 0 Fixed, 1 Met, 2 Expected } }
stored! {
    struct Landing {
        1 link, 2 id, 3 settings, 4 anchors, 5 span, 6 surfaces, 7 points, 8 across, 9 kind,
        10 has_moved, 11 was_open,
    }
}
stored! { struct Landings { 1 all, 2 next_id, 3 revision, 4 layout } check Self::check_stored }
