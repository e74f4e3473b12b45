//! An observer's field of view, and why a target is seen or not.

use glam::{Vec2, Vec3};

use super::{Observer, Obstruction, OccluderId, Occluders, Sight, Target};
use crate::error::Result;

/// Whether a target is seen, or else why not. Of its samples, the one that passes most of these
/// tests, in this order, gives the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Verdict {
    /// The target is the observer's own body.
    Itself,
    /// The observer does not look for its team.
    TeamIgnored,
    /// The observer does not look for any of its layers.
    LayerIgnored,
    /// Its visibility is zero.
    Invisible,
    /// It is too far away.
    OutOfRange,
    /// It is beside or behind the field of view.
    OutsideHorizontalView,
    /// It is above or below the field of view.
    OutsideVerticalView,
    /// Something is in the way.
    Occluded,
    /// Only for sensors: it is in plain view, but awareness is still building, the sensor's turn
    /// to look has not come, or its memory is full of other targets in view.
    NotNoticedYet,
    /// It is seen.
    Seen,
}

/// Why an observer sees a target or does not.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SightReport<Id = OccluderId> {
    /// The answer.
    pub verdict: Verdict,
    /// Metres from the eye to the nearest sample.
    pub distance: f32,
    /// The share of the samples that are in plain view.
    pub exposure: f32,
    /// For an occluded target, what hides the first sample that is in the field of view.
    pub obstruction: Option<Obstruction<Id>>,
}

impl Observer {
    /// Whether it sees `target`, and why not.
    pub fn explain(&self, target: &Target, occluders: &Occluders) -> Result<SightReport> {
        self.check()?;
        target.check()?;
        Ok(View::new(self).explain(target, occluders))
    }
}

/// A checked observer, ready to test points.
#[derive(Clone, Copy)]
pub(crate) struct View {
    pub sight: Sight,
    pub eye: Vec3,
    /// Forward, sideways and up, at right angles.
    pub axes: [Vec3; 3],
    /// The cosine and sine of half the horizontal view, and the sine of half the vertical.
    edge: Vec2,
    rise: f32,
}

impl View {
    pub fn new(observer: &Observer) -> Self {
        let (sight, forward) = (observer.sight, observer.forward.normalize());
        let side = match sight.up.normalize().cross(forward) {
            side if side.length_squared() > 1e-10 => side.normalize(),
            _ => forward.any_orthonormal_vector(),
        };
        let axes = [forward, side, forward.cross(side)];
        Self { sight, eye: observer.eye(), axes, edge: Vec2::ZERO, rise: 0.0 }.widened(1.0, 0.0)
    }

    /// The same view, with longer ranges and `degrees` more at each edge.
    pub fn widened(mut self, range_scale: f32, degrees: f32) -> Self {
        let sight = &mut self.sight;
        sight.range *= range_scale;
        sight.close_range *= range_scale;
        sight.horizontal_view = (sight.horizontal_view + 2.0 * degrees).min(360.0);
        sight.vertical_view = (sight.vertical_view + 2.0 * degrees).min(180.0);
        // A full view must not lose a point to rounding.
        self.edge = match sight.horizontal_view {
            360.0 => Vec2::new(-2.0, 0.0),
            view => Vec2::from_angle(0.5 * view.to_radians()),
        };
        self.rise = match sight.vertical_view {
            180.0 => 2.0,
            view => libm::sinf(0.5 * view.to_radians()),
        };
        self
    }

    /// False only if no point within `reach` of `centre` is in view.
    #[inline]
    pub fn may_hold(&self, centre: Vec3, reach: f32) -> bool {
        let offset = centre - self.eye;
        let close = self.sight.close_range + reach;
        let (ahead, aside) = (offset.dot(self.axes[0]), offset.dot(self.axes[1]).abs());
        // A cosine is coarse near 0° and 180°, so the test of a point lets a little more through.
        let allowance = reach + 1e-3 * (ahead.abs() + aside);
        (aside * self.edge.x - ahead * self.edge.y <= allowance)
            | (offset.length_squared() <= close * close)
    }

    /// Why a target is not looked for at all.
    #[inline]
    fn dismissal(&self, Target { appearance, .. }: &Target) -> Option<Verdict> {
        if self.sight.teams >> appearance.team & 1 == 0 {
            Some(Verdict::TeamIgnored)
        } else if self.sight.target_layers & appearance.layers == 0 {
            Some(Verdict::LayerIgnored)
        } else {
            (appearance.visibility == 0.0).then_some(Verdict::Invisible)
        }
    }

    #[inline]
    fn samples(&self, target: &Target) -> impl Iterator<Item = Vec3> {
        let (eye, position, up) = (self.eye, target.position, target.appearance.up.normalize());
        target.appearance.used_samples().iter().map(move |&Vec2 { x, y }| match x {
            0.0 => position + y * up,
            _ => position + y * up + x * (position - eye).cross(up).normalize_or_zero(),
        })
    }

    /// [`Verdict::Seen`] for a point in the field of view, and its distance.
    #[inline]
    fn judge(&self, point: Vec3) -> (Verdict, f32) {
        let offset = point - self.eye;
        let distance = offset.length();
        let [ahead, aside, above] = self.axes.map(|axis| axis.dot(offset));
        let verdict = if distance > self.sight.range || self.sight.range == 0.0 {
            Verdict::OutOfRange
        } else if distance <= self.sight.close_range {
            Verdict::Seen
        } else if ahead < self.edge.x * Vec2::new(ahead, aside).length() {
            Verdict::OutsideHorizontalView
        } else if above.abs() > self.rise * distance {
            Verdict::OutsideVerticalView
        } else {
            Verdict::Seen
        };
        (verdict, distance)
    }

    /// Visits the line to each sample that is in the field of view. If there are any, returns the
    /// distance to the nearest sample.
    #[inline]
    pub fn lines_to(&self, target: &Target, mut visit: impl FnMut([Vec3; 2])) -> Option<f32> {
        if self.dismissal(target).is_some() {
            return None;
        }
        let (mut nearest, mut any) = (f32::INFINITY, false);
        for sample in self.samples(target) {
            let (verdict, distance) = self.judge(sample);
            nearest = nearest.min(distance);
            if verdict == Verdict::Seen {
                any = true;
                visit([self.eye, sample]);
            }
        }
        any.then_some(nearest)
    }

    pub fn explain(&self, target: &Target, occluders: &Occluders) -> SightReport {
        let (mut best, mut nearest, mut clear) = (Verdict::OutOfRange, f32::INFINITY, 0);
        let mut obstruction = None;
        for sample in self.samples(target) {
            let (mut verdict, distance) = self.judge(sample);
            if verdict == Verdict::Seen
                && let Some(found) = occluders.first([self.eye, sample], self.sight.occluder_layers)
            {
                (verdict, obstruction) = (Verdict::Occluded, obstruction.or(Some(found)));
            }
            clear += u32::from(verdict == Verdict::Seen);
            (best, nearest) = (best.max(verdict), nearest.min(distance));
        }
        let verdict = self.dismissal(target).unwrap_or(best);
        let clear = if verdict == Verdict::Seen { clear } else { 0 };
        SightReport {
            verdict,
            distance: nearest,
            exposure: clear as f32 / target.appearance.sample_count as f32,
            obstruction: obstruction.filter(|_| verdict == Verdict::Occluded),
        }
    }
}
