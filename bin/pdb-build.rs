//! Builds and inspects pattern databases.

fn main() -> std::process::ExitCode {
    loyd::cli::pdb_build()
}
