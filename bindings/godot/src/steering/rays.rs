//! Casts feelers through Godot's physics.

use godot::classes::{
    CollisionObject2D, CollisionObject3D, PhysicsRayQueryParameters2D, PhysicsRayQueryParameters3D,
};
use godot::prelude::*;
use wayfold::steering::{Feeler, FeelerHit};

use crate::space::Point;
use crate::spatial::Spatial;

/// Sets the hit of each of a body's feelers. The body itself is not in their way.
pub fn cast(body: &Spatial, feelers: &mut [Feeler], mask: u32) -> Option<()> {
    macro_rules! cast_with {
        ($node:expr, $world:ident, $Query:ident, $Collider:ident, $Vector:ident) => {{
            let (mut physics, mut query) =
                ($node.$world()?.get_direct_space_state()?, $Query::new_gd());
            query.set_collision_mask(mask);
            if let Ok(collider) = $node.clone().try_cast::<$Collider>() {
                query.set_exclude(&[collider.get_rid()].into_iter().collect());
            }
            for feeler in feelers {
                query.set_from($Vector::from_world(feeler.origin));
                query.set_to($Vector::from_world(feeler.origin + feeler.direction * feeler.length));
                let hit = physics.intersect_ray(&query);
                let vector = |key: &str| Some(hit.get(key)?.to::<$Vector>().to_world());
                if let Some((position, normal)) = vector("position").zip(vector("normal")) {
                    feeler.hit = FeelerHit::new(position.distance(feeler.origin), normal);
                }
            }
        }};
    }
    match body {
        Spatial::Two(node) => {
            cast_with!(node, get_world_2d, PhysicsRayQueryParameters2D, CollisionObject2D, Vector2)
        }
        Spatial::Three(node) => {
            cast_with!(node, get_world_3d, PhysicsRayQueryParameters3D, CollisionObject3D, Vector3)
        }
    }
    Some(())
}
