//! Writes archives whose bytes depend only on the files in them.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::write::GzEncoder;

/// Seconds since 1970. Some tools take a time of zero for a missing file.
const FILE_TIME: u64 = 1_700_000_000;

/// The contents of files, by paths with `/` between their parts.
#[derive(Default)]
pub struct Archive {
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Archive {
    /// Adds a file, or a folder with all that it holds, under `name`.
    pub fn add(&mut self, name: &str, source: &Path) -> Result<()> {
        let context = || format!("cannot read {}", source.display());
        if !source.is_dir() {
            self.files.insert(name.to_owned(), fs::read(source).with_context(context)?);
            return Ok(());
        }
        fs::read_dir(source).with_context(context)?.try_for_each(|entry| {
            let entry = entry?;
            self.add(&format!("{name}/{}", entry.file_name().to_string_lossy()), &entry.path())
        })
    }

    pub fn write_zip(&self, path: &Path) -> Result<()> {
        let mut zip = zip::ZipWriter::new(create(path)?);
        for (name, contents) in &self.files {
            zip.start_file(name, zip::write::SimpleFileOptions::default())?;
            zip.write_all(contents)?;
        }
        zip.finish()?;
        Ok(())
    }

    pub fn write_tar_gz(&self, path: &Path) -> Result<()> {
        let mut tar = tar::Builder::new(GzEncoder::new(create(path)?, Compression::default()));
        for (name, contents) in &self.files {
            let mut header = tar::Header::new_ustar();
            header.set_size(contents.len() as u64);
            header.set_mode(0o644);
            header.set_mtime(FILE_TIME);
            tar.append_data(&mut header, name, contents.as_slice())?;
        }
        tar.into_inner()?.finish()?;
        Ok(())
    }
}

fn create(path: &Path) -> Result<File> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    folder
        .and_then(|()| File::create(path))
        .with_context(|| format!("cannot write {}", path.display()))
}
