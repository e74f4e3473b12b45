//! Thousands of agents on real levels, and what they cost in memory.
#![allow(unsafe_code, reason = "counting allocations takes an allocator")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use wayfold::Vec3;
use wayfold::bake::Source;
use wayfold::crowd::{AgentSettings, AgentStatus};
use wayfold::world::{AgentHandle, BakeOptions, QueryOptions, WorldSettings};
use wayfold_levels::{Level, read_pairs, reference};

use crate::stage::{Stage, solid, threads};

thread_local! {
    /// Calls that allocated, and bytes held.
    static HEAP: Cell<(u64, i64)> = const { Cell::new((0, 0)) };
}

struct Counting;

// SAFETY: it hands every call to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HEAP.set((HEAP.get().0 + 1, HEAP.get().1 + layout.size() as i64));
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HEAP.set((HEAP.get().0, HEAP.get().1 - layout.size() as i64));
        // SAFETY: the caller's promises are passed on.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The allocations that `work` makes on this thread.
pub fn allocations_of(work: impl FnOnce()) -> u64 {
    let before = HEAP.get().0;
    work();
    HEAP.get().0 - before
}

fn battleground(settings: WorldSettings) -> Option<(Stage, Vec<[Vec3; 2]>)> {
    let data = reference::require("battleground")?;
    let Level::Grid(grid) = Level::read(&data.join("grids/battleground.map")).unwrap() else {
        panic!("not a grid")
    };
    let cells: Vec<u8> =
        grid.open.iter().map(|&open| if open { 0 } else { Source::BLOCKED }).collect();
    let mut options = BakeOptions::default();
    options.settings.cell_size = 1.0;
    let stage = Stage::with(
        vec![Source::grid(grid.width, grid.height, 1.0, &cells).unwrap()],
        settings,
        options,
    );
    Some((stage, read_pairs(data.join("grids/battleground.pairs")).unwrap()))
}

/// Without trails, which would be large.
fn send_all(stage: &mut Stage, pairs: &[[Vec3; 2]]) -> Vec<AgentHandle> {
    let [starts, goals] =
        [0, 1].map(|end| pairs.iter().map(|pair| pair[end]).collect::<Vec<Vec3>>());
    let agents = stage.world.add_agents(stage.surface, &starts, AgentSettings::default()).unwrap();
    stage.world.set_goals(&agents, &goals).unwrap();
    agents
}

/// How many are closer to another than 80% of their summed radii.
pub fn overlapping(places: &mut [Vec3]) -> usize {
    places.sort_by(|one, other| one.x.total_cmp(&other.x));
    let mut is_close = vec![false; places.len()];
    for (index, place) in places.iter().enumerate() {
        for other in (index + 1..places.len()).take_while(|&other| places[other].x - place.x < 0.8)
        {
            if place.distance_squared(places[other]) < 0.64 {
                (is_close[index], is_close[other]) = (true, true);
            }
        }
    }
    is_close.into_iter().filter(|&close| close).count()
}

/// Runs at 30 Hz until all have arrived.
fn march(stage: &mut Stage, agents: &[AgentHandle], seconds: u32, keep_apart: bool) {
    let mut query = QueryOptions::default();
    // Height blocks meet within a centimetre; in plan view only the rounding of an f32 is allowed.
    query.path.snap_distance = 0.02;
    let mut arrived = 0;
    for step in 1..=30 * seconds {
        stage.world.step(1.0 / 30.0).unwrap();
        let states: Vec<_> = agents.iter().map(|&agent| stage.state(agent)).collect();
        assert!(
            step < 30 || states.iter().all(|state| state.status != AgentStatus::WaitingForPath)
        );
        let mut places: Vec<Vec3> = states.iter().map(|state| state.position).collect();
        for state in states.iter().skip(step as usize % 16).step_by(16) {
            let ground = stage.world.nearest_point(state.position, &query).unwrap();
            assert!(
                ground.is_some_and(
                    |(ground, _)| (ground - state.position).with_y(0.0).length() < 0.002
                ),
                "off the mesh: {state:?}"
            );
        }
        assert!(
            !keep_apart || overlapping(&mut places) * 100 < agents.len(),
            "overlaps in step {step}"
        );
        arrived = states.iter().filter(|state| state.status == AgentStatus::Arrived).count();
        if arrived == agents.len() {
            return;
        }
    }
    panic!("only {arrived} arrived");
}

