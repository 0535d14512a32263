//! The grammar of an expression. From the loosest to the tightest, its operators are `or`, `and`,
//! `not`, the comparisons and `in`, `+` and `-`, `*` and `/`, a sign, and `^`.

use winnow::ascii::{Caseless, digit0, digit1};
use winnow::combinator::{
    alt, cut_err, delimited, eof, fail, not, opt, preceded, repeat, separated, terminated,
};
use winnow::error::{ContextError, ErrMode};
use winnow::prelude::*;
use winnow::stream::{LocatingSlice, Location};
use winnow::token::{none_of, one_of, take_while};

/// How deep brackets, calls, signs and powers may nest, which keeps the stack small.
const MAX_DEPTH: usize = 32;
const TOO_DEEP: &str = "an expression may nest at most 32 deep";

/// Any of these marks can enclose a name or a category. Inside, the mark itself is written twice.
pub(super) const QUOTES: [char; 3] = ['"', '\'', '`'];

const KEYWORDS: [&str; 4] = ["and", "or", "not", "in"];

type Remaining<'a> = LocatingSlice<&'a str>;
type Rejection = ErrMode<ContextError<&'static str>>;
type Recognized<T> = Result<T, Rejection>;

/// What is wrong with an expression, and the offset of the byte at which it is.
pub(super) struct Mistake {
    pub offset: usize,
    pub cause: String,
}

impl Mistake {
    pub(super) fn new(offset: usize, cause: impl Into<String>) -> Self {
        Self { offset, cause: cause.into() }
    }
}

/// A part of an expression, and the offset of the byte at which it starts.
pub(super) struct Phrase {
    pub offset: usize,
    pub form: Construct,
}

pub(super) enum Construct {
    /// A number as it was written, since it may be the label of a category.
    Number(String),
    /// A factor, a category or a constant, whether in quotes or not.
    Name(String),
    Call(String, Vec<Phrase>),
    Negative(Box<Phrase>),
    Power(Box<[Phrase; 2]>),
    /// The first operand, and each later one with the operator before it.
    Arithmetic(Box<Phrase>, Vec<(Operator, Phrase)>),
    Comparison(Box<Phrase>, Vec<(Relation, Phrase)>),
    In(Box<Phrase>, Vec<Phrase>),
    Not(Box<Phrase>),
    And(Vec<Phrase>),
    Or(Vec<Phrase>),
}

