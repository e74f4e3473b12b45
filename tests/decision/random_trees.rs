//! Random brains under random interruptions.

use std::collections::BTreeSet;

use wayfold::Random;
use wayfold::decision::{
    Action, Brain, Builder, Definition, Host, Node, Scratch, Status, Transition,
};

use crate::support::{at, below};

const FLAGS: [&str; 4] = ["a", "b", "c", "d"];

fn flag(random: &mut Random) -> &'static str {
    FLAGS[below(FLAGS.len(), random)]
}

fn random_node(depth: usize, random: &mut Random) -> Node {
    let kind = if depth == 0 { 7 + below(7, random) } else { below(10, random) };
    let count = if kind < 7 { 1 + below(3, random) } else { 0 };
    let children: Vec<Node> = (0..count).map(|_| random_node(depth - 1, random)).collect();
    let named =
        children.iter().enumerate().map(|(index, own)| own.clone().name(&index.to_string()));
    let way = |random: &mut Random| Transition::to(&below(count, random).to_string());
    let step = |own: Node, random: &mut Random| own.needs(flag(random)).effect(flag(random), true);
    let mut node = match kind {
        0 | 1 => {
            let series =
                if kind == 0 { Node::sequence(children) } else { Node::selector(children) };
            if below(2, random) == 0 { series.reactive() } else { series }
        }
        2 => Node::parallel(children).until(["all", "any", "first"][below(3, random)]),
        3 => Node::machine(named.map(|own| match below(3, random) {
            0 => own,
            _ => own.dwell(0.2).go(way(random).only_if(flag(random))).go(way(random).on("failure")),
        }))
        .from_any(way(random).only_if("a and b")),
        4 => Node::utility(named.map(|own| own.score(format!("if({}, 1, 0.5)", flag(random))))),
        5 => Node::goap(named.map(|own| step(own, random))).goal(flag(random)),
        6 => {
            let top = Node::task("top")
                .method(flag(random), ["0", "0"])
                .method(true, [&*(count - 1).to_string()]);
            Node::htn([top].into_iter().chain(named.map(|own| step(own, random))))
        }
        7 => Node::wait(0.3).jitter(0.5),
        8 => Node::check(flag(random)),
        10 => Node::set(flag(random), "not a"),
        11 => Node::patrol("way").order("random").pause(0.1),
        12 => Node::investigate(at(1.0, 1.0)).linger(0.3),
        _ => Node::action("act"),
    };
    for _ in 0..2 {
        node = match below(20, random) {
            0 => node.invert(),
            1 => node.optional(),
            2 => node.only_if(flag(random)),
            3 => node.only_while(flag(random)),
            4 => node.cooldown(0.3),
            5 => node.time_limit(0.4),
            6 => node.repeat(3),
            7 => node.retry(2),
            8 => node.service(0.2, random_node(0, random)),
            _ => node,
        };
    }
    node
}

fn random_definition(random: &mut Random) -> Definition {
    let builder = Builder::new(random_node(4, random))
        .route("way", &[at(0.0, 0.0), at(1.0, 0.0), at(2.0, 0.0)]);
    FLAGS.iter().fold(builder, |builder, flag| builder.key(flag, true)).build().unwrap()
}

/// Checks the protocol. What it answers depends only on the leaf and on `moment`.
#[derive(Default)]
struct Auditor {
    parents: Vec<Option<u32>>,
    entered: BTreeSet<u32>,
    acting: BTreeSet<u32>,
    /// Each entry and exit.
    trace: Vec<(u32, Option<Status>)>,
    cancellations: usize,
    moment: u64,
}

impl Auditor {
    fn new(definition: &Definition) -> Self {
        Self { parents: definition.nodes().map(|node| node.parent).collect(), ..Self::default() }
    }
}

fn answer(moment: u64, node: u32) -> Status {
    let roll = below(6, &mut Random::new(moment << 16 | u64::from(node)));
    [Status::Success, Status::Failure].get(roll).copied().unwrap_or(Status::Running)
}

impl Host for Auditor {
    fn start(&mut self, action: &Action) -> u64 {
        assert!(self.entered.contains(&action.node) && self.acting.insert(action.node));
        action.node.into()
    }

    fn poll(&mut self, ticket: u64, action: &Action) -> Status {
        assert!(ticket == u64::from(action.node) && self.acting.contains(&action.node));
        answer(self.moment, action.node)
    }

    fn stop(&mut self, ticket: u64, cancelled: bool) {
        assert!(self.acting.remove(&(ticket as u32)));
        self.cancellations += usize::from(cancelled);
    }

    fn entered(&mut self, node: u32) {
        assert!(self.parents[node as usize].is_none_or(|parent| self.entered.contains(&parent)));
        assert!(self.entered.insert(node), "node {node} is entered twice");
        self.trace.push((node, None));
    }

    fn exited(&mut self, node: u32, status: Status) {
        assert!(self.entered.remove(&node), "node {node} exits twice");
        assert!(!self.acting.contains(&node));
        assert!(self.entered.iter().all(|&other| self.parents[other as usize] != Some(node)));
        self.trace.push((node, Some(status)));
    }
}

fn disturb_and_tick(brain: &mut Brain, auditor: &mut Auditor, moment: u64) {
    let random = &mut Random::new(moment);
    brain.set(flag(random), below(3, random) > 0).unwrap();
    auditor.moment = moment;
    brain.tick(0.1, auditor, &mut Scratch::default()).unwrap();
}

