//! A `Node2D` or a `Node3D`, seen in the library's coordinates.

use glam::{Affine3A, Vec3};
use godot::classes::{CharacterBody2D, CharacterBody3D, Path2D, Path3D};
use godot::prelude::*;

use crate::runtime::Frame;
use crate::space::{Point, Space, affine_2d, affine_3d, unpack};

/// Its calls need the node to be alive and in the tree.
#[derive(Clone)]
pub enum Spatial {
    Two(Gd<Node2D>),
    Three(Gd<Node3D>),
}

/// Which way a node is turned.
#[derive(Clone, Copy)]
pub struct Facing {
    pub heading: Vec3,
    /// Whether its front is +Z, as that of imported models is. In 2D the front is +X.
    pub model_front: bool,
}

/// A move that waits until nothing is borrowed, since a node may be notified of its own moves.
#[derive(Clone)]
pub struct Placement {
    pub body: Spatial,
    pub position: Vec3,
    pub facing: Option<Facing>,
}

impl Spatial {
    /// `None` unless the node has a transform in that space.
    pub fn new(node: Gd<Node>, space: Space) -> Option<Self> {
        match space {
            Space::Two => node.try_cast().ok().map(Self::Two),
            Space::Three => node.try_cast().ok().map(Self::Three),
        }
    }

    /// `None` also if the node has been freed or is out of the tree.
    pub fn find(id: InstanceId, space: Space) -> Option<Self> {
        let node = Gd::<Node>::try_from_instance_id(id).ok()?;
        node.is_inside_tree().then(|| Self::new(node, space))?
    }

    pub fn parent_of(node: &Gd<Node>, space: Space) -> Option<Self> {
        Self::new(node.get_parent()?, space)
    }

    pub fn node(&self) -> Gd<Node> {
        match self {
            Self::Two(node) => node.clone().upcast(),
            Self::Three(node) => node.clone().upcast(),
        }
    }

    pub fn position(&self) -> Vec3 {
        match self {
            Self::Two(node) => node.get_global_position().to_world(),
            Self::Three(node) => node.get_global_position().to_world(),
        }
    }

    pub fn local_position(&self) -> Vec3 {
        match self {
            Self::Two(node) => node.get_position().to_world(),
            Self::Three(node) => node.get_position().to_world(),
        }
    }

    pub fn transform(&self) -> Affine3A {
        match self {
            Self::Two(node) => affine_2d(node.get_global_transform()),
            Self::Three(node) => affine_3d(node.get_global_transform()),
        }
    }

    /// Its transform under its parent, for [`Spatial::put_back`].
    pub fn stance(&self) -> Variant {
        self.node().get("transform")
    }

    /// It waits for the end of the frame's work, as a [`Placement`] does.
    pub fn put_back(&self, stance: Variant, frame: &mut Frame) {
        let mut node = self.node();
        frame.defer(move || {
            if node.is_instance_valid() {
                node.set("transform", &stance);
            }
        });
    }

    /// The way its front points, at any length.
    pub fn heading(&self, model_front: bool) -> Vec3 {
        let transform = self.transform();
        Vec3::from(match self {
            Self::Two(_) => transform.x_axis,
            Self::Three(_) if model_front => transform.z_axis,
            Self::Three(_) => -transform.z_axis,
        })
    }

    /// Moves it, and turns it about its own up axis. Its scale stays.
    pub fn place(&mut self, position: Vec3, facing: Option<Facing>) {
        match (self, facing) {
            (Self::Two(node), None) => node.set_global_position(Point::from_world(position)),
            (Self::Three(node), None) => node.set_global_position(Point::from_world(position)),
            (Self::Two(node), Some(facing)) => {
                let old = node.get_global_transform();
                let mut new = old.rotated(old.a.angle_to(Point::from_world(facing.heading)));
                new.origin = Point::from_world(position);
                node.set_global_transform(new);
            }
            (Self::Three(node), Some(Facing { heading, model_front })) => {
                let [x, y, z] = node.get_global_basis().to_cols().map(Point::to_world);
                let up = y.normalize_or(Vec3::Y);
                let wanted = if model_front { heading } else { -heading };
                let [x, z] =
                    wanted.reject_from_normalized(up).try_normalize().map_or([x, z], |to| {
                        let mirror = y.cross(z).dot(x).signum();
                        [up.cross(to) * x.length() * mirror, to * z.length()]
                    });
                let [x, y, z, origin] = [x, y, z, position].map(Vector3::from_world);
                node.set_global_transform(Transform3D::from_cols(x, y, z, origin));
            }
        }
    }

    /// Gives a character body the velocity that it is being moved at, for animation to read.
    pub fn show_velocity(&self, velocity: Vec3) {
        match_class! { self.node(),
            mut body @ CharacterBody2D => body.set_velocity(Point::from_world(velocity)),
            mut body @ CharacterBody3D => body.set_velocity(Point::from_world(velocity)),
        }
    }

    /// That of a character body, and zero for any other node.
    pub fn velocity(&self) -> Vec3 {
        match_class! { self.node(),
            body @ CharacterBody2D => body.get_velocity().to_world(),
            body @ CharacterBody3D => body.get_velocity().to_world(),
            _ => Vec3::ZERO,
        }
    }

    /// Moves a character body through the physics, and leaves it its vertical velocity. Returns
    /// the velocity that came of it, or `None` for any other node.
    pub fn slide(&self, velocity: Vec3) -> Option<Vec3> {
        match_class! { self.node(),
            mut body @ CharacterBody2D => {
                body.set_velocity(Point::from_world(velocity));
                body.move_and_slide();
                Some(body.get_velocity().to_world())
            },
            mut body @ CharacterBody3D => {
                let falling = body.get_velocity().y;
                body.set_velocity(Point::from_world(velocity.with_y(falling)));
                body.move_and_slide();
                Some(body.get_velocity().to_world().with_y(0.0))
            },
            _ => None,
        }
    }

    /// The points of a `Path2D` or `Path3D` in global space; a straight piece has only its ends.
    pub fn curve_points(&self) -> Option<Vec<Vec3>> {
        let local = match self {
            Self::Two(node) => {
                unpack(node.clone().try_cast::<Path2D>().ok()?.get_curve()?.tessellate().as_slice())
            }
            Self::Three(node) => {
                unpack(node.clone().try_cast::<Path3D>().ok()?.get_curve()?.tessellate().as_slice())
            }
        };
        let transform = self.transform();
        Some(local.into_iter().map(|point| transform.transform_point3(point)).collect())
    }
}
