//! Guards patrol a depot, see an intruder, chase it, lose it, search, and give up.

use std::fmt;

use anyhow::Result;
use glam::{Quat, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use serde::Serialize;
use wayfold::Workers;
use wayfold::bake::{Role, Source, Winding};
use wayfold::crowd::AgentSettings;

use wayfold::decision::{Definition, Key, Value};
use wayfold::perception::{Appearance, Observer, OccluderSettings};
use wayfold::world::{
    ActionEventKind, AgentHandle, BakeOptions, BrainHandle, BrainSettings, SensorSettings,
    SurfaceHandle, SurfaceSettings, World, WorldSettings,
};
use wayfold_levels::{Mesh, flatten};

use crate::picture::{self, Backdrop};
use crate::report::counted;

const GUARD: &str = include_str!("../../../../../examples/brains/guard.json");
const INTRUDER: &str = include_str!("../../../../../examples/brains/intruder.json");

/// Steps in a second.
const RATE: u32 = 30;
const SECONDS: u32 = 40;
/// Metres within which the intruder notices a guard who has seen it.
const ALARM_RANGE: f32 = 8.0;

const DEPOT: Vec2 = vec2(60.0, 40.0);
/// The corners of each building, as x, z, x, z.
const BUILDINGS: [[f32; 4]; 7] = [
    [8.0, 7.0, 20.0, 15.0],
    [27.0, 7.0, 37.0, 17.0],
    [44.0, 6.0, 54.0, 13.0],
    [8.0, 23.0, 18.0, 33.0],
    [25.0, 25.0, 39.0, 33.0],
    [45.0, 20.0, 48.0, 34.0],
    [52.0, 22.0, 60.0, 24.0],
];
const ROUTES: [&[[f32; 2]]; 3] = [
    &[[23.5, 4.0], [23.5, 19.0], [4.0, 19.0], [4.0, 4.0]],
    &[[21.5, 36.5], [4.0, 36.5], [4.0, 21.0], [21.5, 21.0]],
    &[[57.0, 3.0], [40.5, 3.0], [40.5, 16.5], [57.0, 16.5]],
];
const ENTRANCE: Vec3 = vec3(32.0, 0.0, 38.5);
const LOOT: Vec3 = vec3(14.0, 0.0, 17.0);
const EXIT: Vec3 = vec3(58.0, 0.0, 34.0);

/// The colour of the trail for each branch of the guard's brain, and of the intruder's trail.
const COLOURS: [(&str, usize); 3] = [("patrol", 0), ("attack", 1), ("search", 4)];
const INTRUDER_COLOUR: usize = 2;
const LOOT_COLOUR: usize = 3;

#[derive(Serialize)]
pub struct Report {
    seconds: u32,
    guards: Vec<Vec<Turn>>,
    /// How often a guard caught up with the intruder.
    strikes: usize,
    escaped: bool,
    state_hash: String,
}

/// What a guard did from some moment on.
#[derive(Serialize)]
struct Turn {
    time: f32,
    activity: &'static str,
    #[serde(skip)]
    colour: usize,
    #[serde(skip)]
    trail: Vec<Vec3>,
}

/// Bakes the depot, and returns its triangles.
fn build_depot(world: &mut World, surface: SurfaceHandle) -> Result<Mesh> {
    let (mut floor, mut buildings) = (Mesh::default(), Mesh::default());
    floor.add_floor(Vec2::ZERO, DEPOT, 0.0);
    for [left, top, right, bottom] in BUILDINGS {
        buildings.add_box(vec3(left, -1.0, top), vec3(right, 4.0, bottom));
    }
    for (mesh, role) in [(&floor, Role::Solid), (&buildings, Role::Unwalkable)] {
        let source = Source::mesh(&mesh.vertices, &mesh.triangles, Winding::Standard)?;
        world.add_source(surface, source.with_role(role)?)?;
    }
    world.bake(surface, BakeOptions::default())?;
    world.add_surface_occluder(surface, OccluderSettings::default())?;
    Ok(flatten(&[floor, buildings], 1.0))
}

fn add_thinker(
    world: &mut World,
    surface: SurfaceHandle,
    definition: &Definition,
    (position, senses): (Vec3, Option<SensorSettings>),
) -> Result<(AgentHandle, BrainHandle)> {
    let mut body = AgentSettings::default();
    // A guard who sprinted would never lose the intruder.
    body.sprint_limit = 1.0;
    let agent = world.add_agent(surface, position, body)?;
    let mut settings = BrainSettings::default();
    (settings.agent, settings.interval) = (Some(agent), 0.1);
    settings.sensor = senses.map(|senses| world.add_agent_sensor(agent, senses)).transpose()?;
    Ok((agent, world.add_brain(definition, settings)?))
}

/// Returns the report and the picture.
pub fn run(workers: &Workers) -> Result<(Report, Vec<u8>)> {
    let mut settings = WorldSettings::default();
    settings.worker_threads = workers.count();
    let mut world = World::new(settings)?;
    let surface = world.add_surface(SurfaceSettings::default())?;
    let level = build_depot(&mut world, surface)?;

    let (guarding, mut senses) = (Definition::from_json(GUARD)?, SensorSettings::default());
    (senses.sight.range, senses.attention.forget_time) = (10.0, 15.0);
    let mut guards = Vec::new();
    for route in ROUTES {
        let route: Vec<Vec3> = route.iter().map(|&[x, z]| vec3(x, 0.0, z)).collect();
        let guard = add_thinker(&mut world, surface, &guarding, (route[0], Some(senses)))?;
        world.set_brain_route(guard.1, "route", &route)?;
        guards.push(guard);
    }
    let (intruder, plan) =
        add_thinker(&mut world, surface, &Definition::from_json(INTRUDER)?, (ENTRANCE, None))?;
    world.add_agent_target(intruder, Appearance::default())?;
    world.set_brain_value(plan, "loot", LOOT)?;
    world.set_brain_value(plan, "exit", EXIT)?;

    let mut stories: Vec<Vec<Turn>> = guards.iter().map(|_| Vec::new()).collect();
    let (mut trail, mut strikes) = (Vec::new(), 0);
    let mut views = Vec::new();
    for step in 0..SECONDS * RATE {
        world.step(1.0 / RATE as f32)?;
        let requests = world.action_events().filter(|own| own.kind == ActionEventKind::Requested);
        for strike in requests.map(|event| event.handle).collect::<Vec<_>>() {
            world.finish_action(strike, true)?;
            strikes += 1;
        }
        trail.push(world.agent(intruder)?.position);
        for (&(agent, brain), story) in guards.iter().zip(&mut stories) {
            let (position, brain) = (world.agent(agent)?.position, world.brain(brain)?);
            record(story, &brain.active_path(), step as f32 / RATE as f32, position);
            let is_near = matches!(brain.get(Key::TARGET_DISTANCE)?, Value::Number(..ALARM_RANGE));
            let is_alarming = is_near && brain.get(Key::TARGET_VISIBLE)? == true.into();
            if is_alarming && world.brain(plan)?.get("alarmed")? == false.into() {
                world.set_brain_value(plan, "alarmed", true)?;
                views = guards.iter().map(|own| view(&world, own.1)).collect::<Result<_>>()?;
            }
        }
    }

    let turns = stories.iter().flatten().map(|own| (own.colour, &own.trail[..]));
    let mut lines: Vec<_> =
        turns.chain([(INTRUDER_COLOUR, &trail[..]), (LOOT_COLOUR, &[LOOT])]).collect();
    // Patrols go underneath.
    lines.sort_by_key(|&(colour, _)| colour);
    let (mesh, backdrop) = (world.pathfinder(surface, 0)?.mesh(), Backdrop::Triangles(level));

    let picture = picture::draw_with_views(mesh, Some(&backdrop), &views, lines)?;
    let escaped = world.agent(intruder)?.position.distance(EXIT) < 1.0;
    let state_hash = format!("{:016x}", world.state_hash());
    Ok((Report { seconds: SECONDS, guards: stories, strikes, escaped, state_hash }, picture))
}

/// The outline of the ground that a guard can see.
fn view(world: &World, guard: BrainHandle) -> Result<Vec<Vec3>> {
    const RAYS: u8 = 220;
    let Some(sensor) = world.brain_settings(guard)?.sensor else { return Ok(Vec::new()) };
    let Observer { position, forward, sight, .. } = world.observer(sensor)?;
    let eye = position + Vec3::Y * sight.eye_height;
    let mut outline = vec![eye];
    for ray in 0..=RAYS {
        let angle = sight.horizontal_view.to_radians() * (f32::from(ray) / f32::from(RAYS) - 0.5);
        let end = eye + Quat::from_rotation_y(angle) * forward.normalize() * sight.range;
        let end = world.first_obstruction(eye, end, u32::MAX)?.map_or(end, |wall| wall.position);
        // Cut it short at the edge of the depot.
        let room = Vec2::select(end.xz().cmpgt(eye.xz()), DEPOT - eye.xz(), eye.xz());
        outline.push(eye.lerp(end, (room / (end - eye).xz().abs()).min_element().min(1.0)));
    }
    Ok(outline)
}

/// Extends a guard's trail, and starts a new one if it has taken another branch.
fn record(story: &mut Vec<Turn>, active_path: &str, time: f32, position: Vec3) {
    story.last_mut().into_iter().for_each(|turn| turn.trail.push(position));
    if let Some(&(activity, colour)) = COLOURS.iter().find(|own| active_path.contains(own.0))
        && story.last().is_none_or(|turn| turn.activity != activity)
    {
        story.push(Turn { time, activity, colour, trail: vec![position] });
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for (number, story) in (1..).zip(&self.guards) {
            let turns = story.iter().map(|turn| format!("{} at {:.1} s", turn.activity, turn.time));
            writeln!(formatter, "Guard {number}: {}", turns.collect::<Vec<_>>().join(", "))?;
        }
        let ending = if self.escaped { "escaped" } else { "is still inside" };
        writeln!(formatter, "The intruder {ending}, after {}", counted(self.strikes, "strike"))?;
        writeln!(
            formatter,
            "Patrols are blue, chases red, searches orange, and the intruder green"
        )?;
        write!(formatter, "The loot is purple, and what the guards saw at the alarm is yellow")
    }
}
