use wayfold::Random;
use wayfold::chance::{Picker, ThinkTime, choose_reactor, reaction_rate};

use crate::support::{assert_near, assert_refused};

const DRAWS: u32 = 300_000;

fn mean_of(think: &ThinkTime, pool: &[u32]) -> f32 {
    let mut random = Random::new(5);
    let actors = pool.iter().cycle().take(DRAWS as usize);
    let draws = actors.map(|&archetype| think.draw(archetype, None, &mut random).unwrap());
    (draws.map(f64::from).sum::<f64>() / f64::from(DRAWS)) as f32
}

fn authored() -> ThinkTime {
    let mut think = ThinkTime::new(2.0);
    think.jitter = 0.25;
    think
}

/// Each member's share of wins, summed over every set of members that can say yes.
fn fair_shares(chances: &[f32]) -> Vec<f32> {
    let mut shares = vec![0.0; chances.len()];
    for set in 1_u32..1 << chances.len() {
        let has = |member: usize| set >> member & 1 != 0;
        let rolls = chances.iter().enumerate();
        let chance: f32 =
            rolls.map(|(member, &yes)| if has(member) { yes } else { 1.0 - yes }).product();
        for member in (0..chances.len()).filter(|&member| has(member)) {
            shares[member] += chance / set.count_ones() as f32;
        }
    }
    shares
}

#[test]
fn all_roll_and_one_winner_is_drawn_fairly_from_those_who_said_yes() {
    assert_near(reaction_rate(&[0.75, 0.0, 0.4]).unwrap(), 0.85, 1e-6);
    let groups: [&[f32]; 6] =
        [&[0.75, 0.0, 0.4], &[0.4, 0.0, 0.75], &[1.0; 5], &[0.1, 0.9, 0.5, 1.0], &[0.0; 3], &[]];
    for (seed, chances) in (0..).zip(groups) {
        let (mut random, mut wins) = (Random::new(seed), vec![0_u32; chances.len()]);
        for _ in 0..DRAWS {
            choose_reactor(chances, &mut random).unwrap().inspect(|&member| wins[member] += 1);
        }
        let share = |count: u32| count as f32 / DRAWS as f32;
        assert_near(share(wins.iter().sum()), reaction_rate(chances).unwrap(), 0.003);
        for (&count, fair) in wins.iter().zip(fair_shares(chances)) {
            assert_near(share(count), fair, if fair == 0.0 { 0.0 } else { 0.003 });
        }
    }
}

#[test]
fn multipliers_centre_on_one_so_the_mean_is_the_authored_time() {
    let (mut listed, mut spread) = (authored(), authored());
    listed.tempos = vec![0.7, 1.0, 1.3];
    spread.tempo_spread = 0.3;
    let many: Vec<u32> = (0..50).collect();
    for (think, pool) in [(&authored(), &[0][..]), (&listed, &[0, 1, 2]), (&spread, &many)] {
        assert_near(mean_of(think, pool), 2.0, 0.02);
        assert!(think.report(pool).unwrap().centred);
    }
    let mut random = Random::new(1);
    let draws: Vec<f32> = (0..9999).map(|_| listed.draw(2, None, &mut random).unwrap()).collect();
    assert_near(draws.iter().copied().fold(f32::MAX, f32::min), 2.6 * 0.75, 0.002);
    assert_near(draws.iter().copied().fold(0.0, f32::max), 2.6 * 1.25, 0.002);
}

#[test]
fn tempo_comes_from_the_archetype_alone_and_follows_a_change_of_tuning() {
    let mut think = ThinkTime::new(2.0);
    think.tempo_spread = 0.5;
    for archetype in [0, 1, 2, 77, u32::MAX] {
        let tempo = think.tempo(archetype).unwrap();
        assert!((0.5..=1.5).contains(&tempo) && (tempo == 1.0) == (archetype == 0));
        for seed in 0..5 {
            assert_eq!(think.draw(archetype, None, &mut Random::new(seed)), Ok(2.0 * tempo));
        }
    }
    think.tempos = vec![1.0, 0.25];
    assert_eq!(think.draw(1, None, &mut Random::new(0)), Ok(0.5));
}

#[test]
fn the_report_finds_a_pool_whose_tempos_do_not_average_one() {
    let mut think = authored();
    think.tempos = vec![0.7, 1.0, 1.3];
    // The table is centred, but this pool is mostly slow.
    let pool = [2, 2, 2, 0];
    let report = think.report(&pool).unwrap();
    assert!(!report.centred);
    assert_near(report.mean_tempo, 1.15, 1e-6);
    assert_near(report.mean_seconds, mean_of(&think, &pool), 0.003);
}

