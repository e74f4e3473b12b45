//! Links

use safer_ffi::derive_ReprC;

use super::geometry::wf_vec3;
use super::guard::guard;
use super::handles::{wf_agent, wf_link, wf_surface, wf_world};
use super::memory::{
    Buffer, Out, SizedOut, definition, definition_type, size_field, write_default,
};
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
    /// Metres from side to side. A wide link is crossed in parallel lanes, at most an agent's width
    /// apart and at most 33 of them. Default 0.
    pub width: f32,
    /// Bit `n` lets agent type `n` use it. Default all.
    pub agent_types: u32,
    /// Flag: `max_length` applies. By default a link between two surfaces that is made with its
    /// ends together closes when they part, and any other stays open.
    pub has_max_length: u32,
    /// A link between two surfaces is closed while its ends are further apart than this.
    pub max_length: f32,
    /// Metres by which the middle of a jump lies above the straight line between the ends. Agents
    /// follow that parabola. Default 0.
    pub arc_height: f32,
}
definition_type!(wf_link_settings, 52);

impl Default for wf_link_settings {
    fn default() -> Self {
        Link::new(Vec3::ZERO, Vec3::ZERO).into()
    }
}

impl From<Link> for wf_link_settings {
    fn from(link: Link) -> Self {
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
            width: link.width,
            agent_types: link.agent_types,
            has_max_length: link.max_length.is_some().into(),
            max_length: link.max_length.unwrap_or(0.0),
            arc_height: link.arc_height,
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
            width: own.width,
            agent_types: own.agent_types,
            max_length: (own.has_max_length != 0).then_some(own.max_length),
            arc_height: own.arc_height,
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
    pub arc_height: f32,
    pub reserved: [u32; 2],
}

impl From<Link> for wf_generated_link {
    fn from(link: Link) -> Self {
        Self {
            start: link.start.into(),
            end: link.end.into(),
            two_way: link.two_way.into(),
            area: link.area,
            snap_distance: link.snap_distance,
            arc_height: link.arc_height,
            reserved: [0; 2],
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
/// next build, and one between two at once. An end that has no ground on its surface attaches to any
/// other that brings some, as a lift does to its landing.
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

/// Changes a link, which keeps its handle. Within one surface the old link serves until the next
/// build takes effect, but is opened or closed at once. It may be called in every step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_link_set(
    world: wf_world,
    link: wf_link,
    start_surface: wf_surface,
    end_surface: wf_surface,
    settings: *const wf_link_settings,
) -> wf_status {
    guard(|| {
        let settings = definition("settings", settings)?.into();
        let (start, end) = (start_surface.into(), end_surface.into());
        world.change(|world| world.set_link(link.into(), start, end, settings))
    })
}

/// Reads a link's settings, with its ends where they are now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_link_get_settings(
    world: wf_world,
    link: wf_link,
    settings: *mut wf_link_settings,
    size: u32,
) -> wf_status {
    guard(|| {
        let settings = SizedOut::new("settings", settings, size)?;
        settings.define(world.ask(|world| world.link(link.into()))?.0)
    })
}

/// Reads the surface that a link's start was given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_link_get_start_surface(
    world: wf_world,
    link: wf_link,
    surface: *mut wf_surface,
) -> wf_status {
    guard(|| Out::one("surface", surface)?.put(world.ask(|world| world.link(link.into()))?.1[0]))
}

/// Reads the surface that a link's end was given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_link_get_end_surface(
    world: wf_world,
    link: wf_link,
    surface: *mut wf_surface,
) -> wf_status {
    guard(|| Out::one("surface", surface)?.put(world.ask(|world| world.link(link.into()))?.1[1]))
}

/// Reads the closed link that an agent is waiting at or heading for, so that the game can send it
/// the lift. It is null if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_agent_get_awaited_link(
    world: wf_world,
    agent: wf_agent,
    link: *mut wf_link,
) -> wf_status {
    guard(|| {
        let link = Out::one("link", link)?;
        link.put(world.ask(|world| world.awaited_link(agent.into()))?.unwrap_or_default())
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

/// Reads two flags: whether each end has ground of an agent type now. A link is not crossed while
/// an end is loose.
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