#[test]
fn a_thousand_all_cross_battleground() {
    let Some((mut stage, pairs)) = battleground(WorldSettings::default()) else { return };
    let agents = send_all(&mut stage, &pairs[..1000]);
    march(&mut stage, &agents, 300, true);
}

#[test]
fn ten_thousand_cross_battleground() {
    let Some((mut stage, pairs)) = battleground(threads(1)) else { return };
    let agents = send_all(&mut stage, &pairs);
    march(&mut stage, &agents, 200, true);
    (0..150).for_each(|_| stage.world.step(1.0 / 30.0).unwrap());
    for (&agent, pair) in agents.iter().zip(&pairs) {
        assert!(
            stage.position(agent).distance(pair[1]) < 1.0,
            "{:?} for {}",
            stage.state(agent),
            pair[1]
        );
    }
}

#[test]
fn crowds_cross_the_real_levels() {
    let Some(data) = reference::require("real levels") else { return };
    for (level, pairs) in reference::LEVELS.iter().filter_map(|level| Some((level, level.pairs?))) {
        let Level::Meshes(meshes) = Level::read(&data.join(level.file)).unwrap() else {
            panic!("not meshes")
        };
        let source = solid(&wayfold_levels::flatten(&meshes, level.scale));
        let pairs = read_pairs(data.join(pairs)).unwrap();
        // The pairs are random: as they come, bodies start inside each other and goals are
        // overfull. Only where there is room for all must they also keep apart.
        let mut spaced: Vec<[Vec3; 2]> = Vec::new();
        for pair in &pairs {
            if spaced.iter().all(|other| (0..2).all(|end| other[end].distance(pair[end]) > 1.5)) {
                spaced.push(*pair);
            }
        }
        for (pairs, keep_apart) in
            [(&pairs[..200], false), (&spaced[..spaced.len().min(300)], true)]
        {
            let mut stage = Stage::new(vec![source.clone()]);
            let agents = send_all(&mut stage, pairs);
            march(&mut stage, &agents, 240, keep_apart);
        }
    }
}

#[test]
fn everyone_in_the_town_gets_to_a_goal_of_their_own_and_stays_by_it() {
    let (town, pairs) = wayfold_levels::demo::town();
    // Goals drawn together leave no gaps, so late comers must ask their way through.
    for closeness in [0.0, 0.2, 0.35] {
        let mut stage = Stage::new(vec![solid(&town)]);
        let near = |goal: Vec3| {
            pairs.iter().map(|pair| pair[1]).filter(move |other| other.distance(goal) < 4.1)
        };
        let on_mesh =
            |goal| stage.world.nearest_point(goal, &QueryOptions::default()).unwrap().unwrap().0;
        let drawn_in =
            |goal: Vec3| goal.lerp(near(goal).sum::<Vec3>() / near(goal).count() as f32, closeness);
        let pairs: Vec<[Vec3; 2]> =
            pairs.iter().map(|&[start, goal]| [start, on_mesh(drawn_in(goal))]).collect();
        let agents = send_all(&mut stage, &pairs);
        march(&mut stage, &agents, 120, true);
        stage.run(15.0);
        let misses = agents
            .iter()
            .zip(&pairs)
            .map(|(&agent, pair)| (stage.position(agent) - pair[1]).with_y(0.0).length());
        let worst = misses.fold(0.0, f32::max);
        assert!(worst < 2.2, "{closeness}: {worst}");
    }
}

#[test]
fn a_steady_step_allocates_nothing_and_an_agent_takes_under_two_kilobytes() {
    let Some((mut stage, pairs)) = battleground(WorldSettings::default()) else { return };
    let held = HEAP.get().1;
    send_all(&mut stage, &pairs[..2000]);
    (0..150).for_each(|_| stage.world.step(1.0 / 30.0).unwrap());
    let mut steady = 0;
    for _ in 0..600 {
        let calls = HEAP.get().0;
        stage.world.step(1.0 / 30.0).unwrap();
        // A search may find a longer path than the agent has room for.
        if stage.world.statistics().searches == 0 {
            assert_eq!(HEAP.get().0, calls);
            steady += 1;
        }
    }
    assert!(steady > 500);
    assert!((HEAP.get().1 - held) / 2000 < 2048, "{} bytes", (HEAP.get().1 - held) / 2000);
}
