//! A game that records what a brain asks of it, and a small level.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use wayfold::bake::Source;
use wayfold::crowd::AgentSettings;
use wayfold::decision::{Action, Arguments, Brain, Definition, Host, Scratch, Status, Value};
use wayfold::perception::OccluderSettings;
use wayfold::world::{
    AgentHandle, BakeOptions, BrainHandle, BrainSettings, SurfaceHandle, SurfaceSettings, World,
    WorldSettings,
};
use wayfold::{Affine3A, Random, Vec3};

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn example(name: &str) -> Definition {
    Definition::load(in_repository(&format!("examples/brains/{name}.json"))).unwrap()
}

pub fn file(keys: &str, root: &str) -> String {
    format!(r#"{{"blackboard": {{{keys}}}, "root": {root}}}"#)
}

#[track_caller]
pub fn definition(keys: &str, root: &str) -> Definition {
    Definition::from_json(file(keys, root)).unwrap()
}

pub fn below(count: usize, random: &mut Random) -> usize {
    (random.next_bits() % count as u64) as usize
}

pub fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

/// An action runs until it is given a result, unless its name starts with `ok` or `no`.
#[derive(Default)]
pub struct Game {
    /// `+name` for each start, and `-name` for each cancellation.
    log: Vec<String>,
    names: Vec<String>,
    pub results: BTreeMap<String, Status>,
    pub arguments: Arguments,
}

impl Host for Game {
    fn start(&mut self, action: &Action) -> u64 {
        self.log.push(format!("+{}", action.name));
        self.names.push(action.name.to_owned());
        self.names.len() as u64 - 1
    }

    fn poll(&mut self, _: u64, action: &Action) -> Status {
        self.arguments = action.arguments;
        match action.name {
            name if name.starts_with("ok") => Status::Success,
            name if name.starts_with("no") => Status::Failure,
            name => self.results.remove(name).unwrap_or(Status::Running),
        }
    }

    fn stop(&mut self, ticket: u64, cancelled: bool) {
        self.log.extend(cancelled.then(|| format!("-{}", self.names[ticket as usize])));
    }
}

pub struct Play {
    pub brain: Brain,
    pub game: Game,
    pub status: Option<Status>,
    scratch: Scratch,
}

impl Play {
    #[track_caller]
    pub fn new(keys: &str, root: &str) -> Self {
        Self::of(Brain::new(&definition(keys, root), 1))
    }

    pub fn of(brain: Brain) -> Self {
        Self { brain, game: Game::default(), status: None, scratch: Scratch::default() }
    }

    /// Ticks once, and returns what was started and cancelled.
    pub fn after(&mut self, seconds: f32) -> String {
        self.status = self.brain.tick(seconds, &mut self.game, &mut self.scratch).unwrap();
        std::mem::take(&mut self.game.log).join(" ")
    }

    pub fn tick(&mut self) -> String {
        self.after(0.0)
    }

    pub fn set(&mut self, key: &str, value: impl Into<Value>) -> &mut Self {
        self.brain.set(key, value).unwrap();
        self
    }

    pub fn finish(&mut self, action: &str, succeeded: bool) -> &mut Self {
        self.game.results.insert(action.to_owned(), succeeded.into());
        self
    }

    pub fn number(&self, key: &str) -> f32 {
        let Value::Number(number) = self.brain.get(key).unwrap() else { panic!("not a number") };
        number
    }

    /// The names of the steps that the root has left.
    pub fn plan(&self) -> Vec<String> {
        let name = |node: u32| self.brain.definition().nodes().nth(node as usize).unwrap().name;
        self.brain.plan(0).map(|node| name(node).to_owned()).collect()
    }
}

pub const TIME_STEP: f32 = 1.0 / 30.0;

/// A floor 40 m square round the origin. A wall 3 m high runs along z = 0, from x = -8 to 8.
pub struct Yard {
    pub world: World,
    pub surface: SurfaceHandle,
}

impl Yard {
    pub fn new() -> Self {
        Self::with_threads(0)
    }

    pub fn with_threads(worker_threads: usize) -> Self {
        let mut settings = WorldSettings::default();
        settings.worker_threads = worker_threads;
        let mut world = World::new(settings).unwrap();
        let surface = world.add_surface(SurfaceSettings::default()).unwrap();
        for (half, y) in [(Vec3::new(20.0, 0.5, 20.0), -0.5), (Vec3::new(8.0, 1.5, 0.2), 1.5)] {
            let place = Affine3A::from_translation(Vec3::Y * y);
            let block = Source::cuboid(half).unwrap().with_transform(place).unwrap();
            world.add_source(surface, block).unwrap();
        }
        world.bake(surface, BakeOptions::default()).unwrap();
        world.add_surface_occluder(surface, OccluderSettings::default()).unwrap();
        Self { world, surface }
    }

    pub fn add_agent(&mut self, position: Vec3) -> AgentHandle {
        self.world.add_agent(self.surface, position, AgentSettings::default()).unwrap()
    }

    pub fn add(&mut self, definition: &Definition, position: Vec3) -> (AgentHandle, BrainHandle) {
        let (agent, mut settings) = (self.add_agent(position), BrainSettings::default());
        settings.agent = Some(agent);
        (agent, self.world.add_brain(definition, settings).unwrap())
    }

    pub fn position(&self, agent: AgentHandle) -> Vec3 {
        self.world.agent(agent).unwrap().position
    }

    pub fn run(&mut self, seconds: f32) {
        (0..(seconds / TIME_STEP).round() as u32).for_each(|_| self.world.step(TIME_STEP).unwrap());
    }

    /// The name of the next action that is requested or cancelled, within a minute.
    #[track_caller]
    pub fn next_action(&mut self) -> String {
        for _ in 0..1800 {
            self.world.step(TIME_STEP).unwrap();
            if let Some(event) = self.world.action_events().last() {
                return event.action.name.to_owned();
            }
        }
        panic!("no action was requested");
    }
}
