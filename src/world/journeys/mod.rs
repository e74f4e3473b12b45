//! Takes agents from surface to surface. A crowd knows one surface, so its agent is sent to the
//! start of a link, and handed to the next crowd when it gets there and the link is open.

mod waiting;

use glam::Vec3;
use waiting::Patience;

use super::graph::{Crossing, Place, Routing};
use super::{AgentHandle, FieldHandle, LinkHandle, QueryOptions, SurfaceHandle, World};
use crate::crowd::{AgentStatus, EventKind};
use crate::error::Result;
use crate::stored::stored;

/// Ways between surfaces that a step chooses however few agents there are.
const FEWEST_REVIEWS: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Journey {
    surface: SurfaceHandle,
    /// In the space of `surface`.
    goal: Vec3,
    /// Where the goal was when the way was chosen.
    planned_goal: Vec3,
    /// The link that the agent is heading for, and the metres from its start to the goal.
    exit: Option<(LinkHandle, f32)>,
    /// Which of that link's landings; any, in a snapshot of version 1.
    landing: Option<u32>,
    /// Whether that is closed, so that the agent stops at it.
    waits: bool,
    /// Whether the agent's crowd has been given the goal itself.
    is_last_leg: bool,
    /// The navmesh field that the agent follows. The goal is then one of that field's.
    field: Option<FieldHandle>,
    patience: Patience,
}

impl Journey {
    fn to(surface: SurfaceHandle, goal: Vec3) -> Self {
        let (exit, landing) = (None, None);
        Self {
            surface,
            goal,
            planned_goal: goal,
            exit,
            landing,
            waits: false,
            is_last_leg: false,
            field: None,
            patience: Patience::Unlimited,
        }
    }

    pub fn along(field: FieldHandle, (surface, goal): (SurfaceHandle, Vec3)) -> Self {
        Self { field: Some(field), ..Self::to(surface, goal) }
    }

    pub fn with_goal_of(self, other: &Self) -> Self {
        Self { surface: other.surface, goal: other.goal, ..self }
    }

    pub fn leaving_by(self, link: LinkHandle, landing: u32, beyond: f32, is_open: bool) -> Self {
        Self { exit: Some((link, beyond)), landing: Some(landing), waits: !is_open, ..self }
    }

    pub fn on_last_leg(self) -> Self {
        Self { is_last_leg: true, ..self }
    }

    pub fn is_last_leg(&self) -> bool {
        self.is_last_leg
    }

    pub fn field(&self) -> Option<FieldHandle> {
        self.field
    }

    fn leaves_by(&self, link: LinkHandle, landing: u32) -> bool {
        self.exit.is_some_and(|(own, _)| own == link)
            && self.landing.is_none_or(|own| own == landing)
    }

    pub fn awaited_link(&self) -> Option<LinkHandle> {
        self.exit.filter(|_| self.waits).map(|(link, _)| link)
    }

    /// Whether no way has been given to the agent's crowd, or none leads to the goal.
    pub fn is_unplanned(&self) -> bool {
        self.exit.is_none() && !self.is_last_leg
    }

    /// The goal in world space, unless its surface is gone.
    pub fn goal_in(&self, world: &World) -> Option<Vec3> {
        world.surfaces.get(self.surface).ok().map(|surface| surface.pose().to_world(self.goal))
    }

    /// As [`Journey::goal_in`], until the agent's crowd has the goal, and so may drop it.
    pub fn far_goal_in(&self, world: &World) -> Option<Vec3> {
        self.goal_in(world).filter(|_| !self.is_last_leg)
    }

    pub fn length_beyond(&self) -> f32 {
        self.exit.map_or(0.0, |(_, length)| length)
    }
}

impl World {
    pub(super) fn query_for(&self, agent: AgentHandle) -> Result<QueryOptions> {
        self.agent_settings(agent).map(|settings| QueryOptions::for_agent(&settings))
    }

    /// The closed link that an agent is waiting at or heading for, so that the game can send it
    /// the lift.
    pub fn awaited_link(&self, agent: AgentHandle) -> Result<Option<LinkHandle>> {
        self.agents.get(agent).map(|record| record.awaited_link())
    }

