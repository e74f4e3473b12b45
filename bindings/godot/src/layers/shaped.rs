//! What footprints and occluders share: a shape, and its outline in the editor.

/// Makes a class with these fields, a shape, and a `presence`.
macro_rules! with_shape {
    (
        $(#[doc = $doc:tt])* $Class:ident { $($own:tt)* }, $Base:ident, $Vector:ident
        $(, $height:ident)?
    ) => {
        crate::fixtures::class_with_shape!(
            $(#[doc = $doc])* $Class { $($own)* }, { presence: Presence, }, 1.0,
            $Base, $Vector $(, $height)?
        );

        impl $Class {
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
