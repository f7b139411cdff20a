//! The modules of the core and of the simulator form no circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The names from the crate's root to a module or an item.
type ItemPath = Vec<String>;

fn read_modules(folder: &Path, module: &[String], modules: &mut BTreeMap<ItemPath, String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let inner = if name == "mod" || name == "lib" { module.to_vec() } else { [module, &[name]].concat() };
        if path.is_dir() {
            read_modules(&path, &inner, modules);
        } else if !path.ends_with("tests.rs") {
            modules.insert(inner, fs::read_to_string(path).unwrap());
        }
    }
}

/// What a module's own `use` items name, as paths from the crate's root.
fn imports(module: &[String], source: &str) -> Vec<ItemPath> {
    let mut paths = Vec::new();
    for start in ["\nuse ", "\npub use ", "\npub(crate) use "] {
        for tree in source.split(start).skip(1).map(|rest| rest.split(';').next().unwrap()) {
            let (prefix, leaves) = tree.split_once('{').unwrap_or(("", tree));
            for leaf in leaves.split([',', '}']).filter_map(|leaf| leaf.split_whitespace().next()) {
                let mut path = module.to_vec();
                for name in format!("{prefix}{leaf}").split("::") {
                    match name {
                        "crate" => path.clear(),
                        "super" => _ = path.pop(),
                        "self" => {}
                        name => path.push(name.to_owned()),
                    }
                }
                paths.push(path);
            }
        }
    }
    paths
}

/// Each import, as an arrow between the two parts of the innermost folder that holds both of its ends. A folder's own
/// `mod.rs` is the part that has the folder's name. Only those between parts of a folder that is `checked`, or of the
/// crate's root, are given.
fn arrows(sources: &str, checked: impl Fn(&str) -> bool) -> BTreeSet<(String, String)> {
    let mut modules = BTreeMap::new();
    read_modules(&zopt_build::root().join(sources), &[], &mut modules);
    let root_exports = imports(&[], &modules.remove(&Vec::new()).unwrap());
    let mut arrows = BTreeSet::new();
    for (from, source) in &modules {
        for path in imports(from, source) {
            let exported = root_exports.iter().find(|export| path.len() == 1 && export.last() == path.last());
            let path = exported.unwrap_or(&path);
            let to = (1..=path.len()).rev().map(|len| &path[..len]).find(|to| modules.contains_key(*to)).unwrap();
            let shared = from.iter().zip(to).take_while(|(a, b)| a == b).count();
            if from != to && (shared == 0 || checked(&from[0])) {
                let part = |module: &[String]| module[..module.len().min(shared + 1)].join("::");
                arrows.insert((part(from), part(to)));
            }
        }
    }
    arrows
}

#[test]
fn the_cores_modules_form_no_circle_at_any_depth() {
    assert_no_circle(arrows("rust/core/src", |_| true), ("graph", "replication"));
}

#[test]
fn the_simulators_top_modules_form_no_circle() {
    assert_no_circle(arrows("rust/sim/src", |_| false), ("run", "server"));
}

fn assert_no_circle(mut arrows: BTreeSet<(String, String)>, known: (&str, &str)) {
    assert!(arrows.contains(&(known.0.into(), known.1.into())), "the imports were misread");
    // An arrow that nothing leads to, or that leads nowhere, is in no circle.
    loop {
        let (starts, ends): (BTreeSet<_>, BTreeSet<_>) = arrows.iter().cloned().unzip();
        if arrows.extract_if(.., |(from, to)| !ends.contains(from) || !starts.contains(to)).count() == 0 {
            break;
        }
    }
    assert!(arrows.is_empty(), "these imports form a circle: {arrows:#?}");
}
