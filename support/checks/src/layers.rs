//! Checks that the layers import one way, and that no files import each other in a ring.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use syn::visit::{self, Visit};
use syn::{ItemMod, ItemUse, UseTree};

/// From the bottom up.
const LAYERS: [&str; 4] = ["collision", "platform", "gfx", "game"];

/// A path from the crate's root, such as `["collision", "map"]`.
type Names = Vec<String>;
/// Each module that has a file, and the others that it imports from.
type Imports = BTreeMap<Names, BTreeSet<Names>>;

/// Every import that runs upward, and every ring.
pub fn faults(source: &Path) -> Result<Vec<String>> {
    let mut mentions = Imports::new();
    read_folder(source, &Names::new(), &mut mentions)?;
    let mut imports = Imports::new();
    for (module, paths) in &mentions {
        let defining_module = |path: &Names| {
            let mut prefixes = (0..=path.len()).rev().map(|length| path[..length].to_vec());
            prefixes.find(|prefix| mentions.contains_key(prefix))
        };
        let others = paths
            .iter()
            .filter_map(defining_module)
            .filter(|other| other != module);
        imports.insert(module.clone(), others.collect());
    }
    ensure!(
        imports.values().any(|others| !others.is_empty()),
        "found no imports"
    );
    // The root only publishes the layers. What is imported from it belongs to the collision core.
    imports.remove(&Names::new());

    let mut faults = Vec::new();
    for (module, others) in &imports {
        let (name, own) = (module.join("::"), layer(module)?);
        for other in others {
            if other.is_empty() && own == 0 {
                faults.push(format!(
                    "{name} imports its own layer's items through the crate's root"
                ));
            } else if !other.is_empty() && layer(other)? > own {
                faults.push(format!(
                    "{name} imports {}, from a layer above",
                    other.join("::")
                ));
            }
        }
        // Each ring is reported once, by its first module.
        if let Some(ring) =
            ring_from(module, &imports).filter(|ring| ring.iter().min() == Some(&module))
        {
            let ring: Vec<String> = ring.iter().map(|module| module.join("::")).collect();
            faults.push(format!(
                "a ring of imports: {} -> {name}",
                ring.join(" -> ")
            ));
        }
    }
    Ok(faults)
}

fn layer(module: &Names) -> Result<usize> {
    let layer = LAYERS.iter().position(|layer| *layer == module[0]);
    layer.with_context(|| format!("{} is in none of the layers", module.join("::")))
}

/// The shortest chain of imports that leads from a module back to it, through later modules only.
fn ring_from<'i>(start: &'i Names, imports: &'i Imports) -> Option<Vec<&'i Names>> {
    let mut chains = std::collections::VecDeque::from([vec![start]]);
    let mut seen = BTreeSet::new();
    while let Some(chain) = chains.pop_front() {
        for next in imports.get(*chain.last()?).into_iter().flatten() {
            if next == start {
                return Some(chain);
            } else if next > start && seen.insert(next) {
                chains.push_back([&chain[..], &[next]].concat());
            }
        }
    }
    None
}

fn read_folder(folder: &Path, module: &Names, mentions: &mut Imports) -> Result<()> {
    for entry in
        std::fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))?
    {
        let path = entry?.path();
        let stem = path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        let module = match &*stem {
            "tests" => continue,
            "lib" | "mod" => module.clone(),
            _ => [&module[..], &[stem]].concat(),
        };
        if path.is_dir() {
            read_folder(&path, &module, mentions)?;
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = std::fs::read_to_string(&path)?;
            let file = syn::parse_file(&text)
                .with_context(|| format!("cannot parse {}", path.display()))?;
            let mut finder = PathFinder {
                module: module.clone(),
                paths: BTreeSet::new(),
            };
            finder.visit_file(&file);
            mentions.insert(module, finder.paths);
        }
    }
    Ok(())
}

/// Collects every path that a file names, made absolute.
struct PathFinder {
    module: Names,
    paths: BTreeSet<Names>,
}

impl PathFinder {
    fn add(&mut self, names: &[String]) {
        let mut path = self.module.clone();
        for name in names {
            match name.as_str() {
                "crate" => path.clear(),
                "super" => drop(path.pop()),
                "self" => {}
                _ => path.push(name.clone()),
            }
        }
        self.paths.insert(path);
    }

    fn add_tree(&mut self, prefix: &[String], tree: &UseTree) {
        let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(path) => self.add_tree(&with(&path.ident), &path.tree),
            UseTree::Name(name) => self.add(&with(&name.ident)),
            UseTree::Rename(rename) => self.add(&with(&rename.ident)),
            UseTree::Glob(_) => self.add(prefix),
            UseTree::Group(group) => group
                .items
                .iter()
                .for_each(|tree| self.add_tree(prefix, tree)),
        }
    }
}

impl Visit<'_> for PathFinder {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_tree(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let names: Names = path
            .segments
            .iter()
            .map(|segment| segment.ident.to_string())
            .collect();
        if names.len() > 1 {
            self.add(&names);
        }
        visit::visit_path(self, path);
    }

    /// `pub(in path)` imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_item_mod(&mut self, item: &ItemMod) {
        if item.ident != "tests" {
            self.module.push(item.ident.to_string());
            visit::visit_item_mod(self, item);
            self.module.pop();
        }
    }
}
