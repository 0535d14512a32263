//! The library, through its public interface, against code that shares nothing with it.

mod boards;
mod discrete;
mod exhaustive;
mod large;
mod latin;
mod optimize;
mod reference;
mod stages;
mod verifier;
