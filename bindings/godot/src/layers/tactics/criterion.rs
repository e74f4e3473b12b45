//! `WayfoldCriterion`.

use glam::Vec3;
use godot::prelude::*;
use wayfold::tactics::{Criterion, Encounter, Measure};
use wayfold::world::InfluenceHandle;

use crate::complaint::{Outcome, refuse};
use crate::layers::lease::handle_of;
use crate::layers::lookup::{class_of, named_owner, named_place};
use crate::space::Space;

/// What a position query asks of each candidate: a filter, a part of the score, or both.
///
/// The same criterion serves in 2D and 3D, and any number of queries can share it.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct WayfoldCriterion {
    /// The number that it looks at: one of the `MEASURE_` constants.
    #[export]
    #[var(
        hint = ENUM,
        hint_string = "Distance,Angle,Influence,Exposure,Line of Sight,Path Cost,Path Length,Path Clearance"
    )]
    measure: i32,
    /// The node that it measures from, as a path from the query. By default the query's threat.
    /// For influence, it is the map.
    #[export]
    subject: NodePath,
    /// The score gains this for each unit of the measure, so a negative weight prefers less.
    #[export]
    weight: f32,
    /// A candidate with less is rejected.
    #[export]
    #[init(val = f32::NEG_INFINITY)]
    min_value: f32,
    /// A candidate with more is rejected.
    #[export]
    #[init(val = f32::INFINITY)]
    max_value: f32,
    /// Whether the score instead loses `weight` for each unit that the measure is off `ideal`.
    #[export]
    use_ideal: bool,
    /// The best value, with `use_ideal`.
    #[export]
    ideal: f32,
    /// For exposure: only what is within this distance of the body hides it. With 0, anything does.
    #[export(range = (0.0, 100.0, 0.01, or_greater))]
    cover_distance: f32,
}

#[godot_api]
impl WayfoldCriterion {
    /// The straight distance to the subject.
    #[constant]
    const MEASURE_DISTANCE: i32 = 0;
    /// Degrees, from 0 to 180, by which the candidate is off the way that the subject faces.
    #[constant]
    const MEASURE_ANGLE: i32 = 1;
    /// The value of the influence map that is the subject.
    #[constant]
    const MEASURE_INFLUENCE: i32 = 2;
    /// The share of a body at the candidate that the subject sees past occluders, from 0 to 1.
    #[constant]
    const MEASURE_EXPOSURE: i32 = 3;
    /// 1 if no occluder lies between the subject's eye and an eye at the candidate, or else 0.
    #[constant]
    const MEASURE_LINE_OF_SIGHT: i32 = 4;
    /// The cost of the cheapest path from the query's node.
    #[constant]
    const MEASURE_PATH_COST: i32 = 5;
    /// The length of that path.
    #[constant]
    const MEASURE_PATH_LENGTH: i32 = 6;
    /// The nearest that that path comes to the subject.
    #[constant]
    const MEASURE_PATH_CLEARANCE: i32 = 7;
}

impl WayfoldCriterion {
    /// The encounter has the threat and the sizes of the body.
    pub fn resolve(
        &self,
        query: &Gd<Node>,
        encounter: &Encounter,
        space: Space,
    ) -> Outcome<Criterion<InfluenceHandle>> {
        let mut criterion = Criterion::new(self.measure(query, encounter, space)?);
        (criterion.min, criterion.max) = (self.min_value, self.max_value);
        (criterion.weight, criterion.ideal) = (self.weight, self.use_ideal.then_some(self.ideal));
        Ok(criterion)
    }

    fn measure(
        &self,
        query: &Gd<Node>,
        encounter: &Encounter,
        space: Space,
    ) -> Outcome<Measure<InfluenceHandle>> {
        if self.measure == Self::MEASURE_INFLUENCE {
            let map = named_owner::<InfluenceHandle>(query, "subject", &self.subject, space)?;
            return match map.and_then(|map| handle_of(&map, space)) {
                Some(map) => Ok(Measure::Influence { map }),
                None => refuse!(
                    "subject must be a {} that is ready",
                    class_of::<InfluenceHandle>(space)
                ),
            };
        }
        let (from, heading) = match named_place(query, "subject", &self.subject, space)? {
            Some(subject) => (subject.position(), subject.heading(false)),
            None if encounter.threat_facing == Vec3::ZERO => {
                (encounter.threat, encounter.position - encounter.threat)
            }
            None => (encounter.threat, encounter.threat_facing),
        };
        let eye = from + encounter.up * encounter.eye_height;
        Ok(match self.measure {
            Self::MEASURE_DISTANCE => Measure::Distance { to: from },
            Self::MEASURE_ANGLE => Measure::Direction { from, heading },
            Self::MEASURE_EXPOSURE => Measure::Exposure {
                eye,
                height: encounter.body_height,
                radius: encounter.body_radius,
                cover_distance: match self.cover_distance {
                    0.0 => f32::INFINITY,
                    distance => distance,
                },
            },
            Self::MEASURE_LINE_OF_SIGHT => {
                Measure::LineOfSight { eye, height: encounter.eye_height }
            }
            Self::MEASURE_PATH_COST => Measure::PathCost,
            Self::MEASURE_PATH_LENGTH => Measure::PathLength,
            Self::MEASURE_PATH_CLEARANCE => Measure::PathClearance { from },
            other => refuse!("measure is {other}; it must be one of the MEASURE_ constants"),
        })
    }
}
