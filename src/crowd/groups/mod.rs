//! Groups that march in formation.
//!
//! Each member has an ordinary order to go to its own slot, so it arrives whatever becomes of the
//! group. While the group lasts, a member keeps to its file along the group's route, and slows down
//! when it is ahead of its rank.

mod route;
mod slots;

use std::sync::Arc;

use glam::Vec2;
use route::Route;

use super::agent::{Agent, Footing, Progress};
use super::preferred::Preference;
use super::step::Situation;
use super::tuning::TUNING;
use super::{AgentId, Crowd};
use crate::error::Result;
use crate::navmesh::RayEnd;
use crate::slots::Key;
use crate::stored::{require, stored};

/// Samples of the route by which a member aims ahead of itself.
const LEAD: f32 = 2.0;
/// Samples by which a member is ahead of its rank when it has come to a halt.
const HALT: f32 = 1.5;
/// Setbacks after which a member leaves its group.
const MAX_SETBACKS: u8 = 2;

#[derive(Clone)]
pub(crate) struct Group {
    route: Arc<Route>,
    members: Arc<[Key]>,
    /// Metres per second: the top speed of the slowest.
    speed: f32,
    /// Samples along the route that the middle of the formation may advance to.
    reach: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    group: Key,
    /// Metres ahead of the formation's middle, and to its left.
    station: Vec2,
    /// Samples along the route that it has come.
    progress: f32,
    /// Whether it can walk straight to its file. If not, it follows its own path.
    sees_file: bool,
    /// Its progress when it lost sight of its file, and how often that has since happened again
    /// with no sample gained.
    setbacks: (f32, u8),
}

impl Crowd {
    fn start_march(&mut self, route: Route, agents: &[AgentId], stations: &[Vec2]) -> Result<()> {
        let (route, members) = (Arc::new(route), agents.iter().map(|agent| agent.0).collect());
        let group =
            self.groups.insert(Group { route: route.clone(), members, speed: 0.0, reach: 0.0 })?;
        for (agent, &station) in agents.iter().zip(stations) {
            let agent = self.agents.get_mut(agent.0)?;
            let progress = route.progress_of(agent.location.point, 0.0);
            agent.member = (!agent.is_idle()).then_some(Member {
                group,
                station,
                progress,
                sees_file: false,
                setbacks: (f32::MIN, 0),
            });
        }
        Ok(())
    }

    /// Lets each group advance as far as its last member allows, and ends those that have none.
    pub(super) fn pace_groups(&mut self) {
        for slot in 0..self.groups.slot_count() {
            let key = self.groups.key(slot);
            let Ok(group) = self.groups.get_mut(key) else { continue };
            let (mut last, mut speed, mut is_empty) = (f32::INFINITY, f32::INFINITY, true);
            for agent in group.members.iter().filter_map(|&member| self.agents.find(member)) {
                let Some(member) = agent.member.filter(|member| member.group == key) else {
                    continue;
                };
                is_empty = false;
                if agent.is_awaited() {
                    last = last.min(member.progress - member.station.x / group.route.spacing);
                    speed = speed.min(agent.settings.locomotion.max_speed);
                }
            }
            (group.reach, group.speed) =
                (group.route.halting_place(last + TUNING.march_slack), speed);
            if is_empty {
                _ = self.groups.remove(key);
            }
        }
    }
}

impl Agent {
    /// Whether its group waits for it.
    fn is_awaited(&self) -> bool {
        self.footing == Footing::Mesh
            && matches!(self.progress, Progress::Complete | Progress::Unplanned)
            && !(self.control.is_stopped || self.settings.locked || self.control.drive.is_some())
            && self.settings.locomotion.max_speed > 0.0
            && self.headway.waited < TUNING.straggler
    }

    /// Puts its file and its rank's pace in place of what its own path gives.
    pub(super) fn keep_station(&mut self, preference: &mut Preference, here: &Situation) {
        let own = self
            .member
            .take()
            .and_then(|member| Some((member, here.around.groups.find(member.group)?)));
        let Some((mut member, group)) = own else { return };
        let (route, rank) = (&*group.route, member.station.x / group.route.spacing);
        member.progress = route.progress_of(self.location.point, member.progress);
        // The last stretch to its slot is its own.
        let is_over =
            member.progress - rank + LEAD > route.end() || preference.room < LEAD * route.spacing;
        if is_over || matches!(self.progress, Progress::Unreachable | Progress::Obstructed) {
            // Its file may have led it round the other side of a wall than its own path does.
            self.search.is_wanted |= member.sees_file;
            return;
        }
        let target = route.place(member.progress + LEAD, member.station.y);
        if here.looks {
            let end = here.mesh.walk_ray(self.location, target, self.settings.mask(), |_| {});
            // A path round blockers knows better.
            let sees_file = matches!(end, RayEnd::Reached(_)) && !self.plan.avoids_blockers;
            if std::mem::replace(&mut member.sees_file, sees_file) && !sees_file {
                self.search.is_wanted = true;
                let (before, count) = member.setbacks;
                let is_further = member.progress > before + 1.0;
                let is_free = self.headway.delay < TUNING.held_up;
                member.setbacks = if is_further {
                    (member.progress, 0)
                } else {
                    (before, count.saturating_add(is_free.into()))
                };
            }
            // Its own path leads round a wall the other way, and it would go to and fro.
            if member.setbacks.1 >= MAX_SETBACKS {
                return;
            }
        }
        if member.sees_file && preference.speed > 0.0 {
            let offset = here.offset_to(target);
            (preference.direction, preference.room) = (offset.normalize_or_zero(), f32::INFINITY);
            self.avoidance.is_deflected = true;
        }
        // One who lags may hurry, and none is kept from closing in on its file.
        let ahead = member.progress - rank - group.reach;
        let is_on_route = here.offset_to(target).length() < 3.0 * LEAD * route.spacing;
        if is_on_route && group.speed.is_finite() {
            preference.speed = preference.speed.min(group.speed * (1.0 - ahead / HALT).max(0.0));
        }
        self.member = Some(member);
    }
}

stored! {
    struct Group { 1 route, 2 members, 3 speed, 4 reach }
    check |own| require(own.speed >= 0.0, "a group has no such speed")
}
stored! {
    struct Member { 1 group, 2 station, 3 progress, 4 sees_file, 5 setbacks }
    check |own| require(own.progress.is_finite(), "a member of a group is nowhere")
}
