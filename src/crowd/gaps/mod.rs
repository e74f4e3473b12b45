//! Prevents jams at the places where paths bunch: doors, corridors, corners and links.
//!
//! A gap is the line from a corner to the wall opposite. About once a second each agent surveys the
//! gaps on its way, and is counted at each. From those counts it keeps to a lane where others come
//! the other way, queues where a gap is busy, and looks for another way where the queue is long.
//! A gap that is one lane wide is held by one direction at a time, and so is a link.

mod corners;
mod lanes;
mod reroute;
mod streams;
mod survey;
mod traffic;
mod turns;
mod turnstile;

pub(super) use lanes::Lane;
pub(super) use reroute::Rerouter;
pub(super) use survey::Survey;
pub(super) use traffic::Traffic;
pub(super) use turns::{Stage, Turn};
pub(super) use turnstile::Turnstile;

use super::agent::Agent;
use super::preferred::Preference;
use super::step::{Scratch, Situation};

impl Agent {
    /// Changes what an agent under way prefers, for the traffic at the gaps ahead.
    #[inline(always)]
    pub(super) fn heed_gaps(
        &mut self,
        preference: &mut Preference,
        here: &Situation,
        scratch: &mut Scratch,
    ) {
        if here.body.avoided_layers == 0 {
            self.turn = Turn::default();
            return;
        }
        let is_counted = here.around.surveys.is_due(here.slot);
        if is_counted || (here.looks && self.lane.is_outdated(here)) || self.turn.is_at_exit(here) {
            scratch.survey.run(self, is_counted, here, &mut scratch.flood);
            let link = scratch.survey.link_start.and_then(|_| self.plan.next_link_ends(here.mesh));
            self.turn.plan(&scratch.survey, link, here);
            self.choose_lane(is_counted, here, &mut scratch.survey);
        }
        self.keep_lane(preference, here);
        self.await_turn(preference, &scratch.neighbours, here);
    }
}
