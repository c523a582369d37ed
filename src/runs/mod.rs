//! Runs over many boards.
