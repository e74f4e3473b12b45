//! Writes a swarm's units into a `MultiMesh`, in one call.

use glam::{Affine3A, Vec3};
use godot::classes::MultiMesh;
use godot::classes::multi_mesh::TransformFormat;
use godot::prelude::*;

use super::units::Unit;
use crate::space::Space;

/// How units are shown.
pub struct Look {
    pub space: Space,
    /// From global space to the node's.
    pub to_local: Affine3A,
    pub turns: bool,
    pub model_front: bool,
    /// Of the mesh, relative to a unit's feet.
    pub offset: Affine3A,
}

/// The instance of a unit has its id as index. Those between units are scaled to nothing.
/// Those that have `jumped` are not interpolated from where they were.
pub fn write(
    instances: &mut Gd<MultiMesh>,
    slots: &[Option<Unit>],
    look: &Look,
    buffer: &mut PackedFloat32Array,
    mut jumped: Vec<i32>,
) {
    let format = look.space.pick(TransformFormat::TRANSFORM_2D, TransformFormat::TRANSFORM_3D);
    if instances.get_transform_format() != format {
        instances.set_instance_count(0);
        instances.set_transform_format(format);
    }
    if (instances.get_instance_count() as usize) < slots.len() {
        instances.set_visible_instance_count(-1);
        instances.set_instance_count(slots.len().next_power_of_two() as i32);
        jumped = (0..slots.len() as i32).collect();
    }
    instances.set_visible_instance_count(slots.len() as i32);
    if slots.is_empty() {
        return;
    }
    let (has_colours, has_data) = (instances.is_using_colors(), instances.is_using_custom_data());
    let rows = look.space.pick(8, 12);
    let stride = rows + 4 * (usize::from(has_colours) + usize::from(has_data));
    buffer.resize(stride * instances.get_instance_count() as usize);
    let floats = buffer.as_mut_slice();
    floats[stride * slots.len()..].fill(0.0);
    for (slot, floats) in slots.iter().zip(floats.chunks_exact_mut(stride)) {
        let Some(unit) = slot else {
            floats.fill(0.0);
            continue;
        };
        let [x, y, z, origin] = look.transform(unit).to_cols_array_2d();
        match look.space {
            Space::Two => floats[..8]
                .copy_from_slice(&[x[0], z[0], 0.0, origin[0], x[2], z[2], 0.0, origin[2]]),
            Space::Three => {
                for row in 0..3 {
                    floats[4 * row..][..4].copy_from_slice(&[x[row], y[row], z[row], origin[row]]);
                }
            }
        }
        let channels = |colour: Color| [colour.r, colour.g, colour.b, colour.a];
        if has_colours {
            floats[rows..rows + 4].copy_from_slice(&channels(unit.colour));
        }
        if has_data {
            floats[stride - 4..].copy_from_slice(&channels(unit.custom_data));
        }
    }
    instances.set_buffer(&*buffer);
    // Godot 4.3 interpolates no instances, and lacks the method.
    let reset = StringName::from("reset_instance_physics_interpolation");
    if !jumped.is_empty() && instances.has_method(&reset) {
        for id in jumped.into_iter().filter(|&id| (id as usize) < slots.len()) {
            instances.call(&reset, vslice![id]);
        }
    }
}

impl Look {
    fn transform(&self, unit: &Unit) -> Affine3A {
        let front = unit.state.heading.with_y(0.0).try_normalize().filter(|_| self.turns);
        let along = front.map_or(Vec3::Z, |front| match self.space {
            Space::Two => front.cross(Vec3::Y),
            Space::Three if self.model_front => front,
            Space::Three => -front,
        });
        let columns = [Vec3::Y.cross(along), Vec3::Y, along, unit.state.position];
        self.to_local * Affine3A::from_cols_array_2d(&columns.map(Vec3::into)) * self.offset
    }
}
