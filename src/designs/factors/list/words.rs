//! The vocabulary of a list of factors: what its headings mean, such as `min`, and what the words
//! for a factor's type mean, such as `int`.

use crate::common::text::quoted;
use crate::designs::factors::distribution::FAMILIES;

/// What a column in a list of factors holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Name,
    Low,
    High,
    /// A factor's whole range in one cell: both bounds, or a complete definition such as
    /// `1:100:log`.
    Range,
    /// A factor's type, in words such as `int` and `normal`. There may be several such columns.
    Type,
    /// A yes or a no, which says whether the type in the heading (`log` or `int`) applies.
    Flag(&'static str),
    Step,
    Choices,
    Weights,
    Value,
    Mean,
    Deviation,
    Mu,
    Sigma,
    Mode,
    /// The position of a distribution's mode, as a fraction of the way from the lower end to the
    /// upper.
    ModeShare,
    Shape,
    /// The constant that is added to every value of a Weibull distribution.
    Shift,
    /// A distribution's scale if the cell is a number, and otherwise a type such as `log`.
    Scale,
    Alpha,
    Beta,
}

const HEADINGS: [(Role, &str); 20] = [
    (
        Role::Name,
        "name names parameter param factor variable var input parametername paramname factorname variablename faktor",
    ),
    (
        Role::Low,
        "min minimum low lo lower lb lowerbound lowerlimit lowbound minvalue minval lowvalue lowlevel lbound lbounds xmin from untergrenze",
    ),
    (
        Role::High,
        "max maximum high hi upper ub upperbound upperlimit highbound maxvalue maxval highvalue highlevel ubound ubounds xmax to obergrenze",
    ),
    (Role::Range, "range bounds interval limits spec spelling domain"),
    (
        Role::Type,
        "type typ kind dtype datatype valuetype parametertype vartype dist dists distribution transform transformation scaling spacing prior sampling pdf",
    ),
    (Role::Step, "step stepsize increment"),
    (Role::Choices, "choices categories levels values options"),
    (Role::Weights, "weights weight probabilities probability probs prob"),
    (Role::Value, "value default nominal"),
    (Role::Mean, "mean"),
    (Role::Deviation, "sd std stdev stddev standarddeviation"),
    (Role::Mu, "mu μ meanlog logmean"),
    (Role::Sigma, "sigma σ sdlog logsd"),
    (Role::Mode, "mode peak mostlikely"),
    (Role::ModeShare, "modeshare"),
    (Role::Shape, "shape"),
    (Role::Shift, "shift"),
    (Role::Scale, "scale"),
    (Role::Alpha, "alpha"),
    (Role::Beta, "beta"),
];

/// Each standard keyword for a factor's type, such as `log`, with the synonyms that a list of
/// factors may use for it. The first entry is for a plain linear range, which has no keyword.
const TYPES: [(&str, &str); 14] = [
    (
        "",
        "float double real continuous cont numeric number linear lin uniform unif range none float64",
    ),
    ("log", "log log10 log2 ln logarithmic loguniform logunif logscale reciprocal"),
    ("int", "int integer int64 randint"),
    ("discrete", "discrete ordinal"),
    ("choice", "choice categorical category cat nominal enum string str list"),
    ("const", "const constant fixed"),
    ("normal", "normal norm gaussian gauss truncnorm truncatednormal"),
    ("lognormal", "lognormal lognorm"),
    ("triangular", "triangular triang triangle"),
    ("pert", "pert betapert"),
    ("beta", "beta"),
    ("gamma", "gamma"),
    ("weibull", "weibull"),
    (
        UNSAMPLED,
        "exponential expon poisson binomial bernoulli cauchy gumbel logistic logit laplace pareto rayleigh student chi2 jeffreys dirichlet sqrt",
    ),
];

/// The type keyword that stands for any distribution that nrooks cannot sample. The names of such
/// distributions map to it, so that they are refused instead of being mistaken for units.
pub(super) const UNSAMPLED: &str = "unsampled";

/// The words that may come before or after `log` or `int` in the heading of a yes/no column, as in
/// `use_log`.
const FLAG_WORDS: &str = "is use take in on as flag flg scale scaled space spaced transform transformed sample sampled sampling valued only";

/// The words that end the headings of descriptive columns in a list of factors, such as `notes` and
/// `units`. Such a column does not affect which values a factor takes.
const ASIDES: &str = "remark remarks note notes comment comments description desc definition meaning help doc title label labels name symbol latex unit units source reference references ref citation author date version id index no nr unnamed group groups category default nominal baseline initial init start current best vars";

/// The key that the SALib library adds to a problem definition after sampling it. It says nothing
/// about the factors, so it is ignored.
const SALIBS_MARK: &str = "sample_scaled";

const WRAPPERS: &str = "parameters parameter params factors factor variables variable vars inputs hyperparameters space searchspace parameterspace designvariables problem bounds ranges priors";