    /// Where an agent stands, or will when it is over its link.
    pub(super) fn footing_of(&self, agent: AgentHandle) -> Result<Vec3> {
        Ok(self.link_progress(agent)?.map_or(self.agent(agent)?.position, |link| link.end))
    }

    pub(super) fn place_of(&self, agent: AgentHandle, routing: &Routing) -> Result<Option<Place>> {
        let position = self.footing_of(agent)?;
        let surface = routing.index_of(self.agents.get(agent)?.surface);
        Ok(surface.and_then(|surface| routing.locate_on(surface, position)))
    }

    pub(super) fn begin_journey(&mut self, agent: AgentHandle, goal: Vec3) -> Result<()> {
        let (own_surface, routing) =
            (self.agents.get(agent)?.surface, self.routing(&self.query_for(agent)?)?);
        let place = routing.locate(goal);
        let surface = place.map_or(own_surface, |place| routing.handle(place.surface));
        let goal = self.surfaces.get(surface)?.pose().to_local(goal);
        let replan_distance = self.agent_settings(agent)?.replan_distance;
        let journey = &mut self.agents.get_mut(agent)?.journey;
        if let Some(known) = journey.as_mut().filter(|known| {
            known.field.is_none()
                && known.surface == surface
                && known.planned_goal.distance(goal) <= replan_distance
        }) {
            known.goal = goal;
            return if known.is_last_leg {
                self.change_agent(agent, |crowd, id, _| crowd.go_to(id, goal))
            } else {
                Ok(())
            };
        }
        // A goal that keeps moving must not keep the agent at a lift that never comes.
        let patience = journey.map_or(Patience::Unlimited, |old| old.patience);
        *journey = Some(Journey { patience, ..Journey::to(surface, goal) });
        let needs_no_search = routing.crossings().is_empty()
            || self
                .place_of(agent, &routing)?
                .zip(place)
                .is_some_and(|(start, goal)| routing.is_direct(start, goal));
        if needs_no_search { self.choose_leg(agent) } else { self.queue_review(agent) }
    }

    /// Has the agent's way between surfaces chosen again in a coming step, if it has a journey.
    pub(super) fn queue_review(&mut self, agent: AgentHandle) -> Result<()> {
        let record = self.agents.get_mut(agent)?;
        if record.journey.is_some() && !std::mem::replace(&mut record.awaits_review, true) {
            self.reviews.push_back(agent);
        }
        Ok(())
    }

    /// The first crossing of the agent's way, and the metres from there to the goal.
    fn first_crossing(
        &self,
        agent: AgentHandle,
        journey: &mut Journey,
        goal: Vec3,
    ) -> Result<Option<(Crossing, f32)>> {
        if self.landings.all().is_empty() {
            return Ok(None);
        }
        let routing = self.routing(&self.query_for(agent)?)?;
        let own = routing.index_of(journey.surface).and_then(|own| routing.locate_on(own, goal));
        let goal = own.or_else(|| routing.locate_anywhere(goal));
        let ends = self.place_of(agent, &routing)?.zip(goal);
        let speed = self.agent_settings(agent)?.locomotion.max_speed;
        let ends = ends.filter(|&(start, goal)| !routing.is_direct(start, goal));
        Ok(ends.and_then(|(start, goal)| journey.patience.choose(&routing, start, goal, speed)))
    }

    /// A goal that is off its surface passes to another whose ground has since been loaded there.
    fn with_ground_under_goal(
        &self,
        agent: AgentHandle,
        journey: Journey,
        goal: Vec3,
    ) -> Result<Journey> {
        let ground = self.surface_graph().ground(&self.query_for(agent)?)?;
        let own = ground.index_of(journey.surface).and_then(|own| ground.locate_on(own, goal));
        let other = own.is_none().then(|| ground.locate(goal)).flatten();
        Ok(other.map_or(journey, |Place { surface, .. }| {
            Journey::to(ground.handle(surface), ground.pose(surface).to_local(goal))
        }))
    }

