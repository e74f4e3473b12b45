//! Gathers the licences of the crates that a library is built from.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

use super::platform::PLATFORMS;
use crate::archive::Archive;
use crate::places::in_repository;
use crate::process::{cargo, output};

const PREAMBLE: &str = "\
Wayfold's libraries hold code from Rust's standard library (MIT OR Apache-2.0, copyright The Rust
Project Developers) and from the crates below, unchanged. Each line gives a crate's version, its
licence and where its source is. Where a crate's own licence file follows, that governs.

";

/// Adds the notices for a package's library to a folder of an archive.
pub fn add(archive: &mut Archive, folder: &str, package: &str) -> Result<()> {
    archive.files.insert(format!("{folder}/THIRD-PARTY-NOTICES.txt"), of(package)?.into());
    Ok(())
}

/// A list of the package's dependencies on any platform, then each distinct licence file they ship.
fn of(package: &str) -> Result<String> {
    let options = "--locked --edges normal,no-proc-macro --prefix none --format {p}|{l}|{r}";
    let mut tree = cargo(&format!("tree -p {package} {options}"));
    let triples = PLATFORMS.iter().filter_map(|platform| platform.triple);
    tree.args(triples.flat_map(|triple| ["--target", triple]));
    let tree = output(tree.current_dir(in_repository("")))?;

    let lines = tree.lines().map(|line| line.trim_end_matches(" (*)"));
    let crates: BTreeSet<_> =
        lines.filter(|line| !line.is_empty() && !line.starts_with("wayfold")).collect();
    let mut notices = PREAMBLE.to_owned();
    let mut users_by_text: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for line in crates {
        notices += &format!("{}\n", line.replace('|', "  ").trim_end());
        let name = line.split('|').next().unwrap_or(line);
        for file in entries(&source_folder(&name.replace(" v", "-"))?)? {
            let title = file.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
            let is_notice = ["LICEN", "COPYING", "NOTICE"].iter().any(|it| title.starts_with(it));
            if is_notice && file.is_file() {
                let text = String::from_utf8_lossy(&fs::read(file)?).trim_end().to_owned();
                users_by_text.entry(text).or_default().push(name);
            }
        }
    }
    for (text, users) in users_by_text {
        notices += &format!("\n{}\n{}\n\n{text}\n", "=".repeat(80), users.join("\n"));
    }
    Ok(notices)
}

/// Where Cargo has unpacked a crate.
fn source_folder(name: &str) -> Result<PathBuf> {
    let home = env::var_os("CARGO_HOME").map(PathBuf::from);
    let home = home.or_else(|| Some(env::home_dir()?.join(".cargo"))).context("no Cargo home")?;
    let mut folders = entries(&home.join("registry/src"))?.into_iter().map(|it| it.join(name));
    folders
        .find(|folder| folder.is_dir())
        .with_context(|| format!("cannot find the source of {name}"))
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let listing = fs::read_dir(folder).with_context(|| format!("cannot list {folder:?}"))?;
    listing.map(|entry| Ok(entry?.path())).collect()
}
