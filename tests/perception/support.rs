//! Scenes, seeded numbers, and an oracle that tests every triangle.

use glam::DVec3;
use wayfold::bake::{Source, Winding};
use wayfold::perception::{Appearance, OccluderSettings, OccluderShape, Occluders, Verdict};
use wayfold::world::{
    BakeOptions, OccluderHandle, SenseEvent, SenseEventKind, SensorHandle, SensorSettings,
    SurfaceHandle, SurfaceSettings, TargetHandle, World, WorldSettings,
};
use wayfold::{Affine3A, Random, Vec2, Vec3};
use wayfold_levels::Mesh;

pub const ALL: u32 = u32::MAX;
pub const STEP: f32 = 1.0 / 60.0;

pub fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

/// `distance` away and `degrees` from +z towards +x.
pub fn bearing(degrees: f32, distance: f32) -> Vec3 {
    let unit = Vec2::from_angle(degrees.to_radians());
    distance * at(unit.y, unit.x)
}

/// A default value with some fields changed.
pub fn with<T: Default>(change: impl FnOnce(&mut T)) -> T {
    let mut value = T::default();
    change(&mut value);
    value
}

pub trait Draws {
    /// From `-size` to `size`.
    fn spread(&mut self, size: f32) -> f32;
    fn below(&mut self, count: usize) -> usize;

    fn point(&mut self, size: f32) -> Vec3 {
        Vec3::from([(); 3].map(|()| self.spread(size)))
    }
}

impl Draws for Random {
    fn spread(&mut self, size: f32) -> f32 {
        size * (2.0 * self.next_fraction() - 1.0) as f32
    }

    fn below(&mut self, count: usize) -> usize {
        (self.next_bits() % count as u64) as usize
    }
}

pub fn source_of(mesh: &Mesh) -> Source {
    Source::mesh(&mesh.vertices, &mesh.triangles, Winding::Standard).unwrap()
}

pub fn occluders_of(sources: &[Source]) -> Occluders {
    let (mut occluders, shape) = (Occluders::default(), OccluderShape::new(sources).unwrap());
    occluders.add(&shape, Affine3A::IDENTITY, OccluderSettings::default()).unwrap();
    occluders
}

pub fn cuboid(half_extents: Vec3) -> OccluderShape {
    OccluderShape::new(&[Source::cuboid(half_extents).unwrap()]).unwrap()
}

pub fn rectangle(min: Vec2, max: Vec2) -> Source {
    Source::outline(&[min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)], &[]).unwrap()
}

/// Houses on a floor, within `size` of the origin.
pub fn village(random: &mut Random, size: f32) -> Mesh {
    let mut mesh = Mesh::default();
    mesh.add_floor(Vec2::splat(-size), Vec2::splat(size), 0.0);
    for _ in 0..(size * size / 20.0) as usize {
        let corner = random.point(size).with_y(0.0);
        mesh.add_box(corner, corner + 0.5 + random.point(3.0).abs());
    }
    mesh
}

pub fn corners_of(mesh: &Mesh) -> Vec<[DVec3; 3]> {
    let place =
        |index: u32| mesh.transform.transform_point3(mesh.vertices[index as usize]).as_dvec3();
    mesh.triangles.iter().map(|triangle| triangle.map(place)).collect()
}

/// Whether a triangle blocks the line, by the signs of volumes in double precision. `None` if
/// that hangs on less than a tenth of a millimetre, or on the line's very ends.
pub fn brute_force(triangles: &[[DVec3; 3]], line: [Vec3; 2]) -> Option<bool> {
    brute_force_exactly(triangles, line.map(|end| end.as_dvec3()))
}

