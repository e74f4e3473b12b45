//! Compiles the nodes that have children.

use super::cursor::{Cursor, Object};
use super::grammar::{COMPOUND_TASK, TASK};
use super::json::quoted;
use super::{Child, Compiler, labels, spelling};
use crate::decision::Status::{self, Failure, Running, Success};
use crate::decision::planning::{Goal, MOST_OPERATORS, Method, Operator, Planner, Strategy, Task};
use crate::decision::program::{
    Choice, Kind, Machine, State, TransitionLabel, Until, Utility, Way,
};
use crate::error::Result;

const DEFAULT_INERTIA: f32 = 0.1;
const DEFAULT_BUDGET: u32 = 1000;
/// Tasks in one method.
const LONGEST_METHOD: usize = 64;

/// The names of a node's children, by which they refer to each other.
struct Names {
    noun: &'static str,
    names: Vec<String>,
}

impl Names {
    fn find(&self, reference: &Cursor) -> Result<usize> {
        let index = reference.one_of(self.noun, self.names.iter().map(String::as_str))?;
        if self.names[index + 1..].contains(&self.names[index]) {
            let (noun, name) = (self.noun, quoted(&self.names[index]));
            let cause = format_args!("more than one {noun} is called {name}; give each a \"name\"");
            return Err(reference.fault(cause));
        }
        Ok(index)
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn body(&mut self, kind: &str, object: &Object<'a>) -> Result<Kind> {
        let mut series = |goes_on: Status| {
            self.children(object, kind)?;
            Ok(Kind::Series { goes_on, reactive: object.flag("reactive") })
        };
        match kind {
            "sequence" => series(Success),
            "selector" => series(Failure),
            "parallel" => series(Success).map(|_| {
                Kind::Parallel(match object.text("until") {
                    Some("any") => Until::Any,
                    Some("first") => Until::First,
                    _ => Until::All,
                })
            }),
            "machine" => self.machine(object),
            "utility" => self.utility(object),
            "goap" => self.goap(object),
            "htn" => self.htn(object),
            "use" => self.use_node(&object.cursor.find(kind).unwrap_or(object.cursor.clone())),
            _ => self.leaf(kind, object),
        }
    }

    /// The transitions under `name` of a state or of its machine.
    fn ways(
        &mut self,
        owner: &Child,
        name: &str,
        states: &[Child],
        names: &Names,
    ) -> Result<Vec<Way>> {
        let mut ways = Vec::new();
        for way in owner.object.objects(name, "transition")? {
            let Some((to, _)) = way.field("to") else { continue };
            self.spend(&to)?;
            let condition = self.formula(&way, "if")?;
            let on: &[Status] = match way.text("on") {
                Some("success") => &[Success],
                Some("failure") => &[Failure],
                None if condition.is_some() => &[Success, Failure, Running],
                _ => &[Success, Failure],
            };
            let (to, text) = (names.find(&to)?, labels::transition_text(&way));
            let label = TransitionLabel { to: states[to].node as u32, text };
            self.program.labels[owner.node].transitions.push(label);
            ways.push(Way { to, on, condition });
        }
        Ok(ways)
    }

    fn machine(&mut self, object: &Object<'a>) -> Result<Kind> {
        let own = Child { node: self.program.nodes.len() - 1, object: object.clone() };
        let children = self.children(object, "machine")?;
        let names = children.iter().map(|child| self.program.labels[child.node].name.clone());
        let names = Names { noun: "state", names: names.collect() };
        let mut states = Vec::new();
        for child in &children {
            let dwell = self.formula(&child.object, "dwell")?;
            states.push(State {
                node: child.node,
                dwell,
                ways: self.ways(child, "go", &children, &names)?,
            });
        }
        let from_any = self.ways(&own, "from_any", &children, &names)?;
        let (slot, dwell) = (self.reserve(2), self.reserve(2));
        Ok(Kind::Machine(Box::new(Machine { states, from_any, slot, dwell })))
    }

    fn utility(&mut self, object: &Object<'a>) -> Result<Kind> {
        let mut choices = Vec::new();
        for child in self.children(object, "utility")? {
            let score = self.formula_or(&child.object, "score", 0.0)?;
            choices.push(Choice {
                node: child.node,
                score,
                dwell: self.formula(&child.object, "dwell")?,
            });
        }
        let inertia = object.number("inertia").unwrap_or(DEFAULT_INERTIA);
        let (scores, dwell) = (self.reserve(choices.len()), self.reserve(2));
        Ok(Kind::Utility(Box::new(Utility { choices, inertia, scores, dwell })))
    }

    /// Returns its index.
    fn add_operator(
        &mut self,
        operators: &mut Vec<Operator>,
        node: Option<usize>,
        object: &Object,
    ) -> Result<usize> {
        if operators.len() == MOST_OPERATORS {
            let cause = format_args!("a planner may have {MOST_OPERATORS} steps and methods");
            return Err(object.cursor.past_limit(cause));
        }
        let (effects, mut outcome) =
            (self.assignments(object, "effects")?, self.assignments(object, "expects")?);
        if effects.writes().any(|slot| outcome.writes().any(|other| other == slot)) {
            return Err(object.cursor.fault("a key is in both \"effects\" and \"expects\""));
        }
        outcome.0.extend(effects.0.iter().cloned());
        let (needs, cost) = (self.formula(object, "needs")?, self.formula(object, "cost")?);
        operators.push(Operator { node, needs, effects, outcome, cost });
        Ok(operators.len() - 1)
    }

    fn planner(&mut self, object: &Object, strategy: Strategy, operators: Vec<Operator>) -> Kind {
        let budget = object.number("budget").map_or(DEFAULT_BUDGET, |budget| budget as u32);
        Kind::Planner(Box::new(Planner::new(strategy, operators, budget, |size| {
            self.reserve(size)
        })))
    }

    fn goap(&mut self, object: &Object<'a>) -> Result<Kind> {
        let mut operators = Vec::new();
        for child in self.children(object, "goap")? {
            let index = self.add_operator(&mut operators, Some(child.node), &child.object)?;
            if operators[index].outcome.0.is_empty() {
                let cause = "no plan would take this step: it needs \"effects\" or \"expects\"";
                return Err(child.object.cursor.fault(cause));
            }
        }
        let goal = Goal::new(self.formula_or(object, "goal", 0.0)?, &operators);
        Ok(self.planner(object, Strategy::Goap(goal), operators))
    }

    fn htn(&mut self, object: &Object<'a>) -> Result<Kind> {
        let (mut operators, mut tasks, mut compounds) = (Vec::new(), Vec::new(), Vec::new());
        let mut names = Names { noun: "task", names: Vec::new() };
        for item in object.items("htn") {
            if tasks.len() == MOST_OPERATORS {
                return Err(
                    item.past_limit(format_args!("an \"htn\" may have {MOST_OPERATORS} tasks"))
                );
            }
            let mut keys = item.members().unwrap_or_default().iter();
            if keys.any(|own| spelling::nearest(&own.key, ["methods"].into_iter()).is_some()) {
                let compound = item.object("task with methods", &[COMPOUND_TASK])?;
                names.names.push(compound.text("name").unwrap_or("methods").to_owned());
                compounds.push((tasks.len(), compound));
                tasks.push(Task::Compound(Vec::new()));
            } else {
                let child = self.node(&item, &TASK)?;
                names.names.push(self.program.labels[child.node].name.clone());
                let operator =
                    self.add_operator(&mut operators, Some(child.node), &child.object)?;
                tasks.push(Task::Primitive(operator));
            }
        }
        for (task, compound) in compounds {
            let methods = compound.objects("methods", "method")?;
            let methods = methods.iter().map(|method| self.method(method, &names, &mut operators));
            tasks[task] = Task::Compound(methods.collect::<Result<_>>()?);
        }
        Ok(self.planner(object, Strategy::Htn(tasks), operators))
    }

    fn method(
        &mut self,
        method: &Object,
        names: &Names,
        operators: &mut Vec<Operator>,
    ) -> Result<Method> {
        self.spend(&method.cursor)?;
        let mut tasks = Vec::new();
        for task in method.items("tasks") {
            if tasks.len() == LONGEST_METHOD {
                return Err(
                    task.past_limit(format_args!("a method may have {LONGEST_METHOD} tasks"))
                );
            }
            self.spend(&task)?;
            tasks.push(names.find(&task)?);
        }
        let check = method.field("needs").map(|_| self.add_operator(operators, None, method));
        Ok(Method { check: check.transpose()?, tasks })
    }
}