    /// Sends the agent to its next link, or else as near to the goal as its surface allows.
    fn choose_leg(&mut self, agent: AgentHandle) -> Result<()> {
        let field = self.agents.get(agent)?.journey.and_then(|journey| journey.field);
        let field = field.filter(|&field| self.flows.has_field(field));
        if field.map_or(Ok(false), |field| self.take_leg_from_field(agent, field))? {
            return Ok(());
        }
        let record = self.agents.get(agent)?;
        let (own_surface, Some(old)) = (record.surface, record.journey) else { return Ok(()) };
        let Some(goal) = old.goal_in(self) else { return self.cancel_order(agent) };
        let (patience, old) = (old.patience, self.with_ground_under_goal(agent, old, goal)?);
        let mut journey = Journey { field, patience, ..Journey::to(old.surface, old.goal) };
        let (journey, target) = match self.first_crossing(agent, &mut journey, goal)? {
            Some((Crossing { link, landing, is_open, points: [start, _], .. }, beyond)) => {
                (journey.leaving_by(link, landing, beyond, is_open), start)
            }
            None if old.surface == own_surface => (journey.on_last_leg(), old.goal),
            None => (journey, self.surfaces.get(own_surface)?.pose().to_local(goal)),
        };
        self.set_leg(agent, journey, target)
    }

    /// `target` is in the space of the agent's surface.
    pub(super) fn set_leg(
        &mut self,
        agent: AgentHandle,
        journey: Journey,
        target: Vec3,
    ) -> Result<()> {
        let field = journey.field.filter(|_| journey.is_last_leg);
        let field = field.map_or(Ok(None), |field| self.field_for_last_leg(agent, field))?;
        let old = self.agents.get_mut(agent)?.journey.replace(journey);
        // To have arrived at the end of one leg must not count for another.
        let may_stay = old.is_some_and(|old| old.waits) == journey.waits
            && (journey.waits || journey.exit.is_none());
        self.change_agent(agent, |crowd, id, _| {
            if !may_stay && crowd.agent(id)?.status == AgentStatus::Arrived {
                crowd.cancel_order(id)?;
            }
            match (journey.exit, field) {
                (_, Some(field)) => crowd.follow_field(id, field),
                (Some(_), _) if !journey.waits => crowd.go_to_bridge(id, target),
                (None, _) if !journey.is_last_leg => crowd.go_towards(id, target),
                _ => crowd.go_to(id, target),
            }
        })
    }

    /// Whether the agent has come to its goal, or has been taken from there since.
    pub(super) fn has_ended_journey(&self, agent: AgentHandle) -> Result<bool> {
        let status = self.read_agent(agent, |crowd, id, _| crowd.agent(id))?.status;
        let is_last_leg =
            self.agents.get(agent)?.journey.is_some_and(|journey| journey.is_last_leg);
        Ok(is_last_leg && matches!(status, AgentStatus::Arrived | AgentStatus::Idle))
    }

    /// Has an agent stop at its link if that has closed, or set off if it has opened. It takes no
    /// search, so that nobody misses a lift while the reviews are queued.
    fn heed_exit(&mut self, agent: AgentHandle) -> Result<()> {
        let Some(journey @ Journey { exit: Some((link, _)), .. }) = self.agents.get(agent)?.journey
        else {
            return Ok(());
        };
        let landing = self.landings.of(link).iter().find(|own| journey.leaves_by(link, own.id));
        if landing.is_some_and(|landing| landing.was_open == journey.waits) {
            let target = self.read_agent(agent, |crowd, id, _| crowd.agent_plan(id))?.goal;
            self.set_leg(agent, Journey { waits: !journey.waits, ..journey }, target)?;
        }
        Ok(())
    }

