//! Latin hypercube designs, which are peaceful boards in more dimensions.
//!
//! | Folder | Job |
//! |---|---|
//! | `latin/` | The mathematics. It sees only numbers, and does no I/O. |
//! | `factors/` | Factors as people spell and list them, and the distributions |
//! | `study/` | Every rule about a design in a table, whoever holds that table |
//! | `table/` | A text or a workbook as the table of a study, and an edit written back into it |
//! | `plot/` | The picture of a design |

pub mod latin;

#[cfg(feature = "tables")]
pub mod factors;
#[cfg(feature = "tables")]
pub(crate) mod plot;
#[cfg(feature = "tables")]
pub mod study;
#[cfg(feature = "tables")]
pub mod table;
