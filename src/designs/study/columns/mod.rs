//! The columns of a table: how they are read, what their cells mean, and which role each has.

pub(crate) mod access;
pub(crate) mod cells;
pub(crate) mod ids;
pub(crate) mod names;
pub(crate) mod numbering;
pub(crate) mod roles;