    /// Chooses the way for some of the agents that wait for it, so that all are served within a
    /// second. If the ways have changed, every journey that is not over joins the queue first.
    pub(super) fn review_journeys(&mut self, time_step: f32) -> Result<()> {
        if std::mem::take(&mut self.journeys_stale) {
            let has_links = !self.landings.all().is_empty();
            let may_change = |journey: Journey| !journey.is_last_leg || has_links;
            for agent in self.agents.select(|record| record.journey.is_some_and(may_change)) {
                self.heed_exit(agent)?;
                self.queue_review(agent)?;
            }
        }
        self.spend_patience(time_step)?;
        let share = FEWEST_REVIEWS + (self.agents.len() as f32 * time_step.min(1.0)) as usize;
        for _ in 0..share.min(self.reviews.len()) {
            let Some(agent) = self.reviews.pop_front() else { break };
            let Ok(record) = self.agents.get_mut(agent) else { continue };
            record.awaits_review = false;
            if self.agent(agent)?.status == AgentStatus::OffMesh {
                self.queue_review(agent)?;
            } else if !self.has_ended_journey(agent)? {
                self.choose_leg(agent)?;
            }
        }
        Ok(())
    }

    /// Hands over the agents that reached a link to another surface in this step. To reach the end
    /// of a leg is no arrival.
    pub(super) fn continue_journeys(&mut self) -> Result<()> {
        let mut kept = 0;
        for index in 0..self.events.len() {
            let mut event = self.events[index];
            let record = self.agents.get_mut(event.agent)?;
            match (event.kind, record.journey) {
                (EventKind::Arrived, Some(journey)) if !journey.is_last_leg => {
                    if journey.exit.is_none()
                        || journey.waits
                        || !self.hand_over(event.agent, journey)?
                    {
                        continue;
                    }
                    event.kind = EventKind::LinkReached;
                }
                (EventKind::LinkCrossed, _) => record.came_by = None,
                _ => {}
            }
            self.events[kept] = event;
            kept += 1;
        }
        self.events.truncate(kept);
        Ok(())
    }

    /// False if the link has closed or moved away. Either way the agent gets its next leg.
    fn hand_over(&mut self, agent: AgentHandle, journey: Journey) -> Result<bool> {
        let (routing, own_surface) =
            (self.routing(&self.query_for(agent)?)?, self.agents.get(agent)?.surface);
        let target = self.read_agent(agent, |crowd, id, _| crowd.agent_plan(id))?.goal;
        let miss = |crossing: &&Crossing| crossing.points[0].distance(target);
        let lanes = routing.open_crossings().filter(|own| {
            journey.leaves_by(own.link, own.landing)
                && routing.handle(own.from.surface) == own_surface
        });
        let lane = lanes.min_by(|first, second| miss(first).total_cmp(&miss(second)));
        let (state, settings) = (self.agent(agent)?, self.agent_settings(agent)?);
        let lane = lane.filter(|lane| miss(lane) <= settings.replan_distance + settings.radius);
        if let Some(&Crossing { link, to, .. }) = lane {
            let (surface, pose) = (routing.handle(to.surface), routing.pose(to.surface));
            let (position, heading) =
                (pose.to_local(state.position), pose.rotation().conjugate() * state.heading);
            self.make_room(surface, &settings)?;
            let arc_height = self.links.get(link).map_or(0.0, |record| record.link.arc_height);
            let crowd = self.surfaces.get_mut(surface)?.crowd_mut()?;
            let landing = (&**routing.pathfinder(to.surface).mesh(), to.at);
            let id = crowd.receive(position, heading, landing, arc_height, settings)?;
            self.change_agent(agent, |crowd, id, _| crowd.remove_agent(id))?;
            let record = self.agents.get_mut(agent)?;
            (record.surface, record.id, record.came_by) = (surface, id, Some(link));
            record.journey = Some(Journey { patience: journey.patience.renewed(), ..journey });
            self.enrol(surface, id, agent)?;
        }
        self.choose_leg(agent).map(|()| lane.is_some())
    }
}

stored! {
    struct Journey {
        1 surface, 2 goal, 3 planned_goal, 4 exit, 5 is_last_leg, 6 landing = None, 7 waits = false,
        8 field = None, 9 patience = Patience::Unlimited,
    }
}
