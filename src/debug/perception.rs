//! Fields of view, ranges, sight lines, memories and occluders.

use glam::{Vec2, Vec3};

use super::{Drawing, Topic};
use crate::geometry::Pose;
use crate::perception::{Observer, Sighting, Target, View};

/// Degrees that one straight piece of an arc may span.
const ARC_STEP: f32 = 10.0;
/// The radius of the ring at a remembered position, as a share of the sensor's range of sight.
const MARK_SIZE: f32 = 0.025;

impl Drawing {
    /// Adds the fields of view and the ranges of a batch's observers, and its sightings.
    pub fn add_sightings(
        &mut self,
        observers: &[Observer],
        targets: &[Target],
        sightings: &[Sighting],
    ) {
        let valid = |index: usize| observers.get(index).filter(|observer| observer.check().is_ok());
        (0..observers.len()).filter_map(valid).for_each(|observer| self.add_senses(observer, 0.0));
        for sighting in sightings {
            let ends = valid(sighting.observer as usize).zip(targets.get(sighting.target as usize));
            if let Some((observer, target)) = ends {
                self.line(Topic::SightLines, observer.eye(), target.position);
            }
        }
    }

    /// A level fan and an upright one for the view, and rings for the ranges.
    pub(crate) fn add_senses(&mut self, observer: &Observer, hearing_range: f32) {
        self.pose = Pose::IDENTITY;
        let (View { eye, axes: [forward, side, above], .. }, sight) =
            (View::new(observer), &observer.sight);
        for (across, degrees) in [(side, sight.horizontal_view), (above, sight.vertical_view)] {
            let ends = self.arc(Topic::Cones, eye, [forward, across], sight.range, degrees);
            ends.into_iter()
                .filter(|_| degrees < 360.0)
                .for_each(|end| self.line(Topic::Cones, eye, end));
        }
        let level = sight.up.normalize().any_orthonormal_pair().into();
        self.arc(Topic::Cones, eye, level, sight.close_range, 360.0);
        self.arc(Topic::Ranges, eye, level, sight.range, 360.0);
        self.arc(Topic::Ranges, eye, level, hearing_range, 360.0);
    }

    /// A sight line that grows more opaque with awareness, or a ring with a cross.
    pub(crate) fn add_memory(
        &mut self,
        observer: &Observer,
        position: Vec3,
        is_visible: bool,
        awareness: f32,
    ) {
        self.pose = Pose::IDENTITY;
        if is_visible {
            let mut colour = Topic::SightLines.colour();
            colour[3] = (64.0 + 191.0 * awareness) as u8;
            return self.shaded_line(Topic::SightLines, [observer.eye(), position], colour);
        }
        let radius = (MARK_SIZE * observer.sight.range).max(0.25);
        let level: [Vec3; 2] = observer.sight.up.normalize().any_orthonormal_pair().into();
        self.arc(Topic::Memories, position, level, radius, 360.0);
        for axis in level {
            self.line(Topic::Memories, position - radius * axis, position + radius * axis);
        }
    }

    /// Corners whose indices differ in one bit share an edge.
    pub(crate) fn add_box(&mut self, topic: Topic, corners: [Vec3; 8]) {
        self.pose = Pose::IDENTITY;
        for bit in [1, 2, 4] {
            for index in (0..8).filter(|index| index & bit == 0) {
                self.line(topic, corners[index], corners[index | bit]);
            }
        }
    }

    /// An arc whose middle lies along the first axis. Returns its ends.
    fn arc(
        &mut self,
        topic: Topic,
        centre: Vec3,
        axes: [Vec3; 2],
        radius: f32,
        degrees: f32,
    ) -> [Vec3; 2] {
        let point = |share: f32| {
            let spoke = radius * Vec2::from_angle(((share - 0.5) * degrees).to_radians());
            centre + spoke.x * axes[0] + spoke.y * axes[1]
        };
        let pieces = if self.wants(topic) { (degrees / ARC_STEP).ceil() as u32 } else { 0 };
        for piece in 0..pieces {
            let [start, end] = [piece, piece + 1].map(|end| point(end as f32 / pieces as f32));
            self.line(topic, start, end);
        }
        [point(0.0), point(1.0)]
    }
}
