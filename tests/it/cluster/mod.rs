//! Work units, merging and checkpoints.
