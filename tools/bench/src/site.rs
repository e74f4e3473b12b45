//! A baked level in a world, and the small edits that benchmarks make to it.

use anyhow::{Context, Result, bail};
use glam::{Affine3A, Vec3};
use wayfold::Random;
use wayfold::bake::{Obstacle, Source};
use wayfold::navmesh::{Filter, Link, NavMesh};
use wayfold::path::PathStatus;
use wayfold::world::{
    BakeOptions, LinkHandle, ObstacleHandle, QueryOptions, SourceHandle, SurfaceHandle,
    SurfaceSettings, World, WorldSettings,
};

use crate::timing::timed;

/// Metres. The box is a crate, sunk a little so that it does not float on a slope.
const HALF_EXTENTS: Vec3 = Vec3::ONE;
const CENTRE_HEIGHT: f32 = 0.75;
/// Metres from the box to each end of the path that passes it.
const PATH_REACH: f32 = 3.0;
pub const TIME_STEP: f32 = 1.0 / 60.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Item {
    Obstacle,
    Source,
    Link,
}

enum Added {
    Obstacle(ObstacleHandle),
    Source(SourceHandle),
    Link(LinkHandle),
}

/// A place for the box, and the ends of a straight path through it.
pub struct Spot {
    pub centre: Vec3,
    pub ends: [Vec3; 2],
}

impl Spot {
    pub fn corners(&self) -> [Vec3; 2] {
        [self.centre - HALF_EXTENTS, self.centre + HALF_EXTENTS]
    }

    pub fn obstacle(&self) -> Result<Obstacle> {
        Ok(Obstacle::cuboid(HALF_EXTENTS)?
            .with_transform(Affine3A::from_translation(self.centre))?)
    }
}

/// What one edit took.
pub struct Cost {
    /// Seconds until a path query has answered on the new mesh.
    pub answer: f64,
    /// Seconds in the steps that follow, until the search tables are whole again.
    pub deferred: f64,
    pub tiles: f64,
}

pub struct Site {
    pub world: World,
    pub surface: SurfaceHandle,
}

impl Site {
    pub fn unbaked(level: &[Source], settings: WorldSettings) -> Result<Self> {
        let mut world = World::new(settings)?;
        let surface = world.add_surface(SurfaceSettings::default())?;
        for source in level {
            world.add_source(surface, source.clone())?;
        }
        Ok(Self { world, surface })
    }

    pub fn new(level: &[Source], settings: WorldSettings, options: BakeOptions) -> Result<Self> {
        let mut site = Self::unbaked(level, settings)?;
        site.world.bake(site.surface, options)?;
        Ok(site)
    }

    pub fn mesh(&self) -> Result<&NavMesh> {
        Ok(self.world.pathfinder(self.surface, 0)?.mesh())
    }

    pub fn ground(&self, random: &mut Random) -> Result<Vec3> {
        self.mesh()?.random_point(random, &Filter::ALL).context("the level has no ground")
    }

    /// One with open ground on two sides, and room to pass.
    pub fn spot(&self, random: &mut Random) -> Result<Spot> {
        for _ in 0..10_000 {
            let ground = self.ground(random)?;
            let is_open = |offset: Vec3| {
                matches!(
                    self.world.raycast(ground, ground + offset, &QueryOptions::default()),
                    Ok(Some(hit)) if !hit.hit
                )
            };
            let ways = [Vec3::X, Vec3::NEG_X, Vec3::Z].map(|way| way * PATH_REACH);
            let end = |way: Vec3| {
                let height = self.mesh()?.height_at(ground + way, 0.75, &Filter::ALL)?;
                anyhow::Ok(height.map(|height| (ground + way).with_y(height)))
            };
            if ways.into_iter().all(is_open)
                && let (Some(start), Some(goal)) = (end(ways[0])?, end(ways[1])?)
            {
                return Ok(Spot { centre: ground + Vec3::Y * CENTRE_HEIGHT, ends: [start, goal] });
            }
        }
        bail!("the level has no room for a box")
    }

    /// The costs of adding an item, and of removing it again.
    pub fn add_and_remove(&mut self, item: Item, spot: &Spot) -> Result<[Cost; 2]> {
        let (surface, mut added) = (self.surface, None);
        let open = self.path_cost(spot)?;
        let (adding, changed) = self.measure(spot, |world| {
            added = Some(match item {
                Item::Obstacle => Added::Obstacle(world.add_obstacle(surface, spot.obstacle()?)?),
                Item::Source => {
                    let place = Affine3A::from_translation(spot.centre);
                    let source = Source::cuboid(HALF_EXTENTS)?.with_transform(place)?;
                    Added::Source(world.add_source(surface, source)?)
                }
                Item::Link => {
                    let mut link = Link::new(spot.ends[0], spot.ends[1]);
                    link.cost = Some(1.5 * PATH_REACH);
                    Added::Link(world.add_link(surface, surface, link)?)
                }
            });
            Ok(())
        })?;
        let (removing, again) =
            self.measure(spot, |world| match added.context("nothing was added")? {
                Added::Obstacle(obstacle) => Ok(world.remove_obstacle(obstacle)?),
                Added::Source(source) => Ok(world.remove_source(source)?),
                Added::Link(link) => Ok(world.remove_link(link)?),
            })?;
        anyhow::ensure!(changed != open && again == open, "the path does not follow the edit");
        Ok([adding, removing])
    }

    fn path_cost(&self, spot: &Spot) -> Result<Option<f32>> {
        let path = self.world.find_path(spot.ends[0], spot.ends[1], &QueryOptions::default())?;
        Ok((path.status == PathStatus::Complete).then_some(path.cost))
    }

    fn measure(
        &mut self,
        spot: &Spot,
        edit: impl FnOnce(&mut World) -> Result<()>,
    ) -> Result<(Cost, Option<f32>)> {
        let (path, answer) = timed(|| {
            edit(&mut self.world)?;
            self.world.rebuild(self.surface)?;
            self.path_cost(spot)
        })?;
        let tiles = self.world.surface_info(self.surface)?.tiles_rebuilt as f64;
        let ((), deferred) = timed(|| self.settle())?;
        Ok((Cost { answer, deferred, tiles }, path))
    }

    /// Steps until no work is left.
    pub fn settle(&mut self) -> Result<()> {
        loop {
            self.world.step(TIME_STEP)?;
            let info = self.world.surface_info(self.surface)?;
            if let Some(failure) = info.failure {
                return Err(failure.into());
            }
            if !info.is_outdated && self.world.pathfinder(self.surface, 0)?.are_tables_filled() {
                return Ok(());
            }
        }
    }
}
