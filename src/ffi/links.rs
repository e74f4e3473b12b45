//! Links

use safer_ffi::derive_ReprC;

use super::geometry::wf_vec3;
use super::guard::guard;
use super::handles::{wf_link, wf_surface, wf_world};
use super::memory::{Buffer, Out, definition, definition_type, size_field, write_default};
use super::status::wf_status;
use crate::Vec3;
use crate::navmesh::Link;

/// A way between two points of the mesh that is not walked.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_link_settings {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    /// Where it is entered.
    pub start: wf_vec3,
    /// Where it is left.
    pub end: wf_vec3,
    /// Flag: it can also be crossed from the end to the start. Default 1.
    pub two_way: u32,
    /// Flag: `cost` applies. By default it costs its length times the cost of its area.
    pub has_cost: u32,
    /// The whole cost of crossing.
    pub cost: f32,
    /// A filter that closes this area closes the link. Default 0.
    pub area: u32,
    /// How far each end may be from the mesh, in metres. Default 1.
    pub snap_distance: f32,
    /// Flag: it can be crossed now. Default 1.
    pub enabled: u32,
}
definition_type!(wf_link_settings, 52);

impl Default for wf_link_settings {
    fn default() -> Self {
        let link = Link::new(Vec3::ZERO, Vec3::ZERO);
        Self {
            size: size_field::<Self>(),
            start: link.start.into(),
            end: link.end.into(),
            two_way: link.two_way.into(),
            has_cost: link.cost.is_some().into(),
            cost: link.cost.unwrap_or(0.0),
            area: link.area,
            snap_distance: link.snap_distance,
            enabled: link.enabled.into(),
        }
    }
}

impl From<wf_link_settings> for Link {
    fn from(own: wf_link_settings) -> Self {
        Self {
            start: own.start.into(),
            end: own.end.into(),
            two_way: own.two_way != 0,
            cost: (own.has_cost != 0).then_some(own.cost),
            area: own.area,
            snap_distance: own.snap_distance,
            enabled: own.enabled != 0,
            ..Self::new(Vec3::ZERO, Vec3::ZERO)
        }
    }
}

/// A jump or a drop that a bake found. The fields are those of `wf_link_settings`.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_generated_link {
    pub start: wf_vec3,
    pub end: wf_vec3,
    pub two_way: u32,
    pub area: u32,
    pub snap_distance: f32,
    pub reserved: [u32; 3],
}

impl From<Link> for wf_generated_link {
    fn from(link: Link) -> Self {
        Self {
            start: link.start.into(),
            end: link.end.into(),
            two_way: link.two_way.into(),
            area: link.area,
            snap_distance: link.snap_distance,
            reserved: [0; 3],
        }
    }
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_link_settings(
    settings: *mut wf_link_settings,
    size: u32,
) -> wf_status {
    guard(|| write_default("settings", settings, size))
}

/// Adds a link whose ends lie on these surfaces. A link within one surface takes effect with its
/// next build, and one between two at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_link_add(
    world: wf_world,
    start_surface: wf_surface,
    end_surface: wf_surface,
    settings: *const wf_link_settings,
    link: *mut wf_link,
) -> wf_status {
    guard(|| {
        let (settings, link) = (definition("settings", settings)?.into(), Out::one("link", link)?);
        let (start, end) = (start_surface.into(), end_surface.into());
        link.put(world.change(|world| world.add_link(start, end, settings))?)
    })
}

/// Removes a link. It is closed at once.
#[unsafe(no_mangle)]
pub extern "C" fn wf_link_remove(world: wf_world, link: wf_link) -> wf_status {
    guard(|| world.change(|world| world.remove_link(link.into())))
}

/// Opens or closes a link at once. Agents that need it plan again.
#[unsafe(no_mangle)]
pub extern "C" fn wf_link_set_enabled(world: wf_world, link: wf_link, enabled: u32) -> wf_status {
    guard(|| world.change(|world| world.set_link_enabled(link.into(), enabled != 0)))
}

/// Reads two flags: whether each end lies on the navmesh of an agent type. A link with a loose end
/// is never crossed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_link_get_attachment(
    world: wf_world,
    link: wf_link,
    agent_type: u32,
    start_attached: *mut u32,
    end_attached: *mut u32,
) -> wf_status {
    guard(|| {
        let start = Out::one("start_attached", start_attached)?;
        let end = Out::one("end_attached", end_attached)?;
        let attachment = world.ask(|world| world.link_attachment(link.into(), agent_type))?;
        start.put(attachment.start)?;
        end.put(attachment.end)
    })
}

/// Reads the links that the bake generated. They are not part of a navmesh file: a game that loads
/// one without its sources stores these and adds them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_surface_get_generated_links(
    world: wf_world,
    surface: wf_surface,
    agent_type: u32,
    links: *mut wf_generated_link,
    capacity: u32,
    count: *mut u32,
) -> wf_status {
    guard(|| {
        let found = world.ask(|world| world.generated_links(surface.into(), agent_type))?;
        Buffer::new("links", links, capacity, count)?.fill(found.into_iter())
    })
}
