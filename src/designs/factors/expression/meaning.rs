//! Resolves the names in a parsed expression, and checks that numbers, categories and conditions
//! each stand where they can.

use super::amount::{Amount, Builtin, FUNCTIONS};
use super::condition::{Condition, Sign};
use super::syntax::{Construct, Mistake, Operator, Phrase, Relation, as_name, as_text};
use crate::common::text::quoted;
use crate::common::wording::listed;
use crate::designs::latin::space::levels::Levels;
use crate::designs::latin::{Constraint, Space};

type Resolved<T> = Result<T, Mistake>;

/// Where a condition stands in its expression.
#[derive(Clone, Copy)]
struct Standing {
    /// Whether it is under an odd number of `not`s.
    is_negated: bool,
    /// Whether every run must obey it, as opposed to one side of an `or`.
    is_required: bool,
}

impl Standing {
    const WHOLE: Self = Self { is_negated: false, is_required: true };
}

/// The factors that an expression can name.
pub(super) struct Scope<'a> {
    space: &'a Space,
    /// Whether the expression only judges runs that were made, whose results are among the names
    /// too.
    is_after_the_fact: bool,
}

impl<'a> Scope<'a> {
    pub(super) fn of_factors(space: &'a Space) -> Self {
        Self { space, is_after_the_fact: false }
    }

    pub(super) fn of_finished_runs(space: &'a Space) -> Self {
        Self { space, is_after_the_fact: true }
    }

    /// The whole expression as one constraint.
    pub(super) fn event(&self, tree: &Phrase) -> Resolved<Constraint> {
        self.condition(tree, Standing::WHOLE).map(Condition::into_constraint)
    }

    /// A constraint for each condition that the whole expression requires.
    pub(super) fn constraints(&self, tree: &Phrase) -> Resolved<Vec<Constraint>> {
        let mut constraints = Vec::new();
        let whole = self.condition(tree, Standing::WHOLE)?;
        split(whole, &mut constraints);
        Ok(constraints)
    }

    fn condition(&self, phrase: &Phrase, at: Standing) -> Resolved<Condition> {
        match &phrase.form {
            Construct::Not(inner) => {
                self.condition(inner, Standing { is_negated: !at.is_negated, ..at })
            }
            Construct::And(parts) => {
                join(parts.iter(), true, at, |part, at| self.condition(part, at))
            }
            Construct::Or(parts) => {
                join(parts.iter(), false, at, |part, at| self.condition(part, at))
            }
            Construct::In(subject, choices) => join(choices.iter(), false, at, |choice, at| {
                self.comparison([subject, choice], Relation::Equal, at)
            }),
            Construct::Comparison(first, rest) => {
                let left_of = |link: usize| link.checked_sub(1).map_or(&**first, |at| &rest[at].1);
                join(rest.iter().enumerate(), true, at, |(link, (relation, right)), at| {
                    self.comparison([left_of(link), right], *relation, at)
                })
            }
            _ => {
                self.categorical(phrase)
                    .map_or_else(|| self.amount(phrase).map(drop), |_| Ok(()))?;
                Err(Mistake::new(
                    phrase.offset,
                    "this needs a comparison, as in a + b <= 1; a shell takes < and > for itself unless the whole condition is in quotes",
                ))
            }
        }
    }

    fn comparison(
        &self,
        [left, right]: [&Phrase; 2],
        relation: Relation,
        at: Standing,
    ) -> Resolved<Condition> {
        let relation = if at.is_negated { opposite(relation) } else { relation };
        for (side, other) in [(left, right), (right, left)] {
            if let Some((factor, labels)) = self.categorical(side) {
                return match relation {
                    Relation::Equal => self.category_test(factor, labels, other, true),
                    Relation::Unequal => self.category_test(factor, labels, other, false),
                    _ => Err(Mistake::new(
                        side.offset,
                        "categories have no order, so compare them by == or !=",
                    )),
                };
            }
        }
        let offset = left.offset;
        let [left, right] = [self.amount(left)?, self.amount(right)?];
        let condition = match relation {
            Relation::Below => Condition::Compare(left.minus(right), Sign::Negative),
            Relation::AtMost => Condition::Compare(left.minus(right), Sign::NotPositive),
            Relation::Equal => Condition::Compare(left.minus(right), Sign::Zero),
            Relation::Unequal => Condition::Compare(left.minus(right), Sign::NotZero),
            Relation::AtLeast => Condition::Compare(right.minus(left), Sign::NotPositive),
            Relation::Above => Condition::Compare(right.minus(left), Sign::Negative),
        };
        self.check_can_hold(&condition, at).map_err(|cause| Mistake::new(offset, cause))?;
        Ok(condition)
    }

