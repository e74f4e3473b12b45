//! Uses a world of which nothing is known, as one that was read from forged bytes.

use wayfold::Vec3;
use wayfold::debug::Drawing;
use wayfold::world::{Snapshot, World, WorldSettings};

/// Any call may be refused, but none may panic or hang.
pub fn exercise(snapshot: &Snapshot) {
    let mut world = World::new(WorldSettings::default()).unwrap();
    world.restore(snapshot);
    for step in 0..5 {
        let agents: Vec<_> = world.agents().collect();
        for &agent in &agents {
            let _ = (world.agent_path(agent), world.agent_plan(agent), world.link_progress(agent));
            let _ = world.remaining_distance(agent);
        }
        let actions: Vec<_> = world.action_events().map(|event| event.handle).collect();
        actions.into_iter().for_each(|action| drop(world.finish_action(action, true)));
        let blocked: Vec<bool> = world.sight_rays().map(|ray| ray.to.x > 26.0).collect();
        let _ = world.answer_sight_rays(&blocked);
        if step == 3 {
            for agent in agents.into_iter().step_by(3) {
                let _ = world.go_to(agent, Vec3::new(20.0, 0.0, 20.0));
            }
        }
        let _ = world.step(0.05);
    }
    std::hint::black_box(world.state_hash());
    world.draw(&mut Drawing::new(u32::MAX), 0);
    for brain in world.brains().collect::<Vec<_>>() {
        let _ = (world.save_brain(brain), world.remove_brain(brain));
    }
}
