//! The server, through its socket. tests/browser tests the page.

mod api;
mod client;
mod guards;
mod queueing;
