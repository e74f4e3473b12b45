//! Reads polygons as ground, and static bodies as obstacles.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Vec2};
use godot::classes::{
    CapsuleShape2D, CircleShape2D, CollisionPolygon2D, ConcavePolygonShape2D, ConvexPolygonShape2D,
    Polygon2D, RectangleShape2D, SegmentShape2D, Shape2D, StaticBody2D,
    collision_polygon_2d::BuildMode,
};
use godot::prelude::*;
use wayfold::bake::{Role, Source};

use super::scan::{Geometry, Haul};
use super::tile_map::TileUse;
use super::tile_watch::layers_of;
use crate::complaint::Outcome;
use crate::space::affine_2d;

const CIRCLE_SIDES: u32 = 16;
/// Pixels from a segment to the side of the wall that stands for it.
const HALF_WALL: f32 = 0.5;

pub fn read(node: &Gd<Node>, haul: &mut Haul) -> Outcome {
    let has_tile_region =
        || node.get_children().iter_shared().any(|own| own.is_class("WayfoldTileRegion2D"));
    for layer in layers_of(node) {
        let purpose = TileUse {
            layer: layer.instance_id(),
            place: affine_2d(layer.get_global_transform()),
            area: haul.area,
            collision_mask: haul.collision_mask,
            takes_ground: haul.geometry != Geometry::Colliders && !has_tile_region(),
        };
        haul.found.layers.push((layer, purpose));
    }
    let Ok(node) = node.clone().try_cast::<Node2D>() else { return Ok(()) };
    let place = affine_2d(node.get_global_transform());
    match_class! { node,
        body @ StaticBody2D => read_body(body, place, haul),
        polygon @ Polygon2D => read_polygon(&polygon, place, haul),
        other => read_region(other, place, haul),
    }
}

/// The outlines of one of Godot's regions are what its own bake starts from.
fn read_region(node: Gd<Node2D>, place: Affine3A, haul: &mut Haul) -> Outcome {
    let Some(mut polygon) =
        region_polygon(&node.upcast()).filter(|_| haul.geometry != Geometry::Colliders)
    else {
        return Ok(());
    };
    (0..polygon.call("get_outline_count", &[]).to::<i32>()).try_for_each(|index| {
        let points = polygon.call("get_outline", vslice![index]).to::<PackedVector2Array>();
        outline(&ring(points.as_slice()), Role::Solid)?
            .map_or(Ok(()), |source| haul.add(source, place))
    })
}

/// That of a `NavigationRegion2D`, if it has outlines.
fn region_polygon(node: &Gd<Node>) -> Option<Gd<Object>> {
    let polygon = node.is_class("NavigationRegion2D").then(|| node.get("navigation_polygon"))?;
    let mut polygon: Gd<Object> = polygon.try_to().ok()?;
    polygon.call("get_outline_count", &[]).booleanize().then_some(polygon)
}

pub fn ring(points: &[Vector2]) -> Vec<Vec2> {
    points.iter().map(|point| Vec2::new(point.x, point.y)).collect()
}

/// `None` for too few points to cover anything.
pub fn outline(ring: &[Vec2], role: Role) -> Outcome<Option<Source>> {
    Ok((ring.len() >= 3).then(|| Source::outline(ring, &[])?.with_role(role)).transpose()?)
}

fn read_polygon(polygon: &Gd<Polygon2D>, place: Affine3A, haul: &mut Haul) -> Outcome {
    // A polygon on a body is that body's picture.
    let ancestors = || std::iter::successors(polygon.get_parent(), |node| node.get_parent());
    let is_picture = ancestors().any(|node| node.is_class("CollisionObject2D"));
    if is_picture || haul.geometry == Geometry::Colliders {
        return Ok(());
    }
    let mut points = ring(polygon.get_polygon().as_slice());
    points.truncate(points.len().saturating_sub(polygon.get_internal_vertex_count() as usize));
    let place = place * affine_2d(Transform2D::IDENTITY.translated(polygon.get_offset()));
    let is_wall =
        haul.polygons_are_walls || ancestors().any(|node| region_polygon(&node).is_some());
    outline(&points, if is_wall { Role::RemovalVolume } else { Role::Solid })?
        .map_or(Ok(()), |source| haul.add(source, place))
}

fn read_body(body: Gd<StaticBody2D>, place: Affine3A, haul: &mut Haul) -> Outcome {
    if body.get_collision_layer() & haul.collision_mask == 0 {
        return Ok(());
    }
    for &owner in body.get_shape_owners().as_slice() {
        let owner = owner as u32;
        if body.is_shape_owner_disabled(owner) {
            continue;
        }
        let place = place * affine_2d(body.shape_owner_get_transform(owner));
        let solid = body
            .shape_owner_get_owner(owner)
            .and_then(|owner| owner.try_cast::<CollisionPolygon2D>().ok())
            .filter(|polygon| polygon.get_build_mode() == BuildMode::SOLIDS);
        let rings = match solid {
            Some(polygon) => vec![ring(polygon.get_polygon().as_slice())],
            None => (0..body.shape_owner_get_shape_count(owner))
                .filter_map(|index| body.shape_owner_get_shape(owner, index))
                .flat_map(rings_of)
                .collect(),
        };
        for ring in rings {
            outline(&ring, Role::RemovalVolume)?
                .map_or(Ok(()), |source| haul.add(source, place))?;
        }
    }
    Ok(())
}

fn rings_of(shape: Gd<Shape2D>) -> Vec<Vec<Vec2>> {
    let walls = |ends: &[Vector2]| ring(ends).as_chunks().0.iter().map(wall).collect();
    match_class! { shape,
        shape @ RectangleShape2D => vec![rectangle(ring(&[shape.get_size()])[0] / 2.0)],
        shape @ CircleShape2D => vec![capsule(shape.get_radius(), 0.0)],
        shape @ CapsuleShape2D => {
            vec![capsule(shape.get_radius(), shape.get_height() / 2.0 - shape.get_radius())]
        },
        shape @ ConvexPolygonShape2D => vec![ring(shape.get_points().as_slice())],
        shape @ ConcavePolygonShape2D => walls(shape.get_segments().as_slice()),
        shape @ SegmentShape2D => walls(&[shape.get_a(), shape.get_b()]),
        _ => Vec::new(),
    }
}

pub fn rectangle(half: Vec2) -> Vec<Vec2> {
    vec![-half, Vec2::new(half.x, -half.y), half, Vec2::new(-half.x, half.y)]
}

/// The polygon round two half circles whose centres are `offset` above and below the origin.
pub fn capsule(radius: f32, offset: f32) -> Vec<Vec2> {
    let reach = radius / (PI / CIRCLE_SIDES as f32).cos();
    let corner = |index: u32| {
        let spoke = Vec2::from_angle((index as f32 + 0.5) * TAU / CIRCLE_SIDES as f32);
        spoke * reach + Vec2::Y * offset * spoke.y.signum()
    };
    (0..CIRCLE_SIDES).map(corner).collect()
}

fn wall(&[start, end]: &[Vec2; 2]) -> Vec<Vec2> {
    let along = (end - start).normalize_or(Vec2::X) * HALF_WALL;
    let (start, end, across) = (start - along, end + along, along.perp());
    vec![start - across, end - across, end + across, start + across]
}
