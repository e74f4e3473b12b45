//! A world with one surface that records what its agents do.

use std::fmt::Write;

use glam::Vec3Swizzles;
use wayfold::bake::{Role, Source, Winding};
use wayfold::crowd::{AgentSettings, AgentState, AgentStatus, EventKind};
use wayfold::world::{
    AgentHandle, BakeOptions, QueryOptions, SurfaceHandle, SurfaceSettings, World, WorldSettings,
};
use wayfold::{Affine3A, Vec2, Vec3};

pub fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

/// `[min x, min z, max x, max z]`.
pub fn rectangle([left, near, right, far]: [f32; 4]) -> Source {
    let corners = [(left, near), (right, near), (right, far), (left, far)].map(Vec2::from);
    Source::outline(&corners, &[]).unwrap()
}

pub fn cuboid(min: Vec3, max: Vec3) -> Source {
    Source::cuboid((max - min) / 2.0)
        .unwrap()
        .with_transform(Affine3A::from_translation(min.midpoint(max)))
        .unwrap()
}

pub fn solid(mesh: &wayfold_levels::Mesh) -> Source {
    Source::mesh(&mesh.vertices, &mesh.triangles, Winding::Standard).unwrap()
}

pub fn settings(change: impl FnOnce(&mut AgentSettings)) -> AgentSettings {
    let mut settings = AgentSettings::default();
    change(&mut settings);
    settings
}

pub fn threads(worker_threads: usize) -> WorldSettings {
    let mut settings = WorldSettings::default();
    settings.worker_threads = worker_threads;
    settings
}

pub struct Stage {
    pub world: World,
    pub surface: SurfaceHandle,
    pub agents: Vec<AgentHandle>,
    pub time_step: f32,
    /// Seconds so far.
    pub time: f32,
    pub events: Vec<(AgentHandle, EventKind)>,
    pub searches: u32,
    /// Each agent's state after each step.
    pub trails: Vec<Vec<AgentState>>,
}

impl Stage {
    pub fn new(sources: Vec<Source>) -> Self {
        Self::with(sources, WorldSettings::default(), BakeOptions::default())
    }

    pub fn with(sources: Vec<Source>, settings: WorldSettings, options: BakeOptions) -> Self {
        let mut world = World::new(settings).unwrap();
        let surface = world.add_surface(SurfaceSettings::default()).unwrap();
        for source in sources {
            world.add_source(surface, source).unwrap();
        }
        world.bake(surface, options).unwrap();
        Self {
            world,
            surface,
            agents: Vec::new(),
            time_step: 1.0 / 60.0,
            time: 0.0,
            events: Vec::new(),
            searches: 0,
            trails: Vec::new(),
        }
    }

    /// Flat ground made of `floors`, less `walls`.
    pub fn flat(floors: &[[f32; 4]], walls: &[[f32; 4]]) -> Self {
        let walls =
            walls.iter().map(|&wall| rectangle(wall).with_role(Role::RemovalVolume).unwrap());
        Self::new(floors.iter().map(|&floor| rectangle(floor)).chain(walls).collect())
    }

    pub fn open() -> Self {
        Self::flat(&[[-50.0, -50.0, 50.0, 50.0]], &[])
    }

    pub fn add(&mut self, position: Vec3, settings: AgentSettings) -> AgentHandle {
        let agent = self.world.add_agent(self.surface, position, settings).unwrap();
        self.agents.push(agent);
        self.trails.push(Vec::new());
        agent
    }

    pub fn send_with(&mut self, from: Vec3, to: Vec3, settings: AgentSettings) -> AgentHandle {
        let agent = self.add(from, settings);
        self.world.go_to(agent, to).unwrap();
        agent
    }

    pub fn send(&mut self, from: Vec3, to: Vec3) -> AgentHandle {
        self.send_with(from, to, AgentSettings::default())
    }

    pub fn state(&self, agent: AgentHandle) -> AgentState {
        self.world.agent(agent).unwrap()
    }

    pub fn position(&self, agent: AgentHandle) -> Vec3 {
        self.state(agent).position
    }

    pub fn status(&self, agent: AgentHandle) -> AgentStatus {
        self.state(agent).status
    }

    pub fn trail(&self, agent: AgentHandle) -> &[AgentState] {
        &self.trails[self.agents.iter().position(|&other| other == agent).unwrap()]
    }

    pub fn count(&self, agent: AgentHandle, kind: EventKind) -> usize {
        self.events.iter().filter(|&&event| event == (agent, kind)).count()
    }

