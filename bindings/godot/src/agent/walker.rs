//! One agent node's part in the step.

use glam::{Vec3, Vec3Swizzles};
use godot::prelude::*;
use wayfold::crowd::{AgentState, AgentStatus, Formation};
use wayfold::world::{AgentHandle, QueryOptions, SurfaceHandle};

use super::character::{Character, Stride};
use super::follower::Follower;
use super::guide::Waypoint;
use super::signals::Signals;
use super::{Gait, Order, Standing};
use crate::complaint::{Complaint, Outcome, refuse};
use crate::realm::{Realm, with_realm, with_world};
use crate::runtime::Frame;
use crate::space::Space;
use crate::spatial::{Facing, Placement, Spatial};

/// Frames between looks for another surface while an agent is off its own.
const STRAY_PERIOD: u32 = 15;

/// Seconds for which an agent waits for a surface to be added before it says so.
const PATIENCE: f32 = 3.0;

/// Who moves the parent.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Driver {
    /// A script, towards the next point of the path.
    #[default]
    Script,
    /// A script, at the velocity that the agent gives it.
    ScriptAtVelocity,
    /// The agent, which puts it in place.
    Agent,
    /// The agent, through the physics of a character body.
    Body,
}

/// The node's properties.
#[derive(Clone, Copy, Default)]
pub struct Tuning {
    pub gait: Gait,
    pub driver: Driver,
    pub turns_parent: bool,
    pub model_front: bool,
    /// From the ground up to the parent's origin.
    pub lift: f32,
    pub waypoint_distance: f32,
    pub path_max_distance: f32,
    pub is_edge_centered: bool,
    /// What `set_navigation_map` was given.
    pub map: Option<Rid>,
    pub keeps_vertical_velocity: bool,
    /// Whether the script, and not the node, says when a link has been crossed.
    pub script_ends_links: bool,
    pub metadata: u32,
}

/// The point of a navmesh that a target lies at.
#[derive(Clone, Copy)]
pub struct Anchor {
    pub surface: SurfaceHandle,
    pub local: Vec3,
    /// Whether the target itself is near enough to it to be reached.
    pub is_near: bool,
}

/// The signals that are still due for the present order.
#[derive(Clone, Copy, Default)]
pub struct Trip {
    pub is_under_way: bool,
    pub has_reached: bool,
    pub path_is_news: bool,
    /// Whether it had finished, and the new target asks for no move. The signals come again.
    pub stays_finished: bool,
    pub anchor: Option<Anchor>,
}

#[derive(Clone)]
pub struct Walker {
    pub space: Space,
    pub tuning: Tuning,
    pub handle: Option<AgentHandle>,
    /// While the node is in the tree under a node of its space.
    pub body: Option<Spatial>,
    /// The property `surface`, as it was when it joined the world.
    joined_by: NodePath,
    is_character: bool,
    pub is_physics_body: bool,
    /// Whether a brain gives it orders, which only the crowd knows of.
    pub has_brain: bool,
    pub can_process: bool,
    time_lost: f32,
    /// Steps for which it has been off its navmesh.
    stray_steps: u32,
    /// The one in effect.
    pub agent_type: u32,
    pub state: AgentState,
    pub standing: Standing,
    pub order_is_due: bool,
    pub trip: Trip,
    pub waypoint: Waypoint,
    pub follower: Follower,
    pub character: Character,
    /// The velocity that the script asks for.
    pub wish: Vec3,
    pub is_stopped: bool,
    costs: Vec<f32>,
    /// The gait, the realm's revision and the surface that its settings were made for.
    applied: Option<(Gait, u64, SurfaceHandle)>,
    /// Where it put the parent: the state, and the position that the parent then reported.
    placed: Option<(Vec3, Vec3, Vec3)>,
    pub placement: Option<Placement>,
    pub stride: Option<Stride>,
    /// About its settings, and about its order.
    pub complaints: [Complaint; 2],
}

impl Walker {
    pub fn new(space: Space) -> Self {
        Self {
            space,
            tuning: Tuning::default(),
            handle: None,
            body: None,
            joined_by: NodePath::default(),
            is_character: false,
            is_physics_body: false,
            has_brain: false,
            can_process: true,
            time_lost: 0.0,
            stray_steps: 0,
            agent_type: 0,
            state: AgentState::default(),
            standing: Standing::default(),
            order_is_due: false,
            trip: Trip::default(),
            waypoint: Waypoint::default(),
            follower: Follower::default(),
            character: Character::default(),
            wish: Vec3::ZERO,
            is_stopped: false,
            costs: Vec::new(),
            applied: None,
            placed: None,
            placement: None,
            stride: None,
            complaints: Default::default(),
        }
    }

