//! Older methods that follow rules instead of proving a length.
