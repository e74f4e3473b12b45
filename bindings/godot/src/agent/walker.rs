//! One agent node's part in the step.

use glam::{Vec3, Vec3Swizzles};
use godot::prelude::*;
use wayfold::crowd::{AgentState, AgentStatus, Formation};
use wayfold::world::{AgentHandle, SurfaceHandle};

use super::guide::Waypoint;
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
    Agent,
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
    /// The velocity that the script asks for.
    pub wish: Vec3,
    pub is_stopped: bool,
    costs: Vec<f32>,
    /// The gait, the realm's revision and the surface that its settings were made for.
    applied: Option<(Gait, u64, SurfaceHandle)>,
    /// Where it put the parent: the state, and the position that the parent then reported.
    placed: Option<(Vec3, Vec3, Vec3)>,
    pub placement: Option<Placement>,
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
            can_process: true,
            time_lost: 0.0,
            stray_steps: 0,
            agent_type: 0,
            state: AgentState::default(),
            standing: Standing::default(),
            order_is_due: false,
            trip: Trip::default(),
            waypoint: Waypoint::default(),
            wish: Vec3::ZERO,
            is_stopped: false,
            costs: Vec::new(),
            applied: None,
            placed: None,
            placement: None,
            complaints: Default::default(),
        }
    }

    pub fn enter(&mut self, node: &Gd<Node>) {
        (self.body, self.can_process) = (Spatial::parent_of(node, self.space), node.can_process());
        let class = self.space.pick("CharacterBody2D", "CharacterBody3D");
        self.is_character = node.get_parent().is_some_and(|parent| parent.is_class(class));
    }

    /// Takes it out of the world. An order that is still open waits for its return.
    pub fn detach(&mut self) {
        if let Some(handle) = self.handle.take() {
            with_world(self.space, |world| world.remove_agent(handle).ok());
        }
        (self.applied, self.placed, self.state) = (None, None, AgentState::default());
        self.order_is_due = self.trip.is_under_way || self.standing.is_ongoing();
    }

    /// A copy for a saved state, with the parent's transform if the agent moves it.
    pub fn past(&self) -> (Self, Option<Variant>) {
        let moved = self.body.as_ref().filter(|_| self.tuning.driver == Driver::Agent);
        (Self { body: None, ..self.clone() }, moved.map(Spatial::stance))
    }

    pub fn rewind(&mut self, past: Option<(Self, Option<Variant>)>, frame: &mut Frame) {
        let Some((past, stance)) = past else {
            self.handle = None;
            return self.detach();
        };
        let now = std::mem::replace(self, past);
        (self.body, self.is_character) = (now.body, now.is_character);
        (self.can_process, self.complaints) = (now.can_process, now.complaints);
        // Properties do not go back.
        let is_frozen = self.tuning.gait.is_frozen;
        self.tuning = Tuning { gait: Gait { is_frozen, ..now.tuning.gait }, ..now.tuning };
        if self.costs != now.costs {
            self.set_costs(&now.costs);
        }
        if let Some((body, stance)) = self.body.as_ref().zip(stance) {
            body.put_back(stance, frame);
            body.show_velocity(self.state.velocity);
        }
    }

    pub fn set_costs(&mut self, costs: &[f32]) {
        (self.costs, self.applied) = (costs.to_vec(), None);
    }

    pub fn order(&mut self, order: Order) {
        let is_under_way = !matches!(order, Order::None);
        (self.standing, self.order_is_due) = (Standing::new(order), true);
        self.trip = Trip { is_under_way, path_is_news: is_under_way, ..Trip::default() };
        self.waypoint.clearing = None;
    }

    /// Where the parent stands, less the lift.
    pub fn feet(&self) -> Option<Vec3> {
        self.body.as_ref().map(|body| body.position() - Vec3::Y * self.tuning.lift)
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
        let is_at_rest = matches!(
            self.state.status,
            AgentStatus::Idle | AgentStatus::Arrived | AgentStatus::NoPath
        );
        if is_at_rest && self.trip.is_under_way {
            AgentStatus::WaitingForPath
        } else {
            self.state.status
        }
    }

    pub fn awaited_link(&self) -> Option<Gd<Node>> {
        let owner = with_realm(self.space, |realm| {
            realm.link_owners.get(&realm.world.awaited_link(self.handle?).ok()??).copied()
        });
        Gd::try_from_instance_id(owner?).ok()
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
            let has_better = is_stray
                && path.is_empty()
                && realm.surface_at(position).is_some_and(|at| at != surface);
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
                realm.world.set_agent_settings(agent, settings)?;
                self.trip.path_is_news |= self.applied.is_some_and(|applied| applied.1 != wanted.1);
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
        Ok(realm.world.drive(agent, is_scripted.then_some(self.wish))?)
    }

    fn attach(&mut self, node: &Gd<Node>, path: &NodePath) -> Outcome {
        let (Some(body), Some(mut position)) = (&self.body, self.feet()) else { return Ok(()) };
        let heading = body.heading(self.tuning.model_front);
        with_realm(self.space, |realm| {
            let Some(surface) = realm.baked_surface_for(node, path, position)? else {
                return Ok(());
            };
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
        self.standing.order.give(realm, agent)?;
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
            self.queue_signals(node, old, frame);
        }
        self.queue_velocity(node, frame);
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

/// Slots for agents at these places. If all are in the world, they are sent there too.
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
