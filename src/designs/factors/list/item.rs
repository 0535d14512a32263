//! Makes a factor from one row in a list of factors, once it is known which cell holds the name,
//! which the lower bound, and so on.

use std::borrow::Borrow;
use std::fmt::Display;

use super::columns::roles;
use super::node::{ListFault, ListField, Node, Result};
use super::numbers::Numbers;
use super::several::{labels_and_weights, of_words};
use super::words::{Role, UNSAMPLED, cannot_sample, truth_of, types_in};
use crate::common::text::error::Advice;
use crate::common::text::number::{Numeral, is_number};
use crate::common::text::quote::quoted;
use crate::common::wording::significant;
use crate::designs::factors::choices::choices;
use crate::designs::factors::spelling::parse_factor;
use crate::designs::latin::Domain;

/// Extracts the two bounds from a range written as `[10, 15]`, `10..15`, `10 to 15` or `10-15`.
pub(super) fn range_in(cell: &str) -> Option<[&str; 2]> {
    let bracketed = cell.strip_prefix(['[', '(']).and_then(|rest| rest.strip_suffix([']', ')']));
    let signs: &[&str] =
        if bracketed.is_some() { &[";", ","] } else { &["..", " to ", "–", "-"] };
    let cell = bracketed.unwrap_or(cell);
    let splits = signs.iter().flat_map(|sign| cell.match_indices(sign));
    let mut halves = splits.map(|(at, sign)| [cell[..at].trim(), cell[at + sign.len()..].trim()]);
    // `[1,2,3]` is not a pair of bounds, even though `2,3` could be a number with a decimal comma.
    halves.find(|halves| {
        halves.iter().all(|half| {
            Numeral::parse(half).is_some()
                && (bracketed.is_none() || cell.contains(';') || !half.contains(','))
        })
    })
}

/// A factor, with its name.
pub(super) type Listed = (String, Domain);

/// Makes one factor from each of the `rows`.
pub(super) fn read_items(
    rows: &[Vec<ListField>],
    numbers: Numbers,
    notes: &mut Vec<Advice>,
) -> Result<Vec<Listed>> {
    let roles = roles(rows, notes)?;
    let with_role = |&field: &ListField<'_>| {
        let role = match *roles.get(field.heading)? {
            Role::Scale if !is_number(field.cell.text()) => Role::Type,
            role => role,
        };
        let is_name = role == Role::Name && !field.cell.text().is_empty();
        (is_name || !field.cell.is_blank()).then_some(role)
    };
    let factor = |row: &Vec<ListField>| {
        let cells = row.iter().filter_map(|field| Some((with_role(field)?, *field))).collect();
        let at = row.iter().map(|field| field.cell.at).min().unwrap_or(0);
        ListItem { cells, numbers, at }.factor()
    };
    rows.iter().map(factor).collect()
}

struct ListItem<'a> {
    /// The non-blank cells of a factor's row that have not yet been used to build the factor, each
    /// with its meaning, such as "lower bound".
    cells: Vec<(Role, ListField<'a>)>,
    numbers: Numbers,
    at: usize,
}

impl<'a> ListItem<'a> {
    fn has(&self, role: Role) -> bool {
        self.cells.iter().any(|cell| cell.0 == role)
    }

