//! `WayfoldSensor2D` and `WayfoldSensor3D`.

use glam::Vec3;
use godot::prelude::*;
use wayfold::debug::Topic;
use wayfold::perception::Observer;
use wayfold::world::{SensorHandle, SensorSettings, TargetHandle};

use super::facing::Facing;
use super::knowledge::Knowledge;
use super::physics;
use super::target::{WayfoldTarget2D, WayfoldTarget3D};
use crate::class::{Presence, figure_of, takes_part};
use crate::complaint::Outcome;
use crate::layers::lease::{Lease, handle_of};
use crate::layers::lookup::{Lookup, own_target};
use crate::mask::Mask;
use crate::realm::with_world;
use crate::rollback::Past;
use crate::runtime::{Frame, Member};
use crate::space::{Point, Space};

const NAMES: [(&str, &str); 14] = [
    ("sight.range", "sight_range"),
    ("sight.close_range", "close_range"),
    ("sight.horizontal_view", "view_angle"),
    ("sight.vertical_view", "vertical_view_angle"),
    ("sight.eye_height", "eye_height"),
    ("hearing.range", "hearing_range"),
    ("hearing.threshold", "hearing_threshold"),
    ("attention.rise_time", "notice_time"),
    ("attention.fade_time", "fade_time"),
    ("attention.detect_threshold", "detect_threshold"),
    ("attention.lose_threshold", "lose_threshold"),
    ("attention.forget_time", "forget_time"),
    ("attention.capacity", "memory_size"),
    ("interval", "look_interval"),
];

fn keep(
    lease: &mut Option<Lease<SensorHandle>>,
    node: &Gd<Node>,
    Observer { position, forward, .. }: Observer,
    settings: SensorSettings,
    space: Space,
) -> Outcome {
    let Some(Lease { handle, .. }) = *lease else {
        let handle = with_world(space, |world| world.add_sensor(position, forward, settings))?;
        *lease = Some(Lease::new(handle, node, space));
        return Ok(());
    };
    with_world(space, |world| {
        world.place_sensors(&[handle], &[position], &[forward])?;
        if world.sensor_settings(handle)? != settings {
            world.set_sensor_settings(handle, settings)?;
        }
        Ok(())
    })
}