    /// Refuses an equality that no random run would meet, unless it can be solved for a factor.
    fn check_can_hold(&self, condition: &Condition, at: Standing) -> Result<(), &'static str> {
        let Condition::Compare(difference, Sign::Zero) = condition else { return Ok(()) };
        let is_discrete = |&factor: &usize| self.space.domains()[factor].scale().levels().is_some();
        if self.is_after_the_fact || condition.factors().iter().all(is_discrete) {
            Ok(())
        } else if !at.is_required {
            Err(
                "an equality of continuous factors must hold in every run, so it cannot be one of several choices",
            )
        } else if difference.linear_terms().is_none() {
            Err("an equality of continuous factors must be linear, as in a + b + c == 1")
        } else {
            Ok(())
        }
    }

    /// The condition that `factor`, which has these `labels`, is or is not the category `other`.
    /// That may also be another factor of categories.
    fn category_test(
        &self,
        factor: usize,
        labels: &[String],
        other: &Phrase,
        is_equal: bool,
    ) -> Resolved<Condition> {
        let test = |factor, labels: &[String], wanted: &str, is_equal: bool| {
            let allowed = labels.iter().map(|label| (label == wanted) == is_equal).collect();
            Condition::Category { factor, allowed }
        };
        if let Construct::Name(text) | Construct::Number(text) = &other.form
            && let Some(index) = position(labels, text)
        {
            return Ok(test(factor, labels, &labels[index], is_equal));
        }
        if let Some((other, others)) = self.categorical(other) {
            let both = |label: &String| {
                Condition::All(vec![
                    test(factor, labels, label, true),
                    test(other, others, label, is_equal),
                ])
            };
            return Ok(Condition::Any(labels.iter().map(both).collect()));
        }
        let name = &self.space.names()[factor];
        let known = listed(labels.iter().map(|label| as_text(label))).join(", ");
        Err(Mistake::new(
            other.offset,
            format!("this is not a category of {name}, which has {known}"),
        ))
    }

    /// The factor that `phrase` names and its labels, if it is a factor of categories.
    fn categorical(&self, phrase: &Phrase) -> Option<(usize, &'a [String])> {
        let Construct::Name(name) = &phrase.form else { return None };
        let factor = position(self.space.names(), name)?;
        Some((factor, self.space.domains()[factor].scale().levels().and_then(Levels::labels)?))
    }

    fn amount(&self, phrase: &Phrase) -> Resolved<Amount> {
        let mistake = |cause: String| Mistake::new(phrase.offset, cause);
        let amount = match &phrase.form {
            Construct::Number(text) => Amount::constant(text.parse().unwrap_or(f64::NAN)),
            Construct::Name(name) if self.categorical(phrase).is_some() => {
                return Err(mistake(format!(
                    "{name} has categories, so it cannot be used as a number"
                )));
            }
            Construct::Name(name) => self.named(name).map_err(mistake)?,
            Construct::Negative(inner) => Amount::constant(0.0).minus(self.amount(inner)?),
            Construct::Power(both) => self.amount(&both[0])?.power(self.amount(&both[1])?),
            Construct::Call(name, arguments) => {
                let function = function(name, arguments.len()).map_err(mistake)?;
                let arguments = arguments.iter().map(|argument| self.amount(argument));
                Amount::call(function, arguments.collect::<Resolved<_>>()?)
            }
            Construct::Arithmetic(first, rest) => {
                rest.iter().try_fold(self.amount(first)?, |left, (operator, right)| {
                    let right = self.amount(right)?;
                    Ok(match operator {
                        Operator::Plus => left.plus(right),
                        Operator::Minus => left.minus(right),
                        Operator::Times => left.times(right),
                        Operator::Over => left.over(right),
                    })
                })?
            }
            _ => return Err(mistake("this is a condition, but a number is needed here".into())),
        };
        let is_finite = amount.constant.is_finite();
        is_finite.then_some(amount).ok_or_else(|| mistake("this has no finite value".into()))
    }

    fn named(&self, name: &str) -> Result<Amount, String> {
        let names = self.space.names();
        match position(names, name) {
            Some(factor) => Ok(Amount::factor(factor)),
            None if name.eq_ignore_ascii_case("pi") => Ok(Amount::constant(std::f64::consts::PI)),
            None => {
                let known = listed(names.iter().map(|name| as_name(name))).join(", ");
                let [one, all] = if self.is_after_the_fact {
                    ["factor or result", "names"]
                } else {
                    ["factor", "factors"]
                };
                Err(format!("no {one} is named {}; the {all} are {known}", quoted(name)))
            }
        }
    }
}

