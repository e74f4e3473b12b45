//! Steering behaviours, avoidance and locomotion for batches of bodies. They need no navmesh.
//!
//! Everything works in plan view: y is up, and forces and velocities come out level. A step is
//! [`Steering::steer`], then [`Steering::avoid`] if bodies must not collide, then [`move_bodies`]
//! or the engine's own physics.
//!
//! ```
//! use wayfold::steering::*;
//! use wayfold::{Vec3, Workers};
//!
//! let (mut steering, workers) = (Steering::new(), Workers::none());
//! let mut bodies = [Body::at(Vec3::ZERO)];
//! bodies[0].target = Vec3::new(5.0, 0.0, 0.0);
//! let behaviours = [Behaviour::new(BehaviourKind::Arrive)];
//! let mut results = [Steered::default()];
//! while !results[0].arrived {
//!     steering.steer(&mut bodies, &behaviours, None, 0.02, &workers, &mut results)?;
//!     move_bodies(&mut bodies, &[results[0].velocity], 0.02, &workers)?;
//! }
//! assert!(bodies[0].position.distance(bodies[0].target) <= 0.1);
//! # Ok::<(), wayfold::Error>(())
//! ```

mod assignment;
mod avoid_batch;
pub(crate) mod avoidance;
mod batch;
mod behaviour;
mod blend;
mod body;
mod feelers;
mod formation;
mod goals;
pub(crate) mod half_planes;
pub(crate) mod lanes;
pub(crate) mod locomotion;
mod nearby;
pub(crate) mod neighbours;
mod polyline;
mod shapes;

pub use assignment::assign_slots;
pub use batch::{Steering, move_bodies};
pub use behaviour::{Behaviour, BehaviourKind, Blend, Steered, SteeringSettings};
pub use body::{Body, Memory};
pub use feelers::{Feeler, FeelerHit};
pub use formation::{Formation, FormationShape};
pub use locomotion::{Locomotion, Movement};
pub use polyline::Polyline;
pub use shapes::Shape;

use glam::{Vec2, Vec3};

use crate::error::{Result, refuse};

/// Metres, or metres per second, below which a vector has no direction.
const TINY: f32 = 1e-6;

fn level(plan: Vec2) -> Vec3 {
    Vec3::new(plan.x, 0.0, plan.y)
}

/// The unit vector along `vector`, unless it is too short to trust.
fn direction_of(vector: Vec2) -> Option<Vec2> {
    let length = vector.length();
    (length > TINY).then(|| vector / length)
}

/// Checks every item, and names the first that fails by its index.
fn check_each<T>(noun: &str, items: &[T], check: impl Fn(&T) -> Result<()>) -> Result<()> {
    /// Indices fit `u32`, and so do the cells of a grid.
    const MOST_ITEMS: usize = 1 << 24;
    if items.len() > MOST_ITEMS {
        refuse!(LimitExceeded, "the {noun} count is {}; the limit is {MOST_ITEMS}", items.len());
    }
    for (index, item) in items.iter().enumerate() {
        if let Err(error) = check(item) {
            refuse!(InvalidArgument, "{noun} {index}: {error}");
        }
    }
    Ok(())
}

fn check_length(name: &str, length: usize, needed: usize) -> Result<()> {
    if length != needed {
        refuse!(InvalidArgument, "{name} has {length} entries; it must have {needed}");
    }
    Ok(())
}