    /// Also checks that whoever claims to be on the mesh is.
    pub fn step(&mut self) {
        self.world.step(self.time_step).unwrap();
        self.time += self.time_step;
        self.searches += self.world.statistics().searches;
        self.events.extend(self.world.events().iter().map(|event| (event.agent, event.kind)));
        let mut query = QueryOptions::default();
        query.path.snap_distance = 0.002;
        for (&agent, trail) in self.agents.iter().zip(&mut self.trails) {
            let Ok(state) = self.world.agent(agent) else { continue };
            assert!(
                state.position.is_finite()
                    && state.velocity.is_finite()
                    && state.heading.is_normalized(),
                "{state:?}"
            );
            query.agent_type = self.world.agent_settings(agent).unwrap().agent_type;
            if !matches!(state.status, AgentStatus::OffMesh | AgentStatus::OnLink) {
                assert!(
                    self.world.nearest_point(state.position, &query).unwrap().is_some(),
                    "off the mesh: {state:?}"
                );
            }
            trail.push(state);
        }
    }

    pub fn run(&mut self, seconds: f32) {
        (0..(seconds / self.time_step).round() as u32).for_each(|_| self.step());
    }

    /// Steps until `is_done`, and fails if that takes over `seconds`.
    #[track_caller]
    pub fn run_until(&mut self, seconds: f32, mut is_done: impl FnMut(&mut Self) -> bool) {
        let deadline = self.time + seconds;
        while !is_done(self) {
            let late = || {
                self.agents
                    .iter()
                    .map(|&agent| self.state(agent))
                    .filter(|state| state.status != AgentStatus::Arrived)
                    .take(4)
                    .collect::<Vec<_>>()
            };
            assert!(self.time < deadline, "not done after {seconds} s: {:?}", late());
            self.step();
        }
    }

    #[track_caller]
    pub fn all_arrive_within(&mut self, seconds: f32) {
        let is_done = |status| {
            matches!(status, AgentStatus::Arrived | AgentStatus::Idle | AgentStatus::Locked)
        };
        self.run_until(seconds, |stage| {
            stage.agents.iter().all(|&agent| is_done(stage.status(agent)))
        });
    }

    /// The least distance between two agents so far. They must have been added together.
    pub fn closest_approach(&self) -> f32 {
        let pairs = self.trails.iter().enumerate().flat_map(|(index, one)| {
            self.trails[..index].iter().flat_map(move |other| one.iter().zip(other))
        });
        pairs.fold(f32::INFINITY, |least, (one, other)| {
            least.min(one.position.distance(other.position))
        })
    }

    pub fn walked(&self, agent: AgentHandle) -> f32 {
        self.trail(agent)
            .windows(2)
            .map(|pair| pair[0].position.xz().distance(pair[1].position.xz()))
            .sum()
    }
}

/// With `WAYFOLD_PICTURES` set to a folder, each test leaves an SVG of its last stage there.
impl Drop for Stage {
    fn drop(&mut self) {
        let (Some(folder), Ok(pathfinder)) =
            (std::env::var_os("WAYFOLD_PICTURES"), self.world.pathfinder(self.surface, 0))
        else {
            return;
        };
        let places = self.trails.iter().flatten().map(|state| state.position.xz());
        let (min, max) = places.fold((Vec2::MAX, Vec2::MIN), |(min, max), place| {
            (min.min(place - 4.0), max.max(place + 4.0))
        });
        let side = (max - min).max_element();
        let mut picture = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='600' height='600' viewBox='{} {} {side} {side}'>",
            min.x, min.y
        );
        let list = |points: &mut dyn Iterator<Item = Vec3>| {
            points.map(|point| format!("{},{} ", point.x, point.z)).collect::<String>()
        };
        for polygon in pathfinder.mesh().polygons() {
            write!(
                picture,
                "<polygon fill='#ccc' fill-opacity='0.6' points='{}'/>",
                list(&mut polygon.vertices())
            )
            .unwrap();
        }
        for (index, (trail, &agent)) in self.trails.iter().zip(&self.agents).enumerate() {
            let (Some(last), Ok(settings)) = (trail.last(), self.world.agent_settings(agent))
            else {
                continue;
            };
            let (colour, points) = (
                ["#c22", "#26c", "#282", "#b70", "#82a"][index % 5],
                list(&mut trail.iter().map(|state| state.position)),
            );
            write!(
                picture,
                "<polyline fill='none' stroke='{colour}' stroke-width='{}' points='{points}'/>",
                side / 600.0
            )
            .unwrap();
            write!(
                picture,
                "<circle fill='{colour}' fill-opacity='0.5' cx='{}' cy='{}' r='{}'/>",
                last.position.x, last.position.z, settings.radius
            )
            .unwrap();
        }
        let name = std::thread::current().name().unwrap_or("stage").replace("::", "-");
        std::fs::write(std::path::Path::new(&folder).join(name + ".svg"), picture + "</svg>")
            .unwrap();
    }
}
