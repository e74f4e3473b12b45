//! Criteria
//!
//! What a position query asks of each candidate. Distances, directions and influence are cheap.
//! Exposure and line of sight cast rays at the world's occluders. The measures of the path share
//! one search.

use safer_ffi::derive_ReprC;

use super::influence_settings::wf_influence;
use crate::Vec3;
use crate::ffi::geometry::wf_vec3;
use crate::ffi::guard::guard;
use crate::ffi::memory::{definition_type, size_field, write_default};
use crate::ffi::status::wf_status;
use crate::tactics::{Criterion, Measure};
use crate::world::InfluenceHandle;

/// Something that a candidate has a number for.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum wf_measure {
    /// Metres in a straight line to `point`.
    Distance = 0,
    /// Degrees in plan view, from 0 to 180, between `heading` and the way from `point` to it.
    Direction = 1,
    /// The value of `map`.
    Influence = 2,
    /// The share of a body there that an eye at `point` sees, from 0 to 1: of nine points, at its
    /// top, waist and shins, in the middle and at both sides.
    Exposure = 3,
    /// 1 if nothing lies between an eye at `point` and the point `height` above it, else 0.
    LineOfSight = 4,
    /// The cost of the cheapest path from the start.
    PathCost = 5,
    /// That path's metres in plan view.
    PathLength = 6,
    /// The fewest metres between that path and `point`, through walls too.
    PathClearance = 7,
}

/// A filter, a part of the score, or both. A measure ignores the fields that it does not name.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_criterion {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    /// Default distance.
    pub measure: wf_measure,
    /// A candidate with less is rejected. Default minus infinity.
    pub min: f32,
    /// A candidate with more is rejected. Default infinity.
    pub max: f32,
    /// The score gains this for each unit of the measure, so a negative weight prefers less.
    /// Default 0.
    pub weight: f32,
    /// Flag: the score instead loses `weight` for each unit that the measure is off `ideal`.
    pub has_ideal: u32,
    pub ideal: f32,
    pub point: wf_vec3,
    pub heading: wf_vec3,
    /// Metres from the body's feet to its top. Give less for one that crouches. Default 2.
    pub height: f32,
    /// For exposure: metres from the body's middle to its sides. Default 0.5.
    pub radius: f32,
    /// For exposure: only what is within this many metres of the body hides it. Default infinity.
    pub cover_distance: f32,
    pub map: wf_influence,
}
definition_type!(wf_criterion, 72, measure: wf_measure);

impl Default for wf_criterion {
    fn default() -> Self {
        Self {
            size: size_field::<Self>(),
            measure: wf_measure::Distance,
            min: f32::NEG_INFINITY,
            max: f32::INFINITY,
            weight: 0.0,
            has_ideal: 0,
            ideal: 0.0,
            point: wf_vec3::default(),
            heading: wf_vec3::default(),
            height: 2.0,
            radius: 0.5,
            cover_distance: f32::INFINITY,
            map: wf_influence::default(),
        }
    }
}

impl From<wf_criterion> for Criterion<InfluenceHandle> {
    fn from(own: wf_criterion) -> Self {
        let wf_criterion { min, max, weight, height, radius, cover_distance, .. } = own;
        let point = Vec3::from(own.point);
        let measure = match own.measure {
            wf_measure::Distance => Measure::Distance { to: point },
            wf_measure::Direction => {
                Measure::Direction { from: point, heading: own.heading.into() }
            }
            wf_measure::Influence => Measure::Influence { map: own.map.into() },
            wf_measure::Exposure => {
                Measure::Exposure { eye: point, height, radius, cover_distance }
            }
            wf_measure::LineOfSight => Measure::LineOfSight { eye: point, height },
            wf_measure::PathCost => Measure::PathCost,
            wf_measure::PathLength => Measure::PathLength,
            wf_measure::PathClearance => Measure::PathClearance { from: point },
        };
        Self { measure, min, max, weight, ideal: (own.has_ideal != 0).then_some(own.ideal) }
    }
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_criterion(
    criterion: *mut wf_criterion,
    size: u32,
) -> wf_status {
    guard(|| write_default("criterion", criterion, size))
}
