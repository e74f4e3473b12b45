//! Definitions built in code. The builder writes a brain file, so each call is the key of the
//! same name in `docs/brain-format.md`, and both ways have the same checks.

mod outline;
mod text;

use glam::Vec3;
pub(crate) use outline::Outline;
pub use text::Term;
use text::{Members, list};

use super::{Definition, ValueType, read};
use crate::error::Result;

/// A node of a definition that is being built. Nothing is checked until [`Builder::build`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Node(Members);

macro_rules! branches {
    ($($name:ident $about:literal,)+) => {$(
        #[doc = $about]
        pub fn $name(children: impl IntoIterator<Item = Node>) -> Self {
            Self::of(stringify!($name), list(children.into_iter().map(|child| child.0.term())))
        }
    )+};
}

macro_rules! leaves {
    ($($name:ident($argument:ident: $type:ty) $about:literal,)+) => {$(
        #[doc = $about]
        pub fn $name($argument: $type) -> Self {
            Self::of(stringify!($name), $argument)
        }
    )+};
}

macro_rules! options {
    ($($name:ident($argument:ident: $type:ty) $about:literal,)+) => {$(
        #[doc = $about]
        pub fn $name(self, $argument: $type) -> Self {
            Self(self.0.with(stringify!($name).trim_start_matches("only_"), $argument))
        }
    )+};
}

macro_rules! flags {
    ($($name:ident $about:literal,)+) => {$(
        #[doc = $about]
        pub fn $name(self) -> Self {
            Self(self.0.with(stringify!($name), true))
        }
    )+};
}

impl Node {
    fn of(kind: &str, value: impl Into<Term>) -> Self {
        Self(Members::default().with(kind, value))
    }

    branches! {
        sequence "Runs its children in turn until one fails.",
        selector "Runs its children in turn until one succeeds.",
        parallel "Runs its children together.",
        machine "A state machine whose children are its states.",
        utility "Runs the child with the highest [`Node::score`].",
        goap "Runs the cheapest series of its children that reaches its [`Node::goal`].",
        htn "Breaks its first child down, and runs the steps.",
    }

    leaves! {
        check(condition: impl Into<Term>) "Succeeds if a condition holds.",
        wait(seconds: impl Into<Term>) "Waits.",
        action(name: &str) "Asks the game for one of its own actions.",
        move_to(point: impl Into<Term>) "Goes to a point.",
        chase(quarry: impl Into<Term>) "Catches up with a point or an agent.",
        flee(point: impl Into<Term>) "Runs away from a point.",
        take_cover(point: impl Into<Term>) "Goes to a spot that is hidden from a point.",
        follow_field(field: &str) "Follows the flow field whose id a formula gives.",
        patrol(route: &str) "Walks the route that a key holds.",
        investigate(point: impl Into<Term>) "Goes to a point and looks around.",
    }

    /// Runs a node that was given to [`Builder::node`]: the `use` of brain files.
    pub fn use_node(name: &str) -> Self {
        Self::of("use", name)
    }

    /// Has the game run one of its own services: the `service` of brain files.
    pub fn call_service(name: &str) -> Self {
        Self::of("service", name)
    }

    /// Sets a key.
    pub fn set(key: &str, value: impl Into<Term>) -> Self {
        Self(Members::default()).and_set(key, value)
    }

    /// Makes a [`Node::set`] set another key at the same moment.
    pub fn and_set(self, key: &str, value: impl Into<Term>) -> Self {
        Self(self.0.mapping("set", key, value.into()))
    }

    /// A task of an [`Node::htn`] that is done by one of its [`Node::method`]s.
    pub fn task(name: &str) -> Self {
        Self::of("name", name)
    }

