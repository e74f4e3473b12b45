//! The header with its hints, and the C# name of each thing in it.

use std::fs;

use anyhow::Result;

use super::header::{self, Enum, Function, Record, Section};
use super::hints::Hints;
use crate::csharp::in_bindings;
use crate::places::in_repository;

const KEYWORDS: &str = "base bool checked class default event fixed in internal is lock namespace \
    new object operator out override params ref string this";

pub struct Abi {
    pub sections: Vec<Section>,
    pub hints: Hints,
}

impl Abi {
    pub fn read() -> Result<Self> {
        let header = fs::read_to_string(in_repository("include/wayfold.h"))?;
        Self::parse(&header, &fs::read_to_string(in_bindings("hints.txt"))?)
    }

    pub fn parse(header: &str, hints: &str) -> Result<Self> {
        Ok(Self { sections: header::parse(header)?, hints: Hints::parse(hints)? })
    }

    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.sections.iter().flat_map(|section| &section.records)
    }

    pub fn enums(&self) -> impl Iterator<Item = &Enum> {
        self.sections.iter().flat_map(|section| &section.enums)
    }

    pub fn functions(&self) -> impl Iterator<Item = &Function> {
        self.sections.iter().flat_map(|section| &section.functions)
    }

    pub fn record(&self, kind: &str) -> Option<&Record> {
        self.records().find(|record| record.name == kind)
    }

    pub fn is_handle(&self, kind: &str) -> bool {
        self.record(kind).is_some_and(Record::is_handle)
    }

    /// Whether it is a handle that the caller destroys, such as a world. Each becomes a class.
    pub fn is_resource(&self, kind: &str) -> bool {
        self.functions().any(|function| {
            function.name.strip_suffix("_destroy") == Some(kind) && function.parameters.len() == 1
        })
    }

    /// The resource within which a handle has meaning: the world, for an agent.
    pub fn owner(&self, kind: &str) -> Option<&str> {
        if !self.is_handle(kind) || self.is_resource(kind) {
            return None;
        }
        self.functions().find_map(|function| match &function.parameters[..] {
            [first, second, ..] if second.kind == kind && self.is_resource(&first.kind) => {
                Some(first.kind.as_str())
            }
            _ => None,
        })
    }

    /// The name of the type that has the methods of a C type.
    pub fn class_name(&self, kind: &str) -> String {
        let hinted = self.hints.get(kind, "as");
        hinted.map_or_else(|| pascal(kind.trim_start_matches("wf_")), str::to_owned)
    }

    /// The type that has the bits of a C type. C# counts and indexes with `int`, so that stands for
    /// `uint32_t`; the library refuses a negative count as too large.
    pub fn type_name(&self, kind: &str) -> String {
        let primitive = match kind {
            "uint32_t" | "int32_t" => "int",
            "uint64_t" => "ulong",
            "int64_t" => "long",
            "uint16_t" => "ushort",
            "int16_t" => "short",
            "uint8_t" | "char" => "byte",
            "float" | "double" => kind,
            _ if self.is_handle(kind) => return self.class_name(kind) + "Id",
            _ => return self.class_name(kind),
        };
        primitive.to_owned()
    }

    /// The C name and the C# name of every constant and every value of an enum.
    pub fn value_names(&self) -> Vec<(&str, String)> {
        let constants = self.sections.iter().flat_map(|section| &section.constants);
        let mut names: Vec<_> = constants
            .map(|constant| {
                (&*constant.name, format!("Constants.{}", member("wf", &constant.name)))
            })
            .collect();
        for Enum { name, values, .. } in self.enums() {
            let class = self.class_name(name);
            let qualified = |value| format!("{class}.{}", member(name, value));
            names.extend(values.iter().map(|value| (&*value.name, qualified(&value.name))));
        }
        names
    }
}

/// The name of a constant without the prefix that its scope gives it.
pub fn member(scope: &str, name: &str) -> String {
    pascal(name.get(scope.len()..).unwrap_or(name))
}

pub fn pascal(words: &str) -> String {
    let words = words.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| word[..1].to_uppercase() + &word[1..].to_lowercase()).collect()
}

/// The name of a parameter or a private field.
pub fn camel(words: &str) -> String {
    let name = pascal(words);
    let name = name[..1].to_lowercase() + &name[1..];
    if KEYWORDS.split(' ').any(|keyword| keyword == name) { format!("@{name}") } else { name }
}
