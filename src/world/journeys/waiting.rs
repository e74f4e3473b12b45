//! Whether an agent waits for a lift or a ferry, or takes a longer way that is open.
//!
//! Nobody knows when the car will come, or whether it will. So an agent waits at a landing for as
//! long as the open way would take longer, and then takes that: at worst it loses that time twice.

use crate::crowd::AgentStatus;
use crate::error::Result;
use crate::path::PathStatus;
use crate::stored::stored;
use crate::world::World;
use crate::world::graph::{Crossing, Place, Routing, Scope};

/// Seconds that a way must save to be worth waiting for. Half will do once the agent has chosen it.
const LEAST_SAVING: f32 = 10.0;

#[derive(Clone, Copy)]
pub(super) enum Patience {
    /// It has not passed over an open way.
    Unlimited,
    /// Seconds that it has stood at its landing, that its way saves, and that the open way takes.
    Limited { waited: f32, saving: f32, detour: f32 },
    /// It has given up, and takes any open way for this many seconds more.
    Spent(f32),
}

impl Patience {
    /// The first crossing of the way to take, and the metres from there to the goal.
    pub fn choose(
        &mut self,
        routing: &Routing,
        start: Place,
        goal: Place,
        speed: f32,
    ) -> Option<(Crossing, f32)> {
        let (waited, least_saving) = match *self {
            Self::Unlimited => (0.0, LEAST_SAVING),
            Self::Limited { waited, .. } => (waited, LEAST_SAVING / 2.0),
            Self::Spent(_) => (0.0, f32::INFINITY),
        };
        if let Self::Limited { .. } = self {
            *self = Self::Unlimited;
        }
        if !routing.connects(start, goal, Scope::Open)
            && routing.connects(start, goal, Scope::Awaited)
        {
            return routing.route(start, goal, Scope::Awaited, routing.budget()).first;
        }
        let open = routing.route(start, goal, Scope::Open, routing.budget());
        let shortcut = (open.path.status == PathStatus::Complete && speed > 0.0)
            .then(|| routing.awaited_shortcut(start, goal, open.path.cost - least_saving * speed));
        let Some(shortcut) = shortcut.flatten() else { return open.first };
        let [saving, detour] = [open.path.cost - shortcut.path.cost, open.path.cost]
            .map(|cost| (cost / speed).min(f32::MAX));
        *self = Self::Limited { waited, saving, detour };
        shortcut.first
    }

    /// After it has crossed a link, each landing is worth a wait of its own.
    pub fn renewed(self) -> Self {
        match self {
            Self::Limited { saving, detour, .. } => Self::Limited { waited: 0.0, saving, detour },
            other => other,
        }
    }
}

impl World {
    /// Has those who have waited long enough choose again.
    pub(super) fn spend_patience(&mut self, time_step: f32) -> Result<()> {
        let slots = if self.landings.all().is_empty() { 0 } else { self.agents.slot_count() };
        for slot in 0..slots {
            let Some((agent, record)) = self.agents.in_slot(slot) else { continue };
            let Some(mut journey) = record.journey else { continue };
            journey.patience = match journey.patience {
                Patience::Unlimited => continue,
                Patience::Spent(left) if left > time_step => Patience::Spent(left - time_step),
                Patience::Spent(_) => Patience::Unlimited,
                _ if self.agent(agent)?.status != AgentStatus::WaitingForLink => continue,
                Patience::Limited { waited, saving, detour } if waited < saving => {
                    Patience::Limited { waited: waited + time_step, saving, detour }
                }
                Patience::Limited { detour, .. } => {
                    self.queue_review(agent)?;
                    Patience::Spent(detour)
                }
            };
            self.agents.get_mut(agent)?.journey = Some(journey);
        }
        Ok(())
    }
}

stored! {
    enum Patience { 0 Unlimited, 1 Limited { 1 waited, 2 saving, 3 detour }, 2 Spent(1 left) }
}
