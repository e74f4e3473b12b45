//! Levels of detail.

use wayfold::crowd::{AgentSettings, Detail};

use crate::stage::{Stage, at, settings};

#[test]
fn agents_at_reduced_detail_still_pass_each_other() {
    let mut stage = Stage::open();
    for (index, side) in (0..20_u8).flat_map(|index| [(index, 1.0), (index, -1.0)]) {
        let place = at(f32::from(index / 5), f32::from(index % 5)) * 2.0;
        let shift = at(side * 15.0, 0.0);
        stage.send_with(place - shift, place + shift, settings(|own| own.detail = Detail::Reduced));
    }
    stage.all_arrive_within(16.0);
    assert!(stage.closest_approach() > 0.8, "{}", stage.closest_approach());
}

#[test]
fn an_agent_at_minimal_detail_walks_straight_and_others_get_out_of_its_way() {
    let mut stage = Stage::open();
    let far = stage.send_with(
        at(-10.0, 0.0),
        at(10.0, 0.0),
        settings(|own| own.detail = Detail::Minimal),
    );
    stage.send(at(10.0, 0.1), at(-10.0, 0.0));
    stage.add(at(5.0, -0.1), AgentSettings::default());
    stage.all_arrive_within(8.0);
    assert!(stage.trail(far).iter().all(|state| state.position.z == 0.0));
    assert!(stage.closest_approach() > 0.8, "{}", stage.closest_approach());
}