#[test]
fn the_report_says_how_far_a_floor_and_a_ceiling_move_the_mean() {
    let (mut think, pool) = (authored(), [0, 1, 2]);
    think.tempos = vec![0.7, 1.0, 1.3];
    let free = mean_of(&think, &pool);
    for floor in [0.0, 1.2, 1.8, 2.0, 2.7, 5.0] {
        (think.floor, think.ceiling) = (floor, f32::INFINITY);
        let floored = mean_of(&think, &pool);
        think.ceiling = floor.max(2.4);
        let (report, held) = (think.report(&pool).unwrap(), mean_of(&think, &pool));
        assert_near(report.floor_shift, floored - free, 0.002);
        assert_near(report.ceiling_shift, held - floored, 0.002);
        assert_near(report.mean_seconds, held, 0.002);
    }
}

#[test]
fn the_clamp_to_the_live_remainder_comes_last_and_beats_the_floor() {
    let (mut think, mut random) = (authored(), Random::new(3));
    think.floor = 5.0;
    let cases = [(3.0, 2.4), (1.0, 0.8), (0.0, 0.0), (-1.0, 0.0), (7.0, 5.0), (f32::INFINITY, 5.0)];
    for (remaining, expected) in cases {
        assert_eq!(think.draw(0, Some(remaining), &mut random), Ok(expected));
    }
    think.rail = 0.0;
    assert_eq!(think.draw(0, None, &mut random), Ok(5.0));
}

#[test]
fn a_picker_never_repeats_its_last_picks_and_reaches_every_item() {
    for (count, avoid) in (1..12).flat_map(|count| (0..count).map(move |avoid| (count, avoid))) {
        let (mut picker, mut random) = (Picker::new(count, avoid).unwrap(), Random::new(9));
        let picks: Vec<u32> = (0..400).map(|_| picker.pick(&mut random)).collect();
        for (turn, pick) in picks.iter().enumerate() {
            assert!(!picks[turn.saturating_sub(avoid as usize)..turn].contains(pick));
        }
        assert!((0..count).all(|item| picks.contains(&item)) && picks.iter().all(|&at| at < count));
    }
}

#[test]
fn every_allowed_run_of_picks_is_equally_likely_from_the_very_first() {
    let mut runs = std::collections::BTreeMap::new();
    for seed in 0..DRAWS {
        let (mut picker, mut random) = (Picker::new(5, 2).unwrap(), Random::new(seed.into()));
        *runs.entry([(); 5].map(|()| picker.pick(&mut random))).or_insert(0.0) += 1.0;
    }
    assert_eq!(runs.len(), 5 * 4 * 3 * 3 * 3);
    let expected = DRAWS as f32 / runs.len() as f32;
    let chi_squared: f32 = runs.values().map(|n| (n - expected) * (n - expected) / expected).sum();
    // Four standard deviations of 539 degrees of freedom.
    assert_near(chi_squared, 539.0, 131.0);
}

#[test]
fn a_restored_picker_goes_on_as_the_saved_one_does() {
    let (mut picker, mut random) = (Picker::new(7, 3).unwrap(), Random::new(4));
    for _ in 0..20 {
        let mut restored = Picker::restore(picker.state(), 3).unwrap();
        assert_eq!(restored.pick(&mut random.clone()), picker.pick(&mut random));
        assert_eq!(restored, picker);
    }
    // The form of the state is in saved games.
    let mut stored = Picker::restore(&[2, 2, 0, 2], 2).unwrap();
    assert_eq!([(); 4].map(|()| stored.pick(&mut random)), [0, 2, 1, 0]);
}

#[test]
fn bad_chances_times_and_pickers_are_refused_by_name() {
    let mut random = Random::new(0);
    assert_refused(choose_reactor(&[0.5, 1.5], &mut random), "chances[1] is 1.5");
    assert_refused(reaction_rate(&[f32::NAN]), "chances[0] is NaN");
    for (count, avoid) in [(3, 3), (3, 9), (0, 0)] {
        assert_refused(Picker::new(count, avoid), "avoid_last");
    }
    assert_refused(Picker::new(u32::MAX, 0), "limit");
    for state in [[4, 0, 0, 0], [0, 1, 0, 0], [0, 0, 0, 8]] {
        assert_refused(Picker::restore(&state, 2), "not that of a picker");
    }
    assert_refused(Picker::restore(&[], 0), "0 items");
    let mut changed = |change: fn(&mut ThinkTime), words| {
        let mut think = authored();
        change(&mut think);
        assert_refused(think.draw(1, None, &mut random), words);
        assert_refused(think.report(&[1]), words);
    };
    changed(|think| think.seconds = -1.0, "seconds is -1");
    changed(|think| think.jitter = 1.5, "jitter is 1.5");
    changed(|think| (think.floor, think.ceiling) = (3.0, 2.0), "ceiling is 2");
    changed(|think| think.tempos = vec![1.0], "archetype is 1");
    changed(|think| think.tempos = vec![1.0, f32::NAN], "tempos[1] is NaN");
    assert_refused(authored().draw(0, Some(f32::NAN), &mut random), "remaining is NaN");
    assert_refused(authored().report(&[]), "empty");
    assert_eq!(random, Random::new(0));
}
