//! Sight and hearing, with no world and no memory. [`crate::world::World`] has sensors that use
//! them in its step, and remember.
//!
//! ```
//! use wayfold::bake::Source;
//! use wayfold::perception::{Observer, OccluderShape, Occluders, SightBatch, Target};
//! use wayfold::{Affine3A, Vec3, Workers};
//!
//! let mut occluders = Occluders::default();
//! let wall = OccluderShape::new(&[Source::cuboid(Vec3::new(2.0, 3.0, 0.1))?])?;
//! occluders.add(&wall, Affine3A::from_translation(5.0 * Vec3::Z), Default::default())?;
//!
//! let guards = [Observer::new(Vec3::ZERO, Vec3::Z)];
//! let thieves = [Target::new(Vec3::new(0.0, 0.0, 8.0)), Target::new(Vec3::new(6.0, 0.0, 8.0))];
//! let mut batch = SightBatch::default();
//! let sightings = batch.run(&guards, &thieves, &occluders, &Workers::none())?;
//! assert_eq!((sightings.len(), sightings[0].target), (1, 1));
//! # Ok::<(), wayfold::Error>(())
//! ```

mod attention;
mod batch;
mod hearing;
mod mesh;
mod occluders;
mod placed;
mod quads;
mod shape;
mod sight;
mod stored;
mod tree;
mod triangles;
mod vicinity;
mod view;

pub use attention::Attention;
pub use batch::{SightBatch, SightRay, Sighting};
pub(crate) use batch::{about, check_answers};
pub(crate) use hearing::walking_distance;
pub use hearing::{Falloff, Hearing, Noise, Propagation};
pub(crate) use occluders::check_line;
pub use occluders::{Obstruction, OccluderId, OccluderSettings, Occluders};
pub(crate) use placed::Placement;
pub use shape::OccluderShape;
pub(crate) use sight::check_direction;
pub use sight::{Appearance, MOST_SAMPLES, Observer, Sight, Target};
pub(crate) use vicinity::{UsualRange, Vicinity};
pub(crate) use view::View;
pub use view::{SightReport, Verdict};
