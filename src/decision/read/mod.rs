//! From a brain file to a program, or to an error with its place and cause.

mod branches;
mod cursor;
mod curves;
mod formulas;
mod grammar;
pub(super) mod json;
mod keys;
mod labels;
mod leaves;
mod schema;
mod spelling;

use cursor::{Cursor, Object};
pub use curves::{CurveHandle, ResponseCurve};
pub(super) use formulas::names_in;
use grammar::{COMMON, FILE, KINDS, PLAIN, Role, Shape};
pub(super) use json::LARGEST_FILE;
use json::{Data, Json, quoted};
pub(super) use schema::schema;

use super::blackboard::BUILT_IN_KEYS;
use super::formula::Formula;
use super::program::{
    Count, DEEPEST_NESTING, Delay, KeySlot, Kind, MOST_NODES, Modifiers, Program, Step,
};
use super::words::Slot;
use super::{Status, Value, ValueType};
use crate::error::{Error, ErrorKind, Result};
use crate::hash::combine;

/// Bytes of formulas and names that may be read in all, counting a named node's at each `use`. It keeps
/// a small file from asking for endless time and memory.
const MOST_WORK: usize = 1 << 23;

fn too_deep() -> String {
    format!("nodes may be nested {DEEPEST_NESTING} deep, and this is deeper")
}

pub(super) fn unknown_key(name: &str, keys: &[KeySlot]) -> String {
    let advice = match spelling::nearest(name, keys.iter().map(|key| &*key.name)) {
        Some(nearest) => format!("did you mean {}?", quoted(nearest)),
        None => "declare it under \"blackboard\"".into(),
    };
    format!("the blackboard has no key {}; {advice}", quoted(name))
}

pub(super) fn compile(bytes: &[u8], has_places: bool) -> Result<Program> {
    compile_noting(bytes, has_places, &mut None)
}

/// All that is wrong with a file, as far as that can be told node by node.
pub(super) fn faults(bytes: &[u8]) -> Vec<Error> {
    let mut faults = Some(Vec::new());
    let last = compile_noting(bytes, true, &mut faults).err();
    faults.into_iter().flatten().chain(last).collect()
}

/// The response curves of a formula in a file, whose nodes need not be valid.
pub(super) fn curves(top: &Json, formula: &str) -> Result<Vec<ResponseCurve>> {
    Ok(curves::curves(formula, &Compiler::new(&Cursor::top(top), &mut None)?.program))
}

fn compile_noting(bytes: &[u8], has_places: bool, faults: &mut Faults) -> Result<Program> {
    let json = json::parse(bytes, has_places)?;
    let top = Cursor::top(&json);
    if let Some(version) = top.find("version")
        && matches!(version.json.value, Data::Number(own) if own > grammar::VERSION.into())
    {
        let known = grammar::VERSION;
        return Err(version
            .fault(format_args!("this release reads up to version {known}; use a newer Wayfold")));
    }
    top.object("brain", &[FILE])?;
    let mut compiler = Compiler::new(&top, faults)?;
    top.find("root").map(|root| compiler.node(&root, &PLAIN)).transpose()?;
    // A named node that nothing uses yet must be right too.
    let (used, program) = (std::mem::take(&mut compiler.used), compiler.finish());
    let mut checker = Compiler { used, ..Compiler::new(&top, faults)? };
    for index in 0..checker.used.len() {
        if !checker.used[index] {
            checker.named_node(index)?;
            checker.program.nodes.clear();
            checker.program.labels.clear();
        }
    }
    Ok(Program { source: bytes.into(), has_places, ..program })
}

/// With a list, a faulty node is noted there and passed over. The program is then of no use.
type Faults = Option<Vec<Error>>;

struct Compiler<'a> {
    faults: &'a mut Faults,
    program: Program,
    named: Vec<(&'a str, Cursor<'a>)>,
    /// Whether each of those has been compiled.
    used: Vec<bool>,
    /// The named nodes, and then all the nodes, that the present one is in.
    using: Vec<usize>,
    parents: Vec<u32>,
    work: usize,
}

/// A node that has been compiled, for its parent to read the fields of its role.
struct Child<'a> {
    node: usize,
    object: Object<'a>,
}

impl<'a> Compiler<'a> {
    fn new(top: &Cursor<'a>, faults: &'a mut Faults) -> Result<Self> {
        let mut named = Vec::new();
        if let Some(nodes) = top.find("nodes") {
            if nodes.members()?.len() > MOST_NODES {
                return Err(nodes.past_limit(format_args!("a brain may have {MOST_NODES} nodes")));
            }
            named.extend(nodes.members()?.iter().map(|member| (&*member.key, nodes.enter(member))));
        }
        let (program, used) = (Program::default(), vec![false; named.len()]);
        let mut compiler =
            Self { faults, program, named, used, using: Vec::new(), parents: Vec::new(), work: 0 };
        BUILT_IN_KEYS.iter().for_each(|&(name, own)| _ = compiler.add_key(name, own));
        // Saves do not depend on the built-in keys.
        compiler.program.fingerprint = 0;
        top.find("blackboard").map(|keys| compiler.declare_keys(&keys)).transpose()?;
        compiler.program.blackboard_size = compiler.program.words.len();
        Ok(compiler)
    }