/// Joins a condition for each of `parts` by `and` if `is_and`, or else by `or`. A negation swaps
/// the two.
fn join<T>(
    parts: impl ExactSizeIterator<Item = T>,
    is_and: bool,
    at: Standing,
    condition: impl Fn(T, Standing) -> Resolved<Condition>,
) -> Resolved<Condition> {
    let needs_all = is_and != at.is_negated || parts.len() == 1;
    let at = Standing { is_required: at.is_required && needs_all, ..at };
    let conditions = parts.map(|part| condition(part, at)).collect::<Resolved<_>>()?;
    Ok(if needs_all { Condition::All(conditions) } else { Condition::Any(conditions) })
}

/// Adds to `constraints` each of the conditions that `condition` requires.
fn split(condition: Condition, constraints: &mut Vec<Constraint>) {
    if let Condition::Compare(difference, Sign::Zero) = &condition
        && let Some(terms) = difference.linear_terms()
    {
        constraints.push(Constraint::sum(terms, -difference.constant));
    } else if let Condition::All(parts) = condition {
        for part in parts {
            split(part, constraints);
        }
    } else {
        constraints.push(condition.into_constraint());
    }
}

fn opposite(relation: Relation) -> Relation {
    match relation {
        Relation::Below => Relation::AtLeast,
        Relation::AtMost => Relation::Above,
        Relation::Equal => Relation::Unequal,
        Relation::Unequal => Relation::Equal,
        Relation::AtLeast => Relation::Below,
        Relation::Above => Relation::AtMost,
    }
}

/// The index of `wanted` among `names`. Case is ignored if no name matches exactly, and only one
/// does then.
fn position(names: &[String], wanted: &str) -> Option<usize> {
    names.iter().position(|name| name == wanted).or_else(|| {
        let wanted = wanted.trim().to_lowercase();
        let mut alike = (0..names.len()).filter(|&at| names[at].trim().to_lowercase() == wanted);
        alike.next().filter(|_| alike.next().is_none())
    })
}

fn function(name: &str, arguments: usize) -> Result<Builtin, String> {
    let found = FUNCTIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    match (found.map(|&(_, function)| function), arguments) {
        (Some(Builtin::Unary(_)), 2..) => Err(format!("{name} takes one argument")),
        (Some(Builtin::Folding(_)), 1) => Err(format!("{name} takes two or more arguments")),
        (Some(function), _) => Ok(function),
        (None, _) if name.eq_ignore_ascii_case("log") => {
            Err("tools disagree on the base of log, so write ln or log10".into())
        }
        (None, _) => {
            let known = FUNCTIONS.map(|(name, _)| name).join(", ");
            Err(format!("no function is named {}; the functions are {known}", quoted(name)))
        }
    }
}
