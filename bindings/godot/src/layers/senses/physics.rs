//! Tests lines of sight against Godot's colliders.

use std::cell::RefCell;
use std::collections::BTreeMap;

use glam::Vec3;
use godot::classes::{
    PhysicsBody2D, PhysicsBody3D, PhysicsRayQueryParameters2D, PhysicsRayQueryParameters3D,
};
use godot::prelude::*;
use wayfold::perception::SightRay;
use wayfold::world::{SensorHandle, TargetHandle};

use crate::layers::lease::owner_of;
use crate::layers::lookup::ancestors;
use crate::realm::with_world;
use crate::space::{Point, Space};
use crate::spatial::Spatial;

thread_local! {
    /// The collision mask of each sensor that has one, in the step that is under way.
    static MASKS: RefCell<BTreeMap<SensorHandle, u32>> = const { RefCell::new(BTreeMap::new()) };
}

/// Has a sensor's rays of this step tested.
pub fn request(sensor: SensorHandle, mask: u32) {
    if mask != 0 {
        MASKS.with_borrow_mut(|masks| masks.insert(sensor, mask));
    }
}

pub fn before_step(space: Space) {
    with_world(space, |world| {
        let (mut settings, is_wanted) =
            (world.sense_settings(), MASKS.with_borrow(|masks| !masks.is_empty()));
        if std::mem::replace(&mut settings.engine_rays, is_wanted) != is_wanted {
            world.set_sense_settings(settings).ok();
        }
    });
}

pub fn answer_rays(space: Space) {
    let masks = MASKS.take();
    let rays: Vec<_> = with_world(space, |world| world.sight_rays().collect());
    if rays.is_empty() {
        return;
    }
    let is_blocked = |ray: &SightRay<SensorHandle, TargetHandle>| {
        let mask = *masks.get(&ray.observer)?;
        let ends = [owner_of(ray.observer, space)?, owner_of(ray.target, space)?];
        hits(&Spatial::new(ends[0].clone(), space)?, &ends, [ray.from, ray.to], mask)
    };
    let blocked: Vec<bool> = rays.iter().map(|ray| is_blocked(ray).unwrap_or(false)).collect();
    with_world(space, |world| world.answer_sight_rays(&blocked).ok());
}

/// The nearest body above each of `ends` is its own, and is not in the way.
fn hits(viewer: &Spatial, ends: &[Gd<Node>; 2], [from, to]: [Vec3; 2], mask: u32) -> Option<bool> {
    macro_rules! cast {
        ($node:expr, $world:ident, $Query:ident, $Collider:ident, $Vector:ident) => {{
            let body_of = |end| ancestors(end).find_map(|node| node.try_cast::<$Collider>().ok());
            let mut query = $Query::create($Vector::from_world(from), $Vector::from_world(to))?;
            query.set_collision_mask(mask);
            query.set_exclude(&ends.iter().filter_map(body_of).map(|own| own.get_rid()).collect());
            !$node.$world()?.get_direct_space_state()?.intersect_ray(&query).is_empty()
        }};
    }
    Some(match viewer {
        Spatial::Two(node) => {
            cast!(node, get_world_2d, PhysicsRayQueryParameters2D, PhysicsBody2D, Vector2)
        }
        Spatial::Three(node) => {
            cast!(node, get_world_3d, PhysicsRayQueryParameters3D, PhysicsBody3D, Vector3)
        }
    })
}
