//! Says in words why a tick changed what a brain is doing.

use super::Event;
use super::report::display;
use crate::decision::read::names_in;
use crate::decision::{Brain, Reason, Status};

/// `before` and `after` are the nodes that ran on either side of the tick.
pub(super) fn explain(
    brain: &Brain,
    events: &[(u32, Event)],
    before: &[u32],
    after: &[u32],
) -> Vec<String> {
    let program = brain.definition.program();
    let label = |node: u32| &program.labels[node as usize];
    let is_new = |node: u32| after.contains(&node) && events.contains(&(node, Event::Entered));
    let mut lines = Vec::new();
    for (index, &(node, event)) in events.iter().enumerate() {
        let (own, name) = (label(node), &label(node).name);
        let is_leaf = program.nodes[node as usize].services == node as usize + 1;
        // A reactive node asks its earlier children at every tick, and most answers are no news.
        let is_news = before.contains(&node) || own.parent.is_some_and(is_new);
        let is_explained = || {
            events[..index].iter().any(|&(earlier, event)| {
                earlier == node
                    && matches!(event, Event::Decided(Reason::Stopped | Reason::TimedOut))
            })
        };
        match event {
            _ if own.is_in_service => {}
            Event::Entered if is_new(node) => {
                for guard in [&own.only_if, &own.only_while].into_iter().flatten() {
                    lines.push(format!("{name} started, as {} holds", with_values(brain, guard)));
                }
                if let Some(score) = brain.score(node) {
                    lines.push(format!("{name} was chosen with a score of {score:.2}"));
                }
            }
            Event::Exited(status) if own.kind == "check" && status != Status::Running => {
                let verdict = if status == Status::Success { "passed" } else { "failed" };
                let stops_others = status == Status::Failure
                    && own
                        .parent
                        .is_some_and(|parent| before.contains(&parent) && !after.contains(&parent));
                if is_news || stops_others {
                    lines.push(format!("the check {} {verdict}", with_values(brain, &own.detail)));
                }
            }
            Event::Exited(status) if is_leaf && is_news && !is_explained() => {
                lines.push(match status {
                    Status::Success => format!("{name} succeeded"),
                    Status::Failure => format!("{name} failed"),
                    Status::Running => format!("{name} was interrupted"),
                });
            }
            Event::Decided(Reason::Stopped) => {
                let guard = with_values(brain, own.only_while.as_deref().unwrap_or_default());
                lines.push(format!("{name} stopped, as {guard} no longer holds"));
            }
            Event::Decided(Reason::TimedOut) => lines.push(format!("{name} ran out of time")),
            Event::Decided(Reason::Transition(index)) => {
                let way = &own.transitions[index as usize];
                let cause = with_values(brain, &way.text);
                lines.push(format!("{name} went to {} {cause}", label(way.to).name));
            }
            Event::Decided(Reason::Planned) => {
                let steps: Vec<&str> = brain.plan(node).map(|step| &*label(step).name).collect();
                lines.push(format!("{name} made a plan: {}", steps.join(", ")));
            }
            Event::Decided(Reason::NoPlan) => lines.push(format!("{name} found no plan")),
            _ => {}
        }
    }
    if lines.is_empty() && before.is_empty() {
        lines.push("it started from the root".to_owned());
    }
    lines
}

/// A formula, and the values of its keys. A lone key is a bool that the sentence tells of.
fn with_values(brain: &Brain, formula: &str) -> String {
    let (names, keys) = (names_in(formula), &brain.definition.program().keys);
    let is_lone = |name: &str| formula.trim_start_matches("if ") == name;
    let read = keys.iter().filter(|key| names.contains(&&*key.name) && !is_lone(&key.name));
    let values: Vec<String> =
        read.map(|key| format!("{} = {}", key.name, display(brain, key))).collect();
    match values.is_empty() {
        true => formula.to_owned(),
        false => format!("{formula} ({})", values.join(", ")),
    }
}
