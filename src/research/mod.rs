//! Comparing heuristics and solving methods.
