//! Rebuilds when an embedded folder changes, and tells the tests what this machine can run.
//!
//! Rust decides at compile time whether a test is ignored, so a test that needs a GPU adapter or a
//! display is marked with `cfg_attr(not(has_adapter), ignore)` or `cfg_attr(not(has_display), ignore)`.

use std::env;
use std::path::{Path, PathBuf};

fn main() {
    for embedded in ["assets", "lessons", "shaders"] {
        println!("cargo::rerun-if-changed={embedded}");
    }
    let adapter = env::consts::OS != "linux" || has_vulkan_driver();
    let display = adapter && ["Xvfb", "xdotool", "zenity"].into_iter().all(is_installed);
    for (name, holds) in [("has_adapter", adapter), ("has_display", display)] {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if holds {
            println!("cargo::rustc-cfg={name}");
        }
    }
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
