//! Decides which visible meshes a bake of colliders takes too, and which colliders it leaves out.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};
use godot::classes::base_material_3d::Transparency;
use godot::classes::{BaseMaterial3D, MeshInstance3D};
use godot::prelude::*;

use super::scan::Placed;
use crate::space::{Point, affine_3d};

/// Metres: the least side of a floor, and how far below a mesh a collider still bears it.
const LEAST_FLOOR: f32 = 1.0;
const BEARING: f32 = 1.0;
/// A mesh that is wider than this many metres, and this many times the colliders, is a backdrop.
const BACKDROP_SIDE: f32 = 256.0;
const BACKDROP_RATIO: f32 = 4.0;
/// Points along each side of a mesh at which colliders are looked for.
const SAMPLES: u32 = 4;

/// A box in global space.
#[derive(Clone, Copy)]
pub struct Extent {
    pub min: Vec3,
    pub max: Vec3,
}

impl Extent {
    pub fn new(min: Vec3, max: Vec3, place: Affine3A) -> Self {
        let middle = place.transform_point3((min + max) / 2.0);
        let half = Vec3::from(place.matrix3.abs() * glam::Vec3A::from((max - min) / 2.0));
        Self { min: middle - half, max: middle + half }
    }

    pub fn of(placed: &Placed) -> Option<Self> {
        placed.source.bounds().map(|own| Self::new(own.min(), own.max(), placed.place))
    }

    pub fn with(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Whether the other lies in it when seen from above, give or take `slack`.
    pub fn covers(&self, other: &Self, slack: f32) -> bool {
        (self.min - slack).xz().cmple(other.min.xz()).all()
            && (self.max + slack).xz().cmpge(other.max.xz()).all()
    }

    fn sides(&self) -> Vec2 {
        (self.max - self.min).xz()
    }
}

/// The meshes that may be floors of which the colliders know nothing. What stands on a collider is
/// decoration, and what can be seen through is water or light.
pub fn uncovered_floors(
    meshes: Vec<Gd<MeshInstance3D>>,
    colliders: &[Extent],
) -> Vec<Gd<MeshInstance3D>> {
    let level = colliders.iter().copied().reduce(Extent::with);
    let widest = level
        .map_or(f32::INFINITY, |all| BACKDROP_SIDE.max(BACKDROP_RATIO * all.sides().max_element()));
    let is_floor = |mesh: &Gd<MeshInstance3D>| {
        let (own, place) = (mesh.get_aabb(), affine_3d(mesh.get_global_transform()));
        let own = Extent::new(own.position.to_world(), own.end().to_world(), place);
        own.sides().min_element() >= LEAST_FLOOR
            && own.sides().max_element() <= widest
            && !is_borne(own, colliders)
            && !is_see_through(mesh)
    };
    meshes.into_iter().filter(is_floor).collect()
}

/// Whether most of it has a collider in it or just below it.
fn is_borne(mesh: Extent, colliders: &[Extent]) -> bool {
    let reach = Extent { min: mesh.min - Vec3::Y * BEARING, ..mesh };
    let touches =
        |other: &&Extent| other.min.cmple(reach.max).all() && other.max.cmpge(reach.min).all();
    let near: Vec<&Extent> = colliders.iter().filter(touches).collect();
    let is_covered = |&index: &u32| {
        let share =
            (Vec2::new((index % SAMPLES) as f32, (index / SAMPLES) as f32) + 0.5) / SAMPLES as f32;
        let point = mesh.min.xz() + mesh.sides() * share;
        near.iter()
            .any(|other| other.min.xz().cmple(point).all() && other.max.xz().cmpge(point).all())
    };
    2 * (0..SAMPLES * SAMPLES).filter(is_covered).count() as u32 > SAMPLES * SAMPLES
}

fn is_see_through(mesh: &Gd<MeshInstance3D>) -> bool {
    let has_surface = mesh.get_mesh().is_some_and(|own| own.get_surface_count() > 0);
    let material = has_surface.then(|| mesh.get_active_material(0)).flatten();
    let material = material.and_then(|own| own.try_cast::<BaseMaterial3D>().ok());
    material.is_some_and(|own| own.get_transparency() == Transparency::ALPHA)
}
