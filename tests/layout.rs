//! The source keeps the shape that `docs/architecture.md` gives it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{Item, ItemUse, UseTree, Visibility};

/// The helpers that need no dependency and do no I/O. Any room may import them.
const HELPERS: [&str; 5] =
    ["common::memory", "common::parallel", "common::random", "common::vector", "common::wording"];

/// A *room* is a module with all that is inside it, but for other rooms. Each is listed with the
/// other rooms that it may import. The room `puzzle` is thus the mathematics of boards.
const ROOMS: [(&str, &[&str]); 19] = [
    ("common", &[]),
    ("common::save", &[]),
    ("common::text", &[]),
    ("common::sheet", &["common::text"]),
    ("common::svg", &["common::text"]),
    ("common::terminal", &["common::save", "common::text"]),
    ("puzzle", &[]),
    ("puzzle::explain", &["puzzle"]),
    ("puzzle::format", &["puzzle", "common::sheet", "common::text"]),
    ("puzzle::replay", &["puzzle", "common::svg"]),
    ("puzzle::page", &["puzzle", "puzzle::replay", "common::text"]),
    (
        "puzzle::judge",
        &[
            "puzzle",
            "puzzle::format",
            "puzzle::page",
            "common::save",
            "common::terminal",
            "common::text",
        ],
    ),
    ("designs", &[]),
    ("designs::latin", &[]),
    ("designs::factors", &["designs::latin", "common::sheet", "common::text"]),
    ("designs::study", &["designs::factors", "designs::latin", "common::text"]),
    ("designs::plot", &["designs::latin", "designs::study", "common::svg", "common::text"]),
    (
        "designs::table",
        &["designs::latin", "designs::study", "common::save", "common::sheet", "common::text"],
    ),
    ("cli", &["*"]),
];

/// The rooms that work on values alone.
const WITHOUT_IO: [&str; 3] = ["common", "puzzle", "designs::latin"];

const ROOTS: [&str; 2] = ["src/lib.rs", "python/src/lib.rs"];

/// A path such as `["crate", "text", "Place"]`.
type Name = Vec<String>;
type Graph = BTreeMap<Name, BTreeSet<Name>>;

#[derive(Default)]
struct Module {
    /// Every path that it writes, in a `use` or in code.
    mentions: Vec<Name>,
    /// What each name that it imports stands for.
    imports: BTreeMap<String, Name>,
    /// The types that it defines.
    types: Vec<String>,
}

impl Module {
    fn add(&mut self, tree: &UseTree, mut path: Name, is_export: bool) {
        let (name, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add(&step.tree, path, is_export);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|item| self.add(item, path.clone(), is_export));
            }
            UseTree::Glob(_) => return self.mentions.push(path),
            UseTree::Name(leaf) => (&leaf.ident, &leaf.ident),
            UseTree::Rename(leaf) => (&leaf.ident, &leaf.rename),
        };
        path.extend((name != "self").then(|| name.to_string()));
        let alias = if alias == "self" { path[path.len() - 1].clone() } else { alias.to_string() };
        self.imports.insert(alias, path.clone());
        // Passing a name on is not using it.
        self.mentions.extend((!is_export).then_some(path));
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add(&item.tree, Name::new(), !matches!(item.vis, Visibility::Inherited));
    }

    fn visit_item(&mut self, item: &Item) {
        let name = match item {
            Item::Struct(item) => Some(&item.ident),
            Item::Enum(item) => Some(&item.ident),
            Item::Trait(item) => Some(&item.ident),
            Item::Type(item) => Some(&item.ident),
            _ => None,
        };
        self.types.extend(name.map(ToString::to_string));
        visit::visit_item(self, item);
    }

    /// In a file's own `mod tests`, `use super::*` means that file, and not the module above it.
    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        let before = self.mentions.len();
        visit::visit_item_mod(self, item);
        let inside = self.mentions.split_off(before);
        self.mentions.extend(inside.into_iter().filter(|path| *path != ["super"]));
    }

    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        let name: Name = path.segments.iter().map(|step| step.ident.to_string()).collect();
        self.mentions.extend((name.len() > 1).then_some(name));
        visit::visit_path(self, path);
    }
}

struct Crate(BTreeMap<Name, Module>);

impl Crate {
    fn read(root: &str) -> Self {
        let (mut this, root) =
            (Self(BTreeMap::new()), Path::new(env!("CARGO_MANIFEST_DIR")).join(root));
        this.add(&root, &["crate".to_owned()]);
        this
    }

    fn add(&mut self, file: &Path, name: &[String]) {
        let (syntax, mut module) =
            (syn::parse_file(&fs::read_to_string(file).unwrap()).unwrap(), Module::default());
        module.visit_file(&syntax);
        self.0.insert(name.to_vec(), module);
        for item in &syntax.items {
            if let Item::Mod(child) = item
                && child.content.is_none()
            {
                let files = [".rs", "/mod.rs"]
                    .map(|end| file.with_file_name(format!("{}{end}", child.ident)));
                let file = files.iter().find(|file| file.exists()).unwrap();
                self.add(file, &[name, &[child.ident.to_string()]].concat());
            }
        }
    }

    /// The module that defines what `path` names within `module`, or else the path outside the crate.
    fn definition(&self, module: &[String], path: &[String]) -> Name {
        let Some((first, rest)) = path.split_first() else { return module.to_vec() };
        let child = [module, std::slice::from_ref(first)].concat();
        match (first.as_str(), self.0[module].imports.get(first)) {
            ("crate", _) => self.definition(&module[..1], rest),
            ("super", _) => self.definition(&module[..module.len().max(2) - 1], rest),
            ("std", _) => path.to_vec(),
            _ if self.0.contains_key(&child) => self.definition(&child, rest),
            (_, Some(import)) if import[0] != *first => {
                self.definition(module, &[import, rest].concat())
            }
            _ => module.to_vec(),
        }
    }

