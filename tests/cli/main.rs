//! The command, run as a user runs it.

mod basics;
mod docs;
mod files;
mod judge;
mod latin;
mod shell;
mod showing;
mod stress;
