//! Stand-ins that let fast and parity modes run until the solver is in place.
use crate::{Board, Budget, Error, Move, Outcome, Result, Shape};
#[derive(clap::Args)]
pub struct TableArgs {}
impl TableArgs {
    pub fn store(&self) -> Result<Store> {
        Ok(Store)
    }
    pub fn partition(&self, _: Shape) -> Result<Option<()>> {
        Ok(None)
    }
}
#[derive(Clone)]
pub struct Store;
#[derive(clap::Args)]
pub struct MethodArgs {}
impl MethodArgs {
    pub fn is_default(&self) -> bool {
        true
    }
    pub fn all(&self) -> Option<()> {
        None
    }
    pub fn label(&self) -> String {
        String::new()
    }
    pub fn check<T>(&self, _: &T, _: &Budget) -> Result<()> {
        Ok(())
    }
    pub fn contender<T>(&self, _: &Board, _: &T) -> Result<Contender> {
        Ok(Contender)
    }
}
pub struct Solutions {
    pub count: u64,
    pub listed: Vec<Vec<Move>>,
    pub complete: bool,
}
pub struct Contender;
impl Contender {
    pub fn fallback(self, _: bool) -> Self {
        self
    }
    pub fn solve(&self, _: &Board, _: &Budget) -> Result<Outcome> {
        Err(Error::input("no such method"))
    }
    pub fn solve_all(&self, _: &Board, _: &Budget, (): ()) -> Result<(Outcome, Option<Solutions>)> {
        Err(Error::input("no such method"))
    }
}
pub enum Mode {
    Shortest,
    Fast,
    Parity,
}
pub struct Solver(Board, Mode);
impl Solver {
    pub fn builder(goal: Board) -> Self {
        Self(goal, Mode::Shortest)
    }
    pub fn mode(self, mode: Mode) -> Self {
        Self(self.0, mode)
    }
    pub fn threads(self, _: usize) -> Self {
        self
    }
    pub fn fallback(self, _: bool) -> Self {
        self
    }
    pub fn store(self, _: Store) -> Self {
        self
    }
    pub fn partition(self, (): ()) -> Self {
        self
    }
    pub fn build(self) -> Result<Self> {
        Ok(self)
    }
    pub fn solve(&self, board: &Board, budget: &Budget) -> Result<Outcome> {
        let goal = &self.0;
        if !crate::puzzle::parity::is_solvable(board, goal) {
            return Ok(Outcome::unsolvable(crate::diagnosis::Parity::of(board, goal).summary()));
        }
        match self.1 {
            Mode::Parity => Ok(Outcome::solvable()),
            Mode::Shortest => Err(Error::input("shortest mode is not in this build")),
            Mode::Fast => {
                crate::staged::check_size(board.shape())?;
                let meter = crate::control::Meter::start(budget);
                Outcome::certify(board, goal, crate::staged::solve(board, goal, &meter))
            }
        }
    }
}
