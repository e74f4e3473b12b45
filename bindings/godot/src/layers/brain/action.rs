//! `WayfoldAction`.

use godot::prelude::*;
use wayfold::decision::{Action, Arguments, Verb};
use wayfold::world::{ActionHandle, BrainHandle};

use crate::realm::with_world;
use crate::space::Space;

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Running,
    Succeeded,
    Failed,
    Cancelled,
}

/// Something that a brain wants a script to do.
///
/// A method `_action_NAME(action)` gets it, and the action ends when that returns, after any
/// `await`: with failure if it returns `false`, and otherwise with success. A handler of
/// `action_requested` ends it with `succeed` or `fail` instead. The brain may cancel it at any
/// time. Its values follow the brain's formulas while it runs.
///
/// A method `_service_NAME(action)` gets one for its values alone: nothing waits for a service.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct WayfoldAction {
    /// Its name in the brain file. A brain with no agent also asks for `move_to`, `chase`,
    /// `flee`, `take_cover`, `follow_field` and `look_around`.
    #[var(no_set)]
    pub name: StringName,
    /// The leaf's `text`.
    #[var(no_set)]
    text: GString,
    /// The leaf's `point`, or the goal of a movement: a `Vector2` or a `Vector3`.
    #[var(no_set)]
    point: Variant,
    /// How that point moves, in a chase.
    #[var(no_set)]
    velocity: Variant,
    /// The leaf's `number`, or the distance or the time of a movement.
    #[var(no_set)]
    number: f32,
    /// The speed of a movement; 0 for the body's own.
    #[var(no_set)]
    speed: f32,
    /// The leaf's `id`. See also `get_subject`.
    #[var(no_set)]
    id: i64,
    pub subject: Option<InstanceId>,
    pub stage: Stage,
    /// Whether it is a service, which the brain does not wait for.
    pub is_service: bool,
    /// Whether a script has been given it. If not, none hears of its cancellation.
    pub has_started: bool,
    /// The node whose method is doing it.
    pub handler: Option<InstanceId>,
    /// That method's state at its first `await`. When the node is freed, Godot leaks the
    /// variables of a state that nothing else holds, this action among them.
    pub coroutine: Option<Gd<Object>>,
    /// Seconds that are left of a `wait`.
    pub waiting: Option<f32>,
    /// The number of waits that it has begun.
    pub waits: u32,
    pub handle: ActionHandle,
    /// Who asks, in the world and in the tree.
    pub brain: (BrainHandle, InstanceId),
    space: Space,
    base: Base<RefCounted>,
}

#[godot_api]
impl WayfoldAction {
    /// The brain has moved on, or has left the tree. Stop the animation or the effect.
    #[signal]
    fn cancelled();
    /// What `wait` returns.
    #[signal]
    fn wait_ended(is_running: bool);

    /// Ends it with success. It does no harm to end one that has ended.
    #[func(gd_self)]
    fn succeed(action: Gd<Self>) {
        Self::finish(action, true);
    }

    /// Ends it with failure.
    #[func(gd_self)]
    fn fail(action: Gd<Self>) {
        Self::finish(action, false);
    }

    /// Whether it has neither ended nor been cancelled.
    #[func]
    pub fn is_running(&self) -> bool {
        self.stage == Stage::Running
    }

    /// Whether the brain has cancelled it.
    #[func]
    fn is_cancelled(&self) -> bool {
        self.stage == Stage::Cancelled
    }

    /// For `if await action.wait(0.5):`. It gives true after that many seconds of the brain's
    /// time, or false as soon as the action is cancelled. With 0 it waits one physics frame. An
    /// action has one wait at a time.
    #[func]
    fn wait(&mut self, #[opt(default = 0.0)] seconds: f32) -> Variant {
        if !self.is_running() {
            return false.to_variant();
        }
        (self.waiting, self.waits) = (Some(seconds.max(0.0)), self.waits.wrapping_add(1));
        Signal::from_object_signal(&self.to_gd(), "wait_ended").to_variant()
    }

    /// The node that `id` stands for, or null: the target for `target.id`, or a node that a
    /// script put on the blackboard.
    #[func]
    fn get_subject(&self) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.subject?).ok()
    }
}

/// The last owner may be the coroutine itself, which Godot is clearing and goes on to write to.
impl Drop for WayfoldAction {
    fn drop(&mut self) {
        self.coroutine.take().into_iter().for_each(crate::runtime::release_later);
    }
}

impl WayfoldAction {
    pub fn new(
        action: &Action,
        handle: ActionHandle,
        brain: (BrainHandle, InstanceId),
        space: Space,
    ) -> Gd<Self> {
        Gd::from_init_fn(|base| Self {
            name: action.name.into(),
            text: action.text.into(),
            point: Variant::nil(),
            velocity: Variant::nil(),
            number: 0.0,
            speed: 0.0,
            id: 0,
            subject: None,
            stage: Stage::Running,
            is_service: action.verb == Verb::Service,
            has_started: false,
            handler: None,
            coroutine: None,
            waiting: None,
            waits: 0,
            handle,
            brain,
            space,
            base,
        })
    }

    /// Returns whether the id is another.
    pub fn take(&mut self, arguments: Arguments) -> bool {
        self.point = self.space.variant(arguments.point);
        self.velocity = self.space.variant(arguments.velocity);
        (self.number, self.speed) = (arguments.number, arguments.speed);
        std::mem::replace(&mut self.id, arguments.id as i64) != self.id
    }

    pub fn finish(mut action: Gd<Self>, succeeded: bool) {
        let mut own = action.bind_mut();
        if !own.is_running() {
            return;
        }
        own.stage = if succeeded { Stage::Succeeded } else { Stage::Failed };
        // The brain may have dropped it since the last step.
        with_world(own.space, |world| world.finish_action(own.handle, succeeded).ok());
        drop(own);
        Self::end_wait(action);
    }

    /// Resumes the script that waits, if one does. Left waiting, it would never be freed.
    pub fn end_wait(mut action: Gd<Self>) {
        let is_running = action.bind().is_running();
        if action.bind_mut().waiting.take().is_some() {
            action.emit_signal("wait_ended", &[is_running.to_variant()]);
        }
    }
}
