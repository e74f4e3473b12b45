//! The path as a script sees it while the crowd leads the way.

use glam::{Vec3, Vec3Swizzles};
use godot::builtin::Color;
use wayfold::crowd::{AgentState, AgentStatus};
use wayfold::debug::Topic;
use wayfold::navmesh::Filter;
use wayfold::world::{QueryOptions, SurfaceHandle};

use super::walker::Walker;
use crate::complaint::Outcome;
use crate::realm::{Realm, with_realm};
use crate::sketch::{Figure, colour};
use crate::space::Space;

/// Searches in a frame for scripts that ask for the way before their agents' turn has come. So a
/// few agents have a path at once, and a thousand do not stall a frame.
const MOST_EARLY_SEARCHES: u32 = 32;
/// Metres within which a waypoint is the same as the last frame's, whose surface may have moved.
const SAME_WAYPOINT: f32 = 0.25;

/// Metres ahead at which the height of the ground is looked at, and by which it may be off.
const SLOPE_LOOK_AHEAD: f32 = 1.5;
const SLOPE_TOLERANCE: f32 = 0.1;

/// The waypoint that the body has come near to.
#[derive(Clone, Copy, Default)]
pub struct Waypoint {
    position: Option<Vec3>,
    /// Whether the body is sent on to the next point. It heads for the very corner, which keeps it
    /// off walls, for as long as that gets it anywhere.
    is_skipped: bool,
    /// To where the body was sent.
    distance: f32,
    /// A place, and how far the body can move from it before a waypoint may be near.
    pub clearing: Option<(Vec3, f32)>,
}

#[derive(Clone, Copy)]
pub struct PathStyle {
    pub colour: Color,
    /// Of the cross on each point.
    pub mark_size: f32,
    pub line_width: Option<f32>,
}

impl Default for PathStyle {
    fn default() -> Self {
        Self { colour: colour(Topic::Paths.colour()), mark_size: 4.0, line_width: None }
    }
}

impl Walker {
    /// Whether two points are this near in plan view, and on one storey.
    pub fn is_within(&self, a: Vec3, b: Vec3, distance: f32) -> bool {
        a.xz().distance(b.xz()) <= distance && (a.y - b.y).abs() <= distance.max(self.headroom())
    }

    /// The difference in height within which two points are on one storey.
    pub fn headroom(&self) -> f32 {
        self.tuning.gait.height.max(1.5 * self.space.metre())
    }

    pub fn surface(&self, realm: &Realm) -> Option<SurfaceHandle> {
        realm.world.agent_surface(self.handle?).ok()
    }

    pub fn query(&self, realm: &Realm) -> Outcome<QueryOptions> {
        let agent = self.handle.unwrap_or_default();
        let settings = realm.world.agent_settings(agent)?;
        let mut query = realm.query(realm.world.agent_surface(agent)?);
        (query.agent_type, query.path.filter) = (settings.agent_type, settings.path.filter);
        (query.path.clearance, query.surface) =
            (settings.clearance(), realm.surface_of_map(self.tuning.map));
        Ok(query)
    }

    /// A path to the target, searched for now. It is empty if there is none.
    fn search(&self, realm: &Realm, feet: Vec3) -> Vec<Vec3> {
        let target = self.anchor(realm).or(self.standing.order.target());
        let found = target
            .and_then(|target| realm.world.find_path(feet, target, &self.query(realm).ok()?).ok());
        found.map_or(Vec::new(), |path| path.points)
    }

    /// Where the target lies on the navmesh now.
    pub fn anchor(&self, realm: &Realm) -> Option<Vec3> {
        self.trip.anchor.map(|anchor| realm.pose(anchor.surface).to_world(anchor.local))
    }

    /// The next one or two points of the path, and how many there are.
    fn ahead(&self, realm: &Realm, wants_two: bool) -> ([Vec3; 2], usize) {
        let mut points = [Vec3::ZERO; 2];
        let wanted = &mut points[..1 + usize::from(wants_two)];
        let count = realm.world.path_ahead(self.handle.unwrap_or_default(), wanted).unwrap_or(0);
        (points, count)
    }

