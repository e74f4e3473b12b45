//! Leads an agent out of a building that has landed on it, or that a follower was spawned in.

use glam::Vec3;

use super::agent::{Agent, Footing, Order};
use super::step::Situation;
use crate::flow::{FlowStatus, GridField};
use crate::navmesh::{Filter, Location, NavMesh};

/// How far, in its own radii, an agent walks to other ground: when its floor has gone, and when a
/// building stands on it.
const MAX_RADII_TO_FLOOR: f32 = 16.0;
const MAX_RADII_IN_BUILDING: f32 = 256.0;
/// Cells along a field within which its follower looks for ground.
const MAX_CELLS_IN_BUILDING: usize = 128;

impl Agent {
    /// Sets off from `place` for the mesh. False if there is no ground near. `base` is the mesh
    /// without its obstacles, and `grid` the field that the agent follows.
    pub(super) fn escape(
        &mut self,
        place: Vec3,
        mesh: &NavMesh,
        base: &NavMesh,
        grid: Option<&GridField>,
    ) -> bool {
        let Some(location) = self.way_out(place, mesh, base, grid) else { return false };
        self.location = location;
        let distance = mesh.layout.lattice.snap(place).distance(location.point) * mesh.step();
        match self.footing {
            Footing::Mesh if distance <= 0.1 * self.settings.radius => {
                self.stand_at(mesh, location)
            }
            Footing::Mesh | Footing::Off => self.footing = Footing::Returning,
            Footing::Returning | Footing::Link { .. } => {}
        }
        true
    }

    fn way_out(
        &self,
        place: Vec3,
        mesh: &NavMesh,
        base: &NavMesh,
        grid: Option<&GridField>,
    ) -> Option<Location> {
        let settings = &self.settings;
        let ground_at = |point| mesh.locate(point, settings.footing_reach(), settings.mask());
        let by_field = || {
            let field = grid.filter(|field| is_in_building(field, place))?;
            field.way_from(place).take(MAX_CELLS_IN_BUILDING).find_map(ground_at)
        };
        let on_its_storey = |polygon: u32| {
            let height = mesh.height(mesh.edges_of(polygon)[0].start_location());
            mesh.is_open(polygon, settings.mask()) && (height - place.y).abs() < settings.height
        };
        ground_at(place).or_else(by_field).or_else(|| {
            // Ground that is still there, or a roof, tells a building from a floor that has gone.
            let most = MAX_RADII_IN_BUILDING * settings.radius;
            let roof = base.height_at(place + Vec3::Y * most, most + settings.height, &Filter::ALL);
            // A grid's field will soon show the building, and then leads out in a better direction.
            let goes_far = matches!(roof, Ok(Some(_)))
                && grid.is_none_or(|field| is_in_building(field, place));
            let reach = if goes_far { most } else { MAX_RADII_TO_FLOOR * settings.radius };
            mesh.locate_where(place, reach.max(settings.path.snap_distance), on_its_storey)
        })
    }

    /// An agent that is off the mesh stays there, unless its field shows a building round it.
    pub(super) fn leave_building(&mut self, here: &Situation) {
        self.is_asleep = !matches!(self.order, Order::Field(_));
        let Some(field) = here.grid.filter(|_| here.looks) else { return };
        let (place, base) = (self.position, here.around.pathfinders.of(&self.settings).base());
        if !self.control.is_stopped
            && is_in_building(field, place)
            && self.escape(place, here.mesh, base, Some(field))
        {
            self.forget_plan();
        }
    }
}

fn is_in_building(field: &GridField, place: Vec3) -> bool {
    field.guide(place).status == FlowStatus::Escaping
}
