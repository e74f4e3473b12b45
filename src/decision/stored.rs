//! Brains in snapshots. Unlike a saved brain, one here keeps its tickets and its definition.

use super::brain::{Memory, Routes};
use super::program::{MOST_ROUTE_POINTS, Program};
use super::save::BUILT_IN_SIZE;
use super::words::Words;
use super::{Arguments, Brain, Definition, Status, Verb, read};
use crate::error::{Result, check_not_negative, check_point};
use crate::stored::{require, stored};

stored! {
    struct Program { 1 source, 2 has_places, 3 fingerprint }
    derived {
        nodes, labels, keys, words, blackboard_size, running, acting, resting, routes,
        random_patrols,
    }
    built by Self::from_stored
}
stored! {
    struct Brain: Clone { 1 definition, 2 memory, 3 interval, 4 due }
    check Self::check_stored
}
stored! { struct Memory: Clone { 1 words, 2 routes, 3 clock, 4 random } }
stored! { struct Routes: Clone { 1 points, 2 pickers } }
stored! { enum Status { 0 Success, 1 Failure, 2 Running } }
stored! {
    enum Verb { 0 Custom, 1 MoveTo, 2 Chase, 3 Flee, 4 TakeCover, 5 FollowField, 6 LookAround, 7 Service }
}
stored! { struct Arguments { 1 point, 2 velocity, 3 number, 4 speed, 5 id } }

impl Program {
    fn from_stored(source: Box<[u8]>, has_places: bool, fingerprint: u64) -> Result<Self> {
        let program = read::compile(&source, has_places)?;
        require(program.fingerprint == fingerprint, "a brain does not match its definition")?;
        Ok(program)
    }
}

impl Definition {
    /// Whether a node exists, and can ask for an action.
    pub(crate) fn is_leaf(&self, node: u32) -> bool {
        self.program().nodes.get(node as usize).is_some_and(|step| step.kind.request().is_some())
    }
}

impl Brain {
    fn check_stored(&mut self) -> Result<()> {
        let (program, memory) = (self.definition.program(), &mut self.memory);
        // Words that are missing are those of built-in keys that a later release has added.
        let added = program.words.len().checked_sub(memory.words.len());
        let Some(end) = added.and_then(|added| BUILT_IN_SIZE.checked_sub(added)) else {
            return require(false, "a brain does not match its definition");
        };
        let (before, after) = memory.words.split_at(end);
        memory.words = [before, &program.words[end..BUILT_IN_SIZE], after].concat().into();

        let words = &memory.words;
        program.keys.iter().try_for_each(|key| key.check(words))?;
        check_not_negative("a brain's interval", self.interval)?;
        let is_running = |node: usize| words.bit(program.running, node);
        let is_possible =
            program.labels.iter().enumerate().all(|(node, label)| match is_running(node) {
                true => label.parent.is_none_or(|parent| is_running(parent as usize)),
                false => !words.bit(program.acting, node),
            });
        let has_times =
            [memory.clock, self.due].iter().all(|time| (0.0..f64::INFINITY).contains(time));
        require(is_possible && has_times, "no run could have led to a brain's state")?;
        match &memory.routes {
            Some(routes) => routes.check(program),
            None => require(program.routes.is_empty(), "a brain lacks its routes"),
        }
    }
}

impl Routes {
    fn check(&self, program: &Program) -> Result<()> {
        let mut patrols = self.pickers.iter().zip(&program.random_patrols);
        let fits = self.points.len() == program.routes.len()
            && self.points.iter().all(|points| points.len() <= MOST_ROUTE_POINTS)
            && self.pickers.len() == program.random_patrols.len()
            && patrols.all(|(picker, &(route, _))| {
                picker.as_ref().is_none_or(|own| own.state().len() == self.points[route].len() + 1)
            });
        require(fits, "a brain's routes do not match its definition")?;
        let mut points = self.points.iter().flat_map(|points| points.iter());
        points.try_for_each(|&point| check_point("a point of a route", point))
    }
}
