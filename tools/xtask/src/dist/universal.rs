//! Joins the two macOS libraries into one file, since engines export one application for both
//! kinds of Mac. It does the job of Apple's `lipo`, which other systems lack.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::Library;

/// Each architecture with its Mach-O processor type and subtype.
const PROCESSORS: [(&str, u32, u32); 2] = [("x86_64", 0x0100_0007, 3), ("aarch64", 0x0100_000c, 0)];
const MAGIC: u32 = 0xcafe_babe;
/// Each part starts on a page of 16 KB.
const ALIGNMENT_BITS: u32 = 14;

/// If both are among the libraries, replaces them with a universal one in `folder`.
pub fn merge(mut libraries: Vec<Library>, folder: &Path) -> Result<Vec<Library>> {
    let parts = PROCESSORS.map(|(architecture, ..)| {
        libraries.iter().find(|it| (it.system, it.architecture) == ("macos", architecture))
    });
    let [Some(intel), Some(arm)] = parts else { return Ok(libraries) };
    let shared = intel.path.file_name().context("a library has no name")?;
    fs::create_dir_all(folder)?;
    for name in [shared, "libwayfold.a".as_ref()] {
        let [intel, arm] = [intel, arm].map(|part| part.path.with_file_name(name));
        if intel.exists() && arm.exists() {
            fs::write(folder.join(name), joined([fs::read(intel)?, fs::read(arm)?])?)?;
        }
    }
    let path = folder.join(shared);
    libraries.retain(|library| library.system != "macos");
    libraries.push(Library { system: "macos", architecture: "universal", path });
    Ok(libraries)
}

fn joined(parts: [Vec<u8>; 2]) -> Result<Vec<u8>> {
    let mut header = vec![MAGIC, parts.len() as u32];
    let mut file = vec![0];
    for (part, (_, processor, subtype)) in parts.iter().zip(PROCESSORS) {
        file.resize(file.len().next_multiple_of(1 << ALIGNMENT_BITS), 0);
        let (start, size) = (file.len().try_into()?, part.len().try_into()?);
        header.extend([processor, subtype, start, size, ALIGNMENT_BITS]);
        file.extend(part);
    }
    let header: Vec<_> = header.into_iter().flat_map(u32::to_be_bytes).collect();
    file[..header.len()].copy_from_slice(&header);
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_macos_libraries_become_one_whose_header_leads_to_each() {
        let folder = tempfile::tempdir().unwrap();
        let library = |system, architecture: &'static str| {
            let path = folder.path().join(system).join(architecture).join("libwayfold.dylib");
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(&path, architecture).unwrap();
            Library { system, architecture, path }
        };
        let alone = merge(vec![library("macos", "aarch64")], folder.path()).unwrap();
        assert_eq!(alone[0].architecture, "aarch64");

        let all = [("macos", "aarch64"), ("ios", "aarch64"), ("macos", "x86_64")];
        let merged = merge(all.map(|it| library(it.0, it.1)).into(), folder.path()).unwrap();
        let names: Vec<_> = merged.iter().map(|it| (it.system, it.architecture)).collect();
        assert_eq!(names, [("ios", "aarch64"), ("macos", "universal")]);
        let file = fs::read(&merged[1].path).unwrap();
        let words: Vec<_> =
            file.as_chunks().0[..12].iter().map(|it| u32::from_be_bytes(*it)).collect();
        assert_eq!(words[..7], [0xcafe_babe, 2, 0x0100_0007, 3, 16384, 6, 14]);
        assert_eq!(words[7..], [0x0100_000c, 0, 32768, 7, 14]);
        assert_eq!((&file[16384..16390], &file[32768..]), (&b"x86_64"[..], &b"aarch64"[..]));
    }
}
