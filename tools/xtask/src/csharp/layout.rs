//! Asks the C compiler how it lays out the header's types, for the C# tests to compare with.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::compile_c;
use super::generator::Abi;
use crate::process::run;

const PREAMBLE: &str = r#"#include <stdio.h>
#include "wayfold.h"
#define STRUCT(name, type) printf("struct %s %zu\n", name, sizeof(type));
#define FIELD(name, type, field) printf("field %s %s %zu %zu %s\n", name, #field, \
    offsetof(type, field), sizeof ((type *)0)->field, \
    _Generic(((type *)0)->field, float: "real", double: "real", default: "other"));
#define VALUE(name, value) printf("value %s %.17g\n", name, (double)(value));
int main(void) {
"#;

/// Writes a file with a line for each struct, field, enum value and constant, under its C# name.
pub fn measure(folder: &Path) -> Result<PathBuf> {
    let abi = Abi::read()?;
    let mut program = PREAMBLE.to_owned();
    for record in abi.records() {
        let (name, c_name) = (abi.type_name(&record.name), &record.name);
        program += &format!("STRUCT(\"{name}\", {c_name})\n");
        for field in &record.fields {
            program += &format!("FIELD(\"{name}\", {c_name}, {})\n", field.name);
        }
    }
    for (c_name, name) in abi.value_names() {
        program += &format!("VALUE(\"{name}\", {c_name})\n");
    }
    program += "return 0; }\n";
    let [source, executable, table] =
        ["layouts.c", "layouts.out", "layouts.txt"].map(|name| folder.join(name));
    fs::write(&source, program)?;
    run(&mut compile_c(&source, &executable)?)?;
    run(Command::new(executable).stdout(File::create(&table)?))?;
    Ok(table)
}
