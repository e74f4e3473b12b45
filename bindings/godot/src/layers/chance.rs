//! `WayfoldChance`, `WayfoldPicker` and `WayfoldThinkTime`.

use godot::global::randi;
use godot::prelude::*;
use wayfold::Random;
use wayfold::chance::{Picker, ThinkTime, choose_reactor, reaction_rate};

use crate::complaint::{Fault, Outcome, refuse};

/// From Godot's own generator, so that `seed()` makes a whole game repeat.
pub fn random_seed() -> u64 {
    (randi() as u64) << 32 | randi() as u64
}

/// Prints the error of a call, which has no node to name.
fn or_report<T>(subject: &str, outcome: Outcome<T>, otherwise: T) -> T {
    outcome.map_err(|Fault(text)| godot_error!("{subject}: {text}")).unwrap_or(otherwise)
}

/// Seeded chance: who reacts, how long they think, and where they go next.
///
/// The same `state` gives the same results on every platform, and in Wayfold's other engines.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct WayfoldChance {
    /// All that it remembers. Set it to any number to seed it, and keep it in a saved game. At
    /// first it comes from `randi`.
    #[var]
    #[init(val = random_seed() as i64)]
    state: i64,
}

#[godot_api]
impl WayfoldChance {
    /// The index of the one member of a group who reacts, or -1 for nobody. Each rolls against
    /// its own chance, from 0 to 1, and one of the willing is drawn, so the order favors nobody.
    #[func]
    fn choose_reactor(&mut self, chances: PackedFloat32Array) -> i64 {
        let chosen = self.roll(|random| Ok(choose_reactor(chances.as_slice(), random)?));
        or_report("WayfoldChance", chosen, None).map_or(-1, |index| index as i64)
    }

    /// How often `choose_reactor` finds somebody.
    #[func]
    fn get_reaction_rate(chances: PackedFloat32Array) -> f32 {
        or_report("WayfoldChance", reaction_rate(chances.as_slice()).map_err(Into::into), 0.0)
    }

    /// Seconds for an actor of an archetype to think. `remaining` is what is left of a running
    /// timeout, if there is one: the result stays within its `rail`.
    #[func]
    fn draw_think_time(
        &mut self,
        think_time: Option<Gd<WayfoldThinkTime>>,
        #[opt(default = 0)] archetype: u32,
        #[opt(default = f32::INFINITY)] remaining: f32,
    ) -> f32 {
        let Some(think_time) = think_time else {
            return or_report("WayfoldChance", Err(Fault("think_time is null".to_owned())), 0.0);
        };
        let (think_time, remaining) =
            (think_time.bind(), Some(remaining).filter(|&left| left != f32::INFINITY));
        let seconds =
            self.roll(|random| Ok(think_time.settings().draw(archetype, remaining, random)?));
        think_time.or_report(seconds, 0.0)
    }

    /// The index of a picker's next item, or -1 after an error.
    #[func]
    fn pick(&mut self, picker: Option<Gd<WayfoldPicker>>) -> i64 {
        let item = self.roll(|random| match picker {
            Some(mut picker) => Ok(picker.bind_mut().picker()?.pick(random).into()),
            None => refuse!("picker is null"),
        });
        or_report("WayfoldPicker", item, -1)
    }

    fn roll<T>(&mut self, roll: impl FnOnce(&mut Random) -> Outcome<T>) -> Outcome<T> {
        let mut random = Random::new(self.state as u64);
        roll(&mut random).inspect(|_| self.state = random.state() as i64)
    }
}

/// Remembers the latest random picks from a list, so that they are not repeated: barks, patrol
/// points, attacks. Give it to `WayfoldChance.pick`.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct WayfoldPicker {
    /// The number of items. A change makes it forget its picks.
    #[var]
    #[init(val = 2)]
    count: u32,
    /// How many of the latest picks are left out; fewer than `count`. A change makes it forget.
    #[var]
    #[init(val = 1)]
    avoid_last: u32,
    /// With the two properties that it was made for.
    picker: Option<(Picker, [u32; 2])>,
}

#[godot_api]
impl WayfoldPicker {
    /// A picker with this `count` and `avoid_last`.
    #[func]
    fn create(count: u32, #[opt(default = 1)] avoid_last: u32) -> Gd<Self> {
        Gd::from_object(Self { count, avoid_last, picker: None })
    }

    /// All that it remembers, for a saved game.
    #[func]
    fn save_state(&mut self) -> PackedInt32Array {
        let words = |picker: &mut Picker| picker.state().iter().map(|&word| word as i32).collect();
        or_report("WayfoldPicker", self.picker().map(words), PackedInt32Array::new())
    }

