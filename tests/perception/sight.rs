//! Who is seen, and why not.

use wayfold::debug::{Drawing, Topic};
use wayfold::perception::{Appearance, Observer, Occluders, Target, Verdict};
use wayfold::world::SenseEventKind::{Lost, Seen};
use wayfold::world::SensorSettings;
use wayfold::{Random, Vec2, Vec3};

use crate::support::*;

#[test]
fn a_target_out_of_range_outside_the_cone_or_behind_a_wall_is_not_seen_and_the_reason_can_be_read()
{
    for (position, verdict) in [
        (bearing(40.0, 19.5), Verdict::Seen),
        (bearing(40.0, 20.5), Verdict::OutOfRange),
        (bearing(-54.0, 10.0), Verdict::Seen),
        (bearing(-56.0, 10.0), Verdict::OutsideHorizontalView),
        (bearing(180.0, 1.0), Verdict::OutsideHorizontalView),
        (Vec3::new(0.0, 5.0, 3.0), Verdict::OutsideVerticalView),
        (Vec3::new(0.0, -5.0, 3.0), Verdict::OutsideVerticalView),
        (at(0.0, 10.0), Verdict::Occluded),
    ] {
        let mut watch = Watch::of(position);
        let wall = watch.add_wall(5.0, 3.0);
        let is_seen = verdict == Verdict::Seen;
        assert_eq!(watch.verdict(), if is_seen { Verdict::NotNoticedYet } else { verdict });
        assert_eq!(watch.run(2.0), [Seen][..usize::from(is_seen)], "at {position}");
        assert_eq!((watch.verdict(), watch.memory().is_some()), (verdict, is_seen));
        let found = watch.world.explain_sight(watch.guard, watch.thief).unwrap().obstruction;
        assert_eq!(
            found.map(|found| found.occluder),
            (verdict == Verdict::Occluded).then_some(wall)
        );
        found.inspect(|found| assert_near(found.position.z, 4.9, 1e-4));
    }
}

#[test]
fn masks_and_ownership_hide_a_target_in_plain_view() {
    type Change = fn(&mut SensorSettings, &mut Appearance);
    let cases: [(Change, Verdict); 6] = [
        (|guard, thief| (guard.sight.teams, thief.team) = (1 << 31, 31), Verdict::Seen),
        (|guard, thief| (guard.sight.teams, thief.team) = (!(1 << 5), 5), Verdict::TeamIgnored),
        (|guard, _| guard.sight.target_layers = 0b110, Verdict::LayerIgnored),
        (|_, thief| thief.visibility = 0.0, Verdict::Invisible),
        (|guard, _| guard.sight.range = 0.0, Verdict::OutOfRange),
        (|_, _| {}, Verdict::Itself),
    ];
    for (change, verdict) in cases {
        let mut watch = Watch::of(at(0.0, 5.0));
        let (mut settings, mut appearance) = Default::default();
        change(&mut settings, &mut appearance);
        settings.own_target = (verdict == Verdict::Itself).then_some(watch.thief);
        watch.world.set_sensor_settings(watch.guard, settings).unwrap();
        watch.world.set_appearance(watch.thief, appearance).unwrap();
        assert_eq!(
            (watch.run(1.0).len(), watch.verdict()),
            (usize::from(verdict == Verdict::Seen), verdict)
        );
    }
}

#[test]
fn a_target_that_wobbles_on_the_edge_of_the_range_or_the_cone_is_seen_once() {
    let edges: [fn(f32) -> Vec3; 3] = [
        |swing| bearing(10.0, 20.0 + swing),
        |swing| bearing(55.0 + 4.0 * swing, 10.0),
        |swing| Vec3::new(0.0, 6.2 + 0.4 * swing, 5.0),
    ];
    for (edge, place) in edges.into_iter().enumerate() {
        // The slowest stays outside for far longer than awareness takes to fade.
        for period in [0.07, 0.5, 3.0, 12.0] {
            for rise_time in [0.0, 0.25] {
                let settings = with(|own: &mut SensorSettings| own.attention.rise_time = rise_time);
                let (mut watch, mut events) = (Watch::new(settings, place(1.0)), Vec::new());
                for step in 0..1800 {
                    watch.put(place(bearing(360.0 * step as f32 * STEP / period, 1.0).z));
                    events.extend(watch.run(STEP));
                }
                assert_eq!(events, [Seen], "edge {edge}, period {period}, rise {rise_time}");
                watch.put(place(3.0));
                assert_eq!(watch.run(2.0), [Lost]);
                watch.put(place(0.5));
                assert_eq!(watch.run(2.0), [], "once lost, it must come right into view again");
            }
        }
    }
}

#[test]
fn a_target_that_passes_behind_railings_is_seen_once() {
    let mut watch = Watch::of(at(-8.0, 10.0));
    for x in -4..=4 {
        let place = wayfold::Affine3A::from_translation(at(x as f32, 5.0));
        watch
            .world
            .add_occluder(None, &cuboid(Vec3::new(0.2, 3.0, 0.05)), place, Default::default())
            .unwrap();
    }
    let (mut events, mut hidden) = (Vec::new(), 0);
    for step in 0..480 {
        watch.put(at(2.0 * step as f32 * STEP - 8.0, 10.0));
        events.extend(watch.run(STEP));
        hidden += u32::from(watch.memory().is_some_and(|memory| !memory.is_visible));
    }
    assert_eq!((events, hidden > 120), (vec![Seen], true));
}

