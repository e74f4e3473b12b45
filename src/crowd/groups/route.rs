//! The way of a formation: samples along its path, each with the line that a rank takes there.
//!
//! Beside a wall a rank shifts away from it, and in a gap it closes up. Both begin some way before.

use glam::{DVec2, Vec2, Vec3};

use crate::geometry::plan::Point;
use crate::navmesh::{Location, NavMesh, RayEnd};
use crate::stored::{require, stored};

/// A longer way gets samples that are further apart.
const MAX_SAMPLES: f32 = 4096.0;
/// Metres sideways by which a file may move for each metre forward.
const SLOPE: f32 = 0.5;
/// The share of its spacing down to which a formation still keeps its ranks.
const TIGHTEST: f32 = 0.8;

pub(super) struct Route {
    samples: Vec<Sample>,
    /// Metres between samples, and in a lattice step.
    pub spacing: f32,
    step: f32,
}

#[derive(Clone, Copy)]
struct Sample {
    /// Where the middle file passes, and the direction of travel.
    middle: Point,
    forward: Vec2,
    /// How far apart the files are, as a share of what they are in the open.
    scale: f32,
    /// The first sample from here on at which the whole formation has room to stand.
    halting_place: u32,
}

impl Route {
    /// `stations` are metres ahead of the formation's middle and to its left. `None` if the way is
    /// too short to march, or does not start on the mesh.
    pub fn new(
        mesh: &NavMesh,
        mask: u32,
        way: &[Vec3],
        stations: &[Vec2],
        spacing: f32,
        radius: f32,
    ) -> Option<Self> {
        let [least, most] = stations
            .iter()
            .fold([Vec2::ZERO; 2], |[least, most], &own| [least.min(own), most.max(own)]);
        let length: f32 = way.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        let spacing = spacing.max((length + most.x - least.x) / MAX_SAMPLES);
        let path = sample(mesh, mask, way, spacing).filter(|path| path.len() > 4)?;

        // A wide rank wheels round a corner over a stretch as long as it is wide.
        let window = (0.5 * (most.y - least.y) / spacing) as usize + 1;
        let forward = |index: usize| {
            let [from, to] = [index.saturating_sub(window), (index + window).min(path.len() - 1)];
            (path[to].point - path[from].point).as_vec2().normalize_or(Vec2::X)
        };
        let room_to = |side: f32| {
            let reach = most.y - least.y + 2.0 * radius;
            let measure =
                |index| room(mesh, mask, path[index], forward(index).perp() * (side * reach));
            let mut rooms: Vec<f32> = (0..path.len()).map(measure).collect();
            ease(&mut rooms, SLOPE * spacing);
            rooms
        };
        let (left, right) = (room_to(1.0), room_to(-1.0));
        let mut samples: Vec<Sample> = (0..path.len())
            .map(|index| {
                let scale = ((left[index] + right[index]) / (most.y - least.y)).min(1.0);
                let shift =
                    (left[index] - scale * most.y).min(0.0).max(-right[index] - scale * least.y);
                let aside = forward(index).perp() * (shift / mesh.step());
                let middle = Point::nearest(path[index].point.as_dvec2() + aside.as_dvec2());
                Sample { middle, forward: forward(index), scale, halting_place: 0 }
            })
            .collect();

        let [behind, ahead] = [-least.x, most.x].map(|metres| (metres / spacing).ceil() as usize);
        let (last, mut narrow, mut place) = (samples.len() - 1, usize::MAX, u32::MAX);
        // Going backwards, `narrow` is the nearest sample that is too tight, of those under the
        // formation's rear or ahead of it.
        for rear in (-(behind as isize)..=last as isize).rev() {
            let is_tight = usize::try_from(rear).is_ok_and(|rear| samples[rear].scale < TIGHTEST);
            narrow = if is_tight { rear as usize } else { narrow };
            let middle = rear.saturating_add_unsigned(behind) as usize;
            if let Some(sample) = samples.get_mut(middle) {
                place = if narrow > middle + ahead { middle as u32 } else { place };
                sample.halting_place = place;
            }
        }
        Some(Self { samples, spacing, step: mesh.step() })
    }

    /// The last sample.
    pub fn end(&self) -> f32 {
        (self.samples.len() - 1) as f32
    }

