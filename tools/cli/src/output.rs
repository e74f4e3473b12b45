//! Output files, which are checked before the work and replaced whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tempfile::NamedTempFile;

use crate::report::WrongCall;

/// The files of one command, so that no output overwrites an input or another output.
pub struct Files {
    taken: Vec<PathBuf>,
}

/// A place that could be written when it was checked.
pub struct Output {
    /// As the user gave it.
    name: PathBuf,
    /// With links followed. `None` for a device or a pipe, which is written in place.
    file: Option<PathBuf>,
}

impl Files {
    pub fn reading<'a>(inputs: impl IntoIterator<Item = &'a PathBuf>) -> Self {
        Self { taken: inputs.into_iter().filter_map(|input| input.canonicalize().ok()).collect() }
    }

    pub fn output(&mut self, name: &Path) -> Result<Output> {
        let file = check(name).with_context(|| cannot_write(name))?;
        if file.as_ref().is_some_and(|file| self.taken.contains(file)) {
            bail!(WrongCall(format!(
                "{} is also an input or another output of this command; choose another name",
                name.display()
            )));
        }
        let output = Output { name: name.to_owned(), file };
        self.keep(&output);
        Ok(output)
    }

    /// Keeps later outputs from overwriting this one.
    pub fn keep(&mut self, output: &Output) {
        self.taken.extend(output.file.clone());
    }

    pub fn optional_output(&mut self, name: Option<&Path>) -> Result<Option<Output>> {
        name.map(|name| self.output(name)).transpose()
    }
}

impl Output {
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.write_with(|writer| Ok(writer.write_all(bytes)?))
    }

    /// The file appears only if `fill` succeeds.
    pub fn write_with<T>(&self, fill: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
        let fill = |file: &File| -> Result<T> {
            let mut writer = BufWriter::new(file);
            let value = fill(&mut writer)?;
            writer.flush()?;
            Ok(value)
        };
        let write = || {
            let Some(file) = &self.file else { return fill(&File::create(&self.name)?) };
            let draft = draft_beside(file)?;
            let value = fill(draft.as_file())?;
            draft.as_file().sync_all()?;
            draft.persist(file).map_err(|failure| failure.error)?;
            Ok(value)
        };
        write().map_err(|error| match error.is::<io::Error>() {
            true => error.context(cannot_write(&self.name)),
            false => error,
        })
    }
}

fn cannot_write(name: &Path) -> String {
    format!("cannot write {}", name.display())
}

/// The file that `name` leads to, or `None` for a device or a pipe.
fn check(name: &Path) -> Result<Option<PathBuf>> {
    let file = match fs::metadata(name) {
        Ok(found) if found.is_dir() => bail!("it is a folder"),
        Ok(found) if !found.is_file() => return Ok(None),
        Ok(_) => {
            // Renaming over a read-only file would succeed.
            OpenOptions::new().write(true).open(name)?;
            name.canonicalize()?
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => new_file(name)?,
        Err(error) => bail!(error),
    };
    draft_beside(&file)?;
    Ok(Some(file))
}

fn new_file(name: &Path) -> Result<PathBuf> {
    let names_folder = name.to_string_lossy().ends_with(std::path::is_separator);
    let Some(file_name) = name.file_name().filter(|_| !names_folder) else {
        bail!("it does not end in a file name");
    };
    let folder = name.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    if !folder.is_dir() {
        bail!("the folder {} does not exist", folder.display());
    }
    Ok(folder.canonicalize()?.join(file_name))
}

/// A rename is atomic only within a folder. The draft is deleted when dropped.
fn draft_beside(file: &Path) -> io::Result<NamedTempFile> {
    // Opened here to get the usual permissions; those of a temporary file are private.
    tempfile::Builder::new()
        .prefix(".wayfold-")
        .suffix(".part")
        .make_in(file.parent().unwrap_or(file), |draft| File::create_new(draft))
}
