//! Ready-made queries for one who faces a threat. Every length in them scales with the encounter,
//! so they work in pixels as in metres.

use glam::Vec3;

use super::criterion::{Criterion, Measure};
use super::query::{Generator, PositionQuery};
use crate::error::{Result, check_not_negative, check_point, check_positive, check_range};
use crate::geometry::Pose;
use crate::navmesh::NavMesh;

/// The height of eyes as a share of the body's.
const EYE_SHARE: f32 = 0.85;
/// The longest walk that is worth taking, in radii.
const LONGEST_WALK: f32 = 2.0;

/// What to do about a threat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tactic {
    /// The nearest place where something close by hides the whole body. It is not beyond the
    /// threat, and the way there keeps at least half of the present distance from it. One who is
    /// well in cover already stays.
    #[default]
    Cover,
    /// A place with a clear shot at the threat, from half the radius to the radius away from it
    /// and 60° to 135° off its facing. The way there does not lead through the threat.
    Flank,
    /// A place further from the threat and not beyond it, out of its sight if that costs little.
    /// The way there keeps at least 70% of the present distance. One who is cornered gets none.
    Retreat,
}

/// One who faces a threat.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Encounter {
    /// Its feet.
    pub position: Vec3,
    /// The threat's feet.
    pub threat: Vec3,
    /// Metres to look round `position`; for a flank, round the threat.
    pub radius: f32,
    /// Where the threat looks, for a flank. With zero, the default, it looks at `position`.
    pub threat_facing: Vec3,
    /// Metres from feet to eyes, for both. Default 1.7.
    pub eye_height: f32,
    /// Metres of the body that cover must hide. Give less for one that crouches. Default 2.
    pub body_height: f32,
    /// Metres from its middle to its sides. Default 0.5.
    pub body_radius: f32,
    /// The surface's up axis, with unit length. Default y.
    pub up: Vec3,
}

impl Encounter {
    /// Two of human size.
    pub fn new(position: Vec3, threat: Vec3, radius: f32) -> Self {
        Self {
            position,
            threat,
            radius,
            threat_facing: Vec3::ZERO,
            eye_height: 1.7,
            body_height: 2.0,
            body_radius: 0.5,
            up: Vec3::Y,
        }
    }

    /// Takes the sizes of a navmesh's agents, and the up axis of its surface at `pose`.
    #[must_use]
    pub fn on(self, mesh: &NavMesh, pose: Pose) -> Self {
        Self {
            eye_height: EYE_SHARE * mesh.agent_height(),
            body_height: mesh.agent_height(),
            body_radius: mesh.agent_radius(),
            up: pose.rotation() * Vec3::Y,
            ..self
        }
    }

    /// The query for a tactic. Add criteria to it for more threats or for an influence map: a
    /// point of its score is worth about a metre of walking.
    pub fn query<Map: Copy>(&self, tactic: Tactic) -> Result<PositionQuery<Map>> {
        check_point("position", self.position)?;
        check_point("threat", self.threat)?;
        check_positive("radius", self.radius)?;
        check_point("threat_facing", self.threat_facing)?;
        check_not_negative("eye_height", self.eye_height)?;
        check_not_negative("body_height", self.body_height)?;
        check_not_negative("body_radius", self.body_radius)?;
        check_range("the length of up", self.up.length(), 0.99, 1.01)?;
        Ok(match tactic {
            Tactic::Cover => self.cover(),
            Tactic::Flank => self.flank(),
            Tactic::Retreat => self.retreat(),
        })
    }

