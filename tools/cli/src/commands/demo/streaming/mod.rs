//! A crowd crosses a streamed town with roads, while buildings go up and come down.

mod sites;
mod window;

use std::fmt;
use std::time::{Duration, Instant};

use anyhow::Result;
use glam::{Vec2, Vec3, vec2, vec3};
use serde::Serialize;
use wayfold::Workers;
use wayfold::bake::{AgentSize, Bake, Role, Source};
use wayfold::crowd::{AgentSettings, AgentState, AgentStatus};
use wayfold::navmesh::NavMesh;
use wayfold::world::{QueryOptions, SurfaceSettings, World, WorldSettings};
use wayfold_levels::{Block, RoadTown};

use crate::commands::bake;
use crate::picture::{self, Moment, Trails};
use crate::progress::Progress;
use crate::walk::{DEFAULT_TIME_STEP, WalkReport};
use sites::Sites;
use window::Window;

/// Metres.
const SIZE: Vec2 = vec2(512.0, 160.0);
/// Metres at either end that have no houses.
const SQUARE_DEPTH: f32 = 38.0;
const ROAD: u32 = 1;
const ROAD_COST: f32 = 0.5;

/// Where along z each group starts in the west, and where it is sent in the east.
const GROUPS: [[f32; 2]; 4] = [[22.0, 98.0], [60.0, 22.0], [100.0, 138.0], [138.0, 60.0]];
/// A group stands in a square of this many to a side, with this many metres between them.
const RANKS: usize = 10;
const SPACING: f32 = 2.2;

/// Steps between two buildings that go up or come down.
const BUILDING_PERIOD: u32 = 45;
/// Five simulated minutes. It ends a run in which somebody never arrives.
const MAX_STEPS: u32 = 18_000;
/// The steps after which the town is drawn, besides the last.
const DRAWN_STEPS: [u32; 2] = [2100, 5400];

#[derive(Serialize)]
pub struct Report {
    #[serde(flatten)]
    bake: bake::Report,
    #[serde(flatten)]
    walk: WalkReport,
    tiles_loaded: usize,
    tiles_unloaded: usize,
    tiles_at_once: usize,
    built: usize,
    torn_down: usize,
    navmesh_updates: u64,
    road_share: f64,
}

