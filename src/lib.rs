//! One shader source, one compiler, two renderers.
//!
//! [`compiler`] turns ShaderLab and Cg into a program. [`gpu`] and [`cpu`] each draw that program
//! with a [`scene`], and [`compare`] measures how far apart their pictures are.

// `bisect!` goes a level deeper for each kernel.
#![recursion_limit = "256"]

pub mod app;
pub mod cli;
pub mod compare;
pub mod compiler;
pub mod course;
pub mod cpu;
pub mod disk;
pub mod files;
pub mod gpu;
pub mod language;
pub mod platform;
pub mod scene;
pub mod store;
pub mod ui;
pub mod workspace;

use language::{label, tr};
