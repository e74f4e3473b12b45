//! The velocity nearest to a wish that a few linear limits allow.

use glam::Vec2;

const MAX_PLANES: usize = 32;
/// Metres per second by which a limit may be missed, so that rounding does not count.
const TOLERANCE: f32 = 1e-5;

/// The velocities `v` with `normal · v >= least`. The normal has unit length.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct HalfPlane {
    pub normal: Vec2,
    pub least: f32,
}

impl HalfPlane {
    #[inline(always)]
    pub fn excludes(&self, velocity: Vec2) -> bool {
        self.normal.dot(velocity) < self.least - TOLERANCE
    }
}

/// Limits in order of importance, in fixed storage.
#[derive(Default)]
pub(crate) struct HalfPlanes {
    planes: [HalfPlane; MAX_PLANES],
    count: usize,
}

impl HalfPlanes {
    #[inline]
    pub fn clear(&mut self) {
        self.count = 0;
    }

    /// When full, the new limit is the least important and is left out.
    #[inline]
    pub fn push(&mut self, plane: HalfPlane) {
        if let Some(free) = self.planes.get_mut(self.count) {
            *free = plane;
            self.count += 1;
        }
    }

    /// As [`HalfPlanes::push`], with no branch on a condition that cannot be predicted.
    #[inline(always)]
    pub fn push_if(&mut self, condition: bool, plane: HalfPlane) {
        if let Some(free) = self.planes.get_mut(self.count) {
            *free = plane;
            self.count += usize::from(condition);
        }
    }

    #[inline]
    pub fn all(&self) -> &[HalfPlane] {
        &self.planes[..self.count]
    }

    #[inline]
    pub fn exclude(&self, velocity: Vec2) -> bool {
        self.all().iter().any(|plane| plane.excludes(velocity))
    }

    /// A limit that contradicts more important ones is dropped.
    pub fn nearest(&mut self, wish: Vec2, max_speed: f32) -> Vec2 {
        let mut velocity = wish.clamp_length_max(max_speed);
        let mut kept = 0;
        for index in 0..self.count {
            let plane = self.planes[index];
            if plane.excludes(velocity) {
                match nearest_on_boundary(&plane, &self.planes[..kept], wish, max_speed) {
                    Some(allowed) => velocity = allowed,
                    None => continue,
                }
            }
            self.planes[kept] = plane;
            kept += 1;
        }
        self.count = kept;
        velocity
    }

    /// The greatest speed up to `speed` along `direction`, for limits that allow standing still.
    pub fn fastest_along(&self, direction: Vec2, speed: f32) -> f32 {
        self.all().iter().fold(speed, |speed, plane| match plane.excludes(direction * speed) {
            true => (plane.least / plane.normal.dot(direction)).max(0.0),
            false => speed,
        })
    }
}

#[inline]
fn nearest_on_boundary(
    plane: &HalfPlane,
    earlier: &[HalfPlane],
    wish: Vec2,
    max_speed: f32,
) -> Option<Vec2> {
    let (foot, along) = (plane.normal * plane.least, plane.normal.perp());
    let room = max_speed * max_speed - plane.least * plane.least;
    if room < 0.0 {
        return None;
    }
    let mut high = room.sqrt();
    let mut low = -high;
    for other in earlier {
        let (rate, missing) =
            (other.normal.dot(along), other.least - TOLERANCE - other.normal.dot(foot));
        let bound = missing / rate;
        if rate > 1e-6 {
            low = if bound > low { bound } else { low };
        } else if rate < -1e-6 {
            high = if bound < high { bound } else { high };
        } else if missing > 0.0 {
            return None;
        }
    }
    (low <= high).then(|| foot + along * wish.dot(along).max(low).min(high))
}
