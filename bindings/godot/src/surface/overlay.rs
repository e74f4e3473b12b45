//! Draws a surface's navmesh.

use godot::prelude::*;
use wayfold::debug::{Drawing, Topic};
use wayfold::geometry::Pose;
use wayfold::world::{SurfaceHandle, World};

use crate::sketch::{Figure, Sketch};
use crate::space::{Space, affine_of};

const TOPICS: u32 =
    Topic::Ground.bit() | Topic::Walls.bit() | Topic::Edges.bit() | Topic::Links.bit();

/// The sketch, and the version of the surface that it shows.
#[derive(Default)]
pub struct Overlay(Option<(Sketch, u64)>);

impl Overlay {
    /// Draws it in the world of `node`, or with `None`, hides it.
    pub fn show(
        &mut self,
        node: Option<&Gd<Node>>,
        world: &World,
        surface: SurfaceHandle,
        space: Space,
    ) {
        let shown = node.and_then(|node| {
            let (pose, info) =
                (world.surface_settings(surface).ok()?.pose, world.surface_info(surface).ok()?);
            Some((node, world.pathfinder(surface, 0).ok()?, pose, info.version))
        });
        let Some((node, pathfinder, pose, version)) = shown else { return self.0 = None };
        let (sketch, drawn) = self.0.get_or_insert_with(|| (Sketch::new(node, space), 0));
        sketch.set_transform(affine_of(pose));
        if std::mem::replace(drawn, version) != version {
            let mut drawing = Drawing::new(TOPICS);
            drawing.add_pathfinder(pathfinder, Pose::IDENTITY);
            sketch.show(&Figure::of(&drawing));
        }
    }
}
