//! Keeps `include/wayfold.h` equal to what `src/ffi` gives.

use std::fs;
use std::path::{Path, PathBuf};

/// Files and folders of `src/ffi`, in the order of the header. Each may use the types of those
/// before it. The `mod.rs` of a folder gives the order of its files.
const SECTIONS: &[&str] = &[
    "status",
    "handles",
    "geometry",
    "worlds",
    "surfaces",
    "sources",
    "bakes",
    "jobs",
    "obstacles",
    "links",
    "navmeshes",
    "tiles",
    "pieces",
    "queries",
    "paths",
    "agent_settings",
    "agents",
    "orders",
    "formations",
    "blockers",
    "trackers",
    "events",
    "debug",
    "bodies",
    "steering",
    "flow",
    "open_orders",
    "perception",
    "tactics",
    "chance",
    "decision",
    "snapshots",
];
const ENDING: &str = "\n#ifdef __cplusplus\n}\n#endif\n\n#endif\n";

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn section_files() -> Vec<String> {
    let files_of =
        |name: &&str| match fs::read_to_string(in_repository(&format!("src/ffi/{name}/mod.rs"))) {
            Ok(source) => {
                let order =
                    source.lines().find_map(|line| line.strip_prefix("// Header order:")).unwrap();
                order.split_whitespace().map(|file| format!("{name}/{file}")).collect()
            }
            Err(_) => vec![name.to_string()],
        };
    SECTIONS.iter().flat_map(files_of).collect()
}

/// The file's own documentation as a heading, and then its declarations.
fn section(name: &str) -> String {
    let path = in_repository(&format!("src/ffi/{name}.rs"));
    let source = fs::read_to_string(&path).unwrap();
    let types = source.lines().filter_map(|line| {
        line.strip_prefix("pub struct ").or(line.strip_prefix("pub enum "))?.split(' ').next()
    });
    let mut config = cbindgen::Config::from_file(in_repository("cbindgen.toml")).unwrap();
    config.export.include = types.map(str::to_owned).collect();
    let mut declarations = Vec::new();
    let bindings = cbindgen::Builder::new().with_config(config).with_src(path).generate().unwrap();
    bindings.write(&mut declarations);

    let rule = format!("// {}\n", "-".repeat(97));
    let heading = source.lines().map_while(|line| line.strip_prefix("//!"));
    let heading: String = heading.map(|line| format!("//{line}\n")).collect();
    let declarations = shorten_enums(String::from_utf8(declarations).unwrap().trim());
    format!("\n{rule}{heading}{rule}\n{declarations}")
}

/// Puts `WF_ENUM` in place of the nine lines of conditions that cbindgen gives each enum.
fn shorten_enums(declarations: &str) -> String {
    let mut text = String::new();
    let mut lines = declarations.lines();
    while let Some(line) = lines.next() {
        if line.starts_with("#if __STDC_VERSION__") {
            lines.find(|line| line.starts_with("#endif"));
        } else if let Some(name) = line.strip_prefix("enum ") {
            assert_eq!(lines.nth(1), Some("  : uint32_t"), "{name} must be #[repr(u32)]");
            lines.find(|line| line.trim() == "{");
            text += &format!("WF_ENUM({name}) {{\n");
        } else {
            text += &format!("{line}\n");
        }
    }
    text
}

#[test]
fn the_header_is_up_to_date() {
    let preamble = fs::read_to_string(in_repository("src/ffi/preamble.h")).unwrap();
    let expected =
        section_files().iter().fold(preamble, |text, name| text + &section(name)) + ENDING;
    let path = in_repository("include/wayfold.h");
    if std::env::var_os("WAYFOLD_UPDATE_HEADER").is_some_and(|value| value == "1") {
        fs::write(&path, &expected).unwrap();
    }
    let is_current = fs::read_to_string(path).is_ok_and(|header| header == expected);
    assert!(is_current, "include/wayfold.h is stale; run `cargo xtask header`");
}

#[test]
fn every_file_that_exports_a_function_is_a_section() {
    let sections: Vec<_> =
        section_files().iter().map(|name| in_repository(&format!("src/ffi/{name}.rs"))).collect();
    let mut paths = vec![in_repository("src/ffi")];
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if fs::read_to_string(&path).unwrap().contains("no_mangle") {
            assert!(sections.contains(&path), "give {} a place in the header", path.display());
        }
    }
}
