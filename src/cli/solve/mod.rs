//! `solve-optimal` with no subcommand.

use super::Exit;
use crate::{Error, Result};

pub const EXAMPLES: &str = "";

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<Exit> {
    Err(Error::input("no board was given"))
}
