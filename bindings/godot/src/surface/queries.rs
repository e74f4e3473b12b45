//! What scripts can ask of a surface.

use glam::Vec3;
use godot::prelude::*;
use wayfold::Random;
use wayfold::world::{QueryOptions, SurfaceHandle, World};

use crate::complaint::{Outcome, refuse};
use crate::realm::with_realm;
use crate::space::Space;

/// Metres from the navmesh within which a point has an area type.
const AREA_REACH: f32 = 1.0;
const MAX_RANDOM_POINTS: i64 = 1 << 20;

pub struct Queries {
    pub space: Space,
    pub surface: Outcome<SurfaceHandle>,
    pub agent_type: u32,
    pub clearance: f32,
}

impl Queries {
    fn ask<T>(self, ask: impl FnOnce(&World, QueryOptions) -> wayfold::Result<T>) -> Outcome<T> {
        let surface = self.surface?;
        with_realm(self.space, |realm| {
            realm.world.pathfinder(surface, self.agent_type)?;
            let mut query = realm.query(surface);
            (query.surface, query.agent_type) = (Some(surface), self.agent_type);
            query.path.clearance = self.clearance;
            Ok(ask(&realm.world, query)?)
        })
    }

    pub fn keep_clearances(self, clearances: &[f32]) -> Outcome {
        let surface = self.surface?;
        Ok(with_realm(self.space, |realm| {
            realm.world.keep_clearances(surface, self.agent_type, clearances)
        })?)
    }

    pub fn path(self, from: Vec3, to: Vec3) -> Outcome<Vec<Vec3>> {
        self.ask(|world, query| Ok(world.find_path(from, to, &anywhere(query))?.points))
    }

    pub fn can_reach(self, from: Vec3, to: Vec3) -> Outcome<bool> {
        let reach = wayfold::path::PathOptions::default().snap_distance * self.space.metre();
        self.ask(|world, mut query| {
            query.path.snap_distance = reach;
            world.is_reachable(from, to, &anywhere(query))
        })
    }

    pub fn closest_point(self, to: Vec3) -> Outcome<Vec3> {
        self.ask(|world, query| Ok(world.nearest_point(to, &query)?.map_or(to, |(point, _)| point)))
    }

    pub fn raycast(self, from: Vec3, to: Vec3) -> Outcome<VarDictionary> {
        let (space, mut result) = (self.space, VarDictionary::new());
        if let Some(hit) =
            self.ask(|world, query| world.raycast(from, to, &query))?.filter(|hit| hit.hit)
        {
            result.set("position", &space.variant(hit.position));
            result.set("normal", &space.variant(hit.normal));
        }
        Ok(result)
    }

    pub fn move_along(self, from: Vec3, to: Vec3) -> Outcome<Vec3> {
        self.ask(|world, query| Ok(world.move_along(from, to, &query)?.unwrap_or(from)))
    }

    pub fn area_at(self, position: Vec3) -> Outcome<i32> {
        let reach = AREA_REACH * self.space.metre();
        self.ask(|world, mut query| {
            query.path.snap_distance = reach;
            Ok(world.area_at(position, &query)?.map_or(-1, |area| area as i32))
        })
    }

    /// Anywhere, or within a radius of a point.
    pub fn random_point(self, near: Option<(Vec3, f32)>) -> Outcome<Vec3> {
        // Seeded from Godot, so that `seed()` repeats it.
        let mut random = Random::new(godot::global::randi() as u64);
        self.ask(|world, query| {
            Ok(match near {
                None => world.random_point(&mut random, &query)?.unwrap_or_default(),
                Some((centre, radius)) => {
                    world.random_point_near(centre, radius, &mut random, &query)?.unwrap_or(centre)
                }
            })
        })
    }

    /// None if the circle has no ground near its centre.
    pub fn random_points_near(self, centre: Vec3, radius: f32, count: i64) -> Outcome<Vec<Vec3>> {
        if !(0..=MAX_RANDOM_POINTS).contains(&count) {
            refuse!("count is {count}; it must be from 0 to {MAX_RANDOM_POINTS}");
        }
        let mut random = Random::new(godot::global::randi() as u64);
        self.ask(|world, query| {
            world.random_points_near(centre, radius, count as usize, &mut random, &query)
        })
    }
}

/// Lets a query cross links to other surfaces.
fn anywhere(mut query: QueryOptions) -> QueryOptions {
    query.surface = None;
    query
}
