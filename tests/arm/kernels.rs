//! Only the modules that differ by processor, with their tests, for .ci/arm to run under emulation
//! and .ci/site under Node. They need no other crate, so this builds in seconds.
#![allow(unused)]

#[path = "../../src/host"]
mod host {
    pub mod cpu;
}

#[path = "../../src/pdb"]
mod pdb {
    pub mod pattern {
        mod order;
        pub use order::{BitMoves, Orders};
    }
    mod build {
        mod kernel;
    }
}

#[path = "../../src/search/tuned/batch/lanes/mod.rs"]
mod lanes;
