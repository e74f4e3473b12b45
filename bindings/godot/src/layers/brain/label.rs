//! Writes a brain's active node over its parent.

use godot::classes::base_material_3d::BillboardMode;
use godot::classes::label_3d::DrawFlags;
use godot::classes::node::InternalMode;
use godot::classes::{Label, Label3D, RenderingServer};
use godot::global::VerticalAlignment;
use godot::prelude::*;

use crate::space::{Point, Space};
use crate::spatial::Spatial;

const NAME: &str = "WayfoldActiveNode";
/// Metres above the parent's origin.
const HEIGHT: f32 = 2.3;
const FONT_SIZE: i32 = 14;
/// Makes the 3D text about as large on the screen as the 2D.
const PIXEL_SIZE: f32 = 0.0008;

/// Shows `text`, or with `None` nothing. It adds and frees a child, so it may run scripts.
pub fn show(brain: &mut Gd<Node>, text: Option<&str>, space: Space) {
    let label = brain.get_node_or_null(NAME);
    let Some((text, parent)) = text.zip(Spatial::parent_of(brain, space)) else {
        return label.into_iter().for_each(Gd::free);
    };
    let mut label = label.unwrap_or_else(|| {
        let mut label = new_label(space);
        label.set_name(NAME);
        brain.add_child_ex(&label).internal(InternalMode::BACK).done();
        label
    });
    label.set("text", &text.to_variant());
    let position = parent.position();
    match_class! { label,
        mut label @ Label3D => {
            label.set_global_position(Vector3::from_world(position) + Vector3::UP * HEIGHT);
        },
        mut label @ Label => {
            label.reset_size();
            let offset = Vector2::new(label.get_size().x / 2.0, HEIGHT * space.metre());
            label.set_position(Vector2::from_world(position) - offset);
        },
    }
}

fn new_label(space: Space) -> Gd<Node> {
    if space == Space::Two {
        let mut label = Label::new_alloc();
        label.set_z_index(RenderingServer::CANVAS_ITEM_Z_MAX);
        label.add_theme_font_size_override("font_size", FONT_SIZE);
        label.add_theme_constant_override("outline_size", 4);
        label.add_theme_color_override("font_outline_color", Color::BLACK);
        return label.upcast();
    }
    let mut label = Label3D::new_alloc();
    label.set_billboard_mode(BillboardMode::ENABLED);
    label.set_draw_flag(DrawFlags::DISABLE_DEPTH_TEST, true);
    label.set_draw_flag(DrawFlags::FIXED_SIZE, true);
    label.set_pixel_size(PIXEL_SIZE);
    label.set_vertical_alignment(VerticalAlignment::BOTTOM);
    label.upcast()
}
