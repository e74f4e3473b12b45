//! Brain files, each of which may be followed by a saved brain. What loads is run.
#![no_main]

use wayfold::Random;
use wayfold::decision::{Action, Brain, Definition, Host, Scratch, Status, Value, ValueType};
use wayfold_fuzz::{resealed, sow};

const SAVE_MAGIC: &[u8] = b"WFBRAIN\0";
const FILES: [&str; 4] = [
    include_str!("../../examples/brains/guard.json"),
    include_str!("../../examples/brains/intruder.json"),
    include_str!("../../examples/brains/soldier.json"),
    include_str!("../../examples/brains/villager.json"),
];

/// Ends actions at random, and counts those that have been started and not stopped.
struct Game(Random, u32);

impl Host for Game {
    fn start(&mut self, _: &Action) -> u64 {
        self.1 += 1;
        0
    }

    fn poll(&mut self, _: u64, _: &Action) -> Status {
        [Status::Success, Status::Failure, Status::Running][self.0.next_bits() as usize % 3]
    }

    fn stop(&mut self, _: u64, _: bool) {
        self.1 -= 1;
    }
}

/// Returns the brain as it was saved at the end.
fn run(mut brain: Brain) -> Vec<u8> {
    let (mut game, mut scratch) = (Game(Random::new(1), 0), Scratch::default());
    let definition = brain.definition().clone();
    for _ in 0..16 {
        brain.tick(0.4, &mut game, &mut scratch).unwrap();
        for key in definition.keys() {
            let bits = game.0.next_bits();
            let point = wayfold::Vec3::splat((bits % 100) as f32);
            // A route is refused if it is too short for a patrol of it.
            let _ = match key.value_type {
                _ if bits >> 62 != 0 => continue,
                ValueType::Bool => brain.set(key.key, bits & 1 == 0),
                ValueType::Number => brain.set(key.key, point.x),
                ValueType::Point => brain.set(key.key, point),
                ValueType::Id => brain.set(key.key, Value::Id(bits % 3)),
                _ => brain.set_route(key.key, &[point; 4][..bits as usize % 5]),
            };
        }
    }
    std::hint::black_box((brain.describe(), brain.state_hash()));
    let saved = brain.save();
    brain.interrupt(&mut game);
    assert_eq!(game.1, 0, "an action was never stopped");
    saved
}

fn seeds() -> Vec<Vec<u8>> {
    let with_save = |file: &str| {
        [file.as_bytes(), &run(Brain::new(&Definition::from_json(file).unwrap(), 1))].concat()
    };
    FILES.map(Vec::from).into_iter().chain(FILES.map(with_save)).collect()
}

libfuzzer_sys::fuzz_target!(init: sow(seeds), |bytes: &[u8]| {
    let split = bytes.windows(SAVE_MAGIC.len()).position(|window| window == SAVE_MAGIC);
    let (file, saved) = bytes.split_at(split.unwrap_or(bytes.len()));
    let Ok(definition) = Definition::from_json(file) else { return };
    let restored = Brain::restore(&definition, &resealed(saved));
    let saved = run(restored.unwrap_or_else(|_| Brain::new(&definition, 1)));
    Brain::restore(&definition, &saved).unwrap();
});
