//! A checked brain that any number of agents can run.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::host::{Action, Arguments, Verb};
use super::program::{KeySlot, Program};
use super::{Key, KeyName, ListType, ValueType, read};
use crate::error::{Error, Result, refuse};
use crate::stored::stored;

/// A brain as authored. It never changes, and clones share it.
#[derive(Clone)]
pub struct Definition(Arc<Program>);

/// A key of a definition's blackboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KeyInfo<'a> {
    /// Its index.
    pub key: Key,
    /// Its name.
    pub name: &'a str,
    /// What it holds.
    pub value_type: ValueType,
    /// Whether every definition has it.
    pub built_in: bool,
    /// For a list, what it holds.
    pub list: Option<ListType>,
    /// Whether it is a bool that the game is to work out before each turn of the brain.
    pub is_condition: bool,
}

/// A node of a definition. Nodes are numbered depth first, from the root at 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NodeInfo<'a> {
    /// Its `name`; without one, the name of its action, of the node that it uses, or of its kind.
    pub name: &'a str,
    /// Its kind as brain files spell it, such as `selector`.
    pub kind: &'a str,
    /// The index of the node that it is in.
    pub parent: Option<u32>,
    /// Its line in the file, from 1; zero if it was built in code.
    pub line: u32,
    /// The value of its kind's key, such as the point of a `move_to`, unless that is its name.
    pub detail: &'a str,
    /// Its other keys, for people, such as `while target.visible · speed 3`.
    pub options: &'a str,
}

impl Definition {
    /// Reads a brain file: UTF-8, or UTF-16 with a byte order mark. An error gives the line, the
    /// column, the cause and the path.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self> {
        read::compile(json.as_ref(), true).map(Self::new)
    }

    /// Reads the brain file at `path`, which leads any error.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let (path, mut bytes) = (path.as_ref(), Vec::new());
        let most = read::LARGEST_FILE as u64 + 1;
        if let Err(cause) =
            File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes))
        {
            refuse!(System, "cannot read {}: {cause}", path.display());
        }
        Self::from_json(bytes)
            .map_err(|error| Error::new(error.kind(), format!("{}: {error}", path.display())))
    }

    /// The JSON Schema of brain files.
    pub fn json_schema() -> String {
        read::schema()
    }

    /// The bytes that it was read from.
    pub fn source(&self) -> &[u8] {
        &self.0.source
    }

    pub(super) fn new(program: Program) -> Self {
        Self(Arc::new(program))
    }

    #[inline]
    pub(super) fn program(&self) -> &Program {
        &self.0
    }

    #[inline]
    pub(super) fn slot(&self, key: impl KeyName) -> Result<&KeySlot> {
        Ok(&self.0.keys[key.find(self)?.0 as usize])
    }

    /// The key with this name.
    pub fn key(&self, name: &str) -> Result<Key> {
        match self.0.keys.iter().position(|key| key.name == name) {
            Some(index) => Ok(Key(index as u32)),
            None => refuse!(InvalidArgument, "{}", read::unknown_key(name, &self.0.keys)),
        }
    }

    /// The built-in keys, then its own in the order of their names.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = KeyInfo<'_>> {
        self.0.keys.iter().enumerate().map(|(index, key)| KeyInfo {
            key: Key(index as u32),
            name: &key.name,
            value_type: key.value_type,
            built_in: index < super::blackboard::BUILT_IN_KEYS.len(),
            list: key.list,
            is_condition: key.is_condition,
        })
    }

    /// Every node, in the order of their indices.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = NodeInfo<'_>> {
        self.0.labels.iter().map(|label| NodeInfo {
            name: &label.name,
            kind: label.kind,
            parent: label.parent,
            line: label.line,
            detail: &label.detail,
            options: &label.options,
        })
    }

    /// The transitions of a state, or a machine's from any state: the node that each leads to, and
    /// when, such as `if target.visible`.
    pub fn transitions(&self, node: u32) -> impl Iterator<Item = (u32, &str)> {
        let own = self.0.labels.get(node as usize).into_iter().flat_map(|label| &label.transitions);
        own.map(|transition| (transition.to, &*transition.text))
    }

    /// The names of the game's own actions that it may ask for, sorted, each once.
    pub fn action_names(&self) -> Vec<&str> {
        self.names_of(Verb::Custom)
    }

    /// The same for the game's own services.
    pub fn service_names(&self) -> Vec<&str> {
        self.names_of(Verb::Service)
    }

    fn names_of(&self, verb: Verb) -> Vec<&str> {
        let requests = self.0.nodes.iter().filter_map(|node| node.kind.request());
        let own = requests.filter(|request| request.verb == verb);
        let mut names: Vec<&str> = own.map(|request| &*request.name).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// An action of one of its leaves, from the parts that a host has kept.
    pub(crate) fn action(&self, node: u32, verb: Verb, arguments: Arguments) -> Action<'_> {
        let request = self.0.nodes[node as usize].kind.request().expect("only leaves act");
        request.action(self, node as usize, verb, arguments)
    }
}

/// A definition equals only its own clones.
impl PartialEq for Definition {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl std::fmt::Debug for Definition {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Definition({} nodes)", self.0.nodes.len())
    }
}

stored! { struct Definition(_) }
