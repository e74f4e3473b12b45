//! Gathers the files of the Unity package.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use anyhow::{Context, Result, ensure};

use super::{meta, porting};
use crate::archive::Archive;
use crate::csharp;
use crate::dist::{Library, notices};
use crate::places::in_repository;

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// A folder to put in `Assets/Plugins`.
    Assets,
    /// A tarball for the Package Manager.
    Package,
}

impl Form {
    pub fn root(self) -> &'static str {
        match self {
            Self::Assets => "Wayfold",
            Self::Package => "package",
        }
    }
}

/// Every file of one form, each with its `.meta` if Unity imports it.
pub fn gather(form: Form, libraries: &[Library]) -> Result<Archive> {
    let root = form.root();
    let mut sources = Archive::default();
    sources.add(root, &in_repository("unity-package"))?;
    sources.add(&format!("{root}/Runtime/Core"), &csharp::source_folder())?;
    sources.add(&format!("{root}/Documentation~"), &in_repository("docs"))?;
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        sources.add(&format!("{root}/{licence}.txt"), &in_repository(licence))?;
    }
    // The trials are written once, for Unity's navigation, so that both sides play the same script.
    let trials =
        fs::read_to_string(in_repository("unity-package/Tests/Comparison/UnityTrials.cs"))?;
    let ported = porting::rename(&trials)?.replace("UnityTrials", "PortedTrials");
    sources.files.insert(format!("{root}/Tests/Comparison/PortedTrials.cs"), ported.into_bytes());
    notices::add(&mut sources, root, "wayfold")?;
    let mut importers = BTreeMap::new();
    // Unity has no editor or desktop player for Linux on ARM.
    let is_used =
        |library: &&Library| library.system != "linux" || library.architecture == "x86_64";
    for library in libraries.iter().filter(is_used) {
        let (place, importer) = meta::plugin(library)?;
        sources.add(&format!("{root}/{place}"), &library.path)?;
        ensure!(importers.insert(place.clone(), importer).is_none(), "two libraries are {place}");
    }

    let mut archive = Archive::default();
    let mut folders = BTreeSet::new();
    for (path, bytes) in sources.files {
        let path = path.strip_prefix(&format!("{root}/")).context("a file is outside the root")?;
        // Someone who has opened the source folder in Unity has its own .meta files there.
        if path.ends_with(".meta") || path.split('/').any(|part| part.starts_with('.')) {
            continue;
        }
        let path = match form {
            Form::Assets if path == "package.json" => continue,
            // Only the Package Manager can import a hidden sample.
            Form::Assets => path.replacen("Samples~/", "Samples/", 1),
            Form::Package => path.to_owned(),
        };
        folders.extend(path.match_indices('/').map(|(end, _)| path[..end].to_owned()));
        if is_imported(&path) {
            let importer = importers.get(&path).map_or_else(|| meta::importer(&path), Clone::clone);
            archive.files.insert(format!("{root}/{path}.meta"), meta::text(&path, &importer));
        }
        archive.files.insert(format!("{root}/{path}"), bytes);
    }
    for folder in folders.iter().filter(|folder| is_imported(folder)) {
        archive.files.insert(format!("{root}/{folder}.meta"), meta::text(folder, &meta::folder()));
    }
    if form == Form::Assets {
        archive.files.insert(format!("{root}.meta"), meta::text("", &meta::folder()));
    }
    Ok(archive)
}

/// Unity skips a folder whose name ends in `~`. A sample is copied out of one with its `.meta` files.
fn is_imported(path: &str) -> bool {
    match path.strip_prefix("Samples~/") {
        Some(sample) => sample.contains('/'),
        None => !path.contains('~'),
    }
}
