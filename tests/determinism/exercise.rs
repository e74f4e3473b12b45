//! Forges snapshots, and uses the worlds that come of them. The fuzzer does the same.

use wayfold::debug::Drawing;
use wayfold::world::{Snapshot, World, WorldSettings};
use wayfold::{Random, Vec3};

const NUMBERS: [f32; 12] =
    [0.0, -1.0, 1e-40, 1e-6, 0.5, 30.0, 1e4, 1e9, -1e9, 9e14, f32::MAX, f32::INFINITY];

/// Puts an awkward value into something that looks like a field, so that the rest can still be read.
pub fn forge(bytes: &mut [u8], random: &mut Random) {
    let mut below = |count: usize| random.next_bits() as usize % count.max(1);
    let field_at = |start: usize| {
        let &[number @ 1..64, length @ 1..128] = bytes.get(start..start + 2)? else { return None };
        let value = start + 2..start + 2 + usize::from(length);
        [0, number + 1].contains(bytes.get(value.end)?).then_some(value)
    };
    let Some(value) = (below(bytes.len())..bytes.len()).find_map(field_at) else { return };
    let (value, number) = (&mut bytes[value], NUMBERS[below(NUMBERS.len())]);
    // An option or a list leads with one byte, and then its words follow.
    let word = value.len() % 4 + 4 * below(value.len() / 4);
    match below(6) {
        0 if value.len() == 8 => value.copy_from_slice(&f64::from(number).to_le_bytes()),
        0..3 if value.len() >= 4 => value[word..word + 4].copy_from_slice(&number.to_le_bytes()),
        3 => value.fill([0, 0xff][below(2)]),
        4 => value[0] = below(8) as u8,
        _ => value[below(value.len())] ^= 1 << below(8),
    }
}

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
