//! The solve command.
