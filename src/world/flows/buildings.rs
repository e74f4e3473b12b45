//! Keeps the grids and navmeshes of a surface in agreement, so that one building stops everyone.
//!
//! A footprint that blocks is carved as obstacles. A sampled grid follows the carved navmesh, and
//! any other grid has the surface's obstacles stamped on it.

use std::sync::Arc;

use glam::IVec2;

use super::grids::GridRecord;
use crate::bake::Obstacle;
use crate::error::Result;
use crate::flow::{CostGrid, Footprint, FootprintId, changed_cells};
use crate::navmesh::NavMesh;
use crate::navmesh::tile::Tile;
use crate::stored::stored;
use crate::world::{FootprintHandle, GridHandle, ObstacleHandle, SurfaceHandle, World};

/// An obstacle as a grid last saw it.
#[derive(Clone)]
pub(super) struct ObstacleStamp {
    handle: ObstacleHandle,
    obstacle: Obstacle,
    /// `None` if it stands on another storey.
    pub stamp: Option<FootprintId>,
}

/// The obstacles that stand for a footprint, in the space of its surface.
pub(super) type Carving = Arc<[(ObstacleHandle, Obstacle)]>;

impl World {
    /// The agent type of the surface's navmesh that `grid` was sampled from, if it was.
    pub(super) fn sampled_type(&self, surface: SurfaceHandle, grid: &CostGrid) -> Option<u32> {
        let sampled = grid.sampled_mesh()?;
        let is_version = |mesh: &Arc<NavMesh>| {
            let is_shared = |tile: &Arc<Tile>| {
                mesh.tile(tile.coordinate).is_some_and(|own| Arc::ptr_eq(own, tile))
            };
            mesh.layout == sampled.layout
                && (sampled.tile_count() == 0 || sampled.tiles().any(is_shared))
        };
        let versions = (0..).map_while(|kind| {
            Some([
                self.pathfinder(surface, kind).ok()?.mesh(),
                self.uncarved_navmesh(surface, kind).ok()?,
            ])
        });
        (0..)
            .zip(versions)
            .find(|(_, meshes)| meshes.iter().copied().any(is_version))
            .map(|found| found.0)
    }

    /// Brings a surface's grids up to date with the navmeshes that it has just published.
    pub(in crate::world) fn update_grids(&mut self, surface: SurfaceHandle) -> Result<()> {
        let grids = self.flows.grids.select(|record| record.surface == Some(surface));
        grids.into_iter().try_for_each(|grid| self.update_grid(grid, &[]))
    }

    /// The uncarved navmesh, with its pieces, that says which storey a grid lies on.
    pub(super) fn ground_of(&self, surface: Option<SurfaceHandle>) -> Option<&Arc<NavMesh>> {
        Some(&self.surfaces.get(surface?).ok()?.built.as_ref()?.layers[0].base)
    }

    /// Fits footprints and obstacles to ground that has been baked or loaded under them.
    pub(in crate::world) fn fit_buildings(&mut self) -> Result<()> {
        let has_new_ground = |record: &GridRecord| {
            self.ground_of(record.surface).map(Arc::as_ptr)
                != record.ground.as_ref().map(Arc::as_ptr)
        };
        for grid in self.flows.grids.select(has_new_ground) {
            let ground = self.ground_of(self.flows.grids.get(grid)?.surface).cloned();
            let record = self.flows.grids.get_mut(grid)?;
            let (layout, old) =
                (record.grid.layout(), std::mem::replace(&mut record.ground, ground));
            let reshaped: Vec<[IVec2; 2]> = match (&old, &record.ground) {
                (Some(old), Some(new)) => changed_cells(old, new, &layout).collect(),
                _ => vec![[IVec2::MIN, IVec2::MAX]],
            };
            for handle in self.flows.footprints.select(|record| record.grid == grid) {
                let footprint =
                    self.cost_grid(grid)?.footprint(self.flows.footprints.get(handle)?.id)?;
                if overlaps(&reshaped, layout.cells_round(footprint.outline()))
                    && let Ok(obstacles) = self.obstacles_for(grid, footprint)
                {
                    self.carve_footprint(handle, obstacles)?;
                }
            }
            self.update_grid(grid, &reshaped)?;
        }
        Ok(())
    }

    /// `reshaped` has the first and last cell of each patch whose uncarved ground has changed.
    pub(super) fn update_grid(&mut self, grid: GridHandle, reshaped: &[[IVec2; 2]]) -> Result<()> {
        let &GridRecord { surface, agent_type, .. } = self.flows.grids.get(grid)?;
        let Some((surface, ground)) = surface.zip(self.ground_of(surface).cloned()) else {
            return Ok(());
        };
        let Some(agent_type) = agent_type else {
            return self.stamp_obstacles(grid, surface, &ground, reshaped);
        };
        // A bake may have dropped its agent type.
        let Ok(mesh) = self.pathfinder(surface, agent_type).map(|own| own.mesh().clone()) else {
            return Ok(());
        };
        let record = self.flows.grids.get_mut(grid)?;
        if record.grid.sampled_mesh().is_some_and(|sampled| !Arc::ptr_eq(sampled, &mesh)) {
            record.version += u64::from(Arc::make_mut(&mut record.grid).resample(&mesh));
        }
        Ok(())
    }

