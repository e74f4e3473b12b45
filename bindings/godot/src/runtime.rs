//! The one step that each world takes in a physics frame, and the nodes that take part in it.
//!
//! The step hangs on the tree's `physics_frame` signal, so it needs no node of its own, and comes
//! before every `_physics_process`.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::time::Instant;

use godot::classes::Engine;
use godot::obj::Bounds;
use godot::obj::bounds::DeclUser;
use godot::prelude::*;
use wayfold::debug::Drawing;

use crate::agent::Whereabouts;
use crate::layers;
use crate::monitors::{self, StepCost};
use crate::realm::{self, with_realm};
use crate::rollback::{Past, takes_own_steps};
use crate::saved_game::Record;
use crate::space::Space;
use crate::surface::{self, implicit};

/// Physics frames between two looks at the warnings of the nodes in the editor.
const WARNING_PERIOD: u64 = 20;

/// The order in which nodes are called, both before and after the step.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// World nodes, which may take the steps themselves.
    Clock,
    Surfaces,
    Grids,
    /// What changes the ground: obstacles, links, volumes, footprints.
    Ground,
    /// What is worked out on the ground: flow fields, influence maps.
    Fields,
    Targets,
    /// Agents and swarms. From here on, a node that runs while the tree is paused keeps the
    /// world's clock going.
    Bodies,
    Senses,
    /// Brains, which need the handles of all before.
    Minds,
    Drawing,
}

/// A node that takes part in the step. Its calls must not run scripts, since the node is
/// borrowed: they queue their signals on the frame.
pub trait Member {
    /// Tells the world what has changed in the scene.
    fn before_step(&mut self, _frame: &mut Frame) {}

    /// Tells the scene what has changed in the world.
    fn after_step(&mut self, _frame: &mut Frame) {}

    /// For a surface: does now what its bakes would do in the next steps.
    fn settle(&mut self, _urgency: Urgency, _frame: &mut Frame) {}

    /// What it knows of the world, for a saved state.
    fn past(&self) -> Past {
        Past::of(())
    }

    /// Goes back with the world. With `None` it was not there, and its handles now mean nothing or
    /// name the things of others: it must drop them and remove nothing.
    fn rewind(&mut self, _past: Option<&Past>, _frame: &mut Frame) {}

    /// What a saved game keeps of it besides its lease and what its past holds.
    fn save(&self) -> Record {
        Record::default()
    }

    /// Goes on with a world that has been loaded. What it does not take over from its record, if it
    /// has one, is removed.
    fn load(&mut self, _record: Option<&Record>, frame: &mut Frame) {
        self.rewind(None, frame);
    }

    /// Adds to the debug drawing what the world does not know of.
    fn draw(&self, _drawing: &mut Drawing) {}

    /// Its configuration warnings, which the editor is told to read again when they change.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }
}

/// What a script needs before the next step.
#[derive(Clone, Copy, PartialEq)]
pub enum Urgency {
    /// Ground on the surfaces that are still waiting for their first.
    FirstBakes,
    /// The end of this surface's bakes.
    Surface(InstanceId),
    Everything,
}

/// Brings the ground up to date with the scene, and waits for that. It runs scripts, and no node
/// may be borrowed.
pub fn settle_ground(space: Space, urgency: Urgency) {
    surface::flush_tile_maps();
    let mut frame = Frame::new(space, 0.0);
    let shapes_ground = |entry: &&Rc<Entry>| matches!(entry.phase, Phase::Surfaces | Phase::Ground);
    let entries: Vec<_> = frame.entries.iter().filter(shapes_ground).cloned().collect();
    // Links and obstacles may learn their surfaces only from the bakes of the first round.
    for _ in 0..2 {
        visit_all(&entries, &mut |member| member.before_step(&mut frame));
        implicit::settle(urgency, &frame);
        visit_all(&entries, &mut |member| member.settle(urgency, &mut frame));
    }
    frame.announce_ground();
    frame.finish();
}

