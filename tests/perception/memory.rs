//! Awareness, last known positions and forgetting.

use wayfold::Vec3;
use wayfold::perception::{Appearance, Noise, Verdict};
use wayfold::world::SenseEventKind::{Forgotten, Heard, Lost, Seen};
use wayfold::world::{Sense, SensorSettings, TargetHandle};

use crate::support::*;

#[test]
fn a_target_that_hides_is_remembered_where_it_was_last_seen_and_forgotten_after_the_timeout() {
    for (speed, forget_time) in [(1.0, 10.0), (3.0, 4.0), (5.0, 30.0)] {
        let settings = with(|own: &mut SensorSettings| own.attention.forget_time = forget_time);
        let mut watch = Watch::new(settings, at(10.0, 10.0));
        watch.add_wall(5.0, 3.0);
        let (mut log, mut last) = (Vec::new(), None);
        for step in 1..3000 {
            let time = step as f32 * STEP;
            watch.put(at((10.0 - speed * time).max(0.0), 10.0));
            log.extend(run(&mut watch.world, STEP).into_iter().map(|event| (event, time)));
            if let Some(memory) = watch.memory().filter(|memory| !memory.is_visible) {
                let first = *last.get_or_insert(memory);
                assert_eq!(
                    (memory.position, memory.velocity, memory.time),
                    (first.position, first.velocity, first.time)
                );
                assert_near(memory.age, time - memory.time as f32, 1e-3);
            }
        }
        // The wall's shadow begins at x = 4.08, and looks are a tenth of a second apart.
        let last = last.unwrap();
        assert!((4.08..4.09 + 0.1 * speed).contains(&last.position.x), "{last:?}");
        assert_near(last.velocity.x, -speed, 1e-2);
        assert_eq!(
            log.iter().map(|(event, _)| event.kind).collect::<Vec<_>>(),
            [Seen, Lost, Forgotten]
        );
        assert_eq!([log[1].0.position, log[2].0.position], [last.position; 2]);
        assert_near(log[2].1 - last.time as f32, forget_time, 1.5 * STEP);
        assert_eq!(watch.memory(), None);
    }
}

#[test]
fn awareness_builds_and_fades_at_the_stated_rates() {
    for (distance, visibility, cover, seconds) in [
        (2.0, 1.0, false, 1.5 / 0.95),
        (19.9, 1.0, false, 1.5 / 0.5025),
        (10.0, 0.5, false, 1.5 / 0.75 / 0.5),
        (6.0, 1.0, true, 1.5 / 0.85 * 3.0),
    ] {
        let settings = with(|own: &mut SensorSettings| {
            (own.attention.rise_time, own.attention.fade_time) = (2.0, 4.0)
        });
        let mut watch = Watch::new(settings, at(0.0, distance));
        watch
            .world
            .set_appearance(watch.thief, with(|own: &mut Appearance| own.visibility = visibility))
            .unwrap();
        cover.then(|| watch.add_wall(5.0, 1.3));
        assert_near(watch.time_to(Seen), seconds, 2.0 * STEP);
        watch.run(5.0);
        watch.put(at(0.0, -5.0));
        assert_near(watch.time_to(Lost), 3.05, 0.07);
    }
}

#[test]
fn a_glimpse_raises_awareness_and_then_vanishes_with_no_event() {
    let mut watch =
        Watch::new(with(|own: &mut SensorSettings| own.attention.rise_time = 2.0), at(0.0, 10.0));
    assert_eq!(watch.run(0.5), []);
    let glimpse = watch.memory().unwrap();
    assert!(glimpse.is_visible && !glimpse.is_detected && glimpse.awareness > 0.1);
    assert_eq!(watch.world.focus(watch.guard), Ok(None));
    watch.put(at(0.0, -10.0));
    assert_eq!((watch.run(1.0), watch.memory()), (vec![], None));
}

