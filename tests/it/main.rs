//! Tests through the public interfaces: the library, the binary and the window.

mod commands;
mod course;
mod debugger;
mod editor;
mod editor_rig;
mod editor_window;
mod exercises;
mod exports;
mod language;
mod lessons;
mod meshes;
mod pictures;
mod store;
mod support;
mod text_files;
mod unity;
mod window;
mod window_course;
mod window_display;
mod window_harness;
mod window_playground;