/// For part of a line, whose ends must not be rounded off it.
pub fn brute_force_exactly(triangles: &[[DVec3; 3]], [from, to]: [DVec3; 2]) -> Option<bool> {
    let mut is_doubtful = false;
    for &[a, b, c] in triangles {
        let normal = (b - a).cross(c - a);
        let fraction = normal.dot(a - from) / normal.dot(to - from);
        if !(0.0..=1.0).contains(&fraction) {
            continue;
        }
        let clearances = [(a, b), (b, c), (c, a)].map(|(start, end)| {
            let across = (to - from).cross(end - start).normalize_or_zero();
            across.dot(start - from)
        });
        let clearances = DVec3::from(clearances);
        let depth = clearances.min_element().max(-clearances.max_element());
        if depth > 1e-4 && (2e-4..1.0 - 2e-4).contains(&fraction) {
            return Some(true);
        }
        let point = from.lerp(to, fraction);
        let is_near = point.distance(point.clamp(a.min(b).min(c), a.max(b).max(c))) < 0.01;
        is_doubtful |= depth > -1e-4 && is_near;
    }
    (!is_doubtful).then_some(false)
}

pub fn new_world() -> World {
    World::new(WorldSettings::default()).unwrap()
}

/// A baked surface whose sources occlude.
pub fn add_level(world: &mut World, sources: &[Source]) -> (SurfaceHandle, OccluderHandle) {
    let surface = world.add_surface(SurfaceSettings::default()).unwrap();
    for source in sources {
        world.add_source(surface, source.clone()).unwrap();
    }
    world.bake(surface, BakeOptions::default()).unwrap();
    (surface, world.add_surface_occluder(surface, OccluderSettings::default()).unwrap())
}

/// The events of so many seconds.
pub fn run(world: &mut World, seconds: f32) -> Vec<SenseEvent> {
    let step = |_| {
        world.step(STEP).unwrap();
        world.sense_events().to_vec()
    };
    (0..(seconds / STEP).round() as u32).flat_map(step).collect()
}

pub fn kinds(events: &[SenseEvent]) -> Vec<SenseEventKind> {
    events.iter().map(|event| event.kind).collect()
}

/// A guard at the origin who faces +z, and a thief.
pub struct Watch {
    pub world: World,
    pub guard: SensorHandle,
    pub thief: TargetHandle,
}

impl Watch {
    pub fn new(settings: SensorSettings, thief: Vec3) -> Self {
        let mut world = new_world();
        let guard = world.add_sensor(Vec3::ZERO, Vec3::Z, settings).unwrap();
        let thief = world.add_target(thief, Appearance::default()).unwrap();
        Self { world, guard, thief }
    }

    pub fn of(thief: Vec3) -> Self {
        Self::new(SensorSettings::default(), thief)
    }

    /// A wall across z, 4 m wide, that stands on the ground.
    pub fn add_wall(&mut self, z: f32, height: f32) -> OccluderHandle {
        let (shape, place) =
            (cuboid(Vec3::new(2.0, height, 0.1)), Affine3A::from_translation(at(0.0, z)));
        self.world.add_occluder(None, &shape, place, OccluderSettings::default()).unwrap()
    }

    pub fn put(&mut self, position: Vec3) {
        self.world.place_targets(&[self.thief], &[position], None).unwrap();
    }

    pub fn run(&mut self, seconds: f32) -> Vec<SenseEventKind> {
        kinds(&run(&mut self.world, seconds))
    }

    /// Seconds until the next event, which must be of this kind.
    pub fn time_to(&mut self, kind: SenseEventKind) -> f32 {
        let steps = (1..6000).find(|_| !self.run(STEP).is_empty()).expect("no event came");
        assert_eq!(kinds(self.world.sense_events()), [kind]);
        steps as f32 * STEP
    }

    pub fn memory(&self) -> Option<wayfold::world::Memory> {
        self.world.memory(self.guard, self.thief).unwrap()
    }

    pub fn verdict(&self) -> Verdict {
        self.world.explain_sight(self.guard, self.thief).unwrap().verdict
    }
}

#[track_caller]
pub fn assert_near(value: f32, expected: f32, tolerance: f32) {
    assert!((value - expected).abs() <= tolerance, "{value} is not {expected}");
}