/// Returns `word` in lower case, without a bracketed unit after it, and without punctuation or
/// spaces.
fn plain(word: &str) -> String {
    let word = word.split(['(', '[']).next().unwrap_or(word);
    word.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

fn is_among(names: &str, word: &str) -> bool {
    names.split(' ').any(|name| name == word)
}

fn look_up<T: Copy>(table: &[(T, &str)], word: &str) -> Option<T> {
    let word = plain(word);
    table.iter().find(|(_, names)| is_among(names, &word)).map(|&(found, _)| found)
}

/// Splits text such as `use_log`, `LogFlag` or `Min (log10)` into lower-case words.
pub(super) fn words_in(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut is_after_lower = false;
    for c in text.chars() {
        spaced.extend((is_after_lower && c.is_uppercase()).then_some(' '));
        spaced.push(if c.is_alphanumeric() { c } else { ' ' });
        is_after_lower = c.is_lowercase();
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

pub(super) fn role_of(heading: &str) -> Option<Role> {
    let is_flag_of = |&&(_, names): &&(&str, &str)| {
        let heading = plain(heading);
        let mut sides = names.split(' ').filter_map(|name| heading.split_once(name));
        sides.any(|sides| {
            <[&str; 2]>::from(sides)
                .iter()
                .all(|side| side.is_empty() || is_among(FLAG_WORDS, side))
        })
    };
    let mut flags = TYPES.iter().filter(|(word, _)| ["log", "int"].contains(word));
    look_up(&HEADINGS, heading)
        .or_else(|| flags.find(is_flag_of).map(|&(word, _)| Role::Flag(word)))
}

/// Translates a `cell` that names a factor's type into standard keywords. For example, `log-int`
/// stands for `log` and `int`.
pub(super) fn types_in(cell: &str) -> Option<Vec<&'static str>> {
    let parts = cell.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty());
    // Text in brackets would be the distribution's parameters, which must not be ignored.
    let whole = look_up(&TYPES, cell).filter(|_| !cell.contains(['(', '[']));
    whole.map(|word| vec![word]).or_else(|| parts.map(|part| look_up(&TYPES, part)).collect())
}

pub(super) fn truth_of(cell: &str) -> Option<bool> {
    let yes = "true yes y t 1 1.0 x on wahr ja ✓";
    let no = "false no n f 0 0.0 off falsch nein";
    let cell = cell.to_lowercase();
    (is_among(yes, &cell) || is_among(no, &cell)).then(|| is_among(yes, &cell))
}

/// Whether a heading, such as `Units` or `Default value`, marks a column that describes a factor
/// without affecting which values it takes.
pub(super) fn is_aside(heading: &str) -> bool {
    let words = words_in(heading.split(['(', '[']).next().unwrap_or(heading));
    let last = words
        .iter()
        .rfind(|word| !is_among("value values val", word) && word.parse::<u32>().is_err());
    heading == SALIBS_MARK || last.is_some_and(|word| is_among(ASIDES, word))
}

/// Whether a key, such as `outputs` or `metrics`, holds what the runs measure rather than their
/// factors.
pub(super) fn is_output(key: &str) -> bool {
    is_among(
        "output outputs response responses objective objectives metric metrics results",
        &plain(key),
    )
}

/// Whether `word`, found in an unrecognised column, suggests that the column changes how a factor
/// is varied.
pub(super) fn is_telling(word: &str) -> bool {
    let words = "exp decade decades geometric held hold frozen varied vary inactive excluded disabled skip ganzzahlig";
    is_among(words, word) || is_output(word) || word.starts_with("logarit")
}

/// Whether `key` is one under which JSON, TOML or YAML files commonly nest their factors, such as
/// `parameters`.
pub(super) fn is_wrapper(key: &str) -> bool {
    is_among(WRAPPERS, &plain(key))
}

/// Names the two numbers that follow a factor's name in a parameter file of the SALib library,
/// given the factor's `distribution`. For a normal distribution, they are `mean` and `sd`.
pub(super) fn salib(distribution: &str) -> Result<[&'static str; 2], String> {
    match types_in(distribution).as_deref() {
        Some([] | ["" | "log" | "int"] | ["log", "int"] | ["int", "log"]) => Ok(["min", "max"]),
        Some(["normal"]) if !distribution.contains("trunc") => Ok(["mean", "sd"]),
        Some(["lognormal"]) => Ok(["mu", "sigma"]),
        Some([UNSAMPLED]) => Err(cannot_sample(distribution)),
        _ => Err(format!(
            "cannot tell what the numbers of {} are; spell it out, as in load=triangular:40:50:60",
            quoted(distribution)
        )),
    }
}

/// Names the numbers given for a `distribution` in a problem definition of the SALib library, such
/// as `min`, `max`, `mean` and `sd` for `truncnorm`. `count` is how many numbers are given, which
/// may be more than two.
pub(super) fn salibs_problem(
    distribution: &str,
    count: usize,
) -> Result<Vec<&'static str>, String> {
    let headings = match (distribution, count) {
        // The form with two numbers starts at 0.
        ("triang", 2) => vec!["max", "mode_share"],
        ("triang", _) => vec!["min", "max", "mode_share"],
        ("truncnorm", _) => vec!["min", "max", "mean", "sd"],
        ("weibull", 3) => vec!["shape", "scale", "shift"],
        ("weibull", _) => vec!["shape", "scale"],
        _ => salib(distribution)?.into(),
    };
    if headings.len() == count {
        return Ok(headings);
    }
    Err(format!("expected {} numbers for {}", headings.len(), quoted(distribution)))
}

pub(super) fn cannot_sample(kind: &str) -> String {
    let known = FAMILIES.map(|family| family.name).join(", ");
    format!(
        "{} is none of the kinds that can be sampled: float, int, log, categorical, const, {known}",
        quoted(kind)
    )
}
