//! Where the texts of an SVG picture are, as read back from the file.

pub struct Picture {
    pub size: [f64; 2],
    pub texts: Vec<Text>,
}

#[derive(Debug)]
pub struct Text {
    pub content: String,
    /// The point that it is anchored to, at half the height of its letters.
    pub spot: [f64; 2],
    /// From its left to its right, and from its top to its bottom.
    pub spans: [[f64; 2]; 2],
}

impl Text {
    pub fn overlaps(&self, other: &Self) -> bool {
        self.spans
            .iter()
            .zip(other.spans)
            .all(|(span, other)| span[0] < other[1] && other[0] < span[1])
    }
}

/// What an element hands down to its children.
#[derive(Clone, Copy, Default)]
struct Context {
    origin: [f64; 2],
    is_turned: bool,
    /// The share of a text that comes before its anchor.
    anchor: f64,
}

impl Context {
    fn within(mut self, tag: &str) -> Self {
        if let Some(transform) = attribute(tag, "transform") {
            let (x, y) = transform.split(['(', ')']).nth(1).unwrap().split_once(' ').unwrap();
            self.origin[0] += x.parse::<f64>().unwrap();
            self.origin[1] += y.parse::<f64>().unwrap();
            self.is_turned = transform.ends_with("rotate(-90)");
        }
        self.anchor = match attribute(tag, "text-anchor") {
            Some("start") => 0.0,
            Some("middle") => 0.5,
            Some(_) => 1.0,
            None => self.anchor,
        };
        self
    }

    fn text(self, tag: &str, content: &str) -> Text {
        let [x, baseline, size] = ["x", "y", "font-size"].map(|name| number(tag, name));
        let (y, width) = (baseline - 0.35 * size, size * content.chars().map(ems).sum::<f64>());
        let (start, [left, top]) = (x - self.anchor * width, self.origin);
        let on_page = |x, y| if self.is_turned { [left + y, top - x] } else { [left + x, top + y] };
        let [a, b] = [on_page(start, y - 0.6 * size), on_page(start + width, y + 0.6 * size)];
        let spans = [0, 1].map(|axis| [a[axis].min(b[axis]), a[axis].max(b[axis])]);
        Text { content: content.to_owned(), spot: on_page(x, y), spans }
    }
}

impl Picture {
    pub fn read(svg: &str) -> Self {
        let (mut open, mut texts) = (vec![Context::default()], Vec::new());
        for (tag, content) in svg.split('<').filter_map(|piece| piece.split_once('>')) {
            if tag.starts_with('/') {
                open.pop();
            } else if !tag.ends_with('/') {
                let context = open.last().unwrap().within(tag);
                texts.extend(tag.starts_with("text ").then(|| context.text(tag, content)));
                open.push(context);
            }
        }
        Self { size: ["width", "height"].map(|name| number(svg, name)), texts }
    }

    pub fn find(&self, content: &str) -> Vec<&Text> {
        self.texts.iter().filter(|text| text.content == content).collect()
    }

    #[track_caller]
    pub fn assert_legible(&self) {
        for (index, text) in self.texts.iter().enumerate() {
            let is_within = |([start, end], size): (&[f64; 2], f64)| *start >= 0.0 && *end <= size;
            assert!(text.spans.iter().zip(self.size).all(is_within), "{text:?} is off the page");
            let covered = self.texts[..index].iter().find(|other| text.overlaps(other));
            assert!(covered.is_none(), "{text:?} covers {covered:?}");
        }
    }
}

fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    tag.split_once(&format!(" {name}=\""))?.1.split('"').next()
}

fn number(tag: &str, name: &str) -> f64 {
    attribute(tag, name).unwrap().parse().unwrap()
}

/// About the width of a character in a wide Latin font, or in a Japanese one.
fn ems(character: char) -> f64 {
    match character {
        'W' | 'm' | '…' | '\u{3000}'.. => 0.99,
        ' ' | '.' | '-' | '(' | ')' | 'f' | 'i' | 'l' | 'r' | 't' => 0.34,
        _ => 0.63,
    }
}
