//! Chance. The standard library has no source of it here, and would repeat itself at each visit.

use super::imports::random;

pub fn seed() -> u64 {
    u64::from(random()) << 32 | u64::from(random())
}