#[derive(Clone, Copy)]
pub(super) enum Operator {
    Plus,
    Minus,
    Times,
    Over,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Relation {
    Below,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Above,
}

/// Writes a factor's name as an expression needs it, in quotes unless it is a plain word.
pub(crate) fn as_name(name: &str) -> String {
    if word.parse(Remaining::new(name)).is_ok() { name.to_owned() } else { as_text(name) }
}

/// Writes a name or a category in quotes.
pub(crate) fn as_text(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

pub(super) fn parse(text: &str) -> Result<Phrase, Mistake> {
    let end = expect(eof, "expected an operator, such as <=, + or and");
    delimited(spaces, |input: &mut Remaining| any_of(input, 0), end)
        .parse(Remaining::new(text))
        .map_err(|error| {
            let cause = error.inner().context().next();
            Mistake::new(error.offset(), cause.copied().unwrap_or("this cannot be read"))
        })
}

fn any_of(input: &mut Remaining, depth: usize) -> Recognized<Phrase> {
    let or = alt((keyword("or"), symbol("||"), symbol("|")));
    joined(input, |input| all_of(input, depth), or, Construct::Or)
}

fn all_of(input: &mut Remaining, depth: usize) -> Recognized<Phrase> {
    let and = alt((keyword("and"), symbol("&&"), symbol("&")));
    joined(input, |input| negation(input, depth), and, Construct::And)
}

fn negation(input: &mut Remaining, depth: usize) -> Recognized<Phrase> {
    let offset = input.current_token_start();
    if opt(keyword("not")).parse_next(input)?.is_none() {
        return comparison(input, depth);
    }
    let depth = deeper(input, depth)?;
    Ok(Phrase { offset, form: Construct::Not(Box::new(negation(input, depth)?)) })
}

fn comparison(input: &mut Remaining, depth: usize) -> Recognized<Phrase> {
    let relation = alt((
        alt((symbol("<="), symbol("≤"))).value(Relation::AtMost),
        alt((symbol(">="), symbol("≥"))).value(Relation::AtLeast),
        alt((symbol("!="), symbol("<>"), symbol("≠"))).value(Relation::Unequal),
        alt((symbol("=="), symbol("="))).value(Relation::Equal),
        symbol("<").value(Relation::Below),
        symbol(">").value(Relation::Above),
    ));
    let phrase = chain(input, |input| sum(input, depth), relation, Construct::Comparison)?;
    let Some(negated) = opt(terminated(opt(keyword("not")), keyword("in"))).parse_next(input)?
    else {
        return Ok(phrase);
    };
    let offset = phrase.offset;
    let close = expect(
        alt((symbol("(").value(")"), symbol("[").value("]"))),
        "expected a list in brackets",
    )
    .parse_next(input)?;
    let phrase =
        Phrase { offset, form: Construct::In(Box::new(phrase), list(input, depth, close)?) };
    Ok(if negated.is_some() {
        Phrase { offset, form: Construct::Not(Box::new(phrase)) }
    } else {
        phrase
    })
}

fn sum(input: &mut Remaining, depth: usize) -> Recognized<Phrase> {
    let operator = alt((symbol("+").value(Operator::Plus), minus.value(Operator::Minus)));
    chain(input, |input| product(input, depth), operator, Construct::Arithmetic)
}

fn product(input: &mut Remaining, depth: usize) -> Recognized<Phrase> {
    let times = alt((symbol("*"), symbol("×")));
    let operator = alt((times.value(Operator::Times), symbol("/").value(Operator::Over)));
    chain(input, |input| signed(input, depth), operator, Construct::Arithmetic)
}

fn signed(input: &mut Remaining, depth: usize) -> Recognized<Phrase> {
    let offset = input.current_token_start();
    if let Some(is_negative) =
        opt(alt((minus.value(true), symbol("+").value(false)))).parse_next(input)?
    {
        let depth = deeper(input, depth)?;
        let phrase = signed(input, depth)?;
        return Ok(if is_negative {
            Phrase { offset, form: Construct::Negative(Box::new(phrase)) }
        } else {
            phrase
        });
    }
    let base = operand(input, depth)?;
    if opt(alt((symbol("^"), symbol("**")))).parse_next(input)?.is_none() {
        return Ok(base);
    }
    let depth = deeper(input, depth)?;
    Ok(Phrase { offset, form: Construct::Power(Box::new([base, signed(input, depth)?])) })
}

fn operand(input: &mut Remaining, depth: usize) -> Recognized<Phrase> {
    let offset = input.current_token_start();
    if opt(symbol("(")).parse_next(input)?.is_some() {
        let depth = deeper(input, depth)?;
        let inner = any_of(input, depth)?;
        expect(symbol(")"), "expected a closing bracket").parse_next(input)?;
        return Ok(inner);
    }
    let form = if let Some(name) = opt(terminated(word, spaces)).parse_next(input)? {
        match opt(symbol("(")).parse_next(input)? {
            Some(()) => Construct::Call(name.to_owned(), list(input, depth, ")")?),
            None => Construct::Name(name.to_owned()),
        }
    } else {
        let literal = alt((
            number.map(|text| Construct::Number(text.to_owned())),
            quoted.map(Construct::Name),
        ));
        terminated(expect(literal, "expected a number or a factor"), spaces).parse_next(input)?
    };
    Ok(Phrase { offset, form })
}

/// The items of a list whose opening bracket has been read, up to the bracket `close`.
fn list(input: &mut Remaining, depth: usize, close: &'static str) -> Recognized<Vec<Phrase>> {
    let depth = deeper(input, depth)?;
    let items = separated(1.., |input: &mut Remaining| sum(input, depth), symbol(","));
    terminated(items, expect(symbol(close), "expected a comma or a closing bracket"))
        .parse_next(input)
}

/// Operands with an operator between each two. A single operand is returned as it is.
fn chain<'a, O>(
    input: &mut Remaining<'a>,
    mut operand: impl FnMut(&mut Remaining<'a>) -> Recognized<Phrase>,
    operator: impl Parser<Remaining<'a>, O, Rejection>,
    form: impl FnOnce(Box<Phrase>, Vec<(O, Phrase)>) -> Construct,
) -> Recognized<Phrase> {
    let first = operand(input)?;
    let rest: Vec<_> = repeat(0.., (operator, operand)).parse_next(input)?;
    Ok(if rest.is_empty() {
        first
    } else {
        Phrase { offset: first.offset, form: form(Box::new(first), rest) }
    })
}

/// As `chain`, where all the operators mean the same.
fn joined<'a>(
    input: &mut Remaining<'a>,
    operand: impl FnMut(&mut Remaining<'a>) -> Recognized<Phrase>,
    operator: impl Parser<Remaining<'a>, (), Rejection>,
    form: fn(Vec<Phrase>) -> Construct,
) -> Recognized<Phrase> {
    chain(input, operand, operator, |first, rest| {
        form([*first].into_iter().chain(rest.into_iter().map(|((), phrase)| phrase)).collect())
    })
}

fn deeper(input: &mut Remaining, depth: usize) -> Recognized<usize> {
    if depth < MAX_DEPTH { Ok(depth + 1) } else { expect(fail, TOO_DEEP).parse_next(input) }
}

/// Makes the failure of `parser` final, with the message `cause`.
fn expect<'a, T>(
    parser: impl Parser<Remaining<'a>, T, Rejection>,
    cause: &'static str,
) -> impl Parser<Remaining<'a>, T, Rejection> {
    cut_err(parser).context(cause)
}

fn spaces(input: &mut Remaining) -> Recognized<()> {
    take_while(0.., char::is_whitespace).void().parse_next(input)
}

fn symbol<'a>(text: &'static str) -> impl Parser<Remaining<'a>, (), Rejection> {
    preceded(text, spaces)
}

fn minus(input: &mut Remaining) -> Recognized<()> {
    alt((symbol("-"), symbol("−"))).parse_next(input)
}

fn keyword<'a>(text: &'static str) -> impl Parser<Remaining<'a>, (), Rejection> {
    preceded((Caseless(text), not(one_of(is_in_word))), spaces)
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '.'
}

fn word<'a>(input: &mut Remaining<'a>) -> Recognized<&'a str> {
    let is_name = |word: &str| !KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(word));
    let start = one_of(|c: char| c.is_alphabetic() || c == '_');
    (start, take_while(0.., is_in_word)).take().verify(is_name).parse_next(input)
}

fn number<'a>(input: &mut Remaining<'a>) -> Recognized<&'a str> {
    let digits = alt(((digit1, opt(('.', digit0))).void(), ('.', digit1).void()));
    let exponent = (one_of(['e', 'E']), opt(one_of(['+', '-'])), digit1);
    (digits, opt(exponent)).take().parse_next(input)
}

fn quoted(input: &mut Remaining) -> Recognized<String> {
    let mark = one_of(QUOTES).parse_next(input)?;
    let character = alt((none_of([mark]), (mark, mark).value(mark)));
    terminated(repeat(0.., character), expect(mark, "expected a closing quote")).parse_next(input)
}