    pub fn enter(&mut self, node: &Gd<Node>) {
        (self.body, self.can_process) = (Spatial::parent_of(node, self.space), node.can_process());
        let is = |stem: &str| {
            let class = format!("{stem}{}", self.space.suffix());
            node.get_parent().is_some_and(|parent| parent.is_class(&class))
        };
        (self.is_character, self.is_physics_body) = (is("CharacterBody"), is("PhysicsBody"));
    }

    /// Takes it out of the world. An order that is still open waits for its return.
    pub fn detach(&mut self) {
        let remove = |agent| with_realm(self.space, |realm| realm.remove_agent(agent));
        let left = self.handle.take().and_then(remove);
        let is_its_own = !(self.order_is_due || self.has_brain);
        match left.filter(|_| is_its_own).and_then(|left| self.standing.order.remainder(left)) {
            // A script may still ask about a target that it has reached.
            None | Some(Order::None) => {}
            Some(remainder) => self.standing = Standing::new(remainder),
        }
        // One that had no path is still waiting for a way to open.
        let is_waiting = self.state.status == AgentStatus::NoPath;
        self.order_is_due |= is_waiting || self.trip.is_under_way || self.standing.is_ongoing();
        (self.applied, self.placed, self.state) = (None, None, AgentState::default());
        if self.trip.is_under_way {
            self.follower = Follower::default();
        }
    }

    /// A copy for a saved state, with the parent's transform and velocity if the agent moves it.
    pub fn past(&self) -> (Self, Option<(Variant, Vec3)>) {
        let moves = matches!(self.tuning.driver, Driver::Agent | Driver::Body);
        let moved = self.body.as_ref().filter(|_| moves);
        let motion = |body: &Spatial| (body.stance(), body.velocity());
        (Self { body: None, ..self.clone() }, moved.map(motion))
    }

    pub fn rewind(&mut self, past: Option<(Self, Option<(Variant, Vec3)>)>, frame: &mut Frame) {
        let Some((past, stance)) = past else {
            self.handle = None;
            return self.detach();
        };
        let now = std::mem::replace(self, past);
        (self.body, self.is_character) = (now.body, now.is_character);
        self.is_physics_body = now.is_physics_body;
        (self.can_process, self.complaints) = (now.can_process, now.complaints);
        // Properties do not go back.
        let is_frozen = self.tuning.gait.is_frozen;
        self.tuning = Tuning { gait: Gait { is_frozen, ..now.tuning.gait }, ..now.tuning };
        if self.costs != now.costs {
            self.set_costs(&now.costs);
        }
        if let Some((body, (stance, velocity))) = self.body.as_ref().zip(stance) {
            body.put_back(stance, frame);
            body.show_velocity(velocity);
        }
    }

    /// Goes on with an agent that is in the world already. `local` is where its parent is being put.
    pub fn take_over(&mut self, surface: &NodePath, local: Vec3) {
        (self.joined_by, self.applied, self.stray_steps) = (surface.clone(), None, 0);
        self.placed = Some((Vec3::NAN, Vec3::NAN, local));
    }

    pub fn set_costs(&mut self, costs: &[f32]) {
        (self.costs, self.applied) = (costs.to_vec(), None);
    }

    pub fn order(&mut self, order: Order) {
        let is_under_way = !matches!(order, Order::None);
        let stays_finished = !self.follows_path() && self.stays_finished_for(&order);
        let has_reached = stays_finished && self.trip.has_reached;
        if !(self.follows_path() && matches!(order, Order::GoTo(_))) {
            self.follower.path = None;
        }
        let follower = &mut self.follower;
        (follower.is_outdated, follower.is_attended) = (true, true);
        // One that the crowd leads stays with it while it waits for a lift, or is on a link.
        follower.is_led &= stays_finished
            || follower.hold_up.is_recent()
            || matches!(self.state.status, AgentStatus::OnLink | AgentStatus::WaitingForLink);
        (self.standing, self.order_is_due) = (Standing::new(order), true);
        let path_is_news = is_under_way;
        self.trip = Trip { is_under_way, has_reached, path_is_news, stays_finished, anchor: None };
        self.waypoint.clearing = None;
    }

