//! SVG elements, built so that text always stays text.
//!
//! Pictures use no ids, classes or style sheets, so several can share a page.

use std::fmt::{self, Display, Write as _};

use crate::text::escape;

pub(super) const INK: &str = "#20262e";
pub(super) const MUTED: &str = "#5d6672";
pub(super) const PAPER: &str = "#faf8f3";
// These stay apart under every common kind of colour blindness.
pub(super) const BLUE: &str = "#0a66a8";
pub(super) const ORANGE: &str = "#f0a030";
pub(super) const RED: &str = "#b81d3c";

#[must_use]
pub(super) struct Element {
    name: &'static str,
    attributes: String,
    content: String,
}

pub(super) fn element(name: &'static str) -> Element {
    Element { name, attributes: String::new(), content: String::new() }
}

/// A picture on a card of its own, so that it reads on light and dark pages alike.
pub(super) fn picture(width: f64, height: f64, description: impl Display) -> Element {
    blank(width, height, description).child(rect([0.0, 0.0], [width, height], PAPER).set("rx", 12))
}

/// A picture on plain white, as in a report.
pub(super) fn page(width: f64, height: f64, description: impl Display) -> Element {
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

pub(super) fn rect([x, y]: [f64; 2], [width, height]: [f64; 2], fill: &str) -> Element {
    element("rect").at([("x", x), ("y", y), ("width", width), ("height", height)]).set("fill", fill)
}

pub(super) fn circle([x, y]: [f64; 2], radius: f64, fill: &str) -> Element {
    element("circle").at([("cx", x), ("cy", y), ("r", radius)]).set("fill", fill)
}

pub(super) fn line([x1, y1]: [f64; 2], [x2, y2]: [f64; 2]) -> Element {
    element("line").at([("x1", x1), ("y1", y1), ("x2", x2), ("y2", y2)])
}

/// Text whose middle is at the height given.
pub(super) fn label([x, y]: [f64; 2], size: f64, fill: &str, text: impl Display) -> Element {
    element("text")
        .at([("x", x), ("y", y + 0.35 * size), ("font-size", size)])
        .set("fill", fill)
        .text(text)
}

/// A coordinate, without digits that nobody could see.
pub(super) fn short(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

impl Element {
    pub(super) fn set(mut self, name: &str, value: impl Display) -> Self {
        let _ = write!(self.attributes, " {name}=\"{}\"", as_text(value));
        self
    }

    pub(super) fn at<const N: usize>(self, coordinates: [(&str, f64); N]) -> Self {
        coordinates.into_iter().fold(self, |element, (name, value)| element.set(name, short(value)))
    }

    pub(super) fn moved_to(self, [x, y]: [f64; 2]) -> Self {
        self.set("transform", format_args!("translate({} {})", short(x), short(y)))
    }

    pub(super) fn text(mut self, text: impl Display) -> Self {
        self.content.push_str(&as_text(text));
        self
    }

    pub(super) fn child(self, child: Self) -> Self {
        self.children([child])
    }

    pub(super) fn children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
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
