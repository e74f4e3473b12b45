//! What a tree of 30 nodes for each agent adds to a world's step.

use anyhow::{Context, Result, ensure};
use wayfold::crowd::AgentSettings;
use wayfold::decision::Definition;
use wayfold::world::{
    ActionEventKind, ActionHandle, AgentHandle, BrainHandle, BrainSettings, SurfaceSettings, World,
    WorldSettings,
};
use wayfold::{Vec3, Workers};

use crate::scenes::{Scene, Scenes};
use crate::table::{Table, figure, ratio};
use crate::timing::{medians, percentile, timed};
use crate::{heap, peer};

const SOLDIER: &str = include_str!("../../../examples/brains/soldier.json");
/// Seconds.
const TIME_STEP: f32 = 1.0 / 30.0;
const STEPS: usize = 300;
/// Steps that the game takes over an action.
const ACTION_STEPS: usize = 15;
/// Steps for which a soldier fights, and then twice as many for which it does not.
const FIGHT_STEPS: usize = 60;

pub fn run(scenes: &Scenes, rounds: u32) -> Result<Table> {
    let mut table = Table::new(
        format!(
            "Brains: the first {STEPS} steps at 30 Hz on one thread, median of {rounds} rounds.\n\
             Two worlds walk the same agents to the same goals; in one, examples/brains/soldier.json \
             gives the orders.\n\
             The brains' time is the difference between their steps. A third of the soldiers are \
             fighting at any time."
        ),
        &[
            "Level, agents",
            "Interval s",
            "Brains ms",
            "Crowd ms",
            "Ratio",
            "Actions a step",
            "Bytes an agent",
        ],
    );
    let scene = match scenes.map("battleground", peer::Settings::REFERENCE)? {
        Some(scene) => scene,
        None => scenes.levels()?.pop().context("there is no level")?,
    };
    for interval in [0.0, 0.1] {
        table.add(measure(&scene, interval, rounds)?);
    }
    Ok(table)
}

/// A world with an agent at each start.
fn populate(scene: &Scene, starts: &[Vec3]) -> Result<(World, Vec<AgentHandle>)> {
    let mut world = World::new(WorldSettings::default())?;
    let surface = world.add_surface(SurfaceSettings::default())?;
    world.set_navmeshes(surface, vec![scene.bake(&Workers::none())?.mesh().clone()], None)?;
    let agents = world.add_agents(surface, starts, AgentSettings::default())?;
    Ok((world, agents))
}

fn measure(scene: &Scene, interval: f32, rounds: u32) -> Result<Vec<String>> {
    let (starts, goals): (Vec<Vec3>, Vec<Vec3>) =
        scene.pairs.iter().take(10_000).map(|&[start, goal]| (start, goal)).unzip();
    let definition = Definition::from_json(SOLDIER)?;
    let [own, crowd, actions, bytes] = medians(rounds, || {
        let ((mut plain, walkers), (mut world, agents)) =
            (populate(scene, &starts)?, populate(scene, &starts)?);
        plain.set_goals(&walkers, &goals)?;
        let mut brains = Vec::with_capacity(agents.len());
        let ((), usage) = heap::counted(|| {
            for (&agent, &goal) in agents.iter().zip(&goals) {
                let mut settings = BrainSettings::default();
                settings.agent = Some(agent);
                let brain = world.add_brain(&definition, settings)?;
                world.set_brain_value(brain, "goal", goal)?;
                brains.push((brain, settings));
            }
            Ok(())
        })?;
        let mut game = Game { brains: brains.iter().map(|own| own.0).collect(), ..Game::default() };
        let mut times = Vec::new();
        for step in 0..STEPS {
            let with = timed(|| Ok(world.step(TIME_STEP)?))?.1;
            let without = timed(|| Ok(plain.step(TIME_STEP)?))?.1;
            times.push([with - without, without]);
            game.play(&mut world, step)?;
            // All think in the first step, so that both crowds set out together.
            for (brain, settings) in brains.iter_mut().filter(|_| step == 0) {
                settings.interval = interval;
                world.set_brain_settings(*brain, *settings)?;
            }
        }
        let apart =
            |(&one, &other)| Ok(plain.agent(one)?.position.distance(world.agent(other)?.position));
        let apart = walkers.iter().zip(&agents).map(apart).collect::<Result<Vec<f32>>>()?;
        ensure!(
            percentile(apart.into_iter().map(f64::from), 90) < 0.5,
            "the crowds went different ways"
        );
        let [own, crowd] = [0, 1].map(|side| percentile(times.iter().map(|step| step[side]), 50));
        Ok([
            own,
            crowd,
            game.requests as f64 / STEPS as f64,
            usage.held as f64 / agents.len() as f64,
        ])
    })?;
    Ok(vec![
        format!("{}, {}", scene.name, starts.len()),
        interval.to_string(),
        figure(own * 1e3),
        figure(crowd * 1e3),
        ratio(crowd / own),
        figure(actions),
        figure(bytes),
    ])
}

/// Starts fights, deals wounds and carries out actions.
#[derive(Default)]
struct Game {
    brains: Vec<BrainHandle>,
    /// Each with the step in which it ends.
    running: Vec<(ActionHandle, usize)>,
    requests: usize,
}

impl Game {
    fn play(&mut self, world: &mut World, step: usize) -> Result<()> {
        let mut cancelled = Vec::new();
        for event in world.action_events() {
            if event.kind == ActionEventKind::Requested {
                self.running.push((event.handle, step + ACTION_STEPS));
                self.requests += 1;
            } else {
                cancelled.push(event.handle);
            }
        }
        self.running.retain(|(action, _)| !cancelled.contains(action));
        for (action, _) in self.running.extract_if(.., |(_, end)| *end == step) {
            world.finish_action(action, true)?;
        }
        for (index, &brain) in self.brains.iter().enumerate() {
            match (index + step) % (3 * FIGHT_STEPS) {
                0 => world.set_brain_value(brain, "enemies", (1 + index % 4) as f32)?,
                FIGHT_STEPS => {
                    world.set_brain_value(brain, "enemies", 0.0)?;
                    world.set_brain_value(brain, "health", (index % 100) as f32)?;
                }
                _ => {}
            }
        }
        Ok(())
    }
}
