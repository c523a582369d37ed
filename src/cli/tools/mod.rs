//! Small tools: generate, check, completions and man pages.

use super::Exit;
use crate::Result;

#[derive(clap::Subcommand)]
pub enum Command {}

pub fn run(command: Command) -> Result<Exit> {
    match command {}
}