    fn finish(mut self) -> Program {
        let set = self.program.nodes.len().div_ceil(32);
        [self.program.running, self.program.acting, self.program.resting] =
            [set; 3].map(|size| self.reserve(size));
        let program = &mut self.program;
        let letters = |text: &str| text.bytes().map(u32::from).chain([0]).collect::<Vec<_>>();
        let keys = program.keys[BUILT_IN_KEYS.len()..]
            .iter()
            .flat_map(|key| {
                [
                    Some(&*key.name),
                    Some(key.value_type.name()),
                    key.list.map(|list| list.item.name()),
                ]
            })
            .flatten();
        let kinds = program.labels.iter().map(|label| label.kind);
        let actions = program.nodes.iter().filter_map(|node| Some(&*node.kind.request()?.name));
        let texts = keys.chain(kinds).chain(actions).flat_map(letters);
        let shape = program.nodes.iter().flat_map(|node| [node.services as u32, node.end as u32]);
        let patrols = program.random_patrols.iter().map(|&(route, _)| route as u32);
        program.fingerprint = combine(program.fingerprint, texts.chain(shape).chain(patrols));
        self.program
    }

    /// The slot of new words of state. What each node reserves goes into the fingerprint.
    fn reserve(&mut self, size: usize) -> Slot {
        let program = &mut self.program;
        let owner = self.parents.last().map_or(0, |node| node + 1);
        program.fingerprint = combine(program.fingerprint, [owner, size as u32]);
        program.words.resize(program.words.len() + size, 0);
        program.words.len() - size
    }

    /// Counts the bytes of what is about to be read.
    fn spend(&mut self, cursor: &Cursor) -> Result<()> {
        self.work += 32 + cursor.text().map_or(0, str::len);
        match self.work > MOST_WORK {
            true => Err(cursor.past_limit("the brain is too large with each \"use\" written out")),
            false => Ok(()),
        }
    }

    fn formula(&mut self, object: &Object, name: &str) -> Result<Option<Formula>> {
        let Some((cursor, shape)) = object.field(name) else { return Ok(None) };
        self.spend(&cursor)?;
        if let Shape::Formula(types) = shape {
            return cursor.formula(types, &self.program.keys).map(Some);
        }
        match cursor.formula(&[ValueType::Number], &self.program.keys)? {
            Formula::Constant(Value::Number(number)) if number < 0.0 => {
                Err(cursor.fault(format_args!("\"{name}\" is {number}; it must not be negative")))
            }
            formula => Ok(Some(formula)),
        }
    }

    /// A formula that the grammar requires, or that has a default.
    fn formula_or(&mut self, object: &Object, name: &str, default: f32) -> Result<Formula> {
        Ok(self.formula(object, name)?.unwrap_or(Formula::Constant(default.into())))
    }

    fn delay(&mut self, seconds: Formula, jitter: Option<f32>) -> Delay {
        Delay { seconds, jitter: jitter.unwrap_or(0.0), slot: self.reserve(2) }
    }

    fn named_node(&mut self, index: usize) -> Result<()> {
        self.used[index] = true;
        self.using.push(index);
        self.node(&self.named[index].1.clone(), &PLAIN)?;
        self.using.pop();
        Ok(())
    }

    fn use_node(&mut self, name: &Cursor) -> Result<Kind> {
        let index = name.one_of("named node", self.named.iter().map(|named| named.0))?;
        if let Some(first) = self.using.iter().position(|&outer| outer == index) {
            let cycle = self.using[first..].iter().chain([&index]);
            let names: Vec<String> = cycle.map(|&own| quoted(self.named[own].0)).collect();
            return Err(name.fault(format_args!("a cycle: {}", names.join(" uses "))));
        }
        self.named_node(index)?;
        Ok(Kind::Series { goes_on: Status::Success, reactive: false })
    }