/// One step of one world.
pub struct Frame {
    pub space: Space,
    /// Seconds, with the time scale applied. Zero in the editor and while everything is paused.
    pub time_step: f32,
    pub is_editor: bool,
    /// Whether outlines are drawn: in the editor, and with **Debug > Visible Navigation**.
    pub shows_shapes: bool,
    /// Goes up by one with each step of its space, and never goes back.
    pub number: u64,
    pub quarries: Whereabouts,
    entries: Rc<[Rc<Entry>]>,
    calls: Vec<Call>,
}

/// What a frame has put off.
enum Call {
    Signal(Gd<Node>, &'static str, Vec<Variant>),
    Other(Box<dyn FnOnce()>),
}

impl Frame {
    pub fn new(space: Space, time_step: f32) -> Self {
        let (entries, is_editor) = (entries_of(space), is_editor());
        let tree = entries.first().map(|entry| entry.node.get_tree());
        Self {
            space,
            time_step,
            is_editor,
            shows_shapes: is_editor || tree.is_some_and(|tree| tree.is_debugging_navigation_hint()),
            number: STEPS.with(|steps| steps[space as usize].get()),
            quarries: Whereabouts::default(),
            entries,
            calls: Vec::new(),
        }
    }

    /// Takes the step. It runs scripts.
    pub fn step(mut self) {
        let (entries, space) = (self.entries.clone(), self.space);
        STEPS.with(|steps| steps[space as usize].set(self.number + 1));
        let start = Instant::now();
        visit_all(&entries, &mut |member| member.before_step(&mut self));
        with_realm(space, |realm| realm.stranded_orders.clear());
        layers::before_step(&mut self);
        implicit::before_step(&self);
        let library_start = Instant::now();
        let (stepped, script_searches) = with_realm(space, |realm| {
            (realm.early_searches, realm.repeated_searches) = (0, 0);
            (realm.world.step(self.time_step), std::mem::take(&mut realm.script_searches))
        });
        let library = library_start.elapsed();
        if let Err(error) = stepped {
            godot_error!("Wayfold's {} step failed: {error}", space.suffix());
        }
        implicit::after_step(&self);
        visit_all(&entries, &mut |member| member.after_step(&mut self));
        layers::after_step(&mut self);
        self.announce_ground();
        let cost = StepCost { whole: start.elapsed(), library, script_searches };
        with_realm(space, |realm| realm.step_cost = cost);

        if self.is_editor && self.number.is_multiple_of(WARNING_PERIOD) {
            refresh_warnings(&entries);
        }
        self.finish();
    }

    fn announce_ground(&mut self) {
        let space = self.space;
        let is_news = with_realm(space, |realm| {
            let version = realm.ground_version();
            std::mem::replace(&mut realm.announced_version, version) != version
                && realm.has_ground()
        });
        if let Some(tree) = is_news.then(main_tree).flatten() {
            let root = tree.get_root().map(Gd::upcast::<Node>);
            self.defer(move || {
                root.iter().for_each(|root| crate::server::emit_map_changed(root, space))
            });
        }
    }

    /// Emits the signals, and runs what else was put off.
    pub fn finish(self) {
        // Making a name costs as much as emitting its signal.
        let mut names = BTreeMap::new();
        for call in self.calls {
            match call {
                Call::Signal(mut node, signal, arguments) => {
                    if node.is_instance_valid() && node.is_inside_tree() {
                        let name = names.entry(signal).or_insert_with(|| StringName::from(signal));
                        node.emit_signal(&*name, &arguments);
                    }
                }
                Call::Other(call) => call(),
            }
        }
    }

    /// Visits every member with the id of its node.
    pub fn visit_each(&mut self, visit: &mut dyn FnMut(InstanceId, &mut dyn Member, &mut Self)) {
        for entry in self.entries.clone().iter().filter(|entry| entry.is_seated.get()) {
            (entry.visit)(&mut |member| visit(entry.node.instance_id(), member, self));
        }
    }

    pub fn any_node(&self) -> Option<Gd<Node>> {
        self.entries.first().map(|entry| entry.node.clone())
    }

    /// Whether time passes for the world but not for this node.
    pub fn freezes(&self, node: &Gd<Node>) -> bool {
        self.time_step > 0.0 && !node.can_process()
    }

