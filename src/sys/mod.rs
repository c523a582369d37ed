//! The operating system and the processor.

pub mod atomic_file;