    fn imports(&self) -> Graph {
        let imports = |(name, module): (&Name, &Module)| {
            let found = module.mentions.iter().map(|path| self.definition(name, path));
            (name.clone(), found.filter(|other| other != name).collect())
        };
        self.0.iter().map(imports).collect()
    }
}

/// The modules that are on a circle, or between two.
fn in_circles(mut graph: Graph) -> Vec<String> {
    loop {
        let before = graph.clone();
        graph.retain(|name, imports| {
            imports.iter().any(|import| before.contains_key(import))
                && before.values().any(|others| others.contains(name))
        });
        if graph.len() == before.len() {
            return graph.keys().map(|name| name.join("::")).collect();
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    for root in ROOTS {
        let graph = Crate::read(root).imports();
        assert!(graph.values().flatten().any(|import| graph.contains_key(import)), "{root}");
        assert_eq!(in_circles(graph), [""; 0], "{root}");
    }
}

/// The innermost room that holds the module at `path`, which starts with `crate`.
fn room_of(path: &[String]) -> (&'static str, &'static [&'static str]) {
    let enclosing =
        |depth: usize| ROOMS.into_iter().find(|(room, _)| *room == path[1..depth].join("::"));
    (2..=path.len()).rev().find_map(enclosing).unwrap_or_else(|| panic!("{path:?} is in no room"))
}

#[test]
fn each_room_imports_only_those_below_it() {
    for (module, imports) in Crate::read("src/lib.rs").imports().iter().skip(1) {
        let (room, allowed) = room_of(module);
        for import in imports {
            let is_allowed = match import.iter().map(String::as_str).collect::<Vec<_>>()[..] {
                ["crate", _, ..] => {
                    let (other, _) = room_of(import);
                    let is_helper = HELPERS.contains(&&*import[1..].join("::"));
                    is_helper || other == room || allowed.contains(&other) || allowed == ["*"]
                }
                ["std", "io" | "fs" | "env" | "net" | "path" | "process", ..] => {
                    !WITHOUT_IO.contains(&room)
                }
                _ => true,
            };
            assert!(is_allowed, "{} imports {}", module.join("::"), import.join("::"));
        }
    }
}

#[test]
fn the_commands_for_designs_import_nothing_of_the_puzzle() {
    let graph = Crate::read("src/lib.rs").imports();
    let commands = graph.iter().filter(|(name, _)| name.join("::").contains("commands::latin"));
    let imports: Vec<_> =
        commands.flat_map(|(_, imports)| imports).map(|name| name.join("::")).collect();
    assert!(imports.iter().any(|name| name.starts_with("crate::designs")));
    assert_eq!(imports.iter().find(|name| name.starts_with("crate::puzzle")), None);
}

#[test]
fn the_two_halves_never_import_each_other() {
    let graph = Crate::read("src/lib.rs").imports();
    let top = |name: &Name| name.get(1).filter(|_| name[0] == "crate").cloned().unwrap_or_default();
    let crossings: BTreeSet<_> = graph
        .iter()
        .flat_map(|(module, imports)| imports.iter().map(move |import| (top(module), top(import))))
        .filter(|(from, to)| from != to && !from.is_empty() && !to.is_empty())
        .map(|(from, to)| format!("{from} imports {to}"))
        .collect();
    let expected = [
        "cli imports common",
        "cli imports designs",
        "cli imports puzzle",
        "designs imports common",
        "puzzle imports common",
    ];
    assert_eq!(Vec::from_iter(crossings), expected);
}

/// A folder counts as one, so a file beside it cannot both use it and be used by it. `space/` is left
/// out, since its nouns, `Design` and `Error` are defined in terms of each other.
#[test]
fn no_parts_of_the_mathematics_of_designs_import_each_other() {
    let part = |name: &Name| {
        name.get(..4)
            .filter(|start| start[1..3] == ["designs", "latin"] && start[3] != "space")
            .map(<[_]>::to_vec)
    };
    let mut parts = Graph::new();
    for (module, imports) in Crate::read("src/lib.rs").imports() {
        if let Some(from) = part(&module) {
            let others: Vec<_> = imports.iter().filter_map(part).filter(|to| *to != from).collect();
            parts.entry(from).or_default().extend(others);
        }
    }
    assert!(parts.len() > 10);
    assert_eq!(in_circles(parts), [""; 0]);
}

#[test]
fn no_type_of_a_study_shares_its_name() {
    let (mut all, mut of_studies) = (Vec::new(), Vec::new());
    for (root, (name, module)) in ROOTS
        .into_iter()
        .flat_map(|root| Crate::read(root).0.into_iter().map(move |each| (root, each)))
    {
        let is_of_studies = match name.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            [_, "designs", "factors" | "study" | "table", ..]
            | [_, "cli", "commands", "latin", ..] => true,
            [_, room, ..] => {
                root.starts_with("python")
                    && !["board", "command", "rooks", "shared"].contains(&room)
            }
            _ => false,
        };
        of_studies
            .extend(module.types.iter().filter(|name| is_of_studies && *name != "Result").cloned());
        all.extend(module.types);
    }
    assert!(of_studies.len() > 40);
    of_studies.retain(|name| all.iter().filter(|&other| other == name).count() > 1);
    assert_eq!(of_studies, [""; 0]);
}
