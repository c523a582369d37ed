//! The server, through its socket. tests/browser tests the page.

mod api;
mod client;
mod games;
mod guards;
mod queueing;
