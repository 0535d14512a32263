//! What the headings of a list, and the words in its column of types, mean.

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Name,
    Low,
    High,
    /// Both bounds, or a whole spelling.
    Range,
    /// Words such as `int` and `normal`. There may be several such columns.
    Type,
    /// Yes or no, for the word that is its heading.
    Flag(&'static str),
    Step,
    Choices,
    Value,
    Mean,
    Deviation,
    Mu,
    Sigma,
    Mode,
    Shape,
    /// A distribution's scale if it is a number, and else a type.
    Scale,
    Alpha,
    Beta,
}

const HEADINGS: [(Role, &str); 19] = [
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
        "type typ kind dtype datatype valuetype parametertype vartype dist dists distribution transform scaling spacing",
    ),
    (Role::Flag("log"), "log islog logscale logarithmic"),
    (Role::Flag("int"), "int isint integer isinteger"),
    (Role::Step, "step stepsize increment"),
    (Role::Choices, "choices categories levels values options"),
    (Role::Value, "value default nominal"),
    (Role::Mean, "mean"),
    (Role::Deviation, "sd std stdev stddev standarddeviation"),
    (Role::Mu, "mu μ meanlog logmean"),
    (Role::Sigma, "sigma σ sdlog logsd"),
    (Role::Mode, "mode peak mostlikely"),
    (Role::Shape, "shape"),
    (Role::Scale, "scale"),
    (Role::Alpha, "alpha"),
    (Role::Beta, "beta"),
];

/// Each word of a spelling, and its other names. The first few say nothing that bounds do not.
const TYPES: [(&str, &str); 12] = [
    (
        "",
        "float double real continuous cont numeric number linear lin uniform unif range none float64",
    ),
    ("log", "log log10 logarithmic loguniform logunif"),
    ("int", "int integer int64 randint"),
    ("discrete", "discrete ordinal"),
    ("choice", "choice categorical category cat nominal enum string str list"),
    ("const", "const constant fixed"),
    ("normal", "normal norm gaussian gauss truncnorm truncatednormal"),
    ("lognormal", "lognormal lognorm"),
    ("triangular", "triangular triang triangle"),
    ("beta", "beta"),
    ("gamma", "gamma"),
    ("weibull", "weibull"),
];

/// A word in lower case, with no unit in brackets after it, and no sign or space.
fn plain(word: &str) -> String {
    let word = word.split(['(', '[']).next().unwrap_or(word);
    word.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

fn look_up<T: Copy>(table: &[(T, &str)], word: &str) -> Option<T> {
    let word = plain(word);
    let found = table.iter().find(|(_, names)| names.split(' ').any(|name| name == word));
    found.map(|&(found, _)| found)
}

pub(super) fn role_of(heading: &str) -> Option<Role> {
    look_up(&HEADINGS, heading)
}

/// The words of a spelling that `cell` stands for, as `log` and `int` for `log-int`.
pub(super) fn types_in(cell: &str) -> Option<Vec<&'static str>> {
    let parts = cell.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty());
    // What is in brackets would be parameters, which must not be passed over.
    let whole = look_up(&TYPES, cell).filter(|_| !cell.contains(['(', '[']));
    whole.map(|word| vec![word]).or_else(|| parts.map(|part| look_up(&TYPES, part)).collect())
}

/// Whether a column beside the factors' columns holds words about them.
pub(super) fn is_aside(heading: &str) -> bool {
    look_up(&[((), "remark remarks note notes comment comments description unit units")], heading)
        .is_some()
}
