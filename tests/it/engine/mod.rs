//! Tables and the shortest mode.
