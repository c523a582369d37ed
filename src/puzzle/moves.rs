//! One step of the blank.

use crate::{Error, Result};

/// The direction in which the blank travels. The tile beside it slides the opposite way.
///
/// The order is Korf's, and is the order in which searches try moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// Towards the first row.
    Up,
    /// Towards the first column.
    Left,
    /// Towards the last column.
    Right,
    /// Towards the last row.
    Down,
}

impl Move {
    /// Every move, in order.
    pub const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Right, Self::Down];

    /// The move whose position in [`Move::ALL`] is the lowest two bits of `number`.
    #[inline(always)]
    pub(crate) fn numbered(number: usize) -> Self {
        match number % 4 {
            0 => Self::Up,
            1 => Self::Left,
            2 => Self::Right,
            _ => Self::Down,
        }
    }

    /// The move that undoes this one.
    pub fn reverse(self) -> Self {
        Self::ALL[3 - self as usize]
    }

    /// `U`, `L`, `R` or `D`.
    pub fn letter(self) -> char {
        ['U', 'L', 'R', 'D'][self as usize]
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|step| step.letter() == letter)
    }

    pub(crate) fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    /// A path as capital letters, the form that JSON output and stored files use.
    pub(crate) fn spell(path: &[Self]) -> String {
        path.iter().map(|step| step.letter()).collect()
    }

    /// The inverse of [`Move::spell`].
    pub(crate) fn unspell(letters: &str) -> Result<Vec<Self>> {
        let read = |letter| {
            Self::from_letter(letter)
                .ok_or_else(|| Error::input(format!("{letter:?} is not one of U, L, R and D")))
        };
        letters.chars().map(read).collect()
    }
}
