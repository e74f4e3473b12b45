//! How the time of perception grows with the population, at one density.

use anyhow::Result;
use wayfold::bake::{Source, Winding};
use wayfold::geometry::Pose;
use wayfold::perception::{Noise, Observer, OccluderSettings, SightBatch, Target};
use wayfold::world::{
    SenseSettings, SensorSettings, SurfaceSettings, TargetHandle, World, WorldSettings,
};
use wayfold::{Quat, Random, Vec2, Vec3, Workers};
use wayfold_levels::Mesh;

use crate::heap::counted;
use crate::scenes::Scenes;
use crate::table::{Table, both, figure, ratio};
use crate::timing::{medians, timed};

const COUNTS: [usize; 2] = [1_000, 10_000];
/// Metres along the side of the square that each person has, and each house.
const PLOT: f32 = 7.0;
const BLOCK: f32 = 14.0;
/// In a round, at 60 a second. Sensors look ten times a second.
const STEPS: usize = 30;

/// People among houses. Each is an observer and a target.
struct Town {
    world: World,
    observers: Vec<Observer>,
    targets: Vec<Target>,
    handles: Vec<TargetHandle>,
    batch: SightBatch,
    steps: usize,
}

impl Town {
    fn new(count: usize, turn: Quat) -> Result<Self> {
        let side = PLOT * (count as f32).sqrt();
        let mut random = Random::new(1);
        let mut point = || Vec2::from([(); 2].map(|()| random.next_fraction() as f32));
        let level = |point: Vec2| Vec3::new(point.x, 0.0, point.y);
        let (mut mesh, blocks) = (Mesh::default(), (side / BLOCK).ceil() as usize);
        mesh.add_floor(Vec2::ZERO, Vec2::splat(side), 0.0);
        for index in 0..blocks * blocks {
            let block = Vec2::new((index % blocks) as f32, (index / blocks) as f32);
            let corner = level(BLOCK * (block + 0.5 * point()));
            mesh.add_box(corner, corner + level(2.0 + 4.0 * point()) + 3.0 * Vec3::Y);
        }
        let mut world = World::new(WorldSettings::default())?;
        let surface = world.add_surface(SurfaceSettings::default())?;
        world.add_source(
            surface,
            Source::mesh(&mesh.vertices, &mesh.triangles, Winding::Standard)?,
        )?;
        world.set_surface_pose(surface, Pose::new(Vec3::ZERO, turn)?)?;
        world.add_surface_occluder(surface, OccluderSettings::default())?;
        // With a budget, the larger town would simply do less.
        let mut unlimited = SenseSettings::default();
        unlimited.budget = u32::MAX;
        world.set_sense_settings(unlimited)?;

        let (mut observers, mut targets, mut handles) = (Vec::new(), Vec::new(), Vec::new());
        for index in 0..count as u32 {
            let mut observer =
                Observer::new(turn * level(side * point()), turn * level(point() - 0.5));
            let (mut target, mut settings) =
                (Target::new(observer.position), SensorSettings::default());
            (observer.sight.up, target.appearance.up) = (turn * Vec3::Y, turn * Vec3::Y);
            (observer.own_target, settings.sight) = (Some(index), observer.sight);
            settings.own_target = Some(world.add_target(target.position, target.appearance)?);
            world.add_sensor(observer.position, observer.forward, settings)?;
            handles.extend(settings.own_target);
            targets.push(target);
            observers.push(observer);
        }
        let mut town =
            Self { world, observers, targets, handles, batch: SightBatch::default(), steps: 0 };
        (0..4).try_for_each(|_| town.step().map(drop))?;
        Ok(town)
    }

    /// Seconds for all to look once.
    fn look(&mut self) -> Result<f64> {
        let (batch, occluders, workers) =
            (&mut self.batch, self.world.occluders(), Workers::none());
        Ok(timed(|| Ok(batch.run(&self.observers, &self.targets, occluders, &workers)?.len()))?.1)
    }

    /// Seconds for a step, in which one in 200 makes a noise.
    fn step(&mut self) -> Result<f64> {
        let ((), time) = timed(|| {
            for _ in 0..STEPS {
                self.steps += 1;
                for maker in (self.steps % 200..self.handles.len()).step_by(200) {
                    let noise = Noise::new(self.targets[maker].position);
                    self.world.make_noise(noise, Some(self.handles[maker]))?;
                }
                self.world.step(1.0 / 60.0)?;
            }
            Ok(())
        })?;
        Ok(time / STEPS as f64)
    }
}

pub fn run(_scenes: &Scenes, rounds: u32) -> Result<Table> {
    let [small, large] = COUNTS.map(|count| counted(|| Town::new(count, Quat::IDENTITY)));
    let ((mut small, small_heap), (mut large, large_heap)) = (small?, large?);
    let [small_look, large_look, small_step, large_step] =
        medians(rounds, || Ok([small.look()?, large.look()?, small.step()?, large.step()?]))?;
    let [small_upright, large_upright] =
        COUNTS.map(|count| Town::new(count, Quat::from_rotation_x(-std::f32::consts::FRAC_PI_2)));
    let mut upright = [small_upright?, large_upright?];
    let [small_upright, large_upright] =
        medians(rounds, || Ok([upright[0].step()?, upright[1].step()?]))?;
    let sightings = [&small, &large]
        .map(|town| town.batch.sightings().len() as f64 / town.targets.len() as f64);
    let bytes = [small_heap.held / COUNTS[0] as isize, large_heap.held / COUNTS[1] as isize];
    let mut table = Table::new(
        format!(
            "Senses: people who stand, look and can be seen, one to {} m², on one thread, median of {rounds} rounds.\n\
             Each sees {} others, and takes {} bytes with its share of the level. The step has no budget.",
            PLOT * PLOT,
            both(sightings, figure),
            both(bytes, |bytes| bytes.to_string())
        ),
        &["Work", "1,000 ms", "10,000 ms", "Growth"],
    );
    for (work, small, large) in [
        ("A batch in which all look", small_look, large_look),
        ("A step at 60 Hz, with looks at 10 Hz and noises", small_step, large_step),
        ("That step in the x-y plane, as in a 2D game", small_upright, large_upright),
    ] {
        table.add([work.into(), figure(small * 1e3), figure(large * 1e3), ratio(large / small)]);
    }
    Ok(table)
}
