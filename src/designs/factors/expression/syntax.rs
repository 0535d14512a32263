//! The grammar of an expression. From the loosest to the tightest, its operators are `or`, `and`, `not`,
//! the comparisons and `in`, `+` and `-`, `*` and `/`, a sign, and `^`.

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

type Input<'a> = LocatingSlice<&'a str>;
type Failure = ErrMode<ContextError<&'static str>>;
type Parsed<T> = Result<T, Failure>;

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
pub(super) struct Node {
    pub offset: usize,
    pub form: Form,
}

pub(super) enum Form {
    /// A number as it was written, since it may be the label of a category.
    Number(String),
    /// A factor, a category or a constant, whether in quotes or not.
    Name(String),
    Call(String, Vec<Node>),
    Negative(Box<Node>),
    Power(Box<[Node; 2]>),
    /// The first operand, and each later one with the operator before it.
    Arithmetic(Box<Node>, Vec<(Operator, Node)>),
    Comparison(Box<Node>, Vec<(Relation, Node)>),
    In(Box<Node>, Vec<Node>),
    Not(Box<Node>),
    And(Vec<Node>),
    Or(Vec<Node>),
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
    if word.parse(Input::new(name)).is_ok() { name.to_owned() } else { as_text(name) }
}

/// Writes a name or a category in quotes.
pub(crate) fn as_text(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

pub(super) fn parse(text: &str) -> Result<Node, Mistake> {
    let end = expect(eof, "expected an operator, such as <=, + or and");
    delimited(spaces, |input: &mut Input| any_of(input, 0), end).parse(Input::new(text)).map_err(
        |error| {
            let cause = error.inner().context().next();
            Mistake::new(error.offset(), cause.copied().unwrap_or("this cannot be read"))
        },
    )
}

fn any_of(input: &mut Input, depth: usize) -> Parsed<Node> {
    let or = alt((keyword("or"), symbol("||"), symbol("|")));
    joined(input, |input| all_of(input, depth), or, Form::Or)
}

fn all_of(input: &mut Input, depth: usize) -> Parsed<Node> {
    let and = alt((keyword("and"), symbol("&&"), symbol("&")));
    joined(input, |input| negation(input, depth), and, Form::And)
}

fn negation(input: &mut Input, depth: usize) -> Parsed<Node> {
    let offset = input.current_token_start();
    if opt(keyword("not")).parse_next(input)?.is_none() {
        return comparison(input, depth);
    }
    let depth = deeper(input, depth)?;
    Ok(Node { offset, form: Form::Not(Box::new(negation(input, depth)?)) })
}

fn comparison(input: &mut Input, depth: usize) -> Parsed<Node> {
    let relation = alt((
        alt((symbol("<="), symbol("≤"))).value(Relation::AtMost),
        alt((symbol(">="), symbol("≥"))).value(Relation::AtLeast),
        alt((symbol("!="), symbol("<>"), symbol("≠"))).value(Relation::Unequal),
        alt((symbol("=="), symbol("="))).value(Relation::Equal),
        symbol("<").value(Relation::Below),
        symbol(">").value(Relation::Above),
    ));
    let node = chain(input, |input| sum(input, depth), relation, Form::Comparison)?;
    let Some(negated) = opt(terminated(opt(keyword("not")), keyword("in"))).parse_next(input)?
    else {
        return Ok(node);
    };
    let offset = node.offset;
    let close = expect(
        alt((symbol("(").value(")"), symbol("[").value("]"))),
        "expected a list in brackets",
    )
    .parse_next(input)?;
    let node = Node { offset, form: Form::In(Box::new(node), list(input, depth, close)?) };
    Ok(if negated.is_some() { Node { offset, form: Form::Not(Box::new(node)) } } else { node })
}

fn sum(input: &mut Input, depth: usize) -> Parsed<Node> {
    let operator = alt((symbol("+").value(Operator::Plus), minus.value(Operator::Minus)));
    chain(input, |input| product(input, depth), operator, Form::Arithmetic)
}

fn product(input: &mut Input, depth: usize) -> Parsed<Node> {
    let times = alt((symbol("*"), symbol("×")));
    let operator = alt((times.value(Operator::Times), symbol("/").value(Operator::Over)));
    chain(input, |input| signed(input, depth), operator, Form::Arithmetic)
}

fn signed(input: &mut Input, depth: usize) -> Parsed<Node> {
    let offset = input.current_token_start();
    if let Some(is_negative) =
        opt(alt((minus.value(true), symbol("+").value(false)))).parse_next(input)?
    {
        let depth = deeper(input, depth)?;
        let node = signed(input, depth)?;
        return Ok(if is_negative {
            Node { offset, form: Form::Negative(Box::new(node)) }
        } else {
            node
        });
    }
    let base = operand(input, depth)?;
    if opt(alt((symbol("^"), symbol("**")))).parse_next(input)?.is_none() {
        return Ok(base);
    }
    let depth = deeper(input, depth)?;
    Ok(Node { offset, form: Form::Power(Box::new([base, signed(input, depth)?])) })
}

fn operand(input: &mut Input, depth: usize) -> Parsed<Node> {
    let offset = input.current_token_start();
    if opt(symbol("(")).parse_next(input)?.is_some() {
        let depth = deeper(input, depth)?;
        let inner = any_of(input, depth)?;
        expect(symbol(")"), "expected a closing bracket").parse_next(input)?;
        return Ok(inner);
    }
    let form = if let Some(name) = opt(terminated(word, spaces)).parse_next(input)? {
        match opt(symbol("(")).parse_next(input)? {
            Some(()) => Form::Call(name.to_owned(), list(input, depth, ")")?),
            None => Form::Name(name.to_owned()),
        }
    } else {
        let literal =
            alt((number.map(|text| Form::Number(text.to_owned())), quoted.map(Form::Name)));
        terminated(expect(literal, "expected a number or a factor"), spaces).parse_next(input)?
    };
    Ok(Node { offset, form })
}

/// The items of a list whose opening bracket has been read, up to the bracket `close`.
fn list(input: &mut Input, depth: usize, close: &'static str) -> Parsed<Vec<Node>> {
    let depth = deeper(input, depth)?;
    let items = separated(1.., |input: &mut Input| sum(input, depth), symbol(","));
    terminated(items, expect(symbol(close), "expected a comma or a closing bracket"))
        .parse_next(input)
}

/// Operands with an operator between each two. A single operand is returned as it is.
fn chain<'a, O>(
    input: &mut Input<'a>,
    mut operand: impl FnMut(&mut Input<'a>) -> Parsed<Node>,
    operator: impl Parser<Input<'a>, O, Failure>,
    form: impl FnOnce(Box<Node>, Vec<(O, Node)>) -> Form,
) -> Parsed<Node> {
    let first = operand(input)?;
    let rest: Vec<_> = repeat(0.., (operator, operand)).parse_next(input)?;
    Ok(if rest.is_empty() {
        first
    } else {
        Node { offset: first.offset, form: form(Box::new(first), rest) }
    })
}

/// As `chain`, where all the operators mean the same.
fn joined<'a>(
    input: &mut Input<'a>,
    operand: impl FnMut(&mut Input<'a>) -> Parsed<Node>,
    operator: impl Parser<Input<'a>, (), Failure>,
    form: fn(Vec<Node>) -> Form,
) -> Parsed<Node> {
    chain(input, operand, operator, |first, rest| {
        form([*first].into_iter().chain(rest.into_iter().map(|((), node)| node)).collect())
    })
}

fn deeper(input: &mut Input, depth: usize) -> Parsed<usize> {
    if depth < MAX_DEPTH { Ok(depth + 1) } else { expect(fail, TOO_DEEP).parse_next(input) }
}

/// Makes the failure of `parser` final, with the message `cause`.
fn expect<'a, T>(
    parser: impl Parser<Input<'a>, T, Failure>,
    cause: &'static str,
) -> impl Parser<Input<'a>, T, Failure> {
    cut_err(parser).context(cause)
}

