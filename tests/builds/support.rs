//! A town on one surface.

use wayfold::bake::{Obstacle, Source};
use wayfold::navmesh::Filter;
use wayfold::world::{BakeOptions, Snapshot, SurfaceHandle, SurfaceSettings, World, WorldSettings};
use wayfold::{Affine3A, Quat, Random, Vec3, Workers};

pub fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

pub fn settings(change: impl FnOnce(&mut WorldSettings)) -> WorldSettings {
    let mut settings = WorldSettings::default();
    change(&mut settings);
    settings
}

pub fn block(centre: Vec3, half_extents: Vec3, turn: f32) -> Source {
    let place = Affine3A::from_rotation_translation(Quat::from_rotation_y(turn), centre);
    Source::cuboid(half_extents).unwrap().with_transform(place).unwrap()
}

pub fn floor(side: f32) -> Source {
    block(Vec3::new(side / 2.0, -0.5, side / 2.0), Vec3::new(side / 2.0, 0.5, side / 2.0), 0.0)
}

pub fn crate_at(place: Vec3) -> Obstacle {
    Obstacle::cuboid(Vec3::ONE).unwrap().with_transform(Affine3A::from_translation(place)).unwrap()
}

pub struct Dice(pub Random);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Random::new(seed))
    }

    pub fn up_to(&mut self, limit: f32) -> f32 {
        limit * self.0.next_fraction() as f32
    }

    pub fn place(&mut self, side: f32) -> Vec3 {
        at(self.up_to(side), self.up_to(side))
    }

    /// Low enough to drop from.
    pub fn house(&mut self, side: f32) -> Source {
        let size = Vec3::new(1.5 + self.up_to(3.0), 2.0, 1.5 + self.up_to(3.0));
        block(self.place(side), size, self.up_to(3.0))
    }
}

pub struct Town {
    pub world: World,
    pub surface: SurfaceHandle,
}

impl Town {
    pub fn unbaked(settings: WorldSettings, sources: &[Source]) -> Self {
        let mut world = World::new(settings).unwrap();
        let surface = world.add_surface(SurfaceSettings::default()).unwrap();
        sources.iter().for_each(|source| _ = world.add_source(surface, source.clone()).unwrap());
        Self { world, surface }
    }

    /// An empty floor.
    pub fn new(settings: WorldSettings, side: f32) -> Self {
        let mut town = Self::unbaked(settings, &[floor(side)]);
        town.world.bake(town.surface, BakeOptions::default()).unwrap();
        town
    }

    pub fn step(&mut self) {
        self.world.step(0.02).unwrap();
    }

    /// Steps until every edit has taken effect, and returns how many steps that took.
    pub fn settle(&mut self) -> usize {
        let is_settled = |_: &usize| {
            self.step();
            !self.world.surface_info(self.surface).unwrap().is_outdated
        };
        (1..100_000).find(is_settled).expect("the build starves")
    }

    pub fn version(&self) -> u64 {
        self.world.surface_info(self.surface).unwrap().version
    }

    pub fn mesh(&self) -> &std::sync::Arc<wayfold::navmesh::NavMesh> {
        self.world.pathfinder(self.surface, 0).unwrap().mesh()
    }

    pub fn has_ground(&self, place: Vec3) -> bool {
        self.mesh().height_at(place, 0.5, &Filter::ALL).unwrap().is_some()
    }

    pub fn add_crate(&mut self, place: Vec3) -> wayfold::world::ObstacleHandle {
        self.world.add_obstacle(self.surface, crate_at(place)).unwrap()
    }

    /// Another world with the same state, by way of bytes.
    pub fn copy(&self, worker_threads: usize) -> Self {
        let bytes = self.world.snapshot().to_bytes();
        let mut world = World::new(settings(|own| own.worker_threads = worker_threads)).unwrap();
        world.restore(&Snapshot::from_bytes(&bytes, &Workers::none()).unwrap());
        Self { world, surface: self.surface }
    }
}