    /// Stamps the obstacles that are new or have moved, and takes away those that are gone.
    fn stamp_obstacles(
        &mut self,
        grid: GridHandle,
        surface: SurfaceHandle,
        ground: &NavMesh,
        reshaped: &[[IVec2; 2]],
    ) -> Result<()> {
        let footprints = self.flows.footprints.iter().filter(|(_, record)| record.grid == grid);
        let mut own: Vec<ObstacleHandle> =
            footprints.flat_map(|(_, record)| record.carving.iter().map(|part| part.0)).collect();
        own.sort_unstable();
        let mut present: Vec<_> = self
            .obstacles
            .iter()
            .filter(|(handle, placed)| {
                placed.surface == surface
                    && placed.item.area().is_none()
                    && own.binary_search(handle).is_err()
            })
            .map(|(handle, placed)| (handle, &placed.item))
            .collect();
        present.sort_unstable_by_key(|&(handle, _)| handle);

        let record = self.flows.grids.get_mut(grid)?;
        let layout = record.grid.layout();
        let mut stamps: Vec<Option<ObstacleStamp>> = vec![None; present.len()];
        let mut changes = 0;
        for known in record.obstacles.iter() {
            let stays = |&index: &usize| {
                let cells = || {
                    let bounds = known.obstacle.bounds();
                    layout.cells_round([bounds.min(), bounds.max()])
                };
                *present[index].1 == known.obstacle
                    && (reshaped.is_empty() || !overlaps(reshaped, cells()))
            };
            match present.binary_search_by_key(&known.handle, |own| own.0).ok().filter(stays) {
                Some(index) => stamps[index] = Some(known.clone()),
                None => {
                    let unstamp = |id| Arc::make_mut(&mut record.grid).unstamp(id).is_ok();
                    changes += u64::from(known.stamp.is_some_and(unstamp));
                }
            }
        }
        let stamps = stamps.into_iter().zip(present).map(|(kept, (handle, obstacle))| {
            kept.unwrap_or_else(|| {
                let stamp = Footprint::under(obstacle, &layout, ground)
                    .and_then(|footprint| Arc::make_mut(&mut record.grid).stamp(footprint).ok());
                changes += u64::from(stamp.is_some());
                ObstacleStamp { handle, obstacle: obstacle.clone(), stamp }
            })
        });
        record.obstacles = stamps.collect();
        record.version += changes.min(1);
        Ok(())
    }

    /// What a footprint in the space of `grid` carves. It fails if the world has no room for that.
    pub(super) fn obstacles_for(
        &self,
        grid: GridHandle,
        footprint: &Footprint,
    ) -> Result<Vec<Obstacle>> {
        let record = self.flows.grids.get(grid)?;
        let obstacles = match record.surface {
            Some(_) => footprint.obstacles(
                &record.grid.layout(),
                self.ground_of(record.surface).map(Arc::as_ref),
            )?,
            None => Vec::new(),
        };
        self.obstacles.check_room(obstacles.len()).map(|()| obstacles)
    }

    /// Puts these obstacles in the place of a footprint's own.
    pub(super) fn carve_footprint(
        &mut self,
        handle: FootprintHandle,
        obstacles: Vec<Obstacle>,
    ) -> Result<()> {
        let record = self.flows.footprints.get(handle)?;
        let (old, Some(surface)) =
            (record.carving.clone(), self.flows.grids.get(record.grid)?.surface)
        else {
            return Ok(());
        };
        if old.iter().map(|part| &part.1).eq(&obstacles) {
            return Ok(());
        }
        self.remove_carving(&old);
        let to_world = self.surfaces.get(surface)?.pose().matrix();
        let add = |obstacle: Obstacle| {
            Ok((self.add_obstacle(surface, obstacle.in_space(to_world))?, obstacle))
        };
        let carving = obstacles.into_iter().map(add).collect::<Result<_>>()?;
        self.flows.footprints.get_mut(handle).map(|record| record.carving = carving)
    }

    pub(super) fn remove_carving(&mut self, carving: &Carving) {
        // They are gone already if their surface is.
        carving.iter().for_each(|&(obstacle, _)| drop(self.remove_obstacle(obstacle)));
    }
}

fn overlaps(ranges: &[[IVec2; 2]], [low, high]: [IVec2; 2]) -> bool {
    ranges.iter().any(|range| range[0].cmple(high).all() && low.cmple(range[1]).all())
}

stored! { struct ObstacleStamp { 1 handle, 2 obstacle, 3 stamp } }
