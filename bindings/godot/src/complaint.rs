//! Errors that name the node.

use glam::Vec3;
use godot::prelude::*;

/// What went wrong, as the user reads it.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault(pub String);

pub type Outcome<T = ()> = Result<T, Fault>;

impl Fault {
    /// Puts a node's names for its properties in place of the library's: `(library's, node's)`.
    pub fn renaming(self, names: &[(&str, &str)]) -> Self {
        let renamed = names.iter().find_map(|(old, new)| {
            self.0.strip_prefix(old)?.strip_prefix(' ').map(|rest| format!("{new} {rest}"))
        });
        renamed.map_or(self, Self)
    }
}

impl From<wayfold::Error> for Fault {
    fn from(error: wayfold::Error) -> Self {
        // The node's path says more than a handle does.
        let text = error.to_string();
        let text = text.split(" (handle 0x").next().unwrap_or_default();
        let about_agent =
            text.split_once(": ").filter(|(subject, _)| subject.starts_with("agent "));
        let text = about_agent.map_or(text, |(_, rest)| rest);
        let owned =
            ["the link's ", "the blocker's "].iter().find_map(|owner| text.strip_prefix(owner));
        Self(owned.unwrap_or(text).to_owned())
    }
}

/// Returns a [`Fault`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)+) => {
        return Err($crate::complaint::Fault(format!($($message)+)))
    };
}
pub(crate) use refuse;

/// Its path, or failing that its name or class.
pub fn name_of(node: &Gd<Node>) -> String {
    let edited = node.get_tree_or_null().and_then(|tree| tree.get_edited_scene_root());
    match edited.and_then(|root| root.get_parent()) {
        Some(holder) if holder.is_ancestor_of(node) => holder.get_path_to(node).to_string(),
        _ if node.is_inside_tree() => node.get_path().to_string(),
        _ if node.get_name().is_empty() => node.get_class().to_string(),
        _ => node.get_name().to_string(),
    }
}

/// Prints the error of a call that a script made, if there is one.
pub fn report<T>(node: &Gd<Node>, outcome: Outcome<T>) -> Option<T> {
    outcome.map_err(|Fault(text)| godot_error!("{}: {text}", name_of(node))).ok()
}

/// A fault that may come up in every frame. It is printed once, and again only after it has
/// changed or been mended.
#[derive(Clone, Default)]
pub struct Complaint(Option<Fault>);

impl Complaint {
    pub fn note(&mut self, node: &Gd<Node>, outcome: Outcome) {
        let fault = outcome.err();
        if fault != self.0 {
            self.0 = fault;
            // The editor shows it as a warning on the node, and values there are often half typed.
            if !crate::runtime::is_editor() {
                report(node, self.0.clone().map_or(Ok(()), Err));
            }
        }
    }

    /// For configuration warnings.
    pub fn text(&self) -> Option<String> {
        self.0.clone().map(|Fault(text)| text)
    }
}

/// Refuses at the call what the world would refuse only in the next step.
pub fn check_points(name: &str, points: &[Vec3]) -> Outcome {
    match points.iter().position(|point| !point.abs().cmple(Vec3::splat(1e9)).all()) {
        Some(index) => refuse!(
            "{name} has {} at index {index}; it must be finite and within ±1e9",
            points[index]
        ),
        None => Ok(()),
    }
}
