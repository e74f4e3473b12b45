//! Walks a character body through Godot's physics, for `move_body`.

use glam::Vec3;
use godot::classes::{CharacterBody3D, KinematicCollision3D};
use godot::prelude::*;
use wayfold::crowd::{AgentStatus, LinkProgress};
use wayfold::geometry::Pose;
use wayfold::navmesh::Link;
use wayfold::world::{LinkHandle, SurfaceHandle};

use super::walker::Walker;
use crate::realm::with_realm;
use crate::space::{Point, affine_3d};
use crate::spatial::{Facing, Placement, Spatial};

/// The share of its stride that a body must lose to look for a step.
const HINDERED: f32 = 0.1;
/// Metres by which a step may be higher than the bake's, which rounds heights to its cells.
const CLIMB_SLACK: f32 = 0.1;
/// Metres below a body within which the edge of a step still bears it.
const FOOTHOLD: f32 = 0.05;

/// What is kept of a body from one step to the next.
#[derive(Clone, Copy, Default)]
pub struct Character {
    /// Whether it rests on the edge of a step, which Godot takes for a wall.
    pub is_on_edge: bool,
    /// On a link: the share that is crossed, and where the body was at its start, seen from there.
    pub crossing: (f32, Vec3),
    /// Its surface, and where that was.
    ground: Option<(SurfaceHandle, Pose)>,
}

/// One step's move, which waits until nothing is borrowed.
#[derive(Clone)]
pub struct Stride {
    body: Spatial,
    velocity: Vec3,
    facing: Option<Facing>,
    time_step: f32,
    /// How far its surface has moved under it.
    carried: Vec3,
    /// From the ground up to the origin, and the highest step.
    lift: f32,
    climb: f32,
    surface: Option<(SurfaceHandle, u32)>,
    is_on_edge: bool,
}

/// How far the shapes of a character body reach below its origin.
pub fn depth_of_shapes(body: &Gd<Node>) -> f32 {
    let Ok(body) = body.clone().try_cast::<CharacterBody3D>() else { return 0.0 };
    let (mut lowest, basis) = (None, body.get_global_basis());
    for &owner in body.get_shape_owners().as_slice() {
        let owner = owner as u32;
        let place = Transform3D::new(basis, Vector3::ZERO) * body.shape_owner_get_transform(owner);
        let count = body.shape_owner_get_shape_count(owner);
        for index in (0..count).filter(|_| !body.is_shape_owner_disabled(owner)) {
            let mesh =
                body.shape_owner_get_shape(owner, index).and_then(|own| own.get_debug_mesh());
            let bottom = mesh.map(|mesh| (place * mesh.get_aabb()).position.y);
            lowest = lowest.into_iter().chain(bottom).reduce(f32::min);
        }
    }
    -lowest.unwrap_or(0.0)
}

impl Walker {
    fn facing(&self) -> Option<Facing> {
        let facing = Facing { heading: self.state.heading, model_front: self.tuning.model_front };
        self.tuning.turns_parent.then_some(facing)
    }

    /// Works out the body's move for this step. It falls even while there is no navmesh.
    pub fn plan_stride(&mut self, time_step: f32) {
        let is_carried = self.state.status == AgentStatus::OnLink || self.placement.is_some();
        let (ground, climb) = with_realm(self.space, |realm| {
            let surface = self.surface(realm);
            let pathfinder =
                surface.and_then(|own| realm.world.pathfinder(own, self.agent_type).ok());
            let climb = pathfinder.map_or(0.0, |pathfinder| pathfinder.mesh().agent_climb());
            (surface.map(|surface| (surface, realm.pose(surface))), climb)
        });
        let earlier = std::mem::replace(&mut self.character.ground, ground);
        let Some(body) = self.body.clone().filter(|_| !is_carried) else { return };
        let carried = match earlier.zip(ground) {
            Some((old, new)) if old.0 == new.0 && old.1 != new.1 => {
                new.1.to_world(old.1.to_local(body.position())) - body.position()
            }
            _ => Vec3::ZERO,
        };
        self.stride = Some(Stride {
            body,
            velocity: self.state.velocity,
            facing: self.facing().filter(|_| self.state.velocity != Vec3::ZERO),
            time_step,
            carried,
            lift: self.tuning.lift,
            climb,
            surface: ground.map(|(surface, _)| (surface, self.agent_type)),
            is_on_edge: self.character.is_on_edge,
        });
    }

    /// Takes the body on along a link's arc, through whatever is there. Returns whether it is across.
    pub fn carry_body(
        &mut self,
        link: &LinkProgress<LinkHandle>,
        is_new: bool,
        time_step: f32,
    ) -> bool {
        let Some(body) = self.body.clone() else { return true };
        if is_new {
            self.character.crossing = (0.0, body.position() - link.start);
        }
        let mut arc = Link::new(link.start, link.end);
        arc.arc_height = link.arc_height;
        let (length, speed) = (link.start.distance(link.end), self.tuning.gait.max_speed);
        let (share, offset) = &mut self.character.crossing;
        *share = (*share + speed * time_step / length.max(f32::MIN_POSITIVE)).min(1.0);
        // It keeps its height above the navmesh, which need not lie exactly on the floor.
        let position = arc.point_at(*share) + (*offset * (1.0 - *share)).with_y(offset.y);
        let has_landed = *share == 1.0;
        let way = (link.end - link.start).normalize_or_zero();
        body.show_velocity(if has_landed { way.with_y(0.0) } else { way } * speed);
        let facing = self.facing().map(|own| Facing { heading: way.with_y(0.0), ..own });
        let facing = facing.filter(|own| own.heading != Vec3::ZERO);
        self.placement = Some(Placement { body, position, facing });
        has_landed
    }
}