macro_rules! sensor_class {
    (
        $Class:ident, $Base:ident, $Vector:ident, $Target:ident, $physics_layers:ident
        $(, $eye_height:ident, $vertical_view:ident, $model_front:ident)?
    ) => {
        /// Sees targets, hears noises, and remembers where they were.
        ///
        /// It looks the way that it faces: along -Z in 3D, like a camera, and along +X in 2D. On a
        /// character that walks without turning, it looks the way that the agent goes.
        /// Awareness of a target builds while that is in sight and fades while it is not, so the
        /// signals do not flicker. Methods take a target, or a node that has one under it.
        #[derive(GodotClass)]
        #[class(tool, init, base = $Base)]
        pub struct $Class {
            /// Whether it sees and hears. While it does not, it loses and forgets as usual.
            #[export]
            #[init(val = true)]
            enabled: bool,
            /// The teams that it sees and hears: layer 1 is team 0, and so on.
            #[export]
            #[var(hint = LAYERS_AVOIDANCE)]
            #[init(val = Mask::ALL)]
            team_mask: Mask,
            /// The target that it neither sees nor hears. By default that of the physics body or
            /// the agent's parent that this node is under.
            #[export]
            #[var(hint = NODE_PATH_VALID_TYPES, hint_string = "WayfoldTarget2D,WayfoldTarget3D")]
            own_target: NodePath,
            /// Whether it looks the way that its character's agent walks, unless something turns
            /// it or the character. Turn this off for one that must keep a fixed direction.
            #[export]
            #[init(val = true)]
            follow_agent: bool,
            /// How far it sees. With 0 it is blind.
            #[export_group(name = "Sight")]
            #[export(range = (0.0, 1000.0, 0.01, or_greater))]
            #[init(val = 20.0 * $Vector::SPACE.metre())]
            sight_range: f32,
            /// Degrees from the left edge of its view to the right.
            #[export(range = (0.0, 360.0, 0.1))]
            #[init(val = 110.0)]
            view_angle: f32,
            $(
                /// Degrees from the lower edge of its view to the upper.
                #[export(range = (0.0, 180.0, 0.1))]
                #[init(val = 90.0)]
                $vertical_view: f32,
                /// From this node up to the eye. Set it to 0 for a sensor on a head or a camera.
                #[export(range = (0.0, 10.0, 0.01, or_greater))]
                #[init(val = 1.6)]
                $eye_height: f32,
                /// Whether it looks along +Z, as imported models do.
                #[export]
                $model_front: bool,
            )?
            /// Within this distance of the eye it sees all round.
            #[export(range = (0.0, 100.0, 0.01, or_greater))]
            close_range: f32,
            /// The physics layers that block its view, apart from its own body and the target's.
            /// Each line of sight then costs a physics ray. For many sensors, clear this and use
            /// occluders.
            #[export($physics_layers)]
            #[init(val = Mask(1))]
            collision_mask: Mask,
            /// The layers of the occluders that block its view.
            #[export]
            #[var(hint = LAYERS_AVOIDANCE)]
            #[init(val = Mask::ALL)]
            occluder_mask: Mask,
            /// The layers of the targets that it sees.
            #[export]
            #[var(hint = LAYERS_AVOIDANCE)]
            #[init(val = Mask::ALL)]
            target_mask: Mask,
            /// Seconds from one look to the next.
            #[export(range = (0.0, 2.0, 0.01, or_greater))]
            #[init(val = 0.1)]
            look_interval: f32,
            /// The distance beyond which it hears nothing, however loud. With 0 it is deaf.
            #[export_group(name = "Hearing")]
            #[export(range = (0.0, 1000.0, 0.01, or_greater))]
            #[init(val = 50.0 * $Vector::SPACE.metre())]
            hearing_range: f32,
            /// It hears a noise that arrives louder than this.
            #[export(range = (0.0, 1.0, 0.01, or_greater))]
            #[init(val = 0.1)]
            hearing_threshold: f32,
            /// The layers of the noises that it hears.
            #[export]
            #[var(hint = LAYERS_AVOIDANCE)]
            #[init(val = Mask::ALL)]
            noise_mask: Mask,
            /// Seconds in which awareness goes from 0 to 1, for a target close by and in full
            /// view. It takes twice as long at the end of the range.
            #[export_group(name = "Awareness")]
            #[export(range = (0.0, 10.0, 0.01, or_greater))]
            #[init(val = 0.25)]
            notice_time: f32,
            /// Seconds in which awareness of a target out of sight goes from 1 to 0.
            #[export(range = (0.0, 10.0, 0.01, or_greater))]
            #[init(val = 1.0)]
            fade_time: f32,
            /// A target in sight is seen when awareness reaches this.
            #[export(range = (0.0, 1.0, 0.01))]
            #[init(val = 0.75)]
            detect_threshold: f32,
            /// A target out of sight is lost when awareness falls to this, which must be less.
            #[export(range = (0.0, 1.0, 0.01))]
            #[init(val = 0.25)]
            lose_threshold: f32,
            /// Seconds after which a target that is neither seen nor heard is forgotten.
            #[export(range = (0.0, 120.0, 0.01, or_greater))]
            #[init(val = 10.0)]
            forget_time: f32,
            /// The most targets that it remembers. Teams share them fairly.
            #[export(range = (1.0, 256.0))]
            #[init(val = SensorSettings::default().attention.capacity)]
            memory_size: u32,
            lease: Option<Lease<SensorHandle>>,
            own: Lookup,
            facing: Facing,
            presence: Presence,
            base: Base<$Base>,
        }

        #[godot_api]
        impl $Class {
            /// The target was in sight.
            #[constant]
            const SENSE_SIGHT: i32 = 0;
            /// A noise was heard.
            #[constant]
            const SENSE_HEARING: i32 = 1;
            /// A script said so, with `inform`.
            #[constant]
            const SENSE_REPORT: i32 = 2;

            /// Its awareness of a target in sight has reached `detect_threshold`.
            #[signal]
            fn target_seen(target: Gd<$Target>);
            /// A target that it saw has been out of sight for too long, or has left the tree.
            /// `target` is null if it has been freed.
            #[signal]
            fn target_lost(target: Option<Gd<$Target>>, last_position: $Vector);
            /// It has dropped its memory of a target, which is null if it has been freed.
            #[signal]
            fn target_forgotten(target: Option<Gd<$Target>>);
            /// A noise has arrived at this level. `maker` may be null.
            #[signal]
            fn noise_heard(position: $Vector, loudness: f32, tag: u32, maker: Option<Gd<$Target>>);

            /// True from a target's `target_seen` to its `target_lost`.
            #[func]
            fn can_see(&self, target: Option<Gd<Node>>) -> bool {
                self.or_report(self.knowledge().memory(target)).is_some_and(|memory| memory.is_detected)
            }

            /// How aware of a target it is, from 0 to 1: the value for a detection meter.
            #[func]
            fn get_awareness(&self, target: Option<Gd<Node>>) -> f32 {
                self.or_report(self.knowledge().memory(target)).map_or(0.0, |memory| memory.awareness)
            }

            /// The targets that it sees, the one known longest first.
            #[func]
            fn get_seen_targets(&self) -> Array<Gd<$Target>> {
                let (knowledge, seen) = (self.knowledge(), self.knowledge().memories());
                let nodes = seen.iter().filter(|memory| memory.is_detected).filter_map(|memory| knowledge.node_of(memory));
                nodes.map(Gd::cast).collect()
            }

            /// What it knows of a target, or an empty dictionary. The keys are `target`, the last
            /// known `position` and `velocity`, their `age` in seconds, the `sense` as a `SENSE_`
            /// constant, a noise's `tag`, `awareness`, `exposure` (the share in plain view), and
            /// `seen`.
            #[func]
            fn get_memory(&self, target: Option<Gd<Node>>) -> VarDictionary {
                let memory = self.or_report(self.knowledge().memory(target));
                memory.map(|memory| self.knowledge().describe(&memory)).unwrap_or_default()
            }

            /// All that it knows, each as from `get_memory`. For a noise with no maker, `target`
            /// is null.
            #[func]
            fn get_memories(&self) -> Array<VarDictionary> {
                self.knowledge().memories().iter().map(|memory| self.knowledge().describe(memory)).collect()
            }

            /// The memory to act on, as from `get_memory`: of the targets that it sees, the one
            /// known longest; or else the latest that was lost, heard or reported.
            #[func]
            fn get_focus(&self) -> VarDictionary {
                self.knowledge().focus().map(|memory| self.knowledge().describe(&memory)).unwrap_or_default()
            }

            /// Tells it where a target is, as a blow or an ally's call would.
            #[func]
            fn inform(&self, target: Option<Gd<Node>>, position: $Vector) {
                self.or_report(self.knowledge().inform(target, position.to_world()));
            }

            /// Makes it forget a target.
            #[func]
            fn forget(&self, target: Option<Gd<Node>>) {
                self.or_report(self.knowledge().forget(target));
            }

            /// Makes it forget everything.
            #[func]
            fn forget_all(&self) {
                self.knowledge().forget_all();
            }

            /// All that it knows, with the age and the awareness of each memory, for a saved game.
            /// Targets are saved as their paths from this node.
            #[func]
            fn save_state(&self) -> PackedByteArray {
                self.or_report(self.knowledge().save(&self.node()))
            }

            /// Replaces what it knows with the result of `save_state`, and returns whether it could.
            /// Call it once the targets are in the tree: the memory of one that is not is dropped.
            #[func]
            fn restore_state(&self, state: PackedByteArray) -> bool {
                self.or_report(self.knowledge().restore(&self.node(), &state).map(|()| true))
            }

            /// Why it does not see a target, in a few words for debugging; or "seen".
            #[func]
            fn explain_sight(&self, target: Option<Gd<Node>>) -> GString {
                self.or_report(self.knowledge().explain(target))
            }
        }

        takes_part!($Class, $Base, $Vector, Senses, ready: prepare);

        impl $Class {
            fn knowledge(&self) -> Knowledge {
                Knowledge { sensor: self.lease.as_ref().map(|lease| lease.handle), space: Self::SPACE }
            }

            fn settings(&self) -> SensorSettings {
                let mut settings = SensorSettings::default();
                let SensorSettings { sight, hearing, attention, .. } = &mut settings;
                (sight.range, sight.close_range) = (self.sight_range, self.close_range);
                sight.horizontal_view = self.view_angle;
                (sight.vertical_view, sight.eye_height) = [$((self.$vertical_view, self.$eye_height),)? (180.0, 0.0)][0];
                (sight.teams, hearing.teams) = (self.team_mask.0, self.team_mask.0);
                (sight.target_layers, sight.occluder_layers) = (self.target_mask.0, self.occluder_mask.0);
                (hearing.range, hearing.threshold) = (self.hearing_range, self.hearing_threshold);
                hearing.noise_layers = self.noise_mask.0;
                (attention.rise_time, attention.fade_time) = (self.notice_time, self.fade_time);
                (attention.detect_threshold, attention.lose_threshold) = (self.detect_threshold, self.lose_threshold);
                (attention.forget_time, attention.capacity) = (self.forget_time, self.memory_size);
                settings.interval = self.look_interval;
                settings
            }

            fn update(&mut self, is_awake: bool) -> Outcome<Observer> {
                let (node, place, mut settings) = (self.node(), self.spatial()?, self.settings());
                let own = self.own.owner::<TargetHandle>(&node, ("own_target", &self.own_target), Self::SPACE, own_target)?;
                settings.own_target = own.and_then(|own| handle_of(&own, Self::SPACE));
                settings.sight.up = Vec3::from(place.transform().y_axis).normalize_or(Vec3::Y);
                let forward = place.heading([$(self.$model_front,)? false][0]).normalize_or(Vec3::X);
                let forward = if self.follow_agent { self.facing.forward(&node, forward, Self::SPACE) } else { forward };
                let mut observer = Observer::new(place.position(), forward);
                observer.sight = settings.sight;
                if !is_awake {
                    (settings.sight.target_layers, settings.hearing.noise_layers) = (0, 0);
                }
                keep(&mut self.lease, &node, observer, settings, Self::SPACE).map_err(|fault| fault.renaming(&NAMES))?;
                Ok(observer)
            }

            /// Lets scripts inform it at once. The step reports what is wrong.
            fn prepare(&mut self) {
                self.update(false).ok();
            }

            fn leave(&mut self) {
                (self.lease, self.own, self.facing) = Default::default();
            }
        }

        impl Member for $Class {
            fn past(&self) -> Past {
                Past::of((self.lease.clone(), self.facing.clone()))
            }

            fn rewind(&mut self, past: Option<&Past>, _frame: &mut Frame) {
                match Past::state(past) {
                    Some(state) => (self.lease, self.facing) = state,
                    None => self.leave(),
                }
            }

            fn save(&self) -> crate::saved_game::Record {
                self.facing.save()
            }

            fn load(&mut self, record: Option<&crate::saved_game::Record>, _frame: &mut Frame) {
                self.facing = record.map(Facing::load).unwrap_or_default();
                self.lease = Lease::load(record, &self.node(), Self::SPACE);
            }

            fn before_step(&mut self, frame: &mut Frame) {
                let node = self.node();
                let is_awake = self.enabled && !frame.is_editor && !frame.freezes(&node);
                let outcome = self.update(is_awake);
                self.presence.complaint.note(&node, outcome.clone().map(drop));
                self.lease.iter().for_each(|lease| physics::request(lease.handle, self.collision_mask.0));
                let is_shown = frame.shows_shapes && self.base().is_visible_in_tree();
                let figure = || figure_of(Topic::Cones.bit(), |drawing| drawing.add_sightings(outcome.clone().ok().as_slice(), &[], &[]));
                self.presence.show(&node, frame.space, None, is_shown.then_some(&figure));
            }

            fn warnings(&self) -> Vec<String> {
                self.presence.warnings()
            }
        }
    };
}

sensor_class!(WayfoldSensor2D, Node2D, Vector2, WayfoldTarget2D, flags_2d_physics);
sensor_class!(
    WayfoldSensor3D,
    Node3D,
    Vector3,
    WayfoldTarget3D,
    flags_3d_physics,
    eye_height,
    vertical_view_angle,
    use_model_front
);
