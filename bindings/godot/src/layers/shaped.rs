//! The properties that footprints and occluders share with obstacles.

/// Makes a class with these fields, a shape, and a `presence`.
macro_rules! with_shape {
    (
        $(#[doc = $doc:tt])* $Class:ident { $($own:tt)* }, $Base:ident, $Vector:ident
        $(, $height:ident)?
    ) => {
        $(#[doc = $doc])*
        #[derive(GodotClass)]
        #[class(tool, init, base = $Base)]
        pub struct $Class {
            /// Whether it has any effect.
            #[export]
            #[init(val = true)]
            enabled: bool,
            $($own)*
            /// One of an obstacle's `SHAPE_` constants. The shape is centered on the node.
            #[export_group(name = "Shape")]
            #[export(enum = (Box, Round, Polygon))]
            shape: i32,
            /// The sides of a box.
            #[export]
            #[init(val = $Vector::ONE * 2.0 * $Vector::SPACE.metre())]
            size: $Vector,
            /// The radius of a round shape.
            #[export(range = (0.01, 100.0, 0.01, or_greater))]
            #[init(val = $Vector::SPACE.metre())]
            radius: f32,
            $(
                /// The height of a round shape or a polygon.
                #[export(range = (0.01, 100.0, 0.01, or_greater))]
                #[init(val = 2.0)]
                $height: f32,
            )?
            /// The corners of a polygon, which may be concave. In 3D they are x and z.
            #[export]
            vertices: PackedVector2Array,
            presence: Presence,
            base: Base<$Base>,
        }

        impl $Class {
            fn outline(&self) -> Outline {
                let (size, height) = (self.size.to_world(), [$(self.$height,)? 1.0][0]);
                Outline {
                    shape: self.shape,
                    size: $Vector::SPACE.pick(size.with_y(height), size),
                    radius: self.radius,
                    height,
                    vertices: self.vertices.clone(),
                }
            }

            fn show_outline(&mut self, frame: &Frame, is_used: bool, colour: Color) {
                let is_shown = is_used && frame.shows_shapes && self.base().is_visible_in_tree();
                let (node, outline, place) = (self.node(), self.outline(), self.spatial());
                let figure = || outline.figure(colour);
                let sketch = self.presence.show(&node, frame.space, None, is_shown.then_some(&figure));
                if let (Some(sketch), Ok(place)) = (sketch, place) {
                    sketch.set_transform(place.transform());
                }
            }
        }
    };
}
pub(super) use with_shape;
