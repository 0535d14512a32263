//! Builds SVG elements. All text is escaped, so a user's text can never become markup.
//!
//! Pictures use no ids, classes or style sheets, so several can share a page.

use std::fmt::{self, Display, Write as _};

use crate::common::text::escape;

pub(crate) const INK: &str = "#20262e";
pub(crate) const MUTED: &str = "#5d6672";
pub(crate) const PAPER: &str = "#faf8f3";
// These three colours can be told apart under every common kind of colour blindness.
pub(crate) const BLUE: &str = "#0a66a8";
pub(crate) const ORANGE: &str = "#f0a030";
pub(crate) const RED: &str = "#b81d3c";

#[must_use]
pub(crate) struct Element {
    name: &'static str,
    attributes: String,
    content: String,
}

pub(crate) fn element(name: &'static str) -> Element {
    Element { name, attributes: String::new(), content: String::new() }
}

/// Starts an SVG picture whose background is a rounded card, so that the picture is legible on both
/// light and dark pages.
pub(crate) fn picture(width: f64, height: f64, description: impl Display) -> Element {
    blank(width, height, description).child(rect([0.0, 0.0], [width, height], PAPER).set("rx", 12))
}

/// Starts an SVG picture with a plain white background, as suits a report.
pub(crate) fn page(width: f64, height: f64, description: impl Display) -> Element {
    blank(width, height, description).child(rect([0.0, 0.0], [width, height], "#fff"))
}

fn blank(width: f64, height: f64, description: impl Display) -> Element {
    element("svg")
        .set("xmlns", "http://www.w3.org/2000/svg")
        .set("viewBox", format_args!("0 0 {} {}", short(width), short(height)))
        .at([("width", width), ("height", height)])
        .set("role", "img")
        .set("font-family", "system-ui, Segoe UI, Helvetica, Arial, sans-serif")
        .set("text-anchor", "middle")
        .child(element("title").text(description))
}

pub(crate) fn rect([x, y]: [f64; 2], [width, height]: [f64; 2], fill: &str) -> Element {
    element("rect").at([("x", x), ("y", y), ("width", width), ("height", height)]).set("fill", fill)
}

pub(crate) fn circle([x, y]: [f64; 2], radius: f64, fill: &str) -> Element {
    element("circle").at([("cx", x), ("cy", y), ("r", radius)]).set("fill", fill)
}

pub(crate) fn line([x1, y1]: [f64; 2], [x2, y2]: [f64; 2]) -> Element {
    element("line").at([("x1", x1), ("y1", y1), ("x2", x2), ("y2", y2)])
}

/// Makes a text element that is centred vertically on `y`.
pub(crate) fn label([x, y]: [f64; 2], size: f64, fill: &str, text: impl Display) -> Element {
    element("text")
        .at([("x", x), ("y", y + 0.35 * size), ("font-size", size)])
        .set("fill", fill)
        .text(text)
}

/// Rounds a coordinate to two decimals, since further digits make no visible difference.
pub(crate) fn short(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

impl Element {
    pub(crate) fn set(mut self, name: &str, value: impl Display) -> Self {
        let _ = write!(self.attributes, " {name}=\"{}\"", as_text(value));
        self
    }

    pub(crate) fn at<const N: usize>(self, coordinates: [(&str, f64); N]) -> Self {
        coordinates.into_iter().fold(self, |element, (name, value)| element.set(name, short(value)))
    }

    pub(crate) fn moved_to(self, [x, y]: [f64; 2]) -> Self {
        self.set("transform", format_args!("translate({} {})", short(x), short(y)))
    }

    pub(crate) fn text(mut self, text: impl Display) -> Self {
        self.content.push_str(&as_text(text));
        self
    }

    pub(crate) fn child(self, child: Self) -> Self {
        self.children([child])
    }

    pub(crate) fn children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        for child in children {
            let _ = write!(self.content, "\n{child}");
        }
        self
    }
}

impl Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, attributes, content } = self;
        if content.is_empty() {
            write!(f, "<{name}{attributes}/>")
        } else {
            write!(f, "<{name}{attributes}>{content}</{name}>")
        }
    }
}

fn as_text(value: impl Display) -> String {
    let text = escape(&value.to_string()).replace('&', "&amp;");
    text.replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
