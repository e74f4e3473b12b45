//! A game in another repository, with Wayfold as a git dependency.

use wayfold::Vec3;
use wayfold::bake::Source;
use wayfold::world::{BakeOptions, World};

fn main() -> wayfold::Result<()> {
    let mut world = World::new(Default::default())?;
    let surface = world.add_surface(Default::default())?;
    world.add_source(surface, Source::grid(10, 10, 1.0, &[0; 100])?)?;
    world.bake(surface, BakeOptions::default())?;
    let agent = world.add_agent(surface, Vec3::new(2.0, 0.0, 2.0), Default::default())?;
    world.go_to(agent, Vec3::new(8.0, 0.0, 8.0))?;
    for _ in 0..100 {
        world.step(0.1)?;
    }
    println!("{:?}", world.agent(agent)?.status);
    Ok(())
}