    /// The nearest sample, and the samples from there on. Past its ends the route runs straight.
    fn at(&self, progress: f32) -> (&Sample, f32) {
        let index = ((progress + 0.5) as usize).min(self.samples.len() - 1);
        (&self.samples[index], progress - index as f32)
    }

    /// Samples along the route that a point has come. `near` is about the answer.
    pub fn progress_of(&self, point: Point, near: f32) -> f32 {
        let from = |sample: &Sample| {
            (point - sample.middle).as_vec2().dot(sample.forward) * self.step / self.spacing
        };
        let (sample, beyond) = self.at(near);
        // On the inside of a turn the ranks' lines cross, so it moves by a sample at a time.
        let change = from(sample) - beyond;
        let is_past_an_end = near < 0.5 && change < 0.0;
        near + if is_past_an_end { change } else { change.clamp(-0.5, 0.5) }
    }

    /// The point of a file that is `left` metres from the middle in the open.
    pub fn place(&self, progress: f32, left: f32) -> Point {
        let first = progress.floor().max(0.0);
        let [from, to] = [first, first + 1.0].map(|progress| {
            let (sample, beyond) = self.at(progress);
            let offset =
                sample.forward.rotate(Vec2::new(beyond * self.spacing, left * sample.scale));
            sample.middle.as_dvec2() + DVec2::from(offset / self.step)
        });
        let backwards = self.samples[0].forward * (progress.min(0.0) * self.spacing / self.step);
        Point::nearest(
            from.lerp(to, f64::from((progress - first).max(0.0))) + DVec2::from(backwards),
        )
    }

    /// How far the formation may go if it must wait at `progress`. It never halts in a gap.
    pub fn halting_place(&self, progress: f32) -> f32 {
        let (sample, beyond) = self.at(progress);
        let is_here = sample.halting_place as f32 <= progress - beyond;
        if is_here || !progress.is_finite() {
            progress
        } else {
            progress.max(sample.halting_place as f32)
        }
    }
}

/// Places `spacing` metres apart along a way, as far as it can be walked.
fn sample(mesh: &NavMesh, mask: u32, way: &[Vec3], spacing: f32) -> Option<Vec<Location>> {
    let (mut at, mut due) = (mesh.locate(*way.first()?, spacing, mask)?, 0.0);
    let mut samples = Vec::new();
    for corner in way[1..].iter().map(|&corner| mesh.layout.lattice.snap(corner)) {
        let (from, length) = (at.point.as_dvec2(), at.point.distance(corner) * mesh.step());
        while due < length {
            let target = Point::nearest(from.lerp(corner.as_dvec2(), f64::from(due / length)));
            at = mesh.slide(at, target, mask, |_| {});
            // A link leaves the mesh.
            if at.point.distance(target) * mesh.step() > 0.25 * spacing {
                return Some(samples);
            }
            samples.push(at);
            due += spacing;
        }
        (at, due) = (mesh.slide(at, corner, mask, |_| {}), due - length);
    }
    Some(samples)
}

/// Metres that can be walked from a place along `offset`.
fn room(mesh: &NavMesh, mask: u32, at: Location, offset: Vec2) -> f32 {
    let target = Point::nearest(at.point.as_dvec2() + DVec2::from(offset / mesh.step()));
    match mesh.walk_ray(at, target, mask, |_| {}) {
        RayEnd::Reached(_) => offset.length(),
        RayEnd::Blocked(exit) => {
            mesh.touch(at.point, target, exit, mask).0.point.distance(at.point) * mesh.step()
        }
    }
}

/// Lowers values until none differs from the next by over `change`. A wall between two samples
/// counts for both.
fn ease(values: &mut [f32], change: f32) {
    for index in 1..values.len() {
        values[index - 1] = values[index - 1].min(values[index]);
    }
    for index in 1..values.len() {
        values[index] = values[index].min(values[index - 1] + change);
    }
    for index in (1..values.len()).rev() {
        values[index - 1] = values[index - 1].min(values[index] + change);
    }
}

stored! {
    struct Route { 1 samples, 2 spacing, 3 step }
    check |own| {
        let are_positive = [own.spacing, own.step].iter().all(|length| length.is_normal() && *length > 0.0);
        require(are_positive && !own.samples.is_empty(), "a group has no route")
    }
}
stored! {
    struct Sample { 1 middle, 2 forward, 3 scale, 4 halting_place }
    check |own| require((0.0..=1.0).contains(&own.scale), "a group's route is out of range")
}