#[test]
fn each_enter_has_one_exit_and_each_start_one_stop() {
    let mut cancellations = 0;
    for seed in 0..600 {
        let random = &mut Random::new(seed);
        let definition = random_definition(random);
        let (mut brain, mut auditor) = (Brain::new(&definition, seed), Auditor::new(&definition));
        for moment in 0..100 {
            disturb_and_tick(&mut brain, &mut auditor, seed * 100 + moment);
            assert!(brain.running_nodes().eq(auditor.entered.iter().copied()), "seed {seed}");
            if moment == 99 || below(30, random) == 0 {
                brain.interrupt(&mut auditor);
                assert!(auditor.entered.is_empty() && auditor.acting.is_empty(), "seed {seed}");
            }
        }
        cancellations += auditor.cancellations;
    }
    assert!(cancellations > 3000, "{cancellations}");
}

#[test]
fn a_restored_brain_does_what_the_saved_one_does() {
    for seed in 0..400 {
        let definition = random_definition(&mut Random::new(seed));
        let (mut brain, mut auditor) = (Brain::new(&definition, seed), Auditor::new(&definition));
        (0..seed % 40).for_each(|moment| disturb_and_tick(&mut brain, &mut auditor, moment));
        let bytes = brain.save();
        assert!(Brain::restore(&definition, &bytes).unwrap().save() == bytes, "seed {seed}");

        // The results that the next tick will poll are known when it is saved.
        let bytes = brain.save_with(|ticket| answer(100, ticket as u32));
        let mut copy = Brain::restore(&definition, &bytes).unwrap();
        let mut second = Auditor { entered: auditor.entered.clone(), ..Auditor::new(&definition) };
        auditor.trace.clear();
        for moment in 100..160 {
            disturb_and_tick(&mut brain, &mut auditor, moment);
            disturb_and_tick(&mut copy, &mut second, moment);
        }
        assert!(auditor.trace == second.trace, "seed {seed}");
        assert_eq!(copy.state_hash(), brain.state_hash(), "seed {seed}");
    }
}

/// A tree of the textbook, in which each node keeps its own state.
struct Plain {
    index: u32,
    /// Sequence, selector, their reactive forms, parallel, or without children, an action.
    kind: usize,
    invert: bool,
    children: Vec<Plain>,
    place: usize,
    has_succeeded: bool,
}

impl Plain {
    fn draw(depth: usize, next: &mut u32, random: &mut Random) -> Self {
        let index = std::mem::replace(next, *next + 1);
        let children = (0..below(4, random) * depth.min(1))
            .map(|_| Self::draw(depth - 1, next, random))
            .collect();
        Self {
            index,
            kind: below(5, random),
            invert: below(5, random) == 0,
            children,
            place: 0,
            has_succeeded: false,
        }
    }

    fn node(&self) -> Node {
        let children = self.children.iter().map(Self::node);
        let node = match self.kind {
            _ if self.children.is_empty() => Node::action("act"),
            0 => Node::sequence(children),
            1 => Node::selector(children),
            2 => Node::sequence(children).reactive(),
            3 => Node::selector(children).reactive(),
            _ => Node::parallel(children),
        };
        if self.invert { node.invert() } else { node }
    }

    fn reset(&mut self) {
        (self.place, self.has_succeeded) = (0, false);
        self.children.iter_mut().for_each(Self::reset);
    }

    fn tick(&mut self, moment: u64) -> Status {
        let status = match self.kind {
            _ if self.children.is_empty() => answer(moment, self.index),
            4 => self.tick_parallel(moment),
            _ => self.tick_series(moment),
        };
        if status == Status::Running {
            return status;
        }
        self.reset();
        ((status == Status::Success) != self.invert).into()
    }

    fn tick_parallel(&mut self, moment: u64) -> Status {
        for child in self.children.iter_mut().filter(|child| !child.has_succeeded) {
            match child.tick(moment) {
                Status::Failure => return Status::Failure,
                status => child.has_succeeded = status == Status::Success,
            }
        }
        if self.children.iter().all(|child| child.has_succeeded) {
            Status::Success
        } else {
            Status::Running
        }
    }

    fn tick_series(&mut self, moment: u64) -> Status {
        let (goes_on, holder) = (Status::from(self.kind.is_multiple_of(2)), self.place);
        for place in (if self.kind < 2 { holder } else { 0 })..self.children.len() {
            let status = self.children[place].tick(moment);
            // An action that starts, even one that ends at once, has taken the turn.
            self.children[place + 1..].iter_mut().for_each(Self::reset);
            if status != goes_on {
                self.place = place;
                return status;
            }
        }
        goes_on
    }
}

#[test]
fn trees_agree_with_a_textbook_interpreter() {
    for seed in 0..500 {
        let mut plain = Plain::draw(4, &mut 0, &mut Random::new(seed));
        let definition = Builder::new(plain.node()).build().unwrap();
        let (mut brain, mut auditor) = (Brain::new(&definition, 0), Auditor::new(&definition));
        for moment in 0..100 {
            auditor.moment = moment;
            let status = brain.tick(0.1, &mut auditor, &mut Scratch::default()).unwrap();
            assert_eq!(status, Some(plain.tick(moment)), "seed {seed} at {moment}");
        }
    }
}