fn spaces(input: &mut Input) -> Parsed<()> {
    take_while(0.., char::is_whitespace).void().parse_next(input)
}

fn symbol<'a>(text: &'static str) -> impl Parser<Input<'a>, (), Failure> {
    preceded(text, spaces)
}

fn minus(input: &mut Input) -> Parsed<()> {
    alt((symbol("-"), symbol("−"))).parse_next(input)
}

fn keyword<'a>(text: &'static str) -> impl Parser<Input<'a>, (), Failure> {
    preceded((Caseless(text), not(one_of(is_in_word))), spaces)
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '.'
}

fn word<'a>(input: &mut Input<'a>) -> Parsed<&'a str> {
    let is_name = |word: &str| !KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(word));
    let start = one_of(|c: char| c.is_alphabetic() || c == '_');
    (start, take_while(0.., is_in_word)).take().verify(is_name).parse_next(input)
}

fn number<'a>(input: &mut Input<'a>) -> Parsed<&'a str> {
    let digits = alt(((digit1, opt(('.', digit0))).void(), ('.', digit1).void()));
    let exponent = (one_of(['e', 'E']), opt(one_of(['+', '-'])), digit1);
    (digits, opt(exponent)).take().parse_next(input)
}

fn quoted(input: &mut Input) -> Parsed<String> {
    let mark = one_of(QUOTES).parse_next(input)?;
    let character = alt((none_of([mark]), (mark, mark).value(mark)));
    terminated(repeat(0.., character), expect(mark, "expected a closing quote")).parse_next(input)
}
