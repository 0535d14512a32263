//! The command, run as a user runs it.

#![cfg(feature = "cli")]

mod basics;
mod docs;
mod files;
mod judge;
mod latin;
mod limits;
mod misreads;
mod package;
mod shell;
mod showing;
mod stress;