impl Stride {
    /// Returns whether the body now rests on the edge of a step. The body's script may run in it.
    pub fn take(mut self) -> bool {
        // Godot moves a body by the length of its own frame, which a manual step need not have.
        let node = self.body.node();
        let frame_time = match godot::classes::Engine::singleton().is_in_physics_frame() {
            true => node.get_physics_process_delta_time(),
            false => node.get_process_delta_time(),
        };
        let pace = self.time_step / (frame_time as f32).max(1e-6);
        let is_on_edge = match node.try_cast::<CharacterBody3D>() {
            Ok(body) => self.walk(body, pace),
            Err(_) => {
                self.body.place(self.body.position() + self.carried, None);
                let velocity = self.body.slide(self.velocity * pace);
                self.body.show_velocity(velocity.unwrap_or_default() / pace);
                false
            }
        };
        if self.facing.is_some() {
            self.body.place(self.body.position(), self.facing);
        }
        is_on_edge
    }

    fn walk(&self, mut body: Gd<CharacterBody3D>, pace: f32) -> bool {
        // The physics carries a body on a platform that it knows to move.
        if self.carried != Vec3::ZERO && !stands_on_platform(&body) {
            let carried = body.get_global_position() + Vector3::from_world(self.carried);
            body.set_global_position(carried);
        }
        let (start, up) = (body.get_global_transform(), body.get_up_direction());
        let is_borne = self.is_on_edge && body.test_move(start, -up * FOOTHOLD);
        let is_grounded = body.is_on_floor() || is_borne;
        let rising = body.get_velocity().dot(up);
        let falling = match is_grounded && rising <= 0.0 {
            true => 0.0,
            false => rising + body.get_gravity().dot(up) * self.time_step,
        };
        let level = Vector3::from_world(self.velocity).slide(up);
        body.set_velocity((level + up * falling) * pace);
        body.move_and_slide();
        let velocity = body.get_velocity() / pace;
        body.set_velocity(if is_grounded && falling == 0.0 {
            velocity.slide(up)
        } else {
            velocity
        });

        let (stride, end) = (level * self.time_step, body.get_global_transform());
        let gain = |place: Transform3D| (place.origin - start.origin).dot(stride);
        let is_hindered =
            body.is_on_wall() && gain(end) < (1.0 - HINDERED) * stride.length_squared();
        if is_grounded && falling == 0.0 && is_hindered {
            let stepped = self.step_up(&mut body, start, stride);
            if let Some(place) = stepped.filter(|&place| gain(place) > gain(end)) {
                body.set_global_transform(place);
                body.set_velocity(level);
                return true;
            }
        }
        is_borne && !body.is_on_floor()
    }

    /// Where the body comes down if it is lifted by a step's height and moved on from there.
    fn step_up(
        &self,
        body: &mut Gd<CharacterBody3D>,
        mut place: Transform3D,
        stride: Vector3,
    ) -> Option<Transform3D> {
        let (up, climb) = (body.get_up_direction(), self.climb + CLIMB_SLACK);
        let feet = affine_3d(place).translation.y - self.lift;
        let mut contact = None;
        for motion in [up * climb, stride, -up * (climb + FOOTHOLD)] {
            let collision = KinematicCollision3D::new_gd();
            let hits = body.test_move_ex(place, motion).collision(&collision).done();
            place.origin += if hits { collision.get_travel() } else { motion };
            contact = hits.then(|| collision.get_position().to_world());
        }
        // A round foot could roll up any edge, a little in each step, so the edge itself is judged.
        let contact = contact?;
        let ground = with_realm(crate::space::Space::Three, |realm| {
            let (surface, agent_type) = self.surface?;
            let mut query = realm.query(surface);
            (query.surface, query.agent_type) = (Some(surface), agent_type);
            Some(realm.world.nearest_point(contact.with_y(feet), &query).ok()??.0.y)
        });
        (contact.y <= ground.unwrap_or(feet) + climb).then_some(place)
    }
}

fn stands_on_platform(body: &Gd<CharacterBody3D>) -> bool {
    let probe = KinematicCollision3D::new_gd();
    let down = -body.get_up_direction() * 4.0 * FOOTHOLD;
    body.get_platform_velocity() != Vector3::ZERO
        || (body.clone().test_move_ex(body.get_global_transform(), down).collision(&probe).done()
            && probe.get_collider().is_some_and(|floor| floor.is_class("AnimatableBody3D")))
}
