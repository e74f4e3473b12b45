//! Agents that follow a field, from its own surface or from one that is linked to it.

use glam::Vec3;

use super::fields::Ground;
use crate::crowd::{AgentStatus, FieldId};
use crate::error::{Result, refuse};
use crate::world::journeys::Journey;
use crate::world::{AgentHandle, FieldHandle, SurfaceHandle, World};

impl World {
    /// Makes an agent follow a field, and settle round the goal. It follows a navmesh field from any
    /// surface, over links, and a grid's only on the grid's own. Its status is as for
    /// [`World::go_to`]: it waits while the field is not ready, and has no path if it is cut off.
    pub fn follow_field(&mut self, agent: AgentHandle, field: FieldHandle) -> Result<()> {
        self.set_fields(&[agent], field)
    }

    /// [`World::follow_field`] for each agent, or for none if any is refused.
    pub fn set_fields(&mut self, agents: &[AgentHandle], field: FieldHandle) -> Result<()> {
        let record = self.flows.fields.get(field)?;
        let Some(surface) = record.surface else {
            refuse!(
                InvalidArgument,
                "the field's grid is on no surface, so agents cannot follow it; give the grid their surface"
            );
        };
        let may_cross = matches!(record.ground, Ground::Mesh(..)) && self.surfaces.len() > 1;
        for &agent in agents {
            if self.agents.get(agent)?.surface != surface && !may_cross {
                refuse!(
                    InvalidArgument,
                    "the agent {:#x} is not on the field's surface",
                    agent.to_bits()
                );
            }
        }
        let id = self.field_in_crowd(field)?;
        for &agent in agents {
            let record = self.agents.get_mut(agent)?;
            record.quarry = None;
            let journey = record.journey.filter(|own| own.field() == Some(field));
            if !may_cross {
                self.order(agent, |crowd, agent, _| crowd.follow_field(agent, id))?;
            } else if journey.is_none() || self.agent(agent)?.status == AgentStatus::Idle {
                self.agents.get_mut(agent)?.journey =
                    Some(Journey::along(field, (surface, Vec3::ZERO)));
                self.guide_follower(agent, field)?;
            }
        }
        Ok(())
    }

    /// The name by which an agent's crowd can follow a field to its goal, if that is on its surface.
    pub(in crate::world) fn field_for_last_leg(
        &mut self,
        agent: AgentHandle,
        field: FieldHandle,
    ) -> Result<Option<FieldId>> {
        let (record, surface) = (self.flows.fields.get(field)?, self.agents.get(agent)?.surface);
        let has_goal =
            record.linked.is_empty() || record.linked.goals.iter().any(|goal| goal.0 == surface);
        (record.surface == Some(surface) && has_goal)
            .then(|| self.field_in_crowd(field))
            .transpose()
    }

    /// The field that has this name in the crowd of a surface.
    pub(in crate::world) fn field_named(
        &self,
        surface: SurfaceHandle,
        id: FieldId,
    ) -> Option<FieldHandle> {
        let mut fields = self.flows.fields.iter();
        let own = fields.find(|(_, own)| (own.surface, own.in_crowd) == (Some(surface), Some(id)));
        own.map(|(field, _)| field)
    }

    /// The field's name in the crowd of its surface.
    fn field_in_crowd(&mut self, field: FieldHandle) -> Result<FieldId> {
        let record = self.flows.fields.get_mut(field)?;
        if let Some(id) = record.in_crowd {
            return Ok(id);
        }
        let crowd = self.surfaces.get_mut(record.surface.unwrap_or_default())?.crowd_mut()?;
        let id = *record.in_crowd.insert(crowd.add_field()?);
        record.published.clone().map_or(Ok(()), |published| crowd.set_field(id, published))?;
        Ok(id)
    }

    fn guide_follower(&mut self, agent: AgentHandle, field: FieldHandle) -> Result<()> {
        if self.take_leg_from_field(agent, field)? { Ok(()) } else { self.queue_review(agent) }
    }

    fn followers_of(&self, field: FieldHandle) -> Vec<AgentHandle> {
        self.agents.select(|record| record.journey.is_some_and(|own| own.field() == Some(field)))
    }

    /// Has those who follow a field over links take up its new parts.
    pub(super) fn guide_followers(&mut self, field: FieldHandle) -> Result<()> {
        for agent in self.followers_of(field) {
            // One that was taken from its goal has no order any more.
            if !self.has_ended_journey(agent)? || self.agent(agent)?.status != AgentStatus::Idle {
                self.guide_follower(agent, field)?;
            }
        }
        Ok(())
    }

    /// Stops the followers of a field that has been removed, as a crowd does its own.
    pub(super) fn drop_followers(&mut self, field: FieldHandle) -> Result<()> {
        for agent in self.followers_of(field) {
            let has_ended = self.has_ended_journey(agent)?;
            self.order(agent, |crowd, id, _| {
                if has_ended { crowd.cancel_order(id) } else { crowd.fail_order(id) }
            })?;
        }
        Ok(())
    }

    /// Gives a follower its next leg without a search. False if the field cannot tell it one, and
    /// its journey's goal must be searched for.
    pub(in crate::world) fn take_leg_from_field(
        &mut self,
        agent: AgentHandle,
        field: FieldHandle,
    ) -> Result<bool> {
        let (record, own_surface) =
            (self.flows.fields.get(field)?, self.agents.get(agent)?.surface);
        let Ground::Mesh(surface, agent_type, options) = record.ground else { return Ok(false) };
        let goal = record.published.as_ref().and_then(|published| published.goals().next());
        let goal = record.linked.goals.first().copied().or(goal.map(|goal| (surface, goal)));
        let journey = Journey::along(field, goal.unwrap_or((surface, Vec3::ZERO)));
        let settings = self.agent_settings(agent)?;
        let own_radius = |clearance| {
            Some(self.pathfinder(own_surface, agent_type).ok()?.wider_radius(clearance))
        };
        let fits = settings.agent_type == agent_type
            && own_radius(settings.clearance()) == own_radius(options.clearance)
            && options.filter.mask() & !settings.path.filter.mask() == 0;
        let part = record.linked.part(own_surface);
        let position = self.surfaces.get(own_surface)?.pose().to_local(self.footing_of(agent)?);
        match part.filter(|_| fits).and_then(|part| part.end_of_way(position)) {
            Some((start, Some(exit))) => {
                if let Some(landing) = self.landings.find(exit.link, exit.landing) {
                    let journey =
                        journey.leaving_by(exit.link, exit.landing, exit.cost, landing.was_open);
                    return self.set_leg(agent, journey, start).map(|()| true);
                }
            }
            Some((goal, None)) => {
                let journey = Journey::along(field, (own_surface, goal));
                return self.set_leg(agent, journey.on_last_leg(), goal).map(|()| true);
            }
            None if own_surface == surface && part.is_none() => {
                return self.set_leg(agent, journey.on_last_leg(), Vec3::ZERO).map(|()| true);
            }
            None => {}
        }
        if goal.is_none() {
            // It stands until the field is ready.
            self.change_agent(agent, |crowd, id, _| crowd.cancel_order(id))?;
            self.agents.get_mut(agent)?.journey =
                Some(Journey::along(field, (own_surface, position)));
            return self.queue_review(agent).map(|()| true);
        }
        let known = &mut self.agents.get_mut(agent)?.journey;
        *known = known.map(|known| known.with_goal_of(&journey));
        Ok(false)
    }
}
