//! Solves sliding-tile puzzles.

fn main() -> std::process::ExitCode {
    loyd::cli::solve_optimal()
}
