//! The game's end of the brain debugger. It only answers the editor's messages, so a game that
//! nobody watches does nothing here.
//!
//! | Message | From | Data |
//! |---|---|---|
//! | `file` | The game | The path of a brain file that is in use, or an empty one |
//! | `poll` | The editor | The instance id of the chosen brain, the first moment that is wanted, and a filter |
//! | `report` | The game | The brains that pass the filter, as `[id, name, active path, file]`, the id that is reported, and its report |
//! | `close` | The editor | None |
//! | `reload` | The editor | A path and its new bytes |

use std::cell::RefCell;
use std::collections::BTreeSet;

use godot::classes::EngineDebugger;
use godot::prelude::*;
use wayfold::world::BrainHandle;

use super::definition::WayfoldBrainDefinition;
use super::node::with_mind;
use crate::complaint::name_of;
use crate::layers::lease::owner_of;
use crate::realm::with_world;
use crate::space::Space;

const CAPTURE: &str = "wayfold";
/// Brains that are listed, and brains that are recorded whether or not they are listed.
const MAX_WATCHED: usize = 256;

thread_local! {
    /// The files that the editor has been told of. It is empty until the capture is registered.
    static FILES: RefCell<BTreeSet<String>> = RefCell::default();
    /// The definitions that brains have run. One that has no brain now may get another.
    static DEFINITIONS: RefCell<BTreeSet<InstanceId>> = RefCell::default();
}

/// Tells the editor, if there is one, that a brain runs this definition.
pub fn announce(definition: &Gd<WayfoldBrainDefinition>) {
    let mut debugger = EngineDebugger::singleton();
    if !debugger.is_active() {
        return;
    }
    if FILES.with_borrow(BTreeSet::is_empty) {
        let capture = Callable::from_fn("Wayfold's debugger", |arguments| {
            let data = arguments.get(1).and_then(|data| data.try_to().ok()).unwrap_or_default();
            arguments.first().and_then(|message| answer(&message.to_string(), &data)).is_some()
        });
        debugger.register_message_capture(CAPTURE, &capture);
    }
    DEFINITIONS.with_borrow_mut(|ids| ids.insert(definition.instance_id()));
    let path = definition.bind().path().unwrap_or_default();
    if FILES.with_borrow_mut(|files| files.insert(path.to_string())) {
        send("file", [path.to_variant()]);
    }
}

pub fn remove_capture() {
    if !FILES.take().is_empty() {
        EngineDebugger::singleton().unregister_message_capture(CAPTURE);
    }
}

fn send(message: &str, data: impl IntoIterator<Item = Variant>) {
    let data: VarArray = data.into_iter().collect();
    EngineDebugger::singleton().send_message(&format!("{CAPTURE}:{message}"), &data);
}

struct Subject {
    node: Gd<Node>,
    handle: BrainHandle,
    space: Space,
}

impl Subject {
    fn all() -> Vec<Self> {
        let of_space = |space: Space| {
            let handles: Vec<_> = with_world(space, |world| world.brains().collect());
            handles.into_iter().filter_map(move |handle| {
                Some(Self { node: owner_of(handle, space)?, handle, space })
            })
        };
        Space::BOTH
            .into_iter()
            .filter(|&space| crate::layers::has_leases(space))
            .flat_map(of_space)
            .collect()
    }

    fn definition(&self) -> Option<Gd<WayfoldBrainDefinition>> {
        self.node.get("definition").try_to().ok()
    }

    fn watch(&self, is_watched: bool) {
        with_world(self.space, |world| world.watch_brain(self.handle, is_watched).ok());
    }

    fn active_path(&self) -> String {
        with_world(self.space, |world| world.brain(self.handle).map(|own| own.active_path()))
            .unwrap_or_default()
    }

    /// Whether its name or what it does has `filter` in it, which is in lower case.
    fn passes(&self, filter: &str) -> bool {
        [name_of(&self.node), self.active_path()]
            .iter()
            .any(|own| own.to_lowercase().contains(filter))
    }

    fn row(&self) -> Variant {
        let id = self.node.instance_id().to_i64();
        let file = self.definition().and_then(|own| own.bind().path()).unwrap_or_default();
        let texts = [name_of(&self.node), self.active_path(), file.to_string()];
        [id.to_variant()]
            .into_iter()
            .chain(texts.map(|text| text.to_variant()))
            .collect::<VarArray>()
            .to_variant()
    }

    /// With the names of nodes in place of their ids.
    fn report(&self, since: u32) -> String {
        let report = with_world(self.space, |world| world.brain_report(self.handle, since))
            .unwrap_or_default();
        let name = |part: &str| {
            let (id, rest) = part.split_once('>')?;
            let node = with_mind(&self.node, |mind| mind.node_for(id.parse().ok()?))??;
            let node = Gd::<Node>::try_from_instance_id(node).ok()?;
            let character =
                node.get_parent().filter(|_| node.get_class().begins_with("WayfoldTarget"));
            Some(format!(
                "{}{rest}",
                GString::from(&character.unwrap_or(node).get_name()).json_escape()
            ))
        };
        let mut parts = report.split("<id ");
        let first = parts.next().unwrap_or_default().to_owned();
        parts.fold(first, |text, part| text + &name(part).unwrap_or_else(|| format!("<id {part}")))
    }
}

/// `None` for a message that it does not know.
fn answer(message: &str, data: &VarArray) -> Option<()> {
    let subjects = Subject::all();
    match message {
        "poll" => {
            let filter = data.get(2)?.to_string().to_lowercase();
            poll(&subjects, data.get(0)?.try_to().ok()?, data.get(1)?.try_to().ok()?, &filter);
        }
        "close" => subjects.iter().for_each(|subject| subject.watch(false)),
        "reload" => {
            let (path, bytes): (GString, PackedByteArray) =
                (data.get(0)?.try_to().ok()?, data.get(1)?.try_to().ok()?);
            let mut users: Vec<Gd<WayfoldBrainDefinition>> = Vec::new();
            DEFINITIONS.with_borrow_mut(|ids| {
                ids.retain(|&id| Gd::try_from_instance_id(id).map(|own| users.push(own)).is_ok())
            });
            users.retain(|own| own.bind().path().as_ref() == Some(&path));
            if let Err(error) =
                users.iter_mut().try_for_each(|own| own.bind_mut().update(bytes.as_slice()))
            {
                godot_warn!("{path} was not reloaded: {error}");
            }
        }
        _ => return None,
    }
    Some(())
}

fn poll(subjects: &[Subject], chosen: i64, since: u32, filter: &str) {
    let is_chosen = |subject: &Subject| subject.node.instance_id().to_i64() == chosen;
    let mut listed = Vec::new();
    for (index, subject) in subjects.iter().enumerate() {
        let is_wanted =
            || is_chosen(subject) || (listed.len() < MAX_WATCHED && subject.passes(filter));
        let is_listed = subject.node.is_inside_tree() && is_wanted();
        subject.watch(is_listed || index < MAX_WATCHED);
        listed.extend(is_listed.then(|| subject.row()));
    }
    let report = subjects.iter().find(|subject| is_chosen(subject)).map(|own| own.report(since));
    let rows = listed.into_iter().collect::<VarArray>();
    send(
        "report",
        [rows.to_variant(), chosen.to_variant(), report.unwrap_or_default().to_variant()],
    );
}