    /// Whether it has finished, and this order would leave it where it is.
    fn stays_finished_for(&self, order: &Order) -> bool {
        let (Order::GoTo(old), Order::GoTo(new), Some(feet)) =
            (&self.standing.order, order, self.feet())
        else {
            return false;
        };
        let reach = self.tuning.gait.arrival_radius;
        self.is_finished()
            && match self.trip.has_reached {
                true => self.is_within(feet, *new, reach + 0.1 * self.tuning.gait.radius),
                false => old == new && self.is_within(feet, self.state.position, reach),
            }
    }

    pub fn is_finished(&self) -> bool {
        !self.trip.is_under_way || self.trip.stays_finished
    }

    /// Where the parent is.
    pub fn origin(&self) -> Option<Vec3> {
        self.body.as_ref().map(Spatial::position)
    }

    /// Where the parent stands, less the lift.
    pub fn feet(&self) -> Option<Vec3> {
        self.origin().map(|origin| origin - Vec3::Y * self.tuning.lift)
    }

    /// Runs a call of the world's on this agent, if it is in the world.
    pub fn change(
        &self,
        change: impl FnOnce(&mut wayfold::world::World, AgentHandle) -> wayfold::Result<()>,
    ) -> Outcome {
        Ok(self
            .handle
            .map_or(Ok(()), |handle| with_world(self.space, |world| change(world, handle)))?)
    }

    pub fn set_stopped(&mut self, is_stopped: bool) {
        self.is_stopped = is_stopped;
        // It fails only for an agent whose surface has just gone.
        self.change(
            |world, agent| if is_stopped { world.stop(agent) } else { world.resume(agent) },
        )
        .ok();
    }

    pub fn status(&self) -> AgentStatus {
        if self.follows_path() {
            return self.follower_status();
        }
        let is_at_rest = matches!(
            self.state.status,
            AgentStatus::Idle | AgentStatus::Arrived | AgentStatus::NoPath
        );
        if is_at_rest && !self.is_finished() {
            AgentStatus::WaitingForPath
        } else {
            self.state.status
        }
    }

    pub fn real_velocity(&self) -> Vec3 {
        // On a link the node carries it, and knows how fast.
        let agent = self.handle.filter(|_| self.state.status != AgentStatus::OnLink);
        agent
            .and_then(|agent| with_world(self.space, |world| world.real_velocity(agent).ok()))
            .unwrap_or(self.state.velocity)
    }

    pub fn awaited_link(&self) -> Option<Gd<Node>> {
        with_realm(self.space, |realm| {
            realm.link_owner(realm.world.awaited_link(self.handle?).ok()??)
        })
    }

    pub fn end_link(&mut self) -> Outcome {
        if self.change(|world, agent| world.finish_link(agent)).is_err() || self.handle.is_none() {
            refuse!("finish_link was called while it is not on a link");
        }
        if self.tuning.driver == Driver::Agent
            && let Some(body) = &self.body
        {
            // Wherever the script left the parent, the agent takes it from the link's end.
            self.placed = Some((Vec3::NAN, Vec3::NAN, body.local_position()));
        }
        Ok(())
    }

    pub fn warp(&mut self, position: Vec3) -> Outcome {
        if !position.is_finite() {
            refuse!("it cannot warp to {position}");
        }
        let feet = position - Vec3::Y * self.tuning.lift;
        self.change(|world, agent| world.warp(agent, feet))?;
        if let Some(body) = &self.body {
            self.placement = Some(Placement { body: body.clone(), position, facing: None });
            // Later, since it must follow the move, and notifies the agent, which is borrowed now.
            body.node().call_deferred("reset_physics_interpolation", &[]);
        }
        self.placed = None;
        if self.trip.is_under_way {
            self.follower.path = None;
        }
        Ok(())
    }

    pub fn before_step(&mut self, node: &Gd<Node>, surface: &NodePath, frame: &Frame) {
        self.tuning.gait.is_frozen = frame.time_step > 0.0 && !self.can_process;
        let is_off = self.state.status == AgentStatus::OffMesh;
        self.stray_steps = if is_off { self.stray_steps % STRAY_PERIOD + 1 } else { 0 };
        let outcome = self.join(node, surface).map_err(Gait::explain);
        let outcome = outcome.and_then(|()| self.check_patience(frame));
        self.complaints[0].note(node, outcome);
        if self.standing.refresh(frame) {
            self.order_is_due = true;
        }
        if self.order_is_due && self.handle.is_some() {
            let outcome = with_realm(self.space, |realm| self.give_order(realm));
            if outcome.is_err() {
                self.order(Order::None);
            }
            self.complaints[1].note(node, outcome);
        }
    }