    fn lifted(&self, point: Vec3) -> Vec3 {
        point + Vec3::Y * self.tuning.lift
    }

    /// `None` without a parent.
    pub fn next_position(&self) -> Option<Vec3> {
        if self.follows_path() {
            return self.next_waypoint().or_else(|| self.origin());
        }
        let feet = self.feet()?;
        let next = with_realm(self.space, |realm| {
            let agent = self.handle?;
            if self.is_finished() {
                // Short of its target it is at the end of its path, and must not be sent on.
                return self.anchor(realm).filter(|_| self.trip.has_reached);
            }
            if self.tuning.gait.external_body {
                realm.world.set_positions(&[agent], &[feet]).ok()?;
            }
            let AgentState { status, position, .. } = realm.world.agent(agent).ok()?;
            let is_on_way =
                matches!(status, AgentStatus::Moving | AgentStatus::Blocked | AgentStatus::OnLink);
            if status == AgentStatus::WaitingForLink
                || (self.is_stopped && status != AgentStatus::OnLink)
            {
                return None;
            }
            if is_on_way && let (points, count @ 1..) = self.ahead(realm, self.waypoint.is_skipped)
            {
                let skips = count > 1 && self.is_waypoint(points[0]);
                let corner = points[usize::from(skips)];
                let is_on_foot = self.space == Space::Three && status != AgentStatus::OnLink;
                return is_on_foot
                    .then(|| self.bend_in_slope(realm, position, corner))
                    .flatten()
                    .or(Some(corner));
            }
            // A body in the air, or beside the mesh, is led as if it stood on the nearest ground.
            if status != AgentStatus::OffMesh {
                realm.early_searches += 1;
                (realm.early_searches <= MOST_EARLY_SEARCHES).then_some(())?;
            }
            let path = self.search(realm, feet);
            let is_ahead = |point: &&Vec3| {
                point.xz().distance(feet.xz()) > 0.1 * self.tuning.waypoint_distance
            };
            path.iter().find(is_ahead).or(path.last()).copied()
        });
        Some(self.lifted(next.unwrap_or(feet)))
    }

    /// The ground a little way towards a corner, if that is above or below the straight line. A
    /// path has no points where only the slope changes, and a body without gravity needs them.
    fn bend_in_slope(&self, realm: &Realm, from: Vec3, corner: Vec3) -> Option<Vec3> {
        let share = SLOPE_LOOK_AHEAD / from.xz().distance(corner.xz());
        if share >= 1.0 {
            return None;
        }
        let (surface, straight) = (self.surface(realm)?, from.lerp(corner, share));
        let (pose, mesh) =
            (realm.pose(surface), realm.world.pathfinder(surface, self.agent_type).ok()?.mesh());
        let ahead = pose.to_local(straight).with_y(pose.to_local(from).y);
        let ground = pose
            .to_world(ahead.with_y(mesh.height_at(ahead, SLOPE_LOOK_AHEAD, &Filter::ALL).ok()??));
        (ground.distance(straight) > SLOPE_TOLERANCE).then_some(ground)
    }

    fn is_waypoint(&self, point: Vec3) -> bool {
        let reach = SAME_WAYPOINT * self.space.metre();
        self.waypoint.position.is_some_and(|known| known.distance(point) <= reach)
    }

