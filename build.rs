//! Rebuilds when an embedded folder changes, compiles the message catalogues, and tells the tests what this
//! machine can run.
//!
//! Rust decides at compile time whether a test is ignored, so a test that needs a GPU adapter or a
//! display is marked with `cfg_attr(not(has_adapter), ignore)` or `cfg_attr(not(has_display), ignore)`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() {
    for embedded in ["assets", "lessons", "shaders"] {
        println!("cargo::rerun-if-changed={embedded}");
    }
    let catalogues = ["en", "zh"].map(catalogue).concat();
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap()).join("catalogues.rs"), catalogues).unwrap();

    let adapter = env::consts::OS != "linux" || has_vulkan_driver();
    let display = adapter && ["Xvfb", "xdotool", "zenity"].into_iter().all(is_installed);
    for (name, holds) in [("has_adapter", adapter), ("has_display", display)] {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if holds {
            println!("cargo::rustc-cfg={name}");
        }
    }
}

/// A macro named after the language, which turns `file.key` into that message as a string literal. `format!` takes
/// only literals, and so can check each message's placeholders while compiling.
fn catalogue(language: &str) -> String {
    let folder = Path::new("assets/locales").join(language);
    let mut files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    let mut rules = String::new();
    for file in files {
        let area = file.file_stem().unwrap().display();
        let messages: BTreeMap<String, String> = toml::from_str(&fs::read_to_string(&file).unwrap())
            .unwrap_or_else(|error| panic!("{}: {error}", file.display()));
        rules.extend(messages.iter().map(|(key, text)| format!("    ({area}.{key}) => {{ {text:?} }};\n")));
    }
    format!("macro_rules! {language} {{\n{rules}}}\npub(crate) use {language};\n")
}

/// Mesa installs every driver that it has, but only the software one works with no graphics card.
fn has_vulkan_driver() -> bool {
    let has_card = ["/dev/dri", "/dev/nvidiactl"].iter().any(|device| Path::new(device).exists());
    driver_manifests()
        .iter()
        .any(|manifest| manifest.exists() && (has_card || manifest.to_string_lossy().contains("lvp")))
}

/// The files that the Vulkan loader would read.
fn driver_manifests() -> Vec<PathBuf> {
    let chosen = ["VK_DRIVER_FILES", "VK_ICD_FILENAMES"].map(|variable| {
        println!("cargo::rerun-if-env-changed={variable}");
        env::var_os(variable)
    });
    if let Some(list) = chosen.iter().flatten().next() {
        return env::split_paths(list).collect();
    }
    let mut manifests = Vec::new();
    for folder in ["/usr/share/vulkan/icd.d", "/usr/local/share/vulkan/icd.d", "/etc/vulkan/icd.d"] {
        if let Ok(entries) = Path::new(folder).read_dir() {
            println!("cargo::rerun-if-changed={folder}");
            manifests.extend(entries.flatten().map(|entry| entry.path()));
        }
    }
    manifests
}

fn is_installed(program: &str) -> bool {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).any(|folder| folder.join(program).is_file())
}
