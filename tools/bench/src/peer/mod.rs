//! The libraries that Wayfold is measured beside, behind safe types.

#![allow(unsafe_code)]

#[cfg(feature = "rust-peers")]
pub mod dodgy;
mod editor;
mod embree;
mod ffi;
#[cfg(feature = "rust-peers")]
pub mod polyanya;
#[cfg(test)]
mod tests;

use std::marker::PhantomData;

use anyhow::{Result, ensure};
use glam::Vec3;
use wayfold::crowd::AgentSettings;
use wayfold_levels::{Grid, Mesh};

pub use editor::{Edit, Editor};
pub use embree::RayScene;
pub use ffi::{Settings, Volume};

impl Settings {
    /// The reference settings, which are also Wayfold's defaults.
    pub const REFERENCE: Self = Self {
        cell_size: 0.25,
        cell_height: 0.1,
        tile_size: 128,
        edge_error: 1.3,
        radius: 0.5,
        height: 2.0,
        climb: 0.4,
        slope: 45.0,
    };

    /// The exact outline of a map, for a point agent.
    pub const OUTLINE: Self =
        Self { cell_size: 1.0, tile_size: 64, edge_error: 0.1, radius: 0.0, ..Self::REFERENCE };
}

/// An object of the shim, and the function that frees it.
struct Owned {
    handle: ffi::Handle,
    free: unsafe extern "C" fn(ffi::Handle),
}

impl Owned {
    fn new(
        handle: ffi::Handle,
        free: unsafe extern "C" fn(ffi::Handle),
        failure: &'static str,
    ) -> Result<Self> {
        ensure!(!handle.is_null(), failure);
        Ok(Self { handle, free })
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        // SAFETY: `free` is the one for this kind of handle, which is not used again.
        unsafe { (self.free)(self.handle) }
    }
}

fn check_indices(mesh: &Mesh) -> Result<()> {
    let highest = mesh.triangles.as_flattened().iter().max();
    ensure!(
        highest.is_some_and(|&index| (index as usize) < mesh.vertices.len()),
        "the level has no triangles, or an index out of range"
    );
    Ok(())
}

pub struct NavMesh(Owned);

impl NavMesh {
    /// The mesh's transform is ignored.
    pub fn from_triangles(mesh: &Mesh, settings: &Settings) -> Result<Self> {
        Self::with_volumes(mesh, &[], settings)
    }

    /// As [`NavMesh::from_triangles`], with areas below 16.
    pub fn with_volumes(mesh: &Mesh, volumes: &[Volume], settings: &Settings) -> Result<Self> {
        ensure!(volumes.iter().all(|volume| volume.area < 16), "Detour has 16 flags");
        let volume_count = volumes.len().try_into()?;
        let Mesh { vertices, triangles, .. } = mesh;
        check_indices(mesh)?;
        let (vertex_count, triangle_count) =
            (vertices.len().try_into()?, triangles.len().try_into()?);
        // SAFETY: the counts are those of the arrays, and every index is in range.
        Self::new(unsafe {
            ffi::peer_bake_triangles(
                settings,
                vertices.as_ptr(),
                vertex_count,
                triangles.as_ptr(),
                triangle_count,
                volumes.as_ptr(),
                volume_count,
            )
        })
    }

    pub fn from_grid(grid: &Grid, settings: &Settings) -> Result<Self> {
        let Grid { width, height, ref open } = *grid;
        ensure!(open.len() == width as usize * height as usize, "the map is not a rectangle");
        let (width, height) = (width.try_into()?, height.try_into()?);
        // SAFETY: `open` has a cell for each column of each row.
        Self::new(unsafe { ffi::peer_bake_grid(settings, open.as_ptr(), width, height) })
    }

    fn new(handle: ffi::Handle) -> Result<Self> {
        Owned::new(handle, ffi::peer_mesh_free, "Recast could not bake the level").map(Self)
    }

    pub fn polygon_count(&self) -> usize {
        // SAFETY: the handle is a live mesh.
        unsafe { ffi::peer_mesh_polygons(self.0.handle) as usize }
    }
}

pub struct Search<'a>(Owned, PhantomData<&'a NavMesh>);

impl<'a> Search<'a> {
    pub fn new(mesh: &'a NavMesh) -> Result<Self> {
        // SAFETY: the mesh outlives the search.
        unsafe { Self::on(mesh.0.handle) }
    }

    /// # Safety
    /// `mesh` is a mesh that lives for `'a`, and does not change during a call.
    unsafe fn on(mesh: ffi::Handle) -> Result<Self> {
        // SAFETY: the caller's promise.
        let handle = unsafe { ffi::peer_search_new(mesh) };
        let search = Owned::new(handle, ffi::peer_search_free, "Detour could not start a search")?;
        Ok(Self(search, PhantomData))
    }

    pub fn set_filter(&mut self, mask: u32, costs: &[f32; 32]) {
        // SAFETY: the handle is a live search.
        unsafe { ffi::peer_search_set_filter(self.0.handle, mask, costs) }
    }

    /// Metres in plan view, if the path is complete.
    pub fn length(&mut self, pair: &[Vec3; 2]) -> Option<f32> {
        // SAFETY: the handle is a live search.
        Some(unsafe { ffi::peer_search_length(self.0.handle, pair) })
            .filter(|&length| length >= 0.0)
    }
}

pub struct Crowd<'a> {
    crowd: Owned,
    count: usize,
    mesh: PhantomData<&'a NavMesh>,
}

impl<'a> Crowd<'a> {
    /// An agent at each start, which already has its corridor to the goal.
    pub fn new(mesh: &'a NavMesh, pairs: &[[Vec3; 2]], agent: &AgentSettings) -> Result<Self> {
        // Its proximity grid has four entries for each agent, and indices of 16 bits.
        ensure!((1..16_384).contains(&pairs.len()), "DetourCrowd takes 1 to 16,383 agents");
        // SAFETY: the count is that of `pairs`, and the mesh outlives the crowd.
        let handle = unsafe {
            ffi::peer_crowd_new(
                mesh.0.handle,
                pairs.as_ptr(),
                pairs.len() as i32,
                agent.radius,
                agent.height,
                agent.locomotion.max_speed,
                agent.locomotion.max_acceleration,
            )
        };
        let crowd = Owned::new(handle, ffi::peer_crowd_free, "a pair is off Detour's mesh")?;
        Ok(Self { crowd, count: pairs.len(), mesh: PhantomData })
    }

    pub fn step(&mut self, seconds: f32) {
        // SAFETY: the handle is a live crowd.
        unsafe { ffi::peer_crowd_step(self.crowd.handle, seconds) }
    }

    /// Each agent's position and velocity.
    pub fn motions(&self) -> Vec<[Vec3; 2]> {
        let mut motions = vec![[Vec3::ZERO; 2]; self.count];
        // SAFETY: there is room for every agent.
        unsafe { ffi::peer_crowd_read(self.crowd.handle, motions.as_mut_ptr()) };
        motions
    }
}
