//! Cover, flank and retreat
//!
//! Ready-made position queries. Only occluders block sight, so for cover the level must be one.

use safer_ffi::derive_ReprC;

use super::criteria::wf_criterion;
use super::positions::{
    Query, answer, answer_each, criteria_for_each, wf_ranking, wf_scored_position,
};
use crate::Result;
use crate::ffi::geometry::wf_vec3;
use crate::ffi::guard::guard;
use crate::ffi::handles::wf_world;
use crate::ffi::memory::{definition, definition_type, definitions, size_field, write_default};
use crate::ffi::queries::{query_options, wf_query_settings};
use crate::ffi::status::wf_status;
use crate::perception::about;
use crate::tactics::{Criterion, Tactic};
use crate::world::{GroundView, InfluenceHandle, QueryOptions};

/// What to do about a threat.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum wf_tactic {
    /// The nearest place where something close by hides the whole body. It is not beyond the
    /// threat, and the way there keeps at least half of the present distance from it. One who is
    /// well in cover already stays.
    Cover = 0,
    /// A place with a clear shot at the threat, from half the radius to the radius away from it
    /// and 60 to 135 degrees off its facing. The way there does not lead through the threat.
    Flank = 1,
    /// A place further from the threat and not beyond it, out of its sight if that costs little.
    /// The way there keeps at least 70% of the present distance. One who is cornered gets none.
    Retreat = 2,
}
mirror!(wf_tactic, Tactic: Cover, Flank, Retreat);

/// A ready-made query for one who faces a threat.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_encounter {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    /// Default cover.
    pub tactic: wf_tactic,
    /// Its feet.
    pub position: wf_vec3,
    /// The threat's feet.
    pub threat: wf_vec3,
    /// Where the threat looks, for a flank. With zero, the default, it looks at `position`.
    pub threat_facing: wf_vec3,
    /// Metres to look round `position`; for a flank, round the threat. Default 15.
    pub radius: f32,
    /// Metres from feet to eyes, for both. Below 0, as by default: 85% of the navmesh's agent
    /// height.
    pub eye_height: f32,
    /// Metres of the body that cover must hide; give less for one that crouches. Below 0, as by
    /// default: the navmesh's agent height.
    pub body_height: f32,
    /// Metres from its middle to its sides. Below 0, as by default: the navmesh's agent radius.
    pub body_radius: f32,
    /// Metres that each position must be from every better one, as for a squad. Default 0.
    pub separation: f32,
    /// The layers of occluders that block its rays. Default all.
    pub occluder_layers: u32,
}
definition_type!(wf_encounter, 68, tactic: wf_tactic);

impl Default for wf_encounter {
    fn default() -> Self {
        Self {
            size: size_field::<Self>(),
            tactic: Tactic::default().into(),
            position: wf_vec3::default(),
            threat: wf_vec3::default(),
            threat_facing: wf_vec3::default(),
            radius: 15.0,
            eye_height: -1.0,
            body_height: -1.0,
            body_radius: -1.0,
            separation: 0.0,
            occluder_layers: u32::MAX,
        }
    }
}

impl wf_encounter {
    /// `extra` goes first, so that a message about a criterion gives the caller's index.
    fn query(
        &self,
        ground: &GroundView,
        extra: Vec<Criterion<InfluenceHandle>>,
        options: &QueryOptions,
    ) -> Result<Query> {
        let mut encounter =
            ground.encounter(self.position.into(), self.threat.into(), self.radius, options)?;
        encounter.threat_facing = self.threat_facing.into();
        for (size, given) in [
            (&mut encounter.eye_height, self.eye_height),
            (&mut encounter.body_height, self.body_height),
            (&mut encounter.body_radius, self.body_radius),
        ] {
            *size = if given < 0.0 { *size } else { given };
        }
        let mut query = encounter.query(self.tactic.into())?;
        (query.separation, query.occluder_layers) = (self.separation, self.occluder_layers);
        query.criteria.splice(..0, extra);
        Ok(query)
    }
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_encounter(
    encounter: *mut wf_encounter,
    size: u32,
) -> wf_status {
    guard(|| write_default("encounter", encounter, size))
}

/// Finds up to `wanted` positions for cover, a flank or a retreat. `criteria` join the tactic's
/// own, as for more threats or an influence map: a point of score is worth about a metre's walk.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_query_tactic(
    world: wf_world,
    encounter: *const wf_encounter,
    criteria: *const wf_criterion,
    criterion_count: u32,
    settings: *const wf_query_settings,
    positions: *mut wf_scored_position,
    wanted: u32,
    ranking: *mut wf_ranking,
) -> wf_status {
    guard(|| {
        let encounter = definition("encounter", encounter)?;
        let extra = definitions("criteria", criteria, criterion_count, Criterion::from)?;
        answer(world, settings, (positions, wanted), ranking, |ground, options| {
            encounter.query(ground, extra, options)
        })
    })
}

/// Finds the best position for each of `count` encounters, in parallel. `criteria` has as many for
/// each, those of the first encounter first, or none. A position is zero if its ranking has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_query_tactic_batch(
    world: wf_world,
    encounters: *const wf_encounter,
    count: u32,
    criteria: *const wf_criterion,
    criterion_count: u32,
    settings: *const wf_query_settings,
    positions: *mut wf_scored_position,
    rankings: *mut wf_ranking,
) -> wf_status {
    guard(|| {
        let encounters = definitions("encounters", encounters, count, |own| own)?;
        let extra = criteria_for_each(criteria, criterion_count, count)?;
        answer_each(world, settings, (positions, rankings, count), |ground, options, index| {
            encounters[index]
                .query(ground, extra(index), options)
                .map_err(about("encounters", index))
        })
    })
}

/// As `wf_world_show_position_scores`, for a tactic.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_world_show_tactic_scores(
    world: wf_world,
    encounter: *const wf_encounter,
    criteria: *const wf_criterion,
    criterion_count: u32,
    settings: *const wf_query_settings,
) -> wf_status {
    guard(|| {
        let (encounter, options) = (definition("encounter", encounter)?, query_options(settings)?);
        let extra = definitions("criteria", criteria, criterion_count, Criterion::from)?;
        world.change(|world| {
            world.show_scores(&encounter.query(&world.ground_view(), extra, &options)?, &options)
        })
    })
}
