//! Chance.

use std::hash::{BuildHasher, RandomState};

/// Another number each time, in every process.
pub fn seed() -> u64 {
    RandomState::new().hash_one(())
}
