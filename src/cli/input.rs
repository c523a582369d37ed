//! The flags that say which boards to read.
