//! Tests through the public interfaces: the library, the binary and the window.

mod commands;
mod course;
mod exercises;
mod exports;
mod language;
mod lessons;
mod meshes;
mod pictures;
mod platform;
mod store;
mod structure;
mod support;
mod text_files;
mod ui;
mod unity;
mod window;
mod workspace;
