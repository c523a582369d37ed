//! Why a board is or is not solvable, in words.