    /// Adds a method to a [`Node::task`]: what it needs, and the names of its tasks.
    pub fn method<'a>(
        self,
        needs: impl Into<Term>,
        tasks: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let tasks = list(tasks.into_iter().map(Term::from));
        let method = Members::default().with("needs", needs).with("tasks", tasks);
        Self(self.0.adding("methods", method.term()))
    }

    flags! {
        reactive "Makes a sequence or a selector start from its first child at every tick.",
        invert "Swaps success and failure.",
        optional "Turns failure into success.",
    }

    options! {
        name(name: &str) "What debuggers, transitions and methods call it.",
        only_if(condition: impl Into<Term>) "It fails unless this holds when it starts.",
        only_while(condition: impl Into<Term>) "It fails as soon as this does not hold.",
        cooldown(seconds: impl Into<Term>) "It fails for this long after it has run.",
        time_limit(seconds: impl Into<Term>) "It fails if it takes longer.",
        repeat(times: impl Into<Term>) "It must succeed this often, or `\"forever\"`.",
        retry(times: impl Into<Term>) "It gets this many more tries, or `\"forever\"`.",
        until(rule: &str) "Who must succeed in a parallel: `all`, `any` or `first`.",
        dwell(seconds: impl Into<Term>) "A state or a choice keeps its turn for this long.",
        score(score: impl Into<Term>) "How good a choice is.",
        inertia(bonus: f32) "What a utility adds to the score of its running choice.",
        goal(condition: impl Into<Term>) "What a `goap` is to make true.",
        budget(work: i32) "Bounds a planner's search.",
        needs(condition: impl Into<Term>) "What must hold before a step.",
        cost(cost: impl Into<Term>) "What a step costs.",
        jitter(share: f32) "Scales a wait, a pause or a linger by a random 1 ± this.",
        point(point: impl Into<Term>) "An argument of an action.",
        number(number: impl Into<Term>) "An argument of an action.",
        id(id: &str) "An argument of an action.",
        text(text: &str) "An argument of an action.",
        within(metres: impl Into<Term>) "The distance that counts as being there.",
        distance(metres: impl Into<Term>) "How far to flee, or to look for cover.",
        speed(speed: impl Into<Term>) "Metres per second to move at.",
        velocity(velocity: impl Into<Term>) "How a chased point moves.",
        order(order: &str) "A patrol's order: `loop`, `bounce` or `random`.",
        avoid_last(count: i32) "The latest points that a random patrol does not repeat.",
        pause(seconds: impl Into<Term>) "How long a patrol stands at each point.",
        linger(seconds: impl Into<Term>) "How long an investigation looks around.",
    }

    /// Adds a service, which starts `every` so many seconds while this node runs.
    pub fn service(self, every: impl Into<Term>, service: Self) -> Self {
        Self(self.0.adding("services", service.0.with("every", every).term()))
    }

    /// Adds a transition from this state.
    pub fn go(self, transition: Transition) -> Self {
        Self(self.0.adding("go", transition.0.term()))
    }

    /// Adds a transition from any state of this machine.
    pub fn from_any(self, transition: Transition) -> Self {
        Self(self.0.adding("from_any", transition.0.term()))
    }

    /// Adds to the `effects` of a step: a key that is set when it succeeds.
    pub fn effect(self, key: &str, value: impl Into<Term>) -> Self {
        Self(self.0.mapping("effects", key, value.into()))
    }

    /// Adds to what a step `expects` the game to set.
    pub fn expect(self, key: &str, value: impl Into<Term>) -> Self {
        Self(self.0.mapping("expects", key, value.into()))
    }
}

/// A way from one state of a machine to another.
#[derive(Clone, Debug)]
#[must_use]
pub struct Transition(Members);

impl Transition {
    /// Taken when the state ends, unless it is given a condition.
    pub fn to(state: &str) -> Self {
        Self(Members::default().with("to", state))
    }

    options! {
        only_if(condition: impl Into<Term>) "Taken as soon as this holds.",
        on(ending: &str) "Taken only after `success`, `failure` or either `end`.",
    }
}

/// Gathers a definition.
///
/// ```
/// use wayfold::decision::{Builder, Node};
///
/// let definition = Builder::new(Node::selector([
///     Node::action("shoot").only_if("ammo > 0").cooldown(0.5),
///     Node::sequence([Node::action("reload"), Node::set("ammo", 6)]),
/// ]))
/// .key("ammo", 6)
/// .build()?;
/// assert_eq!(definition.action_names(), ["reload", "shoot"]);
/// # Ok::<(), wayfold::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Builder(Members);

impl Builder {
    /// A definition that runs `root`.
    pub fn new(root: Node) -> Self {
        Self(Members::default().with("root", root.0.term()))
    }

    /// Declares a key with its first value: a bool, a number, a point, or a text in single quotes.
    pub fn key(self, name: &str, first: impl Into<Term>) -> Self {
        Self(self.0.mapping("blackboard", name, first.into()))
    }

    /// Declares a key that starts as false, zero or empty.
    pub fn key_of(self, name: &str, value_type: ValueType) -> Self {
        self.key(name, value_type.name())
    }

    /// Declares a bool that the game works out before each turn of the brain.
    pub fn condition(self, name: &str) -> Self {
        self.key(name, "condition")
    }

    /// Declares an empty list.
    pub fn list(self, name: &str, item: ValueType, capacity: i32) -> Self {
        self.key(
            name,
            Members::default().with("list", item.name()).with("capacity", capacity).term(),
        )
    }

    /// Declares a route with its first points.
    pub fn route(self, name: &str, points: &[Vec3]) -> Self {
        self.key(name, list(points.iter().map(|&point| point.into())))
    }

    /// Adds a named node, for [`Node::use_node`].
    pub fn node(self, name: &str, node: Node) -> Self {
        Self(self.0.mapping("nodes", name, node.0.term()))
    }

    /// The brain file that means the same, on one line.
    pub fn to_json(&self) -> String {
        self.0.term().0
    }

    /// Checks it. An error gives the cause and the path.
    pub fn build(&self) -> Result<Definition> {
        read::compile(self.to_json().as_bytes(), false).map(Definition::new)
    }
}
