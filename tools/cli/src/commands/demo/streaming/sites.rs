//! The places where buildings go up and come down.

use std::ops::Range;

use anyhow::Result;
use glam::{Vec3, Vec3Swizzles, vec3};
use wayfold::Random;
use wayfold::bake::Obstacle;
use wayfold::world::{ObstacleHandle, SurfaceHandle, World};
use wayfold_levels::{Block, RoadTown};

use crate::picture::Building;

/// One house in this many is a site, and so is one piece of road in this many.
const HOUSES_TO_A_SITE: usize = 4;
const ROAD_PIECES_TO_A_SITE: usize = 3;
/// A hall is as wide as its road.
const HALL: Vec3 = vec3(4.5, 2.5, 3.2);
/// Metres that a new building keeps from every agent.
const CLEARANCE: f32 = 2.0;

struct Site {
    block: Block,
    state: Option<Building>,
    obstacle: Option<ObstacleHandle>,
}

pub struct Sites {
    sites: Vec<Site>,
    random: Random,
    pub built: usize,
    pub torn_down: usize,
}

impl Sites {
    /// Takes some houses out of what is baked. Half of them stand at first, and the rest are
    /// vacant lots. Halls may go up across the roads, within `span` along x.
    pub fn take_from(town: &mut RoadTown, span: Range<f32>) -> Self {
        let mut random = Random::new(1);
        let mut draw = |count: usize| (random.next_fraction() * count as f64) as usize;
        let taken: Vec<Block> =
            town.houses.extract_if(.., |_| draw(HOUSES_TO_A_SITE) == 0).collect();
        let houses = (taken.into_iter().enumerate())
            .map(|(index, block)| (block, (index % 2 == 0).then_some(Building::Old)));
        let halls = (town.roads.iter().step_by(ROAD_PIECES_TO_A_SITE))
            .filter(|road| span.contains(&road.centre().x))
            .map(|road| (Block::new(road.centre().xz(), HALL, road.transform.x_axis.xz()), None));
        let sites = houses.chain(halls).map(|(block, state)| Site { block, state, obstacle: None });
        Self { sites: sites.collect(), random, built: 0, torn_down: 0 }
    }

    /// Carves the houses that stand at first, wherever their tiles are loaded.
    pub fn add_standing(&mut self, world: &mut World, surface: SurfaceHandle) -> Result<()> {
        let mut standing = self.sites.iter_mut().filter(|site| site.state.is_some());
        standing.try_for_each(|site| site.carve(world, surface))
    }

    /// A site within `span` along x that nobody stands on.
    pub fn choose(&mut self, span: Range<f32>, crowd: &[Vec3]) -> Option<usize> {
        let is_free = |&index: &usize| {
            let block = &self.sites[index].block;
            span.contains(&block.centre().x)
                && crowd.iter().all(|&agent| block.distance(agent) > CLEARANCE)
        };
        let free: Vec<usize> = (0..self.sites.len()).filter(is_free).collect();
        free.get((self.random.next_fraction() * free.len() as f64) as usize).copied()
    }

    /// Tears down what stands on a site, or else builds on it.
    pub fn toggle(&mut self, site: usize, world: &mut World, surface: SurfaceHandle) -> Result<()> {
        let site = &mut self.sites[site];
        if let Some(obstacle) = site.obstacle.take() {
            (site.state, self.torn_down) = (Some(Building::TornDown), self.torn_down + 1);
            return Ok(world.remove_obstacle(obstacle)?);
        }
        (site.state, self.built) = (Some(Building::New), self.built + 1);
        site.carve(world, surface)
    }

    /// All that stand or have stood.
    pub fn buildings(&self) -> Vec<(Block, Building)> {
        self.sites.iter().filter_map(|site| Some((site.block, site.state?))).collect()
    }
}

impl Site {
    fn carve(&mut self, world: &mut World, surface: SurfaceHandle) -> Result<()> {
        let shape =
            Obstacle::cuboid(self.block.half_extents)?.with_transform(self.block.transform)?;
        self.obstacle = Some(world.add_obstacle(surface, shape)?);
        Ok(())
    }
}
