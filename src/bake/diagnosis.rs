//! Says why a bake came out empty.

use super::settings::{AgentSize, BakeSettings};
use crate::error::{Error, ErrorKind};
use crate::geometry::{LocalBounds, Pose, WorldBounds};

/// How far the ground got through the stages.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    has_triangles: bool,
    has_floors: bool,
    has_ceilings: bool,
    pub has_volumes: bool,
    /// Ground with headroom lay in a removal volume.
    pub has_removed_ground: bool,
    pub has_headroom: bool,
    pub has_polygons: bool,
}

impl Tally {
    #[inline]
    pub fn count_triangle(&mut self, gentle: bool, faces_up: bool) {
        self.has_triangles = true;
        self.has_floors |= gentle && faces_up;
        self.has_ceilings |= gentle && !faces_up;
    }

    pub fn merge(self, other: Self) -> Self {
        Self {
            has_triangles: self.has_triangles | other.has_triangles,
            has_floors: self.has_floors | other.has_floors,
            has_ceilings: self.has_ceilings | other.has_ceilings,
            has_volumes: self.has_volumes | other.has_volumes,
            has_removed_ground: self.has_removed_ground | other.has_removed_ground,
            has_headroom: self.has_headroom | other.has_headroom,
            has_polygons: self.has_polygons | other.has_polygons,
        }
    }

    /// Names the first stage that left nothing, or `None` if no triangle was in the volume.
    pub fn explain(&self, size: &AgentSize, settings: &BakeSettings) -> Option<Error> {
        let cause = if !self.has_triangles && !self.has_volumes {
            return None;
        } else if !self.has_triangles {
            "only area and removal volumes lie in the build volume, and they give no ground"
                .to_owned()
        } else if self.has_removed_ground && !self.has_headroom {
            "every floor lies inside a removal volume".to_owned()
        } else if self.has_removed_ground {
            format!(
                "removal volumes leave too little ground for the radius of {} and minimum_island_area, {}",
                size.radius,
                settings.island_area(size)
            )
        } else if !self.has_floors && self.has_ceilings {
            "every triangle that is flat enough is facing down; check the winding, which is reversed in Godot".to_owned()
        } else if !self.has_floors {
            format!(
                "every triangle is too steep for the slope limit of {}°; check that y is up",
                size.slope
            )
        } else if !self.has_headroom {
            format!(
                "there is no headroom of {} above any floor, or the floors lie inside a solid",
                size.height
            )
        } else if !self.has_polygons {
            format!(
                "the radius of {} eroded every floor; check the level's scale, or use a smaller radius",
                size.radius
            )
        } else {
            format!(
                "after the radius of {} eroded the floors, every island is below minimum_island_area, {}",
                size.radius,
                settings.island_area(size)
            )
        };
        Some(empty_bake(&cause))
    }
}

pub(super) fn empty_bake(cause: &str) -> Error {
    Error::new(ErrorKind::EmptyBake, format!("the bake is empty: {cause}"))
}

/// Sources were collected, but none lies in the build volume.
pub(super) fn missed_volume(
    collect: Option<WorldBounds>,
    build: LocalBounds,
    found: LocalBounds,
    pose: &Pose,
) -> Error {
    let as_if_world = WorldBounds::around([build.min(), build.max()]).to_local(pose);
    let collected =
        collect.map_or(String::new(), |bounds| format!(" with the world bounds {bounds}"));
    let mut cause = format!(
        "sources were found{collected}, but no triangle lies in the build volume, the local bounds {build}. In the surface's space the sources span {found}"
    );
    if *pose != Pose::IDENTITY && as_if_world.overlaps(&found) {
        cause += &format!(
            ". World bounds seem to have been passed as local: the surface stands at {}, so the local bounds would be {as_if_world}",
            pose.position()
        );
    }
    empty_bake(&cause)
}
