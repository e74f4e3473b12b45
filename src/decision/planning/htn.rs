//! Breaks a task down by its first methods that work, going back on a choice that leads nowhere.

use super::{LONGEST_PLAN, Planner, Search};

/// Tasks that may be under way inside each other, with methods still untried.
const MOST_CHOICES: usize = 1024;

#[derive(Debug)]
pub(in crate::decision) enum Task {
    /// The index of its operator.
    Primitive(usize),
    Compound(Vec<Method>),
}

#[derive(Debug)]
pub(in crate::decision) struct Method {
    /// The operator that holds its `needs`.
    pub check: Option<usize>,
    pub tasks: Vec<usize>,
}

/// The tasks still to do, as a list whose tails are shared with earlier choices.
type List = Option<usize>;

/// A compound task, and how things stood when it came up.
#[derive(Clone, Copy, Debug)]
struct Choice {
    task: usize,
    next_method: usize,
    rest: List,
    cells: usize,
    planned: usize,
}

#[derive(Debug, Default)]
pub(super) struct Agenda {
    cells: Vec<(usize, List)>,
    /// Each has a state of the search.
    choices: Vec<Choice>,
}

pub(super) fn search(
    planner: &Planner,
    tasks: &[Task],
    has_failed: impl Fn(usize) -> bool,
    search: &mut Search,
) -> bool {
    let take = |index: usize, search: &mut Search| {
        let operator = &planner.operators[index];
        let is_possible = search.plan.len() < LONGEST_PLAN
            && !has_failed(index)
            && operator.is_possible(&search.blackboard);
        if is_possible {
            search.apply(operator);
            search.plan.push(index as u8);
        }
        is_possible
    };
    search.htn.choices.clear();
    search.htn.cells.clear();
    search.htn.cells.push((0, None));
    let mut to_do = Some(0);
    for _ in 0..planner.budget {
        let Some((task, rest)) = to_do.map(|cell| search.htn.cells[cell]) else { return true };
        match tasks[task] {
            Task::Primitive(operator) if take(operator, search) => {
                to_do = rest;
                continue;
            }
            Task::Compound(_) if search.htn.choices.len() < MOST_CHOICES => {
                let (cells, planned) = (search.htn.cells.len(), search.plan.len());
                search.htn.choices.push(Choice { task, next_method: 0, rest, cells, planned });
                search.push_state(&planner.writes);
            }
            _ => {}
        }
        // Take the next method of the latest choice that has one.
        to_do = loop {
            let Some(latest) = search.htn.choices.len().checked_sub(1) else { return false };
            let choice = search.htn.choices[latest];
            search.htn.choices[latest].next_method += 1;
            let Task::Compound(methods) = &tasks[choice.task] else { return false };
            let Some(method) = methods.get(choice.next_method) else {
                search.htn.choices.pop();
                search.states.truncate(latest * planner.writes.len());
                continue;
            };
            search.load_state(&planner.writes, latest);
            search.htn.cells.truncate(choice.cells);
            search.plan.truncate(choice.planned);
            if method.check.is_none_or(|check| take(check, search)) {
                break method.tasks.iter().rfold(choice.rest, |rest, &task| {
                    search.htn.cells.push((task, rest));
                    Some(search.htn.cells.len() - 1)
                });
            }
        };
    }
    to_do.is_none()
}
