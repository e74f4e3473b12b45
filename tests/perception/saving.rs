//! Memories in a saved game.

use wayfold::decision::Definition;
use wayfold::perception::Noise;
use wayfold::world::SenseEventKind::{Forgotten, Lost, Seen};
use wayfold::world::{BrainSettings, Memory, TargetHandle};

use crate::support::*;

/// It has heard a noise, and the thief that it sees has just hidden.
fn watch_after_a_sighting() -> (Watch, Vec<u8>) {
    let mut watch = Watch::of(at(0.0, 5.0));
    watch.world.make_noise(Noise::new(at(1.0, -1.0)), None).unwrap();
    watch.run(2.0);
    watch.put(at(0.0, -9.0));
    watch.run(0.3);
    let bytes = watch.world.save_memories(watch.guard, &[TargetHandle::default(), watch.thief]);
    (watch, bytes.unwrap())
}

#[test]
fn a_new_world_goes_on_as_the_saved_one_does() {
    let ((mut old, bytes), mut new) = (watch_after_a_sighting(), Watch::of(at(0.0, -9.0)));
    new.world.restore_memories(new.guard, &bytes, &[TargetHandle::default(), new.thief]).unwrap();
    let known = |watch: &Watch| -> Vec<_> {
        let gist = |own: Memory| (own.position, own.age, own.awareness, own.sense, own.is_detected);
        watch.world.memories(watch.guard).unwrap().map(gist).collect()
    };
    assert_eq!((known(&new).len(), known(&new)), (2, known(&old)));
    assert_eq!((new.run(STEP), old.run(STEP)), (vec![Seen], vec![]));
    for kind in [Lost, Forgotten, Forgotten] {
        assert_near(new.time_to(kind), old.time_to(kind), 1.5 * STEP);
    }
}

#[test]
fn a_restored_noise_is_no_news_to_a_brain() {
    let (bytes, mut new) = (watch_after_a_sighting().1, Watch::of(at(0.0, -9.0)));
    let settings = with(|own: &mut BrainSettings| own.sensor = Some(new.guard));
    let idle = Definition::from_json(r#"{"root": {"wait": 1}}"#).unwrap();
    let brain = new.world.add_brain(&idle, settings).unwrap();
    new.run(5.0);
    new.world.restore_memories(new.guard, &bytes, &[TargetHandle::default(); 2]).unwrap();
    new.run(STEP);
    let keys = ["target.known", "noise.heard"].map(|key| new.world.brain(brain).unwrap().get(key));
    assert_eq!((keys, new.memory()), ([Ok(true.into()), Ok(false.into())], None));
}

#[test]
fn a_call_that_would_lose_a_memory_is_refused_and_changes_nothing() {
    let (mut watch, bytes) = watch_after_a_sighting();
    let (hash, guard, targets) = (watch.world.state_hash(), watch.guard, [watch.thief; 2]);
    for (result, words) in [
        (watch.world.save_memories(guard, &[]).map(drop), "not among the targets"),
        (watch.world.restore_memories(guard, &bytes, &targets[..1]), "targets[1]"),
        (watch.world.restore_memories(guard, &bytes[..40], &targets), "truncated"),
        (watch.world.restore_memories(guard, b"{}", &targets), "not a Wayfold saved memory"),
    ] {
        assert!(result.as_ref().unwrap_err().to_string().contains(words), "{result:?}");
    }
    assert_eq!(watch.world.state_hash(), hash);
}
