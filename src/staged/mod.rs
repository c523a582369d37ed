//! Fast mode: small searches, one stage at a time.