    fn cover<Map: Copy>(&self) -> PositionQuery<Map> {
        let mut query = PositionQuery::new(self.position, Generator::CoverSpots, self.radius);
        query.include_start = true;
        // Fine enough to find the shadow of a pillar.
        query.spacing = self.body_radius.clamp(self.radius / 64.0, self.radius / 8.0);
        let close_by = (self.eye_height + 3.0 * self.body_radius).max(2.0 * query.spacing);
        // The nearest hidden spot is at the very edge of a shadow, and nobody stops that exactly.
        let with_margin = Self { body_radius: self.body_radius + query.spacing / 2.0, ..*self };
        query.criteria = vec![
            self.exposure(close_by).at_most(0.0),
            with_margin.exposure(close_by).weighted(-12.0 * query.spacing),
            self.clearance().at_least(0.5 * self.distance()).weighted(0.5),
            Criterion::new(Measure::PathLength).at_most(LONGEST_WALK * self.radius),
            Criterion::new(Measure::PathCost).weighted(-1.0),
        ];
        query.criteria.extend(self.bearing(Vec3::ZERO).map(|bearing| bearing.at_most(110.0)));
        query
    }

    fn flank<Map: Copy>(&self) -> PositionQuery<Map> {
        let mut query = PositionQuery::new(self.position, Generator::Ring, self.radius);
        (query.centre, query.inner_radius) = (self.threat, self.radius / 2.0);
        let sight = Measure::LineOfSight { eye: self.eye(), height: self.eye_height };
        let best_range = 0.75 * self.radius;
        let range = Criterion::new(Measure::Distance { to: self.threat });
        query.criteria = vec![
            // Without a preference, the shortest walk always ends on the innermost ring.
            range.within(0.499 * self.radius, 1.001 * self.radius).near(best_range, 1.0),
            Criterion::new(sight).at_least(1.0),
            // A straight walk to a right angle keeps 71% of the shorter of its two distances.
            self.clearance().at_least(0.65 * self.distance().min(best_range)),
            Criterion::new(Measure::PathLength)
                .at_most(LONGEST_WALK * (self.distance() + self.radius)),
            Criterion::new(Measure::PathCost).weighted(-1.0),
        ];
        // A degree is worth more than the walk that gains it.
        let weight = self.radius.to_radians();
        let bearing = self.bearing(self.threat_facing);
        query
            .criteria
            .extend(bearing.map(|bearing| bearing.within(60.0, 135.0).near(90.0, weight)));
        query
    }

    fn retreat<Map: Copy>(&self) -> PositionQuery<Map> {
        let mut query = PositionQuery::new(self.position, Generator::Grid, self.radius);
        query.spacing = self.radius / 8.0;
        let least_gain = (2.0 * self.body_radius).clamp(0.02 * self.radius, 0.1 * self.radius);
        let distance = Criterion::new(Measure::Distance { to: self.threat });
        query.criteria = vec![
            distance.at_least(self.distance() + least_gain).weighted(2.0),
            self.exposure(f32::INFINITY).weighted(-0.5 * self.radius),
            self.clearance().at_least(0.7 * self.distance()).weighted(2.0),
            Criterion::new(Measure::PathLength).at_most(LONGEST_WALK * self.radius),
            Criterion::new(Measure::PathCost).weighted(-0.5),
        ];
        query.criteria.extend(self.bearing(Vec3::ZERO).map(|bearing| bearing.at_most(90.0)));
        query
    }

    fn distance(&self) -> f32 {
        self.position.distance(self.threat)
    }

    fn eye(&self) -> Vec3 {
        self.threat + self.up * self.eye_height
    }

    fn exposure<Map>(&self, cover_distance: f32) -> Criterion<Map> {
        let (height, radius) = (self.body_height, self.body_radius);
        Criterion::new(Measure::Exposure { eye: self.eye(), height, radius, cover_distance })
    }

    fn clearance<Map>(&self) -> Criterion<Map> {
        Criterion::new(Measure::PathClearance { from: self.threat })
    }

    /// The angle at the threat from `facing`, or else from the way to `position`, if there is one.
    fn bearing<Map>(&self, facing: Vec3) -> Option<Criterion<Map>> {
        let level = |direction: Vec3| {
            let level = direction.reject_from_normalized(self.up);
            level.try_normalize().filter(|_| level.length() > 1e-3 * direction.length())
        };
        let heading = level(facing).or_else(|| level(self.position - self.threat))?;
        Some(Criterion::new(Measure::Direction { from: self.threat, heading }))
    }
}
