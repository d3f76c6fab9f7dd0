//! The shape of the source: one-way layers in every crate, and one type to a name.
//!
//! A crate's layers are its top-level modules, in the order in which its `lib.rs` declares them.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};

/// A file of a crate, with the path of its module.
struct Module {
    path: Vec<String>,
    file: PathBuf,
    tokens: Vec<TokenTree>,
}

fn tokens(text: &str) -> Vec<TokenTree> {
    Vec::from_iter(text.parse::<TokenStream>().unwrap())
}

fn is(token: Option<&TokenTree>, text: &str) -> bool {
    token.is_some_and(|token| !matches!(token, TokenTree::Group(_)) && token.to_string() == text)
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// The `src` folder of each crate.
fn crates() -> Vec<PathBuf> {
    let top = [".", "strategies", "python"].map(PathBuf::from);
    top.into_iter().chain(entries("crates".as_ref())).map(|it| it.join("src")).collect()
}

fn modules(folder: &Path, parent: &[String]) -> Vec<Module> {
    let read = |file: PathBuf| {
        let stem = file.file_stem().unwrap().to_str().unwrap().to_owned();
        let path = [parent, &[stem]].concat();
        match path.last().unwrap().as_str() {
            _ if file.is_dir() => modules(&file, &path),
            _ if file.extension().is_none_or(|it| it != "rs") => Vec::new(),
            stem => {
                let path = if ["mod", "lib"].contains(&stem) { parent.to_vec() } else { path };
                vec![Module { path, tokens: tokens(&fs::read_to_string(&file).unwrap()), file }]
            }
        }
    };
    entries(folder).into_iter().flat_map(read).collect()
}

fn layers(src: &Path) -> Vec<String> {
    let root = tokens(&fs::read_to_string(src.join("lib.rs")).unwrap());
    let declared = root.windows(3).filter(|it| is(it.first(), "mod") && is(it.last(), ";"));
    declared.map(|it| it[1].to_string()).collect()
}

/// The first word of each path that starts at the crate's root, by `crate` or by climbing with
/// `super` from a module that is `depth` below it.
fn names_at_root(tokens: &[TokenTree], depth: usize) -> Vec<String> {
    let (mut names, mut climbed) = (Vec::new(), 0);
    for (place, token) in tokens.iter().enumerate() {
        if let TokenTree::Group(group) = token {
            let is_module = place >= 2 && is(tokens.get(place - 2), "mod");
            names.extend(names_at_root(
                &Vec::from_iter(group.stream()),
                depth + usize::from(is_module),
            ));
        }
        if !is(Some(token), ":") {
            climbed = if is(Some(token), "super") { climbed + 1 } else { 0 };
        }
        let is_root = is(Some(token), "crate") || is(Some(token), "super") && climbed == depth;
        match tokens.get(place + 3).filter(|_| is_root && is(tokens.get(place + 1), ":")) {
            Some(TokenTree::Group(list)) => {
                let list = Vec::from_iter(list.stream());
                let paths = list.split(|it| is(Some(it), ","));
                names.extend(paths.filter_map(<[_]>::first).map(ToString::to_string));
            }
            name => names.extend(name.map(ToString::to_string)),
        }
    }
    names
}

/// What `module` takes from a later layer, or from the root, which would hide the layer.
fn breaches(layers: &[String], module: &Module) -> Vec<String> {
    let place = |name: &String| layers.iter().position(|layer| layer == name);
    let Some(own) = module.path.first().and_then(place) else { return Vec::new() };
    let names = names_at_root(&module.tokens, module.path.len());
    names.into_iter().filter(|name| place(name).is_none_or(|used| used > own)).collect()
}

#[test]
fn a_module_imports_only_from_the_layers_above_it() {
    for src in crates() {
        let layers = layers(&src);
        assert!(layers.len() > 1, "{}", src.display());
        for module in modules(&src, &[]) {
            let (breaches, file) = (breaches(&layers, &module), module.file.display());
            assert!(breaches.is_empty(), "{file} uses {breaches:?}; the layers are {layers:?}");
        }
    }
}

#[test]
fn an_import_against_the_layers_is_found_however_it_is_written() {
    let layers = ["base", "plan", "jobs"].map(String::from);
    let found = |text: &str| {
        let path = ["plan", "sweep"].map(String::from).into();
        breaches(&layers, &Module { path, file: PathBuf::new(), tokens: tokens(text) }).join(" ")
    };
    assert_eq!(found("use crate::base::Error; use super::Plan; pub(crate) fn f() {}"), "");
    assert_eq!(found("mod tests { use super::super::Plan; } // crate::jobs"), "");
    assert_eq!(found("use crate::jobs::run;"), "jobs");
    assert_eq!(found("use crate::{base::Error, jobs::run, Table};"), "jobs Table");
    assert_eq!(found("fn f() { super::super::jobs::run(); }"), "jobs");
}

#[test]
fn the_manual_lists_the_layers_in_their_order() {
    let manual = include_str!("../docs/architecture.md");
    let rows = manual.lines().filter(|line| line.starts_with("| `")).map(|line| {
        Vec::from_iter(line.split('|').map(|cell| cell.split('`').nth(1).unwrap_or_default()))
    });
    let rows = Vec::from_iter(rows.filter(|cells| cells.len() == 5));
    for (column, src) in (1..).zip(["crates/engine/src", "strategies/src", "src"]) {
        let listed = Vec::from_iter(rows.iter().map(|cells| cells[column]));
        let layers = Vec::from_iter(layers(src.as_ref()).into_iter().filter(|it| it != "internal"));
        assert!(listed.windows(layers.len()).any(|it| it == layers), "{src} has {layers:?}");
    }
}

#[test]
fn no_two_types_of_a_crate_share_a_name() {
    // The two dice systems mirror each other on purpose, each in its own public module.
    for src in crates().into_iter().filter(|src| !src.starts_with("crates/dice")) {
        let mut homes = HashMap::new();
        for Module { file, tokens, .. } in modules(&src, &[]) {
            let declares = |pair: &&[TokenTree]| {
                ["struct", "enum", "trait", "type"].iter().any(|word| is(pair.first(), word))
            };
            for name in tokens.windows(2).filter(declares).map(|pair| pair[1].to_string()) {
                let other = homes.insert(name.clone(), file.clone());
                assert_eq!(other, None, "`{name}` is also in {}", file.display());
            }
        }
    }
}
