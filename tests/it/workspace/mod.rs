//! The workspace alone, with no window, adapter or thread. Each test decides when, and whether, a worker answers.

mod closing;
mod courses;
mod currency;
pub mod driver;
mod files;
mod memory;
mod walk;
