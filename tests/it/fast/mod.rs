//! Fast and parity modes.