#[test]
fn a_removed_target_is_lost_at_once_and_one_in_its_slot_is_a_stranger() {
    let mut watch = Watch::of(at(0.0, 10.0));
    watch.run(1.0);
    watch.world.remove_target(watch.thief).unwrap();
    let other = watch.world.add_target(at(0.0, -10.0), Appearance::default()).unwrap();
    assert_eq!(watch.world.memories(watch.guard).unwrap().count(), 0);
    assert_eq!((watch.memory(), watch.world.focus(watch.guard)), (None, Ok(None)));
    let events = run(&mut watch.world, STEP);
    assert_eq!(kinds(&events), [Lost, Forgotten]);
    assert!(events.iter().all(|event| event.target == Some(watch.thief)));
    assert_eq!((watch.run(1.0), watch.world.memory(watch.guard, other)), (vec![], Ok(None)));
}

fn remembered(watch: &Watch) -> Vec<TargetHandle> {
    watch.world.memories(watch.guard).unwrap().filter_map(|memory| memory.target).collect()
}

#[test]
fn a_full_memory_keeps_the_nearest_without_churn_and_yields_to_one_much_nearer() {
    let eight = with(|own: &mut SensorSettings| own.attention.capacity = 8);
    let mut watch = Watch::new(eight, at(0.0, -5.0));
    let row = |shift: usize| {
        (0..30).map(move |index| at(0.0, 10.0 + ((index + shift) % 30) as f32 * 0.2))
    };
    let throng: Vec<_> =
        row(0).map(|place| watch.world.add_target(place, Appearance::default()).unwrap()).collect();
    assert_eq!(watch.run(1.0), [Seen; 8]);
    assert_eq!(remembered(&watch), throng[..8]);
    for shift in 1..=30 {
        watch.world.place_targets(&throng, &row(shift).collect::<Vec<_>>(), None).unwrap();
        watch.world.make_noise(Noise::new(at(0.0, -5.0)), Some(watch.thief)).unwrap();
        assert_eq!(watch.run(0.2), [Heard]);
        assert_eq!(watch.world.focus(watch.guard).unwrap().unwrap().target, Some(throng[0]));
    }
    watch.put(at(0.0, 9.0));
    assert_eq!((watch.run(1.0), watch.verdict()), (vec![], Verdict::NotNoticedYet));
    watch.put(at(0.0, 3.0));
    assert_eq!(watch.run(1.0), [Lost, Forgotten, Seen]);

    let small = with(|own: &mut SensorSettings| own.attention.capacity = 1);
    watch.world.set_sensor_settings(watch.guard, small).unwrap();
    assert_eq!(watch.run(1.0), [Lost, Forgotten].repeat(7));
    assert_eq!(remembered(&watch), [watch.thief]);
}

#[test]
fn a_throng_behind_a_wall_does_not_hide_one_further_off_in_the_open() {
    let mut watch = Watch::of(bearing(40.0, 19.0));
    watch.add_wall(3.0, 3.0);
    for _ in 0..500 {
        watch.world.add_target(at(0.0, 4.0), Appearance::default()).unwrap();
    }
    assert_eq!((watch.run(1.0), remembered(&watch)), (vec![Seen], vec![watch.thief]));
}

#[test]
fn the_game_can_inform_a_sensor_and_make_it_forget() {
    let mut watch =
        Watch::new(with(|own: &mut SensorSettings| own.attention.rise_time = 100.0), at(0.0, -5.0));
    watch.world.inform(watch.guard, watch.thief, at(1.0, -4.0)).unwrap();
    let told = watch.world.focus(watch.guard).unwrap().unwrap();
    assert_eq!(
        (told.position, told.sense, told.is_detected),
        (at(1.0, -4.0), Sense::Report, false)
    );
    watch.world.aim_sensor(watch.guard, Some(Vec3::NEG_Z)).unwrap();
    assert_eq!(watch.run(STEP), [Seen]);
    watch.world.forget(watch.guard, Some(watch.thief)).unwrap();
    assert_eq!((watch.memory(), watch.run(STEP)), (None, vec![Lost, Forgotten]));
}