/// Returns the report and the picture. Only the bake, which a game does offline, uses `workers`.
pub fn run(workers: &Workers) -> Result<(Report, Vec<u8>)> {
    let mut town = RoadTown::new(SIZE);
    town.houses
        .retain(|house| (house.centre().x - SIZE.x / 2.0).abs() < SIZE.x / 2.0 - SQUARE_DEPTH);
    let mut sites = Sites::take_from(&mut town, SQUARE_DEPTH..SIZE.x - SQUARE_DEPTH);
    let began = Instant::now();
    let whole = bake_town(&town, workers)?;
    let boxes = 1 + town.houses.len() + town.roads.len();
    let bake = bake::Report::new(12 * boxes, &whole, began.elapsed());

    let mut world = World::new(WorldSettings::default())?;
    let surface = world.add_surface(SurfaceSettings::default())?;
    let [starts, goals] = [0, 1].map(places);
    sites.add_standing(&mut world, surface)?;
    let mut window = Window::open(&whole, &starts, &mut world, surface)?;
    let mut settings = AgentSettings::default();
    settings.path.filter = settings.path.filter.with_cost(ROAD, ROAD_COST)?;
    let agents = world.add_agents(surface, &starts, settings)?;

    let mut trails = Trails::new(&whole, starts.iter().copied());
    let (mut positions, mut states) = (starts, Vec::<AgentState>::new());
    let (mut step_times, mut moments) = (Vec::<Duration>::new(), Vec::new());
    let (mut on_road, mut under_way) = (0_u32, 0_u32);
    let progress = Progress::new("Walking");
    for step in 1..=MAX_STEPS {
        let site = (step % BUILDING_PERIOD == 0).then(|| sites.choose(window.span(), &positions));
        // A step's time includes the game's orders and edits.
        let began = Instant::now();
        if step == 1 {
            world.set_goals(&agents, &goals)?;
        }
        window.follow(&positions, &mut world, surface)?;
        site.flatten().map_or(Ok(()), |site| sites.toggle(site, &mut world, surface))?;
        world.step(DEFAULT_TIME_STEP)?;
        step_times.push(began.elapsed());

        states = agents.iter().map(|&agent| world.agent(agent)).collect::<Result<_, _>>()?;
        positions = states.iter().map(|state| state.position).collect();
        trails.extend(positions.iter().copied());
        // One agent in turn is enough to tell.
        let sampled = states[step as usize % states.len()];
        if sampled.status == AgentStatus::Moving {
            under_way += 1;
            on_road +=
                u32::from(world.area_at(sampled.position, &QueryOptions::default())? == Some(ROAD));
        }
        let is_over = states.iter().all(|state| state.status == AgentStatus::Arrived);
        if is_over || step == MAX_STEPS || DRAWN_STEPS.contains(&step) {
            moments.push(Moment {
                mesh: world.pathfinder(surface, 0)?.mesh().clone(),
                buildings: sites.buildings(),
                trails: trails
                    .lines()
                    .enumerate()
                    .map(|(index, line)| (index / (RANKS * RANKS), line.to_vec()))
                    .collect(),
            });
        }
        if is_over {
            break;
        }
        progress.set(f64::from(window.span().start / SIZE.x));
    }

    let statuses = states.iter().map(|state| state.status);
    let report = Report {
        bake,
        walk: WalkReport::new(statuses, &step_times, DEFAULT_TIME_STEP, world.state_hash()),
        tiles_loaded: window.loads,
        tiles_unloaded: window.unloads,
        tiles_at_once: window.most_loaded,
        built: sites.built,
        torn_down: sites.torn_down,
        navmesh_updates: world.surface_info(surface)?.version - 1,
        road_share: f64::from(on_road) / f64::from(under_way.max(1)),
    };
    Ok((report, picture::draw_moments(&town, ROAD, &moments)?))
}

fn bake_town(town: &RoadTown, workers: &Workers) -> Result<NavMesh> {
    let source =
        |block: &Block| Source::cuboid(block.half_extents)?.with_transform(block.transform);
    let houses = town.houses.iter().map(|house| source(house)?.with_role(Role::Unwalkable));
    let roads =
        town.roads.iter().map(|road| source(road)?.with_role(Role::AreaVolume)?.with_area(ROAD));
    let sources = [source(&town.floor)].into_iter().chain(houses).chain(roads);
    Ok(Bake::new(&sources.collect::<Result<Vec<_>, _>>()?).run(AgentSize::default(), workers)?)
}

/// Every agent's start, or with an `end` of 1 its goal.
fn places(end: usize) -> Vec<Vec3> {
    let x = [SQUARE_DEPTH / 2.0, SIZE.x - SQUARE_DEPTH / 2.0][end];
    let offset = |index: usize| (index as f32 - (RANKS - 1) as f32 / 2.0) * SPACING;
    let members =
        GROUPS.into_iter().flat_map(|group| (0..RANKS * RANKS).map(move |member| (group, member)));
    members
        .map(|(group, member)| {
            vec3(x + offset(member / RANKS), 0.0, group[end] + offset(member % RANKS))
        })
        .collect()
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { bake, walk, tiles_loaded, tiles_unloaded, tiles_at_once, .. } = self;
        let Self { built, torn_down, navmesh_updates, road_share, .. } = self;
        write!(
            formatter,
            "{bake}\nLoaded {tiles_loaded} tiles and unloaded {tiles_unloaded}, with at most {tiles_at_once} at once\n\
             Put up {built} buildings and tore down {torn_down}; the navmesh changed {navmesh_updates} times, with no worker threads\n\
             Agents spent {:.0}% of their way on roads\n{walk}",
            100.0 * road_share
        )
    }
}
