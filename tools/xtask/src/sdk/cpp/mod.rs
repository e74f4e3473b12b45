//! Writes the mechanical parts of `include/wayfold.hpp` from `include/wayfold.h`.
//!
//! What each pointer is for comes from the conventions and hints that the C# bindings use, so a
//! new function needs at most one hint for both.

mod call;
mod functions;
mod names;
mod text;
mod types;

use std::fs;

use anyhow::{Result, ensure};

use crate::csharp::generator::abi::Abi;
use crate::places::in_repository;
use functions::Functions;

const FOLDER: &str = "include/wayfold";

pub fn write(abi: &Abi) -> Result<()> {
    let folder = in_repository(FOLDER);
    files(abi)?.iter().try_for_each(|(name, text)| Ok(fs::write(folder.join(name), text)?))
}

/// Fails unless the files on disk are those that the header gives, and call every C function.
pub fn check(abi: &Abi) -> Result<()> {
    let read = |name: &str| fs::read_to_string(in_repository(FOLDER).join(name));
    let mut all = read("result.hpp")?;
    for (name, text) in files(abi)? {
        let is_current = read(&name).is_ok_and(|old| old.lines().eq(text.lines()));
        ensure!(is_current, "{FOLDER}/{name} is stale; run `cargo xtask sdk generate`");
        all += &text;
    }
    let unreached = unreached(abi, &all);
    ensure!(unreached.is_empty(), "wayfold.hpp never calls {}", unreached.join(", "));
    Ok(())
}

fn unreached<'a>(abi: &'a Abi, source: &str) -> Vec<&'a str> {
    let code: String = source.lines().filter_map(|line| line.split("//").next()).collect();
    let names = abi.functions().map(|function| function.name.as_str());
    names.filter(|name| !code.contains(&format!(" {name}("))).collect()
}

fn files(abi: &Abi) -> Result<[(String, String); 3]> {
    let functions = Functions::of(abi)?;
    let calls =
        format!("namespace wayfold {{\n{}\n}} // namespace wayfold\n", functions.definitions);
    Ok([
        file(
            "types",
            "The C types under C++ names",
            "<functional> \"../wayfold.h\"",
            &types::values(abi),
        ),
        file(
            "handles",
            "The classes and functions",
            "<vector> \"owned.hpp\" \"result.hpp\" \"span.hpp\" \"types.hpp\"",
            &types::classes(abi, &functions),
        ),
        file("calls", "The bodies of the functions", "\"handles.hpp\"", &calls),
    ])
}

fn file(name: &str, purpose: &str, includes: &str, body: &str) -> (String, String) {
    let guard = format!("WAYFOLD_{}_HPP", name.to_uppercase());
    let includes = text::indented(0, includes.split(' ').map(|file| format!("#include {file}")));
    let text = format!(
        "// {purpose}. Part of wayfold.hpp.
// Generated from wayfold.h by `cargo xtask sdk generate`; do not edit.

#ifndef {guard}
#define {guard}

{includes}
{body}
#endif
"
    );
    (format!("{name}.hpp"), text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_function_that_is_only_named_in_a_comment_is_unreached() {
        let abi = crate::sdk::abi_of("wf_status wf_one(void);\nwf_status wf_two(void);");
        assert_eq!(unreached(&abi, "code = wf_one();\n// code = wf_two();"), ["wf_two"]);
    }

    #[test]
    fn a_function_that_the_files_on_disk_lack_makes_them_stale() {
        let header = fs::read_to_string(in_repository("include/wayfold.h")).unwrap();
        let hints = fs::read_to_string(in_repository("bindings/csharp/hints.txt")).unwrap();
        let step = "wf_status wf_world_step(";
        let header =
            header.replace(step, &format!("wf_status wf_world_nap(wf_world world);\n{step}"));
        let error = check(&Abi::parse(&header, &hints).unwrap()).unwrap_err();
        assert!(error.to_string().contains("is stale"), "{error}");
    }
}
