//! What a brain is doing, for debuggers.

use std::fmt::Write;

use super::Brain;
use super::program::Kind;
use super::words::Words;

impl Brain {
    /// Whether the node with this index is running.
    pub fn is_running(&self, node: u32) -> bool {
        let program = self.definition.program();
        (node as usize) < program.nodes.len()
            && self.memory.words.bit(program.running, node as usize)
    }

    /// The indices of the running nodes, each after the one that it is in.
    pub fn running_nodes(&self) -> impl Iterator<Item = u32> {
        (0..self.definition.program().nodes.len() as u32).filter(|&node| self.is_running(node))
    }

    /// The innermost running node. Of a parallel's children it takes the first, and it leaves
    /// services out.
    pub fn active_node(&self) -> Option<u32> {
        self.active_chain().last()
    }

    fn active_chain(&self) -> impl Iterator<Item = u32> {
        let program = self.definition.program();
        std::iter::successors(self.is_running(0).then_some(0), |&node| {
            let end = program.nodes[node as usize].services;
            let child = self.memory.words.first_bit(program.running, node as usize + 1, end);
            child.map(|child| child as u32).or_else(|| self.state(node))
        })
    }

    /// The names from the root to [`Brain::active_node`], such as `guard > hunt > chase`. Nodes
    /// on the way that have no name of their own are left out.
    pub fn active_path(&self) -> String {
        let (labels, last) = (&self.definition.program().labels, self.active_node());
        let mut names: Vec<&str> = (self.active_chain())
            .map(|node| (node, &labels[node as usize]))
            .filter(|(node, label)| label.name != label.kind || Some(*node) == last)
            .map(|(_, label)| &*label.name)
            .collect();
        names.dedup();
        names.join(" > ")
    }

    /// The kind of a running node.
    fn running_kind(&self, node: u32) -> Option<&Kind> {
        self.is_running(node).then(|| &self.definition.program().nodes[node as usize].kind)
    }

    /// The node that is the present state of a running `machine`. It may have ended, and be
    /// waiting for a transition.
    pub fn state(&self, machine: u32) -> Option<u32> {
        let Kind::Machine(machine) = self.running_kind(machine)? else { return None };
        let state = machine.states.get(self.memory.words[machine.slot] as usize)?;
        Some(state.node as u32)
    }

    /// The score that a child of a `utility` had when that last ticked, without inertia.
    pub fn score(&self, node: u32) -> Option<f32> {
        let program = self.definition.program();
        let parent = program.labels.get(node as usize)?.parent? as usize;
        let Kind::Utility(utility) = &program.nodes[parent].kind else { return None };
        let index = utility.choices.iter().position(|choice| choice.node == node as usize)?;
        Some(self.memory.words.number(utility.scores + index))
    }

    /// The steps that a running `goap` or `htn` has left, from the present one on.
    pub fn plan(&self, planner: u32) -> impl Iterator<Item = u32> {
        let planner = match self.running_kind(planner) {
            Some(Kind::Planner(planner)) => Some(planner),
            _ => None,
        };
        let steps = planner.into_iter().flat_map(|own| own.steps_left(&self.memory.words));
        steps.map(|step| step.node as u32)
    }

    /// The running nodes as an indented text, with their states, scores and plans. It is for
    /// people, and its form may change.
    pub fn describe(&self) -> String {
        let labels = &self.definition.program().labels;
        let name = |node: u32| &*labels[node as usize].name;
        let mut text = String::new();
        for node in self.running_nodes() {
            let label = &labels[node as usize];
            let depth =
                std::iter::successors(label.parent, |&up| labels[up as usize].parent).count();
            let children =
                (0..labels.len() as u32).filter(|&own| labels[own as usize].parent == Some(node));
            let scores =
                children.filter_map(|own| Some(format!("{} {:.2}", name(own), self.score(own)?)));
            let details: [(&str, Vec<String>); 3] = [
                ("state", self.state(node).map(|own| name(own).to_owned()).into_iter().collect()),
                ("scores", scores.collect()),
                ("plan", self.plan(node).map(|own| name(own).to_owned()).collect()),
            ];
            // Writing to a string cannot fail.
            let _ = write!(text, "{}{}", "  ".repeat(depth), label.name);
            if label.name != label.kind {
                let _ = write!(text, " ({})", label.kind);
            }
            for (title, items) in details.iter().filter(|(_, items)| !items.is_empty()) {
                let _ = write!(text, ": {title} {}", items.join(", "));
            }
            text.push('\n');
        }
        text
    }
}
