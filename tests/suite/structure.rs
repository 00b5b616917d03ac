//! The rules of `docs/architecture.md` that the compiler does not keep.

use std::path::{Path, PathBuf};

use crate::support::in_repository;

fn files(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.with_extension("rs")];
    }
    let entries = std::fs::read_dir(path)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let sources = entries.filter(|path| path.is_dir() || path.extension().unwrap() == "rs");
    sources.flat_map(|path| files(&path)).collect()
}

/// Each file of a module, without its comments.
fn code(module: &str) -> Vec<(PathBuf, String)> {
    let read = |path: PathBuf| {
        let text = std::fs::read_to_string(&path).unwrap();
        let lines = text
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"));
        (path, lines.collect::<Vec<_>>().join("\n"))
    };
    files(&in_repository("src").join(module))
        .into_iter()
        .map(read)
        .collect()
}

/// What comes first in each path, after `root`.
fn first_segments<'a>(code: &'a str, root: &str) -> Vec<&'a str> {
    fn first_word(text: &str) -> &str {
        text.trim_start()
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .next()
            .unwrap()
    }

    let mut modules = Vec::new();
    for path in code.split(root).skip(1) {
        modules.push(first_word(path));
        let mut depth = 0;
        for (at, c) in path.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            if depth == 0 {
                break;
            }
            if at == 0 || (depth == 1 && c == ',') {
                modules.push(first_word(&path[at + 1..]));
            }
        }
    }
    modules
}

#[test]
fn each_module_imports_only_those_above_it_in_the_code_map() {
    let page = std::fs::read_to_string(in_repository("docs/architecture.md")).unwrap();
    let map = page
        .split("## Code map")
        .nth(1)
        .unwrap()
        .split("\n| In ")
        .next()
        .unwrap();
    let rows = map
        .lines()
        .filter_map(|line| line.strip_prefix("| `")?.split('`').next());
    let order: Vec<&str> = rows.collect();
    assert!(order.len() > 10, "{order:?}");
    for (place, module) in order.iter().enumerate() {
        for (path, code) in code(module) {
            for imported in first_segments(&code, "crate::") {
                assert!(
                    !order[place + 1..].contains(&imported),
                    "{} imports {imported}",
                    path.display()
                );
            }
        }
    }
}

#[test]
fn the_shared_modules_name_no_game() {
    for (path, code) in ["table", "store", "app"].into_iter().flat_map(code) {
        if path.components().any(|part| part.as_os_str() == "view") {
            continue;
        }
        for name in ["D8", "Dragoes", "d8::", "dragoes"] {
            assert!(!code.contains(name), "{} names {name}", path.display());
        }
    }
}

#[test]
fn no_feature_names_another() {
    let folders = std::fs::read_dir(in_repository("src/features"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_dir());
    let features: Vec<String> = folders
        .map(|path| path.file_name().unwrap().to_str().unwrap().into())
        .collect();
    assert!(features.len() >= 10, "{features:?}");
    // It stands in front of all the others.
    for feature in features.iter().filter(|&name| name != "clarify") {
        for (path, code) in code(&format!("features/{feature}")) {
            assert!(!code.contains("super::super"), "{}", path.display());
            for named in first_segments(&code, "features::") {
                assert!(
                    ["", "command", feature].contains(&named),
                    "{} names {named}",
                    path.display()
                );
            }
        }
    }
}

#[test]
fn discord_and_sql_stay_at_the_edges() {
    for (path, code) in [
        "resolver", "table", "notation", "ui", "app", "view", "suggest", "features",
    ]
    .into_iter()
    .flat_map(code)
    {
        let is_command = path.ends_with("commands.rs") || path.ends_with("command.rs");
        let names_discord = code.contains("poise::") || code.contains("serenity");
        assert!(is_command || !names_discord, "{}", path.display());
        assert!(!code.contains("sqlx"), "{}", path.display());
    }
}

#[test]
fn the_grammar_of_abilities_has_no_circle() {
    let listing = std::fs::read_to_string(in_repository("src/notation/abilities/mod.rs")).unwrap();
    let modules = listing
        .lines()
        .filter_map(|line| line.split_once("mod ")?.1.strip_suffix(';'));
    let order: Vec<&str> = modules.collect();
    assert!(order.len() > 10, "{order:?}");
    for (place, module) in order.iter().enumerate() {
        for (path, code) in code(&format!("notation/abilities/{module}")) {
            for imported in [
                first_segments(&code, "super::"),
                first_segments(&code, "abilities::"),
            ]
            .concat()
            {
                assert!(
                    !order[place + 1..].contains(&imported),
                    "{} imports {imported}",
                    path.display()
                );
            }
        }
    }
}

/// A view's public functions that draw a message take no bare table, combat or fighter.
#[test]
fn features_hand_their_views_only_what_may_be_seen() {
    let mut checked = 0;
    for (path, code) in code("features") {
        if !path.iter().any(|part| part == "view" || part == "view.rs")
            || path.ends_with("controls.rs")
        {
            continue;
        }
        for function in code.split("pub fn ").skip(1) {
            let signature = function.split('{').next().unwrap();
            if signature.contains("Message") || signature.contains("-> Form") {
                checked += 1;
                for bare in [
                    ": &Table",
                    ": &Combat",
                    ": &Channel",
                    ": &Fighter",
                    ": &Exchange",
                    "[Fighter]",
                ] {
                    assert!(!signature.contains(bare), "{}: {signature}", path.display());
                }
            }
        }
    }
    assert!(checked > 30, "{checked}");
}
