//! Changes to a surface's ground. They take effect when its next build is published.

use std::sync::Arc;

use glam::{Affine3A, DAffine3};

use super::build::{BakeOptions, Edits, Foundation, Recipe, TileEdit};
use super::{JobHandle, ObstacleHandle, SourceHandle, SurfaceHandle, World};
use crate::bake::{MOST_AGENT_SIZES, Obstacle, Source};
use crate::error::{Result, refuse};
use crate::geometry::LocalBounds;
use crate::navmesh::{NavMesh, TileRange};
use crate::stored::stored;

/// Beyond this many boxes of pending changes, one box round all of them takes their place.
const MOST_CHANGED_BOXES: usize = 4096;

/// Something in the local space of a surface.
#[derive(Clone)]
pub(super) struct Placed<T> {
    pub surface: SurfaceHandle,
    pub item: T,
}

impl World {
    pub(super) fn to_local(&self, surface: SurfaceHandle) -> Result<DAffine3> {
        Ok(self.surfaces.get(surface)?.pose().matrix().inverse())
    }

    /// Notes that the ground at a source may have changed.
    fn touch(
        &mut self,
        surface: SurfaceHandle,
        handle: SourceHandle,
        source: &Source,
    ) -> Result<()> {
        let Edits { changed, sources, props, .. } = self.surfaces.get_mut(surface)?.edit();
        sources.insert(handle.slot());
        props.insert(handle.slot());
        changed.extend(source.local_bounds());
        if changed.len() > MOST_CHANGED_BOXES {
            *changed = vec![LocalBounds::around(
                changed.iter().flat_map(|bounds| [bounds.min(), bounds.max()]),
            )];
        }
        Ok(())
    }

    /// Adds geometry, placed in world space. From then on it moves with the surface. On a navmesh
    /// that was loaded or imported, it blocks or marks the ground that it stands on.
    pub fn add_source(&mut self, surface: SurfaceHandle, source: Source) -> Result<SourceHandle> {
        let item = source.in_space(self.to_local(surface)?);
        let handle = self.sources.insert(Placed { surface, item: item.clone() })?;
        self.touch(surface, handle, &item).map(|()| handle)
    }

    /// Gives a source a new transform in world space.
    pub fn move_source(&mut self, source: SourceHandle, transform: Affine3A) -> Result<()> {
        let Placed { surface, item } = self.sources.get(source)?;
        let (surface, moved) =
            (*surface, item.clone().with_transform(transform)?.in_space(self.to_local(*surface)?));
        let old = std::mem::replace(&mut self.sources.get_mut(source)?.item, moved.clone());
        self.touch(surface, source, &old)?;
        self.touch(surface, source, &moved)
    }

    /// Removes a source.
    pub fn remove_source(&mut self, source: SourceHandle) -> Result<()> {
        let Placed { surface, item } = self.sources.remove(source)?;
        self.touch(surface, source, &item)
    }

    /// Adds an obstacle, placed in world space, that is carved out of the surface's navmeshes.
    /// It needs no sources, so it also works on a navmesh that was loaded or imported.
    pub fn add_obstacle(
        &mut self,
        surface: SurfaceHandle,
        obstacle: Obstacle,
    ) -> Result<ObstacleHandle> {
        let handle = self
            .obstacles
            .insert(Placed { surface, item: obstacle.in_space(self.to_local(surface)?) })?;
        self.surfaces.get_mut(surface)?.edit().obstacles.insert(handle.slot());
        Ok(handle)
    }

    /// Gives an obstacle a new transform in world space.
    pub fn move_obstacle(&mut self, obstacle: ObstacleHandle, transform: Affine3A) -> Result<()> {
        let Placed { surface, item } = self.obstacles.get(obstacle)?;
        let moved = item.clone().with_transform(transform)?.in_space(self.to_local(*surface)?);
        self.replace_obstacle(obstacle, moved)
    }

    /// Makes an obstacle an area patch of this type, or with `None`, one that removes the ground.
    pub fn set_obstacle_area(
        &mut self,
        obstacle: ObstacleHandle,
        area: impl Into<Option<u32>>,
    ) -> Result<()> {
        let changed = self.obstacles.get(obstacle)?.item.clone().with_area(area)?;
        self.replace_obstacle(obstacle, changed)
    }

    fn replace_obstacle(&mut self, obstacle: ObstacleHandle, new: Obstacle) -> Result<()> {
        let Placed { surface, item } = self.obstacles.get_mut(obstacle)?;
        if new != *item {
            self.surfaces.get_mut(*surface)?.edit().obstacles.insert(obstacle.slot());
            *item = new;
        }
        Ok(())
    }

