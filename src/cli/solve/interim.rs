//! Stand-ins that let the command run until the other methods are in place.
use crate::{Board, Budget, Error, Move, Outcome, Result};
#[derive(clap::Args)]
pub struct MethodArgs {}
impl MethodArgs {
    pub fn is_default(&self) -> bool {
        true
    }
    pub fn all(&self) -> Option<()> {
        None
    }
    pub fn label<T>(&self, _: &T) -> String {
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