    fn take(&mut self, role: Role) -> Option<&'a Node> {
        let at = self.cells.iter().position(|cell| cell.0 == role)?;
        Some(self.cells.remove(at).1.cell)
    }

    fn number(&mut self, role: Role) -> Result<Option<String>> {
        self.take(role).map(|cell| self.numbers.of(cell)).transpose()
    }

    fn fault(&self, cause: impl Display) -> ListFault {
        ListFault { at: self.at, cause: cause.to_string() }
    }

    fn spelled(&self, words: &[impl Borrow<str>]) -> Result<Domain> {
        parse_factor(&words.join(":")).map_err(|cause| self.fault(cause))
    }

    fn factor(mut self) -> Result<Listed> {
        self.check_no_role_twice()?;
        let name = self.take(Role::Name).ok_or_else(|| self.fault("this factor has no name"))?;
        let domain = self.domain().map_err(|fault| fault.of_factor(name.text()))?;
        Ok((name.text().to_owned(), domain))
    }

    fn check_no_role_twice(&self) -> Result<()> {
        let mut single: Vec<(Role, &str)> = Vec::new();
        for &(role, ListField { heading, cell }) in &self.cells {
            if let Some(&(_, first)) = single.iter().find(|earlier| earlier.0 == role) {
                let [first, second] = [first, heading].map(quoted);
                return Err(cell.fault(format!(
                    "{first} and {second} both seem to mean the same; rename one"
                )));
            }
            if cell.scalar().is_none()
                && !matches!(role, Role::Range | Role::Choices | Role::Weights)
            {
                return Err(cell.fault(format!(
                    "{} holds several values, as in another tool's form",
                    quoted(heading)
                )));
            }
            single.extend((!matches!(role, Role::Type | Role::Value)).then_some((role, heading)));
        }
        Ok(())
    }

    fn domain(&mut self) -> Result<Domain> {
        let is_spelling = |(role, field): &(Role, ListField)| {
            *role == Role::Type && field.cell.text().contains(':')
        };
        let spelling =
            self.cells.iter().position(is_spelling).map(|at| self.cells.remove(at).1.cell);
        let is_typed = self.has(Role::Type);
        let types = self.types()?;
        let domain = match spelling {
            Some(spelling) => self.spelled(&[&[spelling.text()], &types[..]].concat())?,
            None => self.of_types(&types)?,
        };
        // Refuse an unused cell that could change the factor. If the row gives a type, the type
        // decides which numbers are needed, and most others can be ignored. Without a type, an `sd`
        // beside the bounds may mean that the user wants a normal distribution.
        let matters = |role| match role {
            Role::Value | Role::Mean => false,
            Role::Choices | Role::Weights | Role::Shift => true,
            _ => !is_typed,
        };
        self.cells.iter().find(|cell| matters(cell.0)).map_or(Ok(domain.clone()), |(_, field)| {
            let heading = quoted(field.heading);
            Err(field.cell.fault(format!(
                "{heading} does not go with {domain}; remove it, or give the type that it is for"
            )))
        })
    }

    /// Removes the cells that give a factor's type from its row, including yes/no cells under
    /// headings such as `use_log`. Returns the standard keywords that they stand for, such as `log`
    /// and `int`.
    fn types(&mut self) -> Result<Vec<&'static str>> {
        let mut types = Vec::new();
        for (role, ListField { cell, .. }) in
            self.cells.extract_if(.., |(role, _)| matches!(role, Role::Type | Role::Flag(_)))
        {
            let found = match (role, truth_of(cell.text())) {
                (Role::Flag(word), Some(is_set)) => Some(vec![if is_set { word } else { "" }]),
                (Role::Flag(_), _) if is_number(cell.text()) => {
                    return Err(cell.fault("expected true or false"));
                }
                _ => types_in(cell.text()).filter(|found| !found.contains(&UNSAMPLED)),
            };
            types.extend(found.ok_or_else(|| cell.fault(cannot_sample(cell.text())))?);
        }
        types.retain(|word| !word.is_empty());
        types.sort_unstable();
        types.dedup();
        Ok(types)
    }

    fn of_types(&mut self, types: &[&str]) -> Result<Domain> {
        let (options, kinds): (Vec<_>, Vec<_>) =
            types.iter().copied().partition(|word| ["log", "int", "discrete"].contains(word));
        let has_bounds = [Role::Low, Role::High, Role::Range].iter().any(|&role| self.has(role));
        let is_only_value = matches!(self.cells[..], [(Role::Value, field)] if field.heading.eq_ignore_ascii_case("value"));
        match kinds[..] {
            ["choice"] => self.choices(),
            [] if self.has(Role::Choices) && !has_bounds => self.choices(),
            ["const"] => self.constant(),
            [] if is_only_value => self.constant(),
            [] => {
                let given = self.range()?;
                self.with_options(given, &options)
            }
            [family] if !options.contains(&"log") => {
                let given = self.parameters(family)?;
                self.with_options(given, &options)
            }
            _ => Err(self.fault(format!("it cannot be {}", types.join(" and ")))),
        }
    }

    fn with_options(&mut self, mut words: Vec<String>, options: &[&str]) -> Result<Domain> {
        let step = self.number(Role::Step)?.map(|step| format!("step={step}"));
        if matches!(&words[..], [low, high] if low == high) {
            return self.spelled(&["const", &words[0]]);
        }
        words.extend(options.contains(&"log").then(|| "log".into()));
        match step.or(options.contains(&"int").then(|| "int".into())) {
            None if options.contains(&"discrete") => {
                Err(self.fault("a discrete factor needs its step or its values, or the type int"))
            }
            step => self.spelled(&[words, Vec::from_iter(step)].concat()),
        }
    }

    fn bounds(&mut self) -> Result<[Option<String>; 2]> {
        let Some(range) = self.take(Role::Range) else {
            return Ok([self.number(Role::Low)?, self.number(Role::High)?]);
        };
        let of = |bound| self.numbers.plain(bound).map(Some).map_err(|cause| range.fault(cause));
        let keyed = ["min", "max"]
            .map(|key| range.get(key))
            .map(|bound| bound.filter(|_| range.entries().len() == 2));
        match (range.items(), keyed, range_in(range.text())) {
            ([low, high], ..) | (_, [Some(low), Some(high)], _) => {
                Ok([of(low.single()?)?, of(high.single()?)?])
            }
            (.., Some([low, high])) => Ok([of(low)?, of(high)?]),
            ([_, _, _, ..], ..) => Err(range.fault(
                "nothing says which two of these are the bounds, or that they are `choices`",
            )),
            _ if is_number(range.text()) => Err(range.fault(format!(
                "one number is no range; for a constant, write const:{}",
                range.text()
            ))),
            _ if range.text().ends_with(')') => Err(range.fault(
                "a call is another tool's form; give two bounds, or a spelling such as 10:15",
            )),
            _ => Err(range.fault("expected two bounds, or a spelling such as 10:15")),
        }
    }

    /// Removes a factor's range from its row and returns it, as either two bounds or one complete
    /// definition such as `1:100:log`.
    fn range(&mut self) -> Result<Vec<String>> {
        if self
            .cells
            .iter()
            .any(|(role, field)| *role == Role::Range && field.cell.text().contains(':'))
        {
            return Ok(Vec::from_iter(self.take(Role::Range).map(|cell| cell.text().to_owned())));
        }
        let both = self.bounds()?.into_iter().collect::<Option<_>>();
        both.ok_or_else(|| self.fault("it needs a lower and an upper bound, or its choices"))
    }

    fn constant(&mut self) -> Result<Domain> {
        let is_single = |(role, field): &(Role, ListField)| {
            *role == Role::Range && is_number(field.cell.text())
        };
        let other = if self.cells.iter().any(is_single) { Role::Range } else { Role::Choices };
        let value = match self.take(Role::Value).or_else(|| self.take(other)) {
            Some(cell) if cell.text().contains(',') => {
                self.numbers.of(cell).unwrap_or(cell.text().into())
            }
            Some(cell) => cell.single()?.to_owned(),
            None => match self.bounds()? {
                [Some(low), high] if high.as_ref().is_none_or(|high| *high == low) => low,
                _ => return Err(self.fault("a constant needs its value")),
            },
        };
        choices(&[value], None).map_err(|cause| self.fault(cause))
    }

    fn choices(&mut self) -> Result<Domain> {
        let cell = self.take(Role::Choices).or_else(|| self.take(Role::Range));
        let cell = cell.ok_or_else(|| self.fault("it needs its `choices`"))?;
        let (labels, weights) = labels_and_weights(cell, self.take(Role::Weights), self.numbers)?;
        let domain = match (cell.scalar(), weights) {
            (Some(text), _) if labels.len() < 2 => {
                Err(format!("{} is no list of two choices or more", quoted(text)))
            }
            (Some(_), None) => of_words(&labels),
            (_, weights) => choices(&labels, weights.as_deref()),
        };
        domain.map_err(|cause| cell.fault(cause))
    }

    /// Returns the parts of a definition such as `normal:50:5` from a factor's row: the
    /// distribution's name, and then its numbers. Each number comes from the column whose heading
    /// names that parameter.
    fn parameters(&mut self, family: &str) -> Result<Vec<String>> {
        let [mut low, high] = self.bounds()?;
        let mut mode = None;
        if let Some(share) = self.number(Role::ModeShare)? {
            let value = |text: &str| text.parse().unwrap_or(f64::NAN);
            let start = value(low.get_or_insert_with(|| "0".into()));
            let width = high.as_deref().map_or(f64::NAN, value) - start;
            mode = Some(significant(start + value(&share) * width, 14).to_string());
        }
        let shift = if family == "weibull" { self.number(Role::Shift)? } else { None };
        let mut any = |roles: &[Role]| {
            roles.iter().find_map(|&role| self.number(role).transpose()).transpose()
        };
        let (given, headings) = match family {
            "normal" => (
                vec![any(&[Role::Mean, Role::Mu])?, any(&[Role::Deviation, Role::Sigma])?],
                "`mean` and `sd`",
            ),
            // A `mean` column is not accepted here, because it could be the mean of the value or
            // the mean of its log.
            "lognormal" => (
                vec![any(&[Role::Mu])?, any(&[Role::Sigma])?],
                "`mu` and `sigma`, which are those of its log",
            ),
            "beta" => (vec![any(&[Role::Alpha])?, any(&[Role::Beta])?], "`alpha` and `beta`"),
            "triangular" | "pert" => (
                vec![low.clone(), mode.or(any(&[Role::Mode])?), high.clone()],
                "`min`, `mode` and `max`",
            ),
            _ => (vec![any(&[Role::Shape])?, any(&[Role::Scale])?], "`shape` and `scale`"),
        };
        let words: Option<Vec<String>> =
            [Some(family.to_owned())].into_iter().chain(given).collect();
        let mut words = words.ok_or_else(|| self.fault(format!("{family} needs {headings}")))?;
        let may_be_truncated = words.len() == 3;
        words.extend(shift);
        if may_be_truncated && (low.is_some() || high.is_some()) {
            words.extend([low.unwrap_or("-inf".into()), high.unwrap_or("inf".into())]);
        }
        Ok(words)
    }
}
