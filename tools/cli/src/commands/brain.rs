//! `wayfold brain`.

use anyhow::{Result, bail};
use clap::Args;

use super::Context;

#[derive(Args)]
pub struct Arguments {}

pub fn run(_: &Arguments, _: &Context) -> Result<String> {
    bail!("not built")
}
