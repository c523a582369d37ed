//! The research bench.