    /// The nodes of a list, which become the next children of the present node.
    fn children(&mut self, object: &Object<'a>, name: &str) -> Result<Vec<Child<'a>>> {
        let Some((_, Shape::Nodes(role))) = object.field(name) else { return Ok(Vec::new()) };
        object.items(name).map(|item| self.node(&item, role)).collect()
    }

    fn node(&mut self, cursor: &Cursor<'a>, role: &Role) -> Result<Child<'a>> {
        let marks = [self.program.nodes.len(), self.parents.len(), self.using.len()];
        self.sound_node(cursor, role).or_else(|error| self.pass_over(cursor, marks, error))
    }

    /// Notes the fault of a node, and leaves one that does nothing in its place. `marks` are the
    /// lengths that the lists had before it.
    #[cold]
    #[inline(never)]
    fn pass_over(
        &mut self,
        cursor: &Cursor<'a>,
        marks: [usize; 3],
        error: Error,
    ) -> Result<Child<'a>> {
        match self.faults {
            Some(faults) if error.kind() == ErrorKind::InvalidData && faults.len() < MOST_NODES => {
                faults.push(error)
            }
            _ => return Err(error),
        }
        let [node, depth, uses] = marks;
        self.program.nodes.truncate(node);
        self.program.labels.truncate(node);
        self.parents.truncate(depth);
        self.using.truncate(uses);
        // Transitions and methods still find it by its name.
        let mut kinds = KINDS.iter().map(|fields| fields[0].name);
        let (kind, object) =
            (kinds.find(|kind| cursor.find(kind).is_some()), Object::blank(cursor));
        self.open_node(kind.unwrap_or("sequence"), &object);
        Ok(Child { node, object })
    }

    /// Adds a node that has no body yet.
    #[inline(never)]
    fn open_node(&mut self, kind: &'static str, object: &Object) {
        self.program.labels.push(labels::label(kind, object, self.parents.last().copied()));
        let placeholder = Kind::Series { goes_on: Status::Success, reactive: false };
        self.program.nodes.push(Step { kind: placeholder, services: 0, end: 0, modifiers: None });
    }

    #[inline(always)]
    fn sound_node(&mut self, cursor: &Cursor<'a>, role: &Role) -> Result<Child<'a>> {
        let node = self.program.nodes.len();
        if self.parents.len() == DEEPEST_NESTING {
            return Err(cursor.past_limit(too_deep()));
        }
        if node == MOST_NODES {
            let cause =
                format_args!("a brain may have {MOST_NODES} nodes, counting each \"use\" in full");
            return Err(cursor.past_limit(cause));
        }
        self.spend(cursor)?;
        let (kind, object) = check_node(cursor, role)?;
        self.open_node(kind, &object);
        self.parents.push(node as u32);
        self.program.nodes[node].kind = self.body(kind, &object)?;
        self.program.nodes[node].services = self.program.nodes.len();
        self.program.nodes[node].modifiers = self.modifiers(&object)?;
        self.program.nodes[node].end = self.program.nodes.len();
        self.parents.pop();
        Ok(Child { node, object })
    }

    fn modifiers(&mut self, object: &Object<'a>) -> Result<Option<Box<Modifiers>>> {
        let is_modifier = |name: &&str| !["name", "note"].contains(name);
        let mut names = COMMON.iter().map(|field| field.name).filter(is_modifier);
        if !names.any(|name| object.field(name).is_some()) {
            return Ok(None);
        }
        let (mut services, first) = (Vec::new(), self.program.labels.len());
        for service in self.children(object, "services")? {
            let seconds = self.formula_or(&service.object, "every", 0.0)?;
            services.push(self.delay(seconds, None));
        }
        self.program.labels[first..].iter_mut().for_each(|label| label.is_in_service = true);
        let count = |own: &mut Self, times| Count { times, slot: own.reserve(1) };
        Ok(Some(Box::new(Modifiers {
            optional: object.flag("optional"),
            invert: object.flag("invert"),
            only_if: self.formula(object, "if")?,
            only_while: self.formula(object, "while")?,
            cooldown: self.formula(object, "cooldown")?.map(|own| self.delay(own, None)),
            time_limit: self.formula(object, "time_limit")?.map(|own| self.delay(own, None)),
            services,
            repeat: self.formula(object, "repeat")?.map(|times| count(self, times)),
            retry: self.formula(object, "retry")?.map(|times| count(self, times)),
        })))
    }
}

/// Finds a node's kind, and checks its keys.
fn check_node<'a>(cursor: &Cursor<'a>, role: &Role) -> Result<(&'static str, Object<'a>)> {
    let Ok(members) = cursor.members() else {
        return Err(cursor.expected("a node, such as { \"wait\": 1 }"));
    };
    let names = KINDS.iter().map(|fields| fields[0].name);
    let mut kinds = KINDS.iter().filter(|fields| cursor.find(fields[0].name).is_some());
    match (kinds.next(), kinds.next()) {
        (Some(fields), None) => {
            let noun = format!("\"{}\" {}", fields[0].name, role.name);
            Ok((fields[0].name, cursor.object(&noun, &[fields, role.fields, COMMON])?))
        }
        (Some(first), Some(second)) => Err(cursor.fault(format_args!(
            "a node has one kind, and this has \"{}\" and \"{}\"; put them in a \"sequence\"",
            first[0].name, second[0].name
        ))),
        (None, _) => {
            let fields = KINDS.iter().copied().chain([role.fields, COMMON]).flatten();
            let strange =
                members.iter().filter(|own| !fields.clone().any(|field| field.name == own.key));
            // Prefer the key that looks most like a kind.
            let is_far = |key: &str| spelling::nearest(key, names.clone()).is_none();
            Err(match strange.min_by_key(|member| is_far(&member.key)) {
                Some(member) => {
                    cursor.key_fault(member, spelling::unknown("node", &member.key, names))
                }
                None => cursor.fault(format_args!(
                    "this node has no kind; give it one of: {}",
                    names.collect::<Vec<_>>().join(", ")
                )),
            })
        }
    }
}
