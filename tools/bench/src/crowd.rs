//! A whole step of a crowd that is under way.

use anyhow::{Result, ensure};
use glam::Vec3Swizzles;
use wayfold::crowd::{AgentSettings, Crowd, CrowdSettings};
use wayfold::path::Pathfinder;
use wayfold::{Vec3, Workers};

use crate::peer;
use crate::scenes::{Scene, Scenes};
use crate::table::{Table, both, figure, percentage, ratio};
use crate::timing::{mean, medians, percentile, timed};

/// Seconds.
pub const TIME_STEP: f32 = 1.0 / 30.0;
/// Steps that each side takes before the next has its turn.
const TURN: u32 = 30;
/// Metres per second above which an agent counts as moving.
pub const MOVING: f32 = 0.5;

pub fn run(scenes: &Scenes, rounds: u32, steps: u32) -> Result<Table> {
    let mut table = Table::new(
        format!(
            "Crowd: the first {steps} steps at 30 Hz, median of {rounds} rounds. \
             Paired figures are Wayfold / DetourCrowd.\n\
             Wayfold's steps include its path searches; DetourCrowd is given its corridors untimed.\n\
             Moving and metres from the start are as of the last step."
        ),
        &[
            "Level, agents",
            "Median ms",
            "Ratio",
            "99th ms",
            "Worst ms",
            "2 threads ms",
            "Gain",
            "Moving",
            "Metres",
        ],
    );
    let is_wanted = |scene: &&Scene| scene.name == "undulating" || !scenes.has_data();
    for scene in scenes.levels()?.iter().filter(is_wanted) {
        table.add(measure(scene, scene.pairs.len(), rounds, steps)?);
    }
    if let Some(scene) = scenes.map("battleground", peer::Settings::REFERENCE)? {
        for agents in [1000, 10_000] {
            table.add(measure(&scene, agents, rounds, steps)?);
        }
    }
    Ok(table)
}

fn measure(scene: &Scene, agents: usize, rounds: u32, steps: u32) -> Result<Vec<String>> {
    ensure!(agents <= scene.pairs.len(), "{} has under {agents} pairs", scene.name);
    let pairs = &scene.pairs[..agents];
    let (alone, with_helper) = (Workers::none(), Workers::new(1)?);
    let (pathfinder, peer_mesh) = (scene.bake(&alone)?, scene.bake_peer()?);
    let mut motions = [Vec::new(), Vec::new()];
    let [own, peer, parallel, own_99th, peer_99th, own_worst, peer_worst] =
        medians(rounds, || {
            let (mut own, mut parallel) =
                (gather(&pathfinder, pairs)?, gather(&pathfinder, pairs)?);
            let mut peer = peer::Crowd::new(&peer_mesh, pairs, &AgentSettings::default())?;
            let times = take_turns(
                steps,
                [
                    &mut || Ok(own.step(TIME_STEP, &alone)?),
                    &mut || {
                        peer.step(TIME_STEP);
                        Ok(())
                    },
                    &mut || Ok(parallel.step(TIME_STEP, &with_helper)?),
                ],
            )?;
            let own_motions = own.agents().map(|(_, state)| [state.position, state.velocity]);
            motions = [own_motions.collect(), peer.motions()];
            Ok([(0, 50), (1, 50), (2, 50), (0, 99), (1, 99), (0, 100), (1, 100)]
                .map(|(side, percent)| percentile(times[side].iter().copied(), percent)))
        })?;

    let milliseconds = |seconds: f64| figure(seconds * 1e3);
    let is_moving = |[_, velocity]: &[Vec3; 2]| f64::from(velocity.length() > MOVING);
    let from_start = |([position, _], [start, _]): (&[Vec3; 2], &[Vec3; 2])| {
        f64::from(position.xz().distance(start.xz()))
    };
    Ok(vec![
        format!("{}, {agents}", scene.name),
        both([own, peer], milliseconds),
        ratio(peer / own),
        both([own_99th, peer_99th], milliseconds),
        both([own_worst, peer_worst], milliseconds),
        milliseconds(parallel),
        ratio(own / parallel),
        both(motions.each_ref(), |side| percentage(mean(side.iter().map(is_moving)))),
        both(motions.each_ref(), |side| figure(mean(side.iter().zip(pairs).map(from_start)))),
    ])
}

/// A crowd with default settings that has just been given its orders.
pub fn gather(pathfinder: &Pathfinder, pairs: &[[Vec3; 2]]) -> Result<Crowd> {
    let mut crowd = Crowd::new(vec![pathfinder.clone()], CrowdSettings::default())?;
    for &[start, goal] in pairs {
        let agent = crowd.add_agent(start, AgentSettings::default())?;
        crowd.go_to(agent, goal)?;
    }
    Ok(crowd)
}

/// The time of every step of each side.
fn take_turns(steps: u32, mut sides: [&mut dyn FnMut() -> Result<()>; 3]) -> Result<[Vec<f64>; 3]> {
    let mut times = [const { Vec::new() }; 3];
    for done in (0..steps).step_by(TURN as usize) {
        for (step, times) in sides.iter_mut().zip(&mut times) {
            for _ in 0..TURN.min(steps - done) {
                times.push(timed(&mut *step)?.1);
            }
        }
    }
    Ok(times)
}
