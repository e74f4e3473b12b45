//! Leads a script along a stored path, call for call as Godot's navigation agents do.
//!
//! This is how an agent that a script moves goes to its `target_position`. Every other order, and a
//! way over ground that moves, is led by the crowd: see `guide`.

use std::rc::Rc;

use glam::{Vec3, Vec3Swizzles};
use godot::prelude::*;
use wayfold::crowd::AgentStatus;
use wayfold::geometry::Pose;
use wayfold::path::{LinkCrossing, PathStatus};
use wayfold::world::{LinkHandle, SurfaceHandle};

use super::Order;
use super::hold_up::HoldUp;
use super::signals::{Signals, WaypointKind};
use super::walker::{Driver, Walker};
use crate::complaint::Outcome;
use crate::realm::{Realm, with_realm};

/// Searches in a frame for agents that have a path which still serves. Any more wait their turn, so
/// a horde may be given a moving target in every frame.
const MAX_REPEATED_SEARCHES: u32 = 128;
/// Steps for which such a search waits at most, and metres that its target may move meanwhile.
const MAX_WAIT: u64 = 30;
const MAX_TARGET_DRIFT: f32 = 1.0;
/// Metres by which Godot's bake lies above a floor, with its default cell height.
const GODOT_BAKE_LIFT: f32 = 0.5;
/// A gap in height of this share of a desired distance leaves no room to come within it.
const HOPELESS_SHARE: f32 = 0.99;
/// The cosine of the turn, about 100°, beyond which a body that cuts a corner cannot slide round it.
const HAIRPIN: f32 = -0.2;
/// Metres within which two corners are the same.
const SAME_CORNER: f32 = 0.25;

pub struct StoredPath {
    pub points: Vec<Vec3>,
    pub links: Vec<LinkCrossing<LinkHandle>>,
    surface: SurfaceHandle,
    pose: Pose,
    target: Vec3,
    /// The world's steps when it was found.
    tick: u64,
    /// Whether Wayfold baked its ground, which then lies on the floor and not above it.
    is_on_own_bake: bool,
}

impl StoredPath {
    fn link_from(&self, point: usize) -> Option<LinkHandle> {
        self.links.iter().find(|crossing| crossing.point == point).map(|crossing| crossing.link)
    }
}

/// A hairpin's corner, which a physics body is led right up to.
#[derive(Clone, Copy)]
struct Approach {
    corner: Vec3,
    distance: f32,
    tick: u64,
    is_over: bool,
}

#[derive(Clone, Default)]
pub struct Follower {
    pub path: Option<Rc<StoredPath>>,
    /// Of the point that the body heads for.
    pub index: usize,
    is_at_last_point: bool,
    /// Whether the target or the settings have changed since the search.
    pub is_outdated: bool,
    ground_version: u64,
    /// Whether this order has been left to the crowd.
    pub is_led: bool,
    /// Whether a script has called it since the last step.
    pub is_attended: bool,
    /// How much higher than `path_height_offset` says the body was when it first set off.
    extra_lift: Option<f32>,
    /// The body's height above the ground, when that was last needed.
    ride_height: Option<f32>,
    approach: Option<Approach>,
    pub hold_up: HoldUp,
}

impl Follower {
    pub fn is_on_link(&self) -> bool {
        let path = self.path.as_ref().filter(|_| !self.is_at_last_point);
        path.zip(self.index.checked_sub(1)).is_some_and(|(path, at)| path.link_from(at).is_some())
    }

    pub fn is_at_link(&self) -> bool {
        self.is_on_link()
            || self.path.as_ref().is_some_and(|own| own.link_from(self.index).is_some())
    }
}

impl Walker {
    pub fn follows_path(&self) -> bool {
        self.tuning.driver == Driver::Script
            && matches!(self.standing.order, Order::GoTo(_))
            && !(self.tuning.script_ends_links || self.has_brain || self.follower.is_led)
    }

    /// From a point of the path up to where the body's origin is sent.
    fn path_lift(&self) -> Vec3 {
        Vec3::Y * (self.tuning.lift + self.follower.extra_lift.unwrap_or(0.0))
    }

    pub fn next_waypoint(&self) -> Option<Vec3> {
        let is_held = (self.is_stopped || self.tuning.gait.locked) && !self.follower.is_on_link();
        let path = self.follower.path.as_ref().filter(|_| !is_held)?;
        // A handler may have set another target, for which there is no path yet.
        (!self.trip.path_is_news).then(|| path.points[self.follower.index] + self.path_lift())
    }

