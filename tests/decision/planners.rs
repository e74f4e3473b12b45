//! GOAP and HTN, against brute force.

use wayfold::Random;
use wayfold::decision::Status::{Failure, Running, Success};
use wayfold::decision::{Brain, Builder, Node};

use crate::support::{Play, below};

const KEYS: &str = r#""has_box": true, "loaded": false, "dead": false, "has_knife": false"#;
const GUNMAN: &str = r#"{"goal": "dead", "goap": [
    {"action": "attack", "needs": "loaded", "effects": {"dead": true}},
    {"action": "reload", "needs": "has_box", "effects": {"loaded": true, "has_box": false}},
    {"action": "stab", "needs": "has_knife", "effects": {"dead": true}, "cost": 5}]}"#;

#[test]
fn the_plan_is_to_reload_and_attack() {
    let mut play = Play::new(KEYS, GUNMAN);
    assert_eq!(play.set("has_knife", true).tick(), "+reload");
    assert_eq!(play.plan(), ["reload", "attack"]);
    assert_eq!(
        [play.finish("reload", true).tick(), play.finish("attack", true).tick()],
        ["+attack", ""]
    );
    assert_eq!((play.status, play.plan().len()), (Some(Success), 0));
}

#[test]
fn a_stale_step_never_runs() {
    let mut play = Play::new(KEYS, GUNMAN);
    assert_eq!([play.tick(), play.set("has_box", false).tick()], ["+reload", "-reload"]);
    assert_eq!(play.status, Some(Failure));
    assert_eq!(play.set("has_box", true).tick(), "+reload");
    assert_eq!(play.set("has_box", false).set("has_knife", true).tick(), "-reload +stab");
    assert_eq!((play.set("dead", true).tick(), play.status), ("-stab".into(), Some(Success)));

    // The step's sequence must not go on to its next action either.
    let root = r#"{"goal": "dead", "goap": [
        {"sequence": [{"action": "aim"}, {"action": "fire"}], "needs": "has_box", "effects": {"dead": true}}]}"#;
    let mut play = Play::new(KEYS, root);
    assert_eq!([play.tick(), play.finish("aim", true).set("has_box", false).tick()], ["+aim", ""]);
}

#[test]
fn a_step_that_uses_up_what_it_needs_is_not_cancelled_for_that() {
    let mut play = Play::new(KEYS, GUNMAN);
    play.tick();
    assert_eq!(play.set("has_box", false).finish("reload", true).tick(), "+attack");
}

#[test]
fn a_step_that_fails_is_planned_round() {
    let mut play = Play::new(KEYS, GUNMAN);
    assert_eq!(
        [play.set("has_knife", true).tick(), play.finish("reload", false).tick()],
        ["+reload", "+stab"]
    );
    assert_eq!((play.finish("stab", false).tick(), play.status), (String::new(), Some(Failure)));
    assert_eq!(play.tick(), "+reload", "a fresh start tries everything again");
}

