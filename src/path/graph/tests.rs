use std::sync::Arc;

use super::*;
use crate::Random;
use crate::navmesh::connectivity::tests::Maze;
use crate::path::Pathfinder;

#[test]
fn work_on_some_corners_leaves_the_graph_as_work_on_all_would() {
    let (random, scratch) = (&mut Random::new(1), &mut Scratch::default());
    let mut maze = Maze::new(0.12, 1, random);
    let (mut pathfinder, mut dead) = (Pathfinder::new(maze.mesh.clone(), &Workers::none()), 0);
    for round in 0..60 {
        maze.edit(random);
        let mesh: &Arc<NavMesh> = &maze.mesh;
        pathfinder = pathfinder.edited(mesh.clone(), mesh.clone(), &[]);
        // Most edits come before the work of the last is done.
        if round % 3 > 0 {
            pathfinder.refill((random.next_fraction() * 20_000.0) as u32);
            continue;
        }
        pathfinder.refill(u32::MAX);
        let graph = &pathfinder.tables.graph;
        for Entry { lists, .. } in mesh.mesh_tiles().filter_map(|tile| graph.entry(tile)) {
            let widened = graph.adjust_gates(lists, VertexSet::MAX, true, &mut scratch.gates);
            graph.mark_dead_ends(lists, VertexSet::MAX, scratch);
            let live = scratch.tangents.iter().map(|tangent| tangent.to);
            assert_eq!(widened, 0, "round {round}");
            assert!(live.eq(lists.live.iter().map(|tangent| tangent.to)), "round {round}");
            assert!(scratch.ways == lists.ways, "round {round}");
            dead += lists.gates.iter().filter(|&&gate| gate != Gate::OPEN).count();
        }
    }
    assert!(dead > 1000, "{dead}");
}
