//! Convex shapes that are cut out of a finished navmesh.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{Affine3A, BVec3, DAffine3, DVec3, Vec3, Vec3Swizzles};

use crate::bake::flat::convex::real_hull;
use crate::bake::source::check_transform;
use crate::error::{Result, check_not_negative, check_point, refuse};
use crate::geometry::LocalBounds;
use crate::navmesh::{AREA_COUNT, check_area};
use crate::stored::{require, stored};

pub(super) const MAX_POINTS: usize = 4096;
/// Each side is a corner for paths to search. Twelve stand 3.5% proud of the circle.
const CYLINDER_SIDES: u32 = 12;

/// A checked convex shape with its place in a navmesh's local space. Clones share their points.
#[derive(Clone, Debug, PartialEq)]
pub struct Obstacle {
    points: Arc<[Vec3]>,
    transform: DAffine3,
    /// The area type that it gives the ground, if it does not remove it.
    pub(super) area: Option<u8>,
    pub(super) reach: Reach,
}

/// Which heights of ground a shape acts on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Reach {
    /// Where a body that stood there would touch it.
    Body,
    /// The same, unless the body could step onto it.
    Solid,
    /// From its bottom to its top.
    Volume,
    /// All.
    Column,
}

impl Obstacle {
    /// A box centred on its origin.
    pub fn cuboid(half_extents: Vec3) -> Result<Self> {
        for (axis, value) in ["x", "y", "z"].into_iter().zip(half_extents.to_array()) {
            check_not_negative(&format!("half_extents.{axis}"), value)?;
        }
        Ok(Self::from_points((0..8).map(|corner| {
            let high = BVec3::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0);
            Vec3::select(high, half_extents, -half_extents)
        })))
    }

    /// An upright cylinder centred on its origin. It carves as the 12-sided prism round it.
    pub fn cylinder(radius: f32, height: f32) -> Result<Self> {
        check_not_negative("radius", radius)?;
        check_not_negative("height", height)?;
        let turn = TAU / f64::from(CYLINDER_SIDES);
        let reach = f64::from(radius) / libm::cos(turn / 2.0);
        Ok(Self::from_points((0..CYLINDER_SIDES).flat_map(|corner| {
            let (z, x) = libm::sincos((f64::from(corner) + 0.5) * turn);
            [-0.5, 0.5].map(|end| Vec3::new((x * reach) as f32, end * height, (z * reach) as f32))
        })))
    }

    /// The convex hull of 1 to 4,096 points, given relative to its origin.
    pub fn convex(points: &[Vec3]) -> Result<Self> {
        if points.is_empty() {
            refuse!(InvalidArgument, "the obstacle has no points");
        }
        if points.len() > MAX_POINTS {
            refuse!(
                LimitExceeded,
                "the obstacle has {} points; the limit is {MAX_POINTS}",
                points.len()
            );
        }
        for (index, &point) in points.iter().enumerate() {
            check_point(format_args!("point {index}"), point)?;
        }
        Ok(Self::from_points(points.iter().copied()))
    }

    pub(super) fn from_points(points: impl Iterator<Item = Vec3>) -> Self {
        Self {
            points: points.collect(),
            transform: DAffine3::IDENTITY,
            area: None,
            reach: Reach::Body,
        }
    }

    /// Places it. The transform may scale, shear and mirror, and replaces any earlier one.
    pub fn with_transform(self, transform: Affine3A) -> Result<Self> {
        Ok(Self { transform: check_transform(transform)?, ..self })
    }

    /// Makes it an area patch: the ground that it stands on stays, and takes this area type. A
    /// patch is not grown by the agents' radius. Where patches overlap, the higher type wins.
    /// With `None` it removes the ground, as it does at first.
    pub fn with_area(self, area: impl Into<Option<u32>>) -> Result<Self> {
        Ok(Self { area: area.into().map(check_area).transpose()?, ..self })
    }

    /// The area type that it gives the ground, if it is an area patch.
    pub fn area(&self) -> Option<u32> {
        self.area.map(u32::from)
    }

    /// The box round it as placed, without any agent's radius.
    pub fn bounds(&self) -> LocalBounds {
        LocalBounds::around(self.placed_points().map(|point| point.as_vec3()))
    }

    /// The same obstacle, seen from the space that `change` leads to.
    pub(crate) fn in_space(&self, change: DAffine3) -> Self {
        Self { transform: change * self.transform, ..self.clone() }
    }

    /// The corners of its convex hull in the ground plane, as placed.
    pub(crate) fn outline(&self) -> Vec<Vec3> {
        let hull = real_hull(self.placed_points().map(|point| point.xz()).collect());
        hull.into_iter().map(|corner| Vec3::new(corner.x as f32, 0.0, corner.y as f32)).collect()
    }

    pub(super) fn placed_points(&self) -> impl Iterator<Item = DVec3> {
        self.points.iter().map(|point| self.transform.transform_point3(point.as_dvec3()))
    }
}

stored! {
    struct Obstacle { 1 points, 2 transform, 3 area = None, 4 reach = Reach::Body }
    check |own| {
        require(own.area.is_none_or(|area| usize::from(area) < AREA_COUNT), "a patch has no area type")?;
        require((1..=MAX_POINTS).contains(&own.points.len()), "an obstacle has no shape")
    }
}
stored! { enum Reach { 0 Body, 1 Solid, 2 Volume, 3 Column } }
