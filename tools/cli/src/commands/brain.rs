//! `wayfold brain`.

use std::fmt;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use serde::Serialize;
use wayfold::decision::Definition;

use super::Context;
use crate::output::Files;
use crate::picture::draw_brain;
use crate::report::{WrongCall, counted};

#[derive(Args)]
pub struct Arguments {
    /// Brain files; each is checked, even if an earlier one has a fault
    #[arg(required_unless_present = "schema", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// List every node, with its line
    #[arg(long)]
    tree: bool,
    /// Print the JSON Schema of brain files
    #[arg(long, conflicts_with_all = ["files", "tree"])]
    schema: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Report {
    Checked { brains: Vec<Summary> },
    Schema(serde_json::Value),
}

#[derive(Serialize)]
pub struct Summary {
    file: String,
    nodes: usize,
    /// Those that it declares.
    keys: Vec<Key>,
    /// What the game must carry out.
    actions: Vec<String>,
    services: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tree: Vec<Node>,
}

#[derive(Serialize)]
struct Key {
    name: String,
    #[serde(rename = "type")]
    value_type: &'static str,
}

#[derive(Serialize)]
struct Node {
    name: String,
    kind: String,
    parent: Option<u32>,
    line: u32,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Report> {
    if context.image.is_some() && arguments.files.len() != 1 {
        bail!(WrongCall("--image draws one brain; give exactly one file".into()));
    }
    let image = Files::reading(&arguments.files).optional_output(context.image.as_deref())?;
    if arguments.schema {
        return Ok(Report::Schema(Definition::json_schema().parse()?));
    }
    let (mut brains, mut faults) = (Vec::new(), Vec::new());
    for file in &arguments.files {
        match Definition::load(file) {
            Ok(own) => {
                if let Some(image) = &image {
                    image.write(&draw_brain(&own)?)?;
                }
                brains.push(Summary::new(file.display().to_string(), &own, arguments.tree));
            }
            Err(error) => faults.push(error.to_string()),
        }
    }
    if !faults.is_empty() {
        bail!(faults.join("\nerror: "));
    }
    Ok(Report::Checked { brains })
}

impl Summary {
    fn new(file: String, definition: &Definition, with_tree: bool) -> Self {
        let keys = definition.keys().filter(|key| !key.built_in);
        let keys = keys.map(|key| Key {
            name: key.name.into(),
            value_type: if key.is_condition { "condition" } else { key.value_type.name() },
        });
        let tree = definition.nodes().filter(|_| with_tree).map(|node| Node {
            name: node.name.into(),
            kind: node.kind.into(),
            parent: node.parent,
            line: node.line,
        });
        Self {
            file,
            nodes: definition.nodes().len(),
            keys: keys.collect(),
            actions: definition.action_names().into_iter().map(String::from).collect(),
            services: definition.service_names().into_iter().map(String::from).collect(),
            tree: tree.collect(),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} is sound: {}", self.file, counted(self.nodes, "node"))?;
        let keys = self.keys.iter().map(|key| format!("{} ({})", key.name, key.value_type));
        for (title, items) in [
            ("Keys", &keys.collect::<Vec<_>>()),
            ("Actions", &self.actions),
            ("Services", &self.services),
        ] {
            if !items.is_empty() {
                write!(formatter, "\n  {title}: {}", items.join(", "))?;
            }
        }
        for node in &self.tree {
            let parents = std::iter::successors(node.parent, |&up| self.tree[up as usize].parent);
            write!(formatter, "\n{:>6}  {}{}", node.line, "  ".repeat(parents.count()), node.kind)?;
            if node.name != node.kind {
                write!(formatter, " {}", node.name)?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Schema(schema) => write!(formatter, "{schema:#}"),
            Self::Checked { brains } => formatter
                .write_str(&brains.iter().map(Summary::to_string).collect::<Vec<_>>().join("\n")),
        }
    }
}
