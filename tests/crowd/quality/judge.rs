//! Plays a scene, and measures from the positions alone what a player would notice.

use glam::Vec3Swizzles;
use wayfold::bake::{AgentSize, Bake, Source};
use wayfold::crowd::{AgentSettings, AgentStatus, Crowd, CrowdSettings};
use wayfold::path::Pathfinder;
use wayfold::{Random, Vec2, Workers};

use super::scenes::Scene;

/// The bodies that play a scene.
#[derive(Clone, Copy, Debug)]
pub struct Cast {
    /// Metres.
    pub diameter: f32,
    /// Metres per second, and per second squared.
    pub speed: f32,
    pub acceleration: f32,
    /// Steps a second.
    pub rate: f32,
}

impl Cast {
    pub const USUAL: Self = Self { diameter: 1.0, speed: 3.5, acceleration: 20.0, rate: 30.0 };

    /// How many times as long as the usual body it takes to walk its own width.
    pub fn slowness(self) -> f32 {
        self.diameter / self.speed * Self::USUAL.speed
    }
}

/// Seconds are those that the usual cast would take.
#[derive(Debug)]
pub struct Verdict {
    /// Until the last is within a diameter of its goal.
    pub seconds: f32,
    /// How many are not that near, or do not say that they have arrived, at the end.
    pub unsettled: usize,
    /// The length walked over that of the shortest path; the mean of all.
    pub detour: f32,
    /// Turns of over 90° from one fifth of a second to the next, for each agent and minute.
    pub reversals: f32,
    /// The share of steps in which a velocity changes by over twice the acceleration.
    pub jolts: f32,
    /// The worst share of agents that are within 0.8 diameters of another.
    pub overlap: f32,
}

pub struct Play {
    crowd: Crowd,
    /// By step, every agent's place in diameters.
    places: Vec<Vec<Vec2>>,
    goals: Vec<Vec2>,
    shortest: Vec<f32>,
    cast: Cast,
}

impl Play {
    pub fn new(scene: &Scene, cast: Cast, seed: u64, change: impl Fn(&mut AgentSettings)) -> Self {
        let ([width, depth], workers) = (scene.size, Workers::none());
        let cell = |index: u32| {
            let (x, z) = (index % width, index / width);
            let is_wall = |wall: &[u32; 4]| {
                (wall[0]..wall[2]).contains(&x) && (wall[1]..wall[3]).contains(&z)
            };
            if scene.walls.iter().any(is_wall) { Source::BLOCKED } else { 0 }
        };
        let cells: Vec<u8> = (0..width * depth).map(cell).collect();
        let ground = [Source::grid(width, depth, cast.diameter, &cells).unwrap()];
        let (mut size, mut settings) = (AgentSize::default(), AgentSettings::default());
        (size.radius, settings.radius) = (cast.diameter / 2.0, cast.diameter / 2.0);
        (settings.height, settings.arrival_radius) = (2.0 * cast.diameter, 0.1 * cast.diameter);
        (settings.locomotion.max_speed, settings.locomotion.max_acceleration) =
            (cast.speed, cast.acceleration);
        change(&mut settings);
        let pathfinder = Pathfinder::new(Bake::new(&ground).run(size, &workers).unwrap(), &workers);
        let mut crowd = Crowd::new(vec![pathfinder.clone()], CrowdSettings::default()).unwrap();

        let (mut random, mut shortest) = (Random::new(seed), Vec::new());
        let mut jitter = || 0.4 * random.next_fraction() as f32 - 0.2;
        for &[start, goal] in &scene.trips {
            let ends = [start + Vec2::new(jitter(), jitter()), goal];
            let [start, goal] = ends.map(|end| (end * cast.diameter).extend(0.0).xzy());
            let agent = crowd.add_agent(start, settings).unwrap();
            crowd.go_to(agent, goal).unwrap();
            shortest.push(
                pathfinder.find_path(start, goal, &settings.path).unwrap().length / cast.diameter,
            );
        }
        let goals = scene.trips.iter().map(|trip| trip[1]).collect();
        Self { crowd, places: Vec::new(), goals, shortest, cast }
    }

    /// Plays for as long as the usual cast would in `seconds`.
    pub fn run(mut self, seconds: f32) -> Self {
        let cast = self.cast;
        for _ in 0..(seconds * cast.slowness() * cast.rate) as u32 {
            self.crowd.step(1.0 / cast.rate, &Workers::none()).unwrap();
            let states = self.crowd.agents().map(|(_, state)| state.position.xz() / cast.diameter);
            self.places.push(states.collect());
        }
        self
    }

    pub fn trail(&self, agent: usize) -> impl Iterator<Item = Vec2> {
        self.places.iter().map(move |places| places[agent])
    }

    pub fn verdict(&self) -> Verdict {
        let Self { cast, places, goals, .. } = self;
        let rate = cast.rate * cast.slowness();
        let jolt = 2.0 * cast.acceleration / (cast.diameter * cast.rate * cast.rate);
        let (mut last, mut steps, mut detour, mut reversals, mut jolts) = (0, 0, 0.0, 0, 0);
        for (agent, goal) in goals.iter().enumerate() {
            let trail: Vec<Vec2> = self.trail(agent).collect();
            let arrival = trail.iter().take_while(|place| place.distance(*goal) >= 1.0).count();
            let moves = |every: usize| -> Vec<Vec2> {
                let ends = (every..(arrival + every).min(trail.len())).step_by(every);
                ends.map(|end| trail[end] - trail[end - every]).collect()
            };
            let walked: f32 = moves(1).iter().map(|step| step.length()).sum();
            detour += (walked + 1.0) / self.shortest[agent];
            jolts += moves(1).windows(2).filter(|pair| pair[0].distance(pair[1]) > jolt).count();
            let is_reversal = |pair: &&[Vec2]| {
                pair[0].dot(pair[1]) < 0.0 && pair.iter().all(|stride| stride.length() > 0.04)
            };
            reversals += moves((rate / 5.0).round().max(1.0) as usize)
                .windows(2)
                .filter(is_reversal)
                .count();
            (last, steps) = (last.max(arrival), steps + arrival);
        }
        let crushed = |places: &Vec<Vec2>| {
            let near = |own: &Vec2| {
                places.iter().filter(|other| own.distance_squared(**other) < 0.64).count()
            };
            places.iter().filter(|own| near(own) > 1).count()
        };
        let is_home = |agent: usize, status| {
            status == AgentStatus::Arrived
                && places[places.len() - 1][agent].distance(goals[agent]) < 1.0
        };
        let statuses = self.crowd.agents().map(|(_, state)| state.status).enumerate();
        Verdict {
            seconds: last as f32 / rate,
            unsettled: statuses.filter(|&(agent, status)| !is_home(agent, status)).count(),
            detour: detour / goals.len() as f32,
            reversals: reversals as f32 / (steps as f32 / rate / 60.0),
            jolts: jolts as f32 / steps as f32,
            overlap: places[..last].iter().step_by(5).map(crushed).max().unwrap() as f32
                / goals.len() as f32,
        }
    }
}
