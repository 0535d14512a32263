//! Reads factors as people give them: one at a time as a short text such as `normal:50:5`, or as a
//! list in a file. Also reads the constraints that people put on them, such as `a + b <= 1`.
//!
//! ```
//! use nrooks::latin::Domain;
//!
//! let load: Domain = "normal:50:5".parse()?;
//! assert!((load.border(1, 2) - 50.0).abs() < 1e-9);
//!
//! let list = "name,min,max\nspeed,10,15\n".as_bytes();
//! let listed = nrooks::factors::read_list(list, Default::default(), &mut Vec::new())?;
//! assert_eq!(listed, [("speed".to_owned(), Domain::linear(10.0, 15.0)?)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod choices;
mod distribution;
mod expression;
mod law;
mod list;
mod spelling;
mod stored;

pub use expression::parse_constraints;
pub(crate) use expression::{as_name, as_text, parse_event};
pub use list::{ListOptions, read_list};
pub use spelling::parse_named;
pub(crate) use stored::StoredFactor;