#[test]
fn low_cover_hides_a_crouching_target_and_part_of_a_standing_one() {
    let mut watch = Watch::of(at(0.0, 6.0));
    watch.add_wall(5.0, 1.3);
    assert_eq!(watch.run(2.0), [Seen]);
    assert_eq!(watch.memory().unwrap().exposure, 1.0 / 3.0);
    let mut crouched = with(|own: &mut Appearance| own.samples[0].y = 1.0);
    watch.world.set_appearance(watch.thief, crouched).unwrap();
    assert_eq!(watch.run(2.0), [Lost]);

    // A shoulder shows round the end of the wall.
    watch.put(at(2.3, 6.0));
    assert_eq!(watch.run(2.0), []);
    (crouched.samples[1], crouched.samples[2]) = (Vec2::new(0.3, 0.8), Vec2::new(-0.3, 0.8));
    watch.world.set_appearance(watch.thief, crouched).unwrap();
    assert_eq!(watch.run(2.0), [Seen]);
}

#[test]
fn the_field_of_view_has_the_angles_that_it_is_given() {
    let (mut random, mut seen) = (Random::new(1), 0);
    for round in 0..20_000 {
        let (yaw, pitch) = (random.spread(180.0), random.spread(85.0));
        let turn = wayfold::Quat::from_euler(
            glam::EulerRot::YXZ,
            yaw.to_radians(),
            pitch.to_radians(),
            0.0,
        );
        let mut observer = Observer::new(random.point(50.0), turn * Vec3::Z * 7.0);
        let (wide, tall) = (180.0 + random.spread(180.0), 90.0 + random.spread(90.0));
        let (wide, tall) = if round % 10 == 0 { (360.0, 180.0) } else { (wide, tall) };
        (observer.sight.horizontal_view, observer.sight.vertical_view) = (wide, tall);
        let (aside, above) = (random.spread(180.0), random.spread(89.0));
        let rise = bearing(above, 10.0);
        let mut target =
            Target::new(observer.position + turn * bearing(aside, rise.z).with_y(rise.x));
        target.appearance.sample_count = 1;
        let margins = [wide / 2.0 - aside.abs(), tall / 2.0 - above.abs()];
        if margins.iter().all(|margin| margin.abs() > 0.1) {
            let verdict = observer.explain(&target, &Occluders::default()).unwrap().verdict;
            assert_eq!(
                verdict == Verdict::Seen,
                margins.iter().all(|&margin| margin > 0.0),
                "{observer:?}"
            );
            seen += u32::from(verdict == Verdict::Seen);
        }
    }
    assert!((4000..16_000).contains(&seen), "{seen}");
}

#[test]
fn a_camera_may_look_straight_down_and_a_guard_may_feel_what_is_close_behind() {
    let verdict = |observer: &Observer, position| {
        observer.explain(&Target::new(position), &Occluders::default()).unwrap().verdict
    };
    let camera = Observer::new(8.0 * Vec3::Y, Vec3::NEG_Y);
    assert_eq!([1.0, 17.0].map(|x| verdict(&camera, at(x, 0.0)) == Verdict::Seen), [true, false]);
    let mut watch =
        Watch::new(with(|own: &mut SensorSettings| own.sight.close_range = 3.0), at(0.0, -3.5));
    assert_eq!(watch.run(1.0), []);
    watch.put(at(0.0, -2.5));
    assert_eq!(watch.run(1.0), [Seen]);
}

#[test]
fn the_drawing_shows_the_cone_the_ranges_the_sight_line_and_then_the_remembered_place() {
    let mut watch = Watch::of(at(6.0, 8.0));
    watch.add_wall(5.0, 3.0);
    watch.run(1.0);
    let ends = |watch: &Watch, topic: Topic| {
        let mut drawing = Drawing::new(topic.bit());
        watch.world.draw(&mut drawing, 0);
        drawing.lines().iter().flat_map(|line| line.corners).collect::<Vec<_>>()
    };
    let eye = 1.6 * Vec3::Y;
    assert_eq!(ends(&watch, Topic::SightLines), [eye, at(6.0, 8.0)]);
    assert_eq!(
        (ends(&watch, Topic::Occluders).len(), ends(&watch, Topic::Memories).len()),
        (24, 0)
    );
    let rim = ends(&watch, Topic::Cones).into_iter().filter(|&end| end != eye);
    assert_near(
        rim.map(|end| (end - eye).angle_between(Vec3::Z).to_degrees()).fold(0.0, f32::max),
        55.0,
        0.01,
    );
    let mut radii: Vec<_> =
        ends(&watch, Topic::Ranges).iter().map(|end| end.distance(eye).round()).collect();
    radii.dedup();
    assert_eq!(radii, [20.0, 50.0]);

    watch.put(at(0.0, 8.0));
    watch.run(1.0);
    let mark = ends(&watch, Topic::Memories);
    assert!(!mark.is_empty() && mark.iter().all(|end| end.distance(at(6.0, 8.0)) < 0.6));
    assert_eq!(ends(&watch, Topic::SightLines), []);
}
