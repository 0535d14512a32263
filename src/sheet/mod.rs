//! Tables of cells, for boards and designs alike.

pub(crate) mod row;
