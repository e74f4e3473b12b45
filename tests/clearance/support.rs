//! Seeded yards, and short ways to bake them and to walk them.

use std::ops::Range;

use glam::{DVec2, Vec3Swizzles};
use wayfold::bake::{AgentSize, Bake, BakeSettings, Source};
use wayfold::crowd::{AgentSettings, AgentStatus};
use wayfold::navmesh::{ImportSettings, NavMesh};
use wayfold::path::PathOptions;
use wayfold::world::{
    AgentHandle, QueryOptions, SurfaceHandle, SurfaceSettings, World, WorldSettings,
};
use wayfold::{Affine3A, Quat, Random, Vec2, Vec3, Workers};

use crate::oracle::Yard;

pub const TIME_STEP: f32 = 1.0 / 30.0;

/// `WAYFOLD_SEEDS` multiplies the number of levels, for a longer soak.
pub fn seeds(count: u64) -> Range<u64> {
    0..count * std::env::var("WAYFOLD_SEEDS").map_or(1, |times| times.parse().unwrap())
}

pub fn within(random: &mut Random, range: Range<f64>) -> f64 {
    range.start + (range.end - range.start) * random.next_fraction()
}

pub fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

pub fn lifted(point: DVec2) -> Vec3 {
    at(point.x as f32, point.y as f32)
}

pub fn plan(point: Vec3) -> DVec2 {
    point.xz().as_dvec2()
}

pub fn rectangle(middle: DVec2, half: DVec2, turn: f64) -> [DVec2; 4] {
    [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|sign| middle + DVec2::from_angle(turn).rotate(DVec2::from(sign) * half))
}

fn spanning(min: [f64; 2], max: [f64; 2]) -> [DVec2; 4] {
    let [min, max] = [min, max].map(DVec2::from);
    rectangle(min.midpoint(max), (max - min) / 2.0, 0.0)
}

impl Yard {
    /// A room 40 m square at any turn and offset, with blocks and thin walls in it.
    pub fn random(random: &mut Random) -> Self {
        let middle = DVec2::new(within(random, -50.0..50.0), within(random, -50.0..50.0));
        let room = rectangle(middle, DVec2::splat(20.0), within(random, 0.0..7.0));
        let mut yard = Self { room, boxes: Vec::new() };
        for index in 0..10 {
            let half = match index % 2 {
                0 => DVec2::new(within(random, 0.5..3.0), within(random, 0.5..3.0)),
                _ => DVec2::new(within(random, 4.0..10.0), 0.2),
            };
            yard.boxes.push(rectangle(yard.point(random), half, within(random, 0.0..7.0)));
        }
        yard
    }

    /// 30 m by 20 m. A wall at z = 10 has a gap of 1.6 at x = 5, and one of 3 at x = 25.
    pub fn two_doors() -> Self {
        let walls = [[0.0, 4.2], [5.8, 23.5], [26.5, 30.0]];
        Self {
            room: spanning([0.0, 0.0], [30.0, 20.0]),
            boxes: walls.map(|[from, to]| spanning([from, 9.8], [to, 10.2])).into(),
        }
    }

    /// Anywhere in the room.
    pub fn point(&self, random: &mut Random) -> DVec2 {
        let [origin, along, _, across] = self.room;
        origin
            + (along - origin) * random.next_fraction()
            + (across - origin) * random.next_fraction()
    }

    pub fn roomy_point(&self, room: f64, random: &mut Random) -> DVec2 {
        std::iter::repeat_with(|| self.point(random)).find(|&own| self.room_at(own) > room).unwrap()
    }

    pub fn outline(&self) -> Vec<Source> {
        let rings: Vec<[Vec2; 4]> =
            self.boxes.iter().map(|own| own.map(|at| at.as_vec2())).collect();
        let holes: Vec<&[Vec2]> = rings.iter().map(|ring| &ring[..]).collect();
        vec![Source::outline(&self.room.map(|own| own.as_vec2()), &holes).unwrap()]
    }

    /// A floor that ends in ledges, with boxes on it that are too high to matter as ground.
    pub fn solids(&self) -> Vec<Source> {
        let solid = |ring: &[DVec2; 4], heights: [f32; 2]| {
            let corners = heights.map(|height| ring.map(|own| lifted(own).with_y(height)));
            Source::convex_hull(corners.as_flattened()).unwrap()
        };
        let boxes = self.boxes.iter().map(|own| solid(own, [0.0, 9.0]));
        boxes.chain([solid(&self.room, [-1.0, 0.0])]).collect()
    }
}

pub fn block(min: [f32; 3], max: [f32; 3]) -> Source {
    let [min, max] = [min, max].map(Vec3::from);
    let place = Affine3A::from_translation(min.midpoint(max));
    Source::cuboid((max - min) / 2.0).unwrap().with_transform(place).unwrap()
}

pub fn placement(position: Vec3, yaw: f64) -> Affine3A {
    Affine3A::from_rotation_translation(Quat::from_rotation_y(yaw as f32), position)
}

pub fn bake_in_tiles(sources: &[Source], radius: f32, tile_size: u32) -> NavMesh {
    let (mut settings, mut size) = (BakeSettings::default(), AgentSize::default());
    (settings.tile_size, size.radius) = (tile_size, radius);
    Bake::new(sources).settings(settings).run(size, &Workers::none()).unwrap()
}

pub fn bake(sources: &[Source], radius: f32) -> NavMesh {
    bake_in_tiles(sources, radius, BakeSettings::default().tile_size)
}

/// The same polygons, as another engine would hand them over.
pub fn imported(mesh: &NavMesh) -> NavMesh {
    let (mut vertices, mut polygons) = (Vec::new(), Vec::<Vec<u32>>::new());
    for polygon in mesh.polygons() {
        polygons.push((vertices.len() as u32..).take(polygon.vertices().len()).collect());
        vertices.extend(polygon.vertices());
    }
    let mut settings = ImportSettings::default();
    (settings.agent_radius, settings.weld_distance) = (mesh.agent_radius(), 0.001);
    NavMesh::from_polygons(&vertices, &polygons, &[], &settings).unwrap()
}

pub fn keeping(clearance: f32) -> PathOptions {
    let mut options = PathOptions::default();
    options.clearance = clearance;
    options
}

pub fn query(clearance: f32) -> QueryOptions {
    let mut query = QueryOptions::default();
    query.path = keeping(clearance);
    query
}

pub fn of_radius(radius: f32) -> AgentSettings {
    let mut settings = AgentSettings::default();
    settings.radius = radius;
    settings
}

pub fn add_ground(world: &mut World, mesh: NavMesh) -> SurfaceHandle {
    let surface = world.add_surface(SurfaceSettings::default()).unwrap();
    world.set_navmeshes(surface, vec![mesh.into()], None).unwrap();
    surface
}

pub fn world_of(mesh: NavMesh) -> (World, SurfaceHandle) {
    let mut world = World::new(WorldSettings::default()).unwrap();
    let surface = add_ground(&mut world, mesh);
    (world, surface)
}

/// Steps until the agent's order has ended. Returns how, and where it was after each step.
pub fn walk(world: &mut World, agent: AgentHandle) -> (AgentStatus, Vec<Vec3>) {
    let mut trail = Vec::new();
    loop {
        world.step(TIME_STEP).unwrap();
        let state = world.agent(agent).unwrap();
        trail.push(state.position);
        if matches!(state.status, AgentStatus::Arrived | AgentStatus::NoPath) || trail.len() > 2000
        {
            return (state.status, trail);
        }
    }
}
