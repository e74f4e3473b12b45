//! Turns what a step did to an agent into the signals of a navigation agent.

use glam::Vec3;
use godot::prelude::*;
use wayfold::crowd::AgentStatus;

use super::Order;
use super::walker::{Driver, Walker};
use crate::realm::{Realm, with_realm};
use crate::runtime::Frame;

/// The bits of `path_metadata_flags`.
const WITH_TYPE: u32 = 1;
const WITH_RID: u32 = 2;
const WITH_OWNER: u32 = 4;

impl Walker {
    pub fn queue_signals(&mut self, node: &Gd<Node>, old: AgentStatus, frame: &mut Frame) {
        let status = self.state.status;
        let is_at_rest =
            matches!(status, AgentStatus::Idle | AgentStatus::Arrived | AgentStatus::NoPath);
        if is_at_rest && status == old && !self.trip.is_under_way {
            return;
        }
        with_realm(self.space, |realm| {
            if old == AgentStatus::OnLink && status != old {
                frame.emit(node, "link_crossed", Vec::new());
            }
            // A door has opened, the quarry has run on, or a brain has given an order.
            if matches!(status, AgentStatus::Moving | AgentStatus::WaitingForPath)
                && !self.trip.is_under_way
            {
                (self.trip.is_under_way, self.trip.has_reached, self.trip.path_is_news) =
                    (true, false, true);
            }
            let has_path = !matches!(status, AgentStatus::WaitingForPath | AgentStatus::OffMesh);
            if has_path && std::mem::take(&mut self.trip.path_is_news) && self.trip.is_under_way {
                frame.emit(node, "path_changed", Vec::new());
            }
            if let Some(point) = self.pass_waypoint(realm) {
                let surface = self.handle.and_then(|agent| realm.world.agent_surface(agent).ok());
                let owner =
                    surface.and_then(|surface| Some(realm.surface(surface)?.node.instance_id()));
                frame.emit(
                    node,
                    "waypoint_reached",
                    vec![self.details(point, 0, owner).to_variant()],
                );
            }
            match status {
                AgentStatus::OnLink => self.cross_link(realm, node, old != status, frame),
                AgentStatus::Blocked if old != status => frame.emit(node, "blocked", Vec::new()),
                AgentStatus::OffMesh if old != status => {
                    frame.emit(node, "left_navmesh", Vec::new())
                }
                _ => {}
            }
            if is_at_rest && self.trip.is_under_way && self.standing.order.is_ready() {
                self.finish(realm, node, frame);
            }
        });
    }

    fn finish(&mut self, realm: &Realm, node: &Gd<Node>, frame: &mut Frame) {
        let gait = &self.tuning.gait;
        let reach = gait.arrival_radius.max(gait.locomotion().turning_radius(gait.max_speed));
        let is_there = match (&self.standing.order, self.trip.anchor.zip(self.anchor(realm))) {
            (Order::GoTo(_), Some((anchor, point))) => {
                anchor.is_near
                    && self.is_within(self.state.position, point, reach + 0.1 * gait.radius.abs())
            }
            _ => true,
        };
        (self.trip.is_under_way, self.wish) = (false, Vec3::ZERO);
        self.trip.has_reached = is_there && self.state.status == AgentStatus::Arrived;
        if self.trip.has_reached {
            frame.emit(node, "target_reached", Vec::new());
        }
        frame.emit(node, "navigation_finished", Vec::new());
    }

    fn cross_link(&mut self, realm: &mut Realm, node: &Gd<Node>, is_new: bool, frame: &mut Frame) {
        let Some(agent) = self.handle else { return };
        let Ok(Some(link)) = realm.world.link_progress(agent) else { return };
        let lift = Vec3::Y * self.tuning.lift;
        if is_new {
            let owner = link.link.and_then(|link| realm.link_owners.get(&link).copied());
            let mut details = self.details(link.start + lift, 1, owner);
            details.set("link_entry_position", &self.space.variant(link.start + lift));
            details.set("link_exit_position", &self.space.variant(link.end + lift));
            details.set("link_arc_height", link.arc_height);
            frame.emit(node, "link_reached", vec![details.to_variant()]);
        }
        if self.tuning.driver == Driver::Agent || self.tuning.script_ends_links {
            return;
        }
        // The body has to be over the far side, or it would be taken for one on the near side.
        let (position, stride) =
            (self.state.position, self.tuning.gait.max_speed * frame.time_step);
        let reach =
            self.tuning.waypoint_distance.min(0.25 * link.start.distance(link.end)).max(stride);
        if !is_new
            && self.is_within(position, link.end, reach)
            && realm.world.finish_link(agent).is_ok()
        {
            self.state.status = AgentStatus::Moving;
            frame.emit(node, "link_crossed", Vec::new());
        } else {
            self.state.velocity =
                (link.end - position).normalize_or_zero() * self.tuning.gait.max_speed;
        }
    }

    fn details(&self, position: Vec3, kind: i32, owner: Option<InstanceId>) -> VarDictionary {
        let mut details = VarDictionary::new();
        details.set("position", &self.space.variant(position));
        if self.tuning.metadata & WITH_TYPE != 0 {
            details.set("type", kind);
        }
        if self.tuning.metadata & WITH_RID != 0 {
            details.set("rid", Rid::Invalid);
        }
        if self.tuning.metadata & WITH_OWNER != 0 {
            let owner = owner.and_then(|id| Gd::<Object>::try_from_instance_id(id).ok());
            details.set("owner", &owner.to_variant());
        }
        details
    }

    pub fn queue_velocity(&self, node: &Gd<Node>, frame: &mut Frame) {
        let is_unguided = self.handle.is_none()
            || matches!(self.state.status, AgentStatus::OffMesh | AgentStatus::OnLink);
        let velocity = match self.tuning.driver {
            Driver::ScriptAtVelocity => self.state.velocity,
            Driver::Script if self.tuning.gait.avoids => {
                let level = match is_unguided {
                    true => {
                        self.wish.with_y(0.0).clamp_length_max(self.tuning.gait.max_speed.max(0.0))
                    }
                    false => self.state.velocity,
                };
                if self.tuning.keeps_vertical_velocity { level.with_y(self.wish.y) } else { level }
            }
            _ => return,
        };
        frame.emit(node, "velocity_computed", vec![self.space.variant(velocity)]);
    }
}
