//! Every key of a brain file. The reader checks files against these tables, and the schema is
//! written from them.

use Shape::{Assignments, Choice, Flag, List, Name, Names, Nodes, Range, Reference, Text, Whole};

use crate::decision::ValueType::{self, Bool, Id, Number, Point};
use crate::decision::collections::MAX_CAPACITY;

/// The version of the format that this release reads.
pub(super) const VERSION: u32 = 1;

#[derive(Clone, Copy)]
pub(super) enum Shape {
    Flag,
    Text,
    /// A short text.
    Name,
    /// The name of a `state`, a `route` or a named `node`.
    Reference(&'static str),
    /// The names of tasks.
    Names,
    /// Fixed values.
    Values,
    Choice(&'static [&'static str]),
    /// A fixed number from the first to the second.
    Range(f32, f32),
    Whole(u32, u32),
    /// A value or a formula, of one of these types.
    Formula(&'static [ValueType]),
    /// A formula for a number. If it is fixed, it must not be negative.
    Amount,
    /// Blackboard keys, each with a formula.
    Assignments,
    /// Objects with these fields.
    List(&'static [Field]),
    /// At least one node. Each may have the role's fields too.
    Nodes(&'static Role),
    Node,
    NamedNodes,
    Blackboard,
}

pub(super) struct Field {
    pub name: &'static str,
    pub shape: Shape,
    pub is_required: bool,
    pub about: &'static str,
}

/// What a node's parent wants to know of it.
pub(super) struct Role {
    pub name: &'static str,
    pub fields: &'static [Field],
}

const fn may(name: &'static str, shape: Shape, about: &'static str) -> Field {
    Field { name, shape, is_required: false, about }
}

const fn must(name: &'static str, shape: Shape, about: &'static str) -> Field {
    Field { name, shape, is_required: true, about }
}

const CONDITION: Shape = Shape::Formula(&[Bool]);
const PLACE: Shape = Shape::Formula(&[Point]);
const AMOUNT: Shape = Shape::Amount;

const NAME: Field = may("name", Name, "What debuggers, transitions and methods call it.");
const NOTE: Field = may("note", Text, "A comment.");
const REACTIVE: Field = may("reactive", Flag, "Start from the first child at every tick.");
const JITTER: Field = may("jitter", Range(0.0, 1.0), "Scales each time by a random 1 ± this.");
const SPEED: Field = may("speed", AMOUNT, "Metres per second. By default the agent's own.");
const WITHIN: Field = may("within", AMOUNT, "Metres that count as being there.");
const DWELL: Field = may("dwell", AMOUNT, "Seconds for which it keeps its turn.");
const NEEDS: Field = may("needs", CONDITION, "What must hold first.");
const EFFECTS: Field = may("effects", Assignments, "What is set when it succeeds.");
const EXPECTS: Field = may("expects", Assignments, "What the plan counts on the game to set.");
const POINT: Field = may("point", PLACE, "Passed to the game.");
const NUMBER: Field = may("number", Shape::Formula(&[Number]), "Passed to the game.");
const ID: Field = may("id", Shape::Formula(&[Id]), "Passed to the game.");
const TEXT: Field = may("text", Name, "Passed to the game.");
const BUDGET: Field = may("budget", Whole(1, 100_000), "Work in one search. Default 1000.");

pub(super) const FILE: &[Field] = &[
    must("root", Shape::Node, "The node that runs."),
    may("blackboard", Shape::Blackboard, "Each key, with its first value or its type."),
    may("nodes", Shape::NamedNodes, "Named nodes, for \"use\"."),
    may("version", Whole(1, VERSION), "The version of the format."),
    may("$schema", Text, "Where an editor finds the schema."),
    NOTE,
];

/// The type that declares a bool which the game works out.
pub(super) const CONDITION_TYPE: &str = "condition";

/// The declaration of a key that is a list.
pub(super) const LIST: &[Field] = &[
    must("list", Choice(&["bool", "number", "point", "id", "text"]), "The type of its items."),
    may("capacity", Whole(1, MAX_CAPACITY), "The most items that it may have. Default 32."),
    may("items", Shape::Values, "Its first items."),
];

/// What any node may have.
pub(super) const COMMON: &[Field] = &[
    NAME,
    NOTE,
    may("optional", Flag, "It succeeds even if it fails."),
    may("invert", Flag, "Swaps success and failure."),
    may("if", CONDITION, "It fails at once unless this holds when it starts."),
    may("while", CONDITION, "It is interrupted, and fails, as soon as this does not hold."),
    may("cooldown", AMOUNT, "Seconds after it has run during which it fails at once."),
    may("time_limit", AMOUNT, "Seconds after which it is interrupted, and fails."),
    may("services", Nodes(&SERVICE), "Nodes that run on a cadence while it does."),
    may("repeat", AMOUNT, "The times that it must succeed, or \"forever\"."),
    may("retry", AMOUNT, "Further tries after a failure, or \"forever\"."),
];

const TRANSITION: &[Field] = &[
    must("to", Reference("state"), "The name of a state."),
    may("if", CONDITION, "What must hold."),
    may("on", Choice(&["success", "failure", "end"]), "How the state must have ended."),
    NOTE,
];

const METHOD: &[Field] =
    &[must("tasks", Names, "The names of the tasks to do, in order."), NEEDS, NAME, NOTE];

/// A task of an `htn` that is not a node.
pub(super) const COMPOUND_TASK: &[Field] =
    &[must("methods", List(METHOD), "Ways to do it, the best first."), NAME, NOTE];

pub(super) const PLAIN: Role = Role { name: "node", fields: &[] };
const SERVICE: Role =
    Role { name: "service", fields: &[must("every", AMOUNT, "Seconds between its starts.")] };
const STATE: Role = Role {
    name: "state",
    fields: &[may("go", List(TRANSITION), "Its transitions; the first that is open wins."), DWELL],
};
const CHOICE: Role = Role {
    name: "choice",
    fields: &[must("score", Shape::Formula(&[Number]), "The highest above 0 runs."), DWELL],
};
const STEP: Role = Role {
    name: "step",
    fields: &[NEEDS, EFFECTS, EXPECTS, may("cost", AMOUNT, "What it costs. Default 1.")],
};
pub(super) const TASK: Role = Role { name: "task", fields: &[NEEDS, EFFECTS, EXPECTS] };

pub(super) const ROLES: [&Role; 6] = [&PLAIN, &SERVICE, &STATE, &CHOICE, &STEP, &TASK];

/// The fields of each kind of node. The first is the one that names the kind.
pub(super) const KINDS: &[&[Field]] = &[
    &[must("sequence", Nodes(&PLAIN), "Runs its children in turn until one fails."), REACTIVE],
    &[must("selector", Nodes(&PLAIN), "Runs its children in turn until one succeeds."), REACTIVE],
    &[
        must("parallel", Nodes(&PLAIN), "Runs its children together."),
        may("until", Choice(&["all", "any", "first"]), "Who must succeed. Default all."),
    ],
    &[
        must("machine", Nodes(&STATE), "A state machine. It starts in its first state."),
        may("from_any", List(TRANSITION), "Transitions from every state, tried before its own."),
    ],
    &[
        must("utility", Nodes(&CHOICE), "Runs the child with the highest score."),
        may("inertia", Range(0.0, 1e9), "Added to the running child's score. Default 0.1."),
    ],
    &[
        must("goap", Nodes(&STEP), "Runs the cheapest series of these that reaches the goal."),
        must("goal", CONDITION, "What is to become true."),
        BUDGET,
    ],
    &[must("htn", Nodes(&TASK), "Breaks the first task down, and runs the steps."), BUDGET],
    &[must("use", Reference("node"), "Runs one of the file's named nodes.")],
    &[must("check", CONDITION, "Succeeds if this holds, and fails if not.")],
    &[must("set", Assignments, "Sets keys of the blackboard, all at once.")],
    &[must("wait", AMOUNT, "Seconds to wait, or \"forever\"."), JITTER],
    &[must("action", Name, "Asks the game for one of its own actions."), POINT, NUMBER, ID, TEXT],
    &[
        must("service", Name, "Has the game run one of its own services, and succeeds at once."),
        POINT,
        NUMBER,
        ID,
        TEXT,
    ],
    &[must("move_to", PLACE, "Goes to a point."), WITHIN, SPEED],
    &[
        must("chase", Shape::Formula(&[Point, Id]), "Catches up with a point or an agent."),
        may("velocity", PLACE, "How the point moves. For target.position, target.velocity."),
        WITHIN,
        SPEED,
    ],
    &[
        must("flee", PLACE, "Runs away from a point."),
        may("distance", AMOUNT, "Metres that are far enough. Default 10."),
        SPEED,
    ],
    &[
        must("take_cover", PLACE, "Goes to a spot that is hidden from a point."),
        may("distance", AMOUNT, "Metres within which to look for one. Default 10."),
        SPEED,
    ],
    &[must("follow_field", Shape::Formula(&[Id]), "Follows a flow field to its goal."), SPEED],
    &[
        must("patrol", Reference("route"), "Walks the route that this key holds, for ever."),
        may("order", Choice(&["loop", "bounce", "random"]), "Default loop."),
        may(
            "avoid_last",
            Whole(0, 65_535),
            "Points that a random order does not repeat. Default 1.",
        ),
        may("pause", AMOUNT, "Seconds to stand at each point."),
        JITTER,
        WITHIN,
        SPEED,
    ],
    &[
        must("investigate", PLACE, "Goes as near to a point as it can, and looks around."),
        may("linger", AMOUNT, "Seconds to look around. Default 3."),
        JITTER,
        WITHIN,
        SPEED,
    ],
];
