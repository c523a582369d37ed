//! Solving methods to compare with the tuned search.

pub(crate) mod classical;
