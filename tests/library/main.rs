//! The library, through its public interface, against code that shares nothing with it.

mod boards;
mod discrete;
mod estimates;
mod exhaustive;
mod history;
mod large;
mod latin;
mod lattice;
mod machines;
mod optimize;
mod reference;
mod regions;
mod select;
mod stages;
mod verifier;
