//! `solve-optimal serve`.

use super::Exit;
use crate::Result;

#[derive(clap::Subcommand)]
pub enum Command {}

pub fn run(command: Command) -> Result<Exit> {
    match command {}
}
