//! Draws lines and triangles through the rendering server, so that the scene gets no extra node.

use glam::{Affine3A, Vec3};
use godot::classes::base_material_3d::{CullMode, Flags, ShadingMode, Transparency};
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::rendering_server::ShadowCastingSetting;
use godot::classes::{ArrayMesh, CanvasItem, RenderingServer, StandardMaterial3D};
use godot::obj::IndexEnum;
use godot::prelude::*;
use wayfold::debug::Drawing;

use crate::space::{Point, Space, transform_2d, transform_3d};

/// Metres by which a 3D sketch floats, so that it does not flicker in the ground.
const LIFT: f32 = 0.06;
/// The opacity of what shows through the level.
const GHOST: Color = Color::from_rgba(1.0, 1.0, 1.0, 0.3);

/// The corners of lines, or of triangles, each with a colour.
#[derive(Default)]
struct Corners {
    points: Vec<Vec3>,
    colours: Vec<Color>,
}

impl Corners {
    fn add(&mut self, points: &[Vec3], colour: Color) {
        self.points.extend(points);
        self.colours.resize(self.points.len(), colour);
    }
}

/// What a [`Sketch`] shows.
#[derive(Default)]
pub struct Figure {
    lines: Corners,
    triangles: Corners,
    /// In 2D only. By default lines are one pixel of the screen wide.
    pub line_width: Option<f32>,
}

pub fn colour([red, green, blue, opacity]: [u8; 4]) -> Color {
    Color::from_rgba8(red, green, blue, opacity)
}

impl Figure {
    pub fn of(drawing: &Drawing) -> Self {
        let mut figure = Self::default();
        for line in drawing.lines() {
            figure.lines.add(&line.corners, colour(line.colour));
        }
        for triangle in drawing.triangles() {
            figure.triangles.add(&triangle.corners, colour(triangle.colour));
        }
        figure
    }

    pub fn add_polyline(&mut self, points: &[Vec3], colour: Color) {
        points.windows(2).for_each(|ends| self.lines.add(ends, colour));
    }
}

fn unlit() -> Gd<StandardMaterial3D> {
    let mut material = StandardMaterial3D::new_gd();
    material.set_shading_mode(ShadingMode::UNSHADED);
    material.set_transparency(Transparency::ALPHA);
    material.set_cull_mode(CullMode::DISABLED);
    for flag in [Flags::ALBEDO_FROM_VERTEX_COLOR, Flags::SRGB_VERTEX_COLOR, Flags::DISABLE_FOG] {
        material.set_flag(flag, true);
    }
    material
}

/// Something drawn in the world of a node, until it is dropped.
pub struct Sketch {
    /// A canvas item in 2D, and an instance in 3D.
    item: Rid,
    /// In 3D.
    solid: Option<(Gd<ArrayMesh>, Gd<StandardMaterial3D>)>,
}

impl Sketch {
    /// `node` must be in the tree.
    pub fn new(node: &Gd<Node>, space: Space) -> Self {
        let (mut server, viewport) = (RenderingServer::singleton(), node.get_viewport());
        if space == Space::Two {
            let item = server.canvas_item_create();
            let on_canvas = std::iter::successors(Some(node.clone()), |node| node.get_parent())
                .find_map(|node| Some(node.try_cast::<CanvasItem>().ok()?.get_canvas()));
            let canvas = on_canvas.or_else(|| Some(viewport?.find_world_2d()?.get_canvas()));
            server.canvas_item_set_parent(item, canvas.unwrap_or(Rid::Invalid));
            server.canvas_item_set_z_index(item, RenderingServer::CANVAS_ITEM_Z_MAX);
            return Self { item, solid: None };
        }
        let (mesh, material) = (ArrayMesh::new_gd(), unlit());
        let scenario = viewport.and_then(|viewport| Some(viewport.find_world_3d()?.get_scenario()));
        let item = server.instance_create2(mesh.get_rid(), scenario.unwrap_or(Rid::Invalid));
        server.instance_geometry_set_material_override(item, material.get_rid());
        server.instance_geometry_set_cast_shadows_setting(item, ShadowCastingSetting::OFF);
        let mut sketch = Self { item, solid: Some((mesh, material)) };
        sketch.set_transform(Affine3A::IDENTITY);
        sketch
    }

    /// Lets it show faintly through what is in front, as a path must: its legs are straight, and
    /// cut through ramps and hills.
    pub fn showing_through(mut self) -> Self {
        if let Some((_, material)) = &mut self.solid {
            let mut ghost = unlit();
            ghost.set_flag(Flags::DISABLE_DEPTH_TEST, true);
            ghost.set_albedo(GHOST);
            material.set_next_pass(&ghost);
        }
        self
    }

    pub fn set_transform(&mut self, transform: Affine3A) {
        let mut server = RenderingServer::singleton();
        if self.solid.is_some() {
            let lifted = transform * Affine3A::from_translation(Vec3::Y * LIFT);
            server.instance_set_transform(self.item, transform_3d(lifted));
        } else {
            server.canvas_item_set_transform(self.item, transform_2d(transform));
        }
    }

    /// Replaces what it shows.
    pub fn show(&mut self, figure: &Figure) {
        let Some((mesh, _)) = &mut self.solid else { return self.show_flat(figure) };
        mesh.clear_surfaces();
        let parts =
            [(PrimitiveType::TRIANGLES, &figure.triangles), (PrimitiveType::LINES, &figure.lines)];
        for (kind, corners) in parts.into_iter().filter(|part| !part.1.points.is_empty()) {
            let mut arrays = VarArray::new();
            arrays.resize(ArrayType::ENUMERATOR_COUNT, &Variant::nil());
            arrays.set(ArrayType::VERTEX.to_index(), &Space::Three.packed_variant(&corners.points));
            let colours = PackedColorArray::from(&corners.colours[..]);
            arrays.set(ArrayType::COLOR.to_index(), &colours.to_variant());
            mesh.add_surface_from_arrays(kind, &arrays);
        }
    }

    fn show_flat(&self, Figure { lines, triangles, line_width }: &Figure) {
        let mut server = RenderingServer::singleton();
        server.canvas_item_clear(self.item);
        if !triangles.points.is_empty() {
            server.canvas_item_add_triangle_array(
                self.item,
                &(0..triangles.points.len() as i32).collect(),
                &Vector2::pack(&triangles.points),
                &PackedColorArray::from(&triangles.colours[..]),
            );
        }
        if !lines.points.is_empty() {
            let colours = lines.colours.iter().copied().step_by(2).collect();
            server
                .canvas_item_add_multiline_ex(self.item, &Vector2::pack(&lines.points), &colours)
                .width(line_width.unwrap_or(-1.0))
                .done();
        }
    }
}

impl Drop for Sketch {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.item);
    }
}