    /// Returns the waypoint that the body has just come near to, if there is one.
    pub fn pass_waypoint(&mut self, realm: &Realm) -> Option<Vec3> {
        let (position, reach) = (self.state.position, self.tuning.waypoint_distance);
        if self.waypoint.clearing.is_some_and(|(place, room)| place.distance(position) < room) {
            return None;
        }
        let ([next, _], count) = self.ahead(realm, false);
        if count == 0 || !self.is_within(position, next, reach) {
            // A push aside can bring up a nearer one, so it never goes far without a look.
            let room = (position.xz().distance(next.xz()) - reach).min(0.5 * reach);
            let clearing = (count > 0).then_some((position, room));
            self.waypoint = Waypoint { clearing, ..Waypoint::default() };
            return None;
        }
        let (points, count) = self.ahead(realm, true);
        let is_new = !self.is_waypoint(points[0]);
        let distance_to =
            |is_skipped: bool| points[usize::from(is_skipped && count > 1)].distance(position);
        let Waypoint { is_skipped, distance, .. } = self.waypoint;
        let is_stuck = distance_to(is_skipped) > distance - 1e-4 * self.space.metre();
        let is_skipped = !is_new && is_skipped != is_stuck;
        self.waypoint = Waypoint {
            position: Some(points[0]),
            is_skipped,
            distance: distance_to(is_skipped),
            clearing: None,
        };
        is_new.then_some(points[0])
    }

    /// The stored path, or else the way from where it stands to the end.
    pub fn path(&self) -> Vec<Vec3> {
        if self.follows_path() {
            return self.follower.path.as_ref().map_or(Vec::new(), |path| path.points.clone());
        }
        let has_order = self.state.status != AgentStatus::Idle || self.trip.is_under_way;
        let Some(feet) = self.feet().filter(|_| has_order) else { return Vec::new() };
        with_realm(self.space, |realm| {
            let is_planned = !self.order_is_due
                && !matches!(self.state.status, AgentStatus::WaitingForPath | AgentStatus::OffMesh);
            let is_elsewhere =
                self.trip.anchor.is_some_and(|anchor| Some(anchor.surface) != self.surface(realm));
            match self.handle.filter(|_| is_planned && !is_elsewhere) {
                Some(agent) => realm.world.agent_path(agent).unwrap_or_default(),
                None => self.search(realm, feet),
            }
        })
    }

    /// The index in [`Walker::path`] of the point that it heads for.
    pub fn path_index(&self) -> usize {
        if self.follows_path() { self.follower.index } else { usize::from(self.path().len() > 1) }
    }

    pub fn remaining_distance(&self) -> f32 {
        let (Some(feet), false) = (self.feet(), self.is_finished()) else { return 0.0 };
        let ahead = self.path().split_off(self.path_index());
        super::methods::length(&[&[feet], &ahead[..]].concat())
    }

    /// The path with a cross on each point.
    pub fn path_figure(&self, style: PathStyle) -> Figure {
        let PathStyle { colour, mark_size: size, line_width } = style;
        let (path, mut figure) = (self.path(), Figure::default());
        figure.line_width = line_width;
        figure.add_polyline(&path, colour);
        for &point in path.iter().skip(1) {
            for arm in [Vec3::X, Vec3::Z].map(|axis| axis * size * self.space.metre() / 40.0) {
                figure.add_polyline(&[point - arm, point + arm], colour);
            }
        }
        figure
    }

    /// The nearest that it can get to the target.
    pub fn final_position(&self) -> Option<Vec3> {
        if self.follows_path() {
            return self.last_waypoint();
        }
        let feet = self.feet()?;
        with_realm(self.space, |realm| self.search(realm, feet).pop())
            .map(|point| self.lifted(point))
    }

    pub fn is_target_reachable(&self) -> bool {
        if self.follows_path() {
            return self.path_reaches_target();
        }
        let target = with_realm(self.space, |realm| match self.trip.anchor {
            Some(anchor) => self.anchor(realm).filter(|_| anchor.is_near),
            None => self.standing.order.target(),
        });
        self.final_position().zip(target).is_some_and(|(end, target)| {
            let slack = 0.01 * self.space.metre();
            self.is_within(
                end - Vec3::Y * self.tuning.lift,
                target,
                self.tuning.gait.arrival_radius.max(slack),
            )
        })
    }
}