    pub fn last_waypoint(&self) -> Option<Vec3> {
        Some(*self.follower.path.as_ref()?.points.last()? + self.path_lift())
    }

    pub fn path_reaches_target(&self) -> bool {
        self.follower.path.as_ref().is_some_and(|path| self.reaches(path))
    }

    fn reaches(&self, path: &StoredPath) -> bool {
        let (end, reach) = (path.points[path.points.len() - 1], self.target_reach());
        (end + self.path_lift()).distance(path.target) <= reach
            || (path.is_on_own_bake && self.is_within(end, path.target, reach))
    }

    fn target_reach(&self) -> f32 {
        self.tuning.gait.arrival_radius.max(1e-3 * self.space.metre())
    }

    pub fn follower_status(&self) -> AgentStatus {
        match self.state.status {
            status @ (AgentStatus::Locked | AgentStatus::Stopped) => status,
            _ if !self.trip.is_under_way
                && !self.path_reaches_target()
                && !self.trip.has_reached =>
            {
                AgentStatus::NoPath
            }
            _ if !self.trip.is_under_way => AgentStatus::Arrived,
            _ if self.follower.is_on_link() => AgentStatus::OnLink,
            status @ (AgentStatus::Blocked | AgentStatus::OffMesh) => status,
            _ if self.follower.path.is_none() || self.trip.path_is_news => {
                AgentStatus::WaitingForPath
            }
            _ => AgentStatus::Moving,
        }
    }

    /// Searches if it has no path to its present target, with no signal.
    pub fn find_path_now(&mut self) {
        let is_due =
            self.follows_path() && (self.follower.is_outdated || self.follower.path.is_none());
        if let Some(origin) = self.origin().filter(|_| is_due) {
            with_realm(self.space, |realm| self.refresh_path(realm, origin, true));
        }
    }

    /// Brings the path up to date, and passes the points that the body has come near to. Unless
    /// `is_exact`, a path to nearly the same target may serve for a while.
    pub fn follow_path(&mut self, is_exact: bool, signals: &mut Signals) {
        let Some(origin) = self.origin().filter(|_| self.follows_path()) else { return };
        with_realm(self.space, |realm| {
            self.refresh_path(realm, origin, is_exact);
            let is_open = self.trip.is_under_way && !self.follower.is_led;
            if !is_open || self.follower.path.is_none() {
                return;
            }
            if std::mem::take(&mut self.trip.path_is_news) {
                signals.push(("path_changed", Vec::new()));
            }
            self.pass_waypoints(realm, origin, signals);
            if self.is_at_target(realm, origin) {
                self.finish(true, signals);
            } else if self.follower.is_at_last_point && !self.path_reaches_target() {
                self.finish(false, signals);
            }
        });
    }

    /// Whether the others round its target have made the crowd give up short of the path's end.
    pub fn is_crowded_out(&self) -> bool {
        let reach = self.target_reach() + self.tuning.gait.radius;
        let is_short = |end: Vec3| end.xz().distance(self.state.position.xz()) > reach;
        self.state.status == AgentStatus::Arrived
            && self.tuning.gait.avoids
            && self.trip.is_under_way
            && !self.follower.is_outdated
            && self.last_waypoint().is_some_and(is_short)
    }

    fn refresh_path(&mut self, realm: &mut Realm, origin: Vec3, is_exact: bool) {
        let Some(target) = self.standing.order.target() else { return };
        let is_stale =
            self.follower.is_outdated || self.follower.ground_version != realm.ground_version();
        if let Some(path) = &self.follower.path {
            let has_strayed = self.trip.is_under_way && self.has_strayed(path, origin);
            if realm.pose(path.surface) != path.pose && !self.follower.is_outdated {
                self.follower.is_led = self.trip.is_under_way;
                return;
            }
            if !(is_stale || has_strayed) || self.trip.has_reached {
                return;
            }
            let still_serves = !has_strayed
                && (self.follower.index + 1 < path.points.len() || !self.trip.is_under_way)
                && path.target.distance(target) <= MAX_TARGET_DRIFT * self.space.metre()
                && realm.world.tick() < path.tick + MAX_WAIT;
            realm.repeated_searches += u32::from(still_serves);
            if still_serves && !is_exact && realm.repeated_searches > MAX_REPEATED_SEARCHES {
                return;
            }
        }
        realm.script_searches += 1;
        let found = self.search_path(realm, origin, target).ok().flatten();
        (self.follower.is_outdated, self.follower.ground_version) = (false, realm.ground_version());
        if !self.trip.is_under_way {
            // It has finished short of its target, and goes on only if a way has opened.
            let has_opened = !self.path_reaches_target()
                && found.as_ref().is_some_and(|(path, _)| self.reaches(path));
            if !has_opened {
                return;
            }
            (self.trip.is_under_way, self.order_is_due) = (true, true);
        }
        self.trip.path_is_news = true;
        self.follower.index = found.as_ref().map_or(0, |(_, index)| *index);
        self.follower.is_at_last_point = false;
        self.follower.path = found.map(|(path, _)| Rc::new(path));
    }

