//! A world with a generated town that has roads, and walkers in it.

use anyhow::Result;
use glam::{Vec2, Vec3};
use wayfold::Random;
use wayfold::bake::{Role, Source};
use wayfold::crowd::{AgentSettings, AgentStatus};
use wayfold::world::{
    AgentHandle, BakeOptions, QueryOptions, SurfaceHandle, SurfaceSettings, World, WorldSettings,
};
use wayfold_levels::{Block, RoadTown};

/// The area type of the roads.
pub const ROAD: u32 = 1;
/// Seconds.
pub const TIME_STEP: f32 = 1.0 / 60.0;

/// A world with no workers, and a town of `side` metres that is baked from the origin on.
pub fn bake(side: f32) -> Result<(World, SurfaceHandle)> {
    let town = RoadTown::new(Vec2::splat(side));
    let mut world = World::new(WorldSettings::default())?;
    let surface = world.add_surface(SurfaceSettings::default())?;
    let source =
        |block: &Block| Source::cuboid(block.half_extents)?.with_transform(block.transform);
    world.add_source(surface, source(&town.floor)?)?;
    for house in &town.houses {
        world.add_source(surface, source(house)?.with_role(Role::Unwalkable)?)?;
    }
    for road in &town.roads {
        world.add_source(surface, source(road)?.with_role(Role::AreaVolume)?.with_area(ROAD)?)?;
    }
    world.bake(surface, BakeOptions::default())?;
    Ok((world, surface))
}

/// Points within `radius` of `(x, z)` that can be reached from there.
pub fn spots(
    world: &World,
    [x, z]: [f32; 2],
    radius: f32,
    count: usize,
    seed: u64,
) -> Result<Vec<Vec3>> {
    let mut query = QueryOptions::default();
    query.path.snap_distance = 10.0;
    let random = &mut Random::new(seed);
    let points = world.random_points_near(Vec3::new(x, 0.0, z), radius, count, random, &query)?;
    anyhow::ensure!(points.len() == count, "the town has no ground at {x}, {z}");
    Ok(points)
}

pub fn send(
    world: &mut World,
    surface: SurfaceHandle,
    starts: &[Vec3],
    goals: &[Vec3],
) -> Result<Vec<AgentHandle>> {
    let agents = world.add_agents(surface, starts, AgentSettings::default())?;
    world.set_goals(&agents, goals)?;
    Ok(agents)
}

/// What the agents that have not arrived do, over many steps.
#[derive(Default)]
pub struct Tally {
    samples: f64,
    waiting: f64,
    standing: f64,
    speed: f64,
}

impl Tally {
    /// Metres per second below which an agent counts as standing.
    const STANDING_SPEED: f32 = 0.1;

    pub fn add(&mut self, world: &World, agents: &[AgentHandle]) -> Result<()> {
        for &agent in agents {
            let state = world.agent(agent)?;
            if state.status != AgentStatus::Arrived {
                self.samples += 1.0;
                self.waiting += f64::from(u8::from(state.status == AgentStatus::WaitingForPath));
                self.standing +=
                    f64::from(u8::from(state.velocity.length() < Self::STANDING_SPEED));
                self.speed += f64::from(state.velocity.length());
            }
        }
        Ok(())
    }

    /// The share that waits for a path, the share that stands, and the mean speed.
    pub fn cells(&self) -> [String; 3] {
        use crate::table::{figure, percentage};
        let [waiting, standing, speed] =
            [self.waiting, self.standing, self.speed].map(|sum| sum / self.samples);
        [percentage(waiting), percentage(standing), figure(speed)]
    }
}