    /// Emits a signal after the step, unless an earlier handler has removed the node.
    pub fn emit(&mut self, node: &Gd<Node>, signal: &'static str, arguments: Vec<Variant>) {
        self.calls.push(Call::Signal(node.clone(), signal, arguments));
    }

    /// Visits the members of the phases before this one.
    pub fn visit_earlier(&self, phase: Phase, visit: Visit) {
        visit_all(
            &self.entries[..self.entries.partition_point(|entry| entry.phase < phase)],
            visit,
        );
    }

    /// Runs something after the step, when nothing is borrowed and scripts may be called.
    pub fn defer(&mut self, call: impl FnOnce() + 'static) {
        self.calls.push(Call::Other(Box::new(call)));
    }
}

pub type Visit<'a> = &'a mut dyn FnMut(&mut dyn Member);

struct Entry<Lend: ?Sized = dyn Fn(Visit)> {
    node: Gd<Node>,
    phase: Phase,
    /// A frame keeps its list of entries even when a node leaves.
    is_seated: Cell<bool>,
    /// As of the last look, if there has been one.
    warnings: RefCell<Option<Vec<String>>>,
    visit: Lend,
}

#[derive(Default)]
struct Roll {
    entries: BTreeMap<(Phase, u64), Rc<Entry>>,
    /// The entries in order, until one comes or goes.
    list: Option<Rc<[Rc<Entry>]>>,
    tickets: u64,
}

thread_local! {
    /// What the editor has read since the last look at the warnings.
    static SHOWN_WARNINGS: RefCell<BTreeSet<String>> = RefCell::default();
    static ROLLS: [RefCell<Roll>; 2] = Default::default();
    static STEPS: [Cell<u64>; 2] = Default::default();
    static TREE: Cell<Option<InstanceId>> = const { Cell::new(None) };
    /// See [`release_later`].
    static RETAINED: RefCell<Vec<Gd<Object>>> = RefCell::default();
}

/// A node's place in the step. Take it on entering the tree, and drop it on leaving.
pub struct Seat {
    space: Space,
    key: (Phase, u64),
}

impl Seat {
    pub fn take<T>(member: Gd<T>, space: Space, phase: Phase) -> Self
    where
        T: Member + Inherits<Node> + Bounds<Declarer = DeclUser>,
    {
        let node = member.clone().upcast();
        let member = RefCell::new(member);
        Self::lending(node, space, phase, move |visit| visit(&mut *member.borrow_mut().bind_mut()))
    }

