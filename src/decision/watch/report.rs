//! The report that debuggers read. `docs/brains.md` describes its fields. It has no null and no
//! map, so that Unity's JSON reader takes it.

use glam::Vec3;
use serde::Serialize;

use super::Recorder;
use crate::decision::blackboard::BUILT_IN_KEYS;
use crate::decision::program::KeySlot;
use crate::decision::{Brain, Value, ValueType};

#[derive(Serialize)]
struct Report<'a> {
    nodes: Vec<NodeRow<'a>>,
    keys: Vec<KeyRow<'a>>,
    now: Moment,
    /// The number of the oldest moment that is kept.
    first: u32,
    moments: Vec<&'a Moment>,
}

#[derive(Serialize)]
struct NodeRow<'a> {
    name: &'a str,
    kind: &'a str,
    detail: &'a str,
    options: &'a str,
    /// -1 for the root.
    parent: i32,
    line: u32,
    column: u32,
}

#[derive(Serialize)]
struct KeyRow<'a> {
    name: &'a str,
    built_in: bool,
}

/// A brain after one tick.
#[derive(Serialize)]
pub(super) struct Moment {
    pub number: u32,
    pub time: f64,
    pub path: String,
    pub why: Vec<String>,
    /// For each node: `running`, how it last ended, or nothing.
    pub states: Vec<&'static str>,
    pub scores: Vec<Score>,
    /// The steps that its planners have left.
    pub plan: Vec<u32>,
    /// For each key.
    pub values: Vec<String>,
    pub memories: Vec<MemoryRow>,
}

#[derive(Serialize)]
pub(super) struct Score {
    node: u32,
    score: f32,
}

/// What the brain's sensor knows of one target.
#[derive(Serialize)]
pub(crate) struct MemoryRow {
    target: String,
    position: String,
    state: &'static str,
    age: f32,
    awareness: f32,
}

impl MemoryRow {
    /// `target` is a handle's bits, or zero for a noise with no maker.
    pub fn new(target: u64, position: Vec3, state: &'static str, age: f32, awareness: f32) -> Self {
        let target = if target == 0 { "a noise".to_owned() } else { rounded(Value::Id(target)) };
        Self { target, position: rounded(position.into()), state, age, awareness }
    }
}

/// An id is `<id 7>`, which an engine can replace with the name of its object.
fn rounded(value: Value) -> String {
    let short = |number: f32| ((f64::from(number) * 100.0).round() / 100.0 + 0.0).to_string();
    match value {
        Value::Bool(truth) => truth.to_string(),
        Value::Number(number) if number.abs() < 0.1 => {
            format!("{number:.4}").trim_end_matches('0').trim_end_matches('.').to_owned()
        }
        Value::Number(number) if number >= crate::error::LARGEST_VALUE => "forever".to_owned(),
        Value::Number(number) => short(number),
        Value::Point(point) => format!("({})", point.to_array().map(short).join(", ")),
        Value::Id(0) => "none".to_owned(),
        Value::Id(id) => format!("<id {id}>"),
    }
}

/// The value of a key, for people.
pub(super) fn display(brain: &Brain, key: &KeySlot) -> String {
    let (name, quoted) = (&*key.name, |text: String| format!("'{text}'"));
    let listed = |items: Vec<String>| format!("[{}]", items.join(", "));
    let text = match (key.value_type, key.list.map(|list| list.item)) {
        (ValueType::Route, _) => brain.route(name).map(|own| format!("{} points", own.len())),
        (ValueType::Text, _) => brain.text(name).map(quoted),
        (_, Some(ValueType::Text)) => {
            brain.text_list(name).map(|own| listed(own.into_iter().map(quoted).collect()))
        }
        (_, Some(_)) => brain.list(name).map(|own| listed(own.into_iter().map(rounded).collect())),
        _ => brain.get(name).map(rounded),
    };
    text.unwrap_or_default()
}

impl Recorder {
    pub(super) fn moment(&self, brain: &Brain, memories: Vec<MemoryRow>) -> Moment {
        let program = brain.definition.program();
        let is_current = self.definition.as_ref() == Some(&brain.definition);
        let state = |node: u32| match brain.is_running(node) {
            true => "running",
            false if is_current => self.results[node as usize],
            false => "",
        };
        let nodes = 0..program.nodes.len() as u32;
        let score = |node: u32| Some(Score { node, score: brain.score(node)? });
        Moment {
            number: self.count,
            time: brain.memory.clock,
            path: brain.active_path(),
            why: Vec::new(),
            states: nodes.clone().map(state).collect(),
            scores: nodes.filter_map(score).collect(),
            plan: brain.running_nodes().flat_map(|node| brain.plan(node)).collect(),
            values: program.keys.iter().map(|key| display(brain, key)).collect(),
            memories,
        }
    }

    /// The brain as it is now, and the moments from the number `since` on, as JSON.
    pub fn report(&self, brain: &Brain, memories: Vec<MemoryRow>, since: u32) -> String {
        let program = brain.definition.program();
        let is_current = self.definition.as_ref() == Some(&brain.definition);
        let moments = self.moments.iter().filter(|_| is_current);
        let nodes = program.labels.iter().map(|label| NodeRow {
            name: &label.name,
            kind: label.kind,
            detail: &label.detail,
            options: &label.options,
            parent: label.parent.map_or(-1, |parent| parent as i32),
            line: label.line,
            column: label.column,
        });
        let keys = program.keys.iter().enumerate();
        let report = Report {
            nodes: nodes.collect(),
            keys: keys
                .map(|(index, key)| KeyRow {
                    name: &key.name,
                    built_in: index < BUILT_IN_KEYS.len(),
                })
                .collect(),
            now: self.moment(brain, memories),
            first: moments.clone().next().map_or(self.count, |moment| moment.number),
            moments: moments.filter(|moment| moment.number >= since).collect(),
        };
        serde_json::to_string(&report).unwrap_or_default()
    }
}