    fn check_patience(&mut self, frame: &Frame) -> Outcome {
        let is_lost = self.handle.is_none()
            && self.trip.is_under_way
            && with_realm(self.space, |realm| realm.surfaces.is_empty());
        self.time_lost = if is_lost { self.time_lost + frame.time_step } else { 0.0 };
        if self.time_lost > PATIENCE {
            refuse!(
                "it has an order, but there is no WayfoldSurface{} in the tree",
                self.space.suffix()
            );
        }
        Ok(())
    }

    /// Puts it in the world if it can, and brings its settings and position up to date.
    pub fn join(&mut self, node: &Gd<Node>, path: &NodePath) -> Outcome {
        let Some(body) = &self.body else {
            refuse!("its parent must be a Node{}", self.space.suffix());
        };
        if self.tuning.driver == Driver::Body && !self.is_character {
            refuse!("move_body needs a CharacterBody{} as its parent", self.space.suffix());
        }
        if self.tuning.waypoint_distance < 0.0 || self.tuning.waypoint_distance.is_nan() {
            refuse!(
                "path_desired_distance is {}; it must be 0 or more",
                self.tuning.waypoint_distance
            );
        }
        let is_where_put = self.placed.is_some_and(|placed| placed.2 == body.local_position());
        let moved_to =
            if self.tuning.driver == Driver::Agent && is_where_put { None } else { self.feet() };
        let is_stray = self.stray_steps == 1;
        let position = moved_to.unwrap_or(self.state.position);
        let keeps_surface = with_realm(self.space, |realm| {
            let surface = realm.world.agent_surface(self.handle?).ok()?;
            let better = match realm.surface_of_map(self.tuning.map) {
                None if is_stray => realm.surface_at(position),
                mapped => mapped,
            };
            let has_better = better.is_some_and(|at| at != surface) && path.is_empty();
            (!has_better && *path == self.joined_by).then_some(surface)
        });
        let Some(surface) = keeps_surface else {
            self.detach();
            return self.attach(node, path);
        };
        with_realm(self.space, |realm| {
            let Some(agent) = self.handle else { return Ok(()) };
            if let Some(position) = moved_to {
                self.placed = None;
                realm.world.set_positions(&[agent], &[position])?;
            }
            self.drive(realm, agent)?;
            let wanted = (self.tuning.gait, realm.revision, surface);
            if self.applied != Some(wanted) {
                let settings = wanted.0.settings(realm, surface, &self.costs)?;
                let old = realm.world.agent_settings(agent)?;
                if old != settings {
                    realm.world.set_agent_settings(agent, settings)?;
                }
                self.follower.is_outdated |=
                    QueryOptions::for_agent(&old) != QueryOptions::for_agent(&settings);
                self.trip.path_is_news |= !self.follows_path()
                    && self.applied.is_some_and(|applied| applied.1 != wanted.1);
                (self.applied, self.agent_type) = (Some(wanted), settings.agent_type);
                // Ground may have come or gone under a target that it has not reached.
                let is_open = self.trip.is_under_way || self.state.status == AgentStatus::NoPath;
                if is_open && self.trip.anchor.is_some() && !self.order_is_due {
                    self.anchor_at(realm, realm.world.agent_plan(agent)?.goal)?;
                }
            }
            Ok(())
        })
    }

    fn drive(&self, realm: &mut Realm, agent: AgentHandle) -> Outcome {
        let is_scripted = self.tuning.driver == Driver::Script && self.tuning.gait.avoids;
        Ok(realm.world.drive(agent, is_scripted.then(|| self.submitted_velocity()))?)
    }

    fn attach(&mut self, node: &Gd<Node>, path: &NodePath) -> Outcome {
        let (Some(body), Some(mut position)) = (&self.body, self.feet()) else { return Ok(()) };
        let heading = body.heading(self.tuning.model_front);
        with_realm(self.space, |realm| {
            let surface = match realm.surface_of_map(self.tuning.map).filter(|_| path.is_empty()) {
                Some(mapped) => Some(mapped).filter(|&mapped| realm.is_baked(mapped)),
                None => realm.baked_surface_for(node, path, position)?,
            };
            let Some(surface) = surface else { return Ok(()) };
            let settings = self.tuning.gait.settings(realm, surface, &self.costs)?;
            if self.tuning.driver == Driver::Agent {
                position = realm.footing(surface, &settings, position)?;
            }
            let agent = realm.world.add_agent(surface, position, settings)?;
            (self.handle, self.agent_type) = (Some(agent), settings.agent_type);
            self.applied = Some((self.tuning.gait, realm.revision, surface));
            self.joined_by = path.clone();
            if heading.xz() != glam::Vec2::ZERO {
                // One that looks along a tilted surface's up axis keeps the default heading.
                realm.world.set_headings(&[agent], &[heading]).ok();
            }
            if self.is_stopped {
                realm.world.stop(agent)?;
            }
            self.drive(realm, agent)
        })
    }