    /// For a node that is not the member itself. `lend` passes the member to the visit.
    pub fn lending(
        node: Gd<Node>,
        space: Space,
        phase: Phase,
        lend: impl Fn(Visit) + 'static,
    ) -> Self {
        connect(node.get_tree());
        monitors::add(&mut node.get_tree(), space);
        if ROLLS.with(|rolls| rolls[space as usize].borrow().entries.is_empty()) {
            end_scene(space);
        }
        let entry = Entry {
            node,
            phase,
            is_seated: Cell::new(true),
            warnings: RefCell::default(),
            visit: lend,
        };
        ROLLS.with(|rolls| {
            let mut roll = rolls[space as usize].borrow_mut();
            roll.tickets += 1;
            let key = (phase, roll.tickets);
            roll.entries.insert(key, Rc::new(entry));
            roll.list = None;
            Self { space, key }
        })
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        ROLLS.with(|rolls| {
            let mut roll = rolls[self.space as usize].borrow_mut();
            roll.entries.remove(&self.key).inspect(|entry| entry.is_seated.set(false));
            roll.list = None;
        });
    }
}

pub fn is_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

/// For `get_configuration_warnings`.
pub fn packed_warnings(member: &dyn Member) -> PackedStringArray {
    let warnings = member.warnings();
    SHOWN_WARNINGS.with_borrow_mut(|shown| shown.extend(warnings.iter().cloned()));
    warnings.iter().map(GString::from).collect()
}

/// Gives the tree its clock, once there is a tree.
pub fn start_up() {
    Callable::from_fn("Wayfold's start", |_| main_tree().into_iter().for_each(connect))
        .call_deferred(&[]);
}

/// Keeps an object that the engine may be in the middle of using until the next physics frame.
pub fn release_later(object: Gd<Object>) {
    if TREE.get().is_some() {
        RETAINED.with_borrow_mut(|retained| retained.push(object));
    }
}

/// Joins the worlds' threads, which must not outlive the library.
pub fn shut_down() {
    ROLLS.with(|rolls| rolls.iter().for_each(|roll| drop(roll.take())));
    Space::BOTH.into_iter().for_each(realm::end);
}

/// Takes the steps. The tree holds it as metadata, so it lives as long as the tree does.
#[derive(GodotClass)]
#[class(tool, init, internal, base = RefCounted)]
struct InternalWayfoldClock {
    /// The editor makes others, to read their defaults.
    is_running: bool,
}

#[godot_api]
impl InternalWayfoldClock {
    #[func]
    fn tick(&self) {
        drop(RETAINED.take());
        if let Some(tree) = main_tree() {
            Space::BOTH.into_iter().for_each(|space| tick(&tree, space));
        }
    }
}

/// The tree ends before GDScript does, which is the last chance to let go of what scripts made.
impl Drop for InternalWayfoldClock {
    fn drop(&mut self) {
        if self.is_running {
            TREE.set(None);
            drop(RETAINED.take());
            crate::server::disconnect_all();
        }
    }
}

fn main_tree() -> Option<Gd<SceneTree>> {
    Engine::singleton().get_main_loop()?.try_cast().ok()
}

fn connect(mut tree: Gd<SceneTree>) {
    if TREE.replace(Some(tree.instance_id())) != Some(tree.instance_id()) {
        let clock = Gd::from_object(InternalWayfoldClock { is_running: true });
        tree.connect("physics_frame", &clock.callable("tick"));
        tree.set_meta("_wayfold_clock", &clock.to_variant());
    }
}

fn entries_of(space: Space) -> Rc<[Rc<Entry>]> {
    ROLLS.with(|rolls| {
        let Roll { entries, list, .. } = &mut *rolls[space as usize].borrow_mut();
        list.get_or_insert_with(|| entries.values().cloned().collect()).clone()
    })
}

/// With no node left, the next scene gets a new world, and so runs alike whatever came before.
fn end_scene(space: Space) {
    if !layers::has_leases(space) {
        realm::end(space);
    }
}

fn tick(tree: &Gd<SceneTree>, space: Space) {
    let entries = entries_of(space);
    let Some(first) = entries.first() else { return end_scene(space) };
    let mut clocks = entries.iter().take_while(|entry| entry.phase == Phase::Clock);
    if clocks.any(|entry| takes_own_steps(&entry.node)) {
        return;
    }
    let keeps_time = |entry: &Rc<Entry>| {
        matches!(entry.phase, Phase::Bodies | Phase::Senses | Phase::Minds)
            && entry.node.can_process()
    };
    let runs = !is_editor() && (!tree.is_paused() || entries.iter().any(keeps_time));
    let time_step = if runs { first.node.get_physics_process_delta_time() as f32 } else { 0.0 };
    Frame::new(space, time_step).step();
}

fn visit_all(entries: &[Rc<Entry>], visit: Visit) {
    for entry in entries.iter().filter(|entry| entry.is_seated.get()) {
        (entry.visit)(visit);
    }
}

/// The editor may have read a warning that came and went between two looks.
fn refresh_warnings(entries: &[Rc<Entry>]) {
    let (mut gone, mut has_changed) = (SHOWN_WARNINGS.take(), vec![false; entries.len()]);
    for (entry, has_changed) in entries.iter().zip(&mut has_changed) {
        (entry.visit)(&mut |member| {
            let warnings = member.warnings();
            gone.retain(|shown| !warnings.contains(shown));
            *has_changed = entry.warnings.replace(Some(warnings.clone())) != Some(warnings);
        });
    }
    for (entry, _) in entries.iter().zip(has_changed).filter(|own| own.1 || !gone.is_empty()) {
        entry.node.clone().call_deferred("update_configuration_warnings", &[]);
    }
}
