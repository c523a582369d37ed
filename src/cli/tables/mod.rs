//! `pdb-build`.

use super::Exit;
use crate::{Error, Result};

/// Builds pattern databases.
#[derive(clap::Parser)]
#[command(name = "pdb-build", version)]
pub struct PdbBuild {}

pub fn run(_: PdbBuild) -> Result<Exit> {
    Err(Error::input("no partition was given"))
}
