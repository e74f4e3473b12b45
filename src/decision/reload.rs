//! Carrying a running brain over to an edited definition.

use super::{Brain, Definition, Key, Status, ValueType};

impl Brain {
    /// A brain that goes on from this one under another version of its file.
    ///
    /// If only numbers and formulas differ, it keeps its place and its timers, as after
    /// [`Brain::save_with`], which `status` is for. Otherwise it starts from the root. A key keeps
    /// its value if it has the same name and type, unless it still had its first value: then it
    /// takes the new one, so that tuning a constant has an effect.
    pub fn reloaded(&self, definition: &Definition, status: impl Fn(u64) -> Status) -> Self {
        let restored = Self::restore(definition, &self.save_with(status));
        let mut brain = restored.unwrap_or_else(|_| {
            let mut brain = Self::new(definition, self.memory.random.state());
            (brain.memory.clock, brain.due) = (self.memory.clock, self.due);
            Self { interval: self.interval, ..brain }
        });
        let (old, new) = (self.definition.program(), definition.program());
        for (index, key) in (0..).zip(&new.keys) {
            let Some(earlier) = old.keys.iter().find(|own| {
                (&own.name, own.value_type, own.list) == (&key.name, key.value_type, key.list)
            }) else {
                continue;
            };
            if key.value_type == ValueType::Route {
                let points = self.route(&*key.name).unwrap_or_default();
                let is_untouched = *points == *old.routes[earlier.slot];
                let points = if is_untouched { &new.routes[key.slot] } else { points };
                // A route that the new patrol refuses stays as the file has it.
                brain.set_route(Key(index), points).ok();
                continue;
            }
            let value = &self.memory.words[earlier.range()];
            let is_untouched = *value == old.words[earlier.range()];
            let value = if is_untouched { &new.words[key.range()] } else { value };
            brain.memory.words[key.range()].copy_from_slice(value);
        }
        brain
    }
}
