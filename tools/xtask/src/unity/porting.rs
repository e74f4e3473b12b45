//! Ports a script from Unity's navigation by the manual's table of type names alone.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result};

use crate::places::in_repository;

pub fn rename(script: &str) -> Result<String> {
    let manual = fs::read_to_string(in_repository("docs/unity-porting.md"))?;
    let table = manual.split("\n## ").find(|section| section.starts_with("Type names"));
    let mut names = BTreeMap::new();
    for row in table.context("the manual has no table of type names")?.lines() {
        if let Some((old, new)) = row.strip_prefix("| ").and_then(|row| row.split_once(" | ")) {
            let new = new.split('`').nth(1);
            names.extend(old.split('`').skip(1).step_by(2).filter_map(|old| Some((old, new?))));
        }
    }
    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let text =
        script.replace("using Unity.AI.Navigation;\nusing UnityEngine.AI;", "using Wayfold.Unity;");
    let text = text.replace("UnityEngine.AI", "Wayfold.Unity");
    let words = text.split_inclusive(|letter| !is_in_name(letter)).map(|piece| {
        let word = piece.trim_end_matches(|letter| !is_in_name(letter));
        format!("{}{}", names.get(word).unwrap_or(&word), &piece[word.len()..])
    });
    Ok(words.collect())
}