    /// Removes an obstacle.
    pub fn remove_obstacle(&mut self, obstacle: ObstacleHandle) -> Result<()> {
        let surface = self.obstacles.remove(obstacle)?.surface;
        self.surfaces.get_mut(surface)?.edit().obstacles.insert(obstacle.slot());
        Ok(())
    }

    /// Adds the tiles of `part` to a navmesh, in place of any that it has there. On a baked surface,
    /// those at which a source has been edited since the bake are baked again.
    pub fn load_tiles(
        &mut self,
        surface: SurfaceHandle,
        agent_type: u32,
        part: impl Into<Arc<NavMesh>>,
    ) -> Result<()> {
        let (surface, part) = (self.surfaces.get_mut(surface)?, part.into());
        surface.pathfinder(agent_type)?.mesh().layout.check_same(&part.layout)?;
        surface.edit().tiles.push(TileEdit::Load(agent_type as usize, part));
        Ok(())
    }

    /// Removes a range of tiles from all of a surface's navmeshes. Editing a source there
    /// afterwards bakes the tiles that it touches again.
    pub fn unload_tiles(&mut self, surface: SurfaceHandle, range: TileRange) -> Result<()> {
        let surface = self.surfaces.get_mut(surface)?;
        surface.crowd()?;
        surface.edit().unload(range);
        Ok(())
    }

    /// Bakes a surface from its sources, and waits for the result.
    pub fn bake(&mut self, surface: SurfaceHandle, options: BakeOptions) -> Result<()> {
        let recipe = self.recipe(surface, options)?;
        self.build_now(surface, Some(Foundation::Bake(recipe)))
    }

    /// Starts baking a surface from its sources. Its old navmeshes serve until the job is
    /// published. If a build is already running on the surface, this one follows it.
    pub fn start_bake(
        &mut self,
        surface: SurfaceHandle,
        options: BakeOptions,
    ) -> Result<JobHandle> {
        let recipe = self.recipe(surface, options)?;
        self.start_build(surface, Some(Foundation::Bake(recipe)), false)
    }

    /// Gives a surface ready-made navmeshes in its local space, one for each agent type, and
    /// waits for their search tables. If they were baked from its present sources, pass the
    /// options used, so that later edits of those sources rebuild tiles.
    pub fn set_navmeshes(
        &mut self,
        surface: SurfaceHandle,
        meshes: Vec<Arc<NavMesh>>,
        baked_with: Option<BakeOptions>,
    ) -> Result<()> {
        let foundation = self.ready_made(surface, meshes, baked_with)?;
        self.build_now(surface, Some(foundation))
    }

    /// As [`World::set_navmeshes`], as a job.
    pub fn start_set_navmeshes(
        &mut self,
        surface: SurfaceHandle,
        meshes: Vec<Arc<NavMesh>>,
        baked_with: Option<BakeOptions>,
    ) -> Result<JobHandle> {
        let foundation = self.ready_made(surface, meshes, baked_with)?;
        self.start_build(surface, Some(foundation), false)
    }

    /// Makes all pending edits take effect now. Only the tiles that they touch are rebuilt. If
    /// a bake is running on the surface, this takes its place and does its work. It fails, and
    /// changes nothing, if the navmesh has no way to follow an edit of a source.
    pub fn rebuild(&mut self, surface: SurfaceHandle) -> Result<()> {
        self.check_has_ground(surface)?;
        self.build_now(surface, None)
    }

    /// As [`World::rebuild`], as a job. If it is cancelled or fails, the edits stay pending.
    pub fn start_rebuild(&mut self, surface: SurfaceHandle) -> Result<JobHandle> {
        self.check_has_ground(surface)?;
        self.start_build(surface, None, false)
    }

    fn recipe(&self, surface: SurfaceHandle, options: BakeOptions) -> Result<Recipe> {
        options.check()?;
        Ok(Recipe { options, pose: *self.surfaces.get(surface)?.pose() })
    }

    fn ready_made(
        &self,
        surface: SurfaceHandle,
        meshes: Vec<Arc<NavMesh>>,
        baked_with: Option<BakeOptions>,
    ) -> Result<Foundation> {
        if !(1..=MOST_AGENT_SIZES).contains(&meshes.len()) {
            refuse!(
                InvalidArgument,
                "there are {} navmeshes; a surface takes 1 to {MOST_AGENT_SIZES}",
                meshes.len()
            );
        }
        if let Some(options) =
            baked_with.as_ref().filter(|options| options.sizes.len() != meshes.len())
        {
            refuse!(
                InvalidArgument,
                "there are {} navmeshes for {} agent sizes",
                meshes.len(),
                options.sizes.len()
            );
        }
        Ok(Foundation::Meshes(
            meshes,
            baked_with.map(|options| self.recipe(surface, options)).transpose()?,
        ))
    }
}

stored! { struct Placed<Source> { 1 surface, 2 item } }
stored! { struct Placed<Obstacle> { 1 surface, 2 item } }
