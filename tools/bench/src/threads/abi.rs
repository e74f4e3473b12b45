//! A world behind the C ABI, whose locks decide who waits for whom.
#![allow(unsafe_code, reason = "it calls the C ABI as a C program does")]

use std::ffi::c_void;
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::{Result, ensure};
use glam::Vec3;
use wayfold::world::{SurfaceHandle, World};

/// `wf_query_settings`, as the first release has it.
#[derive(Default)]
#[repr(C)]
struct QuerySettings {
    size: u32,
    agent_type: u32,
    surface: u64,
    area_mask: u32,
    area_costs: [f32; 32],
    rest: [u32; 3],
}

/// Room for `wf_world_settings`, `wf_bake_settings` and `wf_path`, as the first release has them.
type WorldSettings = [u32; 4];
type BakeSettings = [u32; 28];
type PathResult = [u32; 8];

// A handle is passed as its one `u64` is, and `Vec3` has the layout of `wf_vec3`.
unsafe extern "C" {
    fn wf_default_world_settings(settings: &mut WorldSettings, size: u32) -> u32;
    fn wf_default_bake_settings(settings: &mut BakeSettings, size: u32) -> u32;
    fn wf_default_query_settings(settings: &mut QuerySettings, size: u32) -> u32;
    safe fn wf_world_create(settings: &WorldSettings, world: &mut u64) -> u32;
    safe fn wf_world_destroy(world: u64) -> u32;
    safe fn wf_world_restore(world: u64, snapshot: u64) -> u32;
    safe fn wf_world_step(world: u64, time_step: f32) -> u32;
    fn wf_snapshot_from_bytes(bytes: *const u8, count: u32, threads: u32, made: &mut u64) -> u32;
    safe fn wf_snapshot_destroy(snapshot: u64) -> u32;
    fn wf_surface_bake(
        world: u64,
        surface: u64,
        settings: &BakeSettings,
        sizes: *const c_void,
        size_count: u32,
    ) -> u32;
    fn wf_query_path(
        world: u64,
        start: Vec3,
        goal: Vec3,
        settings: &QuerySettings,
        path: &mut PathResult,
        points: *mut c_void,
        point_capacity: u32,
        point_count: *mut u32,
    ) -> u32;
}

fn check(status: u32) -> Result<()> {
    ensure!(status == 0, "a call of the C ABI returned status {status}");
    Ok(())
}

pub struct SharedWorld {
    world: u64,
    /// The state that it starts from.
    snapshot: u64,
    surface: u64,
    query: QuerySettings,
}

impl SharedWorld {
    /// A copy of `world`, in which paths pay `cost` for a metre of `area`.
    pub fn new(world: &World, surface: SurfaceHandle, area: u32, cost: f32) -> Result<Self> {
        let (bytes, mut settings) = (world.snapshot().to_bytes(), WorldSettings::default());
        let mut own = Self {
            world: 0,
            snapshot: 0,
            surface: surface.to_bits(),
            query: QuerySettings::default(),
        };
        // SAFETY: each size and count is that of its argument.
        unsafe {
            check(wf_default_world_settings(&mut settings, size_of::<WorldSettings>() as u32))?;
            check(wf_default_query_settings(&mut own.query, size_of::<QuerySettings>() as u32))?;
            check(wf_snapshot_from_bytes(
                bytes.as_ptr(),
                bytes.len().try_into()?,
                0,
                &mut own.snapshot,
            ))?;
        }
        own.query.area_costs[area as usize] = cost;
        check(wf_world_create(&settings, &mut own.world))?;
        own.rewind().map(|()| own)
    }

    pub fn rewind(&self) -> Result<()> {
        check(wf_world_restore(self.world, self.snapshot))
    }

    pub fn step(&self, time_step: f32) -> Result<()> {
        check(wf_world_step(self.world, time_step))
    }

    /// The blocking call. No two bakes are quite alike, since a world reuses the result of one.
    pub fn bake(&self) -> Result<()> {
        /// Where `wf_bake_settings` has `minimum_island_area`.
        const ISLAND_AREA: usize = 5;
        static BAKES: AtomicU32 = AtomicU32::new(0);
        let mut settings = BakeSettings::default();
        // SAFETY: the size is that of the settings, and there are no agent sizes.
        unsafe {
            check(wf_default_bake_settings(&mut settings, size_of::<BakeSettings>() as u32))?;
            settings[ISLAND_AREA] += BAKES.fetch_add(1, Ordering::Relaxed);
            check(wf_surface_bake(self.world, self.surface, &settings, null(), 0))
        }
    }

    pub fn find_path(&self, start: Vec3, goal: Vec3) -> Result<()> {
        let path = &mut PathResult::default();
        // SAFETY: null, 0 and null ask for no points.
        check(unsafe {
            wf_query_path(self.world, start, goal, &self.query, path, null_mut(), 0, null_mut())
        })
    }
}

impl Drop for SharedWorld {
    fn drop(&mut self) {
        wf_world_destroy(self.world);
        wf_snapshot_destroy(self.snapshot);
    }
}