    fn give_order(&mut self, realm: &mut Realm) -> Outcome {
        let Some(agent) = self.handle else { return Ok(()) };
        self.order_is_due = false;
        if self.follows_path() && !self.trip.is_under_way {
            return Ok(realm.world.cancel_order(agent)?);
        }
        self.standing.order.give(&mut realm.world, agent)?;
        self.anchor_target(realm)
    }

    /// Notes that the world has its order already. Given again, that would take it from its group.
    pub fn note_order_given(&mut self) -> Outcome {
        self.order_is_due = false;
        with_realm(self.space, |realm| self.anchor_target(realm))
    }

    fn anchor_target(&mut self, realm: &Realm) -> Outcome {
        match self.standing.order {
            Order::GoTo(target) => self.anchor_at(realm, target),
            _ => Ok(()),
        }
    }

    fn anchor_at(&mut self, realm: &Realm, target: Vec3) -> Outcome {
        let nearest = realm.world.nearest_point(target, &self.query(realm)?)?;
        self.trip.anchor = nearest.map(|(point, surface)| Anchor {
            surface,
            local: realm.pose(surface).to_local(point),
            is_near: self.is_within(point, target, self.tuning.gait.arrival_radius),
        });
        Ok(())
    }

    pub fn after_step(&mut self, node: &Gd<Node>, frame: &mut Frame) {
        if frame.time_step == 0.0 || self.tuning.gait.is_frozen {
            return;
        }
        let old = self.state.status;
        let state =
            self.handle.and_then(|agent| with_world(self.space, |world| world.agent(agent).ok()));
        if let Some(state) = state {
            self.state = state;
            if self.tuning.driver == Driver::Agent {
                self.move_parent();
            }
            self.notice_hold_up(frame.time_step);
            let mut signals = Signals::new();
            self.report_step(old, frame.time_step, &mut signals);
            signals.into_iter().for_each(|(name, arguments)| frame.emit(node, name, arguments));
        }
        if self.tuning.driver == Driver::Body && self.is_character {
            self.plan_stride(frame.time_step);
        }
        if let Some(velocity) = self.safe_velocity() {
            frame.emit(node, "velocity_computed", vec![self.space.variant(velocity)]);
        }
    }

    fn move_parent(&mut self) {
        let AgentState { position, heading, velocity, status, .. } = self.state;
        let position = position + Vec3::Y * self.tuning.lift;
        let Some(body) = &self.body else { return };
        if self.is_character {
            body.show_velocity(velocity);
        }
        let is_carried = status == AgentStatus::OnLink && self.tuning.script_ends_links;
        if is_carried
            || self.placed.is_some_and(|placed| (placed.0, placed.1) == (position, heading))
        {
            return;
        }
        let facing = Facing { heading, model_front: self.tuning.model_front };
        let facing = self.tuning.turns_parent.then_some(facing);
        self.placement = Some(Placement { body: body.clone(), position, facing });
        self.placed = Some((position, heading, Vec3::NAN));
    }

    /// Call it once the placement is made.
    pub fn note_placed(&mut self) {
        if let Some((placed, body)) = self.placed.as_mut().zip(self.body.as_ref()) {
            placed.2 = body.local_position();
        }
    }
}

/// Slots for agents at these places. If all are in the world, they march there too.
pub fn form_up(
    space: Space,
    members: &[(Option<AgentHandle>, Vec3)],
    goal: Vec3,
    facing: Vec3,
    formation: &Formation,
) -> Outcome<Vec<Vec3>> {
    if let Some(agents) = members.iter().map(|member| member.0).collect::<Option<Vec<_>>>() {
        return Ok(with_world(space, |world| world.move_group(&agents, goal, facing, formation))?);
    }
    // There is no navmesh to fit the slots to yet.
    let positions: Vec<Vec3> = members.iter().map(|member| member.1).collect();
    let way = goal - positions.iter().sum::<Vec3>() / positions.len() as f32;
    let (mut slots, mut chosen) = (positions.clone(), vec![0; positions.len()]);
    formation.lay_out(goal, if facing == Vec3::ZERO { way } else { facing }, &mut slots)?;
    wayfold::steering::assign_slots(&positions, &slots, &mut chosen)?;
    Ok(chosen.into_iter().map(|slot| slots[slot as usize]).collect())
}
