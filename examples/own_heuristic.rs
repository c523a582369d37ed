//! Your own heuristic beside the built-in ones: `cargo run --release --example own_heuristic`.
//! Name a suite and a report file to change them: `-- korf100 report.html`.

use loyd::research::{Comparison, Format, Heuristic};
use loyd::{Board, Suite};

/// Manhattan distance with Korf and Taylor's last move. A solution ends by sliding a tile out of
/// the blank's goal cell, so one of the tiles that belong beside that cell must travel through it.
struct LastMove {
    /// The goal cell of each tile; the blank's comes first.
    homes: Vec<usize>,
}

impl Heuristic for LastMove {
    fn estimate(&self, board: &Board) -> u64 {
        let width = board.shape().columns();
        let apart =
            |a: usize, b: usize| (a / width).abs_diff(b / width) + (a % width).abs_diff(b % width);
        let (mut manhattan, mut detour) = (0, 2);
        for (cell, &tile) in board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0) {
            let (home, exit) = (self.homes[tile as usize], self.homes[0]);
            manhattan += apart(cell, home);
            if apart(home, exit) == 1 {
                detour = detour.min(apart(cell, exit) + 1 - apart(cell, home));
            }
        }
        if manhattan == 0 { 0 } else { (manhattan + detour) as u64 }
    }

    fn is_admissible(&self) -> bool {
        true
    }
}

fn main() -> loyd::Result<()> {
    let mut args = std::env::args().skip(1);
    let suite = Suite::named(&args.next().unwrap_or("random-3x4-50".into()))?;
    let mut homes: Vec<usize> = (0..suite.goal().tiles().len()).collect();
    homes.sort_by_key(|&cell| suite.goal().tiles()[cell]);
    let report = Comparison::on_suite(&suite)?
        .method("textbook manhattan")?
        .method("textbook conflicts")?
        .method_with("textbook", LastMove { homes })?
        .run()?;
    print!("{}", report.render(Format::Text)?);
    args.try_for_each(|file| report.save(file))
}