    /// Goes on from `save_state`, and takes its `count`. Returns whether it could.
    #[func]
    fn restore_state(&mut self, state: PackedInt32Array) -> bool {
        let words: Vec<u32> = state.as_slice().iter().map(|&word| word as u32).collect();
        let restored = Picker::restore(&words, self.avoid_last).map(|picker| {
            self.count = words.len() as u32 - 1;
            self.picker = Some((picker, [self.count, self.avoid_last]));
            true
        });
        or_report("WayfoldPicker", restored.map_err(Into::into), false)
    }

    fn picker(&mut self) -> Outcome<&mut Picker> {
        let wanted = [self.count, self.avoid_last];
        let picker = match self.picker.take() {
            Some(own) if own.1 == wanted => own,
            _ => (Picker::new(self.count, self.avoid_last)?, wanted),
        };
        Ok(&mut self.picker.insert(picker).0)
    }
}

/// How long actors take to respond. Give it to `WayfoldChance.draw_think_time`.
///
/// A draw is `seconds` times the actor's tempo times jitter, held between the floor and the
/// ceiling, and then cut to `rail` times what is left of a running timeout.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct WayfoldThinkTime {
    /// The mean that is asked for.
    #[export(range = (0.0, 60.0, 0.01, or_greater))]
    #[init(val = 1.0)]
    seconds: f32,
    /// Each draw is scaled evenly by 1 ± this.
    #[export(range = (0.0, 1.0, 0.01))]
    jitter: f32,
    /// The tempo of each archetype, by its number. Above 1 is slower.
    #[export]
    tempos: PackedFloat32Array,
    /// Without `tempos`, archetypes get fixed tempos that spread evenly over 1 ± this.
    #[export(range = (0.0, 1.0, 0.01))]
    tempo_spread: f32,
    /// The fewest seconds.
    #[export(range = (0.0, 60.0, 0.01, or_greater))]
    floor: f32,
    /// The most seconds. With 0 there is no limit.
    #[export(range = (0.0, 60.0, 0.01, or_greater))]
    ceiling: f32,
    /// The share of a running timeout's remainder that a draw may use. It overrules the floor.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = 0.8)]
    rail: f32,
    base: Base<Resource>,
}

#[godot_api]
impl WayfoldThinkTime {
    /// The multiplier of every actor of an archetype.
    #[func]
    fn get_tempo(&self, archetype: u32) -> f32 {
        self.or_report(self.settings().tempo(archetype).map_err(Into::into), 1.0)
    }

    /// What a pool of actors with these archetypes will average. The keys are `mean_seconds`,
    /// `mean_tempo`, `centered` (whether that is within 1% of 1), and `floor_shift` and
    /// `ceiling_shift` (the seconds that each adds to the mean).
    #[func]
    fn get_report(&self, archetypes: PackedInt32Array) -> VarDictionary {
        let mut entries = VarDictionary::new();
        if let Some(report) = self.or_report(self.report(archetypes.as_slice()).map(Some), None) {
            entries.set("mean_seconds", report.mean_seconds);
            entries.set("mean_tempo", report.mean_tempo);
            entries.set("centered", report.centred);
            entries.set("floor_shift", report.floor_shift);
            entries.set("ceiling_shift", report.ceiling_shift);
        }
        entries
    }

    fn report(&self, archetypes: &[i32]) -> Outcome<wayfold::chance::PacingReport> {
        match archetypes.iter().map(|&kind| u32::try_from(kind)).collect::<Result<Vec<_>, _>>() {
            Ok(archetypes) => Ok(self.settings().report(&archetypes)?),
            Err(_) => refuse!("archetypes must not be negative"),
        }
    }

    fn settings(&self) -> ThinkTime {
        let mut settings = ThinkTime::new(self.seconds);
        (settings.jitter, settings.tempo_spread) = (self.jitter, self.tempo_spread);
        (settings.floor, settings.rail) = (self.floor, self.rail);
        settings.ceiling = if self.ceiling == 0.0 { f32::INFINITY } else { self.ceiling };
        settings.tempos = self.tempos.to_vec();
        settings
    }

    fn or_report<T>(&self, outcome: Outcome<T>, otherwise: T) -> T {
        let subject = || format!("WayfoldThinkTime {}", self.base().get_path());
        outcome.unwrap_or_else(|fault| or_report(subject().trim_end(), Err(fault), otherwise))
    }
}
