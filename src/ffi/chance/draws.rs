//! Chance and pacing
//!
//! These need no world and keep nothing. Each call that takes `random` advances it, unless the
//! call is refused.

use safer_ffi::derive_ReprC;

use crate::Random;
use crate::chance::{PacingReport, ThinkTime, choose_reactor, picker, reaction_rate};
use crate::error::reserve;
use crate::ffi::guard::{Outcome, fail, guard};
use crate::ffi::memory::{
    Out, SizedOut, array, definition, definition_type, growing_type, size_field, value,
    write_default,
};
use crate::ffi::navmeshes::WF_NONE;
use crate::ffi::queries::wf_random;
use crate::ffi::status::wf_status;

/// How long actors take to respond. A draw is `seconds` times the actor's tempo times jitter, held
/// between the floor and the ceiling, and last of all cut to `rail` times what is left of a running
/// timeout. An actor keeps only its archetype, from which its tempo is derived at each draw.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_think_time {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    /// The authored mean. Default 1.
    pub seconds: f32,
    /// Each draw is scaled evenly by up to this either side of 1. From 0, the default, to 1.
    pub jitter: f32,
    /// Where a call is given no tempos, archetypes get fixed ones that spread evenly up to this
    /// either side of 1. Archetype 0 gets 1. From 0, the default, to 1.
    pub tempo_spread: f32,
    /// The least, in seconds. Default 0.
    pub floor: f32,
    /// The most, in seconds. Default infinity.
    pub ceiling: f32,
    /// The share of a running timeout's remainder that a draw may use, from 0 to 1. It overrules
    /// the floor. Default 0.8.
    pub rail: f32,
}
definition_type!(wf_think_time, 28);

impl Default for wf_think_time {
    fn default() -> Self {
        let ThinkTime { seconds, jitter, tempo_spread, floor, ceiling, rail, .. } =
            ThinkTime::default();
        Self { size: size_field::<Self>(), seconds, jitter, tempo_spread, floor, ceiling, rail }
    }
}

/// What a think time comes to over a pool of actors, with no timeout running.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_pacing_report {
    /// The average of the pool's tempos.
    pub mean_tempo: f32,
    /// Flag: that is within 1% of 1. If not, the pool is slower or quicker than authored.
    pub centred: u32,
    /// Seconds that the floor adds to the mean.
    pub floor_shift: f32,
    /// Seconds that the ceiling adds to the mean; never above 0.
    pub ceiling_shift: f32,
    /// The mean of the draws.
    pub mean_seconds: f32,
}
growing_type!(wf_pacing_report, 20);

unsafe fn think_time(
    think: *const wf_think_time,
    tempos: *const f32,
    tempo_count: u32,
) -> Outcome<ThinkTime> {
    let wf_think_time { seconds, jitter, tempo_spread, floor, ceiling, rail, .. } =
        definition("think", think)?;
    let given = array("tempos", tempos, tempo_count)?;
    let mut tempos = reserve("tempos", given.len())?;
    tempos.extend_from_slice(given);
    let think = ThinkTime { seconds, jitter, tempos, tempo_spread, floor, ceiling, rail };
    think.check()?;
    Ok(think)
}

unsafe fn with_random<T>(
    random: *mut wf_random,
    draw: impl FnOnce(&mut Random) -> Outcome<T>,
) -> Outcome<T> {
    let mut generator = Random::new(value("random", random)?.state);
    let drawn = draw(&mut generator)?;
    Out::one("random", random)?.put(wf_random { state: generator.state() }).map(|()| drawn)
}

/// At most one of a group reacts. Every member rolls against its own chance, from 0 to 1, and one
/// of those who said yes is drawn evenly. `reactor` gets that member's index, or WF_NONE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_chance_choose_reactor(
    chances: *const f32,
    chance_count: u32,
    random: *mut wf_random,
    reactor: *mut u32,
) -> wf_status {
    guard(|| {
        let (chances, reactor) =
            (array("chances", chances, chance_count)?, Out::one("reactor", reactor)?);
        let chosen = with_random(random, |random| Ok(choose_reactor(chances, random)?))?;
        reactor.put(chosen.map_or(WF_NONE, |member| member as u32))
    })
}

/// How often somebody of such a group reacts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_chance_get_reaction_rate(
    chances: *const f32,
    chance_count: u32,
    rate: *mut f32,
) -> wf_status {
    guard(|| Out::one("rate", rate)?.put(reaction_rate(array("chances", chances, chance_count)?)?))
}

/// Picks evenly, in constant time, among the items that are not among the last `avoid_last` picks,
/// which must be fewer than the items. `state` has one number more than there are items, and is all
/// zeros at first. It is plain data: save it with the game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_chance_pick(
    state: *mut u32,
    state_count: u32,
    avoid_last: u32,
    random: *mut wf_random,
    item: *mut u32,
) -> wf_status {
    guard(|| {
        let item = Out::one("item", item)?;
        // This checks the pointer and the count without visiting every number.
        Out::many("state", state, state_count)?;
        if state_count < 2 {
            fail!(InvalidArgument, "state_count is {state_count}; it must be the items plus one");
        }
        let state = std::slice::from_raw_parts_mut(state, state_count as usize);
        item.put(with_random(random, |random| Ok(picker::pick(state, avoid_last, random)?))?)
    })
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_think_time(think: *mut wf_think_time, size: u32) -> wf_status {
    guard(|| write_default("think", think, size))
}

/// Seconds for an actor to think: the value both to wait for and to show. `tempos` has the tempo of
/// each archetype, where above 1 is slower, or is empty. `remaining` is what is left now of a
/// running timeout, or infinity if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_think_time_draw(
    think: *const wf_think_time,
    tempos: *const f32,
    tempo_count: u32,
    archetype: u32,
    remaining: f32,
    random: *mut wf_random,
    seconds: *mut f32,
) -> wf_status {
    guard(|| {
        let (think, seconds) =
            (think_time(think, tempos, tempo_count)?, Out::one("seconds", seconds)?);
        seconds.put(with_random(random, |random| {
            Ok(think.draw(archetype, Some(remaining), random)?)
        })?)
    })
}

/// Works out, without drawing, what a pool of actors with these archetypes will average. The mean
/// tempo of a pool of one is that archetype's tempo.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_think_time_get_report(
    think: *const wf_think_time,
    tempos: *const f32,
    tempo_count: u32,
    archetypes: *const u32,
    archetype_count: u32,
    report: *mut wf_pacing_report,
    size: u32,
) -> wf_status {
    guard(|| {
        let think = think_time(think, tempos, tempo_count)?;
        let PacingReport { mean_tempo, centred, floor_shift, ceiling_shift, mean_seconds } =
            think.report(array("archetypes", archetypes, archetype_count)?)?;
        SizedOut::new("report", report, size)?.put(wf_pacing_report {
            mean_tempo,
            centred: centred.into(),
            floor_shift,
            ceiling_shift,
            mean_seconds,
        })
    })
}
