//! Turns what a step did to an agent into the signals of a navigation agent.

use glam::{Vec3, Vec3Swizzles};
use godot::prelude::*;
use wayfold::crowd::AgentStatus;
use wayfold::navmesh::Link;
use wayfold::world::{LinkHandle, SurfaceHandle};

use super::Order;
use super::walker::{Driver, Walker};
use crate::realm::{Realm, with_realm, with_world};
use crate::server::{WITH_OWNER, WITH_RID, WITH_TYPE};

/// The share of its top speed by which avoidance may change a velocity through rounding alone.
const VELOCITY_ROUNDING: f32 = 1e-3;

/// Names and arguments, to be emitted in order once nothing is borrowed.
pub type Signals = Vec<(&'static str, Vec<Variant>)>;

pub enum WaypointKind {
    Ground(SurfaceHandle),
    Link { link: Option<LinkHandle>, ends: [Vec3; 2], arc_height: f32 },
}

impl WaypointKind {
    /// The start of a link that a path crosses between these points.
    pub fn link(
        realm: &Realm,
        ground: (SurfaceHandle, u32),
        handle: LinkHandle,
        mut ends: [Vec3; 2],
    ) -> Self {
        let link = realm.world.link(handle).ok().map(|(link, _)| link);
        // Godot's agents give the node's own ends, and not the ground that those are snapped to.
        if let Some(link) = link.filter(|link| link.width == 0.0) {
            let is_forward = ends[0].distance(link.start) < ends[0].distance(link.end);
            ends = if is_forward { [link.start, link.end] } else { [link.end, link.start] };
        }
        // A link of the bake has no handle.
        let generated = || {
            let gap = |own: &Link| {
                own.start.distance(ends[0]).min(own.end.distance(ends[0]))
                    + own.start.distance(ends[1]).min(own.end.distance(ends[1]))
            };
            let all = realm.world.generated_links(ground.0, ground.1).ok()?;
            all.into_iter().min_by_key(|own| gap(own).to_bits())
        };
        let arc_height = link.or_else(generated).map_or(0.0, |link| link.arc_height);
        Self::Link { link: Some(handle), ends, arc_height }
    }
}

impl Walker {
    /// `old` is its status before the step.
    pub fn report_step(&mut self, old: AgentStatus, time_step: f32, signals: &mut Signals) {
        let status = self.state.status;
        let is_crossing = self.follows_path() && self.follower.is_at_link();
        match status {
            AgentStatus::Blocked if old != status => signals.push(("blocked", Vec::new())),
            AgentStatus::OffMesh if old != status && !is_crossing => {
                signals.push(("left_navmesh", Vec::new()));
            }
            _ => {}
        }
        if !self.follows_path() {
            return self.report_crowd(old, time_step, signals);
        }
        // A script that calls it gets its signals from those calls, as in Godot.
        if !std::mem::take(&mut self.follower.is_attended) {
            self.follow_path(false, signals);
        }
        if status == AgentStatus::OnLink && !is_crossing {
            self.change(|world, agent| world.finish_link(agent)).ok();
        }
        if self.is_crowded_out() {
            self.finish(false, signals);
        }
    }

    fn report_crowd(&mut self, old: AgentStatus, time_step: f32, signals: &mut Signals) {
        let status = self.state.status;
        let is_at_rest =
            matches!(status, AgentStatus::Idle | AgentStatus::Arrived | AgentStatus::NoPath);
        if is_at_rest && status == old && !self.trip.is_under_way {
            return;
        }
        with_realm(self.space, |realm| {
            if old == AgentStatus::OnLink && status != old {
                signals.push(("link_crossed", Vec::new()));
            }
            if matches!(status, AgentStatus::Moving | AgentStatus::WaitingForPath) {
                self.trip.stays_finished &= status != AgentStatus::Moving;
                // A door has opened, the quarry has run on, or a brain has given an order.
                if !std::mem::replace(&mut self.trip.is_under_way, true) {
                    self.trip.path_is_news = true;
                }
                self.trip.has_reached &= self.trip.stays_finished;
            }
            let has_path = !matches!(status, AgentStatus::WaitingForPath | AgentStatus::OffMesh);
            if has_path && std::mem::take(&mut self.trip.path_is_news) && self.trip.is_under_way {
                signals.push(("path_changed", Vec::new()));
            }
            if let Some((point, surface)) = self.pass_waypoint(realm).zip(self.surface(realm)) {
                let details = self.details(realm, point, &WaypointKind::Ground(surface));
                signals.push(("waypoint_reached", vec![details.to_variant()]));
            }
            if status == AgentStatus::OnLink {
                self.cross_link(realm, old != status, time_step, signals);
            }
            if is_at_rest && self.trip.is_under_way && self.standing.order.is_ready() {
                self.finish(status == AgentStatus::Arrived && self.is_at_goal(realm), signals);
            }
        });
    }

    fn is_at_goal(&self, realm: &Realm) -> bool {
        let gait = &self.tuning.gait;
        let reach = gait.arrival_radius.max(gait.locomotion().turning_radius(gait.max_speed));
        match (&self.standing.order, self.trip.anchor.zip(self.anchor(realm))) {
            (Order::GoTo(_), Some((anchor, point))) => {
                anchor.is_near
                    && self.is_within(self.state.position, point, reach + 0.1 * gait.radius.abs())
            }
            _ => true,
        }
    }

    pub fn finish(&mut self, has_reached: bool, signals: &mut Signals) {
        (self.trip.is_under_way, self.trip.has_reached) = (false, has_reached);
        self.wish = Vec3::ZERO;
        // The crowd may still be on its way.
        self.order_is_due |= self.follows_path();
        if has_reached {
            signals.push(("target_reached", Vec::new()));
        }
        signals.push(("navigation_finished", Vec::new()));
    }

    fn cross_link(
        &mut self,
        realm: &mut Realm,
        is_new: bool,
        time_step: f32,
        signals: &mut Signals,
    ) {
        let Some(agent) = self.handle else { return };
        let Ok(Some(link)) = realm.world.link_progress(agent) else { return };
        if is_new {
            let ends = [link.start, link.end].map(|end| end + Vec3::Y * self.tuning.lift);
            let kind = WaypointKind::Link { link: link.link, ends, arc_height: link.arc_height };
            signals.push(("link_reached", vec![self.details(realm, ends[0], &kind).to_variant()]));
        }
        if self.tuning.driver == Driver::Agent || self.tuning.script_ends_links {
            return;
        }
        let (position, speed) = (self.state.position, self.tuning.gait.max_speed);
        let has_landed = match self.tuning.driver {
            Driver::Body => self.carry_body(&link, is_new, time_step),
            // The body has to be over the far side, or it would be taken for one on the near side.
            _ => {
                let near = self.tuning.waypoint_distance.min(0.25 * link.start.distance(link.end));
                !is_new && self.is_within(position, link.end, near.max(speed * time_step))
            }
        };
        if has_landed && realm.world.finish_link(agent).is_ok() {
            self.state.status = AgentStatus::Moving;
            signals.push(("link_crossed", Vec::new()));
        } else {
            self.state.velocity = (link.end - position).normalize_or_zero() * speed;
        }
    }

    pub fn details(&self, realm: &Realm, position: Vec3, kind: &WaypointKind) -> VarDictionary {
        let mut details = VarDictionary::new();
        details.set("position", &self.space.variant(position));
        if self.tuning.metadata & WITH_TYPE != 0 {
            details.set("type", i32::from(matches!(kind, WaypointKind::Link { .. })));
        }
        if self.tuning.metadata & WITH_RID != 0 {
            details.set("rid", Rid::Invalid);
        }
        if self.tuning.metadata & WITH_OWNER != 0 {
            let owner = match kind {
                WaypointKind::Ground(surface) => realm.owner_at(*surface, position),
                WaypointKind::Link { link, .. } => link.and_then(|link| realm.link_owner(link)),
            };
            details.set("owner", &owner.to_variant());
        }
        if let WaypointKind::Link { ends, arc_height, .. } = kind {
            details.set("link_entry_position", &self.space.variant(ends[0]));
            details.set("link_exit_position", &self.space.variant(ends[1]));
            details.set("link_arc_height", *arc_height);
        }
        details
    }

    /// The velocity that the script asks for. As in Godot, that is none once it has finished.
    pub fn submitted_velocity(&self) -> Vec3 {
        if self.follows_path() && !self.trip.is_under_way { Vec3::ZERO } else { self.wish }
    }

    /// What `velocity_computed` says, if it comes.
    pub fn safe_velocity(&self) -> Option<Vec3> {
        match self.tuning.driver {
            Driver::ScriptAtVelocity => return Some(self.state.velocity),
            Driver::Script if self.tuning.gait.avoids => {}
            _ => return None,
        }
        let (wish, speed) = (self.submitted_velocity(), self.tuning.gait.max_speed.max(0.0));
        let level = wish.with_y(0.0).clamp_length_max(speed);
        // A script that follows a path may cut its corners, so walls count only while it dodges.
        let is_wanted = |own: Vec3| own.xz().distance(level.xz()) <= VELOCITY_ROUNDING * speed;
        // The plan is dear to read, and of no use for one that has moved as it wanted.
        let is_undisturbed = |agent| {
            is_wanted(self.state.velocity)
                || with_world(self.space, |world| world.agent_plan(agent))
                    .is_ok_and(|plan| is_wanted(plan.desired_velocity))
        };
        let is_free = |agent| {
            matches!(self.state.status, AgentStatus::OffMesh | AgentStatus::OnLink)
                || (self.follows_path() && (self.follower.is_on_link() || is_undisturbed(agent)))
        };
        let level = if self.handle.is_none_or(is_free) { level } else { self.state.velocity };
        Some(if self.tuning.keeps_vertical_velocity { level.with_y(wish.y) } else { level })
    }
}
