//! The command, run as a user runs it.

mod basics;
mod docs;
mod files;
mod shell;
mod showing;