    fn has_strayed(&self, path: &StoredPath, origin: Vec3) -> bool {
        let Some(last) = self.follower.index.checked_sub(1) else { return false };
        let [from, to] = [path.points[last], path.points[last + 1]];
        let (offset, leg) = (origin - self.path_lift() - from, to - from);
        let share = (offset.dot(leg) / leg.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
        offset.distance(leg * share) >= self.tuning.path_max_distance
    }

    /// The path, and the point to head for. `None` without ground, or if the crowd has to lead.
    fn search_path(
        &mut self,
        realm: &Realm,
        origin: Vec3,
        target: Vec3,
    ) -> Outcome<Option<(StoredPath, usize)>> {
        let query = self.query(realm)?;
        let surface = realm.world.agent_surface(self.handle.unwrap_or_default())?;
        let crossing = self.begun_link(origin);
        let start = crossing.map_or(origin - Vec3::Y * self.tuning.lift, |(ends, _)| ends[1]);
        let mut path = realm.draped_path(start, target, &query, self.tuning.is_edge_centered)?;
        if query.surface.is_none() && realm.surfaces.len() > 1 && !realm.link_owners.is_empty() {
            let ends = path.links.iter().map(|crossing| &path.points[crossing.point + 1]);
            let is_elsewhere = |&end: &Vec3| realm.surface_at(end) != Some(surface);
            self.follower.is_led =
                path.status != PathStatus::Complete || ends.into_iter().any(is_elsewhere);
        }
        let Some(&first) = path.points.first() else { return Ok(None) };
        let is_on_own_bake = realm.surface(surface).is_some_and(|entry| entry.has_own_bake);
        let most = if is_on_own_bake { GODOT_BAKE_LIFT } else { 0.0 };
        let extra = (origin.y - self.tuning.lift - first.y).clamp(0.0, most);
        self.follower.extra_lift.get_or_insert(extra);
        if let Some(([entry, _], mut link)) = crossing {
            path.links.iter_mut().for_each(|crossing| crossing.point += 1);
            link.point = 0;
            path.links.insert(0, link);
            path.points.insert(0, entry);
        }
        let (pose, tick) = (realm.pose(surface), realm.world.tick());
        let (points, links) = (path.points, path.links);
        let path = StoredPath { points, links, surface, pose, target, tick, is_on_own_bake };
        Ok(Some((path, usize::from(crossing.is_some()))))
    }

    /// The ends of the link that the body is on its way across. It does not turn back in mid-air.
    fn begun_link(&self, origin: Vec3) -> Option<([Vec3; 2], LinkCrossing<LinkHandle>)> {
        let path = self.follower.path.as_ref().filter(|_| self.follower.is_on_link())?;
        let link = *path.links.iter().find(|link| link.point + 1 == self.follower.index)?;
        let [entry, exit] = [path.points[link.point], path.points[link.point + 1]];
        let has_left = (origin - self.path_lift() - entry).dot(exit - entry) > 0.0;
        (has_left && !self.has_strayed(path, origin)).then_some(([entry, exit], link))
    }

    fn pass_waypoints(&mut self, realm: &Realm, origin: Vec3, signals: &mut Signals) {
        while !self.follower.is_at_last_point && self.is_at_waypoint(realm, origin) {
            let Some(path) = self.follower.path.clone() else { return };
            let (index, has_crossed) = (self.follower.index, self.follower.is_on_link());
            let point = path.points[index];
            let kind = match path.link_from(index) {
                Some(link) => WaypointKind::link(
                    realm,
                    (path.surface, self.agent_type),
                    link,
                    [point, path.points[index + 1]],
                ),
                None => WaypointKind::Ground(path.surface),
            };
            let details = self.details(realm, point, &kind).to_variant();
            signals.push(("waypoint_reached", vec![details.clone()]));
            if has_crossed {
                signals.push(("link_crossed", Vec::new()));
            }
            if matches!(kind, WaypointKind::Link { .. }) {
                signals.push(("link_reached", vec![details]));
            }
            self.follower.is_at_last_point = index + 1 == path.points.len();
            self.follower.index += usize::from(!self.follower.is_at_last_point);
        }
    }

    fn is_at_waypoint(&mut self, realm: &Realm, origin: Vec3) -> bool {
        let Some(path) = &self.follower.path else { return false };
        let (point, reach) = (path.points[self.follower.index], self.tuning.waypoint_distance);
        if origin.xz().distance(point.xz()) >= reach {
            return false;
        }
        let lift = self.path_lift();
        // With Godot's agents, a body that gravity holds too high or too low waits here for ever.
        let is_near = origin.distance(point + lift) < reach
            || self.ride_height(realm, origin).is_some_and(|height| {
                (height - lift.y).abs() >= HOPELESS_SHARE * reach
                    && origin.distance(point + Vec3::Y * height) < reach
            });
        is_near && !(self.is_physics_body && self.approaches_hairpin(origin, realm.world.tick()))
    }

    fn is_at_target(&mut self, realm: &Realm, origin: Vec3) -> bool {
        let (Some(target), reach) = (self.standing.order.target(), self.target_reach()) else {
            return false;
        };
        if origin.xz().distance(target.xz()) >= reach {
            return false;
        }
        let end = self.last_waypoint().unwrap_or(target) - self.path_lift();
        origin.distance(target) < reach
            || ((origin.y - target.y).abs() >= HOPELESS_SHARE * reach
                && self.path_reaches_target()
                && self.ride_height(realm, origin).is_some_and(|height| {
                    (origin.y - height - end.y).abs() < reach.max(GODOT_BAKE_LIFT)
                }))
    }

    /// How far the body is above the ground. `None` if that is too far for it to stand there.
    fn ride_height(&mut self, realm: &Realm, origin: Vec3) -> Option<f32> {
        if !self.follower.is_on_link() {
            let feet = origin - Vec3::Y * self.tuning.lift;
            let (ground, _) = realm.world.nearest_point(feet, &self.query(realm).ok()?).ok()??;
            let possible = -2.0 * GODOT_BAKE_LIFT..=self.headroom() + self.tuning.lift.max(0.0);
            self.follower.ride_height =
                Some(origin.y - ground.y).filter(|own| possible.contains(own));
        }
        self.follower.ride_height
    }

    /// Whether the body is still closing on a corner beyond which the path doubles back.
    fn approaches_hairpin(&mut self, origin: Vec3, tick: u64) -> bool {
        let (Some(path), index) = (&self.follower.path, self.follower.index) else { return false };
        let Some(next) = path.points.get(index + 1).filter(|_| !self.follower.is_at_link()) else {
            return false;
        };
        let (corner, metre) = (path.points[index], self.space.metre());
        let heading = (*next - origin).xz().normalize_or_zero();
        let is_near =
            |leg: &&[Vec3]| leg[1].xz().distance(origin.xz()) < 2.0 * self.tuning.waypoint_distance;
        let mut legs = path.points[..=index].windows(2).rev().take_while(is_near);
        let is_hairpin =
            legs.any(|leg| (leg[1] - leg[0]).xz().normalize_or_zero().dot(heading) < HAIRPIN);
        // A new path from halfway round no longer shows the whole turn.
        let is_same = |own: &Approach| {
            own.corner.distance(corner) < SAME_CORNER * metre && own.tick + MAX_WAIT > tick
        };
        let known = self.follower.approach.filter(is_same);
        if !is_hairpin && known.is_none() {
            return false;
        }
        let distance = corner.xz().distance(origin.xz());
        let approach = match known {
            Some(known) if known.tick == tick => known,
            Some(known) => {
                let gain = known.distance - distance;
                let is_over = known.is_over || gain < 1e-4 * metre || distance <= gain;
                Approach { corner, distance, tick, is_over }
            }
            None => Approach { corner, distance, tick, is_over: false },
        };
        !self.follower.approach.insert(approach).is_over
    }
}
