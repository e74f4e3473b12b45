//! Queries on all of a world's ground.

use glam::Vec3;
use godot::prelude::*;
use wayfold::Random;
use wayfold::path::Path;
use wayfold::world::{LinkHandle, QueryOptions};

use super::maps::{EDGE_CENTERED, fill_result};
use crate::complaint::{Fault, Outcome, refuse};
use crate::realm::{Realm, with_realm};
use crate::runtime::{Urgency, settle_ground};
use crate::space::{Point, Space};

/// Runs a query on the ground of a map, or gives `None` while there is none. An error names the
/// `method`. `near` chooses the surface whose `area_costs` count.
pub fn ask<T>(
    (space, method): (Space, &str),
    (map, layers): (Rid, u32),
    near: Option<Vec3>,
    ask: impl FnOnce(&Realm, QueryOptions) -> Outcome<Option<T>>,
) -> Option<T> {
    let is_ready =
        |realm: &mut Realm| realm.has_ground() && !realm.surfaces.iter().any(|own| own.is_awaited);
    if !with_realm(space, is_ready) {
        settle_ground(space, Urgency::FirstBakes);
    }
    let answer = with_realm(space, |realm| {
        let mapped = realm.surface_of_map(Some(map));
        if !mapped.map_or(realm.has_ground(), |surface| realm.is_baked(surface)) {
            return Ok(None);
        }
        let nearest =
            || near.filter(|_| realm.surfaces.len() > 1).and_then(|at| realm.surface_at(at));
        let mut query = realm.query(mapped.or_else(nearest).unwrap_or(realm.surfaces[0].handle));
        query.path.filter = query.path.filter.with_mask(realm.area_types.open_to(layers));
        (query.surface, query.path.snap_distance) = (mapped, f32::INFINITY);
        ask(realm, query)
    });
    let complain = |Fault(text)| godot_error!("WayfoldServer{}.{method}: {text}", space.suffix());
    answer.map_err(complain).ok()?
}

pub fn path(
    space: Space,
    ground: (Rid, u32),
    [from, to]: [Vec3; 2],
    is_edge_centered: bool,
) -> Path<LinkHandle> {
    let search =
        |realm: &Realm, query| realm.draped_path(from, to, &query, is_edge_centered).map(Some);
    ask((space, "map_get_path"), ground, Some(from), search).unwrap_or_default()
}

pub fn closest_point(space: Space, map: Rid, to: Vec3) -> Option<Vec3> {
    ask((space, "map_get_closest_point"), (map, u32::MAX), None, |realm, query| {
        Ok(realm.world.nearest_point(to, &query)?.map(|(point, _)| point))
    })
}

pub fn closest_owner(space: Space, map: Rid, to: Vec3) -> Option<Gd<Node>> {
    ask((space, "map_get_closest_point_owner"), (map, u32::MAX), None, |realm, query| {
        let nearest = realm.world.nearest_point(to, &query)?;
        Ok(nearest.and_then(|(point, surface)| realm.owner_at(surface, point)))
    })
}

pub fn closest_normal(map: Rid, to: Vec3) -> Option<Vec3> {
    ask((Space::Three, "map_get_closest_point_normal"), (map, u32::MAX), None, |realm, query| {
        Ok(realm.world.ground_view().normal_at(to, &query)?)
    })
}

pub fn closest_to_segment(map: Rid, [start, end]: [Vec3; 2], must_hit: bool) -> Option<Vec3> {
    ask(
        (Space::Three, "map_get_closest_point_to_segment"),
        (map, u32::MAX),
        None,
        |realm, query| {
            let hit = realm.world.ground_view().nearest_to_segment(start, end, &query)?;
            Ok(hit.filter(|hit| hit.distance == 0.0 || !must_hit).map(|hit| hit.position))
        },
    )
}

pub fn random_point(space: Space, ground: (Rid, u32)) -> Option<Vec3> {
    // Seeded from Godot, so that `seed()` repeats it.
    let mut random = Random::new(godot::global::randi() as u64);
    ask((space, "map_get_random_point"), ground, None, |realm, query| {
        Ok(realm.world.random_point(&mut random, &query)?)
    })
}

/// Answers a `NavigationPathQueryParameters` in a `NavigationPathQueryResult`.
pub fn query_path<P: Point + FromGodot>(
    parameters: Option<Gd<Object>>,
    result: Option<Gd<Object>>,
) -> Outcome {
    let class = |kind: &str| format!("NavigationPathQuery{kind}{}", P::SPACE.suffix());
    let (Some(parameters), Some(mut result)) = (
        parameters.filter(|own| own.is_class(&class("Parameters"))),
        result.filter(|own| own.is_class(&class("Result"))),
    ) else {
        refuse!("it takes a {} and a {}", class("Parameters"), class("Result"));
    };
    let ends =
        ["start_position", "target_position"].map(|name| parameters.get(name).to::<P>().to_world());
    let [layers, metadata] =
        ["navigation_layers", "metadata_flags"].map(|name| parameters.get(name).to::<i64>() as u32);
    let is_edge_centered = parameters.get("path_postprocessing").to::<i32>() == EDGE_CENTERED;
    let path = path(P::SPACE, (parameters.get("map").to(), layers), ends, is_edge_centered);
    fill_result(&mut result, P::SPACE, &path.points, &path.links, metadata);
    Ok(())
}
