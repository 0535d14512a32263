//! One factor of a list, from cells whose meanings are known.

use super::columns::{Role, types_in};
use super::numbers::Numbers;
use crate::factors::spelling::{choices, parse_factor};
use crate::latin::Domain;
use crate::text::error::Advice;
use crate::text::number::{Numeral, is_number};
use crate::text::quote::quoted;

pub(super) fn shapes() -> Advice {
    Advice::plain(
        "a list has a line such as speed=10:15 for each factor, or the header name,min,max",
    )
}

/// The bounds in `[10, 15]`, `10..15`, `10 to 15` or `10-15`.
pub(super) fn range_in(cell: &str) -> Option<[&str; 2]> {
    let bracketed = cell.strip_prefix(['[', '(']).and_then(|rest| rest.strip_suffix([']', ')']));
    let signs: &[&str] =
        if bracketed.is_some() { &[";", ","] } else { &["..", " to ", "–", "-"] };
    let cell = bracketed.unwrap_or(cell);
    let splits = signs.iter().flat_map(|sign| cell.match_indices(sign));
    let mut halves = splits.map(|(at, sign)| [cell[..at].trim(), cell[at + sign.len()..].trim()]);
    // `[1,2,3]` is no pair, though `2,3` may be a number.
    halves.find(|halves| {
        halves.iter().all(|half| {
            Numeral::parse(half).is_some()
                && (bracketed.is_none() || cell.contains(';') || !half.contains(','))
        })
    })
}

/// A factor, with its name.
pub(super) type Listed = (String, Domain);

/// What is wrong with a factor, and the column at fault if one is.
pub(super) type ListFault = (Option<usize>, String);

pub(super) struct ListItem<'a> {
    /// The cells that are not empty, each with its column.
    cells: Vec<(Role, usize, &'a str)>,
    numbers: Numbers,
}

type Result<T> = std::result::Result<T, ListFault>;

impl<'a> ListItem<'a> {
    pub(super) fn new(roles: &[Option<Role>], cells: &'a [String], numbers: Numbers) -> Self {
        let is_blank = |cell: &str| {
            ["", "-", "–", "na", "nan", "n/a", "null"].contains(&&*cell.to_lowercase())
        };
        let cells = roles.iter().zip(cells).enumerate().filter_map(|(column, (role, cell))| {
            let role =
                if *role == Some(Role::Scale) && !is_number(cell) { Role::Type } else { (*role)? };
            let is_filled = role == Role::Name && !cell.is_empty() || !is_blank(cell);
            is_filled.then_some((role, column, cell.as_str()))
        });
        Self { cells: cells.collect(), numbers }
    }

    fn cell(&self, role: Role) -> Option<(usize, &'a str)> {
        self.cells.iter().find(|cell| cell.0 == role).map(|&(_, column, cell)| (column, cell))
    }

    pub(super) fn factor(&self) -> Result<Listed> {
        let (_, name) =
            self.cell(Role::Name).ok_or((None, "this factor has no name".to_owned()))?;
        let named = |(column, cause)| (column, format!("factor {}: {cause}", quoted(name)));
        Ok((name.to_owned(), self.domain().map_err(named)?))
    }

    fn number(&self, role: Role) -> Result<Option<String>> {
        let read = |(column, cell)| self.numbers.plain(cell).map_err(|cause| (Some(column), cause));
        self.cell(role).map(read).transpose()
    }

