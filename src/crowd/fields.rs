//! The flow fields that a crowd's agents follow.

use std::mem::discriminant;
use std::sync::Arc;

use glam::Vec3;

use super::agent::{Agent, Arrival, Footing, Order, Progress};
use super::preferred::{FieldMarch, Leg};
use super::{AgentId, Crowd};
use crate::error::Result;
use crate::flow::{Field, FlowStatus, GridField, MeshField};
use crate::navmesh::Location;
use crate::path::{Pathfinder, Router};
use crate::slots::{Key, Slots};
use crate::stored::stored;

/// Radii by which the way from a settled follower to its goal may change before it sets off again.
const SETTLED_SLACK: f32 = 8.0;

/// Names a field of one [`Crowd`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FieldId(pub(super) Key);

#[derive(Clone, Default)]
pub(super) struct Followed {
    pub field: Option<Arc<Field>>,
    /// The goal that its followers share, wherever round it they stop.
    pub rally: Vec3,
    /// Square metres that those who have arrived cover.
    pub settled_area: f32,
}

impl Crowd {
    /// Adds a field that is not built yet. Agents that follow it wait until it is set.
    pub fn add_field(&mut self) -> Result<FieldId> {
        self.fields.insert(Followed::default()).map(FieldId)
    }

    /// Replaces a field. Followers that had settled set off again only if their goal has moved,
    /// or a building stands on them.
    pub fn set_field(&mut self, id: FieldId, field: impl Into<Arc<Field>>) -> Result<()> {
        let field = field.into();
        let followed = self.fields.get_mut(id.0)?;
        followed.rally = field.goals().next().unwrap_or_default();
        for agent in self.agents.select_mut(|agent| agent.order == Order::Field(id.0)) {
            agent.change_field(followed.field.as_deref(), &field);
        }
        followed.field = Some(field);
        Ok(())
    }

    /// Removes a field. Its followers stop, and those under way report [`super::EventKind::PathFailed`].
    pub fn remove_field(&mut self, id: FieldId) -> Result<()> {
        self.fields.remove(id.0)?;
        for agent in self.agents.select_mut(|agent| agent.order == Order::Field(id.0)) {
            if agent.progress == Progress::Arrived {
                agent.cancel_order()
            } else {
                agent.lose_target()
            }
        }
        Ok(())
    }

    /// Makes an agent follow a field, and settle round its goal.
    pub fn follow_field(&mut self, agent: AgentId, field: FieldId) -> Result<()> {
        self.fields.get(field.0)?;
        let agent = self.agents.get_mut(agent.0)?;
        if agent.order != Order::Field(field.0) {
            (agent.order, agent.member, agent.search.partial_searches) =
                (Order::Field(field.0), None, 0);
            agent.goal = agent.position;
            agent.plan.reset(agent.location);
            agent.set_off();
        }
        Ok(())
    }

    pub(super) fn measure_settled_followers(&mut self) {
        if self.fields.len() == 0 {
            return;
        }
        self.fields.iter_mut().for_each(|(_, followed)| followed.settled_area = 0.0);
        for (_, agent) in self.agents.iter() {
            if let (&Order::Field(key), Progress::Arrived) = (&agent.order, agent.progress)
                && let Ok(followed) = self.fields.get_mut(key)
            {
                followed.settled_area +=
                    std::f32::consts::PI * agent.settings.radius * agent.settings.radius;
            }
        }
    }
}

impl Agent {
    #[inline]
    pub(super) fn followed<'a>(&self, fields: &'a Slots<Followed>) -> Option<&'a Followed> {
        if let Order::Field(key) = self.order { fields.find(key) } else { None }
    }

    /// The grid field whose way it is on.
    pub(super) fn grid_ahead<'a>(&self, fields: &'a Slots<Followed>) -> Option<&'a GridField> {
        let is_under_way = self.footing == Footing::Mesh
            && self.progress == Progress::Complete
            && self.field_march.leg == Leg::Direct;
        self.followed(fields)?.grid().filter(|_| is_under_way)
    }

    /// False while it goes straight by a grid, or waits for its field.
    pub(super) fn needs_searches(&self, fields: &Slots<Followed>) -> bool {
        self.followed(fields).is_none_or(|followed| {
            followed.field.is_some()
                && (followed.grid().is_none() || self.field_march.leg != Leg::Direct)
        })
    }

    pub(super) fn set_off(&mut self) {
        (self.arrival, self.field_march) = (Arrival::UnderWay, FieldMarch::default());
        self.ask_for_path();
    }

    /// A field may be replaced in every step, so whatever still holds is kept.
    fn change_field(&mut self, old: Option<&Field>, new: &Field) {
        let Some(old) = old.filter(|&old| discriminant(old) == discriminant(new)) else {
            return self.set_off();
        };
        if !matches!(self.arrival, Arrival::Easing(_))
            && !matches!(self.progress, Progress::Arrived | Progress::DeadEnd)
        {
            match new {
                Field::Mesh(_) => self.search.is_wanted = true,
                Field::Grid(new)
                    if self.field_march.leg == Leg::Last && !new.is_goal(self.goal) =>
                {
                    self.field_march.leg = Leg::Rounding
                }
                Field::Grid(_) => {}
            }
            self.field_march.settled_cost = None;
            return;
        }
        let now = new.guide(self.position);
        // Against the cost when it settled, so that a goal that creeps away adds up.
        let was =
            *self.field_march.settled_cost.get_or_insert_with(|| old.guide(self.position).cost);
        if now.cost != was && (now.cost - was).abs() > SETTLED_SLACK * self.settings.radius {
            self.set_off();
        } else if now.status == FlowStatus::Escaping && matches!(new, Field::Grid(_)) {
            let had_arrived = self.progress == Progress::Arrived;
            self.set_off();
            if had_arrived {
                self.arrival = Arrival::Returning(0);
            }
        }
    }
}

impl Followed {
    pub fn grid(&self) -> Option<&GridField> {
        if let Some(Field::Grid(field)) = self.field.as_deref() { Some(field) } else { None }
    }
}

/// What a navmesh field makes of an agent's request for a path.
pub(super) enum Reading {
    /// The router holds the path.
    Path(Location),
    /// The field was built for another mesh or filter, so it only gives a goal to search for.
    Goal,
    CutOff,
}

/// Also gives the agent the goal that is nearest to it.
pub(super) fn read_path(
    agent: &mut Agent,
    field: &MeshField,
    pathfinder: &Pathfinder,
    router: &mut Router,
) -> Reading {
    let (basis, options) = field.basis();
    let is_current = basis.is_same(pathfinder)
        && options.filter.mask() & !agent.settings.mask() & basis.mesh().areas_present == 0;
    let at = if is_current { Some(agent.location) } else { basis.locate(agent.position, options) };
    let Some((at, (_, waypoints))) = at.and_then(|at| Some((at, field.way_from(at)?))) else {
        agent.goal = field.goals().next().unwrap_or(agent.goal);
        return if is_current { Reading::CutOff } else { Reading::Goal };
    };
    let end = router.take(basis, &options.filter, at, waypoints);
    agent.goal = basis.mesh().position(end);
    if is_current { Reading::Path(end) } else { Reading::Goal }
}

stored! { struct FieldId(_) }
stored! { struct Followed { 1 field, 2 rally, 3 settled_area } }