#[test]
fn a_step_of_no_time_or_of_an_hour_keeps_the_events_in_order() {
    let mut watch = Watch::of(at(0.0, 10.0));
    let step = |watch: &mut Watch, seconds| {
        watch.world.step(seconds).unwrap();
        kinds(watch.world.sense_events())
    };
    assert_eq!(
        [0.0, 3600.0, 3600.0].map(|seconds| step(&mut watch, seconds)),
        [vec![], vec![Seen], vec![]]
    );
    watch.put(at(0.0, -10.0));
    assert_eq!(step(&mut watch, 3600.0), [Lost, Forgotten]);
}

#[test]
fn a_velocity_is_worked_out_at_any_frame_rate_and_ends_when_the_target_is_placed_no_more() {
    // Frames are thirds of a step, and the thief is placed in every so many.
    for frames_apart in [1, 3, 18] {
        let mut watch = Watch::of(at(0.0, 5.0));
        for frame in 1..=180 {
            if frame % frames_apart == 0 {
                watch.put(at(0.0, 5.0 + 3.0 * frame as f32 * STEP / 3.0));
            }
            if frame % 3 == 0 {
                watch.run(STEP);
            }
        }
        assert_near(watch.memory().unwrap().velocity.z, 3.0, 0.01);
        watch.run(0.5);
        assert_eq!(watch.memory().unwrap().velocity, Vec3::ZERO);

        watch.world.place_targets(&[watch.thief], &[at(0.0, 8.0)], Some(&[Vec3::X])).unwrap();
        watch.run(1.0);
        assert_eq!(watch.memory().unwrap().velocity, Vec3::X);
    }
}

#[test]
fn no_crowd_of_friends_hides_an_enemy_beyond_them() {
    let crowds = [8, 31, 32, 200].into_iter().flat_map(|count| [(count, 1), (count.min(31), 0)]);
    for (count, team) in crowds {
        for comes_first in [false, true] {
            let mut watch = Watch::of(at(0.0, if comes_first { 18.0 } else { -18.0 }));
            watch.run(1.0);
            for index in 0..count {
                let place = bearing(index as f32 % 80.0 - 40.0, 2.0 + 0.02 * index as f32);
                watch
                    .world
                    .add_target(place, with(|own: &mut Appearance| own.team = team))
                    .unwrap();
            }
            assert!(watch.run(1.0).iter().all(|&kind| kind == Seen));
            watch.put(at(0.0, 18.0));
            watch.run(1.0);
            assert_eq!(watch.verdict(), Verdict::Seen, "behind {count} of team {team}");
            assert_eq!(watch.run(2.0), []);
            // Nor do they push it out of mind while it hides.
            watch.put(at(0.0, -18.0));
            assert_eq!(watch.run(3.0), [Lost]);
        }
    }
}

#[test]
fn a_teleported_target_is_never_remembered_in_flight() {
    let settings = with(|own: &mut SensorSettings| (own.interval, own.sight.range) = (0.0, 1e5));
    // In metres and in pixels; from rest and on the run; placed in every step, or only for this.
    for scale in [1.0, 64.0] {
        for (speed, is_placed) in [(0.0, false), (0.0, true), (1.5, true), (9.0, true)] {
            let place = |step: u32| {
                scale * at(0.0, 5.0 + speed * step as f32 * STEP + 3.0 * (step / 30) as f32)
            };
            let mut watch = Watch::new(settings, place(0));
            for step in 1..60 {
                if is_placed || step == 30 {
                    watch.put(place(step));
                }
                watch.run(STEP);
                let expected = if [1, 2, 30].contains(&step) { 0.0 } else { speed };
                assert_near(watch.memory().unwrap().velocity.z / scale, expected, 0.01);
            }
        }
    }
}