    /// The words that its types and flags stand for.
    fn types(&self) -> Result<Vec<&'static str>> {
        let mut types = Vec::new();
        for &(role, column, cell) in &self.cells {
            let found = match (role, &*cell.to_lowercase()) {
                (Role::Flag(word), "true" | "yes" | "y" | "t" | "1" | "x" | "wahr") => {
                    Some(vec![word])
                }
                (Role::Flag(_), "false" | "no" | "n" | "f" | "0" | "falsch") => continue,
                (Role::Type | Role::Flag(_), _) => types_in(cell),
                _ => continue,
            };
            let known = "float, int, log, categorical, const or a distribution";
            let unknown = || (Some(column), format!("{} is none of {known}", quoted(cell)));
            types.extend(found.ok_or_else(unknown)?);
        }
        types.retain(|word| !word.is_empty());
        types.sort_unstable();
        types.dedup();
        Ok(types)
    }

    fn bounds(&self) -> Result<[Option<String>; 2]> {
        match self.cell(Role::Range).and_then(|(column, cell)| Some((column, range_in(cell)?))) {
            Some((column, bounds)) => {
                let [low, high] = bounds
                    .map(|bound| self.numbers.plain(bound).map_err(|cause| (Some(column), cause)));
                Ok([Some(low?), Some(high?)])
            }
            None => Ok([self.number(Role::Low)?, self.number(Role::High)?]),
        }
    }

    fn domain(&self) -> Result<Domain> {
        let spelled =
            |words: &[&str]| parse_factor(&words.join(":")).map_err(|cause| (None, cause));
        let refuse = |cause: &str| Err((None, cause.to_owned()));
        let mut typed =
            self.cells.iter().filter(|(role, ..)| matches!(role, Role::Range | Role::Type));
        let spelling = typed.find(|(.., cell)| cell.contains(':'));
        let range = self.cell(Role::Range).filter(|(_, cell)| range_in(cell).is_none());
        if let Some(&(Role::Type, _, spelling)) = spelling {
            return spelled(&[spelling]);
        }
        let (types, bounds, step) = (self.types()?, self.bounds()?, self.number(Role::Step)?);
        let step = step.map(|step| format!("step={step}"));
        match (&types[..], &bounds, range) {
            (["choice"], ..) | ([] | ["discrete" | "int"], [None, None], None)
                if self.cell(Role::Choices).is_some() =>
            {
                self.choices(Role::Choices)
            }
            (["choice"], _, _) if self.cell(Role::Range).is_some() => self.choices(Role::Range),
            (["const"], ..) => match (self.cell(Role::Value).or(self.cell(Role::Choices)), &bounds)
            {
                (Some((_, cell)), _) => {
                    spelled(&["const", self.numbers.plain(cell).as_deref().unwrap_or(cell)])
                }
                (None, [Some(low), high]) if high.as_ref().is_none_or(|high| high == low) => {
                    spelled(&["const", low])
                }
                _ => refuse("a constant needs its value"),
            },
            ([], [Some(low), Some(high)], _) if low == high => spelled(&["const", low]),
            ([] | ["int" | "log" | "discrete"] | ["int", "log"], ..) => {
                let given: Vec<&str> = match (&bounds, range) {
                    (_, Some((_, spelling))) => vec![spelling],
                    ([Some(low), Some(high)], _) => vec![low, high],
                    _ => return refuse("it needs a lower and an upper bound, or its choices"),
                };
                if types == ["discrete"] && step.is_none() {
                    return refuse(
                        "a discrete factor needs its step or its values, or the type int",
                    );
                }
                let options = types.iter().copied().filter(|&word| word == "log" || step.is_none());
                let words: Vec<_> =
                    given.into_iter().chain(options).chain(step.as_deref()).collect();
                spelled(&words)
            }
            ([family], ..) if *family != "choice" => {
                spelled(&[family, &self.parameters(family, bounds.clone())?.join(":")])
            }
            (["choice"], ..) => refuse("it needs a column `choices`"),
            _ => Err((None, format!("it cannot be {}", types.join(" and ")))),
        }
    }

    fn choices(&self, role: Role) -> Result<Domain> {
        let (column, cell) = self.cell(role).unwrap_or_default();
        let cell = cell.trim_start_matches(['[', '(', '{']).trim_end_matches([']', '}']);
        let cell = cell.strip_suffix(')').filter(|rest| !rest.contains('(')).unwrap_or(cell);
        let sign =
            [";", "|", ", ", ",", ":", "/", " "].into_iter().find(|sign| cell.contains(sign));
        let items =
            cell.split(sign.unwrap_or(",")).map(|item| item.trim().trim_matches(['"', '\'']));
        // Where commas do not separate the items, they may mark decimals.
        let items = items.map(|item| match Numeral::parse(item) {
            Some(_) if item.contains(',') => self.numbers.plain(item),
            _ if item.contains(',') && sign == Some(", ") => {
                Err("put a space after every comma, or after none".into())
            }
            _ => Ok(item.to_owned()),
        });
        let items: Vec<_> =
            items.map(|item| item.map_err(|why| (Some(column), why))).collect::<Result<_>>()?;
        if items.len() < 2 {
            let cause = format!("{} is no list of two choices or more", quoted(cell));
            return Err((Some(column), cause));
        }
        choices(&items).map_err(|error| (Some(column), error.to_string()))
    }

    /// A distribution's numbers, from columns whose headings say what they are.
    fn parameters(&self, family: &str, [low, high]: [Option<String>; 2]) -> Result<Vec<String>> {
        let any = |roles: &[Role]| -> Result<Option<String>> {
            roles.iter().find_map(|&role| self.number(role).transpose()).transpose()
        };
        let (roles, headings): ([&[Role]; 2], _) = match family {
            "normal" => {
                ([&[Role::Mean, Role::Mu], &[Role::Deviation, Role::Sigma]], "`mean` and `sd`")
            }
            // Its `mean` may be that of the value or of the log.
            "lognormal" => {
                ([&[Role::Mu], &[Role::Sigma]], "`mu` and `sigma`, which are those of its log")
            }
            "beta" => ([&[Role::Alpha], &[Role::Beta]], "`alpha` and `beta`"),
            "triangular" => {
                let all = [low, self.number(Role::Mode)?, high].into_iter().collect::<Option<_>>();
                return all
                    .ok_or((None, "triangular needs the columns `min`, `mode` and `max`".into()));
            }
            _ => ([&[Role::Shape], &[Role::Scale]], "`shape` and `scale`"),
        };
        let parameters = [any(roles[0])?, any(roles[1])?];
        let parameters: Option<Vec<String>> = parameters.into_iter().collect();
        let mut given =
            parameters.ok_or_else(|| (None, format!("{family} needs the columns {headings}")))?;
        if low.is_some() || high.is_some() {
            given.extend([low.unwrap_or("-inf".into()), high.unwrap_or("inf".into())]);
        }
        Ok(given)
    }
}

/// The roles of the two numbers that SALib has for `distribution`.
pub(super) fn salib(distribution: &str) -> std::result::Result<[Role; 2], String> {
    match types_in(distribution).as_deref() {
        Some([] | ["" | "log" | "int"] | ["log", "int"] | ["int", "log"]) => {
            Ok([Role::Low, Role::High])
        }
        Some(["normal"]) if !distribution.contains("trunc") => Ok([Role::Mean, Role::Deviation]),
        Some(["lognormal"]) => Ok([Role::Mu, Role::Sigma]),
        _ => Err(format!(
            "cannot tell what the numbers of {} are; spell it out, as in load=triangular:40:50:60",
            quoted(distribution)
        )),
    }
}
