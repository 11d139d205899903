//! Holds the source to the code map in `docs/architecture.md`, and the catalogues to the source.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

const FILES: &[&str] = &["disk", "fs", "Path", "PathBuf"];
const WINDOW: &[&str] = &["app", "ui", "workspace", "egui", "eframe", "egui_wgpu"];
const THREADS: &[&str] = &["thread", "rayon", "mpsc", "Instant"];

/// Each folder of `src`, with the modules, crates and types that its code must never name.
const MUST_NOT_KNOW: &[(&str, &[&[&str]])] = &[
    ("compiler", &[WINDOW, FILES, &["files", "wgpu", "gpu", "cpu", "scene", "course"]]),
    ("scene", &[WINDOW, FILES, &["wgpu", "gpu", "cpu", "course", "clap"]]),
    ("cpu", &[WINDOW, FILES, &["wgpu", "gpu", "course"]]),
    ("gpu", &[WINDOW, FILES, &["cpu", "course"]]),
    ("course", &[WINDOW, &["wgpu", "gpu"]]),
    ("files", &[WINDOW, FILES, &["course"]]),
    ("store", &[WINDOW, FILES, THREADS, &["course"]]),
    ("disk", &[WINDOW, &["course"]]),
    ("platform", &[WINDOW, &["cpu", "gpu", "wgpu"]]),
    ("workspace", &[FILES, THREADS, &["app", "ui", "egui", "eframe", "wgpu", "gpu", "native"]]),
    ("ui", &[FILES, THREADS, &["app", "platform", "jobs", "files", "store", "gpu", "wgpu"]]),
    ("cli", &[&["ui", "workspace", "egui", "eframe"]]),
];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// A file's code, without comments and unit tests.
fn code_of(file: &Path) -> String {
    let text = std::fs::read_to_string(file).unwrap();
    let lines = text.lines().take_while(|&line| line != "#[cfg(test)]");
    let code = lines.map(|line| line.split("//").next().unwrap()).collect::<Vec<_>>().join("\n");
    // That crate has a module named like one of ours.
    code.replace("codespan_reporting::files", "codespan_reporting")
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Every word of each `use`, and every word that stands next to a `::` anywhere else.
fn names_in(code: &str) -> BTreeSet<&str> {
    let imports = code.match_indices("use ").filter(|&(at, _)| !code[..at].ends_with(is_in_word));
    let imported = imports.flat_map(|(at, _)| code[at..].split(';').next().unwrap().split(|c| !is_in_word(c)));
    let in_paths = code.match_indices("::").map(|(at, _)| code[..at].rsplit(|c| !is_in_word(c)).next().unwrap());
    imported.chain(in_paths).collect()
}

#[test]
fn no_part_names_what_it_must_not_know() {
    let mut offences = Vec::new();
    for &(part, forbidden) in MUST_NOT_KNOW {
        for file in files_under(&root().join("src").join(part)) {
            let code = code_of(&file);
            let names = names_in(&code);
            let named = forbidden.concat().into_iter().filter(|name| names.contains(name));
            offences.extend(named.map(|name| format!("{} names {name}", file.display())));
        }
    }
    assert!(offences.is_empty(), "{offences:#?}");
    assert!(names_in("use crate::{cpu, scene};\nlet x = wgpu::Foo;").is_superset(&["cpu", "wgpu"].into()));
}

/// A message that is used but missing, or that lacks a placeholder, does not compile. This finds the rest.
#[test]
fn every_message_is_used_and_no_chinese_stands_in_the_source() {
    let source: String = files_under(&root().join("src")).iter().map(|file| code_of(file)).collect();
    let words: BTreeSet<_> = source.split(|c| !is_in_word(c) && c != '.').collect();
    for language in ["en", "zh"] {
        for file in files_under(&root().join("assets/locales").join(language)) {
            let area = file.file_stem().unwrap().display();
            let messages: BTreeMap<String, String> = toml::from_str(&std::fs::read_to_string(&file).unwrap()).unwrap();
            let unused: Vec<_> = messages.keys().filter(|key| !words.contains(&*format!("{area}.{key}"))).collect();
            assert!(unused.is_empty(), "{}: {unused:?}", file.display());
        }
    }
    let chinese = source.lines().filter(|line| line.chars().any(|c| ('\u{4e00}'..='\u{9fff}').contains(&c)));
    assert_eq!(chinese.collect::<Vec<_>>(), [""; 0]);
}
