//! The world as the host of one brain.

use super::actions::Actions;
use super::movement::Walker;
use super::{Mind, unless_null};
use crate::decision::{Action, Brain, Host, Status};
use crate::world::{BrainHandle, World};

/// The ticket of a movement is its node. That of an action for the game is its handle, which is
/// never so small.
fn movement_node(ticket: u64) -> Option<u32> {
    u32::try_from(ticket).ok()
}

pub(super) struct Thinker<'a> {
    handle: BrainHandle,
    actions: &'a mut Actions,
    /// `None` if it has no agent.
    walker: Option<Walker<'a>>,
}

impl<'a> Thinker<'a> {
    #[inline]
    pub fn new(
        world: &'a mut World,
        actions: &'a mut Actions,
        handle: BrainHandle,
        mind: &'a mut Mind,
    ) -> (&'a mut Brain, Self) {
        let walker =
            unless_null(mind.agent).map(|agent| Walker { world, agent, legs: &mut mind.legs });

        (&mut mind.brain, Self { handle, actions, walker })
    }

    fn walker_for(&mut self, action: &Action) -> Option<&mut Walker<'a>> {
        self.walker.as_mut().filter(|_| action.verb.is_movement())
    }
}

/// An order that the world refuses, such as one with a stale field, is a failure of its leaf.
impl Host for Thinker<'_> {
    fn consider(&mut self, action: &Action) -> Status {
        let has_room = self.actions.has_room();
        match self.walker_for(action) {
            Some(walker) => walker.consider(action).unwrap_or(Status::Failure),
            None if has_room => Status::Running,
            None => Status::Failure,
        }
    }

    fn start(&mut self, action: &Action) -> u64 {
        match self.walker_for(action) {
            Some(walker) => {
                walker.start(action);
                action.node.into()
            }
            None => self.actions.request(self.handle, action),
        }
    }

    fn poll(&mut self, ticket: u64, action: &Action) -> Status {
        match self.walker_for(action) {
            Some(walker) => walker.poll(action).unwrap_or(Status::Failure),
            None => self.actions.poll(ticket, action),
        }
    }

    fn stop(&mut self, ticket: u64, cancelled: bool) {
        match (movement_node(ticket), &mut self.walker) {
            (Some(node), Some(walker)) => walker.stop(node),
            _ => self.actions.stop(ticket, cancelled),
        }
    }
}