#[test]
fn a_planner_whose_steps_cannot_start_leaves_the_branch_below_alone() {
    let steps = r#"{"action": "shoot", "if": "loaded", "effects": {"dead": true}},
        {"action": "stab", "if": "has_knife", "effects": {"dead": true}}"#;
    let top = r#"{"methods": [{"tasks": ["shoot"]}, {"tasks": ["stab"]}]}"#;
    for planner in
        [format!(r#""goal": "dead", "goap": [{steps}]"#), format!(r#""htn": [{top}, {steps}]"#)]
    {
        let root =
            format!(r#"{{"reactive": true, "selector": [{{{planner}}}, {{"action": "hide"}}]}}"#);
        let mut play = Play::new(KEYS, &root);
        assert_eq!([(); 4].map(|()| play.tick()), ["+hide", "", "", ""]);
        assert_eq!(play.set("has_knife", true).tick(), "-hide +stab");
    }
}

#[test]
fn what_a_step_only_expects_must_come_from_the_game() {
    let mut play = Play::new(
        KEYS,
        r#"{"goal": "dead", "goap": [{"action": "shoot", "expects": {"dead": true}}]}"#,
    );
    assert_eq!([play.tick(), play.finish("shoot", true).tick()], ["+shoot", "+shoot"]);
    play.set("dead", true).finish("shoot", true).tick();
    assert_eq!(play.status, Some(Success));
}

#[test]
fn an_impossible_goal_ends_within_its_budget() {
    let counting = |goal: &str, budget: u32| {
        let root = format!(
            r#"{{"goal": "{goal}", "budget": {budget}, "goap": [{{"action": "count", "effects": {{"a": "a + 1"}}}}]}}"#
        );
        let mut play = Play::new(r#""a": 0"#, &root);
        (play.tick(), play.status.unwrap(), play.plan().len())
    };
    assert_eq!(counting("a == 10", 10), ("+count".into(), Running, 10));
    assert_eq!(counting("a == 11", 10), (String::new(), Failure, 0));
    assert_eq!(counting("a == 64", 1000).2, 64);
    assert_eq!(counting("a == 65", 1000).1, Failure);

    let endless = r#"{"goal": "a + b + c < 0", "budget": 100000, "goap": [
        {"action": "a", "effects": {"a": "a + 1"}}, {"action": "b", "effects": {"b": "b * 2 + a"}},
        {"action": "c", "effects": {"c": "c + b"}}]}"#;
    let looping = r#"{"budget": 100000, "htn": [{"name": "go", "methods": [{"tasks": ["go", "go"]}, {"tasks": ["go"]}]}]}"#;
    for root in [endless, looping] {
        let mut play = Play::new(r#""a": 0, "b": 0, "c": 0"#, root);
        // Only the first of these searches.
        assert!((0..10_000).all(|_| play.tick().is_empty() && play.status == Some(Failure)));
    }
}

const FACTS: usize = 7;

/// Some of the facts, each with a value.
#[derive(Clone, Copy)]
struct Facts {
    mask: usize,
    values: usize,
}

impl Facts {
    fn draw(count: usize, random: &mut Random) -> Self {
        let mask = (0..count).fold(0, |mask, _| mask | 1 << below(FACTS, random));
        Self { mask, values: below(1 << FACTS, random) & mask }
    }

    fn each(self) -> impl Iterator<Item = (String, bool)> {
        let facts = (0..FACTS).filter(move |fact| self.mask >> fact & 1 == 1);
        facts.map(move |fact| (format!("f{fact}"), self.values >> fact & 1 == 1))
    }

    fn formula(self) -> String {
        let terms = self.each().map(|(key, value)| format!(" and {key} == {value}"));
        format!("true{}", terms.collect::<String>())
    }

    fn hold_in(self, state: usize) -> bool {
        state & self.mask == self.values
    }
}

struct Step {
    needs: Facts,
    effects: Facts,
    cost: i32,
}

impl Step {
    fn draw(random: &mut Random) -> Self {
        let needs = Facts::draw(below(3, random), random);
        Self {
            needs,
            effects: Facts::draw(1 + below(3, random), random),
            cost: below(10, random) as i32,
        }
    }

    fn after(&self, state: usize) -> Option<usize> {
        self.needs.hold_in(state).then_some(state & !self.effects.mask | self.effects.values)
    }

    fn node(&self, index: usize) -> Node {
        let node = Node::action(&index.to_string()).needs(self.needs.formula());
        self.effects.each().fold(node, |node, (key, value)| node.effect(&key, value))
    }
}

/// The root's first plan from a state, as indices, unless it fails.
fn plan_of(root: Node, start: usize) -> Option<Vec<usize>> {
    let facts = Facts { mask: usize::MAX, values: start }.each();
    let builder = facts.fold(Builder::new(root), |builder, (key, value)| builder.key(&key, value));
    let mut play = Play::of(Brain::new(&builder.build().unwrap(), 0));
    play.tick();
    (play.status != Some(Failure))
        .then(|| play.plan().iter().map(|name| name.parse().unwrap()).collect())
}

#[test]
fn goap_costs_what_brute_force_does() {
    let (mut long_plans, mut impossible) = (0, 0);
    for seed in 0..2500 {
        let random = &mut Random::new(seed);
        let steps: Vec<Step> = (0..4 + below(16, random)).map(|_| Step::draw(random)).collect();
        let (start, goal) = (below(1 << FACTS, random), Facts::draw(1 + below(6, random), random));

        let mut costs = vec![None; 1 << FACTS];
        costs[start] = Some(0);
        let mut before = Vec::new();
        while before != costs {
            before.clone_from(&costs);
            for (state, step) in
                (0..1 << FACTS).flat_map(|state| steps.iter().map(move |step| (state, step)))
            {
                if let (Some(cost), Some(next)) = (costs[state], step.after(state)) {
                    costs[next] = Some(costs[next].unwrap_or(i32::MAX).min(cost + step.cost));
                }
            }
        }
        let least =
            (0..1 << FACTS).filter(|&end| goal.hold_in(end)).filter_map(|end| costs[end]).min();

        let nodes = steps.iter().enumerate().map(|(index, step)| step.node(index).cost(step.cost));
        let plan = plan_of(Node::goap(nodes).goal(goal.formula()), start);
        let cost = plan.as_ref().map(|plan| plan.iter().map(|&index| steps[index].cost).sum());
        assert_eq!(cost, least, "seed {seed}");
        let Some(plan) = plan else {
            impossible += 1;
            continue;
        };
        let end = plan.iter().try_fold(start, |state, &index| steps[index].after(state));
        assert!(goal.hold_in(end.unwrap()), "seed {seed}");
        long_plans += usize::from(plan.len() >= 3);
    }
    assert!(long_plans > 150 && impossible > 150, "{long_plans} {impossible}");
}

const COMPOUNDS: usize = 4;
type Methods = Vec<(Facts, Vec<usize>)>;

/// Tasks below `COMPOUNDS` are compound.
fn decompose(
    tasks: &[usize],
    state: usize,
    methods: &[Methods],
    steps: &[Step],
) -> Option<Vec<usize>> {
    let Some((&task, rest)) = tasks.split_first() else { return Some(Vec::new()) };
    let Some(step) = task.checked_sub(COMPOUNDS) else {
        let mut open = methods[task].iter().filter(|(needs, _)| needs.hold_in(state));
        return open.find_map(|(_, own)| decompose(&[own, rest].concat(), state, methods, steps));
    };
    Some([vec![task], decompose(rest, steps[step].after(state)?, methods, steps)?].concat())
}

#[test]
fn htn_finds_the_first_decomposition_that_works() {
    let mut long_plans = 0;
    for seed in 0..1500 {
        let random = &mut Random::new(seed);
        let steps: Vec<Step> = (0..6).map(|_| Step::draw(random)).collect();
        let mut method = |task: usize| {
            let later = |random: &mut Random| task + 1 + below(COMPOUNDS + 5 - task, random);
            (
                Facts::draw(below(2, random), random),
                (0..below(3, random) + 1).map(|_| later(random)).collect(),
            )
        };
        let methods: Vec<Methods> =
            (0..COMPOUNDS).map(|task| (0..3).map(|_| method(task)).collect()).collect();
        let compounds = methods.iter().enumerate().map(|(task, own)| {
            own.iter().fold(Node::task(&task.to_string()), |node, (needs, tasks)| {
                let names: Vec<String> = tasks.iter().map(usize::to_string).collect();
                node.method(needs.formula(), names.iter().map(String::as_str))
            })
        });
        let primitives = steps.iter().enumerate().map(|(index, step)| step.node(COMPOUNDS + index));
        let start = below(1 << FACTS, random);
        let plan = plan_of(Node::htn(compounds.chain(primitives)).budget(100_000), start);
        assert_eq!(plan, decompose(&[0], start, &methods, &steps), "seed {seed}");
        long_plans += usize::from(plan.is_some_and(|plan| plan.len() >= 3));
    }
    assert!(long_plans > 150, "{long_plans}");
}

#[test]
fn htn_takes_another_method_when_the_world_changes_or_a_step_fails() {
    let root = r#"{"htn": [
        {"name": "fight", "methods": [
            {"needs": "has_box", "tasks": ["reload", "attack"]}, {"tasks": ["stab"]}, {"tasks": ["run"]}]},
        {"action": "reload", "effects": {"loaded": true}}, {"action": "attack", "needs": "loaded"},
        {"action": "stab"}, {"action": "run"}]}"#;
    let mut play = Play::new(KEYS, root);
    assert_eq!([play.tick(), play.set("has_box", false).tick()], ["+reload", "-reload +stab"]);
    assert_eq!([play.finish("stab", false).tick(), play.finish("run", true).tick()], ["+run", ""]);
    assert_eq!(play.status, Some(Success));
    assert_eq!(
        [play.set("has_box", true).tick(), play.finish("reload", true).tick()],
        ["+reload", "+attack"]
    );
    assert_eq!(play.set("has_box", false).tick(), "", "the method has had what it needed");
    assert_eq!(play.set("loaded", false).tick(), "-attack +stab");
}
